//! Civil dates, for keys whose bits are days.

use std::fmt;
use std::str::FromStr;

use crate::text::{Text, is_digits, number};

/// A day of the Gregorian calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    year: i32,
    month: u8,
    day: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a date is a real day, written like 2027-05-01")]
pub struct DateError;

const DAYS_IN_400_YEARS: i64 = 146_097;
/// Days from 1 January of the year 1 to 1 January 1970.
const EPOCH: i64 = 719_162;

impl Date {
    /// The date, if the calendar has it. Months and days count from 1.
    pub fn new(year: i32, month: u8, day: u8) -> Option<Self> {
        let real = (1..=12).contains(&month) && (1..=month_len(year, month)).contains(&day);
        real.then_some(Self { year, month, day })
    }

    /// The date so many days after 1970-01-01, within a billion years.
    pub fn from_days(days: i64) -> Self {
        let days = days.clamp(-365_000_000_000, 365_000_000_000);
        let guess = (1970 + (days * 400).div_euclid(DAYS_IN_400_YEARS)) as i32;
        let year = (guess..=guess + 1).rfind(|&year| new_year(year) <= days).unwrap_or(guess - 1);
        let (mut month, mut left) = (1, days - new_year(year));
        while left >= month_len(year, month).into() {
            left -= i64::from(month_len(year, month));
            month += 1;
        }
        Self { year, month, day: left as u8 + 1 }
    }

    /// Days since 1970-01-01.
    pub fn days(self) -> i64 {
        let months: i64 = (1..self.month).map(|month| i64::from(month_len(self.year, month))).sum();
        new_year(self.year) + months + i64::from(self.day) - 1
    }

    pub fn year(self) -> i32 {
        self.year
    }

    pub fn month(self) -> u8 {
        self.month
    }

    pub fn day(self) -> u8 {
        self.day
    }

    /// 0 for Monday to 6 for Sunday.
    pub fn weekday(self) -> u8 {
        (self.days() + 3).rem_euclid(7) as u8
    }

    pub fn days_in_month(self) -> u8 {
        month_len(self.year, self.month)
    }
}

/// Days from 1970-01-01 to the year's first day.
fn new_year(year: i32) -> i64 {
    let past = i64::from(year) - 1;
    past * 365 + past.div_euclid(4) - past.div_euclid(100) + past.div_euclid(400) - EPOCH
}

fn month_len(year: i32, month: u8) -> u8 {
    match month {
        2 => 28 + u8::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

impl FromStr for Date {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Self, DateError> {
        let parse = || {
            let mut parts = text.pieces("-/");
            let mut next = || number(parts.next().filter(|part| is_digits(*part))?);
            let date =
                Self::new(next()? as i32, next()?.try_into().ok()?, next()?.try_into().ok()?);
            date.filter(|_| text.until_in("-/").len() == 4 && parts.next().is_none())
        };
        parse().ok_or(DateError)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}
