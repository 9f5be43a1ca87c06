//! What a URDF file says, checked to be a tree.

use super::xml::Element;
use crate::geometry::rotation;
use crate::keys::listed;
use crate::mass::Mass;
use crate::solid::{Color, Primitive};
use glam::{DAffine3, DMat3, DVec3, dvec3};
use skidpad_spec::{Result, suggest};

const MOST_LINKS: usize = 1000;
const MOST_SHAPES: usize = 2000;
const KINDS: [&str; 6] = ["fixed", "revolute", "continuous", "prismatic", "floating", "planar"];

pub struct Robot {
    pub name: String,
    pub links: Vec<Link>,
    pub joints: Vec<Joint>,
    pub root: usize,
}

pub struct Link {
    pub name: String,
    /// In its own frame, as are its shapes.
    pub mass: Mass,
    pub visuals: Vec<Shape>,
    pub collisions: Vec<Shape>,
    /// Gazebo's.
    pub friction: Option<f64>,
    /// Some mesh of it cannot be read.
    pub has_lost_mesh: bool,
    /// That of a mesh that cannot be read.
    pub lost_color: Option<Color>,
}

#[derive(Clone)]
pub struct Shape {
    pub origin: DAffine3,
    pub form: Form,
    pub color: Option<Color>,
}

#[derive(Clone)]
pub enum Form {
    Plain(Primitive),
    /// `path` is as written, and once the mesh is found, from the URDF file's folder. `file` is then its name.
    Mesh {
        path: String,
        file: String,
        scale: DVec3,
    },
}

#[derive(Default)]
pub struct Joint {
    pub name: String,
    pub is_fixed: bool,
    pub is_hinge: bool,
    pub parent: usize,
    pub child: usize,
    pub origin: DAffine3,
    /// Unit.
    pub axis: DVec3,
    pub range: Option<[f64; 2]>,
    pub effort: Option<f64>,
    pub velocity: Option<f64>,
    pub damping: f64,
    /// Gazebo's spring: its stiffness, and where it is slack.
    pub spring: [f64; 2],
    /// A transmission or a plugin drives it.
    pub is_powered: bool,
    /// It stands at `ratio` × the `leader`'s position + `offset`. A joint that mimics none is its own leader.
    pub leader: usize,
    pub ratio: f64,
    pub offset: f64,
}

pub fn read(robot: Element) -> Result<Robot> {
    let (link_tags, joint_tags) = (Vec::from_iter(robot.children("link")), Vec::from_iter(robot.children("joint")));
    let shapes = || robot.below().filter(|it| it.tag() == "geometry").count();
    if link_tags.is_empty() || link_tags.len().max(joint_tags.len()) > MOST_LINKS || shapes() > MOST_SHAPES {
        let limits = format!("1 to {MOST_LINKS} links, and at most {MOST_SHAPES} shapes");
        return Err(robot.error(format!("a robot may have {limits}; this has {} and {}", link_tags.len(), shapes())));
    }
    let (link_names, joint_names) = (names(&link_tags)?, names(&joint_tags)?);
    let palette =
        Vec::from_iter(robot.below().filter(|it| it.tag() == "material" && it.child("color").is_some()).take(4000));
    let gazebos = Vec::from_iter(robot.children("gazebo").take(4000));
    let gazebo = |name: &str, tag: &str| {
        let mut own = gazebos.iter().filter(|it| it.attribute("reference") == Some(name)).flat_map(|it| it.below());
        own.find(|it| it.tag() == tag).map(|it| it.value())
    };
    let figure = |name: &str, tag: &str| gazebo(name, tag)?.parse::<f64>().ok().filter(|it| it.abs() < 1e9);

    let mut links = Vec::new();
    for (tag, name) in link_tags.iter().zip(&link_names) {
        let color = gazebo(name, "material").and_then(gazebo_color);
        links.push(Link {
            name: (*name).to_owned(),
            mass: tag.child("inertial").map_or(Ok(Mass::NONE), inertial)?,
            visuals: self::shapes(*tag, "visual", &palette, color)?,
            collisions: self::shapes(*tag, "collision", &[], None)?,
            friction: figure(name, "mu1").map(|friction| friction.clamp(0.0, 2.0)),
            has_lost_mesh: false,
            lost_color: None,
        });
    }
    let powered = powered(robot);
    let mut joints = Vec::<Joint>::new();
    for (tag, name) in joint_tags.iter().zip(&joint_names) {
        let spring =
            [figure(name, "springStiffness").unwrap_or(0.0).max(0.0), figure(name, "springReference").unwrap_or(0.0)];
        let joint = Joint { spring, is_powered: powered.contains(name), ..joint(*tag, &link_names, &joint_names)? };
        if let Some(other) = joints.iter().find(|other| other.child == joint.child) {
            let child = link_names[joint.child];
            return Err(
                tag.error(format!("link `{child}` is the child of `{}` already; a link has one parent", other.name))
            );
        }
        joints.push(joint);
    }

    let parent_of =
        Vec::from_iter((0..links.len()).map(|link| joints.iter().find(|it| it.child == link).map(|it| it.parent)));
    if let Some(link) =
        (0..links.len()).find(|&link| (0..links.len()).try_fold(link, |link, _| parent_of[link]).is_some())
    {
        return Err(link_tags[link].error("the joints above this link run in a circle; they must form a tree"));
    }
    let roots = Vec::from_iter((0..links.len()).filter(|&link| parent_of[link].is_none()));
    if let Some(&second) = roots.get(1) {
        let roots = listed(&Vec::from_iter(roots.iter().map(|&link| link_names[link])));
        return Err(
            link_tags[second].error(format!("no joint carries the links {roots}, and only one may be the root"))
        );
    }
    for (index, tag) in joint_tags.iter().enumerate() {
        let (kind, parent) = (tag.needed("type")?, joints[index].parent);
        // A free joint from the world to the robot says only that the robot is free.
        if KINDS[4..].contains(&kind) && (parent != roots[0] || links[parent].mass.mass > 0.0) {
            return Err(
                tag.error(format!("Skidpad has no `{kind}` joint; make it of `prismatic` and `continuous` ones"))
            );
        }
        follow_mimics(&mut joints, index).ok_or_else(|| tag.error("these joints mimic each other in a circle"))?;
    }
    Ok(Robot { name: robot.attribute("name").unwrap_or("Robot").to_owned(), links, joints, root: roots[0] })
}

