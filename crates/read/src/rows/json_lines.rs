//! JSON Lines: one object a line.

use std::io::{BufRead, Read};

use gistmill_core::{Diagnostic, Message};
use serde_json::{Map, Value};

use super::source::{Cells, is_fence, until_error};
use crate::error::ErrorKind;
use crate::limits::INPUT;

/// The lines that are not blank. A stream with none is an error.
pub fn rows(mut stream: impl BufRead) -> impl Iterator<Item = Result<(usize, Cells), ErrorKind>> {
    let (mut line, mut any) = (0, false);
    until_error(move || {
        loop {
            let mut bytes = Vec::new();
            line += 1;
            if (&mut stream).take(INPUT as u64).read_until(b'\n', &mut bytes)? == INPUT {
                stream.skip_until(b'\n')?;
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

pub fn parse(line: &[u8]) -> Result<Map<String, Value>, Message> {
    let line = encoding_rs::UTF_8.decode_without_bom_handling_and_without_replacement(line);
    let line = line.ok_or_else(|| ErrorKind::Undecodable("UTF-8").message())?;
    match serde_json::from_str(line.trim_end()) {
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
