//! A scanning LiDAR. Each column of beams is cast from where the sensor was when it fired, at where things were then.

mod echo;
mod spec;
mod sweep;

use std::array::from_fn;

use glam::{DMat3, DVec2, DVec3};
use skidpad_rays::LANES;
use skidpad_spec::Random;

use crate::scene::{Outlook, Rays};
use crate::{Exposure, Scene};
use echo::Echo;
pub use spec::LidarSpec;
pub use sweep::{Point, Sweep};

/// A slow sweep is cast in slices no longer than this, each at the scene around its own stretch of the way, s.
const SLICE: f64 = 0.2;

#[derive(Clone, Debug, PartialEq)]
pub struct Lidar {
    /// Of a sweep, s.
    pub period: f64,
    pub columns: u16,
    /// The first column's azimuth, and the step to the next, rad counterclockwise from x.
    pub azimuths: [f64; 2],
    /// Each ring's elevation, rising, rad.
    pub beams: Vec<f64>,
    /// The least and the greatest, m.
    pub range: [f64; 2],
    /// At this range, a bright target in clear air gives the weakest return that counts, m.
    pub sensitivity: f64,
    /// The standard deviation of a strong return's range, and of the weakest's, m.
    pub range_noise: [f64; 2],
    /// The share of returns that are lost by chance.
    pub dropout: f64,
    pub sees_self: bool,
}

impl Lidar {
    /// How far it sees, m.
    pub fn reach(&self) -> f64 {
        self.range[1]
    }

    /// The sweep that begins at `start`, s. Without `noise` it is exact.
    pub fn sweep(&self, scene: &mut Scene, exposure: &Exposure, start: f64, noise: Option<Random>) -> Sweep {
        let (rings, columns) = (self.beams.len() as u16, self.columns);
        let mut sweep = Sweep { start, duration: self.period, rings, columns, ..Sweep::default() };
        let Some(world) = exposure.world() else { return sweep };
        let (count, step) = (usize::from(columns), self.period / f64::from(columns));
        let time_of = |column: usize| start + column as f64 * step;
        let poses = (0..count).map(|column| exposure.pose(time_of(column)));
        sweep.poses = poses.map(|pose| (pose.position, pose.rotation)).collect();
        sweep.points.reserve(count * self.beams.len());
        let beams = Vec::from_iter(self.beams.iter().map(|&elevation| DVec2::from_angle(elevation)));
        let (mut echo, mut found) = (Echo::new(self, world, noise), [const { Vec::new() }; LANES]);
        let slice = ((SLICE / step) as usize).clamp(1, count).next_multiple_of(LANES);
        for first in (0..count).step_by(slice) {
            let end = (first + slice).min(count);
            let center = sweep.poses[first.midpoint(end)].0;
            let travel = sweep.poses[first..end].iter().map(|pose| pose.0.distance(center)).fold(0.0, f64::max);
            // A sensor that was put elsewhere in the middle of a slice sees from one of the two places.
            let reach = self.reach() + travel.min(50.0);
            let (sees_self, counts) = (self.sees_self, &|_, _| true);
            let outlook =
                Outlook { center, ground: reach, things: reach, details: f64::MAX, paint: reach, counts, sees_self };
            let stage = scene.stage(world, exposure, [time_of(first), time_of(end)], &outlook);
            // Neighbors along a ring stay far closer together than those in a column.
            for group in (first..end).step_by(LANES) {
                let column: [usize; LANES] = from_fn(|lane| (group + lane).min(end - 1));
                let azimuths = column.map(|it| DVec2::from_angle(self.azimuths[0] + self.azimuths[1] * it as f64));
                let axes: [_; LANES] = from_fn(|lane| {
                    let turn = DMat3::from_quat(sweep.poses[column[lane]].1);
                    [turn * azimuths[lane].extend(0.0), turn.z_axis]
                });
                let mut rays = Rays {
                    origins: column.map(|it| sweep.poses[it].0),
                    directions: [DVec3::X; LANES],
                    times: column.map(time_of),
                    lengths: [self.range[1] as f32; LANES],
                };
                echo.look_from(rays.origins[0]);
                for (ring, beam) in (0..).zip(&beams) {
                    rays.directions = from_fn(|lane| axes[lane][0] * beam.x + axes[lane][1] * beam.y);
                    let hits = stage.cast(&rays, f64::INFINITY);
                    for (lane, hit) in hits.iter().enumerate().take(end - group) {
                        let Some((range, intensity, class)) = echo.of(&stage, hit, rays.directions[lane]) else {
                            continue;
                        };
                        let (column, time) = (column[lane] as u16, (column[lane] as f64 * step) as f32);
                        if range < self.range[0] {
                            sweep.blinded.push([ring, column]);
                            continue;
                        }
                        let position = ((azimuths[lane] * beam.x).extend(beam.y) * range).as_vec3().into();
                        found[lane].push(Point { position, intensity, time, ring, column, class });
                    }
                }
                found.iter_mut().for_each(|column| sweep.points.append(column));
            }
        }
        sweep
    }
}
