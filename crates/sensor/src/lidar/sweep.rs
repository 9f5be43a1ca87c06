//! What a LiDAR gives.

use glam::{DQuat, DVec3, Vec3};

use crate::Class;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sweep {
    /// s.
    pub start: f64,
    pub duration: f64,
    pub rings: u16,
    pub columns: u16,
    /// The returns, column by column.
    pub points: Vec<Point>,
    /// World from sensor, for each column.
    pub poses: Vec<(DVec3, DQuat)>,
    /// The ring and column of each beam that met something nearer than the least range.
    pub blinded: Vec<[u16; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// In the sensor's frame at the point's own time: x forward, y left, z up, m.
    pub position: [f32; 3],
    /// 0 to 1: the share of the light that comes back, apart from the spreading with range.
    pub intensity: f32,
    /// After the sweep's start, s.
    pub time: f32,
    /// 0 is the lowest.
    pub ring: u16,
    pub column: u16,
    pub class: Class,
}

impl Sweep {
    /// For each beam, ring by ring, m. As in ROS, no return is +∞ and one that is too near is -∞.
    pub fn ranges(&self) -> Vec<f32> {
        let place = |ring: u16, column: u16| usize::from(ring) * usize::from(self.columns) + usize::from(column);
        let mut ranges = vec![f32::INFINITY; place(self.rings, 0)];
        self.points.iter().for_each(|it| ranges[place(it.ring, it.column)] = Vec3::from(it.position).length());
        self.blinded.iter().for_each(|&[ring, column]| ranges[place(ring, column)] = f32::NEG_INFINITY);
        ranges
    }

    /// Each point in the world, by the sensor's true pose at its time.
    pub fn deskewed(&self) -> impl Iterator<Item = DVec3> {
        self.points.iter().map(|point| {
            let (position, rotation) = self.poses[usize::from(point.column)];
            position + rotation * Vec3::from(point.position).as_dvec3()
        })
    }
}
