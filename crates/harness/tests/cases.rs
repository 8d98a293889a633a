//! Puzzles with known answers: small ones that each expose a kind of fault, and ones too large to search.

use cupful::{Budget, Goal, Puzzle, Run, SOLVERS};
use cupful_harness::audit;

/// The names of the solvers that answer each row, after checking their answers.
fn answering(table: &str) -> impl Iterator<Item = (Puzzle, Vec<&'static str>)> {
    table.lines().skip(1).map(|row| {
        let fields: Vec<_> = row.split('\t').collect();
        let levels = |list: &str| list.split(',').map(|level| level.parse().ok()).collect::<Vec<Option<u64>>>();
        let numbers = |list: &str| levels(list).into_iter().flatten().collect::<Vec<_>>();
        let goal = match fields[3].split_once(':').unwrap() {
            ("to", list) => Goal::Levels(levels(list)),
            ("any", list) => Goal::Any(numbers(list)),
            (_, shares) => Goal::Split(shares.parse().unwrap()),
        };
        let build = if fields[0] == "tap" { Puzzle::with_tap } else { Puzzle::new };
        let puzzle = build(&numbers(fields[1]), goal).unwrap().starting_from(&numbers(fields[2])).unwrap();
        let solvers = SOLVERS.iter().filter(|solver| {
            let outcome = solver.solve_in(&puzzle, &mut Run::new(Budget { memory: 1 << 20, ..Budget::default() }));
            assert_eq!(audit(&puzzle, &outcome, fields[4].parse().ok()), Ok(()), "{}: {row}", solver.name());
            outcome.is_answer()
        });
        let solvers = solvers.map(|solver| solver.name()).collect();
        (puzzle, solvers)
    })
}

#[test]
fn pitfalls() {
    for (puzzle, solvers) in answering(include_str!("cases/pitfalls.tsv")) {
        assert!(solvers.starts_with(&["auto", "bfs", "bidir"]), "{puzzle:?}");
        assert!(solvers.contains(&"bitset") || puzzle.total() > 1 << 20, "{puzzle:?}");
    }
}

/// The answers come from an earlier, independent implementation of the method.
#[test]
fn large_cups() {
    for (puzzle, solvers) in answering(include_str!("cases/large.tsv")) {
        assert!(solvers.contains(&"auto") && solvers.contains(&"billiard"), "{puzzle:?}");
    }
}
