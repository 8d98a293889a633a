const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

/// The levels of `N` cups, packed into equal lanes so that a pour is one multiply and add.
pub trait Key<const N: usize>: Copy + Eq + Send + Sync {
    /// The highest level that a lane holds.
    const MAX_LEVEL: u64;

    /// Packs levels of at most [`MAX_LEVEL`](Self::MAX_LEVEL).
    fn pack(levels: [u64; N]) -> Self;

    /// The levels.
    fn unpack(self) -> [u64; N];

    /// The state after `amount` has moved between two cups.
    #[must_use]
    fn moved(self, from: usize, to: usize, amount: u64) -> Self;

    /// The key folded into one word.
    fn word(self) -> u64;

    /// A hash with all bits mixed.
    #[inline(always)]
    fn hash(self) -> u64 {
        fold(self.word())
    }

    /// A cheaper hash of 16 bits.
    #[inline(always)]
    fn short_hash(self) -> usize {
        (self.word().wrapping_mul(MULTIPLIER) >> 48) as usize
    }
}

#[inline(always)]
fn fold(word: u64) -> u64 {
    let product = u128::from(word) * u128::from(MULTIPLIER);
    product as u64 ^ (product >> 64) as u64
}

const fn lane_bits(key_bits: u32, cups: usize) -> usize {
    let bits = key_bits as usize / cups;
    if bits < 64 { bits } else { 64 }
}

macro_rules! integer_key {
    ($integer:ty, $word:expr) => {
        impl<const N: usize> Key<N> for $integer {
            const MAX_LEVEL: u64 = u64::MAX >> (64 - lane_bits(Self::BITS, N));

            #[inline(always)]
            fn pack(levels: [u64; N]) -> Self {
                (0..N).fold(0, |key, cup| key | Self::from(levels[cup]) << (cup * lane_bits(Self::BITS, N)))
            }

            #[inline(always)]
            fn unpack(self) -> [u64; N] {
                std::array::from_fn(|cup| {
                    (self >> (cup * lane_bits(Self::BITS, N))) as u64 & <Self as Key<N>>::MAX_LEVEL
                })
            }

            #[inline(always)]
            fn moved(self, from: usize, to: usize, amount: u64) -> Self {
                let unit = |cup: usize| -> Self { 1 << (cup * lane_bits(Self::BITS, N)) };
                self.wrapping_add(unit(to).wrapping_sub(unit(from)).wrapping_mul(Self::from(amount)))
            }

            #[inline(always)]
            fn word(self) -> u64 {
                $word(self)
            }
        }
    };
}

integer_key!(u64, |key| key);
integer_key!(u128, |key| fold(key as u64) ^ (key >> 64) as u64);

impl<const N: usize> Key<N> for [u64; N] {
    const MAX_LEVEL: u64 = u64::MAX;

    #[inline(always)]
    fn pack(levels: [u64; N]) -> Self {
        levels
    }

    #[inline(always)]
    fn unpack(self) -> [u64; N] {
        self
    }

    #[inline(always)]
    fn moved(self, from: usize, to: usize, amount: u64) -> Self {
        std::array::from_fn(|cup| self[cup].wrapping_sub(u64::from(cup == from) * amount).wrapping_add(u64::from(cup == to) * amount))
    }

    #[inline(always)]
    fn word(self) -> u64 {
        // The total is fixed, so the first level adds nothing.
        self[1..].iter().fold(0, |word, &level| fold(word ^ level))
    }
}
