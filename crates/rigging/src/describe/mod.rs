//! Writes into a copy of the vehicle's document all that its parts imply and it does not state.

mod bodies;
mod wheels;

use crate::geometry::Bounds;
use crate::keys::{At, push, put, remove, shown, table, vector};
use crate::parts::{self, Model};
use crate::shelf::Shelf;
use crate::solid::Solid;
use crate::wheel::Drum;
use crate::{Facts, axes, hull, skin};
use glam::DVec3;
use serde_json::json;
use skidpad_spec::{Document, Files, Result};
use skidpad_vehicle::Skin;
use toml::Value;

/// With one of these, the chassis is not among the file's own bodies.
const TEMPLATES: [&str; 5] = ["quad", "utv", "car", "motorcycle", "whipple"];
/// The lists of the general description whose entries hold points, and the keys of those.
pub const POINTS: [(&str, &[&str]); 5] = [
    ("body", &["center"]),
    ("wheel", &["center"]),
    ("shape", &["from", "to"]),
    ("mount", &["at"]),
    ("person", &["hip", "head", "hand", "foot"]),
];
/// The most shapes that are fitted, and that a vehicle may have.
const MOST_FITTED: usize = 24;
const MOST_SHAPES: usize = 64;
/// A vehicle's longest side, m. Beyond these its unit is wrong.
const SIZES: std::ops::Range<f64> = 0.03..30.0;

pub struct Rigged {
    pub document: Document,
    /// How many bodies the file lists itself. Skins count among those.
    pub bodies: usize,
    pub skins: Vec<Skin>,
    pub warnings: Vec<String>,
    pub facts: Facts,
}

/// The work in progress. Until its last step, points are about the model's own origin.
struct Rig<'a> {
    root: At<'a>,
    files: &'a Files,
    bodies: Vec<At<'a>>,
    model: Model,
    /// Of each body.
    solids: Vec<Vec<Solid>>,
    /// The wheels that have parts: each one's index, its body's, and its size.
    drums: Vec<(usize, usize, Drum)>,
    tree: Value,
    warnings: Vec<String>,
}

/// None if the vehicle has no parts.
pub fn rig(doc: &Document, files: &Files) -> Result<Option<Rigged>> {
    let root = At::root(doc);
    let bodies = root.list("body");
    if !root.has("mesh") && !bodies.iter().any(|body| body.has("parts") || body.has("density")) {
        return Ok(None);
    }
    check_lists(&root)?;
    let notes = root.get("mesh").map(|mesh| mesh.list("notes")).unwrap_or_default();
    let mut warnings = notes.iter().map(|note| note.text().map(str::to_owned)).collect::<Result<Vec<_>>>()?;
    let (mut shelf, is_whole) = (Shelf::new(files), !TEMPLATES.iter().any(|key| root.has(key)));
    let (model, solids) = parts::gather(&root, &mut shelf, is_whole, &mut warnings)?;
    warnings.extend(shelf.warnings());
    drop(shelf);

    let bounds = Bounds::of(solids.iter().flatten().flat_map(Solid::corners).copied());
    let (size, has_chassis) =
        (bounds.size().max_element(), is_whole && solids.first().is_some_and(|it| !it.is_empty()));
    if size >= SIZES.end || has_chassis && size < SIZES.start {
        let remedy = if size > 1.0 { "\"1 mm\"` for a model in millimeters" } else { "1` for a model in meters" };
        let message = format!(
            "the parts span {size:.3} m, which no vehicle does; give the model's unit, as in `mesh.scale = {remedy}"
        );
        return Err(doc.error(if root.has("mesh") { "mesh" } else { "body" }, message));
    }
    let mut rig = Rig { root, files, bodies, model, solids, drums: Vec::new(), tree: doc.value().clone(), warnings };
    rig.size_wheels()?;
    let origin = if has_chassis { rig.origin(&bounds) } else { DVec3::ZERO };
    let mut masses = rig.weigh(origin)?;
    let tires = rig.mount_tires(origin)?;
    let gap = rig.fit_hull(size, &mut masses);
    rig.move_points(origin)?;
    let (skins, drawn) = rig.skins(size, origin);
    remove(&mut rig.tree, "mesh");
    // A built-in look would be drawn through the user's own.
    if has_chassis && doc.file_of("look").is_some_and(|file| Files::is_builtin(&file)) {
        remove(&mut rig.tree, "look");
    }

    let Model { scale, axes, .. } = rig.model;
    let triangles: usize = rig.solids.iter().flatten().map(|solid| solid.triangles.len()).sum();
    let mut facts = Facts::new();
    for (key, value) in [
        ("model_axes", json!({ "scale": scale, "up": axes::name(axes.up), "forward": axes::name(axes.forward) })),
        ("origin", json!(shown(origin))),
        ("size", json!(bounds.size().to_array())),
        ("triangles", json!(triangles)),
        ("triangles_drawn", json!(drawn)),
        ("hull_gap", json!(gap)),
        ("bodies", masses.into_iter().flatten().collect()),
        ("wheel_sizes", tires.into()),
        ("actuators", json!(rig.tree.get("actuator").and_then(Value::as_array).map_or(&[][..], |it| it))),
    ] {
        facts.insert(key.to_owned(), value);
    }
    Ok(Some(Rigged {
        document: doc.with_tree(rig.tree),
        bodies: rig.bodies.len(),
        skins,
        warnings: rig.warnings,
        facts,
    }))
}

