//! Times a rig from outside, for `cargo xtask bench`: a sedan in town, a page, and a wheel that speaks UDP.
//!
//! `rig_time [TRIALS]` prints one JSON object, in milliseconds.

use std::net::{Ipv4Addr, SocketAddr, TcpStream, UdpSocket};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use skidpad_drive::Setup;
use skidpad_host::rig::{self, Station};
use skidpad_host::{Listen, Server, files};
use skidpad_spec::Random;
use tungstenite::Message;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The wheel steps this far to either side, rad, and the torque has answered once it has moved by this, N·m.
const STEP: f32 = 0.01;
const ANSWER: f32 = 0.3;
/// A step makes the rack ring, which would hide the next answer or pass for it. So the torque must first have stayed
/// within this, N·m, for this long.
const CALM: (f32, Duration) = (0.05, Duration::from_millis(30));

#[derive(Default)]
struct Shared {
    is_done: AtomicBool,
    /// The page's and the physics'.
    is_frozen: [AtomicBool; 2],
    /// When a frame last showed the wheel on another side.
    shown: Mutex<Option<Instant>>,
}

fn main() -> Result<()> {
    let trials = std::env::args().nth(1).map_or(Ok(500), |text| text.parse())?;
    let free = || UdpSocket::bind((Ipv4Addr::LOCALHOST, 0));
    let (socket, target) = (free()?, free()?.local_addr()?);
    let set = vec![format!("rig.udp.listen={target}"), format!("rig.udp.send_to={}", socket.local_addr()?)];
    let mut setup =
        Setup { world: Some("town".into()), vehicle: Some("sedan".into()), set, person: true, ..Setup::default() };
    let rig = rig::load(None, &mut setup)?.ok_or("no rig")?;
    let (run, listen) = (files::start(&setup)?, Listen { address: Ipv4Addr::LOCALHOST.into(), port: 0, token: None });
    let server = Server::bind(&listen, &setup, &run.1)?;
    let address = server.url().split('/').nth(2).ok_or("no address")?.to_owned();
    let (station, shared, mut lateness) = (Station::open(rig, run, server, &listen)?, Shared::default(), Vec::new());

    let mut found = thread::scope(|scope| {
        scope.spawn(|| page(&address, &shared));
        let wheel = scope.spawn(|| {
            let wheel = Wheel { socket, target, torque: 0.0, level: 0.0, moved: (Instant::now(), 0.0) };
            let found = wheel.measure(trials, &shared);
            shared.is_done.store(true, Relaxed);
            found
        });
        let mut has_frozen = false;
        station.run_until(&shared.is_done, |late| {
            // Ticks after a freeze are late on purpose.
            lateness.extend((!has_frozen).then_some(late));
            while shared.is_frozen[1].load(Relaxed) && !shared.is_done.load(Relaxed) {
                has_frozen = true;
                thread::sleep(Duration::from_millis(1));
            }
        });
        wheel.join().expect("it does not panic")
    })?;
    found["lateness"] = spread(lateness);
    println!("{found}");
    Ok(())
}

fn spread(mut times: Vec<Duration>) -> Value {
    times.sort();
    let at =
        |percent: usize| times.get((times.len() * percent).div_ceil(100).max(1) - 1).map(|it| it.as_secs_f64() * 1e3);
    json!({ "median": at(50), "p99": at(99), "most": at(100), "count": times.len() })
}

