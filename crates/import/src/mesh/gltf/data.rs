//! glTF's binary side: the GLB container, buffers and accessors, with every range checked.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;
use skidpad_spec::{Files, Result};

use super::item;
use super::schema::{Accessor, Root};
use crate::source::{Checked, Source, excerpt, stays_below};

/// A file's JSON, and its binary chunk if it is a GLB with one.
pub fn split<'a>(source: &Source<'a>) -> Result<(&'a [u8], Option<&'a [u8]>)> {
    let bytes = source.bytes;
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let chunk = |at: usize| bytes.get(at.checked_add(8)?..)?.get(..word(at)?);
    if let Some(version) = word(4).filter(|version| *version != 2) {
        return Err(source.error(format!("this is glTF version {version}; export it as glTF 2.0")));
    }
    let json = chunk(12).filter(|_| word(8).is_some_and(|length| length <= bytes.len())).ok_or_else(|| {
        source.error(format!("the file is cut off at byte {}; download or export it again", bytes.len()))
    })?;
    Ok((json, chunk(20 + json.len())))
}

pub struct Data<'a> {
    root: &'a Root,
    buffers: Vec<Cow<'a, [u8]>>,
}

impl<'a> Data<'a> {
    pub fn load(root: &'a Root, chunk: Option<&'a [u8]>, source: &Source<'a>) -> Result<Self> {
        let mut buffers = Vec::new();
        for (index, buffer) in root.buffers.iter().enumerate() {
            let refuse = |problem: &str| source.error(format!("buffers[{index}] {problem}"));
            let bytes = match buffer.uri.as_deref() {
                None => Cow::from(chunk.unwrap_or_default()),
                Some(uri) if uri.starts_with("data:") => {
                    let encoded = uri.split_once(";base64,").map(|(_, encoded)| encoded.trim_end_matches('='));
                    let bytes = encoded.and_then(|encoded| STANDARD_NO_PAD.decode(encoded).ok());
                    bytes.ok_or_else(|| refuse("is not valid base64; export the model again"))?.into()
                }
                Some(uri) => {
                    let path = percent_decode_str(uri).decode_utf8_lossy();
                    if !stays_below(&path) {
                        let uri = excerpt(uri);
                        return Err(refuse(&format!("is at {uri}, outside the model's folder; export one .glb file")));
                    }
                    source.files.get(&Files::beside(Some(source.name), &path))?.into()
                }
            };
            if bytes.len() < buffer.byte_length {
                let (found, wanted) = (bytes.len(), buffer.byte_length);
                return Err(refuse(&format!("is cut off at byte {found} of {wanted}; download or export it again")));
            }
            buffers.push(bytes);
        }
        Ok(Self { root, buffers })
    }

    /// The elements of an accessor that must be a `SCALAR` (N = 1) or a `VEC3`. The caller bounds its count.
    pub fn elements<const N: usize>(&self, index: usize) -> Checked<Vec<[f64; N]>> {
        let accessor = item(&self.root.accessors, index, "accessors")?;
        let shape = if N == 1 { "SCALAR" } else { "VEC3" };
        if accessor.shape != shape {
            return Err(format!("accessors[{index}] is {} where a {shape} belongs", excerpt(&accessor.shape)));
        }
        self.with_sparse(accessor).ok_or_else(|| format!("accessors[{index}] does not fit the data that it points to"))
    }

    fn with_sparse<const N: usize>(&self, accessor: &Accessor) -> Option<Vec<[f64; N]>> {
        let kind = (accessor.component_type, accessor.normalized);
        let mut elements = match accessor.buffer_view {
            Some(view) => self.read(view, accessor.byte_offset, accessor.count, kind)?,
            None => vec![[0.0; N]; accessor.count],
        };
        if let Some(sparse) = &accessor.sparse {
            let (at, values, count) = (&sparse.indices, &sparse.values, sparse.count.min(accessor.count));
            let indices = self.read(at.buffer_view, at.byte_offset, count, (at.component_type, false))?;
            let values = self.read(values.buffer_view, values.byte_offset, count, kind)?;
            for ([index], value) in indices.into_iter().zip(values) {
                *elements.get_mut(index as usize)? = value;
            }
        }
        Some(elements)
    }

    fn read<const N: usize>(
        &self,
        view: usize,
        offset: usize,
        count: usize,
        (component_type, normalized): (u32, bool),
    ) -> Option<Vec<[f64; N]>> {
        type Decode = fn(&[u8]) -> f64;
        let (size, full_scale, decode): (usize, f64, Decode) = match component_type {
            5120 => (1, 127.0, |b| (b[0] as i8).into()),
            5121 => (1, 255.0, |b| b[0].into()),
            5122 => (2, 32767.0, |b| i16::from_le_bytes([b[0], b[1]]).into()),
            5123 => (2, 65535.0, |b| u16::from_le_bytes([b[0], b[1]]).into()),
            5125 => (4, 1.0, |b| u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()),
            5126 => (4, 1.0, |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()),
            _ => return None,
        };
        let divisor = if normalized { full_scale } else { 1.0 };
        let view = self.root.buffer_views.get(view)?;
        let bytes = self.buffers.get(view.buffer)?.get(view.byte_offset..)?.get(..view.byte_length)?.get(offset..)?;
        let stride = view.byte_stride.filter(|stride| *stride > 0).unwrap_or(N * size);
        let element = |index: usize| {
            let bytes = bytes.get(index.checked_mul(stride)?..)?.get(..N * size)?;
            Some(std::array::from_fn(|axis| decode(&bytes[axis * size..]) / divisor))
        };
        (0..count).map(element).collect()
    }
}
