//! Soft soil against Bekker's closed form, a fine quadrature of its own law, and NASA Glenn's tests of a rover.

mod quadrature;

use skidpad_drive::Drive;
use skidpad_record::chart::{Axis, Chart, Pen, Unit};
use skidpad_vehicle::earth;
use skidpad_world::World;

use super::{Check, Found, Group, Job, advance, read, start};
use crate::{Error, Result, pool};

/// NASA Glenn's measurements for VIPER, as digitized in github.com/sjtumsd/crm_sim_nasa_exp_scripts.
/// The slip (%) of the test rover MGRU3 on GRC-1, at 0°, 5°, 10°, 15°, 20° and 25°.
const CLIMBS: [(&str, [f64; 6]); 2] =
    [("2021", [3.0, 5.0, 13.0, 43.0, 76.0, 88.0]), ("2022", [3.0, 5.0, 10.0, 36.0, 74.0, 84.0])];
/// One wheel under 17.5 kg on GRC-3: slip (%), and the least and the greatest drawbar pull over load.
#[rustfmt::skip]
const PULLS: [[f64; 3]; 10] = [
    [0.0, -0.03, -0.03], [5.0, 0.14, 0.14], [10.0, 0.25, 0.30], [20.0, 0.37, 0.37], [30.0, 0.36, 0.41],
    [40.0, 0.39, 0.46], [50.0, 0.45, 0.45], [60.0, 0.40, 0.48], [70.0, 0.47, 0.57], [80.0, 0.61, 0.66],
];
/// deg. They crowd where slip rises fastest.
const SLOPES: [f64; 9] = [0.0, 5.0, 10.0, 15.0, 18.0, 20.0, 21.0, 22.0, 23.0];

/// A vehicle in `drawbar`: its name, its front wheels' tire, the soil, the slip that is held, and gravity (m/s²).
const SINKINGS: [(&str, &str, &str, f64, f64); 6] = [
    ("reference-rover", "reference-rover", "grc-1", 0.05, 9.81),
    ("reference-rover", "reference-rover", "grc-1", 0.6, 9.81),
    ("reference-rover", "reference-rover", "regolith", 0.3, 1.62),
    ("reference-rover", "reference-rover", "clayey-soil", 0.2, 9.81),
    ("reference-rover", "reference-rover", "us-snow", 0.2, 9.81),
    ("quad", "atv-front", "dry-sand", 0.2, 9.81),
];

pub fn groups() -> Vec<Group> {
    let sinkings = SINKINGS.map(|case| Box::new(move || sinking(case)) as Job);
    vec![
        Group {
            name: "soil",
            title: "Sinkage in soft soil",
            method: "A flat plate against (p / (kc/b + kφ))^(1/n), by the largest error over every built-in soil, three widths and three pressures. \
                     A front wheel in a running `drawbar` against a quadrature of the manual's stress law at 4000 points, for its load and slip.",
            jobs: [Box::new(plates) as Job].into_iter().chain(sinkings).collect(),
        },
        Group {
            name: "rover",
            title: "The VIPER test rover",
            method: "`reference-rover` in `slope-climb` against NASA Glenn's two series on GRC-1: the slope that it holds at each measured slip. \
                     The soil's kφ and K were fitted to one wheel's pull on GRC-3; `grc-1` differs only in friction angle and density.",
            jobs: vec![Box::new(climbs), Box::new(calibration)],
        },
    ]
}

fn plates() -> Result<Found> {
    let (world, mut largest) = (World::flat(0.0, "asphalt"), 0.0_f64);
    for (surface, soil) in world.surfaces().iter().filter_map(|surface| Some((surface, surface.soil?))) {
        for (width, pressure) in [0.05, 0.2, 1.0].into_iter().flat_map(|width| [3e3, 2e4, 1e5].map(|it| (width, it))) {
            let expected = libm::pow(pressure / (soil.kc / width + soil.kphi), 1.0 / soil.n);
            let sinkage = earth(surface, width, 9.81).and_then(|earth| earth.plate_sinkage(pressure));
            largest = largest.max(sinkage.map_or(f64::INFINITY, |it| 100.0 * (it / expected - 1.0).abs()));
        }
    }
    Ok(Found { checks: vec![Check::new("flat plate", "sinkage", largest, 1.0, "%")], charts: Vec::new() })
}

