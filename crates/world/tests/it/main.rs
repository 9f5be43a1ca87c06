//! The world against closed forms, and against what a user may get wrong.

mod bad_input;
mod drawn_roads;
mod forests;
mod ground;
mod highway;
mod maps;
mod meshes;
mod moon;
mod proving_ground;
mod roads;
mod roughness;
mod shapes;
mod soil;
mod town;
mod valley;
mod weather;

use glam::{DVec2, DVec3};
use skidpad_spec::{Document, Files, Kind, Result};
use skidpad_world::{HeightGrid, Survey, World};

fn document(text: &str) -> Result<Document> {
    Document::from_text(&Files::with_builtins([]), Kind::World, "mine.toml", text)
}

fn try_world(text: &str, survey: Option<Survey>) -> Result<World> {
    World::new(&document(text)?, survey)
}

fn world(text: &str, survey: Option<Survey>) -> World {
    try_world(text, survey).unwrap_or_else(|error| panic!("{error}"))
}

/// `height` sampled as a file would have it, the northern row first.
fn grid([columns, rows]: [usize; 2], cell: [f64; 2], height: impl Fn(DVec2) -> f64) -> Option<Survey> {
    let middle = DVec2::new(columns as f64 - 1.0, rows as f64 - 1.0) / 2.0;
    let point =
        |i: usize| (DVec2::new((i % columns) as f64, (rows - 1 - i / columns) as f64) - middle) * DVec2::from(cell);
    let heights = (0..columns * rows).map(|i| height(point(i)) as f32).collect();
    Some(Survey::Grid(HeightGrid { columns, rows, cell, heights }))
}

/// The height of the field, whatever stands on it.
fn height(world: &World, p: DVec2) -> f64 {
    let touch = world.field(p.extend(0.0)).unwrap();
    -touch.distance / touch.normal.z
}

/// Points spread evenly through the cube from -1 to 1.
fn points(count: u32) -> impl Iterator<Item = DVec3> {
    (1..=count).map(|i| (DVec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5) * f64::from(i)).fract() * 2.0 - 1.0)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
