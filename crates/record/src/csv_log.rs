//! Channels as CSV.

use skidpad_spec::inert;
use std::io::{self, Write};

/// A table with one column a channel and one row a sample. Numbers read back to the same bits.
pub struct CsvLog<W: Write> {
    writer: csv::Writer<W>,
    /// Which of a row's values it keeps, if not all.
    columns: Option<Vec<usize>>,
}

impl<W: Write> CsvLog<W> {
    /// Writes the header.
    pub fn new<'a>(sink: W, channels: impl IntoIterator<Item = &'a str>) -> io::Result<Self> {
        let mut writer = csv::WriterBuilder::new().has_headers(false).buffer_capacity(1 << 16).from_writer(sink);
        writer.write_record(channels.into_iter().map(|name| inert(name.to_owned())))?;
        Ok(Self { writer, columns: None })
    }

    /// With the header's channels at these indices.
    pub fn of_columns(sink: W, header: &crate::Header, columns: Vec<usize>) -> io::Result<Self> {
        let log = Self::new(sink, columns.iter().map(|&column| header.channels[column].name.as_str()))?;
        Ok(Self { columns: Some(columns), ..log })
    }

    /// Adds a row, with one value for each channel.
    pub fn write(&mut self, values: &[f64]) -> io::Result<()> {
        let kept = self.columns.as_ref().map(|columns| Vec::from_iter(columns.iter().map(|&column| values[column])));
        Ok(self.writer.serialize(kept.as_deref().unwrap_or(values))?)
    }

    /// Hands the rows so far to the sink.
    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }

    /// Writes what is still buffered, and gives the sink back.
    pub fn finish(self) -> io::Result<W> {
        self.writer.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

/// A table of cells that are text already, its header first.
pub fn csv_table(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        let is_number = |cell: &str| cell.parse::<f64>().is_ok();
        // Writing to memory cannot fail.
        _ = writer.write_record(row.into_iter().map(|cell| if is_number(&cell) { cell } else { inert(cell) }));
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(channels: &[&str], rows: &[&[f64]]) -> io::Result<String> {
        let mut log = CsvLog::new(Vec::new(), channels.iter().copied())?;
        rows.iter().try_for_each(|row| log.write(row))?;
        Ok(String::from_utf8(log.finish()?).unwrap())
    }

    #[test]
    fn numbers_read_back_to_the_same_bits() {
        let row = [0.1 + 0.2, -1e-300, 5_394_932.123_456_789, -0.0];
        let text = written(&["a", "b", "c", "d"], &[&row]).unwrap();
        let read = text.lines().nth(1).unwrap().split(',').map(|field| field.parse::<f64>().unwrap().to_bits());
        assert!(read.eq(row.map(f64::to_bits)));
    }

    #[test]
    fn names_stay_text_in_a_spreadsheet() {
        let text = written(&["time", "=1+1/speed", "a,\"b\"", "a; =1"], &[]).unwrap();
        assert_eq!(text, "time,'=1+1/speed,\"a,\"\"b\"\"\",a; '=1\n");
    }

    #[test]
    fn a_row_of_the_wrong_length_is_refused() {
        assert!(written(&["time", "speed"], &[&[1.0]]).is_err());
    }
}
