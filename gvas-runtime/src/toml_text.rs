//! A TOML file that a user has written, and the lines of the mistakes in it.

use crate::error::{Error, ErrorKind, Result};
use toml::Spanned;

const MOST_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(crate) struct TomlText<'a>(&'a str);

#[derive(serde::Deserialize)]
struct Versioned {
    format: Spanned<i64>,
}

impl<'a> TomlText<'a> {
    /// Checks the size and the key `format`. `what` is the kind of file, such as `profile`.
    pub fn of_format(text: &'a str, what: &str, format: i64) -> Result<Self> {
        if text.len() > MOST_BYTES {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("a {what} may have at most {MOST_BYTES} bytes"),
            ));
        }
        // The format comes first: a later one may have keys that would look like mistakes.
        let Versioned { format: found } = Self(text).deserialize()?;
        if *found.get_ref() != format {
            let message = format!("this release reads {what} format {format}, not {}", found.get_ref());
            return Err(Self(text).place(found.span().start, Error::new(ErrorKind::Unsupported, message)));
        }
        Ok(Self(text))
    }

    pub fn place(self, offset: usize, error: Error) -> Error {
        error.on_line(1 + self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count())
    }

    pub fn deserialize<T: serde::de::DeserializeOwned>(self) -> Result<T> {
        toml::from_str(self.0).map_err(|error| {
            self.place(
                error.span().map_or(0, |span| span.start),
                Error::new(ErrorKind::Syntax, error.message()),
            )
        })
    }

    pub fn mistake<T>(self, value: &Spanned<T>, message: impl Into<String>) -> Error {
        self.place(value.span().start, Error::new(ErrorKind::Syntax, message))
    }

    /// In `mistake`, `{}` stands for the value.
    pub fn require<T: ToString>(self, holds: bool, value: &Spanned<T>, mistake: &str) -> Result<()> {
        if holds {
            Ok(())
        } else {
            Err(self.mistake(value, mistake.replace("{}", &value.get_ref().to_string())))
        }
    }

    pub fn parsed<T>(self, text: &Spanned<String>, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
        parse(text.get_ref()).map_err(|error| self.place(text.span().start, error))
    }
}
