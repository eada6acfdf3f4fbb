//! Which struct names have which layout. A new native struct is one line of this table.

use super::*;
use crate::guid::Guid;
use crate::wire::{Bool32, Described, FString, Floats, Layout};
use gvas_derive::{Fingerprint, Wire};

const CORE: &str = "/Script/CoreUObject";
const ENGINE: &str = "/Script/Engine";

/// Hands the table to a macro. A row is `Variant(Type): package, struct names;`, and a name may fix
/// the width of its floats. `boxed` keeps a large struct from widening every value in the tree.
macro_rules! natives_with {
    ($callback:ident) => {
        $callback! {
            Guid(Guid): CORE, "Guid";
            Vector(Vector): CORE, "Vector", "Vector3f" F32, "Vector3d" F64, "Vector_NetQuantize",
                "Vector_NetQuantize10", "Vector_NetQuantize100", "Vector_NetQuantizeNormal";
            Vector2D(Vector2D): CORE, "Vector2D", "Vector2f" F32, "DeprecateSlateVector2D" F32;
            Vector4(Vector4) boxed: CORE, "Vector4", "Vector4f" F32, "Vector4d" F64;
            Rotator(Rotator): CORE, "Rotator", "Rotator3f" F32, "Rotator3d" F64;
            Quat(Quat) boxed: CORE, "Quat", "Quat4f" F32, "Quat4d" F64;
            Plane(Plane) boxed: CORE, "Plane", "Plane4f" F32, "Plane4d" F64;
            Matrix(Matrix) boxed: CORE, "Matrix", "Matrix44f" F32, "Matrix44d" F64;
            Box3D(Box3D) boxed: CORE, "Box", "Box3f" F32, "Box3d" F64;
            Box2D(Box2D) boxed: CORE, "Box2D", "Box2f" F32;
            Sphere(Sphere) boxed: CORE, "Sphere", "Sphere3f" F32, "Sphere3d" F64;
            TwoVectors(TwoVectors) boxed: CORE, "TwoVectors";
            Ray(Ray) boxed: CORE, "Ray", "Ray3f" F32, "Ray3d" F64;
            OrientedBox(OrientedBox) boxed: CORE, "OrientedBox";
            Transform(Transform) boxed: CORE, "Transform3f" F32, "Transform3d" F64;
            Color(Color): CORE, "Color";
            LinearColor(LinearColor): CORE, "LinearColor";
            IntPoint(IntPoint): CORE, "IntPoint", "Int32Point", "IntVector2", "Int32Vector2";
            IntVector(IntVector): CORE, "IntVector", "Int32Vector";
            IntVector4(IntVector4): CORE, "IntVector4", "Int32Vector4";
            UintPoint(IntPoint<u32>): CORE, "UintPoint", "Uint32Point", "UintVector2", "Uint32Vector2";
            UintVector(IntVector<u32>): CORE, "UintVector", "Uint32Vector";
            UintVector4(IntVector4<u32>): CORE, "UintVector4", "Uint32Vector4";
            Int64Point(IntPoint<i64>): CORE, "Int64Point", "Int64Vector2";
            Int64Vector(IntVector<i64>): CORE, "Int64Vector";
            Int64Vector4(IntVector4<i64>) boxed: CORE, "Int64Vector4";
            Uint64Point(IntPoint<u64>): CORE, "Uint64Point", "Uint64Vector2";
            Uint64Vector(IntVector<u64>): CORE, "Uint64Vector";
            Uint64Vector4(IntVector4<u64>) boxed: CORE, "Uint64Vector4";
            IntRect(IntRect): CORE, "IntRect", "Int32Rect";
            UintRect(IntRect<u32>): CORE, "UintRect", "Uint32Rect";
            Int64Rect(IntRect<i64>) boxed: CORE, "Int64Rect";
            Uint64Rect(IntRect<u64>) boxed: CORE, "Uint64Rect";
            PackedNormal(PackedNormal): CORE, "PackedNormal";
            PackedRgb10A2(PackedRgb10A2): CORE, "PackedRGB10A2N";
            PackedRgba16(PackedRgba16): CORE, "PackedRGBA16N";
            DateTime(DateTime): CORE, "DateTime";
            Timespan(Timespan): CORE, "Timespan";
            FrameNumber(FrameNumber): CORE, "FrameNumber";
            NavAgentSelector(NavAgentSelector): ENGINE, "NavAgentSelector";
            RichCurveKey(RichCurveKey) boxed: ENGINE, "RichCurveKey";
            SimpleCurveKey(CurveKey): ENGINE, "SimpleCurveKey";
            StringCurveKey(CurveKey<FString>) boxed: ENGINE, "StringCurveKey", "NameCurveKey";
            Empty(Empty): ENGINE, "KeyHandleMap";
            GameplayTagContainer(GameplayTagContainer): "/Script/GameplayTags", "GameplayTagContainer";
            UniqueNetId(UniqueNetId) boxed: ENGINE, "UniqueNetIdRepl";
            PerPlatformFloat(PerPlatform<f32>) boxed: ENGINE, "PerPlatformFloat";
            PerPlatformInt(PerPlatform<i32>) boxed: ENGINE, "PerPlatformInt";
            PerPlatformBool(PerPlatform<Bool32>) boxed: ENGINE, "PerPlatformBool";
            PerPlatformFrameRate(PerPlatform<FrameRate>) boxed: ENGINE, "PerPlatformFrameRate";
            PerQualityLevelInt(PerQualityLevel<i32>) boxed: ENGINE, "PerQualityLevelInt";
            PerQualityLevelFloat(PerQualityLevel<f32>) boxed: ENGINE, "PerQualityLevelFloat";
            SoftObjectPath(SoftObjectPath) boxed: CORE, "SoftObjectPath", "SoftClassPath",
                "StringAssetReference", "StringClassReference";
            TopLevelAssetPath(TopLevelAssetPath) boxed: CORE, "TopLevelAssetPath";
            // These are property types of their own, so no struct name leads to them.
            Delegate(Delegate) boxed: CORE;
            MulticastDelegate(MulticastDelegate): CORE;
            FieldPath(FieldPath) boxed: CORE;
        }
    };
}

