//! `sparse-offset`: a far offset makes Redis allocate a long string of zeros.
//!
//! A script's keys may fill up later, so writes only keep a key's [`Shape`] current. It is judged
//! when the script ends, as it was then or when it was deleted.

mod rewrite;
mod shape;

use std::ops::Range;

use bitlens_engine::{KeyId, KeyRef, Millis, Server};

pub(super) use self::rewrite::fixes;
use self::shape::{DANGER_BYTES, LARGE_BYTES, Shape, describe_tally, is_thin};
use super::{Explanation, date_as_offset};
use crate::advisor::{Context, Facts, Findings, KeyMap, Ledger, Mode, Site, Total, Watch};
use crate::growth::{Growth, Writer, Wrote};
use crate::warning::{Code, Level, Warning};

pub(super) const EXPLANATION: Explanation = Explanation {
    level: "warning; danger from 16 MiB",
    detects: "SETBIT, BITFIELD or SETRANGE leaves a string of 128 KiB or more with under 1 bit \
        in 1,000 set, or one whose first 1 MiB or more is zeros that make up 90% of it. It also \
        fires when smaller keys that thin add up to 16 MiB. Results of BITOP and COPY are \
        exempt, and so is a key under 64 MiB that was sized on purpose by writing a 0 at its end.",
    why: "A bitmap costs one bit for every offset up to the highest, set or not. Redis allocates \
        and clears all of it while other clients wait, and BITCOUNT, BITOP, replication and \
        snapshots pay for it again. Subtract the lowest id, split the ids into buckets, give \
        them small numbers of your own, or keep them in a Set. Redis 8.12 also has compressed \
        bitmaps, as a separate type that is off by default.",
    bad: "SETBIT active 800000000 1",
    good: "SADD active 800000000",
};

/// Below this length, writing a 0 at the end is taken for sizing the key on purpose.
const PRESIZED_BYTES: u64 = 64 << 20;

/// The write that a warning goes on.
#[derive(Clone, Copy)]
struct Blame {
    step: usize,
    argument: Option<usize>,
    added: u64,
    /// The offset, if SETBIT did it.
    bit: Option<u64>,
}

impl Blame {
    fn of(cx: &Context, growth: &Growth) -> Self {
        let bit = if let Writer::Setbit(offset) = growth.writer { Some(offset) } else { None };
        Blame { step: cx.seen.step, argument: growth.argument, added: growth.added(), bit }
    }
}

struct Suspect {
    shape: Shape,
    blame: Blame,
    /// The length from which it is worth a word: never, once it is sized on purpose.
    tell_from: u64,
    ids: bool,
}

#[derive(Default)]
pub(super) struct Suspects {
    large: KeyMap<Suspect>,
    /// The small key that took the tally over the limit, or else the last to grow.
    small: Option<(KeyId, Blame)>,
    /// The largest tally at a moment when keys went away.
    peak: Total,
}

impl Suspects {
    pub(super) fn close(&mut self, key: &KeyId, ledger: &Ledger) {
        if matches!(ledger.watch(key), Watch::Small { .. }) {
            self.judge_tally(ledger.tally().live());
        }
        self.large.close(key);
    }

    pub(super) fn close_database(&mut self, db: Option<u8>, ledger: &Ledger) {
        self.judge_tally(ledger.tally().live());
        self.large.close_database(db);
    }

    pub(super) fn rename(&mut self, from: &KeyId, to: &KeyId) {
        self.large.rename(from, to);
    }

    pub(super) fn into_keys(self) -> Vec<KeyId> {
        self.large.into_keys()
    }

    fn judge_tally(&mut self, total: Total) {
        if self.small.is_some() && total.bytes > self.peak.bytes {
            self.peak = total;
        }
    }

    fn set_clock(&mut self, ledger: &mut Ledger, now: Millis) {
        let before = ledger.tally().live();
        ledger.set_clock(now);
        if ledger.tally().live().bytes < before.bytes {
            self.judge_tally(before);
        }
    }
}

pub(super) fn begin(cx: &mut Context) {
    cx.pending.sparse.set_clock(cx.ledger, cx.seen.now);
}

pub(super) fn grew(cx: &mut Context, key: &KeyId, growth: &Growth) {
    if matches!(growth.writer, Writer::Append) || !is_thin(growth.to, 1) {
        return;
    }
    if growth.wrote == Wrote::Zeros && growth.to < PRESIZED_BYTES {
        if let Some(suspect) = cx.pending.sparse.large.close(key) {
            suspect.tell_from = u64::MAX;
        }
        return cx.ledger.set_watch(key, Watch::No);
    }
    let Some(stored) = cx.seen.stored(key) else { return };
    if growth.to >= LARGE_BYTES {
        grew_large(cx, key, &stored, growth);
    } else {
        let was_over = cx.ledger.tally().live().bytes as u64 >= DANGER_BYTES;
        if recount_small(cx, key, &stored) && !(was_over && cx.pending.sparse.small.is_some()) {
            cx.pending.sparse.small = Some((key.clone(), Blame::of(cx, growth)));
        }
    }
}

fn grew_large(cx: &mut Context, key: &KeyId, stored: &KeyRef, growth: &Growth) {
    let (told_len, ids) = match cx.ledger.watch(key) {
        Watch::Large { told_len, ids } => (told_len, ids),
        _ => (0, matches!(growth.writer, Writer::Setbit(_))),
    };
    cx.ledger.set_watch(key, Watch::Large { told_len, ids });
    let blame = Blame::of(cx, growth);
    if let Some(suspect) = cx.pending.sparse.large.get_mut(key) {
        if blame.added > suspect.blame.added {
            suspect.blame = blame;
        }
    } else {
        suspect(cx, key, stored, blame);
    }
}

