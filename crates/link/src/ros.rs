//! ROS 2 topics under the keys of `zenoh-plugin-ros2dds`: a topic's name without its first slash, with CDR as the payload.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use zenoh::Wait;
use zenoh::pubsub::{Publisher, Subscriber};
use zenoh::qos::Priority;

use crate::Route;

/// No drive command comes near this. What is cut off is then refused for its length.
const MOST_BYTES: usize = 4096;

type Newest = Arc<Mutex<Option<Vec<u8>>>>;

/// It never waits for a subscriber: one that cannot keep up loses messages. Topics must be valid ROS names.
pub struct Wire {
    publishers: BTreeMap<String, Option<Publisher<'static>>>,
    subscribers: BTreeMap<String, (Option<Subscriber<()>>, Newest)>,
    session: zenoh::Session,
}

fn key(topic: &str) -> String {
    topic.trim_start_matches('/').to_owned()
}

impl Wire {
    pub fn open(route: &Route) -> Result<Self, String> {
        Ok(Self { publishers: BTreeMap::new(), subscribers: BTreeMap::new(), session: crate::open(route)? })
    }

    fn publisher(&mut self, topic: &str, priority: Priority) -> Option<&Publisher<'static>> {
        let declare = || self.session.declare_publisher(key(topic)).priority(priority).wait().ok();
        self.publishers.entry(topic.to_owned()).or_insert_with(declare).as_ref()
    }

    /// Ask before making a bulky message. Such topics get a queue of their own, so that they crowd out no others.
    pub fn has_subscriber(&mut self, topic: &str) -> bool {
        let status = self.publisher(topic, Priority::DataLow).and_then(|it| it.matching_status().wait().ok());
        status.is_some_and(|status| status.matching())
    }

    pub fn publish(&mut self, topic: &str, bytes: Vec<u8>) {
        if let Some(publisher) = self.publisher(topic, Priority::Data) {
            // Zenoh reconnects by itself, and a sensor's message is not worth sending late.
            _ = publisher.put(bytes).wait();
        }
    }

    /// The last message on a topic since the call before. The first call subscribes.
    pub fn newest(&mut self, topic: &str) -> Option<Vec<u8>> {
        let (_, newest) = self.subscribers.entry(topic.to_owned()).or_insert_with(|| {
            let newest = Newest::default();
            let inbox = newest.clone();
            let subscriber = self.session.declare_subscriber(key(topic)).callback(move |sample| {
                if let Ok(mut inbox) = inbox.lock() {
                    *inbox = Some(sample.payload().slices().flatten().copied().take(MOST_BYTES).collect());
                }
            });
            (subscriber.wait().ok(), newest)
        });
        newest.lock().ok()?.take()
    }
}
