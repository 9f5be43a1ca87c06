//! Places sounds around the listener.

use super::ramp;
use glam::{DQuat, DVec3};
use skidpad_sound::{Passer, Placed};

/// m/s.
const SPEED_OF_SOUND: f64 = 343.0;
/// Within this distance a sound is at its loudest, and beyond the second it is not heard, m.
const NEAR: f64 = 7.0;
const FAR: f64 = 250.0;
/// Where the front and the surround speakers of 5.1 stand, to each side of straight ahead, rad: 30° and 110°.
const SPEAKERS: [f64; 2] = [0.524, 1.92];
/// Of a piece that tumbles freely.
const KNOCKS_PER_SECOND: f32 = 5.0;

/// In the world frame.
#[derive(Clone, Copy, Debug)]
pub struct Ear {
    pub position: DVec3,
    /// World from camera: it faces along its -z, and its +x is to the right.
    pub rotation: DQuat,
    pub velocity: DVec3,
}

/// A body of something that may be loose.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub position: DVec3,
    /// About its own axes (x forward, y left, z up), rad/s.
    pub spin: DVec3,
}

impl Ear {
    pub fn place(&self, point: DVec3) -> Placed {
        let offset = self.rotation.inverse() * (point - self.position);
        let distance = offset.length();
        let level = (NEAR / distance.max(NEAR)) as f32 * ramp(distance, FAR, 0.6 * FAR);
        // What is next to the listener has no direction.
        let behind = ramp(libm::atan2(offset.x.abs(), -offset.z), SPEAKERS[0], SPEAKERS[1]) * ramp(distance, 0.5, 1.5);
        Placed { level, pan: (offset.x / distance.max(1.0)) as f32, behind }
    }

    pub fn passer(&self, point: DVec3, velocity: DVec3) -> Passer {
        // f′/f = (c + v_ear·u) / (c + v_source·u), with u the direction from the ear to the source.
        let toward = (point - self.position).normalize_or_zero();
        let doppler = (SPEED_OF_SOUND + self.velocity.dot(toward)) / (SPEED_OF_SOUND + velocity.dot(toward)).max(1.0);
        Passer { placed: self.place(point), speed: velocity.length() as f32, doppler: doppler as f32 }
    }

    /// How many knocks these make in a second, and where they are heard on the whole.
    pub fn clatter(&self, pieces: impl Iterator<Item = Piece>) -> (f32, Placed) {
        let (mut rate, mut heard, mut sum) = (0.0, 0.0, [0.0; 3]);
        for piece in pieces {
            // What walks or drives turns about its y and z too, but only what tumbles rolls.
            let knocks = KNOCKS_PER_SECOND * ramp(piece.spin.x.abs(), 0.5, 3.0);
            let Placed { level, pan, behind } = self.place(piece.position);
            (rate, heard) = (rate + knocks, heard + knocks * level);
            sum = [sum[0] + knocks * level * level, sum[1] + knocks * level * pan, sum[2] + knocks * level * behind];
        }
        let [level, pan, behind] = sum.map(|it| it / heard);
        if heard > 0.0 { (rate, Placed { level, pan, behind }) } else { Default::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::dvec3;

    /// At rest, facing north.
    fn ear() -> Ear {
        let rotation = DQuat::from_rotation_x(std::f64::consts::FRAC_PI_2);
        Ear { position: DVec3::ZERO, rotation, velocity: DVec3::ZERO }
    }

    #[test]
    fn a_car_from_the_west_comes_from_the_left_and_drops_in_pitch() {
        let [coming, level, going] = [-60.0, 0.0, 60.0].map(|x| ear().passer(dvec3(x, 8.0, 0.0), DVec3::X * 20.0));
        assert!(coming.placed.pan < -0.9 && level.placed.pan.abs() < 1e-6 && going.placed.pan > 0.9);
        assert!(level.placed.level > 7.0 * coming.placed.level);
        assert!((coming.doppler - 343.0 / 323.0).abs() < 1e-3 && (going.doppler - 343.0 / 363.0).abs() < 1e-3);
        assert_eq!(ear().place(dvec3(0.0, 300.0, 0.0)).level, 0.0);
    }

    #[test]
    fn a_car_that_overtakes_goes_from_the_surround_speakers_to_the_front() {
        let [behind, beside, ahead] = [-20.0, 0.0, 20.0].map(|y| ear().place(dvec3(-3.5, y, 0.0)).behind);
        assert_eq!([behind, ahead], [1.0, 0.0]);
        assert!((beside - (90.0 - 30.0) / (110.0 - 30.0)).abs() < 1e-3);
    }

    #[test]
    fn tumbling_planks_clatter_and_swinging_legs_do_not() {
        let pieces = |spin| [Piece { position: dvec3(-10.0, 2.0, 0.0), spin }; 4].into_iter();
        let (rate, placed) = ear().clatter(pieces(dvec3(4.0, 2.0, 1.0)));
        assert!(rate == 20.0 && placed.pan < -0.9 && placed.level > 0.6);
        assert_eq!(ear().clatter(pieces(dvec3(0.0, 6.0, 1.0))).0, 0.0);
    }
}
