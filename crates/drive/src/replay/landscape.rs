//! The world that a recording is played in.

use crate::recording::survey::top;
use crate::{Setup, load_world};
use glam::DVec2;
use skidpad_record::{Ground, Scene, Tile};
use skidpad_spec::{Files, Result};
use skidpad_world::{Surface, World};
use std::fmt::Write;
use std::sync::Arc;

/// A world that is built again may miss the recorded heights by this much, m, at all but a few places.
const TOLERANCE: f64 = 0.05;
/// A stand-in has about this many vertices at most.
const MOST_VERTICES: usize = 250_000;

pub struct Landscape {
    pub setup: Setup,
    pub world: Arc<World>,
    /// Its surfaces in the recording's order, which a stand-in or a later release need not share.
    pub surfaces: Vec<Surface>,
    /// It is made of the recorded ground alone.
    pub is_stand_in: bool,
}

impl Landscape {
    /// The scene's world, built again from the recording's `files`. If this release cannot build it, or builds it
    /// otherwise, the `ground` that was visited stands in, as a new file whose name holds `number`.
    pub fn new(scene: &Scene, ground: &Ground, files: &mut Files, number: usize) -> Result<Self> {
        if let Ok(setup) = serde_json::from_value::<Setup>(scene.landscape.clone())
            && let Ok(world) = load_world(&setup, files)
            && agrees(&world, ground)
        {
            return Ok(Self::of(scene, setup, world, false));
        }
        let (mesh, scenario) = (format!("recorded-ground-{number}.obj"), format!("recorded-ground-{number}.toml"));
        files.insert(&mesh, obj(scene, ground).into_bytes());
        let world = format!("kind = 'scenario'\n[vehicle]\n[world]\nground = {{ file = '{mesh}', up = 'z' }}\n");
        files.insert(&scenario, world.into_bytes());
        let setup = Setup { scenario: Some(scenario), ..Setup::default() };
        let world = load_world(&setup, files)?;
        Ok(Self::of(scene, setup, world, true))
    }

    fn of(scene: &Scene, setup: Setup, world: World, is_stand_in: bool) -> Self {
        let named = |name: &str| world.surfaces().iter().find(|it| it.name == name).or(world.surfaces().first());
        let surfaces = scene.surfaces.iter().filter_map(|it| named(&it.name).cloned()).collect();
        Self { setup, world: world.into(), surfaces, is_stand_in }
    }
}

fn agrees(world: &World, ground: &Ground) -> bool {
    let places =
        ground.tiles().flat_map(|tile| (0..Tile::SIDE).step_by(5).map(|along| tile.place() + f64::from(along)));
    let misses = Vec::from_iter(places.filter_map(|at| Some((top(world, at).z - ground.spot(at)?.height).abs())));
    misses.iter().filter(|&&miss| miss > TOLERANCE).count() * 20 <= misses.len()
}

/// Materials are named as the surfaces are, which is how a mesh picks them.
fn obj(scene: &Scene, ground: &Ground) -> String {
    let fits = |step: &usize| ground.tiles().len() * Tile::SAMPLES <= MOST_VERTICES * step * step;
    let step = [1, 2, 4, 8, 16].into_iter().find(fits).unwrap_or(32);
    let (mut text, mut material) = (String::new(), None);
    for tile in ground.tiles() {
        let along = || (0..Tile::SIDE).step_by(step).map(f64::from);
        for at in along().flat_map(|y| along().map(move |x| tile.place() + DVec2::new(x, y))) {
            let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| at + corner * step as f64);
            let [Some(a), Some(b), Some(c), Some(d)] = corners.map(|corner| ground.spot(corner)) else { continue };
            if material.replace(a.surface) != Some(a.surface) {
                let name = scene.surfaces.get(usize::from(a.surface)).and_then(|it| it.name.split_whitespace().next());
                _ = writeln!(text, "usemtl {}", name.unwrap_or("dirt"));
            }
            for (corner, spot) in corners.iter().zip([a, b, c, d]) {
                _ = writeln!(text, "v {} {} {:.2}", corner.x, corner.y, spot.height);
            }
            text += "f -4 -3 -2 -1\n";
        }
    }
    text
}
