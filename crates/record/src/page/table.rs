//! A table, for a page or for a terminal.

use super::{escape, with_code};
use crate::chart::Pen;

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// A unit goes on a second line.
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug)]
pub enum Cell {
    Text(String),
    /// A key, or a channel's name.
    Code(String),
    /// Set flush right.
    Number(String),
    /// Small, and free to take the rest of the row.
    Remark(String),
    /// The line that stands for this row in the charts. A terminal leaves it out.
    Key(Pen),
    /// An error as a share of its limit, with its verdict.
    Gauge(f64),
}

impl Table {
    pub fn new<S: Into<String>>(headings: impl IntoIterator<Item = S>) -> Self {
        Self { headings: headings.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row.get(column), Some(Cell::Number(_))))
    }

    pub(super) fn html(&self) -> String {
        let heading = |(column, heading): (usize, &String)| {
            let (name, unit) = heading.split_once('\n').unwrap_or((heading, ""));
            let class = if self.is_numeric(column) { r#" class="number""# } else { "" };
            // A long key may break after its dots and underscores.
            let name = escape(name).replace('_', "_<wbr>").replace('.', ".<wbr>");
            format!("<th{class}>{name}<small>{}</small></th>", escape(unit))
        };
        let row = |row: &Vec<Cell>| {
            let span =
                |index: usize| if index + 1 == row.len() { self.headings.len().saturating_sub(index) } else { 1 };
            let cells: String = row.iter().enumerate().map(|(index, cell)| cell.html(span(index))).collect();
            format!("<tr>{cells}</tr>\n")
        };
        format!(
            r#"<div class="sheet"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>"#,
            self.headings.iter().enumerate().map(heading).collect::<String>(),
            self.rows.iter().map(row).collect::<String>(),
        )
    }

    /// Aligned columns of plain text.
    pub fn text(&self) -> String {
        let heading =
            |line: usize| Vec::from_iter(self.headings.iter().map(|it| it.split('\n').nth(line).unwrap_or("")));
        let headings = [heading(0), heading(1)].into_iter().filter(|line| line.iter().any(|it| !it.is_empty()));
        let rows = self.rows.iter().map(|row| Vec::from_iter(row.iter().map(Cell::text)));
        let lines = Vec::from_iter(headings.chain(rows));
        let mut widths = vec![0; self.headings.len()];
        for line in &lines {
            // The last cell of a short row runs on.
            let counted = if line.len() < widths.len() { line.len().saturating_sub(1) } else { line.len() };
            widths.iter_mut().zip(&line[..counted]).for_each(|(width, it)| *width = it.chars().count().max(*width));
        }
        let numeric = Vec::from_iter((0..widths.len()).map(|column| self.is_numeric(column)));
        let line = |cells: &Vec<&str>| {
            let shown = cells.iter().zip(&widths).zip(&numeric).filter(|((it, width), _)| **width + it.len() > 0);
            let cells = shown.map(|((cell, &width), &is_numeric)| match is_numeric {
                true => format!("{cell:>width$}"),
                false => format!("{cell:width$}"),
            });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
        };
        lines.iter().map(line).collect()
    }
}

impl Cell {
    fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Code(text) | Self::Number(text) | Self::Remark(text) => text,
            Self::Key(_) => "",
            Self::Gauge(share) if *share <= 1.0 => "ok",
            Self::Gauge(_) => "MISSED",
        }
    }

    fn html(&self, span: usize) -> String {
        let (class, content) = match self {
            Self::Text(text) => ("text", escape(text)),
            Self::Code(text) => ("code", escape(text)),
            Self::Number(text) => ("number", escape(text)),
            Self::Remark(text) => ("note", with_code(text)),
            Self::Key(pen) => ("key", format!(r#"<svg viewBox="0 0 32 10">{}</svg>"#, pen.sample(2.0, 5.0))),
            Self::Gauge(share) => {
                let class = if *share <= 1.0 { "gauge" } else { "gauge missed" };
                (class, format!(r#"<i><i style="width:{:.0}%"></i></i>{}"#, (100.0 * share).min(100.0), self.text()))
            }
        };
        let span = if span > 1 { format!(r#" colspan="{span}""#) } else { String::new() };
        format!(r#"<td class="{class}"{span}>{content}</td>"#)
    }
}
