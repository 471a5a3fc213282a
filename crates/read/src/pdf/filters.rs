//! How large a stream is once it is decoded. The parser has no limit on that, so it is found out first.

use std::borrow::Cow;
use std::io::Read;

use hayro_interpret::hayro_syntax::Filter;
use hayro_interpret::hayro_syntax::bit_reader::BitReader;
use hayro_interpret::hayro_syntax::object::Stream;
use hayro_interpret::hayro_syntax::reader::{Reader, ReaderContext, ReaderExt};

use crate::error::ErrorKind;

/// Refuses streams that decode to more than this many bytes in all.
pub fn check(streams: &[Stream], most: usize) -> Result<(), ErrorKind> {
    let bound = |stream: &Stream| {
        stream
            .filters()
            .iter()
            .fold(stream.raw_data().len(), |size, &filter| size.saturating_mul(growth(filter)))
    };
    let mut streams = Vec::from_iter(streams.iter().map(|stream| (bound(stream) as u128, stream)));
    streams.sort_by_key(|&(bound, _)| bound);
    // The largest are decoded, until the rest could not pass the limit whatever they hold.
    let (mut left, mut unknown) = (most, streams.iter().map(|(bound, _)| bound).sum::<u128>());
    while let Some((bound, stream)) = streams.pop().filter(|_| unknown > left as u128) {
        left -= size(stream, left).ok_or(ErrorKind::TooLargeUnpacked)?;
        unknown -= bound;
    }
    Ok(())
}

/// The most times larger that a filter makes its input. Those of pictures are bounded by their pixels.
fn growth(filter: Filter) -> usize {
    match filter {
        Filter::Ascii85Decode => 4,
        Filter::RunLengthDecode => 64,
        Filter::FlateDecode => 1032,
        Filter::LzwDecode => 2731,
        _ => 1,
    }
}

/// A stream's size, unless it passes `most` after any filter. What is broken is the parser's to judge.
fn size(stream: &Stream, most: usize) -> Option<usize> {
    let mut data = stream.raw_data();
    for filter in stream.filters() {
        data = Cow::Owned(match filter {
            Filter::FlateDecode => inflate(&data, most),
            Filter::LzwDecode if lzw_size(&data) > most => return None,
            Filter::RunLengthDecode if run_length_size(&data) > most => return None,
            Filter::LzwDecode => decode(&data, "LZW"),
            Filter::RunLengthDecode => decode(&data, "RL"),
            Filter::AsciiHexDecode => decode(&data, "AHx"),
            Filter::Ascii85Decode => decode(&data, "A85"),
            _ => continue,
        });
        if data.len() > most {
            return None;
        }
    }
    Some(data.len()).filter(|&size| size <= most)
}

/// The parser offers its filters only through a stream.
fn decode(data: &[u8], filter: &str) -> Vec<u8> {
    let head = format!("<</Filter/{filter}/Length {}>>stream\n", data.len());
    let source = [head.as_bytes(), data, b"\nendstream"].concat();
    let stream = Reader::new(&source).read_indirect::<Stream>(&ReaderContext::dummy());
    stream.and_then(|stream| stream.decoded().ok()).unwrap_or_default().into_owned()
}

/// Up to a byte more than `most`. Like the parser, it does without zlib's header, and reads zeros before
/// the start.
fn inflate(data: &[u8], most: usize) -> Vec<u8> {
    const WINDOW: usize = 1 << 15;
    const STORED_WINDOW: [u8; 5] = [0, 0x00, 0x80, 0xff, 0x7f];
    let body = match *data {
        [method, flags, ref body @ ..]
            if method & 15 == 8
                && flags & 32 == 0
                && u16::from_be_bytes([method, flags]).is_multiple_of(31) =>
        {
            body
        }
        _ => data,
    };
    let stream = STORED_WINDOW.chain(&[0; WINDOW][..]).chain(body);
    let mut bytes = Vec::new();
    let _ = flate2::bufread::DeflateDecoder::new(stream)
        .take((WINDOW + most + 1) as u64)
        .read_to_end(&mut bytes);
    bytes.drain(..WINDOW.min(bytes.len()));
    bytes
}

fn run_length_size(mut data: &[u8]) -> usize {
    let mut size = 0_usize;
    while let [length @ (0..=127 | 129..), rest @ ..] = data {
        let length = usize::from(*length);
        let (taken, given) =
            if length < 128 { (length + 1, length + 1) } else { (1, 257 - length) };
        (data, size) = (rest.get(taken..).unwrap_or_default(), size.saturating_add(given));
    }
    size
}

/// Only the lengths of the table's entries are kept. Codes may widen one entry early, or not.
fn lzw_size(data: &[u8]) -> usize {
    const CLEAR: usize = 256;
    const END: usize = 257;
    let size = |early: usize| {
        let (mut bits, mut lengths) = (BitReader::new(data), vec![1; END + 1]);
        let (mut size, mut last) = (0_usize, None);
        while let Some(code) = bits.read(((lengths.len() + early).ilog2() + 1).min(12) as u8) {
            match code as usize {
                END => break,
                CLEAR => {
                    lengths.truncate(END + 1);
                    last = None;
                }
                code => {
                    lengths.extend(last.filter(|_| lengths.len() < 4096).map(|last| last + 1));
                    let Some(&length) = lengths.get(code) else { break };
                    (size, last) = (size.saturating_add(length), Some(length));
                }
            }
        }
        size
    };
    size(0).max(size(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first is the example of ISO 32000-1, 7.4.4.2.
    #[test]
    fn sizes_are_those_that_the_parser_gives() {
        let lzw = [0x80, 0x0b, 0x60, 0x50, 0x22, 0x0c, 0x0c, 0x85, 0x01];
        assert_eq!((decode(&lzw, "LZW"), lzw_size(&lzw)), (b"-----A---B".to_vec(), 10));
        let runs = b"\x02abc\xfdz\x80";
        assert_eq!((decode(runs, "RL"), run_length_size(runs)), (b"abczzzz".to_vec(), 7));
    }
}
