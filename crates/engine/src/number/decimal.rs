//! Exact conversion between doubles and decimal digits.
//!
//! The standard library's is faster, but its tables would be an eighth of the engine module's
//! download. Halving is multiplying by 5 and moving the point, so one multiplication does it all.

/// Digits past this many cannot change which double is nearest, beyond not all being 0.
const SIGNIFICANT_DIGITS: usize = 800;
/// The binary exponent of the smallest double.
const LEAST_EXPONENT: i32 = -1074;

/// A magnitude: `digits × 10^exponent`, with the lowest digit first and no zeros at the top.
pub(super) struct Decimal {
    digits: Vec<u8>,
    exponent: i32,
}

/// `(mantissa, exponent)` of a finite magnitude, as `mantissa × 2^exponent`.
pub(super) fn split(value: f64) -> (u64, i32) {
    const HIDDEN: u64 = 1 << 52;
    let (fraction, biased) = (value.to_bits() % HIDDEN, (value.abs().to_bits() / HIDDEN) as i32);
    (if biased == 0 { fraction } else { fraction + HIDDEN }, LEAST_EXPONENT + (biased - 1).max(0))
}

impl Decimal {
    pub(super) fn from_binary(mantissa: u64, exponent: i32) -> Decimal {
        let mut decimal = Decimal { digits: Vec::new(), exponent: 0 };
        decimal.multiply_add(1, mantissa);
        decimal.scale(exponent);
        decimal
    }

    /// `digits` are values from 0 to 9, the highest first.
    pub(super) fn from_digits(mut digits: Vec<u8>, exponent: i32) -> Decimal {
        digits.reverse();
        while digits.pop_if(|digit| *digit == 0).is_some() {}
        let dropped = digits.len().saturating_sub(SIGNIFICANT_DIGITS);
        if digits[..dropped].iter().any(|&digit| digit > 0) {
            digits[dropped] |= 1;
        }
        let digits = digits[dropped..].to_vec();
        Decimal { digits, exponent: exponent + dropped as i32 }
    }

    /// The number of digits before the point, or minus the zeros right after it.
    pub(super) fn magnitude(&self) -> i32 {
        self.digits.len() as i32 + self.exponent
    }

    fn multiply_add(&mut self, factor: u64, mut carry: u64) {
        for digit in &mut self.digits {
            carry += u64::from(*digit) * factor;
            (*digit, carry) = ((carry % 10) as u8, carry / 10);
        }
        while carry > 0 {
            self.digits.push((carry % 10) as u8);
            carry /= 10;
        }
    }

    /// Multiplies by `2^power`.
    fn scale(&mut self, power: i32) {
        let (base, stride) = if power < 0 { (5u64, 25) } else { (2, 59) };
        self.exponent += power.min(0);
        let mut left = power.unsigned_abs();
        while left > 0 {
            self.multiply_add(base.pow(left.min(stride)), 0);
            left = left.saturating_sub(stride);
        }
    }

    /// Keeps whole multiples of `10^exponent`. Returns the first digit dropped, and whether any
    /// other was not 0.
    fn truncate(&mut self, exponent: i32) -> (u8, bool) {
        let dropped = exponent - std::mem::replace(&mut self.exponent, exponent);
        if dropped <= 0 {
            self.digits = [&vec![0; dropped.unsigned_abs() as usize][..], &self.digits].concat();
            return (0, false);
        }
        let dropped = dropped as usize;
        self.digits.resize(self.digits.len().max(dropped), 0);
        let rest = (self.digits[dropped - 1], self.digits[..dropped - 1].iter().any(|&d| d > 0));
        self.digits = self.digits[dropped..].to_vec();
        rest
    }

    /// To the nearest multiple of `10^exponent`, and from halfway to an even one.
    pub(super) fn round(&mut self, exponent: i32) {
        let (first, more) = self.truncate(exponent);
        let odd = self.digits.first().is_some_and(|digit| digit % 2 == 1);
        self.multiply_add(1, (first > 5 || (first == 5 && (more || odd))).into());
    }

    fn integer(&self) -> u64 {
        self.digits.iter().rfold(0, |sum, &digit| sum * 10 + u64::from(digit))
    }

    /// The digits, with a point before the last `decimals` of them and at least one before that.
    pub(super) fn text(&self, decimals: usize) -> String {
        let mut text = String::new();
        for at in (0..self.digits.len().max(decimals + 1)).rev() {
            if at + 1 == decimals {
                text.push('.');
            }
            text.push(char::from(b'0' + self.digits.get(at).unwrap_or(&0)));
        }
        text
    }

    pub(super) fn nearest_double(mut self) -> f64 {
        if self.digits.is_empty() || self.magnitude() < -330 {
            return 0.0;
        } else if self.magnitude() > 310 {
            return f64::INFINITY;
        }
        // Scale to an integer of 58 to 63 bits, or else to a count of the smallest double.
        let bits = (f64::from(self.magnitude()) * std::f64::consts::LOG2_10).ceil() as i32;
        let mut power = (bits - 63).max(LEAST_EXPONENT);
        self.scale(-power);
        let mut whole = Decimal { digits: self.digits.clone(), ..self };
        whole.truncate(0);
        let excess = (whole.integer() >> 53).checked_ilog2().map_or(0, |top| top as i32 + 1);
        self.scale(-excess);
        self.round(0);
        power += excess;
        // The mantissa's top bit, and any carry out of it, add to the exponent field.
        let bits = ((power - LEAST_EXPONENT) as u64) * (1 << 52) + self.integer();
        f64::from_bits(bits.min(f64::INFINITY.to_bits()))
    }
}
