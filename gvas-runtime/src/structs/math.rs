//! Vectors, rotations, volumes and colours.
//!
//! Coordinates are `f32` on the wire until UE5's large worlds. The `...f` and `...d` variants, and
//! licensee builds that differ from the gate, use the same structs at a fixed width.

use crate::version::Ue5;
use crate::wire::Bool8;
use gvas_derive::{HasParts, Wire};

/// `FVector`: a position or direction.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[gvas(f32_until = Ue5::LargeWorldCoordinates)]
pub struct Vector {
    /// The X component.
    pub x: f64,
    /// The Y component.
    pub y: f64,
    /// The Z component.
    pub z: f64,
}

/// `FVector2D`.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[gvas(f32_until = Ue5::LargeWorldCoordinates)]
pub struct Vector2D {
    /// The X component.
    pub x: f64,
    /// The Y component.
    pub y: f64,
}

/// `FVector4`.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[gvas(f32_until = Ue5::LargeWorldCoordinates)]
pub struct Vector4 {
    /// The X component.
    pub x: f64,
    /// The Y component.
    pub y: f64,
    /// The Z component.
    pub z: f64,
    /// The W component.
    pub w: f64,
}

/// `FRotator`: a rotation in degrees.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[gvas(f32_until = Ue5::LargeWorldCoordinates)]
pub struct Rotator {
    /// Around the right axis.
    pub pitch: f64,
    /// Around the up axis.
    pub yaw: f64,
    /// Around the forward axis.
    pub roll: f64,
}

/// `FQuat`: a rotation as a quaternion.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[gvas(f32_until = Ue5::LargeWorldCoordinates)]
pub struct Quat {
    /// The X component.
    pub x: f64,
    /// The Y component.
    pub y: f64,
    /// The Z component.
    pub z: f64,
    /// The W component.
    pub w: f64,
}

/// `FPlane`: a normal, and a distance from the origin in W.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[gvas(f32_until = Ue5::LargeWorldCoordinates)]
pub struct Plane {
    /// The X component.
    pub x: f64,
    /// The Y component.
    pub y: f64,
    /// The Z component.
    pub z: f64,
    /// The W component.
    pub w: f64,
}

/// `FMatrix`.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[gvas(f32_until = Ue5::LargeWorldCoordinates)]
pub struct Matrix {
    /// The elements, row by row.
    pub rows: [[f64; 4]; 4],
}

/// `FBox`: an axis-aligned box.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Box3D {
    /// The lowest corner.
    pub min: Vector,
    /// The highest corner.
    pub max: Vector,
    /// Whether the corners are set.
    pub is_valid: Bool8,
}

/// `FBox2D`: an axis-aligned rectangle.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Box2D {
    /// The lowest corner.
    pub min: Vector2D,
    /// The highest corner.
    pub max: Vector2D,
    /// Whether the corners are set.
    pub is_valid: Bool8,
}

/// `FSphere`.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[gvas(f32_until = Ue5::LargeWorldCoordinates)]
pub struct Sphere {
    /// The centre.
    pub center: Vector,
    /// The radius.
    pub radius: f64,
}

/// `FTwoVectors`.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TwoVectors {
    /// The first vector.
    pub v1: Vector,
    /// The second vector.
    pub v2: Vector,
}

/// `FRay`.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ray {
    /// Where it starts.
    pub origin: Vector,
    /// Where it points.
    pub direction: Vector,
}

/// `FOrientedBox`: a box with axes of its own.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[gvas(f32_until = Ue5::LargeWorldCoordinates)]
pub struct OrientedBox {
    /// The centre.
    pub center: Vector,
    /// Its X axis.
    pub axis_x: Vector,
    /// Its Y axis.
    pub axis_y: Vector,
    /// Its Z axis.
    pub axis_z: Vector,
    /// Half its size along its X axis.
    pub extent_x: f64,
    /// Half its size along its Y axis.
    pub extent_y: f64,
    /// Half its size along its Z axis.
    pub extent_z: f64,
}

/// `FTransform` in binary form, as `Transform3f` has it. A `Transform` property is a property list.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Transform {
    /// The rotation.
    pub rotation: Quat,
    /// The position.
    pub translation: Vector,
    /// The scale on each axis.
    pub scale: Vector,
}

/// `FColor`: stored blue first.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Color {
    /// Blue.
    pub b: u8,
    /// Green.
    pub g: u8,
    /// Red.
    pub r: u8,
    /// Opacity.
    pub a: u8,
}

/// `FLinearColor`: `f32` in every version.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LinearColor {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity.
    pub a: f32,
}

/// `FIntPoint` and `FIntVector2`, and their unsigned and 64-bit forms.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct IntPoint<T = i32> {
    /// The X component.
    pub x: T,
    /// The Y component.
    pub y: T,
}

/// `FIntRect`, and its unsigned and 64-bit forms.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct IntRect<T = i32> {
    /// The lowest corner.
    pub min: IntPoint<T>,
    /// The highest corner.
    pub max: IntPoint<T>,
}

/// `FIntVector`, and its unsigned and 64-bit forms.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct IntVector<T = i32> {
    /// The X component.
    pub x: T,
    /// The Y component.
    pub y: T,
    /// The Z component.
    pub z: T,
}

/// `FIntVector4`, and its unsigned and 64-bit forms.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct IntVector4<T = i32> {
    /// The X component.
    pub x: T,
    /// The Y component.
    pub y: T,
    /// The Z component.
    pub z: T,
    /// The W component.
    pub w: T,
}
