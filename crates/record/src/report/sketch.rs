//! A figure as a few hundred convex parts, which the page's script projects and paints back to front.

use crate::{Figure, Solid, Wheel};
use glam::{DQuat, DVec3, EulerRot};
use serde::Serialize;
use serde_json::Value;
use std::f64::consts::TAU;

const PLAIN: &str = "#8a8f99";
const TIRE: &str = "#38373a";
const BARK: &str = "#7b6450";
const STONE: &str = "#98928c";
const SKIN: &str = "#c98f68";
const RIM: &str = "#c4c8ce";
const MOST_PARTS: usize = 1500;

/// The convex hull of its points, grown by its radius.
#[derive(Serialize)]
pub struct Part {
    pub color: String,
    pub radius: f32,
    /// Each with the index of the body that carries it.
    pub points: Vec<(usize, [f32; 3])>,
}

/// The person on the body `bareheaded` wears no helmet.
pub fn parts(figure: &Figure, bareheaded: Option<usize>) -> Vec<Part> {
    let mut sketch = Sketch { figure, bareheaded, parts: Vec::new() };
    figure.wheels.iter().for_each(|wheel| sketch.wheel(wheel));
    let tables = |key: &str| figure.look[key].as_object().into_iter().flat_map(|table| table.values());
    tables("group")
        .filter(|group| group["fine"] != true && group["belt"] != true)
        .for_each(|group| sketch.group(group));
    tables("person").for_each(|person| sketch.person(person));
    for shape in figure.shapes.iter().filter(|_| figure.look.is_null()) {
        sketch.add(PLAIN, shape.radius, [shape.from, shape.to].map(|end| (shape.body as usize, end.into())));
    }
    sketch.parts
}

/// With `points` in place of its own.
pub fn solid(solid: &Solid, points: &[DVec3]) -> Part {
    let color = if solid.is_trunk() { BARK } else { STONE }.to_owned();
    Part { color, radius: solid.radius, points: points.iter().map(|&point| (0, rounded(point))).collect() }
}

/// To the millimeter, which keeps the page small.
pub fn rounded(point: DVec3) -> [f32; 3] {
    ((point * 1000.0).round() / 1000.0).as_vec3().into()
}

struct Sketch<'a> {
    figure: &'a Figure,
    bareheaded: Option<usize>,
    parts: Vec<Part>,
}

impl<'a> Sketch<'a> {
    fn add(&mut self, color: &str, radius: f64, points: impl IntoIterator<Item = (usize, DVec3)>) {
        let points: Vec<_> = points.into_iter().map(|(body, point)| (body, rounded(point))).collect();
        if !points.is_empty() && self.parts.len() < MOST_PARTS {
            self.parts.push(Part { color: color.into(), radius: radius as f32, points });
        }
    }

    /// It goes into markup, so nothing but `#rrggbb` will do.
    fn paint(&self, name: &Value) -> Option<&'a str> {
        let color = self.figure.look["paints"][name.as_str()?]["color"].as_str()?;
        let digits = color.strip_prefix('#')?;
        (digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())).then_some(color)
    }

    fn body(&self, name: &Value) -> usize {
        self.figure.bodies.iter().position(|body| *name == body.name).unwrap_or(0)
    }

    fn wheel(&mut self, wheel: &Wheel) {
        let (body, center, axis) = (wheel.body as usize, DVec3::from(wheel.center), DVec3::from(wheel.axis));
        let round = 0.25 * wheel.width.min(wheel.radius);
        let tread = [-1.0, 1.0]
            .map(|side| ring(center + axis * side * (wheel.width / 2.0 - round), axis, wheel.radius - round));
        self.add(TIRE, round, tread.concat().into_iter().map(|point| (body, point)));
        for face in [-0.52, 0.52].map(|side| center + axis * side * wheel.width) {
            let rim = ring(face, axis, wheel.rim_radius);
            self.add(RIM, 0.0, rim.iter().map(|&point| (body, point)));
            // A bar across the rim shows whether the wheel turns.
            let outward = (face - center) * 0.05;
            let ends = [rim[0], rim[rim.len() / 2]].map(|end| (body, face.lerp(end, 0.7) + outward));
            self.add(TIRE, 0.12 * wheel.rim_radius, ends);
        }
    }

    fn group(&mut self, group: &Value) {
        let own = (self.body(&group["body"]), DVec3::ONE);
        let twin = self.figure.look["twins"].get(group["body"].as_str().unwrap_or_default()).unwrap_or(&group["body"]);
        let mirrored = (group["mirror"] == true).then(|| (self.body(twin), MIRROR));
        for (kind, parts) in group.as_object().into_iter().flatten() {
            for part in items(parts) {
                let color = self.paint(&part["paint"]).or(self.paint(&group["paint"])).unwrap_or(PLAIN);
                let (radius, hulls) = hulls(kind, part);
                for (hull, (body, flip)) in
                    hulls.iter().flat_map(|hull| [own].into_iter().chain(mirrored).map(move |side| (hull, side)))
                {
                    self.add(color, radius, hull.iter().map(|&point| (body, point * flip)));
                }
            }
        }
    }

    fn person(&mut self, person: &Value) {
        let body = self.body(&person["body"]);
        let [hips, shoulders, head] = ["hips", "shoulders", "head"].map(|key| point(&person[key]));
        let [jacket, pants, helmet] =
            ["jacket", "pants", "helmet"].map(|key| self.paint(&person["paints"][key]).unwrap_or(PLAIN));
        let across = |middle: DVec3, half: f64| [-half, half].map(|y| (body, middle + DVec3::Y * y));
        self.add(pants, 0.11, across(hips, 0.07));
        self.add(
            jacket,
            0.11,
            [across(hips.lerp(shoulders, 0.2), 0.05), across(shoulders - DVec3::Z * 0.04, 0.1)].concat(),
        );
        match person["bareheaded"] == true || self.bareheaded == Some(body) {
            true => self.add(self.paint(&person["paints"]["skin"]).unwrap_or(SKIN), 0.1, [(body, head)]),
            false => {
                self.add(helmet, 0.135, [(body, head)]);
                let visor = [-0.1, 0.1].map(|y| [DVec3::new(0.06, y, 0.0), DVec3::new(0.11, 0.4 * y, 0.0)]);
                self.add(TIRE, 0.038, visor.concat().into_iter().map(|point| (body, head + point)));
            }
        }
        for (hold, root, half, color, radius) in
            [("hands", shoulders, 0.19, jacket, 0.05), ("feet", hips, 0.1, pants, 0.07)]
        {
            let (end_body, end, bend) =
                (self.body(&person[hold]["body"]), point(&person[hold]["at"]), point(&person[hold]["bend"]));
            let root = root + DVec3::Y * half;
            let joint = root.midpoint(end) + bend.normalize_or_zero() * 3.0 * radius;
            for flip in [DVec3::ONE, MIRROR] {
                let [root, joint, end] = [root, joint, end].map(|point| hips + (point - hips) * flip);
                self.add(color, radius, [(body, root), (body, joint)]);
                self.add(color, 0.85 * radius, [(body, joint), (end_body, end)]);
            }
        }
    }
}

