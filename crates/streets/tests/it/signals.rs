use super::*;
use skidpad_road::{Aspect, Rule, SignalId, Turn};
use skidpad_streets::Control;

/// Arms in the given directions, degrees, with signals and crossings.
fn star(directions: &[f64], side: Side) -> Network {
    let mut sketch = Sketch::default();
    for (index, degrees) in directions.iter().enumerate() {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        add(&mut sketch, Class::Avenue, &[[0.0, 0.0], [150.0 * cos, 150.0 * sin]]).lanes = [2 - index as u8 % 2; 2];
    }
    sketch.nodes[0].control = Some(Control::Signals);
    // A crossing nearby, whose longer cycle the smaller junctions take over.
    sketch.streets[0].nodes.insert(1, sketch.nodes.len());
    sketch.nodes.push(Node { control: Some(Control::Signals), ..Node::at(DVec2::new(65.0, 0.0)) });
    network(&sketch, side)
}

/// The least time from the end of one's amber to the other's green, either way round; negative if they overlap, s.
fn clearance(network: &Network, pair: [SignalId; 2]) -> f64 {
    let is_open = |id: SignalId, time: u32| network.signals[id.0].timing.at(f64::from(time) + 0.5).0 != Aspect::Red;
    let [first, second] = pair.map(|id| Vec::from_iter((0..400).filter(|&time| is_open(id, time))));
    first.iter().flat_map(|a| second.iter().map(move |b| f64::from(a.abs_diff(*b)) - 1.0)).fold(f64::MAX, f64::min)
}

#[test]
fn streams_that_cross_are_never_let_go_together() {
    let shapes: [&[f64]; 5] = [
        &[0.0, 90.0, 180.0, 270.0],
        &[0.0, 90.0, 180.0],
        &[0.0, 120.0, 240.0],
        &[0.0, 55.0, 170.0, 250.0],
        &[0.0, 72.0, 144.0, 216.0, 288.0],
    ];
    for (directions, side) in shapes.into_iter().flat_map(|shape| SIDES.map(|side| (shape, side))) {
        let network = star(directions, side);
        assert!(audit::is_connected(&network));
        let signal = |lane: &Lane| match network.lane(lane.previous[0]).controls[..] {
            [.., (_, Rule::Signal(id))] => Some(id),
            [.., (_, Rule::Yield)] if directions.len() > 4 => None,
            _ => panic!("an approach has no signal"),
        };
        let moves = Vec::from_iter(
            driving(&network).filter(|lane| lane.junction.is_some() && lane.at(0.0).position.length() < 60.0),
        );
        let moves = Vec::from_iter(moves.into_iter().filter(|lane| signal(lane).is_some()));
        let signal = |lane: &Lane| signal(lane).unwrap();
        let (across, mut conflicts) = (if side == Side::Right { Turn::Left } else { Turn::Right }, 0);
        for (a, b) in
            moves.iter().flat_map(|a| moves.iter().map(move |b| (a, b))).filter(|(a, b)| signal(a) < signal(b))
        {
            let touch = a.stations().iter().any(|a| b.stations().iter().any(|b| a.position.distance(b.position) < 2.0));
            // A turn across oncoming traffic waits for a gap.
            let is_oncoming = a.at(0.0).direction.dot(b.at(0.0).direction) < -0.7;
            if touch && !(is_oncoming && [a.turn, b.turn].contains(&across)) {
                assert!(clearance(&network, [signal(a), signal(b)]) >= 2.0, "{directions:?}");
                conflicts += 1;
            }
        }
        assert!(conflicts >= 2);

        assert_eq!(network.crossings.len(), directions.len() + 1);
        assert!(network.signals.iter().all(|signal| signal.timing.cycle == network.signals[0].timing.cycle));
        for (index, crossing) in network.crossings.iter().enumerate() {
            let walk = crossing.signal.unwrap();
            let [right, left] = network.ends_of(skidpad_road::CrossingId(index));
            assert!(
                network.signals[walk.0].timing.amber * 1.2 >= right.distance(left)
                    && network.signals[walk.0].timing.green >= 7.0
            );
            let is_over = |id| network.lane(id).strip.road == crossing.road && right.length() < 50.0;
            for lane in
                moves.iter().filter(|it| is_over(it.previous[0]) || (is_over(it.next[0]) && it.turn == Turn::Straight))
            {
                assert!(clearance(&network, [walk, signal(lane)]) >= 2.0, "{directions:?}");
            }
        }
        assert!(network.signals.iter().all(|signal| !signal.heads.is_empty() && signal.timing.cycle <= 90.0));
    }
}

#[test]
fn a_crossing_between_junctions_has_its_stop_lines_before_it() {
    let mut sketch = Sketch::default();
    add(&mut sketch, Class::Street, &[[-100.0, 0.0], [0.0, 0.0], [100.0, 0.0]]);
    (sketch.nodes[1].control, sketch.nodes[1].is_crossing) = (Some(Control::Signals), true);
    let network = network(&sketch, Side::Left);
    let lanes = Vec::from_iter(driving(&network).filter(|lane| lane.junction.is_none()));
    assert_eq!(lanes.len(), 2);
    for lane in lanes {
        let ([(line, Rule::Signal(signal))], [(crossing, _)]) = (&lane.controls[..], &lane.crossings[..]) else {
            panic!()
        };
        assert_near(lane.at(*crossing).position.x, 0.0, 1e-3);
        assert!(crossing - line > 2.5 && clearance(&network, [*signal, network.crossings[0].signal.unwrap()]) >= 2.0);
    }
}

#[test]
fn no_signal_stands_where_there_is_no_room_to_wait_behind_another() {
    let mut sketch = Sketch::default();
    add(&mut sketch, Class::Avenue, &[[-150.0, 0.0], [0.0, 0.0], [31.0, 0.0], [150.0, 0.0]]);
    for (node, x) in [(1, 0.0), (2, 31.0)] {
        add(&mut sketch, Class::Avenue, &[[x, -150.0], [x, 150.0]]);
        sketch.nodes[node].control = Some(Control::Signals);
    }
    let network = network(&sketch, Side::Right);
    let ruled = Vec::from_iter(driving(&network).filter(|lane| !lane.controls.is_empty()));
    assert_eq!(ruled.len(), 8);
    assert!(ruled.iter().all(|lane| (lane.length < 10.0) == (lane.controls[0].1 == Rule::Yield)));
}
