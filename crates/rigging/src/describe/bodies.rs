//! Each body's mass, center and inertia.

use super::Rig;
use crate::keys::{listed, put, remove, shown, vector};
use crate::mass::{Closure, Mass, SHEET};
use crate::solid::substance;
use glam::DVec3;
use serde_json::json;
use skidpad_spec::Result;
use skidpad_spec::unit::{DENSITY, INERTIA, MASS, Sign};

impl Rig<'_> {
    /// Returns, for each body that has parts, what `check` says of it.
    pub(super) fn weigh(&mut self, origin: DVec3) -> Result<Vec<Option<serde_json::Value>>> {
        let usual = self.root.get("mesh").map_or(Ok(None), |it| it.quantity("density", &DENSITY, Sign::Positive))?;
        let (mut facts, mut flawed) = (Vec::new(), Vec::new());
        for (index, body) in self.bodies.iter().enumerate() {
            let table = &mut self.tree["body"][index];
            ["parts", "density"].into_iter().for_each(|key| remove(table, key));
            if self.solids[index].is_empty() {
                if let Some(density) = body.get("density") {
                    return Err(density.error("this body has no parts to fill; name its `parts`, or give its `mass`"));
                }
                facts.push(None);
                continue;
            }
            let mass: Option<f64> = body.quantity("mass", &MASS, Sign::NonNegative)?;
            let density: Option<f64> = body.quantity("density", &DENSITY, Sign::Positive)?.or(usual);
            let mut derived = Vec::from_iter(["mass", "center", "inertia"].into_iter().filter(|key| !body.has(key)));

            let mut shape = Mass::NONE;
            for solid in substance(&self.solids[index]).into_iter().filter(|_| !derived.is_empty()) {
                let (volume, closure) = solid.mass();
                shape = shape.plus(volume);
                flawed.extend((mass != Some(0.0)).then_some((closure, solid.name.as_str())));
            }
            if shape.mass <= 0.0 && !derived.is_empty() {
                return Err(body.error("its parts have no area; repair them, or give `mass`, `center` and `inertia`"));
            }
            // A wheel is balanced, whatever its mesh's facets say.
            if let Some((.., drum)) = self.drums.iter().find(|(_, carrier, _)| *carrier == index) {
                shape = shape.made_round(drum.center, drum.axis);
            }
            let Some(mass) = mass.or(density.map(|density| density * shape.mass)) else {
                return Err(body.error("give this body's `mass` or `density`, or a `mesh.density` for all bodies"));
            };
            let whole = shape.times(mass / shape.mass);
            let center = self.model.point(body, "center")?.unwrap_or(whole.center);
            let inertia = body.quantity("inertia", &INERTIA, Sign::NonNegative)?.unwrap_or(whole.inertia().diagonal());
            put(table, "mass", mass.into());
            put(table, "center", vector(center));
            put(table, "inertia", vector(inertia));
            if !body.has("inertia") && !body.has("products") {
                put(table, "products", vector(whole.products()));
            }
            derived.extend(derived.is_empty().then_some("nothing"));
            facts.push(Some(json!({
                "name": body.name("name"),
                "mass": mass,
                "center": shown(center - origin),
                "inertia": inertia.to_array(),
                "derived": derived,
            })));
        }
        let sheet = format!("is not closed, so it is weighed as a sheet {} mm thick", 1000.0 * SHEET);
        for (closure, finding) in
            [(Closure::Open, &*sheet), (Closure::Nearly, "has small holes, and is weighed as solid")]
        {
            let mut names = Vec::from_iter(flawed.iter().filter(|it| it.0 == closure).map(|it| it.1));
            names.dedup();
            if !names.is_empty() {
                let remedy = "close it, or give its body's `mass`, `center` and `inertia`";
                self.warnings.push(format!("the surface of {} {finding}; {remedy}", listed(&names)));
            }
        }
        Ok(facts)
    }
}
