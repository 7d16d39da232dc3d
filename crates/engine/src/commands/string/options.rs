//! The options that SET and GETEX share.

use crate::args::Args;
use crate::commands::expiry::Clock;
use crate::context::{Context, Expiry};
use crate::error::{Error, Result};
use crate::number::parse_integer;

const CLOCKS: [(&str, Clock); 4] = [
    ("EX", Clock::Seconds),
    ("PX", Clock::Millis),
    ("EXAT", Clock::UnixSeconds),
    ("PXAT", Clock::UnixMillis),
];

/// One of a group of options that exclude each other, with its argument. It may be repeated.
#[derive(Default)]
pub(super) struct OneOf<'a, T>(pub(super) Option<(T, &'a [u8])>);

impl<'a, T: PartialEq> OneOf<'a, T> {
    pub(super) fn pick(&mut self, option: T, argument: &'a [u8]) -> Result<()> {
        if self.0.as_ref().is_some_and(|(picked, _)| *picked != option) {
            return Err(Error::Syntax);
        }
        self.0 = Some((option, argument));
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lifetime {
    Until(Clock),
    Keep,
    Persist,
}

impl<'a> OneOf<'a, Lifetime> {
    /// Reads EX, PX, EXAT or PXAT with its argument.
    pub(super) fn pick_clock(&mut self, args: &mut Args<'a>) -> Result<()> {
        self.pick(Lifetime::Until(args.choose(&CLOCKS).ok_or(Error::Syntax)?), args.value()?)
    }

    /// `None` if no option was given.
    pub(super) fn expiry(&self, cx: &Context, args: &Args) -> Result<Option<Expiry>> {
        let resolve = |(lifetime, amount)| match lifetime {
            Lifetime::Until(clock) => future(cx, args, clock, amount),
            Lifetime::Keep => Ok(Expiry::Keep),
            Lifetime::Persist => Ok(Expiry::Never),
        };
        self.0.map(resolve).transpose()
    }
}

/// Unlike EXPIRE, string commands want an amount above 0.
pub(super) fn future(cx: &Context, args: &Args, clock: Clock, amount: &[u8]) -> Result<Expiry> {
    let amount = parse_integer(amount).ok_or(Error::NotInteger)?;
    let at = clock.moment(amount, cx.now).filter(|_| amount > 0);
    at.map(Expiry::At).ok_or(Error::ExpireTime(args.command))
}
