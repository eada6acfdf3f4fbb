//! The rules of `diff`, `patch` and `copy`, on seeded random pairs of saves.

mod game;

use fastrand::Rng;
use game::{Kind, OPAQUE, State};
use gvas_codec::trees::Trees;
use gvas_runtime::edit::{Editor, SetOptions};
use gvas_runtime::json::Plain;
use gvas_runtime::version::EngineRelease::{self, V4_27, V5_0, V5_3, V5_4, V5_6};
use gvas_runtime::{ErrorKind, Header, Result, Save, Value, patch};
use serde_json::{Value as Json, json};
use std::cell::Cell;
use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Between them lie the wider vectors, the split soft paths, the complete tags and the paths in UTF-8.
const RELEASES: [EngineRelease; 5] = [V4_27, V5_0, V5_3, V5_4, V5_6];

/// Two states of one game.
struct Pair {
    class: Kind,
    old: State,
    new: State,
}

impl Pair {
    fn of(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let class = Kind::of_a_class(&mut random);
        let old = class.new_state(&mut random);
        let new = class.played(&old, &mut random);
        Self { class, old, new }
    }
}

/// The seeds go through every two releases in turn.
fn releases_of(seed: u64) -> (EngineRelease, EngineRelease) {
    let (seed, count) = (seed as usize, RELEASES.len());
    (RELEASES[seed % count], RELEASES[seed / count % count])
}

fn patch_between(old: &Save, new: &Save) -> String {
    let mut lines = String::new();
    patch::write_between(old, new, |line| writeln!(lines, "{line}")).unwrap();
    lines
}

/// What a reader finds after a change and a checked write. A change that is refused must leave the save as it was.
#[track_caller]
fn after<T>(save: &Save, change: impl FnOnce(&mut Save) -> Result<T>) -> Result<Save> {
    let mut changed = save.clone();
    if let Err(error) = change(&mut changed) {
        assert!(
            changed.to_bytes().unwrap() == save.to_bytes().unwrap(),
            "a refusal has changed the save: {error}"
        );
        return Err(error);
    }
    let bytes = changed.to_bytes()?;
    changed.verify(&bytes)?;
    Save::from_bytes(&bytes)
}

fn patched(save: &Save, lines: &str) -> Result<Save> {
    after(save, |save| patch::apply(save, lines.as_bytes(), &SetOptions::default()))
}

/// Every decoded value. The engine heeds neither the order of the members nor the case of their names.
fn values(save: &Save) -> Json {
    by_name(serde_json::to_value(Plain::from(&Value::Struct(save.properties().clone()))).unwrap())
}

fn by_name(json: Json) -> Json {
    match json {
        Json::Object(members) => {
            let name_in = |key: String| key.split('~').next().unwrap().to_lowercase();
            let mut members =
                Vec::from_iter(members.into_iter().map(|(key, value)| (name_in(key), by_name(value))));
            members.sort_by(|(one, _), (other, _)| one.cmp(other));
            json!({ "members": members })
        }
        Json::Array(elements) => elements.into_iter().map(by_name).collect(),
        single => single,
    }
}

#[track_caller]
fn assert_turns_into_once(old: &Save, new: &Save) {
    let lines = patch_between(old, new);
    let once = patched(old, &lines).unwrap_or_else(|error| panic!("{error}\n{lines}"));
    assert_eq!(values(&once), values(new), "{lines}");
    assert!(once.properties().diff(new.properties()).is_empty(), "{lines}");
    match patched(&once, &lines) {
        Ok(twice) => assert_eq!(twice.properties(), once.properties(), "{lines}"),
        Err(error) => assert_eq!(error.kind(), ErrorKind::Refused, "{error}"),
    }
}

/// Runs every case, and then shows the shortest failures, which are the easiest to understand.
#[track_caller]
fn for_each_seed(count: u64, case: impl Fn(u64)) {
    let message_of = |seed| {
        let panic = catch_unwind(AssertUnwindSafe(|| case(seed))).err()?;
        Some(format!(
            "seed {seed}: {}",
            panic.downcast_ref::<String>().map_or("it has failed", String::as_str)
        ))
    };
    let mut failures = Vec::from_iter((0..count).filter_map(message_of));
    failures.sort_by_key(String::len);
    assert!(
        failures.is_empty(),
        "{} cases fail:\n{}",
        failures.len(),
        failures[..failures.len().min(5)].join("\n\n")
    );
}

#[test]
fn a_diff_is_empty_only_for_equal_values_and_each_line_shows_what_differs() {
    for_each_seed(400, |seed| {
        let (Pair { class, old, new }, (release, _)) = (Pair::of(seed), releases_of(seed));
        let [old, new] = [old, new].map(|state| class.saved(&state, release));
        assert!(old.properties().diff(old.clone().properties()).is_empty());
        let changes = old.properties().diff(new.properties());
        assert_eq!(changes.is_empty(), values(&old) == values(&new));
        for change in changes {
            let [before, after] = [change.before(), change.after()]
                .map(|side| side.map(Plain::from).map(|side| side.to_string()));
            assert_ne!(before, after, "{}", change.path());
        }
    });
}

