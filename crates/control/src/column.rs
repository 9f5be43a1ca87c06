//! The controls that a file can set, by name: the columns of an inputs file and the keys of a `[controls]` table.

mod held;

#[cfg(feature = "schema")]
mod schema;

pub use held::{Held, input_value};

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use skidpad_spec::{suggest, unit};
use skidpad_vehicle::{Aim, Controls, LightSwitch};
use std::f64::consts::{FRAC_PI_2, TAU};

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys, serde(rename_all = "snake_case"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    /// 0 to 1.
    Throttle,
    /// All brakes, 0 to 1. Beside `brake_front` or `brake_rear`, the harder one counts.
    Brake,
    /// 0 to 1.
    BrakeFront,
    /// 0 to 1.
    BrakeRear,
    /// 0 to 1.
    Handbrake,
    /// -1 to 1, left positive.
    Steer,
    /// The lean that a two-wheeler's rider holds, instead of `steer`; right is positive.
    Roll,
    /// -1 to 1, left positive.
    Lean,
    /// -1 to 1.
    LeanForward,
    /// 0 to 1.
    Clutch,
    /// -1 to 20, or `R`, `N`, `D`; 1 by default. Above the highest, a file gets a warning and a script an error.
    Gear,
    /// Shifting by hand.
    Manual,
    /// After a stall.
    Starter,
    /// Where the vehicle has it.
    FourWheelDrive,
    /// 0 to 3, or `off`, `low`, `high`, `auto`.
    Lights,
    /// 1, -1, 0, or `left`, `right`, `off`. Traffic sees it, and the vehicle's systems take it as the way that it will go.
    TurnSignal,
    /// Imposed at the handlebar or steering wheel, instead of `steer`.
    SteeringWheelAngle,
    /// Imposed at the road wheels, instead of `steer`.
    SteerAngle,
    /// On a free handlebar or steering wheel, instead of `steer`.
    SteerTorque,
    /// Held by a controller, instead of `throttle`; negative reverses. On a rover it is the wheels' speed.
    Speed,
    /// The cruise control's speed; 0 or `off` for none.
    Cruise,
    /// Its time gap, 0.8 to 4 s.
    CruiseGap,
    /// A goal to steer for, instead of `steer`; counterclockwise from east.
    Heading,
    /// A goal to drive to.
    WaypointX,
    /// A goal to drive to.
    WaypointY,
    /// A rover steers as a tank.
    TankSteering,
    /// A rover's legs keep it level; on by default.
    Leveling,
    /// Where a rover's mast is to point, left positive.
    MastPan,
    /// Up positive.
    MastTilt,
}

const NAMES: &[(&str, Column)] = &[
    ("throttle", Column::Throttle),
    ("brake", Column::Brake),
    ("brake_front", Column::BrakeFront),
    ("brake_rear", Column::BrakeRear),
    ("handbrake", Column::Handbrake),
    ("steer", Column::Steer),
    ("roll", Column::Roll),
    ("lean", Column::Lean),
    ("lean_forward", Column::LeanForward),
    ("clutch", Column::Clutch),
    ("gear", Column::Gear),
    ("manual", Column::Manual),
    ("starter", Column::Starter),
    ("four_wheel_drive", Column::FourWheelDrive),
    ("lights", Column::Lights),
    ("turn_signal", Column::TurnSignal),
    ("steering_wheel_angle", Column::SteeringWheelAngle),
    ("steer_angle", Column::SteerAngle),
    ("steer_torque", Column::SteerTorque),
    ("speed", Column::Speed),
    ("cruise", Column::Cruise),
    ("cruise_gap", Column::CruiseGap),
    ("heading", Column::Heading),
    ("waypoint_x", Column::WaypointX),
    ("waypoint_y", Column::WaypointY),
    ("tank_steering", Column::TankSteering),
    ("leveling", Column::Leveling),
    ("mast_pan", Column::MastPan),
    ("mast_tilt", Column::MastTilt),
];

