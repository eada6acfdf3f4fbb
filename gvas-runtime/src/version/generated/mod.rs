// Generated from schema/ by `cargo regenerate`. Do not edit.

use super::axis::Stream;
use crate::guid::Guid;

mod engine_release;
pub use engine_release::EngineRelease;
mod fcoreobjectversion;
pub use fcoreobjectversion::FCoreObjectVersion;
mod feditorobjectversion;
pub use feditorobjectversion::FEditorObjectVersion;
mod ffortnitemainbranchobjectversion;
pub use ffortnitemainbranchobjectversion::FFortniteMainBranchObjectVersion;
mod finstancedstructcustomversion;
pub use finstancedstructcustomversion::FInstancedStructCustomVersion;
mod freleaseobjectversion;
pub use freleaseobjectversion::FReleaseObjectVersion;
mod fue5releasestreamobjectversion;
pub use fue5releasestreamobjectversion::FUE5ReleaseStreamObjectVersion;
mod ue4;
pub use ue4::Ue4;
mod ue5;
pub use ue5::Ue5;

pub(super) const STREAMS: &[Stream] = &[
    Stream::of::<FCoreObjectVersion>(),
    Stream::of::<FEditorObjectVersion>(),
    Stream::of::<FFortniteMainBranchObjectVersion>(),
    Stream::of::<FInstancedStructCustomVersion>(),
    Stream::of::<FReleaseObjectVersion>(),
    Stream::of::<FUE5ReleaseStreamObjectVersion>(),
];

