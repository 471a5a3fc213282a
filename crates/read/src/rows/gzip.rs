//! A gzipped table. It may be of any size, but each row is held in memory, and has its own allowance.

use std::io::{self, BufRead, Read, Take};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use flate2::bufread::MultiGzDecoder;

use crate::error::ErrorKind;
use crate::limits;

pub struct Gzip<R> {
    /// The limit only counts the bytes that it takes.
    decoder: MultiGzDecoder<Take<R>>,
    unpacked: usize,
    row_ended: Arc<AtomicBool>,
}

impl<R: BufRead> Gzip<R> {
    /// Whoever finds the rows sets `row_ended` after each.
    pub fn new(stream: R, row_ended: Arc<AtomicBool>) -> Self {
        Self { decoder: MultiGzDecoder::new(stream.take(u64::MAX)), unpacked: 0, row_ended }
    }
}

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.row_ended.swap(false, Relaxed) {
            self.decoder.get_mut().set_limit(u64::MAX);
            self.unpacked = 0;
        }
        let count = self.decoder.read(buffer)?;
        self.unpacked += count;
        let packed = u64::MAX - self.decoder.get_ref().limit();
        match self.unpacked <= limits::unpacked_limit(packed as usize) {
            true => Ok(count),
            false => Err(io::Error::other(ErrorKind::TooLargeUnpacked)),
        }
    }
}
