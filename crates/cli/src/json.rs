//! Answers as JSON. They are written as they go, since there can be 10^18 steps.

use std::io::{Result, Write};

use cupful::{Action, Outcome, Solution};

pub fn number(out: &mut impl Write, number: u64) -> Result<()> {
    out.write_all(itoa::Buffer::new().format(number).as_bytes())
}

/// Writes `, "key": "text"`.
pub fn text_member(out: &mut impl Write, key: &str, text: &str) -> Result<()> {
    for part in [", \"", key, "\": "] {
        out.write_all(part.as_bytes())?;
    }
    Ok(serde_json::to_writer(out, text)?)
}

pub fn list(out: &mut impl Write, numbers: impl IntoIterator<Item = u64>) -> Result<()> {
    out.write_all(b"[")?;
    for (index, item) in numbers.into_iter().enumerate() {
        if index > 0 {
            out.write_all(b", ")?;
        }
        number(out, item)?;
    }
    out.write_all(b"]")
}

/// Writes an answer's members, without the braces around them.
pub fn answer(out: &mut impl Write, solver: &str, outcome: &Outcome<'_>, most_steps: Option<u64>) -> Result<()> {
    let (kind, reason) = match outcome {
        Outcome::Solved(_) => ("solved", String::new()),
        Outcome::Impossible(proof) => ("impossible", proof.to_string()),
        Outcome::LimitReached(limit) => ("limit", limit.to_string()),
        Outcome::NotCovered(reason) => ("not_covered", (*reason).to_owned()),
    };
    for part in ["\"outcome\": \"", kind, "\""] {
        out.write_all(part.as_bytes())?;
    }
    text_member(out, "solver", solver)?;
    let Outcome::Solved(solution) = outcome else {
        return text_member(out, "reason", &reason);
    };
    out.write_all(b", \"pours\": ")?;
    number(out, solution.pours())?;
    most_steps.map_or(Ok(()), |most| steps(out, solution, most))
}

fn steps(out: &mut impl Write, solution: &Solution<'_>, most: u64) -> Result<()> {
    out.write_all(b", \"steps\": [")?;
    for (index, step) in (0..most).zip(solution.steps()) {
        let (from, to) = match step.action {
            Action::Pour { from, to } => (Some(from), Some(to)),
            Action::Fill(cup) => (None, Some(cup)),
            Action::Empty(cup) => (Some(cup), None),
        };
        let opening = if index == 0 { "{\"from\": " } else { ", {\"from\": " };
        for (key, cup, outside) in [(opening, from, "\"tap\""), (", \"to\": ", to, "\"drain\"")] {
            out.write_all(key.as_bytes())?;
            match cup {
                Some(cup) => number(out, cup as u64 + 1)?,
                None => out.write_all(outside.as_bytes())?,
            }
        }
        out.write_all(b", \"levels\": ")?;
        list(out, step.levels().iter().copied())?;
        out.write_all(b"}")?;
    }
    out.write_all(b"], \"steps_omitted\": ")?;
    number(out, solution.pours().saturating_sub(most))
}
