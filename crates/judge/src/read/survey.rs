//! A quick look at some lines, which tells whether another thread can read them on its own.

use multiversion::multiversion;

/// What some lines of digits and blanks hold.
#[derive(Clone, Copy)]
pub struct Survey {
    pub breaks: usize,
    pub numbers: usize,
    /// Whether some number begins with 0, as the end of the input may.
    pub has_zero: bool,
}

/// `None` unless the text has only digits, spaces, LF and CRLF.
#[multiversion(targets("x86_64+avx2"))]
pub fn survey(text: &[u8]) -> Option<Survey> {
    let first = *text.first().filter(|first| first.is_ascii_digit())?;
    let (mut survey, mut is_odd) = (Survey { breaks: 0, numbers: 1, has_zero: first == b'0' }, text.ends_with(b"\r"));
    // Counts that fit a byte keep the vectors wide.
    for (bytes, earlier) in text[1..].chunks(128).zip(text.chunks(128)) {
        let (mut breaks, mut numbers, mut zeros, mut odd) = (0_u8, 0_u8, false, false);
        for (&byte, &before) in bytes.iter().zip(earlier) {
            let begins_number = byte.is_ascii_digit() & !before.is_ascii_digit();
            breaks += u8::from(byte == b'\n');
            numbers += u8::from(begins_number);
            zeros |= begins_number & (byte == b'0');
            odd |= !(byte.is_ascii_digit() | (byte == b' ') | (byte == b'\n') | (byte == b'\r'))
                | ((before == b'\r') & (byte != b'\n'));
        }
        survey = Survey {
            breaks: survey.breaks + usize::from(breaks),
            numbers: survey.numbers + usize::from(numbers),
            has_zero: survey.has_zero | zeros,
        };
        is_odd |= odd;
    }
    (!is_odd).then_some(survey)
}
