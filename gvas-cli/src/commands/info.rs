use super::Status;
use crate::inputs;
use crate::terminal::{self, Out};
use anyhow::Result;
use gvas_runtime::version::custom_version_name;
use gvas_runtime::{CustomVersions, Save, VersionEntry};
use serde_json::{Value, json};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Show a save's wrapper, engine build, class and versions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas info Level.sav")]
pub struct Info {
    /// Saves, or folders to search for *.sav
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
}

impl Info {
    pub fn run(self, out: &mut Out) -> Result<Status> {
        let mut status = Status::Done;
        let describe = |path: &Path| {
            inputs::open(path).map(|save| {
                if self.json { vec![as_json(path, &save).to_string()] } else { as_text(path, &save) }
            })
        };
        inputs::each_in_order(&inputs::saves_in(&self.paths)?, describe, |path, outcome| {
            match outcome {
                Ok(lines) => lines.iter().try_for_each(|line| out.line(line))?,
                Err(error) => {
                    status = Status::Failed;
                    terminal::error(&error);
                    if self.json {
                        out.line(json!({"path": path.to_string_lossy(), "header": null, "compatibility": null, "error": error.to_string()}))?;
                    }
                }
            }
            Ok(out.flush()?)
        })?;
        Ok(status)
    }
}

fn custom_versions(save: &Save) -> Vec<VersionEntry> {
    save.header()
        .and_then(|header| header.custom_versions.as_ref())
        .map(CustomVersions::entries)
        .unwrap_or_default()
}

fn as_text(path: &Path, save: &Save) -> Vec<String> {
    let mut lines = vec![path.display().to_string()];
    let mut row = |label: &str, value: &dyn std::fmt::Display| lines.push(format!("  {label:<18}{value}"));
    row("wrapper", &save.wrapper().kind());
    row("game", &format_args!("{:?}", save.game()));
    row("class", &save.class_name());
    match save.header() {
        None => row("header", &"none; read as UE 4.7"),
        Some(header) => {
            row(
                "engine",
                &format_args!(
                    "{}{}",
                    header.engine,
                    if header.engine.is_licensee() { " (licensee)" } else { "" }
                ),
            );
            row("save-game version", &header.save_game_version);
            row("UE4 version", &header.ue4_version);
            header.ue5_version.inspect(|version| row("UE5 version", version));
        }
    }
    let entries = custom_versions(save);
    row("custom versions", &entries.len());
    lines.extend(entries.iter().map(|entry| {
        format!(
            "    {} {:>4} {}",
            entry.guid,
            entry.version,
            custom_version_name(entry.guid).unwrap_or_default()
        )
        .trim_end()
        .to_owned()
    }));
    lines
}

fn as_json(path: &Path, save: &Save) -> Value {
    let header = save.header();
    let engine = header.map(|header| &header.engine).map(|engine| {
        json!({
            "major": engine.major,
            "minor": engine.minor,
            "patch": engine.patch,
            "changelist": engine.changelist_number(),
            "licensee": engine.is_licensee(),
            "branch": engine.branch.as_str(),
            "label": engine.to_string(),
        })
    });
    let custom = custom_versions(save).into_iter().map(|entry| json!({"guid": entry.guid, "name": custom_version_name(entry.guid), "version": entry.version}));
    json!({
        "path": path.to_string_lossy(),
        "wrapper": save.wrapper().kind().name(),
        "game": format!("{:?}", save.game()),
        "header": {
            "save_game_version": header.map(|header| header.save_game_version),
            "ue4_version": header.map(|header| header.ue4_version),
            "ue5_version": header.and_then(|header| header.ue5_version),
            "engine": engine,
            "class": save.class_name(),
            "custom_versions": custom.collect::<Vec<_>>(),
        },
        "compatibility": null,
        "error": null,
    })
}
