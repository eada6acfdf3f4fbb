//! Palworld's worlds on their way into a Game Pass store.

use super::from_steam::{Delivery, FromSteam};
use crate::files::ends_in_sav;
use crate::{inputs, terminal};
use anyhow::{Context, Result, ensure};
use gvas_runtime::gamepass::Palworld;
use gvas_runtime::{Codec, Game, file};
use std::collections::BTreeMap;
use walkdir::WalkDir;

impl FromSteam {
    pub(super) fn palworld_world(&self, codec: &Codec, world: &str) -> Result<Delivery> {
        file::require_finished(&self.world_dir)?;
        let store = self.open_the_store(Palworld::PACKAGE, "Palworld")?;
        let own = store.containers().filter(|container| Palworld::is_of_the_world(&container.name(), world));
        let mut old: BTreeMap<_, _> = own.map(|container| (container.name(), container)).collect();
        let mut blobs = Vec::new();
        // The server's own backups lie deeper than the players' files.
        for entry in
            WalkDir::new(&self.world_dir).min_depth(1).max_depth(2).follow_links(true).sort_by_file_name()
        {
            let path = entry?.into_path();
            let name =
                path.strip_prefix(&self.world_dir)?.with_extension("").to_string_lossy().replace('\\', "/");
            if path.is_file() && ends_in_sav(&path) && (name.starts_with("Players/") || !name.contains('/')) {
                let container =
                    Palworld::container_of(world, &name).context("give the world's id with --world")?;
                let save = inputs::open_along(codec, &path, &[])?;
                ensure!(save.game() == Game::Palworld, "{}: this is not a save of Palworld", path.display());
                let replaced =
                    old.remove(&container).and_then(|container| store.blobs(container).ok()?.pop());
                let blob = Palworld::blob_of(
                    &self.check(save, &path)?,
                    replaced.as_ref().map(|blob| &blob.bytes[..]),
                );
                blobs.push((container, blob));
            } else if !path.is_dir() {
                terminal::note(format_args!("skipped {}: it is not part of a world", path.display()));
            }
        }
        // A server has no file for one machine's own map and settings, so the store keeps those.
        let deleted: Vec<_> =
            old.into_keys().filter(|name| Palworld::is_a_part(name) || name.contains("-Players-")).collect();
        let left_out = deleted.iter().filter(|name| !Palworld::is_a_part(name)).cloned().collect();
        let report = blobs.iter().map(|(name, blob)| format!("{name}: {} bytes", blob.len())).collect();
        Ok(Delivery { update: store.update_all(blobs, &deleted)?, left_out, report })
    }
}
