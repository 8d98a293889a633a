//! Turns a judge file into checked cases, a block at a time.

use rayon::prelude::*;

use super::Format;
use super::line::{
    End, Line, Lines, Scan, after_last_break_tag, is_title, locate, read_cases, read_numbers, resembles_a_case,
};
use crate::blocks::{Block, Blocks, Held, TOO_LONG, split_line};
use crate::failure::Failure;
use crate::fields::trim_start;

/// Bytes that one thread parses at a time.
const PIECE: usize = 16 << 10;

/// Whole cases that follow each other, and room for their answers.
#[derive(Default)]
pub struct Part {
    pub numbers: Vec<u64>,
    pub answers: Vec<u8>,
}

/// Answers cola cases at once, in the cache of the thread that parsed them.
pub type Shortcut = fn(&[u64], &mut Vec<u8>);

pub struct Reader<'w> {
    shortcut: Option<Shortcut>,
    format: Format,
    /// A person is typing, so the input ends with the last case.
    is_typed: bool,
    warn: &'w (dyn Fn(&str) + Sync),
    stage: Stage,
    /// The line breaks read so far.
    breaks: u64,
    /// The complaint to make if too little follows the titles, or the count.
    header: Option<String>,
    /// For `cups`: the cases announced and read, and capacities whose goal has not come yet.
    announced: u64,
    cases: u64,
    open_case: Vec<u64>,
    /// The complaint to make if the input ends here.
    if_cut_short: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Titles,
    Cases,
    AfterTerminator,
    Finished,
}

impl<'w> Reader<'w> {
    pub fn new(format: Format, is_typed: bool, warn: &'w (dyn Fn(&str) + Sync)) -> Self {
        let (open_case, if_cut_short) = Default::default();
        Self {
            shortcut: None,
            format,
            is_typed,
            warn,
            stage: Stage::Titles,
            breaks: 0,
            header: None,
            announced: 0,
            cases: 0,
            open_case,
            if_cut_short,
        }
    }

    /// With a shortcut, the parts of a cola file come with their answers, and no numbers.
    pub fn with_shortcut(self, shortcut: Option<Shortcut>) -> Self {
        Self { shortcut: shortcut.filter(|_| self.format == Format::Cola), ..self }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Hands over the numbers of whole cases, in order and in parts that suit a thread each.
    /// The cases before a fault are handed over first.
    pub fn read(
        mut self,
        blocks: Blocks,
        mut consume: impl FnMut(&mut [Part]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (mut blocks, mut parts) = (blocks.cutting_long_lines(after_last_break_tag), Vec::new());
        let mut held = Held::default();
        while self.stage != Stage::Finished {
            let mut text = match blocks.next(&mut held)? {
                Some(Block::Lines(text)) => text,
                Some(Block::TooLong(text)) if self.stage == Stage::AfterTerminator => text,
                Some(Block::TooLong(text)) => return Err(self.fault(Line { breaks_before: 0, text }, TOO_LONG)),
                None => return self.finish(),
            };
            if self.stage == Stage::Titles {
                text = self.skip_titles(text)?;
            }
            if self.stage == Stage::Cases {
                // Reading is the one thing that threads cannot share, so it hides behind the parsing.
                let ((), (filled, rest)) = rayon::join(|| blocks.read_ahead(), || self.read_block(text, &mut parts));
                consume(&mut parts[..filled])?;
                text = rest?;
            }
            self.look_past_terminator(text);
            let is_complete = self.stage == Stage::Cases && self.format == Format::Cups && self.cases == self.announced;
            if self.is_typed && (is_complete || self.stage == Stage::AfterTerminator) {
                break;
            }
        }
        Ok(())
    }

    fn fault(&self, line: Line<'_>, cause: &str) -> Failure {
        Failure::BadInput(locate(self.breaks, line, cause))
    }

    /// Reads titles, and the count of a `cups` file. Returns the text after them.
    fn skip_titles<'t>(&mut self, text: &'t [u8]) -> Result<&'t [u8], Failure> {
        let mut lines = Lines { rest: text, breaks: 0 };
        while self.stage == Stage::Titles {
            let unread = lines.clone();
            let Some(line) = lines.next() else { break };
            if is_title(line.text) {
                self.note_title(line);
                continue;
            }
            self.stage = Stage::Cases;
            match self.format {
                Format::Cups => self.read_count(line)?,
                Format::Cola => lines = unread,
            }
        }
        self.breaks += lines.breaks;
        Ok(lines.rest)
    }

    fn note_title(&mut self, line: Line<'_>) {
        if self.header.is_none() && !trim_start(line.text).is_empty() {
            self.header = Some(locate(self.breaks, line, "no cases follow this title"));
        }
        if resembles_a_case(line.text) {
            (self.warn)(&format!("warning: {}", locate(self.breaks, line, "skipped as a title")));
        }
    }

    fn read_count(&mut self, line: Line<'_>) -> Result<(), Failure> {
        let mut numbers = Vec::new();
        read_numbers(line.text, &mut numbers).map_err(|cause| self.fault(line, &cause))?;
        let &[announced] = numbers.as_slice() else {
            let cause =
                "the number of cases must come first, alone on its line; for a cola file use `cupful judge cola`";
            return Err(self.fault(line, cause));
        };
        self.announced = announced;
        self.header = Some(locate(self.breaks, line, &format!("{announced} cases are announced")));
        Ok(())
    }

