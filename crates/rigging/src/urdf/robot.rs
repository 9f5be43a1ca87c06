//! What a URDF file says, checked to be a tree.

use super::link::{self, gazebo_color, inertial, origin};
use super::xml::Element;
use crate::keys::listed;
use crate::mass::Mass;
use crate::solid::{Color, Primitive};
use glam::{DAffine3, DVec3, dvec3};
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
            visuals: link::shapes(*tag, "visual", &palette, color)?,
            collisions: link::shapes(*tag, "collision", &[], None)?,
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
