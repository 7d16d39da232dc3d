//! Bits that the user paints, and the commands that paint them.

use bitlens_engine::KeyId;
use bitlens_script::Command;

use super::Content;

/// Bits of one lane to be set to one value, as one step.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub(crate) lane: usize,
    pub(crate) offsets: Vec<u64>,
    pub(crate) value: bool,
}

pub(crate) fn set_bit(key: &KeyId, offset: u64, value: bool) -> Command {
    let value: &[u8] = if value { b"1" } else { b"0" };
    Command::from(&[b"SETBIT", &*key.name, offset.to_string().as_bytes(), value][..])
}

impl Stroke {
    /// Its SETBITs and, if it is on a source, the BITOP again, so that the result follows.
    pub(crate) fn commands(&self, content: &Content) -> Vec<Command> {
        let key = &content.lane(self.lane).key;
        let mut commands = Vec::new();
        for &offset in &self.offsets {
            commands.push(set_bit(key, offset, self.value));
        }
        if let Some(bitop) = bitop(content).filter(|_| self.lane < content.sources().len()) {
            commands.push(bitop);
        }
        commands
    }
}

/// Only a BITOP that has run, is shown whole and left its sources alone can be repeated.
fn bitop(content: &Content) -> Option<Command> {
    let (picture, result) = (&content.picture, &content.picture.main.key);
    let mut words: Vec<&[u8]> = vec![b"BITOP", content.operator()?.as_bytes(), &result.name];
    for source in content.sources() {
        if source.key == *result {
            return None;
        }
        words.push(&source.key.name);
    }
    (!picture.preview && picture.hidden_sources == 0).then(|| Command::from(&words[..]))
}
