//! What a script asks of a vehicle: controls held over its driver, and a place.

use super::Ride;
use crate::Command;
use skidpad_control::Held;
use skidpad_sim::{AgentId, Placement};
use skidpad_spec::{Error, Result};
use std::sync::Arc;

/// From the world's origin, m.
const FARTHEST: f64 = 1e5;

impl Ride {
    /// Does `work`, and says in `misfit` if it cannot be done.
    pub(super) fn for_script(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = work(self) {
            self.misfit = Some(error.to_string());
        }
    }

    pub(super) fn agent(&self, name: &Option<String>) -> Result<AgentId> {
        name.as_deref().map_or(Ok(self.run.stage.ridden), |name| self.run.stage.find(name))
    }

    /// What the script holds on this vehicle. It goes by name, since a lesson may bring other vehicles.
    fn held(&self, id: AgentId) -> Option<&Arc<Held>> {
        self.holds.iter().find(|(name, _)| *name == self.run.stage.fleet[id.0].name).map(|(_, held)| held)
    }

    /// Whether it is a `Hold` that would change nothing.
    pub fn holds_already(&self, command: &Command) -> bool {
        let Command::Hold { vehicle, inputs } = command else { return false };
        let held = self.agent(vehicle).ok().and_then(|id| self.held(id).zip(Some(&self.run.stage.fleet[id.0].model)));
        held.is_some_and(|(held, model)| held.has(inputs, model))
    }

    pub(super) fn hold(&mut self, vehicle: &Option<String>, inputs: &[(String, Option<f64>)]) -> Result<()> {
        let id = self.agent(vehicle)?;
        let (member, none) = (&self.run.stage.fleet[id.0], Held::default());
        let held = Arc::new(self.held(id).map_or(&none, |held| held).with(inputs, &member.model).map_err(Error::new)?);
        match self.holds.iter_mut().find(|(name, _)| *name == member.name) {
            Some((_, old)) => *old = held,
            None => self.holds.push((member.name.clone(), held)),
        }
        self.keep_holds();
        Ok(())
    }

    /// Gives each pilot what the script holds. Like a person's wishes, a rewind or a reset does not take that back.
    pub(super) fn keep_holds(&mut self) {
        for id in (0..self.run.stage.fleet.len()).map(AgentId) {
            let had = self.run.pilot_mut(id).held.as_ref().map(Arc::as_ptr);
            if let Some(held) = self.held(id).filter(|held| had != Some(Arc::as_ptr(held))).cloned() {
                if !self.rewinds() {
                    self.rewinder.history.note_hold(&self.run, id, held.clone());
                }
                self.run.hold(id, held);
            }
        }
    }

    pub(super) fn placement(&self, [x, y, heading, speed]: [f64; 4]) -> Result<Placement> {
        let is_near = x.abs().max(y.abs()) <= FARTHEST;
        let position = self.run.stage.world.top_at(x, y).filter(|_| is_near);
        let nowhere = || Error::new(format!("there is no ground at {x}, {y}; keep within 100 km of the origin"));
        Ok(Placement { position: position.ok_or_else(nowhere)?, heading, speed, ..Placement::default() })
    }

    pub(super) fn place(&mut self, vehicle: &Option<String>, at: [f64; 4]) -> Result<()> {
        let (id, placement) = (self.agent(vehicle)?, self.placement(at)?);
        if id == self.run.stage.ridden {
            self.put(placement)?;
        } else {
            self.run.move_other_to(id, placement)?;
            self.start_afresh();
        }
        self.keep_holds();
        Ok(())
    }

    /// Puts the ridden vehicle there. If it cannot stand there, it stays where it is.
    pub fn put(&mut self, placement: Placement) -> Result<()> {
        self.run.move_to(placement)?;
        (self.fault, self.jumps) = (None, self.jumps + 1);
        self.rewinder.history.forget_spots();
        self.start_afresh();
        Ok(())
    }
}
