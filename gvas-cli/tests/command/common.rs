//! Runs the `gvas` binary.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// `gvas!("get", path, "Gold")`: the arguments may be strings or paths.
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

/// A temporary folder in which commands run.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder that holds `a.sav`.
    pub fn with(save: &[u8]) -> Self {
        let folder = Self::new();
        folder.write("a.sav", save);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The names in a folder below this one, in order.
    pub fn names(&self, below: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(below)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The command for a line whose arguments hold no spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = command();
        command.args(line.split(' ')).current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        run(&mut self.command(line))
    }

    /// Runs a page's shell blocks as one script, which prints `---` between them.
    #[cfg(unix)]
    pub fn run_the_recipes_of(&self, page: &str) -> Ran {
        let page = std::fs::read_to_string(gvas_codec::workspace(page)).unwrap();
        let recipes =
            Vec::from_iter(page.split("```sh\n").skip(1).map(|rest| rest.split_once("```").unwrap().0));
        let script = format!("gvas() {{ \"$GVAS\" \"$@\"; }}\nset -e\n{}", recipes.join("echo ---\n"));
        run(Command::new("sh")
            .args(["-c", &script])
            .env("GVAS", env!("CARGO_BIN_EXE_gvas"))
            .current_dir(self.path("")))
    }

    /// What `get` prints for a path of `a.sav`.
    #[track_caller]
    pub fn get(&self, path: &str) -> String {
        self.run(&format!("get a.sav {path}")).ok().trim_end().to_owned()
    }
}
