//! ROS 2: a run's messages for a bag, and live on Zenoh with drive commands coming back.

mod bag;
mod frames;
mod orders;
mod translate;

pub(crate) use bag::Parcel;
pub(crate) use translate::Translator;

use std::collections::{BTreeMap, BTreeSet};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::{Duration, Instant};

use skidpad_drive::{Command, Drive, Sensed, TICK_RATE, TICKS_PER_POSE};
use skidpad_link::Route;
use skidpad_link::ros::Wire;
use skidpad_ros::Order;
use skidpad_sensor::Reading;

use crate::{Error, Recorder, Result};
use orders::Orders;
use translate::Outlet;

/// Zenoh's usual one.
pub const ROS_PORT: u16 = 7447;
/// A run that has fallen further behind the clock than this does not hurry to catch up.
const MOST_LAG: Duration = Duration::from_millis(200);

type Reader = fn(&[u8]) -> std::result::Result<Order, &'static str>;
const ORDERS: [(&str, Reader); 2] = [("cmd_vel", Order::from_twist), ("ackermann_cmd", Order::from_ackermann)];

#[derive(Clone, Debug)]
pub struct RosOptions {
    /// On loopback; 0 takes any free one.
    pub port: u16,
    /// `HOST:PORT` to connect to, in place of listening.
    pub router: Option<String>,
}

/// One run's part of a [`Ros`].
struct Node {
    translator: Translator,
    orders: Orders,
    /// The tick at which the vehicles' poses were last sent.
    posed: Option<u64>,
}

pub struct Ros {
    wire: Wire,
    address: String,
    /// By the agent's name; a lone run has none.
    nodes: BTreeMap<Option<String>, Node>,
    /// A tick, and when it was due.
    pace: Option<(u64, Instant)>,
    /// The topics that have been complained of, and the complaints that nobody has taken yet.
    faulted: BTreeSet<String>,
    warnings: Vec<String>,
}

impl Outlet for Wire {
    fn wants(&mut self, topic: &str) -> bool {
        self.has_subscriber(topic)
    }

    fn put(&mut self, topic: &str, _: &'static str, bytes: Vec<u8>) {
        self.publish(topic, bytes);
    }
}

impl Ros {
    /// A run should be published once in this many ticks.
    pub const STRIDE: u64 = TICKS_PER_POSE;

    pub fn open(RosOptions { port, router }: &RosOptions) -> Result<Self> {
        let (route, address) = match router {
            Some(router) => (Route::Connect(router.clone()), router.clone()),
            None => {
                let free = TcpListener::bind((Ipv4Addr::LOCALHOST, *port)).and_then(|it| it.local_addr());
                let remedy = "choose another port for ROS, or connect to the router that has this one";
                let free =
                    free.map_err(|error| Error::input(format!("cannot listen on port {port} ({error}); {remedy}")))?;
                (Route::Listen(free), free.to_string())
            }
        };
        let (nodes, pace, faulted, warnings) = Default::default();
        Ok(Self { wire: Wire::open(&route).map_err(Error::input)?, address, nodes, pace, faulted, warnings })
    }

    /// As a Zenoh client or the bridge takes it.
    pub fn endpoint(&self) -> String {
        format!("tcp/{}", self.address.trim_start_matches("tcp/"))
    }

    /// A run's present state, and its `readings`. An agent of a shared world has its name before its topics.
    pub fn publish(&mut self, drive: &Drive, readings: &[(u64, Arc<Reading>)]) {
        let (has_clock, tick, agent) = (self.nodes.is_empty(), drive.tick(), drive.shared_name());
        let Node { translator, posed, .. } = self.nodes.entry(agent.map(str::to_owned)).or_insert_with(|| Node {
            translator: Translator::new(agent, has_clock),
            orders: Orders::default(),
            posed: None,
        });
        // The poses go first, so that no reading waits for its transform.
        if posed.is_none_or(|last| last / Self::STRIDE != tick / Self::STRIDE) {
            // Zenoh keeps nothing for a late subscriber.
            if posed.replace(tick).is_some_and(|last| last / u64::from(TICK_RATE) != tick / u64::from(TICK_RATE)) {
                translator.repeat_fixed();
            }
            translator.translate(drive.shared_tick(tick), &drive.carriages(), &mut self.wire);
        }
        for (tick, reading) in readings {
            translator.translate(drive.shared_tick(*tick), &Sensed::Reading(reading.clone()), &mut self.wire);
        }
    }

    /// What a run that is being published must be sent now.
    pub fn commands(&mut self, drive: &Drive) -> Vec<Command> {
        let node = self.nodes.get_mut(&drive.shared_name().map(str::to_owned));
        let Some(Node { translator, orders, .. }) = node else { return Vec::new() };
        let mut commands = Vec::new();
        for member in drive.stage().fleet.iter() {
            let (prefix, mut order) = (translator.prefixes.of(&member.name), None);
            for (topic, read) in ORDERS.map(|(leaf, read)| (format!("/{prefix}{leaf}"), read)) {
                match self.wire.newest(&topic).map(|bytes| read(&bytes)) {
                    Some(Ok(given)) => order = Some(given),
                    Some(Err(why)) if self.faulted.insert(topic.clone()) => {
                        self.warnings.push(format!("a message on {topic} was ignored, since {why}"));
                    }
                    _ => {}
                }
            }
            commands.extend(orders.follow(order, member, drive));
        }
        commands
    }

    /// Publishes a run that is being written down, and sends it its commands.
    pub(crate) fn serve(&mut self, recorder: &mut Recorder, drive: &mut Drive) {
        drive.listen(true);
        let readings = drive.take_readings();
        self.publish(drive, &readings);
        self.commands(drive).into_iter().for_each(|command| recorder.send(drive, command));
    }

    /// Takes a run to its end, by the clock. [`Recorder::run`] then finishes its logs.
    pub fn run(&mut self, recorder: &mut Recorder, drive: &mut Drive, mut warn: impl FnMut(Vec<String>)) -> Result<()> {
        while !drive.ended() {
            crate::interrupt::check()?;
            self.serve(recorder, drive);
            recorder.advance(drive, Self::STRIDE as u32)?;
            drive.take_log();
            self.keep_time(drive.tick());
            warn(self.take_warnings());
        }
        let readings = drive.take_readings();
        self.publish(drive, &readings);
        Ok(())
    }

    /// Sleeps until the clock has caught up with this tick.
    pub fn keep_time(&mut self, tick: u64) {
        let now = Instant::now();
        let due = self.pace.and_then(|(last, then)| {
            Some(
                then + Duration::from_secs_f64(tick.checked_sub(last)?.min(Self::STRIDE) as f64 / f64::from(TICK_RATE)),
            )
        });
        let due = due.filter(|due| now.saturating_duration_since(*due) < MOST_LAG).unwrap_or(now);
        std::thread::sleep(due.saturating_duration_since(now));
        self.pace = Some((tick, due));
    }

    /// Each topic gives one at most.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }
}
