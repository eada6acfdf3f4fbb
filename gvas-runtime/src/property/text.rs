//! `FText`: a localizable string, stored as the history of how it was made.

use crate::version::{
    FEditorObjectVersion as Editor, FFortniteMainBranchObjectVersion as Fortnite,
    FUE5ReleaseStreamObjectVersion as Ue5Release, Ue4,
};
use crate::wire::{Bool32, FString};
use gvas_derive::{Fingerprint, Wire};

/// The value of a `TextProperty`.
///
/// ```
/// let text = gvas_runtime::property::Text::invariant("Hello");
/// assert_eq!(text.as_str(), Some("Hello"));
/// ```
#[derive(Wire, Fingerprint, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Text {
    /// The whole text, before UE 4.3.
    #[gvas(until = Ue4::FtextHistory)]
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub legacy: Option<Box<LegacyText>>,
    /// 1 transient, 2 culture-invariant, 4 converted, 8 immutable, 16 made from a string.
    pub flags: u32,
    /// How the text was made.
    #[gvas(since = Ue4::FtextHistory)]
    pub history: History,
}

/// A text from before histories.
#[derive(Wire, Fingerprint, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct LegacyText {
    /// The string in the source language.
    pub source: FString,
    /// The localization namespace.
    #[gvas(since = Ue4::AddedNamespaceAndKeyDataToFtext)]
    pub namespace: FString,
    /// The localization key.
    #[gvas(since = Ue4::AddedNamespaceAndKeyDataToFtext)]
    pub key: FString,
}