fn names<'a>(tags: &[Element<'a>]) -> Result<Vec<&'a str>> {
    let mut names = Vec::new();
    for tag in tags {
        let name = tag.needed("name")?;
        if names.contains(&name) {
            return Err(tag.error(format!("a {} named `{name}` exists already; rename one", tag.tag())));
        }
        names.push(name);
    }
    Ok(names)
}

fn origin(owner: Element) -> Result<DAffine3> {
    let Some(origin) = owner.child("origin") else { return Ok(DAffine3::IDENTITY) };
    let turn = rotation(origin.vector("rpy")?.unwrap_or_default());
    Ok(DAffine3::from_mat3_translation(turn, origin.vector("xyz")?.unwrap_or_default()))
}

fn inertial(inertial: Element) -> Result<Mass> {
    let mass = inertial.needed_child("mass")?.sizes("value", 1)?[0];
    let mut entries = [0.0; 9];
    for (entry, name) in entries.iter_mut().zip(["ixx", "ixy", "ixz", "ixy", "iyy", "iyz", "ixz", "iyz", "izz"]) {
        *entry = inertial.child("inertia").map_or(Ok(None), |it| it.number(name))?.unwrap_or(0.0);
    }
    let (frame, own) = (origin(inertial)?, Mass::with_inertia(mass, DVec3::ZERO, DMat3::from_cols_array(&entries)));
    Ok(if mass > 0.0 { own.placed(frame.matrix3, frame.translation) } else { Mass::NONE })
}

fn shapes<'a>(link: Element<'a>, tag: &'a str, palette: &[Element], otherwise: Option<Color>) -> Result<Vec<Shape>> {
    let mut shapes = Vec::new();
    for shape in link.children(tag) {
        let geometry = shape.needed_child("geometry")?;
        let Some(form) = geometry.below().next() else { continue };
        let size = |name| form.sizes(name, 1).map(|sizes| sizes[0].max(1e-4));
        let form = match form.tag() {
            "box" => Form::Plain(Primitive::Box(DVec3::from_slice(&form.sizes("size", 3)?).max(DVec3::splat(1e-4)))),
            "cylinder" => Form::Plain(Primitive::Cylinder { radius: size("radius")?, length: size("length")? }),
            "capsule" => {
                let radius = size("radius")?;
                Form::Plain(Primitive::Cylinder { radius, length: size("length")? + 2.0 * radius })
            }
            "sphere" => Form::Plain(Primitive::Sphere(size("radius")?)),
            "mesh" => {
                let scale = form.number("scale").map(|it| it.map(DVec3::splat));
                let scale = scale.or_else(|_| form.numbers("scale", 4).map(|it| it.map(|it| DVec3::from_slice(&it))));
                let scale = scale.or_else(|_| form.vector("scale"))?;
                Form::Mesh {
                    path: form.needed("filename")?.to_owned(),
                    file: String::new(),
                    scale: scale.unwrap_or(DVec3::ONE),
                }
            }
            other => return Err(form.error(format!("`<{other}>` is no shape; use a box, cylinder, sphere or mesh"))),
        };
        let color = shape.child("material").and_then(|material| {
            let named = || palette.iter().find(|it| it.attribute("name") == material.attribute("name"))?.child("color");
            let rgba = material.child("color").or_else(named)?;
            let rgba = rgba.numbers("rgba", 4).or_else(|_| rgba.numbers("rgba", 3)).ok()??;
            let full = if rgba.iter().any(|channel| *channel > 2.0) { 1.0 } else { 255.0 };
            Some([0, 1, 2].map(|channel| (full * rgba[channel]).round() as u8))
        });
        shapes.push(Shape { origin: origin(shape)?, form, color: color.or(otherwise) });
    }
    Ok(shapes)
}

