//! Finds the version enum, and numbers its members as a compiler would.

use super::refuse;
use super::render::rust_name;
use super::tokens::{Code, Token, integer, is_identifier};
use crate::error::{Error, ErrorKind, Result};
use std::collections::{BTreeMap, HashMap};

#[derive(Clone, Debug)]
pub struct Enumerator {
    pub name: String,
    pub number: i32,
    pub comment: String,
    /// Later names for the same number.
    pub aliases: Vec<String>,
}

struct Declared<'a> {
    name: &'a str,
    line: usize,
    body: &'a [Token<'a>],
}

/// Macros that stand after a member's name and do not change its number.
const ANNOTATIONS: &[&str] = &["UMETA", "UE_DEPRECATED"];

/// The version's name, and its members in increasing order.
pub fn find(code: &Code<'_>) -> Result<(String, Vec<Enumerator>)> {
    let mut enums = enums(&code.tokens)?;
    let is_marked = |one: &Declared| one.body.iter().any(|token| is_end(token.text) || is_latest(token.text));
    if enums.iter().any(is_marked) {
        enums.retain(is_marked);
    }
    match &enums[..] {
        [] => Err(Error::new(ErrorKind::NotFound, "there is no enum here; give the header that declares it")),
        [only] if rust_name(only.name).is_none() => {
            Err(refuse(only.line, "give this enum a name, or put it in a struct that has one"))
        }
        [only] => Ok((only.name.to_owned(), number(only, code)?)),
        [first, second, ..] => Err(refuse(
            second.line,
            format!("this enum and the one on line {} could both be the version; keep one", first.line),
        )),
    }
}

fn enums<'a>(mut rest: &'a [Token<'a>]) -> Result<Vec<Declared<'a>>> {
    let mut found = Vec::new();
    while let Some(start) = rest.iter().position(|token| token.text == "enum") {
        let keyword = &rest[start];
        let after = &rest[start + 1..];
        let head_size = after.iter().position(|token| matches!(token.text, "{" | ";" | ")" | "="));
        let (head, after) = after.split_at(head_size.unwrap_or(after.len()));
        rest = after;
        if after.first().is_none_or(|token| token.text != "{") {
            continue;
        }
        let end = after.iter().position(|token| token.text == "}");
        let end = end.ok_or_else(|| refuse(keyword.line, "this enum is never closed"))?;
        let words = head.iter().map(|token| token.text).take_while(|text| *text != ":");
        let own = words.filter(|word| is_identifier(word) && !matches!(*word, "class" | "struct")).last();
        // Unreal wraps `enum Type` in a struct that carries the name; `EMyVersion` has its own.
        let own_if_telling =
            own.filter(|own| own.contains("Version") && !matches!(*own, "Version" | "EVersion"));
        let outer_if_telling = keyword.scope.filter(|scope| scope.contains("Version"));
        let name = outer_if_telling.or(own_if_telling).or(keyword.scope).or(own).unwrap_or_default();
        found.push(Declared { name, line: keyword.line, body: &after[1..end] });
        rest = &after[end..];
    }
    Ok(found)
}

fn number(declared: &Declared<'_>, code: &Code<'_>) -> Result<Vec<Enumerator>> {
    let is_unknown = |token: &&Token| token.text.starts_with('#') || code.macros.contains(token.text);
    if let Some(token) = declared.body.iter().find(is_unknown) {
        let text = token.text.trim_end();
        return Err(refuse(
            token.line,
            format!("`{text}` may change the numbers; write out what it stands for"),
        ));
    }
    let mut numbers = HashMap::new();
    let mut rust_names = HashMap::new();
    let mut members = BTreeMap::<i32, Enumerator>::new();
    let mut next = 0;
    let mut end = None;
    for entry in entries(declared.body) {
        let name = entry[0].text;
        let line = entry[0].line;
        let number = match without_annotations(&entry[1..]) {
            _ if !is_identifier(name) => {
                return Err(refuse(line, format!("expected a name, found `{name}`")));
            }
            [] | [Token { text: ",", .. }] => next,
            [Token { text: "=", .. }, value @ ..] => evaluate(value, &numbers, declared.name, line)?,
            [other, ..] => {
                return Err(refuse(
                    other.line,
                    format!("expected `,` or `=` after `{name}`, found `{}`", other.text),
                ));
            }
        };
        if numbers.insert(name, number).is_some() {
            return Err(refuse(line, format!("`{name}` is declared twice")));
        }
        next = number.saturating_add(1);
        let fits = i32::try_from(number).ok().filter(|number| *number >= 0);
        let number =
            fits.ok_or_else(|| refuse(line, format!("`{name}` is {number}, which no save can hold")))?;
        if is_end(name) {
            end = Some(name);
        } else if let Some(first) = members.get_mut(&number) {
            first.aliases.extend((!is_latest(name)).then(|| name.to_owned()));
        } else if let Some(end) = end {
            return Err(refuse(line, format!("`{name}` is a new number after `{end}`; move it above that")));
        } else {
            let rust =
                rust_name(name).ok_or_else(|| refuse(line, format!("`{name}` cannot be a Rust name")))?;
            if let Some(other) = rust_names.insert(rust, name) {
                return Err(refuse(
                    line,
                    format!("`{name}` and `{other}` would be one name in Rust; rename one"),
                ));
            }
            members.insert(
                number,
                Enumerator { name: name.to_owned(), number, comment: comment(entry), aliases: Vec::new() },
            );
        }
    }
    if members.is_empty() {
        return Err(refuse(declared.line, "this enum has no versions"));
    }
    Ok(members.into_values().collect())
}

/// Each member's tokens, with the comma that ends them.
fn entries<'a>(body: &'a [Token<'a>]) -> impl Iterator<Item = &'a [Token<'a>]> {
    let mut depth = 0_isize;
    body.split_inclusive(move |token| {
        depth += nesting(token);
        token.text == "," && depth == 0
    })
}

fn nesting(token: &Token<'_>) -> isize {
    isize::from(matches!(token.text, "(" | "[")) - isize::from(matches!(token.text, ")" | "]"))
}

/// Skips `UMETA(...)`, `[[deprecated]]` and the like.
fn without_annotations<'a, 'b>(mut tokens: &'a [Token<'b>]) -> &'a [Token<'b>] {
    loop {
        let group = match tokens {
            [name, Token { text: "(", .. }, ..] if ANNOTATIONS.contains(&name.text) => &tokens[1..],
            [Token { text: "[", .. }, ..] => tokens,
            _ => return tokens,
        };
        let mut depth = 0;
        let closes = |token: &Token| {
            depth += nesting(token);
            depth == 0
        };
        let Some(end) = group.iter().position(closes) else { return tokens };
        tokens = &group[end + 1..];
    }
}

