use std::iter::FusedIterator;

use arrayvec::ArrayVec;

use crate::{MAX_CLOSED_CUPS, MAX_CUPS, Puzzle};

/// A pour between two [closed cups](Puzzle::closed_capacities), as solvers record it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pour {
    /// The source.
    pub from: u8,
    /// The receiver.
    pub to: u8,
}

impl Pour {
    /// From one cup into another.
    #[inline]
    pub const fn new(from: usize, to: usize) -> Self {
        Self { from: from as u8, to: to as u8 }
    }

    /// The pour between the same cups the other way.
    #[inline]
    #[must_use]
    pub const fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }
}

/// A way to the goal. It knows its length at once, and works out its steps as they are asked for.
///
/// ```
/// # use cupful_core::*;
/// let puzzle = Puzzle::new(&[8, 5, 3], Goal::any([2]))?;
/// let solution = Solution::listed(&puzzle, vec![Pour::new(0, 1), Pour::new(1, 2)]);
/// assert_eq!(solution.pours(), 2);
/// assert_eq!(solution.steps().last().unwrap().levels(), [3, 2, 3]);
/// # Ok::<(), PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solution<'p> {
    puzzle: &'p Puzzle,
    pours: u64,
    route: Route,
}

#[derive(Clone, Debug)]
enum Route {
    Listed(Vec<Pour>),
    /// `idle` is the cup that the last pour of the lead leaves alone.
    Bouncing {
        lead: [Pour; 3],
        lead_length: u8,
        idle: u8,
    },
}

impl<'p> Solution<'p> {
    /// A solution that makes these pours.
    #[inline]
    pub fn listed(puzzle: &'p Puzzle, pours: Vec<Pour>) -> Self {
        Self { puzzle, pours: pours.len() as u64, route: Route::Listed(pours) }
    }

    /// A solution for three cups that makes the (up to three) pours of `lead`, and then bounces until
    /// it has made `pours`: if the source ran empty the third cup pours into it, and otherwise the
    /// receiver pours into the third cup.
    #[inline]
    pub fn bouncing(puzzle: &'p Puzzle, lead: &[Pour], pours: u64) -> Self {
        let lead = &lead[..lead.len().min(3)];
        let last = lead.last().copied().unwrap_or_default();
        let route = Route::Bouncing {
            lead: std::array::from_fn(|index| lead.get(index).copied().unwrap_or_default()),
            lead_length: lead.len() as u8,
            idle: 3 ^ last.from ^ last.to,
        };
        Self { puzzle, pours, route }
    }

    /// The same pours in another puzzle, where this one's closed cup `i` is cup `cups[i]`.
    pub fn transferred<'q>(self, puzzle: &'q Puzzle, cups: &[u8]) -> Solution<'q> {
        let rename = |cup: &mut u8| *cup = cups.get(usize::from(*cup)).copied().unwrap_or(u8::MAX);
        let mut route = self.route;
        let pours = match &mut route {
            Route::Listed(pours) => pours.as_mut_slice(),
            Route::Bouncing { lead, idle, .. } => {
                rename(idle);
                lead
            }
        };
        for pour in pours {
            rename(&mut pour.from);
            rename(&mut pour.to);
        }
        Solution { puzzle, pours: self.pours, route }
    }

    /// The puzzle that it solves.
    pub fn puzzle(&self) -> &'p Puzzle {
        self.puzzle
    }

    /// The number of pours.
    #[inline]
    pub fn pours(&self) -> u64 {
        self.pours
    }

    /// The steps in order, in constant memory.
    pub fn steps(&self) -> Steps<'_> {
        let (listed, idle) = match &self.route {
            Route::Listed(pours) => (pours.as_slice(), 0),
            Route::Bouncing { lead, lead_length, idle } => (&lead[..usize::from(*lead_length)], *idle),
        };
        Steps {
            puzzle: self.puzzle,
            levels: self.puzzle.closed_start().iter().copied().collect(),
            listed: listed.iter(),
            last: Pour::default(),
            idle,
            left: self.pours,
        }
    }
}

/// What one step does. Cups count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Pours until the source is empty or the receiver is full.
    Pour {
        /// The source.
        from: usize,
        /// The receiver.
        to: usize,
    },
    /// Fills a cup from the tap.
    Fill(usize),
    /// Empties a cup into the drain.
    Empty(usize),
}

/// One step of a [`Solution`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Which cup pours into which.
    pub action: Action,
    /// How much water moves.
    pub amount: u64,
    levels: ArrayVec<u64, MAX_CUPS>,
}

impl Step {
    /// Each cup's level after the step.
    pub fn levels(&self) -> &[u64] {
        &self.levels
    }
}

/// The iterator of [`Solution::steps`]. It ends early at a pour that names no cup.
#[derive(Clone, Debug)]
pub struct Steps<'s> {
    puzzle: &'s Puzzle,
    levels: ArrayVec<u64, MAX_CLOSED_CUPS>,
    listed: std::slice::Iter<'s, Pour>,
    last: Pour,
    idle: u8,
    left: u64,
}

impl Steps<'_> {
    fn bounce(&mut self) -> Pour {
        let Pour { from, to } = self.last;
        if self.levels[usize::from(from)] == 0 {
            Pour { from: std::mem::replace(&mut self.idle, to), to: from }
        } else {
            Pour { from: to, to: std::mem::replace(&mut self.idle, from) }
        }
    }
}

impl Iterator for Steps<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.left = self.left.checked_sub(1)?;
        self.last = self.listed.next().copied().unwrap_or_else(|| self.bounce());
        let (from, to) = (usize::from(self.last.from), usize::from(self.last.to));
        if from.max(to) >= self.levels.len() {
            self.left = 0;
            return None;
        }
        let amount = self.levels[from].min(self.puzzle.closed_capacities()[to] - self.levels[to]);
        self.levels[from] -= amount;
        self.levels[to] += amount;
        let tap = self.puzzle.cups();
        let action = if from == tap {
            Action::Fill(to)
        } else if to == tap {
            Action::Empty(from)
        } else {
            Action::Pour { from, to }
        };
        Some(Step { action, amount, levels: self.levels[..tap].iter().copied().collect() })
    }
}

impl FusedIterator for Steps<'_> {}
