//! The lines of a TeimOrbit file: `[SECTION]`, `KEY = value`, and tables under a `{heading}`.

/// A `KEY = value` line, or a cell of a table, whose key is its column's heading.
pub struct Entry<'a> {
    pub section: &'a str,
    pub key: &'a str,
    /// Without quotes or comment.
    pub value: &'a str,
    /// Counted from 1.
    pub line: usize,
    pub is_cell: bool,
}

pub struct Listing<'a> {
    pub entries: Vec<Entry<'a>>,
    pub sections: Vec<&'a str>,
}

/// With any of the three kinds of line end.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

const QUOTES: [char; 6] = ['\'', '"', '‘', '’', '“', '”'];

fn without_comment(line: &str) -> &str {
    let mut is_quoted = false;
    let end = line.char_indices().find(|&(at, letter)| {
        is_quoted ^= QUOTES.contains(&letter);
        let is_mark = "$!#%;\x1a".contains(letter) || line[at..].starts_with("//") || line[at..].starts_with("/*");
        is_mark && !is_quoted
    });
    line[..end.map_or(line.len(), |(at, _)| at)]
        .trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}')
}

fn unquoted(value: &str) -> &str {
    match value.trim().strip_prefix(QUOTES) {
        Some(rest) => rest.split(QUOTES).next().unwrap_or_default().trim(),
        None => value.trim(),
    }
}

pub fn is_name(word: &str) -> bool {
    word.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && word.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

/// A finite number, as C or Fortran writes it.
pub fn number(value: &str) -> Option<f64> {
    let plain = value.replace(['d', 'D'], "e").replace('−', "-");
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

impl<'a> Listing<'a> {
    pub fn of(text: &'a str) -> Self {
        let (mut entries, mut sections, mut heading) = (Vec::new(), Vec::new(), Vec::new());
        let cells = |row: &'a str| row.split([' ', '\t', ',']).filter(|cell| !cell.is_empty());
        for (index, whole) in lines(text).enumerate() {
            let (text, line, section) = (without_comment(whole), index + 1, sections.last().copied().unwrap_or(""));
            if let Some(rest) = text.strip_prefix('[') {
                sections.push(rest.split(']').next().unwrap_or_default().trim());
                heading.clear();
            } else if let Some(rest) = text.strip_prefix('{') {
                heading = cells(rest.trim_end_matches('}')).take(16).collect();
            } else if let Some((key, value)) = text.split_once('=').filter(|(key, _)| is_name(key.trim())) {
                entries.push(Entry { section, key: key.trim(), value: unquoted(value), line, is_cell: false });
            } else if heading.is_empty() {
                // A key that has lost its `=` must not pass for a missing one.
                let (key, value) = text.split_once([' ', '\t', ':']).unwrap_or((text, ""));
                if is_name(key) && number(value.trim_start_matches([' ', '\t', ':'])).is_some() {
                    entries.push(Entry { section, key, value: text, line, is_cell: false });
                }
            } else {
                let row = heading.iter().zip(cells(text));
                entries.extend(row.map(|(key, cell)| Entry {
                    section,
                    key,
                    value: unquoted(cell),
                    line,
                    is_cell: true,
                }));
            }
        }
        Self { entries, sections }
    }

    /// The last entry for `key` that is not empty, from `section` if that has one.
    pub fn find(&self, section: &str, key: &str) -> Option<&Entry<'a>> {
        let all = || self.entries.iter().filter(|it| it.key.eq_ignore_ascii_case(key) && !it.value.is_empty());
        all().rfind(|it| it.section.eq_ignore_ascii_case(section)).or_else(|| all().rfind(|it| !it.is_cell))
    }
}
