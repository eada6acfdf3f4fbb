//! The one rule for the value of an enum, wherever it comes in.
//!
//! The game reads an enum by its whole name, and falls back to a default for any name that it does not know. So a bare
//! name gets its prefix, `None` too; a number is refused; and a name that the enum lacks needs force.

use super::enum_names::{A_NUMBER, A_PREFIX, EnumNames, EnumPlace, number_place};
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::mappings::{Mappings, without_prefix};
use crate::property::walk::{ContentsMut, PackedElements};
use crate::property::{Value, count_duplicates};
use crate::save::baseline::Objection;
use crate::wire::FString;
use std::collections::{BTreeMap, BTreeSet};

/// The names of each enum, as a game's profile lists them.
pub(crate) type ListedEnums = BTreeMap<String, BTreeSet<String>>;

pub(crate) struct EnumRule<'a> {
    pub held: &'a EnumNames,
    /// The names that the new value only repeats from the old one. They stay as they are.
    pub unchanged: &'a BTreeSet<u32>,
    pub mappings: Option<&'a Mappings>,
    pub listed: &'a ListedEnums,
    /// Whether a name that the mappings lack is left for the write to refuse, which can be forced.
    pub defers: bool,
    /// Whether the game wrote the names, for another place. A bare one is then meant to be bare, and no profile outranks it.
    pub is_a_copy: bool,
    pub objections: Vec<Objection>,
}

/// All the names of one enum, and who says so.
struct KnownNames<'a> {
    names: Vec<&'a str>,
    source: &'static str,
    is_complete: bool,
}

impl<'a> EnumRule<'a> {
    /// Applies the rule to a value, and to all that is inside it.
    pub fn apply(&mut self, value: &mut Value, place: EnumPlace<'_>) -> Result<()> {
        if let Some(place) =
            number_place(value, place).filter(|place| !self.held.keys.contains(&place.key(A_NUMBER)))
        {
            return Err(self.no_number(place));
        }
        if let Value::Enum(name) = value {
            return if place.member.is_none() { Ok(()) } else { self.apply_to_a_name(name, place) };
        }
        let has_names_as_keys = matches!(value.distinct_keys().next().as_deref(), Some(Value::Enum(_)));
        let duplicates = has_names_as_keys.then(|| count_duplicates(value.distinct_keys()));
        self.apply_to_children(value.contents_mut(), place)?;
        if duplicates.is_some_and(|before| count_duplicates(value.distinct_keys()) > before) {
            return Err(Error::new(
                ErrorKind::Duplicate,
                "a name is given twice, with and without its prefix",
            ));
        }
        Ok(())
    }

    pub fn apply_to_children(&mut self, contents: ContentsMut<'_>, place: EnumPlace<'_>) -> Result<()> {
        contents.try_for_each(PackedElements::Skip, |child| {
            let (first, place) = (self.objections.len(), place.of_child(&child));
            let locate = |error| child.edge.locate(child.tag, error);
            self.apply(child.value, place).map_err(locate)?;
            self.objections[first..].iter_mut().for_each(|one| one.error = locate(one.error.clone()));
            Ok(())
        })
    }

