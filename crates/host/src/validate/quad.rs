//! The quad against measurements of real ones, and against statics.

use super::{Check, Found, Group, advance, read, start};
use crate::Result;

/// The least and the greatest tip angle of four adult ATVs without a rider, in FME Inc.'s tilt tests of 2007, deg.
const MEASURED: [f64; 2] = [36.9, 44.6];

pub fn groups() -> Vec<Group> {
    vec![Group {
        name: "quad",
        title: "Real ATVs, and statics",
        method: "The empty `quad` tips within the 36.9° to 44.6° of four measured ATVs; the error is from the middle of that range. \
                 Braked on a slope, it stays put, and its tires carry what statics says.",
        jobs: vec![Box::new(tilt_table), Box::new(slope)],
    }]
}

fn tilt_table() -> Result<Found> {
    let mut drive = start("tilt-table", "quad", &["vehicle.rider.mass=0"], None)?;
    advance(&mut drive, u32::MAX)?;
    let angle = drive.report().metrics.get("tip_angle").map_or(f64::NAN, |angle| angle.to_degrees());
    let [least, most] = MEASURED;
    let check =
        Check::new("tilt table", "tip_angle", (angle - (least + most) / 2.0).abs(), (most - least) / 2.0, "deg");
    Ok(Found { checks: vec![check], charts: Vec::new() })
}

fn slope() -> Result<Found> {
    const CASE: &str = "15° slope";
    /// tan 15°.
    const GRADE: f64 = 0.267_949_192;
    let mut drive = start("free", "quad", &["world.slope=15 deg"], Some("time,brake\n0,1\n13,1"))?;
    advance(&mut drive, 3000)?;
    let before = read(&drive, "x");
    advance(&mut drive, u32::MAX)?;
    let sum = |force: &str| {
        ["fl", "fr", "rl", "rr"].map(|wheel| read(&drive, &format!("wheel.{wheel}.{force}"))).iter().sum::<f64>()
    };
    let checks = vec![
        Check::new(CASE, "drift in 10 s", 1e3 * (read(&drive, "x") - before).abs(), 1.0, "mm"),
        Check::relative(CASE, "fx over fz", sum("fx") / sum("fz"), GRADE, 1.0),
    ];
    Ok(Found { checks, charts: Vec::new() })
}
