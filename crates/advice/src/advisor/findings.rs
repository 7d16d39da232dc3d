//! Gathers the warnings of one run and merges repeats, in bounded time and space.
//!
//! A few findings of one kind are listed, each on its line. Any more and they are all taken for
//! one mistake, reported once with a count.

use bitlens_engine::{KeyId, table};
use bitlens_script::Command;

use crate::warning::{Code, Level, Warning};

const REMEMBERED_REPEATS: usize = 100;

/// Where a finding was made.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub step: usize,
    pub key: Option<&'a KeyId>,
    pub command: Option<&'a Command>,
}

struct Listed {
    step: usize,
    command: Option<Command>,
    warning: Warning,
}

impl Listed {
    fn is_repeated_at(&self, site: &Site) -> bool {
        site.command.is_some()
            && self.command.as_ref() == site.command
            && self.warning.key.as_ref() == site.key
    }

    fn repeat(&mut self, step: usize, times: u64) {
        self.warning.count += times;
        if step != self.step && self.warning.repeats.len() < REMEMBERED_REPEATS {
            self.warning.repeats.push(step);
        }
    }
}

/// Findings with one code and level, from commands of one name.
struct Group {
    code: Code,
    level: Level,
    verb: &'static str,
    listed: Vec<Listed>,
    merged: bool,
}

impl Group {
    /// The listed finding that one at `site` counts towards, if it is not to be listed itself.
    fn repeated_at(&mut self, site: &Site) -> Option<usize> {
        if self.merged {
            return Some(0);
        }
        let same = self.listed.iter().position(|listed| listed.is_repeated_at(site));
        if same.is_some() || self.listed.len() < most_listed(self.code) {
            return same;
        }
        while self.listed.len() > 1 {
            let other = self.listed.remove(1);
            self.listed[0].repeat(other.step, other.warning.count);
        }
        self.merged = true;
        Some(0)
    }
}

#[derive(Default)]
pub(crate) struct Findings {
    groups: Vec<Group>,
}

impl Findings {
    /// Beyond so many findings of one kind, only their number is kept.
    pub(crate) const ITEMISED: u64 = 1 + REMEMBERED_REPEATS as u64;

    /// The new warning, to be put in words, or `None` if the finding only counts as a repeat.
    pub(crate) fn add(&mut self, code: Code, level: Level, site: &Site) -> Option<&mut Warning> {
        // Keys that lack a hash tag are one choice of names, whichever commands meet them.
        let command = site.command.filter(|_| code != Code::CrossSlot);
        let spec = command.and_then(|command| table::find(&command.args()));
        let group = self.group(code, level, spec.map_or("", |spec| spec.name));
        if let Some(at) = group.repeated_at(site) {
            group.listed[at].repeat(site.step, 1);
            return None;
        }
        let warning = Warning::new(code, level, site.key);
        let listed = Listed { step: site.step, command: site.command.cloned(), warning };
        Some(&mut group.listed.push_mut(listed).warning)
    }

    /// Adds to the count of findings that have no command, once [`Self::ITEMISED`] were added.
    pub(crate) fn count_more(&mut self, code: Code, level: Level, times: u64) {
        if let Some(merged) = self.group(code, level, "").listed.first_mut() {
            merged.warning.count += times;
        }
    }

    fn group(&mut self, code: Code, level: Level, verb: &'static str) -> &mut Group {
        let is_same = |it: &Group| it.code == code && it.level == level && it.verb == verb;
        match self.groups.iter().position(is_same) {
            Some(at) => &mut self.groups[at],
            None => {
                self.groups.push_mut(Group { code, level, verb, listed: Vec::new(), merged: false })
            }
        }
    }

    /// In order of steps, and within a step the gravest first.
    pub(super) fn into_warnings(mut self) -> Vec<(usize, Warning)> {
        let mut all: Vec<(usize, Warning)> = Vec::new();
        for Group { listed, .. } in &mut self.groups {
            while !listed.is_empty() {
                let Listed { step, mut warning, .. } = listed.remove(0);
                if let times @ 2.. = warning.count {
                    warning.say(" This happens {} times.").count(times);
                }
                let at = all.partition_point(|(other_step, other)| {
                    *other_step < step || *other_step == step && other.level >= warning.level
                });
                all.insert(at, (step, warning));
            }
        }
        all
    }
}

fn most_listed(code: Code) -> usize {
    match code {
        // An author must correct each wrong line of a page.
        Code::ReplyDiffers | Code::CommandError | Code::UnreadableCommand => 20,
        Code::CrossSlot => 1,
        _ => 5,
    }
}
