//! The reference car's tires on the rig of `skidpad tire`, against their sources' formulas and figures.

use skidpad_analysis::reference;
use skidpad_tire::{Operating, Tire};

use super::{Check, Found, Group};
use crate::Result;

pub fn groups() -> Vec<Group> {
    vec![Group {
        name: "tires",
        title: "The reference car's tires",
        method: "`reference-mf` against CommonRoad's formulas, by the largest error over three loads and all combined slip up to 0.3. \
                 `reference-tmeasy` against the cornering stiffness and the peak that were given to Chrono.",
        jobs: vec![Box::new(magic_formula), Box::new(tmeasy)],
    }]
}

fn open(name: &str) -> Result<Tire> {
    Ok(skidpad_tire::find(&skidpad_content::files(), name)?)
}

fn magic_formula() -> Result<Found> {
    const NAME: &str = "reference-mf";
    let (tire, slips) = (open(NAME)?, || (-15..=15).map(|step| 0.02 * f64::from(step)));
    let points =
        [1000.0, 3000.0, 6000.0].map(|fz| slips().flat_map(move |kappa| slips().map(move |alpha| (fz, kappa, alpha))));
    let errors = Vec::from_iter(points.into_iter().flatten().map(|(fz, kappa, alpha)| {
        let ours = tire.measure(&Operating { fz, kappa, alpha, ..Operating::default() });
        let [fx, fy] = reference::magic_formula(fz, kappa, alpha);
        [ours.fx - fx, ours.fy - fy].map(f64::abs)
    }));
    let largest = |axis: usize| errors.iter().map(|error| error[axis]).max_by(f64::total_cmp).unwrap_or(f64::NAN);
    let checks = vec![Check::new(NAME, "fx", largest(0), 0.1, "N"), Check::new(NAME, "fy", largest(1), 0.1, "N")];
    Ok(Found { checks, charts: Vec::new() })
}

fn tmeasy() -> Result<Found> {
    const NAME: &str = "reference-tmeasy";
    /// rad.
    const STEP: f64 = 1e-4;
    let (tire, mut found) = (open(NAME)?, Found::default());
    for [fz, slope, peak] in reference::TMEASY {
        let force =
            |steps: i32| tire.measure(&Operating { fz, alpha: -STEP * f64::from(steps), ..Operating::default() }).fy;
        found.checks.extend([
            Check::relative(NAME, &format!("slope at {fz} N"), force(1) / STEP, slope, 1.0),
            Check::relative(NAME, &format!("peak at {fz} N"), (0..5000).map(force).fold(0.0, f64::max), peak, 1.0),
        ]);
    }
    Ok(found)
}
