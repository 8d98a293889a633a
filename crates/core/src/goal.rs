use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use crate::{MAX_AMOUNT, MAX_CUPS, Puzzle, PuzzleError};

/// What the cups must hold in the end.
///
/// ```
/// # use cupful_core::Goal;
/// let exact = Goal::levels([4, 4, 0]);
/// let last_cup_only = Goal::levels([None, None, Some(2)]);
/// let in_whichever_cup = Goal::any([4]);
/// let halves = Goal::Split(2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// A level per cup; `None` accepts any.
    Levels(Vec<Option<u64>>),
    /// Amounts that different cups must hold, whichever cups they are.
    Any(Vec<u64>),
    /// This many cups each hold an equal share of all the water.
    Split(u64),
}

/// The amounts of a goal that does not say which cups hold them, largest first.
pub type Amounts = ArrayVec<u64, MAX_CUPS>;

impl Goal {
    /// A level per cup, as numbers or as options.
    pub fn levels(levels: impl IntoIterator<Item = impl Into<Option<u64>>>) -> Self {
        Self::Levels(levels.into_iter().map(Into::into).collect())
    }

    /// Amounts that different cups must hold.
    pub fn any(amounts: impl IntoIterator<Item = u64>) -> Self {
        Self::Any(amounts.into_iter().collect())
    }

    #[inline]
    pub(crate) fn validate(&self, cups: usize, tap: bool) -> Result<(), PuzzleError> {
        match self {
            Self::Levels(levels) if levels.len() != cups => {
                Err(PuzzleError::GoalLength { given: levels.len(), needed: cups })
            }
            Self::Levels(levels) => within_limit(levels.iter().flatten()),
            Self::Any(amounts) if amounts.is_empty() => Err(PuzzleError::NoAmounts),
            Self::Any(amounts) => within_limit(amounts),
            Self::Split(0) => Err(PuzzleError::NoShares),
            Self::Split(_) if tap => Err(PuzzleError::SplitWithTap),
            Self::Split(_) => Ok(()),
        }
    }
}

#[inline]
pub(crate) fn within_limit<'a>(numbers: impl IntoIterator<Item = &'a u64>) -> Result<(), PuzzleError> {
    match numbers.into_iter().find(|&&number| number > MAX_AMOUNT) {
        Some(&number) => Err(PuzzleError::TooLarge(number)),
        None => Ok(()),
    }
}

impl Puzzle {
    /// Whether these levels meet the goal. Levels past the last cup, such as the tap's, are ignored.
    #[inline]
    pub fn is_goal(&self, levels: &[u64]) -> bool {
        let Some(levels) = levels.get(..self.cups()) else {
            return false;
        };
        let holding = |list: &[u64], amount| list.iter().filter(|&&held| held == amount).count();
        match self.goal() {
            Goal::Levels(wanted) => {
                (wanted.iter().zip(levels)).all(|(wanted, &level)| wanted.is_none_or(|wanted| wanted == level))
            }
            Goal::Any(amounts) => (amounts.iter()).all(|&amount| holding(levels, amount) >= holding(amounts, amount)),
            &Goal::Split(shares) => {
                let is_share = |level: &&u64| level.checked_mul(shares) == Some(self.total());
                levels.iter().filter(is_share).count() as u64 >= shares
            }
        }
    }

    /// The amounts of an [`Any`](Goal::Any) or [`Split`](Goal::Split) goal. `None` for other goals,
    /// for more amounts than cups, and for shares that are not whole.
    #[inline]
    pub fn goal_amounts(&self) -> Option<Amounts> {
        match *self.goal() {
            Goal::Any(ref amounts) if amounts.len() <= self.cups() => {
                let mut amounts: Amounts = amounts.iter().copied().collect();
                amounts.sort_unstable_by(|a, b| b.cmp(a));
                Some(amounts)
            }
            Goal::Split(shares) if shares <= self.cups() as u64 && self.total().is_multiple_of(shares) => {
                Some((0..shares).map(|_| self.total() / shares).collect())
            }
            _ => None,
        }
    }

    /// Visits each way to meet the goal that fits the capacities, as a level or `None` for each of
    /// the `N` [closed cups](Self::closed_capacities). Visits nothing for another `N`.
    #[inline]
    pub fn for_each_goal_pattern<const N: usize, B>(
        &self,
        mut visit: impl FnMut(&[Option<u64>; N]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if self.closed_capacities().len() != N {
            return ControlFlow::Continue(());
        }
        if let Goal::Levels(levels) = self.goal() {
            let pattern: [_; N] = std::array::from_fn(|cup| levels.get(cup).copied().flatten());
            let mut cups = pattern.iter().zip(self.closed_capacities());
            if cups.all(|(level, &capacity)| level.unwrap_or(0) <= capacity) {
                visit(&pattern)?;
            }
        } else if let Some(amounts) = self.goal_amounts() {
            place(&amounts, self.capacities(), 0, &mut [None; N], &mut visit)?;
        }
        ControlFlow::Continue(())
    }
}

/// Puts the amounts into free cups in every way. Equal amounts keep their order, so no pattern repeats.
fn place<const N: usize, B>(
    amounts: &[u64],
    capacities: &[u64],
    first_cup: usize,
    pattern: &mut [Option<u64>; N],
    visit: &mut impl FnMut(&[Option<u64>; N]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let Some((&amount, rest)) = amounts.split_first() else {
        return visit(pattern);
    };
    for cup in first_cup..capacities.len() {
        if pattern[cup].is_none() && amount <= capacities[cup] {
            pattern[cup] = Some(amount);
            let next_cup = if rest.first() == Some(&amount) { cup + 1 } else { 0 };
            place(rest, capacities, next_cup, pattern, visit)?;
            pattern[cup] = None;
        }
    }
    ControlFlow::Continue(())
}
