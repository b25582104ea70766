//! Bounds what a form's scripts cost a job. A script that passes a limit is stopped for all remaining copies.
//! QuickJS cannot be interrupted inside a built-in function, so the engine runs on a thread that can be abandoned.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use super::actions::Program;
use super::engine::{CopyResult, Engine, Entries, Monitor, StoppedScripts};
use crate::problem::Problem;

const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// The timeout of one run of one script is counted in polls, so that a suspended process does not reach it.
const MAX_POLL_COUNT: usize = 30;
/// Once this much time has gone on copies that had to be restarted, all scripts are stopped.
const MAX_WASTED_TIME: Duration = Duration::from_millis(500);
const THREAD_STACK_BYTES: usize = 8 << 20;

/// A script that has to be stopped.
struct Overrun {
    script_index: usize,
    cause: String,
    wasted_time: Duration,
}

pub fn run_job(program: Program, copies: Vec<Entries>) -> Result<Vec<CopyResult>, Problem> {
    let (program, copies) = (Arc::new(program), Arc::new(copies));
    let (mut results, mut stopped, mut wasted_time) = (Vec::new(), StoppedScripts::new(), Duration::ZERO);
    while let Some(overrun) = run_remaining_copies(&program, &copies, &stopped, &mut results)? {
        if stopped.len() == program.scripts.len() {
            return Err(Problem::new(format!("the script engine failed: {}", overrun.cause)));
        }
        wasted_time += overrun.wasted_time;
        let is_repeated = stopped.insert(overrun.script_index, overrun.cause).is_some();
        if is_repeated || wasted_time > MAX_WASTED_TIME {
            for script_index in 0..program.scripts.len() {
                stopped.entry(script_index).or_insert_with(|| "the form's scripts passed the limit on time".into());
            }
        }
    }
    Ok(results)
}

/// Extends `results` until it has one for each of `copies`, or a script has to be stopped.
fn run_remaining_copies(
    program: &Arc<Program>,
    copies: &Arc<Vec<Entries>>,
    stopped: &StoppedScripts,
    results: &mut Vec<CopyResult>,
) -> Result<Option<Overrun>, Problem> {
    let (monitor, (sender, receiver)) = (Arc::new(Monitor::default()), channel());
    let is_timed = stopped.len() < program.scripts.len();
    let run_engine = {
        let (program, copies, stopped, monitor) = (program.clone(), copies.clone(), stopped.clone(), monitor.clone());
        let first_index = results.len();
        move || {
            let Ok(engine) = Engine::new(monitor) else { return };
            for entries in &copies[first_index..] {
                let result = engine.run_copy(&program, entries, &stopped);
                let has_failed = result.is_err();
                if sender.send(result).is_err() || has_failed {
                    return;
                }
            }
        }
    };
    std::thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn(run_engine).map_err(Problem::new)?;

    let (mut copy_start, mut run_count, mut poll_count) = (Instant::now(), 0, 0);
    while results.len() < copies.len() {
        let cause = match receiver.recv_timeout(POLL_INTERVAL) {
            Ok(Ok(result)) => {
                results.push(result);
                copy_start = Instant::now();
                continue;
            }
            Ok(Err(cause)) => cause,
            Err(RecvTimeoutError::Disconnected) => return Err(Problem::new("the script engine could not run")),
            Err(RecvTimeoutError::Timeout) => {
                let previous_count = std::mem::replace(&mut run_count, monitor.run_count.load(Relaxed));
                poll_count = if is_timed && run_count > 0 && run_count == previous_count { poll_count + 1 } else { 0 };
                if poll_count < MAX_POLL_COUNT {
                    continue;
                }
                "it passed the limit on time".into()
            }
        };
        monitor.is_cancelled.store(true, Relaxed);
        return Ok(Some(Overrun {
            script_index: monitor.script_index.load(Relaxed),
            cause,
            wasted_time: copy_start.elapsed(),
        }));
    }
    Ok(None)
}
