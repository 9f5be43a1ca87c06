//! The roads' own surfaces, from their formulas, and the verges on which they meet the land.
//!
//! Roads at grade replace the land. Where they overlap, each counts by how far inside it the point is, so that no
//! border makes a step. Bridges and tunnels are further levels, and the height that is asked from picks among them.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_road::{Network, Spot, StripKind};

use super::Field;
use super::beds::{Bed, Beds, Span};
use super::grid::Sample;
use crate::area::Area;
use crate::cells::{Cells, cell_of, cells_over};
use crate::{DECK, HEADROOM, SurfaceId};

/// A road gives way to the land over this width, m. It is within `Network::REACH`.
const VERGE: f64 = 2.5;
/// A deck, and a tunnel's floor, go on this far beyond the road: under the parapet and the wall, m.
const LEDGE: f64 = 0.6;
/// Surfaces that are nearer in height than this are one level, m.
const ONE_LEVEL: f64 = 0.5;
const BUCKET: f64 = 32.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    pub point: DVec3,
    pub slope: DVec2,
}

impl Plane {
    /// By Newell's method; none for an outline without area.
    pub fn through(outline: &[DVec3]) -> Option<Self> {
        let point = outline.iter().sum::<DVec3>() / outline.len() as f64;
        let corners = outline.iter().zip(outline.iter().cycle().skip(1));
        let normal: DVec3 = corners.map(|(a, b)| (a - point).cross(b - point)).sum();
        (normal.z.abs() > 0.01).then(|| Self { point, slope: -normal.xy() / normal.z })
    }

    #[inline]
    pub fn height(&self, p: DVec2) -> f64 {
        self.point.z + self.slope.dot(p - self.point.xy())
    }
}

#[derive(Clone, Debug)]
struct Apron {
    area: Area,
    plane: Plane,
    span: Span,
    surface: SurfaceId,
}

#[derive(Clone, Debug)]
pub(crate) struct Paved {
    pub network: Arc<Network>,
    pub has_bridges: bool,
    pub beds: Beds,
    /// By road.
    pub surfaces: Vec<SurfaceId>,
    /// Of medians and the like.
    planted: SurfaceId,
    /// The paving of junctions.
    aprons: Vec<Apron>,
    index: Cells<Vec<u32>>,
}

/// One road or junction, seen from a point.
struct Piece {
    /// Beyond the border it goes on level.
    sample: Sample,
    /// A sidewalk's own height.
    raise: Sample,
    /// From the nearest border or end, m; negative inside.
    distance: f64,
    /// In which that grows, outside.
    away: DVec2,
    span: Span,
    surface: SurfaceId,
}

/// The pieces that cover a point at one height.
#[derive(Default)]
struct Level {
    weight: f64,
    sum: Sample,
    /// Those of the piece that is raised least, since a carriageway cuts through any sidewalk.
    top: Option<(Sample, SurfaceId)>,
}

impl Level {
    #[inline]
    fn add(&mut self, piece: &Piece) {
        let weight = (-piece.distance).max(1e-9);
        self.weight += weight;
        self.sum = self.sum + piece.sample * weight;
        let is_lower = |(raise, _): (Sample, _)| piece.distance <= 0.0 && piece.raise.height < raise.height;
        if self.top.is_none_or(is_lower) || weight > 1e6 * (self.weight - weight) {
            self.top = Some((piece.raise, piece.surface));
        }
    }

    #[inline]
    fn height(&self) -> f64 {
        if self.weight > 0.0 { self.sum.height / self.weight } else { f64::NEG_INFINITY }
    }

    #[inline]
    fn surface(&self) -> Option<(Sample, SurfaceId)> {
        self.top.map(|(raise, surface)| (self.sum * self.weight.recip() + raise, surface))
    }
}

/// The roads beside a point. Each weighs ((VERGE − d)/d)² against the land's 1.
#[derive(Default)]
struct Verge {
    weight: f64,
    sum: Sample,
    /// The gradient of the weights, and the same with each times its height.
    growth: [DVec2; 2],
    /// Files leave cracks between their roads.
    crack: Option<SurfaceId>,
}

