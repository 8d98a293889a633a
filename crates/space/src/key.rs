use cupful_core::Pour;

/// 2^64 divided by the golden ratio, whose multiples spread evenly.
const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

/// The levels of `N` cups, packed side by side so that a pour is one multiplication and one addition.
pub trait Key<const N: usize>: Copy + Eq + Send + Sync + 'static {
    /// The highest level that fits.
    const MAX_LEVEL: u64;

    /// Packs levels of at most [`MAX_LEVEL`](Self::MAX_LEVEL).
    fn pack(levels: [u64; N]) -> Self;

    /// The levels.
    fn unpack(self) -> [u64; N];

    /// The state after `amount` has moved between two cups.
    #[must_use]
    fn moved(self, pour: Pour, amount: u64) -> Self;

    /// A hash with all bits mixed.
    fn hash(self) -> u64;
}

/// For two cups or more, so never above 64.
const fn bits_per_cup(key_bits: u32, cups: usize) -> usize {
    key_bits as usize / cups
}

macro_rules! packed_in {
    ($integer:ty, $hash:expr) => {
        impl<const N: usize> Key<N> for $integer {
            const MAX_LEVEL: u64 = u64::MAX >> (64 - bits_per_cup(Self::BITS, N));

            fn pack(levels: [u64; N]) -> Self {
                (0..N).fold(0, |key, cup| key | Self::from(levels[cup]) << (cup * bits_per_cup(Self::BITS, N)))
            }

            #[inline(always)]
            fn unpack(self) -> [u64; N] {
                let bits = bits_per_cup(Self::BITS, N);
                std::array::from_fn(|cup| (self >> (cup * bits)) as u64 & <Self as Key<N>>::MAX_LEVEL)
            }

            #[inline(always)]
            fn moved(self, pour: Pour, amount: u64) -> Self {
                let unit = |cup: u8| -> Self { 1 << (usize::from(cup) * bits_per_cup(Self::BITS, N)) };
                self.wrapping_add(unit(pour.to).wrapping_sub(unit(pour.from)).wrapping_mul(Self::from(amount)))
            }

            fn hash(self) -> u64 {
                $hash(self)
            }
        }
    };
}

packed_in!(u64, |key: u64| mix([key]));
packed_in!(u128, |key: u128| mix([key as u64, (key >> 64) as u64]));

/// Levels too high to pack.
impl<const N: usize> Key<N> for [u64; N] {
    const MAX_LEVEL: u64 = u64::MAX;

    fn pack(levels: [u64; N]) -> Self {
        levels
    }

    fn unpack(self) -> [u64; N] {
        self
    }

    fn moved(mut self, pour: Pour, amount: u64) -> Self {
        self[usize::from(pour.from)] -= amount;
        self[usize::from(pour.to)] += amount;
        self
    }

    fn hash(self) -> u64 {
        mix(self)
    }
}

fn mix<const WORDS: usize>(words: [u64; WORDS]) -> u64 {
    let rough = words.into_iter().fold(0, |hash: u64, word| (hash.rotate_left(29) ^ word).wrapping_mul(MULTIPLIER));
    // Only its top bits are well mixed yet.
    let product = u128::from(rough) * u128::from(MULTIPLIER);
    product as u64 ^ (product >> 64) as u64
}
