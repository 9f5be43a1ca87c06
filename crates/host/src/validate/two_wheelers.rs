//! Three two-wheelers against the roots of their published models.

use skidpad_analysis::Modes;
use skidpad_drive::Setup;
use skidpad_record::chart::Pen;

use super::{Check, Found, Group};
use crate::{ModeStudy, Result};

/// Speed, the weave's two parts, capsize and castering, from the matrices of Meijaard and others (2007).
#[rustfmt::skip]
const WHIPPLE: [[f64; 5]; 9] = [
    [2.0, 2.68235, 1.68066, -3.07159, -8.67388],
    [3.0, 1.70676, 2.31582, -2.63366, -10.35101],
    [4.0, 0.41325, 3.07911, -1.42944, -12.15861],
    [5.0, -0.77534, 4.46487, -0.32287, -14.07839],
    [6.0, -1.52644, 5.87673, -0.00407, -16.08537],
    [7.0, -2.13876, 7.19526, 0.10268, -18.15788],
    [8.0, -2.69349, 8.46038, 0.14328, -20.27941],
    [9.0, -3.21675, 9.69377, 0.15790, -22.43789],
    [10.0, -3.72017, 10.90681, 0.16105, -24.62460],
];
/// m/s. It balances itself between these.
const CRITICAL_SPEEDS: [(&str, f64); 2] = [("weave", 4.292_382_536), ("capsize", 6.024_262_015)];

/// Speed, capsize, and the two parts of weave and of wobble, from the equations of Sharp (1971).
#[rustfmt::skip]
const SHARP: [[f64; 6]; 16] = [
    [4.0, -3.5735, 1.4471, 1.8609, -5.4276, 55.7612],
    [6.0, -2.9319, -0.0676, 2.1051, -5.8830, 55.7834],
    [8.0, -0.4052, -2.5288, 3.4783, -6.2540, 55.6433],
    [10.0, -0.0565, -3.9183, 5.3293, -6.5019, 55.3921],
    [12.0, 0.0335, -5.1812, 7.2517, -6.6113, 55.0844],
    [15.0, 0.0718, -6.5600, 11.0281, -6.5301, 54.6209],
    [20.0, 0.0779, -4.5503, 16.1951, -5.9193, 54.0828],
    [25.0, 0.0709, -2.8087, 18.0680, -5.0109, 53.9601],
    [30.0, 0.0629, -1.8815, 19.1468, -4.0229, 54.2208],
    [35.0, 0.0558, -1.3776, 19.9043, -3.0586, 54.7935],
    [40.0, 0.0500, -1.1136, 20.4770, -2.1640, 55.6167],
    [45.0, 0.0451, -0.9929, 20.9252, -1.3583, 56.6434],
    [50.0, 0.0410, -0.9598, 21.2833, -0.6478, 57.8380],
    [55.0, 0.0376, -0.9801, 21.5744, -0.0321, 59.1733],
    [60.0, 0.0347, -1.0328, 21.8150, 0.4932, 60.6282],
    [70.0, 0.0299, -1.1856, 22.1911, 1.2982, 63.8352],
];

/// Speed, and the two parts of weave and of wobble, from a separate multibody model of the GSX-R1000's published set.
#[rustfmt::skip]
const GSX_R: [[f64; 5]; 7] = [
    [20.0, -6.490, 17.081, -7.689, 53.199],
    [30.0, -3.883, 22.179, -5.890, 50.890],
    [40.0, -2.261, 24.599, -4.290, 49.695],
    [50.0, -1.414, 26.179, -3.150, 48.793],
    [60.0, -0.915, 27.346, -2.453, 47.827],
    [70.0, -0.524, 28.205, -2.217, 46.609],
    [75.0, -0.314, 28.508, -2.305, 45.875],
];
/// The same at 75 m/s, as read off Figure 18 of Sharp, Evangelou and Limebeer (2004).
const GSX_R_PAPER: [f64; 5] = [75.0, -0.3, 28.5, -1.7, 47.3];

