//! Parquet, a row at a time.

use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::record::reader::RowIter;
use serde_json::Value;

use super::{Cells, Source, until_error};
use crate::error::Problem;
use crate::guard;

pub fn rows(file: impl ChunkReader + 'static) -> Result<Source, Problem> {
    let magic = |at| file.get_bytes(at, 4).unwrap_or_default();
    match (&*magic(0), &*magic(file.len().saturating_sub(4))) {
        (b"PARE", _) => return Err(Problem::Encrypted),
        (b"PAR1", b"PAR1") => {}
        (b"PAR1", _) => return Err(Problem::Truncated),
        _ => {
            return Err(Problem::Malformed(
                "it is not Parquet; name its format with --input-format".into(),
            ));
        }
    }
    let reader = guard::catch(|| SerializedFileReader::new(file).map_err(damaged))?;
    let fields = reader.metadata().file_metadata().schema().get_fields();
    let header = fields.iter().map(|field| field.name().to_owned()).collect();
    // Texts are long, so few are decoded at once.
    let mut rows = RowIter::from_file_into(Box::new(reader)).with_batch_size(64).zip(1..);
    let next = move || {
        guard::catch(|| {
            let Some((row, number)) = rows.next() else { return Ok(None) };
            let cells = row
                .map_err(damaged)?
                .into_columns()
                .into_iter()
                .map(|(name, field)| (name, value(field)));
            Ok(Some((number, Cells::Parsed(cells.collect()))))
        })
    };
    Ok((Some(header), Box::new(until_error(next))))
}

fn value(field: Field) -> Value {
    match field {
        Field::Str(text) => text.into(),
        // Older writers do not say that their bytes are text.
        Field::Bytes(ref bytes) if let Ok(text) = bytes.as_utf8() => text.into(),
        other => other.to_json_value(),
    }
}

fn damaged(error: ParquetError) -> Problem {
    let cause = error.to_string();
    if cause.contains("Disabled feature") {
        return Problem::Malformed(
            "its compression is not supported; write it with Snappy, Zstandard, gzip or LZ4".into(),
        );
    }
    Problem::Damaged(cause)
}
