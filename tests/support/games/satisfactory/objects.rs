//! The objects of a small factory, as each save version writes them.

use super::only_if;
use crate::bytes::{self, counted, doubles, floats, ints, list, size, string};
use crate::games::frames::sized;

/// The class of the one item.
pub const ITEM: &str = "/Game/FactoryGame/Desc_Rifle.Desc_Rifle_C";
/// That of the one lightweight building.
pub const LIGHTWEIGHT_CLASS: &str = "/Game/FactoryGame/Build_Wall.Build_Wall_C";

/// One object, before it is split into its head and its data.
#[derive(Clone)]
pub struct Object {
    /// Its save version.
    pub version: i32,
    /// What follows `PersistentLevel.` in its path.
    pub name: String,
    /// What its size covers.
    pub content: Vec<u8>,
    class: String,
    is_actor: bool,
}

pub(super) fn reference(level: &str, path: &str) -> Vec<u8> {
    let part = |text: &str| if text.is_empty() { ints(&[0]) } else { string(text) };
    [part(level), part(path)].concat()
}

fn path_of(name: &str) -> String {
    format!("Persistent_Level:PersistentLevel.{name}")
}

fn to(name: &str) -> Vec<u8> {
    reference("Persistent_Level", &path_of(name))
}

impl Object {
    pub(super) fn head(&self, level_version: i32) -> Vec<u8> {
        let place = [ints(&[1]), floats(&[0.0, 0.0, 0.0, 1.0, 10.0, 20.0, 30.0, 1.0, 1.0, 1.0]), ints(&[0])];
        let end = if self.is_actor { place.concat() } else { string(&path_of("Box")) };
        [
            ints(&[self.is_actor.into()]),
            string(&self.class),
            to(&self.name),
            only_if(level_version >= 49, ints(&[8])),
            end,
        ]
        .concat()
    }
}

/// Writes what differs between save versions.
#[derive(Clone, Copy)]
struct Version(i32);

impl Version {
    /// A complete tag. Each node of its type is a name and its number of parameters.
    fn complete(name: &str, ty: &[(&str, i32)], flags: u8, value: &[u8]) -> Vec<u8> {
        let nodes = ty.iter().flat_map(|(node, count)| [string(node), ints(&[*count])].concat()).collect();
        [string(name), nodes, size(value), vec![flags], value.to_vec()].concat()
    }

    fn simple(self, name: &str, kind: &str, value: &[u8]) -> Vec<u8> {
        match self.0 >= 53 {
            true => Self::complete(name, &[(&format!("{kind}Property"), 0)], 0, value),
            false => bytes::tag(name, kind, &[], value),
        }
    }

    fn native(self, name: &str, kind: &str, value: &[u8]) -> Vec<u8> {
        match self.0 >= 53 {
            true => Self::complete(name, &[("StructProperty", 1), (kind, 1), ("/Script/Any", 0)], 8, value),
            false => bytes::structure(name, kind, value),
        }
    }

    fn structs(self, name: &str, kind: &str, elements: &[Vec<u8>]) -> Vec<u8> {
        let ty = [("ArrayProperty", 1), ("StructProperty", 1), (kind, 1), ("/Script/Any", 0)];
        if self.0 >= 53 {
            Self::complete(name, &ty, 0, &counted(elements))
        } else {
            bytes::structs(name, kind, elements)
        }
    }

    fn reals(self, numbers: &[f32]) -> Vec<u8> {
        if self.0 >= 37 {
            doubles(&Vec::from_iter(numbers.iter().copied().map(f64::from)))
        } else {
            floats(numbers)
        }
    }

    fn object(self, class: &str, name: &str, properties: &[Vec<u8>], extra: &[u8]) -> Object {
        let is_actor = !name.contains('.');
        let components = counted(&Vec::from_iter((name == "Box").then(|| to("Box.Inventory"))));
        let front = only_if(is_actor, [reference("", ""), components].concat());
        let content =
            [front, only_if(self.0 >= 53, vec![0]), list(properties), ints(&[0]), extra.to_vec()].concat();
        Object { version: self.0, name: name.to_owned(), content, class: class.to_owned(), is_actor }
    }

