//! Values that name objects, functions, fields and accounts.

use crate::version::{
    FFortniteMainBranchObjectVersion as Fortnite, FReleaseObjectVersion as Release, Ue4, Ue5, Versions,
};
use crate::wire::{AfterSoftPath, AsName, AsObject, AsSoftPath, FString, Utf8Since};
use gvas_derive::{HasParts, Wire};
use std::fmt;

/// `FSoftObjectPath`. The parts stay apart, because joining and splitting them loses data.
#[derive(Wire, HasParts, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SoftObjectPath {
    /// The package since UE 5.1; before that `/Package.Asset`.
    #[gvas(pass = AsSoftPath)]
    pub path: FString,
    /// The asset within the package.
    #[gvas(since = Ue5::FsoftobjectpathRemoveAssetPathFnames, pass = AfterSoftPath(AsName))]
    pub asset: FString,
    /// The object within the asset.
    #[gvas(since = Ue4::AddedSoftObjectPath, pass = AfterSoftPath(Utf8Since(Fortnite::SoftObjectPathUtf8SubPaths)))]
    pub sub_path: FString,
}

/// `FTopLevelAssetPath`.
#[derive(Wire, HasParts, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TopLevelAssetPath {
    /// The package.
    #[gvas(pass = AsName)]
    pub package: FString,
    /// The asset within it.
    #[gvas(pass = AsName)]
    pub asset: FString,
}

/// A function bound to an object.
#[derive(Wire, HasParts, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Delegate {
    /// The object's path.
    #[gvas(pass = AsObject)]
    pub object: FString,
    /// The function's name.
    #[gvas(pass = AsName)]
    pub function: FString,
}

/// The bindings of a multicast delegate, inline or sparse.
#[derive(Wire, HasParts, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MulticastDelegate(pub Vec<Delegate>);

/// The value of a `FieldPathProperty`.
#[derive(Wire, HasParts, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FieldPath {
    /// Field names, innermost first.
    #[gvas(pass = AsName)]
    pub path: Vec<FString>,
    /// The struct that owns the field.
    #[gvas(since = any(Release::FFieldPathOwnerSerialization, Fortnite::FFieldPathOwnerSerialization), pass = AsObject)]
    pub owner: FString,
}

/// `FUniqueNetIdRepl`: an online account.
#[derive(Wire, HasParts, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct UniqueNetId {
    /// The size of the id in memory, not of the bytes that follow.
    pub size: i32,
    /// The online service.
    #[gvas(when = *size > 0)]
    pub subsystem: Option<FString>,
    /// The id there.
    #[gvas(when = *size > 0)]
    pub id: Option<FString>,
}

/// `/Package.Asset:SubPath`.
impl fmt::Display for SoftObjectPath {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.path)?;
        if !self.asset.is_empty() && self.asset != "None" {
            write!(out, ".{}", self.asset)?;
        }
        if self.sub_path.is_empty() { Ok(()) } else { write!(out, ":{}", self.sub_path) }
    }
}

impl SoftObjectPath {
    /// Splits `/Package.Asset:SubPath` into the parts that these versions have.
    pub(crate) fn of_text(text: &str, versions: &Versions) -> Self {
        let has_sub_path = versions.supports(Ue4::AddedSoftObjectPath);
        let (whole, sub_path) = text.split_once(':').filter(|_| has_sub_path).unwrap_or((text, ""));
        let (path, asset) = match versions.supports(Ue5::FsoftobjectpathRemoveAssetPathFnames) {
            true => whole.split_once('.').unwrap_or((whole, "None")),
            false => (whole, ""),
        };
        Self { path: path.into(), asset: asset.into(), sub_path: sub_path.into() }
    }
}
