//! One object of a level or a blueprint. The file keeps its head apart from its data, and a user sees the two as one.

use super::extra::Extra;
use super::versions::{FileVersion, SaveVersion, VersionData};
use gvas_runtime::pack::OrOpaque;
use gvas_runtime::structs::Transform;
use gvas_runtime::version::Ue5;
use gvas_runtime::wire::{Bool32, Floats, ObjectRef};
use gvas_runtime::{FString, Fields, Guid, Properties, Wire};

#[derive(Wire, Fields)]
pub struct Head {
    #[gvas(repr = u32)]
    pub is_actor: bool,
    pub class: FString,
    name: ObjectRef,
    #[gvas(since = SaveVersion::SerializeObjectFlags)]
    flags: Option<u32>,
    #[gvas(when = *is_actor)]
    needs_transform: Option<Bool32>,
    #[gvas(when = *is_actor, floats = Floats::F32)]
    place: Option<Transform>,
    #[gvas(when = *is_actor)]
    was_placed_in_level: Option<Bool32>,
    #[gvas(when = !*is_actor)]
    outer: Option<FString>,
}

impl Head {
    /// What follows the last dot of the class.
    pub fn class_name(&self) -> &str {
        self.class.rsplit('.').next().unwrap_or_default()
    }
}

#[derive(Wire, Fields)]
#[gvas(context(head: &Head))]
pub struct Object {
    #[gvas(since = FileVersion::IntroducedWorldPartition, version = SaveVersion)]
    save_version: Option<i32>,
    #[gvas(since = FileVersion::IntroducedWorldPartition)]
    migrates_references: Option<Bool32>,
    #[gvas(slot(size: i32), within = size, governed_later, pass = head, flatten)]
    content: Content,
    #[gvas(since = FileVersion::SerializeDataPackageVersionAndCustomVersions)]
    #[gvas(since = SaveVersion::SerializeDataPackageVersionAndCustomVersions, flag = u32, governs)]
    version_data: Option<VersionData>,
}

#[derive(Wire, Fields)]
#[gvas(context(head: &Head))]
pub struct Content {
    #[gvas(when = head.is_actor)]
    owner: Option<ObjectRef>,
    #[gvas(when = head.is_actor)]
    components: Option<Vec<ObjectRef>>,
    #[gvas(since = Ue5::PropertyTagExtensionAndOverridableSerialization, magic = b"\0")]
    control: (),
    properties: Properties,
    #[gvas(flag = u32)]
    guid: Option<Guid>,
    /// A mod's class may add anything here.
    #[gvas(pass = head)]
    extra: OrOpaque<Extra>,
}
