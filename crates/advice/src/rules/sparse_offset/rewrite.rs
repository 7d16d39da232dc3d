//! The fixes of `sparse-offset`: scripts that move the user's data to a cheaper form.
//!
//! Each writes new keys and deletes the old one last. Its saving is measured by running it.

use bitlens_bits::BitString;
use bitlens_engine::{Engine, Millis};
use bitlens_script::Command;

use crate::buckets::{BUCKET_SIZES, occupied_buckets};
use crate::fix::{Case, Fix, LONGEST_SCRIPT, line};
use crate::warning::Clue;

/// More ids or buckets than this would not fit in a script of a readable length.
const MOST_ITEMS: usize = 5000;
const IDS_PER_LINE: usize = 100;
/// Up to this many ids are written one SETBIT each.
const FEW_IDS: u64 = 24;
/// A larger bucket could be sparse enough for a warning of its own.
const LARGEST_BUCKET: u64 = 1_000_000;

/// The key as it is, or as it would be after the command.
struct Sparse<'a> {
    case: &'a Case<'a>,
    name: &'a [u8],
    bits: BitString,
    memory: u64,
    ids: bool,
    exists: bool,
    expires_at: Option<Millis>,
}

pub(in crate::rules) fn fixes(case: &Case) -> Vec<Fix> {
    let Some(key) = Sparse::of(case) else { return Vec::new() };
    let mut fixes: Vec<Fix> =
        [key.subtract_a_base(), key.use_a_set(), key.split_into_buckets(), key.renumber()]
            .into_iter()
            .flatten()
            .collect();
    fixes.retain(|fix| fix.saving.is_some_and(|saving| saving >= key.memory / 2));
    fixes
}

impl<'a> Sparse<'a> {
    fn of(case: &'a Case) -> Option<Self> {
        let (id, &Clue::Sparse { previewed, ids }) = (case.key()?, &case.warning.clue) else {
            return None;
        };
        let stored = case.stored(&id.name);
        let mut scratch = Engine::new(case.engine.settings());
        let after = match stored {
            Some(stored) if !previewed => stored,
            _ => {
                if let Some(stored) = stored {
                    scratch.store(&id.name, stored.bits()?.clone(), case.now);
                }
                scratch.call(&case.command.args(), case.now);
                scratch.keys(case.now).find(|key| key.name() == &*id.name)?
            }
        };
        Some(Sparse {
            case,
            name: &id.name,
            bits: after.bits().filter(|bits| bits.count_ones() > 0)?.clone(),
            memory: after.memory().total(),
            ids,
            exists: stored.is_some(),
            expires_at: stored.and_then(|key| key.expires_at()),
        })
    }

    fn use_a_set(&self) -> Option<Fix> {
        let set = match self.exists {
            true => self.case.unused_name(self.name, "ids")?,
            false => self.name.to_vec(),
        };
        let mut script = Script::new(self);
        for ids in self.listed_ids()?.chunks(IDS_PER_LINE) {
            script.push("SADD", &set, ids.iter().map(number));
        }
        script.keep_expiry(&set);
        script.finish("Use a Set", None)
    }

    fn subtract_a_base(&self) -> Option<Fix> {
        let all = 0..self.bits.bit_len();
        let (first, last) = (self.bits.find(true, all.clone())?, self.bits.rfind(true, all)?);
        // One id says nothing about where the others start.
        if self.ids && first == last {
            return None;
        }
        // A round number that is also a whole number of bytes, and of fields of the usual widths.
        let round = 10u64.pow((last - first).max(1000).ilog10()) * if self.ids { 1 } else { 8 };
        let base = first / round * round;
        if base * 2 < last {
            return None;
        }
        let name = self.case.unused_name(self.name, &format!("from:{base}"))?;
        let mut script = Script::new(self);
        script.write(&name, &self.bits.slice(base / 8..last / 8 + 1))?;
        script.finish("Subtract a base", Some(format!("new bit offset = old offset - {base}")))
    }

    /// Takes the largest buckets that still save nearly everything, since fewer keys are handier.
    fn split_into_buckets(&self) -> Option<Fix> {
        let buckets = |size| occupied_buckets(&self.bits, size).take(MOST_ITEMS + 1);
        let data = |size| buckets(size).map(|(_, bytes)| bytes.end - bytes.start).sum::<u64>();
        // Fields of the usual widths must not be cut in two.
        let suits = |size: &u64| *size <= LARGEST_BUCKET && (self.ids || size.is_multiple_of(64));
        let mut sizes = BUCKET_SIZES.into_iter().rev().filter(suits);
        let enough = (self.bits.count_ones() / 4).max(self.memory / 100);
        let size = sizes.find(|&size| data(size) <= enough)?;
        if buckets(size).count() > MOST_ITEMS {
            return None;
        }
        let mut script = Script::new(self);
        for (bucket, bytes) in buckets(size) {
            let name = self.case.unused_name(self.name, &bucket.to_string())?;
            script.write(&name, &self.bits.slice(bytes))?;
        }
        let rule = format!("key = old bit offset / {size}, new bit offset = old offset % {size}");
        script.finish("Split into buckets", Some(rule))
    }

