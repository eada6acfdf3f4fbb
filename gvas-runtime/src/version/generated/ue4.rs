// Generated from schema/ by `cargo regenerate`. Do not edit.

use gvas_derive::CustomVersion;

/// The UE4 object version.
#[derive(CustomVersion, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[gvas(__axis = Ue4Object, releases = [
    (super::EngineRelease::V4_0, 342),
    (super::EngineRelease::V4_1, 352),
    (super::EngineRelease::V4_2, 363),
    (super::EngineRelease::V4_3, 382),
    (super::EngineRelease::V4_4, 385),
    (super::EngineRelease::V4_5, 401),
    (super::EngineRelease::V4_6, 413),
    (super::EngineRelease::V4_7, 434),
    (super::EngineRelease::V4_8, 451),
    (super::EngineRelease::V4_9, 482),
    (super::EngineRelease::V4_11, 498),
    (super::EngineRelease::V4_12, 504),
    (super::EngineRelease::V4_13, 505),
    (super::EngineRelease::V4_14, 508),
    (super::EngineRelease::V4_15, 510),
    (super::EngineRelease::V4_16, 513),
    (super::EngineRelease::V4_18, 514),
    (super::EngineRelease::V4_19, 516),
    (super::EngineRelease::V4_21, 517),
    (super::EngineRelease::V4_24, 518),
    (super::EngineRelease::V4_26, 522),
])]
pub enum Ue4 {
    /// `OLDEST_LOADABLE_PACKAGE`, since 4.0.
    OldestLoadablePackage = 214,
    /// `BLUEPRINT_VARS_NOT_READ_ONLY`, since 4.0.
    BlueprintVarsNotReadOnly = 215,
    /// `STATIC_MESH_STORE_NAV_COLLISION`, since 4.0.
    StaticMeshStoreNavCollision = 216,
    /// `ATMOSPHERIC_FOG_DECAY_NAME_CHANGE`, since 4.0.
    AtmosphericFogDecayNameChange = 217,
    /// `SCENECOMP_TRANSLATION_TO_LOCATION`, since 4.0.
    ScenecompTranslationToLocation = 218,
    /// `MATERIAL_ATTRIBUTES_REORDERING`, since 4.0.
    MaterialAttributesReordering = 219,
    /// `COLLISION_PROFILE_SETTING`, since 4.0.
    CollisionProfileSetting = 220,
    /// `BLUEPRINT_SKEL_TEMPORARY_TRANSIENT`, since 4.0.
    BlueprintSkelTemporaryTransient = 221,
    /// `BLUEPRINT_SKEL_SERIALIZED_AGAIN`, since 4.0.
    BlueprintSkelSerializedAgain = 222,
    /// `BLUEPRINT_SETS_REPLICATION`, since 4.0.
    BlueprintSetsReplication = 223,
    /// `WORLD_LEVEL_INFO`, since 4.0.
    WorldLevelInfo = 224,
    /// `AFTER_CAPSULE_HALF_HEIGHT_CHANGE`, since 4.0.
    AfterCapsuleHalfHeightChange = 225,
    /// `ADDED_NAMESPACE_AND_KEY_DATA_TO_FTEXT`, since 4.0.
    AddedNamespaceAndKeyDataToFtext = 226,
    /// `ATTENUATION_SHAPES`, since 4.0.
    AttenuationShapes = 227,
    /// `LIGHTCOMPONENT_USE_IES_TEXTURE_MULTIPLIER_ON_NON_IES_BRIGHTNESS`, since 4.0.
    LightcomponentUseIesTextureMultiplierOnNonIesBrightness = 228,
    /// `REMOVE_INPUT_COMPONENTS_FROM_BLUEPRINTS`, since 4.0.
    RemoveInputComponentsFromBlueprints = 229,
    /// `VARK2NODE_USE_MEMBERREFSTRUCT`, since 4.0.
    Vark2nodeUseMemberrefstruct = 230,
    /// `REFACTOR_MATERIAL_EXPRESSION_SCENECOLOR_AND_SCENEDEPTH_INPUTS`, since 4.0.
    RefactorMaterialExpressionScenecolorAndScenedepthInputs = 231,
    /// `SPLINE_MESH_ORIENTATION`, since 4.0.
    SplineMeshOrientation = 232,
    /// `REVERB_EFFECT_ASSET_TYPE`, since 4.0.
    ReverbEffectAssetType = 233,
    /// `MAX_TEXCOORD_INCREASED`, since 4.0.
    MaxTexcoordIncreased = 234,
    /// `SPEEDTREE_STATICMESH`, since 4.0.
    SpeedtreeStaticmesh = 235,
    /// `LANDSCAPE_COMPONENT_LAZY_REFERENCES`, since 4.0.
    LandscapeComponentLazyReferences = 236,
    /// `SWITCH_CALL_NODE_TO_USE_MEMBER_REFERENCE`, since 4.0.
    SwitchCallNodeToUseMemberReference = 237,
    /// `ADDED_SKELETON_ARCHIVER_REMOVAL`, since 4.0.
    AddedSkeletonArchiverRemoval = 238,
    /// `ADDED_SKELETON_ARCHIVER_REMOVAL_SECOND_TIME`, since 4.0.
    AddedSkeletonArchiverRemovalSecondTime = 239,
    /// `BLUEPRINT_SKEL_CLASS_TRANSIENT_AGAIN`, since 4.0.
    BlueprintSkelClassTransientAgain = 240,
    /// `ADD_COOKED_TO_UCLASS`, since 4.0.
    AddCookedToUclass = 241,
    /// `DEPRECATED_STATIC_MESH_THUMBNAIL_PROPERTIES_REMOVED`, since 4.0.
    DeprecatedStaticMeshThumbnailPropertiesRemoved = 242,
    /// `COLLECTIONS_IN_SHADERMAPID`, since 4.0.
    CollectionsInShadermapid = 243,
    /// `REFACTOR_MOVEMENT_COMPONENT_HIERARCHY`, since 4.0.
    RefactorMovementComponentHierarchy = 244,
    /// `FIX_TERRAIN_LAYER_SWITCH_ORDER`, since 4.0.
    FixTerrainLayerSwitchOrder = 245,
    /// `ALL_PROPS_TO_CONSTRAINTINSTANCE`, since 4.0.
    AllPropsToConstraintinstance = 246,
    /// `LOW_QUALITY_DIRECTIONAL_LIGHTMAPS`, since 4.0.
    LowQualityDirectionalLightmaps = 247,
    /// `ADDED_NOISE_EMITTER_COMPONENT`, since 4.0.
    AddedNoiseEmitterComponent = 248,
    /// `ADD_TEXT_COMPONENT_VERTICAL_ALIGNMENT`, since 4.0.
    AddTextComponentVerticalAlignment = 249,
    /// `ADDED_FBX_ASSET_IMPORT_DATA`, since 4.0.
    AddedFbxAssetImportData = 250,
    /// `REMOVE_LEVELBODYSETUP`, since 4.0.
    RemoveLevelbodysetup = 251,
    /// `REFACTOR_CHARACTER_CROUCH`, since 4.0.
    RefactorCharacterCrouch = 252,
    /// `SMALLER_DEBUG_MATERIALSHADER_UNIFORM_EXPRESSIONS`, since 4.0.
    SmallerDebugMaterialshaderUniformExpressions = 253,
    /// `APEX_CLOTH`, since 4.0.
    ApexCloth = 254,
    /// `SAVE_COLLISIONRESPONSE_PER_CHANNEL`, since 4.0.
    SaveCollisionresponsePerChannel = 255,
    /// `ADDED_LANDSCAPE_SPLINE_EDITOR_MESH`, since 4.0.
    AddedLandscapeSplineEditorMesh = 256,
    /// `CHANGED_MATERIAL_REFACTION_TYPE`, since 4.0.
    ChangedMaterialRefactionType = 257,
    /// `REFACTOR_PROJECTILE_MOVEMENT`, since 4.0.
    RefactorProjectileMovement = 258,
    /// `REMOVE_PHYSICALMATERIALPROPERTY`, since 4.0.
    RemovePhysicalmaterialproperty = 259,
    /// `PURGED_FMATERIAL_COMPILE_OUTPUTS`, since 4.0.
    PurgedFmaterialCompileOutputs = 260,
    /// `ADD_COOKED_TO_LANDSCAPE`, since 4.0.
    AddCookedToLandscape = 261,
    /// `CONSUME_INPUT_PER_BIND`, since 4.0.
    ConsumeInputPerBind = 262,
    /// `SOUND_CLASS_GRAPH_EDITOR`, since 4.0.
    SoundClassGraphEditor = 263,
    /// `FIXUP_TERRAIN_LAYER_NODES`, since 4.0.
    FixupTerrainLayerNodes = 264,
    /// `RETROFIT_CLAMP_EXPRESSIONS_SWAP`, since 4.0.
    RetrofitClampExpressionsSwap = 265,
    /// `REMOVE_LIGHT_MOBILITY_CLASSES`, since 4.0.
    RemoveLightMobilityClasses = 266,
    /// `REFACTOR_PHYSICS_BLENDING`, since 4.0.
    RefactorPhysicsBlending = 267,
    /// `WORLD_LEVEL_INFO_UPDATED`, since 4.0.
    WorldLevelInfoUpdated = 268,
    /// `STATIC_SKELETAL_MESH_SERIALIZATION_FIX`, since 4.0.
    StaticSkeletalMeshSerializationFix = 269,
    /// `REMOVE_STATICMESH_MOBILITY_CLASSES`, since 4.0.
    RemoveStaticmeshMobilityClasses = 270,
    /// `REFACTOR_PHYSICS_TRANSFORMS`, since 4.0.
    RefactorPhysicsTransforms = 271,
    /// `REMOVE_ZERO_TRIANGLE_SECTIONS`, since 4.0.
    RemoveZeroTriangleSections = 272,
    /// `CHARACTER_MOVEMENT_DECELERATION`, since 4.0.
    CharacterMovementDeceleration = 273,
    /// `CAMERA_ACTOR_USING_CAMERA_COMPONENT`, since 4.0.
    CameraActorUsingCameraComponent = 274,
    /// `CHARACTER_MOVEMENT_DEPRECATE_PITCH_ROLL`, since 4.0.
    CharacterMovementDeprecatePitchRoll = 275,
    /// `REBUILD_TEXTURE_STREAMING_DATA_ON_LOAD`, since 4.0.
    RebuildTextureStreamingDataOnLoad = 276,
    /// `SUPPORT_32BIT_STATIC_MESH_INDICES`, since 4.0.
    Support32bitStaticMeshIndices = 277,
    /// `ADDED_CHUNKID_TO_ASSETDATA_AND_UPACKAGE`, since 4.0.
    AddedChunkidToAssetdataAndUpackage = 278,
    /// `CHARACTER_DEFAULT_MOVEMENT_BINDINGS`, since 4.0.
    CharacterDefaultMovementBindings = 279,
    /// `APEX_CLOTH_LOD`, since 4.0.
    ApexClothLod = 280,
    /// `ATMOSPHERIC_FOG_CACHE_DATA`, since 4.0.
    AtmosphericFogCacheData = 281,
    /// `VAR_UE4_ARRAY_PROPERTY_INNER_TAGS`, since 4.0.
    VarUe4ArrayPropertyInnerTags = 282,
    /// `KEEP_SKEL_MESH_INDEX_DATA`, since 4.0.
    KeepSkelMeshIndexData = 283,
    /// `BODYSETUP_COLLISION_CONVERSION`, since 4.0.
    BodysetupCollisionConversion = 284,
    /// `REFLECTION_CAPTURE_COOKING`, since 4.0.
    ReflectionCaptureCooking = 285,
    /// `REMOVE_DYNAMIC_VOLUME_CLASSES`, since 4.0.
    RemoveDynamicVolumeClasses = 286,
    /// `STORE_HASCOOKEDDATA_FOR_BODYSETUP`, since 4.0.
    StoreHascookeddataForBodysetup = 287,
    /// `REFRACTION_BIAS_TO_REFRACTION_DEPTH_BIAS`, since 4.0.
    RefractionBiasToRefractionDepthBias = 288,
    /// `REMOVE_SKELETALPHYSICSACTOR`, since 4.0.
    RemoveSkeletalphysicsactor = 289,
    /// `PC_ROTATION_INPUT_REFACTOR`, since 4.0.
    PcRotationInputRefactor = 290,
    /// `LANDSCAPE_PLATFORMDATA_COOKING`, since 4.0.
    LandscapePlatformdataCooking = 291,
    /// `CREATEEXPORTS_CLASS_LINKING_FOR_BLUEPRINTS`, since 4.0.
    CreateexportsClassLinkingForBlueprints = 292,
    /// `REMOVE_NATIVE_COMPONENTS_FROM_BLUEPRINT_SCS`, since 4.0.
    RemoveNativeComponentsFromBlueprintScs = 293,
    /// `REMOVE_SINGLENODEINSTANCE`, since 4.0.
    RemoveSinglenodeinstance = 294,
    /// `CHARACTER_BRAKING_REFACTOR`, since 4.0.
    CharacterBrakingRefactor = 295,
    /// `VOLUME_SAMPLE_LOW_QUALITY_SUPPORT`, since 4.0.
    VolumeSampleLowQualitySupport = 296,
    /// `SPLIT_TOUCH_AND_CLICK_ENABLES`, since 4.0.
    SplitTouchAndClickEnables = 297,
    /// `HEALTH_DEATH_REFACTOR`, since 4.0.
    HealthDeathRefactor = 298,
    /// `SOUND_NODE_ENVELOPER_CURVE_CHANGE`, since 4.0.
    SoundNodeEnveloperCurveChange = 299,
    /// `POINT_LIGHT_SOURCE_RADIUS`, since 4.0.
    PointLightSourceRadius = 300,
    /// `SCENE_CAPTURE_CAMERA_CHANGE`, since 4.0.
    SceneCaptureCameraChange = 301,
    /// `MOVE_SKELETALMESH_SHADOWCASTING`, since 4.0.
    MoveSkeletalmeshShadowcasting = 302,
    /// `CHANGE_SETARRAY_BYTECODE`, since 4.0.
    ChangeSetarrayBytecode = 303,
    /// `MATERIAL_INSTANCE_BASE_PROPERTY_OVERRIDES`, since 4.0.
    MaterialInstanceBasePropertyOverrides = 304,
    /// `COMBINED_LIGHTMAP_TEXTURES`, since 4.0.
    CombinedLightmapTextures = 305,
    /// `BUMPED_MATERIAL_EXPORT_GUIDS`, since 4.0.
    BumpedMaterialExportGuids = 306,
    /// `BLUEPRINT_INPUT_BINDING_OVERRIDES`, since 4.0.
    BlueprintInputBindingOverrides = 307,
    /// `FIXUP_BODYSETUP_INVALID_CONVEX_TRANSFORM`, since 4.0.
    FixupBodysetupInvalidConvexTransform = 308,
    /// `FIXUP_STIFFNESS_AND_DAMPING_SCALE`, since 4.0.
    FixupStiffnessAndDampingScale = 309,
    /// `REFERENCE_SKELETON_REFACTOR`, since 4.0.
    ReferenceSkeletonRefactor = 310,
    /// `K2NODE_REFERENCEGUIDS`, since 4.0.
    K2nodeReferenceguids = 311,
    /// `FIXUP_ROOTBONE_PARENT`, since 4.0.
    FixupRootboneParent = 312,
    /// `TEXT_RENDER_COMPONENTS_WORLD_SPACE_SIZING`, since 4.0.
    TextRenderComponentsWorldSpaceSizing = 313,
    /// `MATERIAL_INSTANCE_BASE_PROPERTY_OVERRIDES_PHASE_2`, since 4.0.
    MaterialInstanceBasePropertyOverridesPhase2 = 314,
    /// `CLASS_NOTPLACEABLE_ADDED`, since 4.0.
    ClassNotplaceableAdded = 315,
    /// `WORLD_LEVEL_INFO_LOD_LIST`, since 4.0.
    WorldLevelInfoLodList = 316,
    /// `CHARACTER_MOVEMENT_VARIABLE_RENAMING_1`, since 4.0.
    CharacterMovementVariableRenaming1 = 317,
    /// `FSLATESOUND_CONVERSION`, since 4.0.
    FslatesoundConversion = 318,
    /// `WORLD_LEVEL_INFO_ZORDER`, since 4.0.
    WorldLevelInfoZorder = 319,
    /// `PACKAGE_REQUIRES_LOCALIZATION_GATHER_FLAGGING`, since 4.0.
    PackageRequiresLocalizationGatherFlagging = 320,
    /// `BP_ACTOR_VARIABLE_DEFAULT_PREVENTING`, since 4.0.
    BpActorVariableDefaultPreventing = 321,
    /// `TEST_ANIMCOMP_CHANGE`, since 4.0.
    TestAnimcompChange = 322,
    /// `EDITORONLY_BLUEPRINTS`, since 4.0.
    EditoronlyBlueprints = 323,
    /// `EDGRAPHPINTYPE_SERIALIZATION`, since 4.0.
    EdgraphpintypeSerialization = 324,
    /// `NO_MIRROR_BRUSH_MODEL_COLLISION`, since 4.0.
    NoMirrorBrushModelCollision = 325,
    /// `CHANGED_CHUNKID_TO_BE_AN_ARRAY_OF_CHUNKIDS`, since 4.0.
    ChangedChunkidToBeAnArrayOfChunkids = 326,
    /// `WORLD_NAMED_AFTER_PACKAGE`, since 4.0.
    WorldNamedAfterPackage = 327,
    /// `SKY_LIGHT_COMPONENT`, since 4.0.
    SkyLightComponent = 328,
    /// `WORLD_LAYER_ENABLE_DISTANCE_STREAMING`, since 4.0.
    WorldLayerEnableDistanceStreaming = 329,
    /// `REMOVE_ZONES_FROM_MODEL`, since 4.0.
    RemoveZonesFromModel = 330,
    /// `FIX_ANIMATIONBASEPOSE_SERIALIZATION`, since 4.0.
    FixAnimationbaseposeSerialization = 331,
    /// `SUPPORT_8_BONE_INFLUENCES_SKELETAL_MESHES`, since 4.0.
    Support8BoneInfluencesSkeletalMeshes = 332,
    /// `ADD_OVERRIDE_GRAVITY_FLAG`, since 4.0.
    AddOverrideGravityFlag = 333,
    /// `SUPPORT_GPUSKINNING_8_BONE_INFLUENCES`, since 4.0.
    SupportGpuskinning8BoneInfluences = 334,
    /// `ANIM_SUPPORT_NONUNIFORM_SCALE_ANIMATION`, since 4.0.
    AnimSupportNonuniformScaleAnimation = 335,
    /// `ENGINE_VERSION_OBJECT`, since 4.0.
    EngineVersionObject = 336,
    /// `PUBLIC_WORLDS`, since 4.0.
    PublicWorlds = 337,
    /// `SKELETON_GUID_SERIALIZATION`, since 4.0.
    SkeletonGuidSerialization = 338,
    /// `CHARACTER_MOVEMENT_WALKABLE_FLOOR_REFACTOR`, since 4.0.
    CharacterMovementWalkableFloorRefactor = 339,
    /// `INVERSE_SQUARED_LIGHTS_DEFAULT`, since 4.0.
    InverseSquaredLightsDefault = 340,
    /// `DISABLED_SCRIPT_LIMIT_BYTECODE`, since 4.0.
    DisabledScriptLimitBytecode = 341,
    /// `PRIVATE_REMOTE_ROLE`, since 4.0.
    PrivateRemoteRole = 342,
    /// `FOLIAGE_STATIC_MOBILITY`, since 4.1.
    FoliageStaticMobility = 343,
    /// `BUILD_SCALE_VECTOR`, since 4.1.
    BuildScaleVector = 344,
    /// `FOLIAGE_COLLISION`, since 4.1.
    FoliageCollision = 345,
    /// `SKY_BENT_NORMAL`, since 4.1.
    SkyBentNormal = 346,
    /// `LANDSCAPE_COLLISION_DATA_COOKING`, since 4.1.
    LandscapeCollisionDataCooking = 347,
    /// `MORPHTARGET_CPU_TANGENTZDELTA_FORMATCHANGE`, since 4.1.
    MorphtargetCpuTangentzdeltaFormatchange = 348,
    /// `SOFT_CONSTRAINTS_USE_MASS`, since 4.1.
    SoftConstraintsUseMass = 349,
    /// `REFLECTION_DATA_IN_PACKAGES`, since 4.1.
    ReflectionDataInPackages = 350,
    /// `FOLIAGE_MOVABLE_MOBILITY`, since 4.1.
    FoliageMovableMobility = 351,
    /// `UNDO_BREAK_MATERIALATTRIBUTES_CHANGE`, since 4.1.
    UndoBreakMaterialattributesChange = 352,
    /// `ADD_CUSTOMPROFILENAME_CHANGE`, since 4.2.
    AddCustomprofilenameChange = 353,
    /// `FLIP_MATERIAL_COORDS`, since 4.2.
    FlipMaterialCoords = 354,
    /// `MEMBERREFERENCE_IN_PINTYPE`, since 4.2.
    MemberreferenceInPintype = 355,
    /// `VEHICLES_UNIT_CHANGE`, since 4.2.
    VehiclesUnitChange = 356,
    /// `ANIMATION_REMOVE_NANS`, since 4.2.
    AnimationRemoveNans = 357,
    /// `SKELETON_ASSET_PROPERTY_TYPE_CHANGE`, since 4.2.
    SkeletonAssetPropertyTypeChange = 358,
    /// `FIX_BLUEPRINT_VARIABLE_FLAGS`, since 4.2.
    FixBlueprintVariableFlags = 359,
    /// `VEHICLES_UNIT_CHANGE2`, since 4.2.
    VehiclesUnitChange2 = 360,
    /// `UCLASS_SERIALIZE_INTERFACES_AFTER_LINKING`, since 4.2.
    UclassSerializeInterfacesAfterLinking = 361,
    /// `STATIC_MESH_SCREEN_SIZE_LODS`, since 4.2.
    StaticMeshScreenSizeLods = 362,
    /// `FIX_MATERIAL_COORDS`, since 4.2.
    FixMaterialCoords = 363,
    /// `SPEEDTREE_WIND_V7`, since 4.3.
    SpeedtreeWindV7 = 364,
    /// `LOAD_FOR_EDITOR_GAME`, since 4.3.
    LoadForEditorGame = 365,
    /// `SERIALIZE_RICH_CURVE_KEY`, since 4.3.
    SerializeRichCurveKey = 366,
    /// `MOVE_LANDSCAPE_MICS_AND_TEXTURES_WITHIN_LEVEL`, since 4.3.
    MoveLandscapeMicsAndTexturesWithinLevel = 367,
    /// `FTEXT_HISTORY`, since 4.3.
    FtextHistory = 368,
    /// `FIX_MATERIAL_COMMENTS`, since 4.3.
    FixMaterialComments = 369,
    /// `STORE_BONE_EXPORT_NAMES`, since 4.3.
    StoreBoneExportNames = 370,
    /// `MESH_EMITTER_INITIAL_ORIENTATION_DISTRIBUTION`, since 4.3.
    MeshEmitterInitialOrientationDistribution = 371,
    /// `DISALLOW_FOLIAGE_ON_BLUEPRINTS`, since 4.3.
    DisallowFoliageOnBlueprints = 372,
    /// `FIXUP_MOTOR_UNITS`, since 4.3.
    FixupMotorUnits = 373,
    /// `DEPRECATED_MOVEMENTCOMPONENT_MODIFIED_SPEEDS`, since 4.3.
    DeprecatedMovementcomponentModifiedSpeeds = 374,
    /// `RENAME_CANBECHARACTERBASE`, since 4.3.
    RenameCanbecharacterbase = 375,
    /// `GAMEPLAY_TAG_CONTAINER_TAG_TYPE_CHANGE`, since 4.3.
    GameplayTagContainerTagTypeChange = 376,
    /// `FOLIAGE_SETTINGS_TYPE`, since 4.3.
    FoliageSettingsType = 377,
    /// `STATIC_SHADOW_DEPTH_MAPS`, since 4.3.
    StaticShadowDepthMaps = 378,
    /// `ADD_TRANSACTIONAL_TO_DATA_ASSETS`, since 4.3.
    AddTransactionalToDataAssets = 379,
    /// `ADD_LB_WEIGHTBLEND`, since 4.3.
    AddLbWeightblend = 380,
    /// `ADD_ROOTCOMPONENT_TO_FOLIAGEACTOR`, since 4.3.
    AddRootcomponentToFoliageactor = 381,
    /// `FIX_MATERIAL_PROPERTY_OVERRIDE_SERIALIZE`, since 4.3.
    FixMaterialPropertyOverrideSerialize = 382,
    /// `ADD_LINEAR_COLOR_SAMPLER`, since 4.4.
    AddLinearColorSampler = 383,
    /// `ADD_STRING_ASSET_REFERENCES_MAP`, since 4.4.
    AddStringAssetReferencesMap = 384,
    /// `BLUEPRINT_USE_SCS_ROOTCOMPONENT_SCALE`, since 4.4.
    BlueprintUseScsRootcomponentScale = 385,
    /// `LEVEL_STREAMING_DRAW_COLOR_TYPE_CHANGE`, since 4.5.
    LevelStreamingDrawColorTypeChange = 386,
    /// `CLEAR_NOTIFY_TRIGGERS`, since 4.5.
    ClearNotifyTriggers = 387,
    /// `SKELETON_ADD_SMARTNAMES`, since 4.5.
    SkeletonAddSmartnames = 388,
    /// `ADDED_CURRENCY_CODE_TO_FTEXT`, since 4.5.
    AddedCurrencyCodeToFtext = 389,
    /// `ENUM_CLASS_SUPPORT`, since 4.5.
    EnumClassSupport = 390,
    /// `FIXUP_WIDGET_ANIMATION_CLASS`, since 4.5.
    FixupWidgetAnimationClass = 391,
    /// `SOUND_COMPRESSION_TYPE_ADDED`, since 4.5.
    SoundCompressionTypeAdded = 392,
    /// `AUTO_WELDING`, since 4.5.
    AutoWelding = 393,
    /// `RENAME_CROUCHMOVESCHARACTERDOWN`, since 4.5.
    RenameCrouchmovescharacterdown = 394,
    /// `LIGHTMAP_MESH_BUILD_SETTINGS`, since 4.5.
    LightmapMeshBuildSettings = 395,
    /// `RENAME_SM3_TO_ES3_1`, since 4.5.
    RenameSm3ToEs31 = 396,
    /// `DEPRECATE_UMG_STYLE_ASSETS`, since 4.5.
    DeprecateUmgStyleAssets = 397,
    /// `POST_DUPLICATE_NODE_GUID`, since 4.5.
    PostDuplicateNodeGuid = 398,
    /// `RENAME_CAMERA_COMPONENT_VIEW_ROTATION`, since 4.5.
    RenameCameraComponentViewRotation = 399,
    /// `CASE_PRESERVING_FNAME`, since 4.5.
    CasePreservingFname = 400,
    /// `RENAME_CAMERA_COMPONENT_CONTROL_ROTATION`, since 4.5.
    RenameCameraComponentControlRotation = 401,
    /// `FIX_REFRACTION_INPUT_MASKING`, since 4.6.
    FixRefractionInputMasking = 402,
    /// `GLOBAL_EMITTER_SPAWN_RATE_SCALE`, since 4.6.
    GlobalEmitterSpawnRateScale = 403,
    /// `CLEAN_DESTRUCTIBLE_SETTINGS`, since 4.6.
    CleanDestructibleSettings = 404,
    /// `CHARACTER_MOVEMENT_UPPER_IMPACT_BEHAVIOR`, since 4.6.
    CharacterMovementUpperImpactBehavior = 405,
    /// `BP_MATH_VECTOR_EQUALITY_USES_EPSILON`, since 4.6.
    BpMathVectorEqualityUsesEpsilon = 406,
    /// `FOLIAGE_STATIC_LIGHTING_SUPPORT`, since 4.6.
    FoliageStaticLightingSupport = 407,
    /// `SLATE_COMPOSITE_FONTS`, since 4.6.
    SlateCompositeFonts = 408,
    /// `REMOVE_SAVEGAMESUMMARY`, since 4.6.
    RemoveSavegamesummary = 409,
    /// `REMOVE_SKELETALMESH_COMPONENT_BODYSETUP_SERIALIZATION`, since 4.6.
    RemoveSkeletalmeshComponentBodysetupSerialization = 410,
    /// `SLATE_BULK_FONT_DATA`, since 4.6.
    SlateBulkFontData = 411,
    /// `ADD_PROJECTILE_FRICTION_BEHAVIOR`, since 4.6.
    AddProjectileFrictionBehavior = 412,
    /// `MOVEMENTCOMPONENT_AXIS_SETTINGS`, since 4.6.
    MovementcomponentAxisSettings = 413,
    /// `GRAPH_INTERACTIVE_COMMENTBUBBLES`, since 4.7.
    GraphInteractiveCommentbubbles = 414,
    /// `LANDSCAPE_SERIALIZE_PHYSICS_MATERIALS`, since 4.7.
    LandscapeSerializePhysicsMaterials = 415,
    /// `RENAME_WIDGET_VISIBILITY`, since 4.7.
    RenameWidgetVisibility = 416,
    /// `ANIMATION_ADD_TRACKCURVES`, since 4.7.
    AnimationAddTrackcurves = 417,
    /// `MONTAGE_BRANCHING_POINT_REMOVAL`, since 4.7.
    MontageBranchingPointRemoval = 418,
    /// `BLUEPRINT_ENFORCE_CONST_IN_FUNCTION_OVERRIDES`, since 4.7.
    BlueprintEnforceConstInFunctionOverrides = 419,
    /// `ADD_PIVOT_TO_WIDGET_COMPONENT`, since 4.7.
    AddPivotToWidgetComponent = 420,
    /// `PAWN_AUTO_POSSESS_AI`, since 4.7.
    PawnAutoPossessAi = 421,
    /// `FTEXT_HISTORY_DATE_TIMEZONE`, since 4.7.
    FtextHistoryDateTimezone = 422,
    /// `SORT_ACTIVE_BONE_INDICES`, since 4.7.
    SortActiveBoneIndices = 423,
    /// `PERFRAME_MATERIAL_UNIFORM_EXPRESSIONS`, since 4.7.
    PerframeMaterialUniformExpressions = 424,
    /// `MIKKTSPACE_IS_DEFAULT`, since 4.7.
    MikktspaceIsDefault = 425,
    /// `LANDSCAPE_GRASS_COOKING`, since 4.7.
    LandscapeGrassCooking = 426,
    /// `FIX_SKEL_VERT_ORIENT_MESH_PARTICLES`, since 4.7.
    FixSkelVertOrientMeshParticles = 427,
    /// `LANDSCAPE_STATIC_SECTION_OFFSET`, since 4.7.
    LandscapeStaticSectionOffset = 428,
    /// `ADD_MODIFIERS_RUNTIME_GENERATION`, since 4.7.
    AddModifiersRuntimeGeneration = 429,
    /// `MATERIAL_MASKED_BLENDMODE_TIDY`, since 4.7.
    MaterialMaskedBlendmodeTidy = 430,
    /// `MERGED_ADD_MODIFIERS_RUNTIME_GENERATION_TO_4_7_DEPRECATED`, since 4.7.
    MergedAddModifiersRuntimeGenerationTo47Deprecated = 431,
    /// `AFTER_MERGED_ADD_MODIFIERS_RUNTIME_GENERATION_TO_4_7_DEPRECATED`, since 4.7.
    AfterMergedAddModifiersRuntimeGenerationTo47Deprecated = 432,
    /// `MERGED_ADD_MODIFIERS_RUNTIME_GENERATION_TO_4_7`, since 4.7.
    MergedAddModifiersRuntimeGenerationTo47 = 433,
    /// `AFTER_MERGING_ADD_MODIFIERS_RUNTIME_GENERATION_TO_4_7`, since 4.7.
    AfterMergingAddModifiersRuntimeGenerationTo47 = 434,
    /// `SERIALIZE_LANDSCAPE_GRASS_DATA`, since 4.8.
    SerializeLandscapeGrassData = 435,
    /// `OPTIONALLY_CLEAR_GPU_EMITTERS_ON_INIT`, since 4.8.
    OptionallyClearGpuEmittersOnInit = 436,
    /// `SERIALIZE_LANDSCAPE_GRASS_DATA_MATERIAL_GUID`, since 4.8.
    SerializeLandscapeGrassDataMaterialGuid = 437,
    /// `BLUEPRINT_GENERATED_CLASS_COMPONENT_TEMPLATES_PUBLIC`, since 4.8.
    BlueprintGeneratedClassComponentTemplatesPublic = 438,
    /// `ACTOR_COMPONENT_CREATION_METHOD`, since 4.8.
    ActorComponentCreationMethod = 439,
    /// `K2NODE_EVENT_MEMBER_REFERENCE`, since 4.8.
    K2nodeEventMemberReference = 440,
    /// `STRUCT_GUID_IN_PROPERTY_TAG`, since 4.8.
    StructGuidInPropertyTag = 441,
    /// `REMOVE_UNUSED_UPOLYS_FROM_UMODEL`, since 4.8.
    RemoveUnusedUpolysFromUmodel = 442,
    /// `REBUILD_HIERARCHICAL_INSTANCE_TREES`, since 4.8.
    RebuildHierarchicalInstanceTrees = 443,
    /// `PACKAGE_SUMMARY_HAS_COMPATIBLE_ENGINE_VERSION`, since 4.8.
    PackageSummaryHasCompatibleEngineVersion = 444,
    /// `TRACK_UCS_MODIFIED_PROPERTIES`, since 4.8.
    TrackUcsModifiedProperties = 445,
    /// `LANDSCAPE_SPLINE_CROSS_LEVEL_MESHES`, since 4.8.
    LandscapeSplineCrossLevelMeshes = 446,
    /// `DEPRECATE_USER_WIDGET_DESIGN_SIZE`, since 4.8.
    DeprecateUserWidgetDesignSize = 447,
    /// `ADD_EDITOR_VIEWS`, since 4.8.
    AddEditorViews = 448,
    /// `FOLIAGE_WITH_ASSET_OR_CLASS`, since 4.8.
    FoliageWithAssetOrClass = 449,
    /// `BODYINSTANCE_BINARY_SERIALIZATION`, since 4.8.
    BodyinstanceBinarySerialization = 450,
    /// `SERIALIZE_BLUEPRINT_EVENTGRAPH_FASTCALLS_IN_UFUNCTION`, since 4.8.
    SerializeBlueprintEventgraphFastcallsInUfunction = 451,
    /// `INTERPCURVE_SUPPORTS_LOOPING`, since 4.9.
    InterpcurveSupportsLooping = 452,
    /// `MATERIAL_INSTANCE_BASE_PROPERTY_OVERRIDES_DITHERED_LOD_TRANSITION`, since 4.9.
    MaterialInstanceBasePropertyOverridesDitheredLodTransition = 453,
    /// `SERIALIZE_LANDSCAPE_ES2_TEXTURES`, since 4.9.
    SerializeLandscapeEs2Textures = 454,
    /// `CONSTRAINT_INSTANCE_MOTOR_FLAGS`, since 4.9.
    ConstraintInstanceMotorFlags = 455,
    /// `SERIALIZE_PINTYPE_CONST`, since 4.9.
    SerializePintypeConst = 456,
    /// `LIBRARY_CATEGORIES_AS_FTEXT`, since 4.9.
    LibraryCategoriesAsFtext = 457,
    /// `SKIP_DUPLICATE_EXPORTS_ON_SAVE_PACKAGE`, since 4.9.
    SkipDuplicateExportsOnSavePackage = 458,
    /// `SERIALIZE_TEXT_IN_PACKAGES`, since 4.9.
    SerializeTextInPackages = 459,
    /// `ADD_BLEND_MODE_TO_WIDGET_COMPONENT`, since 4.9.
    AddBlendModeToWidgetComponent = 460,
    /// `NEW_LIGHTMASS_PRIMITIVE_SETTING`, since 4.9.
    NewLightmassPrimitiveSetting = 461,
    /// `REPLACE_SPRING_NOZ_PROPERTY`, since 4.9.
    ReplaceSpringNozProperty = 462,
    /// `TIGHTLY_PACKED_ENUMS`, since 4.9.
    TightlyPackedEnums = 463,
    /// `ASSET_IMPORT_DATA_AS_JSON`, since 4.9.
    AssetImportDataAsJson = 464,
    /// `TEXTURE_LEGACY_GAMMA`, since 4.9.
    TextureLegacyGamma = 465,
    /// `ADDED_NATIVE_SERIALIZATION_FOR_IMMUTABLE_STRUCTURES`, since 4.9.
    AddedNativeSerializationForImmutableStructures = 466,
    /// `DEPRECATE_UMG_STYLE_OVERRIDES`, since 4.9.
    DeprecateUmgStyleOverrides = 467,
    /// `STATIC_SHADOWMAP_PENUMBRA_SIZE`, since 4.9.
    StaticShadowmapPenumbraSize = 468,
    /// `NIAGARA_DATA_OBJECT_DEV_UI_FIX`, since 4.9.
    NiagaraDataObjectDevUiFix = 469,
    /// `FIXED_DEFAULT_ORIENTATION_OF_WIDGET_COMPONENT`, since 4.9.
    FixedDefaultOrientationOfWidgetComponent = 470,
    /// `REMOVED_MATERIAL_USED_WITH_UI_FLAG`, since 4.9.
    RemovedMaterialUsedWithUiFlag = 471,
    /// `CHARACTER_MOVEMENT_ADD_BRAKING_FRICTION`, since 4.9.
    CharacterMovementAddBrakingFriction = 472,
    /// `BSP_UNDO_FIX`, since 4.9.
    BspUndoFix = 473,
    /// `DYNAMIC_PARAMETER_DEFAULT_VALUE`, since 4.9.
    DynamicParameterDefaultValue = 474,
    /// `STATIC_MESH_EXTENDED_BOUNDS`, since 4.9.
    StaticMeshExtendedBounds = 475,
    /// `ADDED_NON_LINEAR_TRANSITION_BLENDS`, since 4.9.
    AddedNonLinearTransitionBlends = 476,
    /// `AO_MATERIAL_MASK`, since 4.9.
    AoMaterialMask = 477,
    /// `NAVIGATION_AGENT_SELECTOR`, since 4.9.
    NavigationAgentSelector = 478,
    /// `MESH_PARTICLE_COLLISIONS_CONSIDER_PARTICLE_SIZE`, since 4.9.
    MeshParticleCollisionsConsiderParticleSize = 479,
    /// `BUILD_MESH_ADJ_BUFFER_FLAG_EXPOSED`, since 4.9.
    BuildMeshAdjBufferFlagExposed = 480,
    /// `MAX_ANGULAR_VELOCITY_DEFAULT`, since 4.9.
    MaxAngularVelocityDefault = 481,
    /// `APEX_CLOTH_TESSELLATION`, since 4.9.
    ApexClothTessellation = 482,
    /// `DECAL_SIZE`, since 4.11.
    DecalSize = 483,
    /// `KEEP_ONLY_PACKAGE_NAMES_IN_STRING_ASSET_REFERENCES_MAP`, since 4.11.
    KeepOnlyPackageNamesInStringAssetReferencesMap = 484,
    /// `COOKED_ASSETS_IN_EDITOR_SUPPORT`, since 4.11.
    CookedAssetsInEditorSupport = 485,
    /// `DIALOGUE_WAVE_NAMESPACE_AND_CONTEXT_CHANGES`, since 4.11.
    DialogueWaveNamespaceAndContextChanges = 486,
    /// `MAKE_ROT_RENAME_AND_REORDER`, since 4.11.
    MakeRotRenameAndReorder = 487,
    /// `K2NODE_VAR_REFERENCEGUIDS`, since 4.11.
    K2nodeVarReferenceguids = 488,
    /// `SOUND_CONCURRENCY_PACKAGE`, since 4.11.
    SoundConcurrencyPackage = 489,
    /// `USERWIDGET_DEFAULT_FOCUSABLE_FALSE`, since 4.11.
    UserwidgetDefaultFocusableFalse = 490,
    /// `BLUEPRINT_CUSTOM_EVENT_CONST_INPUT`, since 4.11.
    BlueprintCustomEventConstInput = 491,
    /// `USE_LOW_PASS_FILTER_FREQ`, since 4.11.
    UseLowPassFilterFreq = 492,
    /// `NO_ANIM_BP_CLASS_IN_GAMEPLAY_CODE`, since 4.11.
    NoAnimBpClassInGameplayCode = 493,
    /// `SCS_STORES_ALLNODES_ARRAY`, since 4.11.
    ScsStoresAllnodesArray = 494,
    /// `FBX_IMPORT_DATA_RANGE_ENCAPSULATION`, since 4.11.
    FbxImportDataRangeEncapsulation = 495,
    /// `CAMERA_COMPONENT_ATTACH_TO_ROOT`, since 4.11.
    CameraComponentAttachToRoot = 496,
    /// `INSTANCED_STEREO_UNIFORM_UPDATE`, since 4.11.
    InstancedStereoUniformUpdate = 497,
    /// `STREAMABLE_TEXTURE_MIN_MAX_DISTANCE`, since 4.11.
    StreamableTextureMinMaxDistance = 498,
    /// `INJECT_BLUEPRINT_STRUCT_PIN_CONVERSION_NODES`, since 4.12.
    InjectBlueprintStructPinConversionNodes = 499,
    /// `INNER_ARRAY_TAG_INFO`, since 4.12.
    InnerArrayTagInfo = 500,
    /// `FIX_SLOT_NAME_DUPLICATION`, since 4.12.
    FixSlotNameDuplication = 501,
    /// `STREAMABLE_TEXTURE_AABB`, since 4.12.
    StreamableTextureAabb = 502,
    /// `PROPERTY_GUID_IN_PROPERTY_TAG`, since 4.12.
    PropertyGuidInPropertyTag = 503,
    /// `NAME_HASHES_SERIALIZED`, since 4.12.
    NameHashesSerialized = 504,
    /// `INSTANCED_STEREO_UNIFORM_REFACTOR`, since 4.13.
    InstancedStereoUniformRefactor = 505,
    /// `COMPRESSED_SHADER_RESOURCES`, since 4.14.
    CompressedShaderResources = 506,
    /// `PRELOAD_DEPENDENCIES_IN_COOKED_EXPORTS`, since 4.14.
    PreloadDependenciesInCookedExports = 507,
    /// `TemplateIndex_IN_COOKED_EXPORTS`, since 4.14.
    TemplateIndexInCookedExports = 508,
    /// `PROPERTY_TAG_SET_MAP_SUPPORT`, since 4.15.
    PropertyTagSetMapSupport = 509,
    /// `ADDED_SEARCHABLE_NAMES`, since 4.15.
    AddedSearchableNames = 510,
    /// `64BIT_EXPORTMAP_SERIALSIZES`, since 4.16.
    V64bitExportmapSerialsizes = 511,
    /// `SKYLIGHT_MOBILE_IRRADIANCE_MAP`, since 4.16.
    SkylightMobileIrradianceMap = 512,
    /// `ADDED_SWEEP_WHILE_WALKING_FLAG`, since 4.16.
    AddedSweepWhileWalkingFlag = 513,
    /// `ADDED_SOFT_OBJECT_PATH`, since 4.18.
    AddedSoftObjectPath = 514,
    /// `POINTLIGHT_SOURCE_ORIENTATION`, since 4.19.
    PointlightSourceOrientation = 515,
    /// `ADDED_PACKAGE_SUMMARY_LOCALIZATION_ID`, since 4.19.
    AddedPackageSummaryLocalizationId = 516,
    /// `FIX_WIDE_STRING_CRC`, since 4.21.
    FixWideStringCrc = 517,
    /// `ADDED_PACKAGE_OWNER`, since 4.24.
    AddedPackageOwner = 518,
    /// `SKINWEIGHT_PROFILE_DATA_LAYOUT_CHANGES`, since 4.26.
    SkinweightProfileDataLayoutChanges = 519,
    /// `NON_OUTER_PACKAGE_IMPORT`, since 4.26.
    NonOuterPackageImport = 520,
    /// `ASSETREGISTRY_DEPENDENCYFLAGS`, since 4.26.
    AssetregistryDependencyflags = 521,
    /// `CORRECT_LICENSEE_FLAG`, since 4.26.
    CorrectLicenseeFlag = 522,
}
