//! Where a new crate gets the library from.

use crate::terminal;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

pub enum Library {
    Clone(PathBuf),
    Git(String),
}

impl Library {
    pub fn choose(clone: Option<&Path>, address: Option<String>) -> Result<Self> {
        if let Some(clone) = clone {
            ensure!(is_a_clone(clone), "{} is no clone of this program's repository", clone.display());
            return Ok(Self::Clone(std::path::absolute(clone)?));
        }
        // A build on GitHub knows the address. Any other knows the folder that it was built in, which Cargo keeps.
        let on_github = option_env!("GITHUB_SERVER_URL").zip(option_env!("GITHUB_REPOSITORY"));
        if let Some(address) = address.or(on_github.map(|(server, name)| format!("{server}/{name}"))) {
            return Ok(Self::Git(address));
        }
        let Some(source) = Path::new(env!("CARGO_MANIFEST_DIR")).parent().filter(|source| is_a_clone(source))
        else {
            bail!("this program does not know the address of its repository; give --git URL or --path CLONE");
        };
        terminal::note(format_args!(
            "the library comes from {}; to share the crate, give --git URL",
            source.display()
        ));
        let path = text_of(source)?.replace('\\', "/");
        Ok(Self::Git(format!("file:///{}", path.trim_start_matches('/'))))
    }

    pub fn lock_file(&self) -> Option<Vec<u8>> {
        if let Self::Clone(clone) = self { std::fs::read(clone.join("Cargo.lock")).ok() } else { None }
    }

    /// The start of a dependency in `Cargo.toml`, for the crate in this folder of the repository.
    pub fn dependency(&self, folder: &str) -> String {
        // A string of JSON is one of TOML too.
        let quoted = |text: &str| serde_json::Value::from(text);
        match self {
            Self::Clone(clone) => format!("path = {}", quoted(&clone.join(folder).to_string_lossy())),
            Self::Git(address) => format!("git = {}", quoted(address)),
        }
    }
}

fn is_a_clone(folder: &Path) -> bool {
    folder.join("gvas-runtime/Cargo.toml").is_file()
}

fn text_of(path: &Path) -> Result<&str> {
    path.to_str().with_context(|| format!("{} is not Unicode; give --git URL", path.display()))
}
