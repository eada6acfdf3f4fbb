//! Keeps text from a save from acting as anything but text.

use std::borrow::Cow;
use std::fmt::Write;

fn acts_on_a_terminal(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Writes control characters and direction overrides as `\uXXXX`, so that text from a save is safe
/// to print. Inside a JSON string, the result means the same as the input.
///
/// ```
/// assert_eq!(gvas_runtime::printable("a\u{1b}[2J"), "a\\u001b[2J");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(acts_on_a_terminal) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::new();
    for letter in text.chars() {
        if acts_on_a_terminal(letter) {
            let _ = write!(escaped, "\\u{:04x}", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    Cow::Owned(escaped)
}

/// A JSON string literal.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(&text.replace('\\', "\\\\").replace('"', "\\\"")))
}

/// Characters that end a bare name in a property path.
pub(crate) fn is_path_syntax(letter: char) -> bool {
    matches!(letter, '.' | '[' | ']' | '#' | '~' | '=' | '"')
}

/// Appends a name to a property path, quoting it if it could be read as anything else.
pub(crate) fn push_name(path: &mut String, name: &str) {
    let is_awkward = |letter| is_path_syntax(letter) || acts_on_a_terminal(letter);
    if name.is_empty() || name.trim() != name || name.starts_with('-') || name.contains(is_awkward) {
        let _ = write!(path, "[{}]", quoted(name));
    } else {
        path.push_str(if path.is_empty() { "" } else { "." });
        path.push_str(name);
    }
}

/// A file's name as one word of a command that a user can paste into a shell.
pub fn shell_word(file: &std::path::Path) -> String {
    let name = file.to_string_lossy();
    // The command would take a leading dash for an option.
    let name = if name.starts_with('-') { format!("./{name}") } else { name.into_owned() };
    // Every shell takes double quotes, but PowerShell and the shells of Unix still act on some letters inside those.
    let acts_in_quotes: &[char] = if cfg!(windows) { &['$', '`'] } else { &['$', '`', '"', '\\', '!'] };
    if !name.contains(acts_in_quotes) {
        return format!("\"{name}\"");
    }
    format!("'{}'", name.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
}
