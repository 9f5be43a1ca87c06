//! All that can be seen of one instant. The view draws from these, whether they are live, a debrief's or a recording's.

use crate::blend::blend;
use crate::run::Run;
use crate::{Assists, ControlsFrame, DashFrame, WheelFrame};
use glam::DVec3;
use skidpad_sim::{AgentId, Assisting};
use skidpad_vehicle::{Balance, Controls, Pose, Vehicle};

/// In the world frame, SI.
#[derive(Clone, Debug)]
pub struct Still {
    pub time: f64,
    /// World from design pose, for each body of the ridden vehicle.
    pub poses: Vec<Pose>,
    /// The main body's center of mass, and its velocity.
    pub position: DVec3,
    pub velocity: DVec3,
    /// The direction of gravity, unit.
    pub down: DVec3,
    pub weather: skidpad_world::Weather,
    /// Not smoothed.
    pub wheels: Vec<WheelFrame>,
    pub balance: Balance,
    /// The rider's soles that are off their pegs.
    pub feet: Vec<DVec3>,
    pub controls: ControlsFrame,
    pub dash: DashFrame,
    /// rad/s.
    pub engine_speed: f64,
    pub gear: i8,
    pub four_wheel_drive: bool,
    /// The force on the hull over the vehicle's weight.
    pub impact: f64,
    /// The bodies of people who have been thrown off.
    pub empty: Vec<String>,
    /// By rising index.
    pub props: Vec<PropStill>,
    pub traffic: crate::TrafficStill,
    /// By name.
    pub peers: Vec<crate::PeerStill>,
    /// How far the signals' clock is ahead of `time`, s.
    pub signal_lead: f64,
    /// The vehicles that are not ridden, in the scene's order. They have no props or others of their own.
    pub others: Vec<Still>,
}

#[derive(Clone, Debug)]
pub struct PropStill {
    /// Its place in `Scene::props`.
    pub index: u32,
    /// One for each body, or one for them all.
    pub poses: Vec<Pose>,
    pub velocity: DVec3,
}

/// Props farther away than this are left out, m.
const SIGHT: f64 = 350.0;
/// One that has moved farther between two stills was put there, m.
const JUMP: f64 = 8.0;

pub(crate) fn is_stalled(vehicle: &Vehicle) -> bool {
    vehicle.model().cylinders() > 0 && !vehicle.is_engine_running()
}

impl Still {
    pub(crate) fn of(run: &Run) -> Self {
        Self::seen_from(run, run.vehicle().position())
    }

    /// With what is in sight of a point.
    pub(crate) fn seen_from(run: &Run, point: DVec3) -> Self {
        let props = run.sim.props().seen_from(point, SIGHT);
        Self {
            props: props.map(|(id, poses, velocity)| PropStill { index: id.0 as u32, poses, velocity }).collect(),
            traffic: crate::TrafficStill::of(&run.sim, point),
            peers: crate::PeerStill::all(&run.sim, point),
            signal_lead: if run.stage.world.roads().is_empty() { 0.0 } else { run.sim.road_time() - run.sim.time() },
            others: run.stage.others().map(|(id, _)| Self::of_one(run, id, *run.sim.vehicle(id).controls())).collect(),
            ..Self::of_one(run, run.stage.ridden, run.state.controls)
        }
    }

    fn of_one(run: &Run, id: AgentId, controls: Controls) -> Self {
        let (vehicle, world) = (run.sim.vehicle(id), &run.stage.world);
        let Controls { throttle, brake_front, brake_rear, steer, lean, lean_forward, .. } = controls;
        let Controls { handbrake, clutch, manual, starter, four_wheel_drive, .. } = controls;
        let Assisting { abs, traction, stability, airbag } = run.sim.assisting(id);
        let (stalled, engine_load) = (is_stalled(vehicle), vehicle.engine_throttle());
        let signal = run.sim.roadway(id).signal.map_or(0, |side| side.sign() as i8);
        let is_blinking = signal != 0 && run.time() % crate::BLINK < 0.5 * crate::BLINK;
        let acting = Assists { abs, traction, stability, airbag };
        let ahead = run.sim.roadway(id).ahead.frame(vehicle);
        let lights = crate::LightsFrame::of(&run.sim, id, controls.lights);
        let wheels = vehicle.wheels().map(|wheel| WheelFrame {
            point: wheel.point.to_array(),
            force: wheel.force.to_array(),
            touching: wheel.fz > 0.0,
            grip_used: wheel.grip_used,
            slip_speed: wheel.slip_speed,
            surface: wheel.surface.map_or(0, |surface| surface.0.into()),
            water_depth: world.water_depth(wheel.point),
            sinkage: wheel.sinkage,
        });
        Self {
            time: run.time(),
            poses: vehicle.poses(),
            position: vehicle.position(),
            velocity: vehicle.velocity(),
            down: run.state.down,
            weather: world.weather_at(vehicle.position()),
            wheels: wheels.collect(),
            balance: vehicle.balance(),
            feet: vehicle.feet().into_iter().flatten().collect(),
            controls: ControlsFrame { throttle, brake_front, brake_rear, steer, lean, lean_forward },
            dash: DashFrame {
                handbrake,
                clutch,
                manual,
                signal,
                is_blinking,
                starter,
                lights,
                stalled,
                engine_load,
                ahead,
                acting,
            },
            engine_speed: vehicle.engine_speed(),
            // A transmission without steps is in the gear that its lever says, even before that has gone in.
            gear: if vehicle.model().gear_count() > 1 { vehicle.gear() } else { controls.gear.signum() },
            four_wheel_drive,
            impact: vehicle.impact() / (vehicle.model().mass * world.gravity()).max(1.0),
            empty: vehicle.empty_bodies().map(str::to_owned).collect(),
            props: Vec::new(),
            traffic: Default::default(),
            peers: Vec::new(),
            signal_lead: 0.0,
            others: Vec::new(),
        }
    }

    /// The same prop in this still, if it has the same bodies and has not jumped.
    pub(crate) fn counterpart(&self, prop: &PropStill) -> Option<&PropStill> {
        let other = &self.props[self.props.binary_search_by_key(&prop.index, |it| it.index).ok()?];
        let is_near = other.poses[0].position.distance(prop.poses[0].position) < JUMP;
        (other.poses.len() == prop.poses.len() && is_near).then_some(other)
    }

    /// The instant `share` of the way to `next`. Poses and points move; all else is this one's.
    pub fn toward(&self, next: &Self, share: f64) -> Self {
        let (mut still, moved) = (self.clone(), (next.position - self.position) * share);
        still.time += (next.time - self.time) * share;
        still.position += moved;
        blend(&mut still.poses, &next.poses, share);
        for prop in &mut still.props {
            if let Some(other) = next.counterpart(prop) {
                blend(&mut prop.poses, &other.poses, share);
            }
        }
        still.traffic.blend(&next.traffic, share);
        still.peers.iter_mut().for_each(|peer| peer.blend(&next.peers, share));
        still.others.iter_mut().zip(&next.others).for_each(|(other, next)| *other = other.toward(next, share));
        still.wheels.iter_mut().for_each(|wheel| wheel.point = (DVec3::from(wheel.point) + moved).to_array());
        let Balance { center_of_mass, support, point, .. } = &mut still.balance;
        support.iter_mut().chain(point).chain([center_of_mass]).for_each(|point| *point += moved);
        still
    }
}