    fn apply_to_a_name(&mut self, name: &mut FString, place: EnumPlace<'_>) -> Result<()> {
        let keys = [Some(place.key(name)), place.key_of_the_prefix(name)];
        let is_unchanged = keys.iter().flatten().all(|key| self.unchanged.contains(key));
        if is_unchanged || (self.is_a_copy && !name.contains("::")) {
            return Ok(());
        }
        if without_prefix(name).trim().parse::<f64>().is_ok_and(f64::is_finite) {
            return Err(self.no_number(place));
        }
        let prefix = self.prefix_at(place);
        let enum_name = place.enum_name().or(prefix).or(name.rsplit_once("::").map(|(own, _)| own));
        let known = enum_name.and_then(|enum_name| self.known_names(enum_name));
        let is_listed = |name: &str| {
            known
                .as_ref()
                .map(|known| known.names.iter().any(|one| one.eq_ignore_ascii_case(without_prefix(name))))
        };
        // The engine writes a bare `None` for a value that has no name, so a save may hold one that is no member.
        let is_held = |name: &str| self.held.keys.contains(&place.key(name));
        let stays_bare =
            is_held(name) && !(name.eq_ignore_ascii_case("None") && is_listed(name) == Some(true));
        let whole = match prefix.filter(|_| !name.is_empty() && !name.contains("::") && !stays_bare) {
            Some(prefix) => format!("{prefix}::{name}"),
            None => name.to_string(),
        };

        let expected = [prefix, place.enum_name()];
        let is_its_own = |own: &str| expected.iter().flatten().any(|one| one.eq_ignore_ascii_case(own));
        let error = match (whole.rsplit_once("::"), expected.iter().flatten().next(), &known) {
            (Some((own, _)), Some(wanted), None) if !is_its_own(own) => {
                Some(refusal(format!("`{whole}` is not of the enum `{wanted}`")))
            }
            (Some((own, _)), Some(_), Some(known)) if !is_its_own(own) => {
                Some(self.not_listed(&whole, enum_name, known)?)
            }
            _ if is_held(&whole) => None,
            (None, ..) if place.ty.is_some_and(|ty| ty.name == "EnumProperty") => Some(refusal(format!(
                "the save does not name this enum, so `{whole}` needs its prefix, as in `EMode::{whole}`, or the game's mappings"
            ))),
            (.., Some(known)) if is_listed(&whole) == Some(false) => {
                Some(self.not_listed(&whole, enum_name, known)?)
            }
            (.., None)
                if !self.is_a_copy
                    && (whole.ends_with("::") || !is_an_identifier(without_prefix(&whole))) =>
            {
                Some(refusal(format!("no enum has a name such as {whole:?}; give letters, digits and `_`")))
            }
            _ => None,
        };
        let enum_name = Some(place.key(&whole));
        self.objections.extend(error.map(|error| Objection { error, enum_name }));
        if whole != name.as_str() {
            *name = whole.into();
        }
        Ok(())
    }

    /// The value of an `EnumProperty` always has a prefix. That of a byte has one only if its enum is of the newer kind.
    fn prefix_at<'p>(&self, place: EnumPlace<'p>) -> Option<&'p str>
    where
        'a: 'p,
    {
        let held = self.held.prefixes.get(&place.owner()).and_then(Option::as_deref);
        let has_one = |enum_name: &&str| {
            place.ty.is_some_and(|ty| ty.name == "EnumProperty")
                || self.held.keys.contains(&place.key(A_PREFIX))
                || self.listed.contains_key(*enum_name)
        };
        held.or(place.enum_name().filter(has_one))
    }

    /// The mappings come first, since a profile lists only the names that its author has seen.
    fn known_names(&self, enum_name: &str) -> Option<KnownNames<'a>> {
        let mapped = self.mappings.and_then(|mappings| {
            let is_complete = !mappings.may_be_cut_short(enum_name);
            Some(KnownNames {
                names: mappings.enumerators(enum_name)?,
                source: "the mappings have",
                is_complete,
            })
        });
        if self.is_a_copy {
            return mapped;
        }
        mapped.or_else(|| {
            let (_, names) = self.listed.iter().find(|(listed, _)| listed.eq_ignore_ascii_case(enum_name))?;
            let names = names.iter().map(String::as_str).collect();
            Some(KnownNames { names, source: "the game's profile has", is_complete: false })
        })
    }

    /// The objection to a name that an enum lacks. It is an error at once if nothing leaves room for doubt.
    fn not_listed(&self, name: &str, enum_name: Option<&str>, known: &KnownNames<'_>) -> Result<Error> {
        let start: String = without_prefix(name).to_ascii_lowercase().chars().take(200).collect();
        let nearest = known
            .names
            .iter()
            .min_by_key(|one| strsim::damerau_levenshtein(&one.to_ascii_lowercase(), &start));
        let advice = nearest.map(|nearest| format!("; did you mean `{nearest}`?")).unwrap_or_default();
        let message =
            format!("{} no `{name}` in the enum `{}`{advice}", known.source, enum_name.unwrap_or_default());
        let error = Error::new(ErrorKind::Mismatch, message);
        if known.is_complete && !self.defers { Err(error) } else { Ok(error) }
    }

    fn no_number(&self, place: EnumPlace<'_>) -> Error {
        let of_the_enum = place.enum_name().map(|name| format!(" `{name}`")).unwrap_or_default();
        let example = place.enum_name().and_then(|name| self.known_names(name)?.names.first().copied());
        let example = example.map(|name| format!(", such as `{name}`")).unwrap_or_default();
        Error::mismatch(format_args!("a name of the enum{of_the_enum}{example}"), "a number")
    }
}

fn is_an_identifier(name: &str) -> bool {
    name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

fn refusal(message: String) -> Error {
    Error::new(ErrorKind::Mismatch, message).with_remedy(Remedy::WriteAnyway)
}
