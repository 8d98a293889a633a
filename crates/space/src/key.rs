use cupful_core::Pour;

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
    fn moved(self, pour: Pour, amount: u64) -> Self;

    /// What a unit in this cup adds to the [`checksum`](Self::checksum).
    #[inline(always)]
    fn weight(cup: u8) -> u64 {
        fold(fold(u64::from(cup) + 1))
    }

    /// A hash that is linear in the levels, so that a pour updates it cheaply. Its top bits are its best.
    #[inline(always)]
    fn checksum(self) -> u64 {
        let levels = self.unpack();
        (0..N).fold(0, |sum, cup| sum.wrapping_add(levels[cup].wrapping_mul(Self::weight(cup as u8))))
    }

    /// The checksum after a pour, from the one before it.
    #[inline(always)]
    fn checksum_after(checksum: u64, pour: Pour, amount: u64) -> u64 {
        checksum.wrapping_add(amount.wrapping_mul(Self::weight(pour.to).wrapping_sub(Self::weight(pour.from))))
    }

    /// Something that equal states alone share: the checksum if that will do, which spares building the key.
    #[inline(always)]
    #[must_use]
    fn identity(self, _checksum: u64) -> Self {
        self
    }

    /// A hash with all bits mixed.
    #[inline(always)]
    fn hash(self) -> u64 {
        fold(self.checksum())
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

macro_rules! integer_lanes {
    () => {
        const MAX_LEVEL: u64 = u64::MAX >> (64 - lane_bits(Self::BITS, N));

        #[inline(always)]
        fn pack(levels: [u64; N]) -> Self {
            (0..N).fold(0, |key, cup| key | Self::from(levels[cup]) << (cup * lane_bits(Self::BITS, N)))
        }

        #[inline(always)]
        fn unpack(self) -> [u64; N] {
            std::array::from_fn(|cup| (self >> (cup * lane_bits(Self::BITS, N))) as u64 & <Self as Key<N>>::MAX_LEVEL)
        }

        #[inline(always)]
        fn moved(self, pour: Pour, amount: u64) -> Self {
            let unit = |cup: u8| -> Self { 1 << (usize::from(cup) * lane_bits(Self::BITS, N)) };
            self.wrapping_add(unit(pour.to).wrapping_sub(unit(pour.from)).wrapping_mul(Self::from(amount)))
        }
    };
}

impl<const N: usize> Key<N> for u64 {
    integer_lanes!();

    #[inline(always)]
    fn weight(cup: u8) -> u64 {
        MULTIPLIER << (usize::from(cup) * lane_bits(Self::BITS, N))
    }

    #[inline(always)]
    fn checksum(self) -> u64 {
        self.wrapping_mul(MULTIPLIER)
    }

    /// Multiplying by an odd number loses nothing.
    #[inline(always)]
    fn identity(self, checksum: u64) -> Self {
        checksum
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        fold(self)
    }
}

impl<const N: usize> Key<N> for u128 {
    integer_lanes!();
}

/// Levels too high to pack.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Unpacked<const N: usize>([u64; N]);

impl<const N: usize> PartialEq for Unpacked<N> {
    /// Comparing whole arrays goes through memory, and stalls on levels that were just computed.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (0..N).all(|cup| self.0[cup] == other.0[cup])
    }
}

impl<const N: usize> Key<N> for Unpacked<N> {
    const MAX_LEVEL: u64 = u64::MAX;

    #[inline(always)]
    fn pack(levels: [u64; N]) -> Self {
        Self(levels)
    }

    #[inline(always)]
    fn unpack(self) -> [u64; N] {
        self.0
    }

    #[inline(always)]
    fn moved(self, pour: Pour, amount: u64) -> Self {
        let share = |cup: usize, end: u8| std::hint::select_unpredictable(cup == usize::from(end), amount, 0);
        Self(std::array::from_fn(|cup| {
            self.0[cup].wrapping_sub(share(cup, pour.from)).wrapping_add(share(cup, pour.to))
        }))
    }
}
