//! Changes a sample. Most changes to text keep its syntax, so that they get past the parser to what uses the values.

use skidpad_spec::Random;
use std::ops::Range;

/// The edges of what counts, sizes and indices hold, and values that are merely odd.
const NUMBERS: &str = "0 -0.0 1 -1 2 3 7 0.5 0.001 1e-6 1e-12 1e-300 5e-324 90 255 256 1000 -1000 65535 65536 1000000 \
    -1000000 2147483647 -2147483648 4294967295 4294967296 1000000000000 1e9 1e12 -1e12 1e38 1e308 9223372036854775807 \
    -9223372036854775808 18446744073709551615 nan inf -inf";
const PIECES: [&str; 20] = [
    "\"", "'", "\\", "\n", "\r", "\0", ",", ";", ".", "=", "[]", "{}", "<", "/>", "&", "#", "é", "€", "😀", "\u{feff}",
];
const INTEGERS: [u64; 10] = [0, 1, 2, 0x7f, 0x80, 0xffff, 0x10_0000, 0x7fff_ffff, 0xffff_ffff, u64::MAX];
const FLOATS: [f64; 9] = [0.0, -1.0, 1e-30, 1e6, 1e11, -1e30, f64::MAX, f64::INFINITY, f64::NAN];
/// Lengths as Postcard and Protocol Buffers write them.
const VARINTS: [&[u8]; 3] = [b"\xff\xff\x7f", b"\xff\xff\xff\xff\x0f", b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"];

pub fn mutate(sample: &[u8], random: &mut Random) -> Vec<u8> {
    let (mut bytes, is_text) = (sample.to_vec(), str::from_utf8(sample).is_ok() && !sample.contains(&0));
    for _ in 0..*pick(&[1, 1, 1, 2, 2, 3, 6], random) {
        let change = if is_text && random.below(8) > 0 { of_text(&bytes, random) } else { None };
        let (range, new) = change.unwrap_or_else(|| of_bytes(&bytes, random));
        bytes.splice(range.start.min(bytes.len())..range.end.min(bytes.len()), new);
    }
    bytes
}

/// What to take out, and what to put in its place.
type Change = (Range<usize>, Vec<u8>);

fn of_text(text: &[u8], random: &mut Random) -> Option<Change> {
    let some = |belongs: fn(u8) -> bool, is_wanted: fn(&[u8]) -> bool, random: &mut Random| {
        let runs = Vec::from_iter(runs(text, belongs).filter(|run| is_wanted(&text[run.clone()])));
        runs.get(random.below(runs.len())).cloned()
    };
    let word = |random: &mut Random| some(|it| it.is_ascii_alphabetic() || b"_-".contains(&it), |_| true, random);
    let line = |random: &mut Random| some(|it| it != b'\n', |_| true, random);
    let number = |random: &mut Random| {
        let is_number = |run: &[u8]| str::from_utf8(run).is_ok_and(|run| run.parse::<f64>().is_ok());
        some(|it| it.is_ascii_alphanumeric() || b"_-.".contains(&it), is_number, random)
    };
    Some(match random.below(16) {
        0..8 => (number(random)?, pick(&Vec::from_iter(NUMBERS.split(' ')), random).as_bytes().to_vec()),
        8 | 9 => (number(random)?, text[number(random)?].to_vec()),
        10 => (word(random)?, text[word(random)?].to_vec()),
        11 => (word(random)?, pick(&PIECES, random).repeat(*pick(&[0, 1, 1, 300], random)).into_bytes()),
        12 => (line(random)?, Vec::new()),
        13 => {
            let (at, copied) = (line(random)?.start, [&text[line(random)?], b"\n"].concat());
            (at..at, copied.repeat(*pick(&[1, 1, 2, 300], random)))
        }
        // What is between two brackets or quotes.
        14 => (some(|it| !b"[]\"".contains(&it), |_| true, random)?, Vec::new()),
        _ => {
            let at = random.below(text.len());
            (at..at, pick(&PIECES, random).as_bytes().to_vec())
        }
    })
}

fn of_bytes(bytes: &[u8], random: &mut Random) -> Change {
    // Headers and directories lie near the ends.
    let near = random.below(bytes.len().min(256));
    let at = *pick(&[random.below(bytes.len()), random.below(bytes.len()), near, bytes.len() - near], random);
    let over = |new: &[u8]| (at..at + new.len(), new.to_vec());
    match random.below(12) {
        0 | 1 => over(&[bytes.get(at).unwrap_or(&0) ^ (1 << random.below(8))]),
        2 | 3 => over(&[random.next_u64() as u8]),
        4 | 5 => over(&pick(&INTEGERS, random).to_le_bytes()[..1 << random.below(4)]),
        6 => over(&pick(&FLOATS, random).to_le_bytes()),
        7 => over(&(*pick(&FLOATS, random) as f32).to_le_bytes()),
        8 => (at..at + 1, pick(&VARINTS, random).to_vec()),
        9 => (at..at + random.below(64), Vec::new()),
        10 => (at..at, bytes.iter().skip(random.below(bytes.len())).take(random.below(64)).copied().collect()),
        _ => (at..bytes.len(), Vec::new()),
    }
}

/// The longest stretches of bytes that all belong.
fn runs(text: &[u8], belongs: fn(u8) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    text.chunk_by(move |a, b| belongs(*a) == belongs(*b)).filter_map(move |run| {
        end += run.len();
        belongs(run[0]).then_some(end - run.len()..end)
    })
}

fn pick<'a, T>(among: &'a [T], random: &mut Random) -> &'a T {
    &among[random.below(among.len())]
}
