//! A person going through the open valley: choices, gear, changes of vehicle and world, and the journal.

use crate::{files, press, setup, start, until};
use skidpad_drive::{
    AfterDebrief, Command, Drive, Gear, Input, JournalEvent, LessonState, Outcome, Setup, translation_template,
};

fn lesson(name: &str) -> Drive {
    let mut drive = start(&Setup { person: true, ..Setup::default() }, &skidpad_content::files());
    drive.send(Command::StartLesson { name: name.to_owned() });
    drive
}

fn events(drive: &Drive) -> Vec<JournalEvent> {
    drive.frame().journal.into_iter().map(|entry| entry.event).collect()
}

fn vehicle(drive: &Drive) -> String {
    drive.scene().vehicles[0].outline.name.clone()
}

#[test]
fn a_thrown_passenger_restarts_the_lesson_and_the_question_is_put_again() {
    let mut drive = lesson("passengers");
    drive.advance(500).unwrap();
    assert!(drive.frame().choice.is_some() && drive.time() == 0.0 && vehicle(&drive) == "Side-by-side");
    let revision = drive.revision();
    drive.send(Command::Choose { option: "take".to_owned() });
    assert!(drive.frame().scene > revision);

    press(&mut drive, 1.0, 0.0);
    let thrown = until(&mut drive, 10, |frame| frame.rewind.is_some());
    assert!(thrown.vehicles[0].empty.contains(&"bed_passenger".to_owned()));
    assert!(thrown.props.iter().any(|prop| drive.scene().props[prop.index as usize].outline.name == "bed_passenger"));
    assert_eq!(until(&mut drive, 5, |frame| frame.debrief.is_some()).debrief.unwrap().next, AfterDebrief::Restart);
    assert!(matches!(
        events(&drive)[..],
        [
            JournalEvent::Began,
            JournalEvent::Crashed { .. },
            JournalEvent::Ended { outcome: Outcome::Failed, stars: 0, .. }
        ]
    ));
    drive.send(Command::Continue);
    until(&mut drive, 1, |frame| frame.choice.is_some());

    drive.send(Command::Leave);
    assert!(drive.frame().choice.is_none() && vehicle(&drive) == "Quad" && drive.frame().markers.len() == 13);
}

#[test]
fn a_winter_lesson_changes_the_world_and_gives_it_back() {
    let mut drive = lesson("skid-recovery");
    let winter = drive.scene();
    assert_eq!(winter.world, "valley-winter");
    let world = skidpad_drive::load_world(&winter.landscape, &skidpad_content::files()).unwrap();
    assert_eq!(world.surface(world.surface_at(winter.start.into())).name, "snow");
    drive.send(Command::Leave);
    drive.advance(500).unwrap();
    assert!(drive.scene().world == "valley" && drive.frame().lesson.is_none());
}

#[test]
fn a_skid_on_snow_can_be_caught_with_keys_after_a_persons_reaction_time() {
    let mut drive = lesson("skid-recovery");
    // What the rider sees takes six looks, 0.3 s, to reach the keys.
    let mut on_its_way = std::collections::VecDeque::from([(1.0, 0.0); 6]);
    for _ in 0..220 {
        let slip = crate::channel(&drive, "side_slip");
        on_its_way.push_back(match drive.frame().lesson.unwrap().reached {
            0 => (1.0, 0.0),
            1 => (1.0, 1.0),
            _ => (0.0, if slip.abs() > 0.15 { slip.signum() } else { 0.0 }),
        });
        let (forward, steer) = on_its_way.pop_front().unwrap();
        press(&mut drive, forward, steer);
        drive.advance(50).unwrap();
    }
    let lesson = drive.frame().lesson.unwrap();
    assert_eq!((lesson.reached, lesson.crashes), (3, 0));
}

const DASH: &str =
    "title = 'Dash'\ngoal = [{ name = 'end', at = [30, 0] }]\nmessages.start = 'Keep under {15 mph}, {you}.'";

#[test]
fn gear_that_is_off_while_moving_costs_a_star() {
    for (helmet_on_in_time, stars) in [(true, 3), (false, 2)] {
        let mut drive = start(&Setup { person: true, ..setup("dash.toml", &[]) }, &files(&[("dash.toml", DASH)]));
        drive.send(Command::Wear { gear: Gear { helmet: false, ..Gear::default() } });
        press(&mut drive, if helmet_on_in_time { 0.0 } else { 0.5 }, 0.0);
        drive.advance(2000).unwrap();
        drive.send(Command::Wear { gear: Gear::default() });
        press(&mut drive, 0.5, 0.0);
        let end = until(&mut drive, 20, |frame| frame.lesson.as_ref().unwrap().state == LessonState::Passed);
        assert_eq!(end.lesson.unwrap().stars.iter().filter(|star| star.is_earned).count(), stars);
        assert!(matches!(events(&drive)[..], [_, JournalEvent::Ended { stars: it, .. }] if it as usize == stars));
    }
}

