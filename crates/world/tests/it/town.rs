//! A world's own roads, and the town that is made of them.

use glam::Vec3Swizzles;
use skidpad_road::{Network, Rule, SignKind, StripKind};
use skidpad_world::FootprintKind;

use super::*;

const TOWN_FILE: &str = include_str!("../../../../content/worlds/town.toml");

fn driving(roads: &Network) -> Vec<skidpad_road::LaneId> {
    roads.lanes().filter(|(_, lane)| lane.kind == StripKind::Driving).map(|(id, _)| id).collect()
}

#[test]
fn on_either_side_every_lane_of_the_town_leads_to_every_other_and_is_clear() {
    for side in ["right", "left"] {
        let town = world(&format!("drive_on = '{side}'\n{TOWN_FILE}"), None);
        let roads = town.roads();
        assert_eq!(town.warnings(), [""; 0]);
        let lanes = driving(roads);
        for is_onward in [true, false] {
            let (mut seen, mut open) = (vec![false; roads.lanes().len()], vec![lanes[0]]);
            while let Some(id) = open.pop() {
                let lane = roads.lane(id);
                let links = if is_onward { &lane.next } else { &lane.previous };
                assert!(!links.is_empty(), "{}", roads.road(lane.strip.road).label);
                let links = links.iter().chain(&lane.left).chain(&lane.right);
                open.extend(links.filter(|it| !std::mem::replace(&mut seen[it.0], true)));
            }
            assert!(lanes.iter().all(|id| seen[id.0]));
        }
        // Nothing solid comes within a car's half width of a lane's middle.
        for station in lanes.iter().flat_map(|&id| roads.lane(id).stations()).step_by(3) {
            assert!(station.curvature.abs() < 1.0 / 6.0 && town.water_depth(station.position) <= 0.0);
            for side in [-1.0, 1.0] {
                let across = (station.direction.perp() * side).extend(0.0);
                assert!(town.cast(station.position + DVec3::Z, across, 1.2).is_none(), "{station:?}");
            }
        }
        for (name, place) in town.places() {
            let kind = if name == "crossing" { StripKind::Sidewalk } else { StripKind::Driving };
            let facing = DVec2::new(libm::cos(place.heading), libm::sin(place.heading));
            assert!(roads.lane_at(place.position, facing, kind).is_some(), "{name}");
        }
        // No building had to be opened for a lane.
        assert!(town.buildings().len() > 400 && town.buildings().iter().all(|it| it.openings.is_empty()));
    }
}

#[test]
fn roads_that_cross_get_a_junction_and_a_bridge_gets_none() {
    let text = "
        [[road]]
        title = 'High Street'
        class = 'avenue'
        points = [['-0.3 km', 0], { at = [-150, 0], crossing = true, sign = 'Upton' }, [300, 0]]
        lanes = [2, 1]
        limit = '30 mph'
        [[road]]
        class = 'avenue'
        points = [[0, -200], [0, 200]]
        [[road]]
        points = [[150, -200, 7], [150, 200, 7]]
        structure = 'bridge'
        sidewalks = [true, false]";
    let world = world(text, None);
    let roads = world.roads();
    let lanes = Vec::from_iter(driving(roads).into_iter().map(|id| roads.lane(id)));
    let is_signaled = |lane: &&&skidpad_road::Lane| matches!(lane.controls[..], [(_, Rule::Signal(_))]);
    assert_eq!(lanes.iter().filter(is_signaled).count(), 5);
    assert_eq!(roads.crossings.len(), 5);
    assert_eq!(roads.signs.iter().filter(|sign| sign.kind == SignKind::Text("Upton".into())).count(), 2);
    let high = lanes.iter().find(|lane| roads.road(lane.strip.road).name == "High Street").unwrap();
    assert_near(high.limit(0.0).unwrap(), 13.4112, 1e-9);
    assert_near(world.top_at(150.0, 0.0).unwrap().z, 7.0, 1e-6);
    assert_near(world.ground_below(DVec3::new(150.0, 0.0, 3.0)).unwrap().z, 0.0, 1e-6);
}

