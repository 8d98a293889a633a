//! Cuts a failing input down: first to the fewest cases, then to smaller cups.

use std::time::{Duration, Instant};

use super::cases::Case;
use super::trial::{Failed, Flaw, Trial};
use crate::failure::Failure;

/// Shrinking stops after this much time in runs that end by themselves, or this many that hang.
const PATIENCE: Duration = Duration::from_secs(20);
const MOST_HANGS: u32 = 12;

pub fn shrink(trial: &Trial<'_>, failed: Failed) -> Result<Failed, Failure> {
    let mut shrinker = Shrinker { trial, smallest: failed, spent: Duration::ZERO, hangs: 0 };
    if let Some(case) = shrinker.smallest.flaw.case() {
        let cases = shrinker.smallest.cases.clone();
        _ = shrinker.adopt(&cases[case..=case])? || shrinker.adopt(&cases[..=case])?;
    }
    shrinker.drop_cases()?;
    if shrinker.smallest.cases.len() <= 2 {
        for index in (0..shrinker.smallest.cases.len()).rev() {
            while shrinker.reduce_case(index)? {}
        }
    }
    Ok(shrinker.smallest)
}

struct Shrinker<'a> {
    trial: &'a Trial<'a>,
    smallest: Failed,
    spent: Duration,
    hangs: u32,
}

impl Shrinker<'_> {
    /// Keeps these cases if the program fails on them too.
    fn adopt(&mut self, cases: &[Case]) -> Result<bool, Failure> {
        if cases.is_empty() || self.spent > PATIENCE || self.hangs >= MOST_HANGS {
            return Ok(false);
        }
        let began = Instant::now();
        let failed = self.trial.run(cases)?;
        match failed {
            Some(Failed { flaw: Flaw::Hang(_), .. }) => self.hangs += 1,
            _ => self.spent += began.elapsed(),
        }
        Ok(failed.map(|failed| self.smallest = failed).is_some())
    }

    /// Removes ever shorter runs of cases, the later and so the larger ones first.
    fn drop_cases(&mut self) -> Result<(), Failure> {
        let mut run = self.smallest.cases.len();
        while run > 1 {
            run = run.div_ceil(2);
            let mut end = self.smallest.cases.len();
            while end > 0 {
                let mut cases = self.smallest.cases.clone();
                cases.drain(end.saturating_sub(run)..end);
                self.adopt(&cases)?;
                end = end.saturating_sub(run);
            }
        }
        Ok(())
    }

    fn reduce_case(&mut self, index: usize) -> Result<bool, Failure> {
        let mut cases = self.smallest.cases.clone();
        for smaller in cases[index].smaller() {
            cases[index] = smaller;
            if self.adopt(&cases)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
