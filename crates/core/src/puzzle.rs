use crate::goal::within_limit;
use crate::{Goal, MAX_CLOSED_CUPS, MAX_CUPS, PuzzleError};

/// Cups, their starting levels and a goal. Cups count from 0.
///
/// ```
/// # use cupful_core::{Goal, Puzzle};
/// let halves = Puzzle::new(&[8, 5, 3], Goal::levels([4, 4, 0]))?;
/// assert_eq!(halves.start(), [8, 0, 0]);
///
/// let jugs = Puzzle::with_tap(&[3, 5], Goal::any([4]))?.starting_from(&[1, 0])?;
/// assert_eq!(jugs.closed_start(), [1, 0, 7]);
/// # Ok::<(), cupful_core::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    capacities: [u64; MAX_CLOSED_CUPS],
    start: [u64; MAX_CLOSED_CUPS],
    total: u64,
    goal: Goal,
    cups: u8,
    tap: bool,
}

impl Puzzle {
    /// A puzzle whose largest cup starts full (the first, on a tie) and the rest empty.
    ///
    /// # Errors
    /// If there are not 1 to 8 cups, a number is above 10^18, or the goal is malformed.
    /// A goal that merely cannot hold is no error: solvers call it impossible.
    #[inline]
    pub fn new(capacities: &[u64], goal: Goal) -> Result<Self, PuzzleError> {
        let mut puzzle = Self::dry(capacities, goal, false)?;
        let mut largest = 0;
        for cup in 1..capacities.len() {
            if capacities[cup] > capacities[largest] {
                largest = cup;
            }
        }
        puzzle.total = capacities[largest];
        puzzle.start[largest] = puzzle.total;
        Ok(puzzle)
    }

    /// A puzzle whose cups start empty, and can be filled from a tap or emptied into a drain.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and for a [`Split`](Goal::Split).
    pub fn with_tap(capacities: &[u64], goal: Goal) -> Result<Self, PuzzleError> {
        let mut puzzle = Self::dry(capacities, goal, true)?;
        puzzle.total = capacities.iter().sum();
        puzzle.capacities[capacities.len()] = puzzle.total;
        puzzle.start[capacities.len()] = puzzle.total;
        Ok(puzzle)
    }

    #[inline]
    fn dry(capacities: &[u64], goal: Goal, tap: bool) -> Result<Self, PuzzleError> {
        let cups = capacities.len();
        if !(1..=MAX_CUPS).contains(&cups) {
            return Err(PuzzleError::CupCount(cups));
        }
        within_limit(capacities)?;
        goal.validate(cups, tap)?;
        Ok(Self {
            capacities: std::array::from_fn(|cup| capacities.get(cup).copied().unwrap_or(0)),
            start: [0; MAX_CLOSED_CUPS],
            total: 0,
            goal,
            cups: cups as u8,
            tap,
        })
    }

    /// The same puzzle from other starting levels.
    ///
    /// # Errors
    /// If there is not one level per cup, or a level is above its cup's capacity.
    pub fn starting_from(mut self, levels: &[u64]) -> Result<Self, PuzzleError> {
        let cups = self.cups();
        if levels.len() != cups {
            return Err(PuzzleError::StartLength { given: levels.len(), needed: cups });
        }
        for (cup, (&level, &capacity)) in levels.iter().zip(&self.capacities).enumerate() {
            if level > capacity {
                return Err(PuzzleError::Overfull { cup, level, capacity });
            }
        }
        self.start[..cups].copy_from_slice(levels);
        let held: u64 = levels.iter().sum();
        if self.tap {
            self.start[cups] = self.total - held;
        } else {
            self.total = held;
        }
        Ok(self)
    }

    /// The same cups and start with another goal.
    ///
    /// # Errors
    /// If the goal is malformed, as for [`new`](Self::new).
    #[inline]
    pub fn with_goal(&self, goal: Goal) -> Result<Self, PuzzleError> {
        goal.validate(self.cups(), self.tap)?;
        Ok(Self { goal, ..*self })
    }

    /// The number of cups, not counting the tap.
    #[inline]
    pub fn cups(&self) -> usize {
        usize::from(self.cups)
    }

    /// Each cup's capacity.
    #[inline]
    pub fn capacities(&self) -> &[u64] {
        &self.capacities[..self.cups()]
    }

    /// Each cup's starting level.
    #[inline]
    pub fn start(&self) -> &[u64] {
        &self.start[..self.cups()]
    }

    /// What the cups must hold in the end.
    #[inline]
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// Whether there is a tap and a drain.
    #[inline]
    pub fn has_tap(&self) -> bool {
        self.tap
    }

    /// The capacities as solvers see them. A tap is one more cup, last, as large as all the others
    /// together and holding what they do not. So the total never changes.
    #[inline]
    pub fn closed_capacities(&self) -> &[u64] {
        &self.capacities[..self.cups() + usize::from(self.tap)]
    }

    /// The starting levels of the [closed cups](Self::closed_capacities).
    #[inline]
    pub fn closed_start(&self) -> &[u64] {
        &self.start[..self.cups() + usize::from(self.tap)]
    }

    /// All the water in the [closed cups](Self::closed_capacities).
    #[inline]
    pub fn total(&self) -> u64 {
        self.total
    }
}
