//! What a platform would give for a drive that has been logged.

use crate::{Cueing, MotionSpec, Platform, RAMP, Row, Sample};
use glam::DVec3;
use skidpad_spec::unit::STANDARD_GRAVITY;

/// The longest step between two rows, s.
const STEP: f64 = 0.004;
/// Rows that lie farther apart than this, s, have a break between them.
const GAP: f64 = 1.0;
const CUES: [(&str, &str); 6] =
    [("ax", "m/s²"), ("ay", "m/s²"), ("az", "m/s²"), ("gx", "rad/s"), ("gy", "rad/s"), ("gz", "rad/s")];

/// A table with one row for each of the log's.
#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    /// Names and units. Forces are at the head, less the gravity that is felt at rest.
    pub columns: Vec<(String, &'static str)>,
    /// One row after another.
    pub values: Vec<f64>,
}

/// At the first row the platform is at rest, and ramped in.
pub fn preview(spec: &MotionSpec, rows: &[Row]) -> Preview {
    let sample = |[_, values @ ..]: Row, gravity| Sample::of(values, gravity);
    // No vehicle gains vertical speed for long, so this mean is the world's gravity.
    let upward = Vec::from_iter(rows.iter().filter_map(|row| Some(sample(*row, 0.0)?.upward_force())));
    let gravity = upward.iter().sum::<f64>() / upward.len().max(1) as f64;

    let mut cueing = Cueing::new(spec);
    let still = Sample { specific_force: DVec3::Z * gravity, gravity, ..Sample::default() };
    (0..2).for_each(|_| cueing.step(Some(&still), RAMP));
    let (mut values, mut velocity) = (Vec::new(), DVec3::ZERO);
    for (index, row) in rows.iter().enumerate() {
        let (last, before) = (&rows[index.saturating_sub(1)], cueing.pose());
        let is_break = index > 0 && !(0.0..=GAP).contains(&(row[0] - last[0]));
        let span = if is_break { GAP } else { (row[0] - last[0]).max(0.0) };
        let steps = (span / STEP).ceil();
        for step in 1..=steps as u32 {
            let between = std::array::from_fn(|it| last[it] + (row[it] - last[it]) * f64::from(step) / steps);
            cueing.step(sample(between, gravity).filter(|_| !is_break).as_ref(), span / steps);
        }

        let (pose, per_second) = (cueing.pose(), if span > 0.0 { 1.0 / span } else { 0.0 });
        let (rotation, mean_velocity) = (pose.rotation(), (pose.position - before.position) * per_second);
        let acceleration = (mean_velocity - std::mem::replace(&mut velocity, mean_velocity)) * per_second;
        let force = rotation.inverse() * (acceleration + DVec3::Z * STANDARD_GRAVITY) - DVec3::Z * STANDARD_GRAVITY;
        let rates = (before.rotation().inverse() * rotation).to_scaled_axis() * per_second;
        let wanted_rates = sample(*row, gravity).unwrap_or_default().rates;

        values.push(row[0]);
        values.extend([cueing.wanted_force, wanted_rates, force, rates].iter().flat_map(DVec3::to_array));
        values.extend(pose.to_array().into_iter().chain([cueing.travel_used()]));
        values.extend(cueing.legs().into_iter().flatten());
        values.extend((spec.platform == Platform::MockUp).then(|| cueing.steer()));
    }
    Preview { columns: columns(spec), values }
}

fn columns(spec: &MotionSpec) -> Vec<(String, &'static str)> {
    let mut columns = vec![("time".to_owned(), "s")];
    for side in ["wanted", "delivered"] {
        columns.extend(CUES.map(|(cue, unit)| (format!("{side}.{cue}"), unit)));
    }
    let pose = [("surge", "m"), ("sway", "m"), ("heave", "m"), ("roll", "rad"), ("pitch", "rad"), ("yaw", "rad")];
    columns.extend(pose.into_iter().chain([("travel_used", "")]).map(|(name, unit)| (name.to_owned(), unit)));
    match spec.platform {
        Platform::Hexapod => columns.extend((1..=6).map(|leg| (format!("leg.{leg}"), "m"))),
        Platform::MockUp => columns.push(("steer".to_owned(), "rad")),
        _ => {}
    }
    columns
}