/// Controls, and a speed for a controller to hold with them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demand {
    pub controls: Controls,
    /// Forward, signed, m/s.
    pub speed: Option<f64>,
    /// Counterclockwise from east, rad; or a place to go to, east and north, m. A [`Navigator`](crate::Navigator) steers.
    pub heading: Option<f64>,
    pub waypoint: [Option<f64>; 2],
    /// Where its lever is held: 1 left, -1 right, 0 off.
    pub turn_signal: Option<i8>,
}

impl Column {
    pub(crate) fn named(name: &str) -> Result<Self, String> {
        let found = NAMES.iter().find(|(known, _)| *known == name);
        found.map(|&(_, column)| column).ok_or_else(|| suggest(name, NAMES.iter().map(|(name, _)| name)))
    }

    pub fn name(self) -> &'static str {
        NAMES.iter().find(|(_, column)| *column == self).map_or("", |(name, _)| name)
    }

    pub(crate) fn dimension(self) -> &'static unit::Dimension {
        match self {
            Self::SteeringWheelAngle | Self::SteerAngle | Self::Roll => &unit::ANGLE,
            Self::Heading | Self::MastPan | Self::MastTilt => &unit::ANGLE,
            Self::WaypointX | Self::WaypointY => &unit::LENGTH,
            Self::SteerTorque => &unit::TORQUE,
            Self::Speed | Self::Cruise => &unit::SPEED,
            Self::CruiseGap => &unit::TIME,
            _ => &unit::NUMBER,
        }
    }

    /// It keeps its value until the next row instead of changing gradually.
    pub(crate) fn is_held(self) -> bool {
        matches!(self, Self::Gear | Self::Cruise | Self::CruiseGap | Self::Lights | Self::TurnSignal)
            || self.is_switch()
            || self.is_goal()
    }

    fn is_goal(self) -> bool {
        matches!(self, Self::Heading | Self::WaypointX | Self::WaypointY)
    }

    /// The other half of a waypoint, if `columns` has only one.
    pub(crate) fn missing_among(columns: impl Iterator<Item = Self> + Clone) -> Option<Self> {
        let halves = [Self::WaypointX, Self::WaypointY];
        let [x, y] = halves.map(|half| columns.clone().any(|it| it == half));
        (x != y).then(|| halves[usize::from(x)])
    }

    fn is_switch(self) -> bool {
        matches!(self, Self::Manual | Self::Starter | Self::FourWheelDrive | Self::TankSteering | Self::Leveling)
    }

    /// Both are ways to work the same control.
    pub(crate) fn competes_with(self, other: Self) -> bool {
        let steers =
            |c| matches!(c, Self::Steer | Self::Roll | Self::SteeringWheelAngle | Self::SteerAngle | Self::SteerTorque);
        let drives = |c| matches!(c, Self::Throttle | Self::Speed);
        // A goal works the steering, and a waypoint the throttle too.
        let takes_over = |goal: Self, c: Self| match goal {
            Self::Heading => steers(c),
            _ => goal.is_goal() && (steers(c) || matches!(c, Self::Heading | Self::Throttle)),
        };
        self == other
            || (steers(self) && steers(other))
            || (drives(self) && drives(other))
            || matches!((self, other), (Self::Speed, Self::Cruise) | (Self::Cruise, Self::Speed))
            || takes_over(self, other)
            || takes_over(other, self)
    }

    /// The value of a word that stands for a position of a switch.
    pub(crate) fn word(self, text: &str) -> Option<f64> {
        let is_switch = self.is_switch() || self == Self::Handbrake;
        match (self, text.to_lowercase().as_str()) {
            (Self::Gear, "r" | "reverse") => Some(-1.0),
            (Self::Gear, "n" | "neutral") => Some(0.0),
            (Self::Gear, "d" | "f" | "forward") | (Self::FourWheelDrive, "4wd") => Some(1.0),
            (Self::FourWheelDrive, "2wd") | (Self::Cruise | Self::TurnSignal, "off") => Some(0.0),
            (Self::TurnSignal, "left") => Some(1.0),
            (Self::TurnSignal, "right") => Some(-1.0),
            (Self::Lights, word) => {
                ["off", "low", "high", "auto"].iter().position(|it| *it == word).map(|it| it as f64)
            }
            (_, "true" | "on" | "yes") if is_switch => Some(1.0),
            (_, "false" | "off" | "no") if is_switch => Some(0.0),
            _ => None,
        }
    }

    pub(crate) fn check(self, value: f64) -> Result<f64, String> {
        let within = |limit: f64| value.abs() <= limit;
        let (is_valid, remedy) = match self {
            Self::Gear => {
                let is_gear = (-1.0..=20.0).contains(&value) && value.fract() == 0.0;
                (is_gear, "use -1 (reverse), 0 (neutral), 1 (forward) or a gear's number")
            }
            Self::Lights => ([0.0, 1.0, 2.0, 3.0].contains(&value), "use 0 (off), 1 (low), 2 (high) or 3 (auto)"),
            Self::TurnSignal => ([-1.0, 0.0, 1.0].contains(&value), "use 1 (left), -1 (right) or 0 (off)"),
            _ if self.is_switch() => (value == 0.0 || value == 1.0, "use 0 (off) or 1 (on)"),
            Self::Steer | Self::Lean | Self::LeanForward => (within(1.0), "it runs from -1 to 1"),
            Self::SteerAngle | Self::Roll => {
                (within(FRAC_PI_2), "a bare angle is in radians; for degrees, add the unit `deg`")
            }
            Self::SteeringWheelAngle => {
                (within(3.0 * TAU), "a bare angle is in radians; for degrees, add the unit `deg`")
            }
            Self::Heading | Self::MastPan | Self::MastTilt => {
                (within(TAU + 0.01), "a bare angle is in radians; for degrees, add the unit `deg`")
            }
            Self::WaypointX | Self::WaypointY => (within(1e7), "it is in meters from the world's origin"),
            Self::SteerTorque => (within(1e3), "it runs from -1000 to 1000 N m"),
            Self::Speed => (within(150.0), "it runs from -150 to 150 m/s; add the unit if it is another"),
            Self::Cruise => {
                ((0.0..=70.0).contains(&value), "it runs from 0 (off) to 70 m/s; add the unit if it is another")
            }
            Self::CruiseGap => ((0.8..=4.0).contains(&value), "it runs from 0.8 to 4 s"),
            _ => ((0.0..=1.0).contains(&value), "it runs from 0 to 1; for percent, add the unit `%`"),
        };
        if is_valid { Ok(value) } else { Err(format!("{value} is out of range; {remedy}")) }
    }
}

