//! The brakes' valves: no wheel is braked much past the slip at which a tire grips best.
//!
//! For a wheel of inertia J and radius R, the road's torque shows as `grip = brake + J·(dω/dt)`. Braking with that plus
//! `(J/R)·BANDWIDTH·(slip − wanted slip)` brings the slip to the wanted one, whatever the surface.

use super::{GRAVITY, Now, Wheel};
use skidpad_vehicle::{BrakedWheel, Intervention, MOST_BRAKED_WHEELS};

/// rad/s.
const BANDWIDTH: f64 = 35.0;
/// s. The lags of the estimate of grip, and of a brake whose valves are overdriven to make up for its own.
const GRIP_LAG: f64 = 0.02;
const VALVE_LAG: f64 = 0.01;
/// The wanted slip over the tire's peak slip: with no grip, and its rise for each g that is felt. More grip peaks
/// later.
const SLIP: [f64; 2] = [0.25, 0.6];
/// Far from that slip the tire has grip to spare, and the brake may go past the estimate by this share.
const REAPPLY: f64 = 1.0;
/// The slip ratio rises with the stability control's torque, as a share of the weight's, from this share up to this
/// slip.
const DEEP_FROM: f64 = 0.15;
const DEEPEST: f64 = 0.6;
/// The rear wheels slip by this share of that, so that they keep their side force.
const REAR_SLIP: f64 = 0.7;
/// m/s. The least wanted slip, and the speed below which wheels may lock.
const LEAST_SLIP: f64 = 0.45;
const SLOWEST: f64 = 0.8;
/// s. It looks this far ahead for a wheel that dives, and stays on one for the second after its last release.
const FORESIGHT: f64 = 0.025;
const LINGER: f64 = 0.1;
/// With every wheel slipping, the speed would be known only by the accelerometer. So once in each period (s), the rear
/// brakes ease to a share of their torque for a time (s), in whose last part the wheels are measured.
const PROBE_PERIOD: f64 = 1.0;
const PROBE_SHARE: f64 = 0.15;
const PROBE_TIMES: [f64; 2] = [0.13, 0.03];
/// Shares of the weight's torque: how much harder one front wheel may be braked than the other at once, and per second.
const SPREAD: [f64; 2] = [0.02, 0.08];
/// rad/s. While the vehicle turns toward the harder brake by more than this unasked, that difference shrinks.
const VEERING: f64 = 0.03;

#[derive(Clone, Copy, Debug, Default)]
pub struct AntiLock {
    /// What the difference between the front brakes has grown by, N·m.
    spread: f64,
    /// Since the last probe, s.
    cycle: f64,
}

impl AntiLock {
    pub fn has_probed(&self) -> bool {
        self.cycle > PROBE_PERIOD - PROBE_TIMES[1]
    }

    /// Sets the valves for the pedals' torque plus `extra` (N·m). Returns whether a pedal's torque is being held back.
    pub fn update(&mut self, now: &Now, wheels: &mut [Wheel], extra: &[f64], out: &mut Intervention) -> bool {
        let (fitted, has_abs) = (&now.calibration.wheels, now.calibration.assists.abs);
        let is_probing = self.cycle > PROBE_PERIOD - PROBE_TIMES[0];
        let mut limits = [f64::MAX; MOST_BRAKED_WHEELS];
        // The least among the rear wheels and among the front ones.
        let mut lowest = [f64::MAX; 2];
        for (index, (wheel, fitted)) in wheels.iter_mut().zip(fitted).enumerate() {
            limits[index] = limit(now, wheel, fitted, extra[index], is_probing);
            let lowest = &mut lowest[usize::from(now.leads(fitted))];
            *lowest = lowest.min(limits[index]);
        }
        let is_braking = fitted.iter().any(|fitted| now.demand(fitted) > 0.0);
        let is_holding = has_abs && is_braking && lowest[0].min(lowest[1]) < f64::MAX;
        let are_all_slipping = is_holding && lowest[0] < f64::MAX && now.speed > 4.0;
        let is_cycling = (are_all_slipping || is_probing && is_holding) && self.cycle < PROBE_PERIOD;
        self.cycle = if is_cycling { self.cycle + now.dt } else { 0.0 };
        let spread = self.spread(now, &limits, is_holding && lowest[1] < f64::MAX);

        let is_acting = is_holding || extra.iter().any(|&torque| torque != 0.0);
        for (index, (wheel, fitted)) in wheels.iter_mut().zip(fitted).enumerate() {
            let demand = now.demand(fitted);
            let mut command = demand;
            if is_acting {
                // The rear wheels share the lower limit. In a turn the outer front wheel may use the load that it
                // gains.
                let outward = (-now.felt[1] * fitted.position.y.signum() / GRAVITY).max(0.0);
                let turning = 0.5 * outward * now.calibration.weight_torque();
                let shared = if now.leads(fitted) { lowest[1] + spread + turning } else { lowest[0] };
                let by_pedal = if has_abs { demand.min(shared).min(limits[index]) } else { demand };
                let wanted = (by_pedal + extra[index]).min(limits[index].max(by_pedal)).max(0.0);
                let lead = (fitted.lag / VALVE_LAG - 1.0).max(0.0) * (wanted - wheel.pressure);
                command = (wanted + lead).clamp(0.0, demand + 2.0 * extra[index].max(0.0));
                command = command.min((fitted.front_torque + fitted.rear_torque).max(demand));
                out.brakes.push([command; 2]);
            }
            now.follow(&mut wheel.pressure, command, fitted.lag);
        }
        is_holding
    }

