//! Each schema mistake in `tests/ui/` must fail to compile as its `.stderr` file says.
//!
//! A compiler's own wording and drawing change between releases, so trybuild runs on copies and
//! writes what this compiler says. Only two things are then compared with the committed files: where
//! each error points, and the messages that are ours. `TRYBUILD=overwrite` rewrites those files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Set in the child process, to the folder that holds the copies.
const COPIES: &str = "GVAS_UI_COPIES";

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
];

#[test]
fn schema_mistakes_are_compile_errors() {
    if let Some(copies) = env::var_os(COPIES) {
        return trybuild::TestCases::new().compile_fail(Path::new(&copies).join("*/*.rs"));
    }
    let ui = gvas_codec::workspace("tests/ui");
    let cases: Vec<_> =
        entries(&ui).iter().flat_map(|group| entries(group)).filter(|path| is_rust(path)).collect();
    assert!(cases.len() >= 40, "only {} cases were found", cases.len());

    let copies = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ui");
    let copy_of = |case: &Path| copies.join(case.strip_prefix(&ui).unwrap());
    let _ = fs::remove_dir_all(&copies);
    for case in &cases {
        fs::create_dir_all(copy_of(case).parent().unwrap()).unwrap();
        fs::copy(case, copy_of(case)).unwrap();
    }
    let child = Command::new(env::current_exe().unwrap())
        .args(["--exact", "schema_mistakes_are_compile_errors", "--nocapture"])
        .envs([(COPIES, copies.as_os_str()), ("TRYBUILD", "overwrite".as_ref())])
        .output()
        .unwrap();
    assert!(child.status.success(), "{}", String::from_utf8_lossy(&child.stderr));

    let mut differences = String::new();
    for case in &cases {
        let committed = case.with_extension("stderr");
        let actual = relocated(&fs::read_to_string(copy_of(&committed)).unwrap(), case);
        if env::var_os("TRYBUILD").is_some_and(|mode| mode == "overwrite") {
            fs::write(&committed, &actual).unwrap();
        }
        let (expected, found) =
            (errors(&fs::read_to_string(&committed).unwrap_or_default()), errors(&actual));
        if found.is_empty() || found != expected {
            differences += &format!("{}\nexpected {expected:#?}\nfound\n{actual}\n", case.display());
        }
    }
    assert!(differences.is_empty(), "{differences}If that is intended, run with TRYBUILD=overwrite.");
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs")
}

/// The compiler's output, with the path of the copy turned into that of the case.
fn relocated(output: &str, case: &Path) -> String {
    let name = |path: &Path| path.file_name().unwrap().to_string_lossy().into_owned();
    let tail = format!("ui/{}/{}", name(case.parent().unwrap()), name(case));
    let relocate = |line: &str| match (line.split_once("--> "), line.replace('\\', "/").split_once(&tail)) {
        (Some((margin, _)), Some((_, place))) => format!("{margin}--> tests/{tail}{place}\n"),
        _ => format!("{line}\n"),
    };
    output.lines().map(relocate).collect()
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
