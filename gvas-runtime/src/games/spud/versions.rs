//! The system version, which the plugin and its fork count apart. Neither has a GUID in the files.

use gvas_runtime::CustomVersion;

/// No file of the stock plugin is known. Its layout follows from its source.
#[derive(CustomVersion)]
#[gvas(guid = "53505544-00000000-00000000-00000001", name = "SPUD system version", complete)]
pub enum Plugin {
    #[gvas(unverified)]
    Initial = 0,
    #[gvas(unverified)]
    OffsetsInTheChunk = 2,
    #[gvas(unverified)]
    Assets = 3,
    #[gvas(unverified)]
    ClassOfNamedObjects = 4,
}

#[derive(CustomVersion)]
#[gvas(guid = "53505544-00000000-00000000-00000002", name = "Dragonwilds system version", complete)]
pub enum Dragonwilds {
    Forked = 3,
    /// Nothing is known of 4 to 6, so they are tried as 3.
    #[gvas(unverified)]
    Four = 4,
    EngineVersions = 7,
}
