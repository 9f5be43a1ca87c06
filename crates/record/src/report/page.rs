//! The order of a run's page. A lesson's leads with its crashes; an engineer's with its metrics and its own plots.

use super::words::{KMH, MPH, Words, escape};
use super::{Glossary, HtmlReport, Incident, map, plots};
use crate::page::{Cell, Page, Provenance, Table, tiles};
use crate::{Curve, Report};

/// So many stand at the top of a maneuver's page.
const MAIN_METRICS: usize = 4;

pub fn render(
    run: &HtmlReport,
    words: &Words,
    glossary: &Glossary,
    setup: &Provenance,
    damage: Option<&str>,
) -> String {
    let study = &run.header.study;
    let glossary = &glossary.clone().led_by(&study.description);
    let kicker = words.plain(if study.is_test { "test_heading" } else { "heading" });
    let mut page = Page::new(&kicker, run.scene.as_ref().map_or("", |scene| &scene.title), &subjects(run, words));
    page.verdict = verdict(run, words);
    if let Some(damage) = damage {
        page.html(&format!(r#"<p class="notice">{}</p>"#, words.say("damaged", &[("damage", &damage)])));
    }
    let warnings = [&study.warnings[..], &run.analysis.warnings].concat();
    let crashes: String = run.incidents.iter().map(|incident| incident_section(run, incident, words)).collect();
    let map = format!("<section>{}</section>", map::render(run, words));
    if study.is_test {
        page.remark(&study.description);
        page.warnings(&warnings);
        match run.report.as_ref().filter(|_| !study.plots.is_empty()) {
            Some(Report { metrics, .. }) => {
                let main = glossary.terms(metrics.keys()).into_iter().take(MAIN_METRICS);
                page.figures(
                    main.map(|it| (it.name.replace('_', " "), it.unit.amount(metrics[&it.name].unwrap_or(f64::NAN)))),
                );
            }
            None => page.html(&figures(run, words)),
        }
        own_plots(run, words, &mut page);
        metrics(run, words, glossary, &mut page);
        page.html(&crashes);
        plots::add(run, words, &mut page);
        // A maneuver plots its path itself, where that matters.
        page.html(if study.plots.is_empty() { &map } else { "" });
    } else {
        page.html(&[figures(run, words), crashes, closest_call(run, words), map].concat());
        own_plots(run, words, &mut page);
        plots::add(run, words, &mut page);
        metrics(run, words, glossary, &mut page);
        page.warnings(&warnings);
    }
    page.setup(&Provenance { digest: run.report.as_ref().map(|it| it.digest.clone()), ..setup.clone() }, words.0);
    let has_clip = run.crashes > 0 || !study.is_test;
    page.finish_in(&words.get("language"), if has_clip { include_str!("clip.js") } else { "" })
}

/// The vehicle, the world and who drove.
fn subjects(run: &HtmlReport, words: &Words) -> String {
    let setup = &run.header.setup;
    let driver = match setup["driver"].as_str() {
        Some(driver) => Some(driver),
        None if setup["inputs"].is_string() => Some("inputs"),
        None if setup["person"] == true => Some("person"),
        // A maneuver works the controls itself.
        None => (!run.header.study.is_test).then_some("nobody"),
    };
    let scene = run.scene.iter().flat_map(|scene| [&scene.vehicle.figure.name, &scene.world]);
    scene.cloned().chain(driver.map(|driver| words.name("driver", driver))).collect::<Vec<_>>().join(" · ")
}

fn verdict(run: &HtmlReport, words: &Words) -> Option<[String; 3]> {
    // A person's ride never fails for good: it is saved wherever it has got to.
    let is_decided = |report: &&Report| run.header.setup["person"] != true || report.outcome == "passed";
    let report = run.report.as_ref().filter(is_decided)?;
    let told = run.incidents.iter().rfind(|incident| Some(&incident.crash.cause) == report.cause.as_ref());
    let cause = told.and_then(|incident| Some(&incident.findings.as_ref()?.title)).or(report.cause.as_ref());
    Some([report.outcome.clone(), words.name("outcome", &report.outcome), cause.cloned().unwrap_or_default()])
}

fn metrics(run: &HtmlReport, words: &Words, glossary: &Glossary, page: &mut Page) {
    let Some(Report { metrics, .. }) = run.report.as_ref().filter(|it| !it.metrics.is_empty()) else { return };
    let mut table = Table::new(["name", "value", "unit", "meaning"].map(|key| words.plain(&format!("metric.{key}"))));
    for term in glossary.terms(metrics.keys()) {
        let value = Cell::Number(term.unit.number(metrics[&term.name].unwrap_or(f64::NAN)));
        table.rows.push(vec![Cell::Code(term.name), value, Cell::Text(term.unit.name), Cell::Remark(term.meaning)]);
    }
    page.heading(&words.plain("metric.title"));
    page.table(&table);
}

fn own_plots(run: &HtmlReport, words: &Words, page: &mut Page) {
    let charts = Vec::from_iter(run.analysis.curves.iter().map(Curve::chart).chain(run.plotter.charts()));
    if !charts.is_empty() {
        page.heading(&words.plain("plot.own"));
        page.charts(&charts);
    }
}

fn speed(speed: f64, words: &Words) -> String {
    // A rover's would round to nothing.
    let decimals = (speed > 0.0 && speed < 1.0).into();
    format!(
        "{} <small>{}</small>",
        words.amount("kmh", speed * KMH, decimals),
        words.amount("mph", speed * MPH, decimals)
    )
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
    let is_shown =
        |key: &str| !run.header.study.is_test || key != "least_margin" && (key != "crashes" || run.crashes > 0);
    let figures = figures.into_iter().filter(|(key, _)| is_shown(key));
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
