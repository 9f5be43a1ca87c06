//! From a reference to a world.

use skidpad_import::{load_world, world_document};

use crate::{assert_near, files};

/// 100 m square, at 7 m in the middle, and rising 1 m in 20 toward the north.
fn slope() -> String {
    let rows = (0..11).map(|row| format!("{} ", 9.5 - 0.5 * f64::from(row)).repeat(11) + "\n");
    format!("ncols 11\nnrows 11\ncellsize 10\n{}", rows.collect::<String>())
}

#[test]
fn a_bare_terrain_file_is_a_world() {
    let files = files(&[("maps/it's \"a\".asc", slope().as_bytes())]);
    let world = load_world(&world_document(&files, "maps/it's \"a\".asc", None).unwrap(), &files).unwrap();
    assert_near([0.0, 20.0].map(|y| world.top_at(0.0, y).unwrap().z), [7.0, 8.0], 0.02);
}

#[test]
fn a_world_file_finds_its_terrain_beside_it_and_can_scale_it() {
    let world = b"[ground]\nfile = \"a.asc\"\nscale = 2\n";
    let mut files = files(&[("maps/world.toml", world)]);
    let document = world_document(&files, "world.toml", Some("maps/lesson.toml")).unwrap();
    assert_eq!(load_world(&document, &files).map(drop).unwrap_err().needs(), Some("maps/a.asc"));
    files.insert("maps/a.asc", slope().into_bytes());
    assert_near([load_world(&document, &files).unwrap().top_at(0.0, 40.0).unwrap().z], [16.0], 0.02);
}
