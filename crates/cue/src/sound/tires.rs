//! What tires sound like on the ground that they are on.

use super::ramp;
use skidpad_sound::{Ground, Tires};
use skidpad_world::{Grain, Surface};

/// The share of its grip at which a tire is first heard to slide: about where the phone's speed leaves its safe color.
const MURMUR: f64 = 0.55;
/// How much of the sliding sound has come in when all grip is in use. The rest comes with the slip itself.
const WARNING: f32 = 0.6;
/// The slip of a full skid, m/s.
const SKID: f64 = 6.0;
/// Below this speed, m/s, hard-working tires count for less and less: parked on a slope, they are silent.
const WALK: f64 = 4.0;
/// A road tire is quiet until it uses this share of its grip, and has this much of its sound when it uses all.
const ROAD_MURMUR: f64 = 0.75;
const ROAD_WARNING: f32 = 0.5;
/// Its squeal, in octaves from the usual one: lower in a turn than when it locks or spins, and lower by this much for
/// each doubling of its load, which lengthens the patch.
const SIDEWAYS_PITCH: f64 = -0.15;
const LENGTHWISE_PITCH: f64 = 0.35;
const LOAD_PITCH: f64 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tread {
    Knobs,
    Road,
}

/// Where one tire meets the ground.
#[derive(Clone, Copy)]
pub struct Patch<'a> {
    pub surface: &'a Surface,
    /// As a share of the vehicle's weight.
    pub load: f64,
    pub grip_used: f64,
    /// How much of its sliding is along the vehicle: 0 in a turn, 1 under the brakes or the throttle.
    pub lengthwise: f64,
    /// m/s.
    pub slip_speed: f64,
    /// m.
    pub water_depth: f64,
}

/// `speed` is over the ground, m/s.
pub fn tires(patches: &[Patch], speed: f64, tread: Tread) -> Tires {
    let is_road = tread == Tread::Road;
    let mut tires = Tires { speed: speed as f32, smooth: is_road.into(), ..Tires::default() };
    let (murmur, warning) = if is_road { (ROAD_MURMUR, ROAD_WARNING) } else { (MURMUR, WARNING) };
    let even = 1.0 / patches.len().max(1) as f64;
    let mut sliding = Ground::default();
    for patch in patches {
        // A tire counts in full until it is nearly off the ground, since it is the light ones that let go first.
        let share = even as f32 * ramp(patch.load, 0.0, 0.35 * even) * (1.0 - ramp(patch.water_depth, 0.0, 0.3));
        let strain = ramp(patch.grip_used, murmur, 1.0) * ramp(speed.max(patch.slip_speed), 0.5, WALK);
        let amount = strain * (warning + (1.0 - warning) * ramp(patch.slip_speed, 0.0, SKID));
        // A road tire's sound has the power of its friction, which grows with its load.
        let burden = (patch.load / even).clamp(0.25, 2.5);
        let power = share * amount * amount * if is_road { burden as f32 } else { 1.0 };
        let (rolls, slides) = timbres(patch.surface);
        add(&mut tires.rolling, rolls, share);
        // Separate noises add by power, so one axle that lets go is nearly as loud as two.
        add(&mut sliding, slides.map(|part| part * part), power);
        if is_road {
            let pitch = SIDEWAYS_PITCH + (LENGTHWISE_PITCH - SIDEWAYS_PITCH) * patch.lengthwise;
            tires.pitch += power * slides[0] * slides[0] * (pitch - LOAD_PITCH * libm::log2(burden)) as f32;
        }
        tires.slip_speed += share * patch.slip_speed as f32;
    }
    let Ground { pavement, gravel, soft, snow } = sliding;
    // The loudest tires set it.
    tires.pitch /= pavement.max(1e-3);
    add(&mut tires.sliding, [pavement, gravel, soft, snow].map(f32::sqrt), 1.0);
    tires
}

/// How much water the wheels churn at `speed`, m/s.
pub fn water(patches: &[Patch], speed: f64) -> f32 {
    let wet: f32 = patches.iter().map(|patch| ramp(patch.water_depth, 0.0, 0.25).sqrt()).sum();
    wet / patches.len().max(1) as f32 * ramp(speed, 0.1, 6.0)
}

/// How much of pavement, gravel, soft ground and snow there is in its rolling and in its sliding. They come from its
/// grain and grip, so that a user's own surface has a sound too.
fn timbres(surface: &Surface) -> ([f32; 4], [f32; 4]) {
    match surface.grain {
        // Wet pavement hisses, and squeals less.
        Grain::Hard => {
            let dry = ramp(surface.friction, 0.55, 0.9);
            ([1.0, 0.0, 0.0, 0.0], [dry, 0.0, 0.0, 1.0 - dry])
        }
        // What raises no dust is mud.
        Grain::Loose => {
            let stony = ramp(surface.dust, 0.0, 0.5) * (1.0 - 0.7 * ramp(surface.rolling_resistance, 0.05, 0.15));
            let mix = [0.0, stony, 1.0 - stony, 0.0];
            (mix, mix)
        }
        Grain::Plants => ([0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 1.0, 0.0]),
        // Ice is hard, and nearly silent.
        Grain::Snow => {
            let snowy = ramp(surface.friction, 0.15, 0.3);
            ([0.5 * (1.0 - snowy), 0.0, 0.0, snowy], [0.0, 0.0, 0.0, 0.65 + 0.35 * snowy])
        }
    }
}

fn add(ground: &mut Ground, [pavement, gravel, soft, snow]: [f32; 4], amount: f32) {
    ground.pavement += pavement * amount;
    ground.gravel += gravel * amount;
    ground.soft += soft * amount;
    ground.snow += snow * amount;
}
