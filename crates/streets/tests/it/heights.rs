use super::*;
use skidpad_streets::Structure;

fn hills(p: DVec2) -> f64 {
    4.0 * libm::sin(p.x / 70.0) * libm::cos(p.y / 90.0) + 0.04 * p.y
}

/// The heights of all the roads that pass a point.
fn heights(network: &Network, p: [f64; 2]) -> Vec<f64> {
    let mut heights = Vec::new();
    network.spots(p.into(), |spot| heights.push(spot.height));
    heights.sort_by(f64::total_cmp);
    heights
}

#[test]
fn a_road_follows_an_even_slope_and_eases_over_a_cliff() {
    let mut sketch = Sketch::default();
    add(&mut sketch, Class::Country, &[[-1500.0, 0.0], [1500.0, 0.0]]);
    let network = network_on(&sketch, Side::Right, &|p| 0.05 * p.x);
    [-1000.0, 0.0, 700.0].into_iter().for_each(|x| assert_near(heights(&network, [x, 0.0])[0], 0.05 * x, 1e-3));

    let network = network_on(&sketch, Side::Right, &|p| if p.x > 0.0 { 40.0 } else { 0.0 });
    assert_near(heights(&network, [0.0, 0.0])[0], 20.0, 1.0);
    assert_near(heights(&network, [1000.0, 0.0])[0], 40.0, 1e-3);
    for pair in driving(&network).flat_map(|lane| lane.stations().windows(2)) {
        let bend = (pair[1].grade - pair[0].grade) / pair[0].position.distance(pair[1].position);
        assert!(pair[0].grade.abs() <= 0.09 && bend.abs() * 494.0 < 0.3, "at 80 km/h, under 0.3 m/s²");
    }
}

#[test]
fn given_heights_hold_and_a_bridge_runs_straight_over_a_gorge() {
    let mut sketch = Sketch::default();
    add(&mut sketch, Class::Street, &[[0.0, 0.0], [400.0, 0.0]]);
    (sketch.nodes[0].height, sketch.nodes[1].height) = (Some(10.0), Some(30.0));
    assert_near(heights(&network_on(&sketch, Side::Right, &hills), [100.0, 0.0])[0], 15.0, 1e-3);

    let mut sketch = Sketch::default();
    add(&mut sketch, Class::Street, &[[-300.0, 0.0], [-80.0, 0.0]]);
    add(&mut sketch, Class::Street, &[[-80.0, 0.0], [80.0, 0.0]]).structure = Structure::Bridge;
    add(&mut sketch, Class::Street, &[[80.0, 0.0], [300.0, 0.0]]);
    let network = network_on(&sketch, Side::Right, &|p| if p.x.abs() < 70.0 { -50.0 } else { 0.0 });
    assert_near(heights(&network, [0.0, 0.0])[0], 0.0, 1e-6);
    assert_near(network.roads.iter().flat_map(|road| &road.bridges).map(|it| it.end - it.start).sum(), 160.0, 1e-3);
}

#[test]
fn bridges_and_tunnels_clear_the_roads_that_they_cross() {
    for (class, structure, index) in [
        (Class::Street, Structure::Bridge, 0),
        (Class::Motorway, Structure::Bridge, 0),
        (Class::Street, Structure::Tunnel, 1),
    ] {
        let mut sketch = Sketch::default();
        add(&mut sketch, Class::Motorway, &[[0.0, -500.0], [0.0, 500.0]]);
        add(&mut sketch, class, &[[-600.0, 0.0], [-25.0, 0.0]]);
        add(&mut sketch, class, &[[-25.0, 0.0], [25.0, 0.0]]).structure = structure;
        add(&mut sketch, class, &[[25.0, 0.0], [600.0, 0.0]]);
        let network = network(&sketch, Side::Right);
        for x in [-12.0, 0.0, 12.0] {
            let both = heights(&network, [x, 0.0]);
            assert_near(both[index], 0.0, 1e-6);
            // 5 m of headroom under a deck of 0.9 m.
            assert!(both[1] - both[0] > 5.9, "{both:?}");
        }
    }
}

#[test]
fn on_hills_all_the_roads_of_a_junction_lie_in_one_surface() {
    let mut sketch = Sketch::default();
    for at in [-90.0, 0.0, 28.0, 110.0] {
        add(&mut sketch, Class::Street, &[[-200.0, at], [200.0, 1.2 * at]]);
        add(&mut sketch, Class::Avenue, &[[2.0 * at - 30.0, -200.0], [1.4 * at, 200.0]]);
    }
    let network = network_on(&sketch, Side::Right, &hills);
    assert!(audit::is_connected(&network));
    for lane in driving(&network) {
        for next in &lane.next {
            assert_near(network.lane(*next).at(0.0).grade, lane.at(lane.length).grade, 0.01);
        }
        for station in lane.stations() {
            assert_near(station.position.z, hills(station.position.xy()), 1.0);
            network.spots(station.position.xy(), |spot| {
                if spot.beyond == 0.0 && network.road(spot.road).strip_at(spot.s, spot.t).is_some() {
                    assert_near(spot.height, station.position.z, 0.002);
                }
            });
        }
    }
}
