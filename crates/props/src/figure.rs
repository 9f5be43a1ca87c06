//! A thrown person: a trunk with its head, and four limbs on ball joints, in the design frame of the vehicle they left.

use crate::prop::{Piece, Prop, outline};
use glam::DVec3;
use skidpad_vehicle::look::Look;
use skidpad_vehicle::{Occupant, Person};
use skidpad_world::Shape;

/// Each part's name, share of the mass and radius, m. The shares are estimates for an adult.
const TRUNK: (&str, f64, f64) = ("trunk", 0.58, 0.16);
const ARMS: [(&str, f64, f64); 2] = [("arm.l", 0.05, 0.055), ("arm.r", 0.05, 0.055)];
const LEGS: [(&str, f64, f64); 2] = [("leg.l", 0.16, 0.08), ("leg.r", 0.16, 0.08)];
/// From the middle out to a shoulder joint and to a hip joint, m.
const SHOULDER: f64 = 0.18;
const HIP: f64 = 0.1;

/// `look` is the vehicle's.
pub fn figure(occupant: &Occupant, look: Option<&Look>) -> Prop {
    let Person { ref name, hip, head, hand, foot, .. } = occupant.person;
    let piece = |(name, share, radius): (&str, f64, f64), from: DVec3, to: DVec3| Piece {
        name: name.to_owned(),
        shape: Shape::Capsule { from, to, radius },
        mass: share * occupant.mass,
        surface: "wood".to_owned(),
        color: [0x15, 0x93, 0xb5],
    };
    let (mut pieces, mut joints) = (vec![piece(TRUNK, hip.lerp(head, 0.15), head)], Vec::new());
    for (parts, root, out, end) in [(ARMS, hip.lerp(head, 0.68), SHOULDER, hand), (LEGS, hip, HIP, foot)] {
        for (part, side) in parts.into_iter().zip([1.0, -1.0]) {
            let joint = root + DVec3::Y * side * out;
            joints.push((pieces.len(), joint));
            pieces.push(piece(part, joint, end.with_y(hip.y + side * (end.y - hip.y))));
        }
    }
    let bodies: Vec<String> = pieces.iter().map(|piece| piece.name.clone()).collect();
    let look = look.and_then(|look| dressed(look, name));
    let look = look.unwrap_or_else(|| crate::look::of_pieces(&pieces, |index| &bodies[index]));
    Prop { joints, ..Prop::of_pieces(outline(name.clone(), bodies, Some(look)), pieces) }
}

/// The person whom `look` seats on `body`, alone.
fn dressed(look: &Look, body: &str) -> Option<Look> {
    let mut look = look.clone();
    look.person.retain(|_, person| person.body == body);
    for person in look.person.values_mut() {
        (person.body, person.hands.body, person.feet.body) = (TRUNK.0.into(), ARMS[0].0.into(), LEGS[0].0.into());
        (person.hands.turn_limit, person.feet.turn_limit) = (None, None);
    }
    look.twins = [ARMS, LEGS].map(|[left, right]| (left.0.to_owned(), right.0.to_owned())).into();
    (look.drawn_for, look.wheels) = (None, None);
    look.group.clear();
    (!look.person.is_empty()).then_some(look)
}