    /// The label is in the item's state from version 43 on, and beside the item before.
    fn stack(self, label: &str) -> Vec<u8> {
        let label = self.simple("Label", "Str", &string(label));
        let state = [
            ints(&[1]),
            reference("", "/Script/FactoryGame.FGWeaponItemState"),
            sized(&list(std::slice::from_ref(&label))),
        ];
        let item =
            [reference("", ITEM), if self.0 >= 43 { state.concat() } else { reference("", "") }].concat();
        list(&[
            self.native("Item", "InventoryItem", &item),
            self.simple("NumItems", "Int", &ints(&[5])),
            only_if(self.0 < 43, label),
        ])
    }

    fn lightweights(self) -> Vec<u8> {
        let version = if self.0 >= 53 { 4 } else { 2 };
        let built_by = if self.0 >= 58 { vec![6, 3, 0, 0, 0] } else { vec![6, 3] };
        let instance = [
            doubles(&[0.0, 0.0, 0.0, 1.0, 0.1, 0.2, 0.3, 1.0, 1.0, 1.0]),
            reference("", "").repeat(4),
            floats(&[0.5; 8]),
            [reference("", ""), vec![2], reference("", "/Game/Recipe.Recipe_C"), reference("", "")].concat(),
            only_if(self.0 >= 48, ints(&[0])),
            only_if(self.0 >= 53, built_by),
        ];
        let class = [reference("", LIGHTWEIGHT_CLASS), counted(&[instance.concat()])].concat();
        [only_if(self.0 >= 48, ints(&[version])), counted(&[class])].concat()
    }
}

/// A box, its inventory, a wire, a player's state, a drone, a belt, a mod's actor, and from version 46 on the lightweights.
pub(super) fn objects(version: i32, label: &str) -> Vec<Object> {
    let at = Version(version);
    let of_the_box = [
        at.simple("mInventory", "Object", &to("Box.Inventory")),
        at.native("mOffset", "Vector", &at.reals(&[1.5, 2.5, 3.5])),
    ];
    let stacks = [at.structs("mInventoryStacks", "InventoryStack", &[at.stack(label)])];
    let wire = [
        to("Box.In"),
        to("Box.Out"),
        only_if((33..40).contains(&version), floats(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0])),
    ];
    let bone = [string("Root"), at.reals(&[7.0; 13]), vec![1]].concat();
    let action = [string("DroneAction_Dock"), list(&[at.simple("mTime", "Int", &ints(&[9]))])].concat();
    let drone = [counted(&[bone]), only_if(version >= 39, [ints(&[1]), action, ints(&[0])].concat())];
    let on_the_belt =
        [reference("", ITEM), if version >= 43 { ints(&[0]) } else { reference("", "") }, floats(&[0.5])];
    let mut objects = vec![
        at.object("/Game/Build_Box.Build_Box_C", "Box", &of_the_box, &[]),
        at.object(
            "/Script/FactoryGame.FGInventoryComponent",
            "Box.Inventory",
            &stacks,
            &only_if(version >= 41, ints(&[0])),
        ),
        at.object("/Game/Build_PowerLine.Build_PowerLine_C", "Wire", &[], &wire.concat()),
        at.object(
            "/Game/BP_PlayerState.BP_PlayerState_C",
            "State",
            &[],
            &[vec![248], string("EOS"), string("42")].concat(),
        ),
        at.object("/Game/BP_DroneTransport.BP_DroneTransport_C", "Drone", &[], &drone.concat()),
        at.object(
            "/Game/Build_ConveyorBeltMk2.Build_ConveyorBeltMk2_C",
            "Belt",
            &[],
            &counted(&[on_the_belt.concat()]),
        ),
        at.object(
            "/Mod/Build_Odd.Build_Odd_C",
            "Odd",
            &[at.native("mItem", "InventoryItem", &[9, 9, 9])],
            &[1, 2, 3, 4, 5],
        ),
    ];
    let subsystem = "/Script/FactoryGame.FGLightweightBuildableSubsystem";
    objects.extend((version >= 46).then(|| at.object(subsystem, "Lightweights", &[], &at.lightweights())));
    objects
}