    /// Lets the difference between the front brakes build no faster than a driver can steer against it, N·m.
    fn spread(&mut self, now: &Now, limits: &[f64], is_limited: bool) -> f64 {
        let [at_once, rate] = SPREAD.map(|share| share * now.calibration.weight_torque());
        let fronts = now.calibration.wheels.iter().zip(limits).filter(|(fitted, _)| now.leads(fitted));
        let harder = fronts.max_by(|a, b| a.1.total_cmp(b.1)).map_or(0.0, |(fitted, _)| fitted.position.y.signum());
        let asked = (harder * now.speed * now.steer_angle / now.calibration.wheelbase).max(0.0);
        let is_veering = harder * now.sensors.rates.z * now.direction - asked > VEERING;
        let change = if is_veering { -2.0 * rate } else { rate } * now.dt;
        self.spread = if is_limited { (self.spread + change).clamp(0.0, 10.0 * rate) } else { 0.0 };
        at_once + self.spread
    }

    pub fn numbers(&self) -> [f64; 2] {
        [self.spread, self.cycle]
    }
}

/// The most brake torque that the wheel bears (N·m), or `f64::MAX` while it bears all that is `wanted`.
fn limit(now: &Now, wheel: &mut Wheel, fitted: &BrakedWheel, extra: f64, is_probing: bool) -> f64 {
    let wanted = now.demand(fitted) + extra;
    // A front wheel that is braked against a spin helps most by sliding, since it then loses its side force too.
    let share = (extra / now.calibration.weight_torque() - DEEP_FROM).clamp(0.0, DEEPEST);
    let deep = if now.leads(fitted) { share } else { 0.0 };
    let inertia = fitted.inertia / fitted.radius;
    let is_probed = is_probing && !now.leads(fitted) && wheel.regulated_for > 0.0;
    if is_probed {
        return PROBE_SHARE * wheel.grip.max(0.0);
    }
    let gaining = (wheel.acceleration - now.felt[0]) * now.direction;
    now.follow(&mut wheel.grip, wheel.pressure + inertia * gaining, GRIP_LAG);
    if wanted <= 0.0 || now.speed < SLOWEST {
        wheel.regulated_for = 0.0;
        return f64::MAX;
    }
    let ratio = fitted.peak_slip * (SLIP[0] + SLIP[1] * (now.felt_size() / GRAVITY).min(1.2));
    let ratio = ratio * if now.leads(fitted) { 1.0 } else { REAR_SLIP };
    let wanted_slip = (ratio.max(deep) * now.speed).max(LEAST_SLIP) + now.doubt();
    let room = wheel.slip + wanted_slip;
    let unused = (room / wanted_slip).clamp(0.0, 1.0);
    let limit = (wheel.grip * (1.0 + REAPPLY * unused * unused) + inertia * BANDWIDTH * room).max(0.0);
    let is_diving = unused < 0.5 && room + FORESIGHT * gaining < 0.0;
    let is_needed = if wheel.regulated_for > 0.0 { limit < wanted } else { is_diving };
    wheel.regulated_for = if is_needed { LINGER } else { (wheel.regulated_for - now.dt).max(0.0) };
    if wheel.regulated_for > 0.0 { limit } else { f64::MAX }
}
