//! Tables of texts, read a row at a time in constant memory.

mod delimited;
mod gzip;
mod json_lines;
#[cfg(feature = "parquet")]
mod parquet;
mod parts;
mod python;
mod record;
mod source;

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gistmill_core::Message;
use gzip::Gzip;
pub use record::{Column, Record};
use serde_json::{Map, Value};
use source::{Cells, Source};

use crate::decode::Encoding;
use crate::error::{Error, ErrorKind};
use crate::stream::GZIP;

const BUFFER: usize = 1 << 16;

/// A table's format. The text formats may be gzipped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TableFormat {
    /// One JSON object a line.
    JsonLines,
    /// Cells between commas, semicolons, tabs or bars.
    Csv,
    /// Cells between tabs.
    Tsv,
    /// Apache Parquet.
    Parquet,
}

impl TableFormat {
    /// The format that a file's extension names.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let name = path.as_ref().file_name()?.to_string_lossy().to_lowercase();
        name.trim_end_matches(".gz").rsplit_once('.')?.1.parse().ok()
    }
}

impl FromStr for TableFormat {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match &*name.to_lowercase() {
            "jsonl" | "ndjson" | "json" => Ok(Self::JsonLines),
            "csv" => Ok(Self::Csv),
            "tsv" | "tab" => Ok(Self::Tsv),
            "parquet" | "pq" => Ok(Self::Parquet),
            _ => Err(format!("unknown format `{name}`; choose from jsonl, csv, tsv, parquet")),
        }
    }
}

/// How to read a table.
#[derive(Debug, Clone, Default)]
pub struct Table {
    /// Its format; by default the one that its name or else its first bytes suggest.
    pub format: Option<TableFormat>,
    /// Its encoding, where it has no byte-order mark; by default UTF-8.
    pub encoding: Encoding,
    /// The columns that stand for fields of other names.
    pub columns: Vec<Column>,
}

/// A row that has been found but perhaps not yet parsed, so that parsing can be done on any thread.
#[derive(Debug)]
pub struct Row {
    /// Its line in the file, from 1. Parquet has no lines, and gives its number.
    pub line: usize,
    /// Its place among the rows, from 1. Headers and blank rows do not count.
    pub number: usize,
    cells: Cells,
    columns: Arc<[Column]>,
}

impl Row {
    /// Its fields, or why it has none.
    pub fn parse(self) -> Result<Record, Message> {
        Ok(Record::new(parse(self.cells)?, self.columns))
    }
}

fn parse(cells: Cells) -> Result<Map<String, Value>, Message> {
    match cells {
        Cells::Json(line) => json_lines::parse(&line),
        Cells::Parsed(fields) => Ok(fields),
        Cells::Bad(cause) => Err(cause),
    }
}

/// The rows of a table. A bad row fails when it is parsed; an error here ends the table.
pub struct Rows {
    header: Option<Record>,
    rows: Box<dyn Iterator<Item = Result<Row, Error>> + Send>,
}

impl Rows {
    /// The rows of a file whose columns have their fields' names.
    pub fn open(path: impl AsRef<Path>, encoding: Encoding) -> Result<Self, Error> {
        Table { encoding, ..Table::default() }.open(path, |file| file)
    }

    /// The columns as a row of nulls, in a format that lists them.
    pub fn header(&self) -> Option<&Record> {
        self.header.as_ref()
    }
}

impl Iterator for Rows {
    type Item = Result<Row, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.rows.next()
    }
}

