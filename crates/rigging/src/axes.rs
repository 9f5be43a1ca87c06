//! Which of a model's axes point up and forward.

use crate::geometry::Bounds;
use crate::keys::At;
use glam::{DMat3, DVec3};
use skidpad_spec::Result;

pub const NAMES: [&str; 6] = ["x", "y", "z", "-x", "-y", "-z"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axes {
    pub up: DVec3,
    pub forward: DVec3,
}

impl Axes {
    pub const DESIGN: Self = Self { up: DVec3::Z, forward: DVec3::X };

    /// As `mesh` states them, or else as the boxes of its `wheels` lie, or else as is `usual` for up.
    pub fn of(mesh: Option<&At>, usual: DVec3, wheels: &[Bounds], warnings: &mut Vec<String>) -> Result<Self> {
        let stated = |key| {
            let index = mesh.map_or(Ok(None), |mesh| mesh.choice(key, &NAMES))?;
            Result::Ok(index.map(|index| DVec3::AXES[index % 3] * if index < 3 { 1.0 } else { -1.0 }))
        };
        let (stated_up, stated_forward) = (stated("up")?, stated("forward")?);
        if let (Some(mesh), Some(up), Some(forward)) = (mesh, stated_up, stated_forward)
            && up.dot(forward) != 0.0
        {
            return Err(mesh.doc.error("mesh.forward", "it lies along `up`; name another axis"));
        }
        // Wheels stand on a plane, so their centers spread least along the axis that is up.
        let spread = Bounds::of(wheels.iter().map(Bounds::middle)).size();
        let other = DVec3::Y + DVec3::Z - usual;
        let is_other = match stated_forward {
            Some(forward) if forward.x == 0.0 => forward.dot(usual) != 0.0,
            _ => wheels.len() > 2 && spread.dot(usual) > 3.0 * spread.dot(other),
        };
        let up = stated_up.unwrap_or(if is_other { other } else { usual });

        // A wheel is as long as it is tall. Where axles lie along x, the front is where modelers put it.
        let (first, second) = if up.x == 0.0 { (DVec3::X, DVec3::X.cross(up)) } else { (DVec3::Y, DVec3::Z) };
        let unlike = |axis: DVec3| wheels.iter().map(|it| it.size().dot(axis.abs() - up.abs()).abs()).sum::<f64>();
        let forward =
            stated_forward.unwrap_or(if unlike(first) > 2.0 * unlike(second) + 1e-9 { second } else { first });
        if stated_up.is_none() && up != usual {
            warnings.push(format!("took {} to be up, from where the wheels are; if not, set `mesh.up`", name(up)));
        }
        if stated_forward.is_none() && forward != DVec3::X {
            warnings.push(format!("took {} to be forward, from the axles; if not, set `mesh.forward`", name(forward)));
        }
        Ok(Self { up, forward })
    }

    pub fn design_from_model(&self) -> DMat3 {
        DMat3::from_cols(self.forward, self.up.cross(self.forward), self.up).transpose()
    }
}

pub fn name(axis: DVec3) -> &'static str {
    NAMES[axis.abs().max_position() + if axis.element_sum() < 0.0 { 3 } else { 0 }]
}
