//! Users' text in a spreadsheet.

/// Puts an apostrophe wherever a spreadsheet might see a formula begin: at the start, and after a semicolon or a tab,
/// at which some split cells whatever the file means.
pub fn inert(text: String) -> String {
    let mut cell = String::with_capacity(text.len());
    let mut is_at_start = true;
    for c in text.chars() {
        if is_at_start && "=+-@＝＋－＠".contains(c) {
            cell.push('\'');
        }
        is_at_start = matches!(c, ';' | '\t' | '\r' | '\n') || (is_at_start && (c.is_whitespace() || c == '"'));
        cell.push(c);
    }
    cell
}
