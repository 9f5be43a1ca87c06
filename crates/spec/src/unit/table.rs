//! The units that users may write, by what they measure.

use std::f64::consts::{PI, TAU};

/// The unit `g`, m/s².
pub const STANDARD_GRAVITY: f64 = 9.806_65;
/// Of every world on Earth, and what drivers and templates expect wherever they are, m/s².
pub const GRAVITY: f64 = 9.81;
const INCH: f64 = 0.0254;
const POUND: f64 = 0.453_592_37;
const POUND_FORCE: f64 = POUND * STANDARD_GRAVITY;
const DEGREE: f64 = PI / 180.0;

/// What a quantity measures: its name, and its units with their size in SI. The first is the SI unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dimension {
    pub name: &'static str,
    pub units: &'static [(&'static str, f64)],
}

/// Hands every dimension to `$make`, as its function's name, its constant and its units.
macro_rules! dimensions {
    ($make:ident) => {
        $make! {
            number NUMBER [("", 1.0), ("%", 0.01)]
            length LENGTH [("m", 1.0), ("mm", 1e-3), ("cm", 1e-2), ("km", 1e3), ("in", INCH), ("ft", 0.3048), ("yd", 0.9144), ("mi", 1609.344)]
            area AREA [("m^2", 1.0), ("cm^2", 1e-4), ("ft^2", 0.3048 * 0.3048), ("ha", 1e4)]
            volume VOLUME [("m^3", 1.0), ("L", 1e-3)]
            angle ANGLE [("rad", 1.0), ("deg", DEGREE), ("°", DEGREE), ("degree", DEGREE), ("degrees", DEGREE)]
            time TIME [("s", 1.0), ("ms", 1e-3), ("min", 60.0), ("h", 3600.0)]
            frequency FREQUENCY [("Hz", 1.0), ("1/s", 1.0)]
            speed SPEED [("m/s", 1.0), ("km/h", 1.0 / 3.6), ("kph", 1.0 / 3.6), ("mph", 0.44704), ("cm/s", 1e-2), ("mm/s", 1e-3), ("ft/s", 0.3048)]
            angular_speed ANGULAR_SPEED [("rad/s", 1.0), ("rpm", TAU / 60.0), ("deg/s", DEGREE), ("°/s", DEGREE)]
            acceleration ACCELERATION [("m/s^2", 1.0), ("g", STANDARD_GRAVITY)]
            mass MASS [("kg", 1.0), ("g", 1e-3), ("t", 1e3), ("lb", POUND)]
            density DENSITY [("kg/m^3", 1.0), ("g/cm^3", 1e3)]
            inertia INERTIA [("kg m^2", 1.0)]
            force FORCE [("N", 1.0), ("kN", 1e3), ("lbf", POUND_FORCE)]
            impulse IMPULSE [("N s", 1.0), ("kN s", 1e3)]
            torque TORQUE [("N m", 1.0), ("kN m", 1e3), ("lbf ft", POUND_FORCE * 0.3048)]
            pressure PRESSURE [("Pa", 1.0), ("kPa", 1e3), ("bar", 1e5), ("psi", POUND_FORCE / (INCH * INCH))]
            stiffness STIFFNESS [("N/m", 1.0), ("kN/m", 1e3), ("N/mm", 1e3), ("lbf/in", POUND_FORCE / INCH)]
            compliance COMPLIANCE [("m/N", 1.0), ("mm/N", 1e-3), ("mm/kN", 1e-6)]
            damping DAMPING [("N s/m", 1.0), ("kN s/m", 1e3), ("N s/mm", 1e3)]
            torsional_stiffness TORSIONAL_STIFFNESS [("N m/rad", 1.0), ("kN m/rad", 1e3), ("N m/deg", 1.0 / DEGREE)]
            torsional_damping TORSIONAL_DAMPING [("N m s/rad", 1.0), ("N m s/deg", 1.0 / DEGREE)]
            angle_per_length ANGLE_PER_LENGTH [("rad/m", 1.0), ("deg/m", DEGREE), ("deg/mm", 1e3 * DEGREE), ("deg/in", DEGREE / INCH)]
            angle_per_force ANGLE_PER_FORCE [("rad/N", 1.0), ("deg/N", DEGREE), ("deg/kN", 1e-3 * DEGREE)]
            angle_per_torque ANGLE_PER_TORQUE [("rad/N m", 1.0), ("deg/N m", DEGREE), ("deg/kN m", 1e-3 * DEGREE)]
            power POWER [("W", 1.0), ("kW", 1e3), ("hp", 745.699_871_582_27), ("PS", 735.498_75)]
        }
    };
}
pub(crate) use dimensions;

macro_rules! constants {
    ($($name:ident $constant:ident $units:tt)*) => {
        $(pub const $constant: Dimension = Dimension { name: stringify!($name), units: &$units };)*
    };
}
dimensions!(constants);
