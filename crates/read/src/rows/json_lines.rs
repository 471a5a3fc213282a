//! JSON Lines: one object a line.

use std::io::{BufRead, Read};

use super::{Record, Row};
use crate::LARGEST_INPUT;
use crate::error::Problem;

/// The lines that are not blank. A stream with none is an error.
pub fn rows(mut stream: impl BufRead) -> impl Iterator<Item = Result<Row, Problem>> {
    let (mut line, mut any, mut ended) = (0, false, false);
    let mut next = move || loop {
        let mut bytes = Vec::new();
        line += 1;
        if (&mut stream).take(LARGEST_INPUT as u64).read_until(b'\n', &mut bytes)? == LARGEST_INPUT
        {
            stream.skip_until(b'\n')?;
            return Ok(Some(Row { line, json: Err(Problem::TooLarge.to_string()) }));
        }
        if bytes.is_empty() {
            return if any {
                Ok(None)
            } else {
                Err(Problem::Malformed(
                    "there are no rows in it; give one JSON object a line".into(),
                ))
            };
        }
        if !any && bytes.contains(&0) {
            return Err(Problem::Binary);
        }
        if !bytes.trim_ascii().is_empty() {
            any = true;
            return Ok(Some(Row { line, json: Ok(bytes) }));
        }
    };
    std::iter::from_fn(move || {
        let row = if ended { None } else { next().transpose() };
        ended = !matches!(row, Some(Ok(_)));
        row
    })
}

pub fn parse(line: &[u8]) -> Result<Record, String> {
    let line = encoding_rs::UTF_8.decode_without_bom_handling_and_without_replacement(line);
    let line = line.ok_or_else(|| Problem::Undecodable("UTF-8").to_string())?;
    match serde_json::from_str(line.trim_end()) {
        Ok(serde_json::Value::Object(fields)) => Ok(fields.into()),
        Ok(_) => Err(
            r#"it is not a JSON object; write each row as {"text": "..."} on a line of its own"#
                .into(),
        ),
        Err(error) => {
            let cause = error.to_string().replace("at line 1 column", "at column");
            Err(format!("it is not valid JSON ({cause}); write one whole object a line"))
        }
    }
}
