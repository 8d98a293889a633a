use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering};

use cupful_core::{Limit, Meter, Pour, Side};
use cupful_space::{Cups, Goals, Key};
use rayon::prelude::*;

use crate::bitmap::{self, Bitmap};
use crate::faces::{Face, Faces};
use crate::lanes::{self, Batch};

/// Words that a thread takes at a time.
const CHUNK: usize = 1024;
/// Smaller layers are done before a second thread wakes up.
const LEAST_SHARED_LAYER: usize = 6000;
/// Each thread marks a bitmap of its own, and merging more would cost what they gain.
const MOST_THREADS: usize = 8;

/// The search while its layers are bitmaps.
///
/// A state's *rank* is the number of wide layers expanded when it was found. Ranks are kept in Gray
/// code, a bitmap per bit, so that a layer updates only one of them.
pub struct Wide<'a, const N: usize> {
    faces: &'a Faces<N>,
    goals: &'a Goals<'a, N>,
    frontier: Bitmap,
    layer_size: usize,
    chunks: Vec<(Face, Range<usize>)>,
    workers: Vec<Worker<N>>,
    rank: u32,
    /// Together, the Gray code of each visited state's rank, xor that of the current rank.
    planes: Vec<Bitmap>,
    /// The goal states' non-empty words, once listing them is cheaper than decoding a layer.
    goal_words: Option<Vec<(usize, u64)>>,
}

struct Worker<const N: usize> {
    /// The successors found. Older marks are visited states, so they need no clearing.
    marks: Bitmap,
    batch: Box<Batch<N>>,
}

impl<'a, const N: usize> Wide<'a, N> {
    /// Allocates nothing until a layer is loaded.
    #[inline]
    pub fn new(faces: &'a Faces<N>, goals: &'a Goals<'a, N>) -> Self {
        let (chunks, workers, planes) = Default::default();
        Self {
            faces,
            goals,
            frontier: Bitmap::new(),
            layer_size: 0,
            chunks,
            workers,
            rank: 0,
            planes,
            goal_words: None,
        }
    }

    /// The smallest layer that pays for a pass over the bitmaps.
    #[inline]
    pub fn least_layer(&self) -> usize {
        (self.faces.words() / 16).max(4 * N * N * N)
    }

    pub fn rank(&self) -> u32 {
        self.rank
    }

    /// Makes these states the frontier.
    pub fn load(&mut self, layer: impl Iterator<Item = [u64; N]>, meter: &mut Meter<'_, '_>) -> Result<(), Limit> {
        if self.workers.is_empty() {
            self.frontier = bitmap::zeroed(self.faces.words(), meter)?;
            self.hire(1, meter)?;
        }
        self.frontier.fill(false);
        self.layer_size = 0;
        for levels in layer {
            self.layer_size += 1;
            bitmap::insert(self.frontier.as_raw_mut_slice(), self.faces.index(&levels));
        }
        Ok(())
    }

    /// Brings the workers up to this number, and cuts the work to suit.
    fn hire(&mut self, threads: usize, meter: &mut Meter<'_, '_>) -> Result<(), Limit> {
        let words = self.faces.words();
        while self.workers.len() < threads {
            self.workers.push(Worker { marks: bitmap::zeroed(words, meter)?, batch: Batch::new() });
        }
        let chunk = if threads == 1 { 64 * CHUNK } else { (words / 64).clamp(1, CHUNK) };
        self.chunks.clear();
        for (face, words) in self.faces.all() {
            self.chunks.extend(words.clone().step_by(chunk).map(|first| (face, first..words.end.min(first + chunk))));
        }
        Ok(())
    }

    /// Expands layers until one holds a goal, which is returned, or is thin again.
    pub fn grow(&mut self, visited: &mut Bitmap, meter: &mut Meter<'_, '_>) -> Result<Option<[u64; N]>, Limit> {
        loop {
            if self.workers.len() == 1 && self.layer_size >= LEAST_SHARED_LAYER {
                // Extra threads get only what a dozen planes would leave over.
                let affordable = (meter.free_memory() / (self.faces.words() * size_of::<u64>())).saturating_sub(12);
                let threads = meter.threads().min(affordable).min(MOST_THREADS);
                if threads > 1 && rayon::current_num_threads() > 1 {
                    self.hire(threads.min(rayon::current_num_threads()), meter)?;
                    // Staying inside the pool keeps its threads awake between layers.
                    return rayon::scope(|_| self.grow(visited, meter));
                }
            }
            self.expand(meter)?;
            self.settle(visited, meter)?;
            meter.layer(Side::Forward, self.layer_size);
            meter.work(self.layer_size)?;
            let goal = self.find_goal(meter)?;
            if goal.is_some() || self.layer_size < self.least_layer() / 2 {
                return Ok(goal);
            }
        }
    }