fn suspect(cx: &mut Context, key: &KeyId, stored: &KeyRef, blame: Blame) {
    if let (Watch::Large { told_len, ids }, Some(shape)) = (cx.ledger.watch(key), Shape::of(stored))
    {
        let tell_from = 2 * u64::from(told_len);
        cx.pending.sparse.large.insert(key, Suspect { shape, blame, tell_from, ids });
    }
}

/// Counts a short key in or out of the tally, and says whether it is in.
fn recount_small(cx: &mut Context, key: &KeyId, stored: &KeyRef) -> bool {
    let thin = stored.bits().filter(|bits| is_thin(bits.len(), bits.count_ones()));
    let watch = thin.map_or(Watch::No, |bits| Watch::Small {
        len: bits.len() as i32,
        expires: stored.expires_at(),
    });
    cx.ledger.set_watch(key, watch);
    thin.is_some()
}

pub(super) fn written(cx: &mut Context, key: &KeyId, bits: Range<u64>) {
    let watch = cx.ledger.watch(key);
    if watch == Watch::No {
        return;
    }
    let Some(stored) = cx.seen.stored(key) else { return };
    if matches!(watch, Watch::Small { .. }) {
        recount_small(cx, key, &stored);
    } else if let Some(suspect) = cx.pending.sparse.large.get_mut(key) {
        suspect.shape.follow(&stored, bits);
    } else {
        let blame = Blame { step: cx.seen.step, argument: None, added: 0, bit: None };
        suspect(cx, key, &stored, blame);
    }
}

/// A fill or an import stands for many SETBITs, so its key carries the warning while it is true.
pub(super) fn generated(cx: &mut Context, key: &KeyId) {
    if cx.seen.bits(key).is_some_and(|bits| bits.len() >= LARGE_BYTES && bits.count_ones() > 0) {
        cx.ledger.set_watch(key, Watch::Large { told_len: 0, ids: true });
    }
}

pub(super) fn expiry_changed(cx: &mut Context, key: &KeyId, expires: Option<Millis>) {
    if let Watch::Small { len, .. } = cx.ledger.watch(key) {
        cx.ledger.set_watch(key, Watch::Small { len, expires });
    }
}

pub(super) fn conclude(
    suspects: &mut Suspects,
    ledger: &mut Ledger,
    findings: &mut Findings,
    server: Server,
    mode: Mode,
    now: Millis,
) {
    suspects.set_clock(ledger, now);
    suspects.judge_tally(ledger.tally().live());
    conclude_tally(suspects, ledger, findings, mode);
    let mut counts = [(Level::Warning, 0), (Level::Danger, 0)];
    for (key, Suspect { shape, blame, tell_from, ids }) in suspects.large.entries() {
        let Some(level) = shape.level().filter(|_| shape.len >= *tell_from) else { continue };
        // A million suspects must not hold the page, so all but the first are only counted.
        let (_, count) = &mut counts[usize::from(level == Level::Danger)];
        *count += 1;
        if *count > Findings::ITEMISED {
            continue;
        }
        let site = Site { step: blame.step, key: Some(key), command: None };
        let Some(warning) = findings.add(Code::SparseOffset, level, &site) else { continue };
        warning.argument = blame.argument;
        shape.describe(warning, key, server, mode, *ids);
        ledger.update(key, &|facts| {
            if let Watch::Large { told_len, .. } = &mut facts.watch {
                *told_len = shape.len as u32;
            }
        });
        if let Some(offset) = blame.bit {
            date_as_offset::check(ledger, findings, &site, offset as i64, now);
        }
    }
    for &(level, count) in &counts {
        findings.count_more(Code::SparseOffset, level, count.saturating_sub(Findings::ITEMISED));
    }
}

fn conclude_tally(suspects: &Suspects, ledger: &mut Ledger, findings: &mut Findings, mode: Mode) {
    let bytes = suspects.peak.bytes as u64;
    if let Some((key, blame)) = &suspects.small
        && bytes >= DANGER_BYTES.max(2 * ledger.told_tally())
    {
        let site = Site { step: blame.step, key: Some(key), command: None };
        if let Some(warning) = findings.add(Code::SparseOffset, Level::Danger, &site) {
            warning.argument = blame.argument;
            describe_tally(warning, suspects.peak, key, mode);
        }
        ledger.set_told_tally(bytes);
        ledger.update(key, &|facts| facts.speaks_for_tally = facts.watch != Watch::No);
    }
    if (ledger.tally().live().bytes as u64) < DANGER_BYTES {
        ledger.set_told_tally(0);
    }
}

pub(super) fn standing(
    facts: &Facts,
    stored: &KeyRef,
    ledger: &Ledger,
    server: Server,
    now: Millis,
) -> Option<Warning> {
    let key = stored.id();
    let mut warning = Warning::new(Code::SparseOffset, Level::Danger, Some(&key));
    match facts.watch {
        Watch::No => return None,
        Watch::Small { .. } => {
            let total = Some(ledger.tally().at(now)).filter(|t| t.bytes as u64 >= DANGER_BYTES)?;
            describe_tally(&mut warning, total, &key, Mode::Script);
        }
        Watch::Large { ids, .. } => {
            let shape = Shape::of(stored)?;
            warning.level = shape.level()?;
            shape.describe(&mut warning, &key, server, Mode::Script, ids);
        }
    }
    Some(warning)
}
