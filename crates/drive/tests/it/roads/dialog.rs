use super::{on, person, try_on};
use crate::until;
use skidpad_drive::{Command, DialogPress, Drive};

const TASKS: &str = r#"
detection = true
[[dialog]]
name = "radio"
when = { after = 12 }
task = "Find jazz"
step = [
    { title = "Menu", options = ["Phone", "Radio", "Fan"], answer = "Radio" },
    { title = "Station", options = ["News", "Pop", "Jazz"], answer = "Jazz" },
]
[[dialog]]
name = "call"
when = { after = 13 }
task = "Decline"
time_limit = 11
step = [{ title = "Call", options = ["Answer", "Decline"], answer = "Decline" }]
"#;

fn press(drive: &mut Drive, press: DialogPress) {
    drive.send(Command::Dialog { press });
}

#[test]
fn tasks_are_timed_and_errors_and_lights_are_counted() {
    let mut drive = on("", TASKS, &[], person);
    let mut onsets = Vec::new();
    // Each light before the tasks is answered after 0.4 s.
    while drive.time() < 7.0 {
        onsets.push(until(&mut drive, 6, |it| it.stimulus == Some(true)).time);
        drive.advance(400).unwrap();
        drive.send(Command::Detect);
        assert_eq!(drive.frame().stimulus, Some(false));
    }
    assert!(onsets.len() > 1 && onsets.windows(2).all(|it| (2.99..5.01).contains(&(it[1] - it[0]))));
    let baseline = drive.report().metrics;
    assert!((baseline["baseline_detection_time"] - 0.4).abs() < 0.012 && baseline["baseline_detection_rate"] == 1.0);

    let opened = until(&mut drive, 6, |it| it.dialog.is_some()).time;
    press(&mut drive, DialogPress::Select);
    assert!(drive.frame().dialog.is_some_and(|it| it.is_wrong && it.title == "Menu"));
    for it in [DialogPress::Next, DialogPress::Select, DialogPress::Touch(9), DialogPress::Previous] {
        press(&mut drive, it);
    }
    drive.advance(2_500).unwrap();
    assert!(drive.frame().dialog.is_some_and(|it| (it.cursor, it.step) == (2, [1, 2])));
    press(&mut drive, DialogPress::Select);
    let done = drive.time() - opened;

    // The second has waited its turn, and nobody does it.
    assert_eq!(until(&mut drive, 1, |it| it.dialog.is_some()).dialog.unwrap().task, "Decline");
    until(&mut drive, 14, |it| it.stimulus.is_none());
    let metrics = drive.report().metrics;
    assert!((metrics["radio.task_time"] - done).abs() < 0.012 && metrics["task_time"] == metrics["radio.task_time"]);
    assert_eq!(
        ["task_errors", "tasks_done", "call.tasks_done", "call.detection_rate"].map(|it| metrics[it]),
        [1.0, 1.0, 0.0, 0.0]
    );
    assert!(!metrics.contains_key("call.task_time") && !metrics.contains_key("detection_time"));
}

#[test]
fn an_answer_that_is_not_offered_is_refused() {
    let error =
        try_on("", &TASKS.replace("answer = \"Jazz\"", "answer = \"Jaz\""), &[], person).err().unwrap().to_string();
    assert!(error.contains("`Jaz` is not among the options") && error.contains("Jazz"), "{error}");
}
