//! Decodes and pours many states of one face at once. Each loop runs over the states, with the cups
//! fixed, so that it compiles to vector instructions.

use std::ops::Range;

use multiversion::multiversion;

use crate::bitmap;
use crate::faces::{Face, Faces};

const BATCH: usize = 256;
const LANES: usize = 32;

/// A number per state. There is room for one more word's states than a batch takes.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Column([u32; BATCH + 64 + LANES]);

/// A thread's workspace for a batch of states.
pub struct Batch<const N: usize> {
    length: usize,
    /// Each state's index within its face.
    offsets: Column,
    /// Levels above the floors.
    levels: [Column; N],
    /// The index that the digits of each state would have within each cup's faces.
    places: [Column; N],
    amounts: Column,
    targets: Column,
}

impl<const N: usize> Batch<N> {
    pub fn new() -> Box<Self> {
        let zeros = Column([0; _]);
        let (levels, places) = ([zeros; N], [zeros; N]);
        Box::new(Self { length: 0, offsets: zeros, levels, places, amounts: zeros, targets: zeros })
    }

    /// The levels of the states taken.
    pub fn states(&self, faces: &Faces<N>) -> impl Iterator<Item = [u64; N]> {
        let floors = faces.tight.floors;
        (0..self.length).map(move |state| std::array::from_fn(|cup| floors[cup] + u64::from(self.levels[cup].0[state])))
    }

    /// The states taken, padded to whole vectors. Padding holds stale numbers, so arithmetic wraps.
    #[inline(always)]
    fn lanes(&self) -> Range<usize> {
        0..self.length.min(BATCH + 64).next_multiple_of(LANES)
    }

    #[inline(always)]
    fn gather(&mut self, frontier: &[u64], first_word: usize, words: &mut Range<usize>) {
        let mut length = 0;
        for &word in &frontier[words.clone()] {
            let (mut word, base) = (word, (words.start - first_word) as u32 * 64);
            words.start += 1;
            let (slots, count) = (&mut self.offsets.0[length..length + 64], word.count_ones() as usize);
            // Writing past the last set bit is cheaper than a mispredicted branch per bit.
            for slots in slots.as_chunks_mut::<4>().0 {
                for slot in slots {
                    *slot = base + word.trailing_zeros();
                    word &= word.wrapping_sub(1);
                }
                if word == 0 {
                    break;
                }
            }
            length += count;
            if length >= BATCH {
                break;
            }
        }
        self.length = length;
    }

    #[inline(always)]
    fn decode(&mut self, faces: &Faces<N>, face: Face) {
        let (lanes, implied) = (self.lanes(), faces.implied_cup(face.cup));
        let level = if face.full { faces.tight.capacities[face.cup] as u32 } else { 0 };
        self.levels[face.cup].0[lanes.clone()].fill(level);
        let water = &mut self.amounts.0;
        water[lanes.clone()].fill((faces.tight.total as u32).wrapping_sub(level));
        for digit in (0..N).filter(|&cup| cup != face.cup && cup != implied) {
            // Division by multiplication, exact below 2^31, which no face reaches.
            let radix = faces.tight.capacities[digit] as u32 + 1;
            let shift = 31 + radix.next_power_of_two().ilog2();
            let inverse = (1_u64 << shift).div_ceil(u64::from(radix)) as u32;
            let (offsets, levels) = (&mut self.offsets.0, &mut self.levels[digit].0);
            for state in lanes.clone() {
                let rest = ((u64::from(offsets[state]) * u64::from(inverse)) >> shift) as u32;
                levels[state] = offsets[state].wrapping_sub(rest.wrapping_mul(radix));
                water[state] = water[state].wrapping_sub(levels[state]);
                offsets[state] = rest;
            }
        }
        self.levels[implied].0[lanes.clone()].copy_from_slice(&water[lanes]);
    }

    #[inline(always)]
    fn place(&mut self, faces: &Faces<N>) {
        for cup in 0..N {
            let strides = faces.strides[cup];
            for state in self.lanes() {
                self.places[cup].0[state] = (0..N).fold(0_u32, |place, digit| {
                    place.wrapping_add(self.levels[digit].0[state].wrapping_mul(strides[digit]))
                });
            }
        }
    }

