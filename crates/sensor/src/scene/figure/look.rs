//! A vehicle or a prop, from its look, its wheels and its user's meshes. Edges are left sharp, and links and springs out.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{DQuat, DVec2, DVec3, EulerRot, Vec3};
use skidpad_vehicle::look::{Hold, LoftPart, Look, PanelView, PartGroup};
use skidpad_vehicle::{Outline, OutlineWheel, Skin};

use super::Figure;
use super::person::{Gait, Person};
use crate::scene::builder::{Builder, prism, ring};
use crate::scene::coat::{Class, Coat, Lamp, Pattern, of_bytes, rgb};

pub const RUBBER: Vec3 = rgb(0x2e2e33);
pub const ALLOY: Vec3 = rgb(0xc5cad1);

/// The shapes of one body.
#[derive(Default)]
struct Body {
    out: Builder,
    coats: BTreeMap<String, u32>,
    windows: Vec<u32>,
}

struct Drawing<'a> {
    outline: &'a Outline,
    look: &'a Look,
    class: Class,
    /// From where the look has a point to where this vehicle has it: a scale, and then a shift.
    fit: (DVec3, DVec3),
}

impl Figure {
    pub fn of_outline(outline: &Outline, class: Class) -> Self {
        let mut bodies = Vec::from_iter(outline.bodies.iter().map(|_| Body::default()));
        let (mut figure, mut people) = (Self::default(), Vec::new());
        let drawing = outline.look.as_ref().map(|look| Drawing { outline, look, class, fit: fit(outline, look) });
        if let Some(drawing) = &drawing {
            for group in drawing.look.group.values().filter(|group| !group.fine && !group.belt) {
                drawing.group(&mut bodies[drawing.body(&group.body)], group, 1.0);
                if group.mirror {
                    drawing.group(&mut bodies[drawing.twin(&group.body)], group, -1.0);
                }
            }
            people.extend(drawing.look.person.values().map(|person| drawing.person(person)));
        } else if outline.rigging.skins.is_empty() {
            for shape in &outline.shapes {
                let out = &mut bodies[shape.body as usize].out;
                let coat = out.coat(Coat::new(class, rgb(0xd9772b)).glossy(0.4));
                out.capsule([shape.from.into(), shape.to.into()], shape.radius, coat);
            }
        }
        for skin in &outline.rigging.skins {
            user_mesh(&mut bodies[skin.body as usize].out, skin, class);
        }
        let style = drawing
            .as_ref()
            .and_then(|it| it.look.wheels.as_ref().map(|style| [&style.tire, &style.rim].map(|paint| it.color(paint))));
        for it in outline.wheels.iter().filter(|it| outline.rigging.skins.iter().all(|skin| skin.body != it.body)) {
            let sizes = [it.radius, it.rim_radius, it.width];
            wheel(
                &mut bodies[it.body as usize].out,
                it.center.into(),
                it.axis.into(),
                sizes,
                style.unwrap_or([RUBBER, ALLOY]),
            );
        }
        for (index, Body { mut out, windows, .. }) in bodies.into_iter().enumerate() {
            let glass = out.part_off(|coat| windows.contains(&coat));
            figure.add(index, out, false);
            figure.add(index, glass, true);
        }
        people.iter().for_each(|person| figure.seat(person));
        figure
    }
}

