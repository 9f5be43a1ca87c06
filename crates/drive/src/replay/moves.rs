//! Where a prop is between the moves that were recorded of it.

use super::convert;
use crate::PropStill;
use crate::blend::blend;
use crate::recording::STILLS_PER_FAR_MOVE;
use skidpad_record::PropMotion;

/// Each with the index of the first still that shows it.
#[derive(Default)]
pub struct Moves(pub Vec<(usize, PropMotion)>);

impl Moves {
    /// At `share` of the way from the still `index` to the next; none while it is out of sight.
    pub fn at(&self, index: usize, share: f64, spacing: f64) -> Option<PropStill> {
        let (past, future) = self.0.split_at(self.0.partition_point(|(from, _)| *from <= index));
        let (from, last) = past.last().filter(|(_, last)| !last.bodies.is_empty())?;
        let mut prop = convert::prop(last);
        // After a longer silence it has been at rest.
        let next = future
            .first()
            .filter(|(to, next)| to - from <= STILLS_PER_FAR_MOVE && next.bodies.len() == last.bodies.len());
        let Some((stills, next)) = next.map(|(to, next)| ((to - from) as f64, convert::prop(next))) else {
            return Some(prop);
        };
        let (start, end) = (prop.poses[0], next.poses[0]);
        let reach = 1.0 + 4.0 * prop.velocity.length().max(next.velocity.length()) * stills * spacing;
        if start.position.distance(end.position) < reach {
            blend(&mut prop.poses, &next.poses, ((index - from) as f64 + share) / stills);
        }
        Some(prop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::{DQuat, DVec3};

    #[test]
    fn a_wheel_stays_on_its_axle_between_moves() {
        let hub = DVec3::new(1.4, 0.8, 0.3);
        let car = |x: f64, spin: f64| {
            let turn = DQuat::from_rotation_y(spin);
            let pose = |at: DVec3, turn: DQuat| skidpad_record::Pose {
                position: at.as_vec3().into(),
                rotation: turn.as_quat().into(),
            };
            let bodies = vec![pose(DVec3::ZERO, DQuat::IDENTITY), pose(hub - turn * hub, turn)];
            PropMotion { origin: [x, 0.0, 0.0], index: 0, velocity: [20.0, 0.0, 0.0], bodies }
        };
        let moves = Moves(vec![(10, car(100.0, 0.3)), (14, car(103.2, 3.0)), (15, car(-50.0, 0.0))]);
        let hub_at =
            |index, share| moves.at(index, share, 0.04).map(|it| it.poses[1].position + it.poses[1].rotation * hub);
        assert_eq!(hub_at(9, 0.9), None);
        assert!(hub_at(11, 0.5).unwrap().distance(hub + DVec3::X * 101.2) < 1e-4);
        assert!(hub_at(14, 0.5).unwrap().distance(hub + DVec3::X * 103.2) < 1e-4, "it does not fly back to its start");
    }
}