/// A sum of literals and earlier members. Parentheses only carry a sign, so a stack replaces recursion.
fn evaluate(mut tokens: &[Token<'_>], numbers: &HashMap<&str, i64>, owner: &str, line: usize) -> Result<i64> {
    let unsure = |line, text: &str| {
        refuse(
            line,
            format!("cannot work out {text}; a value may add and subtract numbers and earlier members"),
        )
    };
    let mut total = 0_i64;
    let mut sign = 1;
    let mut outer = Vec::new();
    let mut has_operand = false;
    while let [token, rest @ ..] = tokens {
        let around = outer.last().copied().unwrap_or(1);
        match (token.text, has_operand) {
            (",", true) if rest.is_empty() => {}
            ("+", false) => {}
            ("-", false) => sign = -sign,
            ("+", true) => (sign, has_operand) = (around, false),
            ("-", true) => (sign, has_operand) = (-around, false),
            ("(", false) => outer.push(sign),
            (")", true) if outer.pop().is_some() => {}
            (scope, false)
                if (scope == owner || scope == "Type")
                    && rest.first().is_some_and(|next| next.text == "::") =>
            {
                tokens = &rest[1..];
                continue;
            }
            (text, false) => {
                let operand = integer(text).map(i64::from).or_else(|| numbers.get(text).copied());
                let operand = operand.ok_or_else(|| unsure(token.line, &format!("`{text}`")))?;
                total = total.saturating_add(sign * operand);
                has_operand = true;
            }
            (text, true) => return Err(unsure(token.line, &format!("`{text}`"))),
        }
        tokens = without_annotations(rest);
    }
    if has_operand && outer.is_empty() { Ok(total) } else { Err(unsure(line, "this value")) }
}

fn comment(entry: &[Token<'_>]) -> String {
    let lines = entry.iter().flat_map(|token| &token.comments).flat_map(|comment| comment.lines());
    let bare = lines.map(|line| line.trim().trim_end_matches("*/").trim_start_matches(['/', '*', '!', '<']));
    bare.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// `VersionPlusOne`, in any of its spellings.
fn is_end(name: &str) -> bool {
    is_identifier(name) && name.replace('_', "").to_ascii_lowercase().ends_with("versionplusone")
}

fn is_latest(name: &str) -> bool {
    matches!(name.replace('_', "").to_ascii_lowercase().as_str(), "latestversion" | "latest")
}
