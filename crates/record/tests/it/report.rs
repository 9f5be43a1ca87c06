use crate::*;
use skidpad_spec::Text;

fn page(header: &Header, entries: &[(u64, Entry)], damage: Option<&str>) -> String {
    let mut report = HtmlReport::new(header);
    entries.iter().for_each(|(_, entry)| report.write(entry));
    let command = page::command_line("run", &header.setup);
    let setup = page::Provenance { command, release: header.release.clone(), ..Default::default() };
    report.finish(&Text::load(&skidpad_content::files(), None).unwrap(), &Glossary::default(), &setup, damage)
}

#[track_caller]
fn assert_holds(page: &str, words: &[&str]) {
    let body = page.split_once("<body>").unwrap().1;
    words.iter().for_each(|words| assert!(body.contains(words), "no `{words}`"));
}

#[test]
fn a_crash_is_told_shown_mapped_and_plotted() {
    let page = page(&header(), &run(10), None);
    assert_holds(&page, &["<b>Failed</b>Rolled", "The crash, 10.0 s in", "Too fast.", "4&nbsp;km/h", "20&nbsp;m"]);
    assert_holds(&page, &[r#"class="clip""#, r#"class="hit""#, r#"id="speed""#, r#"id="loads""#]);
    assert!(!page.contains("http://") && !page.contains("https://") && !page.contains("NaN"));
}

#[test]
fn without_a_crash_it_shows_the_closest_call_and_says_why_it_stops() {
    let mut entries = run(10);
    entries.truncate(entries.len() - 3);
    let Entry::Still(still) = &mut entries[205].1 else { panic!() };
    still.margin = 0.37;
    let page = page(&header(), &entries, Some("it is cut off"));
    assert_holds(&page, &["The closest call", "37% of the margin", r#"class="clip""#, "shown: it is cut off."]);
}

#[test]
fn a_stretch_that_is_ridden_again_counts_twice_and_the_rewind_not_at_all() {
    let back = (0..100).rev().map(|step| (0, Entry::Still(still(1.0 + 0.04 * f64::from(step)).into())));
    let again =
        run(3).into_iter().filter(|(tick, it)| *tick >= 1000 && matches!(it, Entry::Still(_) | Entry::Channels(_)));
    let entries = Vec::from_iter(run(5).into_iter().chain(back).chain(again));
    assert_holds(&page(&header(), &entries, None), &["<dd>7.0&nbsp;s", "<dd>14&nbsp;m"]);
}

#[test]
fn a_long_ride_makes_a_page_of_bounded_size() {
    let [short, long] = [100, 1200].map(|seconds| page(&header(), &run(seconds), None).len());
    assert!(long < 2 * short, "{short} and {long} bytes");
}

#[test]
fn what_users_wrote_stays_text() {
    const BAD: &str = "</script><b id=\"x\">=1+1";
    let (mut header, mut entries) = (header(), run(1));
    (header.setup, header.release) = (json!({ BAD: BAD, "driver": BAD }), BAD.into());
    header.channels[1].name = format!("wheel.{BAD}.fz");
    for (_, entry) in &mut entries {
        match entry {
            Entry::Scene(scene) => {
                [scene.title, scene.world, scene.vehicle.figure.name] = [BAD; 3].map(String::from);
                let group = json!({ "body": "box", "paint": "own", "balls": [{ "at": [0, 0, 0], "size": [1, 1, 1] }] });
                scene.vehicle.figure.look = json!({ "paints": { "own": { "color": BAD } }, "group": { "all": group } });
            }
            Entry::Findings(it) => {
                (it.title, it.sentences, it.remarks) = (BAD.into(), vec![BAD.into()], vec![BAD.into()])
            }
            Entry::Report(it) => {
                (it.outcome, it.digest, it.metrics) = (BAD.into(), BAD.into(), [(BAD.into(), Some(1.0))].into())
            }
            _ => {}
        }
    }
    let page = page(&header, &entries, Some(BAD));
    assert!(!page.contains("<b id") && page.matches("&lt;/script&gt;&lt;b id=&quot;x&quot;&gt;").count() > 12);
}
