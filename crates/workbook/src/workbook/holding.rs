//! A command cannot be cut into slices, so one that would take seconds waits for the user's word,
//! unless they have just typed it. Otherwise a few lines in a link could freeze the page.

use super::Workbook;

/// What takes a second or two to go through.
const LONG_WORK: u64 = 8 << 30;
/// Outside a transaction, a command with no more arguments cannot name that much.
const FEW_ARGUMENTS: usize = 16;

impl Workbook {
    /// How many bytes the next command would go through, if it waits for [`Self::proceed`] or
    /// [`Self::cancel`]. Until then `advance` does nothing.
    pub fn held_back(&self) -> Option<u64> {
        self.held_back
    }

    pub fn proceed(&mut self) {
        self.held_back = None;
    }

    /// The work of an entry that is about to run, if that is reason to hold it back.
    pub(super) fn long_work(&self, index: usize) -> Option<u64> {
        let entry = &self.entries[index];
        let in_script = self.reading.is_some() && self.turns[self.judged].is_script();
        let step = entry.step().filter(|_| (self.opening || in_script) && entry.ran().is_none())?;
        let args = step.command.args();
        let may_be_long = args.len() > FEW_ARGUMENTS || self.engine().in_transaction();
        may_be_long.then(|| self.engine().work(&args, step.time)).filter(|&work| work > LONG_WORK)
    }
}
