use super::Status;
use crate::inputs;
use crate::profiles::ProfileOptions;
use crate::terminal::{self, Out};
use crate::{files, several};
use anyhow::Result;
use gvas_runtime::compat::{Judgement, Profile, Report, UnknownContent, Verdict, fingerprint};
use gvas_runtime::version::{Version, custom_version_name};
use gvas_runtime::{Codec, CustomVersions, Save, VersionEntry};
use serde_json::{Map, Value, json};
use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Show how safe a save is to edit, and its wrapper, engine build, class and versions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas info Level.sav")]
pub struct Info {
    /// Saves, patterns such as *.sav, or folders to search for those
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
    /// List the custom versions, instead of counting them
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    profiles: ProfileOptions,
}

impl Info {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let mut status = Status::Done;
        let profiles = self.profiles.load()?;
        let describe = |path: &Path| {
            inputs::open_along(codec, path, &[]).map(|mut save| {
                // A profile counts the opaque values, and a pack may have a layout for them.
                if profiles.claiming(&save).is_some() && save.census().opaque_bytes > 0 {
                    save.expand();
                }
                let found = profiles.claiming(&save).map(|profile| Compatibility::of(profile, &save));
                let found = found.as_ref();
                let lines = match self.json {
                    true => vec![as_json(path, &save, found).to_string()],
                    false => as_text(path, &save, found, self.all),
                };
                let stale = save.notices().into_iter().filter(|notice| !inputs::is_always_told(notice));
                let mut warnings = found.map(Compatibility::warnings).unwrap_or_default();
                warnings.extend(stale.map(|notice| notice.to_string()));
                (lines, warnings)
            })
        };
        several::each_in_order(
            &files::saves_in(codec, &self.paths)?,
            out.progress(),
            describe,
            |path, outcome| {
                match outcome {
                    Ok((lines, warnings)) => {
                        lines
                            .iter()
                            .try_for_each(|line| if self.json { out.json(line) } else { out.line(line) })?;
                        out.flush()?;
                        warnings
                            .iter()
                            .for_each(|text| terminal::warning(format_args!("{}: {text}", path.display())));
                    }
                    Err(error) => {
                        status = Status::Failed;
                        terminal::error(&error);
                        if self.json {
                            out.json(json!({"path": path.to_string_lossy(), "header": null, "compatibility": null, "error": error.to_string()}))?;
                        }
                    }
                }
                Ok(out.flush()?)
            },
        )?;
        Ok(status)
    }
}

fn custom_versions(save: &Save) -> Vec<VersionEntry> {
    save.header()
        .and_then(|header| header.custom_versions.as_ref())
        .map(CustomVersions::entries)
        .unwrap_or_default()
}

fn as_text(path: &Path, save: &Save, compatibility: Option<&Compatibility>, lists_all: bool) -> Vec<String> {
    const NO_PROFILE: &str =
        "unverified: no profile knows this game; `gvas check` tells whether its bytes come back";
    let mut lines = vec![path.display().to_string()];
    let mut row = |label: &str, value: &dyn std::fmt::Display| lines.push(format!("  {label:<18}{value}"));
    row("verdict", &compatibility.map_or(NO_PROFILE.to_owned(), |found| found.report.file().to_string()));
    row("wrapper", &save.wrapper().name());
    row("game", &save.game());
    save.packs().for_each(|pack| row("pack", &pack));
    save.notices()
        .iter()
        .filter(|notice| inputs::is_always_told(notice))
        .for_each(|notice| row("layout", notice));
    row("class", &save.class_name());
    match save.header() {
        None => row("header", &without_a_header(save)),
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
            fingerprint(header).inspect(|digits| row("fingerprint", digits));
        }
    }
    let entries = custom_versions(save);
    let hint = if lists_all || entries.is_empty() { "" } else { " (--all lists them)" };
    row("custom versions", &format_args!("{}{hint}", entries.len()));
    lines.extend(entries.iter().filter(|_| lists_all).map(|entry| {
        format!(
            "    {} {:>4} {}",
            entry.guid,
            entry.version,
            custom_version_name(entry.guid).unwrap_or_default()
        )
        .trim_end()
        .to_owned()
    }));
    lines.extend(compatibility.into_iter().flat_map(Compatibility::as_text));
    lines
}

