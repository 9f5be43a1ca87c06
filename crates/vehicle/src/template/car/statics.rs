//! A car's stiffness in ride, roll and pitch, with the tires in series: its quoted figures, and its simple models.

use super::Fidelity;
use super::corner::{DIAMETRAL_INERTIA, Placed, SIDES};
use super::steering::Linkage;
use crate::description::Body;
use crate::model::CarFigures;
use crate::planar::{AxleRoll, Corner, Pitch, Planar, Roll, Sway};
use crate::template::GRAVITY;
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::f64::consts::TAU;

pub struct Statics<'a> {
    pub chassis: &'a Body,
    pub axles: &'a [Placed<'a>; 2],
    pub wheelbase: f64,
}

/// A spring and damper behind a stiffer spring, as one pair, at frequencies well below the wheel's.
fn in_series(stiffness: f64, damping: f64, tire: f64) -> (f64, f64) {
    let share = tire / (stiffness + tire);
    (stiffness * share, damping * share * share)
}

impl Statics<'_> {
    /// Of the sprung mass on the front and the rear axle, kg.
    fn sprung(&self) -> [f64; 2] {
        [1.0, -1.0].map(|sign| self.chassis.mass * (0.5 + sign * self.chassis.center.x / self.wheelbase))
    }

    /// Of each axle in heave: N/m and N·s/m.
    fn ride(&self) -> [(f64, f64); 2] {
        self.axles
            .each_ref()
            .map(|it| in_series(2.0 * it.laws.spring_rate(), 2.0 * it.laws.damping(), 2.0 * it.tire_stiffness))
    }

    /// The body's roll about the line through the roll centers.
    fn roll(&self) -> (Roll, Sway) {
        let sprung = self.sprung();
        let heights = self.axles.each_ref().map(|it| it.laws.roll_center_height.level(0.0));
        let arm = self.chassis.center.z - (sprung[0] * heights[0] + sprung[1] * heights[1]) / self.chassis.mass;
        let rates = self.axles.each_ref().map(|it| {
            let lever = 0.5 * it.axle.track * it.axle.track;
            let (springs, tires) =
                (it.laws.spring_rate() * lever + it.axle.anti_roll_stiffness, it.tire_stiffness * lever);
            (in_series(springs, it.laws.damping() * lever, tires), tires)
        });
        let (stiffness, damping) = (rates[0].0.0 + rates[1].0.0, rates[0].0.1 + rates[1].0.1);
        let axles = [0, 1].map(|end| {
            let (placed, ((own_stiffness, own_damping), tires)) = (&self.axles[end], rates[end]);
            let direct = sprung[end] * heights[end] + placed.axle.unsprung_mass * placed.center.z;
            AxleRoll {
                track: placed.axle.track,
                stiffness_share: own_stiffness / stiffness,
                damping_share: own_damping / damping.max(1e-9),
                direct,
                relief: direct * own_stiffness / tires,
            }
        });
        let moment = self.chassis.mass * arm;
        let sway = Sway { inertia: self.chassis.inertia.x + moment * arm, stiffness, damping };
        (Roll { arm, moment, axles, sway: None }, sway)
    }

    pub fn stands_upright(&self) -> bool {
        let (roll, sway) = self.roll();
        sway.stiffness > roll.moment * GRAVITY
    }

    pub fn figures(&self, fidelity: Fidelity) -> CarFigures {
        let (ride, sprung, (roll, sway)) = (self.ride(), self.sprung(), self.roll());
        let (mut rolling, mut toppling) = (roll.moment + roll.axles[0].relief + roll.axles[1].relief, roll.moment);
        // As far as wheels lean with the body, the springs also carry their mass's and their spin's moments.
        for (placed, axle) in self.axles.iter().zip(roll.axles).filter(|_| fidelity == Fidelity::Fourteen) {
            let (height, leaning) = (placed.center.z, 1.0 + 0.5 * axle.track * placed.laws.camber_gain());
            let (of_mass, of_spin) = (placed.axle.unsprung_mass * height, 2.0 * placed.axle.wheel_inertia / height);
            let on_tires =
                axle.stiffness_share * sway.stiffness / (0.5 * placed.tire_stiffness * axle.track * axle.track);
            rolling += leaning * (of_mass + of_spin) * (1.0 - on_tires) + of_spin * on_tires;
            toppling += leaning * leaning * of_mass;
        }
        CarFigures {
            ride_frequencies: [0, 1].map(|end| (ride[end].0 / sprung[end]).sqrt() / TAU),
            damping_ratios: [0, 1].map(|end| 0.5 * ride[end].1 / (ride[end].0 * sprung[end]).sqrt()),
            roll_stiffness: roll.axles.map(|axle| axle.stiffness_share * sway.stiffness),
            roll_gradient: rolling / (sway.stiffness - toppling * GRAVITY),
        }
    }

    pub fn planar(&self, fidelity: Fidelity, linkage: &Linkage) -> Planar {
        let (chassis, wheelbase) = (self.chassis, self.wheelbase);
        let wheels =
            self.axles.iter().flat_map(|it| SIDES.map(|(_, sign)| (0.5 * it.axle.unsprung_mass, it.hub(sign))));
        let masses = || wheels.clone().chain([(chassis.mass, chassis.center)]);
        let mass: f64 = masses().map(|(mass, _)| mass).sum();
        let center = masses().map(|(mass, at)| at * mass).sum::<DVec3>() / mass;
        let origin = DVec3::X * center.x;
        let of_wheels: f64 = self.axles.iter().map(|it| 2.0 * DIAMETRAL_INERTIA * it.axle.wheel_inertia).sum();
        let spread: f64 = masses().map(|(mass, at)| mass * (at - origin).xy().length_squared()).sum();
        let about_center = |(mass, at): (f64, DVec3)| {
            let squares = (at - center) * (at - center);
            (squares.yx() + squares.z) * mass
        };

        let hub_height = (mass * center.z - chassis.mass * chassis.center.z) / (mass - chassis.mass);
        let arm = chassis.center.z - hub_height;
        // The body is free to heave, so the two axles act in series against its pitch.
        let [front, rear] = self.ride();
        let shares = [rear.0, front.0].map(|other| other / (front.0 + rear.0));
        let pitching = Sway {
            inertia: chassis.inertia.y + chassis.mass * arm * arm,
            stiffness: front.0 * shares[0] * wheelbase * wheelbase,
            damping: (front.1 * shares[0] * shares[0] + rear.1 * shares[1] * shares[1]) * wheelbase * wheelbase,
        };
        let corners = std::array::from_fn(|index| {
            let (end, placed, sign) = (index / 2, &self.axles[index / 2], SIDES[index % 2].1);
            let on_springs = placed.tire_stiffness / (placed.tire_stiffness + placed.laws.spring_rate());
            Corner {
                at: (placed.hub(sign) - origin).xy(),
                hub_height: placed.center.z,
                steer: (end == 0).then(|| linkage.curves[index].clone()),
                heading: -sign * placed.laws.toe,
                camber: placed.axis(sign).z,
                anti_pitch: -placed.laws.anti_pitch.level(0.0)
                    * placed.full_anti_pitch.abs()
                    * shares[end]
                    * on_springs,
            }
        });
        let (roll, rolling) = self.roll();
        Planar {
            mass,
            yaw_inertia: chassis.inertia.z + of_wheels + spread,
            tilt_inertia: (chassis.inertia.xy() + masses().map(about_center).sum::<DVec2>()) / mass,
            center: chassis.center - origin,
            roll: Roll { sway: (fidelity != Fidelity::Seven).then_some(rolling), ..roll },
            pitch: Pitch {
                arm,
                moment: chassis.mass * arm,
                hub_height,
                wheelbase,
                front_share: 0.5 + center.x / wheelbase,
                sway: (fidelity == Fidelity::Nine).then_some(pitching),
            },
            corners,
            kingpin: linkage.kingpin,
        }
    }
}
