//! Arrays are aligned before they are compared.

use gvas_runtime::property::Array;
use gvas_runtime::{Properties, Property, Value};

fn changes<T: Into<Value>>(
    old: impl IntoIterator<Item = T>,
    new: impl IntoIterator<Item = T>,
) -> Vec<String> {
    let root = |array: Array| {
        Properties::from_iter([Property::typed("L", "ArrayProperty(IntProperty)", array).unwrap()])
    };
    let (old, new) = (root(old.into_iter().collect()), root(new.into_iter().collect()));
    let sign = |change: &gvas_runtime::Change<'_>| match (change.before(), change.after()) {
        (Some(_), Some(_)) => '~',
        (Some(_), None) => '-',
        (None, _) => '+',
    };
    old.diff(&new).iter().map(|change| format!("{}{}", sign(change), change.path())).collect()
}

fn row(id: i32, hp: i32) -> Properties {
    Properties::from_iter([Property::new("Id", id).unwrap(), Property::new("Hp", hp).unwrap()])
}

#[test]
fn removed_and_added_elements_are_one_change_each() {
    let rows = || (0..2000).map(|id| row(id, 7));
    let without_two = rows().enumerate().filter(|(at, _)| ![10, 1500].contains(at)).map(|(_, row)| row);
    assert_eq!(changes(rows(), without_two), ["-L[10]", "-L[1500]"]);
    assert_eq!(changes(0..2000, 1..2001), ["-L[0]", "+L[1999]"]);
    // This is longer than what is aligned at a time.
    assert_eq!(
        changes(0..50_000, (0..50_000).filter(|number| number % 20_000 != 5)),
        ["-L[5]", "-L[20005]", "-L[40005]"]
    );
}

#[test]
fn changed_structs_are_matched_by_their_first_member() {
    assert_eq!(
        changes([1, 2, 3].map(|id| row(id, 7)), [1, 3].map(|id| row(id, 8))),
        ["~L[0].Hp", "-L[1]", "~L[1].Hp"]
    );
}

#[test]
fn numbers_that_change_in_place_keep_their_positions() {
    assert_eq!(changes([1, 2, 0, 0], [2, 1, 0, 0]), ["~L[0]", "~L[1]"]);
    assert_eq!(changes([0, 1, 0, 0], [0, 0, 1, 0]), ["~L[1]", "~L[2]"]);
}
