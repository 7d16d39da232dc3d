//! Sine and cosine, to within one unit in the last place for angles of a few turns.
//!
//! The standard library's stay exact for any angle, which takes a large table and a long division.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

/// A quarter turn in three parts. The first two multiply exactly by a small whole number.
const QUARTER: [f64; 3] = [HEAD, FRAC_PI_2 - HEAD, 6.123_233_995_736_766e-17];
const HEAD: f64 = FRAC_PI_2 as f32 as f64;

/// The coefficients of both series: 1/n!, with signs that change in pairs.
const TAYLOR: [f64; 19] = {
    let (mut terms, mut n, mut factorial) = ([1.0; 19], 1, 1.0);
    while n < terms.len() {
        factorial *= n as f64;
        terms[n] = if n % 4 < 2 { 1.0 } else { -1.0 } / factorial;
        n += 1;
    }
    terms
};

pub(super) fn sin(radians: f64) -> f64 {
    sine_after(0, radians)
}

pub(super) fn cos(radians: f64) -> f64 {
    sine_after(1, radians)
}

/// The sine of so many quarter turns plus `radians`.
fn sine_after(quarters: i64, radians: f64) -> f64 {
    let nearest = (radians * FRAC_2_PI).round_ties_even();
    let (rough, tail) =
        (radians - nearest * QUARTER[0] - nearest * QUARTER[1], -nearest * QUARTER[2]);
    // What is left is `x + lost`, and at most an eighth of a turn.
    let x = rough + tail;
    let (lost, square) = (rough - x + tail, x * x);
    let quarters = quarters.wrapping_add(nearest as i64);
    let magnitude = if quarters & 1 == 0 {
        x + (lost * (1.0 - square / 2.0) + x * square * series(square, 3))
    } else {
        let start = 1.0 - square / 2.0;
        let rounded_off = 1.0 - start - square / 2.0;
        start + (rounded_off + (square * square * series(square, 4) - x * lost))
    };
    if quarters & 2 == 0 { magnitude } else { -magnitude }
}

/// Taylor's series from the term in `x^power` on, divided by `x^power`.
#[inline(always)]
fn series(square: f64, power: usize) -> f64 {
    let two_from = |term: usize| TAYLOR[power + 2 * term] + square * TAYLOR[power + 2 * term + 2];
    let fourth = square * square;
    two_from(0) + fourth * (two_from(2) + fourth * (two_from(4) + fourth * two_from(6)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_the_standard_librarys_or_their_neighbours() {
        let mut unequal = 0;
        for step in -360_000..=360_000 {
            let angle = (f64::from(step) / 1000.0).to_radians();
            for (ours, theirs) in [(sin(angle), angle.sin()), (cos(angle), angle.cos())] {
                assert!(ours.to_bits().abs_diff(theirs.to_bits()) <= 1, "{angle}: {ours}");
                unequal += u32::from(ours != theirs);
            }
        }
        assert!(unequal < 1_440_000 / 20, "{unequal}");
    }
}
