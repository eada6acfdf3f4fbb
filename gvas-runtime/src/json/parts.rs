//! The layouts around the properties, in the JSON form. Their fields are among the properties.

use super::packs::FrameForm;
use crate::container::OwnWrapper;
use crate::error::{Error, Result};
use crate::property::tag::Role;
use crate::property::{Properties, Value};
use crate::save::body::BodyForm;
use crate::save::nested::Bytes;
use crate::save::{Codec, Origin, OwnBytes, Preamble, Save};
use crate::version::{EngineRelease, Version};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What stands between the class name and the properties.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum GameData {
    Unknown(Bytes),
    WholeBody,
    Preamble { layout: FrameForm, body: BodyForm },
}

impl GameData {
    pub fn of(save: &Save) -> Option<Self> {
        Some(match &save.front.own {
            OwnBytes::None => return None,
            OwnBytes::Unknown(bytes) => Self::Unknown(Bytes(bytes.clone())),
            OwnBytes::WholeBody => Self::WholeBody,
            OwnBytes::Preamble(preamble) => {
                Self::Preamble { layout: FrameForm::of(&preamble.frame), body: preamble.body }
            }
        })
    }
}

/// A spelling of the game's own data.
pub(super) trait Resolve {
    fn resolve(self, codec: &Codec) -> Result<OwnBytes>;
}

impl Resolve for GameData {
    fn resolve(self, codec: &Codec) -> Result<OwnBytes> {
        match self {
            Self::Unknown(bytes) => Ok(OwnBytes::Unknown(bytes.0)),
            Self::WholeBody => Ok(OwnBytes::WholeBody),
            Self::Preamble { layout, body } => Ok(OwnBytes::Preamble(Arc::new(Preamble {
                frame: layout.resolve(codec)?,
                view: no_fields(),
                body,
            }))),
        }
    }
}

fn no_fields() -> Value {
    Properties::new().into()
}

/// The other layouts that packs give a save.
#[derive(Serialize, Deserialize, Default)]
#[serde(deny_unknown_fields)]
pub(super) struct Layouts {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wrapper: Option<FrameForm>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    trailer: Option<FrameForm>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<FrameForm>,
    /// The release that `file` is read as: a number such as 427.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    read_as: Option<i32>,
}

impl Layouts {
    pub fn of(save: &Save) -> Self {
        Self {
            wrapper: save.wrapper.own().map(|own| FrameForm::of(&own.frame)),
            trailer: save.decoded.trailer.as_ref().map(FrameForm::of),
            file: save.decoded.file.as_ref().map(FrameForm::of),
            read_as: if let Origin::Layout(release) = save.front.origin {
                Some(release.number())
            } else {
                None
            },
        }
    }

    pub fn is_empty(&self) -> bool {
        self.wrapper.is_none() && self.trailer.is_none() && self.file.is_none()
    }

    /// The origin of a file that is one layout.
    pub fn origin(&self) -> Result<Option<Origin>> {
        if self.file.is_none() {
            return Ok(None);
        }
        let release = self.read_as.and_then(EngineRelease::from_number);
        let invalid = || {
            Error::mismatch("an engine release such as 427", "none").in_field("read_as").in_field("layouts")
        };
        Ok(Some(Origin::Layout(release.ok_or_else(invalid)?)))
    }

    /// Gives a save, which has its members already, these layouts.
    pub fn apply(self, save: &mut Save, codec: &Codec) -> Result<()> {
        let resolve = |form: Option<FrameForm>| form.map(|form| form.resolve(codec)).transpose();
        if let Some(frame) = resolve(self.wrapper)? {
            let view = save.part(Role::Wrapper).cloned().unwrap_or_else(no_fields);
            save.wrapper = OwnWrapper { frame, view, digest: None }.into();
        }
        save.decoded.trailer = resolve(self.trailer)?;
        save.decoded.file = resolve(self.file)?;
        Ok(())
    }
}
