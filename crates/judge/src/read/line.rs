//! The lines of a judge file.

use cupful::solving::fields::quote;
use memchr::{memchr3_iter, memrchr_iter};

/// A line and its number. `<br>` does not count, so that an editor finds the line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line<'t> {
    pub number: u64,
    pub text: &'t [u8],
}

impl Line<'_> {
    /// The line's number and text, for a message.
    pub fn place(&self) -> String {
        format!("line {}: {}", self.number, quote(&String::from_utf8_lossy(self.text)))
    }
}

/// Splits at LF, CRLF, CR and `<br>`.
#[derive(Clone, Debug)]
pub struct Lines<'t> {
    pub rest: &'t [u8],
    pub breaks: u64,
}

impl<'t> Iterator for Lines<'t> {
    type Item = Line<'t>;

    fn next(&mut self) -> Option<Line<'t>> {
        let (rest, number) = (self.rest, self.breaks + 1);
        let ending = memchr3_iter(b'\n', b'\r', b'<', rest).find_map(|end| match rest[end..] {
            [b'<', ..] => Some((end, break_tag(&rest[end..])?, 0)),
            [b'\r', b'\n', ..] => Some((end, 2, 1)),
            _ => Some((end, 1, 1)),
        });
        let (end, length, breaks) = ending.unwrap_or((rest.len(), 0, 0));
        (self.rest, self.breaks) = (&rest[end + length..], self.breaks + breaks);
        (!rest.is_empty()).then_some(Line { number, text: &rest[..end] })
    }
}

/// The length of a `<br>` at the front of the text.
fn break_tag(text: &[u8]) -> Option<usize> {
    let tags: [&[u8]; 3] = [b"<br>", b"<br/>", b"<br />"];
    tags.into_iter()
        .find(|tag| text.get(..tag.len()).is_some_and(|front| front.eq_ignore_ascii_case(tag)))
        .map(<[u8]>::len)
}

/// The end of the last `<br>`.
pub fn after_last_break_tag(text: &[u8]) -> Option<usize> {
    memrchr_iter(b'<', text).find_map(|start| Some(start + break_tag(&text[start..])?))
}
