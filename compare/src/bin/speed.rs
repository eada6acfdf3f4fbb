//! The time of reading and writing, as a multiple of the last release's.

use gvas_codec::samples::Sample;
use std::hint::black_box;
use std::time::Instant;

const TURNS: usize = 41;
/// Each turn works through at least this many bytes, so that a small save is timed as well as a large one.
const BYTES_IN_A_TURN: usize = 30_000_000;

/// The seconds that `work` takes on `calls` inputs. Making the inputs is not timed.
fn seconds<I, O>(calls: usize, input: impl Fn() -> I, work: impl Fn(&I) -> O) -> f64 {
    let time_one_call = || {
        let input = input();
        let start = Instant::now();
        drop(black_box(work(&input)));
        start.elapsed().as_secs_f64()
    };
    // The first call pays for the heap that the other side left behind.
    time_one_call();
    (0..calls).map(|_| time_one_call()).sum()
}

/// The two sides take turns, because a shared machine's speed can halve within seconds.
fn median_ratio(current: impl Fn() -> f64, released: impl Fn() -> f64) -> f64 {
    let mut ratios: Vec<_> = (0..TURNS).map(|_| current() / released()).collect();
    ratios.sort_by(f64::total_cmp);
    ratios[TURNS / 2]
}

fn main() {
    println!("| File | Read | Write | First write |\n|---|--:|--:|--:|");
    for Sample { name, payload, .. } in Sample::all() {
        let calls = BYTES_IN_A_TURN.div_ceil(payload.len());
        let read_current = || current::Save::from_bytes(&payload).unwrap();
        let read_released = || released::Save::from_bytes(&payload).unwrap();
        let read = median_ratio(
            || seconds(calls, || (), |()| read_current()),
            || seconds(calls, || (), |()| read_released()),
        );
        let first_write = median_ratio(
            || seconds(calls, read_current, |save| save.to_bytes().unwrap()),
            || seconds(calls, read_released, |save| save.to_bytes().unwrap()),
        );
        let current_save = read_current();
        let released_save = read_released();
        let write = median_ratio(
            || seconds(calls, || (), |()| current_save.to_bytes().unwrap()),
            || seconds(calls, || (), |()| released_save.to_bytes().unwrap()),
        );
        println!("| {name} | {read:.2} | {write:.2} | {first_write:.2} |");
    }
}
