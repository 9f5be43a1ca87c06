//! Notices a thousands separator that would pass for a decimal mark.

use super::sheet::Row;

const MARKS: [char; 2] = ['.', ','];

/// What a file has shown of each of `MARKS`.
#[derive(Default)]
pub struct Marks {
    /// A number such as `0,5` has used it, where it can only be the decimal mark.
    is_decimal: [bool; 2],
    /// The first number such as `1,500`, where it could be either, and its line.
    unclear: [Option<(usize, String)>; 2],
}

impl Marks {
    pub fn note(&mut self, row: &Row) {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        for cell in &row.cells {
            for (index, mark) in MARKS.into_iter().enumerate() {
                let Some((whole, rest)) = cell.trim_start_matches(['-', '+', '−']).split_once(mark) else { continue };
                if digits(whole) < whole.len() || digits(rest) == 0 {
                    continue;
                }
                if (1..=3).contains(&whole.len()) && !whole.starts_with('0') && digits(rest) == 3 {
                    self.unclear[index].get_or_insert_with(|| (row.line, super::shorten(cell)));
                } else {
                    self.is_decimal[index] = true;
                }
            }
        }
    }

    /// The line of a number whose mark is not the file's decimal mark, and what to do about it.
    pub fn doubt(&self) -> Option<(usize, String)> {
        let index = (0..2).find(|&index| !self.is_decimal[index] && self.is_decimal[1 - index])?;
        let ((line, cell), decimal) = (self.unclear[index].as_ref()?, MARKS[1 - index]);
        let remedy = "write numbers with one decimal mark, and no thousands separator";
        Some((*line, format!("`{cell}` may mean thousands, since other cells have `{decimal}` for decimals; {remedy}")))
    }
}
