//! Where to go: floating arrows, the compass, and the state of the lesson.

use crate::journal::Score;
use crate::ride::RESULT_TIME;
use crate::words::Words;
use crate::{LessonFrame, LessonState, Marker, MarkerKind, Target};
use glam::DVec3;
use skidpad_course::{Outcome, Referee, Zone};
use skidpad_cue::wrap_angle;
use skidpad_vehicle::Motion;
use std::collections::BTreeSet;

/// The present goal's red arrow, or else the white ones.
pub fn markers(referee: &Referee, words: &Words) -> Vec<Marker> {
    let marker = |id: String, kind, label: &str, zone: &Zone| Marker {
        id,
        kind,
        position: zone.center.to_array(),
        radius: zone.radius,
        heading: zone.heading,
        label: words.in_units(label),
        ring: zone.ring.iter().map(DVec3::to_array).collect(),
    };
    let white = referee.arrows().iter().map(|it| marker(it.name.clone(), MarkerKind::Start, &it.title, &it.zone));
    let course = referee.course();
    let red = referee.attempt().and_then(|attempt| attempt.goal(course)).and_then(|goal| {
        let kind = if goal.stop.is_some() { MarkerKind::Stop } else { MarkerKind::Checkpoint };
        Some(marker(format!("{}/{}", course.name, goal.name), kind, &goal.text, goal.zone.as_ref()?))
    });
    white.chain(red).collect()
}

/// The nearest of `markers`, with a liking for those ahead. The arrows of lessons that were `passed` come last.
pub fn target(markers: &[Marker], motion: &Motion, passed: &BTreeSet<String>) -> Option<Target> {
    let seen = markers.iter().map(|marker| {
        let offset = (DVec3::from(marker.position) - motion.position).truncate();
        let bearing = wrap_angle(libm::atan2(offset.y, offset.x) - motion.yaw);
        let target = Target { label: marker.label.clone(), kind: marker.kind, bearing, distance: offset.length() };
        (passed.contains(&marker.id), target.distance * (1.0 - 0.15 * libm::cos(bearing)), target)
    });
    seen.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, _, target)| target)
}

pub fn lesson(referee: &Referee, score: &Score, words: &Words) -> Option<LessonFrame> {
    let course = referee.course();
    let attempt = referee.attempt().filter(|attempt| attempt.time_since_end < RESULT_TIME)?;
    let state = match attempt.verdict.as_ref().map(|verdict| verdict.outcome) {
        None if course.has_end() => LessonState::Riding,
        None => return None,
        Some(Outcome::Failed) => LessonState::Failed,
        Some(Outcome::Passed | Outcome::Finished) => LessonState::Passed,
    };
    let has_stars = state == LessonState::Passed && !course.goals.is_empty() && !course.is_maneuver();
    Some(LessonFrame {
        name: course.name.clone(),
        title: course.title.clone(),
        state,
        goal: attempt.goal(course).map(|goal| words.in_units(&goal.text)).unwrap_or_default(),
        reached: attempt.reached as u32,
        goals: course.goals.len() as u32,
        hold: attempt.hold(course),
        cause: attempt.verdict.as_ref().and_then(|verdict| verdict.cause.clone()),
        time: score.time(),
        is_timed: course.is_timed,
        is_maneuver: course.is_maneuver(),
        crashes: score.crashes,
        stars: if has_stars { score.stars(words) } else { Vec::new() },
    })
}
