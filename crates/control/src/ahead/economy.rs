//! Situation-adaptive powertrain management: where to lift off, so that drag and climbs take the speed that the brakes
//! would otherwise have to. It prompts through the pedals.

use super::braking::Reaction;
use super::{GRAVITY, Now};
use serde::Serialize;
use skidpad_road::{Aspect, Rule};
use ts_rs::TS;

/// On a dry road, m/s²: an easy bend, and easy braking.
const SIDEWAYS: f64 = 2.5;
const BRAKING: f64 = 1.2;
/// What rolling and a dragged engine take from a vehicle that coasts, m/s². The air's part is the model's own.
const ROLLING: f64 = 0.25;
const AIR_DENSITY: f64 = 1.2;
/// Coasting costs time, so it ends at this multiple of the speed that it heads for, and within these shares of the
/// road's pace. The brakes do the rest. The greater share is also the least speed over a crest.
const HANDOVER: f64 = 1.2;
const SAG: [f64; 2] = [0.6, 0.9];
/// Nobody is asked to coast below this, m/s.
const SLOWEST: f64 = 5.0;
/// Coasting toward someone ends this far behind them: m, and s.
const FOLLOWING: (f64, f64) = (5.0, 1.5);
/// The pressure point lies at the throttle that would make up the speed still allowed at this rate, 1/s; beyond this
/// acceleration, m/s², there is none.
const EASING: f64 = 1.0;
const FREE: f64 = 2.5;
/// The accelerator's greatest counterforce, and the brake pedal's greatest pull, N.
const COUNTERFORCE: f64 = 30.0;
const PULL: f64 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Limit,
    Bend,
    Descent,
    Stop,
    Traffic,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Prompt {
    pub reason: Reason,
    /// To that, m, and the speed there, m/s.
    pub distance: f64,
    pub speed: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Economy {
    pub pressure_point: Option<f64>,
    pub prompt: Option<Prompt>,
    /// Against the foot on the accelerator and on the brake pedal, N.
    pub forces: [f64; 2],
}

impl Economy {
    pub(super) fn advise(now: &Now) -> Self {
        let vehicle = now.around.vehicle;
        let of_road = now.path.is_lane.then(|| for_the_road(now));
        let of_lead = now.lead.map(|lead| {
            let speed = lead.speed.max(0.0);
            let room = (lead.gap - FOLLOWING.0 - FOLLOWING.1 * speed).max(0.0);
            let allowed = speed + (4.0 * coasting(now, now.speed) * room).sqrt().max(1.0);
            (allowed, Prompt { reason: Reason::Traffic, distance: lead.gap, speed })
        });
        let Some((allowed, prompt)) = of_road.into_iter().chain(of_lead).min_by(|a, b| a.0.total_cmp(&b.0)) else {
            return Self::default();
        };
        // The allowance lets a driver hold the limit itself unprompted.
        let spare = EASING * (allowed.max(SLOWEST) + 0.3 - now.speed);
        if spare > FREE {
            return Self::default();
        }
        let point = vehicle.pedals_for(spare).map_or((0.3 * (1.0 + spare)).max(0.0), |pedals| pedals.throttle);
        let reaction = Reaction { speed: now.speed.max(0.0), acceleration: 0.0, time: 0.0 };
        let needed = if prompt.distance > 0.0 { reaction.to_reach(prompt.speed, prompt.distance) } else { 0.0 };
        let is_due = spare < 0.0 && !matches!(prompt.reason, Reason::Descent | Reason::Traffic);
        let pull = if is_due { (needed / (BRAKING * now.around.grip) - 1.0).clamp(0.0, 1.0) } else { 0.0 };
        let excess = ((vehicle.controls().throttle - point) / 0.05).clamp(0.0, 1.0);
        Self {
            pressure_point: Some(point),
            prompt: (spare < 0.0).then_some(prompt),
            forces: [COUNTERFORCE * excess.max((-spare / 0.3).clamp(0.0, 1.0)), -PULL * pull],
        }
    }
}

/// On the level, m/s².
fn coasting(now: &Now, speed: f64) -> f64 {
    let model = now.around.vehicle.model();
    ROLLING + 0.5 * AIR_DENSITY * model.drag_area * speed * speed / model.mass
}

/// The highest speed from which coasting, and then a little braking, meets all that lies ahead; and what sets it.
fn for_the_road(now: &Now) -> (f64, Prompt) {
    let (points, grip, stop) = (&now.path.points, now.around.grip, next_stop(now));
    let set_speed = Some(now.around.vehicle.controls().cruise).filter(|&speed| speed > 0.0);
    let (mut allowed, mut prompt) = (f64::INFINITY, Prompt { reason: Reason::Limit, distance: 0.0, speed: 0.0 });
    for (index, point) in points.iter().enumerate().rev() {
        let pace = point.limit.unwrap_or(point.pace.max(set_speed.unwrap_or(now.speed)));
        let pace = pace.min(set_speed.unwrap_or(pace));
        let next = points.get(index + 1);
        if let Some(next) = next {
            let (run, rise) = (next.distance - point.distance, next.position.z - point.position.z);
            let before = |taken: f64| (allowed * allowed + 2.0 * taken).max(0.0).sqrt();
            let handover = (HANDOVER * prompt.speed).clamp(SAG[0] * pace, SAG[1] * pace);
            let coasted = before(coasting(now, allowed) * run + GRAVITY * rise);
            if coasted < allowed && prompt.reason != Reason::Bend && prompt.speed >= pace {
                prompt = Prompt { reason: Reason::Descent, distance: point.distance, speed: pace };
            }
            allowed = coasted.max(before(BRAKING * grip * run).min(handover));
        }
        let has_stop = stop.is_some_and(|at| point.distance <= at && next.is_none_or(|next| at < next.distance));
        let bounds = [
            (Reason::Limit, pace),
            (Reason::Bend, point.bend_speed(SIDEWAYS * grip)),
            (Reason::Stop, if has_stop { 0.0 } else { f64::INFINITY }),
        ];
        for (reason, speed) in bounds {
            if speed <= allowed {
                (allowed, prompt) = (speed, Prompt { reason, distance: point.distance, speed });
            }
        }
    }
    (allowed, prompt)
}

/// To the first stop sign, or signal that will be red when the vehicle gets there, m.
fn next_stop(now: &Now) -> Option<f64> {
    let (network, horizon) = (now.around.network, now.around.horizon);
    let lines = horizon.way()?.controls(network, horizon.distance).map(|(at, rule)| (at - horizon.distance, rule));
    let mut lines = lines.take_while(|&(distance, _)| distance < now.path.points[now.path.points.len() - 1].distance);
    let stops = |&(distance, rule): &(f64, Rule)| match rule {
        Rule::Signal(id) => {
            // At the lane's pace, since by its own speed the answer would change as it coasts.
            let arrival = now.around.time + distance / now.path.points[0].pace.max(SLOWEST);
            network.signals[id.0].timing.at(arrival).0 == Aspect::Red
        }
        other => other == Rule::Stop,
    };
    lines.find(stops).map(|(distance, _)| distance)
}
