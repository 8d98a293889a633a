//! The fast path for lines as programs write them: `W` numbers with one separator between them.
//! Any other line is left to the careful reader, which would read a plain one the same way.

use cupful::MAX_AMOUNT;
use multiversion::multiversion;
use wide::u8x16;

/// The longest plain line, and the eight bytes that are read past a number.
const WINDOW: usize = 104;
pub const MOST_NUMBERS: usize = 192;

/// Fills `numbers` from the plain lines at the front of the text, as far as they go.
/// Returns how many numbers and how many bytes that was.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub fn lines<const W: usize>(text: &[u8], numbers: &mut [u64]) -> (usize, usize) {
    let (mut count, mut rest) = (0, text);
    for slot in numbers.as_chunks_mut::<W>().0 {
        let Some((line, length)) = line(rest) else { break };
        (*slot, count, rest) = (line, count + W, &rest[length..]);
    }
    (count, text.len() - rest.len())
}

/// The numbers of a plain line at the front of the text, and its length with the line break.
#[inline(always)]
fn line<const W: usize>(text: &[u8]) -> Option<([u64; W], usize)> {
    let window: &[u8; WINDOW] = text.first_chunk()?;
    let (numbers, ends) = match short_numbers(window) {
        Some(short) => short,
        None => long_numbers(window)?,
    };
    let (separator, end) = (window[ends[0]], ends[W - 1]);
    if (0..W - 1).any(|gap| window[ends[gap]] != separator)
        || (W > 1 && separator != b' ' && !matches!(separator, b',' | b'\t'))
    {
        return None;
    }
    match window[end..] {
        [b'\n', ..] => Some((numbers, end + 1)),
        [b'\r', b'\n', ..] => Some((numbers, end + 2)),
        _ => None,
    }
}

/// Numbers of up to four digits without leading zeros, and where they end. One vector comparison
/// finds them all, so that no number waits for the one before it.
#[inline(always)]
fn short_numbers<const W: usize>(window: &[u8; WINDOW]) -> Option<([u64; W], [usize; W])> {
    let digits = u8x16::from_array(*window.first_chunk()?) - u8x16::splat(b'0');
    let is_digit = digits.min(u8x16::splat(9)).simd_eq(digits).to_bitmask() & 0xffff;
    if W == 1 || is_digit & 0b1_1111 == 0b1_1111 {
        return None;
    }
    let (mut gaps, mut starts, mut ends) = (!is_digit, [0; W], [0; W]);
    for index in 0..W {
        if index > 0 {
            (gaps, starts[index]) = (gaps & (gaps - 1), ends[index - 1] + 1);
        }
        ends[index] = gaps.trailing_zeros() as usize % 32;
    }
    let spare: [usize; W] = std::array::from_fn(|index| (starts[index] + 4).wrapping_sub(ends[index]));
    let leading_zeros = digits.simd_eq(u8x16::splat(0)).to_bitmask() & !(is_digit << 1) & is_digit >> 1;
    if spare.iter().fold(0, |all, spare| all | spare) > 3
        || leading_zeros & (gaps ^ (gaps - 1)) != 0
        || ends[W - 1] > 15
    {
        return None;
    }
    let value = |index: usize| {
        let bytes = u32::from_le_bytes(std::array::from_fn(|offset| window[starts[index] + offset]));
        let pairs = ((bytes << (8 * spare[index]) & 0x0f0f_0f0f).wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff;
        u64::from(pairs.wrapping_mul(100 << 16 | 1) >> 16)
    };
    Some((std::array::from_fn(value), ends))
}

#[inline(always)]
fn long_numbers<const W: usize>(window: &[u8; WINDOW]) -> Option<([u64; W], [usize; W])> {
    let (mut numbers, mut ends) = ([0; W], [0; W]);
    for index in 0..W {
        (numbers[index], ends[index]) = number(window, if index == 0 { 0 } else { ends[index - 1] + 1 })?;
    }
    Some((numbers, ends))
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