type Roots = Vec<(f64, [(&'static str, [f64; 2]); 3])>;

pub fn groups() -> Vec<Group> {
    let whipple =
        || WHIPPLE.map(|[v, re, im, a, b]| (v, [("weave", [re, im]), ("capsize", [a, 0.0]), ("castering", [b, 0.0])]));
    let sharp = || SHARP.map(|[v, a, b, c, d, e]| (v, [("weave", [b, c]), ("wobble", [d, e]), ("capsize", [a, 0.0])]));
    vec![
        Group {
            name: "whipple",
            title: "The benchmark bicycle",
            method: "The roots of `whipple`, from the general solver, against those of the benchmark's matrices. \
                     The error is the worst at any speed, over the root's size or 1/s, whichever is more.",
            jobs: vec![Box::new(move || roots("whipple", whipple().into(), 1.0)), Box::new(critical_speeds)],
        },
        Group {
            name: "sharp_1971",
            title: "Sharp's motorcycle of 1971",
            method: "The roots of `sharp-1971` against those of Sharp's linear equations, in the same measure.",
            jobs: vec![Box::new(move || roots("sharp-1971", sharp().into(), 0.5))],
        },
        Group {
            name: "motorcycle",
            title: "The GSX-R1000",
            method: "Weave and wobble of `motorcycle`, hands off and with next to no inertia in its crank, against a separate \
                     model of the same parameters, and against their paper's figure. The error is the worst at any speed.",
            jobs: vec![
                Box::new(|| weave_and_wobble("20 to 75 m/s", &GSX_R, [[0.3, 3.0], [0.7, 3.0]])),
                Box::new(|| weave_and_wobble("paper, 75 m/s", &[GSX_R_PAPER], [[0.4, 3.0], [1.0, 5.0]])),
            ],
        },
    ]
}

fn open(vehicle: &str, set: &[&str]) -> Result<ModeStudy> {
    let set = set.iter().map(|&set| set.to_owned()).collect();
    ModeStudy::open(Setup { vehicle: Some(vehicle.to_owned()), set, ..Setup::default() })
}

fn root(modes: &Modes, name: &str) -> [f64; 2] {
    modes.named.iter().find(|it| it.0 == name).map_or([f64::NAN; 2], |it| it.1)
}

fn roots(vehicle: &str, published: Roots, limit: f64) -> Result<Found> {
    let mut study = open(vehicle, &[])?;
    study.found = published.iter().map(|&(speed, _)| Ok((speed, study.at(speed)?))).collect::<Result<_>>()?;
    let (mut checks, mut charts) = (Vec::new(), study.charts());
    let case = format!("{} to {} m/s", published[0].0, published[published.len() - 1].0);
    for (index, (name, _)) in published[0].1.into_iter().enumerate() {
        let size = |[re, im]: [f64; 2]| (re * re + im * im).sqrt();
        let errors = published.iter().zip(&study.found).map(|((_, roots), (_, modes))| {
            let (expected, found) = (roots[index].1, root(modes, name));
            100.0 * size([found[0] - expected[0], found[1] - expected[1]]) / size(expected).max(1.0)
        });
        checks.push(Check::new(
            &case,
            name,
            errors.map(f64::abs).max_by(f64::total_cmp).unwrap_or(f64::NAN),
            limit,
            "%",
        ));
        for (part, chart) in
            charts.iter_mut().enumerate().filter(|(part, _)| *part == 0 || published[0].1[index].1[1] > 0.0)
        {
            let points = published.iter().map(|(speed, roots)| [*speed, roots[index].1[part]]);
            chart.add(if index == 0 { "published" } else { "" }, Pen::Reference, points);
            chart.lines.rotate_right(1);
        }
    }
    Ok(Found { checks, charts: charts.into() })
}

/// Where each root crosses zero, by the secant through two speeds around the published one.
fn critical_speeds() -> Result<Found> {
    const SPAN: f64 = 0.03;
    let (study, mut checks) = (open("whipple", &[])?, Vec::new());
    for (name, speed) in CRITICAL_SPEEDS {
        let (below, above) = (root(&study.at(speed - SPAN)?, name)[0], root(&study.at(speed + SPAN)?, name)[0]);
        checks.push(Check::new("critical speed", name, (SPAN * (below + above) / (below - above)).abs(), 0.02, "m/s"));
    }
    Ok(Found { checks, charts: Vec::new() })
}

/// For each mode, `limits` are on its real part, 1/s, and on its frequency, %.
fn weave_and_wobble(case: &str, published: &[[f64; 5]], limits: [[f64; 2]; 2]) -> Result<Found> {
    let study = open("motorcycle", &["vehicle.engine.inertia=0.001"])?;
    let found = published.iter().map(|row| study.at(row[0])).collect::<Result<Vec<_>>>()?;
    let mut checks = Vec::new();
    for ((name, column), [real, frequency]) in [("weave", 1), ("wobble", 3)].into_iter().zip(limits) {
        let worst = |error: &dyn Fn([f64; 2], &[f64]) -> f64| {
            let errors = found.iter().zip(published).map(|(modes, row)| error(root(modes, name), &row[column..]).abs());
            errors.max_by(f64::total_cmp).unwrap_or(f64::NAN)
        };
        checks.push(Check::new(case, &format!("{name} growth"), worst(&|it, row| it[0] - row[0]), real, "1/s"));
        checks.push(Check::new(
            case,
            &format!("{name} frequency"),
            worst(&|it, row| 100.0 * (it[1] / row[1] - 1.0)),
            frequency,
            "%",
        ));
    }
    Ok(Found { checks, charts: Vec::new() })
}
