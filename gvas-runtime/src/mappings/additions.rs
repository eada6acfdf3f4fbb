//! What dumpers add after the structs. Mappings are useful without it, so a part that cannot be read is left out.

use super::layouts::{
    Attributes, EnumValues, Extension, Extensions, Modules, NameIndex, OlderModules, Packages,
};
use super::read::limits;
use crate::version::{EngineRelease, Versions};
use crate::wire::{FString, Reader, Wire};

#[derive(Default)]
pub(super) struct Additions {
    pub packages: Packages,
    /// All the members of each enum, where the file lists them a second time.
    pub enumerators: Vec<Vec<NameIndex>>,
    /// For each struct, whether it has a binary form.
    pub is_binary: Vec<bool>,
}

impl Additions {
    /// `names` gains those of the packages that a table of modules spells out.
    pub fn read(bytes: &[u8], names: &mut Vec<FString>) -> Self {
        let mut additions = Self::default();
        let count = names.len();
        let mut modules = read(bytes, ()).map(|OlderModules(modules)| modules);
        for Extension { letters, content } in read(bytes, ()).into_iter().flat_map(|Extensions(all)| all) {
            match &letters {
                b"PPTH" => additions.packages = read(&content, count).unwrap_or_default(),
                b"MODL" => modules = read(&content, ()),
                b"ENVP" => {
                    let enums = read(&content, count).into_iter().flat_map(|EnumValues(enums)| enums);
                    additions.enumerators =
                        enums.map(|members| members.iter().map(|one| one.name).collect()).collect();
                }
                b"EATR" => {
                    let structs = read(&content, ()).into_iter().flat_map(|all: Attributes| all.of_structs);
                    additions.is_binary = structs.map(|one| one.is_binary()).collect();
                }
                _ => {}
            }
        }
        if let Some(modules) = modules.filter(|_| additions.packages.of_structs.is_empty()) {
            additions.packages.of_structs = packages_of_structs(modules, names);
        }
        additions
    }
}

fn packages_of_structs(modules: Modules, names: &mut Vec<FString>) -> Vec<NameIndex> {
    let first = names.len();
    names.extend(modules.packages.iter().map(|name| String::from_utf8_lossy(&name.0).as_ref().into()));
    let width = if modules.packages.len() > u8::MAX.into() { 2 } else { 1 };
    let index = |position: &[u8]| {
        let position = usize::from(u16::from_le_bytes([position[0], position.get(1).copied().unwrap_or(0)]));
        let index = Some(first + position).filter(|index| *index < names.len());
        NameIndex { name_index: index.map_or(-1, |index| index as i32) }
    };
    modules.positions.chunks(width).map(index).collect()
}

fn read<T: Wire<C>, C: Copy>(bytes: &[u8], context: C) -> Option<T> {
    // None of these layouts has a gate, so any versions do.
    let versions = Versions::for_release(EngineRelease::V5_4);
    T::read(&mut Reader::new(bytes, &versions).with_limits(limits()), context).ok()
}
