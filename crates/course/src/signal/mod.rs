//! Figures from evenly sampled signals. One that a signal does not show is `None`.

mod response;
mod spectrum;
mod weighting;

pub use response::{Ringing, StepResponse};
pub use spectrum::{density, log_spaced, transfer};
pub use weighting::weighted_vertical;

pub fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

pub fn rms(values: &[f64]) -> Option<f64> {
    mean(&Vec::from_iter(values.iter().map(|value| value * value))).map(f64::sqrt)
}

/// The greatest size.
pub fn peak(values: &[f64]) -> Option<f64> {
    values.iter().map(|value| value.abs()).reduce(f64::max)
}

/// The index of the greatest value.
pub fn highest(values: &[f64]) -> Option<usize> {
    (0..values.len()).max_by(|&a, &b| values[a].total_cmp(&values[b]))
}

/// The mean over `reach` samples to either side, or as many as there are to both. It shifts nothing in time.
pub fn smooth(values: &[f64], reach: usize) -> Vec<f64> {
    let mut sums = vec![0.0];
    values.iter().for_each(|value| sums.push(sums[sums.len() - 1] + value));
    let about = |index: usize| {
        let reach = reach.min(index).min(values.len() - 1 - index);
        (sums[index + reach + 1] - sums[index - reach]) / (2 * reach + 1) as f64
    };
    (0..values.len()).map(about).collect()
}

/// The change for each second.
pub fn rate(values: &[f64], spacing: f64) -> Vec<f64> {
    values.windows(2).map(|pair| (pair[1] - pair[0]) / spacing).collect()
}

/// The index, with its fraction, at which `values` first rise through `level`.
pub fn rises_through(values: &[f64], level: f64) -> Option<f64> {
    let index = values.windows(2).position(|pair| pair[0] < level && pair[1] >= level)?;
    Some(index as f64 + (level - values[index]) / (values[index + 1] - values[index]))
}

/// The value at an index with a fraction.
pub fn at(values: &[f64], index: f64) -> Option<f64> {
    let low = *values.get(index as usize)?;
    Some(low + (values.get(index as usize + 1).unwrap_or(&low) - low) * index.fract())
}

/// The least-squares line, as its value at x = 0 and its slope.
pub fn line(xs: &[f64], ys: &[f64]) -> Option<(f64, f64)> {
    let (x0, y0) = (mean(xs)?, mean(ys)?);
    let spread: f64 = xs.iter().map(|x| (x - x0) * (x - x0)).sum();
    let slope = xs.iter().zip(ys).map(|(x, y)| (x - x0) * (y - y0)).sum::<f64>() / spread;
    (spread > 0.0).then_some((y0 - slope * x0, slope))
}

/// The shift, in samples, at which `response` is most like `input`. None if that is `most` or more either way.
pub fn lag(input: &[f64], response: &[f64], most: usize) -> Option<f64> {
    let inner = input.get(most..input.len().checked_sub(most)?)?;
    let likeness = |shift: usize| {
        let shifted = &response[shift..][..inner.len()];
        inner.iter().zip(shifted).map(|(a, b)| a * b).sum::<f64>() / rms(shifted).unwrap_or(0.0).max(1e-12)
    };
    let likenesses = Vec::from_iter((0..=2 * most).map(likeness));
    let best = highest(&likenesses).filter(|&best| best > 0 && best < 2 * most)?;
    Some(summit(&likenesses, best) - most as f64)
}

/// Where the parabola through the extreme at `index` and its neighbors has its own.
fn summit(values: &[f64], index: usize) -> f64 {
    let Some(&[before, here, after]) = values.get(index.wrapping_sub(1)..=index + 1) else { return index as f64 };
    let bend = before - 2.0 * here + after;
    index as f64 + if bend == 0.0 { 0.0 } else { 0.5 * (before - after) / bend }
}

#[cfg(test)]
mod tests;
