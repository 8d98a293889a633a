//! One side of an interval exchange: its bands in order.

/// The most bands: one for each side of the polygon.
pub const BANDS: usize = 6;
/// The list's own node, above the top band and below the bottom one.
const RIM: usize = 7;

/// The point just below a band. A path that crosses it is `pours` lines from the one that meets a corner.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gate {
    pub pours: i64,
    /// The idle cup of the line that meets the corner.
    pub idle: usize,
}

/// Where each band lies, as a doubly linked ring. Arrays have 8 entries so that masks replace bounds checks.
pub struct Row {
    pub starts: [i64; 8],
    pub gates: [Gate; 8],
    below: [u8; 8],
    above: [u8; 8],
}

impl Row {
    pub fn new() -> Self {
        Self { starts: [0; 8], gates: [Gate::default(); 8], below: [RIM as u8; 8], above: [RIM as u8; 8] }
    }

    pub fn top(&self) -> usize {
        self.below(RIM)
    }

    fn below(&self, band: usize) -> usize {
        usize::from(self.below[band]) % 8
    }

    pub fn above(&self, band: usize) -> usize {
        usize::from(self.above[band]) % 8
    }

    /// Calls `visit` for each band above this one.
    pub fn for_each_above(&mut self, band: usize, mut visit: impl FnMut(&mut Self, usize)) {
        let mut higher = self.top();
        while higher != band {
            visit(self, higher);
            higher = self.below(higher);
        }
    }

    pub fn push(&mut self, band: usize, start: i64, gate: Gate) {
        self.insert_below(RIM, band);
        (self.starts[band], self.gates[band]) = (start, gate);
    }

    pub fn insert_below(&mut self, upper: usize, band: usize) {
        let lower = self.below(upper);
        (self.below[band], self.above[band]) = (lower as u8, upper as u8);
        (self.above[lower], self.below[upper]) = (band as u8, band as u8);
    }

    pub fn remove(&mut self, band: usize) {
        let (lower, upper) = (self.below(band), self.above(band));
        (self.above[lower], self.below[upper]) = (upper as u8, lower as u8);
    }
}
