//! Each schema mistake in `tests/ui/` must fail to compile as its `.stderr` file says.
//!
//! A compiler's own wording and drawing change between releases. So only two things are compared with the committed
//! files: where each error points, and the messages that are ours. `GVAS_REFRESH=1` rewrites those files.

use gvas_codec::{program, workspace};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// A part of each message of ours that the compiler prints under an error code of its own.
const OURS_UNDER_A_CODE: &[&str] = &[
    "this range is empty",
    "has no wire layout",
    "cannot be the value of a property",
    "is not a version, so",
    "has no value for the versions",
    "cannot be compared with its default",
    "has no properties to flatten",
    "is not a table of versions",
    "is not a compression or a cipher",
    "does not show its fields",
    "is not a form of object references",
];

#[test]
fn schema_mistakes_are_compile_errors() {
    let ui = workspace("tests/ui");
    let cases: Vec<_> =
        entries(&ui).iter().flat_map(|group| entries(group)).filter(|path| is_rust(path)).collect();
    assert!(cases.len() >= 40, "only {} cases were found", cases.len());

    let (library, output) = (program::runtime_library("compile_fail"), tempfile::tempdir().unwrap());
    let mut differences = String::new();
    for case in &cases {
        let committed = case.with_extension("stderr");
        let mut rustc = program::rustc(&library);
        rustc.args(["--emit=metadata", "-Awarnings", "--crate-name=case", "--out-dir"]).arg(output.path());
        let said = rustc
            .arg(case.strip_prefix(workspace("")).unwrap())
            .current_dir(workspace(""))
            .output()
            .unwrap()
            .stderr;
        let actual = with_forward_slashes(&String::from_utf8_lossy(&said));
        if env::var_os("GVAS_REFRESH").is_some() {
            fs::write(&committed, &actual).unwrap();
        }
        let (expected, found) =
            (errors(&fs::read_to_string(&committed).unwrap_or_default()), errors(&actual));
        if found.is_empty() || found != expected {
            differences += &format!("{}\nexpected {expected:#?}\nfound\n{actual}\n", case.display());
        }
    }
    assert!(differences.is_empty(), "{differences}If that is intended, run with GVAS_REFRESH=1.");
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs")
}

/// The compiler's output, with each place spelt the same on every system.
fn with_forward_slashes(output: &str) -> String {
    let respell = |line: &str| if line.contains("--> ") { line.replace('\\', "/") } else { line.to_owned() };
    output.lines().map(|line| respell(line) + "\n").collect()
}

/// Each error as its place and our message. An error in the compiler's own words is only its line,
/// however often it is repeated.
fn errors(output: &str) -> BTreeSet<String> {
    let lines: Vec<_> = output.lines().collect();
    let reports = lines.chunk_by(|_, next| !next.starts_with("error") && !next.starts_with("warning"));
    let summarize = |report: &[&str]| {
        let place = report.iter().find_map(|line| line.split_once("--> tests/ui/"))?.1;
        let line = place.split(':').nth(1)?;
        Some(match (report[0].strip_prefix("error: "), ours_under_a_code(report)) {
            (Some(from_the_macro), _) => format!("{place}: {from_the_macro}"),
            (None, Some(message)) => format!("line {line}: {message}"),
            (None, None) => format!("line {line}"),
        })
    };
    reports.filter(|report| report[0].starts_with("error")).filter_map(summarize).collect()
}

fn ours_under_a_code<'a>(report: &[&'a str]) -> Option<&'a str> {
    let find = |part: &&str| report.iter().find_map(|line| line.find(part).map(|at| &line[at..]));
    OURS_UNDER_A_CODE.iter().find_map(find)
}

#[test]
fn only_places_and_our_own_words_are_compared() {
    let report = |head: &str, place: &str| errors(&format!("{head}\n --> tests/ui/a/b.rs:{place}\n  |\n"));
    assert_eq!(report("error[E0599]: no variant", "5:3"), report("error[E0599]: no such thing", "5:9"));
    assert_ne!(report("error[E0599]: no variant", "5:3"), report("error[E0599]: no variant", "6:3"));
    assert_ne!(report("error: remove it", "5:3"), report("error: keep it", "5:3"));
    assert_ne!(report("error: remove it", "5:3"), report("error: remove it", "5:9"));
    assert_ne!(report("error[E0080]: this range is empty", "5:3"), report("error[E0080]: panicked", "5:3"));
    assert!(report("warning: unused", "5:3").is_empty());
}

const PRELUDE: &str = "use gvas_runtime::{Fields, Pack, Property, Rest, Tagged, Value, Wire, typed::Map}; use std::collections::HashMap;";

/// Each paragraph of `tests/habits.txt` has one mistake. After `//~` on its line stands a part of the remedy.
#[test]
fn a_habit_from_serde_or_binrw_gives_one_error_at_its_place_with_the_remedy() {
    let all = fs::read_to_string(workspace("tests/habits.txt")).unwrap().replace("\r\n", "\n");
    let (library, folder) = (program::runtime_library("compile_fail"), tempfile::tempdir().unwrap());
    let mut wrong = String::new();
    for case in all.split("\n\n") {
        let remedy = case.split_once("//~ ").unwrap().1.lines().next().unwrap();
        let line = 2 + case.lines().position(|line| line.contains("//~")).unwrap();
        let code = Vec::from_iter(case.lines().map(|line| line.split("//~").next().unwrap())).join("\n");
        fs::write(folder.path().join("case.rs"), format!("{PRELUDE}\n{code}")).unwrap();
        let mut rustc = program::rustc(&library);
        rustc.args(["--emit=metadata", "--crate-type=lib", "-Awarnings", "--error-format=json", "case.rs"]);
        let said = String::from_utf8(rustc.current_dir(folder.path()).output().unwrap().stderr).unwrap();
        let reports = said.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let errors = Vec::from_iter(
            reports.filter(|report| report["level"] == "error" && report["spans"][0].is_object()),
        );
        let is_right = |error: &serde_json::Value| {
            let text = error["rendered"].as_str().unwrap();
            text.contains(remedy) && text.contains(&format!("--> case.rs:{line}:"))
        };
        if !matches!(&errors[..], [only] if is_right(only)) {
            wrong += &format!(
                "{case}\n{}\n",
                String::from_iter(errors.iter().filter_map(|error| error["rendered"].as_str()))
            );
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}
