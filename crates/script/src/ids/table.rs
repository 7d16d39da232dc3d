//! Finds the separator, the header and the first row of data in the start of delimited text.

use super::cell::{Cell, is_grouped};
use super::columns::{Column, MAX_COLUMNS, Place, rank};
use super::delimited::{Delimited, Field, is_filler, opens_comment};
use crate::text::is_digits;

/// Of two that split as many rows, the later wins: a comma is often a decimal mark too.
const SEPARATORS: [u8; 4] = *b",|;\t";
const MAX_ROWS: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Table {
    pub(super) separator: u8,
    /// Lines before this one are titles and the header.
    pub(super) first_line: u32,
    /// How many cells the header has, if there is one.
    pub(super) width: Option<usize>,
    /// The ids run along one line.
    pub(super) is_list: bool,
}

struct Row {
    line: u32,
    cells: Vec<Vec<u8>>,
}

impl Row {
    fn cell(&self, column: usize) -> &[u8] {
        self.cells.get(column).map_or(&[], Vec::as_slice)
    }

    fn filled(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.iter().map(Vec::as_slice).filter(|cell| !cell.is_empty())
    }

    fn names_ids(&self) -> bool {
        self.filled().any(|cell| rank(cell) > 0 && !is_token(cell))
    }
}

pub(super) fn survey(head: &[u8], is_whole: bool) -> (Table, Vec<Column>) {
    let cut = |separator| rows(head, is_whole, separator);
    let splits = |separator: &u8| cut(*separator).iter().filter(|row| row.cells.len() > 1).count();
    let separator = SEPARATORS.into_iter().max_by_key(splits).filter(|it| splits(it) > 0);
    let separator = separator.unwrap_or(b',');
    let (table, columns) = lay_out(separator, &cut(separator));
    // Spaces also stand in titles, names and large numbers, so they separate as a last resort.
    let is_clear = |column: &Column| table.width.is_some() && column.is_numeric();
    let is_spaced = splits(&b' ') * 2 > cut(b' ').len();
    if is_spaced && columns.len() <= 1 && !columns.iter().any(is_clear) {
        let spaced = lay_out(b' ', &cut(b' '));
        if spaced.1.len() > 1 && spaced.1.iter().any(Column::is_numeric) {
            return spaced;
        }
    }
    (table, columns)
}

/// The first rows that hold anything.
fn rows(head: &[u8], is_whole: bool, separator: u8) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    let mut collect = |field: Field| {
        if field.column == 0 && rows.len() <= MAX_ROWS {
            rows.pop_if(|row| row.filled().next().is_none());
            rows.push(Row { line: field.line, cells: Vec::new() });
        }
        if let Some(row) = rows.last_mut().filter(|row| row.line == field.line)
            && field.column < MAX_COLUMNS
        {
            row.cells.push(if is_filler(field.text) { Vec::new() } else { field.text.to_vec() });
        }
    };
    let mut scanner = Delimited::new(separator);
    scanner.feed(head, &mut collect);
    if is_whole {
        // The reader reports an unclosed quote, once the separator is known.
        _ = scanner.finish(&mut collect);
    }
    // R and numpy write the header as a comment, and `#` may head a column of row numbers.
    let is_comment = |row: &Row| opens_comment(row.cell(0)) && !row.names_ids();
    rows.retain(|row| row.filled().next().is_some() && !is_comment(row));
    rows
}

fn lay_out(separator: u8, rows: &[Row]) -> (Table, Vec<Column>) {
    let start = heading_end(rows);
    let body = &rows[start..];
    let usual_width = body.iter().map(|row| row.filled().count()).min().unwrap_or(0);
    // A single cell above several is a title, unless it follows the unnamed index of a data frame.
    let follows_index =
        |row: &Row| usual_width == 2 && row.cells.len() == 2 && row.cell(0).is_empty();
    let is_header = |row: &&Row| row.filled().count() > 1 || usual_width <= 1 || follows_index(row);
    let header = rows[..start].last().filter(is_header);
    let is_list = matches!(body, [row] if is_list(row, header));
    let header = header.filter(|_| !is_list);

    let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let mut columns = Vec::new();
    for position in 0..header.map_or(width, |header| header.cells.len()) {
        let name = header.map_or(&[][..], |header| header.cell(position));
        let mut column = Column::new(name, Place::Position(position));
        body.iter().for_each(|row| column.see(row.cell(position)));
        if !column.examples.is_empty() || (column.name.is_some() && !body.is_empty()) {
            columns.push(column);
        }
    }
    let first_line = body.first().map_or(1, |row| row.line);
    let width = header.map(|header| header.cells.len());
    (Table { separator, first_line, width, is_list }, columns)
}

