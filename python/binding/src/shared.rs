//! One document under a lock, which all its views share.
//!
//! No Python code runs while the lock is held, so a thread that has the lock never waits for one that wants it.

use crate::errors::{Failure, Outcome};
use gvas_runtime::Document;
use gvas_runtime::{Error, printable};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct Shared {
    document: Mutex<Document>,
    /// What errors and warnings name.
    pub file: Option<PathBuf>,
}

impl Shared {
    pub fn new(document: Document, file: Option<PathBuf>) -> Self {
        Self { document: Mutex::new(document), file }
    }

    /// For a caller that has released the GIL.
    pub fn lock(&self) -> MutexGuard<'_, Document> {
        self.document.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Locks this document and another, in an order that all threads agree on. The second is `None` if it is this one.
    pub fn lock_with<'a>(
        &'a self,
        other: &'a Self,
    ) -> (MutexGuard<'a, Document>, Option<MutexGuard<'a, Document>>) {
        match std::ptr::from_ref(self).cmp(&std::ptr::from_ref(other)) {
            std::cmp::Ordering::Equal => (self.lock(), None),
            std::cmp::Ordering::Less => (self.lock(), Some(other.lock())),
            std::cmp::Ordering::Greater => {
                let second = other.lock();
                (self.lock(), Some(second))
            }
        }
    }

    /// Runs what takes less time than handing the GIL over would.
    pub fn briefly<T>(&self, py: Python<'_>, work: impl FnOnce(&mut Document) -> Outcome<T>) -> Outcome<T> {
        let mut document = self.document.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        work(&mut document).map_err(|failure| self.in_file(failure))
    }

    /// Runs what may go through the whole save.
    pub fn at_length<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Document) -> Outcome<T> + Send,
    ) -> Outcome<T> {
        apart(py, || work(&mut self.lock())).map_err(|failure| self.in_file(failure))
    }

    pub fn in_file(&self, failure: Failure) -> Failure {
        match (failure, &self.file) {
            (Failure::Library(error), Some(file)) => error.in_file(file).into(),
            (failure, _) => failure,
        }
    }

    /// The texts of warnings, each with the file.
    pub fn warnings(&self, reasons: impl IntoIterator<Item = impl Display>) -> Vec<String> {
        let file = self
            .file
            .as_ref()
            .map(|file| format!("{}: ", printable(&file.to_string_lossy())))
            .unwrap_or_default();
        reasons.into_iter().map(|reason| format!("{file}{reason}")).collect()
    }
}

/// Runs `work` without the GIL. A Python thread may have too small a stack for the deepest save, so it gets its own.
pub fn apart<T: Send>(py: Python<'_>, work: impl FnOnce() -> Outcome<T> + Send) -> Outcome<T> {
    const STACK_BYTES: usize = 16 << 20;
    py.detach(|| {
        std::thread::scope(|scope| {
            let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            worker.map_err(Error::from)?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}
