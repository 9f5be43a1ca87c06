use crate::{press, until};
use skidpad_drive::{Command, Drive, Frame, RewindPhase};

/// With no debrief between the rewind and riding on.
fn ride(scenario: &str, set: &[&str]) -> Drive {
    let mut drive = crate::ride(scenario, set);
    drive.send(Command::Prefer { metric: false, debriefs: false });
    drive
}

fn phase(frame: &Frame) -> Option<RewindPhase> {
    frame.rewind.as_ref().map(|rewind| rewind.phase)
}

/// Speeds up on asphalt, holds a steering key, and gives the first frame of the crash.
fn roll(drive: &mut Drive) -> Frame {
    press(drive, 1.0, 0.0);
    until(drive, 20, |frame| frame.phone.speed > 14.0 && frame.time > 6.0);
    press(drive, 1.0, 1.0);
    until(drive, 5, |frame| frame.rewind.is_some())
}

#[test]
fn a_rollover_runs_time_back_to_where_it_can_be_avoided() {
    let mut drive = ride("free", &[]);
    let crash = roll(&mut drive);
    assert_eq!(crash.rewind.as_ref().unwrap().cause.as_deref(), Some("rollover"));
    press(&mut drive, 0.0, 0.0);

    let mut last = until(&mut drive, 2, |frame| phase(frame) == Some(RewindPhase::Rewinding));
    let turned_at = last.time;
    let ready = until(&mut drive, 15, |frame| {
        assert!(frame.tick > last.tick && (0.0..0.05).contains(&(last.time - frame.time)), "it runs back smoothly");
        last = frame.clone();
        phase(frame) == Some(RewindPhase::Ready)
    });
    assert!(ready.time < crash.time - 1.9 && turned_at - ready.time <= 5.0);
    assert!(ready.phone.speed > 5.0, "the ride goes on at the speed that it had");

    let resumed = until(&mut drive, 2, |frame| frame.rewind.is_none());
    assert!(resumed.tick - ready.tick > 1000.0 && resumed.time - ready.time < 0.01);
    drive.advance(500).unwrap();
    press(&mut drive, -1.0, 0.0);
    assert!(until(&mut drive, 10, |frame| frame.phone.speed < 0.1 || frame.rewind.is_some()).rewind.is_none());
}

#[test]
fn a_crash_that_repeats_goes_further_back_and_ends_at_rest() {
    let mut drive = ride("free", &[]);
    let mut crash = roll(&mut drive);
    let mut gone_back = Vec::new();
    for _ in 0..4 {
        let ready = until(&mut drive, 15, |frame| phase(frame) == Some(RewindPhase::Ready));
        if ready.phone.speed < 0.1 {
            assert!(gone_back.len() > 1 && gone_back[1] > gone_back[0] + 0.5, "{gone_back:?}");
            return;
        }
        gone_back.push(crash.time - ready.time);
        crash = until(&mut drive, 20, |frame| phase(frame) == Some(RewindPhase::Crashed));
    }
    panic!("it is still crashing after {gone_back:?}");
}

#[test]
fn a_slope_too_steep_to_stand_on_does_not_rewind_forever() {
    let mut drive = ride("free", &["world.slope=42 deg", "start.heading=90 deg"]);
    until(&mut drive, 10, |frame| frame.rewind.is_some());
    let left_lying = until(&mut drive, 60, |frame| frame.phone.hint.as_ref().is_some_and(|it| it.contains("{reset}")));
    assert!(left_lying.rewind.is_none());
}

#[test]
fn the_key_rewinds_for_as_long_as_it_is_held_and_history_is_bounded() {
    let mut drive = ride("free", &[]);
    press(&mut drive, 0.4, 0.0);
    drive.advance(30_000).unwrap();
    drive.send(Command::Rewind { held: true });
    drive.advance(1000).unwrap();
    assert!((drive.time() - 28.0).abs() < 0.05);
    assert_eq!(drive.frame().rewind.unwrap().cause, None);
    drive.advance(20_000).unwrap();
    assert!((drive.time() - 10.0).abs() < 0.05);
    drive.send(Command::Rewind { held: false });
    until(&mut drive, 1, |frame| frame.rewind.is_none() && frame.time > 10.2);
    assert!(drive.tick() > 51_000);
}

#[test]
fn after_a_rewind_the_same_inputs_give_the_same_run() {
    let digest_at_six_seconds = |rewinds: bool| {
        let mut drive = ride("free", &[]);
        press(&mut drive, 0.5, 0.3);
        drive.advance(4000).unwrap();
        drive.send(Command::Rewind { held: rewinds });
        drive.advance(700).unwrap();
        drive.send(Command::Rewind { held: false });
        assert_eq!(drive.time() < 4.0, rewinds);
        while drive.time() < 6.0 {
            drive.advance(1).unwrap();
        }
        drive.report().digest
    };
    assert_eq!(digest_at_six_seconds(true), digest_at_six_seconds(false));
}

#[test]
fn the_log_of_commands_replays_to_the_same_digest() {
    let mut drive = ride("free", &[]);
    roll(&mut drive);
    let commands = [
        Command::NextCamera,
        Command::Pause { paused: true },
        Command::Pause { paused: false },
        Command::ToggleFourWheelDrive,
        Command::Rewind { held: true },
        Command::Rewind { held: false },
        Command::Reset,
    ];
    for command in commands {
        drive.advance(1237).unwrap();
        drive.send(command);
    }
    drive.advance(2000).unwrap();

    let mut twin = ride("free", &[]);
    let log: Vec<skidpad_drive::Stamped> = serde_json::from_str(&serde_json::to_string(drive.log()).unwrap()).unwrap();
    for stamped in log {
        twin.advance((stamped.tick - twin.tick()) as u32).unwrap();
        twin.send(stamped.command);
    }
    twin.advance((drive.tick() - twin.tick()) as u32).unwrap();
    assert_eq!(twin.report(), drive.report());
}
