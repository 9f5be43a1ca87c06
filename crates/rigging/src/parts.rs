//! Reads `[mesh]` and each body's `parts`, and puts their triangles in place.

use crate::axes::Axes;
use crate::geometry::{Bounds, rotation};
use crate::keys::{At, listed};
use crate::shelf::Shelf;
use crate::solid::{Color, Primitive, Solid, Use};
use glam::{DMat3, DVec3, dvec3};
use skidpad_import::Assembly;
use skidpad_spec::unit::{ANGLE, LENGTH, NUMBER, Sign};
use skidpad_spec::{Result, suggest};
use std::rc::Rc;

const FORMS: [&str; 5] = ["node", "file", "box", "cylinder", "sphere"];
const PLACING: [&str; 7] = ["at", "turn", "scale", "mirror", "color", "use", "friction"];
const MOST_PARTS: usize = 2000;

enum Form {
    /// With all below it that no other part names.
    Node(usize),
    /// All nodes that no other part names.
    Rest,
    File(String),
    Plain(Primitive),
}

struct Part<'a> {
    body: usize,
    form: Form,
    /// A table of its keys, or else the place to blame.
    at: At<'a>,
}

/// The vehicle's `[mesh]`.
pub struct Model {
    file: Option<(String, Rc<Assembly>)>,
    /// Meters for each of its units.
    pub scale: f64,
    pub axes: Axes,
}

/// The solids of each of the file's bodies, in meters along the design axes, about the model's own origin.
pub fn gather(
    root: &At,
    shelf: &mut Shelf,
    is_whole: bool,
    warnings: &mut Vec<String>,
) -> Result<(Model, Vec<Vec<Solid>>)> {
    let (mesh, bodies) = (root.get("mesh"), root.list("body"));
    let mut model = Model { file: None, scale: 1.0, axes: Axes::DESIGN };
    if let Some(mesh) = &mesh {
        mesh.only(&["file", "scale", "up", "forward", "density", "notes"])?;
        model.scale = mesh.quantity("scale", &LENGTH, Sign::Positive)?.unwrap_or(1.0);
        model.file = mesh.get("file").map(|file| open_model(&file, shelf)).transpose()?;
    }
    let mut parts = Vec::new();
    for (index, body) in bodies.iter().enumerate() {
        for at in body.list("parts") {
            parts.push(Part { body: index, form: model.form(&at)?, at });
        }
        if parts.len() > MOST_PARTS {
            return Err(body.error(format!("a vehicle may have {MOST_PARTS} parts; join some into one mesh")));
        }
        if body.has("parts") || model.file.is_none() {
            continue;
        }
        let at = body.get("name").unwrap_or_else(|| body.clone());
        match model.node(body.name("name"), &at) {
            _ if index == 0 && is_whole => parts.push(Part { body: index, form: Form::Rest, at }),
            Ok(node) => parts.push(Part { body: index, form: Form::Node(node), at }),
            Err(_) if body.has("center") && body.has("inertia") => {}
            Err(error) => return Err(at.error(format!("this body names no `parts`, and {}", error.message))),
        }
    }
    // A host adds one missing file and tries again, so all are asked for before any is read.
    for part in &parts {
        if let Form::File(name) = &part.form {
            shelf.files.get(name)?;
        }
    }
    let owners = model.owners(&parts, warnings);
    model.axes = model.find_axes(root, &parts, shelf, warnings)?;

    let mut solids = Vec::from_iter(bodies.iter().map(|_| Vec::new()));
    for part in &parts {
        let made = model.solids(part, &owners, shelf)?;
        if made.is_empty() && !matches!(part.form, Form::Rest) {
            return Err(part.at.error("this node has no triangles, beside those of nodes that other parts name"));
        }
        solids[part.body].extend(made);
    }
    Ok((model, solids))
}

fn locate(at: &At) -> Result<String> {
    match skidpad_import::is_mesh(at.text()?) {
        true => at.doc.locate_file(&at.key),
        false => Err(at.error("Skidpad reads models from glTF (.gltf, .glb), OBJ and STL; export it as one of those")),
    }
}

