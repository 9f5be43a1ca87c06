//! A curve of bounded size that keeps its peaks.

const MOST_POINTS: usize = 4096;
/// About one for each pixel of a chart's width.
const COLUMNS: f64 = 900.0;

/// Time, x and y, by rising time from 0.
#[derive(Clone, Debug, Default)]
pub struct Series(Vec<[f64; 3]>);

impl Series {
    pub fn push(&mut self, time: f64, [x, y]: [f64; 2]) {
        if x.abs() < f32::MAX.into() && y.abs() < f32::MAX.into() {
            self.0.push([time, x, y]);
        }
        if self.0.len() > MOST_POINTS {
            self.thin();
        }
    }

    pub fn points(&self) -> impl Iterator<Item = [f64; 2]> {
        self.0.iter().map(|&[_, x, y]| [x, y])
    }

    /// Keeps the lowest and the highest point in each short stretch of time.
    fn thin(&mut self) {
        let end = self.0.last().map_or(1.0, |last| last[0]);
        let column = |point: &[f64; 3]| (point[0] / end * COLUMNS) as u32;
        let mut points = Vec::new();
        for group in self.0.chunk_by(|a, b| column(a) == column(b)) {
            let by_value = |a: &&[f64; 3], b: &&[f64; 3]| a[2].total_cmp(&b[2]);
            let mut extremes =
                Vec::from_iter(group.iter().min_by(by_value).into_iter().chain(group.iter().max_by(by_value)));
            extremes.sort_by(|a, b| a[0].total_cmp(&b[0]));
            extremes.dedup();
            points.extend(extremes);
        }
        self.0 = points;
    }
}

/// Of values over time, where the first is at 0 or later.
impl FromIterator<[f64; 2]> for Series {
    fn from_iter<T: IntoIterator<Item = [f64; 2]>>(points: T) -> Self {
        let mut series = Self::default();
        points.into_iter().for_each(|point| series.push(point[0], point));
        series
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_stays_small_and_keeps_a_spike() {
        let row = |row: i32| [f64::from(row) / 100.0, if row == 1234 { 9.0 } else { 1.0 }];
        let series = Series::from_iter((0..360_000).map(row));
        assert!(series.0.len() <= MOST_POINTS);
        assert!(series.points().any(|point| point == [12.34, 9.0]));
    }
}
