//! What a run senses, as ROS 2 messages.

use glam::DVec3;
use skidpad_drive::{Carriage, Sensed, TICK_RATE};
use skidpad_ros::{self as ros, Bytes, Header, Message, PointField, Time, Twist, covariance};
use skidpad_sensor::{Camera, Data, Device, Image, Reading, Scene, Sweep};

use super::frames::{Edge, MAP, Placed, Prefixes, Tree, stem, transforms};

/// Velodyne's driver has all of these but `label`.
const POINT: [PointField; 7] = [
    PointField::new("x", 0, PointField::FLOAT32),
    PointField::new("y", 4, PointField::FLOAT32),
    PointField::new("z", 8, PointField::FLOAT32),
    PointField::new("intensity", 12, PointField::FLOAT32),
    PointField::new("ring", 16, PointField::UINT16),
    PointField::new("label", 18, PointField::UINT8),
    PointField::new("time", 20, PointField::FLOAT32),
];
const POINT_BYTES: usize = 24;
const IMAGES: [&str; 3] = ["image_raw", "depth", "labels"];
pub const FIXED_TRANSFORMS: &str = "/tf_static";

/// Where messages go.
pub trait Outlet {
    /// Rays are cast only for a topic that is wanted.
    fn wants(&mut self, topic: &str) -> bool;

    fn put(&mut self, topic: &str, type_name: &'static str, bytes: Vec<u8>);
}

fn send<M: Message>(outlet: &mut dyn Outlet, topic: &str, message: &M) {
    outlet.put(topic, M::TYPE, message.encode());
}

pub struct Translator {
    pub prefixes: Prefixes,
    /// Of several in one world, only one has it.
    has_clock: bool,
    /// As last sent.
    fixed: Vec<Edge>,
    scene: Scene,
}

impl Default for Translator {
    fn default() -> Self {
        Self::new(None, true)
    }
}

impl Translator {
    /// It must be given the run's vehicles before any reading.
    pub fn new(agent: Option<&str>, has_clock: bool) -> Self {
        Self { prefixes: Prefixes::new(agent), has_clock, fixed: Vec::new(), scene: Scene::default() }
    }

    /// Has the fixed transforms sent again, for whoever came late.
    pub fn repeat_fixed(&mut self) {
        self.fixed.clear();
    }

    /// Stamps go by the tick, which unlike simulated time never goes back.
    pub fn translate(&mut self, tick: u64, sensed: &Sensed, outlet: &mut dyn Outlet) {
        let now = tick as f64 / f64::from(TICK_RATE);
        match sensed {
            Sensed::Carriages(time, carriages) => self.carriages(Time::from_seconds(now), *time, carriages, outlet),
            Sensed::Reading(reading) => self.reading(now, reading, outlet),
        }
    }

    fn carriages(&mut self, stamp: Time, time: f64, carriages: &[Carriage], outlet: &mut dyn Outlet) {
        if self.has_clock {
            send(outlet, "/clock", &ros::Clock(stamp));
        }
        let mut tree = Tree::default();
        for carriage @ Carriage { name, base, .. } in carriages {
            let (prefix, own) = (self.prefixes.of(name), |vector: DVec3| (base.rotation.inverse() * vector).into());
            tree.add(&prefix, carriage, time);
            let truth = ros::Odometry {
                header: Header { stamp, frame_id: MAP },
                child_frame_id: &format!("{prefix}base_link"),
                pose: Placed::of(base).pose(),
                pose_covariance: Default::default(),
                twist: Twist { linear: own(base.velocity), angular: own(base.spin) },
                twist_covariance: Default::default(),
            };
            send(outlet, &format!("/{prefix}ground_truth"), &truth);
        }
        if tree.fixed != self.fixed {
            self.fixed = tree.fixed;
            send(outlet, FIXED_TRANSFORMS, &transforms(&self.fixed, stamp));
        }
        send(outlet, "/tf", &transforms(&tree.moving, stamp));
    }

