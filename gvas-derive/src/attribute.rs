//! Parses `#[gvas(...)]` against the vocabulary.

use crate::argument::at_end;
use crate::habits;
use crate::mistakes::Mistakes;
use crate::vocabulary::{Attributes, Derive, Flaw, Place, WORDS, Word};
use proc_macro2::TokenTree;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Ident, Token};

impl Attributes {
    pub fn parse(raw: &[syn::Attribute], derive: Derive, place: Place, mistakes: &mut Mistakes) -> Self {
        let mut parsed = Self::default();
        for attribute in raw.iter().filter(|attribute| attribute.path().is_ident("gvas")) {
            let outcome = attribute.parse_args_with(|input: ParseStream| {
                while !input.is_empty() {
                    if let Err(error) = parsed.parse_one(input, derive, place) {
                        mistakes.add_error(error);
                    }
                    skip_past_comma(input)?;
                }
                Ok(())
            });
            if let Err(error) = outcome {
                mistakes.add_error(error);
            }
        }
        parsed
    }

    fn parse_one(&mut self, input: ParseStream, derive: Derive, place: Place) -> syn::Result<()> {
        let key = Ident::parse_any(input)?;
        let word = look_up(&key, derive, place)?;
        // Only `Tagged` has a meaning for `default` with no value.
        let lacks_its_value = derive == Derive::Wire && key == "default" && at_end(input);
        let outcome = if lacks_its_value { Err(Flaw::Misspelt) } else { (word.parse)(self, &key, input) };
        let text = outcome.map_err(|flaw| {
            let message = match flaw {
                Flaw::Misspelt => format!("write it as `{}`{}", word.example, habits::note_on(word.name)),
                Flaw::GivenTwice => format!("`{key}` is given twice; remove one"),
            };
            syn::Error::new_spanned(&key, message)
        })?;
        self.written.push((key, text));
        Ok(())
    }

    /// Of attributes that each decide the same thing, reports all but the one that was written first.
    pub fn at_most_one_of(&self, rivals: &[Option<&Ident>], mistakes: &mut Mistakes) {
        let mut given = self.written.iter().map(|(key, _)| key).filter(|key| rivals.contains(&Some(key)));
        if let Some(first) = given.next() {
            for later in given {
                mistakes.add(later, format!("`{later}` conflicts with `{first}`; keep one of them"));
            }
        }
    }
}

fn look_up(key: &Ident, derive: Derive, place: Place) -> syn::Result<&'static Word> {
    let named = || WORDS.iter().filter(|word| key == word.name);
    let ours = named().find(|word| word.derive == derive);
    let habit = habits::remedy_for(&key.to_string(), derive, place);
    let message = match (ours, named().next()) {
        (Some(word), _) if word.places.contains(&place) => return Ok(word),
        _ if habit.is_some() => {
            format!("there is no `{key}` for {}; {}", place.name(), habit.unwrap_or_default())
        }
        (Some(word), _) => {
            let places: Vec<_> = word.places.iter().map(|place| place.name()).collect();
            format!("`{key}` does not go on {}; put it on {}", place.name(), places.join(" or "))
        }
        (None, Some(word)) => format!(
            "`{key}` belongs to `#[derive({})]`, not `#[derive({})]`; remove it or change the derive",
            word.derive.name(),
            derive.name()
        ),
        (None, None) => unknown(key, derive, place),
    };
    Err(syn::Error::new_spanned(key, message))
}

fn unknown(key: &Ident, derive: Derive, place: Place) -> String {
    let known: Vec<_> = WORDS
        .iter()
        .filter(|word| word.derive == derive && word.places.contains(&place) && !word.name.starts_with('_'))
        .map(|word| word.name)
        .collect();
    let distance = |name: &&&str| strsim::damerau_levenshtein(name, &key.to_string());
    match known.iter().min_by_key(distance) {
        // Any short word is two letters from some other.
        Some(nearest) if distance(&nearest) <= (key.to_string().len() / 2).min(2) => {
            format!("unknown attribute `{key}`; did you mean `{nearest}`?")
        }
        Some(_) => format!("unknown attribute `{key}`; {} takes: {}", place.name(), known.join(", ")),
        None => format!("unknown attribute `{key}`; {} takes none here, so remove it", place.name()),
    }
}

fn skip_past_comma(input: ParseStream) -> syn::Result<()> {
    while !at_end(input) {
        input.parse::<TokenTree>()?;
    }
    input.parse::<Option<Token![,]>>().map(drop)
}
