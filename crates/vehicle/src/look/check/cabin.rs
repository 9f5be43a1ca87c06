//! Checks what makes a loft a car's body, and the cockpit inside it.

use glam::{DVec2, DVec3};
use skidpad_spec::Result;

use super::{Check, NEAR, keyed};
use crate::look::{Cockpit, GaugeKind, LoftPart, Panel, PanelView};

/// Each is tried against every face of its loft.
const MOST_PANELS: usize = 80;
/// Each draws the world again.
const MOST_MIRRORS: usize = 4;
const MOST_GAUGES: usize = 16;
/// Of a mirror, rad.
const VIEWS: std::ops::RangeInclusive<f64> = 5f64.to_radians()..=120f64.to_radians();
/// Of a speedometer, m/s.
const TOPS: std::ops::RangeInclusive<f64> = 5.0..=200.0;

impl Check<'_> {
    pub(super) fn coachwork(&mut self, key: &str, loft: &LoftPart) -> Result<()> {
        self.paint(key, "lining", loft.lining.as_ref())?;
        if let Some(arches) = &loft.arches {
            let key = format!("{key}.arches");
            self.part(&key, &arches.paint, 200, &[("gap", &[arches.gap]), ("lip", &[arches.lip])])?;
            self.paint(&key, "well", Some(&arches.well))?;
        }
        self.that(loft.panels.len() <= MOST_PANELS, key, "panels", &format!("give at most {MOST_PANELS} panels"))?;
        keyed(key, "panels", &loft.panels).try_for_each(|(key, panel)| self.panel(&key, panel))
    }

    fn panel(&mut self, key: &str, panel: &Panel) -> Result<()> {
        let corners = &panel.outline;
        let lengths = [("outline", corners.as_flattened()), ("width", panel.width.as_slice())];
        self.part(key, &None, 4 * corners.len(), &lengths)?;
        self.paint(key, "paint", Some(&panel.paint))?;
        let is_line = panel.width.is_some();
        if is_line {
            self.that(corners.len() >= 2, key, "outline", "give a line at least 2 points")?;
            let is_solid = self.look.paints[&panel.paint].clear == 0.0;
            self.that(is_solid, key, "width", "a line cannot be seen through; give it a paint without `clear`")?;
        } else {
            self.ring(key, "outline", corners.len())?;
        }
        let corner = |index: usize| DVec2::from(corners[index % corners.len()]);
        for index in 0..corners.len() - usize::from(is_line) {
            self.apart(key, "outline", corner(index).extend(0.0).into(), corner(index + 1).extend(0.0).into())?;
        }
        let y = match panel.view {
            PanelView::Side => None,
            PanelView::Front | PanelView::Back => Some(0),
            PanelView::Top | PanelView::Bottom => Some(1),
        };
        let is_left = y.is_none_or(|y| corners.iter().all(|corner| corner[y] >= 0.0));
        self.that(is_left, key, "outline", "give the left half only, with no y below 0; the right half mirrors it")?;
        let remedy = "this outline has a dent, crosses itself or has no area; make it of several convex panels";
        self.that(is_line || is_convex(corners), key, "outline", remedy)
    }

    pub(super) fn cockpit(&mut self, cockpit: &Cockpit) -> Result<()> {
        self.lengths("cockpit", "eye", &cockpit.eye)?;
        if let Some(axis) = &cockpit.steering_wheel {
            self.body("cockpit.steering_wheel", "body", &axis.body)?;
            self.span("cockpit.steering_wheel", &None, axis.from, axis.to, 0.0)?;
        }
        let remedy = format!("give at most {MOST_MIRRORS} mirrors");
        self.that(cockpit.mirrors.len() <= MOST_MIRRORS, "cockpit", "mirrors", &remedy)?;
        for (key, mirror) in keyed("cockpit", "mirrors", &cockpit.mirrors) {
            self.part(&key, &None, 24, &[("at", &mirror.at), ("size", &mirror.size)])?;
            self.paint(&key, "paint", Some(&mirror.paint))?;
            self.paint(&key, "rim", Some(&mirror.rim))?;
            self.in_sight(&key, cockpit, mirror.at.into())?;
            let aim = DVec3::from(mirror.aim).normalize_or_zero();
            self.that(aim.x < -0.1, &key, "aim", "give a direction to the rear, such as [-1, 0.2, 0]")?;
            self.that(VIEWS.contains(&mirror.view), &key, "view", "give \"5 deg\" to \"120 deg\"")?;
        }
        let Some(instruments) = &cockpit.instruments else { return Ok(()) };
        let key = "cockpit.instruments";
        self.lengths(key, "at", &instruments.at)?;
        self.in_sight(key, cockpit, instruments.at.into())?;
        let paints = [("face", &instruments.face), ("ink", &instruments.ink), ("needle", &instruments.needle)];
        paints.into_iter().try_for_each(|(field, paint)| self.paint(key, field, Some(paint)))?;
        let count = instruments.gauges.len();
        self.that((1..=MOST_GAUGES).contains(&count), key, "gauges", &format!("give 1 to {MOST_GAUGES} gauges"))?;
        for (key, gauge) in keyed(key, "gauges", &instruments.gauges) {
            self.part(&key, &None, 4, &[("at", &gauge.at), ("size", &[gauge.size])])?;
            if gauge.shows == GaugeKind::Speedometer {
                let remedy = "give the speedometer a `top` of \"18 km/h\" to \"720 km/h\", with its unit";
                self.that(gauge.top.is_some_and(|top| TOPS.contains(&top)), &key, "top", remedy)?;
            } else {
                self.that(gauge.top.is_none(), &key, "top", "only a speedometer has a `top`; remove it")?;
            }
        }
        Ok(())
    }

    fn in_sight(&self, key: &str, cockpit: &Cockpit, at: DVec3) -> Result<()> {
        self.that(at.x >= cockpit.eye[0] + 0.2, key, "at", "put it at least 0.2 m ahead of the cockpit's `eye`")
    }
}

/// Whether the corners enclose something, and all lie on one side of every edge.
fn is_convex(corners: &[[f64; 2]]) -> bool {
    let (mut left, mut right) = (false, false);
    for (index, &from) in corners.iter().enumerate() {
        let along = (DVec2::from(corners[(index + 1) % corners.len()]) - DVec2::from(from)).normalize();
        for &corner in corners {
            let aside = along.perp_dot(DVec2::from(corner) - DVec2::from(from));
            (left, right) = (left || aside > NEAR, right || aside < -NEAR);
        }
    }
    left != right
}
