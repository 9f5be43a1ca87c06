//! GeoTIFF elevation: the first band of the first image.

use std::io::{Cursor, ErrorKind};

use skidpad_spec::Result;
use tiff::TiffError;
use tiff::decoder::{ChunkType, Decoder};
use tiff::tags::Tag;

use super::chunks::{CONVERT, Coding};
use super::geokeys::Tags;
use super::{Raster, check_size};
use crate::format::Format;
use crate::source::{Checked, Source};

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// The most that a strip or tile may decompress to. One strip may hold the largest grid, as 32-bit floats.
const MOST_CHUNK_BYTES: usize = 256 << 20;
/// Rows of tiles decompress whole, so tiles far wider than the grid would multiply the work.
const MOST_OVERHANG: usize = 4096;

pub(crate) fn read(source: &mut Source) -> Result<Raster> {
    let bytes = source.bytes;
    if Format::by_content(bytes) != Some(Format::GeoTiff) {
        return Err(source.error("this is not a TIFF file, despite its name; export the elevation as GeoTIFF"));
    }
    let mut tiff = Decoder::new(Cursor::new(bytes)).map_err(|error| source.error(explain(error, bytes)))?;
    let (width, height) = tiff.dimensions().map_err(|error| source.error(explain(error, bytes)))?;
    let (columns, rows) = check_size(width.into(), height.into(), source)?;
    if short(&mut tiff, Tag::PhotometricInterpretation) > 1 {
        return Err(source.error("this is a picture, not elevation; use the elevation model (DEM or DTM)"));
    }
    if let bands @ 2.. = short(&mut tiff, Tag::SamplesPerPixel) {
        source.warn(format!("the file has {bands} bands; took the first to be the height"));
    }

    let layout = tags(&mut tiff, bytes).map_err(|message| source.error(message))?.layout(columns, rows, source)?;
    let mut values = first_band(&mut tiff, bytes, columns, rows).map_err(|message| source.error(message))?;
    if layout.east_first != layout.south_first {
        values.chunks_exact_mut(columns).for_each(<[f32]>::reverse);
    }
    if layout.south_first {
        values.reverse();
    }
    Ok(Raster { columns, rows, cell: layout.cell, values, gain: layout.gain, offset: layout.offset, site: layout.site })
}

/// A tag's first value, or 1, which is the default of all that are read this way.
fn short(tiff: &mut Tiff, tag: Tag) -> u16 {
    tiff.find_tag_unsigned_vec(tag).ok().flatten().and_then(|values| values.first().copied()).unwrap_or(1)
}

fn tags(tiff: &mut Tiff, bytes: &[u8]) -> Checked<Tags> {
    // An absent tag is fine. One that is cut off must not pass for absent, or the ground would get another size.
    let is_cut_off = |error: &TiffError| matches!(error, TiffError::IoError(_));
    if let Some(error) = tiff.tag_iter().filter_map(std::result::Result::err).find(is_cut_off) {
        return Err(explain(error, bytes));
    }
    let mut doubles = |tag| tiff.get_tag_f64_vec(tag).unwrap_or_default();
    Ok(Tags {
        pixel_scale: doubles(Tag::ModelPixelScaleTag),
        tie_points: doubles(Tag::ModelTiepointTag),
        transformation: doubles(Tag::ModelTransformationTag),
        doubles: doubles(Tag::GeoDoubleParamsTag),
        keys: tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default(),
        texts: tiff.get_tag_ascii_string(Tag::GeoAsciiParamsTag).unwrap_or_default(),
        metadata: tiff.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default(),
    })
}

fn coding(tiff: &mut Tiff, bytes: &[u8]) -> Checked<Coding> {
    let is_interleaved = short(tiff, Tag::PlanarConfiguration) == 1;
    let coding = Coding {
        compression: short(tiff, Tag::Compression),
        predictor: short(tiff, Tag::Predictor),
        sample_format: short(tiff, Tag::SampleFormat),
        bits: short(tiff, Tag::BitsPerSample),
        bands: if is_interleaved { short(tiff, Tag::SamplesPerPixel).max(1).into() } else { 1 },
        is_big_endian: bytes.starts_with(b"MM"),
    };
    coding.check().map(|()| coding)
}

/// Decodes one strip or tile at a time, so that memory holds little more than the result.
fn first_band(tiff: &mut Tiff, bytes: &[u8], columns: usize, rows: usize) -> Checked<Vec<f32>> {
    let coding = coding(tiff, bytes)?;
    let (width, height) = tiff.chunk_dimensions();
    let (width, height) = (width.max(1) as usize, (height.max(1) as usize).min(rows));
    let row_size = width.saturating_mul(coding.cell_size());
    if row_size.saturating_mul(height) > MOST_CHUNK_BYTES || width > columns + MOST_OVERHANG {
        return Err(format!("its strips or tiles of {width} by {height} cells are too large; {CONVERT}"));
    }
    let [starts, lengths] = match tiff.get_chunk_type() {
        ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
        ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
    }
    .map(|tag| tiff.get_tag_u64_vec(tag).map_err(|error| explain(error, bytes)));
    let chunks = starts?.into_iter().zip(lengths?);
    let corners = (0..rows).step_by(height).flat_map(|top| (0..columns).step_by(width).map(move |left| (top, left)));

    let mut values = vec![f32::NAN; columns * rows];
    let mut plain = Vec::new();
    // A sparse file leaves out the chunks that hold only voids.
    for ((top, left), (start, length)) in corners.zip(chunks).filter(|(_, (_, length))| *length > 0) {
        let end = start.checked_add(length).filter(|end| *end <= bytes.len() as u64).ok_or_else(|| cut_off(bytes))?;
        plain.resize(row_size * height.min(rows - top), 0);
        if !coding.decompress(&bytes[start as usize..end as usize], &mut plain)? {
            let (row, column) = (top + 1, left + 1);
            return Err(format!("the heights from row {row}, column {column} are damaged; download the file again"));
        }
        for (row, samples) in (top..).zip(plain.chunks_exact_mut(row_size)) {
            coding.read_row(samples, &mut values[row * columns + left..][..width.min(columns - left)]);
        }
    }

    let void = tiff.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f64>().ok());
    if let Some(void) = void {
        let voids = [void as f32, void.clamp(f32::MIN.into(), f32::MAX.into()) as f32];
        values.iter_mut().filter(|value| voids.contains(value)).for_each(|value| *value = f32::NAN);
    }
    Ok(values)
}

fn cut_off(bytes: &[u8]) -> String {
    format!("the file is cut off at byte {}; download or export it again", bytes.len())
}

fn explain(error: TiffError, bytes: &[u8]) -> String {
    match error {
        TiffError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => cut_off(bytes),
        TiffError::UnsupportedError(error) => format!("{error}; {CONVERT}"),
        error => format!("the file is damaged or cut off ({error}); download or export it again"),
    }
}
