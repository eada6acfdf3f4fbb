//! Splits C++ into words, marks, strings and directives.

use super::refuse;
use crate::error::Result;
use std::collections::HashSet;

pub struct Code<'a> {
    pub tokens: Vec<Token<'a>>,
    /// The macros that this text defines.
    pub macros: HashSet<&'a str>,
}

pub struct Token<'a> {
    /// A directive is one token, up to the end of its line.
    pub text: &'a str,
    pub line: usize,
    /// The innermost named struct, class or namespace around it.
    pub scope: Option<&'a str>,
    /// The comments on the lines above it, and those after it on its own line.
    pub comments: Vec<&'a str>,
}

impl<'a> Code<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let mut code = Self { tokens: Vec::new(), macros: HashSet::new() };
        let mut rest = text.trim_start_matches('\u{FEFF}');
        let mut line = 1;
        let mut comments = Vec::new();
        while !rest.is_empty() {
            let size = first_size(rest).ok_or_else(|| refuse(line, "this comment is never closed"))?;
            let (text, after) = rest.split_at(size);
            if text.starts_with("//") || text.starts_with("/*") {
                let same_line = code.tokens.last_mut().filter(|last| last.line == line);
                same_line.map_or(&mut comments, |last| &mut last.comments).push(text);
            } else if !text.trim().is_empty() {
                code.macros.extend(defined_by(text));
                code.tokens.push(Token { text, line, scope: None, comments: std::mem::take(&mut comments) });
            }
            rest = after;
            line += text.matches('\n').count();
        }
        code.assign_scopes();
        Ok(code)
    }

    /// The name is the last word before any base class, since an export macro may stand first.
    fn assign_scopes(&mut self) {
        let mut open = Vec::new();
        let mut name = None;
        let mut is_naming = false;
        let mut previous = "";
        for token in &mut self.tokens {
            token.scope = open.last().copied().flatten();
            match token.text {
                "struct" | "class" | "namespace" if previous != "enum" => (name, is_naming) = (None, true),
                "{" => open.push(name.or(token.scope)),
                "}" => drop(open.pop()),
                "::" | "final" => {}
                word if is_naming && is_identifier(word) => name = Some(word),
                _ => is_naming = false,
            }
            if matches!(token.text, "{" | ";") {
                name = None;
                is_naming = false;
            }
            previous = token.text;
        }
    }
}

/// How many bytes the first token, comment or space takes. `None` for a comment with no end.
fn first_size(text: &str) -> Option<usize> {
    Some(match text.as_bytes() {
        [b'/', b'*', ..] => text[2..].find("*/")? + 4,
        [b'/', b'/', ..] => line_end(text),
        [b'#', ..] => directive_end(text),
        [b':', b':', ..] => 2,
        [quote @ (b'"' | b'\''), inside @ ..] => {
            let mut is_escaped = false;
            let is_end = |byte: &u8| {
                let ends = !is_escaped && (byte == quote || *byte == b'\n');
                is_escaped = !is_escaped && *byte == b'\\';
                ends
            };
            inside.iter().position(is_end).map_or(text.len(), |end| end + 2)
        }
        [first, ..] if is_word(char::from(*first)) => {
            let is_separator = |letter| letter == '\'' && first.is_ascii_digit();
            text.find(|letter| !is_word(letter) && !is_separator(letter)).unwrap_or(text.len())
        }
        _ => text.chars().next()?.len_utf8(),
    })
}

/// A backslash joins the next line on, even in a `//` comment.
fn line_end(text: &str) -> usize {
    let mut ends = text.match_indices('\n').map(|(at, _)| at);
    ends.find(|&at| !is_continued(&text[..at])).unwrap_or(text.len())
}

/// A directive stops at a comment, which may run on over later lines.
fn directive_end(text: &str) -> usize {
    let is_end = |&(at, mark): &(usize, &str)| match mark {
        "/" => text[at + 1..].starts_with(['/', '*']),
        _ => !is_continued(&text[..at]),
    };
    text.match_indices(['/', '\n']).find(is_end).map_or(text.len(), |(at, _)| at)
}

fn is_continued(line: &str) -> bool {
    line.strip_suffix('\r').unwrap_or(line).ends_with('\\')
}

fn defined_by(directive: &str) -> Option<&str> {
    let name = directive.strip_prefix('#')?.trim_start().strip_prefix("define")?.trim_start();
    name.split(|letter| !is_word(letter)).next()
}

fn is_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| is_word(first) && !first.is_ascii_digit())
}

/// An integer literal in any base, with any separators and suffix.
pub fn integer(text: &str) -> Option<u32> {
    let digits = text.to_ascii_lowercase().replace('\'', "");
    let digits = digits.trim_end_matches(['u', 'l']);
    let (radix, digits) = match digits.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (if digits.starts_with('0') { 8 } else { 10 }, digits),
    };
    u32::from_str_radix(digits, radix).ok().filter(|_| text.starts_with(|first: char| first.is_ascii_digit()))
}
