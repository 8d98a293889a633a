//! Judges one solver's outcome on one puzzle.

use std::fmt;

use cupful::{Action, Outcome, Puzzle, Solution};

use crate::textbook;

/// Longer solutions are replayed only this far.
const MOST_REPLAYED: u64 = 2_000_000;

/// What is wrong with a solver's outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The number of pours differs from the reference's. `None` is "impossible".
    WrongAnswer {
        /// The solver's answer.
        given: Option<u64>,
        /// The reference's.
        expected: Option<u64>,
    },
    /// This step, counted from 1, is missing, moves nothing or breaks the rules.
    IllegalStep(u64),
    /// The steps are legal, but end elsewhere.
    MissesGoal,
    /// The solver panicked, with this message.
    Panicked(String),
    /// The solver answered no puzzle of the whole sweep.
    DeclinesEverything,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = |pours: &Option<u64>| pours.map_or("impossible".to_owned(), |pours| pours.to_string());
        match self {
            Self::WrongAnswer { given, expected } => write!(f, "answers {}, not {}", words(given), words(expected)),
            Self::IllegalStep(step) => write!(f, "makes an illegal step {step}"),
            Self::MissesGoal => f.write_str("lists steps that miss the goal"),
            Self::Panicked(message) => write!(f, "panics: {message}"),
            Self::DeclinesEverything => f.write_str("answers no puzzle at all"),
        }
    }
}

/// Compares an outcome with the expected pours, and replays its steps by the reference's rules.
/// An outcome that is no answer passes.
///
/// # Errors
/// The first fault.
pub fn audit(puzzle: &Puzzle, outcome: &Outcome<'_>, expected: Option<u64>) -> Result<(), Fault> {
    match outcome {
        _ if outcome.is_answer() && outcome.pours() != expected => {
            Err(Fault::WrongAnswer { given: outcome.pours(), expected })
        }
        Outcome::Solved(solution) if solution.pours() > MOST_REPLAYED => replay(puzzle, solution, 1000).map(drop),
        Outcome::Solved(solution) => {
            let end = replay(puzzle, solution, solution.pours())?;
            textbook::meets_goal(puzzle, &end).then_some(()).ok_or(Fault::MissesGoal)
        }
        _ => Ok(()),
    }
}

fn replay(puzzle: &Puzzle, solution: &Solution<'_>, pours: u64) -> Result<textbook::State, Fault> {
    let (mut state, mut steps) = (textbook::state(puzzle.start()), solution.steps());
    let actions = textbook::actions(puzzle);
    for number in 1..=pours {
        let step = steps.next().filter(|step| actions.contains(&step.action)).ok_or(Fault::IllegalStep(number))?;
        let next = textbook::apply(puzzle, state, step.action);
        let (Action::Pour { from: cup, .. } | Action::Fill(cup) | Action::Empty(cup)) = step.action;
        if next == state || step.levels() != &next[..puzzle.cups()] || step.amount != next[cup].abs_diff(state[cup]) {
            return Err(Fault::IllegalStep(number));
        }
        state = next;
    }
    Ok(state)
}
