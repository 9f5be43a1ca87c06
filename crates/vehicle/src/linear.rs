//! The step, linearized about steady running on level ground. It is the very step that is driven, differenced.

use crate::{Outside, State, Vehicle};
use glam::{DQuat, DVec3, EulerRot};

/// What a number of the state belongs to, by which a mode can be named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Surge,
    Bounce,
    Pitch,
    Roll,
    /// With the sideways velocity.
    Yaw,
    Steer,
    /// A wheel's travel.
    Hop,
    Engine,
    /// The lean of the trunk.
    Rider,
    /// A tire's sideways deflection.
    Carcass,
    /// The shafts between the gearbox and the wheels, and the spin of the wheels that they drive.
    Drive,
    Other,
}

/// `next = matrix · present`, for small departures from steady running.
#[derive(Clone, Debug)]
pub struct Linear {
    /// By columns.
    pub matrix: Vec<f64>,
    pub parts: Vec<Part>,
    /// s.
    pub step: f64,
    pub is_single_track: bool,
}

/// How far a position, and a velocity or a force, is moved each way: well above rounding and the rows' tolerance, and
/// well within the stiffest tire's deflection.
const NUDGES: (f64, f64) = (1e-6, 1e-4);

impl Vehicle {
    /// With its controls, its gear and its brakes' pressures held. The error names a part that diverged.
    pub fn linearize(&self, outside: Outside) -> Result<Linear, String> {
        let mut steady = self.state().clone();
        let mut layout = Vec::new();
        self.visit(&mut steady, |part, nudge, _| layout.push((part, nudge)));
        let (mut twin, mut matrix) = (self.clone(), Vec::new());
        for (column, &(_, nudge)) in layout.iter().enumerate() {
            let mut after = |nudge: f64| {
                twin.restore(&steady);
                let mut index = 0..;
                self.visit(twin.state_mut(), |_, _, value| *value += nudge * f64::from(index.next() == Some(column)));
                twin.prepare_step(outside)?;
                twin.commit_step();
                let mut values = Vec::new();
                self.visit(twin.state_mut(), |_, _, value| values.push(*value));
                if values.len() == layout.len() { Ok(values) } else { Err("a contact that comes and goes".to_owned()) }
            };
            let (above, below) = (after(nudge)?, after(-nudge)?);
            matrix.extend(above.iter().zip(below).map(|(above, below)| (above - below) / (2.0 * nudge)));
        }
        let is_single_track = self.model.wheels.iter().all(|wheel| wheel.center.y.abs() < 1e-6);
        Ok(Linear { matrix, parts: layout.into_iter().map(|(part, _)| part).collect(), step: self.dt, is_single_track })
    }

    /// Shows each number with its nudge, in axes that turn with the heading. Place and heading, on which nothing
    /// depends, are left out.
    fn visit(&self, state: &mut State, mut each: impl FnMut(Part, f64, &mut f64)) {
        let (model, (small, large)) = (&self.model, NUDGES);
        let (yaw, mut pitch, mut roll) = state.bodies.rotation.to_euler(EulerRot::ZYX);
        let heading = DQuat::from_rotation_z(yaw);
        each(Part::Bounce, small, &mut state.bodies.position.z);
        each(Part::Pitch, small, &mut pitch);
        each(Part::Roll, small, &mut roll);
        state.bodies.rotation = DQuat::from_euler(EulerRot::ZYX, yaw, pitch, roll);

        let mut turned = |parts: [Part; 3], nudge: f64, vector: &mut [f64]| {
            let mut local = (heading.conjugate() * DVec3::from_slice(vector)).to_array();
            parts.into_iter().zip(&mut local).for_each(|(part, value)| each(part, nudge, value));
            vector.copy_from_slice(&(heading * DVec3::from(local)).to_array());
        };
        let [velocity, acceleration] = state.bodies.rates_mut();
        turned([Part::Roll, Part::Pitch, Part::Yaw], large, &mut velocity[..3]);
        turned([Part::Surge, Part::Yaw, Part::Bounce], large, &mut velocity[3..6]);
        acceleration[..6].chunks_mut(3).for_each(|vector| turned([Part::Other; 3], 1.0, vector));
        let bushed = || model.wheels.iter().map(|wheel| wheel.compliance.is_some());
        for (footprint, _) in state.wheels.iter_mut().zip(bushed()).filter(|(_, is_bushed)| *is_bushed) {
            turned([Part::Other; 3], 1.0, footprint.force.as_mut());
            turned([Part::Other; 3], small, footprint.forward.as_mut());
        }
        for (footprint, _) in state.wheels.iter_mut().zip(bushed()).filter(|(_, is_bushed)| *is_bushed) {
            each(Part::Other, 1.0, &mut footprint.moment);
            footprint.give.as_mut().iter_mut().for_each(|give| each(Part::Other, small, give));
        }

        for (index, name) in model.coordinate_names.iter().enumerate() {
            let part = match &model.steering {
                Some(steering) if [steering.rack, steering.column].contains(&index) => Part::Steer,
                _ if model.wheels.iter().any(|wheel| wheel.travel == Some(index)) => Part::Hop,
                _ if name == "engine" => Part::Engine,
                _ if model.driveline.passes_through(index) => Part::Drive,
                _ if name == "twist" => Part::Steer,
                _ if name == "lean" => Part::Rider,
                _ => Part::Other,
            };
            each(part, small, &mut state.bodies.coordinates[index]);
            let [velocity, acceleration] = state.bodies.rates_mut();
            each(part, large, &mut velocity[6 + index]);
            each(Part::Other, 1.0, &mut acceleration[6 + index]);
        }
        for contact in &mut state.contacts {
            let deflections =
                [Part::Other, Part::Carcass, Part::Other].into_iter().zip(contact.carcass.deflection.as_mut());
            deflections.for_each(|(part, value)| each(part, small, value));
        }
        state.steering.rubbing.iter_mut().for_each(|rubbing| each(Part::Other, large, rubbing));
        if model.planar.is_some() {
            state.planar.numbers_mut().for_each(|(part, value)| each(part, small, value));
        }
    }
}
