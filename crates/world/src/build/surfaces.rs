//! A world's own surfaces, and its changes to the built-in ones.

use super::{Builder, soil};
use crate::surface::{ROLLING_ON_SOIL, built_in};
use crate::{Surface, SurfaceId};
use skidpad_spec::{Result, suggest};

impl Builder<'_> {
    pub(super) fn define_surfaces(&mut self) -> Result<()> {
        self.root.within("surfaces", self.spec.surfaces.len() as f64, [0.0, 100.0], "surfaces")?;
        let built_in = built_in();
        for (name, spec) in &self.spec.surfaces {
            let key = self.root.child("surfaces").child(name);
            let find = |name: &str| built_in.iter().position(|known| known.name == name);
            let names = || built_in.iter().map(|known| &known.name);
            let like = match (&spec.like, find(name)) {
                (Some(like), _) => find(like).ok_or_else(|| {
                    key.error("like", format!("there is no built-in surface `{like}`; {}", suggest(like, names())))
                })?,
                (None, Some(index)) => index,
                (None, None) if spec.friction.is_some() || spec.soil.is_some() => {
                    soil::name_in(&key).and_then(find).unwrap_or(SurfaceId::DIRT.0.into())
                }
                (None, None) => {
                    return Err(key.error("", "a new surface needs a `friction`, a `soil`, or `like = \"gravel\"`"));
                }
            };
            let like = &built_in[like];
            let soil = if spec.soil.is_some() { soil::read(&key, like.soil)? } else { like.soil };
            // A rigid surface's figure stands for the sinking that a soil works out.
            let usual = if soil.is_some() { ROLLING_ON_SOIL } else { like.rolling_resistance };
            let share = |field: &str, value: f64| key.within(field, value, [0.0, 1.0], "");
            let grip = |field: &str, value: f64| key.within(field, value, [0.01, 10.0], "");
            let friction = grip("friction", spec.friction.unwrap_or(like.friction))?;
            let surface = Surface {
                name: name.clone(),
                friction,
                friction_across: grip("friction_across", spec.friction_across.unwrap_or(friction))?,
                restitution: share("restitution", spec.restitution.unwrap_or(like.restitution))?,
                bounce_speed: spec.bounce_speed.unwrap_or(like.bounce_speed),
                softness: key.within("softness", spec.softness.unwrap_or(like.softness), [0.0, 1e-3], "m/N")?,
                soil,
                rolling_resistance: share("rolling_resistance", spec.rolling_resistance.unwrap_or(usual))?,
                color: spec.color.map_or(like.color, |color| color.0),
                patches: spec.patches.or(spec.color).map_or(like.patches, |color| color.0),
                grain: spec.grain.unwrap_or(like.grain),
                dust: share("dust", spec.dust.unwrap_or(like.dust))?,
                gloss: share("gloss", spec.gloss.unwrap_or(like.gloss))?,
            };
            match find(name) {
                Some(index) => self.world.surfaces[index] = surface,
                None => self.world.surfaces.push(surface),
            }
        }
        Ok(())
    }
}
