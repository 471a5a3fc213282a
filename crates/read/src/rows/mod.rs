//! Tables of texts, read a row at a time in constant memory.

mod json_lines;
mod record;

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
pub use record::Record;

use crate::decode::Encoding;
use crate::error::{Error, Problem};

/// A row that has been found but not yet parsed, so that parsing can be done on any thread.
#[derive(Debug)]
pub struct Row {
    /// Its line in the file, from 1.
    pub line: usize,
    json: Result<Vec<u8>, String>,
}

impl Row {
    /// Its fields, or why it has none.
    pub fn parse(self) -> Result<Record, String> {
        json_lines::parse(&self.json?)
    }
}

/// The rows of a table. A bad row fails when it is parsed; an error here ends the table.
pub struct Rows(Box<dyn Iterator<Item = Result<Row, Error>> + Send>);

impl Rows {
    /// The rows of a JSON Lines file, which may be gzipped.
    pub fn open(path: impl AsRef<Path>, encoding: Encoding) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).map_err(|error| Problem::from(error).of(&name))?;
        Self::new(&name, file, encoding)
    }

    /// The rows of a stream, which errors call `name`.
    pub fn new(
        name: &str,
        stream: impl Read + Send + 'static,
        encoding: Encoding,
    ) -> Result<Self, Error> {
        const BUFFER: usize = 1 << 16;
        let mut stream = BufReader::with_capacity(BUFFER, stream);
        let gzipped = stream
            .fill_buf()
            .map_err(|error| Problem::from(error).of(name))?
            .starts_with(&[0x1f, 0x8b]);
        let stream: Box<dyn Read + Send> =
            if gzipped { Box::new(MultiGzDecoder::new(stream)) } else { Box::new(stream) };
        let lines =
            json_lines::rows(BufReader::with_capacity(BUFFER, encoding.decode_stream(stream)));
        let name = name.to_owned();
        Ok(Self(Box::new(lines.map(move |row| row.map_err(|problem| problem.of(&name))))))
    }
}

impl Iterator for Rows {
    type Item = Result<Row, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}
