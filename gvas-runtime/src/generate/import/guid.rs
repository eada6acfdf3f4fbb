//! Finds the `FGuid` that belongs to a version.

use super::refuse;
use super::tokens::{Code, Token, integer, is_identifier};
use crate::error::{Error, ErrorKind, Result};
use crate::guid::Guid;

struct Definition<'a> {
    owner: Option<&'a str>,
    name: &'a str,
    line: usize,
    /// `None` if the value is not written out.
    guid: Option<Guid>,
}

/// The GUID of `owner`, or else the only one in the text if that belongs to nothing.
pub fn find(code: &Code<'_>, owner: &str) -> Result<Guid> {
    let missing = || {
        let message =
            format!("`{owner}` has no `FGuid` here; give the source file that defines `{owner}::GUID`");
        Error::new(ErrorKind::NotFound, message)
    };
    match &definitions(code)[..] {
        [only] if only.owner.is_none() => value(only),
        _ => of_owner(code, owner)?.ok_or_else(missing),
    }
}

pub fn of_owner(code: &Code<'_>, owner: &str) -> Result<Option<Guid>> {
    let mut found = definitions(code);
    // The engine's own pair an `EName` enum with an `FName` struct.
    let is_owner =
        |name: &str| name == owner || (owner.starts_with('E') && name.strip_prefix('F') == Some(&owner[1..]));
    found.retain(|one| one.owner.is_some_and(is_owner));
    let is_usual = |one: &Definition| one.name.eq_ignore_ascii_case("guid") || one.name == "Key";
    if found.iter().any(is_usual) {
        found.retain(is_usual);
    }
    match &found[..] {
        [first, second, ..] => Err(refuse(
            second.line,
            format!("`{owner}` has another `FGuid` on line {}; keep one", first.line),
        )),
        _ => found.first().map(value).transpose(),
    }
}

fn value(definition: &Definition<'_>) -> Result<Guid> {
    let message =
        || format!("write `{}` as four numbers, as in `FGuid(0x0A1B2C3D, 1, 2, 3)`", definition.name);
    definition.guid.ok_or_else(|| refuse(definition.line, message()))
}

fn definitions<'a>(code: &Code<'a>) -> Vec<Definition<'a>> {
    let starts = (0..code.tokens.len()).filter(|&at| code.tokens[at].text == "FGuid");
    starts.filter_map(|at| definition(&code.tokens[at..])).collect()
}

/// `FGuid Owner::Name(...)`, `FGuid Name{...}` or `FGuid Name = FGuid(...)`.
fn definition<'a>(tokens: &[Token<'a>]) -> Option<Definition<'a>> {
    const LONGEST: usize = 32;
    let texts = tokens.iter().skip(1).take(LONGEST).map(|token| token.text);
    let texts: Vec<_> = texts.take_while(|text| *text != ";").filter(|text| *text != "const").collect();
    let mut owner = tokens[0].scope;
    let mut rest = &texts[..];
    while let [scope, "::", after @ ..] = rest {
        owner = Some(*scope);
        rest = after;
    }
    let (name, arguments) = match rest {
        // A function that returns a GUID.
        [_, "(", ")", ..] => return None,
        [name, "=", "FGuid", arguments @ ..] | [name, "=", arguments @ ..] => (*name, arguments),
        [name, "(" | "{", ..] => (*name, &rest[1..]),
        _ => return None,
    };
    let guid = match arguments {
        ["(" | "{", a, ",", b, ",", c, ",", d, ")" | "}"] => match [a, b, c, d].map(|word| integer(word)) {
            [Some(a), Some(b), Some(c), Some(d)] => Some(Guid::new(a, b, c, d)),
            _ => None,
        },
        ["(", text, ")"] | ["(", "TEXT", "(", text, ")", ")"] => {
            text.strip_prefix('"').and_then(|text| text.strip_suffix('"')?.parse().ok())
        }
        _ => None,
    };
    is_identifier(name).then_some(Definition { owner, name, line: tokens[0].line, guid })
}