fn sinking((vehicle, tire, soil, slip, gravity): (&str, &str, &str, f64, f64)) -> Result<Found> {
    let sets =
        [format!("world.surface={soil}"), format!("world.gravity={gravity}"), format!("maneuver.slips=[{slip}]")];
    let mut drive = start("drawbar", vehicle, &[&sets[0], &sets[1], &sets[2], "maneuver.hold=20"], None)?;
    advance(&mut drive, 20_000)?;
    let wheel = |channel: &str| read(&drive, &format!("wheel.fl.{channel}"));
    let (tire, world) = (skidpad_tire::find(&skidpad_content::files(), tire)?, drive.sim().world());
    let surface = world.surface(world.surface_at(drive.sim().vehicle(Default::default()).position()));
    let own_slip = wheel("slip_ratio") / (1.0 + wheel("slip_ratio"));
    let expected = quadrature::sinkage(&tire, surface, gravity, wheel("fz"), own_slip);
    let case = format!("{vehicle} on {soil}, {:.0} % slip, {gravity} m/s²", 100.0 * slip);
    Ok(Found { checks: vec![Check::relative(&case, "sinkage", wheel("sinkage"), expected, 2.0)], charts: Vec::new() })
}

fn percent(label: &str) -> Axis {
    Axis::new(label, Unit::new("%", 1.0))
}

fn climbs() -> Result<Found> {
    let climb = |index: usize| {
        let mut drive =
            start("slope-climb", "reference-rover", &[&format!("world.slope={} deg", SLOPES[index])], None)?;
        advance(&mut drive, u32::MAX)?;
        let slip = |drive: &Drive| drive.report().metrics.get("slip").map_or(f64::NAN, |slip| 100.0 * slip);
        Result::Ok(([slip(&drive), SLOPES[index]], drive.report().cause.is_none()))
    };
    let runs = pool::map(SLOPES.len(), None, |index| climb(index).map_err(|error| error.to_string()), |_| {});
    let runs =
        runs.into_iter().map(|run| run.and_then(|run| run).map_err(Error::Failure)).collect::<Result<Vec<_>>>()?;
    let held = Vec::from_iter(runs.iter().take_while(|(_, has_climbed)| *has_climbed).map(|(point, _)| *point));
    // Beyond the slips that it showed, it holds the gentlest or the steepest slope that it climbed.
    let slope_at = |slip: f64| match held.iter().position(|point| point[0] >= slip) {
        Some(0) => held[0][1],
        Some(next) => {
            let ([less, low], [more, high]) = (held[next - 1], held[next]);
            low + (high - low) * (slip - less) / (more - less)
        }
        None => held.last().map_or(f64::NAN, |last| last[1]),
    };
    let mut chart = Chart::new("The rover on GRC-1", percent("Slip"), Axis::new("Slope", Unit::new("deg", 1.0)));
    chart.add("Skidpad", Pen::Dotted(0), held.iter().copied());
    let mut checks = Vec::new();
    for (pen, (year, slips)) in (1..).zip(CLIMBS) {
        let measured = (0..).zip(slips).map(|(step, slip)| [slip, 5.0 * f64::from(step)]);
        chart.add(format!("Measured, {year}"), Pen::Dots(pen), measured.clone());
        checks.extend(measured.map(|[slip, slope]| {
            Check::new(
                &format!("{year}: {slope}°"),
                &format!("slope at {slip} % slip"),
                (slope_at(slip) - slope).abs(),
                6.0,
                "deg",
            )
        }));
    }
    let slip_on = |slope: f64| runs.iter().find(|(point, _)| point[1] == slope).map_or(f64::NAN, |(point, _)| point[0]);
    let falls = held.windows(2).filter(|pair| pair[1][0] <= pair[0][0]).count();
    checks.extend([
        Check::new("10°", "slip", slip_on(10.0), 20.0, "%"),
        Check::new("20°", "100 % less slip", 100.0 - slip_on(20.0), 50.0, "%"),
        Check::new("each steeper slope", "times that slip does not rise", falls as f64, 0.5, ""),
    ]);
    Ok(Found { checks, charts: vec![chart] })
}

/// A fit shows nothing, so this is a picture and no check.
fn calibration() -> Result<Found> {
    let (world, tire) = (World::flat(0.0, "grc-3"), skidpad_tire::find(&skidpad_content::files(), "reference-rover")?);
    let (earth, load) = (earth(world.surface(world.surface_at(Default::default())), tire.width, 9.81), 17.5 * 9.81);
    let pull = |slip: f64| Some([slip, tire.on_soil(&earth?, load, 0.01 * slip, 0.0)?.drawbar_pull / load]);
    let mut chart =
        Chart::new("One wheel on GRC-3, as fitted", percent("Slip"), Axis::new("Pull over load", Unit::default()));
    chart.add("Skidpad", Pen::Line(0), (0..=40).filter_map(|step| pull(2.0 * f64::from(step))));
    chart.add("Measured", Pen::Dots(1), PULLS.iter().flat_map(|&[slip, least, most]| [[slip, least], [slip, most]]));
    Ok(Found { checks: Vec::new(), charts: vec![chart] })
}
