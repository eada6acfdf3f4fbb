//! What some classes write after their properties.

use super::object::Head;
use super::values::{DynamicStruct, Item, PlayerInfoHandle};
use super::versions::{LightweightVersion, SaveVersion};
use crate::games::common::NetId;
use gvas_runtime::structs::{LinearColor, Quat, Transform, Vector};
use gvas_runtime::wire::{Floats, ObjectRef};
use gvas_runtime::{FString, Fields, Properties, Wire};

/// The second part of each pattern is the class, and the first says what kind of object it is.
#[derive(Wire, Fields)]
#[gvas(context(head: &Head), select = (Sort::of(head), head.class_name()))]
pub enum Extra {
    #[gvas(is = (_, "BP_GameMode_C" | "BP_GameState_C"))]
    PlayerStates(Vec<ObjectRef>),
    #[gvas(is = (_, "BP_PlayerState_C"))]
    Account(NetId),
    #[gvas(is = (_, "BP_CircuitSubsystem_C"))]
    Circuits(Vec<Circuit>),
    #[gvas(is = (_, "Build_PowerLine_C" | "Build_XmassLightsLine_C"))]
    Wire {
        connections: [ObjectRef; 2],
        #[gvas(since = SaveVersion::AddedCachedLocationsForWire, until = SaveVersion::MultipleWireMeshRefactor)]
        #[gvas(floats = Floats::F32)]
        ends: Option<[Vector; 2]>,
    },
    /// It is empty since 1.0, when chains hold the items.
    #[gvas(is = (Sort::Conveyor, _))]
    Conveyor(Vec<ConveyedItem>),
    #[gvas(is = (
        _,
        "FGConveyorChainActor"
            | "FGConveyorChainActor_RepSizeMedium"
            | "FGConveyorChainActor_RepSizeLarge"
            | "FGConveyorChainActor_RepSizeHuge"
            | "FGConveyorChainActor_RepSizeNoCull"
    ))]
    Chain(Chain),
    #[gvas(is = (_, "FGLightweightBuildableSubsystem"))]
    Lightweights {
        #[gvas(since = SaveVersion::LightweightBuildableSubsystemWritesRuntimeVersion, default = 1)]
        #[gvas(version = LightweightVersion)]
        version: i32,
        classes: Vec<LightweightClass>,
    },
    #[gvas(is = (
        _,
        "BP_Tractor_C" | "BP_Truck_C" | "BP_Explorer_C" | "BP_Golfcart_C" | "BP_GolfcartGold_C" | "Testa_BP_WB_C" | "BP_FluidTruck_C"
    ))]
    Vehicle { physics: Vec<Bone> },
    #[gvas(is = (_, "BP_Locomotive_C" | "BP_FreightWagon_C"))]
    Train { physics: Vec<Bone>, coupled_in_front: ObjectRef, coupled_behind: ObjectRef },
    #[gvas(is = (_, "BP_DroneTransport_C"))]
    Drone {
        physics: Vec<Bone>,
        #[gvas(since = SaveVersion::DroneActionRefactor, flag = u32)]
        action: Option<DroneAction>,
        #[gvas(since = SaveVersion::DroneActionRefactor)]
        queued_actions: Option<Vec<DroneAction>>,
    },
    /// A head does not say whether its object is a component. Only a component has this count, which is always 0.
    #[gvas(is = (Sort::NoActor, _))]
    Component {
        #[gvas(assert = *modified_members == 0)]
        modified_members: i32,
        #[gvas(trailing = 4)]
        editors_mark: Option<i32>,
    },
    /// One editor adds four zero bytes to these, and the game carries them along.
    #[gvas(is = (Sort::NativeActor, _))]
    EditorsMark {
        #[gvas(assert = *zero == 0)]
        zero: i32,
    },
}

pub enum Sort {
    NoActor,
    Conveyor,
    /// An actor of one of the game's own C++ classes.
    NativeActor,
    OtherActor,
}

impl Sort {
    fn of(head: &Head) -> Self {
        let is_a_conveyor = ["Build_ConveyorBeltMk", "Build_ConveyorLiftMk"]
            .iter()
            .any(|start| head.class_name().starts_with(start));
        match head.is_actor {
            false => Self::NoActor,
            true if is_a_conveyor => Self::Conveyor,
            true if head.class.starts_with("/Script/FactoryGame.FG") => Self::NativeActor,
            true => Self::OtherActor,
        }
    }
}

#[derive(Wire, Fields)]
pub struct Circuit {
    id: i32,
    circuit: ObjectRef,
}

#[derive(Wire, Fields)]
pub struct ConveyedItem {
    item: Item,
    offset: f32,
}

/// Its number of items and its indexes are plain fields, and count nothing in the file.
#[derive(Wire, Fields)]
pub struct Chain {
    first_belt: ObjectRef,
    last_belt: ObjectRef,
    segments: Vec<Segment>,
    length: f32,
    number_of_items: i32,
    lead_index: i32,
    tail_index: i32,
    items: Vec<ConveyedItem>,
}

#[derive(Wire, Fields)]
pub struct Segment {
    chain: ObjectRef,
    belt: ObjectRef,
    #[gvas(floats = Floats::F64)]
    points: Vec<SplinePoint>,
    offset_at_start: f32,
    starts_at: f32,
    ends_at: f32,
    first_item: i32,
    last_item: i32,
    index: i32,
}

#[derive(Wire, Fields)]
pub struct SplinePoint {
    point: Vector,
    arrive_tangent: Vector,
    leave_tangent: Vector,
}

#[derive(Wire, Fields)]
pub struct LightweightClass {
    class: ObjectRef,
    instances: Vec<Lightweight>,
}

/// A foundation, a wall or the like, which is no object of its own since 1.0.
#[derive(Wire, Fields)]
pub struct Lightweight {
    #[gvas(floats = Floats::F64)]
    place: Transform,
    swatch: ObjectRef,
    material: ObjectRef,
    pattern: ObjectRef,
    skin: ObjectRef,
    primary_color: LinearColor,
    secondary_color: LinearColor,
    paint_finish: ObjectRef,
    pattern_rotation: u8,
    recipe: ObjectRef,
    blueprint_proxy: ObjectRef,
    #[gvas(since = LightweightVersion::AddedTypeSpecificData, flag = u32)]
    data: Option<DynamicStruct>,
    #[gvas(since = LightweightVersion::AddedBuiltBy)]
    built_by: Option<PlayerInfoHandle>,
}

#[derive(Wire, Fields)]
pub struct Bone {
    name: FString,
    position: Vector,
    rotation: Quat,
    angular_velocity: Vector,
    linear_velocity: Vector,
    flags: u8,
}

#[derive(Wire, Fields)]
pub struct DroneAction {
    name: FString,
    properties: Properties,
}