fn without_a_header(save: &Save) -> String {
    let number = save.assumed_release().map_or(0, |release| release.number());
    let guess =
        if save.class_name().is_empty() && save.packs().next().is_none() { ", which is a guess" } else { "" };
    format!("none; read as UE {}.{}{guess}", number / 100, number % 100)
}

fn as_json(path: &Path, save: &Save, compatibility: Option<&Compatibility>) -> Value {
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
        "wrapper": save.wrapper().name(),
        "game": save.game().to_string(),
        "packs": save.packs().collect::<Vec<_>>(),
        "notices": save.notices().iter().map(ToString::to_string).collect::<Vec<_>>(),
        "header": {
            "save_game_version": header.map(|header| header.save_game_version),
            "ue4_version": header.map(|header| header.ue4_version),
            "ue5_version": header.and_then(|header| header.ue5_version),
            "engine": engine,
            "class": save.class_name(),
            "fingerprint": header.and_then(fingerprint),
            "custom_versions": custom.collect::<Vec<_>>(),
        },
        "compatibility": compatibility.map(|found| found.as_json(save)),
        "error": null,
    })
}

struct Compatibility<'a> {
    profile: &'a Profile,
    report: Report<'a>,
    unknown: UnknownContent,
}

impl<'a> Compatibility<'a> {
    fn of(profile: &'a Profile, save: &Save) -> Self {
        Self { profile, report: profile.assess(save), unknown: profile.unknown_content(save) }
    }

    /// The areas that are not supported, with one line for those that share a reason.
    fn warnings(&self) -> Vec<String> {
        let mut groups: Vec<(&Judgement, Vec<&str>)> = Vec::new();
        for (area, judgement) in self.report.areas().filter(|(_, one)| one.verdict() != Verdict::Supported) {
            match groups.last_mut() {
                Some((shared, areas)) if *shared == judgement => areas.push(area),
                _ => groups.push((judgement, vec![area])),
            }
        }
        groups.iter().map(|(judgement, areas)| format!("{}: {judgement}", areas.join(", "))).collect()
    }

    fn as_text(&self) -> Vec<String> {
        let Self { profile, report, unknown } = self;
        let number = report.version_number().map(|number| format!(" ({number})")).unwrap_or_default();
        let mut rows = vec![
            ("profile", profile.id().to_owned()),
            ("kind", report.kind().unwrap_or("not recognized").to_owned()),
            ("build", report.build().to_string()),
            ("save version", format!("{}{number}", report.version())),
            ("opaque values", format!("{} ({} bytes)", unknown.opaque_values, unknown.opaque_bytes)),
        ];
        rows.extend(unknown.properties.as_ref().map(|names| ("unlisted names", first_few(names))));
        rows.extend(unknown.enum_values.as_ref().map(|names| ("unlisted enums", first_few(names))));
        rows.push(("areas", report.areas().count().to_string()));
        let areas =
            report.areas().map(|(area, judgement)| match judgement.reason() == report.file().reason() {
                true => format!("    {area:<20} {}", judgement.verdict()),
                false => format!("    {area:<20} {judgement}"),
            });
        rows.iter().map(|(label, value)| format!("  {label:<18}{value}")).chain(areas).collect()
    }

    fn as_json(&self, save: &Save) -> Value {
        let report = &self.report;
        let by_area = |part: fn(&Judgement) -> Value| -> Map<_, _> {
            report.areas().map(|(area, judgement)| (area.to_owned(), part(judgement))).collect()
        };
        json!({
            "profile": self.profile.id(),
            "kind": report.kind(),
            "build": report.build(),
            "version": report.version(),
            "save_version": report.version_number(),
            "fingerprint": save.header().and_then(fingerprint),
            "verdict": report.file().verdict(),
            "reason": report.file().reason(),
            "areas": by_area(|judgement| json!(judgement.verdict())),
            "reasons": by_area(|judgement| json!(judgement.reason())),
            "unknown": self.unknown,
        })
    }
}

fn first_few(names: &BTreeSet<String>) -> String {
    const SHOWN: usize = 5;
    let shown = names.iter().take(SHOWN).map(String::as_str).collect::<Vec<_>>().join(", ");
    match names.len() {
        0 => "none".to_owned(),
        1..=SHOWN => shown,
        all => format!("{shown}, and {} more (--json lists all)", all - SHOWN),
    }
}
