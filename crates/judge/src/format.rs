//! What a judge's problem must say about itself.

use std::io::Write;
use std::ops::RangeInclusive;

use cupful::solving::fields::quote;
use cupful::{Limit, Outcome, Puzzle, Run, Solution, Solver};
use cupful_bulk::{Desk, Error, Page, no_answer};
use fastrand::Rng;

use crate::stress::{Flaw, cases};

/// The numbers of one case.
pub type Case = Vec<u64>;

/// A program's output, a line at a time, without the blanks at their ends.
pub type Output<'o> = dyn Iterator<Item = &'o str> + 'o;

/// How a problem's input is laid out, and what its statement allows.
pub struct Layout {
    /// The name on the command line.
    pub name: &'static str,
    /// The judge, the problem's number, and its input in a few words.
    pub about: &'static str,
    /// How the cases are counted.
    pub count: Count,
    /// The range of each number of a case.
    pub limits: &'static [RangeInclusive<u64>],
    /// The numbers on a line.
    pub per_line: usize,
    /// The most cases in one run: the statement's limit, or a modest number if it has none.
    pub most_cases: usize,
}

/// How a file tells where its cases end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// It has just one.
    One,
    /// Its first line is their number.
    Announced,
    /// With a case of zeros, or the end of the input.
    UntilZeros,
    /// With the end of the input.
    UntilEnd,
}

/// One judge's problem. A case is a slice of as many numbers as its layout has limits.
pub trait Format: Sync {
    /// Its input.
    fn layout(&self) -> &'static Layout;

    /// Why a case has no answer in this format. Numbers past the statement's limits are no reason.
    fn objection(&self, _case: &[u64]) -> Option<String> {
        None
    }

    /// Whether none of these cases has an objection or is all zeros. It spares a dynamic call for each.
    fn are_plain(&self, cases: &[u64]) -> bool {
        cases.chunks_exact(self.layout().limits.len()).all(|case| case[0] > 0 && self.objection(case).is_none())
    }

    /// The puzzle whose solution shows the answer, if there is such a thing.
    fn puzzle(&self, case: &[u64]) -> Option<Puzzle>;

    /// Asks for a case's answer, and then writes it.
    ///
    /// # Errors
    /// Those of [`Ask`].
    fn answer(&self, case: &[u64], ask: &Ask<'_, '_>) -> Result<(), Error>;

    /// Appends the answers to many cases, if a formula is quicker than building their puzzles.
    fn answer_by_formula(&self, _cases: &[u64], _output: &mut Vec<u8>) -> bool {
        false
    }

    /// Whether the statement allows a case.
    fn is_legal(&self, case: &[u64]) -> bool {
        self.layout().contains(case)
    }

    /// Cases to test a program on, those with the most pours and the most states among them.
    /// Illegal ones are dropped, and each number's limits are added.
    fn cases(&self, rng: &mut Rng) -> Vec<Case>;

    /// Cases to try instead of one that a program fails on. Those that are illegal or no smaller are dropped.
    fn smaller(&self, case: &[u64]) -> Vec<Case> {
        cases::lowered(case)
    }

    /// Takes a case's lines off a program's output, and tells what is wrong with them.
    ///
    /// # Errors
    /// If they are not right.
    fn grade(&self, _case: &[u64], expected: &str, output: &mut Output<'_>) -> Result<(), Flaw> {
        match output.next() {
            Some(line) if line == expected.trim_end() => Ok(()),
            Some(line) => Err(Flaw::wrong(line, None)),
            None => Err(Flaw::MissingLines),
        }
    }
}

impl Layout {
    /// Whether each number is within its limits.
    pub fn contains(&self, case: &[u64]) -> bool {
        self.limits.iter().zip(case).all(|(limit, number)| limit.contains(number))
    }

    /// The input for these cases, as the judge would write it.
    pub fn input(&self, cases: &[Case]) -> String {
        let count = (self.count == Count::Announced).then(|| cases.len().to_string());
        let lines = cases.iter().flat_map(|case| case.chunks(self.per_line)).map(spaced);
        let zeros = (self.count == Count::UntilZeros).then(|| spaced(&vec![0; self.per_line]));
        count.into_iter().chain(lines).chain(zeros).map(|line| line + "\n").collect()
    }
}

pub fn spaced(numbers: &[u64]) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}

/// A short line as it is, and any other in quotes.
pub fn shown(line: &str) -> String {
    let is_plain =
        (1..=40).contains(&line.len()) && line.trim() == line && line.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    if is_plain { line.to_owned() } else { quote(line) }
}

