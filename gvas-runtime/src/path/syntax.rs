//! The text of a path.

use super::{Comparison, Path, Step};
use crate::error::{Error, ErrorKind, Result};
use crate::escape::{is_path_syntax, push_name, quoted};
use std::fmt::{self, Write};
use std::str::FromStr;

/// How deep `[a[b=1]=2]` may nest.
const FILTER_DEPTH: usize = 16;

/// Adds a step to the text of a path.
pub(super) fn push_step(text: &mut String, step: &Step) -> fmt::Result {
    match step {
        Step::Name { name, index, occurrence } => {
            push_name(text, name);
            if *index != 0 {
                write!(text, "#{index}")?;
            }
            occurrence.map_or(Ok(()), |occurrence| write!(text, "~{occurrence}"))
        }
        Step::Key(key) => write!(text, "[{}]", quoted(key)),
        Step::Position(position) => write!(text, "[{position}]"),
        Step::Every => text.write_str("[*]"),
        Step::Filter(path, value) => write!(text, "[{}={}]", in_a_condition(path), quoted(value)),
        Step::Compare(path, Comparison::NotEqual, value) => {
            write!(text, "[{}!={}]", in_a_condition(path), quoted(value))
        }
        Step::Compare(path, comparison, number) => {
            write!(text, "[{}{}{number}]", in_a_condition(path), comparison.sign())
        }
        Step::Append => text.write_str("[+]"),
    }
}

/// A last name that ends like a sign is quoted, so that it is not read as a part of the sign after it.
fn in_a_condition(path: &Path) -> String {
    match path.steps().split_last() {
        Some((Step::Name { name, .. }, before)) if path.ends_with(['!', '<', '>']) => {
            format!("{}[{}]", Path::of(before), quoted(name))
        }
        _ => path.to_string(),
    }
}

/// Whether a text starts with the sign of a comparison. A bare `<` or `>` needs a number and `]` after it, since a
/// name may hold those letters.
fn starts_with_a_sign(text: &str) -> bool {
    let is_in_a_number = |letter: char| letter.is_ascii_digit() || " +-.eE".contains(letter);
    match text.as_bytes() {
        [b'!' | b'<' | b'>', b'=', ..] => true,
        [b'<' | b'>', ..] => text[1..].trim_start_matches(is_in_a_number).starts_with(']'),
        _ => false,
    }
}

impl FromStr for Path {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut parser = Parser { rest: if text == "." { "" } else { text } };
        let parsed = parser
            .path(FILTER_DEPTH)
            .and_then(|path| if parser.rest.is_empty() { Ok(path) } else { Err("`.` or `[`") });
        parsed.map_err(|expected| {
            let read = &text[..text.len() - parser.rest.len()];
            let error = Error::new(
                ErrorKind::Syntax,
                format!("bad path `{text}`: expected {expected} after `{read}`"),
            );
            if text.starts_with('\'') {
                error.with_hint("cmd.exe keeps single quotes, so put the path in double ones")
            } else {
                error
            }
        })
    }
}

struct Parser<'a> {
    rest: &'a str,
}

/// The error is what was expected.
type Parsed<T> = Result<T, &'static str>;

