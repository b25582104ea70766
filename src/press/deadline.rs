//! Neither Tera nor Typst can be interrupted, so a user's template that runs away ends the whole program.

use std::io::Write;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

/// For one record, or one whole screen or booklet.
const MOST_SECONDS: u64 = 15;
const MOST_MEGABYTES: usize = 700;
const WATCH: Duration = Duration::from_millis(10);

/// Nothing has been written by this point, so nothing is left half done.
pub fn within<T>(templates: &str, work: impl FnOnce() -> T) -> T {
    let (working, done) = channel::<()>();
    let (templates, start, before) = (templates.to_owned(), Instant::now(), megabytes());
    std::thread::spawn(move || {
        while done.recv_timeout(WATCH) == Err(RecvTimeoutError::Timeout) {
            if start.elapsed().as_secs() >= MOST_SECONDS {
                stop(&format!("{templates}: still running after {MOST_SECONDS} seconds"));
            } else if megabytes() > before + MOST_MEGABYTES {
                stop(&format!("{templates}: it needs more than {MOST_MEGABYTES} MB of memory"));
            }
        }
    });
    let result = work();
    drop(working);
    result
}

fn megabytes() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem >> 20)
}

fn stop(why: &str) {
    // The lock is never given up, so that only one thread says so.
    let mut stderr = std::io::stderr().lock();
    let _ = writeln!(stderr, "error: {why}\n  hint: look for a loop that never ends");
    std::process::exit(1);
}
