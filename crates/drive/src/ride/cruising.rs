//! The cruise control's buttons, and what a report says of the assists that look along the road.

use super::Ride;
use crate::Report;
use skidpad_control::{Ahead, CruiseButton, Danger};

/// One press changes the speed by 5 km/h or 5 mph, m/s.
const STEPS: [f64; 2] = [5.0 * 0.44704, 5.0 / 3.6];

impl Ride {
    pub(super) fn press_cruise(&mut self, button: CruiseButton) {
        self.run.hand_over();
        self.rewinder.notice_input();
        let (sim, id) = (&self.run.sim, self.run.stage.ridden);
        let limit = sim.roadway(id).horizon.point().and_then(|it| sim.world().roads().lane(it.lane).limit(it.along));
        self.run.state.pilot.stalk.press(button, sim.vehicle(id), limit, STEPS[usize::from(self.words.is_metric)]);
    }

    /// Adds the fuel and the warnings of a drive on roads.
    pub(crate) fn with_assists(&self, mut report: Report) -> Report {
        let (model, ahead) = (&self.run.stage.model, &self.run.sim.roadway(self.run.stage.ridden).ahead);
        let (assists, is_fitted) = (model.assists(), Ahead::is_fitted(model));
        let has_roads = !self.run.stage.world.roads().is_empty();
        if self.run.state.controls.cruise > 0.0 && !(is_fitted && assists.cruise) {
            let remedy = "only cars and motorcycles have it, unless `vehicle.assist.cruise` is false";
            report.warnings.push(format!("`cruise` was set, and this vehicle has no cruise control; {remedy}"));
        }
        let count = |danger| f64::from(ahead.count(danger));
        let metrics = [
            ("fuel_used", ahead.fuel_used(), model.cylinders() > 0),
            ("speed_alerts", count(Danger::Speed), is_fitted && assists.speed_alert),
            ("curve_warnings", count(Danger::Curve), is_fitted && assists.curve_warning),
            ("collision_warnings", count(Danger::Collision), is_fitted && assists.collision_warning),
        ];
        let given = metrics.into_iter().filter(|metric| has_roads && metric.2);
        report.metrics.extend(given.map(|(name, value, _)| (name.to_owned(), value)));
        report
    }
}
