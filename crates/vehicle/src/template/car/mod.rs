//! `[car]`: a road car with four independent wheels, as a model of 7, 8, 9 or 14 degrees of freedom.

mod axle;
mod body;
mod corner;
mod driveline;
mod law;
mod statics;
mod steering;

use super::GRAVITY;
use super::chassis::Curb;
use crate::compile::load_tire;
use crate::description::{Body, Description};
use crate::model::CarChoices;
use corner::{Placed, SIDES};
use glam::{DVec3, dvec3};
use serde::Deserialize;
use skidpad_spec::{Document, Files, Result, unit};
use statics::Statics;
use steering::SteeringModel;

/// Hz.
const SLOWEST_RIDE: f64 = 0.4;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Fidelity {
    #[serde(rename = "7dof")]
    Seven,
    #[serde(rename = "8dof")]
    Eight,
    #[serde(rename = "9dof")]
    Nine,
    #[default]
    #[serde(rename = "14dof")]
    Fourteen,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Car {
    #[serde(deserialize_with = "unit::positive::length")]
    wheelbase: f64,
    /// Give this or `sprung`.
    curb: Option<Curb>,
    sprung: Option<Sprung>,
    body: body::Shell,
    front: axle::Axle,
    rear: axle::Axle,
    #[serde(default)]
    steering: steering::Steering,
    #[serde(default)]
    driveline: driveline::Driveline,
    brakes: driveline::Brakes,
}

/// All that the springs carry.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sprung {
    #[serde(deserialize_with = "unit::positive::mass")]
    mass: f64,
    /// From its center of mass.
    #[serde(deserialize_with = "unit::positive::length")]
    to_front_axle: f64,
    /// Settled on the tires.
    #[serde(deserialize_with = "unit::positive::length")]
    center_height: f64,
    /// In roll, pitch and yaw, about its center of mass.
    #[serde(deserialize_with = "unit::positive::inertia")]
    inertia: DVec3,
    /// The integral of x·z over the mass.
    #[serde(default, deserialize_with = "unit::inertia")]
    inertia_xz: f64,
}

impl Car {
    pub fn expand(&self, vehicle: &mut Description, doc: &Document, files: &Files) -> Result<()> {
        let fidelity = vehicle.model.unwrap_or_default();
        let has_suspension = fidelity == Fidelity::Fourteen;
        if !has_suspension && !vehicle.wheel.is_empty() {
            return Err(doc.error("model", "only `14dof` can have wheels besides the car's own"));
        }
        let spans = [("wheelbase", self.wheelbase), ("front.track", self.front.track), ("rear.track", self.rear.track)];
        if let Some((key, span)) = spans.into_iter().find(|(_, span)| *span > 30.0) {
            return Err(doc.error(&format!("car.{key}"), format!("it is {span} m; did you mean `{span} mm`?")));
        }
        let own_wheels = std::mem::take(&mut vehicle.wheel);
        let (loads, height) = self.weigh(doc)?;
        // Anti-dive counts the front brakes' share of the force, and anti-squat all of it.
        let slopes = [1.0 / self.brakes.front_share.max(0.1), -1.0].map(|factor| factor * height / self.wheelbase);
        let axles = [self.place(0, loads[0], slopes[0], doc, files)?, self.place(1, loads[1], slopes[1], doc, files)?];
        let linkage = self.steering.linkage(&axles[0], self.wheelbase, doc)?;
        axles[0].add_wheels(vehicle, Some(&linkage), has_suspension);
        axles[1].add_wheels(vehicle, None, has_suspension);
        vehicle.wheel.extend(own_wheels);
        for (placed, load) in axles.iter().zip(loads).filter(|_| has_suspension) {
            let [left, right] = SIDES.map(|(side, _)| placed.name("travel", side));
            placed.axle.add_springs(
                vehicle,
                &placed.laws,
                [&left, &right],
                0.5 * (load - placed.axle.unsprung_mass * GRAVITY),
            );
        }
        self.add_chassis(vehicle, doc)?;
        self.steering.add(vehicle, &linkage, doc)?;
        self.body.add(vehicle, self.wheelbase, doc)?;
        self.driveline.add(vehicle, doc)?;
        self.brakes.add(vehicle, doc)?;

        let statics = Statics { chassis: &vehicle.body[0], axles: &axles, wheelbase: self.wheelbase };
        let figures = statics.figures(fidelity);
        if !statics.stands_upright() {
            let message = "its springs are too soft to hold this much mass upright; stiffen them or the anti-roll bars";
            return Err(doc.error("car.front.spring", message));
        }
        vehicle.planar = (!has_suspension).then(|| statics.planar(fidelity, &linkage));
        for (placed, frequency) in axles.iter().zip(figures.ride_frequencies).filter(|(_, it)| *it < SLOWEST_RIDE) {
            vehicle.warnings.push(format!(
                "the {0} springs ride at {frequency:.2} Hz, far below a car's 1 to 2; a bare `car.{0}.spring` is in N/m",
                placed.end
            ));
        }
        let model = match fidelity {
            Fidelity::Seven => "7dof",
            Fidelity::Eight => "8dof",
            Fidelity::Nine => "9dof",
            Fidelity::Fourteen => "14dof",
        };
        let steering = if self.steering.model == SteeringModel::Simple { "simple" } else { "advanced" };
        vehicle.choices = Some(CarChoices { model, steering, figures });
        Ok(())
    }

