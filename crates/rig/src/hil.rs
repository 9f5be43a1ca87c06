//! Hardware in the loop: the line to an outside controller.

use crate::udp::{self, Kind};
use crate::{HilSpec, Rig};
use skidpad_spec::Result;
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

pub struct Controller {
    /// Connected, so that only the controller is heard.
    socket: UdpSocket,
    pub address: SocketAddr,
    token: String,
    writes: usize,
    /// What was wrong with the last answer, until a good one comes.
    pub fault: Option<String>,
}

impl Controller {
    pub fn open(rig: &Rig, spec: &HilSpec) -> Result<Self> {
        let (refusal, token) = (|why: String| rig.document.error("hil.send_to", why), rig.spec.udp.token.clone());
        let address = spec.send_to.resolve().map_err(refusal)?;
        if !address.ip().is_loopback() && token.is_empty() {
            return Err(refusal(format!("{address} is another machine; add `udp.token` with a long secret")));
        }
        let socket = udp::socket_for(address).map_err(refusal)?;
        socket.connect(address).map_err(|error| refusal(format!("cannot reach {address}: {error}")))?;
        Ok(Self { socket, address, token, writes: spec.writes.len(), fault: None })
    }

    pub fn ask(&self, tick: u32, channels: &[f32]) {
        let message = udp::pack(Kind::Channels, tick, channels);
        // Word that an earlier message found nobody comes as this one's failure.
        _ = self.socket.send(&message).or_else(|_| self.socket.send(&message));
    }

    /// Of the answers that have come, the one to the latest tick, and that tick.
    pub fn answer(&mut self) -> Option<(u32, Vec<f32>)> {
        let mut latest: Option<(u32, Vec<f32>)> = None;
        udp::drain(&self.socket, |bytes| match udp::unpack(Kind::Overrides, bytes, &self.token) {
            Ok((_, values)) if values.len() != self.writes => {
                self.fault = Some(format!("it has {} values, and `hil.writes` names {}", values.len(), self.writes));
            }
            Ok(answer) => {
                self.fault = None;
                if latest.as_ref().is_none_or(|(tick, _)| answer.0.wrapping_sub(*tick) as i32 >= 0) {
                    latest = Some(answer);
                }
            }
            Err(why) => self.fault = Some(why.to_owned()),
        });
        latest
    }

    /// Sleeps until a message has come, or until `deadline`.
    pub fn wait(&self, deadline: Instant) {
        let patience = deadline.saturating_duration_since(Instant::now()).max(Duration::from_micros(1));
        if self.socket.set_read_timeout(Some(patience)).and_then(|()| self.socket.set_nonblocking(false)).is_ok() {
            _ = self.socket.peek(&mut [0; udp::BUFFER]);
            _ = self.socket.set_nonblocking(true);
        }
    }
}
