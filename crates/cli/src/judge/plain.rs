//! The fast path for a line as programs write it: three numbers with one separator between them.
//! Any other line is left to the careful reader, which would read a plain one the same way.

use cupful::MAX_AMOUNT;

/// The longest plain line, and the eight bytes that are read past a number.
const WINDOW: usize = 80;

/// The numbers of a plain line at the front of the text, and its length with the line break.
#[inline(always)]
pub fn triple(text: &[u8]) -> Option<([u64; 3], usize)> {
    let window: &[u8; WINDOW] = text.first_chunk()?;
    let (a, first_end) = number(window, 0)?;
    let (b, second_end) = number(window, first_end + 1)?;
    let (c, end) = number(window, second_end + 1)?;
    let separator = window[first_end];
    if separator != window[second_end] || !matches!(separator, b' ' | b',' | b'\t') {
        return None;
    }
    match window[end..] {
        [b'\n', ..] => Some(([a, b, c], end + 1)),
        [b'\r', b'\n', ..] => Some(([a, b, c], end + 2)),
        _ => None,
    }
}

/// A number without leading zeros, and where it ends. Eight digits are converted at a time.
#[inline(always)]
fn number(window: &[u8; WINDOW], start: usize) -> Option<(u64, usize)> {
    const POWERS: [u64; 9] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
    let (first, length) = digits(window, start);
    if (length == 0) | ((window[start] == b'0') & (length > 1)) {
        return None;
    }
    if length < 8 {
        return Some((value(first, length), start + length));
    }
    let (second, length) = digits(window, start + 8);
    let mut number = value(first, 8) * POWERS[length] + value(second, length);
    if length < 8 {
        return Some((number, start + 8 + length));
    }
    let (third, length) = digits(window, start + 16);
    if length > 3 {
        return None;
    }
    number = number * POWERS[length] + value(third, length);
    (number <= MAX_AMOUNT).then_some((number, start + 16 + length))
}

/// Eight bytes less `'0'` each, and how many of the first are digits.
#[inline(always)]
fn digits(window: &[u8; WINDOW], start: usize) -> (u64, usize) {
    let bytes = u64::from_le_bytes(std::array::from_fn(|offset| window[start + offset])) ^ 0x3030_3030_3030_3030;
    let above_nine = (bytes.wrapping_add(0x7676_7676_7676_7676) | bytes) & 0x8080_8080_8080_8080;
    (bytes, above_nine.trailing_zeros() as usize / 8)
}

/// The first `length` digits as a number: joined in pairs, then fours, then all eight.
#[inline(always)]
fn value(digits: u64, length: usize) -> u64 {
    let digits = digits.unbounded_shl(64 - 8 * length as u32);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}
