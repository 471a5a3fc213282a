//! Parquet, a row at a time.

use std::io::{Chain, Cursor, Read};

use gistmill_core::{Diagnostic, Message};
use parquet::basic::Type as Physical;
use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, FileReader, Length, SerializedFileReader};
use parquet::record::Field;
use parquet::record::reader::RowIter;
use parquet::schema::types::{Type, TypePtr};
use serde_json::{Map, Value};

use super::source::{Cells, Source, until_error};
use crate::error::ErrorKind;
use crate::{guard, limits};

pub fn rows(file: impl ChunkReader + 'static) -> Result<Source, ErrorKind> {
    let magic = |at| file.get_bytes(at, 4).unwrap_or_default();
    match (&*magic(0), &*magic(file.len().saturating_sub(4))) {
        (b"PARE", _) => return Err(ErrorKind::Encrypted),
        (b"PAR1", b"PAR1") => {}
        (b"PAR1", _) => return Err(ErrorKind::Truncated),
        _ => {
            return Err(ErrorKind::Malformed(
                Message::new("it is not Parquet; name its format").option("input_format"),
            ));
        }
    }
    let most = limits::unpacked_limit(file.len() as usize);
    let reader = guard::catch(|| SerializedFileReader::new(Checked(file)).map_err(damaged))?;
    // A list can repeat one stored text without end. Writers have stated its full size since 2024.
    for group in reader.metadata().row_groups() {
        let sizes =
            group.columns().iter().filter_map(|column| column.unencoded_byte_array_data_bytes());
        if sizes.max().is_some_and(|size| size / group.num_rows().max(1) > most as i64) {
            return Err(ErrorKind::TooLargeUnpacked);
        }
    }
    let fields = reader.metadata().file_metadata().schema().get_fields();
    let header = fields.iter().map(|field| field.name().to_owned()).collect();
    // Writers before 2024 do not say that 16 bytes are a UUID.
    let is_uuid = |field: &TypePtr| {
        matches!(
            **field,
            Type::PrimitiveType {
                physical_type: Physical::FIXED_LEN_BYTE_ARRAY,
                type_length: 16,
                ..
            }
        )
    };
    let uuids: Vec<_> = fields.iter().map(is_uuid).collect();
    // Texts are long, so few are decoded at once.
    let mut rows = RowIter::from_file_into(Box::new(reader)).with_batch_size(64).zip(1..);
    let next = move || {
        guard::catch(|| {
            let Some((row, number)) = rows.next() else { return Ok(None) };
            let cells = row
                .map_err(damaged)?
                .into_columns()
                .into_iter()
                .zip(&uuids)
                .map(|((name, field), &is_uuid)| (name, value(field, is_uuid)));
            let cells: Map<_, _> = cells.collect();
            Ok(Some((
                number,
                match cells.values().map(size).sum::<usize>() <= most {
                    true => Cells::Parsed(cells),
                    false => Cells::Bad(ErrorKind::TooLargeUnpacked.message()),
                },
            )))
        })
    };
    Ok((Some(header), Box::new(until_error(next))))
}

/// A file whose pages are refused before the parser, which has no limit, would decompress them. It asks
/// for a stream only to read the header of a page, or the file's last bytes.
struct Checked<R>(R);

impl<R: Length> Length for Checked<R> {
    fn len(&self) -> u64 {
        self.0.len()
    }
}

impl<R: ChunkReader> ChunkReader for Checked<R> {
    type T = Chain<Cursor<Vec<u8>>, R::T>;

    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        let (mut stream, mut head) = (self.0.get_read(start)?, Vec::new());
        (&mut stream).take(18).read_to_end(&mut head)?;
        // Many rows share a page, so one of any ratio may be as large as a file.
        match page_size(&head).is_none_or(|(size, packed)| {
            size <= limits::UNPACKED.max(packed.saturating_mul(limits::RATIO))
        }) {
            true => Ok(Cursor::new(head).chain(stream)),
            false => Err(ParquetError::External(Box::new(ErrorKind::TooLargeUnpacked))),
        }
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<bytes::Bytes, ParquetError> {
        self.0.get_bytes(start, length)
    }
}

/// A page's size and its compressed size. They follow its type, as 32-bit fields of Thrift's compact protocol.
fn page_size(mut header: &[u8]) -> Option<(usize, usize)> {
    let mut field = || {
        let rest = header.strip_prefix(&[0x15])?;
        let digits;
        (digits, header) = rest.split_at(rest.iter().take(5).position(|&byte| byte < 0x80)? + 1);
        let zigzag =
            digits.iter().rev().fold(0_u32, |sum, &byte| sum << 7 | u32::from(byte & 0x7f));
        Some(zigzag as usize / 2)
    };
    field().and_then(|_| field().zip(field()))
}

fn value(field: Field, is_uuid: bool) -> Value {
    match field {
        Field::Bytes(ref bytes) if is_uuid => {
            let hex = |range: std::ops::Range<usize>| {
                String::from_iter(bytes.data()[range].iter().map(|byte| format!("{byte:02x}")))
            };
            [0..4, 4..6, 6..8, 8..10, 10..16].map(hex).join("-").into()
        }
        // The library ends a whole number with a point.
        Field::Decimal(ref number) if number.scale() == 0 => {
            field.to_string().trim_end_matches('.').into()
        }
        Field::Str(text) => text.into(),
        // Older writers do not say that their bytes are text.
        Field::Bytes(ref bytes) if let Ok(text) = bytes.as_utf8() => text.into(),
        other => other.to_json_value(),
    }
}

/// The bytes of a cell's texts.
fn size(cell: &Value) -> usize {
    cell.as_array().map_or(cell.as_str().map_or(0, str::len), |items| items.iter().map(size).sum())
}

fn damaged(error: ParquetError) -> ErrorKind {
    if matches!(&error, ParquetError::External(cause) if cause.is::<ErrorKind>()) {
        return ErrorKind::TooLargeUnpacked;
    }
    let cause = error.to_string();
    if cause.contains("Disabled feature") {
        return ErrorKind::Malformed(
            "its compression is not supported; write it with Snappy, Zstandard, gzip or LZ4".into(),
        );
    }
    ErrorKind::Damaged(cause)
}
