//! Many jobs on all cores.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// Runs `job` for each index below `count`, on `threads` threads or else one for each core. The results are in the order
/// of their indexes, and one whose job panicked is its message. `progress` gets how many are done.
pub(crate) fn map<T: Send>(
    count: usize,
    threads: Option<usize>,
    job: impl Fn(usize) -> T + Sync,
    mut progress: impl FnMut(usize),
) -> Vec<Result<T, String>> {
    /// As the main thread has on most systems, so that what runs alone also runs here.
    const STACK: usize = 8 << 20;
    let threads = threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
    let (next, (sender, receiver)) = (AtomicUsize::new(0), mpsc::channel());
    let work = |sender: mpsc::Sender<_>| {
        let indexes =
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&index| index < count);
        indexes
            .for_each(|index| _ = sender.send((index, catch_unwind(AssertUnwindSafe(|| job(index))).map_err(message))));
    };
    let mut results = Vec::with_capacity(count);
    thread::scope(|scope| {
        let spawn = |_: &usize| {
            let sender = sender.clone();
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || work(sender)).is_ok()
        };
        let started = (0..threads.min(count)).take_while(spawn).count();
        if started == 0 {
            work(sender)
        } else {
            drop(sender)
        }
        for result in receiver {
            results.push(result);
            progress(results.len());
        }
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

fn message(panic: Box<dyn Any + Send>) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref::<&str>().copied());
    format!("a bug in Skidpad stopped this run: {}", text.unwrap_or("it panicked"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_job_that_panics_loses_no_other_and_all_keep_their_order() {
        let mut done = 0;
        let job = |index: usize| if index == 3 { panic!("job {index} broke") } else { index * index };
        let mut results = super::map(40, Some(3), job, |count| done = count);
        assert!(results.remove(3).unwrap_err().ends_with("job 3 broke"));
        assert!(results.into_iter().map(Result::unwrap).eq((0..40).filter(|&index| index != 3).map(|it| it * it)));
        assert_eq!(done, 40);
    }
}
