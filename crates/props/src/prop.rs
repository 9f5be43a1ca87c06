//! A checked prop. It never changes.

use crate::spec::{Form, Limb, PieceSpec, PropSpec};
use glam::{DQuat, DVec3, EulerRot};
use skidpad_spec::{Document, Files, Kind, Result};
use skidpad_vehicle::{Outline, OutlineBody};
use skidpad_world::Shape;

/// A prop's obstacles are numbered within this.
pub(crate) const MOST_PIECES: usize = 128;
/// From the origin, m. More is almost surely millimeters.
const MOST_REACH: f64 = 30.0;
/// m. Anything thinner would pass through things.
const THINNEST: f64 = 0.02;
const WOOD: [u8; 3] = [0xa5, 0x7a, 0x4c];
/// Of a piece that states no mass, kg/m³: that of dry softwood.
const DENSITY: f64 = 450.0;

#[derive(Debug)]
pub struct Prop {
    /// Its bodies are its pieces if it can come loose, and otherwise `body` and its limbs.
    pub outline: Outline,
    pub called: Option<String>,
    pub has_engine: bool,
    /// No part is farther from the origin, m.
    pub reach: f64,
    /// No part is farther from the x axis, m.
    pub half_width: f64,
    /// N·s.
    pub(crate) strength: Option<f64>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) limbs: Vec<Limb>,
    /// Ball joints, each of a piece to the first, at a point of the design frame.
    pub(crate) joints: Vec<(usize, DVec3)>,
}

#[derive(Debug)]
pub(crate) struct Piece {
    /// Copies share it.
    pub name: String,
    pub shape: Shape,
    /// kg.
    pub mass: f64,
    pub surface: String,
    pub color: [u8; 3],
}

pub fn load(doc: &Document, files: &Files) -> Result<Prop> {
    let spec: PropSpec = doc.parse()?;
    let mut pieces = Vec::new();
    for (index, piece) in spec.piece.iter().enumerate() {
        if piece.size.min_element() < THINNEST {
            return Err(doc.error(&format!("piece.{index}.size"), "no side may be under 2 cm"));
        }
        if piece.mass.is_some_and(|mass| !(0.1..=1e5).contains(&mass)) {
            return Err(doc.error(&format!("piece.{index}.mass"), "it must be from 0.1 kg to 100 t"));
        }
        pieces.extend(copies(piece));
        if pieces.len() > MOST_PIECES {
            return Err(doc.error(&format!("piece.{index}"), format!("a prop has at most {MOST_PIECES} pieces")));
        }
    }
    if pieces.is_empty() {
        return Err(doc.error("", "a prop needs a `[[piece]]`"));
    }
    if spec.strength.is_some() && !spec.limb.is_empty() {
        return Err(doc.error("limb", "a prop that can come loose has no limbs; remove them or its `strength`"));
    }
    let bodies: Vec<String> = match spec.strength {
        Some(_) => (0..pieces.len()).map(|index| body_name(&pieces, index)).collect(),
        None => std::iter::once("body".to_owned()).chain(spec.limb.iter().map(|limb| limb.name.clone())).collect(),
    };
    let names: Vec<&str> = bodies.iter().map(String::as_str).collect();
    let body_of = |piece: usize| names[if spec.strength.is_some() { piece } else { 0 }];
    let look = match spec.look {
        Some(_) => skidpad_vehicle::look::load(&doc.open_at(files, Kind::Look, "look")?, &names)?,
        None => crate::look::of_pieces(&pieces, body_of),
    };
    let outline = outline(spec.name.unwrap_or_else(|| "Prop".to_owned()), bodies, Some(look));
    let prop = Prop {
        called: spec.called,
        has_engine: spec.engine,
        strength: spec.strength,
        limbs: spec.limb,
        ..Prop::of_pieces(outline, pieces)
    };
    if prop.reach > MOST_REACH {
        let message = format!("a piece lies {:.0} m out, and {MOST_REACH} is the most; bare lengths are m", prop.reach);
        return Err(doc.error("piece", message));
    }
    Ok(prop)
}

impl Prop {
    /// One that is loose from the first touch.
    pub(crate) fn of_pieces(outline: Outline, pieces: Vec<Piece>) -> Self {
        let farthest = |measure: fn(DVec3) -> f64| {
            let of_piece = |(points, radius): (Vec<DVec3>, f64)| points.into_iter().map(move |it| measure(it) + radius);
            pieces.iter().flat_map(|piece| of_piece(piece.shape.corners())).fold(0.0, f64::max)
        };
        let (reach, half_width) = (farthest(DVec3::length), farthest(|point| point.y.abs()));
        let (limbs, joints) = Default::default();
        Self { outline, called: None, has_engine: false, reach, half_width, strength: Some(0.0), pieces, limbs, joints }
    }

    /// Of each piece, in order.
    pub fn piece_names(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().map(|piece| piece.name.as_str())
    }

    pub fn surfaces(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().map(|piece| piece.surface.as_str())
    }

    pub fn can_come_loose(&self) -> bool {
        self.strength.is_some()
    }
}

pub(crate) fn outline(name: String, bodies: Vec<String>, look: Option<skidpad_vehicle::look::Look>) -> Outline {
    let bodies = bodies.into_iter().map(|name| OutlineBody { name, parent: None }).collect();
    Outline {
        name,
        bodies,
        wheels: Vec::new(),
        shapes: Vec::new(),
        mounts: Vec::new(),
        look,
        rigging: Default::default(),
    }
}

/// `NAME` for a piece that is alone, and `NAME.1` and so on for copies.
fn body_name(pieces: &[Piece], index: usize) -> String {
    let name = &pieces[index].name;
    let count = |pieces: &[Piece]| pieces.iter().filter(|piece| piece.name == *name).count();
    if count(pieces) == 1 { name.clone() } else { format!("{name}.{}", count(&pieces[..=index])) }
}

fn copies(spec: &PieceSpec) -> impl Iterator<Item = Piece> {
    let (count, step) = spec.repeat.map_or((1, DVec3::ZERO), |repeat| (repeat.count, repeat.step));
    let sides = [1.0, -1.0].into_iter().take(1 + usize::from(spec.mirror));
    let places = sides.flat_map(move |side| (0..count).map(move |number| (side, spec.at + step * f64::from(number))));
    places.enumerate().map(|(index, (side, at))| {
        let rotation = DQuat::from_euler(EulerRot::ZYX, side * spec.turn.z, spec.turn.y, side * spec.turn.x);
        let (center, half) = (at.with_y(side * at.y), 0.5 * spec.size);
        let shape = match spec.shape {
            Form::Box => Shape::Box { center, rotation, half },
            Form::Ramp => Shape::Wedge { center, rotation, half, ridge: half.x },
            Form::Capsule => {
                let radius = half.min_element();
                let along = rotation * DVec3::AXES[half.max_position()] * (half.max_element() - radius);
                Shape::Capsule { from: center - along, to: center + along, radius }
            }
        };
        Piece {
            name: spec.name.clone(),
            shape,
            mass: spec.mass.unwrap_or(DENSITY * spec.size.element_product()),
            surface: spec.surface.clone().unwrap_or_else(|| "wood".to_owned()),
            color: spec.colors.get(index % spec.colors.len().max(1)).map_or(WOOD, |color| color.0),
        }
    })
}
