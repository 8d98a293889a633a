//! A puzzle as users state it: in flags, or under the same names in a `batch` line.

use cupful::{Goal, Puzzle};
use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spec<'a> {
    #[serde(borrow, default, deserialize_with = "even_null")]
    pub id: Option<&'a RawValue>,
    pub capacities: Vec<u64>,
    pub to: Option<Vec<Option<u64>>>,
    pub any: Option<Vec<u64>>,
    pub split: Option<u64>,
    pub from: Option<Vec<u64>>,
    pub tap: Option<bool>,
}

/// What can be saved from a line that is no [`Spec`].
#[derive(Deserialize)]
pub struct OnlyId<'a> {
    #[serde(borrow, default, deserialize_with = "even_null")]
    pub id: Option<&'a RawValue>,
}

fn even_null<'de, D: serde::Deserializer<'de>>(json: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(json).map(Some)
}

impl Spec<'_> {
    pub fn puzzle(self) -> Result<Puzzle, String> {
        let goal = match (self.to, self.any, self.split) {
            (Some(levels), None, None) => Goal::Levels(levels),
            (None, Some(amounts), None) => Goal::Any(amounts),
            (None, None, Some(shares)) => Goal::Split(shares),
            _ => return Err("a puzzle needs exactly one goal: `to`, `any` or `split`".to_owned()),
        };
        let build = if self.tap == Some(true) { Puzzle::with_tap } else { Puzzle::new };
        let puzzle = build(&self.capacities, goal);
        match self.from {
            Some(levels) => puzzle.and_then(|puzzle| puzzle.starting_from(&levels)),
            None => puzzle,
        }
        .map_err(|error| error.to_string())
    }
}
