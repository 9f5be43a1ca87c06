//! What the rig's tests stand in for: a page, a wheel, and whatever listens by UDP.

use std::io::{BufRead, BufReader, ErrorKind};
use std::net::{SocketAddr, TcpStream, UdpSocket};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::Desk;

const PATIENCE: Duration = Duration::from_secs(60);

/// A running `skidpad drive`.
pub struct Station {
    pub process: Child,
    address: String,
}

impl Station {
    pub fn start(desk: &Desk, arguments: &str, wheel: Option<&Wheel>) -> Self {
        let mut command = desk.command(&format!("drive free --port 0 --no-open {arguments}"));
        command.env("SKIDPAD_HOME", desk.path("home")).env("SKIDPAD_SDL", desk.path("fake_sdl.dll"));
        command.envs(wheel.map(|wheel| ("FAKE_SDL", wheel.port.address().to_string())));
        let (mut process, mut line) =
            (command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap(), String::new());
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self { process, address: line.split('/').nth(2).unwrap_or_default().to_owned() }
    }

    pub fn page(&self, screen: &str) -> Page {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        let (socket, _) = tungstenite::client(format!("ws://{}/live", self.address), stream).unwrap();
        socket.get_ref().set_read_timeout(Some(Duration::from_millis(2))).unwrap();
        let mut page = Page { socket, opened: Value::Null, status: Value::Null };
        page.opened = page.next("opened");
        page.send(json!({ "type": "hello", "screen": screen, "leads": screen.is_empty() }));
        page
    }
}

impl Drop for Station {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[track_caller]
pub fn until<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match look() {
            Some(found) => return found,
            None => assert!(Instant::now() < deadline, "it never happened: {what}"),
        }
    }
}

pub struct Page {
    socket: WebSocket<TcpStream>,
    pub opened: Value,
    pub status: Value,
}

impl Page {
    pub fn send(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).unwrap();
    }

    pub fn ask(&mut self, request: Value) {
        self.send(json!({ "type": "ask", "request": request }));
    }

    /// Takes one message, or waits for a moment.
    pub fn poll(&mut self) -> Option<Value> {
        let message: Value = match self.socket.read() {
            Err(tungstenite::Error::Io(error)) if is_passing(&error) => return None,
            message => serde_json::from_str(message.unwrap().to_text().unwrap()).unwrap(),
        };
        match message["type"].as_str() {
            Some("frame") => self.send(json!({ "type": "received" })),
            Some("status") => self.status = message["status"].clone(),
            _ => {}
        }
        Some(message)
    }

    #[track_caller]
    pub fn next(&mut self, kind: &str) -> Value {
        until(kind, || self.poll().filter(|message| message["type"] == kind))
    }

    /// Until the status has this value at this JSON pointer.
    #[track_caller]
    pub fn expect(&mut self, pointer: &str, value: Value) {
        let what = format!("{pointer} = {value}, from {}", self.status);
        until(&what, || (self.next("status")["status"].pointer(pointer) == Some(&value)).then_some(()));
    }
}

fn is_passing(error: &std::io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}

/// A free port on loopback.
pub struct Port {
    socket: UdpSocket,
    pub peer: Option<SocketAddr>,
}

impl Port {
    pub fn open() -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_nonblocking(true).unwrap();
        Self { socket, peer: None }
    }

    pub fn address(&self) -> SocketAddr {
        self.socket.local_addr().unwrap()
    }

    /// All that has come.
    pub fn take(&mut self) -> Vec<Vec<u8>> {
        let mut buffer = [0; 2048];
        let mut next = || {
            let (length, peer) = self.socket.recv_from(&mut buffer).ok()?;
            self.peer.get_or_insert(peer);
            Some(buffer[..length].to_vec())
        };
        std::iter::from_fn(&mut next).collect()
    }

    pub fn send(&self, bytes: &[u8]) {
        self.socket.send_to(bytes, self.peer.unwrap()).unwrap();
    }
}

/// As `docs/udp.md` lays it out.
pub fn pack(kind: u8, sequence: u32, values: &[f32]) -> Vec<u8> {
    let header = [&b"SKPD"[..], &[1, kind, values.len() as u8, 0], &sequence.to_le_bytes()].concat();
    header.into_iter().chain(values.iter().flat_map(|value| value.to_le_bytes())).collect()
}

pub fn unpack(bytes: &[u8]) -> (u8, u32, Vec<f32>) {
    let words = bytes.as_chunks::<4>().0;
    assert_eq!((&words[0], bytes[4], usize::from(bytes[6])), (b"SKPD", 1, words.len() - 3));
    (bytes[5], u32::from_le_bytes(words[2]), words[3..].iter().map(|&word| f32::from_le_bytes(word)).collect())
}

/// The other end of `fake_sdl.rs`.
pub struct Wheel {
    port: Port,
    /// The last call of each letter, and the letters in their order, without repeats.
    pub calls: std::collections::BTreeMap<char, Vec<u8>>,
    pub order: String,
}

impl Wheel {
    pub fn build(desk: &Desk) -> Self {
        desk.write("fake_sdl.rs", include_str!("fake_sdl.rs"));
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc
            .args(["--edition=2024", "--crate-type=cdylib", "-o"])
            .args(["fake_sdl.dll", "fake_sdl.rs"].map(|it| desk.path(it)));
        assert!(rustc.status().unwrap().success());
        Self { port: Port::open(), calls: Default::default(), order: String::new() }
    }

    /// The level of the last effect, -1 to 1. `SDL_HapticConstant` has it at byte 30.
    pub fn level(&mut self) -> f64 {
        for call in self.port.take() {
            let letter = char::from(call[0]);
            self.order.extend((!self.order.ends_with(letter)).then_some(letter));
            self.calls.insert(letter, call[1..].to_vec());
        }
        self.calls.get(&'U').map_or(0.0, |effect| f64::from(i16::from_le_bytes([effect[30], effect[31]])) / 32767.0)
    }

    pub fn set(&mut self, is_plugged_in: bool, buttons: u8, axes: [f64; 3]) {
        until("SDL starts", || {
            self.level();
            self.port.peer
        });
        let axes = axes.iter().flat_map(|axis| ((axis * 32767.0) as i16).to_le_bytes());
        self.port.send(&Vec::from_iter([is_plugged_in.into(), buttons].into_iter().chain(axes)));
    }
}