    /// The load on each axle, N, and the height of the center of mass that was given, m.
    fn weigh(&self, doc: &Document) -> Result<([f64; 2], f64)> {
        let unsprung = [self.front.unsprung_mass, self.rear.unsprung_mass].map(|mass| mass * GRAVITY);
        let (loads, height, table) = match (&self.curb, &self.sprung) {
            (Some(curb), None) => (curb.axle_loads(doc, "car")?, curb.center_height, "curb"),
            (None, Some(sprung)) if sprung.to_front_axle >= self.wheelbase => {
                return Err(doc.error("car.sprung.to_front_axle", "it must be less than the wheelbase"));
            }
            (None, Some(sprung)) => {
                let (weight, rear) = (sprung.mass * GRAVITY, sprung.to_front_axle / self.wheelbase);
                ([weight * (1.0 - rear) + unsprung[0], weight * rear + unsprung[1]], sprung.center_height, "sprung")
            }
            _ => {
                let message = "give the masses once: as `[car.curb]` for the whole car, as `sedan` does, or as \
                               `[car.sprung]`, as `reference-car` does";
                return Err(doc.error("car", message));
            }
        };
        if height > 10.0 {
            let message = format!("it is {height} m; did you mean `{height} mm`?");
            return Err(doc.error(&format!("car.{table}.center_height"), message));
        }
        if loads[0] <= 1.1 * unsprung[0] || loads[1] <= 1.1 * unsprung[1] {
            return Err(doc.error(&format!("car.{table}.mass"), "each axle must carry well over its `unsprung_mass`"));
        }
        Ok((loads, height))
    }

    /// Stands the front (0) or the rear axle (1) under `load`, N.
    fn place(
        &self,
        index: usize,
        load: f64,
        full_anti_pitch: f64,
        doc: &Document,
        files: &Files,
    ) -> Result<Placed<'_>> {
        let (axle, end, x) = [(&self.front, "front", 0.5), (&self.rear, "rear", -0.5)][index];
        let key = format!("car.{end}.tire");
        let tire = load_tire(doc, files, &key)?;
        let deflection = 0.5 * load / tire.vertical_stiffness;
        if deflection > tire.most_deflection() {
            let message = format!(
                "the {end} tires would stand on their rims under {:.0} N each; use stiffer tires or less mass",
                0.5 * load
            );
            return Err(doc.error(if doc.get("tire").is_some() { "tire" } else { &key }, message));
        }
        let center = dvec3(x * self.wheelbase, 0.0, tire.radius - deflection);
        Ok(Placed {
            axle,
            laws: axle.laws(doc, end)?,
            end,
            center,
            tire_stiffness: tire.vertical_stiffness,
            full_anti_pitch,
        })
    }

    fn add_chassis(&self, vehicle: &mut Description, doc: &Document) -> Result<()> {
        if let Some(curb) = &self.curb {
            curb.add_chassis(vehicle, self.wheelbase, doc, "car")?;
        }
        if let Some(&Sprung { mass, to_front_axle, center_height, inertia, inertia_xz }) = self.sprung.as_ref() {
            let (center, products) =
                (dvec3(0.5 * self.wheelbase - to_front_axle, 0.0, center_height), DVec3::Y * -inertia_xz);
            let chassis = Body { name: "chassis".to_owned(), mass, center, inertia, products, ..Body::default() };
            if !chassis.has_definite_inertia() {
                return Err(doc.error("car.sprung.inertia_xz", "no body has this; it must be small beside `inertia`"));
            }
            vehicle.body.insert(0, chassis);
        }
        Ok(())
    }
}
