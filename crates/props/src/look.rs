//! The look of a prop that names none: its pieces, in their colors.

use crate::prop::Piece;
use glam::{DVec3, EulerRot};
use skidpad_spec::Document;
use skidpad_vehicle::look::Look;
use skidpad_world::Shape;
use toml::{Table, toml};

/// `body_of` names the body that carries the piece with an index.
pub fn of_pieces<'a>(pieces: &[Piece], body_of: impl Fn(usize) -> &'a str) -> Look {
    let (mut paints, mut groups) = (Table::new(), Table::new());
    for (index, piece) in pieces.iter().enumerate() {
        let [red, green, blue] = piece.color;
        let color = format!("#{red:02x}{green:02x}{blue:02x}");
        let mut group = parts(&piece.shape);
        group.extend(toml! { body = (body_of(index)) paint = (color.as_str()) });
        groups.insert(index.to_string(), group.into());
        paints.insert(color.clone(), toml! { color = color }.into());
    }
    let document = Document::of_table(toml! { paints = paints group = groups });
    skidpad_vehicle::look::unchecked(&document).expect("this is how a look is written")
}

fn parts(shape: &Shape) -> Table {
    let point = |point: DVec3| point.to_array().to_vec();
    match *shape {
        Shape::Box { center, rotation, half } => {
            let (yaw, pitch, roll) = rotation.to_euler(EulerRot::ZYX);
            let (at, size, round) = (point(center), point(2.0 * half), (0.6 * half.min_element()).min(0.08));
            toml! { boxes = [{ at = at, size = size, turn = [roll, pitch, yaw], round = round }] }
        }
        Shape::Capsule { from, to, radius } => {
            let beyond = (to - from).normalize_or(DVec3::Z) * radius;
            toml! { cylinders = [{ from = (point(from - beyond)), to = (point(to + beyond)), radius = radius }] }
        }
        _ => {
            let corners = shape.corners().0;
            let [right, left] = [[0, 1, 5], [3, 2, 4]].map(|ring| ring.map(|corner| point(corners[corner])).to_vec());
            toml! { lofts = [{ rings = [right, left] }] }
        }
    }
}
