//! The grammar of a judge file: titles, perhaps a count, and cases.

use cupful::solving::fields;
use memchr::{memchr, memrchr};

use super::line::{Line, Lines};
use super::survey::survey;
use super::{plain, titles};
use crate::{Count, Format, Layout, formats};

pub struct Parser {
    format: &'static dyn Format,
    layout: &'static Layout,
    stage: Stage,
    /// The numbers not yet handed over, of which the last few may be an unfinished case.
    numbers: Vec<u64>,
    pub handed_over: u64,
    /// The most cases that may follow in all.
    announced: u64,
    /// Where the first title is, or the count, and where the last case begins.
    header: Option<String>,
    open_case: String,
    /// How many numbers the first two lines of data had, which tells other formats' files.
    widths: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Titles,
    Cases,
    AfterZeros,
}

impl Parser {
    pub fn new(format: &'static dyn Format) -> Self {
        let layout = format.layout();
        Self {
            format,
            layout,
            stage: Stage::Titles,
            numbers: Vec::new(),
            handed_over: 0,
            announced: if layout.count == Count::One { 1 } else { u64::MAX },
            header: None,
            open_case: String::new(),
            widths: Vec::new(),
        }
    }

    /// For lines that another parser has [passed over](Self::pass_over).
    pub fn amid_cases(format: &'static dyn Format) -> Self {
        Self { stage: Stage::Cases, widths: usual_widths(format.layout()).to_vec(), ..Self::new(format) }
    }

    /// The numbers of the whole cases read since the last call.
    pub fn take_numbers(&mut self) -> Vec<u64> {
        let width = self.layout.limits.len();
        let whole = self.numbers.len() / width;
        self.handed_over += whole as u64;
        let unfinished = self.numbers.split_off(whole * width);
        std::mem::replace(&mut self.numbers, unfinished)
    }

    /// Counts about this many cases without reading them, if nothing in them can change how later lines
    /// are read. Returns their bytes and line breaks.
    pub fn pass_over(&mut self, text: &[u8], cases: usize) -> Option<(usize, u64)> {
        let width = self.layout.limits.len();
        if self.stage != Stage::Cases || self.widths != usual_widths(self.layout) || !self.numbers.is_empty() {
            return None;
        }
        // The first line tells about how long a case is.
        let bytes = cases * (memchr(b'\n', text)? + 1) * width / self.layout.per_line;
        let mut length = memrchr(b'\n', &text[..bytes.min(text.len())])? + 1;
        let mut found = survey(&text[..length])?;
        for _ in 0..found.numbers % width / self.layout.per_line {
            let shorter = memrchr(b'\n', &text[..length - 1])? + 1;
            found.numbers -= survey(&text[shorter..length])?.numbers;
            (length, found.breaks) = (shorter, found.breaks - 1);
        }
        let (cases, may_end) =
            ((found.numbers / width) as u64, found.has_zero && self.layout.count == Count::UntilZeros);
        (found.numbers % width == 0 && !may_end && cases <= self.announced - self.handed_over).then(|| {
            self.handed_over += cases;
            (length, found.breaks as u64)
        })
    }

    /// Whether no further case may follow.
    pub fn is_complete(&self) -> bool {
        self.stage == Stage::AfterZeros || self.cases() == self.announced
    }

    fn cases(&self) -> u64 {
        self.handed_over + (self.numbers.len() / self.layout.limits.len()) as u64
    }

    /// Reads lines until there are this many cases.
    pub fn read(&mut self, lines: &mut Lines<'_>, cases: usize) -> Result<(), String> {
        let enough = cases * self.layout.limits.len();
        self.numbers.reserve(enough.min(lines.rest.len() / 2) + plain::MOST_NUMBERS);
        while self.numbers.len() < enough {
            if !self.read_plain_cases(lines, enough) {
                let Some(line) = lines.next() else { break };
                self.read_line(line).map_err(|fault| fault + &self.other_formats())?;
            }
        }
        Ok(())
    }

    /// Takes some whole cases on the fast path, unless there is anything unusual about them.
    fn read_plain_cases(&mut self, lines: &mut Lines<'_>, enough: usize) -> bool {
        let (width, per_line) = (self.layout.limits.len(), self.layout.per_line);
        if self.stage != Stage::Cases || self.widths.len() < 2 || !self.numbers.len().is_multiple_of(width) {
            return false;
        }
        let read = match per_line {
            1 => plain::lines::<1>,
            3 => plain::lines::<3>,
            _ => plain::lines::<4>,
        };
        let (before, room) =
            (self.numbers.len(), (self.announced - self.cases()).min(plain::MOST_NUMBERS as u64) as usize);
        self.numbers.resize(enough.min(before + plain::MOST_NUMBERS.min(room * width)), 0);
        let (mut count, mut length) = read(lines.rest, &mut self.numbers[before..]);
        if !count.is_multiple_of(width) {
            (count, length) = read(lines.rest, &mut self.numbers[before..][..count / width * width]);
        }
        let is_taken = count > 0 && self.format.are_plain(&self.numbers[before..][..count]);
        self.numbers.truncate(before + if is_taken { count } else { 0 });
        if is_taken {
            (lines.rest, lines.breaks) = (&lines.rest[length..], lines.breaks + (count / per_line) as u64);
        }
        is_taken
    }

