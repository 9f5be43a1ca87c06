use super::{AVENUE, CAR, careful, crossroads, on, on_sample, watch};
use crate::channel;
use glam::Vec3Swizzles;
use skidpad_drive::{Drive, Outcome};
use skidpad_road::{Aspect, Rule, StripKind};

/// To its end, with every tire on pavement that vehicles use, and nothing touched. Gives the distance, m.
fn stays_on_the_road(name: &str, mut drive: Drive) -> f64 {
    let network = drive.stage().world.roads().clone();
    while !drive.ended() {
        drive.advance(100).unwrap();
        let at = format!("{name} at {} s, near {:.0}", drive.time(), drive.still().position);
        for point in drive.still().wheels.iter().map(|wheel| glam::DVec3::from(wheel.point)) {
            let mut is_paved = false;
            network.spots(point.xy(), |spot| {
                let road = network.road(spot.road);
                let strip =
                    road.strip_at(spot.s, spot.t).and_then(|it| road.sections[road.section_at(spot.s)].strip(it));
                let is_for_wheels = strip.is_some_and(|it| !matches!(it.kind, StripKind::Sidewalk | StripKind::Verge));
                let is_in_junction =
                    road.junction.is_some() && road.sections[0].strips().all(|it| it.1.kind == StripKind::Driving);
                is_paved |=
                    (is_for_wheels || is_in_junction) && spot.beyond < 0.1 && (spot.height - point.z).abs() < 0.06;
            });
            assert!(is_paved, "{at}: a tire is off the pavement");
        }
        assert_eq!((channel(&drive, "impact"), channel(&drive, "in_lane")), (0.0, 1.0), "{at}");
    }
    assert_eq!(drive.report().cause, None, "{name}");
    drive.report().metrics["distance"]
}

#[test]
fn it_drives_the_roads_of_every_sample() {
    for folder in ["xodr", "osm"] {
        let Ok(samples) = std::fs::read_dir(format!("../../../shared/samples/{folder}")) else {
            eprintln!("skipped: there are no samples");
            continue;
        };
        for sample in samples {
            let name = format!("{folder}/{}", sample.unwrap().file_name().display());
            let distance = stays_on_the_road(&name, on_sample(&name, &[], 30.0).unwrap());
            assert!(distance > 60.0, "{name}: {distance} m");
        }
    }
}

#[test]
fn a_car_takes_the_velodromes_bank_and_a_quad_stops_before_it() {
    let Some(car) = on_sample("xodr/velodrome.xodr", &["vehicle=sedan"], 50.0) else { return };
    // The first bend lies between 500 and 1000 m.
    assert!(stays_on_the_road("car", car) > 1050.0);
    let distance = stays_on_the_road("quad", on_sample("xodr/velodrome.xodr", &[], 50.0).unwrap());
    assert!((450.0..560.0).contains(&distance), "{distance}");
}

#[test]
fn a_car_and_a_motorcycle_find_their_way_through_a_town() {
    for set in [&CAR[..], &["vehicle=motorcycle"]] {
        let Some(drive) = on_sample("xodr/Town01.xodr", set, 70.0) else { return };
        assert!(stays_on_the_road(set[0], drive) > 300.0);
    }
}

#[test]
fn it_keeps_just_under_the_limit() {
    let mut drive = on(AVENUE, "duration = 30", &[], careful);
    drive.advance(30_000).unwrap();
    assert!((19.0..20.0).contains(&channel(&drive, "speed")) && drive.report().metrics["max_speed"] < 20.0);
    assert!(drive.report().metrics["max_lane_offset"] < 0.1);
}

/// The next line ahead: how far from the car's front, m, and its rule.
fn line(drive: &Drive) -> Option<(f64, Rule)> {
    let (horizon, front) = (&drive.sim().roadway(Default::default()).horizon, 0.5 * drive.stage().model.size.x);
    let (distance, rule) = horizon.way()?.controls(drive.stage().world.roads(), horizon.distance).next()?;
    Some((distance - horizon.distance - front, rule))
}

#[test]
fn it_stands_at_a_stop_line_and_goes_on() {
    let mut drive = on(&crossroads("stop"), "", &[], careful);
    watch(&mut drive, 40, |it| it.time() > 5.0 && channel(it, "speed") < 0.1);
    let (room, rule) = line(&drive).unwrap();
    assert!(rule == Rule::Stop && (0.0..2.0).contains(&room), "{room}");
    watch(&mut drive, 10, |it| channel(it, "speed") > 4.0);
}

#[test]
fn it_never_passes_a_red_light() {
    let mut waits = 0;
    // Starts that are some seconds apart meet every part of the cycle.
    for x in [-280, -200, -120, -40] {
        let mut drive = on(&crossroads("signals"), &format!("start.x = {x}\nstart.speed = 8"), &[], careful);
        let mut has_waited = false;
        watch(&mut drive, 100, |drive| {
            let Some((room, Rule::Signal(id))) = line(drive) else { panic!("there is no signal ahead") };
            let aspect = drive.stage().world.roads().signals[id.0].timing.at(drive.time()).0;
            has_waited |= channel(drive, "speed") < 0.1;
            assert!(room > 0.0 || aspect != Aspect::Red, "from {x}");
            room < 0.0
        });
        waits += u32::from(has_waited);
    }
    assert!(waits > 0);
}

