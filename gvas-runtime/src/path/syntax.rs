//! The text of a path.

use super::{Path, Step};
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
        Step::Filter(path, value) => write!(text, "[{path}={}]", quoted(value)),
        Step::Append => text.write_str("[+]"),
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
            Error::new(ErrorKind::Syntax, format!("bad path `{text}`: expected {expected} after `{read}`"))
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

    fn path(&mut self, depth: usize) -> Parsed<Path> {
        let mut steps = Vec::new();
        loop {
            let is_first =
                steps.is_empty() && !self.rest.is_empty() && !self.rest.starts_with(is_path_syntax);
            steps.push(if self.eat("[") {
                self.bracketed(depth)?
            } else if is_first || self.eat(".") {
                let name = Some(self.take_until(is_path_syntax).trim())
                    .filter(|name| !name.is_empty())
                    .ok_or("a name")?;
                self.suffixed(name)?
            } else {
                return Ok(Path::of(steps));
            });
        }
    }

    fn suffixed(&mut self, name: &str) -> Parsed<Step> {
        let index =
            if self.eat("#") { self.take_until(is_path_syntax).parse().map_err(|_| "an index")? } else { 0 };
        let occurrence = self
            .eat("~")
            .then(|| self.take_until(is_path_syntax).parse().map_err(|_| "a number"))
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
        } else if digits.starts_with(']') {
            Step::Position(self.take_until(|letter| letter == ']').parse().map_err(|_| "a position")?)
        } else {
            let path = self.path(depth.checked_sub(1).ok_or("fewer nested selections")?)?;
            if !self.eat("=") {
                return Err(
                    "`=` and a value (a map key needs double quotes, which a shell may have removed)",
                );
            }
            let value = if self.rest.starts_with('"') {
                self.string()?
            } else {
                self.take_until(|letter| letter == ']').to_owned()
            };
            Step::Filter(Box::new(path), value)
        };
        match step {
            _ if !self.eat("]") => Err("`]`"),
            Step::Key(name) if self.rest.starts_with(['#', '~']) => self.suffixed(&name),
            step => Ok(step),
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
