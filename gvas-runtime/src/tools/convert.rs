//! Carries a save to another engine release, as `gvas convert` does.
//!
//! ```
//! use gvas_runtime::convert::ConvertOptions;
//! use gvas_runtime::version::EngineRelease;
//! use gvas_runtime::{Property, Save, structs::Vector};
//!
//! let mut old = Save::new(EngineRelease::V4_27, "/Script/Game.Slot");
//! old.properties_mut().push(Property::new("Home", Vector { x: 1.0, y: 2.0, z: 3.0 })?);
//!
//! let header = old.header().unwrap().moved_to(EngineRelease::V5_4);
//! let new = old.convert(header, &ConvertOptions::default()).into_save()?;
//! assert_eq!(Save::from_bytes(&new.to_bytes()?)?.get("Home.y")?.as_f64(), Some(2.0));
//! # Ok::<(), gvas_runtime::Error>(())
//! ```

use crate::edit::carry::{Converter, KnownTypes};
use crate::error::{Error, ErrorKind, Result};
use crate::header::Header;
use crate::path::Warning;
use crate::property::Tag;
use crate::property::retype::TypeName;
use crate::save::Save;
use crate::warning_kind::WarningKind;

/// Where types come from, beside the save itself and its [mappings](Save::apply_mappings). Start from `default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ConvertOptions<'a> {
    /// A save of the same game from UE 5.4 or later, whose tags state whole types with their packages.
    pub like: Option<&'a Save>,
    /// More such tags, each with the name of its struct or class, as a game's profile lists them.
    pub known: &'a [(String, Tag)],
}

/// What came of [`Save::convert`].
#[derive(Debug)]
#[must_use]
pub struct Conversion {
    save: Save,
    obstacles: Vec<Error>,
    cautions: Vec<Warning>,
}

impl Conversion {
    /// All that cannot be carried: one error for each type and cause, with the first place that has it. Its
    /// [`remedy`](Error::remedy) says what would help.
    pub fn obstacles(&self) -> &[Error] {
        &self.obstacles
    }

    /// What was carried by a guess, was rounded, or was left as it was.
    pub fn cautions(&self) -> &[Warning] {
        &self.cautions
    }

    /// The converted save, or else one error that names every obstacle.
    pub fn into_save(self) -> Result<Save> {
        if self.obstacles.is_empty() {
            return Ok(self.save);
        }
        let all: Vec<_> = self.obstacles.iter().map(ToString::to_string).collect();
        Err(Error::new(ErrorKind::Version, format!("the save cannot be converted: {}", all.join("; "))))
    }
}

impl Save {
    /// The same values under another header, such as one from [`Header::moved_to`]. This converts tags, the width of
    /// floats, soft paths and texts, also inside byte arrays that are understood.
    pub fn convert(&self, header: Header, options: &ConvertOptions<'_>) -> Conversion {
        let mut conversion = Conversion { save: self.clone(), obstacles: Vec::new(), cautions: Vec::new() };
        if self.header().is_none() {
            let message = "this save has no header, so the release that wrote it is not known";
            conversion.obstacles.push(Error::new(ErrorKind::Unsupported, message));
            return conversion;
        }
        // Under the same object and custom versions, every byte means what it did.
        if header.versions().stamp() != self.versions().stamp() {
            conversion.convert_the_tree(&header, options);
        }
        conversion.save.set_header(header);
        conversion.save.earlier_versions = None;
        if conversion.obstacles.is_empty() {
            conversion.obstacles.extend(conversion.save.to_payload().err());
        }
        conversion
    }
}

impl Conversion {
    fn convert_the_tree(&mut self, header: &Header, options: &ConvertOptions<'_>) {
        let save = &mut self.save;
        // A byte array that stayed bytes would be left in the old format.
        save.decoded.codec.keeps_byte_arrays = false;
        save.expand();
        let known = KnownTypes::of(save.mappings(), options.like, options.known);
        save.retype(&|owner, member| known.member_type(owner.name, member));

        let from = save.earlier_versions.clone().unwrap_or_else(|| save.versions().clone());
        let to = header.versions();
        let mut converter = Converter::new(&from, &to, &known);
        let class = save.class_name().to_owned();
        converter.list(save.properties_mut(), Some(TypeName::of_path(&class)));
        (self.obstacles, self.cautions) = converter.finish();

        self.obstacles.extend(save.loose_bytes().map(|(bytes, what)| {
            Error::new(ErrorKind::Unsupported, format!("{} bytes are not understood: {what}", bytes.len()))
        }));
        let kept = save.census().byte_array_bytes + save.undecoded_bytes();
        if kept > 0 {
            let reason = format!(
                "{kept} bytes in byte arrays and unknown fields are kept as they are; the game may lay them out differently now"
            );
            self.cautions.push(Warning::of_the_save(WarningKind::Conversion, reason));
        }
    }
}
