//! Poses between two instants.

use glam::DQuat;
use skidpad_vehicle::Pose;

/// Moves the bodies of one thing `share` of the way to `next`.
pub fn blend(poses: &mut [Pose], next: &[Pose], share: f64) {
    let (Some(&start), Some(&end)) = (poses.first(), next.first()) else { return };
    let first = screw(start, end, share);
    // Seen from the first body, a wheel or a leg turns about its own axle.
    for (pose, &to) in poses.iter_mut().zip(next) {
        *pose = compose(first, screw(compose(inverse(start), *pose), compose(inverse(end), to), share));
    }
}

fn compose(outer: Pose, inner: Pose) -> Pose {
    Pose { position: outer.position + outer.rotation * inner.position, rotation: outer.rotation * inner.rotation }
}

fn inverse(pose: Pose) -> Pose {
    let rotation = pose.rotation.inverse();
    Pose { position: rotation * -pose.position, rotation }
}

/// Any move is a turn about some line and a slide along it. This does `share` of both.
fn screw(from: Pose, to: Pose, share: f64) -> Pose {
    let Pose { position: shift, rotation } = compose(to, inverse(from));
    let (axis, angle) = if rotation.w < 0.0 { -rotation } else { rotation }.normalize().to_axis_angle();
    if angle < 1e-4 {
        return Pose { position: from.position.lerp(to.position, share), ..from };
    }
    let across = shift.reject_from_normalized(axis);
    let pivot = (across + axis.cross(across) / libm::tan(angle / 2.0)) / 2.0;
    let rotation = DQuat::from_axis_angle(axis, share * angle);
    compose(Pose { position: pivot - rotation * pivot + (shift - across) * share, rotation }, from)
}
