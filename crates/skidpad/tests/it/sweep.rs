use serde_json::Value;

use crate::Desk;

#[test]
fn rows_are_in_order_and_the_same_as_single_runs() {
    let desk = Desk::new();
    let rows = desk.json("sweep braking --vary vehicle=utv,quad --vary start.speed=5,30km/h --out a.csv --out a.html");
    let cases = [("utv", "5"), ("utv", "30km/h"), ("quad", "5"), ("quad", "30km/h")];
    assert_eq!(rows.as_array().unwrap().len(), cases.len());
    for (index, (vehicle, speed)) in cases.into_iter().enumerate() {
        let (row, single) =
            (&rows[index], desk.json(&format!("run braking --vehicle {vehicle} --set start.speed={speed}")));
        assert!(row["vary"]["vehicle"] == vehicle && row["vary"]["start.speed"] == speed, "{row}");
        assert!(single.as_object().unwrap().iter().all(|(key, value)| row[key] == *value), "{row} and {single}");
        assert_eq!(desk.channel("a.csv", "distance")[index], single["metrics"]["distance"].as_f64().unwrap());
    }
    let page = desk.read("a.html");
    assert!(page.contains("<title>quad, 30km/h</title>") && page.contains(r#"aria-label="distance""#));
    assert!(page.contains("skidpad sweep braking --vary vehicle=utv,quad") && !page.contains("://"));
}

#[test]
fn a_run_that_fails_has_its_row_and_loses_no_other() {
    let desk = Desk::new();
    let arguments = "sweep braking --vary vehicle==<b>,quad,lost.toml --json --out a.csv --out a.html";
    let output = desk.command(arguments).output().unwrap();
    let rows: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &rows[0]["cause"]), (Some(2), &"bad-input".into()));
    assert!(rows[1]["metrics"]["distance"].is_number() && rows[1]["error"].is_null());
    assert!(rows[2]["error"].as_str().unwrap().contains("no such file"));
    assert!(desk.read("a.csv").lines().nth(1).unwrap().starts_with("'=<b>,failed,bad-input"));
    assert!(desk.read("a.html").contains("=&lt;b&gt;") && !desk.read("a.html").contains("=<b>"));
}

#[test]
fn a_mistake_that_all_runs_share_is_found_first() {
    let desk = Desk::new();
    desk.write("in.csv", "time,throttle\n0,1");
    desk.assert_refuses("sweep braking --vary start.sped=1,2 --out a.csv", &["did you mean `speed`"]);
    desk.assert_refuses("sweep braking --vary start.speed=1,,2", &["KEY=A,B,C"]);
    desk.assert_refuses("sweep braking --vary seed=1 --vary seed=2", &["twice"]);
    desk.assert_refuses("sweep braking --vary seed=1 --plot rol", &["did you mean `roll`"]);
    desk.assert_refuses("sweep braking --vary seed=1 --out a.mcap", &[".csv", ".html"]);
    desk.assert_refuses("sweep free --vary inputs=in.csv --out in.csv", &["reads that file"]);
    assert_eq!(desk.names(), ["in.csv"]);
}

#[test]
fn many_runs_make_few_lines() {
    let desk = Desk::new();
    let speeds = Vec::from_iter((1..=30).map(|speed| speed.to_string())).join(",");
    let table =
        desk.output(&format!("sweep free --duration 0.05 --vary start.speed={speeds} --plot speed --out a.svg"));
    assert_eq!(table.matches("finished").count(), 30);
    let picture = desk.read("a.svg");
    assert!(picture.matches("<title>").count() == 12 && picture.contains("<title>speed 30</title>"));
}

#[test]
fn a_maneuvers_report_has_its_metrics_its_plots_and_its_setup_and_comes_again_from_its_recording() {
    let desk = Desk::new();
    desk.write("mine.toml", "base = 'sedan'\nmodel = '7dof'");
    let report =
        desk.json("run constant-radius --vehicle mine.toml --set maneuver.up_to=0.45g --out a.html --out a.mcap");
    desk.output("replay a.mcap --verify --out b.html");
    let page = desk.read("a.html");
    assert!(page == desk.read("b.html"));
    let command = "skidpad run constant-radius --vehicle mine.toml --set maneuver.up_to=0.45g";
    for words in
        ["understeer_gradient", "deg/g", "<h2 class=\"part\">Results", command, "mine.toml · ", "model = &quot;7dof"]
    {
        assert!(page.contains(words), "no {words}");
    }
    assert!(page.contains(report["digest"].as_str().unwrap()));
}

#[test]
fn a_channel_of_a_vehicle_with_a_capital_in_its_name_is_not_taken_for_a_title() {
    let desk = Desk::new();
    desk.write("two.toml", "base = 'free'\n[[other]]\nname = 'Lead'\nvehicle = 'quad'\nstart = { x = 10 }\n");
    desk.output("sweep two.toml --vary seed=1,2 --duration 0.1 --plot Lead/speed --out both.svg");
    assert!(desk.read("both.svg").contains("Lead/speed"));
    desk.assert_refuses("sweep two.toml --vary seed=1,2 --plot Lead/sped", &["did you mean `Lead/speed`"]);
}
