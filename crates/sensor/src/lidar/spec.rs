//! A LiDAR as its `[[sensor]]` table has it.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use serde::Deserialize;
use skidpad_spec::{Result, unit};

use super::Lidar;
use crate::spec::{check, no_preset};

const MOST_COLUMNS: u32 = 16_384;
const MOST_RINGS: u32 = 512;
const MOST_BEAMS: u32 = 1 << 21;
/// m.
const FARTHEST: f64 = 500.0;
/// From one of a VLP-16's columns to the next, s.
const VLP_FIRING: f64 = 55.296e-6;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct LidarSpec {
    /// Columns in a sweep, up to 16,384. Narrower `horizontal_angles` take their share of the preset's.
    pub horizontal_samples: Option<u32>,
    /// Rings, up to 512. A sweep may have 2 million beams.
    pub vertical_samples: Option<u32>,
    /// The least and the greatest, positive to the left; by default all around.
    #[serde(deserialize_with = "unit::angle")]
    pub horizontal_angles: Option<[f64; 2]>,
    /// The least and the greatest, positive upward.
    #[serde(deserialize_with = "unit::angle")]
    pub vertical_angles: Option<[f64; 2]>,
    /// Each ring's elevation from the lowest up, in place of even ones.
    #[serde(deserialize_with = "unit::angle")]
    pub beams: Option<Vec<f64>>,
    /// The least and the greatest, up to 500 m.
    #[serde(deserialize_with = "unit::non_negative::length")]
    pub range: Option<[f64; 2]>,
    /// The standard deviation.
    #[serde(deserialize_with = "unit::non_negative::length")]
    pub range_noise: Option<f64>,
    /// The share of the returns that are lost by chance.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub dropout: Option<f64>,
    /// Whether it sees the vehicle that carries it.
    pub sees_self: bool,
}

impl LidarSpec {
    pub const KEYS: [&str; 9] = [
        "horizontal_samples",
        "vertical_samples",
        "horizontal_angles",
        "vertical_angles",
        "beams",
        "range",
        "range_noise",
        "dropout",
        "sees_self",
    ];
    pub const PRESETS: [&str; 2] = ["vlp-16", "os1-64"];

    /// For so many sweeps in a second. An error names a key of this table.
    pub fn compile(&self, preset: Option<&str>, rate: f64) -> Result<Lidar> {
        // From the makers' data sheets, but for the VLP-16's least range.
        let (turn, rings, elevation, range, noise) = match preset.unwrap_or(Self::PRESETS[0]) {
            "vlp-16" => ((1.0 / (rate * VLP_FIRING)).clamp(4.0, 4096.0), 16, 15f64, [0.5, 100.0], [0.03; 2]),
            "os1-64" => (1024.0, 64, 16.6, [0.8, 120.0], [0.015, 0.1]),
            other => return Err(no_preset(other, &Self::PRESETS)),
        };
        let [right, left] = self.horizontal_angles.unwrap_or([-PI, PI]);
        check(right <= left, "horizontal_angles", "give the lesser angle first; angles grow to the left")?;
        // Files write pi to a few digits.
        let is_round = left - right > TAU - 4e-3;
        check(left - right < TAU + 4e-3, "horizontal_angles", "they may be at most 360 deg apart")?;
        let columns = self.horizontal_samples.unwrap_or(((turn * (left - right) / TAU).round() as u32).max(1));
        check((1..=MOST_COLUMNS).contains(&columns), "horizontal_samples", "give a count from 1 to 16384")?;
        let azimuths = if is_round { [right, TAU / f64::from(columns)] } else { spread([right, left], columns) };

        let beams = self.beams(rings, elevation.to_radians())?;
        check(
            columns * beams.len() as u32 <= MOST_BEAMS,
            "horizontal_samples",
            "a sweep may have 2 million beams; use fewer",
        )?;
        let [least, most] = self.range.unwrap_or(range);
        check(least < most && most <= FARTHEST, "range", "give the least range and then the greatest, up to 500 m")?;
        check(
            self.range_noise.is_none_or(|noise| noise <= 1.0),
            "range_noise",
            "it may be up to 1 m; bare lengths are m",
        )?;
        let dropout = self.dropout.unwrap_or(0.002);
        check(dropout <= 1.0, "dropout", "give a share from 0 to 1, such as \"2 %\"")?;
        Ok(Lidar {
            period: 1.0 / rate,
            columns: columns as u16,
            azimuths,
            beams,
            range: [least, most],
            sensitivity: most.max(range[1]),
            range_noise: self.range_noise.map_or(noise, |noise| [noise; 2]),
            dropout,
            sees_self: self.sees_self,
        })
    }

    fn beams(&self, rings: u32, elevation: f64) -> Result<Vec<f64>> {
        let is_elevation = |angle: &f64| angle.abs() <= FRAC_PI_2 + 2e-3;
        let within = "they must lie from -90 to 90 deg; bare angles are radians";
        if let Some(beams) = &self.beams {
            let is_alone = self.vertical_samples.is_none() && self.vertical_angles.is_none();
            check(is_alone, "beams", "give either these, or `vertical_samples` and `vertical_angles`")?;
            check((1..=MOST_RINGS as usize).contains(&beams.len()), "beams", "give from 1 to 512 elevations")?;
            check(beams.iter().all(is_elevation), "beams", within)?;
            check(beams.is_sorted(), "beams", "list them from the lowest up")?;
            return Ok(beams.clone());
        }
        let (rings, angles) =
            (self.vertical_samples.unwrap_or(rings), self.vertical_angles.unwrap_or([-elevation, elevation]));
        check((1..=MOST_RINGS).contains(&rings), "vertical_samples", "give a count from 1 to 512")?;
        check(angles.iter().all(is_elevation), "vertical_angles", within)?;
        check(angles[0] <= angles[1], "vertical_angles", "give the lesser angle first; angles grow upward")?;
        let [first, step] = spread(angles, rings);
        Ok((0..rings).map(|ring| first + step * f64::from(ring)).collect())
    }
}

/// The first of some angles from end to end, and their step. A single one lies in the middle.
fn spread([from, to]: [f64; 2], count: u32) -> [f64; 2] {
    if count == 1 { [from.midpoint(to), 0.0] } else { [from, (to - from) / f64::from(count - 1)] }
}
