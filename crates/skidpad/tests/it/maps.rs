//! From a map file to driving.

use crate::Desk;

/// A street 450 m long at 60 degrees north, with a house beside it.
const STREET: &str = r#"<osm version="0.6">
<node id="1" lat="60" lon="26.996"/><node id="2" lat="60" lon="27.004"/>
<node id="3" lat="60.0002" lon="27"/><node id="4" lat="60.0002" lon="27.0003"/><node id="5" lat="60.0003" lon="27"/>
<way id="7"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/><tag k="name" v="Mill &lt;b&gt; Lane"/></way>
<way id="8"><nd ref="3"/><nd ref="4"/><nd ref="5"/><nd ref="3"/><tag k="building" v="house"/></way>
</osm>"#;
const PLATEAU: &str = "ncols 2\nnrows 2\nxllcorner 26.99\nyllcorner 59.99\ncellsize 0.01\n700 700\n700 700\n";

#[test]
fn check_gives_a_maps_facts_or_names_the_way_at_fault() {
    let desk = Desk::new();
    desk.write("street.osm", STREET);
    let facts = desk.json("check street.osm");
    assert_eq!((facts["kind"].as_str(), facts["buildings"].as_u64()), (Some("map"), Some(1)));
    // A degree of longitude is 55,800 m there.
    assert!((facts["drivable_length"].as_f64().unwrap() - 446.4).abs() < 0.01, "{facts}");
    desk.write("street.osm", STREET.replace(r#"ref="2""#, r#"ref="two""#));
    desk.assert_refuses("run free --world street.osm", &["street.osm:4", "way 7"]);
}

#[test]
fn a_recording_holds_its_map_and_its_report_credits_it() {
    let desk = Desk::new();
    desk.write("street.osm", STREET);
    desk.write("plateau.asc", PLATEAU);
    let choices = "--vehicle sedan --set world.ground.file=plateau.asc --driver careful --duration 25";
    desk.output(&format!("run street.osm {choices} --out run.mcap --out run.csv"));
    assert!(desk.channel("run.csv", "z").iter().all(|z| (700.0..701.5).contains(z)));
    ["street.osm", "plateau.asc"].iter().for_each(|name| std::fs::remove_file(desk.path(name)).unwrap());
    desk.output("replay run.mcap --verify");
    desk.output("replay run.mcap --out run.html");
    let report = desk.read("run.html");
    for part in ["© OpenStreetMap contributors", r#"class="street""#, r#"class="building""#, "Mill &lt;b&gt; Lane"] {
        assert!(report.contains(part), "the report lacks {part}");
    }
}
