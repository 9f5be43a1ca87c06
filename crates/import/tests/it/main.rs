//! Each reader on small files made here, and on the public samples where they are present.

mod ascii;
mod geotiff;
mod gltf;
mod map_samples;
mod obj;
mod opendrive;
mod osm;
mod samples;
mod worlds;

use skidpad_import::{Chart, MapOptions, Terrain, read_map, read_terrain};
use skidpad_spec::{Files, Result};
use skidpad_world::{HeightGrid, Survey, TriangleMesh};

fn files(named: &[(&str, &[u8])]) -> Files {
    let mut files = skidpad_content::files();
    named.iter().for_each(|&(name, bytes)| files.insert(name, bytes));
    files
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Terrain> {
    read_terrain(name, &files(&[(name, bytes.as_ref())]), None, 1.0)
}

fn grid(terrain: Result<Terrain>) -> HeightGrid {
    match terrain.unwrap().survey {
        Survey::Grid(grid) => grid,
        Survey::Mesh(_) => panic!("read a mesh where a grid belongs"),
    }
}

fn mesh(terrain: Result<Terrain>) -> TriangleMesh {
    match terrain.unwrap().survey {
        Survey::Mesh(mesh) => mesh,
        Survey::Grid(_) => panic!("read a grid where a mesh belongs"),
    }
}

/// The file is refused, by name, with a message that holds `words`.
#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, words: &str) {
    let message = read(name, bytes).map(drop).expect_err(words).to_string();
    assert!(message.starts_with(name) && message.contains(words), "expected `{words}` in: {message}");
}

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N], tolerance: f64) {
    let is_near = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= tolerance);
    assert!(is_near, "found {found:?}, expected {expected:?} within {tolerance}");
}

fn chart(name: &str, bytes: impl AsRef<[u8]>) -> Result<Chart> {
    let mut files = Files::default();
    files.insert(name, bytes.as_ref());
    read_map(name, &files, MapOptions::default())
}

#[track_caller]
fn assert_map_refused(name: &str, bytes: impl AsRef<[u8]>, words: &[&str]) {
    let message = chart(name, bytes).map(drop).expect_err(&words.concat()).to_string();
    assert!(
        message.starts_with(name) && words.iter().all(|it| message.contains(it)),
        "expected {words:?} in: {message}"
    );
}

fn assert_map_survives_damage(name: &str, bytes: &[u8]) {
    for damaged in damaged(bytes) {
        match chart(name, damaged) {
            Ok(chart) => assert!(chart.map.layout.roads.iter().all(|road| road.point(0.0, 1.0).is_finite())),
            Err(error) => assert!(error.file.is_some()),
        }
    }
}

/// With every cut, and with each byte changed in several ways.
fn damaged(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let cuts = (0..bytes.len()).map(|length| bytes[..length].to_vec());
    let changed = |at: usize, byte| [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
    let changes = (0..bytes.len()).flat_map(move |at| [0, 1, b'-', b'0', b'9', 0xFF].map(|byte| changed(at, byte)));
    cuts.chain(changes)
}

/// No cut and no changed byte makes a reader panic, and whatever it does accept is fit to build on.
fn assert_survives_damage(name: &str, bytes: &[u8]) {
    for damaged in damaged(bytes) {
        match read(name, damaged).map(|terrain| terrain.survey) {
            Ok(Survey::Grid(grid)) => {
                assert_eq!(grid.heights.len(), grid.columns * grid.rows);
                assert!(grid.cell.iter().all(|size| *size > 0.0) && !grid.heights.iter().any(|h| h.is_infinite()));
            }
            Ok(Survey::Mesh(mesh)) => {
                assert!(mesh.triangles.iter().flatten().all(|&index| mesh.positions[index as usize].is_finite()));
            }
            Err(error) => assert!(error.file.is_some()),
        }
    }
}

#[test]
fn downloads_that_are_not_terrain_are_named_for_what_they_are() {
    assert_refused("a.tif", b"", "empty");
    assert_refused("a.tif", b"PK\x03\x04....", "unpack");
    assert_refused("a.obj", b"\n<!DOCTYPE html><html>", "web page");
    assert_refused("a.glb", b"version https://git-lfs.github.com/spec/v1", "git lfs pull");
    assert_refused("a.png", b"\x89PNG\r\n", "picture");
    assert_refused("a.las", b"LASF", "GeoTIFF (.tif)");
    assert_refused("a.tif", b"hello", "not a TIFF");
    assert_refused("a.obj", b"\x64\x86\x05\0", "no vertices");
}
