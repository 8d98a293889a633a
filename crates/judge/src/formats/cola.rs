use cupful::{Goal, Puzzle, for_each_cola_pours};
use fastrand::Rng;
use multiversion::multiversion;

use super::WITHIN_LIMITS;
use crate::format::append_pours;
use crate::{Ask, Case, Count, Error, Format, Layout};

/// HDU 1495: split a full bottle of S in two, with cups of N and M that add up to it.
pub struct Cola;

impl Format for Cola {
    fn layout(&self) -> &'static Layout {
        &Layout {
            name: "cola",
            about: "HDU 1495: `S N M` for each case, until `0 0 0`",
            count: Count::UntilZeros,
            limits: &[2..=100, 1..=99, 1..=99],
            per_line: 3,
            most_cases: 500,
        }
    }

    #[inline]
    fn objection(&self, case: &[u64]) -> Option<String> {
        let [s, n, m] = [case[0], case[1], case[2]];
        let command = || format!("cupful solve {s},{n},{m} --from {s},0,0 --split 2");
        (s != n + m).then(|| format!("S must be N + M, but {s} is not {n} + {m}; for other cups use `{}`", command()))
    }

    fn puzzle(&self, case: &[u64]) -> Option<Puzzle> {
        Puzzle::new(case, Goal::Split(2)).ok()
    }

    fn answer(&self, case: &[u64], ask: &Ask<'_, '_>) -> Result<(), Error> {
        ask.write_pours(&self.puzzle(case).expect(WITHIN_LIMITS), *b"NO")
    }

    fn answer_by_formula(&self, cases: &[u64], output: &mut Vec<u8>) -> bool {
        append_all(cases.as_chunks().0, output);
        true
    }

    fn is_legal(&self, case: &[u64]) -> bool {
        self.layout().contains(case) && case[0] == case[1] + case[2]
    }

    /// All of them.
    fn cases(&self, _: &mut Rng) -> Vec<Case> {
        (2..=100).flat_map(|s| (1..s).map(move |n| vec![s, n, s - n])).collect()
    }
}

#[multiversion(targets("x86_64+bmi1+bmi2"))]
fn append_all(cases: &[[u64; 3]], output: &mut Vec<u8>) {
    // On this thread's stack, the vector's length stays in a register.
    let mut text = std::mem::take(output);
    text.reserve(3 * cases.len() + 4);
    for_each_cola_pours(
        cases,
        #[inline(always)]
        |pours| append_pours::<true>(&mut text, pours, *b"NO"),
    );
    *output = text;
}
