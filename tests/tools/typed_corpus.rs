//! Infers structs from saves, compiles them, and takes each save through them and back.

use gvas_codec::awkward::awkward_save;
use gvas_codec::program::through_modules;
use gvas_codec::{corpus, saves_in, workspace};
use gvas_runtime::Save;
use gvas_runtime::shape::infer;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// Makes one module of each group. Returns how many properties there were, and how many stayed untyped.
fn through_inferred_structs(groups: &[Vec<PathBuf>]) -> (usize, usize) {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let module = |files: &Vec<PathBuf>| (infer(files.iter().map(Save::open)).unwrap(), files.clone());
    let modules: Vec<_> = groups.iter().map(module).collect();
    let counts = through_modules(folder.path(), "tools", &modules);
    (counts.iter().map(|(all, _)| all).sum(), counts.iter().map(|(_, untyped)| untyped).sum())
}

#[test]
fn the_corpus_goes_through_inferred_structs() {
    let Some(corpus) = corpus() else { return };
    let mut games = BTreeMap::<_, Vec<_>>::new();
    for file in gvas_codec::worthwhile_saves_in(&corpus) {
        let game = file.strip_prefix(&corpus).unwrap().iter().next().unwrap().to_owned();
        games.entry(game).or_default().push(file);
    }
    let (properties, untyped) = through_inferred_structs(&games.into_values().collect::<Vec<_>>());
    println!("{untyped} of {properties} properties are not in a typed field");
    assert!(untyped * 100 <= properties, "{untyped} of {properties} properties are not in a typed field");
}

#[test]
fn awkward_names_and_made_up_cases_go_through_inferred_structs() {
    let folder = tempfile::tempdir().unwrap();
    let cases = saves_in(&workspace("tests/cases")).into_iter().filter(|file| Save::open(file).is_ok());
    let mut groups: Vec<_> = cases.map(|file| vec![file]).collect();
    assert!(groups.len() > 20);
    groups.push(groups.concat());
    groups.push([false, true].map(|second| awkward_save(folder.path(), second)).into());
    let (properties, untyped) = through_inferred_structs(&groups);
    assert!(untyped * 10 < properties, "{untyped} of {properties}");
}
