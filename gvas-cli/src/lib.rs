//! The `gvas` command as a library, so that a program can be that command with packs of its own.
//!
//! ```no_run
//! # fn my_pack() -> gvas_runtime::Pack { gvas_runtime::Pack::new("Moon Farm") }
//! fn main() -> std::process::ExitCode {
//!     gvas_cli::run(gvas_runtime::Codec::built_in().with(my_pack()))
//! }
//! ```
//!
//! This crate holds arguments, printing and files; the work is the library's.

mod ascii;
mod commands;
mod dropped;
mod files;
mod games;
mod help;
mod inputs;
mod opaque_lines;
mod output;
mod preview;
mod profiles;
mod progress;
mod session;
mod several;
mod sizes;
mod table;
mod terminal;

use clap::Parser;
use commands::{Cli, Status};
use gvas_runtime::Codec;
use progress::Progress;
use std::io::Write;
use std::process::ExitCode;
use terminal::Out;

/// The main thread has only 1 MiB on Windows, and a debug build's frames are large.
pub(crate) const STACK_BYTES: usize = 64 << 20;

/// Runs the command that the process's arguments give, and opens every save with `codec`.
///
/// It is meant to be all of `main`: it replaces the panic hook, and it exits on a mistake in the arguments.
pub fn run(codec: Codec) -> ExitCode {
    let dropped = dropped::files();
    let cli = dropped.is_empty().then(Cli::parse);
    // The library turns the Oodle decoder's panics into errors, but only a program can silence them.
    // Any other panic is reported below.
    std::panic::set_hook(Box::new(|_| {}));
    fail_where_memory_runs_out();
    let progress = Progress::start();
    let job = || {
        let out = &mut Out::standard(progress.clone());
        let status = match cli {
            Some(cli) => cli.run(&codec, out),
            None => dropped::describe(&dropped, &codec, out),
        };
        out.flush()?;
        status
    };
    let outcome = run_with_stack_enough(job).unwrap_or_else(|panic| Err(bug(&*panic)));
    progress.hide();
    let status = outcome.unwrap_or_else(|error| {
        terminal::failure(&error);
        Status::of(&error)
    });
    if !dropped.is_empty() {
        dropped::keep_the_window_open();
    }
    ExitCode::from(status as u8)
}

/// The library refuses a save that will not fit, but any small allocation may still be the one that fails.
/// Rust then says so and aborts, which this turns into the exit code of a failure.
fn fail_where_memory_runs_out() {
    #[cfg(unix)]
    {
        let always = std::sync::Arc::new(true.into());
        let _ = signal_hook::flag::register_conditional_shutdown(
            signal_hook::consts::SIGABRT,
            Status::Failed as i32,
            always,
        );
    }
}

/// Elsewhere the main thread has stack enough, and its allocations are faster than another's.
fn run_with_stack_enough(
    job: impl FnOnce() -> anyhow::Result<Status> + Send,
) -> std::thread::Result<anyhow::Result<Status>> {
    if !cfg!(windows) {
        return std::panic::catch_unwind(std::panic::AssertUnwindSafe(job));
    }
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, job);
        worker.map_or_else(|error| Ok(Err(error.into())), std::thread::ScopedJoinHandle::join)
    })
}

fn bug(panic: &dyn std::any::Any) -> anyhow::Error {
    let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
    anyhow::anyhow!("gvas has a bug, please report it: {}", text.unwrap_or("no details"))
}
