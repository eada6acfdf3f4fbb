//! The time and the peak memory of a process.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

pub const GVAS: &str = env!("CARGO_BIN_EXE_gvas");
const GNU_TIME: &str = "/usr/bin/time";

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// NaN without GNU `time`.
    pub megabytes: f64,
}

impl Cost {
    /// The median of several runs; `None` if the program cannot be run.
    pub fn of(folder: &Path, program: &str, arguments: &[&str], runs: usize) -> Option<Self> {
        // `gvas edit` gets an editor that changes nothing, and leaves its draft in the folder.
        let in_folder = |command: &mut Command| {
            command
                .args(arguments)
                .current_dir(folder)
                .env("VISUAL", "true")
                .env("TMPDIR", folder)
                .stdout(Stdio::null());
        };
        let mut times = Vec::new();
        for _ in 0..runs {
            let mut command = Command::new(program);
            in_folder(command.stderr(Stdio::null()));
            let start = Instant::now();
            let status = command.status().ok()?;
            times.push(start.elapsed().as_secs_f64());
            // These say no when they find a difference or damage, which is their work.
            let may_say_no = arguments.iter().any(|word| ["diff", "broken.sav"].contains(word));
            assert!(
                status.success() || (may_say_no && status.code() == Some(1)),
                "{program} {:?} failed",
                &arguments[..arguments.len().min(8)]
            );
        }
        times.sort_by(f64::total_cmp);
        let mut timed = Command::new(GNU_TIME);
        in_folder(timed.args(["-f", "%M", program]));
        let kilobytes = timed
            .output()
            .ok()
            .and_then(|output| String::from_utf8_lossy(&output.stderr).lines().last()?.parse::<f64>().ok());
        Some(Self { seconds: times[runs / 2], megabytes: kilobytes.unwrap_or(f64::NAN) * 1.024e-3 })
    }
}
