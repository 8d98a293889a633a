use cupful::{Goal, Puzzle};

/// An online judge's problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// NYOJ 21: the number of cases, then `V1 V2 V3` and `E1 E2 E3` for each
    Cups,
    /// HDU 1495: `S N M` for each case, until `0 0 0`
    Cola,
}

impl Format {
    /// The numbers in a case.
    #[inline]
    pub fn width(self) -> usize {
        match self {
            Self::Cups => 6,
            Self::Cola => 3,
        }
    }

    /// The puzzle of a case that the reader has accepted.
    #[inline]
    pub fn puzzle(self, case: &[u64]) -> Puzzle {
        let goal = match self {
            Self::Cups => Goal::levels(case[3..6].iter().copied()),
            Self::Cola => Goal::Split(2),
        };
        Puzzle::new(&case[..3], goal).expect("the reader keeps numbers within the limit")
    }

    /// Appends a case's line of output.
    #[inline(always)]
    pub fn write_answer(self, text: &mut Vec<u8>, pours: Option<u64>) {
        let number = pours.unwrap_or(0);
        if number >= 100 {
            text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
            text.push(b'\n');
            return;
        }
        // Judge-sized answers, without a branch on their kind or length, or a call to copy them.
        let none = u32::from_le_bytes(if self == Self::Cups { *b"-1\n\0" } else { *b"NO\n\0" });
        let digits = u32::from_le_bytes([b'0' + number as u8 / 10, b'0' + number as u8 % 10, b'\n', 0]);
        let is_short = usize::from(pours.is_some() & (number < 10));
        let line = std::hint::select_unpredictable(pours.is_some(), digits, none) >> (8 * is_short);
        text.extend_from_slice(&line.to_le_bytes());
        text.truncate(text.len() - 1 - is_short);
    }
}
