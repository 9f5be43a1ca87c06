//! How well a driver keeps to the lane. Junctions, signaled changes and crawling are left out.

use super::Figure;
use crate::Sight;

/// m/s.
const SLOWEST: f64 = 3.0;
/// A side that was over the lane's edge has to come this far back in before it can depart again, m.
const BACK_IN: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub struct Keeping {
    /// Of the looks that counted: their number, and the sums of the offset and of its square.
    sums: [f64; 3],
    farthest: f64,
    departures: u32,
    is_out: bool,
}

impl Keeping {
    pub fn look(&mut self, sight: &Sight) {
        let (roadway, network) = (sight.sim.roadway(sight.agent), sight.world.roads());
        let Some(point) = roadway.horizon.point() else { return };
        let lane = network.lane(point.lane);
        if lane.junction.is_some() || roadway.signal.is_some() || sight.motion.speed < SLOWEST {
            return;
        }
        let offset = roadway.horizon.offset;
        self.sums = [self.sums[0] + 1.0, self.sums[1] + offset, self.sums[2] + offset * offset];
        self.farthest = self.farthest.max(offset.abs());
        let over = offset.abs() + 0.5 * (sight.vehicle.model().size.y - lane.at(point.along).width);
        let is_out = over > if self.is_out { -BACK_IN } else { 0.0 };
        self.departures += u32::from(is_out && !self.is_out);
        self.is_out = is_out;
    }

    /// The two together.
    pub fn and(mut self, other: Self) -> Self {
        self.sums = [0, 1, 2].map(|index| self.sums[index] + other.sums[index]);
        self
    }

    /// The standard deviation of the offset, m.
    pub fn deviation(&self) -> Option<f64> {
        let [count, sum, squares] = self.sums;
        (count > 0.0).then(|| (squares / count - (sum / count) * (sum / count)).max(0.0).sqrt())
    }

    pub fn metrics(&self) -> [Figure; 3] {
        let deviation = self.deviation();
        [
            ("lane_deviation", deviation),
            ("max_lane_offset", deviation.map(|_| self.farthest)),
            ("lane_departures", deviation.map(|_| self.departures.into())),
        ]
    }
}
