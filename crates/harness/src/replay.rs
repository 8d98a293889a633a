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
    /// It moves another amount of water than the least.
    WrongWater {
        /// The solver's.
        given: u128,
        /// The reference's.
        expected: u128,
    },
    /// It reports another size than the reference's for the layer at this depth.
    WrongLayer(usize),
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
            Self::WrongWater { given, expected } => write!(f, "moves {given} of water, not {expected}"),
            Self::WrongLayer(depth) => write!(f, "miscounts the states that take {depth} pours"),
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

/// The same for the least water.
///
/// # Errors
/// The first fault.
pub fn audit_water(puzzle: &Puzzle, outcome: &Outcome<'_>, expected: Option<textbook::Cost>) -> Result<(), Fault> {
    match (outcome, expected) {
        (Outcome::Solved(solution), Some((expected, _))) if solution.water() != expected => {
            Err(Fault::WrongWater { given: solution.water(), expected })
        }
        _ => audit(puzzle, outcome, expected.map(|(_, pours)| pours)),
    }
}

/// Compares the layers that a search grew from the start with the reference's. Only the last one may be
/// cut short, and only by finding the goal.
pub(crate) fn audit_layers(given: &[u64], outcome: &Outcome<'_>, expected: &[u64]) -> Result<(), Fault> {
    let may_be_short = |depth: usize| depth + 1 == given.len() && !matches!(outcome, Outcome::Impossible(_));
    let is_wrong = |&depth: &usize| match expected.get(depth) {
        Some(&size) => given[depth] > size || (given[depth] < size && !may_be_short(depth)),
        None => true,
    };
    (0..given.len()).find(is_wrong).map_or(Ok(()), |depth| Err(Fault::WrongLayer(depth)))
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