#[test]
fn a_passenger_is_real_weight() {
    let mut drive = crate::ride("free", &[]);
    let alone = drive.scene().vehicles[0].weight;
    drive.send(Command::Wear { gear: Gear { passenger: true, ..Gear::default() } });
    assert!((drive.scene().vehicles[0].weight - alone - 60.0 * 9.80665).abs() < 1.0);
    assert_eq!((drive.frame().gear.passenger, drive.frame().gear.belt), (Some(true), None));
}

#[test]
fn one_file_translates_the_program_and_its_lessons() {
    let template = translation_template(&skidpad_content::files()).unwrap();
    assert!(template.contains("Load the truck") && template.contains("[page"));
    let text = template.replace("Hold {forward} to ride.", "Halte {forward}.") + "Dash = 'Spurt'\n";
    let files = files(&[("dash.toml", DASH), ("de.toml", &text)]);
    let mut drive = start(&Setup { person: true, text: Some("de.toml".to_owned()), ..setup("dash.toml", &[]) }, &files);
    assert_eq!(drive.warnings(), [""; 0]);
    drive.send(Command::Prefer { metric: true, debriefs: true });
    let frame = until(&mut drive, 1, |frame| frame.phone.hint.is_some());
    assert_eq!(
        (frame.phone.hint.unwrap().as_str(), frame.lesson.unwrap().title.as_str()),
        ("Halte {forward}.", "Spurt")
    );
    assert_eq!(frame.phone.messages[0].text, "Keep under 24 km/h, {you}.");
}

#[test]
fn commands_in_any_order_do_no_harm_and_replay_alike() {
    let seeds = std::env::var("SKIDPAD_SEEDS").map_or(1, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let (mut drive, mut twin, mut state) = (lesson("house-jump"), lesson("house-jump"), seed);
        let lessons = drive.scene().lessons;
        let mut draw = |count: usize| {
            state = u64::wrapping_mul(state, 6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) as usize % count
        };
        for _ in 0..150 {
            let side = [-1.0, 0.0, 0.0, 1.0];
            let command = match draw(24) {
                0 => Command::StartLesson { name: lessons[draw(lessons.len())].name.clone() },
                1 => [Command::Reset, Command::Retry, Command::Leave][draw(3)].clone(),
                2 => Command::Wear { gear: Gear { helmet: draw(2) == 0, belt: draw(2) == 0, passenger: draw(2) == 0 } },
                3 | 4 => Command::Choose { option: ["take", "decline", "?"][draw(3)].to_owned() },
                5 | 6 => Command::Rewind { held: draw(4) == 0 },
                7..=9 => Command::Continue,
                10 => Command::Seek { seconds: [f64::NAN, 1.0, 1e9][draw(3)] },
                11 => Command::Prefer { metric: draw(2) == 0, debriefs: draw(3) > 0 },
                _ => Command::Input {
                    input: Input { forward: 1.0, steer: side[draw(4)], lean: side[draw(4)], ..Input::default() },
                },
            };
            let ticks = [0, 3, 400, 2500][draw(4)];
            for drive in [&mut drive, &mut twin] {
                drive.send(command.clone());
                drive.advance(ticks).unwrap();
            }
            // Only one of the two is looked at, which must make no difference.
            let (frame, scene) = (drive.frame(), drive.scene());
            let findings = (ticks == 3).then(|| drive.debrief()).flatten().map(|(findings, _)| findings);
            assert!(findings.iter().flat_map(|it| &it.sentences).all(|it| !it.contains('{')), "{findings:?}");
            assert_eq!(frame.vehicles[0].current.len(), scene.vehicles[0].outline.bodies.len(), "after {command:?}");
            assert!(frame.props.iter().all(|prop| (prop.index as usize) < scene.props.len()));
            assert!(frame.phone.messages.iter().all(|message| message.from != "Skidpad"), "{:?}", frame.phone);
        }
        assert!(drive.crashes() > 0, "seed {seed}");
        assert_eq!(drive.report(), twin.report(), "seed {seed}");
    }
}
