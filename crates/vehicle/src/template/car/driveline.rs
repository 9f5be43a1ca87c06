//! `[car.driveline]` and `[car.brakes]`: which wheels are driven and braked, and through what.

use crate::description::{Description, Sum};
use crate::driveline::spec::{Brake, Circuit, Coupling, Differential, HalfShafts};
use serde::Deserialize;
use skidpad_spec::{Document, Result, unit};

const FRONT: [&str; 2] = ["spin.fl", "spin.fr"];
const REAR: [&str; 2] = ["spin.rl", "spin.rr"];

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Drive {
    Front,
    Rear,
    All,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Driveline {
    drive: Drive,
    /// Of the torque, with `all`.
    #[serde(deserialize_with = "unit::positive::number")]
    front_share: f64,
    front: Between,
    rear: Between,
    center: Between,
    /// Of one shaft. It needs a gearbox. With none, the shafts are rigid.
    #[serde(deserialize_with = "unit::positive::torsional_stiffness")]
    half_shaft_stiffness: Option<f64>,
    /// Of one shaft; by default 4 ms times its stiffness.
    #[serde(deserialize_with = "unit::non_negative::torsional_damping")]
    half_shaft_damping: Option<f64>,
    /// The whole free play, at the wheels.
    #[serde(deserialize_with = "unit::non_negative::angle")]
    backlash: f64,
    /// Of the gears, the propeller shaft and the differentials, as the wheels feel it. It counts only with flexible
    /// shafts.
    #[serde(deserialize_with = "unit::positive::inertia")]
    inertia: f64,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Open,
    #[serde(alias = "limited-slip")]
    LimitedSlip,
    Locked,
}

/// What is between two wheels or two axles. It is ignored where nothing is driven.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Between {
    differential: Kind,
    /// A limited-slip differential's.
    #[serde(deserialize_with = "unit::non_negative::torque")]
    preload: f64,
    /// A limited-slip differential's.
    #[serde(deserialize_with = "unit::positive::number")]
    bias: f64,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Brakes {
    /// Of all four together, with the pedal down.
    #[serde(deserialize_with = "unit::non_negative::torque")]
    torque: f64,
    /// The balance. It is fixed: there is no proportioning valve.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub front_share: f64,
    /// The time constant of the pressure.
    #[serde(default, deserialize_with = "unit::non_negative::time")]
    lag: f64,
    /// Of both rear wheels together; by default the rear brakes'. It has no lag, and ABS does not release it.
    #[serde(default, deserialize_with = "unit::non_negative::torque")]
    handbrake_torque: Option<f64>,
}

impl Default for Driveline {
    fn default() -> Self {
        let (front, rear, center, half_shaft_stiffness, half_shaft_damping) = Default::default();
        let (drive, front_share, backlash, inertia) = (Drive::Rear, 0.4, 0.0, 0.6);
        Self { drive, front_share, front, rear, center, half_shaft_stiffness, half_shaft_damping, backlash, inertia }
    }
}

impl Default for Between {
    fn default() -> Self {
        Self { differential: Kind::Open, preload: 50.0, bias: 2.5 }
    }
}

/// Each axle's mean spin, times its weight.
fn axles(front: f64, rear: f64) -> Sum {
    let weighted = FRONT.map(|wheel| (wheel, front)).into_iter().chain(REAR.map(|wheel| (wheel, rear)));
    weighted.filter(|&(_, weight)| weight != 0.0).map(|(wheel, weight)| (wheel.to_owned(), 0.5 * weight)).collect()
}

impl Driveline {
    /// s. A shaft's damping over its stiffness: an estimate that stands for the mounts and joints too.
    const DAMPING_LAG: f64 = 0.004;

    pub fn add(&self, vehicle: &mut Description, doc: &Document) -> Result<()> {
        let refuse = |key: &str, message: &str| Err(doc.error(&format!("car.driveline.{key}"), message));
        let front = match self.drive {
            Drive::Front => 1.0,
            Drive::Rear => 0.0,
            Drive::All if (0.01..=0.99).contains(&self.front_share) => self.front_share,
            Drive::All => return refuse("front_share", "it must lie between 0 and 1; write `0.4` or `40 %`"),
        };
        let rear = 1.0 - front;
        vehicle.drive(&axles(front, rear));

        let across = |[left, right]: [&str; 2]| Sum::from([(left.to_owned(), 1.0), (right.to_owned(), -1.0)]);
        for (name, between, on, is_driven) in [
            ("center", &self.center, axles(1.0, -1.0), self.drive == Drive::All),
            ("front", &self.front, across(FRONT), front > 0.0),
            ("rear", &self.rear, across(REAR), rear > 0.0),
        ] {
            let &Between { differential, preload, bias } = between;
            if bias < 1.0 {
                return refuse(&format!("{name}.bias"), "it must be at least 1, which is an open differential");
            }
            let name = format!("{name}-differential");
            match differential {
                Kind::LimitedSlip if is_driven => vehicle.differential.push(Differential { name, on, preload, bias }),
                Kind::Locked if is_driven => {
                    vehicle.coupling.push(Coupling { name, on, torque: None, four_wheel_drive: false });
                }
                _ => {}
            }
        }

        let Self { backlash, inertia, .. } = *self;
        let Some(stiffness) = self.half_shaft_stiffness else {
            return if backlash > 0.0 { refuse("backlash", "it needs `half_shaft_stiffness` too") } else { Ok(()) };
        };
        if backlash > 0.5 {
            return refuse("backlash", "that is over 28 degrees; a bare angle is in radians, so write `2 deg`");
        }
        if stiffness > 1e5 {
            return refuse("half_shaft_stiffness", "that is as good as rigid; check its unit, or leave it out");
        }
        let Some(gearbox) = &mut vehicle.gearbox else {
            return refuse("half_shaft_stiffness", "the shafts wind up against an engine with a `[gearbox]`; add one");
        };
        // Each shaft takes its share of the torque, and its twist counts by that share again.
        let shafts = 2.0 / (front * front + rear * rear);
        let damping = shafts * self.half_shaft_damping.unwrap_or(Self::DAMPING_LAG * stiffness);
        gearbox.half_shafts.get_or_insert(HalfShafts { stiffness: shafts * stiffness, damping, backlash, inertia });
        Ok(())
    }
}

impl Brakes {
    pub fn add(&self, vehicle: &mut Description, doc: &Document) -> Result<()> {
        if self.front_share > 1.0 {
            return Err(doc.error("car.brakes.front_share", "it must not exceed 1; write `0.7` or `70 %`"));
        }
        if self.lag > 1.0 {
            return Err(doc.error("car.brakes.lag", "it must not exceed 1 s; for milliseconds write `30 ms`"));
        }
        let hand = self.handbrake_torque.map(|torque| (REAR, Circuit::Hand, torque));
        let front = self.torque * self.front_share;
        let service = [(FRONT, Circuit::Front, front), (REAR, Circuit::Rear, self.torque - front)];
        for (wheels, circuit, torque) in service.into_iter().chain(hand) {
            let brake = |name: &str| Brake { name: name.to_owned(), circuit, torque: 0.5 * torque, lag: self.lag };
            vehicle.brake.extend(wheels.map(brake));
        }
        Ok(())
    }
}
