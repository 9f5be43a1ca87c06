//! Finds out which axis or button a person is working, and how far it goes.

use crate::mapping::LEAST_TRAVEL;
use crate::{Button, Device, Travel};

/// Of an axis that runs from -1 to 1: less than this is no control being worked.
const WORKED: f64 = 0.2;
/// The share of a pedal's travel that a resting foot may take.
const PEDAL_DEAD_ZONE: f64 = 0.02;
/// A control is back once it is within this share of its travel from where it started.
const BACK: f64 = 0.15;

/// Watches all devices while a person works one control.
#[derive(Clone, Debug, Default)]
pub struct Calibration {
    traces: Vec<Trace>,
}

/// Of one axis or button.
#[derive(Clone, Debug)]
struct Trace {
    device: String,
    index: u16,
    is_button: bool,
    first: f64,
    last: f64,
    least: f64,
    most: f64,
    /// The sign of its first long move; 0 before that.
    side: f64,
}

impl Trace {
    fn span(&self) -> f64 {
        self.most - self.least
    }

    fn travel(&self, rest: f64, full: f64) -> Travel {
        let (axis, button) = if self.is_button { (None, Some(self.index)) } else { (Some(self.index), None) };
        Travel { device: self.device.clone(), axis, button, rest, full, opposite: None, dead_zone: 0.0 }
    }
}

impl Calibration {
    pub fn feed(&mut self, devices: &[Device]) {
        for device in devices {
            let axes = device.axes.iter().map(|&value| (false, value)).zip(0..=u16::MAX);
            let buttons = device.buttons.iter().map(|&down| (true, f64::from(down))).zip(0..=u16::MAX);
            // A browser gives a hat as an axis that rests beyond 1.
            for ((is_button, value), index) in axes.chain(buttons).filter(|((_, value), _)| value.abs() <= 1.0) {
                self.note(&device.name, index, is_button, value);
            }
        }
    }

    fn note(&mut self, device: &str, index: u16, is_button: bool, value: f64) {
        let is_it = |it: &&mut Trace| (it.index, it.is_button, it.device.as_str()) == (index, is_button, device);
        let Some(trace) = self.traces.iter_mut().find(is_it) else {
            let (device, [first, last, least, most]) = (device.to_owned(), [value; 4]);
            return self.traces.push(Trace { device, index, is_button, first, last, least, most, side: 0.0 });
        };
        (trace.last, trace.least, trace.most) = (value, trace.least.min(value), trace.most.max(value));
        if trace.side == 0.0 && (value - trace.first).abs() > WORKED {
            trace.side = (value - trace.first).signum();
        }
    }

    /// The axis that has moved farthest, or else a button. Of equals the first, since some pedals have a second axis.
    fn worked(&self) -> Option<&Trace> {
        let moved = self.traces.iter().rev().filter(|trace| trace.span() > WORKED);
        moved.max_by(|a, b| b.is_button.cmp(&a.is_button).then(a.span().total_cmp(&b.span())))
    }

    /// After a pedal or lever has been pressed fully and let go. Its rest is where it ends, since many read 0 until
    /// they are first touched. Two pedals may share an axis that rests in its middle.
    pub fn pedal(&self) -> Option<Travel> {
        let trace = self.worked()?;
        let (rest, is_down) = (trace.last, trace.last - trace.least > trace.most - trace.last);
        let is_back = (rest - trace.first).abs() < BACK * trace.span();
        let was_silent = trace.first == 0.0 && trace.least < -WORKED && trace.most > WORKED;
        let travel = trace.travel(rest, if is_down { trace.least } else { trace.most });
        (is_back || was_silent).then_some(Travel { dead_zone: PEDAL_DEAD_ZONE, ..travel })
    }

    /// After a control has gone fully left or forward, fully the other way, and back to its middle.
    pub fn centered(&self) -> Option<Travel> {
        let trace = self.worked().filter(|trace| !trace.is_button)?;
        let (full, opposite) = if trace.side < 0.0 { (trace.least, trace.most) } else { (trace.most, trace.least) };
        // A hand finds the middle less well than the two stops do, if they are the ends of the axis.
        let (middle, is_whole) = ((full + opposite) / 2.0, trace.span() > 1.9);
        let rest = if is_whole { middle } else { trace.last };
        let is_back = (trace.last - middle).abs() < BACK * trace.span();
        is_back.then(|| Travel { opposite: Some(opposite), ..trace.travel(rest, full) })
    }

    /// The one that has gone down, or that a shifter's lever is on.
    pub fn button(&self) -> Option<Button> {
        let pressed = || self.traces.iter().filter(|trace| trace.is_button && trace.side > 0.0);
        let trace = pressed().find(|trace| trace.last > 0.0).or_else(|| pressed().next())?;
        Some(Button { device: trace.device.clone(), button: trace.index })
    }
}

/// From lock to lock, rad, of a wheel that is now held at `angle` from its middle.
pub fn rotation_range(travel: &Travel, devices: &[Device], angle: f64) -> Option<f64> {
    let share = travel.share(travel.raw(devices)?).abs();
    (share >= LEAST_TRAVEL).then(|| 2.0 * angle.abs() / share)
}
