//! Follows billiard paths back from the goal, pour by pour. For small cups that beats any cleverness.

use std::hint::select_unpredictable;

use crate::plan::{Plan, Shortest};
use crate::polygon::{Line, Point, Polygon, Target, Turn};

/// Offers the shortest billiard path to each target, from the start or from a corner, unless it has
/// over `most_lines` pours. Tells whether that settles the puzzle.
pub fn find_paths(
    polygon: &Polygon,
    start: Point,
    targets: &[Target],
    most_lines: i64,
    shortest: &mut Shortest,
) -> bool {
    let table = Table::new(polygon, start);
    let mut gave_up = false;
    'targets: for &Target { line, poured_forward } in targets {
        let last = if poured_forward { line } else { table.before(line, Turn::Forward) };
        let (mut forward, mut backward) = (last, table.before(line, Turn::Backward));
        let (mut lines, most_lines) = (1, most_lines.min(shortest.pours()));
        // Both turns go in step, since the shorter one bounds the other.
        while !(table.begins_path(forward, Turn::Forward) | table.begins_path(backward, Turn::Backward)) {
            (forward, backward) = (table.before(forward, Turn::Forward), table.before(backward, Turn::Backward));
            lines += 1;
            if (forward.level == last.level) & (forward.idle == last.idle) | (lines > most_lines) {
                gave_up |= lines > most_lines;
                continue 'targets;
            }
        }
        // Corners are at most two pours away, so the other turn may still win by one.
        for (line, turn) in [(forward, Turn::Forward), (backward, Turn::Backward)] {
            let is_first = table.begins_path(line, turn);
            let (line, lines) = select_unpredictable(is_first, (line, lines), (table.before(line, turn), lines + 1));
            if start[line.idle] == line.level {
                shortest.offer(Plan::from_start(start, line.idle, turn, lines));
            } else if table.begins_path(line, turn) {
                shortest.offer(Plan::from_corner(polygon, start, line.idle, turn, lines));
            }
        }
    }
    !gave_up || shortest.pours() <= most_lines
}

/// Levels by idle cup. A fourth entry spares the bounds checks.
struct Table {
    total: i64,
    start: [i64; 4],
    /// For each turn, the lines that begin in a corner.
    corners: [[i64; 4]; 2],
}

impl Table {
    #[inline(always)]
    fn new(polygon: &Polygon, [a, b, c]: Point) -> Self {
        let corners = |turn: Turn| {
            let level = |idle| polygon.corner_line(idle, turn.reversed()).level;
            [level(0), level(1), level(2), 0]
        };
        Self { total: polygon.total, start: [a, b, c, 0], corners: [corners(Turn::Forward), corners(Turn::Backward)] }
    }

    /// Whether the line passes through the start or begins in a corner.
    #[inline(always)]
    fn begins_path(&self, Line { idle, level }: Line, turn: Turn) -> bool {
        (level == self.corners[turn as usize][idle % 4]) | (level == self.start[idle % 4])
    }

    /// The line before this one on its path, which is the line after it for the opposite turn.
    #[inline(always)]
    fn before(&self, Line { idle, level }: Line, turn: Turn) -> Line {
        let (source, receiver) = turn.reversed().cups(idle);
        let left_in_source = self.corners[turn as usize][idle % 4] - level;
        Line {
            idle: select_unpredictable(left_in_source > 0, source, receiver),
            level: select_unpredictable(left_in_source > 0, left_in_source, self.total - level),
        }
    }
}
