//! For the formats that list moves between two jugs, where many lists are right.

use std::io::Write;

use cupful::{Action, MoveError, Puzzle, Solution};
use cupful_bulk::Page;

use crate::Error;
use crate::stress::Flaw;

/// A format's line for each of [`ACTIONS`].
pub type Lines = [&'static str; 6];

const ACTIONS: [Action; 6] = [
    Action::Fill(0),
    Action::Fill(1),
    Action::Empty(0),
    Action::Empty(1),
    Action::Pour { from: 0, to: 1 },
    Action::Pour { from: 1, to: 0 },
];

/// Writes a line for each step.
#[inline]
pub fn write(page: &mut Page<'_, '_>, solution: &Solution<'_>, lines: &Lines) -> Result<(), Error> {
    // Copying a fixed 16 bytes and cutting back is quicker than copying just the line.
    let padded =
        lines.map(|line| std::array::from_fn::<u8, 16, _>(|at| line.as_bytes().get(at).copied().unwrap_or(b'\n')));
    for step in solution.steps() {
        let line = match step.action {
            Action::Fill(jug) => jug,
            Action::Empty(jug) => 2 + jug,
            Action::Pour { from, .. } => 4 + from,
        };
        page.write_all(&padded[line])?;
        let text = page.text();
        text.truncate(text.len() - 15 + lines[line].len());
    }
    Ok(())
}

/// Replays a program's moves, which must be spelt as the judge spells them and end in the goal.
pub fn replay(puzzle: &Puzzle, moves: &[&str], lines: &Lines) -> Result<(), Flaw> {
    let read = |line: &&str| {
        let known = lines.iter().position(|known| known == line);
        known.map(|known| ACTIONS[known]).ok_or_else(|| MoveError::Unreadable(String::new()))
    };
    let replay = cupful::check(puzzle, moves.iter().map(read));
    if let Some((number, _)) = replay.illegal {
        let reason = format!("move {number} is none of {}", lines.join(", "));
        return Err(Flaw::wrong(moves[number as usize - 1], Some(reason)));
    }
    if !replay.is_goal {
        let reason = format!("the moves leave {} and {} in the jugs", replay.levels[0], replay.levels[1]);
        return Err(Flaw::wrong(&moves.join(" / "), Some(reason)));
    }
    Ok(())
}
