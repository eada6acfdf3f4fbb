// Generated from schema/ by `cargo regenerate`. Do not edit.

use gvas_derive::CustomVersion;

/// The custom version `FUE5ReleaseStreamObjectVersion`.
#[derive(CustomVersion, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[gvas(guid = "D89B5E42-24BD4D46-8412ACA8-DF641779", releases = [
    (super::EngineRelease::V5_0, 36),
    (super::EngineRelease::V5_1, 41),
    (super::EngineRelease::V5_3, 47),
    (super::EngineRelease::V5_4, 51),
    (super::EngineRelease::V5_6, 56),
    (super::EngineRelease::V5_7, 68),
])]
pub enum FUE5ReleaseStreamObjectVersion {
    /// `BeforeCustomVersionWasAdded`.
    BeforeCustomVersionWasAdded = 0,
    /// `ReflectionMethodEnum`, since 5.0.
    ReflectionMethodEnum = 1,
    /// `WorldPartitionActorDescSerializeHLODInfo`, since 5.0.
    WorldPartitionActorDescSerializeHLODInfo = 2,
    /// `RemovingTessellation`, since 5.0.
    RemovingTessellation = 3,
    /// `LevelInstanceSerializeRuntimeBehavior`, since 5.0.
    LevelInstanceSerializeRuntimeBehavior = 4,
    /// `PoseAssetRuntimeRefactor`, since 5.0.
    PoseAssetRuntimeRefactor = 5,
    /// `WorldPartitionActorDescSerializeActorFolderPath`, since 5.0.
    WorldPartitionActorDescSerializeActorFolderPath = 6,
    /// `HairStrandsVertexFormatChange`, since 5.0.
    HairStrandsVertexFormatChange = 7,
    /// `AddChaosMaxLinearAngularSpeed`, since 5.0.
    AddChaosMaxLinearAngularSpeed = 8,
    /// `PackedLevelInstanceVersion`, since 5.0.
    PackedLevelInstanceVersion = 9,
    /// `PackedLevelInstanceBoundsFix`, since 5.0.
    PackedLevelInstanceBoundsFix = 10,
    /// `CustomPropertyAnimGraphNodesUseOptionalPinManager`, since 5.0.
    CustomPropertyAnimGraphNodesUseOptionalPinManager = 11,
    /// `TextFormatArgumentData64bitSupport`, since 5.0.
    TextFormatArgumentData64bitSupport = 12,
    /// `MaterialLayerStacksAreNotParameters`, since 5.0.
    MaterialLayerStacksAreNotParameters = 13,
    /// `MaterialInterfaceSavedCachedData`, since 5.0.
    MaterialInterfaceSavedCachedData = 14,
    /// `AddClothMappingLODBias`, since 5.0.
    AddClothMappingLODBias = 15,
    /// `AddLevelActorPackagingScheme`, since 5.0.
    AddLevelActorPackagingScheme = 16,
    /// `WorldPartitionActorDescSerializeAttachParent`, since 5.0.
    WorldPartitionActorDescSerializeAttachParent = 17,
    /// `ConvertedActorGridPlacementToSpatiallyLoadedFlag`, since 5.0.
    ConvertedActorGridPlacementToSpatiallyLoadedFlag = 18,
    /// `ActorGridPlacementDeprecateDefaultValueFixup`, since 5.0.
    ActorGridPlacementDeprecateDefaultValueFixup = 19,
    /// `PackedLevelActorUseWorldPartitionActorDesc`, since 5.0.
    PackedLevelActorUseWorldPartitionActorDesc = 20,
    /// `AddLevelActorFolders`, since 5.0.
    AddLevelActorFolders = 21,
    /// `RemoveSkeletalMeshLODModelBulkDatas`, since 5.0.
    RemoveSkeletalMeshLODModelBulkDatas = 22,
    /// `ExcludeBrightnessFromEncodedHDRCubemap`, since 5.0.
    ExcludeBrightnessFromEncodedHDRCubemap = 23,
    /// `VolumetricCloudSampleCountUnification`, since 5.0.
    VolumetricCloudSampleCountUnification = 24,
    /// `PoseAssetRawDataGUID`, since 5.0.
    PoseAssetRawDataGUID = 25,
    /// `ConvolutionBloomIntensity`, since 5.0.
    ConvolutionBloomIntensity = 26,
    /// `WorldPartitionHLODActorDescSerializeHLODSubActors`, since 5.0.
    WorldPartitionHLODActorDescSerializeHLODSubActors = 27,
    /// `LargeWorldCoordinates`, since 5.0.
    LargeWorldCoordinates = 28,
    /// `BlueprintPinsUseRealNumbers`, since 5.0.
    BlueprintPinsUseRealNumbers = 29,
    /// `UpdatedDirectionalLightShadowDefaults`, since 5.0.
    UpdatedDirectionalLightShadowDefaults = 30,
    /// `GeometryCollectionConvexDefaults`, since 5.0.
    GeometryCollectionConvexDefaults = 31,
    /// `ChaosClothFasterDamping`, since 5.0.
    ChaosClothFasterDamping = 32,
    /// `WorldPartitionLandscapeActorDescSerializeLandscapeActorGuid`, since 5.0.
    WorldPartitionLandscapeActorDescSerializeLandscapeActorGuid = 33,
    /// `AddedInertiaTensorAndRotationOfMassAddedToConvex`, since 5.0.
    AddedInertiaTensorAndRotationOfMassAddedToConvex = 34,
    /// `ChaosInertiaConvertedToVec3`, since 5.0.
    ChaosInertiaConvertedToVec3 = 35,
    /// `SerializeFloatPinDefaultValuesAsSinglePrecision`, since 5.0.
    SerializeFloatPinDefaultValuesAsSinglePrecision = 36,
    /// `AnimLayeredBoneBlendMasks`, since 5.1.
    AnimLayeredBoneBlendMasks = 37,
    /// `StoreReflectionCaptureEncodedHDRDataInRG11B10Format`, since 5.1.
    StoreReflectionCaptureEncodedHDRDataInRG11B10Format = 38,
    /// `RawAnimSequenceTrackSerializer`, since 5.1.
    RawAnimSequenceTrackSerializer = 39,
    /// `RemoveDuplicatedStyleInfo`, since 5.1.
    RemoveDuplicatedStyleInfo = 40,
    /// `LinkedAnimGraphMemberReference`, since 5.1.
    LinkedAnimGraphMemberReference = 41,
    /// `DynamicMeshComponentsDefaultUseExternalTangents`, since 5.3.
    DynamicMeshComponentsDefaultUseExternalTangents = 42,
    /// `MediaCaptureNewResizeMethods`, since 5.3.
    MediaCaptureNewResizeMethods = 43,
    /// `RigVMSaveDebugMapInGraphFunctionData`, since 5.3.
    RigVMSaveDebugMapInGraphFunctionData = 44,
    /// `LocalExposureDefaultChangeFrom1`, since 5.3.
    LocalExposureDefaultChangeFrom1 = 45,
    /// `WorldPartitionActorDescSerializeActorIsListedInSceneOutliner`, since 5.3.
    WorldPartitionActorDescSerializeActorIsListedInSceneOutliner = 46,
    /// `OpenColorIODisabledDisplayConfigurationDefault`, since 5.3.
    OpenColorIODisabledDisplayConfigurationDefault = 47,
    /// `WorldPartitionExternalDataLayers`, since 5.4.
    WorldPartitionExternalDataLayers = 48,
    /// `ChaosClothFictitiousAngularVelocitySubframeFix`, since 5.4.
    ChaosClothFictitiousAngularVelocitySubframeFix = 49,
    /// `SinglePrecisonParticleDataPT`, since 5.4.
    SinglePrecisonParticleDataPT = 50,
    /// `OrthographicAutoNearFarPlane`, since 5.4.
    OrthographicAutoNearFarPlane = 51,
    /// `AnimLayeredBoneBlendMasksFix`, since 5.6.
    AnimLayeredBoneBlendMasksFix = 52,
    /// `BloomIndependentLensFlare`, since 5.6.
    BloomIndependentLensFlare = 53,
    /// `AnimModelGuidGenerationSettings`, since 5.6.
    AnimModelGuidGenerationSettings = 54,
    /// `WorldPartitionAddStandaloneHLODSupport`, since 5.6.
    WorldPartitionAddStandaloneHLODSupport = 55,
    /// `RecalculateClothAssetSerializedBounds`, since 5.6.
    RecalculateClothAssetSerializedBounds = 56,
    /// `CompositePluginDerivedSceneCaptures`, since 5.7.
    CompositePluginDerivedSceneCaptures = 57,
    /// `ExtraOutputAttributesOnDataDomainPCG`, since 5.7.
    ExtraOutputAttributesOnDataDomainPCG = 58,
    /// `MediaProfilePluginCaptureCameraSoftPtr`, since 5.7.
    MediaProfilePluginCaptureCameraSoftPtr = 59,
    /// `SplineComponentReparameterizeOnLoad`, since 5.7.
    SplineComponentReparameterizeOnLoad = 60,
    /// `AddSimulationPropertySupportToClothUSDImportNodeV2`, since 5.7.
    AddSimulationPropertySupportToClothUSDImportNodeV2 = 61,
    /// `AudioSectionRepeating`, since 5.7.
    AudioSectionRepeating = 62,
    /// `MeshPartAssetUserDataBodyShapeSeparateAndInterfaceFNameAndUniqueShapeNames`, since 5.7.
    MeshPartAssetUserDataBodyShapeSeparateAndInterfaceFNameAndUniqueShapeNames = 63,
    /// `RemovedSmartNameContainerPayload`, since 5.7.
    RemovedSmartNameContainerPayload = 64,
    /// `CompositeDepthMeshDefaultRemovedFromCDO`, since 5.7.
    CompositeDepthMeshDefaultRemovedFromCDO = 65,
    /// `BlendProfileLayeredBlendRotationSpace`, since 5.7.
    BlendProfileLayeredBlendRotationSpace = 66,
    /// `AlphaBlendNegativeBlendTimeGuard`, since 5.7.
    AlphaBlendNegativeBlendTimeGuard = 67,
    /// `AudioSectionPlayUntilFinished`, since 5.7.
    AudioSectionPlayUntilFinished = 68,
}
