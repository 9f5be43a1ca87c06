//! Flat figures, as the share of a footprint that they cover: edges, stripes, and a small alphabet of strokes.

use glam::Vec2;

/// From `0` to `9` and from `A` to `Z`. A stroke is pairs of digits, x from 0 to 4 and y from 0 to 6.
const STROKES: &str = "103041453616050110|142620|05163645440040|05163645443323 334241301001|30360242|460604344341301001|\
    36160501103041423303|064610|13040516364544331302011030414233|10304145361605041343|002640 1232|\
    00063645443303 3342413000|4536160501103041|00062644422000|46060040 0333|460600 0333|45361605011030414323|\
    0006 4046 0343|1636 2620 1030|4641301001|0006 4602 1340|060040|0006234640|00064046|103041453616050110|\
    00063645443303|103041453616050110 2240|00063645443303 2340|453616050413334241301001|0646 2620|060110304146|062046|\
    0610243046|0046 0640|0623 4623 2320|06460040";

/// How much of a footprint `blur` wide lies inside an edge that is `depth` behind its middle.
#[inline]
pub fn edge(depth: f32, blur: f32) -> f32 {
    (0.5 + depth / (blur + 1e-6)).clamp(0.0, 1.0)
}

/// The same for stripes of a `width` that start at each multiple of `period`.
#[inline]
pub fn stripes(at: f32, blur: f32, width: f32, period: f32) -> f32 {
    let sum = |to: f32| {
        let count = (to / period) as i32 as f32;
        let count = if count * period > to { count - 1.0 } else { count };
        (count, (to - count * period).min(width))
    };
    let blur = blur + 2e-3;
    let (from, to) = (sum(at - 0.5 * blur), sum(at + 0.5 * blur));
    (((to.0 - from.0) * width + to.1 - from.1) / blur).clamp(0.0, 1.0)
}

/// The distance to a line between two points.
#[inline]
pub fn segment(at: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = to - from;
    at.distance(from + along * ((at - from).dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0))
}

/// Of a text in capitals that fits a box about the origin.
pub fn ink(text: &str, half: Vec2, at: Vec2, blur: f32) -> f32 {
    const CELL: Vec2 = Vec2::new(6.0, 9.0);
    let (rows, widest) = (text.lines().count(), text.lines().map(|line| line.chars().count()).max().unwrap_or(0));
    let unit = (2.0 * half / (CELL * Vec2::new(widest as f32, rows as f32))).min_element();
    let row = 0.5 * rows as f32 - at.y / (unit * CELL.y);
    let Some(line) = text.lines().nth(row as usize).filter(|_| row >= 0.0) else { return 0.0 };
    let column = 0.5 * line.chars().count() as f32 + at.x / (unit * CELL.x);
    let Some(letter) = line.chars().nth(column as usize).filter(|_| column >= 0.0) else { return 0.0 };
    let within = Vec2::new(column.fract() * CELL.x - 1.0, (1.0 - row.fract()) * CELL.y - 1.5);
    let mut nearest = f32::MAX;
    for stroke in strokes(letter).split(' ') {
        let points =
            stroke.as_bytes().chunks_exact(2).map(|it| Vec2::new((it[0] - b'0').into(), (it[1] - b'0').into()));
        nearest =
            points.clone().zip(points.skip(1)).map(|(from, to)| segment(within, from, to)).fold(nearest, f32::min);
    }
    edge(0.6 - nearest, blur / unit) - edge(-0.6 - nearest, blur / unit)
}

fn strokes(letter: char) -> &'static str {
    let plain = |(marked, plain): (&str, char)| letter.to_lowercase().any(|it| marked.contains(it)).then_some(plain);
    let accents =
        [("àáâãäå", 'a'), ("èéêë", 'e'), ("ìíîï", 'i'), ("òóôõöø", 'o'), ("ùúûü", 'u'), ("ñ", 'n'), ("ç", 'c')];
    let letter = if letter.is_ascii() { letter } else { accents.into_iter().find_map(plain).unwrap_or(' ') };
    match letter {
        '-' => "1333",
        '.' | ',' => "2020",
        '/' => "0046",
        '%' => "0046 0505 4141",
        _ => letter.to_digit(36).and_then(|index| STROKES.split('|').nth(index as usize)).unwrap_or(""),
    }
}
