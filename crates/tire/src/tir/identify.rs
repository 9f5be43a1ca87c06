//! Which model a property file is for.

use super::syntax::{Entry, Listing, number};
use crate::magic::Version;

/// Words that name another model, without punctuation; and what such a file is.
const OTHERS: [(&str, &str); 16] = [
    ("FTIRE", "an FTire file"),
    ("COSIN", "an FTire file"),
    ("HTIRE", "an HTire file"),
    ("CDTIRE", "a CDTire file"),
    ("RMODK", "an RMOD-K file"),
    ("TMEASY", "a TMeasy file"),
    ("TMSIMPLE", "a TMsimple file"),
    ("FIALA", "a Fiala tire file"),
    ("UATIRE", "a UA (University of Arizona) tire file"),
    ("PAC89", "a Pacejka '89 (PAC89) file, with coefficients A0, B0, C0 and on"),
    ("PAC94", "a Pacejka '94 (PAC94) file, with coefficients A0, B0, C0 and on"),
    ("PACMC", "a PAC-MC motorcycle file, whose equations for camber differ"),
    ("MCTYRE", "an MF-MCTyre motorcycle file, whose equations for camber differ"),
    ("PACTIME", "a PAC-TIME file"),
    ("SOFTSOIL", "a soft-soil tire file"),
    ("AIRBASIC", "an aircraft tire file"),
];

fn squeezed(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_uppercase()).collect()
}

/// The other model that one of the words of `text` begins with.
pub fn named_in(text: &str) -> Option<&'static str> {
    let words = text.split(|letter: char| !(letter.is_ascii_alphanumeric() || "-_".contains(letter)));
    words.map(squeezed).find_map(|word| {
        let word = word.strip_prefix("MF").unwrap_or(&word);
        // `COSIN` must not catch a remark on a cosine.
        OTHERS.iter().find(|(name, _)| word.starts_with(name) && !word.starts_with("COSINE")).map(|&(_, what)| what)
    })
}

pub fn refusal(what: &str) -> String {
    let remedy = match what.contains("TMeasy") {
        true => "write its values in a TOML file, as `skidpad show tmeasy` prints one",
        false => "ask the tire's supplier for one of those, or export one",
    };
    format!("this is {what}. Skidpad reads Magic Formula 5.2, PAC2002, 6.1 and 6.2 files; {remedy}")
}

/// What the file is, if it is not one of ours, and the entry that says so.
pub fn other<'a>(listing: &'a Listing, text: &str, has_ours: bool) -> Option<(String, Option<&'a Entry<'a>>)> {
    let format = listing.find("MODEL", "PROPERTY_FILE_FORMAT");
    let has = |key: &str| listing.find("", key).is_some();
    if let Some(what) = format.and_then(|entry| named_in(&squeezed(entry.value))) {
        return Some((what.to_owned(), format));
    }
    if has_ours {
        // Only the motorcycle formula of 2002 has a shape factor for camber.
        return has("PCY2").then(|| (OTHERS[12].1.to_owned(), listing.find("", "PCY2")));
    }
    let file_type = listing.find("MDI_HEADER", "FILE_TYPE");
    if file_type.is_some_and(|it| squeezed(it.value) == "RDF") || has("ROAD_TYPE") || text.starts_with("$CT") {
        return Some(("a road file, not a tire".to_owned(), file_type));
    }
    let by_keys = [("CGAMMA", OTHERS[8].1), ("CALPHA", OTHERS[7].1), ("A0", "a Pacejka '89 or '94 file")];
    let is_ours =
        |entry: &&Entry| ["PAC2002", "MF", "SWIFT", "USER"].iter().any(|it| squeezed(entry.value).starts_with(it));
    let what = named_in(&listing.sections.join(" "))
        .or_else(|| by_keys.into_iter().find(|(key, _)| has(key)).map(|(_, what)| what))
        .or_else(|| named_in(text));
    let quoted = |entry: &Entry| String::from_iter(entry.value.chars().filter(|it| !it.is_control()).take(40));
    match (what, format.filter(|entry| !is_ours(entry)), file_type.filter(|it| squeezed(it.value) != "TIR")) {
        (_, Some(entry), _) => Some((format!("a tire file of the format `{}`", quoted(entry)), format)),
        (Some(what), ..) => Some((what.to_owned(), None)),
        (.., Some(entry)) => Some((format!("a property file of the type `{}`, not a tire", quoted(entry)), file_type)),
        _ if squeezed(text).contains("ENCRYPT") => Some(("an encrypted file".to_owned(), None)),
        _ => None,
    }
}

/// The version, and a note if it had to be inferred. An error is FITTYP's entry.
pub fn version<'a>(listing: &'a Listing) -> Result<(Version, Option<String>), &'a Entry<'a>> {
    let format = listing.find("MODEL", "PROPERTY_FILE_FORMAT").map(|entry| squeezed(entry.value)).unwrap_or_default();
    let old = if format == "PAC2002" { Version::Pac2002 } else { Version::V52 };
    let Some(entry) = listing.find("MODEL", "FITTYP") else {
        // Version 6 replaced PHY3 by PKY6.
        let is_new = listing.find("", "PKY6").is_some() && listing.find("", "PHY3").is_none();
        let (version, name) = if is_new { (Version::V61, "6.1") } else { (old, "5.2") };
        let note = format!("it has no FITTYP; by its coefficients it is taken as Magic Formula {name}");
        return Ok((version, (version != Version::Pac2002 && format != "MF05").then_some(note)));
    };
    let near =
        |version, name: &str| Ok((version, Some(format!("FITTYP {} is read as Magic Formula {name}", entry.value))));
    match number(entry.value).map(|number| (number * 10.0).round() as i64) {
        Some(50 | 60 | 210 | 520) => Ok((old, None)),
        Some(610) => Ok((Version::V61, None)),
        Some(620) => Ok((Version::V62, None)),
        Some(52) => near(old, "5.2"),
        Some(61 | 600) => near(Version::V61, "6.1"),
        Some(62) => near(Version::V62, "6.2"),
        Some(700) => near(Version::V62, "6.2, without the effects of temperature"),
        _ => Err(entry),
    }
}