#[test]
fn nor_does_cruise_control_with_look_ahead() {
    let set = ["controls.cruise=50 km/h", "vehicle.assist.look_ahead=true", "start.speed=12"];
    let mut waits = Vec::new();
    for x in [-280, -220, -160, -100, -40] {
        let mut drive = on(&crossroads("signals"), &format!("start.x = {x}"), &set, careful);
        let (mut stood_at, mut hardest) = (None, 0.0_f64);
        watch(&mut drive, 100, |drive| {
            let Some((room, Rule::Signal(id))) = line(drive) else { panic!("there is no signal ahead") };
            let aspect = drive.stage().world.roads().signals[id.0].timing.at(drive.time()).0;
            stood_at = stood_at.or((channel(drive, "cruise_state") == 3.0).then_some(room));
            hardest = hardest.max(-channel(drive, "long_acc"));
            assert!(room > 0.0 || aspect != Aspect::Red, "from {x}");
            room < 0.0
        });
        println!("from {x}: stood {stood_at:.2?} m before the line, braked at {hardest:.2} m/s²");
        // The last start is under 30 m from a red light, which leaves no room for comfort.
        assert!(stood_at.is_none_or(|room| room < 3.0) && (hardest < 2.5 || x == -40), "from {x}");
        waits.extend(stood_at);
    }
    assert!(!waits.is_empty());
}

#[test]
fn it_signals_turns_and_parks_at_a_goal() {
    let mut drive = on(&crossroads("yield"), "[[goal]]\nname = 'home'\nat = [1.6, 120]\nstop = 1", &[], careful);
    watch(&mut drive, 40, |it| channel(it, "turn_signal") == 1.0);
    assert!((-60.0..-20.0).contains(&channel(&drive, "x")));
    drive.advance(u32::MAX).unwrap();
    assert_eq!((drive.report().outcome, channel(&drive, "turn_signal")), (Outcome::Passed, 0.0));
}

/// A straight of 400 m with a limit of 10 m/s, whose bank grows to `bank` between 100 and 200 m.
fn banked_straight(bank: f64) -> Drive {
    let rest = "c='0' d='0'";
    let road = format!(
        "<OpenDRIVE><header revMajor='1' revMinor='6'/><road id='1' length='400' junction='-1'>
        <type s='0' type='town'><speed max='10' unit='m/s'/></type>
        <planView><geometry s='0' x='0' y='0' hdg='0' length='400'><line/></geometry></planView>
        <lateralProfile><superelevation s='0' a='0' b='0' {rest}/>
        <superelevation s='100' a='0' b='0' c='{}' d='{}'/><superelevation s='200' a='{bank}' b='0' {rest}/></lateralProfile>
        <lanes><laneSection s='0'><center><lane id='0' type='none'/></center>
        <right><lane id='-1' type='driving'><width sOffset='0' a='4' b='0' {rest}/></lane></right>
        </laneSection></lanes></road></OpenDRIVE>",
        3e-4 * bank,
        -2e-6 * bank
    );
    let mut setup = skidpad_drive::Setup { world: Some("bank.xodr".into()), ..crate::setup("free", &CAR) };
    careful(&mut setup);
    crate::start(&skidpad_drive::Setup { duration: Some(28.0), ..setup }, &crate::files(&[("bank.xodr", &road)]))
}

#[test]
fn a_bank_on_a_straight_is_no_reason_to_speed_and_one_that_is_too_steep_is_not_taken() {
    for (bank, is_taken) in [(0.45, true), (-0.45, true), (0.9, false), (-0.9, false)] {
        let mut drive = banked_straight(bank);
        drive.advance(u32::MAX).unwrap();
        let report = drive.report();
        assert!(report.cause.is_none() && report.metrics["max_speed"] < 10.2, "{bank}: {report:?}");
        assert_eq!(channel(&drive, "x") > 200.0, is_taken, "{bank}");
    }
}

#[test]
fn a_map_starts_where_a_car_can_go_on_and_not_before_a_u_turn_that_is_too_tight() {
    let road = |id: u32, [x, y, heading, length]: [f64; 4], shape: &str, links: &str| {
        format!(
            "<road id='{id}' length='{length}' junction='-1'><link>{links}</link>
            <planView><geometry s='0' x='{x}' y='{y}' hdg='{heading}' length='{length}'>{shape}</geometry></planView>
            <lanes><laneSection s='0'><center><lane id='0' type='none'/></center><right><lane id='-1' type='driving'>
            <link><successor id='-1'/></link><width sOffset='0' a='3' b='0' c='0' d='0'/></lane></right>
            </laneSection></lanes></road>"
        )
    };
    let onto = |id: u32| format!("<successor elementType='road' elementId='{id}' contactPoint='start'/>");
    // 150 m east, a U-turn whose lane has a radius of 2.5 m, and 600 m back.
    let half_turn = std::f64::consts::PI;
    let roads = [
        road(1, [0.0, 0.0, 0.0, 150.0], "<line/>", &onto(2)),
        road(2, [150.0, 0.0, 0.0, half_turn], "<arc curvature='1'/>", &onto(3)),
        road(3, [150.0, 2.0, half_turn, 600.0], "<line/>", ""),
    ];
    let map = format!("<OpenDRIVE><header revMajor='1' revMinor='6'/>{}</OpenDRIVE>", roads.concat());
    let setup = skidpad_drive::Setup { world: Some("turn.xodr".into()), ..crate::setup("free", &CAR) };
    let drive = crate::start(&setup, &crate::files(&[("turn.xodr", &map)]));
    assert_eq!(drive.stage().world.roads().lanes().filter(|(_, lane)| !lane.next.is_empty()).count(), 2);
    assert!(channel(&drive, "y") > 2.0 && channel(&drive, "x") > 100.0);
}
