//! The lines of a judge file, and the numbers on them.

use memchr::{memchr3_iter, memrchr_iter};
use multiversion::multiversion;

use super::{Format, plain};
use crate::failure::quote;
use crate::fields;

/// A line's place, counted in line breaks from the start of some text. `<br>` does not count, so that
/// an editor finds the line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line<'t> {
    pub breaks_before: u64,
    pub text: &'t [u8],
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
        let (rest, breaks_before) = (self.rest, self.breaks);
        let ending = memchr3_iter(b'\n', b'\r', b'<', rest).find_map(|end| match rest[end..] {
            [b'<', ..] => Some((end, break_tag(&rest[end..])?, 0)),
            [b'\r', b'\n', ..] => Some((end, 2, 1)),
            _ => Some((end, 1, 1)),
        });
        let (end, length, breaks) = ending.unwrap_or((rest.len(), 0, 0));
        (self.rest, self.breaks) = (&rest[end + length..], self.breaks + breaks);
        (!rest.is_empty()).then_some(Line { breaks_before, text: &rest[..end] })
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

/// Appends a line's numbers, or none of them.
pub fn read_numbers(text: &[u8], numbers: &mut Vec<u64>) -> Result<(), String> {
    let before = numbers.len();
    fields::split(text, |field| fields::number(field).map(|number| numbers.push(number))).map_err(|cause| {
        numbers.truncate(before);
        cause.to_string()
    })
}

/// How the reading of some lines ended.
pub enum End {
    /// With the text, or with enough numbers.
    Exhausted,
    /// With `0 0 0`. Tells whether more followed on its line.
    Terminator(bool),
    Fault(String),
}

/// What [`read_cases`] leaves behind.
pub struct Scan<'t> {
    /// The last line that held numbers or a fault.
    pub last: Line<'t>,
    pub unread: Lines<'t>,
    pub end: End,
}

/// Appends the numbers of data lines, until there are more than `enough`.
pub fn read_cases<'t>(format: Format, text: &'t [u8], numbers: &mut Vec<u64>, enough: usize) -> Scan<'t> {
    let (mut lines, mut last) = (Lines { rest: text, breaks: 0 }, Line::default());
    let end = loop {
        last = read_plain_lines(format, &mut lines, numbers, enough).unwrap_or(last);
        let before = numbers.len();
        let Some(line) = (before <= enough).then(|| lines.next()).flatten() else {
            break End::Exhausted;
        };
        let end = read_line(format, line.text, numbers);
        if end.is_some() || numbers.len() > before {
            last = line;
        }
        if let Some(end) = end {
            break end;
        }
    };
    Scan { last, unread: lines, end }
}

/// Takes plain lines that are valid cases, and returns the last.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn read_plain_lines<'t>(
    format: Format,
    lines: &mut Lines<'t>,
    numbers: &mut Vec<u64>,
    enough: usize,
) -> Option<Line<'t>> {
    let (mut rest, mut last, mut batch) = (lines.rest, None, [[0; 3]; 64]);
    loop {
        // A local batch keeps the vector's bookkeeping out of the inner loop.
        let wanted = enough.checked_sub(numbers.len()).map_or(0, |room| batch.len().min(room / 3 + 1));
        let mut count = 0;
        while count < wanted
            && let Some(([a, b, c], length)) = plain::triple(rest)
            && ((a == b + c && a != 0) || format == Format::Cups)
        {
            (batch[count], count) = ([a, b, c], count + 1);
            (last, rest) = (Some(rest.len()), &rest[length..]);
        }
        numbers.extend_from_slice(batch[..count].as_flattened());
        lines.breaks += count as u64;
        if count < batch.len() {
            let text = std::mem::replace(&mut lines.rest, rest);
            return Lines { rest: &text[text.len() - last?..], breaks: lines.breaks - 1 }.next();
        }
    }
}

/// `None` if reading goes on.
fn read_line(format: Format, text: &[u8], numbers: &mut Vec<u64>) -> Option<End> {
    let before = numbers.len();
    if let Err(cause) = read_numbers(text, numbers) {
        return Some(End::Fault(cause));
    }
    let count = numbers.len() - before;
    if !count.is_multiple_of(3) {
        numbers.truncate(before);
        return Some(End::Fault(match (format, count) {
            (Format::Cola, 1) => {
                "a case needs three numbers, not 1; if this is the number of cases, use `cupful judge cups`".to_owned()
            }
            _ => format!("a case is cut short: a line needs three numbers, or a multiple of three, not {count}"),
        }));
    }
    if format == Format::Cups {
        return None;
    }
    let cases = numbers[before..].as_chunks().0;
    let (index, &[s, n, m]) = cases.iter().enumerate().find(|&(_, &[s, n, m])| s == 0 || s != n + m)?;
    let more_follows = index + 1 < cases.len();
    numbers.truncate(before + 3 * index);
    Some(if s == n + m {
        End::Terminator(more_follows)
    } else {
        let command = format!("cupful solve {s},{n},{m} --from {s},0,0 --split 2");
        End::Fault(format!("S must be N + M, but {s} is not {n} + {m}; for other cups use `{command}`"))
    })
}

/// Whether a line above the data is a title: it starts with neither a digit nor a sign.
/// One with numbers and no words, such as `"7","4","3"` or `７ ４ ３`, is data that needs mending.
pub fn is_title(text: &[u8]) -> bool {
    let bytes = fields::trim_start(text);
    let starts_as_gbk_digit = matches!(bytes, [0xa3, 0xb0..=0xb9, ..]);
    let text = String::from_utf8_lossy(bytes);
    let is_word = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
    let is_binary = |c: char| c.is_ascii_control() && c != '\t';
    let starts_as_number =
        starts_as_gbk_digit || text.starts_with(|c: char| c.is_numeric() || matches!(c, '+' | '-' | '−'));
    !starts_as_number && !text.contains(is_binary) && (text.contains(is_word) || !text.contains(char::is_numeric))
}

/// Whether a title may be a case with a label or a typo: it has three numbers, or ends in two.
pub fn resembles_a_case(title: &[u8]) -> bool {
    let title = String::from_utf8_lossy(title);
    let numbers = title.split(|c: char| !c.is_numeric()).filter(|digits| !digits.is_empty()).count();
    let last_numbers = title.split_whitespace().rev().take_while(|word| word.chars().all(char::is_numeric)).count();
    numbers >= 3 || last_numbers >= 2
}

/// A message that names the line, its text and the cause.
pub fn locate(breaks: u64, line: Line<'_>, cause: &str) -> String {
    let number = breaks + line.breaks_before + 1;
    if line.text.contains(&0) {
        return format!(
            "line {number}: {}: this is a binary file, or UTF-16 without a byte-order mark",
            quote(line.text)
        );
    }
    format!("line {number}: {}: {cause}", quote(line.text))
}
