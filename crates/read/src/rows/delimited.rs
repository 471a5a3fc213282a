//! CSV and TSV, as spreadsheets save them: any of the usual separators, a title above the header, blank
//! rows. The first rows settle the separator and the header.

use std::io::{Cursor, Read};

use csv::{ByteRecord, ReaderBuilder};
use gistmill_core::{Diagnostic, Message};
use serde_json::{Map, Value};

use super::python;
use super::record::{Column, is_same};
use super::source::{Cells, Source, is_fence, until_error};
use crate::decode::is_binary;
use crate::error::ErrorKind;
use crate::limits;

const SAMPLE: u64 = 256 << 10;
/// The header is among this many rows that are not blank.
const HEADER_DEPTH: usize = 12;
/// A table of one column has no separator, so its commas are text.
const NO_SEPARATOR: u8 = 0x1f;
/// A last row that we add. A quote that is never closed swallows it. No text has these bytes.
const END: &[u8] = b"\xff\xc0\xff";
/// The fields whose cell may hold a list, as JSON or Python writes one.
const LISTS: &[&str] = &["documents", "sentences", "references", "background"];
const FIELDS: &[&str] = &["id", "text", "summary", "reference", "title"];

#[derive(Clone, Copy)]
struct Dialect {
    separator: u8,
    quotes: bool,
    /// Whether a quotation mark in a cell follows a backslash, as Spark writes it, or is doubled; if the first rows show it.
    backslashes: Option<bool>,
}

impl Dialect {
    /// Tools that separate by tabs often write quotation marks as they are, where spreadsheets quote.
    fn detect(separator: u8, sample: &[u8]) -> Self {
        let ends_cell = |at: usize| {
            sample.get(at).is_none_or(|&byte| [separator, b'\n', b'\r'].contains(&byte))
        };
        // Whether every quoted cell ends where a cell should, and whether any has an escaped quotation mark.
        let scan = |escape: u8| {
            let (mut quoted, mut regular, mut escapes, mut skipped) =
                (false, true, false, usize::MAX);
            for at in memchr::memchr2_iter(b'"', escape, sample) {
                let next = sample.get(at + 1).copied();
                if at == skipped {
                } else if !quoted {
                    quoted = sample[at] == b'"' && (at == 0 || ends_cell(at - 1));
                } else if sample[at] == escape && (next == Some(b'"') || next == Some(escape)) {
                    (skipped, escapes) = (at + 1, escapes || next == Some(b'"'));
                } else if sample[at] == b'"' {
                    (quoted, regular) = (false, regular && ends_cell(at + 1));
                }
            }
            (regular && (!quoted || sample.len() as u64 == SAMPLE), escapes)
        };
        let (is_regular, backslashes) = match scan(b'"') {
            (true, doubles) => (true, doubles.then_some(false)),
            (false, _) if scan(b'\\') == (true, true) => (true, Some(true)),
            (false, _) => (false, Some(false)),
        };
        Self {
            separator,
            quotes: is_regular || ![b'\t', NO_SEPARATOR].contains(&separator),
            backslashes,
        }
    }

    fn reader<R: Read>(self, stream: R) -> csv::Reader<R> {
        ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(self.separator)
            .quoting(self.quotes)
            .escape((self.backslashes == Some(true)).then_some(b'\\'))
            .from_reader(stream)
    }
}

/// A flexible reader of bytes fails only where its stream does.
fn failure(error: csv::Error) -> ErrorKind {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error.into(),
        other => ErrorKind::Damaged(format!("{other:?}")),
    }
}

fn filled(record: &ByteRecord) -> usize {
    record.iter().filter(|cell| !cell.trim_ascii().is_empty()).count()
}

fn names(record: &ByteRecord) -> impl Iterator<Item = String> {
    record.iter().map(|cell| String::from_utf8_lossy(cell).trim().trim_matches('"').to_owned())
}

/// The dialect, and how many rows that are not blank stand above the header. The header is the row that
/// names the most known fields, or else the first that is as wide as the rows under it.
fn find_header(sample: &[u8], columns: &[Column]) -> Option<(Dialect, usize)> {
    let wanted =
        || FIELDS.iter().chain(LISTS).copied().chain(columns.iter().map(|column| &*column.name));
    let mut candidates = Vec::new();
    for separator in [NO_SEPARATOR, b',', b';', b'\t', b'|'] {
        let dialect = Dialect::detect(separator, sample);
        let records = dialect.reader(sample).into_byte_records().flatten();
        let records: Vec<_> = records
            .filter(|record| filled(record) > 0 && !is_fence(record.as_slice()))
            .take(HEADER_DEPTH * 2)
            .collect();
        for (index, record) in records.iter().enumerate().take(HEADER_DEPTH) {
            let below = &records[index + 1..];
            let fitting = below.iter().filter(|row| row.len() == record.len()).count();
            let known =
                names(record).filter(|name| wanted().any(|field| is_same(name, field))).count();
            let labels = record.iter().all(|cell| cell.len() < 100);
            let is_table = labels
                && filled(record) > 1
                && (fitting * 2 > below.len() || known > 0 && index == 0);
            let rank = (
                known > 0 && labels && (is_table || separator == NO_SEPARATOR),
                is_table,
                std::cmp::Reverse(index),
            );
            candidates.push((rank, dialect, index));
        }
    }
    candidates
        .into_iter()
        .rev()
        .max_by_key(|candidate| candidate.0)
        .map(|(_, dialect, index)| (dialect, index))
}

