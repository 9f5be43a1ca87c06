//! When markers pass, and what becomes of clients that miss them.

use super::*;

#[test]
fn in_lockstep_nobody_goes_on_until_all_have_reached_the_marker() {
    let mut room = Room::new(lockstep(3));
    let first = room.join(&[("b", 0.0), ("c", 9.0)]);
    room.pass(20.0, &[first]);
    assert_eq!((room.clients[first].marker, &room.clients[first].ending), (None, &None), "one is still missing");

    let second = room.join(&[("a", 20.0)]);
    assert_eq!(room.clients[first].slots, [("b".to_owned(), 1), ("c".to_owned(), 2)]);
    room.pass(2.0, &[first]);
    assert_eq!(room.hub.tick(), 10);
    room.assert_told("slow: a");
    room.step(second);
    assert_eq!(room.clients[first].marker, Some(10));
}

#[test]
fn a_hundred_thousand_heartbeats_pass_with_no_help_from_the_clock() {
    let mut room = Room::new(Rules { end: Some(1_000_000), ..lockstep(2) });
    let lines = [room.join(&[("a", 0.0)]), room.join(&[("b", 1e4)])];
    for beat in 0..100_000 {
        assert_eq!(lines.map(|line| room.clients[line].marker), [Some(10 * beat); 2]);
        let first = (beat % 3 % 2) as usize;
        room.step(lines[first]);
        room.step(lines[1 - first]);
    }
    assert_eq!(room.clients[0].ending, Some(Ending::Closed("the run is over".to_owned())));
}

#[test]
fn a_stalled_client_is_named_and_dropped_on_time_at_either_pace_and_can_come_back() {
    for rules in [lockstep(2), Rules::default()] {
        let mut room = Room::new(Rules { timeout: 3.0, ..rules });
        let [good, bad] = [room.join(&[("good", 0.0)]), room.join(&[("bad", 9.0)])];
        room.pass(1.0, &[good, bad]);
        room.pass(2.9, &[good]);
        room.assert_told("slow: bad");
        assert_eq!(room.clients[good].guest.roster()[0].status, Status::Slow);
        assert_eq!((room.peers(good, "good"), &room.clients[bad].ending), (vec!["bad".to_owned()], &None));

        room.pass(0.3, &[good]);
        room.assert_told("dropped: bad (it was silent for 3 s)");
        assert!(matches!(room.clients[bad].ending, Some(Ending::Dropped(_))));
        assert_eq!(room.clients[good].guest.roster()[0].status, Status::Dropped);
        let tick = room.hub.tick();
        room.pass(1.0, &[good]);
        assert!(room.peers(good, "good").is_empty() && room.hub.tick() >= tick + 990);

        let again = room.join(&[("bad", 9.0)]);
        room.pass(0.5, &[good, again]);
        room.assert_told("rejoined: bad");
        assert_eq!(room.clients[again].slots, room.clients[bad].slots);
        assert_eq!((room.peers(good, "good"), room.peers(again, "bad")), (vec!["bad".into()], vec!["good".into()]));
    }
}

#[test]
fn in_real_time_markers_keep_to_the_clock_and_a_slow_client_is_carried_along() {
    let mut room = Room::new(Rules::default());
    let [quick, slow] = [room.join(&[("quick", 0.0)]), room.join(&[("slow", 9.0)])];
    room.pass(1.0, &[quick]);
    assert!(room.hub.tick().abs_diff(1005) <= 5, "{}", room.hub.tick());
    assert_eq!(room.heard(quick, "quick").peers[0].tick, 10, "its last state stands, with its age");
    assert!(room.clients[quick].guest.marker(room.now).abs_diff(1000) <= 10);
    room.pass(3.0, &[quick, slow]);
    assert_eq!(room.events[room.events.len() - 2..], ["slow: slow", "caught up: slow"]);
}

#[test]
fn a_hub_that_was_suspended_blames_nobody_and_a_guest_notices_its_silence() {
    let mut room = Room::new(Rules::default());
    let line = room.join(&[("a", 0.0)]);
    room.pass(1.0, &[line]);
    assert_eq!([4.9, 5.1].map(|silence| room.clients[line].guest.is_lost(room.now + silence)), [false, true]);
    room.now += 60.0;
    room.pass(1.0, &[line]);
    assert_eq!(room.events, ["began", "joined: a"]);
    assert!(room.hub.tick() < 2300, "the minute is not made up for");
}

#[test]
fn a_client_that_comes_again_takes_the_place_of_its_dead_line() {
    let mut room = Room::new(Rules::default());
    for _ in 0..2 {
        let line = room.connect(Hello { key: 42, ..Hello::default() });
        room.enter(line, &[("page", 0.0)]);
    }
    assert_eq!(room.events[2..], ["dropped: page (its connection was lost)", "rejoined: page"]);
}

#[test]
fn inputs_from_outside_reach_only_drivable_agents_and_lapse() {
    let mut room = Room::new(Rules::default());
    let line = room.join(&[("car", 0.0), ("driven", 9.0)]);
    let inputs = vec![("throttle".to_owned(), 0.5)];
    assert!(room.hub.order("driven", inputs.clone(), 0.0).unwrap_err().contains("has a driver"));
    assert!(room.hub.order("nobody", inputs.clone(), 0.0).unwrap_err().contains("no agent"));
    room.hub.order("car", inputs.clone(), 0.0).unwrap();
    room.pass(0.45, &[line]);
    assert_eq!(room.clients[line].guest.take_orders(), [("car".to_owned(), inputs)]);
    room.pass(1.0, &[line]);
    assert_eq!(room.clients[line].guest.take_orders(), [("car".to_owned(), Vec::new())]);
}
