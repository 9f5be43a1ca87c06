//! The `skidpad` crate, used as a Rust program would use it.

use crate::Desk;
use skidpad::{Error, Outcome, Setup};

fn stop() -> Setup {
    Setup::new("braking").vehicle("utv").set("start.speed=36 km/h")
}

#[test]
fn a_run_in_pieces_and_its_clone_report_what_the_command_line_does() {
    let mut run = stop().start().unwrap();
    run.advance(0.25).unwrap();
    let mut twin = run.clone();
    let index = run.channel_names().position(|name| name == "speed").unwrap();
    assert_eq!(run.channel("speed"), Some(run.sample()[index]));
    assert_eq!((run.channel("time"), run.channel("sped")), (Some(0.25), None));

    let report = run.finish().unwrap();
    assert!(run.has_ended() && !twin.has_ended());
    twin.advance(f64::INFINITY).unwrap();
    assert!(twin.has_ended());
    assert_eq!(twin.finish().unwrap(), report);

    let typed = Desk::new().json("run braking --vehicle utv --set start.speed=36km/h");
    assert_eq!((report.outcome, &typed["outcome"]), (Outcome::Finished, &"finished".into()));
    assert_eq!(typed["digest"], report.digest);
    assert_eq!(typed["metrics"]["distance"], report.metrics["distance"]);
}

#[test]
fn a_report_says_why_a_metric_is_left_out() {
    let report = Setup::new("step-steer").duration(0.1).start().unwrap().finish().unwrap();
    assert!(!report.warnings.is_empty(), "{report:?}");
}

#[test]
fn bad_input_is_refused_and_leaves_the_run_as_it_was() {
    let refusal = stop().set("start.sped=1").start().unwrap_err();
    assert!(matches!(&refusal, Error::BadInput(why) if why.contains("did you mean `speed`")), "{refusal}");

    let mut run = stop().start().unwrap();
    for seconds in [-1.0, f64::NAN] {
        assert!(matches!(run.advance(seconds), Err(Error::BadInput(_))), "{seconds}");
    }
    assert_eq!(run.channel("time"), Some(0.0));
}
