//! Levels, spectra and pitch.

use crate::RATE;
use std::ops::Range;

const WINDOW: usize = 4096;

pub fn rms(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// Each bin's frequency (Hz) and its share of the mean square.
fn spectrum(samples: &[f32]) -> Vec<(f32, f32)> {
    assert!(samples.len() >= WINDOW, "too short to measure");
    let mut bins: Vec<_> = (0..WINDOW / 2).map(|bin| (bin as f32 * RATE / WINDOW as f32, 0.0)).collect();
    let scale = 16.0 / 3.0 / (WINDOW * WINDOW * (samples.len() / WINDOW)) as f32;
    for chunk in samples.chunks_exact(WINDOW) {
        let hann = |index: usize| (std::f32::consts::PI * index as f32 / WINDOW as f32).sin().powi(2);
        let mut windowed: [f32; WINDOW] = std::array::from_fn(|index| chunk[index] * hann(index));
        for ((_, power), value) in bins.iter_mut().zip(microfft::real::rfft_4096(&mut windowed)) {
            *power += value.norm_sqr() * scale;
        }
    }
    bins
}

/// The RMS level within a band, Hz.
pub fn level_in(samples: &[f32], band: Range<f32>) -> f32 {
    spectrum(samples).iter().filter(|bin| band.contains(&bin.0)).map(|bin| bin.1).sum::<f32>().sqrt()
}

/// The mean frequency by power, Hz.
pub fn centroid(samples: &[f32]) -> f32 {
    let bins = spectrum(samples);
    bins.iter().map(|bin| bin.0 * bin.1).sum::<f32>() / bins.iter().map(|bin| bin.1).sum::<f32>()
}

/// How often the wave repeats, Hz, from 8 to 400: the first lag at which it is nearly as like itself as it ever gets.
pub fn pitch(samples: &[f32], rate: f32) -> f32 {
    let stride = (rate / 4000.0).ceil() as usize;
    let coarse: Vec<f32> = samples.chunks_exact(stride).map(|chunk| chunk.iter().sum()).collect();
    let rate = rate / stride as f32;
    let likeness = |lag: usize| coarse.iter().zip(&coarse[lag..]).map(|(a, b)| a * b).sum::<f32>();
    let lags: Vec<_> = ((rate / 400.0) as usize..(rate / 8.0) as usize).map(|lag| (lag, likeness(lag))).collect();
    let best = lags.iter().fold(0.0, |best: f32, lag| best.max(lag.1));
    let summit = lags.windows(2).find(|pair| pair[0].1 > 0.8 * best && pair[0].1 > pair[1].1);
    rate / summit.expect("it has no pitch")[0].0 as f32
}
