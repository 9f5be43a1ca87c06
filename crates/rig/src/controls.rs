//! All of a rig's controls, read in every tick.

use crate::sdl::{Joysticks, Stick};
use crate::{Homemade, Rig, udp};
use skidpad_devices::{Device, Mapper, Mapping, Reading, Travel};
use skidpad_spec::Result;
use std::net::UdpSocket;
use std::sync::Arc;

/// As [`Reading::missing`] names them.
const HOMEMADE: &str = "UDP controls";

pub struct Controls {
    /// None on a rig that reads none; or why they cannot be read.
    joysticks: Option<std::result::Result<Joysticks, String>>,
    mapper: Mapper,
    /// Nothing has been mapped, so the first wheel steers by its first axis.
    is_guessing: bool,
    homemade: Option<(UdpSocket, Homemade)>,
    /// Since the last call of [`Self::take_wheel`].
    has_changed: bool,
}

impl Controls {
    pub fn open(rig: &Rig) -> Result<Self> {
        let (spec, udp) = (&rig.spec, &rig.spec.udp);
        let socket = udp.listen.as_ref().map(|address| udp::listen(address, !udp.token.is_empty())).transpose();
        let socket = socket.map_err(|why| rig.document.error("udp.listen", why))?;
        let homemade = socket.map(|socket| (socket, Homemade::new(udp, spec.safety.timeout)));
        let mapper = Mapper::new(spec.controls.clone().unwrap_or_default());
        let mapper = mapper.map_err(|(key, why)| rig.document.error(&format!("controls.{key}"), why))?;
        let (joysticks, is_guessing) = (spec.controls.is_some().then(Joysticks::open), mapper.mapping().is_empty());
        Ok(Self { joysticks, mapper, is_guessing, homemade, has_changed: false })
    }

    pub fn remap(&mut self, mapper: Mapper) {
        (self.is_guessing, self.mapper, self.has_changed) = (mapper.mapping().is_empty(), mapper, true);
        self.guess();
    }

    pub fn mapping(&self) -> &Mapping {
        self.mapper.mapping()
    }

    fn joysticks(&self) -> Option<&Joysticks> {
        self.joysticks.as_ref()?.as_ref().ok()
    }

    pub fn devices(&self) -> &[Device] {
        self.joysticks().map_or(&[], |joysticks| &joysticks.devices)
    }

    /// `now` is in seconds. It also gives whether the emergency stop is being asked for.
    pub fn read(&mut self, now: f64) -> (Reading, bool) {
        let mut reading = Reading::default();
        if let Some(Ok(joysticks)) = &mut self.joysticks
            && joysticks.poll()
        {
            self.has_changed = true;
            self.guess();
        }
        if let Some(joysticks) = &self.joysticks {
            reading = self.mapper.read(joysticks.as_ref().map_or(&[], |joysticks| &joysticks.devices));
        }
        let mut is_stopping = self.mapper.is_stopping();
        if let Some((socket, homemade)) = &mut self.homemade {
            udp::drain(socket, |bytes| homemade.receive(bytes, now));
            is_stopping |= homemade.take_stop();
            reading.pressed.extend(homemade.take_pressed());
            match homemade.levers(now) {
                Some(levers) => reading.levers = Some(reading.levers.map_or(levers, |own| own.with(levers))),
                None => reading.missing.push(HOMEMADE.to_owned()),
            }
        }
        (reading, is_stopping)
    }

    fn guess(&mut self) {
        let Some(joysticks) = self.joysticks().filter(|_| self.is_guessing) else { return };
        let Some(index) = joysticks.sticks.iter().position(|stick| stick.is_wheel) else { return };
        let device = joysticks.devices[index].name.clone();
        let steer =
            Travel { device, axis: Some(0), button: None, rest: 0.0, full: -1.0, opposite: None, dead_zone: 0.0 };
        if let Ok(mapper) = Mapper::new(Mapping { steer: Some(steer), ..self.mapping().clone() }) {
            self.mapper = mapper;
        }
    }

    /// The joystick that steers, if that may have changed since the last call.
    pub fn take_wheel(&mut self) -> Option<Option<Arc<Stick>>> {
        std::mem::take(&mut self.has_changed).then(|| {
            let index = Device::find(self.devices(), &self.mapping().steer.as_ref()?.device)?;
            Some(Arc::clone(&self.joysticks()?.sticks[index]))
        })
    }

    pub fn problems(&self) -> Vec<String> {
        let of_sdl = self.joysticks.as_ref().and_then(|joysticks| joysticks.as_ref().err().cloned());
        let fault = self.homemade.as_ref().and_then(|(_, homemade)| homemade.fault);
        of_sdl.into_iter().chain(fault.map(|why| format!("a UDP message of controls was ignored: {why}"))).collect()
    }
}
