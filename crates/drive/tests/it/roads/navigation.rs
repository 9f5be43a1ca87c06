use super::{AVENUE, careful, crossroads, on, person, watch};
use crate::channel;
use skidpad_drive::{Command, Direction, Drive};

fn place(drive: &mut Drive, x: f64, y: f64, heading: f64) {
    drive.send(Command::Place { vehicle: None, at: [x, y, heading, 0.0] });
    drive.advance(100).unwrap();
}

#[test]
fn it_names_the_next_turn_and_finds_a_new_route() {
    let world = crossroads("yield") + "[[place]]\nname = 'school'\ntitle = 'The school'\nat = [-6, -150]";
    let mut drive = on(&world, "", &[], person);
    let offered = Vec::from_iter(drive.scene().destinations.into_iter().map(|it| it.title));
    assert_eq!(offered, ["The school", "Main Street", "North Road"]);
    drive.send(Command::Navigate { to: Some("school".into()) });
    let first = drive.frame().navigation.unwrap();
    assert_eq!((first.instruction, &*first.onto, &*first.destination), (Direction::Right, "North Road", "The school"));
    assert!((180.0..198.0).contains(&first.distance) && (335.0..350.0).contains(&first.remaining), "{first:?}");

    place(&mut drive, 100.0, 1.6, std::f64::consts::PI);
    assert_eq!(drive.frame().navigation.unwrap().instruction, Direction::Left);
    place(&mut drive, 100.0, 60.0, 0.0);
    assert_eq!(drive.frame().navigation.unwrap().instruction, Direction::OffRoad);
    drive.send(Command::Navigate { to: Some("Mars".into()) });
    assert!(drive.misfit().unwrap().contains("`Mars`"));
    drive.send(Command::Navigate { to: None });
    assert!(drive.frame().navigation.is_none());
}

#[test]
fn the_virtual_driver_follows_it_and_it_ends_on_arrival() {
    let mut drive = on(&crossroads("yield"), "", &[], careful);
    drive.send(Command::Navigate { to: Some("North Road".into()) });
    watch(&mut drive, 70, |it| it.frame().navigation.is_none());
    assert!(channel(&drive, "x").abs() < 2.0 && (120.0..180.0).contains(&channel(&drive, "y").abs()));
}

#[test]
fn a_turn_signal_goes_off_after_the_change_of_lane() {
    let mut drive = on(AVENUE, "start.speed = 15\nduration = 60", &[], |_| ());
    let steer = |drive: &mut Drive, angle: f64, ticks: u32| {
        let inputs = vec![("speed".to_owned(), Some(15.0)), ("steer_angle".to_owned(), Some(angle))];
        drive.send(Command::Hold { vehicle: None, inputs });
        drive.advance(ticks).unwrap();
        channel(drive, "turn_signal")
    };
    drive.send(Command::Signal { left: true });
    assert_eq!([steer(&mut drive, 0.0, 3000), steer(&mut drive, 0.012, 2000)], [1.0; 2]);
    steer(&mut drive, -0.012, 2000);
    assert_eq!(steer(&mut drive, 0.0, 500), 0.0);
    assert!(channel(&drive, "y") > -3.5);
    for expected in [-1.0, 0.0] {
        drive.send(Command::Signal { left: false });
        assert_eq!(channel(&drive, "turn_signal"), expected);
    }
}
