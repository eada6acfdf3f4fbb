//! A line on the terminal that shows a long job to be alive. It appears after a second, and leaves no trace.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const QUIET_AT_FIRST: Duration = Duration::from_secs(1);
const BETWEEN_FRAMES: Duration = Duration::from_millis(200);
/// No line of progress is longer.
const WIDTH: usize = 48;

/// A clone controls the same line. The default shows nothing.
#[derive(Clone, Default)]
pub struct Progress(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    is_hidden: bool,
    is_drawn: bool,
    /// How many files are done, and how many there are.
    files: Option<(usize, usize)>,
}

impl Progress {
    pub fn start() -> Self {
        let progress = Self::default();
        if io::stderr().is_terminal() {
            let animated = progress.clone();
            // The thread ends with the process, and the job is not worth giving up if it cannot start.
            let _ = std::thread::Builder::new().spawn(move || animated.animate());
        }
        progress
    }

    /// Takes the line away, so that something else can have the terminal.
    pub fn hide(&self) {
        let mut state = self.state();
        state.is_hidden = true;
        if std::mem::take(&mut state.is_drawn) {
            let _ = io::stderr().write_all(eraser().as_bytes());
        }
    }

    /// Shows the line again, with a count. The cursor must be at the start of a line.
    pub fn count_files(&self, done: usize, all: usize) {
        let mut state = self.state();
        state.is_hidden = false;
        state.files = Some((done, all));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn animate(&self) {
        let start = Instant::now();
        std::thread::sleep(QUIET_AT_FIRST);
        for spinner in ['|', '/', '-', '\\'].into_iter().cycle() {
            let mut state = self.state();
            if !state.is_hidden {
                let files =
                    state.files.map(|(done, all)| format!(", {done} of {all} files")).unwrap_or_default();
                let line = format!("\r{spinner} working, {} s{files}", start.elapsed().as_secs());
                state.is_drawn = io::stderr().write_all(line.as_bytes()).is_ok();
            }
            drop(state);
            std::thread::sleep(BETWEEN_FRAMES);
        }
    }
}

/// What erases a line of progress. It uses no escape codes, which an old Windows console would print.
pub fn eraser() -> String {
    format!("\r{:WIDTH$}\r", "")
}
