//! How pedestrians walk: along a path, and around each other.

use super::Step;
use crate::STEP;
use crate::atlas::{Tread, WALKER_RADIUS};
use crate::outline::Outline;
use crate::walker::Walker;
use glam::{DVec2, Vec3Swizzles};

/// One goes on to the next path this far before the end of one's own, m.
const CORNER: f64 = 0.35;
/// Those nearer than this are minded, m.
const NEAR: f64 = 2.5;
/// After so long one turns back: held up by someone, and waiting to cross, s.
const HELD_UP: f32 = 3.0;
const PATIENCE: f32 = 100.0;
/// One who is held up this long on the road squeezes through, so that no knot of people stops traffic for good, s.
const SQUEEZING: f32 = 20.0;
/// The turns that are tried, toward the side that traffic keeps to: cosine and sine.
const TURNS: [[f64; 2]; 9] = [
    [1.0, 0.0],
    [0.936, 0.352],
    [0.936, -0.352],
    [0.6, 0.8],
    [0.6, -0.8],
    [0.0, 1.0],
    [0.0, -1.0],
    [-0.6, 0.8],
    [-0.6, -0.8],
];

/// Where a walker may set foot, seen from where it is.
struct Ground {
    /// Along its path; unit.
    heading: DVec2,
    /// From the middle to the left, and the most that that may be, m.
    offset: f64,
    band: f64,
    /// How far it may go on and back, m.
    room: [f64; 2],
}

