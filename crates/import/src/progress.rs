//! Tells whoever waits how far the loading of a map has come. It has no bearing on what is loaded.

use std::cell::RefCell;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Map,
    Buildings,
    Streets,
    Ground,
    Done,
}

type Listener = Box<dyn FnMut(Step, f64)>;

thread_local! {
    /// Kept here so that scenarios, recordings and all else between a front and the readers need not pass it on.
    static LISTENER: RefCell<Option<Listener>> = const { RefCell::new(None) };
}

/// From now on, `listener` hears of each map that this thread loads: the step, and the share of the whole, 0 to 1.
pub fn watch_loading(listener: impl FnMut(Step, f64) + 'static) {
    LISTENER.set(Some(Box::new(listener)));
}

/// `share` is that of the step.
pub(crate) fn report(step: Step, share: f64) {
    let [from, to] = match step {
        Step::Map => [0.0, 0.25],
        Step::Buildings => [0.25, 0.35],
        Step::Streets => [0.35, 0.6],
        Step::Ground => [0.6, 1.0],
        Step::Done => [1.0, 1.0],
    };
    LISTENER.with_borrow_mut(|listener| listener.iter_mut().for_each(|hear| hear(step, from + (to - from) * share)));
}

/// Reports the end when it is dropped, whether or not the map could be loaded.
pub(crate) struct Loading;

impl Drop for Loading {
    fn drop(&mut self) {
        report(Step::Done, 0.0);
    }
}
