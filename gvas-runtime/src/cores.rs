//! Spreads work over the processor's cores.
//!
//! A caller cuts its work into pieces by the data alone, so no result depends on how many cores there are. Where no
//! thread can be started, as in WebAssembly, the calling thread does all the pieces.

use crate::error::Result;
use crate::memory;
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Builder, Scope, ScopedJoinHandle};

/// Enough for a tree of the default depth in a debug build. Only what is used takes memory.
const STACK_BYTES: usize = 16 << 20;

/// How much of a `whole` each piece takes. There are enough pieces to keep many cores busy, unless they would be too small.
pub(crate) fn piece_size(whole: usize, smallest: usize) -> usize {
    const MOST_PIECES: usize = 16;
    whole.div_ceil(MOST_PIECES).max(smallest)
}

/// Places for the pieces to put their results in. Joining a vector from each piece would hold the results twice.
pub(crate) fn empty_slots<T>(count: usize) -> Result<Vec<Option<T>>> {
    let mut slots = Vec::new();
    memory::reserve(&mut slots, count)?;
    slots.resize_with(count, || None);
    Ok(slots)
}

/// The results, once every slot has one. They stay in the memory of the slots.
pub(crate) fn filled<T>(slots: Vec<Option<T>>) -> Vec<T> {
    slots.into_iter().map_while(|slot| slot).collect()
}

/// What `work` makes of each piece, in the order of the pieces.
pub(crate) fn map<T: Send, R: Send>(
    pieces: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let threads = if pieces.len() > 1 { count().min(pieces.len()) } else { 1 };
    let waiting = Mutex::new(pieces.enumerate());
    let take_turns = || {
        let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
        std::iter::from_fn(next).map(|(position, piece)| (position, work(piece))).collect::<Vec<_>>()
    };
    let mut results = thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads).filter_map(|_| start(scope, take_turns)).collect();
        let mut results = take_turns();
        results.extend(helpers.into_iter().flat_map(finish));
        results
    });
    results.sort_unstable_by_key(|(position, _)| *position);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Runs `here` on this thread, and `beside` on another if the work is large enough to pay for one.
pub(crate) fn both<A, B: Send>(
    is_large: bool,
    here: impl FnOnce() -> A,
    beside: impl Fn() -> B + Sync,
) -> (A, B) {
    thread::scope(|scope| {
        let helper = (is_large && count() > 1).then(|| start(scope, &beside)).flatten();
        let first = here();
        (first, helper.map_or_else(&beside, finish))
    })
}

/// Runs two pieces of work at once, and returns both results. Where there is one core or no thread can be started, as in
/// WebAssembly, it runs one after the other.
///
/// ```
/// assert_eq!(gvas_runtime::side_by_side(|| 1 + 1, || "two"), (2, "two"));
/// ```
pub fn side_by_side<A, B: Send>(here: impl FnOnce() -> A, beside: impl Fn() -> B + Sync) -> (A, B) {
    both(true, here, beside)
}

fn count() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

fn start<'scope, R: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> R + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, R>> {
    Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok()
}

fn finish<R>(helper: ScopedJoinHandle<'_, R>) -> R {
    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
