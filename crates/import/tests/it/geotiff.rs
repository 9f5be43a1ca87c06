use std::io::{Cursor, Write};

use tiff::encoder::{Compression, DeflateLevel, Predictor, TiffEncoder, colortype};
use tiff::tags::Tag;

use crate::{assert_near, assert_refused, assert_survives_damage, grid, read};

const HEIGHTS: [f32; 6] = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0];

/// A little-endian TIFF, put together tag by tag. It starts as 3 by 2 floats in 2 by 5 m cells.
#[derive(Clone)]
struct File {
    data: Vec<u8>,
    /// Each tag's type, count and value.
    tags: std::collections::BTreeMap<u16, (u16, usize, Vec<u8>)>,
}

impl File {
    fn new() -> Self {
        let file = Self { data: HEIGHTS.iter().flat_map(|height| height.to_le_bytes()).collect(), tags: [].into() };
        let image = [(256, 3), (257, 2), (258, 32), (262, 1), (273, 8), (278, 2), (279, 24), (339, 3)];
        let file = image.iter().fold(file, |file, &(tag, value)| file.shorts(tag, &[value]));
        file.doubles(33550, &[2.0, 5.0, 0.0]).tie(5e5, 5e6).keys(&[(1024, 1)])
    }

    fn tag(mut self, tag: u16, kind: u16, count: usize, bytes: impl IntoIterator<Item = u8>) -> Self {
        self.tags.insert(tag, (kind, count, bytes.into_iter().collect()));
        self
    }

    fn shorts(self, tag: u16, values: &[u16]) -> Self {
        self.tag(tag, 3, values.len(), values.iter().flat_map(|value| value.to_le_bytes()))
    }

    fn doubles(self, tag: u16, values: &[f64]) -> Self {
        self.tag(tag, 12, values.len(), values.iter().flat_map(|value| value.to_le_bytes()))
    }

    fn text(self, tag: u16, text: &str) -> Self {
        self.tag(tag, 2, text.len() + 1, text.bytes().chain([0]))
    }

    fn without(mut self, tags: &[u16]) -> Self {
        self.tags.retain(|tag, _| !tags.contains(tag));
        self
    }

    fn tie(self, x: f64, y: f64) -> Self {
        self.doubles(33922, &[0.0, 0.0, 0.0, x, y, 0.0])
    }

    fn keys(self, keys: &[(u16, u16)]) -> Self {
        let entries = keys.iter().flat_map(|&(key, value)| [key, 0, 1, value]);
        self.shorts(34735, &[1, 1, 0, keys.len() as u16].into_iter().chain(entries).collect::<Vec<_>>())
    }

    fn bytes(&self) -> Vec<u8> {
        let (mut body, mut directory) = (self.data.clone(), (self.tags.len() as u16).to_le_bytes().to_vec());
        for (tag, (kind, count, value)) in &self.tags {
            let mut field = (8 + body.len() as u32).to_le_bytes();
            match value.len() {
                0..=4 => _ = field.as_mut_slice().write(&[value, &[0; 4][..]].concat()),
                _ => body.extend(value),
            }
            directory
                .extend([&tag.to_le_bytes()[..], &kind.to_le_bytes(), &(*count as u32).to_le_bytes(), &field].concat());
        }
        [b"II*\0", &(8 + body.len() as u32).to_le_bytes()[..], &body, &directory, &[0; 4]].concat()
    }

    fn grid(&self) -> skidpad_world::HeightGrid {
        grid(read("a.tif", self.bytes()))
    }
}

