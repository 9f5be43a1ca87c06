//! What there is to hear at one instant. These are levels and counts, never events, so one that is lost or sent twice
//! does no harm. Unless a unit is given, a value runs from 0 to 1.

use bytemuck::{Pod, Zeroable};

/// [`Params`] as plain numbers, which is how they travel to the audio thread.
pub type Packed = [f32; size_of::<Params>() / size_of::<f32>()];

/// The default is silence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Params {
    pub time: Time,
    pub engine: Engine,
    pub tires: Tires,
    /// Through the air, m/s.
    pub air_speed: f32,
    /// How much water is being churned.
    pub water: f32,
    /// How hard it rains, and how much of that the tires squeeze off the road.
    pub rain: f32,
    pub hiss: f32,
    /// The force on the hull, and that on the wheels. A sudden rise is a blow.
    pub hull_blow: f32,
    pub wheel_blow: f32,
    /// The hull dragging over the ground.
    pub scrape: f32,
    /// How many knocks loose pieces make in a second, and where they are.
    pub clatter_rate: f32,
    pub clatter: Placed,
    pub passers: [Passer; 4],
    pub street: Street,
    pub cues: Cues,
    /// How much of a closed cabin lies between the listener and all of the above.
    pub cabin: f32,
    pub alert: Alert,
}

/// A warning of what lies ahead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Alert {
    /// 0 none, 1 speed, 2 a curve, 3 a collision.
    pub kind: f32,
    /// 0 a caution, 1 an alarm.
    pub urgency: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Time {
    /// Since the ride began, s. When it goes back, another ride has begun.
    pub clock: f32,
    /// Of everything; 0 in a pause.
    pub level: f32,
    /// How fast the world runs, in multiples of real time. At 0 only what is not part of the world is heard.
    pub pace: f32,
    /// How far away the world seems.
    pub muffle: f32,
    /// The whir of time running back.
    pub rewind: f32,
    /// A calm chord to think by.
    pub drone: f32,
}

/// A four-stroke, or an electric motor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Engine {
    /// Any number. When it changes, this is another engine, which has to be started.
    pub identity: f32,
    /// 1 to 12; 0 for an electric motor, which is silent until it turns.
    pub cylinders: f32,
    /// rad/s.
    pub speed: f32,
    pub load: f32,
    pub level: f32,
    /// The forward gear, from 1 on; 0 in any other, and with no steps. A change between two is heard as a shift.
    pub gear: f32,
    /// Above a half, the starter turns.
    pub starter: f32,
    /// How well a silencer and a hood keep it quiet: 0 a quad, 1 a car.
    pub hush: f32,
    /// 1 for a motorcycle's: a short, open pipe, a howling airbox and whining primary gears.
    pub racing: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Tires {
    /// Over the ground, m/s.
    pub speed: f32,
    /// Of the tread over the ground, m/s.
    pub slip_speed: f32,
    /// The share of the tires that roll on each kind of ground.
    pub rolling: Ground,
    /// How hard they slide on each: a murmur as grip runs short, 1 in a full skid.
    pub sliding: Ground,
    /// Of the squeal, in octaves above what the slip speed alone gives.
    pub pitch: f32,
    /// 0 knobs, which hum on pavement; 1 a road tread, which roars.
    pub smooth: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Ground {
    pub pavement: f32,
    pub gravel: f32,
    /// Grass and mud.
    pub soft: f32,
    pub snow: f32,
}

/// How a sound reaches the listener.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Placed {
    /// 1 from close by, and less with distance, which also dulls it.
    pub level: f32,
    /// -1 left, 1 right.
    pub pan: f32,
    /// The share of its power that the surround speakers get, where there are any.
    pub behind: f32,
}

/// Another vehicle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Passer {
    pub placed: Placed,
    /// Over the ground, m/s.
    pub speed: f32,
    /// Its pitch as heard, over its pitch at the source.
    pub doppler: f32,
}

/// The traffic in earshot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Street {
    pub vehicles: [Passer; Street::VEHICLES],
    /// For each: 0 a car, 1 a truck or a bus.
    pub bulk: [f32; Street::VEHICLES],
    /// All the other vehicles together.
    pub murmur: Placed,
    pub walkers: [Walker; Street::WALKERS],
    pub bicycle: Passer,
}

impl Street {
    pub const VEHICLES: usize = 6;
    pub const WALKERS: usize = 3;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Walker {
    pub placed: Placed,
    /// In a second.
    pub steps: f32,
}

/// Each of these chimes when it grows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Cues {
    /// Of a turn signal.
    pub tick: f32,
    pub message: f32,
    pub warning: f32,
    pub checkpoint: f32,
    pub pass: f32,
    pub badge: f32,
}

impl Params {
    pub fn pack(self) -> Packed {
        bytemuck::cast(self)
    }

    /// What is not a number counts as 0.
    pub fn unpack(packed: Packed) -> Self {
        bytemuck::cast(packed.map(|value| if value.is_nan() { 0.0 } else { value.clamp(-1e9, 1e9) }))
    }

    /// Brings every sound to the front speakers.
    pub(crate) fn fold_forward(&mut self) {
        let Street { vehicles, murmur, walkers, bicycle, .. } = &mut self.street;
        let passers = self.passers.iter_mut().chain(vehicles).chain([bicycle]).map(|it| &mut it.placed);
        for placed in passers.chain(walkers.iter_mut().map(|it| &mut it.placed)).chain([murmur, &mut self.clatter]) {
            placed.behind = 0.0;
        }
    }
}

impl Ground {
    pub(crate) fn to_array(self) -> [f32; 4] {
        bytemuck::cast(self)
    }
}
