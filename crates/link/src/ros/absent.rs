//! In place of the ROS topics, in a build without Zenoh.

/// There is none.
pub enum Wire {}

impl Wire {
    pub fn open(_: &crate::Route) -> Result<Self, String> {
        Err(crate::NEEDS_NETWORK.to_owned())
    }

    pub fn has_subscriber(&mut self, _: &str) -> bool {
        match *self {}
    }

    pub fn publish(&mut self, _: &str, _: Vec<u8>) {
        match *self {}
    }

    pub fn newest(&mut self, _: &str) -> Option<Vec<u8>> {
        match *self {}
    }
}
