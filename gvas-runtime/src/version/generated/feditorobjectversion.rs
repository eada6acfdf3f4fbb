// Generated from schema/ by `cargo regenerate`. Do not edit.

use gvas_derive::CustomVersion;

/// The custom version `FEditorObjectVersion`.
#[derive(CustomVersion, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[gvas(guid = "E4B068ED-F49442E9-A231DA0B-2E46BB41", releases = [
    (super::EngineRelease::V4_12, 2),
    (super::EngineRelease::V4_13, 6),
    (super::EngineRelease::V4_14, 8),
    (super::EngineRelease::V4_15, 14),
    (super::EngineRelease::V4_16, 17),
    (super::EngineRelease::V4_17, 20),
    (super::EngineRelease::V4_19, 23),
    (super::EngineRelease::V4_20, 24),
    (super::EngineRelease::V4_21, 26),
    (super::EngineRelease::V4_22, 30),
    (super::EngineRelease::V4_23, 34),
    (super::EngineRelease::V4_24, 37),
    (super::EngineRelease::V4_25, 38),
    (super::EngineRelease::V4_26, 40),
])]
pub enum FEditorObjectVersion {
    /// `BeforeCustomVersionWasAdded`.
    BeforeCustomVersionWasAdded = 0,
    /// `GatheredTextProcessVersionFlagging`, since 4.12.
    GatheredTextProcessVersionFlagging = 1,
    /// `GatheredTextPackageCacheFixesV1`, since 4.12.
    GatheredTextPackageCacheFixesV1 = 2,
    /// `RootMetaDataSupport`, since 4.13.
    RootMetaDataSupport = 3,
    /// `GatheredTextPackageCacheFixesV2`, since 4.13.
    GatheredTextPackageCacheFixesV2 = 4,
    /// `TextFormatArgumentDataIsVariant`, since 4.13.
    TextFormatArgumentDataIsVariant = 5,
    /// `SplineComponentCurvesInStruct`, since 4.13.
    SplineComponentCurvesInStruct = 6,
    /// `ComboBoxControllerSupportUpdate`, since 4.14.
    ComboBoxControllerSupportUpdate = 7,
    /// `RefactorMeshEditorMaterials`, since 4.14.
    RefactorMeshEditorMaterials = 8,
    /// `AddedFontFaceAssets`, since 4.15.
    AddedFontFaceAssets = 9,
    /// `UPropertryForMeshSection`, since 4.15.
    UPropertryForMeshSection = 10,
    /// `WidgetGraphSchema`, since 4.15.
    WidgetGraphSchema = 11,
    /// `AddedBackgroundBlurContentSlot`, since 4.15.
    AddedBackgroundBlurContentSlot = 12,
    /// `StableUserDefinedEnumDisplayNames`, since 4.15.
    StableUserDefinedEnumDisplayNames = 13,
    /// `AddedInlineFontFaceAssets`, since 4.15.
    AddedInlineFontFaceAssets = 14,
    /// `UPropertryForMeshSectionSerialize`, since 4.16.
    UPropertryForMeshSectionSerialize = 15,
    /// `FastWidgetTemplates`, since 4.16.
    FastWidgetTemplates = 16,
    /// `MaterialThumbnailRenderingChanges`, since 4.16.
    MaterialThumbnailRenderingChanges = 17,
    /// `NewSlateClippingSystem`, since 4.17.
    NewSlateClippingSystem = 18,
    /// `MovieSceneMetaDataSerialization`, since 4.17.
    MovieSceneMetaDataSerialization = 19,
    /// `GatheredTextEditorOnlyPackageLocId`, since 4.17.
    GatheredTextEditorOnlyPackageLocId = 20,
    /// `AddedAlwaysSignNumberFormattingOption`, since 4.19.
    AddedAlwaysSignNumberFormattingOption = 21,
    /// `AddedMaterialSharedInputs`, since 4.19.
    AddedMaterialSharedInputs = 22,
    /// `AddedMorphTargetSectionIndices`, since 4.19.
    AddedMorphTargetSectionIndices = 23,
    /// `SerializeInstancedStaticMeshRenderData`, since 4.20.
    SerializeInstancedStaticMeshRenderData = 24,
    /// `MeshDescriptionNewSerialization_MovedToRelease`, since 4.21.
    MeshDescriptionNewSerializationMovedToRelease = 25,
    /// `MeshDescriptionNewAttributeFormat`, since 4.21.
    MeshDescriptionNewAttributeFormat = 26,
    /// `ChangeSceneCaptureRootComponent`, since 4.22.
    ChangeSceneCaptureRootComponent = 27,
    /// `StaticMeshDeprecatedRawMesh`, since 4.22.
    StaticMeshDeprecatedRawMesh = 28,
    /// `MeshDescriptionBulkDataGuid`, since 4.22.
    MeshDescriptionBulkDataGuid = 29,
    /// `MeshDescriptionRemovedHoles`, since 4.22.
    MeshDescriptionRemovedHoles = 30,
    /// `ChangedWidgetComponentWindowVisibilityDefault`, since 4.23.
    ChangedWidgetComponentWindowVisibilityDefault = 31,
    /// `CultureInvariantTextSerializationKeyStability`, since 4.23.
    CultureInvariantTextSerializationKeyStability = 32,
    /// `ScrollBarThicknessChange`, since 4.23.
    ScrollBarThicknessChange = 33,
    /// `RemoveLandscapeHoleMaterial`, since 4.23.
    RemoveLandscapeHoleMaterial = 34,
    /// `MeshDescriptionTriangles`, since 4.24.
    MeshDescriptionTriangles = 35,
    /// `ComputeWeightedNormals`, since 4.24.
    ComputeWeightedNormals = 36,
    /// `SkeletalMeshBuildRefactor`, since 4.24.
    SkeletalMeshBuildRefactor = 37,
    /// `SkeletalMeshMoveEditorSourceDataToPrivateAsset`, since 4.25.
    SkeletalMeshMoveEditorSourceDataToPrivateAsset = 38,
    /// `NumberParsingOptionsNumberLimitsAndClamping`, since 4.26.
    NumberParsingOptionsNumberLimitsAndClamping = 39,
    /// `SkeletalMeshSourceDataSupport16bitOfMaterialNumber`, since 4.26.
    SkeletalMeshSourceDataSupport16bitOfMaterialNumber = 40,
}