const MIRROR: DVec3 = DVec3::new(1.0, -1.0, 1.0);

/// One of a look's parts as a radius and convex pieces. Links and springs are too thin to show.
fn hulls(kind: &str, part: &Value) -> (f64, Vec<Vec<DVec3>>) {
    let number = |key: &str| part[key].as_f64().unwrap_or_default();
    let [at, half, from, to] =
        [point(&part["at"]), point(&part["size"]) / 2.0, point(&part["from"]), point(&part["to"])];
    let neighbors = |sections: Vec<Vec<DVec3>>| sections.windows(2).map(<[_]>::concat).collect();
    let list = |key: &str| items(&part[key]);
    let pieces = match kind {
        "boxes" => {
            let turn = point(&part["turn"]);
            let rotation = DQuat::from_euler(EulerRot::ZYX, turn.z, turn.y, turn.x);
            let top = if part["taper"].is_array() { point(&part["taper"]).with_z(1.0) } else { DVec3::ONE };
            let face = |scale: DVec3| {
                [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(|[x, y]| DVec3::new(x, y, 1.0) * scale)
            };
            vec![
                [top, DVec3::new(1.0, 1.0, -1.0)]
                    .into_iter()
                    .flat_map(face)
                    .map(|it| at + rotation * (it * half))
                    .collect(),
            ]
        }
        "balls" => {
            vec![DVec3::AXES.iter().flat_map(|&axis| ring(DVec3::ZERO, axis, 1.0)).map(|it| at + it * half).collect()]
        }
        "cylinders" => {
            let end_radius = part["end_radius"].as_f64().unwrap_or(number("radius"));
            vec![[ring(from, to - from, number("radius")), ring(to, to - from, end_radius)].concat()]
        }
        "tubes" => {
            let closing = list("points").take(usize::from(part["closed"] == true));
            return (number("radius"), neighbors(list("points").chain(closing).map(|it| vec![point(it)]).collect()));
        }
        "plates" => {
            let across = |corner: DVec3| ["from", "to"].map(|face| DVec3::new(corner.x, number(face), corner.y));
            vec![list("profile").map(point).flat_map(across).collect()]
        }
        "lofts" => {
            let sides = [DVec3::ONE, if part["symmetric"] == true { MIRROR } else { DVec3::ONE }];
            neighbors(
                list("rings")
                    .map(|ring| items(ring).flat_map(|it| sides.map(|side| point(it) * side)).collect())
                    .collect(),
            )
        }
        "fenders" => {
            let section = |row: &Value| {
                let [x, z, inner, outer] = [0, 1, 2, 3].map(|index| row[index].as_f64().unwrap_or_default());
                vec![DVec3::new(x, inner, z), DVec3::new(x, outer, z), DVec3::new(x, outer, z - number("lip"))]
            };
            neighbors(list("path").map(section).collect())
        }
        _ => Vec::new(),
    };
    (0.0, pieces)
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn point(value: &Value) -> DVec3 {
    [0, 1, 2].map(|index| value[index].as_f64().unwrap_or_default()).into()
}

fn ring(center: DVec3, axis: DVec3, radius: f64) -> Vec<DVec3> {
    let (axis, corners) = (axis.normalize_or(DVec3::Z), if radius > 0.08 { 20 } else { 8 });
    let spoke = axis.any_orthonormal_vector() * radius;
    (0..corners)
        .map(|corner| center + DQuat::from_axis_angle(axis, TAU * f64::from(corner) / f64::from(corners)) * spoke)
        .collect()
}
