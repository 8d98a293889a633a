//! Turns a judge file into checked cases.

mod line;
mod parser;
mod plain;
mod survey;
mod titles;

use cupful_bulk::{Error, Input, Source, TOO_LONG, Text};

use crate::Format;
use line::{Line, Lines};
use parser::Parser;

/// Whole cases that follow each other.
pub struct Cases {
    /// How many cases came before them.
    pub before: u64,
    content: Content,
}

enum Content {
    Numbers(Vec<u64>),
    /// Lines that are left for the thread that answers them to read, after this many line breaks.
    Lines(Vec<u8>, u64),
}

impl Cases {
    /// The numbers of the cases, up to a fault if there is one.
    pub fn read(self, format: &'static dyn Format) -> (Vec<u64>, Result<(), Error>) {
        match self.content {
            Content::Numbers(numbers) => (numbers, Ok(())),
            Content::Lines(text, breaks) => {
                let mut parser = Parser::amid_cases(format);
                let result = parser.read(&mut Lines { rest: &text, breaks }, text.len());
                (parser.take_numbers(), result.map_err(Error::BadInput))
            }
        }
    }
}

/// Fewer cases are not worth a survey.
const LEAST_PASSED_ON: usize = 256;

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
            let (before, numbers) = (self.parser.handed_over, self.parser.take_numbers());
            if !numbers.is_empty() {
                return Ok(Some(Cases { before, content: Content::Numbers(numbers) }));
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
                    if size >= LEAST_PASSED_ON
                        && let Some((length, breaks)) = self.parser.pass_over(text, size)
                    {
                        let content = Content::Lines(text[..length].to_vec(), self.breaks);
                        self.breaks += breaks;
                        self.input.consume(length);
                        return Ok(Some(Cases { before, content }));
                    }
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
