//! `skidpad hub --demo`.

use crate::Desk;

const QUIET: &str = "--port 0 --zenoh-port 0 --no-open";

#[test]
fn the_demonstrations_cars_drive_and_hear_each_other_through_the_hub() {
    let output = Desk::new().output(&format!("hub --demo --cars 3 --lockstep --agents 3 --duration 8 {QUIET}"));
    let lines = Vec::from_iter(output.lines().filter(|line| line.starts_with("auto-")));
    assert_eq!(lines.len(), 3, "{output}");
    for line in lines {
        let figures = Vec::from_iter(line.split(' ').filter_map(|word| word.parse::<f64>().ok()));
        // Two neighbors send 160 messages.
        assert!(figures[0] > 10.0 && (120.0..=160.0).contains(&figures[1]) && figures[2] == 0.0, "{line}");
    }
}

#[test]
fn a_demonstration_without_roads_says_so() {
    let desk = Desk::new();
    let output = desk.command(&format!("hub --demo --world flat {QUIET}")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("needs roads"));
}
