//! The flags that put a run on ROS 2.

use clap::Args;
use skidpad_host::{ROS_PORT, Result, Ros, RosOptions};

#[derive(Args)]
pub struct RosFlags {
    /// Publish the sensors as ROS 2 topics on Zenoh, and take drive commands from there; `run` then keeps to the clock
    #[arg(long)]
    ros: bool,
    /// The loopback port for --ros, in place of 7447; 0 takes any free one
    #[arg(long, value_name = "N", conflicts_with = "ros_router")]
    ros_port: Option<u16>,
    /// As --ros, through a Zenoh router or a ROS 2 bridge that is running
    #[arg(long, value_name = "HOST:PORT")]
    ros_router: Option<String>,
}

impl RosFlags {
    pub fn is_on(&self) -> bool {
        self.ros || self.ros_port.is_some() || self.ros_router.is_some()
    }

    pub fn open(self) -> Result<Option<Ros>> {
        if !self.is_on() {
            return Ok(None);
        }
        let ros = Ros::open(&RosOptions { port: self.ros_port.unwrap_or(ROS_PORT), router: self.ros_router })?;
        crate::print::note(&format!("ROS 2 topics are on Zenoh at {}", ros.endpoint()));
        Ok(Some(ros))
    }
}
