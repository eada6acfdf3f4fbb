//! Trying one reading after another.
//!
//! Where attempts lie inside each other, their number could grow exponentially. So each failed attempt is charged the
//! bytes that it read, and the reader gives up once those are many times its input.

use super::Reader;
use super::reader::Span;
use super::trace::Level;
use crate::error::{Error, ErrorKind, Result};

/// The failed attempts may read so many times the input.
const MOST_TIMES_THE_INPUT: usize = 64;

/// What an attempt is charged for its error, so that one which fails at once is not free.
const COST_OF_AN_ERROR: usize = 16;

/// A short input is allowed as many attempts as one of this size.
const SHORTEST_INPUT: usize = 256;

impl Reader<'_> {
    /// Runs `read`. If that fails, the reader goes back to where it was.
    ///
    /// The failed attempts together may read 64 times the input. Past that the error has the kind
    /// [`Limit`](ErrorKind::Limit), which is no reason to try something else.
    ///
    /// ```
    /// use gvas_runtime::version::{EngineRelease, Versions};
    /// use gvas_runtime::wire::{Reader, Wire};
    ///
    /// let versions = Versions::for_release(EngineRelease::V5_4);
    /// let mut reader = Reader::new(&[7, 0, 9], &versions);
    /// assert!(reader.attempt(|reader| <(u16, u16)>::read(reader, ())).is_err());
    /// assert_eq!(<(u16, u8)>::read(&mut reader, ())?, (7, 9));
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (input, window) = self.input_and_window();
        if self.scope.wasted / MOST_TIMES_THE_INPUT > input.len().max(SHORTEST_INPUT) {
            let message = format!(
                "the readings that did not fit exceed the limit of {MOST_TIMES_THE_INPUT} times the input"
            );
            return Err(self.error(ErrorKind::Limit, message));
        }
        let (notices, checksums) = (self.scope.notices.len(), self.scope.checksums);
        let had_a_payload = self.scope.payload.is_some();
        let level = Level::of(self);
        let outcome = read(self);
        if outcome.is_err() {
            self.scope.wasted += self.index().saturating_sub(window.start) + COST_OF_AN_ERROR;
            self.scope.notices.truncate(notices);
            self.scope.checksums = checksums;
            self.scope.payload.take_if(|_| !had_a_payload);
            self.set_window(window);
            level.leave(self);
        }
        outcome
    }

    /// Makes an [`attempt`](Self::attempt) with each choice, until `read` takes all the remaining bytes. If it never does,
    /// the error is that of the attempt which came furthest.
    pub fn first_fit<C, T>(
        &mut self,
        choices: impl IntoIterator<Item = C>,
        mut read: impl FnMut(&mut Self, C) -> Result<T>,
    ) -> Result<T> {
        let (mut furthest, mut its_marks) = (None::<Error>, None);
        let first_mark = self.scope.trace.as_ref().map_or(0, |trace| trace.marks.len());
        for choice in choices {
            let mut marks = None;
            let outcome = self.attempt(|reader| {
                let all = Span::enter(reader, Some(reader.rest().len()))?;
                let outcome = read(reader, choice).and_then(|value| all.leave(reader).map(|()| value));
                marks = reader
                    .scope
                    .trace
                    .as_mut()
                    .filter(|_| outcome.is_err())
                    .map(|trace| trace.take_from(first_mark));
                outcome
            });
            match outcome {
                Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
                Err(error) if furthest.as_ref().is_some_and(|earlier| earlier.offset() >= error.offset()) => {
                }
                Err(error) => (furthest, its_marks) = (Some(error), marks),
                Ok(value) => return Ok(value),
            }
        }
        if let Some((trace, marks)) = self.scope.trace.as_mut().zip(its_marks) {
            trace.put_back(first_mark, marks);
        }
        Err(furthest
            .unwrap_or_else(|| self.error(ErrorKind::Malformed, "there is no way to read these bytes")))
    }
}

/// Reads the rest of a struct without its `Option` of this name, and then with it.
pub fn read_both_ways<'a, T>(
    reader: &mut Reader<'a>,
    name: &str,
    mut read: impl FnMut(&mut Reader<'a>, bool) -> Result<T>,
) -> Result<T> {
    let mut stops = [None; 2];
    let outcome = reader.first_fit([false, true], |reader, is_present| {
        let outcome = read(reader, is_present);
        stops[usize::from(is_present)] =
            outcome.as_ref().map_or_else(Error::offset, |_| Some(reader.position()));
        outcome
    });
    outcome.map_err(|error| match stops {
        [Some(without), Some(with)] => error.with_hint(format_args!(
            "reading stops at {without:#x} without `{name}`, and at {with:#x} with it"
        )),
        _ => error,
    })
}
