//! Parses `#[gvas(...)]` against the vocabulary.

use crate::mistakes::Mistakes;
use crate::vocabulary::{Derive, Form, Place, WORDS, Word};
use proc_macro2::TokenTree;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Expr, Ident, LitByteStr, LitStr, Pat, Token, Type, parenthesized};

/// `name: Type`, as in `context(...)`, `slot(...)` and `peek(...)`.
#[derive(Clone)]
pub struct Binding {
    pub name: Ident,
    pub ty: Type,
}

enum Argument {
    None,
    Expr(Expr),
    Type(Type),
    Pattern(Pat),
    Bindings(Vec<Binding>),
    Text(LitStr),
    Bytes(LitByteStr),
}

/// The well-formed attributes of one item.
#[derive(Default)]
pub struct Attributes(Vec<(Ident, Argument)>);

macro_rules! getters {
    ($($method:ident: $variant:ident -> $ty:ty;)+) => {$(
        pub fn $method(&self, name: &str) -> Option<&$ty> {
            self.named(name).find_map(|(_, argument)| match argument {
                Argument::$variant(value) => Some(value),
                _ => None,
            })
        }
    )+};
}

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
        let word = look_up(&key, at_end(input), derive, place)?;
        let misspelt = || syn::Error::new_spanned(&key, format!("write it as `{}`", word.example));
        let argument = parse_argument(input, word.form).map_err(|_| misspelt())?;
        if !at_end(input) {
            return Err(misspelt());
        }
        if self.has(word.name) && !matches!(word.name, "since" | "until") {
            return Err(syn::Error::new_spanned(&key, format!("`{key}` is given twice; remove one")));
        }
        self.0.push((key, argument));
        Ok(())
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &(Ident, Argument)> {
        self.0.iter().filter(move |(key, _)| key == name)
    }

    /// The attribute's own name, for pointing at it.
    pub fn key(&self, name: &str) -> Option<&Ident> {
        self.named(name).next().map(|(key, _)| key)
    }

    pub fn has(&self, name: &str) -> bool {
        self.key(name).is_some()
    }

    pub fn exprs(&self, name: &str) -> impl Iterator<Item = &Expr> {
        self.named(name).filter_map(|(_, argument)| match argument {
            Argument::Expr(expr) => Some(expr),
            _ => None,
        })
    }

    pub fn bindings(&self, name: &str) -> &[Binding] {
        self.binding_list(name).map_or(&[], Vec::as_slice)
    }

    getters! {
        expr: Expr -> Expr;
        ty: Type -> Type;
        pattern: Pattern -> Pat;
        binding_list: Bindings -> Vec<Binding>;
        text: Text -> LitStr;
        bytes: Bytes -> LitByteStr;
    }

    /// Each attribute as source text, in the order written.
    pub fn spelt(&self) -> impl Iterator<Item = (&Ident, String)> {
        use crate::syntax::spell;
        self.0.iter().map(|(key, argument)| {
            let text = match argument {
                Argument::None => key.to_string(),
                Argument::Expr(value) => format!("{key} = {}", spell(value)),
                Argument::Type(value) => format!("{key} = {}", spell(value)),
                Argument::Pattern(value) => format!("{key} = {}", spell(value)),
                Argument::Text(value) => format!("{key} = {}", spell(value)),
                Argument::Bytes(value) => format!("{key} = {}", spell(value)),
                Argument::Bindings(all) => {
                    let each: Vec<_> =
                        all.iter().map(|one| format!("{}: {}", one.name, spell(&one.ty))).collect();
                    format!("{key}({})", each.join(", "))
                }
            };
            (key, text)
        })
    }

    /// Reports all but the first of the attributes present, since each decides the same thing.
    pub fn at_most_one_of(&self, names: &[&str], mistakes: &mut Mistakes) {
        let mut present =
            self.0.iter().map(|(key, _)| key).filter(|key| names.iter().any(|name| *key == name));
        if let Some(first) = present.next() {
            for later in present {
                mistakes.add(later, format!("`{later}` conflicts with `{first}`; keep one of them"));
            }
        }
    }
}

fn look_up(key: &Ident, bare: bool, derive: Derive, place: Place) -> syn::Result<&'static Word> {
    let named = || WORDS.iter().filter(|word| key == word.name);
    let ours =
        named().filter(|word| word.derive == derive).min_by_key(|word| (word.form == Form::Flag) != bare);
    let message = match (ours, named().next()) {
        (Some(word), _) if word.places.contains(&place) => return Ok(word),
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
    let mut known: Vec<_> = WORDS
        .iter()
        .filter(|word| word.derive == derive && word.places.contains(&place) && !word.name.starts_with('_'))
        .map(|word| word.name)
        .collect();
    known.dedup();
    let distance = |name: &&&str| strsim::damerau_levenshtein(name, &key.to_string());
    match known.iter().min_by_key(distance) {
        Some(nearest) if distance(&nearest) <= 2 => {
            format!("unknown attribute `{key}`; did you mean `{nearest}`?")
        }
        Some(_) => format!("unknown attribute `{key}`; {} takes: {}", place.name(), known.join(", ")),
        None => format!("unknown attribute `{key}`; {} takes none here, so remove it", place.name()),
    }
}

fn parse_argument(input: ParseStream, form: Form) -> syn::Result<Argument> {
    if !matches!(form, Form::Flag | Form::Bindings) {
        input.parse::<Token![=]>()?;
    }
    Ok(match form {
        Form::Flag => Argument::None,
        Form::Expr => Argument::Expr(input.parse()?),
        Form::Gate => {
            let gate: Expr = input.parse()?;
            if !matches!(gate, Expr::Path(_) | Expr::Call(_) | Expr::Group(_)) {
                return Err(input.error("not a gate"));
            }
            Argument::Expr(gate)
        }
        Form::Type => Argument::Type(input.parse()?),
        Form::Pattern => Argument::Pattern(Pat::parse_multi(input)?),
        Form::Text => Argument::Text(input.parse()?),
        Form::Bytes => Argument::Bytes(input.parse()?),
        Form::Bindings => {
            let list;
            parenthesized!(list in input);
            // Taken whole first, so that a mistake inside leaves no unread tokens behind.
            let tokens: proc_macro2::TokenStream = list.parse()?;
            let parser = |list: ParseStream| list.parse_terminated(parse_binding, Token![,]);
            Argument::Bindings(syn::parse::Parser::parse2(parser, tokens)?.into_iter().collect())
        }
    })
}

fn parse_binding(input: ParseStream) -> syn::Result<Binding> {
    let name = input.parse()?;
    input.parse::<Token![:]>()?;
    Ok(Binding { name, ty: input.parse()? })
}

fn at_end(input: ParseStream) -> bool {
    input.is_empty() || input.peek(Token![,])
}

fn skip_past_comma(input: ParseStream) -> syn::Result<()> {
    while !at_end(input) {
        input.parse::<TokenTree>()?;
    }
    input.parse::<Option<Token![,]>>().map(drop)
}
