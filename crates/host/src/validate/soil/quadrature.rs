//! The stress law of `docs/soil.md` for a driven wheel that runs straight, written out again and summed by the
//! midpoint rule. It shares no code with the step.

use libm::{acos, cos, exp, pow, sin, tan};
use skidpad_tire::Tire;
use skidpad_world::Surface;
use std::f64::consts::{FRAC_PI_4, TAU};

const POINTS: u32 = 4000;

/// On untouched soil, under a `load` (N) at a `slip` from 0 to 1, m. On hard ground it is not a number.
pub fn sinkage(tire: &Tire, surface: &Surface, gravity: f64, load: f64, slip: f64) -> f64 {
    let Some(soil) = surface.soil else { return f64::NAN };
    let (r, b, phi) = (tire.radius, tire.width, soil.friction_angle);
    let (count, h) = tire.grousers.map_or((0.0, 0.0), |it| (f64::from(it.count), it.height));
    let bite = (count * h * tan(FRAC_PI_4 + phi / 2.0) / (TAU * r)).min(1.0);
    let dug = soil.digging * (h.max(0.04 * r) + 0.04 * r) * slip / (1.0 - 0.9 * slip);
    let delta = if tire.is_rigid { 0.0 } else { load / tire.vertical_stiffness };
    let borne = |z: f64| {
        let radius = r * pow((1.0 + delta / z).sqrt() + (delta / z).sqrt(), 2.0);
        let (entry, exit) = (acos(1.0 - z / radius), -acos(1.0 - pow(slip, 3.0).min(0.5) * dug / radius));
        let (peak, step) = ((0.4 + 0.15 * slip) * entry, (entry - exit) / f64::from(POINTS));
        let upward = |theta: f64| {
            let mirrored = if theta < peak { entry - (entry - peak) * (theta - exit) / (peak - exit) } else { theta };
            let depth = radius * (cos(mirrored) - cos(entry)) * (1.0 - dug / z);
            let sigma = (soil.kc / b + soil.kphi) * pow(depth, soil.n);
            let own = soil.cohesion + sigma * tan(phi);
            let most =
                bite * (own + soil.density * gravity * h * tan(phi)) + (1.0 - bite) * own.min(surface.friction * sigma);
            let j = radius * (entry - theta - (1.0 - slip) * (sin(entry) - sin(theta)));
            let tau = most * (1.0 - exp(-j / soil.shear_deformation.min(radius * entry / 2.0)));
            sigma * cos(theta) + tau * sin(theta)
        };
        radius * b * step * (0..POINTS).map(|index| upward(exit + (f64::from(index) + 0.5) * step)).sum::<f64>()
    };
    let halve = |(low, high): (f64, f64), _| {
        let middle = 0.5 * (low + high);
        if borne(middle) < load { (middle, high) } else { (low, middle) }
    };
    (0..24).fold((dug, 0.9 * r), halve).1
}