    /// Fills the first parts, and counts them. Returns the text after a terminator too, or the fault.
    fn read_block<'t>(&mut self, text: &'t [u8], parts: &mut Vec<Part>) -> (usize, Result<&'t [u8], Failure>) {
        let (pieces, format, shortcut) = (pieces(text), self.format, self.shortcut);
        parts.resize_with(pieces.len().max(parts.len()), Part::default);
        let scan = |scratch: &mut Vec<u64>, (piece, part): (&&'t [u8], &mut Part)| {
            // On this thread's stack, the vectors' lengths share no cache line with another thread's.
            let Part { mut numbers, mut answers } = std::mem::take(part);
            let target = if shortcut.is_some() { scratch } else { &mut numbers };
            target.clear();
            answers.clear();
            let scan = read_cases(format, piece, target, usize::MAX);
            if let Some(answer) = shortcut {
                answer(target, &mut answers);
            }
            *part = Part { numbers, answers };
            scan
        };
        let scans: Vec<Scan<'t>> = pieces.par_iter().zip(&mut *parts).map_init(Vec::new, scan).collect();
        let mut later = text;
        for (index, (scan, piece)) in scans.into_iter().zip(&pieces).enumerate() {
            if format == Format::Cups
                && let Err(fault) = self.pair_up(piece, &scan, &mut parts[index].numbers)
            {
                return (index + 1, Err(fault));
            }
            match scan.end {
                End::Exhausted => self.breaks += scan.unread.breaks,
                End::Fault(cause) => return (index + 1, Err(self.fault(scan.last, &cause))),
                End::Terminator(more_follows) => {
                    self.stage = Stage::AfterTerminator;
                    if more_follows {
                        self.warn_of_unread(scan.last);
                    }
                    self.breaks += scan.unread.breaks;
                    return (index + 1, Ok(&later[piece.len() - scan.unread.rest.len()..]));
                }
            }
            later = &later[piece.len()..];
        }
        (pieces.len(), Ok(later))
    }

    /// Joins capacities to their goals across pieces, and leaves `numbers` with whole, valid, announced cases.
    fn pair_up(&mut self, piece: &[u8], scan: &Scan<'_>, numbers: &mut Vec<u64>) -> Result<(), Failure> {
        if numbers.is_empty() {
            return Ok(());
        }
        let carried = self.open_case.len();
        numbers.splice(..0, self.open_case.drain(..));
        let room = self.announced - self.cases;
        let is_bad = |&(index, case): &(u64, &[u64])| index == room || case[0] < case[1].max(case[2]);
        if let Some((index, case)) = (0..).zip(numbers.chunks(6)).find(is_bad) {
            let cause = if index == room {
                format!("more cases follow than the {} announced", self.announced)
            } else {
                let [a, b, c] = [case[0], case[1], case[2]];
                format!(
                    "the first cup must be a largest one; for other cups use `cupful solve {a},{b},{c} --from {a},0,0 --to …`"
                )
            };
            numbers.truncate(6 * index as usize);
            let line = read_cases(Format::Cups, piece, &mut Vec::new(), numbers.len() - carried).last;
            return Err(self.fault(line, &cause));
        }
        self.cases += numbers.len() as u64 / 6;
        self.open_case.extend(numbers.drain(numbers.len() / 6 * 6..));
        if !self.open_case.is_empty() {
            self.if_cut_short =
                locate(self.breaks, scan.last, "the last case is cut short: these capacities have no goal");
        }
        Ok(())
    }

    fn look_past_terminator(&mut self, text: &[u8]) {
        if self.stage != Stage::AfterTerminator {
            return;
        }
        let mut lines = Lines { rest: text, breaks: 0 };
        if let Some(line) = lines.find(|line| !trim_start(line.text).is_empty()) {
            self.warn_of_unread(line);
        }
        self.breaks += lines.breaks;
    }

    fn warn_of_unread(&mut self, line: Line<'_>) {
        (self.warn)(&format!("warning: {}", locate(self.breaks, line, "cases after `0 0 0` are not answered")));
        self.stage = Stage::Finished;
    }

    fn finish(self) -> Result<(), Failure> {
        let complaint = match (self.stage, self.format, self.header) {
            (Stage::Titles, _, Some(complaint)) => complaint,
            (Stage::Titles, Format::Cups, None) => {
                "the input is empty; it must begin with the number of cases".to_owned()
            }
            _ if !self.open_case.is_empty() => self.if_cut_short,
            (_, _, Some(count)) if self.cases < self.announced => {
                format!("{count}, but the input ends after {}", self.cases)
            }
            _ => return Ok(()),
        };
        Err(Failure::BadInput(complaint))
    }
}

/// Cuts the text at line breaks.
fn pieces(mut text: &[u8]) -> Vec<&[u8]> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let (_, rest) = split_line(&text[PIECE.min(text.len())..]);
        pieces.push(&text[..text.len() - rest.len()]);
        text = rest;
    }
    pieces
}
