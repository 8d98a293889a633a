use cupful_core::{Limit, Meter};
use cupful_space::{Cups, Key, Node, Seen};

use crate::bitmap::{self, Bitmap};
use crate::faces::Faces;

/// The visited states, a bit each.
pub struct Visited<'f, const N: usize> {
    faces: &'f Faces<N>,
    pub bits: Bitmap,
}

impl<'f, const N: usize> Visited<'f, N> {
    #[inline]
    pub fn new(faces: &'f Faces<N>, meter: &mut Meter<'_, '_>) -> Result<Self, Limit> {
        Ok(Self { faces, bits: bitmap::zeroed(faces.words(), meter)? })
    }
}

impl<const N: usize, K: Key<N>> Seen<N, K> for Visited<'_, N> {
    #[inline(always)]
    fn make_room(
        &mut self,
        _: usize,
        _: &[Node<K>],
        _: usize,
        _: &Cups<N>,
        _: &mut Meter<'_, '_>,
    ) -> Result<(), Limit> {
        Ok(())
    }

    #[inline(always)]
    fn insert(&mut self, state: K) -> bool {
        bitmap::insert(self.bits.as_raw_mut_slice(), self.faces.index(&state.unpack()))
    }
}
