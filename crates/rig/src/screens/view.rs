//! The camera that draws one screen, and the mesh that bends its picture to fit.

use super::Misfit;
use super::spec::ScreenSpec;
use super::surface::{Surface, azimuth, facing, tangents};
use glam::{DQuat, DVec2, DVec3, dvec2, dvec3};
use serde::Serialize;
use std::f64::consts::{FRAC_PI_2, PI};
use ts_rs::TS;

/// Of a warp's cells. A blend changes from side to side, and needs the finer grain there.
const CELLS: [u32; 2] = [120, 20];
/// One camera draws no farther from its axis than this tangent, which is that of 80°.
const WIDEST: f64 = 5.67;
const OUTLINE_POINTS: u32 = 24;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct RigScreen {
    pub name: String,
    /// Of the window that it is meant for: width over height.
    pub aspect: f64,
    /// From this screen's camera to one that looks straight ahead, xyzw. Both look along their -z, with +y up.
    pub rotation: [f64; 4],
    /// The picture's left, right, bottom and top, at a distance of one along the camera's axis.
    pub frustum: [f64; 4],
    pub is_mirrored: bool,
    /// Its two sides as the eye sees them, left first, rad, left positive.
    pub span: [f64; 2],
    /// Seen from above, from left to right: ahead of the eye and to its left, m.
    pub outline: Vec<[f64; 2]>,
    /// None if the picture goes to the window as it is.
    pub warp: Option<Warp>,
}

/// A grid of cells, row by row from the lower left. What it leaves of the window is black.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Warp {
    pub columns: u32,
    pub rows: u32,
    /// For each corner: where it is in the window and in the camera's picture, each from 0 to 1 to the right and up;
    /// and its share of the light.
    pub corners: Vec<[f64; 5]>,
}

pub(super) fn bounds(points: &[DVec2]) -> [DVec2; 2] {
    points.iter().fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[low, high], &it| [low.min(it), high.max(it)])
}

/// The azimuth of a point of `surface`. It runs on past ±π on a screen that is behind the seat.
fn bearing(surface: &Surface, point: DVec3) -> f64 {
    let middle = azimuth(surface.center);
    middle + azimuth(facing(-middle, 0.0) * point)
}

/// Where the eye looks, in the simulated world, to see what a point of `surface` shows.
fn widened(surface: &Surface, point: DVec3, widen: f64) -> DVec3 {
    facing(widen * bearing(surface, point), 0.0) * dvec3(point.truncate().length(), 0.0, widen * point.z)
}

impl RigScreen {
    pub(super) fn of(spec: &ScreenSpec, surface: &Surface, widen: f64, projected: &[Surface]) -> Result<Self, Misfit> {
        let misfit = |why: &str| ("name", format!("`{}` {why}", spec.name));
        if !surface.faces(DVec3::ZERO) {
            return Err(misfit("is turned away from the eye; check its `yaw`, which is positive on the left"));
        }
        let span = [0.0, 1.0].map(|across| bearing(surface, surface.point(across, 0.5)));
        let is_behind = azimuth(surface.center).abs() > 0.75 * PI;
        let widen = if spec.mirrored || is_behind { 1.0 } else { widen };
        if widen > 1.0 && span.iter().any(|side| widen * side.abs() > PI + 1e-6) {
            return Err(misfit("would reach past straight behind; use a smaller `screens.widen`"));
        }

        // A flat, upright screen stays one when it is widened, so straight lines stay straight: only its sides move.
        let is_upright = (surface.rotation * DVec3::Z).z > 1.0 - 1e-9;
        let is_plain = surface.radius.is_none() && spec.projector.is_none() && (widen == 1.0 || is_upright);
        let [columns, rows] = if is_plain { [1, 1] } else { CELLS };
        let place = |column: u32, row: u32| dvec2(column.into(), row.into()) / dvec2(columns.into(), rows.into());
        let places = Vec::from_iter((0..=rows).flat_map(|row| (0..=columns).map(move |column| place(column, row))));
        let sight = |across, up| widened(surface, surface.point(across, up), widen);
        let rotation = match is_upright {
            true if is_plain => facing(azimuth(sight(0.0, 0.5) - sight(1.0, 0.5)) - FRAC_PI_2, 0.0),
            true => facing(widen * span[0].midpoint(span[1]), 0.0),
            false => facing((widen - 1.0) * azimuth(surface.center), 0.0) * surface.rotation,
        };
        let seen = |it: &DVec2| tangents(rotation.inverse() * sight(it.x, it.y));
        let seen = places.iter().map(|it| seen(it).filter(|it| it.abs().max_element() < WIDEST));
        let seen: Option<Vec<DVec2>> = seen.collect();
        let seen = seen.ok_or_else(|| {
            misfit(
                "is too wide or too oblique for one view; check its size and its `yaw`, which is positive on the left",
            )
        })?;
        let [low, high] = bounds(&seen);

        let pixels = spec.projector.as_ref().map_or(Ok(places.clone()), |it| it.pixels(surface, &places))?;
        let corner = |((place, pixel), seen): ((&DVec2, DVec2), &DVec2)| {
            let share = spec.projector.as_ref().map(|_| surface.share(surface.point(place.x, place.y), projected));
            let (x, source) = (if spec.mirrored { 1.0 - pixel.x } else { pixel.x }, (*seen - low) / (high - low));
            // Short numbers make short JSON.
            [x, pixel.y, source.x, source.y, share.unwrap_or(1.0)].map(|it| (it * 1e5).round() / 1e5)
        };
        let corners = places.iter().zip(pixels).zip(&seen).map(corner).collect();
        let outline = (0..=OUTLINE_POINTS).map(|it| surface.point(f64::from(it) / f64::from(OUTLINE_POINTS), 0.5));
        Ok(Self {
            name: spec.name.clone(),
            aspect: spec.projector.as_ref().map_or(surface.width / surface.height, |it| it.aspect),
            rotation: DQuat::from_xyzw(-rotation.y, rotation.z, -rotation.x, rotation.w).to_array(),
            frustum: [low.x, high.x, low.y, high.y],
            is_mirrored: spec.mirrored,
            span,
            outline: outline.map(|it| [it.x, it.y]).collect(),
            warp: (!is_plain || spec.mirrored).then_some(Warp { columns, rows, corners }),
        })
    }
}
