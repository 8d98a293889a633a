//! Lists of numbers as people type them, on the command line and in judge files.

use cupful::MAX_AMOUNT;

use crate::failure::quote;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("this looks like thousands separators or decimal commas; write plain digits, with one kind of separator")]
    Grouped,
    #[error("there is an empty field between two separators")]
    EmptyField,
    #[error("{0} is negative")]
    Negative(String),
    #[error("{0} is above the limit of 10^18")]
    TooLarge(String),
    #[error("{0} is not a whole number in plain digits")]
    NotWhole(String),
}

/// Blanks beyond ASCII: no-break, narrow no-break, thin, full-width and zero-width spaces and a stray
/// byte-order mark in UTF-8; the full-width space in GBK; the no-break space in Latin-1; DOS's end of file.
const BLANKS: [&[u8]; 9] = [
    "\u{a0}".as_bytes(),
    "\u{202f}".as_bytes(),
    "\u{2009}".as_bytes(),
    "\u{3000}".as_bytes(),
    "\u{200b}".as_bytes(),
    "\u{feff}".as_bytes(),
    b"\xa1\xa1",
    b"\xa0",
    b"\x1a",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Blank,
    Comma,
    Semicolon,
}

/// The separator at the front of the text, and what follows it.
#[inline]
fn mark(text: &[u8]) -> Option<(Mark, &[u8])> {
    match text {
        [] | [b'0'..=b'9', ..] => None,
        [b',', rest @ ..] | [0xef, 0xbc, 0x8c, rest @ ..] => Some((Mark::Comma, rest)),
        [b';', rest @ ..] | [0xef, 0xbc, 0x9b, rest @ ..] => Some((Mark::Semicolon, rest)),
        [first, rest @ ..] if first.is_ascii_whitespace() => Some((Mark::Blank, rest)),
        _ => BLANKS.iter().find_map(|blank| text.strip_prefix(*blank)).map(|rest| (Mark::Blank, rest)),
    }
}

/// The text from its first field on.
pub fn trim_start(mut text: &[u8]) -> &[u8] {
    while let Some((_, rest)) = mark(text) {
        text = rest;
    }
    text
}

/// Visits the fields of a line. Separators at its ends, as spreadsheets leave them, do not count.
pub fn split(line: &[u8], mut visit: impl FnMut(&[u8]) -> Result<(), Unreadable>) -> Result<(), Unreadable> {
    let mut text = trim_start(line);
    let mut style = Style { is_padded: matches!(text, [b'0', b'0'..=b'9', ..]), ..Style::default() };
    let mut previous: Option<(&[u8], Gap)> = None;
    while !text.is_empty() {
        let length = (0..text.len()).find(|&end| mark(&text[end..]).is_some()).unwrap_or(text.len());
        let (field, mut rest) = text.split_at(length);
        if let Some((before, gap)) = previous {
            style.note(before, gap, field)?;
        }
        visit(field)?;
        let mut gap = Gap::default();
        while let Some((mark, after)) = mark(rest) {
            gap.blanks += usize::from(mark == Mark::Blank);
            gap.commas += usize::from(mark == Mark::Comma);
            gap.semicolons += usize::from(mark == Mark::Semicolon);
            rest = after;
        }
        (previous, text) = (Some((field, gap)), rest);
    }
    if style.is_ambiguous() { Err(Unreadable::Grouped) } else { Ok(()) }
}

#[derive(Clone, Copy, Default)]
struct Gap {
    blanks: usize,
    commas: usize,
    semicolons: usize,
}

/// How a line separates its fields, which tells whether some separators may lie inside numbers.
#[derive(Default)]
struct Style {
    /// The first field has a leading zero, so others may too.
    is_padded: bool,
    bare_commas: usize,
    /// Bare commas with just three digits after them.
    thousands_commas: usize,
    /// Fields joined by bare commas, since the last other separator.
    run: usize,
    /// Runs of two, like `4,5`, that another separator ended.
    pairs: usize,
    bare_blanks: usize,
    semicolons: usize,
    others: usize,
}

