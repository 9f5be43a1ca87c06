//! What reaches an agent.

use super::*;
use glam::DVec2;
use skidpad_radio::Body;

fn rut(x: f64, strokes: usize) -> Thing {
    Thing { at: DVec2::X * x, what: What::Ruts(vec![([DVec2::X * x; 3], [0.1; 3]); strokes]) }
}

fn prop(claims: u32) -> Thing {
    Thing { at: DVec2::ZERO, what: What::Prop { index: 3, claims, pieces: Vec::new() } }
}

fn frame(count: u64) -> Frame {
    Frame { count, time: 0.0, from: [0.0; 3], power: 20.0, body: Body::Data { topic: "hi".into(), bytes: vec![1] } }
}

/// All that each of six agents hears as they wander in and out of range, leaving ruts and sending frames.
fn hear_all(clients: &[&[usize]]) -> Vec<Vec<Heard>> {
    const NAMES: [&str; 6] = ["ann", "bo", "cy", "di", "ed", "flo"];
    let place = |agent: usize, beat: usize| ((agent * 370 + beat * (11 + 17 * agent)) % 2000) as f64;
    let (mut room, mut heard) = (Room::new(lockstep(6)), vec![Vec::new(); 6]);
    for agents in clients {
        room.join(&Vec::from_iter(agents.iter().map(|&agent| (NAMES[agent], place(agent, 0)))));
    }
    for beat in 1..120 {
        for (line, agents) in clients.iter().enumerate() {
            for (seat, &agent) in agents.iter().enumerate() {
                heard[agent].push(room.heard(line, NAMES[agent]));
                let (x, is_busy) = (place(agent, beat), (beat + agent) % 4 == 0);
                let things = if is_busy { vec![rut(x, 1), prop(beat as u32 / 8)] } else { Vec::new() };
                let frames = Vec::from_iter(is_busy.then(|| frame(beat as u64)));
                room.clients[line].turns[seat] = Turn { things, frames, ..turn(NAMES[agent], x) };
            }
        }
        (0..clients.len()).for_each(|line| room.step(line));
    }
    heard
}

#[test]
fn an_agent_hears_the_same_whichever_client_has_it_and_whoever_came_first() {
    let together = hear_all(&[&[0, 1, 2, 3, 4, 5]]);
    let count = |of: fn(&Heard) -> usize| together.iter().flatten().map(of).sum::<usize>();
    assert!((1000..6 * 5 * 119 * 2 / 3).contains(&count(|it| it.peers.len())), "some are in range and some not");
    assert!(count(|it| it.frames.len()) > 100 && count(|it| it.entries.len()) > 100);
    assert!(together == hear_all(&[&[5], &[4], &[3], &[2], &[1], &[0]]));
    assert!(together == hear_all(&[&[3, 0], &[5, 1, 4], &[2]]));
}

#[test]
fn a_clients_traffic_depends_on_its_neighbors_and_not_on_the_fleet() {
    let bytes = |near: usize, far: usize| {
        let mut room = Room::new(lockstep((1 + near + far) as u32));
        let names = Vec::from_iter((0..near + far).map(|number| format!("car-{number:03}")));
        let others =
            names.iter().enumerate().map(|(number, name)| (name.as_str(), if number < near { 50.0 } else { 5e3 }));
        let lines = [room.join(&[("own", 0.0)]), room.join(&Vec::from_iter(others))];
        room.pass(0.5, &lines);
        room.clients[0].received = 0;
        room.pass(0.5, &lines);
        room.clients[0].received
    };
    assert_eq!(bytes(4, 0), bytes(4, 96));
    assert!((1.9..2.0).contains(&(bytes(8, 0) as f64 / bytes(4, 0) as f64)));
    assert!(bytes(1, 0) < 100 * 300, "a vehicle's description is sent once");
}

#[test]
fn a_prop_has_one_owner_and_a_latecomer_learns_where_it_lies() {
    let mut room = Room::new(lockstep(2));
    let [bo, ann] = [room.join(&[("bo", 0.0)]), room.join(&[("ann", 0.0)])];
    let mut claim = |claims: [u32; 2]| {
        for (line, claims) in [ann, bo].into_iter().zip(claims).rev() {
            room.clients[line].turns[0].things = vec![prop(claims)];
            room.step(line);
        }
        Vec::from_iter(room.heard(ann, "ann").entries.iter().map(|entry| entry.owner.clone()))
    };
    assert_eq!(claim([1, 1]), ["ann"], "a tie goes by name, and not by who spoke first");
    assert_eq!(claim([1, 2]), ["bo"]);
    assert_eq!(claim([2, 1]), [""; 0]);
    let late = room.join(&[("cy", 0.0)]);
    room.pass(0.1, &[ann, bo, late]);
    assert_eq!(Vec::from_iter(room.heard(late, "cy").entries.iter().map(|it| it.thing.clone())), [prop(2)]);
}

#[test]
fn the_oldest_ruts_are_forgotten() {
    let mut room = Room::new(lockstep(1));
    let maker = room.join(&[("maker", 0.0)]);
    for number in 0..150 {
        room.clients[maker].turns[0].things = vec![rut(number.into(), 1000)];
        room.step(maker);
    }
    let late = room.join(&[("late", 0.0)]);
    room.pass(0.02, &[maker, late]);
    let entries = room.heard(late, "late").entries;
    assert!((90..=100).contains(&entries.len()) && entries.last().unwrap().thing.at.x == 149.0);
}

#[test]
fn a_page_that_wants_fewer_beats_gets_each_frame_once_and_a_watcher_sees_around_anyone() {
    let mut room = Room::new(Rules::default());
    let page = room.connect(Hello { key: 99, period: 40, ..Hello::default() });
    room.enter(page, &[("page", 0.0)]);
    let cars = room.join(&[("near", 9.0), ("far", 9e3), ("farther", 9.1e3)]);
    let (mut counts, mut beats) = (Vec::new(), 0);
    for count in 0..100 {
        room.clients[cars].turns[0].frames.extend((count < 90).then(|| frame(count)));
        room.pass(0.01, &[cars]);
        if room.clients[page].marker.is_some() {
            counts.extend(room.heard(page, "page").frames.iter().flat_map(|(_, sent)| sent.iter().map(|it| it.count)));
            beats += 1;
            room.step(page);
        }
    }
    assert_eq!((counts, beats), (Vec::from_iter(0..90), 25));

    let watcher = room.connect(Hello { key: 100, ..Hello::default() });
    let bytes = room.clients[watcher].guest.watch(Some("far"));
    room.say(watcher, &bytes);
    room.report(watcher, 0);
    room.pass(0.1, &[cars, page]);
    assert_eq!(room.peers(watcher, "far"), ["far", "farther"]);
}
