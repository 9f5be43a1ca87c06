//! Messages that stand alone: links, UDP, ROS orders, radio frames and a page's commands.

use super::{holding, why};
use crate::{Sample, Verdict};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use skidpad_drive::{Drive, Setup};
use skidpad_editor::{Draft, link};
use skidpad_radio::{Body, Bsm, Frame};
use skidpad_rig::udp::{self, Kind};
use skidpad_rig::{Homemade, UdpSpec};
use skidpad_ros::Order;
use std::io::Write;

pub fn links() -> Vec<Sample> {
    const LESSON: &[u8] = include_bytes!("../../samples/clicked.toml");
    fn open(text: &str) -> Verdict {
        let files = link::unpack(text).map_err(why)?;
        let (name, bytes) = &files[0];
        Draft::read(name, &holding(name, bytes)).map(|draft| drop(draft.to_toml())).map_err(why)
    }
    // A change to the text rarely gets past its checksum, so what it holds is changed too.
    let repacked = |plain: &[u8]| {
        let mut packed = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(plain).map_err(why)?;
        open(&format!("1-{}", URL_SAFE_NO_PAD.encode(packed.finish().map_err(why)?)))
    };
    let plain = [&b"a.toml"[..], LESSON].map(|part| [&(part.len() as u32).to_le_bytes()[..], part].concat()).concat();
    let text = link::pack(&[("a.toml", LESSON)]).expect("it is short");
    vec![
        Sample::new("link.txt", text, |bytes| open(&String::from_utf8_lossy(bytes))),
        Sample::new("link.bin", plain, repacked),
        Sample::new("lesson.toml", LESSON, |bytes| open(&link::pack(&[("a.toml", bytes)]).ok_or("it is too long")?)),
    ]
}

pub fn udp() -> Vec<Sample> {
    let controls = |bytes: &[u8]| {
        let mut homemade = Homemade::new(&UdpSpec::default(), 0.06);
        homemade.receive(bytes, 0.0);
        let it = homemade.levers(0.0).ok_or_else(|| why(homemade.fault.unwrap_or_default()))?;
        let pedals = [it.throttle, it.brake_front, it.brake_rear, it.handbrake, it.clutch];
        assert!(pedals.iter().all(|share| (0.0..=1.0).contains(share)), "{it:?}");
        assert!([it.angle, it.torque, Some(it.lean)].iter().flatten().all(|value| value.is_finite()), "{it:?}");
        Ok(())
    };
    let values = [-12.0, 0.1, 0.5, 5e5, 1e6, 0.2, 2.0, 150.0, 0.1, 0.0, 0.0, 1.0, 0.0];
    let signed = [udp::pack(Kind::Overrides, 9, &values[..4]), b"secret".to_vec()].concat();
    vec![
        Sample::new("controls.bin", udp::pack(Kind::Controls, 7, &values), controls),
        Sample::new("overrides.bin", signed, |bytes| {
            udp::unpack(Kind::Overrides, bytes, "secret").map_err(why)?;
            assert!(bytes.ends_with(b"secret"), "it was taken without the token");
            Ok(())
        }),
    ]
}

pub fn cdr() -> Vec<Sample> {
    fn judge(order: Result<Order, &str>) -> Verdict {
        let (Order::Twist { speed, yaw_rate: turn } | Order::Ackermann { speed, steering_angle: turn }) = order?;
        assert!(speed.is_finite() && turn.is_finite());
        Ok(())
    }
    let twist = [3.0_f64, 0.0, 0.0, 0.0, 0.0, -0.25].map(f64::to_le_bytes).concat();
    let ackermann = [0.125_f32, 0.0, 2.5, 0.0, 0.0].map(f32::to_le_bytes).concat();
    let heads: [&[u8]; 2] = [b"\0\x01\0\0", b"\0\x01\0\0\x05\0\0\0\0\0\0\0\x04\0\0\0map\0"];
    let both = |head: &[u8]| {
        [
            Sample::new("twist.bin", [head, &twist[..]].concat(), |bytes| judge(Order::from_twist(bytes))),
            Sample::new("ackermann.bin", [head, &ackermann[..]].concat(), |bytes| judge(Order::from_ackermann(bytes))),
        ]
    };
    heads.into_iter().flat_map(both).collect()
}

pub fn bsm() -> Vec<Sample> {
    fn hear(frame: Frame) -> Verdict {
        frame.check()?;
        if let Body::Bsm(bsm) = &frame.body
            && let Some(status) = bsm.status()
        {
            assert!(status.speed.is_finite() && status.place.iter().all(|it| it.is_finite()));
            _ = Bsm::new(&status, 1, frame.count, frame.time);
        }
        Ok(())
    }
    let bsm = Bsm { latitude: 601_698_567, longitude: 249_383_791, speed: 695, heading: 25_200, ..Bsm::default() };
    let both = |body: Body| {
        let frame = Frame { count: 3, time: 0.3, from: [1.0, 2.0, 1.5], power: 20.0, body };
        let (packed, json) = (postcard::to_allocvec(&frame), serde_json::to_vec(&frame));
        [
            Sample::new("frame.bin", packed.expect("it is plain"), |it| hear(postcard::from_bytes(it).map_err(why)?)),
            Sample::new("frame.json", json.expect("it is plain"), |it| hear(serde_json::from_slice(it).map_err(why)?)),
        ]
    };
    [Body::Bsm(bsm), Body::Data { topic: "map".to_owned(), bytes: vec![7; 20] }].into_iter().flat_map(both).collect()
}

/// What a page sends over its WebSocket. Each line of the sample is a vehicle and a list of commands for it.
pub fn commands() -> Vec<Sample> {
    let sample = |line: &str| {
        let (vehicle, commands) = line.split_once(' ')?;
        let [scenario, vehicle] = ["free", vehicle].map(|name| Some(name.to_owned()));
        let setup = Setup { scenario, vehicle, person: true, ..Setup::default() };
        Some(Sample::new("commands.json", commands, move |bytes| {
            let commands: Vec<_> = serde_json::from_slice(bytes).map_err(why)?;
            let mut drive = Drive::new(&setup, &skidpad_content::files()).map_err(why)?;
            for command in commands {
                drive.send(command);
                drive.advance(10).map_err(why)?;
                _ = drive.frame();
            }
            drive.misfit().map_or(Ok(()), |misfit| Err(why(misfit)))
        }))
    };
    include_str!("../../samples/commands.txt").lines().filter_map(sample).collect()
}
