//! Sketches that nobody would draw, but that maps hold.

use super::*;
use skidpad_streets::{Control, Structure};

/// Streets of every kind, at random between the points of a jittered grid that are `spacing` apart.
fn tangle(seed: u64, spacing: f64) -> Sketch {
    let mut state = seed;
    let mut pick = |count: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % count
    };
    let mut sketch = Sketch::default();
    for index in 0..25 {
        let cell = DVec2::new(f64::from(index % 5) + pick(4) as f64 / 3.0, f64::from(index / 5) + pick(4) as f64 / 3.0);
        let control = [None, None, None, Some(Control::Signals), Some(Control::Stop)][pick(5)];
        sketch.nodes.push(Node { control, is_crossing: pick(3) == 0, ..Node::at(cell * spacing) });
    }
    for index in 0..4 + pick(10) {
        let mut nodes = vec![pick(25)];
        (0..pick(6)).for_each(|step| nodes.push((nodes[step] + [1, 5, 6, 4, 20, 24, 0][pick(7)]) % 25));
        let class =
            [Class::Service, Class::Street, Class::Street, Class::Avenue, Class::Country, Class::Motorway][pick(6)];
        sketch.streets.push(Street {
            lanes: [[1, 1], [1, 1], [1, 0], [0, 2], [2, 2], [3, 1]][pick(6)],
            bike_lanes: [pick(3) == 0, pick(3) == 0],
            parking: [pick(3) == 0, pick(3) == 0],
            structure: [Structure::Bridge, Structure::Tunnel].get(pick(9)).copied().unwrap_or_default(),
            is_roundabout: pick(12) == 0,
            radius: [None, None, Some(40.0)][pick(3)],
            ..Street::new(index.to_string(), class, nodes)
        });
    }
    sketch
}

#[test]
fn any_tangle_is_built_with_lanes_that_meet() {
    let mut joins = 0;
    for seed in 0..120 {
        let mut sketch = tangle(seed, [0.5, 6.0, 15.0, 30.0, 60.0][seed as usize % 5]);
        let side = SIDES[seed as usize % 2];
        if seed % 3 == 0 {
            sketch.add_roundabout(
                Street::new("ring".into(), Class::Street, Vec::new()),
                sketch.nodes[12].position,
                14.0,
                side,
            );
            sketch.connect().unwrap();
        }
        let network = Network::new(build(&sketch, side, &|p| 0.03 * p.x).unwrap_or_else(|why| panic!("{seed}: {why}")));
        for lane in driving(&network) {
            assert!(lane.stations().iter().all(|it| it.position.is_finite()), "{seed}");
            for next in lane.next.iter().map(|&next| network.lane(next).at(0.0)) {
                let end = lane.at(lane.length);
                assert!(
                    next.position.distance(end.position) < 0.01 && next.direction.dot(end.direction) > 0.99,
                    "{seed} {end:?} {next:?}"
                );
                joins += 1;
            }
        }
    }
    assert!(joins > 3000, "{joins}");
}

#[test]
fn what_cannot_be_a_street_is_refused_by_its_label() {
    type Spoil = fn(&mut Sketch);
    let cases: [(Spoil, &str); 6] = [
        (|sketch| sketch.streets[0].nodes.push(9), "does not exist"),
        (|sketch| sketch.nodes[0].position.x = f64::NAN, "nowhere"),
        (|sketch| sketch.nodes[0].position.x = 4e6, "3000 km"),
        (|sketch| sketch.streets[0].lanes = [0, 0], "no lanes"),
        (|sketch| sketch.streets[0].limit = Some(0.0), "speed limit"),
        (|sketch| sketch.streets[0].median = f64::INFINITY, "median"),
    ];
    for (spoil, words) in cases {
        let mut sketch = Sketch::default();
        add(&mut sketch, Class::Street, &[[0.0, 0.0], [100.0, 0.0]]).label = "way 7".into();
        spoil(&mut sketch);
        let message = build(&sketch, Side::Right, &|_| 0.0).unwrap_err();
        assert!(message.starts_with("way 7: ") && message.contains(words), "{message}");
    }
}
