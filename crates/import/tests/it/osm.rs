//! OpenStreetMap, on small files made here.

use std::io::Write;

use glam::{DVec2, DVec3};
use skidpad_import::{Facts, Step, load_world, watch_loading, world_document};
use skidpad_road::{Network, Rule, Side, StripKind};
use skidpad_world::{FootprintKind, PlotKind};

use crate::{assert_map_refused, assert_map_survives_damage, assert_near, chart, files};

/// Meters in a degree east and north at 60 degrees of latitude, on WGS84.
const DEGREE: DVec2 = DVec2::new(55_800.0, 111_412.3);

/// A map about a longitude at 60 degrees north, drawn in meters. A point is one node, however many ways use it.
struct Draft {
    longitude: f64,
    nodes: Vec<([i32; 2], &'static str)>,
    rest: String,
}

fn tags(tags: &str) -> String {
    tags.split(',').filter_map(|tag| tag.split_once('=')).map(|(k, v)| format!(r#"<tag k="{k}" v="{v}"/>"#)).collect()
}

impl Draft {
    /// With a street from -200 to 200 m along x.
    fn new(street: &str) -> Self {
        Self { longitude: 27.0, nodes: Vec::new(), rest: String::new() }.way(7, &[[-200, 0], [0, 0], [200, 0]], street)
    }

    fn node(mut self, at: [i32; 2], tags: &'static str) -> Self {
        match self.nodes.iter_mut().find(|node| node.0 == at) {
            Some(node) if !tags.is_empty() => node.1 = tags,
            Some(_) => {}
            None => self.nodes.push((at, tags)),
        }
        self
    }

    fn way(mut self, id: u32, points: &[[i32; 2]], own: &str) -> Self {
        self = points.iter().fold(self, |draft, at| draft.node(*at, ""));
        let node = |at| format!(r#"<nd ref="{}"/>"#, 1 + self.nodes.iter().position(|node| node.0 == at).unwrap());
        self.rest +=
            &format!("<way id=\"{id}\">{}{}</way>\n", String::from_iter(points.iter().copied().map(node)), tags(own));
        self
    }

    fn square(self, id: u32, [x, y]: [i32; 2], half: i32, own: &str) -> Self {
        let corners = [[-1, -1], [-1, 1], [1, 1], [1, -1], [-1, -1]].map(|[u, v]| [x + u * half, y + v * half]);
        self.way(id, &corners, own)
    }

    fn text(&self) -> String {
        let node = |(id, (at, own)): (u32, &([i32; 2], &str))| {
            let DVec2 { x, y } = DVec2::new(self.longitude, 60.0) + DVec2::from(at.map(f64::from)) / DEGREE;
            let x = if x > 180.0 { x - 360.0 } else { x };
            format!("<node id=\"{id}\" lat=\"{y:.7}\" lon=\"{x:.7}\">{}</node>\n", tags(own))
        };
        format!("<osm version=\"0.6\">\n{}{}</osm>", String::from_iter((1..).zip(&self.nodes).map(node)), self.rest)
    }

    fn network(&self) -> Network {
        Network::new(chart("a.osm", self.text()).unwrap().map.layout)
    }
}

/// How many lanes go east, and how many west.
fn lanes_across(network: &Network) -> [usize; 2] {
    [DVec2::X, DVec2::NEG_X].map(|direction| {
        let point = network.lane_at(DVec3::new(-60.0, 0.0, 0.0), direction, StripKind::Driving);
        point.map_or(0, |point| network.abreast(point.lane).count())
    })
}

#[test]
fn tags_give_lanes_directions_and_limits() {
    for (own, lanes, limit) in [
        ("highway=residential,maxspeed=30", [1, 1], Some(30.0 / 3.6)),
        ("highway=primary,lanes=3,lanes:backward=2,maxspeed=25 mph", [1, 2], Some(11.176)),
        ("highway=secondary,oneway=yes,lanes=2,maxspeed=DE:urban", [2, 0], Some(50.0 / 3.6)),
        ("highway=tertiary,oneway=-1,maxspeed=DE:zone30", [0, 1], Some(30.0 / 3.6)),
        ("highway=motorway,maxspeed=none", [2, 0], None),
    ] {
        let network = Draft::new(own).network();
        assert_eq!(lanes_across(&network), lanes, "{own}");
        let point = network.nearest_lane(DVec2::ZERO, |lane| lane.kind == StripKind::Driving).unwrap();
        assert_near([network.lane(point.lane).limit(point.along).unwrap_or(0.0)], [limit.unwrap_or(0.0)], 1e-6);
    }
}

#[test]
fn a_shared_node_is_a_junction_and_a_bridge_passes_over() {
    let crossed = |own| Draft::new("highway=residential").way(8, &[[0, -200], [0, 0], [0, 200]], own);
    let network =
        crossed("highway=residential,name=Fish &amp; Chips Lane").node([0, 0], "highway=traffic_signals").network();
    let lit = network.lanes().filter(|(_, lane)| matches!(lane.controls[..], [(_, Rule::Signal(_))]));
    assert_eq!(lit.filter(|(_, lane)| lane.kind == StripKind::Driving).count(), 4);
    assert!(network.roads.iter().any(|road| road.name == "Fish & Chips Lane"));

    let network = Draft::new("highway=residential")
        .way(8, &[[0, -200], [0, -20]], "highway=primary")
        .way(9, &[[0, -20], [0, 20]], "highway=primary,bridge=yes,layer=1")
        .way(10, &[[0, 20], [0, 200]], "highway=primary")
        .network();
    let mut heights = Vec::new();
    network.spots(DVec2::ZERO, |spot| heights.push(spot.height));
    assert!(matches!(heights[..], [a, b] if (a - b).abs() > 4.5), "{heights:?}");
}

#[test]
fn the_side_of_the_road_goes_by_the_place_or_the_world_file() {
    // Shetland, and Norway across the sea.
    for (longitude, side) in [(-1.3, Side::Left), (5.3, Side::Right)] {
        assert_eq!(Draft { longitude, ..Draft::new("highway=residential") }.network().side, side);
    }
    let text = Draft::new("highway=residential").text();
    let files = files(&[("a.osm", text.as_bytes()), ("w.toml", b"drive_on = 'left'\nmap.file = 'a.osm'")]);
    let world = load_world(&world_document(&files, "w.toml", None).unwrap(), &files).unwrap();
    let point = world.roads().lane_at(DVec3::ZERO, DVec2::X, StripKind::Driving).unwrap();
    assert!(world.roads().lane(point.lane).at(point.along).position.y > 1.0);
    assert!(world.credit().unwrap().contains("OpenStreetMap"));
}

#[test]
fn buildings_get_their_heights_parts_and_courtyards() {
    let mut draft = Draft::new("highway=residential")
        .square(1, [-100, 50], 10, "building=yes,height=12.13 m")
        .square(2, [-50, 50], 10, "building=apartments,building:levels=5")
        .square(3, [0, 50], 5, "building=house,height=20&apos;6&quot;")
        .square(4, [50, 50], 10, "building=church,height=10")
        .square(5, [50, 50], 3, "building:part=yes,height=40")
        .way(11, &[[80, -30], [120, -30], [120, -70]], "")
        .way(12, &[[80, -30], [80, -70], [120, -70]], "")
        .square(13, [100, -50], 10, "");
    let members = [(11, "outer"), (12, "outer"), (13, "inner")]
        .map(|(id, role)| format!(r#"<member type="way" ref="{id}" role="{role}"/>"#));
    draft.rest += &format!(
        r#"<relation id="1">{}{}</relation>"#,
        members.concat(),
        tags("type=multipolygon,building=yes,height=9")
    );
    let buildings = chart("a.osm", draft.text()).unwrap().map.buildings;
    let heights = [[0.0, 12.13], [0.0, 16.6], [0.0, 6.2484], [10.0, 40.0], [0.0, 10.0], [0.0, 9.0]];
    assert_eq!(buildings.len(), heights.len());
    buildings.iter().zip(heights).for_each(|(building, heights)| assert_near(building.heights, heights, 1e-9));
    assert_eq!([2, 3].map(|index| buildings[index].kind), [FootprintKind::House, FootprintKind::Monument]);
    assert_near([area(&buildings[5].outline), area(&buildings[5].courtyards[0])], [1600.0, -400.0], 1.0);
}

fn area(ring: &[DVec2]) -> f64 {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| 0.5 * a.perp_dot(*b)).sum()
}

#[test]
fn parks_trees_and_the_sea_lie_where_they_are_mapped() {
    let draft = Draft::new("highway=residential")
        .square(1, [0, 60], 30, "leisure=park")
        .node([10, 60], "natural=tree")
        .way(2, &[[0, 20], [30, 20]], "natural=tree_row")
        .way(3, &[[-590, -100], [0, -100], [590, -100]], "natural=coastline");
    let map = chart("a.osm", draft.text()).unwrap().map;
    assert_eq!(Vec::from_iter(map.plots.iter().map(|plot| plot.kind)), [PlotKind::Water, PlotKind::Park]);
    assert!(map.plots[0].outline.iter().all(|point| point.y < -99.0) && area(&map.plots[0].outline) > 3e5);
    assert_near([area(&map.plots[1].outline)], [3600.0], 1.0);
    assert_near(map.trees[0].into(), [10.0, 60.0], 0.02);
    assert_eq!(map.trees.len(), 1 + 4);
}

#[test]
fn a_missing_node_cuts_its_way_and_the_date_line_does_not() {
    let length = |text: &str| match chart("a.osm", text).unwrap() {
        skidpad_import::Chart { facts: Facts::Map { drivable_length, .. }, warnings, .. } => {
            (drivable_length, warnings)
        }
        _ => panic!("not a map"),
    };
    let draft = Draft { longitude: 180.0, ..Draft::new("highway=residential") };
    assert_near([length(&draft.text()).0], [400.0], 0.02);
    let (rest, warnings) = length(&draft.text().replace(r#"<nd ref="3"/>"#, r#"<nd ref="99"/><nd ref="3"/>"#));
    assert_near([rest], [200.0], 0.02);
    assert!(warnings[0].contains("way 7"), "{warnings:?}");
}

/// Rises 1 m in 20 to the east and 1 in 50 to the north, with 100 m at `middle`. Its cells are 100 m wide.
fn tilted(middle: DVec2, meter: DVec2) -> String {
    let (corner, cell) = (middle - DVec2::new(1250.0, 850.0) * meter, 100.0 * meter);
    let row = |row: i32| {
        String::from_iter((0..21).map(|column| format!("{} ", 100 + 5 * (column - 12) + 2 * (12 - row)))) + "\n"
    };
    let header =
        format!("ncols 21\nnrows 21\nxllcorner {}\nyllcorner {}\ndx {}\ndy {}\n", corner.x, corner.y, cell.x, cell.y);
    header + &String::from_iter((0..21).map(row))
}

#[test]
fn an_elevation_file_lies_under_the_map_by_its_coordinates() {
    let map = Draft::new("highway=residential").text();
    let world = |grid: String| {
        let world = b"map.file = 'a.osm'\nground.file = 'a.asc'";
        let files = files(&[("a.osm", map.as_bytes()), ("a.asc", grid.as_bytes()), ("w.toml", world)]);
        load_world(&world_document(&files, "w.toml", None).unwrap(), &files)
    };
    // In UTM zone 35 the map lies on the central meridian, 0.9996 times the meridian's 6,654,072.8 m from the equator.
    for grid in
        [tilted(DVec2::new(27.0, 60.0), 1.0 / DEGREE), tilted(DVec2::new(5e5, 6_651_411.2), DVec2::splat(0.9996))]
    {
        let world = world(grid).unwrap();
        for at in [[0.0, 0.0], [120.0, 0.0], [-150.0, 300.0]].map(DVec2::from) {
            assert_near([world.top_at(at.x, at.y).unwrap().z], [100.0 + at.x / 20.0 + at.y / 50.0], 0.25);
        }
        let lane = world.roads().lanes().find(|(_, lane)| lane.length > 300.0).unwrap().1.at(150.0);
        assert_near([lane.grade * lane.direction.x, lane.position.z - lane.position.x / 20.0], [0.05, 100.0], 0.1);
    }
    let message = world(tilted(DVec2::new(28.0, 60.0), 1.0 / DEGREE)).map(drop).unwrap_err().to_string();
    assert!(message.contains("does not cover this map") && message.contains("55 km"), "{message}");
}

#[test]
fn a_grid_in_utm_is_placed_far_from_its_zones_meridian_too() {
    // The CN Tower, at 43.642567° N and 79.387139° W, is at 630,084 m east and 4,833,438 m north in zone 17.
    let map = r#"<osm><node id="1" lat="43.642567" lon="-79.388139"/><node id="2" lat="43.642567" lon="-79.386139"/>
        <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/></way></osm>"#;
    let (grid, world) =
        (tilted(DVec2::new(630_084.0, 4_833_438.0), DVec2::ONE), b"map.file = 'a.osm'\nground.file = 'a.asc'");
    let files = files(&[("a.osm", map.as_bytes()), ("a.asc", grid.as_bytes()), ("w.toml", world)]);
    let world = load_world(&world_document(&files, "w.toml", None).unwrap(), &files).unwrap();
    // The zone's north is turned from the true one by 1.613° × sin 43.64° = 1.113°.
    let (sin, cos) = libm::sincos(1.113_f64.to_radians());
    assert_near([world.top_at(0.0, 400.0).unwrap().z], [100.0 + 400.0 * (cos / 50.0 - sin / 20.0)], 0.08);
}

#[test]
fn loading_tells_its_steps_in_order() {
    let (sender, steps) = std::sync::mpsc::channel();
    watch_loading(move |step, share| _ = sender.send((step, share)));
    let files = files(&[("a.osm", Draft::new("highway=residential").text().as_bytes())]);
    load_world(&world_document(&files, "a.osm", None).unwrap(), &files).unwrap();
    let (mut steps, shares): (Vec<_>, Vec<_>) = steps.try_iter().unzip();
    steps.dedup();
    assert_eq!(steps, [Step::Map, Step::Buildings, Step::Streets, Step::Ground, Step::Done]);
    assert!(shares.is_sorted() && shares.last() == Some(&1.0));
}

#[test]
fn a_broken_file_names_its_way_or_node() {
    let good = Draft::new("highway=residential").text();
    for (right, wrong, words) in [
        (r#"ref="2""#, r#"ref="two""#, ["way 7: ", "`two`"]),
        (r#"<nd ref="2"/>"#, "<nd/>", ["way 7: ", "no `ref`"]),
        (r#"<nd ref="2"/>"#, r#"<nd ref="2">"#, ["way 7: ", "`</nd>` is due"]),
        ("</way>\n</osm>", "", ["way 7: ", "cut off"]),
        (r#"id="2" lat="60"#, r#"id="2" lat="160"#, ["node 2: ", "nowhere on Earth"]),
        (r#"id="2" lat="60"#, r#"id="2" lat="6"#, ["way 7: ", "its node 2 lies"]),
        ("<nd ref=\"", "<nd ref=\"9", ["way 7: ", "none of its nodes"]),
        ("highway", "barrier", ["no road", "export"]),
    ] {
        assert_map_refused("a.osm", good.replace(right, wrong), &words);
    }
    assert_map_refused("a.osm", b"BZh91AY", &["unpack"]);
    assert_map_refused("a.osm.pbf", b"\x1a\x05water", &["not an OpenStreetMap PBF"]);
}

fn varint(value: u64) -> Vec<u8> {
    if value < 128 { vec![value as u8] } else { [vec![value as u8 | 128], varint(value >> 7)].concat() }
}

fn field(number: u64, bytes: &[u8]) -> Vec<u8> {
    [&varint(number << 3 | 2), &varint(bytes.len() as u64), bytes].concat()
}

/// The street of `Draft::new("highway=residential")`.
fn pbf(is_compressed: bool) -> Vec<u8> {
    let block = |kind: &[u8], plain: Vec<u8>| {
        let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
        zlib.write_all(&plain).unwrap();
        let packed = [vec![2 << 3], varint(plain.len() as u64), field(3, &zlib.finish().unwrap())].concat();
        let blob = if is_compressed { packed } else { field(1, &plain) };
        let header = [field(1, kind), vec![3 << 3], varint(blob.len() as u64)].concat();
        [(header.len() as u32).to_be_bytes().to_vec(), header, blob].concat()
    };
    let rising = |number, steps: [u64; 3]| field(number, &steps.map(|step| varint(2 * step)).concat());
    let nodes = [rising(1, [1; 3]), rising(8, [600_000_000, 0, 0]), rising(9, [269_964_158, 35_842, 35_842])].concat();
    let way = [vec![1 << 3, 7], field(2, &[1]), field(3, &[2]), rising(8, [1; 3])].concat();
    let texts = ["", "highway", "residential"].map(|text| field(1, text.as_bytes())).concat();
    let data = [field(1, &texts), field(2, &field(2, &nodes)), field(2, &field(3, &way))].concat();
    [block(b"OSMHeader", field(4, b"DenseNodes")), block(b"OSMData", data)].concat()
}

#[test]
fn pbf_and_xml_give_the_same_map_to_the_bit() {
    let xml = format!("{:?}", chart("a.osm", Draft::new("highway=residential").text()).unwrap());
    for is_compressed in [false, true] {
        assert_eq!(format!("{:?}", chart("download", pbf(is_compressed)).unwrap()), xml);
    }
    assert_map_refused("a.pbf", &pbf(true)[..80], &["cut off"]);
}

#[test]
fn no_damage_makes_it_panic() {
    assert_map_survives_damage("a.osm.pbf", &pbf(false));
    assert_map_survives_damage(
        "a.osm",
        Draft::new("building=yes").square(1, [0, 9], 4, "building=yes").text().as_bytes(),
    );
}

#[test]
fn voids_under_a_map_are_filled_from_the_land_around_them() {
    let land = |heights: Vec<f32>| {
        let grid = skidpad_world::HeightGrid { columns: 9, rows: 9, cell: [100.0; 2], heights };
        let site = skidpad_import::Site { system: None, center: DVec2::ZERO, step: DVec2::splat(100.0) };
        let elevation = Some(skidpad_import::Elevation { grid: &grid, site });
        let files = files(&[("a.osm", Draft::new("highway=residential").text().as_bytes())]);
        skidpad_import::read_map("a.osm", &files, skidpad_import::MapOptions { side: None, elevation })
    };
    let is_void = |cell: usize| (3..6).contains(&(cell / 9)) && (3..6).contains(&(cell % 9));
    let holed = land((0..81).map(|cell| if is_void(cell) { f32::NAN } else { 40.0 }).collect());
    assert!(holed.unwrap().land.unwrap().heights.iter().all(|height| (height - 40.0).abs() < 1e-3));
    assert!(land(vec![f32::NAN; 81]).unwrap_err().message.contains("only voids"));
}
