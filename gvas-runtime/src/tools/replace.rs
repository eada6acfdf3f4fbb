//! Replacing one GUID or one string by another throughout a save.

use crate::error::{Error, ErrorKind, Result};
use crate::guid::Guid;
use crate::path::{Namer, Node, Path};
use crate::property::walk::{ContentsMut, PackedElements};
use crate::property::{Properties, Value, count_duplicates, require_distinct};
use crate::save::Save;
use crate::structs::LinearColor;
use crate::wire::support::peek;

/// What [`Save::replace_guid`] or [`Save::replace_text`] did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replaced {
    /// The typed values and keys that were changed.
    pub changed: Vec<Path>,
    /// Where the same bytes remain in undecoded data, and how often. They may be chance, so they
    /// are left alone. Elements share one path, with `[*]`.
    pub left: Vec<(Path, usize)>,
    /// The strings that still have the old text as one of their words or numbers. They are left alone too.
    pub longer: Vec<Path>,
}

/// Changes a value if it is the one that is being replaced, and says whether it was.
type Swap<'a> = &'a dyn Fn(&mut Value) -> bool;

impl Save {
    /// The typed values and keys that are this GUID.
    pub fn find_guid(&self, guid: Guid) -> Vec<Path> {
        self.paths_where(|value| value.as_possible_guid() == Some(guid))
    }

    /// The strings, names, texts and keys that are this text as a whole. Case counts, except in a name, as in the engine.
    /// Where a pack has a [separator](crate::Pack::text_separator), each field of a string counts as a whole.
    pub fn find_text(&self, text: &str) -> Vec<Path> {
        let separator = self.text_separator();
        self.paths_where(|value| is_the_text(value, text) || has_the_field(value, separator, text))
    }

    fn text_separator(&self) -> Option<&'static str> {
        self.packs_in_force().find_map(|pack| pack.text_separator)
    }

    fn paths_where(&self, is_wanted: impl Fn(&Value) -> bool) -> Vec<Path> {
        let root = Node::root(self.properties());
        let mut namer = Namer::default();
        let mut paths = Vec::new();
        root.walk(&mut Vec::new(), &mut |hops, node| {
            let value = node.content().value();
            if value.is_some_and(&is_wanted) {
                paths.push(namer.path(root, hops));
            }
            !value.is_some_and(holds_numbers)
        });
        paths
    }

    /// Replaces a GUID in every typed value and map key, or in none if a set or a map would gain a duplicate.
    pub fn replace_guid(&mut self, old: Guid, new: Guid) -> Result<Replaced> {
        if old == Guid::ZERO {
            let message = "the zero GUID means \"none\" wherever it stands, so it cannot be replaced";
            return Err(Error::new(ErrorKind::Refused, message));
        }
        self.finish_a_lazy_read()?;
        let changed = self.find_guid(old);
        self.swap_all(&changed, &|value| {
            let is_old = value.as_possible_guid() == Some(old);
            if is_old {
                *value = if value.as_guid().is_some() { new.into() } else { as_a_colour(new).into() };
            }
            is_old
        })?;
        Ok(Replaced { changed, left: self.undecoded_matches(&old.to_bytes()), longer: Vec::new() })
    }

    /// Replaces what [`find_text`](Self::find_text) finds, or nothing if a set or a map would gain a duplicate.
    /// In an enum, a bare `new` gets the prefix of `old`.
    pub fn replace_text(&mut self, old: &str, new: &str) -> Result<Replaced> {
        if old.is_empty() {
            let message = "the empty string means \"none\" wherever it stands, so it cannot be replaced";
            return Err(Error::new(ErrorKind::Refused, message));
        }
        self.finish_a_lazy_read()?;
        let (changed, versions) = (self.find_text(old), self.versions().clone());
        #[cfg(feature = "json")]
        self.note_the_enum_names();
        let is_bare = !new.is_empty() && !new.contains("::");
        let prefix = old.rsplit_once("::").map(|(prefix, _)| prefix).filter(|_| is_bare);
        let whole_name = prefix.map_or_else(|| new.to_owned(), |prefix| format!("{prefix}::{new}"));
        let separator = self.text_separator();
        self.swap_all(&changed, &|value| {
            let whole = is_the_text(value, old).then(|| new.to_owned());
            let Some(new) = whole.or_else(|| with_another_field(value, separator?, old, new)) else {
                return false;
            };
            match value {
                Value::Text(text) => text.set_str(&new, &versions),
                Value::Enum(name) => *name = whole_name.as_str().into(),
                string => string.as_string_mut().into_iter().for_each(|string| *string = new.as_str().into()),
            }
            true
        })?;
        #[cfg(feature = "json")]
        if let Err(error) = self.apply_the_enum_rule(&Default::default()) {
            // The objection stands for the rule from now on, so that a write does not report it twice.
            self.baseline.enum_names = None;
            self.objections.push(error.into());
        }
        let wide: Vec<_> = old.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let left = [old.as_bytes(), &wide].map(|spelling| self.undecoded_matches(spelling)).concat();
        let is_longer = |text: &str| text != new && has_the_word(text, old);
        Ok(Replaced {
            changed,
            left,
            longer: self.paths_where(|value| value.as_str().is_some_and(is_longer)),
        })
    }

    fn swap_all(&mut self, places: &[Path], swap: Swap<'_>) -> Result<()> {
        let swap_in_the_root =
            |root: &mut Properties| swap_in(root.contents_mut(), PackedElements::Skip, swap);
        self.properties_mut().all_or_none(!places.is_empty(), swap_in_the_root)
    }
}

