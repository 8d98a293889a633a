//! What a format answers with.

use std::io::Write;

use cupful::{Limit, Outcome, Puzzle, Run, Solution, Solver};
use cupful_bulk::{Desk, Error, no_answer};

/// A format's way to the library and to the output.
pub struct Ask<'d, 'o> {
    pub(crate) solver: &'d dyn Solver,
    /// The output.
    pub desk: &'d mut Desk<'o>,
}

impl Ask<'_, '_> {
    /// A shortest solution by the chosen solver, or `None` if there is none.
    ///
    /// # Errors
    /// If the solver gives no answer.
    pub fn solve<'p>(&mut self, puzzle: &'p Puzzle) -> Result<Option<Solution<'p>>, Error> {
        match self.desk.search(|run| self.solver.solve_in(puzzle, run))? {
            outcome if outcome.is_answer() => Ok(outcome.solution()),
            outcome => Err(Error::NoAnswer(no_answer(self.solver.name(), &outcome))),
        }
    }

    /// The result of a question that only the search of this name answers.
    ///
    /// # Errors
    /// If another solver was chosen, or the budget runs out.
    pub fn search<T>(&mut self, name: &str, search: impl Fn(&mut Run<'_>) -> Result<T, Limit>) -> Result<T, Error> {
        let chosen = self.solver.name();
        if chosen != "auto" && chosen != name {
            return Err(Error::NoAnswer(format!("{chosen}: not covered: this format needs {name}; try --solver auto")));
        }
        self.desk.search(search)?.map_err(|limit| Error::NoAnswer(no_answer(chosen, &Outcome::LimitReached(limit))))
    }

    /// Writes a line of numbers.
    ///
    /// # Errors
    /// If the output has failed.
    pub fn write_numbers(&mut self, numbers: impl IntoIterator<Item = impl itoa::Integer>) -> Result<(), Error> {
        let mut gap = &b""[..];
        for number in numbers {
            self.desk.write_all(std::mem::replace(&mut gap, b" "))?;
            self.desk.write_all(itoa::Buffer::new().format(number).as_bytes())?;
        }
        Ok(self.desk.write_all(b"\n")?)
    }

    /// Writes the fewest pours for a puzzle, or `none` if it is impossible.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn write_pours(&mut self, puzzle: &Puzzle, none: [u8; 2]) -> Result<(), Error> {
        let pours = self.solve(puzzle)?.map(|solution| solution.pours());
        append_pours(&mut self.desk.text, pours, none);
        Ok(())
    }
}

/// Appends a line with the pours, or `none`.
#[inline(always)]
pub fn append_pours(text: &mut Vec<u8>, pours: Option<u64>, none: [u8; 2]) {
    let number = pours.unwrap_or(0);
    if number >= 10_000_000 {
        text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        text.push(b'\n');
        return;
    }
    // Judge-sized answers, without a branch on their kind or length, or a call to copy them.
    let digits = eight_digits(number);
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
            let mut line = Vec::new();
            super::append_pours(&mut line, Some(pours), *b"NO");
            assert_eq!(line, format!("{pours}\n").as_bytes());
        }
    }
}
