//! Turns a judge file into checked cases.

mod line;
mod parser;
mod plain;
mod titles;

use cupful_bulk::{Error, Input, Source, TOO_LONG, Text};

use crate::Format;
use line::{Line, Lines};
use parser::Parser;

/// Whole cases that follow each other.
pub struct Cases {
    pub numbers: Vec<u64>,
    /// How many cases came before them.
    pub before: u64,
}

pub struct Reader {
    input: Input,
    parser: Parser,
    /// The line breaks read so far.
    breaks: u64,
    /// A fault waits here until the cases before it have been handed over.
    fault: Option<String>,
}

impl Reader {
    pub fn new(format: &'static dyn Format, mut input: Input) -> Self {
        input.last_resort = line::after_last_break_tag;
        Self { input, parser: Parser::new(format), breaks: 0, fault: None }
    }
}

impl Source for Reader {
    type Job = Cases;

    fn next(&mut self, size: usize) -> Result<Option<Cases>, Error> {
        loop {
            if let Some(cases) = self.parser.take_cases() {
                return Ok(Some(cases));
            }
            if let Some(fault) = self.fault.take() {
                return Err(Error::BadInput(fault));
            }
            // A person need not say that the input has ended.
            if self.input.is_typed && self.parser.is_complete() {
                return Ok(None);
            }
            match self.input.peek()? {
                Text::End => return self.parser.finish().map(|()| None).map_err(Error::BadInput),
                Text::TooLong(text) => {
                    self.fault = Some(format!("{}: {TOO_LONG}", Line { number: self.breaks + 1, text }.place()));
                }
                Text::Lines(text) => {
                    let mut lines = Lines { rest: text, breaks: self.breaks };
                    self.fault = self.parser.read(&mut lines, size).err();
                    let length = text.len() - lines.rest.len();
                    self.breaks = lines.breaks;
                    self.input.consume(length);
                }
            }
        }
    }

    fn has_backlog(&self) -> bool {
        self.input.has_backlog() && !self.parser.is_complete()
    }
}
