//! What stands beside a road: signs, barriers, and the places of loose props.

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};
use skidpad_spec::Result;

use super::Builder;
use super::key::Key;
use crate::area::toward;
use crate::spec::{BarrierSpec, Color, SignSpec};
use crate::{BarrierKind, BarrierLook, Lettering, MarkingLook, Place, Shape, SolidShape, SurfaceId};

const MOST_TEXTS: usize = 300;
const MOST_PROPS: usize = 300;
/// Barriers are built of pieces about this long, m, and so many in all.
const PIECE: f64 = 4.0;
const MOST_PIECES: usize = 5000;
const STEEL: Color = Color::hex(0xaeb4ba);

impl Builder<'_> {
    pub(super) fn add_furniture(&mut self) -> Result<()> {
        for (key, spec) in self.root.list("sign", &self.spec.sign, MOST_TEXTS)? {
            self.add_sign(&key, spec)?;
        }
        for (key, spec) in self.root.list("barrier", &self.spec.barrier, 500)? {
            let line = self.barrier_line(&key, spec)?;
            self.add_barrier(&key, &line, spec.kind)?;
        }
        Ok(())
    }

    pub(super) fn letter(&mut self, key: &Key, lettering: Lettering) -> Result<()> {
        if self.world.props.letterings.len() == MOST_TEXTS {
            return Err(key.error("", format!("a world may have {MOST_TEXTS} signs and painted texts; use fewer")));
        }
        self.world.props.letterings.push(lettering);
        Ok(())
    }

    fn add_sign(&mut self, key: &Key, spec: &SignSpec) -> Result<()> {
        const THICKNESS: f64 = 0.08;
        let size = key.text_size(&spec.text, key.length("height", spec.height.unwrap_or(0.5), [0.05, 10.0])?)?;
        let lift = key.length("lift", spec.lift.unwrap_or(1.2), [0.0, 50.0])?;
        let span = key.length("span", spec.span.unwrap_or(0.7 * size.x), [0.01, 300.0])?;
        let (forward, rotation) = (toward(spec.heading), DQuat::from_rotation_z(spec.heading));
        let center = self.world.ground_at(key.point("at", spec.at)?) + DVec3::Z * (lift + 0.5 * size.y);
        let post = 0.06 + 0.035 * (lift + size.y) + 0.004 * span;
        let behind = center + forward.extend(0.0) * 0.5 * (post + THICKNESS);
        let steel = |this: &mut Self, center, size| {
            this.add_solid(SolidShape::Box, center, rotation, size, SurfaceId::ROCK, Some(STEEL));
        };
        steel(self, center, DVec3::new(THICKNESS, size.x, size.y));
        for side in [-0.5, 0.5] {
            let foot = self.world.ground_at(behind.xy() + forward.perp() * side * span) - DVec3::Z * 0.3;
            let height = (center.z + 0.4 * size.y - foot.z).max(0.1);
            steel(self, foot + DVec3::Z * 0.5 * height, DVec3::new(post, post, height));
        }
        for level in [-0.25, 0.25].into_iter().filter(|_| span > size.x) {
            steel(self, behind + DVec3::Z * level * size.y, DVec3::new(0.6 * post, span, 0.6 * post));
        }
        let board = spec.color.unwrap_or(Color::hex(0x1f6670)).0;
        let is_light = 3 * u32::from(board[0]) + 6 * u32::from(board[1]) + u32::from(board[2]) > 1500;
        let lettering = Lettering {
            text: spec.text.clone(),
            position: (center - forward.extend(0.0) * 0.5 * THICKNESS).into(),
            heading: spec.heading,
            size: size.into(),
            color: if is_light { [0x2e, 0x27, 0x2a] } else { MarkingLook::WHITE },
            board: Some(board),
        };
        self.letter(key, lettering)
    }

    /// The ends of its pieces.
    fn barrier_line(&self, key: &Key, spec: &BarrierSpec) -> Result<Vec<DVec2>> {
        let offset = key.length("offset", spec.offset, [-500.0, 500.0])?;
        match (&spec.line, &spec.trail) {
            (Some(line), None) if spec.along.is_none() && offset == 0.0 => {
                key.within("line", line.len() as f64, [2.0, 500.0], "points")?;
                line.iter().try_for_each(|&p| key.point("line", p).map(drop))?;
                Ok(line.clone())
            }
            (None, Some(name)) if offset != 0.0 => {
                let trail = self.trail(key, name)?;
                let (length, spans) = (trail.length(), (trail.points.len() - 1) as f64);
                let [from, to] = spec.along.unwrap_or([0.0, length]);
                let to = key.length("along", to, [key.length("along", from, [0.0, length.floor()])?, length.ceil()])?;
                let [first, last] = [from, to].map(|along| (along / length * spans).round() as isize);
                Ok((first..last).step_by(3).chain([last]).map(|index| trail.beside(index, offset)).collect())
            }
            _ => Err(key.error("", "give either a `line`, or a `trail` and an `offset` to the left of its middle")),
        }
    }

    fn add_barrier(&mut self, key: &Key, line: &[DVec2], kind: BarrierKind) -> Result<()> {
        let (thickness, height) = match kind {
            BarrierKind::Rail => (0.25, 0.8),
            BarrierKind::Tires => (0.65, 0.9),
        };
        for (&start, span) in line.iter().zip(line.windows(2).map(|pair| pair[1] - pair[0])) {
            let pieces = (span.length() / PIECE).ceil();
            if self.world.props.barriers.len() + pieces as usize > MOST_PIECES {
                return Err(key.error("", "a world's barriers may be about 15 km long in all; shorten this one"));
            }
            for piece in (0..pieces as u32).map(f64::from) {
                let [from, to] = [piece, piece + 1.0].map(|end| self.world.ground_at(start + span * end / pieces));
                let pitch = libm::atan2(from.z - to.z, span.length() / pieces);
                let rotation = DQuat::from_rotation_z(libm::atan2(span.y, span.x)) * DQuat::from_rotation_y(pitch);
                // It reaches as far into the ground as it stands above it.
                let half = DVec3::new(0.5 * from.distance(to), 0.5 * thickness, height);
                self.add_obstacle(Shape::Box { center: from.midpoint(to), rotation, half }, SurfaceId::WOOD);
                self.world.props.barriers.push(BarrierLook {
                    kind,
                    from: from.into(),
                    to: to.into(),
                    thickness,
                    height,
                });
            }
        }
        Ok(())
    }

    pub(super) fn add_fixtures(&mut self) -> Result<()> {
        for (index, (key, spec)) in self.root.list("prop", &self.spec.prop, MOST_PROPS)?.into_iter().enumerate() {
            let count = key.copies(spec.count, MOST_PROPS as u32)?;
            if self.world.fixtures.len() + count as usize > MOST_PROPS {
                return Err(key.error("count", format!("a world may have {MOST_PROPS} props in all; use fewer")));
            }
            if count > 1 && spec.step == DVec2::ZERO {
                return Err(key.error("count", "the copies would stand in one another; add `step = [east, north]`"));
            }
            for copy in (0..count).map(f64::from) {
                let at = key.point("step", key.point("at", spec.at)? + spec.step * copy)?;
                let position = self.world.top_at(at.x, at.y).unwrap_or_else(|| self.world.ground_at(at));
                self.world.fixtures.push((index, Place { position, heading: spec.heading }));
            }
        }
        Ok(())
    }
}
