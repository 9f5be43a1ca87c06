//! Tests of `skidpad-study`.

use skidpad_spec::{Files, Result};
use skidpad_study::{Answer, Order, Outcome, Record, Step, Study, table};
use std::collections::BTreeMap;

const STUDY: &str = r#"
kind = "study"
title = "Tires"

[every]
scenario = "proving-ground"
set.vehicle.model = "9dof"
ask = ["steering", "ssq", "remarks"]

[[condition]]
name = "own"
set.vehicle = { model = "14dof", tire = "tires/mine.tir" }

[[condition]]
name = "warm-up"
practice = true
ask = []

[[condition]]
name = "linear"
set = { "vehicle.tire" = "linear", "start.speed" = -2, "title" = "true" }
"#;

fn load(text: &str) -> Result<Study> {
    let mut files = Files::default();
    files.insert("lab/study.toml", text.as_bytes());
    Study::load(&files, "lab/study.toml")
}

/// The same step of every scale, counted from its first.
fn answers(step: &Step, chosen: i32) -> BTreeMap<String, Answer> {
    let Step::Questions { questionnaires, .. } = step else { panic!("{step:?}") };
    let mut answers = BTreeMap::new();
    for sheet in questionnaires {
        let answer = match sheet.scale.is_empty() {
            true => Answer::Text("=1+1, \"or so\"".to_owned()),
            false => Answer::Number((sheet.first + chosen).into()),
        };
        answers.extend(sheet.question.iter().map(|it| (format!("{}.{}", sheet.name, it.name), answer.clone())));
    }
    answers
}

#[test]
fn a_latin_square_balances_places_and_neighbors() {
    for count in 2..=9 {
        let period = Order::LatinSquare.period(count).unwrap();
        let (mut places, mut neighbors) = (BTreeMap::new(), BTreeMap::new());
        // Any whole number of rounds will do.
        for order in (period..2 * period).map(|participant| Order::LatinSquare.of(count, participant, 0)) {
            order.iter().enumerate().for_each(|(place, it)| *places.entry((place, *it)).or_insert(0) += 1);
            order.windows(2).for_each(|pair| *neighbors.entry((pair[0], pair[1])).or_insert(0) += 1);
        }
        assert_eq!((places.len(), neighbors.len()), (count * count, count * (count - 1)));
        assert!(places.values().chain(neighbors.values()).all(|times| *times == period / count), "{count}");
    }
}

#[test]
fn random_orders_are_all_equally_likely() {
    let mut times = BTreeMap::new();
    (0..6000).for_each(|participant| *times.entry(Order::Random.of(3, participant, 5)).or_insert(0) += 1);
    assert!(times.len() == 6 && times.values().all(|it| (880..1120).contains(it)), "{times:?}");
}

#[test]
fn a_condition_lies_over_what_every_one_has() {
    let study = load(STUDY).unwrap();
    assert_eq!(study.conditions[0].ride.set, ["vehicle.model=14dof", "vehicle.tire=lab/tires/mine.tir"]);
    let set = ["vehicle.model=9dof", "vehicle.tire=linear", "start.speed=-2", "title=\"true\""];
    assert_eq!(study.conditions[2].ride.set, set);
    assert_eq!([0, 1].map(|it| study.order_of(it).join(" ")), ["warm-up own linear", "warm-up linear own"]);
}

#[test]
fn a_participant_goes_on_from_any_step_into_one_table() {
    let study = load(STUDY).unwrap();
    let mut record = Record::begin(&study, "P1", &[]).unwrap();
    let stored = |record: &Record| Record::read("record.json", &record.to_json(), &study).unwrap();
    assert!(record.end_drive(&study, 2, String::new()).is_err() && record.end_drive(&study, 0, String::new()).is_err());
    for number in 1..=3 {
        assert!(matches!(stored(&record).step(&study), Step::Drive { drive, of: 3, .. } if drive == number));
        record.end_drive(&study, number, "2030-01-01T00:00:00Z".to_owned()).unwrap();
        assert!(record.end_drive(&study, number, String::new()).is_err());
        record = stored(&record);
        if number > 1 {
            let step = record.step(&study);
            assert!(record.answer(&study, number, &answers(&step, 4)).unwrap_err().to_string().contains("discomfort"));
            assert!(record.answer(&study, number, &BTreeMap::new()).is_err());
            record.answer(&study, number, &answers(&step, if number == 2 { 3 } else { 0 })).unwrap();
        }
    }
    assert_eq!(stored(&record).step(&study), Step::Done);
    record.drives[1].outcome = Some(Outcome { metrics: [("lap_time".to_owned(), 61.5)].into(), ..Outcome::default() });

    let bytes = table(&[record]);
    let rows: Vec<BTreeMap<String, String>> =
        csv::Reader::from_reader(&*bytes).deserialize().map(|it| it.unwrap()).collect();
    let column = |name: &str| Vec::from_iter(rows.iter().map(|row| row[name].as_str()));
    assert_eq!(column("condition"), ["warm-up", "own", "linear"]);
    assert_eq!(column("set.start.speed"), ["", "", "-2"]);
    assert_eq!(column("lap_time"), ["", "61.5", ""]);
    assert_eq!(column("answer.steering.overall"), ["", "1", "-2"]);
    assert_eq!(column("answer.remarks.text")[1], "'=1+1, \"or so\"");
    // The published maxima.
    for (score, most) in
        [("nausea", "200.34"), ("oculomotor", "159.18"), ("disorientation", "292.32"), ("total", "235.62")]
    {
        assert_eq!(column(&format!("answer.ssq.{score}_score")), ["", most, "0"]);
    }
}

#[test]
fn whoever_replaces_a_dropout_gets_their_order() {
    let study = load(STUDY).unwrap();
    let mut records = Vec::new();
    for name in ["a", "b", "c"] {
        records.push(Record::begin(&study, name, &records).unwrap());
    }
    let dropout = records.remove(1);
    assert_eq!(Record::begin(&study, "d", &records).unwrap().order, dropout.order);
    assert!(["", "../a", "a b", "-a"].iter().all(|name| Record::begin(&study, name, &[]).is_err()));
    let changed = load(&STUDY.replace("name = \"own\"", "name = \"mine\"")).unwrap();
    assert!(Record::read("r.json", &dropout.to_json(), &changed).unwrap_err().to_string().contains("yet to do `own`"));
}

#[test]
fn mistakes_are_named_with_their_line() {
    let own = "[[questionnaire]]\nname = 'q'\ntitle = 'Q'\nquestion = [{ name = 'a', text = 'A' }]\n";
    for (text, expected) in [
        (STUDY.replace("\"ssq\"", "\"sqq\""), "`ssq`"),
        (STUDY.replace("\"linear\"\n", "\"OWN\"\n"), "two conditions"),
        (STUDY.replace("name = \"own\"", ""), "needs a `name`"),
        (STUDY.replace("practice", "practise"), "`practice`"),
        (STUDY.replace("name = \"own\"", "name = 'own'\nvolume = 6"), "it is 6 dB"),
        (format!("{STUDY}{own}scale = ['1']"), "2 to 21"),
        (format!("{STUDY}{own}score = [{{ name = 's', weight = 1, of = ['a'] }}]"), "with a scale"),
    ] {
        let error = load(&text).unwrap_err().to_string();
        assert!(error.contains(expected) && error.contains("lab/study.toml:"), "{error}");
    }
}
