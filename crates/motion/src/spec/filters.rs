//! The filters' figures. Frequencies are rad/s, except the shaker's.

use super::{DEGREE, MotionSpec};
use crate::mock_up::INPUTS;
use serde::Deserialize;
use skidpad_spec::{suggest, unit};
use std::collections::BTreeMap;

/// A table whose keys all have a default.
macro_rules! table {
    ($name:ident { $($(#[$doc:meta])* $key:ident: $type:ty = $default:expr, $reader:literal;)* }) => {
        #[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
        #[derive(Clone, Debug, PartialEq, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$doc])* #[serde(deserialize_with = $reader)] pub $key: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }
    };
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WashoutSpec {
    pub translation: TranslationSpec,
    pub tilt: TiltSpec,
    pub rotation: RotationSpec,
}

table!(TranslationSpec {
    /// It and the limit after it hold for the tilt too.
    scale: f64 = 0.4, "unit::non_negative::number";
    limit: f64 = 4.0, "unit::positive::acceleration";
    frequency: f64 = 2.5, "unit::positive::angular_speed";
    damping: f64 = 1.0, "unit::positive::number";
    return_frequency: f64 = 0.5, "unit::non_negative::angular_speed";
});

table!(TiltSpec {
    frequency: f64 = 5.0, "unit::positive::angular_speed";
    damping: f64 = 1.0, "unit::positive::number";
    limit: f64 = 15.0 * DEGREE, "unit::non_negative::angle";
    rate: f64 = 5.0 * DEGREE, "unit::positive::angular_speed";
});

table!(RotationSpec {
    scale: f64 = 0.5, "unit::non_negative::number";
    limit: f64 = 40.0 * DEGREE, "unit::positive::angular_speed";
    frequency: f64 = 1.0, "unit::positive::angular_speed";
    damping: f64 = 1.0, "unit::positive::number";
    /// Of the high-pass. With 2 a steady turn washes out, and with 1 it leaves an angle.
    order: u8 = 2, "u8::deserialize";
});

table!(MockUpSpec {
    input_frequency: f64 = 20.0, "unit::positive::angular_speed";
    output_frequency: f64 = 12.0, "unit::positive::angular_speed";
    damping: f64 = 0.8, "unit::positive::number";
    gains: Gains = Gains::default(), "Gains::deserialize";
});

type Row = BTreeMap<String, f64>;

fn row<const N: usize>(gains: [(&str, f64); N]) -> Row {
    gains.map(|(input, gain)| (input.to_owned(), gain)).into()
}

// The source gives no gains, so these are starting values. The mock-up shows a lean's onset and little of a held one.
table!(Gains {
    sway: Row = row([("roll_rate", -0.1), ("side_force", 0.02)]), "Row::deserialize";
    roll: Row = row([("roll", 0.2), ("roll_rate", 0.12)]), "Row::deserialize";
    pitch: Row = row([("pitch", 0.3), ("long_acc", -0.014)]), "Row::deserialize";
    yaw: Row = row([("yaw_rate", 0.2)]), "Row::deserialize";
    steer: Row = row([("steer_angle", 1.0)]), "Row::deserialize";
});

impl Gains {
    pub fn rows(&self) -> [(&'static str, &Row); 5] {
        [("sway", &self.sway), ("roll", &self.roll), ("pitch", &self.pitch), ("yaw", &self.yaw), ("steer", &self.steer)]
    }
}

table!(ChairSpec {
    scale: f64 = 1.0, "unit::non_negative::number";
    /// The chair creeps back at this many times its angle.
    return_frequency: f64 = 0.05, "unit::non_negative::angular_speed";
    travel: f64 = 180.0 * DEGREE, "unit::positive::angle";
    rate: f64 = 60.0 * DEGREE, "unit::positive::angular_speed";
});

table!(ShakerSpec {
    /// Of the vertical vibration that it gives, Hz.
    band: [f64; 2] = [8.0, 80.0], "unit::positive::frequency";
    /// The vertical acceleration that gives the largest signal.
    full_scale: f64 = 5.0, "unit::positive::acceleration";
    /// The engine's share of that signal at full throttle.
    engine: f64 = 0.2, "unit::non_negative::number";
    /// Its pulses in a turn of the crank.
    engine_order: f64 = 2.0, "unit::positive::number";
    limit: f64 = 1.0, "unit::non_negative::number";
});

impl MotionSpec {
    pub(super) fn check_filters(&self) -> Result<(), (String, String)> {
        let WashoutSpec { translation, tilt, rotation } = &self.washout;
        let (mock_up, chair, shaker) = (&self.mock_up, &self.yaw_chair, self.shaker.clone().unwrap_or_default());
        let ranges = [
            ("washout.translation.scale", translation.scale, 0.0, 2.0),
            ("washout.translation.frequency", translation.frequency, 0.1, 100.0),
            ("washout.translation.return_frequency", translation.return_frequency, 0.0, 100.0),
            ("washout.tilt.frequency", tilt.frequency, 0.1, 100.0),
            ("washout.tilt.limit", tilt.limit, 0.0, 0.8),
            ("washout.rotation.scale", rotation.scale, 0.0, 2.0),
            ("washout.rotation.frequency", rotation.frequency, 0.01, 100.0),
            ("washout.rotation.order", rotation.order.into(), 1.0, 2.0),
            ("mock_up.input_frequency", mock_up.input_frequency, 0.1, 300.0),
            ("mock_up.output_frequency", mock_up.output_frequency, 0.1, 300.0),
            ("yaw_chair.scale", chair.scale, 0.0, 2.0),
            ("yaw_chair.return_frequency", chair.return_frequency, 0.0, 100.0),
            ("shaker.band", shaker.band[0], 1.0, shaker.band[1]),
            ("shaker.band", shaker.band[1], 1.0, 200.0),
            ("shaker.limit", shaker.limit, 0.0, 1.0),
        ];
        for (key, value, least, most) in ranges {
            if !(least..=most).contains(&value) {
                return Err((key.to_owned(), format!("it is {value}; it must be from {least} to {most}")));
            }
        }
        for (axis, row) in mock_up.gains.rows() {
            for (input, gain) in row {
                let key = format!("mock_up.gains.{axis}.{input}");
                if !INPUTS.contains(&input.as_str()) {
                    return Err((key, format!("there is no such input; {}", suggest(input, INPUTS))));
                }
                if !(-100.0..=100.0).contains(gain) {
                    return Err((key, format!("it is {gain}; it must be from -100 to 100")));
                }
            }
        }
        Ok(())
    }
}