/// Whether the only row of data is many ids, not one record or one number such as `12,500`.
fn is_list(row: &Row, header: Option<&Row>) -> bool {
    let cells: Vec<_> = row.filled().collect();
    let numbers = cells.iter().filter(|cell| Cell::of(cell).is_numeric()).count();
    let is_one_number = is_grouped(&String::from_utf8_lossy(&cells.join(&b',')), &[',']);
    let is_ambiguous = is_one_number && cells[0].len() < 3 && cells.len() < 4;
    // Taking `(1, 2, 3)` or `ids: 1, 2` for a record would leave out numbers without a word.
    let ends_in_number = |cell: &&[u8]| {
        let last_word = cell.rsplit(|byte| b" :=(".contains(byte)).next().unwrap_or_default();
        is_digits(last_word.strip_suffix(b")").unwrap_or(last_word))
    };
    let is_uniform = numbers == 0 || numbers * 2 > cells.len() || cells.iter().all(ends_in_number);
    let is_record = header.is_some_and(|header| header.cells.len() >= cells.len());
    cells.len() > 1 && is_uniform && !is_record && !is_ambiguous
}

/// How many rows are titles and the header. When in doubt a row counts as data, where it is
/// reported if it holds no id.
fn heading_end(rows: &[Row]) -> usize {
    let is_number = |cell: &[u8]| Cell::of(cell).is_numeric();
    let first_data = first_like_the_rest(rows, &is_number)
        .or_else(|| first_like_the_rest(rows, &is_token))
        .unwrap_or(rows.len().min(1));
    let could_head = |row: &Row| {
        let is_word = |cell: &[u8]| Cell::of(cell) == Cell::Text && !is_mistyped_number(cell);
        row.names_ids() || (first_data < rows.len() && row.filled().all(is_word))
    };
    let has_values = rows.iter().any(|row| row.filled().any(|it| is_token(it) || is_number(it)));
    let candidates = rows[..first_data].iter().enumerate();
    let candidates = candidates.filter(|(_, row)| could_head(row));
    let candidates = candidates.filter(|(_, row)| has_values || row.names_ids());
    // A title may speak of ids too, but in more words than a header does.
    let is_terse = |row: &Row| row.filled().all(|cell| cell.split(|&it| it == b' ').count() < 3);
    // Above a single column, a second cell only shows that a title has a comma in it.
    let width = rows[first_data..].iter().map(|row| row.cells.len()).max().unwrap_or(2).min(2);
    let likeness = |row: &Row| (row.filled().count().min(width), row.names_ids() && is_terse(row));
    candidates.max_by_key(|(_, row)| likeness(row)).map_or(0, |(index, _)| index + 1)
}

/// The first row that has a value wherever the later half of the rows mostly do.
fn first_like_the_rest(rows: &[Row], is_value: &dyn Fn(&[u8]) -> bool) -> Option<usize> {
    let rest = &rows[rows.len() / 2..];
    let width = rest.iter().map(|row| row.cells.len()).max()?;
    let holds_values = |column: &usize| {
        rest.iter().filter(|row| is_value(row.cell(*column))).count() * 2 >= rest.len()
    };
    let columns: Vec<_> = (0..width).filter(holds_values).collect();
    columns.first()?;
    rows.iter().position(|row| {
        row.filled().next().is_some_and(is_value)
            || columns.iter().all(|&column| is_value(row.cell(column)))
    })
}

/// Whether a cell looks like a UUID, an address or a code, and not like a heading.
fn is_token(cell: &[u8]) -> bool {
    let digits = cell.iter().filter(|byte| byte.is_ascii_digit()).count();
    !cell.contains(&b' ') && (cell.contains(&b'@') || digits > usize::from(rank(cell) > 0))
}

/// Such as `12a`, `l234` or `about 12`, but not a title such as `May 2027`.
fn is_mistyped_number(cell: &[u8]) -> bool {
    let digits = cell.iter().filter(|byte| byte.is_ascii_digit()).count();
    let words: Vec<_> = cell.split(|&byte| byte == b' ').collect();
    match words[..] {
        [_, [b'2', b'0', _, _]] | [[b'2', b'0', _, _], _] => false,
        [first, second] => is_digits(first) || is_digits(second),
        _ => digits * 2 > cell.len(),
    }
}