    fn renumber(&self) -> Option<Fix> {
        let ids = self.listed_ids().filter(|ids| ids.len() > 1)?;
        let numbers = self.case.unused_name(self.name, "numbers")?;
        let (mut script, mut bits) = (Script::new(self), BitString::new());
        let numbered: Vec<(u64, u64)> = (0..).zip(ids).collect();
        for pairs in numbered.chunks(IDS_PER_LINE) {
            script.push("ZADD", &numbers, pairs.iter().flat_map(|(n, id)| [number(n), number(id)]));
        }
        script.keep_expiry(&numbers);
        for (n, _) in numbered {
            bits.set(n, true);
        }
        script.write(&self.case.unused_name(self.name, "dense")?, &bits)?;
        let rule =
            "ZSCORE gives an id's number, which is its offset; all your bitmaps can share them";
        script.finish("Give the ids small numbers", Some(rule.into()))
    }

    fn listed_ids(&self) -> Option<Vec<u64>> {
        let fits = self.ids && self.bits.count_ones() <= MOST_ITEMS as u64;
        fits.then(|| self.bits.ones(0..self.bits.bit_len()).collect())
    }
}

fn number(n: &impl ToString) -> Vec<u8> {
    n.to_string().into_bytes()
}

struct Script<'a> {
    key: &'a Sparse<'a>,
    commands: Vec<Command>,
    bytes: usize,
}

impl<'a> Script<'a> {
    fn new(key: &'a Sparse) -> Self {
        Script { key, commands: Vec::new(), bytes: 0 }
    }

    fn push(&mut self, verb: &str, name: &[u8], rest: impl IntoIterator<Item = Vec<u8>>) {
        let command: Command = [verb.into(), name.to_vec()].into_iter().chain(rest).collect();
        self.bytes += command.args().iter().map(|arg| arg.len() + 1).sum::<usize>();
        self.commands.push(command);
    }

    fn keep_expiry(&mut self, name: &[u8]) {
        if let Some(at) = self.key.expires_at {
            self.push("PEXPIREAT", name, [number(&at)]);
        }
    }

    /// Writes a bitmap from its end, so that it is sized once. `None` if that gets too long.
    fn write(&mut self, name: &[u8], bits: &BitString) -> Option<()> {
        let few_ids = self.key.ids && self.key.bits.count_ones() <= FEW_IDS;
        let mut end = bits.bit_len();
        while let Some(last) = bits.rfind(true, 0..end) {
            let start = if few_ids { last } else { start_of_stretch(bits, last)? };
            if self.key.ids && start == last {
                self.push("SETBIT", name, [number(&last), number(&1)]);
                end = last;
            } else {
                let bytes = bits.bytes(start / 8..last / 8 + 1).into_owned();
                self.push("SETRANGE", name, [number(&(start / 8)), bytes]);
                end = start / 8 * 8;
            }
            if self.bytes > LONGEST_SCRIPT {
                return None;
            }
        }
        self.keep_expiry(name);
        Some(())
    }

    fn finish(self, label: &str, comment: Option<String>) -> Option<Fix> {
        let Sparse { case, name, memory, exists, .. } = *self.key;
        let comment = comment.map(|text| format!("# {text}"));
        let mut lines: Vec<String> = comment.into_iter().collect();
        lines.extend(self.commands.iter().map(Command::to_string));
        lines.extend(exists.then(|| line(&[b"DEL", name])));
        // Running it takes far longer than finding that it is too long.
        let fix = Fix::new(label, lines.join("\n"))?;
        let mut scratch = Engine::new(case.engine.settings());
        if self.commands.iter().any(|command| scratch.call(&command.args(), case.now).is_error()) {
            return None;
        }
        Some(Fix { saving: memory.checked_sub(scratch.total_memory()), ..fix })
    }
}

/// The first of the set bits that lead up to `last` without a long gap.
fn start_of_stretch(bits: &BitString, last: u64) -> Option<u64> {
    const GAP_BITS: u64 = 64;
    let mut start = last;
    while let Some(earlier) = bits.find(true, start.saturating_sub(GAP_BITS)..start) {
        start = earlier;
        if (last - start) / 8 > LONGEST_SCRIPT as u64 {
            return None;
        }
    }
    Some(start)
}
