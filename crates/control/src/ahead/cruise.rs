//! Adaptive cruise control with stop and go: it picks an acceleration, and the driveline says which pedal gives that.

use super::braking::Reaction;
use super::signal::room_to_stop;
use super::{CruiseState, Lead, Now};
use crate::rider::Touch;
use skidpad_vehicle::{Controls, Pedals};

/// To the lead at rest, m.
const STANDING_GAP: f64 = 3.0;
/// A signal's line counts as someone who stands this far beyond it, m.
const BEYOND_THE_LINE: f64 = 2.0;
/// An error in the gap and one in the speed die away at these rates, 1/s.
const GAP_RATE: f64 = 0.4;
const SPEED_RATE: f64 = 0.7;
/// Someone who cuts in is let away at this speed at most, m/s.
const FALLING_BACK: f64 = 2.5;
/// On a dry road, m/s²: the most in speeding up, in a bend, and toward a lower speed that it sees coming.
const BRISK: f64 = 1.5;
const SIDEWAYS: f64 = 2.5;
const GENTLE: f64 = 1.2;
/// The hardest braking for comfort, and to keep off the lead, m/s².
const FIRM: f64 = 3.5;
const HARDEST: f64 = 8.0;
/// m/s³: as a rule, and when firm braking will not do.
const JERK: [f64; 2] = [3.0, 15.0];
/// From asking for an acceleration to getting it, s.
const DELAY: f64 = 0.3;
/// Slower than this, m/s, it stands, on this much brake, until it wants this acceleration, m/s².
const STANDING: f64 = 0.15;
const HOLDING: f64 = 0.3;
const MOVING_OFF: f64 = 0.4;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cruise {
    /// None while it is off.
    pub state: Option<CruiseState>,
    /// What it asks for, and what it adds to that because the driveline's answer is off, m/s².
    acceleration: f64,
    trim: f64,
    /// The throttle, the front and the rear brake.
    levers: [f64; 3],
    /// The driver has a pedal down.
    is_overridden: bool,
    touch: Touch,
}

impl Cruise {
    pub fn work(&mut self, controls: Controls) -> Controls {
        let [throttle, brake_front, brake_rear] = self.levers;
        let is_braked = controls.brake_front.max(controls.brake_rear).max(controls.handbrake) > 0.0;
        self.is_overridden = is_braked || controls.throttle > throttle;
        if is_braked {
            // A light touch on the pedal must not take away from the braking that is under way.
            let (brake_front, brake_rear) =
                (brake_front.max(controls.brake_front), brake_rear.max(controls.brake_rear));
            return Controls { brake_front, brake_rear, ..controls };
        }
        if self.is_overridden { controls } else { Controls { throttle, brake_front, brake_rear, ..controls } }
    }

