//! OpenDRIVE, on small files made here.

use glam::{DVec2, DVec3};
use skidpad_road::{Aspect, Line, Network, Rule, Side, SignKind, StripKind};

use crate::{assert_map_refused, assert_map_survives_damage, assert_near, chart};

fn lane(id: i32, kind: &str, more: &str) -> String {
    format!(r#"<lane id="{id}" type="{kind}"><width sOffset="0" a="3" b="0" c="0" d="0"/>{more}</lane>"#)
}

fn section(s: f64, left: &str, right: &str) -> String {
    format!(
        r#"<laneSection s="{s}"><left>{left}</left><center><lane id="0"/></center><right>{right}</right></laneSection>"#
    )
}

fn two_lanes() -> String {
    section(0.0, &lane(1, "driving", ""), &lane(-1, "driving", ""))
}

/// `place` is x, y, the heading in degrees and the length.
fn road(attributes: &str, [x, y, heading, length]: [f64; 4], curve: &str, lanes: &str, more: &str) -> String {
    let heading = heading.to_radians();
    let plan = format!(r#"<geometry s="0" x="{x}" y="{y}" hdg="{heading}" length="{length}">{curve}</geometry>"#);
    format!("<road {attributes}>\n<planView>{plan}</planView>\n<lanes>{lanes}</lanes>{more}</road>\n")
}

fn straight(lanes: &str, more: &str) -> String {
    file(&road(r#"id="high street""#, [0.0, 0.0, 0.0, 100.0], "<line/>", lanes, more))
}

fn file(roads: &str) -> String {
    format!("<?xml version=\"1.0\"?>\n<OpenDRIVE><header revMajor=\"1\" revMinor=\"7\"/>\n{roads}</OpenDRIVE>")
}

fn network(text: &str) -> Network {
    Network::new(chart("a.xodr", text).unwrap().map.layout)
}

fn lane_at(network: &Network, [x, y]: [f64; 2], direction: DVec2) -> (&skidpad_road::Lane, f64) {
    let point = network.lane_at(DVec3::new(x, y, 0.0), direction, StripKind::Driving).unwrap();
    (network.lane(point.lane), point.along)
}

/// Four arms that end 10 m from the origin, joined straight across. Each has `signals`, with its number for `#`.
fn crossroads(signals: &str) -> String {
    let (mut roads, mut connections) = (String::new(), String::new());
    for (arm, toward) in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter().enumerate() {
        let place = |back: f64, length| [-back * toward.x, -back * toward.y, 90.0 * arm as f64, length];
        let link = r#"<link><successor elementType="junction" elementId="X"/></link>"#;
        let more = format!("{link}{}", signals.replace('#', &arm.to_string()));
        roads +=
            &road(&format!(r#"id="arm {arm}" junction="-1""#), place(110.0, 100.0), "<line/>", &two_lanes(), &more);
        let link = format!(
            r#"<link><predecessor elementType="road" elementId="arm {arm}" contactPoint="end"/>
            <successor elementType="road" elementId="arm {}" contactPoint="end"/></link>"#,
            (arm + 2) % 4
        );
        let lanes = section(0.0, "", &lane(-1, "driving", r#"<link><successor id="1"/></link>"#));
        roads += &road(&format!(r#"id="over {arm}" junction="X""#), place(10.0, 20.0), "<line/>", &lanes, &link);
        connections += &format!(
            r#"<connection incomingRoad="arm {arm}" connectingRoad="over {arm}" contactPoint="start">
            <laneLink from="-1" to="-1"/></connection>"#
        );
    }
    file(&format!(r#"{roads}<junction id="X">{connections}</junction>"#))
}

#[test]
fn every_kind_of_cubic_traces_the_same_parabola() {
    // v = u²/200 up to u = 100 is 50·(√2 + asinh 1) long.
    let length = 50.0 * (2.0_f64.sqrt() + libm::asinh(1.0));
    let cubic = |b: f64, c: f64, range: &str| {
        format!(r#"<paramPoly3 aU="0" bU="{b}" cU="0" dU="0" aV="0" bV="0" cV="{c}" dV="0" {range}/>"#)
    };
    let by_length = |range| cubic(100.0 / length, 50.0 / (length * length), range);
    let poly3 = r#"<poly3 a="0" b="0" c="0.005" d="0"/>"#.to_owned();
    let normalized = [r#"pRange="normalized""#, ""].map(|range| cubic(100.0, 50.0, range));
    for curve in normalized.into_iter().chain([poly3, by_length(r#"pRange="arcLength""#), by_length("")]) {
        let network = network(&file(&road(r#"id="1""#, [0.0, 0.0, 0.0, length], &curve, &two_lanes(), "")));
        let half = 50.0 * (0.5 * 1.25_f64.sqrt() + libm::asinh(0.5));
        assert_near(network.roads[0].point(half, 0.0).into(), [50.0, 12.5, 0.0], 1e-6);
        assert_near(network.roads[0].point(length, 0.0).into(), [100.0, 50.0, 0.0], 1e-6);
    }
}

#[test]
fn borders_and_offsets_place_lanes_as_widths_do() {
    let border = |id: i32, a: f64, b: f64| {
        format!(r#"<lane id="{id}" type="driving"><border sOffset="0" a="{a}" b="{b}"/></lane>"#)
    };
    for sign in [-1.0, 1.0] {
        let right = border(-2, sign * 7.0, sign * 0.02) + &border(-1, sign * 3.0, 0.0);
        let lanes = two_lanes() + &section(40.0, &border(1, 4.0, 0.0), &right);
        let road = &network(&straight(&lanes, "")).roads[0];
        assert_near(road.edges(1, -2, 90.0), [-3.0, -8.0], 1e-9);
        assert_near(road.edges(1, 1, 90.0), [0.0, 4.0], 1e-9);
    }
    let shifted = format!(r#"<laneOffset s="0" a="1" b="0.01" c="0" d="0"/>{}"#, two_lanes());
    assert_near(network(&straight(&shifted, "")).roads[0].borders(50.0), [-1.5, 4.5], 1e-9);
}

#[test]
fn lanes_keep_their_kinds_heights_and_marks() {
    let mark = r#"<roadMark sOffset="0" type="solid broken" color="yellow"/>"#;
    let walk = lane(-2, "sidewalk", r#"<height sOffset="0" inner="0.15" outer="0.2"/>"#);
    let network = network(&straight(&section(0.0, &lane(1, "onRamp", mark), &(lane(-1, "driving", mark) + &walk)), ""));
    let [left, right, walk] = [1, -1, -2].map(|number| network.roads[0].sections[0].strip(number).unwrap());
    assert_eq!((left.kind, walk.kind, walk.height), (StripKind::Driving, StripKind::Sidewalk, [0.15, 0.2]));
    assert_eq!(right.marks[0].lines, [Some(Line::Solid), Some(Line::Broken)]);
    assert_eq!((left.marks[0].lines, left.marks[0].is_yellow), ([Some(Line::Broken), Some(Line::Solid)], true));
}

#[test]
fn left_hand_traffic_runs_forward_on_the_left() {
    let network = network(&file(&road(r#"id="1" rule="LHT""#, [0.0, 0.0, 0.0, 100.0], "<line/>", &two_lanes(), "")));
    let (lane, along) = lane_at(&network, [30.0, 0.0], DVec2::X);
    assert_eq!(network.side, Side::Left);
    assert_near(lane.at(along).position.into(), [30.0, 1.5, 0.0], 1e-6);
}

#[test]
fn limits_come_from_the_road_the_lane_and_the_signs() {
    let slow = lane(1, "driving", r#"<speed sOffset="70" max="5"/>"#);
    let more = r#"<type s="0" type="town"><speed max="25" unit="mph"/></type><signals>
        <signal id="1" s="40" t="-4" orientation="+" type="274" subtype="53" dynamic="no"/></signals>"#;
    let network = network(&straight(&section(0.0, &slow, &lane(-1, "driving", "")), more));
    let limit = |x, direction| {
        let (lane, along) = lane_at(&network, [x, 0.0], direction);
        lane.limit(along).unwrap()
    };
    assert_near([30.0, 50.0, 90.0].map(|x| limit(x, DVec2::X)), [11.176, 30.0 / 3.6, 30.0 / 3.6], 1e-9);
    assert_near([30.0, 50.0, 90.0].map(|x| limit(x, DVec2::NEG_X)), [11.176, 11.176, 5.0], 1e-9);
    assert_eq!(network.signs[0].kind, SignKind::SpeedLimit(30));
    assert_eq!(lane_at(&network, [30.0, 0.0], DVec2::X).0.next.len(), 1);
}

#[test]
fn roads_that_touch_are_linked_without_being_told() {
    let first = road(r#"id="a""#, [0.0, 0.0, 0.0, 100.0], "<line/>", &two_lanes(), "");
    let network =
        network(&file(&(first + &road(r#"id="b""#, [200.0, 0.0, 180.0, 100.0], "<line/>", &two_lanes(), ""))));
    let onward = network.lane(lane_at(&network, [30.0, 0.0], DVec2::X).0.next[0]);
    assert_near(onward.at(100.0).position.into(), [200.0, -1.5, 0.0], 1e-6);
}

#[test]
fn lights_never_let_crossing_streams_go_together() {
    let signals = r#"<signals><signal id="s#" s="99" t="-2" orientation="+" dynamic="yes" type="1000001"/></signals>
        <objects><object id="c#" type="crosswalk" s="97" t="0" length="3" width="6"/></objects>"#;
    let network = network(&crossroads(signals));
    let timing = |toward: DVec2| {
        let lane = lane_at(&network, (-50.0 * toward).into(), toward).0;
        let [(along, Rule::Signal(id))] = lane.controls[..] else { panic!("{:?}", lane.controls) };
        assert!((90.0..95.5).contains(&along), "the line is at {along}, and the crossing starts at 95.5");
        assert_eq!(network.lane(network.lane(lane.next[0]).next[0]).strip.number, 1);
        assert_near([network.signals[id.0].heads[0].position.truncate().perp_dot(toward)], [3.6], 1e-6);
        network.signals[id.0].timing
    };
    let walkers = network.signals[network.crossings[0].signal.unwrap().0].timing;
    let streams = [timing(DVec2::X), timing(DVec2::Y), walkers];
    assert_eq!((timing(DVec2::NEG_X), timing(DVec2::NEG_Y)), (streams[0], streams[1]));
    let going = |time: u32| streams.map(|timing| timing.at(f64::from(time)).0 != Aspect::Red);
    assert!((0..300).all(|time| going(time).iter().filter(|it| **it).count() <= 1));
    assert!((0..3).all(|stream| (0..90).any(|time| going(time)[stream])));
}

#[test]
fn a_sign_that_a_junctions_road_refers_to_stops_traffic_before_the_junction() {
    let sign = r#"<signals><signal id="s#" s="99" t="-4" orientation="+" type="206"><validity fromLane="0" toLane="0"/>
        </signal></signals>"#;
    let reference = r#"<signals><signalReference id="s1" s="2" t="0" orientation="+"/></signals>"#;
    let network = network(
        &crossroads(sign).replace(r#"id="over 1" junction="X">"#, &format!(r#"id="over 1" junction="X">{reference}"#)),
    );
    let [(along, Rule::Stop)] = lane_at(&network, [0.0, -50.0], DVec2::Y).0.controls[..] else { panic!() };
    assert_near([along], [100.0], 1e-6);
    assert!(network.lanes().all(|(_, lane)| lane.junction.is_none() || lane.controls.is_empty()));
}

#[test]
fn buildings_trees_and_bridges_stand_where_the_file_says() {
    let objects = r#"<objects><object id="1" type="building" s="50" t="20" hdg="1.5707963267948966" length="10" width="4"
        height="12"/><object id="2" type="tree" s="0" t="0"><repeat s="10" length="20" distance="10" tStart="-8" tEnd="-10"/>
        </object><object id="3" type="gantry" s="5" t="0"/><bridge id="4" s="60" length="30"/></objects>"#;
    let chart = chart("a.xodr", straight(&two_lanes(), objects)).unwrap();
    let [first, second, third] = chart.map.trees[..] else { panic!("{:?}", chart.map.trees) };
    assert_near([first.x, first.y, second.x, second.y, third.x, third.y], [10.0, -8.0, 20.0, -9.0, 30.0, -10.0], 1e-9);
    assert_near(chart.map.buildings[0].outline[0].into(), [52.0, 15.0], 1e-9);
    assert_eq!((chart.map.buildings[0].heights, &chart.map.layout.roads[0].bridges[0]), ([0.0, 12.0], &(60.0..90.0)));
    assert!(chart.warnings[0].contains("gantry"), "{:?}", chart.warnings);
}

#[test]
fn a_broken_file_names_its_road() {
    let bank = r#"<lateralProfile><superelevation s="0" a="0" b="0" c="0" d="0"/></lateralProfile>"#;
    let good = straight(&two_lanes(), bank);
    for (right, wrong, words) in [
        (r#"length="100""#, r#"length="-5""#, "-5 m long"),
        (r#"length="100""#, r#"length="1e30""#, "0 to 1000 km"),
        (r#"hdg="0""#, r#"hdg="NaN""#, "`hdg` of `<geometry>` is `NaN`"),
        (r#"x="0""#, "", "has no `x`"),
        (r#"x="0""#, "x=0", "not valid XML"),
        ("<line/>", "<bezier/>", "`<bezier>`"),
        ("<line/>", "<arc/>", "no `curvature`"),
        ("<line/>", r#"<arc curvature="1e9"/>"#, "winds round"),
        (r#"a="3""#, r#"a="3e9""#, "lane 1 ends over"),
        (r#"a="3""#, r#"a="-3""#, "negative width"),
        (r#"id="-1""#, r#"id="2""#, "does not belong on the right"),
        (r#"s="0" a="0""#, r#"s="0" a="30""#, "radians"),
        ("laneSection", "section", "no `<laneSection>`"),
        ("</lanes>", "", "`</lanes>` is due"),
        ("</road>\n</OpenDRIVE>", "", "cut off"),
    ] {
        assert_map_refused("a.xodr", good.replace(right, wrong), &["road high street: ", words]);
    }
    assert_map_refused("a.xodr", file(""), &["no `<road>`"]);
    assert_map_refused("a.xodr", "<OpenSCENARIO/>", &["this holds `<OpenSCENARIO>`"]);
    assert_map_refused("a.xodr", format!("<OpenDRIVE>{}", "<a>".repeat(100_000)), &["nest too deeply"]);
}

#[test]
fn no_damage_makes_it_panic() {
    let more = r#"<signals><signal id="1" s="99" t="-2" orientation="+" dynamic="yes" type="1000001"/></signals>"#;
    let lanes = two_lanes() + &section(50.0, "", &lane(-1, "driving", r#"<link><predecessor id="-1"/></link>"#));
    assert_map_survives_damage("a.xodr", straight(&lanes, more).as_bytes());
}

#[test]
fn right_lanes_that_sumo_writes_under_left_are_read_by_their_numbers() {
    let lanes = format!(r#"<laneSection s="0"><left>{}</left></laneSection>"#, lane(-1, "driving", ""));
    let network = network(&straight(&lanes, ""));
    assert_eq!(lane_at(&network, [50.0, -1.5], DVec2::X).0.at(50.0).position.y, -1.5);
}