#[test]
fn compressions_predictors_and_types_give_the_same_heights() {
    macro_rules! check {
        ($color:ty, $sample:ty, $predictor:expr) => {
            let deflate = Compression::Deflate(DeflateLevel::Fast);
            for compression in [Compression::Uncompressed, Compression::Lzw, deflate, Compression::Packbits] {
                let heights: Vec<u8> = (0..35).map(|index| index * 7 % 101).collect();
                let mut file = Cursor::new(Vec::new());
                let encoder = TiffEncoder::new(&mut file).unwrap();
                let mut encoder = encoder.with_compression(compression).with_predictor($predictor);
                let mut image = encoder.new_image::<$color>(5, 7).unwrap();
                image.rows_per_strip(3).unwrap();
                image.encoder().write_tag(Tag::ModelPixelScaleTag, &[2.0, 5.0, 0.0][..]).unwrap();
                image.write_data(&heights.iter().map(|&height| height as $sample).collect::<Vec<_>>()).unwrap();
                let grid = grid(read("a.tif", file.into_inner()));
                assert_eq!((grid.columns, grid.rows, grid.cell), (5, 7, [2.0, 5.0]));
                assert!(grid.heights.into_iter().eq(heights.into_iter().map(f32::from)));
            }
        };
    }
    check!(colortype::GrayI8, i8, Predictor::None);
    check!(colortype::Gray16, u16, Predictor::Horizontal);
    check!(colortype::GrayI16, i16, Predictor::Horizontal);
    check!(colortype::GrayI32, i32, Predictor::None);
    check!(colortype::Gray32Float, f32, Predictor::None);
    check!(colortype::Gray64Float, f64, Predictor::None);
}

#[test]
fn tiles_may_overhang_the_edge_or_be_left_out() {
    // 20 by 20 cells in four tiles of 16 by 16; each holds its own number, and the last is absent.
    let mut file = File::new().without(&[273, 278, 279, 339]).shorts(258, &[8]);
    file.data = [[1; 256], [2; 256], [3; 256]].concat();
    let file = [(256, 20), (257, 20), (322, 16), (323, 16)].iter().fold(file, |file, &(tag, n)| file.shorts(tag, &[n]));
    let heights = file.shorts(324, &[8, 264, 520, 0]).shorts(325, &[256, 256, 256, 0]).grid().heights;
    assert_eq!([heights[15], heights[16], heights[15 * 20 + 19], heights[16 * 20]], [1.0, 2.0, 2.0, 3.0]);
    assert_eq!(heights.iter().filter(|height| height.is_nan()).count(), 16);
}

#[test]
fn zstd_with_the_floating_point_predictor_is_undone() {
    let predict = |row: &[f32]| {
        let planes: Vec<u8> =
            (0..4).flat_map(|byte| row.iter().map(move |height| height.to_be_bytes()[byte])).collect();
        std::iter::once(planes[0])
            .chain(planes.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])))
            .collect::<Vec<_>>()
    };
    let rows: Vec<u8> = HEIGHTS.chunks(3).flat_map(predict).collect();
    let data = ruzstd::encoding::compress_to_vec(&rows[..], ruzstd::encoding::CompressionLevel::Fastest);
    let file = File::new().shorts(259, &[50_000]).shorts(317, &[3]).shorts(279, &[data.len() as u16]);
    let file = File { data, ..file };
    assert_eq!(file.grid().heights, HEIGHTS);
    assert_survives_damage("a.tif", &file.bytes());
}

#[test]
fn north_comes_first_however_the_file_is_laid_out() {
    let by_matrix = |x: f64, y: f64| {
        let matrix = [x, 0.0, 0.0, 5e5, 0.0, y, 0.0, 5e6, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0];
        let grid = File::new().without(&[33550, 33922]).doubles(34264, &matrix).grid();
        assert_eq!(grid.cell, [2.0, 5.0]);
        grid.heights
    };
    assert_eq!(File::new().grid().heights, HEIGHTS);
    assert_eq!(by_matrix(2.0, -5.0), HEIGHTS);
    assert_eq!(by_matrix(2.0, 5.0), [4.0, 5.0, 6.0, 1.0, 2.0, 3.0]);
    assert_eq!(by_matrix(-2.0, -5.0), [3.0, 2.0, 1.0, 6.0, 5.0, 4.0]);
    assert_eq!(by_matrix(-2.0, 5.0), [6.0, 5.0, 4.0, 3.0, 2.0, 1.0]);
}