    /// It gives no more throttle than `pressure_point`.
    pub fn update(&mut self, now: &Now, pressure_point: Option<f64>) {
        let (vehicle, controls) = (now.around.vehicle, now.around.vehicle.controls());
        if controls.cruise <= 0.0 || controls.gear <= 0 || !vehicle.model().assists().cruise {
            *self = Self::default();
            return;
        }
        let stopping = stopping_acceleration(now, controls.cruise_gap).unwrap_or(f64::INFINITY);
        let free = free_acceleration(now, controls.cruise).min(stopping);
        let following = now.lead.map_or(f64::INFINITY, |lead| following_acceleration(now, &lead, controls.cruise_gap));
        let wanted = free.min(following);
        let was_standing = self.state == Some(CruiseState::Standing);
        let is_standing = now.speed < STANDING && following.min(stopping) < if was_standing { MOVING_OFF } else { 0.0 };
        if self.state.is_none() || self.is_overridden {
            self.acceleration = now.acceleration.clamp(-FIRM, 0.0);
        }
        self.state = Some(match () {
            () if self.is_overridden => CruiseState::Overridden,
            () if is_standing => CruiseState::Standing,
            () if following < free => CruiseState::Following,
            () => CruiseState::Cruising,
        });
        if is_standing {
            let brake = (self.levers[1] + now.dt).min(HOLDING).max(self.levers[1]);
            (self.acceleration, self.trim, self.levers) = (0.0, 0.0, [0.0, brake, brake]);
            return;
        }

        let is_urgent = wanted.min(self.acceleration) < -FIRM;
        self.acceleration = crate::approach(self.acceleration, wanted, JERK[usize::from(is_urgent)] * now.dt);
        let asked = self.acceleration + self.trim;
        // A belt's answer cannot be told, so there the trim finds it.
        let guess = Pedals { throttle: (0.3 * asked).clamp(0.0, 1.0), brake: (-0.1 * asked).clamp(0.0, 1.0) };
        let Pedals { throttle, brake } = vehicle.pedals_for(asked).unwrap_or(guess);
        self.levers = self.touch.meter([throttle.min(pressure_point.unwrap_or(1.0)), brake, brake], vehicle, now.dt);
        if pressure_point.is_some_and(|point| point < throttle) {
            // So that braking can start from what the vehicle does, not from what it was denied.
            self.acceleration = self.acceleration.min(now.acceleration + 0.3);
        }
        let error = self.acceleration - now.acceleration;
        let is_free = self.levers[0] == throttle && throttle < 1.0 && !self.is_overridden && now.speed > STANDING;
        if is_free && (error.abs() < 0.5 || error * self.acceleration > 0.0 && now.speed > 3.0)
            || error * self.trim < 0.0
        {
            self.trim = (self.trim + 0.8 * error.clamp(-0.5, 0.5) * now.dt).clamp(-2.0, 2.0);
        }
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> + use<> {
        let state = self.state.map_or(-1.0, |state| f64::from(state as u8));
        [state, self.acceleration, self.trim, f64::from(self.is_overridden)].into_iter().chain(self.levers)
    }
}

/// Toward the set speed, or a lower one for the bends ahead; with look-ahead, for the limits too.
fn free_acceleration(now: &Now, set_speed: f64) -> f64 {
    let (grip, heeds_limits) = (now.around.grip, now.around.vehicle.model().assists().look_ahead);
    let allowed = now.path.points.iter().enumerate().map(|(index, point)| {
        let limit = now.path.limit(index).filter(|_| heeds_limits).unwrap_or(f64::INFINITY);
        let speed = point.bend_speed(SIDEWAYS * grip).min(limit);
        // The speed trails its target by the inverse of its rate, so the target comes that much early.
        let room = (point.distance - now.speed * (1.0 / SPEED_RATE + 1.0)).max(0.0);
        (speed * speed + 2.0 * GENTLE * grip * room).sqrt()
    });
    let for_road = (SPEED_RATE * (allowed.fold(f64::INFINITY, f64::min) - now.speed)).max(-FIRM * grip);
    (SPEED_RATE * (set_speed - now.speed)).clamp(-GENTLE, BRISK * grip.sqrt()).min(for_road)
}

/// With look-ahead, for a signal that stops it.
fn stopping_acceleration(now: &Now, time_gap: f64) -> Option<f64> {
    if !now.around.vehicle.model().assists().look_ahead {
        return None;
    }
    let gap = room_to_stop(now, FIRM * now.around.grip, HARDEST * now.around.grip)? + BEYOND_THE_LINE;
    let line = Lead { id: now.around.id, gap, speed: 0.0, acceleration: 0.0, closing: now.speed, is_dodged: false };
    Some(following_acceleration(now, &line, time_gap))
}

fn following_acceleration(now: &Now, lead: &Lead, time_gap: f64) -> f64 {
    // With e = gap − d₀ − h·v, the law a = (Δv + λ·e)/h gives de/dt = −λ·e whatever the lead does, and passes on no
    // swing of the lead's speed larger than it came.
    let error = lead.gap - STANDING_GAP - time_gap * now.speed;
    let spacing = (lead.speed.max(0.0) - now.speed + (GAP_RATE * error).max(-FALLING_BACK)) / time_gap;
    // Alone, that would brake late for a slow lead far ahead, and too little for one that brakes hard.
    let reaction = Reaction { speed: now.speed.max(0.0), acceleration: 0.0, time: DELAY };
    let needed = reaction.to_stay_behind(lead, STANDING_GAP.min(0.7 * lead.gap));
    let braking = (BRISK * now.around.grip.sqrt() - 2.0 * needed).max(-1.05 * needed);
    // And it would never quite stop.
    let is_arriving = lead.speed < 0.3 && now.speed < 1.0 && lead.gap < STANDING_GAP + 2.0;
    spacing.max(-FIRM).min(braking.max(-HARDEST)).min(if is_arriving { -0.4 } else { f64::INFINITY })
}