    fn reading(&mut self, now: f64, reading: &Reading, outlet: &mut dyn Outlet) {
        let (sensor, prefix) = (&reading.sensor, self.prefixes.of(&reading.vehicle));
        let (stem, noisy) = (stem(&prefix, &sensor.name), f64::from(sensor.is_noisy));
        let (link, topic) = (format!("{stem}_link"), |leaf: &str| format!("/{stem}/{leaf}"));
        let header = Header { stamp: Time::from_seconds(now), frame_id: &link };
        match (&sensor.device, &reading.data) {
            (Device::Imu(imu), Data::Imu(felt)) => {
                let [force, rates] = imu.noise.map(|density| covariance([noisy * density * sensor.rate.sqrt(); 3]));
                let message = ros::Imu {
                    header,
                    orientation: [0.0, 0.0, 0.0, 1.0],
                    orientation_covariance: [[-1.0, 0.0, 0.0], [0.0; 3], [0.0; 3]],
                    angular_velocity: felt.rates.into(),
                    angular_velocity_covariance: rates,
                    linear_acceleration: felt.force.into(),
                    linear_acceleration_covariance: force,
                };
                send(outlet, &topic("data_raw"), &message);
            }
            (Device::Gnss(gnss), Data::Gnss(fix)) => {
                let message = ros::NavSatFix {
                    header,
                    status: if gnss.is_corrected { ros::NavSatFix::GBAS_FIX } else { ros::NavSatFix::FIX },
                    service: ros::NavSatFix::GPS,
                    latitude: fix.latitude,
                    longitude: fix.longitude,
                    altitude: fix.altitude,
                    position_covariance: covariance((gnss.error * noisy).into()),
                    position_covariance_type: ros::NavSatFix::DIAGONAL_KNOWN,
                };
                send(outlet, &topic("fix"), &message);
                let twist = Twist { linear: fix.velocity.into(), angular: [0.0; 3] };
                send(outlet, &topic("vel"), &ros::TwistStamped { header: Header { frame_id: MAP, ..header }, twist });
            }
            (Device::Odometry(_), Data::Odometry(odometry)) => {
                let frames = match sensor.position == DVec3::ZERO {
                    true => [format!("{prefix}odom"), format!("{prefix}base_link")],
                    false => [format!("{stem}_odom"), link.clone()],
                };
                let message = ros::Odometry {
                    header: Header { frame_id: &frames[0], ..header },
                    child_frame_id: &frames[1],
                    pose: Placed::reckoned(odometry, 0.0).pose(),
                    pose_covariance: Default::default(),
                    twist: Twist {
                        linear: odometry.velocity.extend(0.0).into(),
                        angular: [0.0, 0.0, odometry.yaw_rate],
                    },
                    twist_covariance: Default::default(),
                };
                send(outlet, &topic("odom"), &message);
            }
            (Device::Lidar(_), _) if outlet.wants(&topic("points")) => {
                let header = Header { stamp: Time::from_seconds(now - (reading.time - reading.start())), ..header };
                reading.sweep(&mut self.scene).iter().for_each(|sweep| cloud(header, sweep, &topic("points"), outlet));
            }
            (Device::Camera(camera), _) => {
                let header = Header { frame_id: &format!("{stem}_optical"), ..header };
                send(outlet, &topic("camera_info"), &calibration(header, camera));
                let wanted = IMAGES.map(|leaf| Some(topic(leaf)).filter(|topic| outlet.wants(topic)));
                if let Some(image) = wanted.iter().flatten().next().and_then(|_| reading.image(&mut self.scene)) {
                    images(header, &image, wanted, outlet);
                }
            }
            _ => {}
        }
    }
}

fn cloud(header: Header, sweep: &Sweep, topic: &str, outlet: &mut dyn Outlet) {
    let mut data = vec![0; sweep.points.len() * POINT_BYTES];
    for (bytes, point) in data.as_chunks_mut::<POINT_BYTES>().0.iter_mut().zip(&sweep.points) {
        let ([x, y, z], [low, high]) = (point.position.map(f32::to_le_bytes), point.ring.to_le_bytes());
        let words =
            [x, y, z, point.intensity.to_le_bytes(), [low, high, point.class as u8, 0], point.time.to_le_bytes()];
        bytes.copy_from_slice(words.as_flattened());
    }
    let message = ros::PointCloud2 {
        header,
        height: 1,
        width: sweep.points.len() as u32,
        fields: &POINT,
        is_bigendian: false,
        point_step: POINT_BYTES as u32,
        row_step: data.len() as u32,
        data: Bytes(&data),
        is_dense: true,
    };
    send(outlet, topic, &message);
}

fn calibration<'a>(header: Header<'a>, camera: &'a Camera) -> ros::CameraInfo<'a> {
    let k = camera.matrix();
    ros::CameraInfo {
        header,
        height: camera.height,
        width: camera.width,
        distortion_model: "plumb_bob",
        d: &camera.distortion,
        k,
        r: covariance([1.0; 3]),
        p: [0, 3, 6].map(|row| [k[row], k[row + 1], k[row + 2], 0.0]),
        binning: [0; 2],
        roi: ([0; 4], false),
    }
}

/// The topics are those of [`IMAGES`].
fn images(header: Header, image: &Image, topics: [Option<String>; 3], outlet: &mut dyn Outlet) {
    let depth = Vec::from_iter(image.depth.iter().map(|it| it.to_le_bytes()));
    let layers = [("rgb8", &image.color[..]), ("32FC1", depth.as_flattened()), ("mono8", &image.class[..])];
    for (topic, (encoding, data)) in topics.into_iter().zip(layers) {
        let (height, width, step) = (image.height, image.width, data.len() as u32 / image.height);
        let message = ros::Image { header, height, width, encoding, is_bigendian: 0, step, data: Bytes(data) };
        topic.iter().for_each(|topic| send(outlet, topic, &message));
    }
}
