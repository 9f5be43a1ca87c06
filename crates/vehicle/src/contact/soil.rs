//! A wheel's bed in soft soil, and the ruts that it finds and leaves.

use crate::Vehicle;
use crate::model::Wheel;
use crate::state::State;
use crate::step::Step;
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};
use skidpad_tire::{Bearing, Bed, Burden, Earth, Patch, Tire};
use skidpad_world::{Imprint, Rut, Ruts, Surface};

/// m. A wheel looks at the ruts and marks them again when it has gone this far, or sunk this much.
const STRIDE: f64 = 0.02;
const SETTLEMENT: f64 = 0.002;
/// 1/s. While a vehicle is set down, and only then, its beds rise at this pace, so that no bounce stays in them.
const LOOSENING: f64 = 4.0;

/// A surface's soil under something of this `width` (m) in this `gravity` (m/s²); none on hard ground.
#[inline]
pub fn earth(surface: &Surface, width: f64, gravity: f64) -> Option<Earth> {
    surface.soil.as_ref().map(|soil| Earth {
        modulus: soil.modulus(width),
        n: soil.n,
        cohesion: soil.cohesion,
        friction: libm::tan(soil.friction_angle),
        shear_deformation: soil.shear_deformation,
        weight: soil.density * gravity,
        digging: soil.digging,
        skin: dvec2(surface.friction, surface.friction_across),
    })
}

/// A wheel that is below the undisturbed ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sunk {
    pub wheel: usize,
    pub bed: Bed,
    /// What it last saw in its way.
    ahead: Rut,
    /// The last stretch of its rut, and whether this step made that.
    mark: Imprint,
    is_fresh: bool,
}

impl Sunk {
    /// At a `point` of the undisturbed ground, in whatever rut is there, and at least this `deep` (m).
    pub fn new(wheel: usize, point: DVec3, ruts: &Ruts, deep: f64) -> Self {
        let ahead = ruts.at(point.xy());
        let bed = Bed::at(ahead.depth.max(deep), ahead.depth, ahead.packed);
        Self { wheel, bed, ahead, mark: Imprint { to: point.xy(), ..Imprint::default() }, is_fresh: false }
    }

    /// Follows the wheel, which has gone `travel` (m) to `point` and whose edge lies `across` from there.
    fn track(&mut self, tire: &Tire, ruts: &Ruts, point: DVec2, across: DVec2, travel: f64) {
        let stride = point - self.mark.to;
        let has_moved = stride.length_squared() > STRIDE * STRIDE;
        if has_moved {
            let way = stride.normalize();
            let middle = point + way * (Ruts::CLEARANCE + 1.5 * way.dot(across).abs());
            let seen = [-0.5, 0.0, 0.5].map(|side| ruts.at(middle + across * side));
            let mean = |read: fn(&Rut) -> f64| seen.iter().map(read).sum::<f64>() / 3.0;
            self.ahead = Rut { depth: mean(|it| it.depth), packed: mean(|it| it.packed) };
        }
        // It gets there only after going as far as it looked.
        let (bed, share) = (&mut self.bed, travel / (travel + Ruts::CLEARANCE));
        bed.entry += (self.ahead.depth - bed.entry) * share;
        bed.packed += (self.ahead.packed - bed.packed) * share;
        bed.depth = bed.depth.max(bed.entry);
        self.is_fresh = has_moved || bed.depth > self.mark.reach + SETTLEMENT;
        if self.is_fresh {
            let (depth, packed) = bed.rut(tire);
            self.mark = Imprint { from: self.mark.to, to: point, across, rut: Rut { depth, packed }, reach: bed.depth };
        }
    }

    /// Where the soil has ended: moves the floor up a ramp, and gives what that costs at the hub, N.
    pub fn climb_out(&mut self, wheel: &Wheel, patch: &Patch, dt: f64) -> DVec2 {
        let travel = patch.slip_velocity + DVec2::X * patch.rolling_speed;
        let slope = (0.5 * self.bed.depth / wheel.tire.radius).sqrt();
        // A wheel that all but stands is held back in proportion to its speed, as gently as the step needs.
        let slow = 4.0 * patch.load * slope * dt / wheel.resisting_mass.y;
        let way = travel / (travel.length().max(slow) + 1e-100);
        (self.bed, self.is_fresh) = (Bed::at(self.bed.depth - slope * way.dot(travel) * dt, 0.0, 0.0), false);
        -way * (patch.load * slope)
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> + use<> {
        let Self { ahead, mark, .. } = self;
        self.bed.numbers().into_iter().chain([ahead.depth, ahead.packed, mark.to.x, mark.to.y, mark.reach])
    }
}

/// Where a patch on soil is, and what holds it.
pub struct Footing {
    /// In the world.
    pub point: DVec3,
    pub left: DVec3,
    /// These three are a [`Burden`]'s.
    pub stiffness: f64,
    pub rim_load: f64,
    pub room: f64,
}

impl Step<'_> {
    /// Moves a bed on and keeps it.
    pub(crate) fn bear(&mut self, mut sunk: Sunk, earth: &Earth, patch: &Patch, footing: &Footing) -> Bearing {
        let (&Footing { point, left, stiffness, rim_load, room }, tire) =
            (footing, &self.model.wheels[sunk.wheel].tire);
        let mass = self.model.mass / self.model.wheels.len() as f64;
        let burden = Burden { stiffness, mass, weight: mass * self.gravity.length(), rim_load, room };
        let bearing = sunk.bed.advance(tire, earth, patch, &burden, self.dt);
        let travel = (patch.slip_velocity + DVec2::X * patch.rolling_speed).length() * self.dt;
        sunk.track(tire, self.ruts, point.xy(), left.xy() * (0.5 * tire.width), travel);
        sunk.bed.depth = sunk.bed.depth.min(room);
        self.new.sunk.push(sunk);
        bearing
    }
}

impl State {
    #[inline]
    pub(crate) fn sunk_of(&self, wheel: usize) -> Option<&Sunk> {
        self.sunk.iter().find(|sunk| sunk.wheel == wheel)
    }

    pub(crate) fn loosen_soil(&mut self, dt: f64) {
        self.sunk.iter_mut().for_each(|sunk| sunk.bed = Bed::at(sunk.bed.depth * (1.0 - LOOSENING * dt), 0.0, 0.0));
    }
}

impl Vehicle {
    /// What its last step did to the soil. A step only reads the ruts, since writing them allocates.
    #[inline]
    pub fn imprints(&self) -> impl Iterator<Item = &Imprint> {
        self.state().sunk.iter().filter(|sunk| sunk.is_fresh).map(|sunk| &sunk.mark)
    }
}
