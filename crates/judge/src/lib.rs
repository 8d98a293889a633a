//! Online judges' water-pouring problems: answers to their input, and a [`stress`] test for programs.
//!
//! ```
//! use cupful::{Auto, Budget};
//! use cupful_judge::{Input, answer, formats::Cola};
//!
//! let mut output = Vec::new();
//! answer(&Cola, Input::new(&b"7 4 3\n4 1 3\n0 0 0\n"[..], "sample"), &Auto, Budget::default(), &mut output)?;
//! assert_eq!(output, b"NO\n3\n");
//! # Ok::<(), cupful_judge::Error>(())
//! ```

mod format;
pub mod formats;
mod read;
pub mod stress;

use std::io::Write;

use cupful::{Auto, Budget, Solver};
use cupful_bulk::Desk;
pub use cupful_bulk::{Error, Input};

pub use format::{Ask, Case, Count, Format, Layout, Output};
use read::{Cases, Reader};

/// Writes the judge's output for some input, in order, and each answer as soon as it is known.
///
/// # Errors
/// If a line is bad, a case gets no answer, or the output fails. The answers before that are written.
pub fn answer(
    format: &'static dyn Format,
    input: Input,
    solver: &'static dyn Solver,
    budget: Budget,
    out: &mut (dyn Write + Send),
) -> Result<(), Error> {
    let answer_all = move |cases: Cases, desk: &Desk<'_>| {
        let (before, (numbers, fault)) = (cases.before, cases.read(format));
        if solver.name() == Auto.name() && format.answer_by_formula(&numbers, desk.page()?.text()) {
            return fault;
        }
        for (number, case) in (before + 1..).zip(numbers.chunks(format.layout().limits.len())) {
            let answer = move |case: &[u64], desk: &Desk<'_>| match format.answer(case, &Ask { solver, desk }) {
                Err(Error::NoAnswer(why)) => {
                    Err(Error::NoAnswer(format!("case {number} ({}): {why}", format::spaced(case))))
                }
                result => result,
            };
            match answer(case, desk) {
                Err(Error::ShareTooSmall) => {
                    let case = case.to_vec();
                    desk.in_turn(move |desk| answer(&case, desk))
                }
                result => result,
            }?;
        }
        fault
    };
    cupful_bulk::answer_all(Reader::new(format, input), answer_all, budget, out)
}

/// The judge's output for one case.
///
/// # Errors
/// If it gets no answer within the default budget.
pub fn answer_one(format: &dyn Format, case: &[u64]) -> Result<String, Error> {
    let mut output = Vec::new();
    Desk::alone(&mut output, Budget::default(), |desk| format.answer(case, &Ask { solver: &Auto, desk }))?;
    Ok(String::from_utf8_lossy(&output).into_owned())
}
