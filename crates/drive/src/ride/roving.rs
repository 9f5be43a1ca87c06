//! Goals, and the remote control of a vehicle with nobody aboard.

use super::Ride;
use crate::pilot::Source;
use crate::{Command, Goal, Outcome, Report};
use glam::DVec2;
use skidpad_control::{GoalState, Navigator};

/// m/s.
const SLOWEST_PACE: f64 = 0.005;

impl Ride {
    pub(super) fn rove(&mut self, command: &Command) {
        let (model, remote) = (&self.run.stage.model, &mut self.run.state.pilot.guidance.remote);
        match (command, model.rover()) {
            (Command::Goal { goal, vehicle }, _) => self.misfit = self.order(*goal, vehicle.as_deref()).err(),
            (&Command::Mast { pan, tilt }, _) => remote.turn_mast([pan, tilt], model),
            (&Command::Shift { up }, Some(rover)) => remote.shift(up, rover),
            (&Command::Remote { tank_steering, leveling, pace }, Some(_)) => {
                remote.tank_steering = tank_steering.or(remote.tank_steering);
                remote.leveling = leveling.or(remote.leveling);
                remote.pace = pace.filter(|&pace| pace >= SLOWEST_PACE).or(remote.pace);
            }
            _ => {}
        }
    }

    fn order(&mut self, goal: Option<Goal>, vehicle: Option<&str>) -> Result<(), String> {
        let stage = &self.run.stage;
        let id = vehicle.map_or(Ok(stage.ridden), |name| stage.find(name)).map_err(|error| error.message.clone())?;
        let Goal { waypoint, heading, speed } = goal.unwrap_or_default();
        if !waypoint.into_iter().flatten().chain(heading).chain(speed).all(|number| number.abs() <= 1e7) {
            return Err("a goal's waypoint, heading and speed must be finite numbers, in m, rad and m/s".to_owned());
        }
        let yaw = self.run.sim.vehicle(id).motion().yaw;
        let guidance = &mut self.run.pilot_mut(id).guidance;
        guidance.order = goal.map(|goal| Goal { heading: heading.or(Some(yaw)), ..goal });
        // A script may send the same goal in every heartbeat; a person who does so wants another try.
        if self.library.setup.person && guidance.navigator.state() == GoalState::Unreachable {
            guidance.navigator = Navigator::default();
        }
        self.rewinder.notice_input();
        Ok(())
    }

    /// The virtual driver has stopped short of the course's end, and will not go on.
    pub fn is_stranded(&self) -> bool {
        matches!(&self.run.state.pilot.source, Source::Driver(driver, _) if driver.has_given_up())
    }

    /// Adds what came of the goals.
    pub(crate) fn with_goals(&self, mut report: Report) -> Report {
        let (guidance, vehicle) = (&self.run.state.pilot.guidance, self.run.vehicle());
        let position = vehicle.position().truncate();
        if vehicle.model().rover().is_some() {
            report.metrics.insert("energy".to_owned(), vehicle.monitor().energy);
        }
        if let Some(waypoint) = guidance.navigator.goal().and_then(|goal| goal.waypoint) {
            let distance = position.distance(DVec2::from(waypoint));
            report.metrics.insert("waypoint_distance".to_owned(), distance);
            if matches!(guidance.navigator.state(), GoalState::Driving | GoalState::Turning) {
                report.warnings.push(format!("the run ended {distance:.1} m short of the waypoint, still under way"));
            }
        }
        let what = match guidance.missed {
            Some(Goal { waypoint: Some([x, y]), .. }) => format!("the waypoint at x = {x:.1} m, y = {y:.1} m"),
            Some(Goal { heading, .. }) => format!("a heading of {:.0}°", heading.unwrap_or_default().to_degrees()),
            None if self.is_stranded() => "the driver's route".to_owned(),
            None => return report,
        };
        report
            .warnings
            .push(format!("the vehicle made no headway toward {what}, or that is off the map, and it gave up"));
        if report.outcome != Outcome::Passed && report.cause.as_deref().is_none_or(|cause| cause == "timeout") {
            (report.outcome, report.cause) = (Outcome::Failed, Some("unreachable".to_owned()));
        }
        report
    }
}
