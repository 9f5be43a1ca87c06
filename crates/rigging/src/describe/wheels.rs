//! Each wheel's center, axle and tire.

use super::Rig;
use crate::keys::{At, push, put, remove, shown, table, vector};
use crate::solid::substance;
use crate::wheel::{Drum, axle};
use glam::DVec3;
use serde_json::json;
use skidpad_spec::unit::{NUMBER, Sign};
use skidpad_spec::{Kind, Result};
use toml::Value;

/// Over the radius. A tire must be narrower than 1.9, and a bare disc needs some width.
const WIDTHS: [f64; 2] = [0.05, 1.8];
/// By this share, a tire's radius may differ from its parts' without a warning.
const MISFIT: f64 = 0.03;

impl Rig<'_> {
    pub(super) fn size_wheels(&mut self) -> Result<()> {
        let wheels = self.root.list("wheel");
        for (index, wheel) in wheels.iter().enumerate().take(13) {
            let name = wheel.name("body");
            let Some(carrier) = self.bodies.iter().position(|body| body.name("name") == name) else { continue };
            let solids = substance(&self.solids[carrier]);
            let mut points = Vec::from_iter(solids.iter().flat_map(|solid| solid.corners()).copied());
            let center = self.model.point(wheel, "center")?;
            for other in wheels.iter().filter(|other| other.name("body") == name && other.key != wheel.key) {
                let (Some(own), Some(theirs)) = (center, self.model.point(other, "center")?) else {
                    return Err(wheel.error("wheels that share a body each need a `center`, to tell their parts apart"));
                };
                points.retain(|point| point.distance_squared(own) <= point.distance_squared(theirs));
            }
            if points.is_empty() {
                continue;
            }

            let joints = self.bodies[carrier].list("joints");
            let (mut hinge, mut at) = (None, None);
            if let Some(joint) = joints.last() {
                hinge = joint.quantity("hinge", &NUMBER, Sign::Any)?.and_then(DVec3::try_normalize);
                at = self.model.point(joint, "at")?;
            }
            let known = self.drums.iter().find(|(_, body, _)| *body == carrier).map(|(.., drum)| drum.axis);
            let axis = hinge.or(known).unwrap_or_else(|| axle(&solids, &points));
            let mut drum = Drum::around(&points, axis, at.or(center));
            if drum.radius < 0.005 {
                return Err(
                    wheel.error(format!("its parts have a radius of only {:.4} m; check their unit", drum.radius))
                );
            }
            if at.or(center).is_some() && drum.radius > 1.2 * Drum::around(&points, axis, None).radius {
                let name = wheel.name("name");
                self.warnings.push(format!("the axle of wheel `{name}` is far from the middle of its parts"));
            }
            drum.center = center.unwrap_or(drum.center);
            drum.width = drum.width.clamp(WIDTHS[0] * drum.radius, WIDTHS[1] * drum.radius);
            put(&mut self.tree["wheel"][index], "center", vector(drum.center));
            self.drums.push((index, carrier, drum));
            if known.is_some() {
                continue;
            }

            let body = &mut self.tree["body"][carrier];
            if joints.is_empty() {
                push(body, "joints", table([("coordinate", format!("spin.{}", wheel.name("name")).into())]));
            }
            let joint = &mut body["joints"][joints.len().saturating_sub(1)];
            for (key, value) in [("hinge", axis), ("at", drum.center)] {
                if joint.get(key).is_none() && joint.get("slide").is_none() {
                    put(joint, key, vector(value));
                }
            }
        }
        Ok(())
    }

    /// Returns what `check` says of each wheel that has parts.
    pub(super) fn mount_tires(&mut self, origin: DVec3) -> Result<Vec<serde_json::Value>> {
        let (wheels, shared) = (self.root.list("wheel"), self.root.get("tire"));
        let (mut facts, mut misfit) = (Vec::new(), None);
        for &(index, _, drum) in &self.drums {
            let (name, stated) = (wheels[index].name("name"), shared.clone().or_else(|| wheels[index].get("tire")));
            let made = self.tire(stated.as_ref(), &drum)?;
            let kind = match (&stated, &made) {
                (None, _) => "rigid, assumed",
                (_, Some(_)) => "sized by its parts",
                (Some(stated), None) => {
                    let radius = skidpad_tire::open(stated.doc, self.files, &stated.key)?.radius;
                    if (radius / drum.radius - 1.0).abs() > MISFIT {
                        misfit = misfit.or(Some((name, radius, drum.radius)));
                    }
                    "as stated"
                }
            };
            if let Some(tire) = made {
                put(&mut self.tree["wheel"][index], "tire", tire);
                remove(&mut self.tree, "tire");
            }
            facts.push(json!({
                "name": name,
                "radius": drum.radius,
                "width": drum.width,
                "center": shown(drum.center - origin),
                "axis": shown(drum.axis),
                "tire": kind,
            }));
        }
        if let Some((name, tire, parts)) = misfit {
            self.warnings.push(format!(
                "wheel `{name}` rolls on its tire's radius of {tire:.3} m, and its parts have {parts:.3} m; to take their \
                 size, write `tire = {{ base = \"…\", fit = true }}`"
            ));
        }
        Ok(facts)
    }

    /// The tire to put in place of the stated one, unless that is whole as it is.
    fn tire(&self, stated: Option<&At>, drum: &Drum) -> Result<Option<Value>> {
        let mut tire = table([("radius", drum.radius.into()), ("width", drum.width.into())]);
        let Some(stated) = stated else {
            put(&mut tire, "rigid", table([]));
            return Ok(Some(tire));
        };
        let Some(own) = stated.value.as_table() else { return Ok(None) };
        if stated.switch("fit")? && stated.has("base") {
            let base = skidpad_tire::open(stated.doc, self.files, &format!("{}.base", stated.key))?;
            tire = stated.doc.open_at(self.files, Kind::Tire, &stated.key)?.value().clone();
            let rim = base.rim_radius * drum.radius / base.radius;
            for (key, value) in [("radius", drum.radius), ("width", drum.width), ("rim_radius", rim)] {
                if !own.contains_key(key) && (key != "rim_radius" || tire.get(key).is_some()) {
                    put(&mut tire, key, value.into());
                }
            }
        } else if stated.has("base") || stated.has("file") {
            return Ok(None);
        } else {
            match own.iter().any(|(key, value)| value.is_table() && key != "grousers") {
                true if !own.contains_key("rigid") => put(&mut tire, "rim_radius", (0.6 * drum.radius).into()),
                true => {}
                false => put(&mut tire, "rigid", table([])),
            }
            own.iter().for_each(|(key, value)| put(&mut tire, key, value.clone()));
        }
        remove(&mut tire, "fit");
        Ok(Some(tire))
    }
}