/// For names such as `Gazebo/DarkGrey`.
fn gazebo_color(name: &str) -> Option<Color> {
    let colors = [
        ("Black", [30, 30, 32]),
        ("DarkGr", [70, 72, 76]),
        ("Grey", [170, 172, 176]),
        ("White", [240, 240, 240]),
        ("Red", [210, 45, 40]),
        ("Green", [50, 160, 70]),
        ("Blue", [45, 95, 205]),
        ("Yellow", [245, 205, 40]),
        ("Orange", [245, 130, 25]),
    ];
    colors.into_iter().find(|(word, _)| name.contains(word)).map(|(_, color)| color)
}

/// The joints that a transmission, `ros2_control` or one of Gazebo's drive plugins names.
fn powered<'a>(robot: Element<'a>) -> Vec<&'a str> {
    let controlled = robot.children("ros2_control").flat_map(|it| it.children("joint"));
    let controlled = controlled.filter(|joint| joint.child("command_interface").is_some());
    let geared = robot.children("transmission").flat_map(|it| it.children("joint"));
    let plugins = robot.children("gazebo").flat_map(|it| it.children("plugin"));
    let plugins =
        plugins.filter(|it| it.attribute("filename").is_some_and(|name| name.to_ascii_lowercase().contains("drive")));
    let named = controlled.chain(geared).filter_map(|joint| joint.attribute("name"));
    named.chain(plugins.flat_map(Element::below).flat_map(|it| it.value().split([',', ' ']))).take(4000).collect()
}

fn joint(tag: Element, links: &[&str], joints: &[&str]) -> Result<Joint> {
    let (name, kind) = (tag.needed("name")?, tag.needed("type")?);
    if !KINDS.contains(&kind) {
        return Err(tag.error(format!("`{kind}` is no type of joint; {}", suggest(kind, KINDS))));
    }
    let find = |tag: Element, what: &str, known: &[&str]| {
        let name = tag.needed(what)?;
        let unknown = || tag.error(format!("there is no {what} `{name}`; {}", suggest(name, known)));
        known.iter().position(|known| *known == name).ok_or_else(unknown)
    };
    let number = |child, name| tag.child(child).map_or(Ok(None), |it| it.number(name));
    let most = |name| number("limit", name).map(|limit| limit.filter(|it| *it > 0.0).map(|it| it.min(1e6)));
    let is_fixed = !KINDS[1..4].contains(&kind);
    let axis = tag.child("axis").map_or(Ok(None), |axis| axis.vector("xyz"))?.unwrap_or(dvec3(1.0, 0.0, 0.0));
    let axis =
        axis.try_normalize().or(is_fixed.then_some(DVec3::X)).ok_or_else(|| tag.error("its axis must not be zero"))?;
    let ends = [number("limit", "lower")?, number("limit", "upper")?];
    let range @ [least, greatest] = ends.map(|end| end.unwrap_or(0.0).clamp(-1e3, 1e3));
    let is_limited = kind != "continuous" && !is_fixed && ends != [None; 2] && greatest - least < 100.0;
    if is_limited && least > greatest {
        return Err(tag.error("its limit's `lower` is above its `upper`; swap them"));
    }
    let mimic = tag.child("mimic").filter(|_| !is_fixed);
    Ok(Joint {
        name: name.to_owned(),
        is_fixed,
        is_hinge: kind != "prismatic",
        parent: find(tag.needed_child("parent")?, "link", links)?,
        child: find(tag.needed_child("child")?, "link", links)?,
        origin: origin(tag)?,
        axis,
        range: is_limited.then_some(range),
        effort: most("effort")?,
        velocity: most("velocity")?,
        damping: number("dynamics", "damping")?.unwrap_or(0.0).max(0.0),
        leader: mimic.map_or_else(|| find(tag, "name", joints), |mimic| find(mimic, "joint", joints))?,
        ratio: number("mimic", "multiplier")?.filter(|_| !is_fixed).unwrap_or(1.0),
        offset: number("mimic", "offset")?.filter(|_| !is_fixed).unwrap_or(0.0),
        ..Joint::default()
    })
}

/// Makes a joint's leader one that mimics none.
fn follow_mimics(joints: &mut [Joint], index: usize) -> Option<()> {
    for _ in 0..joints.len() {
        let Joint { leader, ratio, offset, .. } = joints[joints[index].leader];
        let joint = &mut joints[index];
        if leader == joint.leader {
            return Some(());
        }
        if leader == index {
            break;
        }
        (joint.leader, joint.offset, joint.ratio) = (leader, joint.offset + joint.ratio * offset, joint.ratio * ratio);
    }
    None
}
