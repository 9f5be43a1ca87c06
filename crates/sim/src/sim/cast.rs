//! Agents that come and go during a run, and the boxes around them.

use super::{AgentId, Sim};
use glam::DVec3;
use skidpad_spec::{Error, Result};
use skidpad_vehicle::{Model, Placement, Vehicle};
use std::sync::Arc;

/// Of the box of its `size`, in the design frame, m.
pub fn middle_of(model: &Model) -> DVec3 {
    let wheels = model.wheel_drums().map(|(hub, _, radius, width)| (hub, DVec3::splat(radius).with_y(0.5 * width)));
    let hull = model.hull().flat_map(|(from, to, radius)| [from, to].map(|end| (end, DVec3::splat(radius))));
    let boxes = wheels.chain(hull).map(|(point, half)| (point - half, point + half));
    match boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
        Some((least, most)) => least.midpoint(most).with_z(least.z + 0.5 * model.size.z),
        None => model.center_of_mass().with_z(0.5 * model.size.z),
    }
}

impl Sim {
    /// As [`Self::add_vehicle`], but traffic makes room for it, and it may not touch another vehicle.
    pub fn spawn(&mut self, name: &str, model: Arc<Model>, placement: Placement) -> Result<AgentId> {
        let new = self.settled(name, model.clone(), placement)?;
        let is_inside = |inner: &Vehicle, outer: &Vehicle| {
            let apart = outer.rotation().inverse() * (inner.position() - outer.position());
            apart.abs().cmplt(0.5 * outer.model().size).all()
        };
        let is_in_the_way = |old: &Vehicle| old.meets(&new).is_some() || is_inside(old, &new) || is_inside(&new, old);
        if let Some(index) = self.vehicles.iter().position(is_in_the_way) {
            return Err(Error::new(format!("`{name}` would stand in `{}`; put it elsewhere", self.agents[index].name)));
        }
        let id = self.add_vehicle(name, model, placement)?;
        self.make_room(id.0);
        Ok(id)
    }

    /// The agents after it move up by one. Earlier snapshots no longer fit.
    pub fn remove_vehicle(&mut self, id: AgentId) {
        self.props.reset(self.agents.remove(id.0).figures);
        self.vehicles.remove(id.0);
        self.roadways.remove(id.0);
        self.crowd.forget_agent(id.0);
        self.collisions.forget_contacts();
        self.recount_radios(Some(id.0));
        self.find_roads();
        self.props.survey_soon();
    }
}
