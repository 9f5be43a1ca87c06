//! What is published. Fields are in the order of `definitions.txt`; CDR has no names, so nested ones may be flat here.

use cdr::{CdrLe, Infinite};
use serde::{Serialize, Serializer};

pub trait Message: Serialize + Sized {
    const TYPE: &'static str;

    /// Little-endian CDR, with its four bytes of encapsulation.
    fn encode(&self) -> Vec<u8> {
        // It fails only for a list of over 4 billion entries.
        cdr::serialize::<_, _, CdrLe>(self, Infinite).unwrap_or_default()
    }
}

macro_rules! types {
    ($($message:ty = $name:literal;)*) => {
        $(impl Message for $message { const TYPE: &'static str = $name; })*
    };
}

types! {
    Clock = "rosgraph_msgs/msg/Clock";
    Transforms<'_> = "tf2_msgs/msg/TFMessage";
    TwistStamped<'_> = "geometry_msgs/msg/TwistStamped";
    Odometry<'_> = "nav_msgs/msg/Odometry";
    Imu<'_> = "sensor_msgs/msg/Imu";
    NavSatFix<'_> = "sensor_msgs/msg/NavSatFix";
    PointCloud2<'_> = "sensor_msgs/msg/PointCloud2";
    Image<'_> = "sensor_msgs/msg/Image";
    CameraInfo<'_> = "sensor_msgs/msg/CameraInfo";
}

/// A `uint8[]`, written in one piece.
pub struct Bytes<'a>(pub &'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(self.0)
    }
}

/// Row by row.
pub type Matrix<const N: usize> = [[f64; N]; N];

/// The covariance of independent errors with these standard deviations.
pub fn covariance<const N: usize>(deviations: [f64; N]) -> Matrix<N> {
    std::array::from_fn(|row| std::array::from_fn(|it| if it == row { deviations[it] * deviations[it] } else { 0.0 }))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Time {
    pub sec: i32,
    pub nanosec: u32,
}

impl Time {
    /// To the nearest nanosecond, and no earlier than zero.
    pub fn from_seconds(seconds: f64) -> Self {
        let nanoseconds = (seconds * 1e9).round() as u64;
        Self { sec: (nanoseconds / 1_000_000_000) as i32, nanosec: (nanoseconds % 1_000_000_000) as u32 }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Header<'a> {
    pub stamp: Time,
    pub frame_id: &'a str,
}

#[derive(Serialize)]
pub struct Clock(pub Time);

/// A `Pose` or a `Transform`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Pose {
    pub position: [f64; 3],
    /// x, y, z, w.
    pub rotation: [f64; 4],
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Twist {
    pub linear: [f64; 3],
    pub angular: [f64; 3],
}

/// The child's pose in the header's frame.
#[derive(Serialize)]
pub struct Transform<'a> {
    pub header: Header<'a>,
    pub child_frame_id: &'a str,
    pub pose: Pose,
}

#[derive(Serialize)]
pub struct Transforms<'a>(pub Vec<Transform<'a>>);

#[derive(Serialize)]
pub struct TwistStamped<'a> {
    pub header: Header<'a>,
    pub twist: Twist,
}

#[derive(Serialize)]
pub struct Odometry<'a> {
    pub header: Header<'a>,
    pub child_frame_id: &'a str,
    pub pose: Pose,
    pub pose_covariance: Matrix<6>,
    /// In the child's axes.
    pub twist: Twist,
    pub twist_covariance: Matrix<6>,
}

#[derive(Serialize)]
pub struct Imu<'a> {
    pub header: Header<'a>,
    pub orientation: [f64; 4],
    /// With -1 in its first cell where there is no orientation.
    pub orientation_covariance: Matrix<3>,
    pub angular_velocity: [f64; 3],
    pub angular_velocity_covariance: Matrix<3>,
    pub linear_acceleration: [f64; 3],
    pub linear_acceleration_covariance: Matrix<3>,
}

#[derive(Serialize)]
pub struct NavSatFix<'a> {
    pub header: Header<'a>,
    pub status: i8,
    pub service: u16,
    pub latitude: f64,
    pub longitude: f64,
    pub altitude: f64,
    pub position_covariance: Matrix<3>,
    pub position_covariance_type: u8,
}

impl NavSatFix<'_> {
    pub const FIX: i8 = 0;
    pub const GBAS_FIX: i8 = 2;
    pub const GPS: u16 = 1;
    pub const DIAGONAL_KNOWN: u8 = 2;
}

#[derive(Clone, Copy, Serialize)]
pub struct PointField {
    pub name: &'static str,
    pub offset: u32,
    pub datatype: u8,
    pub count: u32,
}

impl PointField {
    pub const UINT8: u8 = 2;
    pub const UINT16: u8 = 4;
    pub const FLOAT32: u8 = 7;

    pub const fn new(name: &'static str, offset: u32, datatype: u8) -> Self {
        Self { name, offset, datatype, count: 1 }
    }
}

#[derive(Serialize)]
pub struct PointCloud2<'a> {
    pub header: Header<'a>,
    pub height: u32,
    pub width: u32,
    pub fields: &'a [PointField],
    pub is_bigendian: bool,
    pub point_step: u32,
    pub row_step: u32,
    pub data: Bytes<'a>,
    pub is_dense: bool,
}

#[derive(Serialize)]
pub struct Image<'a> {
    pub header: Header<'a>,
    pub height: u32,
    pub width: u32,
    pub encoding: &'a str,
    pub is_bigendian: u8,
    pub step: u32,
    pub data: Bytes<'a>,
}

#[derive(Serialize)]
pub struct CameraInfo<'a> {
    pub header: Header<'a>,
    pub height: u32,
    pub width: u32,
    pub distortion_model: &'a str,
    pub d: &'a [f64],
    pub k: [f64; 9],
    pub r: Matrix<3>,
    pub p: [[f64; 4]; 3],
    pub binning: [u32; 2],
    /// All zero for the whole image.
    pub roi: ([u32; 4], bool),
}
