//! Turns what the induction learns about paths into plans.

use arrayvec::ArrayVec;

use crate::exchange::{Exchange, Fate, Shape};
use crate::plan::{Plan, Shortest};
use crate::polygon::{Line, Point, Polygon, Turn};

/// Offers the shortest billiard paths to each target, from the start or from a corner, and counts the rounds.
pub fn find_paths(polygon: &Polygon, start: Point, targets: &[Point], shortest: &mut Shortest) -> u32 {
    let mut exchange = Exchange::new(polygon);
    for &target in targets {
        exchange.add_marble(polygon.arrival(target, Turn::Forward));
    }
    // From a corner, the one line that crosses the polygon is the end of a path anyway.
    let launches: ArrayVec<Line, 3> = (0..3)
        .map(|idle| Line::through(start, idle))
        .filter(|&line| !polygon.is_side(line) && !polygon.is_corner(start))
        .collect();
    for &line in &launches {
        exchange.add_marble(line);
    }
    let rounds = exchange.run(targets.len());

    // A target lies at the forward end of its marble's line. Going backward, that line is not poured.
    for goal in (0..targets.len()).filter_map(|marble| exchange.fate(marble)) {
        if let Shape::Open { ahead, behind } = goal.shape {
            shortest.offer(Plan::from_corner(
                polygon,
                start,
                behind.idle,
                Turn::Forward,
                behind.pours - goal.pours + 1,
            ));
            shortest.offer(Plan::from_corner(polygon, start, ahead.idle, Turn::Backward, ahead.pours + goal.pours));
        }
        for (index, line) in launches.iter().enumerate() {
            let launch = exchange.fate(targets.len() + index).filter(|launch| launch.path == goal.path);
            for (turn, lines) in launch.into_iter().flat_map(|launch| ways_along(launch, goal)) {
                if lines > 0 {
                    shortest.offer(Plan::from_start(start, line.idle, turn, lines));
                }
            }
        }
    }
    rounds
}

/// The pours from a line to a target on the same path, with each turn. Not positive if that turn leads away.
fn ways_along(launch: Fate, goal: Fate) -> [(Turn, i64); 2] {
    let gap = launch.pours - goal.pours;
    match goal.shape {
        Shape::Open { .. } => [(Turn::Forward, gap + 1), (Turn::Backward, -gap)],
        Shape::Loop(lines) => {
            let gap = gap.rem_euclid(lines);
            [(Turn::Forward, gap + 1), (Turn::Backward, lines - gap)]
        }
    }
}