/// All that follows indexes these lists, and finds bodies by name.
fn check_lists(root: &At) -> Result<()> {
    let bodies = root.list("body");
    let lists = POINTS.iter().map(|(list, _)| root.get(list)).chain(bodies.iter().map(|body| body.get("joints")));
    if let Some(list) = lists.flatten().find(|it| it.value.as_array().is_none_or(|it| !it.iter().all(Value::is_table)))
    {
        return Err(list.error("write a list of tables, such as `[{ name = \"a\" }]`"));
    }
    if let Some(body) = bodies.get(256) {
        return Err(body.error("a vehicle may have at most 256 bodies"));
    }
    for (index, body) in bodies.iter().enumerate() {
        let name = body.get("name").ok_or_else(|| body.error("the key `name` is missing; add it"))?.text()?;
        if bodies[..index].iter().any(|other| other.name("name") == name) {
            return Err(body.error(format!("a body named `{name}` exists already; rename one")));
        }
    }
    Ok(())
}

impl Rig<'_> {
    fn is_wheel(&self, body: usize) -> bool {
        self.drums.iter().any(|(_, carrier, _)| *carrier == body)
    }

    /// On the ground, amid the wheels. Where some wheel has no parts, its points are in the design frame already.
    fn origin(&self, bounds: &Bounds) -> DVec3 {
        let bottoms = Bounds::of(self.drums.iter().map(|(.., drum)| drum.center.with_z(drum.bottom())));
        match self.root.list("wheel").len() {
            0 => bounds.middle().with_z(bounds.least.z),
            count if count == self.drums.len() => bottoms.middle().with_z(bottoms.least.z),
            _ => DVec3::ZERO,
        }
    }

    /// Fits shapes to each body that is no wheel and has none of its own. Returns the widest gap that is left, m.
    fn fit_hull(&mut self, size: f64, facts: &mut [Option<serde_json::Value>]) -> f64 {
        let stated = self.root.list("shape");
        let is_bare = |body: usize| stated.iter().all(|shape| shape.name("body") != self.bodies[body].name("name"));
        let bare = (0..self.bodies.len()).filter(|&body| is_bare(body) && !self.is_wheel(body));
        let solids = bare.flat_map(|body| self.solids[body].iter().map(move |solid| (body, solid)));
        let taken = stated.len() + stated.iter().filter(|shape| shape.has("mirror")).count();
        let (fitted, gap) = hull::fit(solids.collect(), MOST_FITTED.min(MOST_SHAPES.saturating_sub(taken)), size);
        for (body, facts) in facts.iter_mut().enumerate().filter_map(|(body, facts)| Some((body, facts.as_mut()?))) {
            facts["fitted_shapes"] = fitted.iter().filter(|shape| shape.body == body).count().into();
        }
        for hull::Fitted { body, capsule, friction } in fitted {
            let (body, radius) = (self.bodies[body].name("name").into(), capsule.radius.into());
            let mut shape =
                table([("body", body), ("from", vector(capsule.from)), ("to", vector(capsule.to)), ("radius", radius)]);
            friction.into_iter().for_each(|friction| put(&mut shape, "friction", friction.into()));
            push(&mut self.tree, "shape", shape);
        }
        gap
    }

    /// Measures every point from `origin`, and puts nodes' places for their names.
    fn move_points(&mut self, origin: DVec3) -> Result<()> {
        let before = self.root.doc.with_tree(self.tree.clone());
        let root = At::root(&before);
        let shift = |at: &At, keys: &[&str], table: &mut Value| {
            for key in keys {
                self.model.point(at, key)?.into_iter().for_each(|point| put(table, key, vector(point - origin)));
            }
            Result::Ok(())
        };
        for (list, keys) in POINTS {
            for (index, entry) in root.list(list).iter().enumerate() {
                let table = &mut self.tree[list][index];
                shift(entry, keys, table)?;
                for (number, joint) in entry.list("joints").iter().enumerate().filter(|_| list == "body") {
                    shift(joint, &["at"], &mut table["joints"][number])?;
                }
            }
        }
        root.get("air").map_or(Ok(()), |air| shift(&air, &["center"], &mut self.tree["air"]))
    }

    fn skins(&self, size: f64, origin: DVec3) -> (Vec<Skin>, usize) {
        let (mut skins, count) = skin::skins(&self.solids, &|body| self.is_wheel(body), size);
        skins.iter_mut().for_each(|skin| skin.least = (DVec3::from(skin.least) - origin).into());
        (skins, count)
    }
}