impl Table {
    /// The rows of a file, or of a folder of its parts. If a file is read from start to end, that is through `wrap`, which may count bytes.
    pub fn open<R: Read + Send + 'static>(
        &self,
        path: impl AsRef<Path>,
        wrap: impl FnOnce(File) -> R,
    ) -> Result<Rows, Error> {
        if path.as_ref().is_dir() {
            self.open_parts(path.as_ref())
        } else {
            self.open_file(path.as_ref(), wrap)
        }
    }

    /// Each part is opened when the one before it ends.
    fn open_parts(&self, folder: &Path) -> Result<Rows, Error> {
        let (table, parts) = (self.clone(), parts::list(folder)?);
        let open = move |part: &parts::Part| {
            let is_stored = |column: &Column| {
                !part.fields.iter().any(|(name, _)| record::is_same(name, &column.name))
            };
            let columns =
                table.columns.iter().filter(|column| is_stored(column)).cloned().collect();
            Table { columns, ..table.clone() }.open_file(&part.path, |file| file)
        };
        let columns = Arc::<[Column]>::from(&self.columns[..]);
        let header = open(&parts[0])?.header.map(|header| {
            let names = header.names().chain(parts[0].fields.iter().map(|(name, _)| &**name));
            Record::new(names.map(|name| (name.into(), Value::Null)).collect(), columns.clone())
        });
        let rows = parts.into_iter().flat_map(move |part| {
            let (rows, error) = open(&part)
                .map_or_else(|error| (None, Some(Err(error))), |rows| (Some(rows), None));
            let columns = columns.clone();
            let complete = move |row: Row| {
                let cells = parse(row.cells)
                    .map(|cells| part.fields.iter().cloned().chain(cells).collect());
                let cells = cells.map_or_else(
                    |cause| Cells::Bad(cause.about(part.path.display())),
                    Cells::Parsed,
                );
                Row { cells, columns: columns.clone(), ..row }
            };
            rows.into_iter().flatten().map(move |row| row.map(&complete)).chain(error)
        });
        let mut rows = rows.zip(1..).map(|(row, number)| row.map(|row| Row { number, ..row }));
        let next = move || rows.next().transpose();
        Ok(Rows { header, rows: Box::new(source::until_error(next)) })
    }

    fn open_file<R: Read + Send + 'static>(
        &self,
        path: &Path,
        wrap: impl FnOnce(File) -> R,
    ) -> Result<Rows, Error> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| ErrorKind::from(error).with_name(&name))?;
        #[cfg(feature = "parquet")]
        if self.format.or_else(|| TableFormat::from_path(&name)) == Some(TableFormat::Parquet)
            && path.is_file()
        {
            return self.rows(&name, parquet::rows(file));
        }
        self.read(&name, wrap(file))
    }

    /// The rows of a stream, which errors call `name`.
    pub fn read(&self, name: &str, stream: impl Read + Send + 'static) -> Result<Rows, Error> {
        self.rows(name, self.source(self.format.or_else(|| TableFormat::from_path(name)), stream))
    }

    fn source(
        &self,
        format: Option<TableFormat>,
        stream: impl Read + Send + 'static,
    ) -> Result<Source, ErrorKind> {
        let mut stream = BufReader::with_capacity(BUFFER, stream);
        let head = stream.fill_buf()?;
        if head.starts_with(b"PAR1") || format == Some(TableFormat::Parquet) {
            #[cfg(feature = "parquet")]
            return parquet::rows(bytes::Bytes::from(crate::stream::read_at_most(
                stream,
                crate::limits::INPUT,
            )?));
            #[cfg(not(feature = "parquet"))]
            return Err(ErrorKind::NotBuilt("parquet"));
        }
        if head.starts_with(b"PK\x03\x04") {
            return Err(ErrorKind::Malformed(
                "it is a workbook or another ZIP archive; save the sheet as CSV".into(),
            ));
        }
        if !head.starts_with(GZIP) {
            return self.text_source(format, Box::new(stream));
        }
        let ended = Arc::<AtomicBool>::default();
        let (header, rows) =
            self.text_source(format, Box::new(Gzip::new(stream, ended.clone())))?;
        Ok((header, Box::new(rows.inspect(move |_| ended.store(true, Relaxed)))))
    }

    fn text_source(
        &self,
        format: Option<TableFormat>,
        stream: Box<dyn Read + Send>,
    ) -> Result<Source, ErrorKind> {
        let mut stream = BufReader::with_capacity(BUFFER, self.encoding.decode_stream(stream));
        // A program may wait for the answer to its first row, so no more than that is read here.
        let (mut head, mut blank, mut opening) = (Vec::new(), 0, (&mut stream).take(BUFFER as u64));
        while opening.read_until(b'\n', &mut head)? > 0 && head[blank..].trim_ascii().is_empty() {
            blank = head.len();
        }
        let opens_object = |line: &[u8]| line.trim_ascii_start().starts_with(b"{");
        let is_json = head.trim_ascii().is_empty()
            || opens_object(&head)
            || stream.buffer().split(|&byte| byte == b'\n').take(2).any(opens_object);
        let is_array = head
            .trim_ascii()
            .strip_prefix(b"[")
            .is_some_and(|rest| rest.is_empty() || opens_object(rest));
        if is_array {
            return Err(ErrorKind::Malformed(
                "it is one JSON array; write one object a line, as `jq -c '.[]'` does".into(),
            ));
        }
        let stream = Cursor::new(head).chain(stream);
        match format.unwrap_or(if is_json { TableFormat::JsonLines } else { TableFormat::Csv }) {
            TableFormat::JsonLines => Ok((None, Box::new(json_lines::rows(stream)))),
            _ => delimited::rows(stream, &self.columns),
        }
    }

    fn rows(&self, name: &str, source: Result<Source, ErrorKind>) -> Result<Rows, Error> {
        let (header, rows) = source.map_err(|kind| kind.with_name(name))?;
        if let Some(header) = &header
            && let Some(missing) = self
                .columns
                .iter()
                .find(|column| !header.iter().any(|name| record::is_same(name, &column.name)))
        {
            let message =
                format!("it has no column `{}`; choose from {}", missing.name, header.join(", "));
            return Err(ErrorKind::Malformed(message.into()).with_name(name));
        }
        let (name, columns) = (name.to_owned(), Arc::<[Column]>::from(&self.columns[..]));
        let nulls =
            |names: Vec<String>| names.into_iter().map(|name| (name, Value::Null)).collect();
        let header = header.map(|names| Record::new(nulls(names), columns.clone()));
        let rows = rows.zip(1..).map(move |(row, number)| {
            let (line, cells) = row.map_err(|kind| kind.with_name(&name))?;
            Ok(Row { line, number, cells, columns: columns.clone() })
        });
        Ok(Rows { header, rows: Box::new(rows) })
    }
}