/// What a file's columns and values say of who shifts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shifting {
    has_clutch: bool,
    has_switch: bool,
    names_gears: bool,
}

impl Shifting {
    pub(crate) fn note(&mut self, column: Column, value: f64) {
        self.has_clutch |= column == Column::Clutch;
        self.has_switch |= column == Column::Manual;
        self.names_gears |= column == Column::Gear && value > 1.0;
    }

    /// Before the file's own values, so that a `manual` column has the last word.
    pub(crate) fn apply(self, controls: &mut Controls) {
        if self.has_clutch || self.has_switch || self.names_gears {
            (controls.manual, controls.auto_clutch) = (true, !self.has_clutch);
        }
    }
}

impl Demand {
    /// Sets one control, over whatever set it before.
    #[inline]
    pub fn set(&mut self, column: Column, value: f64) {
        let controls = &mut self.controls;
        if column.competes_with(Column::Steer) {
            (controls.steer_angle, controls.steering_wheel_angle, controls.steer_torque) = (None, None, None);
            controls.aim = None;
            self.heading = None;
            if !matches!(column, Column::WaypointX | Column::WaypointY) {
                self.waypoint = [None; 2];
            }
        }
        match column {
            Column::Throttle => (controls.throttle, self.speed) = (value, None),
            Column::Brake => (controls.brake_front, controls.brake_rear) = (value, value),
            Column::BrakeFront => controls.brake_front = value,
            Column::BrakeRear => controls.brake_rear = value,
            Column::Handbrake => controls.handbrake = value,
            Column::Steer => controls.steer = value,
            Column::Roll => controls.aim = Some(Aim::Roll(value)),
            Column::Lean => controls.lean = value,
            Column::LeanForward => controls.lean_forward = value,
            Column::Clutch => controls.clutch = value,
            Column::Gear => controls.gear = value as i8,
            Column::Manual => controls.manual = value != 0.0,
            Column::Starter => controls.starter = value != 0.0,
            Column::FourWheelDrive => controls.four_wheel_drive = value != 0.0,
            Column::Lights => controls.lights = LightSwitch::ALL[(value as usize).min(3)],
            Column::TurnSignal => self.turn_signal = Some(value as i8),
            Column::SteeringWheelAngle => controls.steering_wheel_angle = Some(value),
            Column::SteerAngle => controls.steer_angle = Some(value),
            Column::SteerTorque => controls.steer_torque = Some(value),
            Column::Speed => (self.speed, controls.cruise) = (Some(value), 0.0),
            Column::Cruise => (controls.cruise, self.speed) = (value, self.speed.filter(|_| value == 0.0)),
            Column::CruiseGap => controls.cruise_gap = value,
            Column::Heading => self.heading = Some(value),
            Column::WaypointX => self.waypoint[0] = Some(value),
            Column::WaypointY => self.waypoint[1] = Some(value),
            Column::TankSteering => controls.tank_steering = value != 0.0,
            Column::Leveling => controls.leveling = value != 0.0,
            Column::MastPan => controls.mast_pan = value,
            Column::MastTilt => controls.mast_tilt = value,
        }
    }