impl Verge {
    fn add(&mut self, piece: &Piece) {
        let (distance, sample) = (piece.distance.max(1e-4), piece.sample + piece.raise);
        let ratio = (VERGE - distance) / distance;
        let growth = piece.away * (-2.0 * ratio * VERGE / (distance * distance));
        self.weight += ratio * ratio;
        self.sum = self.sum + sample * (ratio * ratio);
        self.growth = [self.growth[0] + growth, self.growth[1] + growth * sample.height];
        self.crack = self.crack.or((distance < 0.03).then_some(piece.surface));
    }

    fn over(&self, land: Sample) -> Sample {
        let share = (1.0 + self.weight).recip();
        let Sample { height, slope } = (land + self.sum) * share;
        Sample { height, slope: slope + (self.growth[1] - self.growth[0] * height) * share }
    }
}

/// What the roads make of a point.
#[derive(Default)]
pub(crate) struct Finding {
    grade: Level,
    /// The highest deck or tunnel floor that bears the point.
    free: Level,
    verge: Verge,
}

impl Finding {
    #[inline]
    fn add(&mut self, piece: &Piece, z: f64) {
        let height = piece.sample.height;
        let bears = match piece.span {
            Span::Grade if piece.distance <= 0.0 => return self.grade.add(piece),
            Span::Grade if piece.distance < VERGE => return self.verge.add(piece),
            Span::Grade => false,
            Span::Bridge => z > height - DECK,
            Span::Tunnel => z > height - 2.0 && z < height + HEADROOM,
        };
        if bears && piece.distance < LEDGE {
            if height > self.free.height() + ONE_LEVEL {
                self.free = Level::default();
            }
            if height > self.free.height() - ONE_LEVEL {
                self.free.add(piece);
            }
        }
    }

    /// The road that bears a point at this height, if any does.
    #[inline]
    fn road(&self, z: f64) -> Option<(Sample, SurfaceId)> {
        let (grade, free) = (self.grade.height(), self.free.height());
        // A deck's ledge yields to the road that it joins.
        let is_on_grade =
            grade > free + ONE_LEVEL || (grade > free - ONE_LEVEL && self.grade.weight > self.free.weight);
        if is_on_grade && z > grade - DECK {
            self.grade.surface()
        } else {
            self.free.surface().or(self.grade.surface())
        }
    }
}

impl Paved {
    pub fn new(network: Arc<Network>, beds: Beds, surfaces: Vec<SurfaceId>, planted: SurfaceId) -> Self {
        let mut kinds = vec![(Span::Grade, SurfaceId::ASPHALT); network.junctions.len()];
        for bed in &beds.all {
            if let Some((road, kind)) = bed.road.zip(bed.junction.and_then(|index| kinds.get_mut(index))) {
                *kind = (bed.span, surfaces[road.0]);
            }
        }
        let (mut aprons, mut index) = (Vec::new(), Cells::default());
        for (junction, (span, surface)) in network.junctions.iter().zip(kinds) {
            let Some(plane) = Plane::through(&junction.outline) else { continue };
            let area = Area::new(junction.outline.iter().map(|corner| corner.xy()).collect(), true, 0.0);
            for cell in cells_over(area.min - VERGE, area.max + VERGE, BUCKET) {
                index.entry(cell, Vec::new).push(aprons.len() as u32);
            }
            aprons.push(Apron { area, plane, span, surface });
        }
        let has_bridges = beds.all.iter().any(|bed| bed.span == Span::Bridge);
        Self { network, has_bridges, beds, surfaces, planted, aprons, index }
    }

    /// The ground that bears `p`.
    #[inline(never)]
    pub fn sample(&self, p: DVec3, field: &Field) -> Sample {
        let finding = self.find(p);
        finding.road(p.z).map_or_else(|| finding.verge.over(field.off_road(p.xy())), |road| road.0)
    }

    /// None off the roads.
    pub fn surface_at(&self, p: DVec3) -> Option<SurfaceId> {
        let finding = self.find(p);
        finding.road(p.z).map(|road| road.1).or(finding.verge.crack)
    }

