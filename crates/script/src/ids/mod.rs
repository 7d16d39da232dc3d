//! Reads a file of ids in pieces: a list, CSV, TSV or JSON.
//!
//! A [`Survey`] of the file's start finds its format, header and columns. An [`IdReader`] then
//! takes the whole file, piece by piece, and gives the [`Ids`] of one column.
//!
//! | Step | Modules |
//! |---|---|
//! | Cut text into cells | `delimited`, `json` |
//! | Survey the start | `survey`, `table`, `heading`, `columns` |
//! | Read the ids | `reader`, `cell`, `gather`, `offsets` |

mod cell;
mod columns;
mod delimited;
mod gather;
mod heading;
mod json;
mod offsets;
mod reader;
mod survey;
mod table;

pub use cell::Flaw;
pub use columns::{Choice, Column};
pub use gather::{Distinct, Ids, Unreadable};
pub use reader::IdReader;
pub use survey::{Survey, is_binary};

/// The size of the largest id or value file.
pub const MAX_FILE: u64 = 512 << 20;

/// Why a file gives no ids at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IdsError {
    #[error("The file is larger than 512 MiB, the most that Bitlens reads.")]
    TooLarge,
    #[error(
        "The file is not text. Save a spreadsheet as CSV first, and unpack an archive or a \
         compressed file."
    )]
    NotText,
    #[error("The file holds no ids.")]
    Empty,
    #[error("It is not clear which column holds the ids. The columns are {0}.")]
    WhichColumn(String),
    #[error(
        "The lines hold several numbers and there is no header, so this may be a table, a list \
         over several lines, or numbers with thousands separators. Choose a column or all of \
         them, or save the ids without separators."
    )]
    TableOrList,
    #[error("There is no column {name}. The columns are {columns}.")]
    NoSuchColumn { name: String, columns: String },
    #[error("Line {0} opens a quote that is never closed.")]
    UnclosedQuote(u32),
    #[error("The JSON stops on line {0} before its last bracket, so the file may be cut short.")]
    UnfinishedJson(u32),
    #[error("The file starts as JSON, but line {0} does not fit its brackets.")]
    BadJson(u32),
    #[error("There is not enough memory to tell this many ids apart.")]
    OutOfMemory,
}

/// Counts lines that end in LF, CRLF or CR.
#[derive(Default)]
struct Lines {
    ended: u32,
    after_return: bool,
}

impl Lines {
    fn pass(&mut self, byte: u8) {
        self.ended += u32::from(byte == b'\r' || (byte == b'\n' && !self.after_return));
        self.after_return = byte == b'\r';
    }

    fn current(&self) -> u32 {
        self.ended + 1
    }
}
