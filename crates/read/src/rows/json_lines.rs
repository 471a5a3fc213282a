//! JSON Lines: one object a line.

use std::io::{self, BufRead};

use gistmill_core::{Diagnostic, Message};
use serde_json::{Map, Value};

use super::python;
use super::source::{Cells, is_fence, until_error};
use crate::error::ErrorKind;
use crate::limits::INPUT;

/// The lines that are not blank. A stream with none is an error.
pub fn rows(mut stream: impl BufRead) -> impl Iterator<Item = Result<(usize, Cells), ErrorKind>> {
    let (mut line, mut any, mut after_return) = (0, false, false);
    until_error(move || {
        loop {
            let mut bytes = Vec::new();
            line += 1;
            if read_line(&mut stream, &mut bytes, &mut after_return)? > INPUT {
                return Ok(Some((line, Cells::Bad(ErrorKind::TooLarge(INPUT).message()))));
            }
            if bytes.is_empty() {
                return if any {
                    Ok(None)
                } else {
                    Err(ErrorKind::Malformed(
                        "there are no rows in it; give one JSON object a line".into(),
                    ))
                };
            }
            if !any && bytes.contains(&0) {
                return Err(ErrorKind::Binary);
            }
            if !bytes.trim_ascii().is_empty() && !is_fence(&bytes) {
                any = true;
                return Ok(Some((line, Cells::Json(bytes))));
            }
        }
    })
}

/// Reads up to a line end of any kind, and returns the line's length. No more of it than the limit is kept.
/// The feed after a return is passed over with the next line, since a pipe may hold nothing more yet.
fn read_line(
    stream: &mut impl BufRead,
    line: &mut Vec<u8>,
    after_return: &mut bool,
) -> io::Result<usize> {
    if std::mem::take(after_return) && stream.fill_buf()?.starts_with(b"\n") {
        stream.consume(1);
    }
    let mut length = 0;
    loop {
        let buffer = stream.fill_buf()?;
        let end = memchr::memchr2(b'\n', b'\r', buffer);
        let piece = &buffer[..end.map_or(buffer.len(), |end| end + 1)];
        (length, *after_return) = (length + piece.len(), piece.ends_with(b"\r"));
        if length <= INPUT {
            line.extend(piece);
        }
        let taken = piece.len();
        stream.consume(taken);
        if end.is_some() || taken == 0 {
            return Ok(length);
        }
    }
}

pub fn parse(line: &[u8]) -> Result<Map<String, Value>, Message> {
    let line = encoding_rs::UTF_8.decode_without_bom_handling_and_without_replacement(line);
    let line = line.ok_or_else(|| ErrorKind::Undecodable("UTF-8").message())?;
    let mut parsed = serde_json::from_str::<Value>(line.trim_end());
    let is_rounded = |value: &Value| {
        value.is_f64() && value.as_f64().is_some_and(|number| number.abs() >= i64::MAX as f64)
    };
    let is_pythons = match &parsed {
        Ok(row) => row.as_object().is_some_and(|fields| fields.values().any(is_rounded)),
        Err(_) => line.contains("NaN") || line.contains("Infinity"),
    };
    if let Some(Ok(row)) =
        is_pythons.then(|| python::to_json(&line)).flatten().map(|json| serde_json::from_str(&json))
    {
        parsed = Ok(row);
    }
    match parsed {
        Ok(Value::Object(fields)) => Ok(fields),
        Ok(_) => Err(
            r#"it is not a JSON object; write each row as {"text": "..."} on a line of its own"#
                .into(),
        ),
        Err(error) => {
            let cause = error.to_string().replace("at line 1 column", "at column");
            Err(format!("it is not valid JSON ({cause}); write one whole object a line").into())
        }
    }
}