    /// Leaves in `targets` each state's index after one pour.
    #[inline(always)]
    fn pour(&mut self, faces: &Faces<N>, face: Face, from: usize, to: usize) {
        let lanes = self.lanes();
        let capacity = |cup: usize| faces.tight.capacities[cup] as u32;
        let (sources, receivers, room) = (&self.levels[from].0, &self.levels[to].0, capacity(to));
        let (amounts, targets) = (&mut self.amounts.0, &mut self.targets.0);
        for (amount, (&source, &receiver)) in amounts[lanes.clone()].iter_mut().zip(sources.iter().zip(receivers)) {
            *amount = source.min(room.wrapping_sub(receiver));
        }
        // The first empty or full cup owns the result, so earlier cups overwrite later ones.
        // `last` is sure to qualify if none before it does, and idle cups before the face's own never do.
        let last = if face.cup == from || face.cup == to { from.max(to) } else { face.cup };
        for cup in (0..=last).rev().filter(|&cup| cup >= face.cup || cup == from || cup == to) {
            let (places, levels) = (&self.places[cup].0, &self.levels[cup].0);
            let step = faces.strides[cup][to].wrapping_sub(faces.strides[cup][from]);
            let ([empty, full], top) = (faces.bases[cup], capacity(cup));
            let index = |state: usize, base: u32| {
                base.wrapping_add(places[state]).wrapping_add(amounts[state].wrapping_mul(step))
            };
            if cup == last {
                let base = if cup == to || (cup != from && face.full) { full } else { empty };
                // Where `last` does not qualify the index is nonsense, and must lose to the real one.
                for state in lanes.clone() {
                    targets[state] = index(state, base).max(empty);
                }
            } else if cup == from {
                land(&mut targets[lanes.clone()], |state| (amounts[state] == levels[state], index(state, empty)));
            } else if cup == to {
                land(&mut targets[lanes.clone()], |state| {
                    (amounts[state].wrapping_add(levels[state]) == top, index(state, full))
                });
            } else {
                land(&mut targets[lanes.clone()], |state| {
                    let is_empty = levels[state] == 0;
                    (is_empty | (levels[state] == top), index(state, if is_empty { empty } else { full }))
                });
            }
        }
    }
}

/// Overwrites the target of each state that lands on one cup's faces, whose indexes are the lowest so far.
#[inline(always)]
fn land(targets: &mut [u32], landing: impl Fn(usize) -> (bool, u32)) {
    // If the compiler sees a choice here it uses masked stores, which are very slow on some processors.
    let nowhere = std::hint::black_box(u32::MAX);
    for state in 0..targets.len() {
        let (lands, index) = landing(state);
        targets[state] = targets[state].min(index | if lands { 0 } else { nowhere });
    }
}

/// Decodes a batch of the frontier's states from the front of `words`, which lie in one face.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn take<const N: usize>(
    batch: &mut Batch<N>,
    faces: &Faces<N>,
    face: Face,
    frontier: &[u64],
    words: &mut Range<usize>,
) {
    batch.gather(frontier, faces.bases[face.cup][usize::from(face.full)] as usize / 64, words);
    batch.decode(faces, face);
}

/// Marks every successor of the states taken.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn mark_successors<const N: usize>(batch: &mut Batch<N>, faces: &Faces<N>, face: Face, next: &mut [u64]) {
    if batch.length == 0 {
        return;
    }
    batch.place(faces);
    for from in 0..N {
        for to in 0..N {
            if from != to && face.cup != if face.full { to } else { from } {
                batch.pour(faces, face, from, to);
                mark(&batch.targets.0[..batch.length], next);
            }
        }
    }
}

/// Neighbours often share a word, and would wait for each other. So four distant states take turns.
#[inline(always)]
fn mark(targets: &[u32], next: &mut [u64]) {
    let quarter = targets.len() / 4;
    let parts: [&[u32]; 4] = std::array::from_fn(|part| &targets[part * quarter..][..quarter]);
    for state in 0..quarter {
        for part in parts {
            bitmap::insert(next, part[state]);
        }
    }
    for &target in &targets[4 * quarter..] {
        bitmap::insert(next, target);
    }
}

/// Turns the marks into a chunk of the new layer, and counts it. `plane` flips for all older states.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn settle(
    frontier: &mut [u64],
    marks: &[&[u64]],
    first_word: usize,
    visited: &mut [u64],
    plane: &mut [u64],
) -> usize {
    frontier.fill(0);
    for marks in marks {
        for (word, mark) in frontier.iter_mut().zip(&marks[first_word..]) {
            *word |= mark;
        }
    }
    let mut states = 0;
    for ((word, visited), plane) in frontier.iter_mut().zip(visited).zip(plane) {
        *plane ^= *visited;
        *word &= !*visited;
        *visited |= *word;
        states += word.count_ones() as usize;
    }
    states
}
