//! Finds the table in a file as spreadsheets write it: any delimiter, title rows above, empty rows and comments within.

const DELIMITERS: [u8; 4] = *b",;\t|";
/// The header is looked for this far down.
const MOST_TITLE_ROWS: usize = 100;

#[derive(Clone, Debug)]
pub struct Row {
    /// Counted from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

pub struct Sheet<'a> {
    pub header: Row,
    delimiter: u8,
    lines: std::iter::Enumerate<std::str::Lines<'a>>,
}

impl<'a> Sheet<'a> {
    /// The header is the first row with a `time` cell.
    pub fn open(text: &'a str) -> Option<Self> {
        let mut lines = text.lines().enumerate();
        let (header, delimiter) = lines.by_ref().take(MOST_TITLE_ROWS).find_map(|(index, line)| {
            let splits = DELIMITERS.into_iter().map(|delimiter| (split(line, delimiter), delimiter));
            let (cells, delimiter) = splits.rev().max_by_key(|(cells, _)| cells.len())?;
            let is_header = !line.starts_with('#') && cells.iter().any(|cell| split_heading(cell).0 == "time");
            is_header.then_some((Row { line: index + 1, cells }, delimiter))
        })?;
        Some(Self { header, delimiter, lines })
    }

    pub fn next_row(&mut self) -> Option<Row> {
        // A spreadsheet's errors, such as `#DIV/0!`, are not comments.
        let is_comment = |line: &str| line.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_uppercase));
        let lines = self.lines.by_ref().filter(|(_, line)| !is_comment(line));
        let mut rows = lines.map(|(index, line)| Row { line: index + 1, cells: split(line, self.delimiter) });
        rows.find(|row| row.cells.iter().any(|cell| !cell.is_empty()))
    }
}

fn split(line: &str, delimiter: u8) -> Vec<String> {
    if !line.contains('"') {
        return line.split(char::from(delimiter)).map(|cell| cell.trim().to_owned()).collect();
    }
    let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|cell| cell.trim().trim_matches('"').to_owned()).collect()
}

/// `Brake Front (%)` gives `brake_front` and `%`.
pub fn split_heading(cell: &str) -> (String, &str) {
    let (name, unit) = cell.split_once(['(', '[', '/']).unwrap_or((cell, ""));
    let name = name.trim().to_lowercase().replace([' ', '-'], "_");
    (name, unit.trim_end_matches([')', ']']).trim())
}
