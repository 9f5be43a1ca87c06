//! Tests of `skidpad-motion`.

mod limits;
mod platforms;
mod washout;

use glam::DVec3;
use skidpad_motion::{Cueing, MotionSpec, RAMP, Sample};
use skidpad_spec::{Document, Files, Kind, Result};

const G: f64 = 9.806_65;
const DT: f64 = 1e-3;

fn read(toml: &str) -> Result<MotionSpec> {
    MotionSpec::read(&Document::from_text(&Files::default(), Kind::Rig, "rig.toml", &format!("[motion]\n{toml}"))?)
}

/// Upright, with this acceleration.
fn pushed(x: f64, y: f64, z: f64) -> Sample {
    Sample { specific_force: DVec3::new(x, y, G + z), long_acc: x, lat_acc: y, gravity: G, ..Sample::default() }
}

fn ramped_in(toml: &str) -> Cueing {
    let mut cueing = Cueing::new(&read(toml).unwrap());
    hold(&mut cueing, &pushed(0.0, 0.0, 0.0), RAMP + 0.1, |_| 0.0);
    cueing
}

/// What is seen after each step.
fn hold(cueing: &mut Cueing, sample: &Sample, seconds: f64, see: impl Fn(&Cueing) -> f64) -> Vec<f64> {
    let step = |_| {
        cueing.step(Some(sample), DT);
        see(cueing)
    };
    (0..(seconds / DT).round() as usize).map(step).collect()
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (toml, expected) in [
        ("platform = 'hexpod'", "hexapod"),
        ("rate = 5000", "10 to 1000 Hz"),
        ("limits.roll.travel = 20", "did you mean `20 deg`"),
        ("limits.roll.travel = 2", "`45 deg`"),
        ("limits.steer.travel = 0.1", "no such axis"),
        ("hexapod.stroke = 400", "less than `height`"),
        ("washout.rotation.order = 3", "from 1 to 2"),
        ("washout.tilt.rat = 3", "`rate`"),
        ("mock_up.gains.roll.rol = 1", "`roll`"),
        ("mock_up.gains.roll.roll = nan", "from -100 to 100"),
        ("shaker.band = [90, 20]", "from 1 to 20"),
    ] {
        let error = read(toml).unwrap_err().to_string();
        assert!(error.contains(expected) && error.contains("rig.toml:2"), "{toml}: {error}");
    }
}
