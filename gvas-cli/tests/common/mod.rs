//! Runs the `gvas` binary.
#![allow(dead_code, reason = "each test file uses a different part")]

use std::process::Command;

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// `gvas!("get", path, "Gold")`: the arguments may be strings or paths.
#[macro_export]
macro_rules! gvas {
    ($($argument:expr),* $(,)?) => { $crate::common::run($crate::common::command()$(.arg(&$argument))*) };
}

pub fn command() -> Command {
    Command::new(env!("CARGO_BIN_EXE_gvas"))
}

pub fn run(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran {
        code: output.status.code().unwrap_or(-1),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}

impl Ran {
    /// Standard output, given exit code 0.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{}", self.stderr);
        self.stdout
    }

    /// Asserts the exit code, and that standard error mentions each of `causes`.
    #[track_caller]
    pub fn fails(self, code: i32, causes: &[&str]) {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        for cause in causes {
            assert!(self.stderr.contains(cause), "{:?} should mention {cause:?}", self.stderr);
        }
    }
}
