use std::ops::Range;

use cupful_core::Tight;
use cupful_space::Cups;

/// One cup empty, or one cup full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    pub cup: usize,
    pub full: bool,
}

/// Numbers the states on the faces.
///
/// Within a face, the total fixes the largest other cup, and the rest are the digits of a mixed-radix
/// number. So an index is linear in the levels. A ridge state belongs to its first empty or full cup.
pub struct Faces<const N: usize> {
    pub tight: Tight<N>,
    /// For each cup's faces, what a unit in each cup adds to the index.
    pub strides: [[u32; N]; N],
    /// The first index of each cup's empty and full face, a multiple of 64.
    pub bases: [[u32; 2]; N],
    /// The two largest cups.
    largest: [usize; 2],
    bits: u32,
}

impl<const N: usize> Faces<N> {
    /// `None` if the indexes do not fit 32 bits.
    #[inline]
    pub fn new(cups: &Cups<N>, total: u64) -> Option<Self> {
        let tight = Tight::new(cups.capacities, total);
        let largest_but = |skipped| (0..N).filter(|&cup| cup != skipped).max_by_key(|&cup| tight.capacities[cup]);
        let first = largest_but(N)?;
        let largest = [first, largest_but(first)?];
        let mut faces = Self { tight, strides: [[0; N]; N], bases: [[0; 2]; N], largest, bits: 0 };
        for cup in 0..N {
            let mut size = 1_u32;
            for digit in 0..N {
                if digit != cup && digit != faces.implied_cup(cup) {
                    faces.strides[cup][digit] = size;
                    size = size.checked_mul(u32::try_from(tight.capacities[digit] + 1).ok()?)?;
                }
            }
            let size = size.checked_next_multiple_of(64)?;
            let empty = faces.bits;
            faces.bits = empty.checked_add(size.checked_mul(2)?)?;
            // A cup with no room is empty and full at once, and its states need one index.
            faces.bases[cup] = [empty, if tight.capacities[cup] == 0 { empty } else { empty + size }];
        }
        Some(faces)
    }

    /// The length of a bitmap.
    #[inline]
    pub fn words(&self) -> usize {
        self.bits as usize / 64
    }

    /// The cup whose level the total gives, on this cup's faces.
    #[inline]
    pub fn implied_cup(&self, cup: usize) -> usize {
        self.largest[usize::from(cup == self.largest[0])]
    }

    /// The index of a state that is on a face.
    #[inline(always)]
    pub fn index(&self, levels: &[u64; N]) -> u32 {
        let levels = self.tight.above_floors(*levels);
        let extremes = Cups { capacities: self.tight.capacities }.extremes(&levels);
        let cup = (extremes | 1 << (N - 1)).trailing_zeros() as usize;
        let base = self.bases[cup][usize::from(levels[cup] != 0)];
        (0..N).fold(base, |index, digit| index + levels[digit] as u32 * self.strides[cup][digit])
    }

    /// Each face with its words in a bitmap.
    pub fn all(&self) -> impl Iterator<Item = (Face, Range<usize>)> {
        (0..N).flat_map(move |cup| {
            let [empty, full] = self.bases[cup].map(|base| base as usize / 64);
            let end = self.bases.get(cup + 1).map_or(self.words(), |next| next[0] as usize / 64);
            let middle = if full == empty { end } else { full };
            [(Face { cup, full: false }, empty..middle), (Face { cup, full: true }, middle..end)]
        })
    }
}