/// A thin wheel is open between its spokes. The colors are the tire's and the rim's.
pub fn wheel(out: &mut Builder, center: DVec3, axis: DVec3, [radius, rim, width]: [f64; 3], colors: [Vec3; 2]) {
    let [tire, spokes] = colors.map(|color| out.coat(Coat::new(Class::Vehicle, color).glossy(0.2)));
    let (axis, half, rim) = (axis.normalize_or(DVec3::Y), 0.5 * width, rim.min(0.95 * radius));
    let ((u, v), shoulder) = (axis.any_orthonormal_pair(), radius - 0.3 * (radius - rim).min(width));
    let circle = |along: f64, radius: f64, sides| ring(center + axis * along, [u * radius, v * radius], sides);
    let section =
        [(-0.9, rim), (-1.0, shoulder), (-0.6, radius), (0.6, radius), (1.0, shoulder), (0.9, rim), (-0.9, rim)];
    out.sleeve(&section.map(|(share, radius)| circle(share * half, radius, 20)), tire);
    let is_open = width < 0.13;
    if !is_open {
        out.face(&circle(0.0, rim, 20), tire);
    }
    for along in if is_open { vec![0.0] } else { vec![-0.7 * half, 0.7 * half] } {
        out.sleeve(&[circle(1.3 * along, 1.03 * rim, 20), circle(1.3 * along, 0.88 * rim, 20)], spokes);
        for end in circle(along, 0.9 * rim, if is_open { 9 } else { 5 }) {
            out.capsule([center + axis * along, end], if is_open { 0.004 } else { 0.13 * rim }, spokes);
        }
    }
}

/// Cuts the faces from the `first` on away around a wheel on either side, and lines the opening.
pub fn arch(out: &mut Builder, first: usize, hub: DVec3, radius: f64, width: f64) {
    let (outward, inner) = (DVec3::Y * hub.y.signum(), hub.y.abs() - 0.5 * width - 0.08);
    let mut region = prism(&ring(hub, [DVec3::X * radius, DVec3::Z * radius], 14), DVec3::Y);
    region.push((-outward, -inner));
    out.stamp(first, &region, None);
    let well = out.coat(Coat::new(Class::Vehicle, rgb(0x18191c)));
    let half = |y: f64| ring(hub.with_y(0.0) + outward * y, [DVec3::X * radius, DVec3::Z * radius], 14)[..8].to_vec();
    let (back, front) = (half(inner), half(hub.y.abs() + 0.3 * width));
    out.face(&back, well);
    (0..7).for_each(|index| out.face(&[back[index], back[index + 1], front[index + 1], front[index]], well));
}

fn user_mesh(out: &mut Builder, skin: &Skin, class: Class) {
    let coat = out.coat(Coat::new(class, of_bytes(skin.color)).glossy(0.3));
    for bytes in BASE64_STANDARD.decode(&skin.corners).unwrap_or_default().chunks_exact(18) {
        let number = |index: usize| f64::from(u16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]));
        let corner = |first: usize| DVec3::new(number(first), number(first + 1), number(first + 2));
        out.face(&[0, 3, 6].map(|first| DVec3::from(skin.least) + corner(first) * skin.step), coat);
    }
}

fn fit(outline: &Outline, look: &Look) -> (DVec3, DVec3) {
    let hubs = || outline.wheels.iter().map(|wheel| DVec3::from(wheel.center));
    let Some(stance) = look.drawn_for.as_ref().filter(|_| outline.wheels.len() > 1) else {
        return (DVec3::ONE, DVec3::ZERO);
    };
    let (min, max) = (hubs().fold(DVec3::MAX, DVec3::min), hubs().fold(DVec3::MIN, DVec3::max));
    let scale = DVec2::new((max.x - min.x) / stance.wheelbase, (max.y - min.y) / stance.track);
    let scale = scale.map(|share| if share > 0.1 { share } else { 1.0 });
    (scale.extend(1.0), min.midpoint(max).with_y(0.0) - DVec3::Z * stance.hub_height)
}

