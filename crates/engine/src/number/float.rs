//! Doubles as servers read and print them.

use super::decimal::{Decimal, split};
use super::{grisu, parse_huge, split_sign};
use crate::{Dialect, Server};

/// A score or a coordinate. A number that overflows to infinity or underflows to 0 is refused.
pub(crate) fn parse_float(text: &[u8], dialect: &Dialect) -> Option<f64> {
    let value = parse_whole(text, dialect)?;
    let mut mantissa = text.iter().take_while(|byte| !b"eEpP".contains(byte));
    let lost = value.is_infinite() || value == 0.0;
    (!(lost && mantissa.any(|byte| matches!(byte, b'1'..=b'9')))).then_some(value)
}

/// The end of a score range, where nothing means 0 and any magnitude will do.
pub(crate) fn parse_bound(text: &[u8], dialect: &Dialect) -> Option<f64> {
    if text.is_empty() {
        return Some(0.0);
    }
    parse_whole(if dialect.c_floats { text.trim_ascii_start() } else { text }, dialect)
}

/// A score or a coordinate, as the default server reads one.
pub fn read_float(text: &[u8]) -> Option<f64> {
    parse_float(text, Server::default().dialect())
}

fn parse_whole(text: &[u8], dialect: &Dialect) -> Option<f64> {
    let (negative, text) = split_sign(text);
    let magnitude = match &text.to_ascii_lowercase()[..] {
        b"inf" | b"infinity" => f64::INFINITY,
        [b'0', b'x', text @ ..] if dialect.c_floats => {
            let (digits, point, power) = parse_parts(text, 16, b'p')?;
            let next = |sum: u64, &digit: &u8| Some(sum.checked_mul(16)? + u64::from(digit));
            let power = power.saturating_sub(point.saturating_mul(4)).clamp(-1200, 1200);
            Decimal::from_binary(digits.iter().try_fold(0, next)?, power).nearest_double()
        }
        text => {
            let (digits, point, power) = parse_parts(text, 10, b'e')?;
            Decimal::from_digits(digits, power - point).nearest_double()
        }
    };
    Some(if negative { -magnitude } else { magnitude })
}

/// The digits, how many of them follow the point, and the exponent after `mark`.
fn parse_parts(text: &[u8], radix: u32, mark: u8) -> Option<(Vec<u8>, i32, i32)> {
    fn cut(text: &[u8], mark: u8) -> Option<(&[u8], &[u8])> {
        text.iter().position(|&byte| byte == mark).map(|at| (&text[..at], &text[at + 1..]))
    }
    let (mantissa, power) = cut(text, mark).unwrap_or((text, b"0"));
    let (whole, fraction) = cut(mantissa, b'.').unwrap_or((mantissa, b""));
    let mut digits = [whole, fraction].concat();
    for digit in &mut digits {
        *digit = char::from(*digit).to_digit(radix)? as u8;
    }
    let (negative, power) = split_sign(power);
    let size =
        parse_huge(power).filter(|_| !power.is_empty() && !digits.is_empty())?.min(1 << 29) as i32;
    Some((digits, fraction.len().min(1 << 29) as i32, if negative { -size } else { size }))
}

/// A score as ZSCORE prints it.
pub fn format_score(value: f64) -> String {
    let magnitude = value.abs();
    let unsigned = if magnitude.is_infinite() {
        "inf".into()
    } else if magnitude.fract() == 0.0 && magnitude <= (1u64 << 62) as f64 {
        (magnitude as u64).to_string()
    } else {
        shortest(magnitude)
    };
    [sign(value), &unsigned].concat()
}

fn shortest(magnitude: f64) -> String {
    let (digits, k) = grisu::digits(magnitude);
    let exponent = digits.ilog10() as i32 + k;
    let mut decimal = Decimal::from_binary(digits, 0);
    if k >= 8 || (k <= -7 && exponent.abs() >= 4) {
        return format!("{}e{exponent:+}", decimal.text(digits.ilog10() as usize));
    }
    decimal.round(-k.max(0));
    decimal.text(k.min(0).unsigned_abs() as usize)
}

