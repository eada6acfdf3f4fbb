//! What follows an attribute's name, as a typed value.

use crate::syntax::spell;
use crate::vocabulary::Flaw;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Ident, LitByteStr, LitStr, Pat, Token, Type, parenthesized};

/// An attribute that may be given once.
pub struct Attribute<T>(Option<(Ident, T)>);

/// An attribute that may be given several times, such as `since`.
pub struct Repeated<T>(pub Vec<T>);

/// A version such as `Ue5::LargeWorldCoordinates`, or `any(...)` of several.
pub struct Gate(pub Expr);

/// `name: Type`, as in `context(...)`, `slot(...)` and `peek(...)`.
pub struct Binding {
    pub name: Ident,
    pub ty: Type,
    /// What follows `if`, in a slot that is not always there.
    pub condition: Option<Expr>,
    /// What follows `since`, in a slot that older versions lack.
    pub since: Option<Expr>,
}

pub trait Argument: Sized {
    fn parse(input: ParseStream) -> syn::Result<Self>;

    /// The source text that follows the attribute's name.
    fn spelt(&self) -> String;
}

impl<T> Default for Attribute<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Argument> Attribute<T> {
    pub fn parse(&mut self, key: &Ident, input: ParseStream) -> Result<String, Flaw> {
        let (argument, text) = parse_whole(key, input)?;
        if self.is_given() {
            return Err(Flaw::GivenTwice);
        }
        self.0 = Some((key.clone(), argument));
        Ok(text)
    }

    /// Gives the attribute the value that the shorthand `key` stands for.
    pub fn imply(&mut self, key: &Ident, value: T) {
        self.0 = Some((key.clone(), value));
    }

    pub fn is_given(&self) -> bool {
        self.0.is_some()
    }

    /// The attribute's own name, for pointing at it.
    pub fn key(&self) -> Option<&Ident> {
        self.0.as_ref().map(|(key, _)| key)
    }

    pub fn value(&self) -> Option<&T> {
        self.0.as_ref().map(|(_, value)| value)
    }
}

impl Attribute<Vec<Binding>> {
    pub fn bindings(&self) -> &[Binding] {
        self.value().map_or(&[], Vec::as_slice)
    }
}

impl Attribute<Option<Expr>> {
    /// The value, if the attribute is given and has one.
    pub fn expr(&self) -> Option<&Expr> {
        self.value()?.as_ref()
    }
}

impl<T> Default for Repeated<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Argument> Repeated<T> {
    pub fn parse(&mut self, key: &Ident, input: ParseStream) -> Result<String, Flaw> {
        let (argument, text) = parse_whole(key, input)?;
        self.0.push(argument);
        Ok(text)
    }
}

/// Parses an argument that must reach to the next comma.
fn parse_whole<T: Argument>(key: &Ident, input: ParseStream) -> Result<(T, String), Flaw> {
    let argument = T::parse(input)?;
    let text = format!("{key}{}", argument.spelt());
    if at_end(input) { Ok((argument, text)) } else { Err(Flaw::Misspelt) }
}

pub fn at_end(input: ParseStream) -> bool {
    input.is_empty() || input.peek(Token![,])
}

impl Argument for () {
    fn parse(_: ParseStream) -> syn::Result<Self> {
        Ok(())
    }

    fn spelt(&self) -> String {
        String::new()
    }
}

macro_rules! after_an_equals_sign {
    ($($ty:ty: $parser:expr,)+) => {$(
        impl Argument for $ty {
            fn parse(input: ParseStream) -> syn::Result<Self> {
                input.parse::<Token![=]>()?;
                input.call($parser)
            }

            fn spelt(&self) -> String {
                format!(" = {}", spell(self))
            }
        }
    )+};
}

after_an_equals_sign! {
    Expr: syn::parse::Parse::parse,
    Type: syn::parse::Parse::parse,
    Ident: syn::parse::Parse::parse,
    LitStr: syn::parse::Parse::parse,
    LitByteStr: syn::parse::Parse::parse,
    Pat: Pat::parse_multi,
}

impl Argument for Option<Expr> {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        if at_end(input) { Ok(None) } else { Expr::parse(input).map(Some) }
    }

    fn spelt(&self) -> String {
        self.as_ref().map(Expr::spelt).unwrap_or_default()
    }
}

impl Argument for Gate {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        match Expr::parse(input)? {
            gate @ (Expr::Path(_) | Expr::Call(_) | Expr::Group(_)) => Ok(Self(gate)),
            _ => Err(input.error("not a gate")),
        }
    }

    fn spelt(&self) -> String {
        self.0.spelt()
    }
}

impl Argument for Vec<Binding> {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let list;
        parenthesized!(list in input);
        // The list is taken whole first, so that a mistake inside leaves no unread tokens behind.
        let tokens: proc_macro2::TokenStream = list.parse()?;
        let parser = |list: ParseStream| list.parse_terminated(parse_binding, Token![,]);
        Ok(parser.parse2(tokens)?.into_iter().collect())
    }

    fn spelt(&self) -> String {
        let spelt = |one: &Binding| {
            let condition = one.condition.as_ref().map(|condition| format!(" if {}", spell(condition)));
            let since = one.since.as_ref().map(|gate| format!(" since {}", spell(gate)));
            format!(
                "{}: {}{}{}",
                one.name,
                spell(&one.ty),
                since.unwrap_or_default(),
                condition.unwrap_or_default()
            )
        };
        let each: Vec<_> = self.iter().map(spelt).collect();
        format!("({})", each.join(", "))
    }
}

fn parse_binding(input: ParseStream) -> syn::Result<Binding> {
    let name = input.parse()?;
    input.parse::<Token![:]>()?;
    let ty = input.parse()?;
    syn::custom_keyword!(since);
    let gate = input.parse::<Option<since>>()?.map(|_| input.parse::<syn::ExprPath>()).transpose()?;
    let condition = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
    Ok(Binding { name, ty, condition, since: gate.map(Expr::Path) })
}
