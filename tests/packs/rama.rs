//! The Rama Save System, and the types that are guessed for values with no tag.

use crate::common::*;
use gvas_codec::bytes::*;
use gvas_codec::games::rama::{self, Variable};
use gvas_runtime::edit::{self, Input, SetOptions};
use gvas_runtime::{Codec, ErrorKind, Save, WarningKind};

fn open(content: &[u8]) -> Save {
    opened(&Codec::built_in(), &rama::seal(content))
}

#[test]
fn pawns_physics_and_both_forms_of_components_are_told_apart() {
    for is_ue5 in [false, true] {
        let save = open(&rama::world("axe", is_ue5));
        let expected = [
            ("[0].data.variables.Gold", "7"),
            ("[0].data.physics.bodies[0]", "{}"),
            ("[0].data.physics.bodies[1].motion.position.z", "7.0"),
            ("[0].data.physics.bodies[1].motion.angular_velocity.z", "0.5"),
            ("[0].data.components.Together.Fuel", "2.5"),
            ("[*].data.pawn.control_rotation.yaw", "90.0 90.0"),
            ("[1].data.variables.Name", r#""Ann""#),
            ("[2].data.components.Apart[0]", r#"{"name":"Hull","variables":{"Armour":40}}"#),
        ];
        assert_shown(&save, "actors", &expected);
    }
}

#[test]
fn a_type_that_the_bytes_do_not_prove_is_called_a_guess() {
    // The length of its first name, which is 12, could be the count of the integers after it.
    let like_an_array = list(&[tag("SheepInAPen", "Int8", &[], &[1])]);
    assert_eq!(like_an_array.len(), 4 + 4 * 12);
    let cases: [(Vec<u8>, &str, &str); 16] = [
        (vec![1], "Byte?", "1"),
        (ints(&[442]), "Int?", "442"),
        (ints(&[-1]), "Int?", "-1"),
        (ints(&[0]), "Int?", "0"),
        (floats(&[1.5]), "Float?", "1.5"),
        (doubles(&[29.25]), "Double?", "29.25"),
        (ints(&[5, 0]), "Int64?", "5"),
        (string("abc"), "Str", r#""abc""#),
        (string("None"), "Str", r#""None""#),
        (counted(&[string("a"), string("bc")]), "Array<Str>?", r#"["a","bc"]"#),
        ([ints(&[5]), vec![1, 2, 3, 4, 0]].concat(), "Array<Byte>?", r#""AQIDBAA=""#),
        (ints(&[2, 8, 9]), "Array<Int>?", "[8,9]"),
        (floats(&[1.0, 2.0, 3.0]), "Vector?", r#"{"x":1.0,"y":2.0,"z":3.0}"#),
        (like_an_array, "Struct", r#"{"SheepInAPen":1}"#),
        ([ints(&[0]), structure("Value", "Row", &[])].concat(), "Array<Row>", "[]"),
        (vec![1, 2, 3], "Struct", r#"{"$opaque":"AQID"}"#),
    ];
    for (bytes, ty, value) in cases {
        let save = open(&rama::of_variables(&[("Value", bytes)]));
        assert_eq!(
            (
                type_of(&save, "object.variables", "Value").as_str(),
                shown(&save, "object.variables.Value").as_str()
            ),
            (ty, value)
        );
        assert_eq!(save.undecoded_bytes(), if value.contains("opaque") { 3 } else { 0 });
    }
}

#[test]
fn zeros_get_the_type_that_their_name_had_before() {
    let save = open(&rama::of_variables(&[("Hp", floats(&[9.5])), ("Hp", ints(&[0]))]));
    assert_eq!(shown(&save, "object.variables"), r#"{"Hp":9.5,"Hp~2":0.0}"#);
}

/// The variables after one `set`, and the kinds of its warnings.
fn after_a_set(
    before: Variable,
    text: &str,
    ty: Option<&str>,
) -> gvas_runtime::Result<(Vec<u8>, Vec<WarningKind>)> {
    let mut save = open(&rama::of_variables(&[before]));
    let mut options = SetOptions::default();
    options.property_type = ty.map(|ty| edit::parse_type(ty).unwrap());
    let outcome = edit::set(&mut save, &"object.variables.Hp".parse()?, Input::Text(text), &options)?;
    Ok((rama::open(&written(&save)), gvas_codec::kinds(&outcome.cautions)))
}

#[test]
fn an_edit_of_a_guess_warns_unless_it_states_the_type() {
    let zero = || ("Hp", ints(&[0]));
    let with = |value: Vec<u8>| rama::of_variables(&[("Hp", value)]);
    assert_eq!(after_a_set(zero(), "5", None).unwrap(), (with(ints(&[5])), vec![WarningKind::Guess]));
    assert_eq!(after_a_set(zero(), "5", Some("Float")).unwrap(), (with(floats(&[5.0])), vec![]));
    assert_eq!(after_a_set(zero(), "full", Some("Str")).unwrap(), (with(string("full")), vec![]));
    assert_mentions(after_a_set(zero(), "5", Some("Double")).unwrap_err(), &["4 bytes", "no Double"]);
}

#[test]
fn a_variable_is_added_and_removed() {
    let mut save = open(&rama::of_variables(&[("Old", vec![1])]));
    save.insert("object.variables.New", 2.5_f32).unwrap();
    save.properties_mut().remove_all("object.variables.Old").unwrap();
    assert_eq!(rama::open(&written(&save)), rama::of_variables(&[("New", floats(&[2.5]))]));
}

#[test]
fn what_a_game_adds_is_not_called_damage() {
    let save = open(&rama::with_an_actor(&[9; 30]));
    assert_eq!((save.undecoded_bytes(), save.damage().len()), (30, 0));

    let longer = rama::seal(&[rama::world("axe", false), vec![1]].concat());
    assert_eq!(Save::from_bytes(&longer).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn an_actor_that_stays_bytes_cannot_be_moved() {
    let mut save = open(&rama::with_an_actor(&[9; 30]));
    save.set("streaming_levels[0]", "Cove").unwrap();
    assert_eq!(rama::open(&written(&save)).len(), rama::with_an_actor(&[9; 30]).len());
    save.set("streaming_levels[0]", "Cavern").unwrap();
    assert_mentions(save.to_bytes().unwrap_err(), &["actors[0].pinned_at", "may hold positions"]);
}

#[test]
fn zeros_take_the_type_of_what_is_copied_or_added() {
    let with = |value: Vec<u8>| rama::of_variables(&[("Hp", value)]);
    let path = "object.variables.Hp".parse().unwrap();
    let after_a_copy = |target: Vec<u8>, source: Vec<u8>| {
        let mut save = open(&with(target));
        edit::Editor::new(&mut save, &SetOptions::default())
            .copy(&open(&with(source)), &path, &path)
            .unwrap();
        rama::open(&written(&save))
    };
    assert_eq!(after_a_copy(ints(&[0]), floats(&[1.5])), with(floats(&[1.5])));
    assert_eq!(after_a_copy(ints(&[0]), counted(&[string("a")])), with(counted(&[string("a")])));
    assert_eq!(after_a_copy(floats(&[1.5]), ints(&[5])), with(floats(&[5.0])));

    let (mut save, mut options) = (open(&with(ints(&[0]))), SetOptions::default());
    options.property_type = Some(edit::parse_type("ArrayProperty(IntProperty)").unwrap());
    edit::set(&mut save, &"object.variables.Hp[+]".parse().unwrap(), Input::Text("7"), &options).unwrap();
    assert_eq!(rama::open(&written(&save)), with(ints(&[1, 7])));
}

#[test]
fn a_cut_file_is_not_salvaged_as_a_list_of_properties() {
    let noise =
        Vec::from_iter((0..10_000_u32).flat_map(|number| number.wrapping_mul(0x9E37_79B1).to_le_bytes()));
    let file = rama::seal(&rama::of_variables(&[("Stats", list(&[int("Hp", 1)])), ("Noise", noise)]));
    let error = gvas_runtime::salvage::salvage(&file[..file.len() / 2], &Default::default()).unwrap_err();
    assert_mentions(error, &["game's own layout", "backup"]);
}
