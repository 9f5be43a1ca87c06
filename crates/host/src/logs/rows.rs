//! A file that ends in a whole row, wherever the writing stops. Half a number would read as another number.

use std::fs::File;
use std::io::{self, Write};

pub struct Rows {
    /// None once a write has failed.
    file: Option<File>,
    /// Of the file, bytes.
    length: u64,
    /// The start of a row whose end has yet to come.
    rest: Vec<u8>,
}

impl Rows {
    /// Of an empty file.
    pub fn new(file: File) -> Self {
        Self { file: Some(file), length: 0, rest: Vec::new() }
    }
}

impl Write for Rows {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let file = self.file.as_mut().ok_or_else(|| io::Error::other("an earlier write failed"))?;
        self.rest.extend_from_slice(bytes);
        let whole = self.rest.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        if let Err(error) = file.write_all(&self.rest[..whole]) {
            _ = file.set_len(self.length);
            self.file = None;
            return Err(error);
        }
        self.rest.drain(..whole);
        self.length += whole as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
