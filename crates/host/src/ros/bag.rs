//! A run's messages in its recordings.

use std::io::{self, Seek, Write};

use skidpad_record::{McapLog, RosTopic};

use super::translate::{FIXED_TRANSFORMS, Outlet};

/// The messages of one tick.
#[derive(Default)]
pub struct Parcel(Vec<(String, &'static str, Vec<u8>)>);

impl Outlet for Parcel {
    fn wants(&mut self, _: &str) -> bool {
        true
    }

    fn put(&mut self, topic: &str, type_name: &'static str, bytes: Vec<u8>) {
        self.0.push((topic.to_owned(), type_name, bytes));
    }
}

impl Parcel {
    pub fn write(&self, tick: u64, log: &mut McapLog<impl Write + Seek>) -> io::Result<()> {
        self.0.iter().try_for_each(|(name, type_name, bytes)| {
            let topic =
                RosTopic { name, type_name, define: skidpad_ros::definition, is_latched: name == FIXED_TRANSFORMS };
            log.publish(tick, &topic, bytes)
        })
    }
}
