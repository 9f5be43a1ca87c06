//! Forces and margins, smoothed just enough that the eye can follow them over rough ground.

use crate::{Assists, BalanceFrame, Level, Limit, Still, WheelFrame};
use glam::{DVec2, DVec3};
use skidpad_cue::lag;
use skidpad_vehicle::Balance;

/// Time constants, s: for arrows; and for the phone's margins, as they shrink and as they recover.
const ARROW_LAG: f64 = 0.06;
const WARNING_LAG: f64 = 0.15;
const RELIEF_LAG: f64 = 0.4;
/// Margins below which the color changes.
const CAUTION: f64 = 0.45;
const DANGER: f64 = 0.2;
/// Below this speed, m/s, hard-working tires count for less and less: a firm brake at a walk is no skid.
const SKID_SPEED: f64 = 3.0;
/// A lamp stays lit this long, so that the shortest intervention is seen, s.
const AFTERGLOW: f64 = 0.25;

#[derive(Clone)]
pub struct Gauges {
    pub wheels: Vec<WheelFrame>,
    /// As [`VehicleFrame::impact`](crate::VehicleFrame::impact).
    pub impact: f64,
    /// Its force, point and margin are smoothed.
    balance: Balance,
    /// What is left of the grip and of the support: 1 all, 0 nothing.
    skid_margin: f64,
    tip_margin: f64,
    /// How much longer each assist's lamp is lit, s.
    glow: [f64; 4],
}

impl Gauges {
    pub fn new(still: &Still) -> Self {
        let (wheels, balance, glow) = (Vec::new(), still.balance.clone(), [0.0; 4]);
        let mut gauges = Self { wheels, impact: 0.0, balance, skid_margin: 1.0, tip_margin: 1.0, glow };
        gauges.follow(still, 1e9);
        gauges
    }

    pub fn follow(&mut self, still: &Still, seconds: f64) {
        let share = lag(seconds, ARROW_LAG);
        self.impact = still.impact.max(self.impact * (1.0 - share));
        let Assists { abs, traction, stability, airbag } = still.dash.acting;
        for (glow, is_acting) in self.glow.iter_mut().zip([abs, traction, stability, airbag]) {
            *glow = if is_acting { AFTERGLOW } else { *glow - seconds };
        }
        self.wheels.resize(still.wheels.len(), WheelFrame::default());
        let (mut used, mut load) = (0.0, 0.0);
        for (shown, wheel) in self.wheels.iter_mut().zip(&still.wheels) {
            let force = DVec3::from(wheel.force);
            *shown = WheelFrame {
                force: DVec3::from(shown.force).lerp(force, share).to_array(),
                grip_used: shown.grip_used + (wheel.grip_used - shown.grip_used) * share,
                surface: if wheel.touching { wheel.surface } else { shown.surface },
                ..*wheel
            };
            let weight = (-force.dot(still.down)).max(0.0);
            (used, load) = (used + wheel.grip_used.min(1.0) * weight, load + weight);
        }

        let (old, mut new) = (&self.balance, still.balance.clone());
        let moved = new.center_of_mass - old.center_of_mass;
        new.force = old.force.lerp(new.force, share);
        new.point = new.point.map(|point| old.point.map_or(point, |before| (before + moved).lerp(point, share)));
        // With no wheel down there is no margin to measure: it stays as it was when they left the ground.
        let margin = if new.point.is_some() { new.margin.clamp(-1.0, 1.0) } else { old.margin };
        new.margin = old.margin + (margin - old.margin) * share;
        self.balance = new;

        let warn = |shown: &mut f64, margin: f64| {
            *shown += (margin - *shown) * lag(seconds, if margin < *shown { WARNING_LAG } else { RELIEF_LAG });
        };
        // In the air there is no grip at all.
        let used = if load > 0.0 { used / load } else { f64::from(!still.wheels.is_empty()) };
        warn(&mut self.skid_margin, 1.0 - used * (still.velocity.length() / SKID_SPEED).min(1.0));
        warn(&mut self.tip_margin, self.balance.margin.max(0.0));
    }

    /// The smaller of the margins to a skid and to a tip, and which that is.
    pub fn margin(&self) -> (f64, Limit) {
        if self.skid_margin < self.tip_margin { (self.skid_margin, Limit::Skid) } else { (self.tip_margin, Limit::Tip) }
    }

    pub fn lamps(&self) -> Assists {
        let [abs, traction, stability, airbag] = self.glow.map(|glow| glow > 0.0);
        Assists { abs, traction, stability, airbag }
    }

    pub fn level(&self) -> Level {
        level(self.margin().0)
    }

    pub fn balance(&self, heading: f64) -> BalanceFrame {
        let Balance { center_of_mass, force, support, point, margin, .. } = &self.balance;
        let middle = support.iter().sum::<DVec3>() / support.len().max(1) as f64;
        let back = DVec2::new(libm::cos(heading), -libm::sin(heading));
        let in_plan = |point: &DVec3| back.rotate((*point - middle).truncate()).to_array();
        BalanceFrame {
            center_of_mass: center_of_mass.to_array(),
            force: force.to_array(),
            support: support.iter().map(DVec3::to_array).collect(),
            point: point.as_ref().map(DVec3::to_array),
            margin: *margin,
            level: level(*margin),
            plan_support: support.iter().map(in_plan).collect(),
            plan_point: point.as_ref().map(in_plan),
        }
    }
}

fn level(margin: f64) -> Level {
    match margin {
        ..DANGER => Level::Danger,
        ..CAUTION => Level::Caution,
        _ => Level::Safe,
    }
}
