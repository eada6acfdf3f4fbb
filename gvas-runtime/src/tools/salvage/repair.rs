//! The state of one repair: the damaged stream, its copy, and what has been learnt and lost.

use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::path::{Path, Step, Warning};
use crate::property::TERMINATOR;
use crate::property::tag::before_an_inner_tag;
use crate::save::body::{BodyForm, ObjectHead, TRAILER};
use crate::save::{Front, Origin};
use crate::version::Versions;
use crate::warning_kind::WarningKind;
use crate::wire::support::{peek, too_deep};
use crate::wire::{self, Memory, Reader};
use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};

/// How many times over a stream may be searched. A crafted one could otherwise take quadratic time.
const PASSES: usize = 64;
/// The same bound would be too tight for a small file.
const LEAST_WORK: usize = 32 << 20;

#[derive(Default)]
pub struct Losses {
    pub dropped: Vec<Warning>,
    pub doubtful: Vec<Path>,
    pub warnings: Vec<Warning>,
}

/// The bytes that a value may take.
#[derive(Clone, Copy)]
pub struct Window {
    /// Nothing is read from here on.
    pub limit: usize,
    /// The value ends here at the latest, which is past `limit` if it is cut.
    pub end: usize,
    /// Whether it ends exactly there.
    pub is_exact: bool,
}

pub struct Repair<'a> {
    pub data: &'a [u8],
    /// What tells the inner tag of an array from a property.
    pub before_an_inner_tag: Option<Vec<u8>>,
    pub output: Vec<u8>,
    pub path: Vec<Step>,
    pub report: Losses,
    /// For each property's name, those of the properties that it has been seen in.
    pub parents: HashMap<&'a [u8], HashSet<&'a [u8]>>,
    /// The struct types that have been seen to be property lists.
    pub list_types: HashSet<String>,
    /// Where values start that are known to be broken, and not to be a game's own.
    pub broken: HashSet<usize>,
    versions: &'a Versions,
    limits: Limits,
    depth: usize,
    work_left: Cell<usize>,
    memory: RefCell<Memory>,
}

/// A point to go back to.
pub struct Mark([usize; 4]);

impl Window {
    pub fn is_whole(self) -> bool {
        self.is_exact && self.end == self.limit
    }

    /// The window of a value inside this one that ends at `end`.
    pub fn until(self, end: usize) -> Self {
        Self { limit: self.limit.min(end), end, is_exact: true }
    }
}

pub fn without_final_zeros(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}

/// Repairs the body that starts at `start`, and returns the whole stream.
pub fn body(
    payload: &[u8],
    start: usize,
    front: &Front,
    limits: &Limits,
    broken: HashSet<usize>,
) -> Result<(Vec<u8>, Losses)> {
    // Zeros at the end may be what a crash left, so no value that reaches into them is trusted.
    let data = without_final_zeros(payload);
    let lost_its_zero = data.ends_with(&TERMINATOR[..TERMINATOR.len() - 1]) && data.len() < payload.len();
    let mut repair = Repair {
        data: &payload[..data.len() + usize::from(lost_its_zero)],
        before_an_inner_tag: before_an_inner_tag(&front.versions),
        memory: RefCell::default(),
        output: payload[..start].to_vec(),
        path: Vec::new(),
        report: Losses::default(),
        parents: HashMap::new(),
        list_types: HashSet::new(),
        broken,
        versions: &front.versions,
        limits: *limits,
        depth: 0,
        work_left: Cell::new(payload.len().saturating_mul(PASSES).saturating_add(LEAST_WORK)),
    };
    let body_at = start + if front.own.has_length() { 4 } else { 0 };
    repair.output.resize(body_at, 0);
    let head = payload.get(body_at..).and_then(|body| ObjectHead::split_off(body, &front.versions));
    let head = head.map(|(head, _)| head).filter(|head| head.is_known()).unwrap_or_default();
    if front.body_form() != BodyForm::ListAlone {
        repair.output.extend(wire::to_bytes(&head, &front.versions)?);
    }
    let window = Window { limit: repair.data.len(), end: usize::MAX, is_exact: false };
    let end = repair.list(repair.output.len(), window, b"")?;
    repair.spend(0)?;
    let Repair { mut output, mut report, .. } = repair;

    let trailer = end.map_or(&TRAILER[..], |end| &payload[end..]);
    output.extend(trailer);
    // A bare list need not have a trailer at all.
    if trailer.len() < TRAILER.len() && !matches!(front.origin, Origin::BareList(_)) {
        output.extend(&TRAILER[trailer.len()..]);
        report.warnings.push(super::damage("the four bytes that end a save were cut, and are restored"));
    }
    if front.own.has_length() {
        let stated_end = body_at.saturating_add(peek::<u32>(&payload[start..]) as usize);
        let fits = end.is_some_and(|end| (end + TRAILER.len()..=payload.len()).contains(&stated_end));
        let length = output.len() - body_at - if fits { payload.len() - stated_end } else { 0 };
        output[start..body_at].copy_from_slice(&(length as u32).to_le_bytes());
        if end.is_some() && !fits {
            report.warnings.push(super::damage(format!(
                "the body's length was stated as {}, and is now {length}",
                stated_end - body_at
            )));
        }
    }
    Ok((output, report))
}