fn page(address: &str, shared: &Shared) -> Result<()> {
    let stream = TcpStream::connect(address)?;
    stream.set_nodelay(true)?;
    let (mut socket, _) = tungstenite::client(format!("ws://{address}/live"), stream).map_err(|it| it.to_string())?;
    socket.send(Message::text(r#"{"type":"hello","screen":"","leads":true}"#))?;
    socket.send(Message::text(r#"{"type":"run","running":true}"#))?;
    let mut was_left = false;
    loop {
        let (message, came) = (socket.read()?, Instant::now());
        while shared.is_frozen[0].load(Relaxed) && !shared.is_done.load(Relaxed) {
            thread::sleep(Duration::from_millis(1));
        }
        if message.to_text()?.starts_with(r#"{"type":"frame""#) {
            socket.send(Message::text(r#"{"type":"received"}"#))?;
            let is_left = !message.to_text()?.split_once(r#"\"steer\":"#).ok_or("no steering")?.1.starts_with('-');
            if std::mem::replace(&mut was_left, is_left) != is_left {
                *shared.shown.lock().expect("nothing panics") = Some(came);
            }
        }
    }
}

struct Wheel {
    socket: UdpSocket,
    target: SocketAddr,
    /// As last heard.
    torque: f32,
    level: f32,
    /// When the torque last left the calm, and for what.
    moved: (Instant, f32),
}

impl Wheel {
    fn turn(&self, angle: f32) -> Result<()> {
        let header = b"SKPD\x01\x01\x02\x00\x00\x00\x00\x00";
        self.socket.send_to(&[&header[..], &f32::NAN.to_le_bytes(), &angle.to_le_bytes()].concat(), self.target)?;
        Ok(())
    }

    /// Gives how long that took. Meanwhile it holds the wheel at `angle`, or else is silent.
    fn until(&mut self, angle: Option<f32>, is_it: impl Fn(&Self, Duration) -> bool) -> Result<Duration> {
        let (start, mut buffer) = (Instant::now(), [[0; 4]; 12]);
        while !is_it(self, start.elapsed()) {
            if start.elapsed() > Duration::from_secs(20) {
                return Err("the rig did not answer".into());
            }
            angle.map_or(Ok(()), |angle| self.turn(angle))?;
            if self.socket.recv(buffer.as_flattened_mut()).is_ok() {
                [self.level, self.torque] = [buffer[4], buffer[5]].map(f32::from_le_bytes);
                if (self.torque - self.moved.1).abs() > CALM.0 {
                    self.moved = (Instant::now(), self.torque);
                }
            }
        }
        Ok(start.elapsed())
    }

    fn measure(mut self, trials: usize, shared: &Shared) -> Result<Value> {
        self.socket.set_read_timeout(Some(Duration::from_millis(100)))?;
        let (mut dice, mut answers, mut frames, mut angle) = (Random(0), Vec::new(), Vec::new(), STEP);
        for _ in 0..trials {
            self.until(Some(angle), |wheel, _| wheel.level == 1.0 && wheel.moved.0.elapsed() > CALM.1)?;
            // A hand knows nothing of the ticks or the frames.
            thread::sleep(Duration::from_secs_f64(dice.between(0.0, 0.008)));
            angle = -angle;
            let (before, start) = (self.torque, Instant::now());
            answers.push(self.until(Some(angle), |wheel, _| (before - wheel.torque) * angle.signum() > ANSWER)?);
            let shown = || shared.shown.lock().expect("nothing panics").filter(|&shown| shown > start);
            self.until(Some(angle), |_, _| shown().is_some())?;
            frames.extend(shown().map(|shown| shown - start));
        }
        let mut found = json!({ "torque": spread(answers), "frame": spread(frames) });
        for (index, name) in ["page", "physics", "input"].into_iter().enumerate() {
            self.until(Some(3.0), |wheel, spent| wheel.level == 1.0 && spent > Duration::from_millis(200))?;
            let (frozen, angle) = (shared.is_frozen.get(index), (name != "input").then_some(3.0));
            frozen.iter().for_each(|it| it.store(true, Relaxed));
            let time = self.until(angle, |wheel, _| wheel.torque == 0.0 && wheel.level == 0.0)?;
            frozen.iter().for_each(|it| it.store(false, Relaxed));
            found[name] = json!(time.as_secs_f64() * 1e3);
        }
        Ok(found)
    }
}
