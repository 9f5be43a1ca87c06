//! A curve of bounded size that keeps its peaks.

const MOST_POINTS: usize = 4096;
/// About one for each pixel of a plot's width.
const COLUMNS: f64 = 700.0;

/// Time and value, by rising time from 0.
#[derive(Clone, Debug, Default)]
pub struct Series(Vec<[f64; 2]>);

impl Series {
    pub fn push(&mut self, time: f64, value: f64) {
        if value.abs() < f32::MAX.into() {
            self.0.push([time, value]);
        }
        if self.0.len() > MOST_POINTS {
            self.0 = self.thinned();
        }
    }

    /// The lowest and the highest point in each column of a plot.
    pub fn thinned(&self) -> Vec<[f64; 2]> {
        let end = self.0.last().map_or(1.0, |last| last[0]);
        let column = |point: &[f64; 2]| (point[0] / end * COLUMNS) as u32;
        let mut points = Vec::new();
        for group in self.0.chunk_by(|a, b| column(a) == column(b)) {
            let by_value = |a: &&[f64; 2], b: &&[f64; 2]| a[1].total_cmp(&b[1]);
            let mut extremes =
                Vec::from_iter(group.iter().min_by(by_value).into_iter().chain(group.iter().max_by(by_value)));
            extremes.sort_by(|a, b| a[0].total_cmp(&b[0]));
            extremes.dedup();
            points.extend(extremes);
        }
        points
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_stays_small_and_keeps_a_spike() {
        let mut series = Series::default();
        (0..360_000).for_each(|row| series.push(f64::from(row) / 100.0, if row == 1234 { 9.0 } else { 1.0 }));
        assert!(series.0.len() <= MOST_POINTS);
        assert!(series.thinned().contains(&[12.34, 9.0]));
    }
}
