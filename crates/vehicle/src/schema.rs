//! The schemas of a vehicle's file and a look's, with a car's keys that are a number or a measured table.

use crate::description::Description;
use crate::look::Look;
use skidpad_spec::schema::{self, SchemaGenerator};
use skidpad_spec::{Kind, form};

/// Defines both formats.
pub fn describe(generator: &mut SchemaGenerator) {
    schema::define::<Description>(generator, Kind::Vehicle);
    schema::define::<Look>(generator, Kind::Look);
}

/// Each with the dimension of its single number, and the name and the dimension of its table's two columns.
macro_rules! laws {
    ($($law:ident: $number:ident, $x:ident $of_x:ident, $y:ident $of_y:ident;)*) => {$(
        pub(crate) enum $law {}

        form!($law, stringify!($law), |generator| {
            let (x, y) = (stringify!($x), stringify!($y));
            let mut table =
                schema::table([(x, schema::$of_x::<Vec<f64>>(generator)), (y, schema::$of_y::<Vec<f64>>(generator))]);
            table.insert("title".to_owned(), format!("columns `{x}` and `{y}`").into());
            schema::either([schema::$number::<f64>(generator), table])
        });
    )*};
}

laws! {
    SpringLaw: stiffness, travel length, force force;
    DamperLaw: damping, speed speed, force force;
    AngleByTravel: angle_per_length, travel length, angle angle;
    HeightByTravel: length, travel length, height length;
    ShareByTravel: number, travel length, share number;
    AngleByForce: angle_per_force, force force, angle angle;
    AngleByMoment: angle_per_torque, moment torque, angle angle;
    AckermannLaw: number, inner angle, outer angle;
}