fn open_model(at: &At, shelf: &mut Shelf) -> Result<(String, Rc<Assembly>)> {
    let name = locate(at)?;
    let assembly = shelf.open(&name)?;
    match &assembly.duplicates()[..] {
        [] => Ok((name, assembly.clone())),
        names => Err(at.error(format!("in {name}, several nodes are named {}; give each its own name", listed(names)))),
    }
}

impl Model {
    fn node(&self, name: &str, at: &At) -> Result<usize> {
        let Some((file, assembly)) = &self.file else {
            return Err(at.error(format!("`{name}` would be a node, but no model is named; add `mesh.file`")));
        };
        assembly.nodes.iter().position(|node| node.name == name && !name.is_empty()).ok_or_else(|| {
            let names = Vec::from_iter(assembly.nodes.iter().map(|node| &node.name).filter(|name| !name.is_empty()));
            let nearest = Some(suggest(name, &names)).filter(|it| it.starts_with("did you mean"));
            let known = match names.is_empty() {
                true => "none of its nodes has a name".to_owned(),
                false => format!("its nodes are {}", listed(&names)),
            };
            at.error(format!(
                "{file} has no node `{name}`; {known}{}",
                nearest.map_or(String::new(), |it| format!("; {it}"))
            ))
        })
    }

    /// The point at `key`. A node's name stands for its origin, or for its middle where the format keeps no origins.
    pub fn point(&self, table: &At, key: &str) -> Result<Option<DVec3>> {
        let Some(at) = table.get(key).filter(|at| at.value.is_str()) else {
            return table.quantity(key, &LENGTH, Sign::Any);
        };
        let node = self.node(at.text()?, &at)?;
        let point = self
            .file
            .as_ref()
            .map(|(_, model)| model.nodes[node].origin.unwrap_or_else(|| extent(model, node).middle()));
        Ok(point.map(|point| self.axes.design_from_model() * point * self.scale))
    }

    fn form(&self, at: &At) -> Result<Form> {
        if let Some(name) = at.value.as_str() {
            return match self.node(name, at) {
                Err(_) if skidpad_import::is_mesh(name) || name.ends_with(".dae") => locate(at).map(Form::File),
                node => node.map(Form::Node),
            };
        }
        at.only(&[&FORMS[..], &PLACING].concat())?;
        if FORMS.iter().filter(|key| at.has(key)).count() != 1 {
            return Err(at.error(format!("a part has exactly one of {}", listed(&FORMS))));
        }
        if let Some(node) = at.get("node") {
            return self.node(node.text()?, &node).map(Form::Node);
        }
        if let Some(file) = at.get("file") {
            return locate(&file).map(Form::File);
        }
        if let Some(scale) = at.get("scale") {
            return Err(scale.error("only a mesh is scaled; give this shape its size"));
        }
        let size = at.quantity("box", &LENGTH, Sign::Positive)?.map(Primitive::Box);
        let drum = at.quantity("cylinder", &LENGTH, Sign::Positive)?;
        let drum = drum.map(|[radius, length]: [f64; 2]| Primitive::Cylinder { radius, length });
        let radius = at.quantity("sphere", &LENGTH, Sign::Positive)?.unwrap_or_default();
        Ok(Form::Plain(size.or(drum).unwrap_or(Primitive::Sphere(radius))))
    }

    /// For each node, the nearest one at or above it that a part names.
    fn owners(&self, parts: &[Part], warnings: &mut Vec<String>) -> Vec<Option<usize>> {
        let Some((file, assembly)) = &self.file else { return Vec::new() };
        let mut owners = vec![None; assembly.nodes.len()];
        for part in parts {
            if let Form::Node(node) = part.form {
                owners[node] = Some(node);
            }
        }
        let mut unused = Vec::new();
        for (index, node) in assembly.nodes.iter().enumerate() {
            owners[index] = owners[index].or_else(|| owners[node.parent?]);
            if owners[index].is_none() && !node.runs.is_empty() {
                unused.push(if node.name.is_empty() { "(unnamed)" } else { &node.name });
            }
        }
        if !unused.is_empty() && !parts.iter().any(|part| matches!(part.form, Form::Rest)) {
            warnings.push(format!("{file}: no body has {} among its parts, so that is left out", listed(&unused)));
        }
        owners
    }

