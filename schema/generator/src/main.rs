//! `cargo regenerate`: rewrites everything that is generated from `schema/`.

mod render;
mod tables;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match regenerate(&workspace()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn regenerate(workspace: &Path) -> Result<()> {
    for (path, text) in render::files(&tables::Schema::load(&workspace.join("schema"))?) {
        update(workspace, &path, &text)?;
    }
    // Only the compiled runtime knows its layouts, so it is built from the new code and asked.
    let layouts = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--example", "print_layouts"])
        .current_dir(workspace)
        .stderr(std::process::Stdio::inherit())
        .output()?;
    if !layouts.status.success() {
        return Err("the runtime does not build, so schema/layouts.lock is unchanged".into());
    }
    update(workspace, "schema/layouts.lock", &String::from_utf8(layouts.stdout)?)
}

fn update(workspace: &Path, path: &str, text: &str) -> Result<()> {
    let file = workspace.join(path);
    if fs::read_to_string(&file).ok().as_deref() != Some(text) {
        fs::create_dir_all(file.parent().unwrap_or(workspace))?;
        fs::write(file, text)?;
        println!("updated {path}");
    }
    Ok(())
}
