//! A gearbox with steps: how its converter or clutch takes up the drive, and what happens within a shift.

use super::compile::check;
use super::converter::Converter;
use super::engine::Engine;
use super::spec::{self, GearboxKind, HalfShafts, Program};
use super::state::Power;
use super::table::mix;
use crate::Controls;
use skidpad_spec::{Document, Result};

pub const MOST_GEARS: usize = 20;
/// Unless it is given, a clutch holds this many times the engine's peak torque.
const CLUTCH_MARGIN: f64 = 1.6;
/// s. A clutch that the program closes takes this long to fill, and the slip then dies away with the second.
const FILL_TIME: f64 = 0.25;
const SLIP_TIME: f64 = 0.15;
/// rad/s. With less slip than this a clutch grips.
const GRIPPING: f64 = 0.2;
/// The program opens the clutch at this share of the least speed at which it closes it.
const RELEASE: f64 = 0.88;
/// rad/s at the output. Below the first an idling automatic lets go, and above the second it takes hold.
const STANDING: [f64; 2] = [0.3, 1.0];
/// Shares of a manual shift: by the first the clutch is open, and from the second it closes.
const PHASES: [f64; 2] = [0.25, 0.6];
/// Of the pedal's travel: the clutch holds all up to the first, and nothing from the second.
const BITE: [f64; 2] = [0.15, 0.85];

#[derive(Debug)]
pub struct Gearbox {
    /// With the final drive.
    ratios: Vec<f64>,
    reverse_ratio: f64,
    pub efficiency: f64,
    /// s.
    pub shift_time: f64,
    pub program: Program,
    /// A manual has none.
    pub converter: Option<Converter>,
    /// What the clutch or the converter's lock-up holds, N·m.
    clutch_torque: f64,
    /// The input's speeds above which the program closes that, with the throttle shut and open, rad/s.
    pub lock_speeds: [f64; 2],
    /// With the coordinate of the gearbox's output.
    pub half_shafts: Option<(usize, HalfShafts)>,
}

/// rad/s.
#[derive(Clone, Copy)]
pub struct Speeds {
    pub engine: f64,
    /// Of the gearbox's output, in the wheels' terms.
    pub output: f64,
}

impl Gearbox {
    pub fn compile(gearbox: &spec::Gearbox, engine: &Engine, output: Option<usize>, doc: &Document) -> Result<Self> {
        let spec::Gearbox { ratios, final_drive, converter, .. } = gearbox;
        let (idle, top, is_automatic) = (engine.idle_speed, engine.top_speed, gearbox.kind == GearboxKind::Automatic);
        let usual_lock = [1.5 * idle, mix([idle, top], 0.35).max(1.5 * idle)];
        let lock_speeds = converter.lock_up_speeds.filter(|_| is_automatic).unwrap_or(usual_lock);
        let efficiency = gearbox.efficiency.unwrap_or(0.92);
        let shift_time = gearbox.shift_time.unwrap_or(if is_automatic { 0.45 } else { 0.6 });
        let falls = (1..=MOST_GEARS).contains(&ratios.len()) && ratios.is_sorted_by(|a, b| a > b);
        let is_sane =
            ratios.iter().chain(&gearbox.reverse_ratio).all(|it| (0.05..=500.0).contains(&(it * final_drive)));
        // Stiffer ones would ring faster than the step can follow.
        let is_flexible = gearbox.half_shafts.is_none_or(|it| it.stiffness <= 5e5 && it.damping <= 2e3);
        let lock_key = "converter.lock_up_speeds";
        let rules = [
            (falls, "ratios", "give 1 to 20, from first gear upward, each below the last"),
            (is_flexible, "half_shafts", "they are as good as rigid; check the units, or leave them out"),
            (is_sane, "final_drive", "times each gear's ratio, it must lie between 0.05 and 500"),
            ((0.5..=1.0).contains(&efficiency), "efficiency", "it must be 0.5 to 1; write `0.9` or `90 %`"),
            (shift_time <= 5.0, "shift_time", "it must not exceed 5 s; for milliseconds write `400 ms`"),
            (RELEASE * lock_speeds[0] > idle, lock_key, "the first must be well above the engine's idle speed"),
            (lock_speeds[0] <= lock_speeds[1], lock_key, "the second must not be below the first"),
            (lock_speeds == usual_lock || lock_speeds[0] < top, lock_key, "it is too fast; bare speeds are rad/s"),
        ];
        check(doc, "gearbox", &rules)?;
        let program = gearbox.program.clone().unwrap_or_else(|| Program::usual(engine));
        program.check(engine, doc)?;
        let clutch = gearbox.clutch.as_ref().filter(|_| !is_automatic);
        Ok(Self {
            ratios: ratios.iter().map(|ratio| ratio * final_drive).collect(),
            reverse_ratio: gearbox.reverse_ratio.unwrap_or(ratios[0]) * final_drive,
            efficiency,
            shift_time,
            program,
            converter: is_automatic.then(|| Converter::compile(converter, engine, doc)).transpose()?,
            clutch_torque: clutch.map_or(CLUTCH_MARGIN * engine.peak_torque, |clutch| clutch.torque),
            lock_speeds: if is_automatic && converter.lock_up == Some(false) { [f64::MAX; 2] } else { lock_speeds },
            half_shafts: output.zip(gearbox.half_shafts),
        })
    }

    pub fn count(&self) -> i8 {
        self.ratios.len() as i8
    }

