//! The one shape of Skidpad's own UDP messages, and the sockets that carry them. `docs/udp.md` is their reference.

use serde::{Deserialize, Deserializer};
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use subtle::ConstantTimeEq;

const MAGIC: &[u8; 4] = b"SKPD";
pub const VERSION: u8 = 1;
const HEADER: usize = 12;
/// With the header and a token, so many values fit into one Ethernet frame.
pub const MOST_VALUES: usize = 256;
pub const LONGEST_TOKEN: usize = 128;
pub(crate) const BUFFER: usize = HEADER + 4 * MOST_VALUES + LONGEST_TOKEN + 1;
const MOST_ADDRESSES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Controls = 1,
    Feel = 2,
    Channels = 3,
    Overrides = 4,
    Pose = 5,
    Legs = 6,
    MockUp = 7,
    Chair = 8,
    Shaker = 9,
}

pub fn pack(kind: Kind, sequence: u32, values: &[f32]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(HEADER + 4 * values.len());
    bytes.extend(MAGIC.iter().chain(&[VERSION, kind as u8]));
    bytes.extend((values.len() as u16).to_le_bytes().into_iter().chain(sequence.to_le_bytes()));
    bytes.extend(values.iter().flat_map(|value| value.to_le_bytes()));
    bytes
}

/// The sequence number and the values of a message, which ends in `token`; or what is wrong with it.
pub fn unpack(kind: Kind, bytes: &[u8], token: &str) -> Result<(u32, Vec<f32>), &'static str> {
    let header = bytes.split_first_chunk::<HEADER>().filter(|(header, _)| header.starts_with(MAGIC));
    let (&[_, _, _, _, version, given, low, high, a, b, c, d], body) = header.ok_or("it does not begin with SKPD")?;
    let (values, rest) = body.split_at_checked(4 * usize::from(u16::from_le_bytes([low, high]))).unzip();
    let is_token = |rest: &[u8]| bool::from(rest.ct_eq(token.as_bytes()));
    match values {
        _ if version != VERSION => Err("its version is not 1"),
        _ if given != kind as u8 => Err("it is of another kind"),
        None => Err("it has fewer values than its count says"),
        Some(_) if !rest.is_some_and(is_token) && token.is_empty() => Err("it has more values than its count says"),
        Some(_) if !rest.is_some_and(is_token) => Err("it does not end in the token"),
        Some(values) => {
            let values = values.as_chunks::<4>().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
            Ok((u32::from_le_bytes([a, b, c, d]), values.collect()))
        }
    }
}

/// `HOST:PORT`, or a port of this machine. A name is looked up only when the rig starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Address(String);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Addresses(pub Vec<Address>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "write an address such as \"127.0.0.1:7545\"")]
enum Given {
    Port(i64),
    Text(String),
    List(Vec<Given>),
}

impl Address {
    pub fn parse(text: &str) -> Result<Self, String> {
        let is_plain = |host: &str| host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_:[]%".contains(&byte));
        match text.rsplit_once(':') {
            Some((host, port)) if !host.is_empty() && is_plain(host) && port.parse::<u16>().is_ok_and(|it| it > 0) => {
                Ok(Self(text.to_owned()))
            }
            _ => Err(format!("`{}` is not HOST:PORT; write one such as 127.0.0.1:7545", text.escape_debug())),
        }
    }

    fn of(given: Given) -> Result<Self, String> {
        match given {
            Given::Port(port) => Self::parse(&format!("127.0.0.1:{port}")),
            Given::Text(text) => Self::parse(&text),
            Given::List(_) => Err("write one address here, not a list".to_owned()),
        }
    }

    /// IPv4 first, since that is where most programs listen for `localhost`.
    pub fn resolve(&self) -> Result<SocketAddr, String> {
        let found = self.0.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
        found.ok_or_else(|| format!("there is no host for `{}`; check its name, or give its IP address", self.0))
    }
}

impl<'de> Deserialize<'de> for Address {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::of(Given::deserialize(from)?).map_err(serde::de::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Addresses {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let all = match Given::deserialize(from)? {
            Given::List(all) if all.len() > MOST_ADDRESSES => Err(format!("give at most {MOST_ADDRESSES} addresses")),
            Given::List(all) => all.into_iter().map(Address::of).collect(),
            one => Address::of(one).map(|address| vec![address]),
        };
        all.map(Self).map_err(serde::de::Error::custom)
    }
}

/// A socket from which `target` can be reached, and which nobody beyond loopback can reach unless `target` is there.
pub(crate) fn socket_for(target: SocketAddr) -> Result<UdpSocket, String> {
    let own: IpAddr = match (target.is_ipv4(), target.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let socket = UdpSocket::bind((own, 0)).and_then(|socket| socket.set_nonblocking(true).map(|()| socket));
    socket.map_err(|error| format!("cannot send to {target}: {error}"))
}

/// Sends each message to every address, and never waits.
#[derive(Debug)]
pub struct Sender(Vec<(UdpSocket, SocketAddr)>);

impl Sender {
    pub fn open(addresses: &Addresses) -> Result<Self, String> {
        let open = |address: &Address| address.resolve().and_then(|target| Ok((socket_for(target)?, target)));
        addresses.0.iter().map(open).collect::<Result<_, _>>().map(Self)
    }

    pub fn has_listeners(&self) -> bool {
        !self.0.is_empty()
    }

    /// A listener may come and go, so a message that cannot be sent is simply lost.
    pub fn send(&self, bytes: &[u8]) {
        self.0.iter().for_each(|(socket, target)| _ = socket.send_to(bytes, target));
    }
}

/// Listens at `address`, without ever waiting.
pub fn listen(address: &Address, has_token: bool) -> Result<UdpSocket, String> {
    let own = address.resolve()?;
    if !own.ip().is_loopback() && !has_token {
        return Err(format!("on {own} other machines can drive the rig; add `udp.token` with a long secret"));
    }
    let explain = |error: io::Error| match error.kind() {
        ErrorKind::AddrInUse => {
            format!("{own} is in use, perhaps by another Skidpad; stop that, or choose another port")
        }
        _ => format!("cannot listen on {own}: {error}"),
    };
    UdpSocket::bind(own).and_then(|socket| socket.set_nonblocking(true).map(|()| socket)).map_err(explain)
}

/// Tells which ticks a message is due at, for any rate up to that of the ticks.
#[derive(Clone, Copy, Debug)]
pub struct Cadence {
    rate: f64,
    /// Of a message, 0 to 1.
    owed: f64,
}

impl Cadence {
    /// The first is due at once.
    pub fn new(rate: f64) -> Self {
        Self { rate, owed: 1.0 }
    }

    /// At the start of a tick of `seconds`.
    pub fn is_due(&mut self, seconds: f64) -> bool {
        let is_due = self.owed > 1.0 - 1e-9;
        self.owed = (self.owed - f64::from(is_due) + self.rate * seconds).min(2.0);
        is_due
    }
}

/// Hands over what has come to a socket that does not wait. A flood cannot keep it for long.
pub(crate) fn drain(socket: &UdpSocket, mut take: impl FnMut(&[u8])) {
    const MOST_AT_ONCE: usize = 128;
    let mut buffer = [0; BUFFER];
    for _ in 0..MOST_AT_ONCE {
        match socket.recv(&mut buffer) {
            Ok(length) => take(&buffer[..length]),
            Err(error) if error.kind() == ErrorKind::WouldBlock => return,
            // A message that was too long, or word that one of ours found nobody.
            Err(_) => {}
        }
    }
}
