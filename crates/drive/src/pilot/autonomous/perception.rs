//! From a LiDAR's sweeps to what is in the way, a line past it, and people who walk toward the lane.
//! It reads a point's place, time and column, and never its class or the sweep's true poses.

use super::Locator;
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use skidpad_road::{Network, Station, User, UserId, UserKind, Way};
use skidpad_sensor::{Sensor, Sweep};

/// Between these heights above its own ground, something can be hit, m.
const HEIGHTS: [f64; 2] = [0.3, 2.2];
/// Of two points on one upright face, the ranges differ by no more than their heights and this, m.
const RANGE_NOISE: f64 = 0.1;
/// Between the stations that it looks at, and the farthest of them, m.
const STEP: f64 = 1.5;
const SIGHT: f64 = 100.0;
/// It stops for what it would pass closer than the first, and steers to keep the second, m.
const BERTHS: [f64; 2] = [0.25, 0.5];
/// From its lane's middle at most, m; and sideways for each meter forward.
const MOST_SWERVE: f64 = 1.1;
const SWERVING: f64 = 0.08;
/// A lead that is farther than this from where it was expected is another one, m.
const GATE: f64 = 3.0;
/// A person is no wider than this, m, stands this far from other things, and is tracked within this of the way.
const PERSON: f64 = 1.0;
const APART: f64 = 0.7;
const CURBSIDE: f64 = 6.0;
/// Someone is walking once they have been seen so often, at between these speeds, m/s.
const SIGHTINGS: u32 = 5;
const WALKING: [f64; 2] = [0.7, 3.5];

/// The way that the driver means to go, and where it takes itself to be on that, m.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub network: &'a Network,
    pub way: &'a Way,
    pub distance: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Perception {
    /// Of the last sweep, s.
    pub time: f64,
    lead: Option<Lead>,
    tracks: Vec<Track>,
    /// To the left of its lane's middle, m: now, and as planned until a distance of the way.
    shift: f64,
    planned: f64,
    until: f64,
}

/// The nearest thing in the way.
#[derive(Clone, Copy, Debug)]
struct Lead {
    /// On the way: m, and m/s.
    distance: f64,
    speed: f64,
    station: Station,
    sightings: u32,
}

#[derive(Clone, Copy, Debug)]
struct Track {
    position: DVec3,
    velocity: DVec2,
    sightings: u32,
}

/// Where the beams have met upright faces, seen from above, column by column. The ground is no such face, however the
/// vehicle pitches.
pub fn standing_points(sweep: &Sweep, sensor: &Sensor, locator: &Locator, now: f64) -> Vec<DVec2> {
    let mut found = Vec::new();
    for pair in sweep.points.windows(2).filter(|pair| pair[0].column == pair[1].column) {
        let [low, high] = [0, 1].map(|index| sensor.rotation * Vec3::from(pair[index].position).as_dvec3());
        let is_upright = low.xy().distance(high.xy()) < (high.z - low.z).abs() + RANGE_NOISE;
        if is_upright && sensor.position.z + high.z > HEIGHTS[0] && sensor.position.z + low.z < HEIGHTS[1] {
            let point = locator.point(sensor.position + low, now - sweep.start - f64::from(pair[0].time));
            found.extend(found.last().is_none_or(|last: &DVec2| last.distance(point) > 0.1).then_some(point));
        }
    }
    found
}

impl Perception {
    pub fn update(&mut self, points: &[DVec2], course: Course, locator: &Locator, size: DVec3, time: f64) {
        let (seconds, speed) = (time - std::mem::replace(&mut self.time, time), locator.speed().max(0.0));
        let reach = (20.0 + speed * (2.0 + 0.4 * speed)).min(SIGHT).min(course.way.end() - course.distance);
        let at = |index: u32| course.way.at(course.network, course.distance + STEP * f64::from(index));
        let stations = Vec::from_iter((0..=(reach / STEP) as u32).map(at));
        // Each as how far ahead on the way and to its left it is, and its place.
        let place = |point: DVec2| {
            let ranges = stations.iter().map(|it| it.position.xy().distance_squared(point)).zip(0..);
            let (squared, index) = ranges.min_by(|a, b| a.0.total_cmp(&b.0))?;
            let Station { position, direction, .. } = stations[index];
            let (ahead, left) = (direction.dot(point - position.xy()), direction.perp_dot(point - position.xy()));
            let is_beside = squared < CURBSIDE * CURBSIDE && ahead.abs() < 2.0 * STEP;
            is_beside.then(|| (DVec2::new(STEP * index as f64 + ahead, left), point.extend(position.z)))
        };
        let placed = Vec::from_iter(points.iter().filter_map(|&point| place(point)));
        self.plan(&placed, course.distance, speed, size);

        let is_in_the_way = |it: &DVec2| {
            let most = SWERVING * (it.x - 0.5 * size.x).max(0.0);
            (it.y - self.shift - (self.planned - self.shift).clamp(-most, most)).abs() < 0.5 * size.y + BERTHS[0]
        };
        let nearest = placed.iter().map(|it| it.0).filter(is_in_the_way).map(|it| it.x).reduce(f64::min);
        self.lead = nearest.map(|ahead| Lead::after(self.lead, course, course.distance + ahead, seconds));
        self.follow_people(&placed, seconds);
    }

