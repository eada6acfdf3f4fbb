//! One file of a bundle, and its Steam form.

use crate::error::{Error, ErrorKind, Result};
use crate::games::Game;
use crate::games::abiotic::pack::{PlayerPreamble, WorldPreamble};
use crate::games::gamepass::safe_parts;
use crate::header::Header;
use crate::limits::Limits;
use crate::save::{Codec, Decoder, Front, Origin, OwnBytes, Save};
use crate::version::Ue5;
use crate::wire::support::write_length;
use crate::wire::{FString, Wire, Writer};
use std::path::PathBuf;

pub(crate) const SAVE: i32 = 0;
pub(crate) const SETTINGS: i32 = 1;
/// For a world that does not state its `SaveVersion`.
const USUAL_WORLD_VERSION: i32 = 3;

/// A file in a [`Bundle`](super::Bundle): a save without its header, or the world's settings.
#[derive(Clone, PartialEq, Eq)]
pub struct Member {
    pub(super) path: FString,
    pub(super) class_name: FString,
    pub(super) flag: i32,
    pub(super) bytes: Vec<u8>,
    pub(super) limits: Limits,
}

impl Member {
    pub(super) fn of_save(path: String, save: &Save) -> Result<Self> {
        if save.game() != Game::AbioticFactor {
            let message = format!("this is not an Abiotic Factor save: its class is {}", save.class_name());
            return Err(Error::new(ErrorKind::Mismatch, message));
        }
        if !save.versions().supports(Ue5::PropertyTagCompleteTypeName) {
            let message = "a bundle holds only saves of UE 5.4; load this one in the game and save it again";
            return Err(Error::new(ErrorKind::Version, message));
        }
        if matches!(save.front.own, OwnBytes::Unknown(_) | OwnBytes::WholeBody)
            || !save.body.after().is_empty()
        {
            let message = "the save has bytes outside its body, for which a bundle has no place";
            return Err(Error::new(ErrorKind::Refused, message));
        }
        let mut writer = Writer::new(save.versions());
        writer.skips_parts = true;
        save.body.object().write(&mut writer, ())?;
        let bytes = writer.into_bytes();
        let class_name = save.front.class_name.clone();
        Ok(Self { path: path.into(), class_name, flag: SAVE, bytes, limits: save.limits })
    }

    pub(super) fn of_settings(path: FString, text: &[u8]) -> Self {
        let bytes = text.iter().map(|byte| byte.wrapping_sub(1)).collect();
        Self { path, class_name: FString::default(), flag: SETTINGS, bytes, limits: Limits::default() }
    }

    /// The path as the bundle states it. It is untrusted: write to [`steam_path`](Self::steam_path).
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The class of the save-game object.
    pub fn class_name(&self) -> &str {
        &self.class_name
    }

    /// The bytes as they are stored. For a save, that is the body of the Steam file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether this is `SandboxSettings.ini` and not a save.
    pub fn is_settings(&self) -> bool {
        self.flag == SETTINGS
    }

    /// Reads the save as UE 5.4. Nothing says which build wrote it, so its [`Save::header`] is `None`.
    pub fn save(&self) -> Result<Save> {
        if self.is_settings() {
            return Err(Error::new(ErrorKind::NotASave, "this member holds the world's settings"));
        }
        let front = Front::new(Origin::BodyOnly, self.class_name.clone(), OwnBytes::None);
        let mut save = Decoder::new(&Codec::built_in(), self.limits)?.read_alone(front, &self.bytes)?;
        save.finish_a_lazy_read().map(|()| save)
    }

    /// Where the file goes in a Steam world's folder. A path that could lead outside is refused.
    pub fn steam_path(&self) -> Result<PathBuf> {
        if self.is_settings() {
            return Ok(safe_parts(self.file_name())?.iter().collect());
        }
        let parts = safe_parts(&self.path)?;
        let below_world = match &parts[..] {
            ["Profile", "Worlds", _, rest @ ..] if !rest.is_empty() => rest,
            all => all,
        };
        Ok(format!("{}.sav", below_world.join(std::path::MAIN_SEPARATOR_STR)).into())
    }

    /// The Steam file. A save gets the header `borrowed`, or that of build 1030002, in front of its
    /// unchanged body; neither is evidence of the build that wrote it.
    pub fn to_steam(&self, borrowed: Option<&Header>) -> Result<Vec<u8>> {
        if self.is_settings() {
            return Ok(self.bytes.iter().map(|byte| byte.wrapping_add(1)).collect());
        }
        let header = borrowed.cloned().unwrap_or_else(super::header::built_in);
        let front = Front::new(Origin::Header(header), self.class_name.clone(), OwnBytes::None);
        if !front.versions.supports(Ue5::PropertyTagCompleteTypeName) {
            return Err(Error::new(ErrorKind::Version, "the borrowed header is from before UE 5.4"));
        }
        let mut writer = Writer::new(&front.versions);
        front.write(None, &mut writer)?;
        if self.write_preamble(&mut writer)? {
            write_length::<i32>(&mut writer, self.bytes.len())?;
        }
        writer.put(&self.bytes);
        Ok(writer.into_bytes())
    }

    fn file_name(&self) -> &str {
        self.path.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// Writes what a Steam save has after its class name, and returns whether this kind of save has anything there.
    fn write_preamble(&self, writer: &mut Writer<'_>) -> Result<bool> {
        if self.file_name().starts_with("WorldSave_") || self.class_name.contains("Abiotic_World") {
            // A body that is damaged still gets its file, which can then be salvaged.
            let stated =
                self.save().ok().and_then(|save| save.get("SaveVersion").ok()?.as_i64()?.try_into().ok());
            WorldPreamble { version: stated.unwrap_or(USUAL_WORLD_VERSION), element_size: 1 }
                .write(writer, ())?;
        } else if self.file_name().starts_with("Player_") || self.class_name.contains("CharacterSave") {
            PlayerPreamble { version: 1 }.write(writer, ())?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}

impl std::fmt::Debug for Member {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Member({:?}, {} bytes)", self.path, self.bytes.len())
    }
}