#[test]
fn degrees_and_web_mercator_become_meters_on_the_ground() {
    // On WGS 84 at 60 degrees, a degree is 55,800 m east and 111,412 m north. Both grids are centered there.
    let degrees = File::new().doubles(33550, &[0.5, 0.5, 0.0]);
    assert_near(degrees.clone().tie(10.0, 60.5).keys(&[(1024, 2)]).grid().cell, [27_900.0, 55_706.0], 0.5);
    assert_near(degrees.tie(10.0, 60.25).keys(&[(1024, 2), (1025, 2)]).grid().cell, [27_900.0, 55_706.0], 0.5);
    let mercator = File::new().tie(0.0, 8_399_738.0).keys(&[(1024, 1), (3072, 3857)]);
    assert_near(mercator.grid().cell, [1.0, 2.5], 1e-4);
}

#[test]
fn units_scale_and_offset_are_applied() {
    let first = |file: File| [file.grid().cell[0], file.grid().heights[0].into()];
    assert_near(first(File::new().keys(&[(1024, 1), (3076, 9002)])), [0.6096, 0.3048], 1e-7);
    assert_near(first(File::new().keys(&[(1024, 1), (3076, 9003), (4099, 9001)])), [0.609_601_2, 1.0], 1e-7);
    assert_near(first(File::new().keys(&[(1024, 1), (3076, 9001), (4099, 9002)])), [2.0, 0.3048], 1e-7);
    let cited = File::new().text(34737, "NAD83 / Ohio (ftUS)|").shorts(34735, &[1, 1, 1, 1, 1026, 34737, 20, 0]);
    assert!(read("a.tif", File::new().keys(&[(3072, 2227)]).bytes()).unwrap().warnings[0].contains("EPSG:2227"));
    assert_near(first(cited), [0.609_601_2, 0.304_800_6], 1e-7);
    let band = r#"<GDALMetadata><Item name="OFFSET" sample="0" role="offset">100</Item>
        <Item name="SCALE" sample="0" role="scale">0.5</Item></GDALMetadata>"#;
    assert_near(first(File::new().text(42112, band)), [2.0, 100.5], 0.0);
}

#[test]
fn the_no_data_value_is_a_void() {
    let heights = File::new().text(42113, "2").grid().heights;
    assert!(heights[1].is_nan() && heights[2] == 3.0);
}

#[test]
fn a_plain_tiff_is_read_with_a_warning() {
    let terrain = read("a.tif", File::new().without(&[33550, 33922, 34735]).bytes());
    assert!(terrain.as_ref().unwrap().warnings[0].contains("1 m"));
    assert_eq!(grid(terrain).cell, [1.0, 1.0]);
}

#[test]
fn bad_files_are_refused_with_a_remedy() {
    let file = File::new;
    assert_refused("a.tif", &file().bytes()[..60], "cut off");
    assert_refused(
        "a.tif",
        file().shorts(256, &[60_000]).shorts(257, &[60_000]).shorts(278, &[60_000]).bytes(),
        "crop",
    );
    assert_refused("a.tif", file().shorts(259, &[34_887]).bytes(), "COMPRESS=DEFLATE");
    assert_refused(
        "a.tif",
        file().shorts(262, &[2]).shorts(277, &[3]).shorts(258, &[8; 3]).without(&[339]).bytes(),
        "picture",
    );
    assert_refused("a.tif", file().doubles(33550, &[f64::NAN, 1.0, 0.0]).bytes(), "cell size");
    assert_refused("a.tif", file().keys(&[(1024, 2)]).bytes(), "latitude");
    assert_survives_damage("a.tif", &file().text(42113, "2").bytes());
}

/// GDAL wrote this from the formula below. The `tiff` crate's own decoder calls it cut off.
#[test]
fn gdals_lzw_tiles_are_read() {
    let grid = grid(read("a.tif", include_bytes!("../data/lzw_tiles.tif")));
    assert_eq!((grid.columns, grid.rows), (277, 301));
    for (index, height) in grid.heights.into_iter().enumerate() {
        let (x, y) = ((index % 277) as f64, (index / 277) as f64);
        let formula = 50.0 + 30.0 * libm::sin(x / 40.0) * libm::cos(y / 33.0) + x * 0.03 + y * 0.05;
        assert_eq!(f64::from(height), formula.floor());
    }
}
