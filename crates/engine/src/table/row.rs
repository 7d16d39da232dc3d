//! Writing a row of the table. All of this runs at compile time.

use super::spec::{About, CommandSpec, Family, Handler, Keys, Work};

#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub(super) spec: CommandSpec,
    pub(super) about: About,
}

impl Row {
    /// A command that reads one key in constant time. The methods below say otherwise.
    pub(crate) const fn new(
        family: Family,
        name: &'static str,
        arity: i32,
        handler: Handler,
    ) -> Row {
        let mut head = 0;
        while head < name.len() && name.as_bytes()[head] != b' ' {
            head += 1;
        }
        let spec = CommandSpec {
            name,
            syntax: "key",
            arity,
            writes: false,
            family,
            work: Work::Arguments,
            handler,
            keys: Keys::Between(1, 1),
            head: head as u8,
            index: 0,
        };
        Row { spec, about: About { since: "", cost: "O(1)", summary: "" } }
    }

    pub(crate) const fn syntax(mut self, syntax: &'static str) -> Row {
        self.spec.syntax = syntax;
        self
    }

    pub(crate) const fn about(mut self, since: &'static str, summary: &'static str) -> Row {
        (self.about.since, self.about.summary) = (since, summary);
        self
    }

    pub(crate) const fn cost(mut self, cost: &'static str, work: Work) -> Row {
        (self.about.cost, self.spec.work) = (cost, work);
        self
    }

    pub(crate) const fn keys(mut self, keys: Keys) -> Row {
        self.spec.keys = keys;
        self
    }

    pub(crate) const fn writing(mut self) -> Row {
        self.spec.writes = true;
        self
    }
}

pub(super) const fn count(families: &[&[Row]]) -> usize {
    match families {
        [] => 0,
        [first, rest @ ..] => first.len() + count(rest),
    }
}

/// The `N` rows of all families, as two arrays in the same order.
pub(super) const fn columns<const N: usize>(families: &[&[Row]]) -> ([CommandSpec; N], [About; N]) {
    let (mut specs, mut abouts) = ([families[0][0].spec; N], [families[0][0].about; N]);
    let (mut index, mut family, mut place) = (0, 0, 0);
    while index < N {
        let Row { spec, about } = families[family][place];
        (specs[index], abouts[index]) = (CommandSpec { index: index as u8, ..spec }, about);
        (index, place) = (index + 1, place + 1);
        if place == families[family].len() {
            (family, place) = (family + 1, 0);
        }
    }
    (specs, abouts)
}