    /// The least swerve that clears all that is coming. It holds until the vehicle's tail is past.
    fn plan(&mut self, placed: &[(DVec2, DVec3)], distance: f64, speed: f64, size: DVec3) {
        let coming = || placed.iter().map(|it| it.0).filter(|it| it.x < 16.0 + 2.5 * speed);
        let blocks = |point: &DVec2, shift: f64| (point.y - shift).abs() < 0.5 * size.y + BERTHS[1];
        let is_beside = distance < self.until;
        let shifts =
            (0..=(10.0 * MOST_SWERVE).round() as u32).flat_map(|tenths| [0.1, -0.1].map(|it| it * f64::from(tenths)));
        let mut open = shifts.filter(|shift| !is_beside || shift * self.planned >= self.planned * self.planned - 1e-9);
        match open.find(|&shift| coming().all(|point| !blocks(&point, shift))) {
            Some(shift) => {
                let last = coming().filter(|point| blocks(point, 0.0)).map(|point| point.x).reduce(f64::max);
                self.until = last.map_or(self.until, |last| self.until.max(distance + last + size.x));
                self.planned = shift;
            }
            None if !is_beside => self.planned = 0.0,
            None => {}
        }
    }

    /// Tracks each narrow thing by the lane from sweep to sweep, with an alpha-beta filter.
    fn follow_people(&mut self, placed: &[(DVec2, DVec3)], seconds: f64) {
        let things = placed.chunk_by(|a, b| a.1.distance(b.1) < APART);
        let narrow = things.filter(|it| it[0].1.distance(it[it.len() - 1].1) < PERSON);
        let follow = |thing: &[(DVec2, DVec3)]| {
            let position = thing.iter().map(|it| it.1).sum::<DVec3>() / thing.len() as f64;
            let missed = |track: &Track| (position - track.position).xy() - track.velocity * seconds;
            let nearest = self.tracks.iter().min_by(|a, b| missed(a).length().total_cmp(&missed(b).length()));
            match nearest.filter(|track| missed(track).length() < APART) {
                Some(track) => Track {
                    position: position - 0.5 * missed(track).extend(0.0),
                    velocity: track.velocity + 0.2 * missed(track) / seconds,
                    sightings: track.sightings + 1,
                },
                None => Track { position, velocity: DVec2::ZERO, sightings: 1 },
            }
        };
        self.tracks = narrow.map(follow).collect();
    }

    /// How far to the left of its lane's middle it means to be, m, after so many more `meters`.
    pub fn swerve(&mut self, meters: f64) -> f64 {
        let most = SWERVING * meters.abs();
        self.shift += (self.planned - self.shift).clamp(-most, most);
        self.shift
    }

    /// As they will be by `time`.
    pub fn users(&self, time: f64) -> impl Iterator<Item = User> {
        let user = move |kind, position: DVec3, direction: DVec2, speed: f64, size| User {
            id: UserId::Prop(0),
            kind,
            position: position + (direction * speed * (time - self.time)).extend(0.0),
            direction,
            speed,
            acceleration: 0.0,
            size,
            signal: None,
        };
        let lead = self.lead.map(|Lead { station, speed, .. }| {
            let speed = if speed < WALKING[0] { 0.0 } else { speed };
            user(
                UserKind::Car,
                station.position + station.direction.extend(0.0),
                station.direction,
                speed,
                DVec3::splat(2.0),
            )
        });
        let is_walking =
            |it: &&Track| it.sightings >= SIGHTINGS && (WALKING[0]..WALKING[1]).contains(&it.velocity.length());
        lead.into_iter().chain(self.tracks.iter().filter(is_walking).map(move |it| {
            user(UserKind::Pedestrian, it.position, it.velocity.normalize(), it.velocity.length(), DVec3::splat(0.6))
        }))
    }
}

impl Lead {
    /// It is at `distance` on the way, `seconds` after the `last`. A new one is taken to stand.
    fn after(last: Option<Self>, course: Course, distance: f64, seconds: f64) -> Self {
        let (station, new) = (course.way.at(course.network, distance), (0.0, 1));
        let (speed, sightings) = last.map_or(new, |last| {
            let missed = distance - last.distance - last.speed * seconds;
            match last.sightings {
                1 if (-GATE..2.0 * GATE).contains(&missed) => (missed / seconds, 2),
                _ if missed.abs() < GATE => (last.speed + 0.5 * missed / seconds, last.sightings + 1),
                _ => new,
            }
        });
        Self { distance, speed, station, sightings }
    }
}
