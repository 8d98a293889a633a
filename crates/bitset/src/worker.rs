//! One thread's share of a layer.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use cupful_core::{Limit, Meter};
use multiversion::multiversion;

use crate::faces::Faces;
use crate::frontier::{Marks, Packed, Union};
use crate::lanes::Lanes;
use crate::visited::Visited;

/// Workers take this many blocks by turns. Each gets the same ones in every layer, so they stay in its cache.
const SHARE: u32 = 2;
/// Fewer states are poured one by one.
const LEAST_IN_LANES: usize = 12;

/// What the workers have in common during one layer.
pub struct Job<'a, const N: usize> {
    pub faces: &'a Faces<N>,
    pub visited: &'a Visited,
    pub frontier: &'a [Packed],
    pub depth: u32,
    /// Whether the layer is worth a pass over all the words.
    pub is_wide: bool,
    /// How many workers take part.
    pub workers: u32,
    /// Once a goal is found, the layer is only counted, and no longer poured.
    pub found: AtomicBool,
}

/// Aligned so that no two threads write to one cache line.
#[repr(align(128))]
pub struct Worker<const N: usize> {
    number: u32,
    /// The successors that it has found, during a layer and after it.
    pub marks: Marks,
    pub packed: Packed,
    /// The states that it took in the last layer, and the lowest index of a goal among them.
    pub states: usize,
    pub goal: Option<u32>,
    pub gave_up: bool,
    waiting: Waiting,
    lanes: Option<Box<Lanes<N>>>,
}

impl<const N: usize> Worker<N> {
    #[inline]
    pub fn new(number: usize, words: usize, meter: &mut Meter<'_, '_>) -> Result<Self, Limit> {
        let (number, marks, packed) = (number as u32, Marks::new(words, meter)?, Packed::new(words, meter)?);
        Ok(Self {
            number,
            marks,
            packed,
            states: 0,
            goal: None,
            gave_up: false,
            waiting: Waiting::default(),
            lanes: None,
        })
    }

    /// Tests the waiting states, and marks their successors.
    #[inline(always)]
    fn pour_waiting(&mut self, job: &Job<'_, N>, is_goal: &impl Fn([u64; N], u32) -> bool) {
        let mut rest = &self.waiting.indexes[..std::mem::take(&mut self.waiting.length)];
        self.states += rest.len();
        job.visited.note_depth(rest, job.depth);
        while let Some(&first) = rest.first() {
            let (taken, goal);
            if rest.len() >= LEAST_IN_LANES {
                let lanes = self.lanes.get_or_insert_with(Lanes::new);
                taken = lanes.load(rest, job.faces);
                goal = lanes.position(job.faces, |levels| is_goal(levels, job.depth)).map(|lane| rest[lane]);
                if !job.found.load(Relaxed) {
                    lanes.for_each_pour(
                        job.faces,
                        #[inline(always)]
                        |indexes| {
                            if job.is_wide {
                                self.marks.scatter(indexes);
                            } else {
                                for &index in indexes {
                                    self.marks.insert(index);
                                }
                            }
                        },
                    );
                }
            } else {
                let levels = job.faces.levels(first);
                (taken, goal) = (1, is_goal(levels, job.depth).then_some(first));
                mark_successors(levels, job.faces, job.visited, &mut self.marks);
            }
            if goal.is_some() {
                self.goal = self.goal.or(goal);
                job.found.store(true, Relaxed);
            }
            rest = &rest[taken..];
        }
    }
}

/// What [`Lanes`] does for many states, for one.
#[inline(always)]
pub fn mark_successors<const N: usize>(levels: [u64; N], faces: &Faces<N>, visited: &Visited, marks: &mut Marks) {
    faces.cups.for_each_successor(
        levels,
        #[inline(always)]
        |next, amount| {
            if amount > 0 && !visited.contains(faces.index(&next)) {
                marks.insert(faces.index(&next));
            }
        },
    );
}

/// Goes through its blocks of the frontier: moves their new states to the visited set, and pours them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn work<const N: usize, G: Fn([u64; N], u32) -> bool, T: Fn() -> bool>(
    worker: &mut Worker<N>,
    job: &Job<'_, N>,
    is_goal: &G,
    out_of_time: &T,
) {
    let (mut frontier, number) = (Union::of(job.frontier), worker.number);
    let is_mine = |block: u32| job.workers == 1 || block / SHARE % job.workers == number;
    worker.states = 0;
    while !worker.gave_up
        && let Some(()) = frontier.take_block(
            is_mine,
            #[inline(always)]
            |word, states| {
                worker.waiting.add(word, job.visited.keep_new(word, states));
            },
        )
    {
        if worker.waiting.length >= 4 * Lanes::<N>::MOST {
            worker.pour_waiting(job, is_goal);
            worker.gave_up = out_of_time();
        }
    }
    worker.pour_waiting(job, is_goal);
    if job.is_wide {
        worker.marks.summarise();
    }
    worker.marks.pack(&mut worker.packed);
}

/// New states that wait to be poured, in order of index.
#[derive(Default)]
struct Waiting {
    indexes: Vec<u32>,
    length: usize,
}

impl Waiting {
    #[inline(always)]
    fn add(&mut self, word: usize, mut states: u64) {
        if self.indexes.len() < self.length + 64 {
            self.indexes.resize(2 * self.length + 96, 0);
        }
        let slots = self.indexes[self.length..][..64].as_chunks_mut::<4>().0;
        self.length += states.count_ones() as usize;
        // Writing past the last set bit is cheaper than a mispredicted branch for each.
        for slots in slots {
            for slot in slots {
                *slot = (64 * word as u32).wrapping_add(states.trailing_zeros());
                states &= states.wrapping_sub(1);
            }
            if states == 0 {
                break;
            }
        }
    }
}
