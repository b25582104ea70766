//! Holds back Ctrl-C and its kin while files are half written.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::{consts, flag};

#[cfg(unix)]
const SIGNALS: [i32; 4] = [consts::SIGINT, consts::SIGTERM, consts::SIGHUP, consts::SIGXFSZ];
#[cfg(not(unix))]
const SIGNALS: [i32; 2] = [consts::SIGINT, consts::SIGTERM];

/// While it lives, a signal is noted and does not end the program.
#[derive(Default)]
pub struct Hold {
    is_interrupted: Arc<AtomicBool>,
    is_over: Arc<AtomicBool>,
}

impl Hold {
    pub fn new() -> std::io::Result<Self> {
        let hold = Self::default();
        for signal in SIGNALS {
            flag::register_conditional_default(signal, hold.is_over.clone())?;
            flag::register(signal, hold.is_interrupted.clone())?;
        }
        Ok(hold)
    }

    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::SeqCst)
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::SeqCst);
    }
}
