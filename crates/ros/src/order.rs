//! The drive commands that come back. They are read by hand, since the `cdr` crate reserves whatever length a text claims.

/// Speeds are forward, m/s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// With the rate of turn to the left, rad/s.
    Twist { speed: f64, yaw_rate: f64 },
    /// With the angle of a wheel in the middle of the front axle, rad, left positive.
    Ackermann { speed: f64, steering_angle: f64 },
}

impl Order {
    /// From a `geometry_msgs/Twist` or `TwistStamped`.
    pub fn from_twist(message: &[u8]) -> Result<Self, &'static str> {
        let wrong = "it is neither a geometry_msgs/Twist nor a TwistStamped, in CDR";
        let [speed, .., yaw_rate] = numbers::<8, 6>(message).ok_or(wrong)?.map(f64::from_le_bytes);
        finite([speed, yaw_rate]).map(|()| Self::Twist { speed, yaw_rate })
    }

    /// From an `ackermann_msgs/AckermannDrive` or `AckermannDriveStamped`.
    pub fn from_ackermann(message: &[u8]) -> Result<Self, &'static str> {
        let wrong = "it is neither an ackermann_msgs/AckermannDrive nor an AckermannDriveStamped, in CDR";
        let fields = numbers::<4, 5>(message).ok_or(wrong)?;
        let [steering_angle, _, speed, ..] = fields.map(|bytes| f64::from(f32::from_le_bytes(bytes)));
        finite([speed, steering_angle]).map(|()| Self::Ackermann { speed, steering_angle })
    }
}

fn finite(numbers: [f64; 2]) -> Result<(), &'static str> {
    numbers.iter().all(|it| it.is_finite()).then_some(()).ok_or("it holds a number that is not finite")
}

/// The little-endian bytes of a message's numbers, which may follow a `std_msgs/Header`.
fn numbers<const SIZE: usize, const COUNT: usize>(message: &[u8]) -> Option<[[u8; SIZE]; COUNT]> {
    let (&[0, order @ (0 | 1), _, _], body) = message.split_first_chunk()? else { return None };
    let start = if body.len() == SIZE * COUNT {
        0
    } else {
        // Eight bytes of stamp, and the frame's name after its length.
        let length = *body.get(8..)?.first_chunk()?;
        let length = if order == 1 { u32::from_le_bytes(length) } else { u32::from_be_bytes(length) };
        usize::try_from(length).ok()?.checked_add(12)?.checked_next_multiple_of(SIZE)?
    };
    let (fields, []) = body.get(start..)?.as_chunks::<SIZE>() else { return None };
    let mut fields: [[u8; SIZE]; COUNT] = fields.try_into().ok()?;
    fields.iter_mut().filter(|_| order == 0).for_each(|field| field.reverse());
    Some(fields)
}
