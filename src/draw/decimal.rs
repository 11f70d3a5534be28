//! Short decimals for SVG and PDF. A long chronicle's maps hold millions, too many for the standard formatting.

/// The four digits of each number, the first in the lowest byte.
static DIGITS: [u32; 10_000] = {
    let (mut table, mut n) = ([0; 10_000], 0);
    while n < 10_000 {
        table[n as usize] = (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24;
        n += 1;
    }
    table
};

/// A hundredth of a point is finer than any printer. What is not a number is 0.
#[inline]
pub fn hundredths(number: f32) -> i32 {
    (number * 100.0 + 0.5_f32.copysign(number)) as i32
}

/// Writes `number` divided by ten to the power of `PLACES`, without a zero that is not needed: `-.05`. It stops at
/// eight nines. It does not branch on the number, since no processor can guess the length of the next.
#[inline]
pub fn push_decimal<const PLACES: u32>(out: &mut Vec<u8>, number: i64) {
    let size = number.unsigned_abs().min(99_999_999) as usize;
    let digits = u64::from(DIGITS[size / 10_000]) | u64::from(DIGITS[size % 10_000]) << 32;
    let (text, point) = (digits | u64::from_le_bytes([b'0'; 8]), 8 - PLACES);
    let first = if size == 0 { point - 1 } else { (digits.trailing_zeros() / 8).min(point) };
    let places = PLACES.saturating_sub(digits.leading_zeros() / 8);
    push_bytes(out, b'-'.into(), u32::from(number < 0));
    push_bytes(out, text >> (8 * first), point - first);
    push_bytes(out, u64::from(b'.') | text.unbounded_shr(8 * point) << 8, places + u32::from(places > 0));
}

/// Writes the lowest `count` of the bytes.
#[inline]
pub fn push_bytes(out: &mut Vec<u8>, bytes: u64, count: u32) {
    let end = out.len() + count as usize;
    out.extend_from_slice(&bytes.to_le_bytes());
    out.truncate(end);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write<const PLACES: u32>(number: i64) -> String {
        let mut out = Vec::new();
        push_decimal::<PLACES>(&mut out, number);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn no_needless_zero_is_written() {
        let numbers = [0.0, -0.004, -0.05, 0.5, 10.0, 120.456, -3.999, f32::NAN];
        let written = numbers.map(|number| write::<2>(hundredths(number).into()));
        assert_eq!(written, ["0", "0", "-.05", ".5", "10", "120.46", "-4", "0"]);
        assert_eq!([0, -70, 12_345_678, i64::MIN].map(write::<0>), ["0", "-70", "12345678", "-99999999"]);
        assert_eq!([10_000, -9_659, 5].map(write::<4>), ["1", "-.9659", ".0005"]);
    }
}
