use crate::{press, ride, setup, start, until};
use skidpad_drive::{Command, Drive, Frame, LessonState, MarkerKind, RewindPhase, Setup};

/// Follows the compass with the keys alone, at about `speed`.
fn follow_the_compass(drive: &mut Drive, speed: impl Fn(f64) -> f64, is_done: impl Fn(&Frame) -> bool) -> Frame {
    for _ in 0..1500 {
        let frame = drive.frame();
        if is_done(&frame) {
            return frame;
        }
        let target = frame.phone.target.as_ref().expect("the compass points somewhere");
        let wanted = speed(if target.kind == MarkerKind::Stop { target.distance } else { f64::MAX });
        let pedal = match frame.phone.speed - wanted {
            ..0.0 => 1.0,
            0.4.. => -1.0,
            _ => 0.0,
        };
        let steer = if target.bearing.abs() > 0.1 && target.distance > 3.0 { target.bearing.signum() } else { 0.0 };
        press(drive, pedal, steer);
        drive.advance(100).unwrap();
    }
    panic!("it got nowhere: {:#?}", drive.frame().phone);
}

#[test]
fn a_person_finds_the_arrow_and_passes_with_the_keys() {
    let mut drive = start(&Setup { person: true, ..Setup::default() }, &skidpad_content::files());
    let first = drive.frame();
    assert!(first.lesson.is_none() && first.markers.iter().all(|marker| marker.kind == MarkerKind::Start));

    let begun = follow_the_compass(&mut drive, |_| 4.0, |frame| frame.lesson.is_some());
    assert!(begun.phone.messages.last().unwrap().text.contains("red arrow"));
    assert_eq!(begun.markers.iter().map(|marker| marker.kind).collect::<Vec<_>>(), [MarkerKind::Stop]);

    let is_over = |frame: &Frame| frame.lesson.as_ref().is_some_and(|lesson| lesson.state != LessonState::Riding);
    let last = follow_the_compass(&mut drive, |distance| if distance > 3.0 { 3.5 } else { -0.1 }, is_over);
    let lesson = last.lesson.unwrap();
    assert_eq!((lesson.state, lesson.crashes), (LessonState::Passed, 0));
    assert!(!drive.ended());
}

#[test]
fn a_ride_into_the_lake_rewinds_to_where_braking_still_helps() {
    let mut drive = start(
        &Setup { driver: Some("reckless".to_owned()), person: true, ..setup("lake", &[]) },
        &skidpad_content::files(),
    );
    let splash = until(&mut drive, 60, |frame| frame.rewind.is_some());
    assert_eq!(splash.rewind.unwrap().cause.as_deref(), Some("water"));
    until(&mut drive, 15, |frame| frame.debrief.is_some());
    drive.send(Command::Continue);
    until(&mut drive, 15, |frame| frame.rewind.as_ref().is_some_and(|it| it.phase == RewindPhase::Ready));
    until(&mut drive, 2, |frame| frame.rewind.is_none());
    drive.advance(500).unwrap();
    press(&mut drive, -1.0, 0.0);
    let stopped = until(&mut drive, 10, |frame| frame.phone.speed < 0.1 || frame.rewind.is_some());
    assert!(stopped.rewind.is_none());
    assert_eq!(stopped.lesson.map(|lesson| (lesson.state, lesson.crashes)), Some((LessonState::Riding, 1)));
}

#[test]
fn a_lesson_can_be_left_and_retried() {
    let mut drive = ride("lake", &[]);
    press(&mut drive, 0.5, 0.0);
    until(&mut drive, 20, |frame| frame.lesson.is_some());
    drive.send(Command::Leave);
    drive.advance(200).unwrap();
    assert!(drive.frame().lesson.is_none(), "the arrow that the rider is still in must not begin it again");
    drive.send(Command::Retry);
    let frame = drive.frame();
    assert!(frame.lesson.is_some_and(|lesson| lesson.time == 0.0) && frame.phone.speed < 0.01);
}

#[test]
fn another_world_has_no_lessons_and_is_a_free_ride() {
    let drive =
        start(&Setup { world: Some("flat".to_owned()), person: true, ..Setup::default() }, &skidpad_content::files());
    assert!(drive.scene().lessons.is_empty() && drive.frame().phone.target.is_none());
}
