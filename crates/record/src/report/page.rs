//! The page around the pictures.

use super::words::{KMH, MPH, Words, escape, number};
use super::{HtmlReport, Incident, map, plots};
use crate::Report;
use serde_json::Value;

/// Nothing is ever fetched, whatever a recording holds.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn render(run: &HtmlReport, words: &Words, damage: Option<&str>) -> String {
    let title = escape(run.scene.as_ref().map_or("", |scene| &scene.title));
    let notice =
        damage.map(|damage| format!(r#"<p class="notice">{}</p>"#, words.say("damaged", &[("damage", &damage)])));
    let incidents: String = run.incidents.iter().map(|incident| incident_section(run, incident, words)).collect();
    format!(
        r#"<!doctype html>
<html lang="{language}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title} · {heading}</title><link rel="icon" href="data:,">
<style>{style}</style></head>
<body><header><div><p class="kicker">{heading}</p><h1>{title}</h1><p>{subjects}</p></div>{outcome}</header>
<main>{notice}{figures}
{incidents}{closest}
<section>{map}</section>
<section><h2>{plots_title}</h2>{plots}</section>
{details}</main>
<script>{script}</script></body></html>
"#,
        language = words.get("language"),
        heading = words.get("heading"),
        style = include_str!("page.css"),
        subjects = subjects(run, words),
        outcome = outcome(run, words),
        notice = notice.unwrap_or_default(),
        figures = figures(run, words),
        closest = closest_call(run, words),
        map = map::render(run, words),
        plots_title = words.get("plot.title"),
        plots = plots::render(run, words),
        details = details(run, words),
        script = include_str!("clip.js"),
    )
}

/// The vehicle, the world and who drove.
fn subjects(run: &HtmlReport, words: &Words) -> String {
    let setup = &run.header.setup;
    let driver = match setup["driver"].as_str() {
        Some(driver) => driver,
        None if setup["inputs"].is_string() => "inputs",
        None if setup["person"] == true => "person",
        None => "nobody",
    };
    let scene = run.scene.iter().flat_map(|scene| [&scene.vehicle.figure.name, &scene.world]);
    scene.map(|name| escape(name)).chain([words.name("driver", driver)]).collect::<Vec<_>>().join(" · ")
}

fn outcome(run: &HtmlReport, words: &Words) -> String {
    // A person's ride never fails for good: it is saved wherever it has got to.
    let is_decided = |report: &&Report| run.header.setup["person"] != true || report.outcome == "passed";
    let Some(report) = run.report.as_ref().filter(is_decided) else { return String::new() };
    let told = run.incidents.iter().rfind(|incident| Some(&incident.crash.cause) == report.cause.as_ref());
    let (class, sign) = match report.outcome.as_str() {
        "passed" => ("passed", "M-9 0l6 7l12 -14"),
        "failed" => ("failed", "M-7 -7l14 14m0 -14l-14 14"),
        _ => ("finished", "M-6 10v-19h14l-4 5l4 5h-14"),
    };
    let cause = told.and_then(|incident| Some(&incident.findings.as_ref()?.title)).or(report.cause.as_ref());
    format!(
        r#"<p class="outcome {class}"><svg viewBox="-14 -14 28 28"><path d="{sign}"/></svg><span><b>{}</b>{}</span></p>"#,
        words.name("outcome", &report.outcome),
        escape(cause.map_or("", String::as_str)),
    )
}

fn speed(speed: f64, words: &Words) -> String {
    format!("{} <small>{}</small>", words.amount("kmh", speed * KMH, 0), words.amount("mph", speed * MPH, 0))
}

fn tiles(class: &str, tiles: impl IntoIterator<Item = (String, String)>) -> String {
    let tiles = tiles.into_iter().map(|(name, value)| format!("<div><dt>{name}</dt><dd>{value}</dd></div>"));
    format!(r#"<dl class="{class}">{}</dl>"#, tiles.collect::<String>())
}

fn figures(run: &HtmlReport, words: &Words) -> String {
    let least = run.closest.as_ref().map_or(1.0, |(margin, _)| f64::from(margin.max(0.0)));
    let figures = [
        ("time", words.amount("seconds", run.length, 1)),
        ("distance", words.amount("meters", run.track.distance, 0)),
        ("top_speed", speed(run.top_speed, words)),
        ("least_margin", words.amount("percent", 100.0 * least, 0)),
        ("crashes", run.crashes.to_string()),
    ];
    tiles("figures", figures.map(|(key, value)| (words.get(&format!("figure.{key}")), value)))
}

fn incident_section(run: &HtmlReport, incident: &Incident, words: &Words) -> String {
    let Incident { number, at, crash, findings, clip, .. } = incident;
    let key = if run.crashes == 1 { "crash.only" } else { "crash.numbered" };
    let when = words.say(key, &[("number", number), ("seconds", &format!("{at:.1}"))]);
    let title = escape(findings.as_ref().map_or(&crash.cause, |findings| &findings.title));
    let told = findings.as_ref().map(|findings| {
        let paragraphs = |class: &str, sentences: &[String]| {
            sentences
                .iter()
                .map(|sentence| format!(r#"<p class="{class}">{}</p>"#, escape(sentence)))
                .collect::<String>()
        };
        let speeds = [("crash.speed", Some(findings.speed)), ("crash.safer_speed", findings.safer_speed)];
        let speeds = speeds.into_iter().filter_map(|(key, value)| Some((words.get(key), speed(value?, words))));
        let (sentences, remarks) =
            (paragraphs("sentence", &findings.sentences), paragraphs("remark", &findings.remarks));
        format!(r#"<div class="told"><div>{sentences}{remarks}</div>{}</div>"#, tiles("speeds", speeds))
    });
    let clip = clip.as_ref().map(|clip| clip.render(&run.ground, words));
    format!(
        r#"<section class="incident"><p class="kicker">{when}</p><h2>{title}</h2>{}{}</section>"#,
        told.unwrap_or_default(),
        clip.unwrap_or_default()
    )
}

fn closest_call(run: &HtmlReport, words: &Words) -> String {
    let Some((margin, clip)) = run.closest.as_ref().filter(|_| run.crashes == 0) else { return String::new() };
    format!(
        r#"<section class="incident"><p class="kicker">{}</p><h2>{}</h2><p class="sentence">{}</p>{}</section>"#,
        words.get("closest.kicker"),
        words.get("closest.title"),
        words.say("closest.sentence", &[("percent", &(100.0 * margin.max(0.0)).round())]),
        clip.render(&run.ground, words),
    )
}

/// What an engineer needs to cite the run, or to run it again.
fn details(run: &HtmlReport, words: &Words) -> String {
    let table = |key: &str, rows: Vec<(String, String)>| {
        let cells =
            rows.iter().map(|(name, value)| format!("<tr><th>{}</th><td>{}</td></tr>", escape(name), escape(value)));
        let cells: String = cells.collect();
        if rows.is_empty() { cells } else { format!("<div><h3>{}</h3><table>{cells}</table></div>", words.get(key)) }
    };
    let options = run.header.setup.as_object().into_iter().flatten().flat_map(|(name, value)| {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let given = values.iter().filter(|value| !matches!(value, Value::Null | Value::Bool(_)));
        given.map(move |value| (name.clone(), value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
    });
    let identity = [("release", Some(&run.header.release)), ("digest", run.report.as_ref().map(|it| &it.digest))];
    let identity = identity.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?.clone())));
    let metrics = run.report.iter().flat_map(|report| &report.metrics);
    let metrics = metrics.filter_map(|(name, value)| Some((name.clone(), number((*value)?).to_string())));
    let tables =
        [table("details.setup", options.chain(identity).collect()), table("details.metrics", metrics.collect())];
    format!(r#"<section class="details">{}</section>"#, tables.concat())
}
