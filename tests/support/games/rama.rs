//! Files of the Rama Save System. Each end is worked out here from the bytes before it.

use super::frames::{after_its_size, sized, unarchive};
use crate::bytes::*;

/// A name, and the bytes of its value.
pub type Variable = (&'static str, Vec<u8>);

/// Appends an end, and then what `record` appends.
fn ended(out: &mut Vec<u8>, record: impl FnOnce(&mut Vec<u8>)) {
    let at = out.len();
    out.extend([0; 8]);
    record(out);
    let end = out.len() as u64;
    out[at..at + 8].copy_from_slice(&end.to_le_bytes());
}

fn count_of(variables: &[Variable]) -> [u8; 8] {
    (variables.len() as u64).to_le_bytes()
}

fn each(out: &mut Vec<u8>, variables: &[Variable]) {
    for (name, value) in variables {
        out.extend(string(name));
        ended(out, |out| out.extend(value));
    }
}

fn with_a_count(out: &mut Vec<u8>, variables: &[Variable]) {
    out.extend(count_of(variables));
    each(out, variables);
}

fn start(is_ue5: bool) -> Vec<u8> {
    let versions = if is_ue5 { ints(&[7, 522, 1009]) } else { ints(&[7, 522]) };
    let engine = if is_ue5 { [5, 0, 2, 0, 1, 0] } else { [4, 0, 27, 0, 2, 0] };
    [versions, engine.to_vec(), ints(&[0]), string("++UE+Release"), counted(&[string("Cave")])].concat()
}

fn actor(out: &mut Vec<u8>, class: &str, data: impl FnOnce(&mut Vec<u8>)) {
    ended(out, |out| {
        out.extend([string(class), string(&format!("/Game/{class}")), ints(&[1, 2, 3, 4])].concat());
        out.extend([counted(&[string("Mine")]), string("PersistentLevel")].concat());
        data(out);
    });
}

fn object(out: &mut Vec<u8>, variables: &[Variable]) {
    out.extend([vec![1], string("/Game/Progress")].concat());
    ended(out, |out| with_a_count(out, variables));
}

/// A file of UE4 with these variables in its object, and no actor.
pub fn of_variables(variables: &[Variable]) -> Vec<u8> {
    let mut out = start(false);
    object(&mut out, variables);
    [out, ints(&[0])].concat()
}

/// A world with a crate that has physics, a pawn, and a pawn with no variables whose components have the second form.
pub fn world(label: &str, is_ue5: bool) -> Vec<u8> {
    let reals = |numbers: &[f32]| match is_ue5 {
        true => doubles(&Vec::from_iter(numbers.iter().map(|number| f64::from(*number)))),
        false => floats(numbers),
    };
    let physics = |is_saved: u8| [("RamaSave_SavePhysicsData", vec![is_saved])];
    let items = [ints(&[1]), structure("Items", "Item", &list(&[text("Label", label)]))].concat();
    let variables = [("Items", items), ("Gold", ints(&[7]))];
    let pawn = [ints(&[1]), reals(&[1.0, 2.0, 3.0, 0.0, 90.0, 0.0]), ints(&[0])].concat();

    let mut out = start(is_ue5);
    object(&mut out, &[("Version", string("1.01"))]);
    out.extend(ints(&[3]));
    actor(&mut out, "Crate_C", |out| {
        with_a_count(out, &physics(1));
        with_a_count(out, &variables);
        out.extend(ints(&[1, 2]));
        let motion = reals(&[5.0, 6.0, 7.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.5]);
        ended(out, |out| out.extend([ints(&[0, 1]), motion].concat()));
        with_a_count(out, &[("Fuel", floats(&[2.5]))]);
    });
    actor(&mut out, "Farmer_C", |out| {
        let own = [("Name", string("Ann"))];
        with_a_count(out, &physics(0));
        out.extend([&count_of(&own)[..], &pawn].concat());
        each(out, &own);
        with_a_count(out, &[]);
    });
    actor(&mut out, "Ship_C", |out| {
        with_a_count(out, &physics(0));
        out.extend([&[0; 8][..], &pawn, &ints(&[1]), &string("Hull")].concat());
        ended(out, |out| {
            out.extend(ints(&[1]));
            each(out, &[("Armour", ints(&[40]))]);
        });
    });
    out
}

/// A file with one actor, whose data are these bytes.
pub fn with_an_actor(data: &[u8]) -> Vec<u8> {
    let mut out = [start(false), vec![0], ints(&[1])].concat();
    actor(&mut out, "Crate_C", |out| out.extend(data));
    out
}

/// The archive around some content.
pub fn seal(content: &[u8]) -> Vec<u8> {
    archive(&sized(content))
}

/// The content of a file.
pub fn open(file: &[u8]) -> Vec<u8> {
    after_its_size(&unarchive(file))
}