impl<'a> Repair<'a> {
    /// What can be read of a window from `at` on.
    pub fn bytes(&self, at: usize, window: Window) -> &'a [u8] {
        self.data.get(at..window.limit).unwrap_or_default()
    }

    /// Runs `read` on a reader that stands at `at`.
    pub fn read<T>(&self, at: usize, window: Window, read: impl FnOnce(&mut Reader<'a>) -> T) -> T {
        let limits = Limits { depth: self.limits.depth - self.depth, ..self.limits };
        let mut reader = Reader::new(&self.data[..window.limit], self.versions).with_limits(limits);
        reader.move_to(self.bytes(at, window));
        reader.with_memory(&mut self.memory.borrow_mut(), read)
    }

    pub fn copy(&mut self, from: usize, to: usize) {
        self.output.extend_from_slice(&self.data[from..to]);
    }

    /// Writes a size or a count at a place in the copy.
    pub fn patch(&mut self, at: usize, number: usize) {
        self.output[at..at + 4].copy_from_slice(&(number as u32).to_le_bytes());
    }

    /// Sets the size at `size_at` to that of the copy from `from` on.
    pub fn patch_size(&mut self, size_at: usize, from: usize) {
        self.patch(size_at, self.output.len() - from);
    }

    /// Accounts for looking at so many bytes.
    pub fn spend(&self, bytes: usize) -> Result<()> {
        self.work_left.set(self.work_left.get().saturating_sub(bytes));
        if self.work_left.get() > 0 {
            return Ok(());
        }
        let message =
            format!("the damage is too intricate: the search ends after {PASSES} passes over the data");
        Err(Error::new(ErrorKind::Limit, message))
    }

    /// Runs `repair` one level deeper, counted as the reader counts.
    pub fn nested<T>(&mut self, at: usize, repair: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= self.limits.depth {
            return Err(too_deep(&self.limits).at(at));
        }
        self.depth += 1;
        let outcome = repair(self);
        self.depth -= 1;
        outcome
    }

    pub fn within<T>(&mut self, step: Step, repair: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.path.push(step);
        let outcome = repair(self);
        self.path.pop();
        outcome
    }

    /// The current path. Deep ones cost work, which bounds the memory that the report takes.
    pub fn here(&self) -> Result<Path> {
        let text = |step: &Step| {
            if let Step::Name { name: text, .. } | Step::Key(text) = step { text.len() } else { 0 }
        };
        self.spend(self.path.iter().map(|step| size_of::<Step>() + text(step)).sum())?;
        Ok(Path::of(self.path.clone()))
    }

    pub fn lose(&mut self, offset: usize, size: Option<usize>, reason: impl Into<String>) -> Result<()> {
        let dropped = Warning::new(WarningKind::Dropped, self.here()?, reason);
        self.report.dropped.push(Warning { offset: Some(offset), size: size.unwrap_or(0), ..dropped });
        Ok(())
    }

    pub fn warn(&mut self, what: &str) -> Result<()> {
        self.report.warnings.push(Warning::new(WarningKind::Damage, self.here()?, what));
        Ok(())
    }

    pub fn mark(&self) -> Mark {
        let Losses { dropped, doubtful, warnings } = &self.report;
        Mark([self.output.len(), dropped.len(), doubtful.len(), warnings.len()])
    }

    pub fn undo(&mut self, Mark([output, dropped, doubtful, warnings]): &Mark) {
        self.output.truncate(*output);
        self.report.dropped.truncate(*dropped);
        self.report.doubtful.truncate(*doubtful);
        self.report.warnings.truncate(*warnings);
    }
}