impl Drawing<'_> {
    fn body(&self, name: &str) -> usize {
        self.outline.bodies.iter().position(|body| body.name == name).unwrap_or(0)
    }

    fn twin(&self, name: &str) -> usize {
        self.body(self.look.twins.get(name).map_or(name, String::as_str))
    }

    fn color(&self, paint: &str) -> Vec3 {
        let hex = self.look.paints.get(paint).and_then(|it| u32::from_str_radix(it.color.get(1..)?, 16).ok());
        rgb(hex.unwrap_or(0x808080))
    }

    fn fitted(&self, point: DVec3) -> DVec3 {
        point * self.fit.0 + self.fit.1
    }

    fn coat(&self, body: &mut Body, name: &str) -> u32 {
        if let Some(&coat) = body.coats.get(name) {
            return coat;
        }
        let (paint, color) = (self.look.paints.get(name), self.color(name));
        let pattern = match paint {
            Some(paint) if paint.brake_light => Pattern::Lamp(Lamp::Tail),
            Some(paint) if paint.glow >= 0.5 && color.min_element() > 0.6 => Pattern::Lamp(Lamp::Head),
            _ if name == "amber" => Pattern::Lamp(Lamp::Turn),
            _ => Pattern::Plain,
        };
        let coat =
            body.out.coat(Coat { class: self.class, color, gloss: paint.map_or(0.0, |it| it.gloss as f32), pattern });
        body.windows.extend(paint.is_some_and(|it| it.clear > 0.0).then_some(coat));
        body.coats.insert(name.to_owned(), coat);
        coat
    }

    /// With `side` -1, its mirror image.
    fn group(&self, body: &mut Body, group: &PartGroup, side: f64) {
        let (first_face, first_capsule) = (body.out.faces.len(), body.out.capsules.len());
        let coat = |body: &mut Body, paint: &Option<String>| self.coat(body, paint.as_ref().unwrap_or(&group.paint));
        for it in &group.boxes {
            let (coat, [roll, pitch, yaw]) = (coat(body, &it.paint), it.turn);
            let turn = DQuat::from_euler(EulerRot::ZYX, yaw, pitch, roll);
            body.out.frustum(it.at.into(), turn, 0.5 * DVec3::from(it.size), it.taper.unwrap_or([1.0; 2]), coat);
        }
        for it in &group.balls {
            let coat = coat(body, &it.paint);
            body.out.ball(it.at.into(), 0.5 * DVec3::from(it.size), [5, 10], &mut || 1.0, coat);
        }
        for it in &group.cylinders {
            let (coat, along) = (coat(body, &it.paint), DVec3::from(it.to) - DVec3::from(it.from));
            let stations = [[0.0, it.radius], [along.length(), it.end_radius.unwrap_or(it.radius)]];
            body.out.lathe(
                it.from.into(),
                along.normalize_or(DVec3::Z),
                &stations,
                if it.radius > 0.05 { 14 } else { 6 },
                coat,
            );
        }
        for it in &group.tubes {
            let (coat, count) = (coat(body, &it.paint), it.points.len() - usize::from(!it.closed));
            for ends in crate::scene::builder::sides(&it.points).take(count) {
                body.out.capsule(ends.map(DVec3::from), it.radius, coat);
            }
        }
        for it in &group.plates {
            let coat = coat(body, &it.paint);
            body.out
                .loft(&[it.from, it.to].map(|y| it.profile.iter().map(|&[x, z]| DVec3::new(x, y, z)).collect()), coat);
        }
        for it in &group.fenders {
            let section = |&[x, z, inner, outer]: &[f64; 4]| {
                [(inner, z), (outer, z), (outer, z - it.lip), (outer - 0.02, z - 0.015)]
                    .map(|(y, z)| DVec3::new(x, y, z))
                    .to_vec()
            };
            let coat = coat(body, &it.paint);
            body.out.sleeve(&Vec::from_iter(it.path.iter().map(section)), coat);
        }
        let place = |out: &mut Builder, first: usize| {
            for point in out.faces[first..].iter_mut().flat_map(|face| &mut face.0) {
                *point = self.fitted(point.with_y(side * point.y));
            }
        };
        place(&mut body.out, first_face);
        for point in body.out.capsules[first_capsule..].iter_mut().flat_map(|capsule| &mut capsule.0) {
            *point = self.fitted(point.with_y(side * point.y));
        }
        for it in &group.lofts {
            let (first, coat) = (body.out.faces.len(), coat(body, &it.paint));
            self.loft(body, it, coat);
            place(&mut body.out, first);
            for (arches, OutlineWheel { center, radius, width, .. }) in
                it.arches.iter().cycle().zip(&self.outline.wheels)
            {
                arch(&mut body.out, first, (*center).into(), radius + arches.gap, *width);
            }
        }
    }

    fn loft(&self, body: &mut Body, loft: &LoftPart, coat: u32) {
        let whole = |half: &Vec<[f64; 3]>| {
            let other = half.iter().rev().filter(|_| loft.symmetric).map(|&[x, y, z]| [x, -y, z]);
            half.iter().copied().chain(other).map(DVec3::from).collect()
        };
        let (first, rings): (_, Vec<Vec<DVec3>>) = (body.out.faces.len(), loft.rings.iter().map(whole).collect());
        body.out.loft(&rings, coat);
        let middle = rings.concat().iter().sum::<DVec3>() / rings.concat().len() as f64;
        // Lines, such as a door's seams, are too fine to matter.
        for (panel, side) in loft.panels.iter().filter(|it| it.width.is_none()).flat_map(|it| [(it, 1.0), (it, -1.0)]) {
            let (left, up) = (DVec3::Y * side, DVec3::Z);
            let (toward, [u, v]) = match panel.view {
                PanelView::Side => (left, [DVec3::X, up]),
                PanelView::Front => (DVec3::X, [left, up]),
                PanelView::Back => (DVec3::NEG_X, [left, up]),
                PanelView::Top => (up, [DVec3::X, left]),
                PanelView::Bottom => (-up, [DVec3::X, left]),
            };
            let mut region = prism(&Vec::from_iter(panel.outline.iter().map(|&[a, b]| u * a + v * b)), toward);
            region.insert(0, (-toward, -toward.dot(middle)));
            // It lies only on what faces it, and not on what it grazes.
            let is_facing = |(corners, _): &(Vec<DVec3>, u32)| {
                let normal: DVec3 =
                    crate::scene::builder::sides(corners).map(|[a, b]| (a - corners[0]).cross(b - corners[0])).sum();
                normal.dot(toward).abs() > 0.25 * normal.length()
            };
            let (facing, rest): (Vec<_>, Vec<_>) = body.out.faces.split_off(first).into_iter().partition(is_facing);
            let (from, coat) = (first + rest.len(), self.coat(body, &panel.paint));
            body.out.faces.extend(rest.into_iter().chain(facing));
            body.out.stamp(from, &region, Some(coat));
        }
    }

    fn person(&self, person: &skidpad_vehicle::look::Person) -> Person {
        let hold = |it: &Hold| ((self.body(&it.body), self.fitted(it.at.into())), self.twin(&it.body), it.bend.into());
        let paints = &person.paints;
        let or = |paint: &Option<String>, usual| paint.as_ref().map_or(rgb(usual), |paint| self.color(paint));
        let (face, top) = match person.bareheaded {
            true => (or(&paints.skin, 0xdfa882), or(&paints.hair, 0x3a2a22)),
            false => (self.color(&paints.lens), self.color(&paints.helmet)),
        };
        let [jacket, pants, gloves, boots] =
            [&paints.jacket, &paints.pants, &paints.gloves, &paints.boots].map(|it| self.color(it));
        Person {
            body: self.body(&person.body),
            hips: self.fitted(person.hips.into()),
            shoulders: self.fitted(person.shoulders.into()),
            head: self.fitted(person.head.into()),
            holds: [hold(&person.hands), hold(&person.feet)],
            gait: if person.walks { Gait::Walks } else { person.crank.map_or(Gait::Still, Gait::Pedals) },
            colors: [jacket, pants, face, top, gloves, boots],
        }
    }
}
