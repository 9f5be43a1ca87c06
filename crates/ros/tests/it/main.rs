//! Bytes laid out by hand. The Python tests decode every message with `rosbags`.

use skidpad_ros::{Clock, Message, Order, Time, Transforms, definition, token};

fn message(is_little: bool, frame: Option<&str>, fields: &[Vec<u8>]) -> Vec<u8> {
    let ordered = |bytes: &[u8]| if is_little { bytes.to_vec() } else { bytes.iter().rev().copied().collect() };
    let mut body = Vec::new();
    if let Some(frame) = frame {
        body = [&[0; 8][..], &ordered(&(frame.len() as u32 + 1).to_le_bytes()), frame.as_bytes(), &[0]].concat();
        body.resize(body.len().next_multiple_of(fields[0].len()), 0);
    }
    body.extend(fields.iter().flat_map(|field| ordered(field)));
    [vec![0, u8::from(is_little), 0, 0], body].concat()
}

fn twist(speed: f64) -> [Vec<u8>; 6] {
    [speed, 9.0, 9.0, 9.0, 9.0, -0.25].map(|it| it.to_le_bytes().to_vec())
}

#[test]
fn orders_are_read_with_or_without_a_stamp_in_either_byte_order() {
    let ackermann = [0.125_f32, 9.0, 2.5, 9.0, 9.0].map(|it| it.to_le_bytes().to_vec());
    for is_little in [true, false] {
        for frame in [None, Some(""), Some("map"), Some("odom"), Some("base_link")] {
            let read = Order::from_twist(&message(is_little, frame, &twist(3.0)));
            assert_eq!(read, Ok(Order::Twist { speed: 3.0, yaw_rate: -0.25 }));
            let read = Order::from_ackermann(&message(is_little, frame, &ackermann));
            assert_eq!(read, Ok(Order::Ackermann { speed: 2.5, steering_angle: 0.125 }));
        }
    }
}

#[test]
fn damaged_orders_are_refused() {
    let whole = message(true, Some("base_link"), &twist(3.0));
    // One cut has the length of a bare twist, and CDR cannot tell.
    assert!((0..whole.len()).filter(|&cut| cut != 52).all(|cut| Order::from_twist(&whole[..cut]).is_err()));
    let mut boastful = whole.clone();
    boastful[12..16].fill(0xff);
    assert!(Order::from_twist(&boastful).is_err());
    assert!(Order::from_twist(br#"{"linear": {"x": 1.0}, "angular": {"z": 0.0}}"#).is_err());
    assert!(Order::from_twist(&message(true, None, &twist(f64::NAN))).unwrap_err().contains("finite"));
}

#[test]
fn a_clock_is_seconds_and_nanoseconds() {
    assert_eq!(Clock(Time::from_seconds(2.000_000_3)).encode(), [0, 1, 0, 0, 2, 0, 0, 0, 44, 1, 0, 0]);
}

#[test]
fn a_definition_holds_each_of_its_parts_once() {
    let text = definition(Transforms::TYPE);
    let parts = Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("MSG: ")?.split('/').nth(1)));
    assert_eq!(parts, ["TransformStamped", "Header", "Transform", "Time", "Vector3", "Quaternion"]);
    assert!(text.starts_with("geometry_msgs/TransformStamped[] transforms\n====") && text.ends_with("float64 w\n"));
}

#[test]
fn any_name_becomes_a_token() {
    assert_eq!(["rover-6", "7 up", "a/*/b", "Zoë", "汽"].map(token), ["rover_6", "v7_up", "a_b", "Zo", "v"]);
}
