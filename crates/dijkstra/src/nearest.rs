//! The same search, for an amount that may be out of reach.

use cupful_core::{Limit, Meter, Run, Setup, Tight};
use cupful_space::{Cups, Key, Task, dispatch};
use num_integer::Integer;

use crate::{CheapestFirst, Dijkstra};

impl Dijkstra {
    /// The largest amount up to `most` that some cup can hold, and the least water that must move for it.
    /// `None` if every cup always holds more.
    ///
    /// ```
    /// # use {cupful_core::*, cupful_dijkstra::Dijkstra};
    /// let run = &mut Run::new(Budget::default());
    /// assert_eq!(Dijkstra::nearest_below(&Setup::new(&[2, 4, 8])?, 5, run), Ok(Some((4, 4))));
    /// # Ok::<(), PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn nearest_below(setup: &Setup, most: u64, run: &mut Run<'_>) -> Result<Option<(u64, u128)>, Limit> {
        let divisor =
            setup.capacities().iter().chain(setup.start()).fold(0, |divisor, amount| amount.gcd(&divisor)).max(1);
        dispatch(setup, NearestBelow { cups: setup.cups(), most: most - most % divisor, meter: run.meter() })
    }
}

struct NearestBelow<'r, 'a> {
    cups: usize,
    most: u64,
    meter: Meter<'r, 'a>,
}

impl Task for NearestBelow<'_, '_> {
    type Output = Result<Option<(u64, u128)>, Limit>;

    fn run<const N: usize, K: Key<N>>(mut self, cups: Cups<N>, start: K) -> Self::Output {
        // Knowing the most that any cup could hold spares a search through all states for more.
        let Tight { floors, capacities, .. } = Tight::new(cups.capacities, start.unpack().iter().sum());
        let ranges = floors.into_iter().zip(capacities).take(self.cups).filter(|&(floor, _)| floor <= self.most);
        self.most = ranges.map(|(floor, capacity)| self.most.min(floor + capacity)).fold(0, u64::max);
        let (mut search, mut best) = (CheapestFirst::new(cups, start, &mut self.meter)?, None);
        while best.is_none_or(|(amount, _)| amount < self.most)
            && let Some((index, water)) = search.step(|_| 0, &mut self.meter)?
        {
            let levels = search.costs.trail[index].state.unpack();
            let amount = levels.into_iter().take(self.cups).filter(|&level| level <= self.most).max();
            if amount > best.map(|(amount, _)| amount) {
                best = amount.map(|amount| (amount, water));
            }
        }
        Ok(best)
    }
}
