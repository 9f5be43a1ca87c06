//! Controls that a script holds, over whoever else drives.

use super::{Column, Demand, NAMES, Shifting};
use skidpad_spec::{suggest, unit};
use skidpad_vehicle::{Model, WheelTorques};

/// N·m. No wheel takes more.
const MOST_TORQUE: f64 = 1e5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Held {
    /// In the order of [`Column`], so that the order in which they were set does not count.
    values: Vec<(Column, f64)>,
    /// As for a file, a gear's number makes the gearbox manual from then on: here, until `gear` is let go.
    names_gears: bool,
    /// In the order of the wheels.
    pub wheels: Vec<WheelTorques>,
}

enum Input<'a> {
    Column(Column),
    /// The wheel's name, and whether the torque is its brake's.
    Wheel(&'a str, bool),
}

impl<'a> Input<'a> {
    fn named(name: &'a str) -> Result<Self, String> {
        match name.strip_prefix("wheel.").and_then(|rest| rest.rsplit_once('.')) {
            Some((wheel, what @ ("brake_torque" | "drive_torque"))) => Ok(Self::Wheel(wheel, what == "brake_torque")),
            _ => Column::named(name).map(Self::Column).map_err(|remedy| format!("`{name}` is not an input; {remedy}")),
        }
    }
}

/// Reads an input's value from a word, such as `reverse`, or from a quantity with its unit.
pub fn input_value(name: &str, text: &str) -> Result<f64, String> {
    let value = match Input::named(name)? {
        Input::Column(column) => column.word(text).map_or_else(|| column.dimension().parse(text), Ok),
        Input::Wheel(..) => unit::TORQUE.parse(text),
    };
    value.map_err(|why| format!("{name}: {why}"))
}

impl Held {
    /// With these inputs set, or let go where they have no value. Each ends any other way to work its control.
    pub fn with(&self, inputs: &[(String, Option<f64>)], model: &Model) -> Result<Self, String> {
        let (mut next, mut given) = (self.clone(), [false; NAMES.len()]);
        let top_gear = model.gear_count().max(1);
        for (name, value) in inputs {
            let done = match Input::named(name)? {
                Input::Column(Column::Gear) if value.is_some_and(|gear| gear > top_gear.into()) => {
                    Err(format!("this vehicle's highest is {top_gear}; choose a lower one"))
                }
                Input::Column(column) => next.set(column, *value, &mut given),
                Input::Wheel(wheel, is_brake) => next.set_wheel(wheel, is_brake, *value, model),
            };
            done.map_err(|why| format!("{name}: {why}"))?;
        }
        match Column::missing_among(next.values.iter().map(|&(column, _)| column)) {
            Some(missing) => Err(format!("a waypoint needs `{}` too", missing.name())),
            None => Ok(next),
        }
    }

    /// `given` marks the columns that have been set along with this one.
    fn set(&mut self, column: Column, value: Option<f64>, given: &mut [bool]) -> Result<(), String> {
        let Some(value) = value.map(|value| column.check(value)).transpose()? else {
            self.values.retain(|&(other, _)| other != column);
            self.names_gears &= column != Column::Gear;
            return Ok(());
        };
        let mut others = self.values.iter().map(|&(other, _)| other);
        if let Some(rival) = others.find(|&other| given[other as usize] && other.competes_with(column)) {
            return Err(format!("`{}` works the same control; keep one of them", rival.name()));
        }
        self.values.retain(|&(other, _)| !other.competes_with(column));
        let place = self.values.partition_point(|&(other, _)| (other as usize) < column as usize);
        self.values.insert(place, (column, value));
        given[column as usize] = true;
        self.names_gears |= column == Column::Gear && value > 1.0;
        Ok(())
    }

    fn set_wheel(&mut self, name: &str, is_brake: bool, torque: Option<f64>, model: &Model) -> Result<(), String> {
        let unknown = || format!("there is no wheel `{name}`; {}", suggest(name, model.wheel_names()));
        let index = model.wheel_names().position(|known| known == name).ok_or_else(unknown)?;
        let least = if is_brake { 0.0 } else { -MOST_TORQUE };
        if let Some(wrong) = torque.filter(|torque| !(least..=MOST_TORQUE).contains(torque)) {
            return Err(format!("{wrong} is out of range; it runs from {least} to {MOST_TORQUE} N m"));
        }
        self.wheels.resize(self.wheels.len().max(index + 1), WheelTorques::default());
        let wheel = &mut self.wheels[index];
        *(if is_brake { &mut wheel.brake } else { &mut wheel.drive }) = torque;
        Ok(())
    }

    /// Whether [`Self::with`] would change nothing.
    pub fn has(&self, inputs: &[(String, Option<f64>)], model: &Model) -> bool {
        inputs.iter().all(|(name, value)| match Input::named(name) {
            Ok(Input::Column(column)) => self.values.iter().find(|it| it.0 == column).map(|it| it.1) == *value,
            Ok(Input::Wheel(name, is_brake)) => {
                let wheel = model.wheel_names().zip(&self.wheels).find(|(known, _)| *known == name);
                wheel.is_some_and(|(_, wheel)| *value == if is_brake { wheel.brake } else { wheel.drive })
            }
            Err(_) => false,
        })
    }

    /// Whether it asks the vehicle to move.
    pub fn drives(&self) -> bool {
        let moves = |column| matches!(column, Column::Throttle | Column::Speed | Column::WaypointX);
        self.values.iter().any(|&(column, _)| moves(column)) || self.wheels.iter().any(|wheel| wheel.drive.is_some())
    }

    pub fn apply(&self, demand: &mut Demand) {
        let mut shifting = Shifting { names_gears: self.names_gears, ..Shifting::default() };
        self.values.iter().for_each(|&(column, value)| shifting.note(column, value));
        shifting.apply(&mut demand.controls);
        demand.set_all(self.values.iter().copied());
    }
}