    /// Sets the controls of one source. Where it gives `brake` and a single brake too, the harder one counts.
    pub(crate) fn set_all(&mut self, values: impl Iterator<Item = (Column, f64)>) {
        let (mut all, mut front, mut rear) = (None, None, None);
        for (column, value) in values {
            match column {
                Column::Brake => all = Some(value),
                Column::BrakeFront => front = Some(value),
                Column::BrakeRear => rear = Some(value),
                _ => self.set(column, value),
            }
        }
        let Controls { brake_front, brake_rear, .. } = &mut self.controls;
        for (brake, one) in [(brake_front, front), (brake_rear, rear)] {
            *brake = all.zip(one).map(|(all, one)| all.max(one)).or(all).or(one).unwrap_or(*brake);
        }
    }
}

/// Controls held at constant values: a `[controls]` table.
#[derive(Clone, Debug, Default)]
pub struct Settings(Vec<(Column, f64)>);

impl Settings {
    /// The forward gear that it names, or 0.
    pub fn gear(&self) -> u32 {
        self.0.iter().find(|(column, _)| *column == Column::Gear).map_or(0, |&(_, gear)| gear as u32)
    }

    pub fn apply(&self, demand: &mut Demand) {
        let mut shifting = Shifting::default();
        self.0.iter().for_each(|&(column, value)| shifting.note(column, value));
        shifting.apply(&mut demand.controls);
        demand.set_all(self.0.iter().copied());
    }
}

impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Settings::default())
    }
}

impl<'de> Visitor<'de> for Settings {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a table of controls")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut table: A) -> Result<Self, A::Error> {
        while let Some(name) = table.next_key::<String>()? {
            let value = table.next_value_seed(Setting { name: &name, earlier: &self })?;
            self.0.push(value);
        }
        if let Some(missing) = Column::missing_among(self.0.iter().map(|&(column, _)| column)) {
            return Err(A::Error::custom(format!("a waypoint needs `{}` too", missing.name())));
        }
        Ok(self)
    }
}

/// Reads one key's value, so that an error is placed at that key.
struct Setting<'a> {
    name: &'a str,
    earlier: &'a Settings,
}

impl<'de> DeserializeSeed<'de> for Setting<'_> {
    type Value = (Column, f64);

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        let column = Column::named(self.name).map_err(|remedy| D::Error::custom(format!("unknown key; {remedy}")))?;
        if let Some((other, _)) = self.earlier.0.iter().find(|(other, _)| other.competes_with(column)) {
            return Err(D::Error::custom(format!("`{}` works the same control; keep one of them", other.name())));
        }
        let value = toml::Value::deserialize(from)?;
        let word = column.word(&value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        let number = word.map_or_else(|| unit::Quantities::read(&value, column.dimension(), unit::Sign::Any), Ok);
        number.and_then(|number| column.check(number)).map(|number| (column, number)).map_err(D::Error::custom)
    }
}