    /// The input's turns for each turn of the wheels: negative in reverse, and zero in neutral.
    pub fn ratio(&self, gear: i8) -> f64 {
        match gear {
            ..0 => -self.reverse_ratio,
            0 => 0.0,
            _ => self.ratios[gear as usize - 1],
        }
    }

    /// Whether the driver's foot alone works the clutch.
    pub fn is_by_pedal(&self, controls: &Controls) -> bool {
        self.converter.is_none() && controls.manual && !controls.auto_clutch
    }

    /// Sets the ratio and the throttle as the shift under way has them. Returns the share of the clutch that it leaves.
    pub fn pass_through_shift(&self, engine: &Engine, power: &mut Power, speeds: Speeds, dt: f64) -> f64 {
        let (before, ratio) = (power.ratio, self.ratio(power.gear));
        let along = power.since_shift / self.shift_time;
        power.ratio = ratio;
        if along >= 1.0 {
            return 1.0;
        }
        if self.converter.is_some() {
            // One gear hands over to the next under load. The engine gives up the torque that its slowing frees.
            power.ratio = mix([power.from_ratio, ratio], along * along * (3.0 - 2.0 * along));
            let freed = engine.inertia * (before - power.ratio) / dt * speeds.output;
            if freed > 0.0 {
                let torque = engine.torque(speeds.engine, power.throttle) - freed;
                power.throttle = power.throttle.min(engine.throttle_for(speeds.engine, torque));
            }
            return 1.0;
        }
        let [opened, closing] = PHASES;
        if along < opened {
            power.ratio = power.from_ratio;
            power.throttle *= 1.0 - along / opened;
            return 1.0 - along / opened;
        }
        // With the clutch open, the throttle brings the engine to the new gear's speed.
        let matching = engine.inertia * (ratio * speeds.output - speeds.engine) / (0.5 * SLIP_TIME);
        let closed = ((along - closing) / (1.0 - closing)).max(0.0);
        power.throttle = mix([engine.throttle_for(speeds.engine, matching), power.throttle], closed);
        closed
    }

    /// What the clutch or the lock-up holds in this step, N·m. `load` is the engine's torque that is left for it.
    pub fn clutch(&self, engine: &Engine, power: &mut Power, controls: &Controls, at: Clutching, dt: f64) -> f64 {
        let Clutching { input, slip, load } = at;
        let is_gripping = slip.abs() < GRIPPING;
        let closing = if is_gripping { self.lock_speeds[0] } else { mix(self.lock_speeds, power.eagerness) };
        let threshold = if power.is_locked { RELEASE * self.lock_speeds[0] } else { closing };
        power.is_locked = input > threshold && !power.is_coasting;
        power.lock = if power.is_locked { (power.lock + dt / FILL_TIME).min(1.0) } else { 0.0 };

        let pedal = ((BITE[1] - controls.clutch) / (BITE[1] - BITE[0])).clamp(0.0, 1.0);
        let most = self.clutch_torque * pedal * pedal * f64::from(power.gear != 0);
        if self.is_by_pedal(controls) || power.is_locked && is_gripping {
            return most;
        }
        let closed = power.lock * (load.abs() + engine.inertia * slip.abs() / SLIP_TIME + 0.02 * engine.peak_torque);
        // To pull away, a driver lets the clutch in as the engine picks up, and so neither stalls nor creeps.
        let bite = 1.1 * engine.idle_speed;
        let launch = engine.peak_torque * (input + slip - bite) / (self.lock_speeds[1] - bite);
        let is_launching = self.converter.is_none() && !power.is_coasting && !(power.is_locked && slip < 0.0);
        closed
            .max(if is_launching { launch.min(load.max(0.0) * 2.0 + 0.1 * engine.peak_torque) } else { 0.0 })
            .min(most)
    }

    /// An automatic that stands with the throttle shut opens its forward clutch, so that it stays where it is.
    pub fn fill(power: &mut Power, controls: &Controls, output_speed: f64, dt: f64) {
        let speed = output_speed * f64::from(power.gear.signum());
        let is_wanted =
            controls.throttle > 0.0 || if power.filled > 0.0 { speed.abs() > STANDING[0] } else { speed > STANDING[1] };
        power.filled = (power.filled + if is_wanted { dt } else { -dt } / FILL_TIME).clamp(0.0, 1.0);
    }
}

#[derive(Clone, Copy)]
pub struct Clutching {
    /// The gearbox's input, rad/s.
    pub input: f64,
    /// The engine's speed less that, rad/s.
    pub slip: f64,
    /// N·m.
    pub load: f64,
}

impl HalfShafts {
    /// What they pass to the wheels, N·m. Within the backlash that is nothing, and a flank cannot pull.
    pub(super) fn torque(&self, twist: f64, rate: f64) -> f64 {
        let wound = self.wound(twist);
        let torque = self.stiffness * wound + self.damping * rate;
        if self.backlash == 0.0 || torque * wound > 0.0 { torque } else { 0.0 }
    }

    /// The part of the twist that is beyond the backlash, rad.
    pub(super) fn wound(&self, twist: f64) -> f64 {
        twist - twist.clamp(-0.5 * self.backlash, 0.5 * self.backlash)
    }

    pub(super) fn twist_at(&self, torque: f64) -> f64 {
        torque / self.stiffness + if torque == 0.0 { 0.0 } else { (0.5 * self.backlash).copysign(torque) }
    }
}