pub(super) const NAMES: &[(Guid, &str)] = &[
    (Guid::new(0xA4237A36, 0xCAEA41C9, 0x8FA218F8, 0x58681BF3), "EVisualLoggerVersion"),
    (Guid::new(0x509D354F, 0xF6E6492F, 0xA74985B2, 0x073C631C), "EventParameterVersion"),
    (Guid::new(0xAF43A65D, 0x7FD34947, 0x98733E8E, 0xD9C1BB05), "FAnimObjectVersion"),
    (Guid::new(0x29E575DD, 0xE0A34627, 0x9D10D276, 0x232CDCEA), "FAnimPhysObjectVersion"),
    (Guid::new(0x2EB5FDBD, 0x01AC4D10, 0x8136F38F, 0x3393A5DA), "FAnimationCustomVersion"),
    (Guid::new(0x717F9EE7, 0xE9B0493A, 0x88B39132, 0x1B388107), "FAssetRegistryVersion"),
    (Guid::new(0x0DF73D61, 0xA23F47EA, 0xB72789E9, 0x0C41499A), "FAutomationObjectVersion"),
    (Guid::new(0xB0D832E4, 0x1F894F0D, 0xACCF7EB7, 0x36FD4AA2), "FBlueprintsObjectVersion"),
    (Guid::new(0xE1C64328, 0xA22C4D53, 0xA36C8E86, 0x6417BD8C), "FBuildObjectVersion"),
    (Guid::new(0x76A52329, 0x092345B5, 0x98AED841, 0xCF2F6AD8), "FChaosClothConfigCustomVersion"),
    (Guid::new(0x5FBC6907, 0x55C840AE, 0x8E67F184, 0x5EFFF13F), "FChaosClothSharedConfigCustomVersion"),
    (Guid::new(0xB2E18506, 0x4273CFC2, 0xA54EF4BB, 0x758BBA07), "FCineCameraObjectVersion"),
    (Guid::new(0x9950B70E, 0xB41A4E17, 0xBBCCFA0D, 0x57817FD6), "FClothConfigNvCustomVersion"),
    (Guid::new(0xFB680AF2, 0x59EF4BA3, 0xBAA819B5, 0x73C8443D), "FClothingAssetCustomVersion"),
    (Guid::new(0xA7820CFB, 0x20A74359, 0x8C542C14, 0x9623CF50), "FControlRigObjectVersion"),
    (Guid::new(0x375EC13C, 0x06E448FB, 0xB50084F0, 0x262A717E), "FCoreObjectVersion"),
    (Guid::new(0xA26D36AE, 0x26935388, 0xA8C5CB96, 0x2B95B4AF), "FCurveExpressionCustomVersion"),
    (Guid::new(0x9DE7BD98, 0x67D445B2, 0x8C0E9D73, 0xFDE1E367), "FDNAAssetCustomVersion"),
    (Guid::new(0x174F1F0B, 0xB4C645A5, 0xB13F2EE8, 0xD0FB917D), "FDestructionObjectVersion"),
    (Guid::new(0xE4B068ED, 0xF49442E9, 0xA231DA0B, 0x2E46BB41), "FEditorObjectVersion"),
    (Guid::new(0x9DFFBCD6, 0x494F0158, 0xE2211282, 0x3C92A888), "FEnterpriseObjectVersion"),
    (Guid::new(0x35F94A83, 0xE258406C, 0xA31809F5, 0x9610247C), "FExternalPhysicsCustomObjectVersion"),
    (Guid::new(0xB68FC16E, 0x8B1B42E2, 0xB453215C, 0x058844FE), "FExternalPhysicsMaterialCustomObjectVersion"),
    (Guid::new(0x430C4D19, 0x71544970, 0x87699B69, 0xDF90B0E5), "FFoliageCustomVersion"),
    (Guid::new(0x601D1886, 0xAC644F84, 0xAA16D3DE, 0x0DEAC7D6), "FFortniteMainBranchObjectVersion"),
    (Guid::new(0xE7086368, 0x6B234C58, 0x84391B70, 0x16265E91), "FFortniteReleaseBranchCustomObjectVersion"),
    (Guid::new(0x5B4C06B7, 0x24634AF8, 0x805BBF70, 0xCDF5D0DD), "FFortniteSeasonBranchObjectVersion"),
    (Guid::new(0xCFFC743F, 0x43B04480, 0x939114DF, 0x171D2073), "FFrameworkObjectVersion"),
    (Guid::new(0x6EACA3D4, 0x40EC4CC1, 0xB7868BED, 0x09428FC5), "FGeometryObjectVersion"),
    (Guid::new(0x12345678, 0x12345678, 0x12345678, 0x12345678), "FHeightmapTextureEdgeSnapshotCustomVersion"),
    (Guid::new(0xE21E1CAA, 0xAF47425E, 0x89BF6AD4, 0x4C44A8BB), "FInstancedStructCustomVersion"),
    (Guid::new(0x92738C43, 0x29884D9C, 0x9A3D9BBE, 0x6EFF9FC0), "FInterchangeCustomVersion"),
    (Guid::new(0x23AFE18E, 0x4CE14E58, 0x8D61C252, 0xB953BEB7), "FLandscapeCustomVersion"),
    (Guid::new(0xAB965196, 0x45D808FC, 0xB7D7228D, 0x78AD569E), "FLiveLinkCustomVersion"),
    (Guid::new(0xC2A15278, 0xBFE74AFE, 0x6C1790FF, 0x531DF755), "FLoadTimesObjectVersion"),
    (Guid::new(0x6F0ED827, 0xA6094895, 0x9C91998D, 0x90180EA4), "FMediaFrameworkObjectVersion"),
    (Guid::new(0xB02B49B5, 0xBB2044E9, 0xA30432B7, 0x52E40360), "FMobileObjectVersion"),
    (Guid::new(0xA4E4105C, 0x59A149B5, 0xA7C540C4, 0x547EDFEE), "FNetworkingObjectVersion"),
    (Guid::new(0xFCF57AFA, 0x50764283, 0xB9A9E658, 0xFFA02D32), "FNiagaraCustomVersion"),
    (Guid::new(0xF2AED0AC, 0x9AFE416F, 0x8664AA7F, 0xFA26D6FC), "FNiagaraObjectVersion"),
    (Guid::new(0x39C831C9, 0x5AE647DC, 0x9A449C17, 0x3E1C8E7C), "FOnlineObjectVersion"),
    (Guid::new(0x612FBE52, 0xDA53400B, 0x910D4F91, 0x9FB1857C), "FOverlappingVerticesCustomVersion"),
    (Guid::new(0x5426C227, 0x4B3145B2, 0x9B9BED1F, 0x327FB126), "FOverridablePropertyBagCustomVersion"),
    (Guid::new(0x2763920D, 0x0F784B39, 0x986E4BB3, 0xA88D666D), "FPCGCustomVersion"),
    (Guid::new(0x11310AED, 0x2E554D61, 0xAF679AA3, 0xC5A1082C), "FPaperCustomVersion"),
    (Guid::new(0x11310AED, 0x2E554D61, 0xAF679AA3, 0xC5A1082A), "FPaperZDCustomVersion"),
    (Guid::new(0x4A56EB40, 0x10F511DC, 0x92D3347E, 0xB2C96AE7), "FParticleSystemCustomVersion"),
    (Guid::new(0x78F01B33, 0xEBEA4F98, 0xB9B484EA, 0xCCB95AA2), "FPhysicsObjectVersion"),
    (Guid::new(0x6631380F, 0x2D4D43E0, 0x8009CF27, 0x6956A95A), "FPlatformObjectVersion"),
    (Guid::new(0xAFE08691, 0x3A0D4952, 0xB673673B, 0x7CF22D1E), "FPoseDriverCustomVersion"),
    (Guid::new(0xAAFE32BD, 0x53954C14, 0xB66A5E25, 0x1032D1DD), "FProceduralFoliageCustomVersion"),
    (Guid::new(0x134A157E, 0xD5E249A3, 0x8D4E843C, 0x98FE9E31), "FPropertyBagCustomVersion"),
    (Guid::new(0x5579F886, 0x933A4C1F, 0x83BA087B, 0x6361B92F), "FRecomputeTangentCustomVersion"),
    (Guid::new(0x6B266CEC, 0x1EC74B8F, 0xA30BE4D9, 0x0942FC07), "FReflectionCaptureObjectVersion"),
    (Guid::new(0x9C54D522, 0xA8264FBE, 0x94210746, 0x61B482D0), "FReleaseObjectVersion"),
    (Guid::new(0x12F88B9F, 0x88754AFC, 0xA67CD90C, 0x383ABD29), "FRenderingObjectVersion"),
    (Guid::new(0xDC49959B, 0x53C04DE7, 0x9156EA88, 0x5E7C5D39), "FRigVMObjectVersion"),
    (Guid::new(0x7B5AE74C, 0xD2704C10, 0xA9585798, 0x0B212A5A), "FSequencerObjectVersion"),
    (Guid::new(0xD78A4A00, 0xE8584697, 0xBAA819B5, 0x487D46B4), "FSkeletalMeshCustomVersion"),
    (Guid::new(0x60C4F0DE, 0x8B264C34, 0xAA937201, 0x5DFF09CC), "FStateTreeInstanceStorageCustomVersion"),
    (Guid::new(0xCB8AB0CD, 0xE78C4BDE, 0xA8621393, 0x14E9EF62), "FTempCustomVersion"),
    (Guid::new(0x697DD581, 0xE64F41AB, 0xAA4A51EC, 0xBEB7B628), "FUE5MainStreamObjectVersion"),
    (Guid::new(0xD89B5E42, 0x24BD4D46, 0x8412ACA8, 0xDF641779), "FUE5ReleaseStreamObjectVersion"),
    (Guid::new(0x59DA5D52, 0x12324948, 0xB8785978, 0x70B8E98B), "FUE5SpecialProjectStreamObjectVersion"),
    (Guid::new(0xD7296918, 0x1DD64BDD, 0x9DE264A8, 0x3CC13884), "FVRObjectVersion"),
    (Guid::new(0x24BB7AF3, 0x56464F83, 0x1F2F2DC2, 0x49AD96FF), "FVariantManagerObjectVersion"),
    (Guid::new(0x64F58936, 0xFD1B42BA, 0xBA967289, 0xD5D0FA4E), "FVirtualProductionObjectVersion"),
    (Guid::new(0x804E3F75, 0x70884B49, 0xA4D68C06, 0x3C7EB6DC), "FVirtualTextureBuiltDataCustomVersion"),
    (Guid::new(0x1ED048F4, 0x2F2E4C68, 0x89D053A4, 0xF18F102D), "FWorldSettingCustomVersion"),
];
