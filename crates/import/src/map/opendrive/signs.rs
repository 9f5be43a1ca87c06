//! What a `<signal>` means. Its `type` is a number in some country's catalog, or else its name has to tell.

use skidpad_road::SignKind;

use crate::map::xml::Element;
use crate::source::number;

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Light,
    WalkersLight,
    /// What it shows, and the limit from there on, m/s.
    Limit(u16, f64),
    EndOfLimit,
    /// Stripes across the road.
    Zebra,
    Sign(SignKind),
    /// Paint that is drawn anyway, such as stop lines and arrows.
    Paint,
    Unknown,
}

pub fn meaning(signal: &Element) -> Meaning {
    let [kind, subtype, name, country] =
        ["type", "subtype", "name", "country"].map(|it| signal.word(it).to_lowercase());
    // Sweden's codes are split, as `type="c" subtype="31"`.
    let code = if kind.len() == 1 { format!("{kind}{subtype}") } else { kind };
    let is_named = |word: &str| name.replace(['_', ' '], "").contains(word);
    let is_dynamic = signal.word("dynamic") == "yes";
    let sign = Meaning::Sign;
    match code.split('.').next().unwrap_or_default() {
        "1000002" | "1000007" | "1000013" => Meaning::WalkersLight,
        "1000003" | "293" => Meaning::Zebra,
        "294" | "341" | "297" | "1100001" | "1000004" => Meaning::Paint,
        "274" | "r2-1" | "c31" => limit(signal, &code, &subtype, &country),
        "278" | "282" => Meaning::EndOfLimit,
        "206" | "r1-1" | "b2" => sign(SignKind::Stop),
        "205" | "r1-2" | "b1" => sign(SignKind::Yield),
        "267" | "r5-1" | "c1" => sign(SignKind::NoEntry),
        "350" | "w11-2" | "b3" => sign(SignKind::Crossing),
        "103" | "105" => sign(if subtype == "10" { SignKind::BendLeft } else { SignKind::BendRight }),
        "310" if !signal.word("text").is_empty() => {
            sign(SignKind::Text(signal.phrase("text").chars().take(40).collect()))
        }
        "1000001" => Meaning::Light,
        _ if is_dynamic && is_named("pedestrian") => Meaning::WalkersLight,
        _ if is_named("speed") && !["min", "lowest", "bump", "hump", "end", "advis"].into_iter().any(is_named) => {
            limit(signal, &code, &subtype, &country)
        }
        code if is_dynamic && (code.starts_with("10000") || is_named("light") || is_named("signal")) => Meaning::Light,
        _ if is_named("stopline") || is_named("stencil") => Meaning::Paint,
        _ if is_named("stop") && !is_named("bus") && !is_named("nostop") && !is_named("ahead") => sign(SignKind::Stop),
        _ if is_named("yield") || is_named("giveway") => sign(SignKind::Yield),
        _ => Meaning::Unknown,
    }
}

fn limit(signal: &Element, code: &str, subtype: &str, country: &str) -> Meaning {
    let posted = |it: &f64| (1.0..=300.0).contains(it);
    let value = number(signal.word("value")).filter(posted);
    let in_name = signal.word("name").split(|it: char| !it.is_ascii_digit()).filter_map(number).find(posted);
    // Germany's older subtypes 51 to 63 stand for 10 to 130 km/h.
    let in_subtype = number(subtype).filter(posted).map(|it| match it {
        51.0..=63.0 if it != 60.0 => 10.0 * (it - 50.0),
        _ => it,
    });
    let Some(value) = value.or(in_subtype.filter(|_| code.starts_with("274"))).or(in_name) else {
        return Meaning::Unknown;
    };
    let (shown, unit) = match signal.word("unit") {
        "mph" => (value, 0.44704),
        "m/s" => (value * 3.6, 1.0 / 3.6),
        "" if code == "r2-1" || matches!(country, "us" | "usa" | "gb" | "uk") => (value, 0.44704),
        // Sweden numbers its signs by tens.
        _ if code == "c31" && value <= 12.0 => (value * 10.0, 1.0 / 3.6),
        _ => (value, 1.0 / 3.6),
    };
    Meaning::Limit(shown.round() as u16, shown * unit)
}

/// The `s` of each sign on a road that starts or ends a limit.
pub fn limit_changes(road: &Element) -> Vec<f64> {
    let signs = road.grouped("signals", "signal");
    let signs = signs.filter(|it| matches!(meaning(it), Meaning::Limit(..) | Meaning::EndOfLimit));
    signs.filter_map(|it| number(it.word("s"))).collect()
}
