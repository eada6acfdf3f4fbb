//! The time and the peak memory of a process.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const GNU_TIME: &str = "/usr/bin/time";

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

impl Cost {
    /// Runs a program once, under GNU `time`. It must succeed.
    pub fn of(folder: &Path, program: &str, arguments: &[&str]) -> Self {
        let mut command = Command::new(GNU_TIME);
        command.args(["-f", "%M", program]).args(arguments).current_dir(folder).stdout(Stdio::null());
        // `gvas edit` gets an editor that changes nothing, and leaves its draft in the folder.
        command.env("VISUAL", "true").env("TMPDIR", folder);
        let start = Instant::now();
        let output = command.output().expect("the benchmark needs GNU time");
        let seconds = start.elapsed().as_secs_f64();

        let messages = String::from_utf8_lossy(&output.stderr);
        // These say no when they find a difference or damage, which is their work.
        let may_say_no = arguments.iter().any(|word| ["diff", "broken.sav"].contains(word))
            || arguments.starts_with(&["palworld", "check"]);
        assert!(
            output.status.success() || (may_say_no && output.status.code() == Some(1)),
            "{program} {:?} failed: {messages}",
            &arguments[..arguments.len().min(8)]
        );
        let kilobytes: f64 = messages.lines().last().unwrap().parse().unwrap();
        Self { seconds, megabytes: kilobytes * 1.024e-3 }
    }

    /// The quickest of several runs.
    #[allow(dead_code, reason = "not every benchmark that includes this file needs it")]
    pub fn best_of(runs: impl Iterator<Item = Self>) -> Self {
        runs.min_by(|one, other| one.seconds.total_cmp(&other.seconds)).unwrap()
    }
}