    pub fn is_in_tunnel(&self, p: DVec3) -> bool {
        let encloses =
            |(bed, floor): (&Bed, f64)| bed.span == Span::Tunnel && (-2.0..HEADROOM).contains(&(p.z - floor));
        self.beds.near(p.xy(), LEDGE).any(encloses)
    }

    fn find(&self, p: DVec3) -> Finding {
        let mut finding = Finding::default();
        self.network.spots(p.xy(), |spot| {
            if let Some(piece) = self.piece(&spot, p.xy()) {
                finding.add(&piece, p.z);
            }
        });
        let is_paved = finding.grade.weight > 0.0;
        for &number in self.index.get(cell_of(p.xy(), BUCKET)).into_iter().flatten() {
            let Apron { area, plane, span, surface } = &self.aprons[number as usize];
            // A junction's roads lie in its plane.
            let is_needed = !is_paved || *span != Span::Grade;
            if let Some((distance, away)) = is_needed.then(|| area.outside(p.xy(), VERGE)).flatten() {
                let sample = Sample { height: plane.height(p.xy()), slope: plane.slope };
                let distance = if distance > 0.0 { distance } else { -1e-3 };
                finding.add(
                    &Piece { sample, raise: Sample::default(), distance, away, span: *span, surface: *surface },
                    p.z,
                );
            }
        }
        finding
    }

    #[inline]
    fn piece(&self, spot: &Spot, p: DVec2) -> Option<Piece> {
        let (road, &Spot { s, t, beyond, .. }) = (self.network.road(spot.road), spot);
        let section = &road.sections[road.section_at(s)];
        let right = road.offset.at(s) - section.right.iter().map(|strip| strip.width.at(s).max(0.0)).sum::<f64>();
        let (mut left, mut under) = (right, None);
        for (number, strip) in section.strips() {
            let width = strip.width.at(s).max(0.0);
            if width > 1e-6 && (t >= left || under.is_none()) {
                under = Some((number, strip, left, width));
            }
            left += width;
        }
        let (number, strip, from, width) = under?;
        let outside = (right - t).max(t - left);
        let [inner, outer] = strip.height;
        let (first, rise) = if number > 0 { (inner, outer - inner) } else { (outer, inner - outer) };
        let mut piece = Piece {
            sample: Sample { height: spot.height, slope: spot.slope },
            raise: Sample { height: first + rise * ((t - from) / width).clamp(0.0, 1.0), slope: DVec2::ZERO },
            distance: outside.max(-s).max(s - road.length()).min(0.0),
            away: DVec2::ZERO,
            span: Span::of(road, s),
            surface: if strip.kind == StripKind::Verge { self.planted } else { self.surfaces[spot.road.0] },
        };
        if outside <= 0.0 && beyond == 0.0 && rise == 0.0 {
            return Some(piece);
        }
        let at = road.plan.at(s);
        let across = at.direction.perp();
        let mut offset = at.direction * beyond.copysign(at.direction.dot(p - at.position));
        if outside > 0.0 {
            let bank = piece.sample.slope.dot(across);
            let aside = (outside / (1.0 + bank * bank).sqrt()).copysign(t - left);
            piece.sample = piece.sample + Sample { height: -bank * aside, slope: -bank * across };
            offset += across * aside;
        } else {
            piece.raise.slope = across * (rise / width).clamp(-0.3, 0.3);
        }
        if offset != DVec2::ZERO {
            piece.distance = offset.length();
            piece.away = offset / piece.distance;
        }
        Some(piece)
    }

    /// Bounds on the height and on the slope.
    pub fn limits(&self) -> (f64, f64) {
        let most = |(height, slope): (f64, f64), bed: &Bed| {
            (bed.corners.iter().fold(height, |most, corner| most.max(corner.z)), slope.max(bed.plane.slope.length()))
        };
        let (height, slope) = self.beds.all.iter().fold((f64::NEG_INFINITY, 0.0), most);
        (height + 1.0, slope + 0.5)
    }
}