    fn expand(&mut self, meter: &Meter<'_, '_>) -> Result<(), Limit> {
        let (next_chunk, out_of_time) = (AtomicUsize::new(0), meter.timer());
        let work = |worker: &mut Worker<N>| {
            while let Some((face, words)) = self.chunks.get(next_chunk.fetch_add(1, Ordering::Relaxed)) {
                let mut words = words.clone();
                while !words.is_empty() {
                    if out_of_time() {
                        return Err(Limit::Time);
                    }
                    lanes::take(&mut worker.batch, self.faces, *face, self.frontier.as_raw_slice(), &mut words);
                    lanes::mark_successors(&mut worker.batch, self.faces, *face, worker.marks.as_raw_mut_slice());
                }
            }
            Ok(())
        };
        match self.workers.as_mut_slice() {
            [worker] => work(worker),
            workers => workers.par_iter_mut().try_for_each(work),
        }
    }

    fn settle(&mut self, visited: &mut Bitmap, meter: &mut Meter<'_, '_>) -> Result<(), Limit> {
        self.rank += 1;
        let flipped = self.rank.trailing_zeros() as usize;
        if flipped == self.planes.len() {
            self.planes.push(bitmap::zeroed(self.faces.words(), meter)?);
        }
        let shared = self.workers.len() > 1;
        let marks: Vec<&[u64]> = self.workers.iter().map(|worker| worker.marks.as_raw_slice()).collect();
        let parts = chunks(&mut self.frontier).zip(chunks(visited)).zip(chunks(&mut self.planes[flipped]));
        let settle =
            |(chunk, ((frontier, visited), plane))| lanes::settle(frontier, &marks, chunk * CHUNK, visited, plane);
        self.layer_size = if shared {
            parts.enumerate().collect::<Vec<_>>().into_par_iter().map(settle).sum()
        } else {
            parts.enumerate().map(settle).sum()
        };
        Ok(())
    }

    /// The frontier's goal state with the lowest index.
    fn find_goal(&mut self, meter: &mut Meter<'_, '_>) -> Result<Option<[u64; N]>, Limit> {
        if self.goal_words.is_none() && self.goals.most_on_faces() <= self.layer_size as u64 {
            self.goal_words = Some(self.list_goal_words(meter)?);
        }
        let frontier = self.frontier.as_raw_slice();
        let suspects = match &self.goal_words {
            None => 0..frontier.len(),
            Some(words) => match words.iter().find(|&&(word, goals)| frontier[word] & goals != 0) {
                Some(&(word, _)) => word..word + 1,
                None => return Ok(None),
            },
        };
        let goals = self.goals;
        let search = self.for_each_in(suspects, |levels| match meter.work(1) {
            Ok(()) if !goals.contains(levels) => ControlFlow::Continue(()),
            checked => ControlFlow::Break(checked.map(|()| levels)),
        });
        search.break_value().transpose()
    }

    fn list_goal_words(&mut self, meter: &mut Meter<'_, '_>) -> Result<Vec<(usize, u64)>, Limit> {
        let marks = self.workers[0].marks.as_raw_mut_slice();
        marks.fill(0);
        let mut words = Vec::new();
        self.goals.for_each_on_a_face(|levels| {
            let index = self.faces.index(&levels);
            let word = index as usize / 64;
            if marks[word] == 0 {
                meter.reserve(&mut words, 1)?;
                words.push((word, 0));
            }
            bitmap::insert(marks, index);
            meter.work(1)
        })?;
        for (word, goals) in &mut words {
            *goals = std::mem::take(&mut marks[*word]);
        }
        words.sort_unstable();
        Ok(words)
    }

    /// Visits the frontier's states in order of index.
    pub fn for_each_state(&mut self, mut visit: impl FnMut([u64; N]) -> Result<(), Limit>) -> Result<(), Limit> {
        let all = 0..self.faces.words();
        let flow = self.for_each_in(all, |levels| visit(levels).map_or_else(ControlFlow::Break, ControlFlow::Continue));
        flow.break_value().map_or(Ok(()), Err)
    }

    fn for_each_in<B>(
        &mut self,
        within: Range<usize>,
        mut visit: impl FnMut([u64; N]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let batch = &mut self.workers[0].batch;
        for (face, words) in self.faces.all() {
            let mut words = words.start.max(within.start)..words.end.min(within.end);
            while !words.is_empty() {
                lanes::take(batch, self.faces, face, self.frontier.as_raw_slice(), &mut words);
                batch.states(self.faces).try_for_each(&mut visit)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// A state of this rank that pours into `state`, which has the next rank.
    pub fn predecessor<K: Key<N>>(&self, state: K, rank: u32, cups: &Cups<N>) -> (K, Pour) {
        let gray = |rank: u32| rank ^ rank >> 1;
        let code = gray(rank) ^ gray(self.rank);
        let has_rank = |state: &K| {
            let index = self.faces.index(&state.unpack()) as usize;
            self.planes.iter().enumerate().all(|(bit, plane)| plane[index] == (code >> bit & 1 == 1))
        };
        let search = cups.for_each_arrival(&state.unpack(), |pour, least, most| {
            match (least..=most).map(|amount| state.moved(pour.reversed(), amount)).find(has_rank) {
                Some(before) => ControlFlow::Break((before, pour)),
                None => ControlFlow::Continue(()),
            }
        });
        search.break_value().expect("a state was marked by one in the layer before")
    }
}

fn chunks(bitmap: &mut Bitmap) -> std::slice::ChunksMut<'_, u64> {
    bitmap.as_raw_mut_slice().chunks_mut(CHUNK)
}
