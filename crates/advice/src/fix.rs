//! Corrected commands for a warning, and the tools that rules build them with.

use bitlens_engine::{Engine, KeyId, KeyRef, Millis, table};
use bitlens_script::Command;

use crate::warning::Warning;

/// A fix that is longer than this is not offered.
pub(crate) const LONGEST_SCRIPT: usize = 64 << 10;

/// Commands to put in the input in place of the one that was warned about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub label: String,
    /// The bytes of MEMORY USAGE that it saves.
    pub saving: Option<u64>,
    pub script: String,
}

impl Fix {
    pub(crate) fn new(label: &str, script: String) -> Option<Fix> {
        (script.len() <= LONGEST_SCRIPT).then(|| Fix { label: label.into(), saving: None, script })
    }
}

pub(crate) fn line(args: &[&[u8]]) -> String {
    Command::from(args).to_string()
}

/// What a fix is made from.
pub(crate) struct Case<'a> {
    pub warning: &'a Warning,
    pub command: &'a Command,
    pub engine: &'a Engine,
    pub now: Millis,
}

impl<'a> Case<'a> {
    /// The command's arguments, to be edited.
    pub(crate) fn args(&self) -> Vec<Vec<u8>> {
        self.command.args().iter().map(|arg| arg.to_vec()).collect()
    }

    /// The same, if the command has one of these names. One that ran inside EXEC has not.
    pub(crate) fn args_of(&self, names: &[&str]) -> Option<Vec<Vec<u8>>> {
        names.contains(&table::find(&self.command.args())?.name).then(|| self.args())
    }

    /// The warning's key, if the commands of a fix would reach it.
    pub(crate) fn key(&self) -> Option<&'a KeyId> {
        self.warning.key.as_ref().filter(|key| key.db == self.engine.selected_db())
    }

    pub(crate) fn stored(&self, name: &[u8]) -> Option<KeyRef<'a>> {
        self.engine.key(&KeyId::new(self.engine.selected_db(), name), self.now)
    }

    /// `name:suffix`, unless a key has that name already.
    pub(crate) fn unused_name(&self, name: &[u8], suffix: &str) -> Option<Vec<u8>> {
        Some(suffixed(name, suffix)).filter(|name| self.stored(name).is_none())
    }
}

pub(crate) fn suffixed(name: &[u8], suffix: &str) -> Vec<u8> {
    [name, b":", suffix.as_bytes()].concat()
}

/// A fix that is one edited command.
pub(crate) fn edited(label: &str, args: &[Vec<u8>]) -> Option<Fix> {
    Fix::new(label, args.iter().collect::<Command>().to_string())
}
