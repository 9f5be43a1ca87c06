//! Decodes a TIFF's strips or tiles. The `tiff` crate only reads the directory for us: its own decoding fails on some
//! of GDAL's LZW tiles, inverts "white is zero" heights, and needs a C library for ZSTD.

use std::io::Read;

use crate::source::Checked;

pub(super) const CONVERT: &str = "convert it with `gdal_translate -b 1 -ot Float32 -co COMPRESS=DEFLATE IN OUT.tif`";

const UNSIGNED: u16 = 1;
const SIGNED: u16 = 2;
const FLOAT: u16 = 3;

const NO_PREDICTOR: u16 = 1;
const HORIZONTAL: u16 = 2;
const FLOATING_POINT: u16 = 3;

/// How samples are stored. The codes are those of the TIFF tags of the same names.
pub(super) struct Coding {
    pub compression: u16,
    pub predictor: u16,
    pub sample_format: u16,
    pub bits: u16,
    /// Samples for each cell within a chunk.
    pub bands: usize,
    pub is_big_endian: bool,
}

impl Coding {
    pub fn check(&self) -> Checked<()> {
        let Self { predictor, sample_format, bits, .. } = *self;
        match (sample_format, bits, predictor) {
            (UNSIGNED | SIGNED, 8 | 16 | 32 | 64, NO_PREDICTOR | HORIZONTAL) => Ok(()),
            (FLOAT, 16 | 32 | 64, NO_PREDICTOR | HORIZONTAL | FLOATING_POINT) => Ok(()),
            _ => Err(format!("Skidpad cannot read {bits}-bit samples of format {sample_format}; {CONVERT}")),
        }
    }

    /// Bytes for each cell.
    pub fn cell_size(&self) -> usize {
        self.bands * usize::from(self.bits / 8)
    }

    /// Fills `plain` from a chunk's bytes. False if they are damaged or too few.
    pub fn decompress(&self, packed: &[u8], plain: &mut [u8]) -> Checked<bool> {
        Ok(match self.compression {
            1 => Read::read_exact(&mut &*packed, plain).is_ok(),
            5 => lzw(packed, plain),
            8 | 32946 => flate2::bufread::ZlibDecoder::new(packed).read_exact(plain).is_ok(),
            32773 => packbits(packed, plain).is_some(),
            50000 => {
                ruzstd::decoding::StreamingDecoder::new(packed).is_ok_and(|mut zstd| zstd.read_exact(plain).is_ok())
            }
            other => {
                return Err(format!(
                    "Skidpad reads Deflate, LZW, ZSTD and PackBits, not compression {other}; {CONVERT}"
                ));
            }
        })
    }

    /// Reads the first band of one decompressed row into `cells`, which may be fewer than the row holds.
    pub fn read_row(&self, row: &mut [u8], cells: &mut [f32]) {
        let size = usize::from(self.bits / 8);
        let append = |word: u64, &byte: &u8| word << 8 | u64::from(byte);
        if self.predictor == FLOATING_POINT {
            // The row holds all the first bytes, then all the second, and so on, each as a difference.
            for index in self.bands..row.len() {
                row[index] = row[index].wrapping_add(row[index - self.bands]);
            }
            for (index, cell) in cells.iter_mut().enumerate() {
                *cell = self.value(row[index * self.bands..].iter().step_by(row.len() / size).fold(0, append));
            }
            return;
        }
        let mut previous = 0_u64;
        for (cell, bytes) in cells.iter_mut().zip(row.chunks_exact(self.cell_size())) {
            let bytes = bytes[..size].iter();
            let word = if self.is_big_endian { bytes.fold(0, append) } else { bytes.rev().fold(0, append) };
            previous = if self.predictor == HORIZONTAL { previous.wrapping_add(word) } else { word };
            *cell = self.value(previous);
        }
    }

    /// The sample in the low bits of `word`.
    fn value(&self, word: u64) -> f32 {
        let unused = 64 - self.bits;
        match (self.sample_format, self.bits) {
            (FLOAT, 16) => half::f16::from_bits(word as u16).into(),
            (FLOAT, 32) => f32::from_bits(word as u32),
            // The usual no-data value of doubles must stay finite, to be known for a void.
            (FLOAT, _) => f64::from_bits(word).clamp(f32::MIN.into(), f32::MAX.into()) as f32,
            (SIGNED, _) => ((word << unused) as i64 >> unused) as f32,
            _ => (word << unused >> unused) as f32,
        }
    }
}

fn lzw(mut packed: &[u8], mut plain: &mut [u8]) -> bool {
    let mut decoder = weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
    while !plain.is_empty() {
        let step = decoder.decode_bytes(packed, plain);
        (packed, plain) = (&packed[step.consumed_in..], &mut plain[step.consumed_out..]);
        if !matches!(step.status, Ok(weezl::LzwStatus::Ok)) {
            break;
        }
    }
    plain.is_empty()
}

fn packbits(mut packed: &[u8], mut plain: &mut [u8]) -> Option<()> {
    while !plain.is_empty() {
        let header = *packed.split_off_first()? as i8;
        let length = plain.len().min(usize::from(header.unsigned_abs()) + 1);
        match header {
            i8::MIN => {}
            0.. => plain.split_off_mut(..length)?.copy_from_slice(packed.split_off(..length)?),
            _ => plain.split_off_mut(..length)?.fill(*packed.split_off_first()?),
        }
    }
    Some(())
}