impl Step<'_> {
    pub(super) fn walk(&mut self) {
        for index in 0..self.state.walkers.len() {
            if self.state.walkers[index].is_here() {
                let mut walker = self.state.walkers[index].clone();
                self.find_way(&mut walker);
                self.mind_crossing(index, &mut walker);
                self.stride(index, &mut walker);
                self.state.walkers[index] = walker;
            }
        }
    }

    /// At the end of a path takes any that leads on, or turns back.
    fn find_way(&self, walker: &mut Walker) {
        let path = &self.atlas.paths[walker.path];
        let is_crossing = walker.ticket != 0 && !walker.is_waiting;
        let patience = match path.tread {
            Tread::Sidewalk(..) => HELD_UP,
            Tread::Crosswalk(..) if walker.is_waiting => PATIENCE,
            Tread::Crosswalk(..) => SQUEEZING,
        };
        let is_fed_up = walker.held > patience;
        if !is_crossing && (is_fed_up || (walker.is_waiting && self.is_in_the_way(walker))) {
            // One who has just come off a crossing, or has given it up, may not go back over it unasked.
            let is_waiting = !walker.is_waiting && matches!(path.tread, Tread::Crosswalk(..));
            *walker = Walker { is_forward: !walker.is_forward, is_waiting, ticket: 0, held: 0.0, ..*walker };
        }
        if walker.progress(self.atlas) < path.length - CORNER {
            return;
        }
        let links = &path.links[usize::from(walker.is_forward)];
        (walker.path, walker.is_forward) =
            *links.get(walker.dice.below(links.len())).unwrap_or(&(walker.path, !walker.is_forward));
        let path = &self.atlas.paths[walker.path];
        let start = if walker.is_forward { 0.0 } else { path.length };
        let (position, direction, _) = self.atlas.tread(path, start);
        walker.along = start + direction.dot((walker.position - position).xy());
        (walker.ticket, walker.is_waiting) = (0, matches!(path.tread, Tread::Crosswalk(..)));
    }

    /// Whether one who waits at the curb keeps another from getting off the crossing.
    fn is_in_the_way(&self, walker: &Walker) -> bool {
        self.neighbors(walker).any(|it| !it.is_waiting && it.held > HELD_UP && it.path == walker.path)
    }

    fn neighbors(&self, walker: &Walker) -> impl Iterator<Item = &Walker> {
        let (here, walkers) = (walker.position, &self.census.walkers);
        let near = walkers[walkers.partition_point(|it| it.0 < here.x - NEAR)..]
            .iter()
            .take_while(move |it| it.0 < here.x + NEAR);
        near.map(|it| &self.state.walkers[it.1])
            .filter(move |it| it.position != here && it.position.distance(here) < NEAR)
    }

    fn stride(&self, index: usize, walker: &mut Walker) {
        let (driver, path) = (&self.drivers[self.state.vehicles.len() + index], &self.atlas.paths[walker.path]);
        let (middle, direction, band) = self.atlas.tread(path, walker.along);
        let heading = if walker.is_forward { direction } else { -direction };
        let room = match path.tread {
            Tread::Sidewalk(..) => [f64::INFINITY; 2],
            Tread::Crosswalk(_, curbs) if walker.is_waiting => {
                [curbs[usize::from(!walker.is_forward)] - walker.progress(self.atlas), f64::INFINITY]
            }
            Tread::Crosswalk(..) => [f64::INFINITY, 0.0],
        };
        let ground = Ground { heading, offset: heading.perp_dot((walker.position - middle).xy()), band, room };
        // Each keeps to one side, so that those who meet pass without a dance.
        let side = self.atlas.network.side.sign();
        let aside = side * (0.33 + (band - 0.34) * f64::from(driver.look % 64) / 64.0) - ground.offset;
        let forward = (room[0] / 0.15).clamp(0.0, 1.0);
        let sideways = if ground.offset.abs() > band { 2.0 * aside } else { (0.8 * aside).clamp(-0.7, 0.7) };
        let wish = heading * forward + heading.perp() * if forward < 0.3 && aside.abs() < 0.3 { 0.0 } else { sideways };
        let pace = driver.top_speed * if walker.ticket == 0 { 1.0 } else { 1.1 };
        let speed = (pace * wish.length().min(1.0)).min(walker.speed + driver.acceleration * STEP);

        let step = wish
            .try_normalize()
            .filter(|_| wish.length() > 0.2)
            .and_then(|wish| self.dodge(walker, &ground, wish, speed));
        // Of two who wait side by side and each want the other's place, one still gets to the curb.
        let straight = || self.dodge(walker, &ground, heading, speed).filter(|_| walker.is_waiting && forward > 0.3);
        let velocity = step.or_else(straight).unwrap_or(DVec2::ZERO);
        (walker.speed, walker.travel) = (velocity.length(), walker.travel + velocity.length() * STEP);
        let is_getting_on = velocity.dot(heading) > 0.25 * speed.max(0.01);
        walker.held = if is_getting_on { (walker.held - STEP as f32).max(0.0) } else { walker.held + STEP as f32 };
        let facing = velocity.normalize_or(heading);
        let facing = if facing.dot(walker.direction) < -0.5 { walker.direction.perp() } else { facing };
        walker.direction = walker.direction.lerp(facing, 0.25).normalize_or(facing);
        let position = walker.position.xy() + velocity * STEP;
        walker.along += direction.dot(position - middle.xy());
        walker.position = position.extend(middle.z);
    }

    /// The velocity nearest to the wish that keeps to the ground and clear of everyone. None if there is none.
    fn dodge(&self, walker: &Walker, ground: &Ground, wish: DVec2, speed: f64) -> Option<DVec2> {
        let is_desperate = walker.ticket != 0 && !walker.is_waiting && walker.held > SQUEEZING;
        let (here, others) = (walker.position.xy(), Vec::from_iter(self.neighbors(walker).filter(|_| !is_desperate)));
        let things = self.outsiders.iter().filter(|it| it.position.distance(walker.position) < NEAR + it.size.x);
        let things = Vec::from_iter(things.map(Outline::of));

        let cost = |direction: DVec2| {
            let (step, probe) = (direction * speed * STEP, here + 0.7 * direction);
            let (forward, offset) = (ground.heading.dot(step), ground.offset + ground.heading.perp_dot(step));
            let is_off = offset.abs() > ground.band && offset.abs() >= ground.offset.abs();
            if is_off || forward > ground.room[0].max(1e-9) || -forward > ground.room[1] + 1e-9 {
                return None;
            }
            let mut cost = 1.0 - direction.dot(wish);
            for other in &others {
                let apart = other.position.xy() - here;
                let distance = (apart - step).length();
                if distance < 2.0 * WALKER_RADIUS && distance < apart.length() {
                    return None;
                }
                // How near they come if both keep going, and how soon.
                let closing = direction * speed.max(0.8) - other.direction * other.speed;
                let when = apart.dot(closing) / closing.length_squared().max(1e-6);
                if when > 0.0 && (apart - closing * when).length() < 2.0 * WALKER_RADIUS + 0.03 {
                    cost += 0.25 / (0.3 + when);
                }
            }
            for thing in &things {
                let [now, next, soon] = [here, here + step, probe].map(|it| thing.distance(it) - WALKER_RADIUS);
                if next < 0.05 && next < now {
                    return None;
                }
                cost += if soon < 0.1 && soon < now { 0.6 } else { 0.0 };
            }
            Some(cost)
        };
        // Those who wait stand still behind each other.
        let tried = if walker.is_waiting && ground.room[0] < 1.0 { 1 } else { TURNS.len() };
        let mut best = None::<(f64, DVec2)>;
        for [cos, sin] in &TURNS[..tried] {
            let direction = wish.rotate(DVec2::new(*cos, sin * self.atlas.network.side.sign()));
            let dithering = 0.1 * (1.0 - direction.dot(walker.direction));
            match cost(direction) {
                Some(..1e-6) => return Some(direction * speed),
                Some(cost) if best.is_none_or(|it| cost + dithering < it.0) => {
                    best = Some((cost + dithering, direction))
                }
                _ => {}
            }
        }
        best.map(|it| it.1 * speed)
    }
}