impl<'a> Parser<'a> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn take_until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    /// How long the name or the number is that comes next.
    fn name_size(&self, is_in_a_condition: bool) -> usize {
        let ends = |(at, letter): &(usize, char)| {
            is_path_syntax(*letter) || (is_in_a_condition && starts_with_a_sign(&self.rest[*at..]))
        };
        self.rest.char_indices().find(ends).map_or(self.rest.len(), |(at, _)| at)
    }

    fn word(&mut self, is_in_a_condition: bool) -> &'a str {
        let (word, rest) = self.rest.split_at(self.name_size(is_in_a_condition));
        self.rest = rest;
        word
    }

    fn path(&mut self, depth: usize) -> Parsed<Path> {
        let mut steps = Vec::new();
        loop {
            let is_in_a_condition = depth < FILTER_DEPTH;
            let is_first = steps.is_empty() && self.name_size(is_in_a_condition) > 0;
            steps.push(if self.eat("[") {
                self.bracketed(depth)?
            } else if is_first || self.eat(".") {
                let name = Some(self.word(is_in_a_condition).trim())
                    .filter(|name| !name.is_empty())
                    .ok_or("a name")?;
                self.suffixed(name, is_in_a_condition)?
            } else {
                return Ok(Path::of(steps));
            });
        }
    }

    fn suffixed(&mut self, name: &str, is_in_a_condition: bool) -> Parsed<Step> {
        let index =
            if self.eat("#") { self.word(is_in_a_condition).parse().map_err(|_| "an index")? } else { 0 };
        let occurrence = self
            .eat("~")
            .then(|| self.word(is_in_a_condition).parse().map_err(|_| "a number"))
            .transpose()?;
        Ok(Step::Name { name: name.into(), index, occurrence })
    }

    fn bracketed(&mut self, depth: usize) -> Parsed<Step> {
        let digits = self.rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let step = if self.eat("*") {
            Step::Every
        } else if self.eat("+") {
            Step::Append
        } else if self.rest.starts_with('"') {
            Step::Key(self.string()?.into())
        } else if let Some(key) = self.single_quoted_key() {
            Step::Key(key.into())
        } else if digits.starts_with(']') {
            Step::Position(self.take_until(|letter| letter == ']').parse().map_err(|_| "a position")?)
        } else {
            self.condition(depth.checked_sub(1).ok_or("fewer nested selections")?)?
        };
        match step {
            _ if !self.eat("]") => Err("`]`"),
            Step::Key(name) if self.rest.starts_with(['#', '~']) => {
                self.suffixed(&name, depth < FILTER_DEPTH)
            }
            step => Ok(step),
        }
    }

    /// Every shell passes single quotes on unchanged if the whole path stands in double ones. They know no escapes.
    fn single_quoted_key(&mut self) -> Option<&'a str> {
        let (key, rest) =
            self.rest.strip_prefix('\'')?.split_once('\'').filter(|(_, rest)| rest.starts_with(']'))?;
        self.rest = rest;
        Some(key)
    }

    fn condition(&mut self, depth: usize) -> Parsed<Step> {
        let path = Box::new(self.path(depth)?);
        let comparison = Comparison::ALL.into_iter().find(|comparison| self.eat(comparison.sign()));
        if comparison.is_none() && !self.eat("=") {
            return Err(
                "`=` or `!=` and a value, or `<` or `>` and a number (a map key needs quotes, which a shell may have removed)",
            );
        }
        // After `=`, spaces belong to the value.
        if comparison.is_some() {
            self.rest = self.rest.trim_start();
        }
        let value = if self.rest.starts_with('"') {
            self.string()?
        } else {
            let bare = self.take_until(|letter| letter == ']');
            if comparison.is_some() { bare.trim_end() } else { bare }.to_owned()
        };
        match comparison {
            None => Ok(Step::Filter(path, value)),
            Some(Comparison::NotEqual) => Ok(Step::Compare(path, Comparison::NotEqual, value)),
            Some(order) if value.parse().is_ok_and(f64::is_finite) => Ok(Step::Compare(path, order, value)),
            Some(_) => Err("a number to compare with"),
        }
    }

    fn string(&mut self) -> Parsed<String> {
        self.eat("\"");
        let mut text = String::new();
        loop {
            text += self.take_until(|letter| matches!(letter, '"' | '\\'));
            if self.eat("\"") {
                return Ok(text);
            }
            let short =
                [("\\\"", '"'), ("\\\\", '\\'), ("\\/", '/'), ("\\n", '\n'), ("\\r", '\r'), ("\\t", '\t')];
            if let Some((_, letter)) = short.into_iter().find(|(escape, _)| self.eat(escape)) {
                text.push(letter);
            } else if self.eat("\\u") {
                let (digits, rest) = self.rest.split_at_checked(4).ok_or("four hex digits")?;
                text.push(
                    u32::from_str_radix(digits, 16).ok().and_then(char::from_u32).ok_or("four hex digits")?,
                );
                self.rest = rest;
            } else {
                return Err("a closing `\"` or a known escape");
            }
        }
    }
}