/// A format's way to the library and to the output.
pub struct Ask<'d, 'o> {
    pub(crate) solver: &'d dyn Solver,
    pub(crate) desk: &'d Desk<'o>,
}

impl<'d, 'o> Ask<'d, 'o> {
    /// A shortest solution by the chosen solver, or `None` if there is none.
    ///
    /// # Errors
    /// If the solver gives no answer.
    #[inline]
    pub fn solve<'p>(&self, puzzle: &'p Puzzle) -> Result<Option<Solution<'p>>, Error> {
        match self.desk.search(|run| self.solver.solve_in(puzzle, run))? {
            outcome if outcome.is_answer() => Ok(outcome.solution()),
            outcome => Err(Error::NoAnswer(no_answer(self.solver.name(), &outcome))),
        }
    }

    /// The result of a question that only the search of this name answers.
    ///
    /// # Errors
    /// If another solver was chosen, or the budget runs out.
    #[inline]
    pub fn search<T>(&self, name: &str, search: impl FnOnce(&mut Run<'_>) -> Result<T, Limit>) -> Result<T, Error> {
        let chosen = self.solver.name();
        if chosen != "auto" && chosen != name {
            return Err(Error::NoAnswer(format!("{chosen}: not covered: this format needs {name}; try --solver auto")));
        }
        self.desk.search(search)?.map_err(|limit| Error::NoAnswer(no_answer(chosen, &Outcome::LimitReached(limit))))
    }

    /// The output.
    ///
    /// # Errors
    /// If it has failed.
    #[inline]
    pub fn page(&self) -> Result<Page<'d, 'o>, Error> {
        Ok(self.desk.page()?)
    }

    /// Writes a line of numbers.
    ///
    /// # Errors
    /// If the output has failed.
    #[inline]
    pub fn write_numbers(&self, numbers: impl IntoIterator<Item = impl itoa::Integer>) -> Result<(), Error> {
        let (mut page, mut gap) = (self.page()?, &b""[..]);
        for number in numbers {
            page.write_all(std::mem::replace(&mut gap, b" "))?;
            page.write_all(itoa::Buffer::new().format(number).as_bytes())?;
        }
        Ok(page.write_all(b"\n")?)
    }

    /// Writes the fewest pours for a puzzle, or `none` if it is impossible.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve) and [`page`](Self::page).
    #[inline]
    pub fn write_pours(&self, puzzle: &Puzzle, none: [u8; 2]) -> Result<(), Error> {
        let pours = self.solve(puzzle)?.map(|solution| solution.pours());
        append_pours::<false>(self.page()?.text(), pours, none);
        Ok(())
    }
}

/// Appends a line with the pours, or `none`. `IS_SHORT` says that most have under three digits.
#[inline(always)]
pub fn append_pours<const IS_SHORT: bool>(text: &mut Vec<u8>, pours: Option<u64>, none: [u8; 2]) {
    let number = pours.unwrap_or(0);
    if number >= 10_000_000 {
        text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        text.push(b'\n');
        return;
    }
    // Judge-sized answers, without a branch on their kind or length, or a call to copy them.
    let digits =
        if IS_SHORT && number < 100 { (number / 10) << 48 | (number % 10) << 56 } else { eight_digits(number) };
    let padding = (digits | 1 << 56).trailing_zeros() / 8;
    let line = (digits | 0x3030_3030_3030_3030) >> 8 | u64::from(b'\n') << 56;
    let none = u64::from_le_bytes([none[0], none[1], b'\n', 0, 0, 0, 0, 0]);
    let (line, spare) =
        std::hint::select_unpredictable(pours.is_some(), (line >> (8 * padding - 8), padding - 1), (none, 5));
    text.extend_from_slice(&line.to_le_bytes());
    text.truncate(text.len() - spare as usize);
}

/// A byte for each digit, the first one lowest: split in fours, then pairs, then ones.
#[inline(always)]
fn eight_digits(number: u64) -> u64 {
    let fours = (number / 10_000) | (number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7f_0000_007f;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (pairs * 103) >> 10 & 0x000f_000f_000f_000f;
    tens | (pairs - 10 * tens) << 8
}

#[cfg(test)]
mod tests {
    #[test]
    fn pours_are_written_as_usual() {
        for pours in (0..20_000).chain((0..64).map(|bits| u64::MAX >> bits)).chain(9_990_000..10_000_010) {
            let (mut short, mut long) = (Vec::new(), Vec::new());
            super::append_pours::<true>(&mut short, Some(pours), *b"NO");
            super::append_pours::<false>(&mut long, Some(pours), *b"NO");
            assert!(short == long && short == format!("{pours}\n").as_bytes(), "{pours}");
        }
    }
}