    fn read_line(&mut self, line: Line<'_>) -> Result<(), String> {
        let text = String::from_utf8_lossy(line.text);
        let fault = |cause: &dyn std::fmt::Display| format!("{}: {cause}", line.place());
        if text.chars().all(fields::is_separator) {
            return Ok(());
        }
        if self.stage == Stage::Titles && titles::is_title(&text) {
            self.header.get_or_insert_with(|| line.place());
            return Ok(());
        }
        let numbers = match (numbers_on(&text), self.stage) {
            (Ok(numbers), _) => numbers,
            (Err(_), Stage::AfterZeros) => return Ok(()),
            (Err(_), _) if text.contains('\0') => {
                return Err(fault(&"this is a binary file, or UTF-16 without a byte-order mark"));
            }
            (Err(cause), Stage::Titles) if text.contains(char::is_alphabetic) => {
                return Err(fault(&format!("{cause}; mend the line, or delete it if it is a title")));
            }
            (Err(cause), _) => return Err(fault(&cause)),
        };
        if self.widths.len() < 2 {
            self.widths.push(numbers.len());
        }
        if self.stage == Stage::Titles {
            self.stage = Stage::Cases;
            if self.layout.count == Count::Announced {
                let [count] = numbers[..] else {
                    return Err(fault(&"the number of cases must come first, alone on its line"));
                };
                (self.announced, self.header) = (count, Some(line.place()));
                return Ok(());
            }
        }
        let per_line = self.layout.per_line;
        if numbers.len().is_multiple_of(per_line) && (per_line > 1 || numbers.len() == 1 || numbers.len() % 3 == 0) {
            numbers.into_iter().try_for_each(|number| self.push(number, line))
        } else if self.stage == Stage::AfterZeros {
            Ok(())
        } else {
            let per_line = if per_line == 1 {
                "one number, or a multiple of 3".to_owned()
            } else {
                format!("{per_line} numbers, or a multiple of that")
            };
            Err(fault(&format!("a case is cut short: a line needs {per_line}, not {}", numbers.len())))
        }
    }

    /// Adds a number to the open case, and checks the case once it is whole.
    fn push(&mut self, number: u64, line: Line<'_>) -> Result<(), String> {
        let (width, fault) = (self.layout.limits.len(), |cause: &str| Err(format!("{}: {cause}", line.place())));
        match (self.stage, self.layout.count) {
            (Stage::AfterZeros, _) if number == 0 => return Ok(()),
            (Stage::AfterZeros, _) => return fault("cases follow the `0 0 0` that ends the input"),
            _ if self.cases() < self.announced => {}
            (_, Count::One) => return fault("this format has only one case in a file"),
            _ => return fault(&format!("more cases follow than the {} announced", self.announced)),
        }
        let first = self.numbers.len() / width * width;
        if first == self.numbers.len() && width > self.layout.per_line {
            self.open_case = line.place();
        }
        self.numbers.push(number);
        let case = &self.numbers[first..];
        if case.len() < width {
            return Ok(());
        }
        if self.layout.count == Count::UntilZeros && case.iter().all(|&number| number == 0) {
            self.stage = Stage::AfterZeros;
            self.numbers.truncate(first);
        } else if let Some(cause) = self.format.objection(case) {
            self.numbers.truncate(first);
            return if width > self.layout.per_line {
                Err(format!("{}: {cause}", self.open_case))
            } else {
                fault(&cause)
            };
        }
        Ok(())
    }

    /// Names the formats that the file's first lines fit, if they do not fit this one.
    fn other_formats(&self) -> String {
        let fits = |layout: &Layout| match (layout.count, &self.widths[..]) {
            (Count::Announced, [1, rest @ ..]) => rest.iter().all(|&width| width == layout.per_line),
            (Count::Announced, _) | (_, []) | (Count::One, [_, _]) => false,
            (_, widths) => widths.iter().all(|&width| width == layout.per_line),
        };
        let others = formats::ALL.iter().map(|format| format.layout()).filter(|layout| fits(layout));
        let commands: Vec<_> = others.map(|layout| format!("`cupful judge {}`", layout.name)).collect();
        if self.widths.is_empty() || commands.is_empty() || fits(self.layout) {
            return String::new();
        }
        format!("; this looks like a file for {}", commands.join(" or "))
    }

    /// Checks that the input may end here.
    pub fn finish(&self) -> Result<(), String> {
        match (self.stage, self.layout.count, &self.header) {
            (Stage::Titles, _, Some(title)) => Err(format!("{title}: no cases follow this title")),
            (Stage::Titles, Count::Announced, _) => {
                Err("the input is empty; it must begin with the number of cases".to_owned())
            }
            (Stage::Titles, Count::One, _) => Err("the input is empty; it must hold one case".to_owned()),
            _ if !self.numbers.is_empty() => Err(format!("{}: the last case is cut short", self.open_case)),
            (_, Count::Announced, Some(count)) if self.cases() < self.announced => Err(format!(
                "{count}: {} cases are announced, but the input ends after {}",
                self.announced,
                self.cases()
            )),
            _ => Ok(()),
        }
    }
}

fn usual_widths(layout: &Layout) -> [usize; 2] {
    [if layout.count == Count::Announced { 1 } else { layout.per_line }, layout.per_line]
}

fn numbers_on(line: &str) -> Result<Vec<u64>, fields::Unreadable> {
    let mut numbers = Vec::new();
    fields::split(line, |field| fields::number(field).map(|number| numbers.push(number)))?;
    Ok(numbers)
}