fn is_the_text(value: &Value, text: &str) -> bool {
    match value {
        Value::Name(name) | Value::Enum(name) => name.eq_ignore_ascii_case(text),
        _ => value.as_str() == Some(text),
    }
}

fn has_the_field(value: &Value, separator: Option<&str>, field: &str) -> bool {
    let text = value.as_str().filter(|_| !field.is_empty() && !matches!(value, Value::Enum(_)));
    text.zip(separator).is_some_and(|(text, separator)| text.split(separator).any(|own| own == field))
}

fn with_another_field(value: &Value, separator: &str, old: &str, new: &str) -> Option<String> {
    let text = value.as_str().filter(|_| has_the_field(value, Some(separator), old))?;
    let fields = text.split(separator).map(|field| if field == old { new } else { field });
    Some(Vec::from_iter(fields).join(separator))
}

/// Whether `word` is in the text with no letter or digit beside it.
fn has_the_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(start, _)| {
        let (before, after) = (&text[..start], &text[start + word.len()..]);
        !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
    })
}

fn as_a_colour(guid: Guid) -> LinearColor {
    let bytes = guid.to_bytes();
    let [r, g, b, a] = std::array::from_fn(|word| f32::from_bits(peek(&bytes[4 * word..])));
    LinearColor { r, g, b, a }
}

/// An array of numbers can be long, and has nothing to replace.
fn holds_numbers(value: &Value) -> bool {
    value.as_array().and_then(|array| array.get(0)).is_some_and(|element| element.as_number().is_some())
}

fn swap_at(value: &mut Value, swap: Swap<'_>) -> Result<()> {
    if swap(value) {
        return Ok(());
    }
    let tolerated = count_duplicates(value.distinct_keys());
    let packed = if holds_numbers(value) { PackedElements::Skip } else { PackedElements::Visit };
    swap_in(value.contents_mut(), packed, swap)?;
    require_distinct(value.distinct_keys(), tolerated)
}

fn swap_in(contents: ContentsMut<'_>, packed: PackedElements, swap: Swap<'_>) -> Result<()> {
    contents.try_for_each(packed, |child| {
        swap_at(child.value, swap).map_err(|error| child.edge.locate(child.tag, error))
    })
}