/// As C's `%f`, with this many decimals.
pub fn format_fixed(value: f64, decimals: u8) -> String {
    if !value.is_finite() {
        return if value.is_nan() { "nan".into() } else { format_score(value) };
    }
    let mut decimal = exact(value);
    decimal.round(-i32::from(decimals));
    [sign(value), &decimal.text(decimals.into())].concat()
}

/// As [`format_fixed`], less the zeros that end the decimals.
pub(crate) fn format_trimmed(value: f64, decimals: u8) -> String {
    let text = format_fixed(value, decimals);
    if decimals == 0 { text } else { trimmed(&text).into() }
}

/// As C's `%.17g`.
pub(crate) fn format_17_digits(value: f64) -> String {
    if value == 0.0 || value.is_infinite() {
        return format_score(value);
    }
    let mut decimal = exact(value);
    decimal.round(decimal.magnitude() - 17);
    // Rounding up may have added a digit.
    decimal.round(decimal.magnitude() - 17);
    match decimal.magnitude() - 1 {
        exponent @ -4..17 => format_trimmed(value, (16 - exponent) as u8),
        exponent => {
            format!("{}{}e{exponent:+03}", sign(value), trimmed(&decimal.text(16)))
        }
    }
}

fn exact(value: f64) -> Decimal {
    let (mantissa, exponent) = split(value);
    Decimal::from_binary(mantissa, if mantissa == 0 { 0 } else { exponent })
}

fn sign(value: f64) -> &'static str {
    if value.is_sign_negative() { "-" } else { "" }
}

fn trimmed(with_point: &str) -> &str {
    let last = with_point.bytes().rposition(|byte| byte != b'0').unwrap_or(0);
    &with_point[..last + usize::from(with_point.as_bytes()[last] != b'.')]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parse(text: &str) -> Option<u64> {
        parse_whole(text.as_bytes(), Server::Redis88.dialect()).map(f64::to_bits)
    }

    fn finite() -> impl Strategy<Value = f64> {
        let any_bits = any::<u64>().prop_map(|bits| f64::from_bits(bits >> (bits % 3 * 6)));
        prop_oneof![any_bits.prop_filter("finite", |value| value.is_finite()), -180.0..180.0]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn parsing_agrees_with_the_standard_library(
            text in "[-+]?[0-9]{0,22}\\.?[0-9]{0,22}(e[-+]?[0-3]?[0-9]{0,2})?"
        ) {
            prop_assert_eq!(parse(&text), text.parse().ok().map(f64::to_bits));
        }

        #[test]
        fn fixed_digits_agree_with_the_standard_library(value in finite(), decimals in 0..20u8) {
            let places = usize::from(decimals);
            prop_assert_eq!(format_fixed(value, decimals), format!("{value:.places$}"));
        }

        #[test]
        fn printed_scores_read_back(value in finite()) {
            prop_assert_eq!(parse(&format_score(value)), Some(value.to_bits()));
            prop_assert_eq!(parse(&format_17_digits(value)), Some(value.to_bits()));
        }
    }

    #[test]
    fn edges_round_as_the_standard_library_does() {
        let just_past_halfway = format!("9007199254740993.{}1", "0".repeat(2000));
        let edges = [
            "9007199254740993",
            "9007199254740995",
            &just_past_halfway,
            "2.4703282292062327e-324",
            "2.4703282292062328e-324",
            "2.2250738585072011e-308",
            "2.2250738585072014e-308",
            "1.7976931348623158e308",
            "1.7976931348623159e308",
            "1e99999999999",
            "0e99999999999",
        ];
        for text in edges {
            assert_eq!(parse(text), text.parse().ok().map(f64::to_bits), "{text}");
        }
        assert_eq!(parse("-0x1.8p3"), Some((-12f64).to_bits()));
    }
}