#[test]
fn buildings_line_a_road_without_touching_it_each_other_or_a_plot() {
    let text = "
        road = [
            { points = [[-200, 0], [0, 0], [150, 90]], buildings = 'blocks' },
            { points = [[-120, -150], [-40, 150]], buildings = 'offices' },
            { points = [[-200, -90], [150, -90]], buildings = 'houses' },
        ]
        plot = [{ kind = 'park', area = { at = [20, 30], size = [60, 60] } }]";
    let world = world(text, None);
    let footprints = Vec::from_iter(world.buildings().iter().map(|building| &building.footprint));
    for kind in [FootprintKind::Block, FootprintKind::Office, FootprintKind::House] {
        assert!(footprints.iter().filter(|it| it.kind == kind).count() >= 8, "{kind:?}");
    }
    for p in points(30_000).map(|p| p.xy() * 170.0) {
        let holds = |outline: &[DVec2]| {
            let mut sides = outline.iter().zip(outline.iter().cycle().skip(1));
            sides.all(|(&from, &to)| (to - from).normalize().perp_dot(p - from) > 0.25)
        };
        let mut is_road = false;
        world
            .roads()
            .spots(p, |it| is_road |= it.beyond == 0.0 && world.roads().road(it.road).strip_at(it.s, it.t).is_some());
        let is_taken = is_road || holds(&world.plots()[0].outline);
        assert!(footprints.iter().filter(|it| holds(&it.outline)).count() + usize::from(is_taken) <= 1, "{p}");
    }
}

#[test]
fn a_wrong_road_or_plot_is_refused_with_its_key() {
    let road = |keys: &str| format!("road = [{{ name = 'a', points = [[0, 0], [99, 0]], {keys} }}]");
    let points = |points: &str| format!("road = [{{ name = 'a', points = [{points}] }}]");
    let plot = |keys: &str| format!("{}\nplot = [{{ name = 'b', {keys} }}]", road("trees = true"));
    let cases = [
        (road("lanes = 0"), "road.a.lanes", "from 1 to 8"),
        (road("lanes = [1, 2, 3]"), "road.a.lanes", "list of two"),
        (road("lanes = -1"), "road.a.lanes", "-1"),
        (road("limit = 100"), "road.a.limit", "km/h"),
        (road("class = 'path'"), "road.a.class", "[[trail]]"),
        (road("surface = 'grvel'"), "road.a.surface", "`gravel`"),
        (road("roundabout = { at = [0, 0], radius = 20 }"), "road.a", "either"),
        (points("[0, 0]"), "road.a", "two or more"),
        (points("[0, 0], [1, 0]"), "road.a.points", "10 m"),
        (points("[0, 0], [1]"), "road.a.points.1", "[x, y]"),
        (points("[0, 0], [556440, 5394932]"), "road.a.points.1", "map coordinates"),
        (points("[0, 0], { at = [99, 0], contrl = 'stop' }"), "road.a.points.1.contrl", "`control`"),
        (points(&"[-9e4, 0], [9e4, 9], ".repeat(20)), "road", "3000 km"),
        (
            "road = [{ name = 'a', roundabout = { at = [0, 0], radius = 3 } }]".into(),
            "road.a.roundabout.radius",
            "from 12",
        ),
        (plot("kind = 'park', height = 3, area = { at = [0, 0], radius = 9 }"), "plot.b.kind", "only a building"),
        ("plot = [{ kind = 'park', area = { at = [0, 0], radius = 9 } }]".into(), "plot", "need roads"),
    ];
    for (text, key, remedy) in cases {
        let error = try_world(&text, None).err().unwrap_or_else(|| panic!("{text} was taken"));
        assert!(error.key.as_deref() == Some(key) && error.message.contains(remedy), "{text}: {error:?}");
    }
}
