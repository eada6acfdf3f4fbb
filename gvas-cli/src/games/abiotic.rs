//! Abiotic Factor's worlds on their way into a Game Pass store.

use super::from_steam::{Delivery, FromSteam};
use crate::files::ends_in_sav;
use crate::inputs;
use crate::terminal;
use anyhow::{Result, ensure};
use gvas_runtime::gamepass::{Bundle, Store};
use gvas_runtime::{Codec, Game, Limits, Save, file};
use std::path::Path;
use walkdir::WalkDir;

/// Where the header comes from that a bundle's members get if there is no save to borrow one from.
pub const BUILT_IN_HEADER: &str = "build 1030002";

/// Opens a save whose header the members of a bundle are to borrow.
pub fn open_to_borrow(codec: &Codec, path: &Path) -> Result<Save> {
    let save = inputs::open_along(codec, path, &[])?;
    ensure!(save.game() == Game::AbioticFactor, "--like needs a save of Abiotic Factor");
    Ok(save)
}

impl FromSteam {
    pub(super) fn abiotic_world(&self, codec: &Codec, world: &str) -> Result<Delivery> {
        let name = Bundle::container_of(world);
        let mut bundle = self.bundle(codec, world)?;
        let store = self.open_the_store(Bundle::PACKAGE, "Abiotic Factor")?;
        let left_out = succeed(&mut bundle, &store, &name);
        let encoded = bundle.encode()?;
        let reads_back = Bundle::from_bytes(&encoded.bytes, &Limits::default())? == bundle;
        ensure!(reads_back, "the bundle does not read back, so it was not written");
        encoded.warnings.iter().for_each(terminal::warning);
        let report = vec![format!("{name}: {} members", bundle.members().len())];
        Ok(Delivery { update: store.update(&name, encoded.bytes)?, left_out, report })
    }

    fn bundle(&self, codec: &Codec, world: &str) -> Result<Bundle> {
        let mut bundle = Bundle::new();
        let mut has_world = false;
        let files = WalkDir::new(&self.world_dir).min_depth(1).max_depth(2).follow_links(true);
        // The metadata comes first, and the players after the regions.
        let order = |path: &Path| (!path.ends_with("WorldSave_MetaData.sav"), path.is_dir(), path.to_owned());
        for entry in files.sort_by_key(move |entry| order(entry.path())) {
            let path = entry?.into_path();
            let name =
                path.strip_prefix(&self.world_dir)?.with_extension("").to_string_lossy().replace('\\', "/");
            let is_region = name.starts_with("WorldSave_") && !name.contains('/');
            if !path.is_file() && !path.is_dir() {
                terminal::note(format_args!("skipped {}: it is not a regular file", path.display()));
            } else if ends_in_sav(&path) && (is_region || name.starts_with("PlayerData/Player_")) {
                let save = inputs::open_along(codec, &path, &[])?;
                bundle.add_save(world, &name, &save).map_err(|error| error.in_file(&path))?;
                self.check(save, &path)?;
                has_world |= is_region;
            } else if path == self.world_dir.join("SandboxSettings.ini") {
                bundle.add_settings(world, &file::read(&path)?)?;
            } else if !path.is_dir() {
                terminal::note(format_args!("skipped {}: it is not part of a world", path.display()));
            }
        }
        ensure!(
            has_world,
            "{}: this folder holds no WorldSave_*.sav of Abiotic Factor, and no Level.sav of Palworld",
            self.world_dir.display()
        );
        Ok(bundle)
    }
}

/// Returns the members of the old world that the new one lacks.
fn succeed(bundle: &mut Bundle, store: &Store, name: &str) -> Vec<String> {
    let Some(container) = store.containers().find(|container| container.name() == name) else {
        return Vec::new();
    };
    match store.blobs(container).and_then(|blobs| blobs.first().map_or(Ok(None), |blob| blob.bundle())) {
        Ok(old) => {
            old.iter().flat_map(|old| bundle.succeed(old)).map(|member| member.path().to_owned()).collect()
        }
        // A world that can no longer be read may be the very reason for replacing it.
        Err(error) => {
            terminal::warning(format_args!("the world that is replaced cannot be read: {error}"));
            Vec::new()
        }
    }
}
