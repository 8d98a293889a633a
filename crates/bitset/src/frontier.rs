//! The frontier: a bitset that knows where its set bits are, so that a thin layer costs little.
//!
//! A *block* is 64 words, and its *summary* has a bit for each of them that is not empty. A list names the
//! blocks that are not empty. Each thread marks states in a bitset of its own, and at the end of a layer
//! packs the words that are not empty for the others to read.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;
use cupful_core::{Limit, Meter};

/// Each thread marks a bitset of its own, and merging more would cost what they gain.
pub const MOST_THREADS: usize = 8;

/// Zeros, whose pages the system supplies only as they are touched.
#[inline]
pub fn zeroed<T: Zeroable>(length: usize, meter: &mut Meter<'_, '_>) -> Result<Vec<T>, Limit> {
    meter.claim(length.saturating_mul(size_of::<T>()))?;
    bytemuck::try_zeroed_vec(length).map_err(|()| Limit::SystemMemory)
}

/// The places of a word's set bits.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// The states that one thread has marked.
pub struct Marks {
    words: Vec<u64>,
    summaries: Vec<u64>,
    blocks: Vec<u32>,
}

impl Marks {
    #[inline]
    pub fn new(words: usize, meter: &mut Meter<'_, '_>) -> Result<Self, Limit> {
        Ok(Self { words: zeroed(words, meter)?, summaries: zeroed(words.div_ceil(64), meter)?, blocks: Vec::new() })
    }

    #[inline(always)]
    pub fn insert(&mut self, index: u32) {
        let word = index as usize / 64;
        self.words[word] |= 1 << (index % 64);
        if self.summaries[word / 64] == 0 {
            self.blocks.push(word as u32 / 64);
        }
        self.summaries[word / 64] |= 1 << (word % 64);
    }

    /// Marks many states and leaves the summary for [`summarise`](Self::summarise), which in a wide layer
    /// is quicker than keeping it up.
    #[inline(always)]
    pub fn scatter(&mut self, indexes: &[u32]) {
        let words = self.words.as_mut_slice();
        let mut mark = |index: u32| words[index as usize / 64] |= 1 << (index % 64);
        // Neighbours often share a word, and would wait for each other. So four distant states take turns.
        let quarter = indexes.len() / 4;
        let parts: [&[u32]; 4] = std::array::from_fn(|part| &indexes[part * quarter..][..quarter]);
        for place in 0..quarter {
            for part in parts {
                mark(part[place]);
            }
        }
        indexes[4 * quarter..].iter().copied().for_each(mark);
    }

    #[inline(always)]
    pub fn summarise(&mut self) {
        self.blocks.clear();
        for (block, (words, summary)) in (0..).zip(self.words.chunks(64).zip(&mut self.summaries)) {
            *summary = words.iter().enumerate().fold(0, |all, (place, &word)| all | u64::from(word != 0) << place);
            self.blocks.extend((*summary != 0).then_some(block));
        }
    }

    /// Moves all marks into an empty set.
    #[inline(always)]
    pub fn pack(&mut self, packed: &mut Packed) {
        self.blocks.sort_unstable();
        let (words, packed_words, mut length) = (self.words.as_mut_slice(), packed.words.as_mut_slice(), 0);
        for number in self.blocks.drain(..) {
            let summary = std::mem::take(&mut self.summaries[number as usize]);
            packed.blocks.push(Block { number, first_word: length as u32, summary });
            for place in ones(summary) {
                packed_words[length] = std::mem::take(&mut words[64 * number as usize + place]);
                length += 1;
            }
        }
    }
}

/// A bitset without its empty words.
pub struct Packed {
    /// In order.
    blocks: Vec<Block>,
    words: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Block {
    number: u32,
    first_word: u32,
    summary: u64,
}

impl Packed {
    /// It has room for all words, but touches only as many as it holds.
    #[inline]
    pub fn new(words: usize, meter: &mut Meter<'_, '_>) -> Result<Self, Limit> {
        Ok(Self { blocks: Vec::new(), words: zeroed(words, meter)? })
    }

    pub fn clear(&mut self) {
        self.blocks.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }
}

/// The union of some packed bitsets, a block at a time and in order.
pub struct Union<'p> {
    /// Each one's words, and its blocks that are left.
    parts: ArrayVec<(&'p [u64], &'p [Block]), MOST_THREADS>,
}

impl<'p> Union<'p> {
    #[inline(always)]
    pub fn of(parts: &'p [Packed]) -> Self {
        let parts = parts.iter().filter(|part| !part.is_empty());
        Self { parts: parts.map(|part| (part.words.as_slice(), part.blocks.as_slice())).collect() }
    }

    /// Takes the next block, if there is one. If it `is_wanted`, this visits its words with their places.
    #[inline(always)]
    pub fn take_block(&mut self, is_wanted: impl Fn(u32) -> bool, mut visit: impl FnMut(usize, u64)) -> Option<()> {
        let number = self.parts.iter().filter_map(|(_, blocks)| Some(blocks.first()?.number)).min()?;
        let mut holders = ArrayVec::<(u64, &[u64]), MOST_THREADS>::new();
        for (words, blocks) in &mut self.parts {
            if let Some((block, rest)) = blocks.split_first().filter(|(block, _)| block.number == number) {
                holders.push((block.summary, &words[block.first_word as usize..]));
                *blocks = rest;
            }
        }
        match holders[..] {
            _ if !is_wanted(number) => {}
            [(summary, words)] => ones(summary).zip(words).for_each(
                #[inline(always)]
                |(place, &word)| visit(64 * number as usize + place, word),
            ),
            _ => {
                let (mut merged, mut all) = ([0; 64], 0);
                for &(summary, words) in &holders {
                    ones(summary).zip(words).for_each(|(place, word)| merged[place % 64] |= word);
                    all |= summary;
                }
                ones(all).for_each(
                    #[inline(always)]
                    |place| visit(64 * number as usize + place, merged[place % 64]),
                );
            }
        }
        Some(())
    }
}
