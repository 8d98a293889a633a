//! Follows billiard paths back from the goal, pour by pour. For small cups that beats any cleverness.

use std::hint::select_unpredictable;

use crate::plan::{Plan, Shortest};
use crate::polygon::{Line, Point, Polygon, Turn};

/// Offers the shortest billiard path to each target, from the start or from a corner, unless it has
/// over `most_lines` pours. Tells whether that settles the puzzle.
#[inline]
pub fn find_paths(
    polygon: &Polygon,
    start: Point,
    targets: &[Point],
    most_lines: i64,
    shortest: &mut Shortest,
) -> bool {
    let mut gave_up = false;
    'targets: for &target in targets {
        let last = Turn::BOTH.map(|turn| polygon.arrival(target, turn));
        let mut walkers = Turn::BOTH.map(|turn| Walker::new(polygon, turn, last[turn as usize]));
        let (mut lines, most_lines) = (1, most_lines.min(shortest.pours()));
        // Both turns go in step, since the shorter one bounds the other.
        while !(walkers[0].has_event(start) | walkers[1].has_event(start)) {
            walkers.iter_mut().for_each(Walker::step_back);
            lines += 1;
            if (walkers[0].line == last[0]) | (lines > most_lines) {
                gave_up |= lines > most_lines;
                continue 'targets;
            }
        }
        // Corners are at most two pours away, so the other turn may still win by one.
        for mut walker in walkers {
            for lines in [lines, lines + 1] {
                if let Some(plan) = walker.plan(start, lines) {
                    shortest.offer(plan);
                    break;
                }
                walker.step_back();
            }
        }
    }
    !gave_up || shortest.pours() <= most_lines
}

#[derive(Clone, Copy)]
struct Walker<'a> {
    polygon: &'a Polygon,
    turn: Turn,
    line: Line,
    /// For each idle cup, the level of the line that begins in a corner.
    corner_levels: Point,
}

impl<'a> Walker<'a> {
    #[inline(always)]
    fn new(polygon: &'a Polygon, turn: Turn, line: Line) -> Self {
        let corner_levels = [0, 1, 2].map(|idle| polygon.corner_line(idle, turn.reversed()).level);
        Self { polygon, turn, line, corner_levels }
    }

    #[inline(always)]
    fn leaves_corner(&self) -> bool {
        self.line.level == self.corner_levels[self.line.idle]
    }

    #[inline(always)]
    fn has_event(&self, start: Point) -> bool {
        self.leaves_corner() | (self.line.level == start[self.line.idle])
    }

    /// The plan whose path of `lines` pours begins on this line, if one does.
    #[inline(always)]
    fn plan(&self, start: Point, lines: i64) -> Option<Plan> {
        if start[self.line.idle] == self.line.level {
            return Some(Plan::from_start(start, self.line.idle, self.turn, lines));
        }
        self.leaves_corner().then(|| Plan::from_corner(self.polygon, start, self.line.idle, self.turn, lines))
    }

    /// Moves to the line before, which is the line after for the opposite turn.
    #[inline(always)]
    fn step_back(&mut self) {
        let Line { idle, level } = self.line;
        let (source, receiver) = self.turn.reversed().cups(idle);
        let left_in_source = self.corner_levels[idle] - level;
        self.line = Line {
            idle: select_unpredictable(left_in_source > 0, source, receiver),
            level: select_unpredictable(left_in_source > 0, left_in_source, self.polygon.total - level),
        };
    }
}
