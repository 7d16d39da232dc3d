//! The running total of small sparse keys, less those that have expired.
//!
//! Keys expire without a command, and undo turns the clock back, so every entry in the total that
//! has an expiry is also kept on its side of the clock.

use std::collections::BinaryHeap;

use bitlens_engine::Millis;

#[derive(Clone, Copy, Default)]
pub(crate) struct Total {
    pub keys: i64,
    pub bytes: i64,
}

impl Total {
    /// Counts a key of this length in, or out if it is negative.
    fn add(&mut self, len: i32) {
        self.keys += i64::from(len.signum());
        self.bytes += i64::from(len);
    }
}

/// Lengths by time of expiry, with the one that the clock would pass first on top.
type Side = BinaryHeap<(Millis, i32)>;

#[derive(Default)]
pub(crate) struct Tally {
    /// The keys that are alive at `clock`.
    live: Total,
    clock: Millis,
    past: Side,
    /// Its times are negated, so that the earliest is on top.
    future: Side,
}

impl Tally {
    /// Counts a key of this length in, or out if it is negative.
    pub(super) fn count(&mut self, len: i32, expires: Option<Millis>) {
        match expires {
            Some(at) if at <= self.clock => return self.past.push((at, len)),
            Some(at) => self.future.push((-at, len)),
            None => {}
        }
        self.live.add(len);
    }

    pub(crate) fn live(&self) -> Total {
        self.live
    }

    /// The total at another time, earlier or later.
    pub(crate) fn at(&self, now: Millis) -> Total {
        let mut total = self.live;
        for (side, limit, sign) in [(&self.past, now, 1), (&self.future, -now - 1, -1)] {
            if side.peek().is_some_and(|&(at, _)| at > limit) {
                let passed = side.iter().filter(|&&(at, _)| at > limit);
                passed.for_each(|(_, len)| total.add(sign * len));
            }
        }
        total
    }

    pub(super) fn set_clock(&mut self, now: Millis) {
        let Tally { live, clock, past, future } = self;
        let (from, to, limit, sign) =
            if now < *clock { (past, future, now, 1) } else { (future, past, -now - 1, -1) };
        while let Some(&(at, len)) = from.peek().filter(|&&(at, _)| at > limit) {
            from.pop();
            to.push((-at, len));
            live.add(sign * len);
        }
        *clock = now;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_total_follows_the_clock_both_ways() {
        let mut tally = Tally::default();
        for (len, expires) in
            [(1, None), (20, Some(20)), (300, Some(30)), (7, Some(9)), (-7, Some(9))]
        {
            tally.count(len, expires);
        }
        for (now, keys, bytes) in
            [(19, 3, 321), (20, 2, 301), (99, 1, 1), (29, 2, 301), (0, 3, 321)]
        {
            let foreseen = tally.at(now);
            tally.set_clock(now);
            for total in [foreseen, tally.live()] {
                assert_eq!((total.keys, total.bytes), (keys, bytes), "at {now}");
            }
        }
    }
}