pub fn rows(
    mut stream: impl Read + Send + 'static,
    columns: &[Column],
) -> Result<Source, ErrorKind> {
    let mut sample = Vec::new();
    (&mut stream).take(SAMPLE).read_to_end(&mut sample)?;
    if is_binary(&sample) {
        return Err(ErrorKind::Binary);
    }
    let no_rows = || {
        ErrorKind::Malformed(
            "there are no rows in it; give a header, then a row for each text".into(),
        )
    };
    let (dialect, above) = find_header(&sample, columns).ok_or_else(no_rows)?;
    let stream = Cursor::new(sample).chain(stream).chain(&b"\n"[..]).chain(END);
    let mut reader = dialect.reader(stream.take(0));
    let mut record = ByteRecord::new();
    let mut next_record = move || loop {
        reader.get_mut().set_limit(limits::INPUT as u64);
        if !reader.read_byte_record(&mut record).map_err(failure)? || record.as_slice() == END {
            return Ok(None);
        }
        // The reader's own count leaves out the blank lines above a row.
        let ends = reader.position().line() as usize
            - memchr::memchr_iter(b'\n', record.as_slice()).count();
        let starts = record.position().map_or(1, |position| position.line() as usize);
        let line = starts.max(ends.saturating_sub(1));
        if reader.get_ref().limit() == 0 || record.as_slice().ends_with(END) {
            return Err(ErrorKind::Malformed(format!(
                "line {line}: a quoted cell is never closed; close it, and double the quotation marks within it"
            ).into()));
        }
        if filled(&record) > 0 && !is_fence(record.as_slice()) {
            return Ok(Some((line, std::mem::take(&mut record))));
        }
    };
    for _ in 0..above {
        next_record()?;
    }
    let (_, head) = next_record()?.ok_or_else(no_rows)?;
    let header: Vec<_> = names(&head).collect();
    let is_repeated = |(at, name): &(usize, &String)| {
        !name.is_empty() && header[..*at].iter().any(|other| is_same(other, name))
    };
    if let Some((_, name)) = header.iter().enumerate().take(1000).find(is_repeated) {
        return Err(ErrorKind::Malformed(
            format!("it has two columns named `{name}`; rename one").into(),
        ));
    }
    let holds_list = |name: &String| {
        let column = columns.iter().find(|column| is_same(&column.name, name));
        LISTS.iter().any(|list| is_same(list, column.map_or(name, |column| &column.field)))
    };
    let layout: Vec<_> = header.iter().map(|name| (name.clone(), holds_list(name))).collect();
    let mut any = false;
    let rows = until_error(move || {
        loop {
            match next_record()? {
                // Files that were joined repeat their header.
                Some((_, record)) if record == head => {}
                Some((line, record))
                    if dialect.backslashes.is_none() && record.iter().any(is_misread_escape) =>
                {
                    any = true;
                    let cause = r#"it escapes quotation marks as \", which no row near the top does; double them, as Spark does with option("escape", '"')"#;
                    return Ok(Some((line, Cells::Bad(cause.into()))));
                }
                Some((line, record)) => {
                    any = true;
                    return Ok(Some((
                        line,
                        cells(&record, &layout).map_or_else(Cells::Bad, Cells::Parsed),
                    )));
                }
                None => return if any { Ok(None) } else { Err(no_rows()) },
            }
        }
    });
    Ok((Some(header.into_iter().filter(|name| !name.is_empty()).collect()), Box::new(rows)))
}

/// Whether a cell is what becomes of `"a \"b\" c"` when backslashes are taken for text.
fn is_misread_escape(cell: &[u8]) -> bool {
    let first = memchr::memchr2(b'\\', b'"', cell).filter(|&at| cell[at] == b'\\');
    first.is_some()
        && cell.ends_with(b"\"")
        && memchr::memchr_iter(b'"', cell).rev().skip(1).all(|at| cell[at - 1] == b'\\')
}

fn cells(record: &ByteRecord, layout: &[(String, bool)]) -> Result<Map<String, Value>, Message> {
    if record.iter().skip(layout.len()).any(|cell| !cell.trim_ascii().is_empty()) {
        return Err(format!(
            "it has {} cells under a header of {}; put quotation marks around a text that holds the separator",
            record.len(),
            layout.len()
        ).into());
    }
    let mut cells = Map::new();
    for (index, (name, holds_list)) in
        layout.iter().enumerate().filter(|(_, (name, _))| !name.is_empty())
    {
        let text = str::from_utf8(record.get(index).unwrap_or_default());
        let text = text
            .map_err(|_| ErrorKind::Undecodable("UTF-8").message())?
            .trim_matches(|c: char| c.is_whitespace() || c == '\0');
        let list = || {
            let parsed = |json: &str| serde_json::from_str::<Vec<Value>>(json).ok();
            let printed = || {
                parsed(&python::to_json(Some(text).filter(|text| text.starts_with(['[', '(']))?)?)
            };
            parsed(text).or_else(printed).filter(|list| list.iter().all(|item| !item.is_number()))
        };
        let value = match holds_list.then(list).flatten() {
            Some(list) => list.into(),
            None if text.is_empty() => Value::Null,
            None => text.into(),
        };
        cells.insert(name.clone(), value);
    }
    Ok(cells)
}
