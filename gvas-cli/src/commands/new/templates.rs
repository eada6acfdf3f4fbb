//! The files of a new crate that do not depend on its saves.
//!
//! In a template, `@name@` stands for a value. A line that starts with `@python `, `@page ` or `@mappings ` is there only if
//! the crate has that.

use super::library::Library;
use anyhow::{Result, ensure};
use std::path::Path;

pub const MAPPINGS: &str = "game.usmap";

/// The names that Rust, Cargo or Python keep for themselves, or that the crate depends on.
const NO_NAMES: &str = "abstract alloc and as assert async await become box break build class const continue core crate def del deps do \
    dyn elif else enum examples except extern false final finally fn for from gen global gvas_cli gvas_derive gvas_python gvas_runtime \
    gvas_wasm if impl import in incremental is lambda let loop macro match mod move mut nonlocal not or override pass priv proc_macro pub \
    raise ref return self static std struct super test trait true try type typeof unsafe unsized use virtual where while with yield";

pub struct Crate {
    pub name: String,
    pub library: Library,
    pub has_python: bool,
    pub has_a_page: bool,
    pub has_mappings: bool,
}

/// The name of the folder, in the letters that a crate may have.
pub fn name_of_the_crate(folder: &Path) -> Result<String> {
    let own = folder.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let words = own
        .split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty());
    let name = Vec::from_iter(words).join("-");
    let is_reserved = NO_NAMES.split_whitespace().any(|reserved| reserved == name.replace('-', "_"));
    ensure!(
        name.starts_with(|first: char| first.is_ascii_alphabetic()) && !is_reserved,
        "{own:?} cannot be the name of a crate; choose a folder such as `my-game`"
    );
    Ok(name)
}

impl Crate {
    pub fn gvas_toml(&self) -> String {
        self.filled(include_str!("templates/gvas.toml.in"))
    }

    /// Each path, and its text. `roots` are the structs of the save classes.
    pub fn other_files(&self, roots: &[String]) -> Vec<(String, String)> {
        let mut files = vec![
            (".gitignore", include_str!("templates/gitignore.in")),
            ("Cargo.toml", include_str!("templates/Cargo.toml.in")),
            ("README.md", include_str!("templates/README.md.in")),
            ("src/lib.rs", include_str!("templates/lib.rs.in")),
            ("src/main.rs", include_str!("templates/main.rs.in")),
            ("tests/round_trip.rs", include_str!("templates/round_trip.rs.in")),
        ];
        if self.has_python {
            files.extend([
                ("pyproject.toml", include_str!("templates/pyproject.toml.in")),
                ("python/@module@/py.typed", ""),
            ]);
        }
        if self.has_a_page {
            files.push(("package.json", include_str!("templates/package.json.in")));
            files.push(("build-page.js", include_str!("templates/build-page.js.in")));
        }
        let arm = |root| {
            format!(
                "    if class == saves::{root}::CLASS {{\n        return through::<saves::{root}>(save);\n    }}\n"
            )
        };
        let arms = String::from_iter(roots.iter().map(arm));
        let fill = |(path, text): (&str, &str)| {
            (self.filled(path).trim_end().to_owned(), self.filled(text).replace("@classes@\n", &arms))
        };
        files.into_iter().map(fill).collect()
    }

    fn filled(&self, template: &str) -> String {
        let conditions =
            [("@python ", self.has_python), ("@page ", self.has_a_page), ("@mappings ", self.has_mappings)];
        let kept = template.lines().filter_map(|line| {
            match conditions.iter().find(|(mark, _)| line.starts_with(mark) || line == mark.trim_end()) {
                Some((mark, is_met)) => is_met.then(|| line.strip_prefix(mark).unwrap_or_default()),
                None => Some(line),
            }
        });
        let mut text = String::from_iter(kept.map(|line| format!("{line}\n")));
        for (mark, value) in [
            ("@name@", self.name.as_str()),
            ("@module@", &self.name.replace('-', "_")),
            ("@usmap@", MAPPINGS),
        ] {
            text = text.replace(mark, value);
        }
        for folder in ["gvas-cli", "gvas-runtime", "python/binding", "web/wasm"] {
            text = text.replace(&format!("@{folder}@"), &self.library.dependency(folder));
        }
        text
    }
}
