//! The whole vehicle's measured mass properties, and the chassis that is left when the moving parts are taken out.

use super::GRAVITY;
use crate::description::{Body, Description};
use glam::{DMat3, DVec3, dvec3};
use serde::Deserialize;
use skidpad_spec::{Document, Result, unit};

/// Of the whole vehicle, fueled and with nobody aboard. The chassis gets what the wheels and suspension leave.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Curb {
    #[serde(deserialize_with = "unit::positive::mass")]
    pub mass: f64,
    /// The share of the weight that the front axle carries.
    #[serde(deserialize_with = "unit::positive::number")]
    pub front_share: f64,
    #[serde(deserialize_with = "unit::positive::length")]
    pub center_height: f64,
    /// In roll, pitch and yaw.
    #[serde(deserialize_with = "unit::positive::inertia")]
    pub inertia: DVec3,
}

impl Curb {
    /// On the front and the rear axle, N.
    pub fn axle_loads(&self, doc: &Document, template: &str) -> Result<[f64; 2]> {
        if self.front_share >= 1.0 {
            return Err(doc.error(&format!("{template}.curb.front_share"), "it must be below 1; write `0.5` or `50 %`"));
        }
        Ok([self.front_share, 1.0 - self.front_share].map(|share| share * self.mass * GRAVITY))
    }

    /// Puts the chassis before the bodies so far, such that all of them together are this vehicle.
    pub fn add_chassis(&self, vehicle: &mut Description, wheelbase: f64, doc: &Document, template: &str) -> Result<()> {
        let center = dvec3((self.front_share - 0.5) * wheelbase, 0.0, self.center_height);
        let mut chassis =
            Body { name: "chassis".to_owned(), mass: self.mass, center, inertia: self.inertia, ..Body::default() };
        let parts: f64 = vehicle.body.iter().map(|part| part.mass).sum();
        if parts > 0.9 * self.mass {
            let message = format!("the wheels and suspension alone have {parts} kg; it must be well above that");
            return Err(doc.error(&format!("{template}.curb.mass"), message));
        }
        for part in &vehicle.body {
            chassis.absorb(-part.mass, part.center, -part.tensor());
        }
        if !chassis.has_definite_inertia() {
            let message = "the wheels and suspension alone have more than this; raise it, or make them lighter";
            return Err(doc.error(&format!("{template}.curb.inertia"), message));
        }
        vehicle.body.insert(0, chassis);
        Ok(())
    }
}

impl Body {
    /// Joins another mass rigidly to this body; a negative one is taken out of it.
    pub(super) fn absorb(&mut self, mass: f64, center: DVec3, tensor: DMat3) {
        let (apart, total) = (center - self.center, self.mass + mass);
        let outer = DMat3::from_cols(apart * apart.x, apart * apart.y, apart * apart.z);
        let spread = (DMat3::IDENTITY * apart.length_squared() - outer) * (self.mass * mass / total);
        let joined = self.tensor() + tensor + spread;
        self.center += apart * (mass / total);
        self.mass = total;
        self.inertia = dvec3(joined.x_axis.x, joined.y_axis.y, joined.z_axis.z);
        self.products = dvec3(joined.x_axis.y, joined.x_axis.z, joined.y_axis.z);
    }

    pub fn tensor(&self) -> DMat3 {
        let (DVec3 { x, y, z }, [xy, xz, yz]) = (self.inertia, self.products.to_array());
        DMat3::from_cols(dvec3(x, xy, xz), dvec3(xy, y, yz), dvec3(xz, yz, z))
    }

    pub fn has_definite_inertia(&self) -> bool {
        let minor = self.inertia.x * self.inertia.y - self.products.x * self.products.x;
        self.inertia.x > 0.0 && minor > 0.0 && self.tensor().determinant() > 0.0
    }
}
