//! Reads input as blocks of whole lines, each as soon as it arrives, in bounded memory.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::Range;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr2, memrchr2};

use crate::failure::Failure;

/// A line must be shorter than this.
const LONGEST_LINE: usize = 4 << 20;
pub const TOO_LONG: &str = "the line is longer than the limit of 4 MiB";

pub enum Block<'a> {
    /// Lines, each with its line break, except perhaps at the end of the input.
    Lines(&'a [u8]),
    /// The beginning of a line that is too long. The next block follows that line.
    TooLong(&'a [u8]),
}

/// Room for the block in use.
pub struct Held(Vec<u8>);

impl Default for Held {
    fn default() -> Self {
        Self(vec![0; LONGEST_LINE])
    }
}

pub struct Blocks {
    source: Box<dyn Read + Send>,
    name: String,
    /// How much to ask for at a time.
    read_size: usize,
    /// Reading never waits for a writer.
    is_file: bool,
    /// Where the bytes that were read ahead begin, and how that went.
    ahead: Option<Result<usize, Failure>>,
    /// Where else a line that fills the buffer can be cut.
    last_resort: fn(&[u8]) -> Option<usize>,
    buffer: Vec<u8>,
    /// The bytes read but not yet handed out.
    start: usize,
    end: usize,
    before: Before,
}

/// What came before the unread bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Before {
    WholeLine,
    /// A line feed next would belong to it.
    CarriageReturn,
    PartOfLongLine,
    EndOfInput,
}

impl Blocks {
    /// Reads the file, or standard input if there is none or it is `-`.
    pub fn open(path: Option<&Path>, read_size: usize) -> Result<Self, Failure> {
        let Some(path) = path.filter(|&path| path != "-") else {
            let is_file = Path::new("/dev/stdin").is_file();
            let mut blocks = Self { is_file, ..Self::new(io::stdin(), "standard input".to_owned(), read_size) };
            if io::stdin().is_terminal() {
                // Looking for a byte-order mark would swallow the first Ctrl-D.
                blocks.source = Box::new(io::stdin());
            }
            return Ok(blocks);
        };
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        Ok(Self { is_file: path.is_file(), ..Self::new(file, name, read_size) })
    }

    pub fn new(source: impl Read + Send + 'static, name: String, read_size: usize) -> Self {
        let source = Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source));
        let buffer = vec![0; LONGEST_LINE];
        Self {
            source,
            name,
            read_size,
            is_file: false,
            ahead: None,
            last_resort: |_| None,
            buffer,
            start: 0,
            end: 0,
            before: Before::WholeLine,
        }
    }

    /// `cut` finds the last place in a very long line where a block may end.
    pub fn cutting_long_lines(self, cut: fn(&[u8]) -> Option<usize>) -> Self {
        Self { last_resort: cut, ..self }
    }

    /// Reads towards the next block, if that cannot keep the caller waiting.
    pub fn read_ahead(&mut self) {
        if self.is_file && self.ahead.is_none() && self.before != Before::EndOfInput {
            self.ahead = Some(self.read());
        }
    }

    /// The next block. It lives in `held`, so that this can read ahead while the block is in use.
    pub fn next<'h>(&mut self, held: &'h mut Held) -> Result<Option<Block<'h>>, Failure> {
        let Some(lines) = self.find()? else {
            return Ok(None);
        };
        held.0[..self.end - self.start].copy_from_slice(&self.buffer[self.start..self.end]);
        std::mem::swap(&mut held.0, &mut self.buffer);
        (self.start, self.end) = (0, self.end - self.start);
        let block = if self.before == Before::PartOfLongLine { Block::TooLong } else { Block::Lines };
        Ok(Some(block(&held.0[lines])))
    }

    /// Where in the buffer the next block lies.
    fn find(&mut self) -> Result<Option<Range<usize>>, Failure> {
        while self.before != Before::EndOfInput {
            let fresh = self.ahead.take().unwrap_or_else(|| self.read())?;
            if fresh == LONGEST_LINE {
                let Some(cut) = (self.last_resort)(&self.buffer) else {
                    (self.start, self.before) = (self.end, Before::PartOfLongLine);
                    return Ok(Some(0..self.end));
                };
                return Ok(Some(self.take(cut)));
            }
            if fresh == self.end {
                self.before = Before::EndOfInput;
                return Ok(Some(0..self.end));
            }
            self.skip_rest_of_line();
            let fresh = fresh.max(self.start);
            if let Some(last) = memrchr2(b'\n', b'\r', &self.buffer[fresh..self.end]) {
                return Ok(Some(self.take(fresh + last + 1)));
            }
        }
        Ok(None)
    }

    /// Moves the unread bytes to the front, reads more if there is room, and tells where those begin.
    fn read(&mut self) -> Result<usize, Failure> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        let fresh = self.end;
        if fresh < LONGEST_LINE {
            let room = &mut self.buffer[fresh..LONGEST_LINE.min(fresh + self.read_size)];
            self.end += self.source.read(room).map_err(|error| unreadable(&self.name, &error))?;
        }
        Ok(fresh)
    }

    fn skip_rest_of_line(&mut self) {
        if self.before == Before::PartOfLongLine {
            match memchr2(b'\n', b'\r', &self.buffer[..self.end]) {
                Some(end) => _ = self.take(end + 1),
                None => self.start = self.end,
            }
        }
        if self.before == Before::CarriageReturn && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.before = Before::WholeLine;
        }
    }

    fn take(&mut self, cut: usize) -> Range<usize> {
        self.before = if self.buffer[cut - 1] == b'\r' { Before::CarriageReturn } else { Before::WholeLine };
        std::mem::replace(&mut self.start, cut)..cut
    }
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::BadInput(format!("cannot read {name}: {error}"))
}

/// The first line, and what follows its LF, CRLF or CR.
#[inline]
pub fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    match memchr2(b'\n', b'\r', text) {
        Some(end) => (&text[..end], &text[end + 1 + usize::from(text[end..].starts_with(b"\r\n"))..]),
        None => (text, &[]),
    }
}
