//! Input as whole lines, each as soon as it arrives, in bounded memory.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr2, memrchr2};

use crate::Error;

const LONGEST_LINE: usize = 4 << 20;
/// What to say of a [`Text::TooLong`].
pub const TOO_LONG: &str = "the line is longer than the limit of 4 MiB";
const READ_SIZE: usize = 256 << 10;

/// A source of lines in UTF-8, or in UTF-16 with a byte-order mark.
pub struct Input {
    source: Box<dyn Read + Send>,
    name: String,
    /// Whether a person is typing it.
    pub is_typed: bool,
    /// Finds the last place where a line that is too long may be cut.
    pub last_resort: fn(&[u8]) -> Option<usize>,
    /// `start..cut` are whole lines not yet consumed, and `cut..end` is the beginning of the next.
    buffer: Vec<u8>,
    start: usize,
    cut: usize,
    end: usize,
    is_skipping: bool,
    has_ended: bool,
}

/// What [`Input::peek`] finds.
pub enum Text<'t> {
    /// Lines, each with its line break, except perhaps at the end of the input.
    Lines(&'t [u8]),
    /// The beginning of a line that is too long, and is passed over.
    TooLong(&'t [u8]),
    /// The end.
    End,
}

impl Input {
    /// The file, or standard input if there is none or it is `-`.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: Option<&Path>) -> Result<Self, Error> {
        let Some(path) = path.filter(|&path| path != "-") else {
            let input = Self::new(io::stdin(), "standard input");
            // On a terminal, looking for a byte-order mark would swallow the first Ctrl-D.
            let is_typed = io::stdin().is_terminal();
            return Ok(if is_typed { Self { source: Box::new(io::stdin()), is_typed, ..input } } else { input });
        };
        let name = path.display().to_string();
        Ok(Self::new(File::open(path).map_err(|error| unreadable(&name, &error))?, &name))
    }

    /// Any source, with its name for messages.
    pub fn new(source: impl Read + Send + 'static, name: &str) -> Self {
        Self {
            source: Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)),
            name: name.to_owned(),
            is_typed: false,
            last_resort: |_| None,
            buffer: Vec::new(),
            start: 0,
            cut: 0,
            end: 0,
            is_skipping: false,
            has_ended: false,
        }
    }

    /// All of it, without a limit on its lines.
    ///
    /// # Errors
    /// If it cannot be read, or is longer than `most` bytes.
    pub fn read_all(self, most: usize) -> Result<String, Error> {
        let mut bytes = Vec::new();
        self.source.take(most as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(&self.name, &error))?;
        if bytes.len() > most {
            return Err(Error::BadInput(format!("{} is longer than the limit of {} MiB", self.name, most >> 20)));
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Whether some whole line can be had without waiting.
    pub fn has_backlog(&self) -> bool {
        self.start < self.cut
    }

    /// Marks this many bytes of the last [`Text::Lines`] as read.
    pub fn consume(&mut self, bytes: usize) {
        self.start += bytes;
    }

    /// The lines that have arrived and are not consumed. It waits only if there are none.
    ///
    /// # Errors
    /// If the source cannot be read.
    pub fn peek(&mut self) -> Result<Text<'_>, Error> {
        while !self.has_backlog() {
            if self.has_ended {
                return Ok(Text::End);
            }
            let fresh = self.read()?;
            let last_break = memrchr2(b'\n', b'\r', &self.buffer[fresh..self.end]).map(|place| fresh + place + 1);
            self.cut = if self.has_ended { self.end } else { last_break.unwrap_or(self.start) };
            if self.is_skipping {
                self.is_skipping = last_break.is_none();
                self.start = self.end - split_line(&self.buffer[..self.end]).1.len();
                self.cut = self.cut.max(self.start);
            } else if !self.has_backlog() && self.end - self.start >= LONGEST_LINE {
                let Some(cut) = (self.last_resort)(&self.buffer[self.start..self.end]) else {
                    (self.start, self.cut, self.is_skipping) = (self.end, self.end, true);
                    return Ok(Text::TooLong(&self.buffer[..self.end]));
                };
                self.cut += cut;
            }
        }
        Ok(Text::Lines(&self.buffer[self.start..self.cut]))
    }

    /// Moves the unfinished line to the front and reads on. Returns where the fresh bytes begin.
    fn read(&mut self) -> Result<usize, Error> {
        let follows_carriage_return = self.start == self.end && self.buffer[..self.end].ends_with(b"\r");
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
        }
        let kept = self.end - self.start;
        let room = kept + READ_SIZE.min(LONGEST_LINE.saturating_sub(kept)).max(1);
        if self.buffer.len() < room {
            self.buffer.resize(room, 0);
        }
        let count = self.source.read(&mut self.buffer[kept..room]).map_err(|error| unreadable(&self.name, &error))?;
        (self.end, self.has_ended) = (kept + count, count == 0);
        // The second half of a CRLF is no line of its own.
        self.start = usize::from(follows_carriage_return && self.buffer[..self.end].starts_with(b"\n"));
        Ok(kept.max(self.start))
    }
}

fn unreadable(name: &str, error: &io::Error) -> Error {
    Error::BadInput(format!("cannot read {name}: {error}"))
}

/// The first line, and what follows its LF, CRLF or CR.
#[inline]
pub fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    match memchr2(b'\n', b'\r', text) {
        Some(end) => (&text[..end], &text[end + 1 + usize::from(text[end..].starts_with(b"\r\n"))..]),
        None => (text, &[]),
    }
}