/// How a text was made. Date and time styles are 0 default, 1 short, 2 medium, 3 long, 4 full
/// and 5 custom.
#[derive(Wire, Fingerprint, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[gvas(tag = i8)]
#[non_exhaustive]
pub enum History {
    /// Empty, or a string that is the same in every culture.
    #[gvas(is = -1)]
    None(#[gvas(since = Editor::CultureInvariantTextSerializationKeyStability, flag = u32)] Option<FString>),
    /// A localized string.
    #[gvas(is = 0)]
    Base {
        /// The localization namespace.
        namespace: FString,
        /// The localization key.
        key: FString,
        /// The string in the source language.
        source: FString,
        /// Notes for translators, which only a build with editor data writes.
        #[gvas(with = notes, pass = Fortnite::AddDevNotesToFText)]
        #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
        notes: Option<FString>,
    },
    /// A pattern with arguments by name.
    #[gvas(is = 1)]
    NamedFormat(Box<Text>, Vec<NamedArgument>),
    /// A pattern with arguments by position.
    #[gvas(is = 2)]
    OrderedFormat(Box<Text>, Vec<Argument>),
    /// A pattern with arguments from a Blueprint.
    #[gvas(is = 3, since = Ue4::K2nodeVarReferenceguids)]
    ArgumentFormat(Box<Text>, Vec<ArgumentData>),
    /// The same, from when an argument's name was a text.
    #[gvas(is = 3, until = Ue4::K2nodeVarReferenceguids)]
    LegacyArgumentFormat(Box<Text>, Vec<LegacyArgument>),
    /// A number.
    #[gvas(is = 4)]
    AsNumber(Box<NumberFormat>),
    /// A percentage.
    #[gvas(is = 5)]
    AsPercent(Box<NumberFormat>),
    /// A currency code and an amount.
    #[gvas(is = 6)]
    AsCurrency(#[gvas(since = Ue4::AddedCurrencyCodeToFtext)] FString, Box<NumberFormat>),
    /// A date.
    #[gvas(is = 7)]
    AsDate {
        /// Ticks of 100 ns since 0001-01-01.
        #[cfg_attr(feature = "serde", serde(with = "crate::wire::exact"))]
        ticks: i64,
        /// The date style.
        date_style: i8,
        /// The time zone.
        #[gvas(since = Ue4::FtextHistoryDateTimezone)]
        time_zone: FString,
        /// The culture.
        culture: FString,
    },
    /// A time of day.
    #[gvas(is = 8)]
    AsTime {
        /// Ticks of 100 ns since 0001-01-01.
        #[cfg_attr(feature = "serde", serde(with = "crate::wire::exact"))]
        ticks: i64,
        /// The time style.
        time_style: i8,
        /// The time zone.
        time_zone: FString,
        /// The culture.
        culture: FString,
    },
    /// A date and a time.
    #[gvas(is = 9)]
    AsDateTime {
        /// Ticks of 100 ns since 0001-01-01.
        #[cfg_attr(feature = "serde", serde(with = "crate::wire::exact"))]
        ticks: i64,
        /// The date style.
        date_style: i8,
        /// The time style.
        time_style: i8,
        /// The pattern of the custom style.
        #[gvas(when = *date_style == 5)]
        pattern: Option<FString>,
        /// The time zone.
        time_zone: FString,
        /// The culture.
        culture: FString,
    },
    /// A text in lower case (0) or upper case (1).
    #[gvas(is = 10)]
    Transform(Box<Text>, u8),
    /// A row of a string table.
    #[gvas(is = 11)]
    StringTableEntry {
        /// The table's id.
        table: FString,
        /// The row's key.
        key: FString,
    },
    /// A text that code generates.
    #[gvas(is = 12)]
    TextGenerator {
        /// The generator's type.
        generator: FString,
        /// Its own data.
        #[gvas(when = generator != "None")]
        data: Option<Vec<u8>>,
    },
}

/// An argument of [`History::NamedFormat`].
#[derive(Wire, Fingerprint, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct NamedArgument {
    /// The name in the pattern.
    pub name: FString,
    /// The value.
    pub value: Argument,
}

/// A value to format.
#[derive(Wire, Fingerprint, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[gvas(tag = i8)]
#[non_exhaustive]
pub enum Argument {
    /// A signed integer.
    #[gvas(is = 0)]
    Int(#[cfg_attr(feature = "serde", serde(with = "crate::wire::exact"))] i64),
    /// An unsigned integer.
    #[gvas(is = 1)]
    UInt(#[cfg_attr(feature = "serde", serde(with = "crate::wire::exact"))] u64),
    /// A float.
    #[gvas(is = 2)]
    Float(#[cfg_attr(feature = "serde", serde(with = "crate::wire::exact"))] f32),
    /// A double.
    #[gvas(is = 3)]
    Double(#[cfg_attr(feature = "serde", serde(with = "crate::wire::exact"))] f64),
    /// Another text.
    #[gvas(is = 4)]
    Text(Box<Text>),
    /// 0 masculine, 1 feminine, 2 neuter.
    #[gvas(is = 5)]
    Gender(#[cfg_attr(feature = "serde", serde(with = "crate::wire::exact"))] u64),
}

/// An argument of [`History::ArgumentFormat`].
#[derive(Wire, Fingerprint, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct ArgumentData {
    /// The name in the pattern.
    pub name: FString,
    /// The value, from when it could only be a text.
    #[gvas(until = Editor::TextFormatArgumentDataIsVariant)]
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub text: Option<Box<Text>>,
    /// The value.
    #[gvas(since = Editor::TextFormatArgumentDataIsVariant)]
    pub value: Option<DataValue>,
}

/// An argument of [`History::LegacyArgumentFormat`].
#[derive(Wire, Fingerprint, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct LegacyArgument {
    /// The name in the pattern.
    pub name: Text,
    /// The value.
    pub value: Text,
}

/// The value of an [`ArgumentData`].
#[derive(Wire, Fingerprint, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[gvas(tag = u8)]
#[non_exhaustive]
pub enum DataValue {
    /// An integer, before UE5.
    #[gvas(is = 0, until = Ue5Release::TextFormatArgumentData64bitSupport)]
    Int(i32),
    /// An integer.
    #[gvas(is = 0, since = Ue5Release::TextFormatArgumentData64bitSupport)]
    Int64(#[cfg_attr(feature = "serde", serde(with = "crate::wire::exact"))] i64),
    /// A float.
    #[gvas(is = 2)]
    Float(#[cfg_attr(feature = "serde", serde(with = "crate::wire::exact"))] f32),
    /// A double.
    #[gvas(is = 3)]
    Double(#[cfg_attr(feature = "serde", serde(with = "crate::wire::exact"))] f64),
    /// Another text.
    #[gvas(is = 4)]
    Text(Box<Text>),
    /// 0 masculine, 1 feminine, 2 neuter.
    #[gvas(is = 5)]
    Gender(u8),
}

/// A number and how to show it.
#[derive(Wire, Fingerprint, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct NumberFormat {
    /// The number.
    pub value: Argument,
    /// The options, unless they are the culture's own.
    #[gvas(flag = u32)]
    pub options: Option<NumberOptions>,
    /// The culture.
    pub culture: FString,
}

/// `FNumberFormattingOptions`.
#[derive(Wire, Fingerprint, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct NumberOptions {
    /// Whether a positive number has a sign.
    #[gvas(since = Editor::AddedAlwaysSignNumberFormattingOption)]
    pub always_sign: Bool32,
    /// Whether thousands are grouped.
    pub use_grouping: Bool32,
    /// Half to even, half from zero, half to zero, from zero, to zero, floor or ceiling: 0 to 6.
    pub rounding: i8,
    /// The fewest digits before the point.
    pub min_integral_digits: i32,
    /// The most digits before the point.
    pub max_integral_digits: i32,
    /// The fewest digits after the point.
    pub min_fractional_digits: i32,
    /// The most digits after the point.
    pub max_fractional_digits: i32,
}

/// Nothing marks a text's notes, and in a shipped game a count or the next text stands in their
/// place. So they are taken to be there where one string, not empty, fills the rest of the value. If a
/// property cannot be read like that, the list loop reads it again with notes after every text.
mod notes {
    use super::{FString, Fortnite};
    use crate::error::{ErrorKind, Result};
    use crate::version::Version;
    use crate::wire::support::peek;
    use crate::wire::{Reader, Wire, Writer};

    pub fn read(reader: &mut Reader<'_>, gate: Fortnite) -> Result<Option<FString>> {
        let rest = reader.rest();
        let length = i64::from(peek::<i32>(reader.rest()));
        let size = if length < 0 { -2 * length } else { length };
        let fills = size > 1 && size + 4 == rest.len() as i64 && rest.ends_with(&[0]);
        let is_evident = fills && (length < 0 || rest[4] != 0);
        let is_there = (is_evident || reader.expects_text_notes) && reader.versions().supports(gate);
        is_there.then(|| FString::read(reader, ())).transpose()
    }

    pub fn write(notes: &Option<FString>, writer: &mut Writer<'_>, gate: Fortnite) -> Result<()> {
        match notes {
            None => Ok(()),
            Some(notes) if writer.versions().supports(gate) => notes.write(writer, ()),
            Some(_) => {
                let has =
                    writer.versions().number(Fortnite::AXIS).map_or("none".to_owned(), |has| has.to_string());
                let needs = format!("needs {}::{gate:?} ({})", Fortnite::NAME, gate.number());
                Err(writer.error(ErrorKind::Version, format!("{needs}, the save has {has}")))
            }
        }
    }
}

/// Whether a save of these versions can have notes in its texts.
pub(crate) fn may_have_notes(versions: &crate::version::Versions) -> bool {
    versions.supports(Fortnite::AddDevNotesToFText)
}

impl Default for History {
    fn default() -> Self {
        Self::None(None)
    }
}

impl From<History> for Text {
    fn from(history: History) -> Self {
        Self { history, ..Self::default() }
    }
}

impl Text {
    const CULTURE_INVARIANT: u32 = 2;

    /// A string that is the same in every culture. Engines before 4.23 cannot hold this form.
    pub fn invariant(string: impl Into<FString>) -> Self {
        Self { flags: Self::CULTURE_INVARIANT, ..History::None(Some(string.into())).into() }
    }

    /// The string of a plain text. One that is formatted or looked up has none.
    pub fn as_str(&self) -> Option<&str> {
        match (&self.legacy, &self.history) {
            (Some(legacy), _) => Some(&legacy.source),
            (None, History::None(string)) => Some(string.as_deref().unwrap_or_default()),
            (None, History::Base { source, .. }) => Some(source),
            _ => None,
        }
    }

    /// Makes the text show `string`, in a form that these versions can hold. The localization key
    /// goes, because the game would look it up and show the old string.
    pub fn set_str(&mut self, string: &str, versions: &crate::version::Versions) {
        if self.as_str() == Some(string) {
            return;
        }
        let source = FString::from(string);
        let none = FString::default;
        *self = if !versions.supports(Ue4::FtextHistory) {
            Self {
                legacy: Some(Box::new(LegacyText { source, namespace: none(), key: none() })),
                ..Self::default()
            }
        } else if versions.supports(Editor::CultureInvariantTextSerializationKeyStability) {
            Self { flags: self.flags | Self::CULTURE_INVARIANT, ..Self::invariant(source) }
        } else {
            Self {
                flags: self.flags,
                ..History::Base { namespace: none(), key: none(), source, notes: None }.into()
            }
        };
    }
}