    fn find_axes(&self, root: &At, parts: &[Part], shelf: &mut Shelf, warnings: &mut Vec<String>) -> Result<Axes> {
        let (bodies, wheels) = (root.list("body"), root.list("wheel"));
        let mut first = self.file.as_ref().map(|(name, _)| name);
        // Only wheels that stand where the model has them tell anything.
        let mut boxes = vec![Vec::new(); bodies.len()];
        for part in parts {
            let is_wheel = wheels.iter().any(|wheel| wheel.name("body") == bodies[part.body].name("name"));
            let is_telling = is_wheel && ["at", "turn", "mirror"].iter().all(|key| !part.at.has(key));
            if let Form::File(name) = &part.form {
                first = first.or(Some(name));
            }
            let found = match (&part.form, &self.file) {
                (Form::Node(node), Some((_, assembly))) if is_telling => extent(assembly, *node),
                (Form::File(name), _) if is_telling => Bounds::of(shelf.open(name)?.mesh.positions.iter().copied()),
                _ => continue,
            };
            boxes[part.body].extend([found.least, found.most].into_iter().filter(|corner| corner.is_finite()));
        }
        let boxes = Vec::from_iter(boxes.into_iter().filter(|corners| !corners.is_empty()).map(Bounds::of));
        let is_z_up = first.is_none_or(|name| name.to_ascii_lowercase().ends_with(".stl"));
        Axes::of(root.get("mesh").as_ref(), if is_z_up { DVec3::Z } else { DVec3::Y }, &boxes, warnings)
    }

    fn solids(
        &self,
        Part { form, at: part, .. }: &Part,
        owners: &[Option<usize>],
        shelf: &mut Shelf,
    ) -> Result<Vec<Solid>> {
        let mirror = DMat3::from_diagonal(dvec3(1.0, if part.switch("mirror")? { -1.0 } else { 1.0 }, 1.0));
        let turn = mirror * part.quantity("turn", &ANGLE, Sign::Any)?.map_or(DMat3::IDENTITY, rotation);
        let at = mirror * self.point(part, "at")?.unwrap_or_default();
        let scale = match part.get("scale").is_some_and(|scale| scale.value.is_array()) {
            true => part.quantity("scale", &LENGTH, Sign::Any)?,
            false => part.quantity("scale", &LENGTH, Sign::Positive)?.map(DVec3::splat),
        };
        let place =
            turn * self.axes.design_from_model() * DMat3::from_diagonal(scale.unwrap_or(DVec3::splat(self.scale)));
        let model = self.file.as_ref().map_or("", |(name, _)| name);
        let mut solids = match form {
            Form::Node(node) => shelf.take(model, &|other| owners[other] == Some(*node), place, at)?,
            Form::Rest => shelf.take(model, &|other| owners[other].is_none(), place, at)?,
            Form::File(name) => shelf.take(name, &|_| true, place, at)?,
            Form::Plain(primitive) => {
                let solid = Solid::of_primitive(*primitive, turn, at);
                shelf.count(solid.triangles.len()).map_err(|message| part.error(message))?;
                vec![solid]
            }
        };
        let color = part.get("color").map(|at| color(&at)).transpose()?;
        let used = part
            .choice("use", &["both", "look", "hull"])?
            .map_or(Use::Both, |it| [Use::Both, Use::Look, Use::Hull][it]);
        let friction = part.quantity("friction", &NUMBER, Sign::NonNegative)?;
        for solid in &mut solids {
            (solid.used, solid.friction) = (used, friction);
            solid.colors.iter_mut().for_each(|own| *own = color.or(*own));
        }
        Ok(solids)
    }
}

fn extent(assembly: &Assembly, node: usize) -> Bounds {
    let (_, least, most) = assembly.extents()[node];
    Bounds { least, most }
}

fn color(at: &At) -> Result<Color> {
    let digits = at.text()?.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
    let [_, red, green, blue] = digits
        .and_then(|digits| u32::from_str_radix(digits, 16).ok())
        .ok_or_else(|| at.error("write a color as \"#rrggbb\""))?
        .to_be_bytes();
    Ok([red, green, blue])
}
