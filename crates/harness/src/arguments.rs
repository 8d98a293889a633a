use cupful::{Goal, Puzzle};

/// A puzzle as the arguments of `cupful solve` and `cupful compare`.
///
/// ```
/// let puzzle = cupful::Puzzle::new(&[7, 5, 3], cupful::Goal::levels([None, None, Some(2)]))?;
/// assert_eq!(cupful_harness::arguments(&puzzle), "7,5,3 --from 7,0,0 --to _,_,2");
/// # Ok::<(), cupful::PuzzleError>(())
/// ```
pub fn arguments(puzzle: &Puzzle) -> String {
    let list = |numbers: &[u64]| numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(",");
    let goal = match puzzle.goal() {
        Goal::Levels(levels) => {
            let words = levels.iter().map(|level| level.map_or("_".to_owned(), |level| level.to_string()));
            format!("--to {}", words.collect::<Vec<_>>().join(","))
        }
        Goal::Any(amounts) => format!("--any {}", list(amounts)),
        Goal::Split(shares) => format!("--split {shares}"),
    };
    let tap = if puzzle.has_tap() { " --tap" } else { "" };
    format!("{}{tap} --from {} {goal}", list(puzzle.capacities()), list(puzzle.start()))
}