#[test]
fn the_patch_of_a_played_save_gives_its_bytes_and_applies_once() {
    for_each_seed(500, |seed| {
        let (Pair { class, old, new }, (release, _)) = (Pair::of(seed), releases_of(seed));
        let [old, new] = [old, new].map(|state| class.saved(&state, release));
        assert_turns_into_once(&old, &new);
        let once = patched(&old, &patch_between(&old, &new)).unwrap();
        assert!(once.to_bytes().unwrap() == new.to_bytes().unwrap());
    });
}

#[test]
fn the_patch_between_two_unrelated_saves_gives_the_second() {
    for_each_seed(500, |seed| {
        let (release, _) = releases_of(seed);
        let [old, new] = [2 * seed, 2 * seed + 1].map(|seed| {
            let mut save = Save::new(release, "/Script/Test.Save");
            *save.properties_mut() = Trees::of(seed, Header::for_release(release).versions());
            Save::from_bytes(&save.to_bytes().unwrap()).unwrap()
        });
        assert_turns_into_once(&old, &new);
    });
}

/// Counts how often a value crossed between two releases, so that refusing everything cannot pass.
#[derive(Default)]
struct Crossings {
    tried: Cell<usize>,
    done: Cell<usize>,
}

impl Crossings {
    #[track_caller]
    fn judge(&self, result: Result<Save>, expected: &Save, may_be_refused: bool, label: &str) {
        self.tried.update(|count| count + 1);
        match result {
            Ok(found) => {
                assert_eq!(values(&found), values(expected), "{label}");
                self.done.update(|count| count + 1);
            }
            Err(error) => assert!(may_be_refused, "{label}: {error}"),
        }
    }

    #[track_caller]
    fn assert_most_were_done(&self) {
        let (done, tried) = (self.done.get(), self.tried.get());
        assert!(2 * done > tried, "only {done} of {tried}");
    }
}

fn opaque_values_in(save: &Save) -> Vec<u8> {
    let bytes = save.to_bytes().unwrap();
    let values = bytes.windows(OPAQUE.len() + 1).filter(|window| window.starts_with(&OPAQUE));
    values.map(|window| window[OPAQUE.len()]).collect()
}

/// Whether a save of one release can lack what the other must state: the names of structs in a set or a map, or their packages.
fn lacks_names(from: EngineRelease, to: EngineRelease) -> bool {
    from < V5_4 && to >= V5_4
}

#[test]
fn a_patch_from_another_release_gives_that_releases_values_or_is_refused() {
    let crossings = Crossings::default();
    for_each_seed(750, |seed| {
        let (Pair { class, old, new }, (from, to)) = (Pair::of(seed), releases_of(seed));
        let label = format!("from {from:?} to {to:?}");
        let lines = patch_between(&class.saved(&old, from), &class.saved(&new, from));
        let [target, expected] = [old, new].map(|state| class.saved(&state, to));
        let result = patched(&target, &lines);
        let has_opaque_values = !opaque_values_in(&expected).is_empty();
        // An old value is compared as it is written, and a soft path has two forms.
        let expects_another_form = (from < V5_3) != (to < V5_3)
            && result.as_ref().is_err_and(|error| error.message().contains("conflict"))
            && lines.contains("/Game/P");
        let brings_opaque_bytes =
            opaque_values_in(&expected).iter().any(|value| !opaque_values_in(&target).contains(value));
        assert!(from == to || !brings_opaque_bytes || result.is_err(), "{label}: opaque bytes have crossed");
        crossings.judge(
            result,
            &expected,
            from != to && (has_opaque_values || expects_another_form || lacks_names(from, to)),
            &format!("{label}\n{lines}"),
        );
    });
    crossings.assert_most_were_done();
}

#[test]
fn a_copy_from_another_release_gives_that_releases_values_or_is_refused() {
    let crossings = Crossings::default();
    for_each_seed(300, |seed| {
        let (Pair { class, old, new }, (from, to)) = (Pair::of(seed), releases_of(seed));
        let (State::Members(ours), State::Members(theirs)) = (&old, &new) else { unreachable!() };
        let (source, target) = (class.saved(&new, from), class.saved(&old, to));
        for position in (0..theirs.len()).filter(|position| theirs[*position].is_some()) {
            let name = Kind::member_name(position);
            let label = format!("{name} from {from:?} to {to:?}");
            let mut alone = vec![None; theirs.len()];
            alone[position] = theirs[position].clone();
            let alone = class.saved(&State::Members(alone), to);

            // A new property goes to the end, and any other keeps its place.
            let mut expected = target.clone();
            let copied = alone.properties().property(name).unwrap().clone();
            match expected.properties_mut().property_mut(name) {
                Some(property) => *property = copied,
                None => expected.properties_mut().push(copied),
            }
            assert_eq!(ours[position].is_some(), expected.properties().len() == target.properties().len());

            let path = name.parse().unwrap();
            let result =
                after(&target, |save| Editor::new(save, &SetOptions::default()).copy(&source, &path, &path));
            let is_opaque = !opaque_values_in(&alone).is_empty();
            assert!(from == to || !is_opaque || result.is_err(), "{label}: opaque bytes have crossed");
            crossings.judge(result, &expected, from != to && (is_opaque || lacks_names(from, to)), &label);
        }
    });
    crossings.assert_most_were_done();
}
