//! The rules of the road that a map seldom states: the side, the unit of speed and the color of the lines.

use glam::DVec2;
use skidpad_road::Side;
use skidpad_world::streets::Sketch;

use super::Plane;
use super::areas::encloses;

/// Rough outlines of where traffic keeps left, as longitude and latitude in tenths of a degree. Two points span a box.
#[rustfmt::skip]
const KEEP_LEFT: &[&[[i16; 2]]] = &[
    // The British Isles, Malta, Cyprus
    &[[-110, 510], [-70, 495], [-27, 491], [-19, 491], [-21, 498], [12, 508], [19, 515], [25, 530], [0, 612], [-90, 590]],
    &[[141, 357], [147, 362]],
    &[[322, 345], [347, 358]],
    // Japan, Hong Kong, Macau
    &[[1227, 240], [1310, 235], [1430, 240], [1460, 433], [1453, 444], [1420, 457], [1390, 450], [1320, 370], [1293, 348], [1280, 325]],
    &[[1138, 221], [1145, 225]],
    &[[1135, 221], [1136, 222]],
    // South Asia
    &[[616, 250], [632, 270], [610, 298], [663, 299], [665, 312], [693, 320], [711, 341], [715, 365], [750, 370], [790, 345],
      [790, 313], [815, 304], [860, 281], [920, 279], [960, 293], [973, 280], [952, 265], [942, 239], [933, 240], [923, 206],
      [945, 60], [720, -10]],
    // From Thailand to New Zealand and Fiji
    &[[940, 65], [975, 70], [986, 100], [996, 118], [991, 135], [982, 150], [988, 164], [974, 184], [980, 197], [1001, 204],
      [1012, 195], [1010, 175], [1021, 181], [1027, 178], [1034, 184], [1048, 174], [1047, 165], [1056, 156], [1052, 143],
      [1030, 143], [1024, 135], [1029, 116], [1030, 80], [1160, 74], [1193, 54], [1195, 45], [1270, 50], [1410, 0],
      [1630, -50], [1600, -250], [1760, -250], [1760, -150], [1800, -150], [1800, -550], [1100, -450]],
    // Southern and eastern Africa, Mauritius, the Seychelles
    &[[115, -173], [185, -174], [210, -180], [233, -176], [220, -162], [220, -130], [240, -130], [240, -110], [272, -120],
      [296, -133], [284, -115], [288, -85], [307, -82], [295, -46], [308, -32], [308, -15], [296, -14], [300, 10], [312, 22],
      [309, 36], [340, 42], [359, 46], [395, 35], [419, 40], [410, 28], [410, -9], [416, -17], [410, -160], [330, -350], [170, -360]],
    &[[570, -210], [580, -198]],
    &[[550, -50], [560, -40]],
    // Guyana and Suriname, the Bahamas, Bermuda, Cayman, Jamaica, the Virgin Islands, the Lesser Antilles
    &[[-613, 60], [-597, 40], [-597, 15], [-542, 22], [-542, 62], [-598, 86]],
    &[[-795, 273], [-795, 238], [-740, 208], [-708, 210], [-765, 273]],
    &[[-650, 322], [-646, 325]],
    &[[-815, 192], [-796, 198]],
    &[[-785, 176], [-760, 186]],
    &[[-651, 176], [-642, 188]],
    &[[-629, 166], [-616, 178]],
    &[[-616, 151], [-612, 157]],
    &[[-619, 100], [-593, 142]],
];

/// By a `driving_side` that most ways have, or by the way round of the roundabouts, or else by the place.
pub fn side(plane: &Plane, sketch: &Sketch, warnings: &mut Vec<String>) -> Side {
    for (word, side) in [("left", Side::Left), ("right", Side::Right)] {
        let tagged = plane.data.ways.iter().filter(|way| way.tags.get("driving_side") == word);
        if 2 * tagged.count() > sketch.streets.len() {
            return side;
        }
    }
    let bends = sketch.streets.iter().filter(|street| street.is_roundabout).flat_map(|street| street.nodes.windows(3));
    let turn = |nodes: &[usize]| {
        let [a, b, c] = [0, 1, 2].map(|index| sketch.nodes[nodes[index]].position);
        (b - a).normalize_or_zero().perp_dot((c - b).normalize_or_zero())
    };
    match bends.map(turn).sum::<f64>() {
        2.0.. => return Side::Right,
        ..-2.0 => return Side::Left,
        _ => {}
    }
    let holds = |outline: &&[[i16; 2]]| match Vec::from_iter(
        outline.iter().map(|it| DVec2::from(it.map(f64::from)) / 10.0),
    )[..]
    {
        [low, high] => plane.origin.clamp(low, high) == plane.origin,
        ref ring => encloses(ring, plane.origin),
    };
    if !KEEP_LEFT.iter().any(holds) {
        return Side::Right;
    }
    warnings
        .push("traffic keeps left, going by where the map lies; if it should not, set `world.drive_on=right`".into());
    Side::Left
}

pub fn is_in_mph(plane: &Plane) -> bool {
    let limits = || plane.data.ways.iter().map(|way| way.tags.get("maxspeed")).filter(|limit| !limit.is_empty());
    2 * limits().filter(|limit| limit.ends_with("mph")).count() > limits().count()
}

/// In the Americas.
pub fn has_yellow_lines(plane: &Plane) -> bool {
    (-170.0..-34.0).contains(&plane.origin.x)
}