pub(crate) use natives_with;

macro_rules! stored {
    ($ty:ty) => { $ty };
    ($ty:ty, boxed) => { Box<$ty> };
}

macro_rules! floats {
    () => {
        Floats::ByVersion
    };
    ($width:ident) => {
        Floats::$width
    };
}

macro_rules! define {
    ($($variant:ident($ty:ty) $($boxed:ident)?: $package:expr $(, $name:literal $($width:ident)?)*;)+) => {
        /// A value with a binary layout of its own.
        #[derive(Wire, Fingerprint, Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[gvas(context(kind: NativeKind), select = kind, transparent)]
        #[non_exhaustive]
        pub enum Native {$(
            #[doc = concat!("A `", stringify!($ty), "`." $(, " `", $name, "`")*)]
            #[gvas(is = NativeKind::$variant)]
            $variant(stored!($ty $(, $boxed)?)),
        )+}

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum NativeKind {
            $($variant,)+
        }

        impl Native {
            pub(crate) fn kind(&self) -> NativeKind {
                match self { $(Self::$variant(_) => NativeKind::$variant,)+ }
            }

            #[inline(always)]
            pub(crate) fn owns_memory(&self) -> bool {
                match self { $(Self::$variant(_) => std::mem::needs_drop::<stored!($ty $(, $boxed)?)>(),)+ }
            }

            pub(crate) fn fields(&mut self) -> &mut dyn HasParts {
                match self { $(Self::$variant(value) => value,)+ }
            }
        }

        impl NativeKind {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The layout of each, for the lock.
            pub const LAYOUTS: &[Layout] = &[$(<$ty>::LAYOUT),+];

            /// Every struct name, for the lock.
            pub const STRUCT_NAMES: &[&str] = &[$($($name,)*)+];

            /// The engine ignores the case of a name, and writes the spelling that it met first.
            pub fn of_struct(name: &str) -> Option<(Self, Floats)> {
                const NAMED: &[(&str, NativeKind, Floats)] = &[$($(($name, NativeKind::$variant, floats!($($width)?)),)*)+];
                let found = NAMED.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name));
                found.map(|(_, kind, floats)| (*kind, *floats))
            }

            /// The usual struct name, if this is a struct.
            pub fn struct_name(self) -> Option<&'static str> {
                match self { $(Self::$variant => <[&str]>::first(&[$($name),*]).copied(),)+ }
            }

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => stringify!($variant),)+ }
            }

            pub fn package(self) -> &'static str {
                match self { $(Self::$variant => $package,)+ }
            }

            pub fn zero(self) -> Native {
                match self { $(Self::$variant => Native::$variant(Default::default()),)+ }
            }

            pub fn rust_type(self) -> &'static str {
                match self { $(Self::$variant => stringify!($ty),)+ }
            }
        }

        $(impl From<$ty> for Native {
            fn from(value: $ty) -> Self {
                Self::$variant(value.into())
            }
        })+
    };
}

natives_with!(define);