impl Style {
    fn note(&mut self, before: &[u8], gap: Gap, field: &[u8]) -> Result<(), Unreadable> {
        if gap.commas + gap.semicolons > 1 {
            return Err(Unreadable::EmptyField);
        }
        // Nobody writes a number as `000` or `050`, except in `3 000` and `1,050`.
        if !self.is_padded && matches!(field, [b'0', _, _]) && (before.len() < 3 || field == b"000") {
            return Err(Unreadable::Grouped);
        }
        if (gap.blanks, gap.commas) == (0, 1) {
            self.bare_commas += 1;
            self.thousands_commas += usize::from(field.len() == 3);
            self.run += 1;
        } else {
            self.pairs += usize::from(std::mem::take(&mut self.run) == 1);
            self.bare_blanks += usize::from(gap.commas + gap.semicolons == 0);
            self.semicolons += gap.semicolons;
            self.others += 1;
        }
        Ok(())
    }

    fn is_ambiguous(&self) -> bool {
        let decimal_commas = self.semicolons > 0 && (self.pairs > 0 || self.run == 1);
        let thousands = self.others > 0 && self.thousands_commas == self.bare_commas;
        self.bare_commas > 0 && (self.bare_blanks > 0 || thousands || decimal_commas)
    }
}

pub fn number(field: &[u8]) -> Result<u64, Unreadable> {
    let is_digits = |text: &[u8]| !text.is_empty() && text.iter().all(u8::is_ascii_digit);
    let digits = field.strip_prefix(b"+").unwrap_or(field);
    if !is_digits(digits) {
        let is_negative = field.strip_prefix(b"-").or(field.strip_prefix("−".as_bytes())).is_some_and(is_digits);
        return Err(if is_negative { Unreadable::Negative } else { Unreadable::NotWhole }(quote(field)));
    }
    let append =
        |number: u64, digit: &u8| Some(number * 10 + u64::from(digit - b'0')).filter(|&number| number <= MAX_AMOUNT);
    digits.iter().try_fold(0, append).ok_or_else(|| Unreadable::TooLarge(quote(field)))
}

/// A list on the command line.
pub fn numbers(text: &str) -> Result<Vec<u64>, Unreadable> {
    list(text, number)
}

/// A list on the command line in which `*` and `_` stand for any level.
pub fn levels(text: &str) -> Result<Vec<Option<u64>>, Unreadable> {
    list(text, |field| if field == b"*" || field == b"_" { Ok(None) } else { number(field).map(Some) })
}

fn list<T>(text: &str, parse: impl Fn(&[u8]) -> Result<T, Unreadable>) -> Result<Vec<T>, Unreadable> {
    let text = text.trim();
    let brackets = [('(', ')'), ('[', ']'), ('{', '}')];
    let inner = brackets.into_iter().find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    let mut items = Vec::new();
    split(inner.unwrap_or(text).as_bytes(), |field| parse(field).map(|item| items.push(item)))?;
    Ok(items)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_are_forgiving() {
        for text in
            ["8,5,3", "8 5 3", "8, 5, 3", "(8,5,3)", " [8; 5; 3] ", "8,5, 3,", "8，5，3", "+8\t5\u{a0}3", "008 005 003"]
        {
            assert_eq!(numbers(text), Ok(vec![8, 5, 3]), "{text}");
        }
        assert_eq!(numbers("300,200,100"), Ok(vec![300, 200, 100]));
        assert_eq!(numbers("7,4,3; 4,1,3"), Ok(vec![7, 4, 3, 4, 1, 3]));
        assert_eq!(levels("*, _, 2"), Ok(vec![None, None, Some(2)]));
    }

    #[test]
    fn separators_that_may_lie_inside_numbers_are_refused() {
        for text in [
            "3,500 2,400 1,100",
            "7,4,3 4,1,3",
            "3,500; 2,400; 1,100",
            "3,500, 2,400",
            "3 000 2 000",
            "1,050,7",
            "7,5;4;3",
            "7;4;3,5",
        ] {
            assert_eq!(numbers(text), Err(Unreadable::Grouped), "{text}");
        }
        assert_eq!(numbers("8,,3"), Err(Unreadable::EmptyField));
    }

    #[test]
    fn numbers_end_at_the_limit() {
        assert_eq!(number(b"1000000000000000000"), Ok(MAX_AMOUNT));
        for text in ["1000000000000000001", "18446744073709551617"] {
            assert!(matches!(number(text.as_bytes()), Err(Unreadable::TooLarge(_))));
        }
    }
}
