//! `[car.body]`: the shell that touches things, and the seats in it.

use crate::description::{Body, Description, Mount, Shape, hull_friction};
use glam::{DMat3, DVec3, dvec3};
use serde::Deserialize;
use skidpad_spec::{Document, Result, unit};

/// From a seated person's eyes to their center of mass, and that mass's radius of gyration, m.
const EYE_TO_CENTER: DVec3 = dvec3(0.2, 0.0, -0.5);
const GYRATION_RADIUS: f64 = 0.28;
/// From the front seats to the rear ones, m.
const SEAT_PITCH: f64 = 0.85;

/// The shell that touches things.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shell {
    /// Beyond the front and the rear axle.
    #[serde(deserialize_with = "unit::non_negative::length")]
    overhang: [f64; 2],
    #[serde(deserialize_with = "unit::positive::length")]
    width: f64,
    #[serde(deserialize_with = "unit::positive::length")]
    height: f64,
    #[serde(deserialize_with = "unit::positive::length")]
    clearance: f64,
    /// The driver's.
    #[serde(deserialize_with = "unit::length")]
    eye: DVec3,
}

impl Shell {
    /// After the chassis. Whoever is given a mass is a load on it, belted in.
    pub fn add(&self, vehicle: &mut Description, wheelbase: f64, doc: &Document) -> Result<()> {
        let (depth, half) = (self.height - self.clearance, 0.5 * self.width);
        if depth < 0.3 || self.width < 0.5 {
            return Err(doc.error("car.body", "it must be at least 0.5 m wide, and 0.3 m higher than its `clearance`"));
        }
        let (small, large) = ((0.16 * depth).min(0.3 * half), (0.23 * depth).min(0.4 * half));
        let (nose, tail) = (0.5 * wheelbase + self.overhang[0] - large, -0.5 * wheelbase - self.overhang[1] + large);
        let (waist, bumper) = (self.clearance + 1.3 * large, half - 1.5 * large);
        let lengthwise = |xs: [f64; 2], y: f64, z: f64, radius: f64| (xs.map(|x| dvec3(x, y, z)), radius, true);
        let crosswise = |x: f64| ([bumper, -bumper].map(|y| dvec3(x, y, waist)), large, false);
        let capsules = [
            lengthwise([0.3 * wheelbase, -0.3 * wheelbase], half - 1.2 * small, self.clearance + small, small),
            lengthwise([nose, tail], half - large, waist, large),
            lengthwise([self.eye.x + 0.3, self.eye.x - SEAT_PITCH], 0.85 * half - small, self.height - small, small),
            crosswise(nose),
            crosswise(tail),
        ];
        vehicle.shape.extend(capsules.map(|([from, to], radius, mirror)| Shape {
            _name: None,
            body: "chassis".to_owned(),
            from,
            to: Some(to),
            radius,
            mirror,
            friction: hull_friction(),
        }));

        let driver = self.eye + EYE_TO_CENTER;
        let seats = [driver, driver.with_y(-driver.y), dvec3(driver.x - SEAT_PITCH, 0.0, driver.z)];
        for (occupant, center) in [vehicle.rider, vehicle.passenger, vehicle.bed_passenger].into_iter().zip(seats) {
            let mass = occupant.map_or(0.0, |occupant| occupant.mass);
            vehicle.body[0].absorb(mass, center, DMat3::IDENTITY * (mass * GYRATION_RADIUS * GYRATION_RADIUS));
        }
        let parent = Some("chassis".to_owned());
        vehicle.body.push(Body { name: "rider".to_owned(), parent, center: driver, ..Body::default() });
        if vehicle.mount.iter().all(|mount| mount.name != "eye") {
            vehicle.mount.push(Mount { name: "eye".to_owned(), body: "rider".to_owned(), at: self.eye });
        }
        vehicle.has_cabin = true;
        Ok(())
    }
}
