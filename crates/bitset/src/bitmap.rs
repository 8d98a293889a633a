use bitvec::vec::BitVec;
use cupful_core::{Limit, Meter};

/// A bit per face index. Hot loops work on its raw words, which is many times faster than `BitSlice`.
pub type Bitmap = BitVec<u64>;

/// A bitmap of zeros. The system supplies its pages only as they are touched.
#[inline]
pub fn zeroed(words: usize, meter: &mut Meter<'_, '_>) -> Result<Bitmap, Limit> {
    meter.claim(words * size_of::<u64>())?;
    let words = bytemuck::try_zeroed_vec(words).map_err(|()| Limit::SystemMemory)?;
    BitVec::try_from_vec(words).map_err(|_| Limit::SystemMemory)
}

/// Sets a bit, and tells whether it was clear.
#[inline(always)]
pub fn insert(words: &mut [u64], index: u32) -> bool {
    let (word, bit) = (&mut words[index as usize / 64], 1 << (index % 64));
    let was_clear = *word & bit == 0;
    *word |= bit;
    was_clear
}
