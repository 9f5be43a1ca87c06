//! A maneuver that has been fitted to its vehicle, and one go at it.

use super::bench::Bench;
use super::body::Body;
use super::log::{Axes, Log, SPACING, Sample};
use super::{Findings, LONGEST_TEST, Procedure, Role, failed};
use crate::place::Place;
use crate::{Scenario, Sight, Verdict};
use glam::DVec3;
use skidpad_control::{Arm, Demand, Robot};
use skidpad_props::Props;
use skidpad_sim::{AgentId, Placement, STEP};
use skidpad_spec::{Files, Result};
use skidpad_vehicle::{Model, Motion};
use skidpad_world::World;
use std::ops::Range;
use std::sync::Arc;

/// What its cones are called among the scenario's actors. No actor of the file's own has so odd a name.
const CONES: &str = "[maneuver]";

#[derive(Clone, Debug)]
pub struct Maneuver {
    procedure: Box<dyn Procedure>,
    pub role: Role,
    pub cones: Range<usize>,
    body: Body,
    start: Placement,
    side: f64,
    remarks: Vec<String>,
}

impl Scenario {
    /// The name of its maneuver's cones, and where they stand, with their heading.
    pub(crate) fn cones(&self, world: &World, files: &Files) -> Result<(String, Vec<(DVec3, f64)>)> {
        let spec = self.maneuver.as_ref().filter(|spec| spec.role() == Role::Demonstrates);
        let Some((spec, vehicle)) = spec.zip(self.document.section("vehicle")) else { return Ok(Default::default()) };
        let (start, body) =
            (self.start(world)?, Body::of(&Arc::new(skidpad_rigging::load(&vehicle, files)?), world.gravity()));
        let axes = Axes { origin: start.position.truncate(), heading: start.heading, side: spec.direction().sign() };
        let stand = |point| {
            let found = Place::Above(axes.in_world(point)).find(world).map(|(point, _)| (point, start.heading));
            found.map_err(|_| self.document.error("start", "the cones run off this world; move or turn the start"))
        };
        Ok((self.full_name(CONES), spec.cones(&body).into_iter().map(stand).collect::<Result<_>>()?))
    }

    /// Sets the speed of a `start` that has none.
    pub(crate) fn fit_maneuver(
        &self,
        world: &Arc<World>,
        model: &Arc<Model>,
        props: &Props,
        start: &mut Placement,
    ) -> Result<Option<Maneuver>> {
        let Some(spec) = &self.maneuver else { return Ok(None) };
        if self.spec.arrow.is_some() && spec.role() != Role::Measures {
            return Err(self.document.error("arrow", "a maneuver begins at its `start`; remove the arrow"));
        }
        let (body, side) = (Body::of(model, world.gravity()), spec.direction().sign());
        let (document, is_speed_given) = (&self.document, self.spec.start.speed.is_some());
        let mut bench =
            Bench { document, world, model, body: &body, start: *start, is_speed_given, side, remarks: Vec::new() };
        let cones = props.named(&self.full_name(CONES));
        let procedure = spec.prepare(&mut bench, cones.clone())?;
        *start = bench.start;
        let remarks = bench.remarks;
        Ok(Some(Maneuver { procedure, role: spec.role(), cones, body, start: *start, side, remarks }))
    }
}

/// A clone is a snapshot, and a cheap one.
#[derive(Clone, Debug)]
pub struct Test {
    maneuver: Arc<Maneuver>,
    procedure: Box<dyn Procedure>,
    axes: Axes,
    log: Log,
    robot: Robot,
    /// The simulation's time at the last sample, s.
    looked_at: Option<f64>,
    pub has_the_controls: bool,
    /// The lateral acceleration at which stability control first acted, m/s².
    helped_at: Option<f64>,
}

impl Test {
    pub fn begin(maneuver: &Arc<Maneuver>, motion: &Motion) -> Self {
        let Maneuver { role, start, side, ref body, .. } = **maneuver;
        let (origin, heading) = match role {
            Role::Measures => (motion.position, motion.yaw),
            _ => (start.position, start.heading),
        };
        let mut robot =
            Robot { arm: Arm::at(side * start.turn.steer_angle * body.steering_ratio), ..body.robot(start.speed) };
        maneuver.procedure.begin(&mut robot);
        Self {
            procedure: maneuver.procedure.clone(),
            axes: Axes { origin: origin.truncate(), heading, side },
            log: Log::default(),
            robot,
            looked_at: None,
            has_the_controls: role != Role::Measures,
            helped_at: None,
            maneuver: maneuver.clone(),
        }
    }

    /// Gives the controls up, if a person may have them.
    pub fn give_way(&mut self) -> bool {
        self.maneuver.role == Role::Demonstrates && std::mem::take(&mut self.has_the_controls)
    }

    /// Whether it ends by itself, and cannot go on after a jump.
    pub fn is_in_charge(&self) -> bool {
        self.maneuver.role != Role::Measures
    }

    /// Takes a sample, `time` seconds after it began.
    pub fn look(&mut self, sight: &Sight, time: f64) -> Option<Verdict> {
        debug_assert_eq!(sight.seconds, SPACING);
        if time > LONGEST_TEST {
            return self.is_in_charge().then(|| failed("timeout"));
        }
        let now = Sample::take(time, sight.vehicle, sight.motion, &self.maneuver.body, &self.axes);
        if sight.sim.assisting(AgentId::default()).stability {
            self.helped_at.get_or_insert(now.lat_acc.abs());
        }
        self.log.push(now);
        self.looked_at = Some(sight.sim.time());
        self.procedure.drive(&now, sight, &mut self.robot)
    }

    /// Sets the controls for the step that starts at the simulation's `time`, s.
    pub fn apply(&self, time: f64, demand: &mut Demand) {
        if self.has_the_controls {
            let since = self.looked_at.map_or(0.0, |looked_at| time + STEP - looked_at);
            *demand = self.robot.demand_after(since, self.axes.side);
        }
    }

    pub fn findings(&self) -> Findings {
        let mut findings = Findings::default();
        self.maneuver.remarks.iter().for_each(|remark| findings.remark(remark));
        if let Some(lat_acc) = self.helped_at {
            let remedy = "for the bare vehicle, set `vehicle.assist.stability=false`";
            findings.remark(format!("stability control acted, first at {lat_acc:.1} m/s² sideways; {remedy}"));
        }
        self.procedure.measure(&self.log.to_vec(), &mut findings);
        findings
    }
}
