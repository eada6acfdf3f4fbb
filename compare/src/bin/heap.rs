//! The peak heap of a read, beside the last release's.

use gvas_codec::samples::Sample;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn peak<T>(read: impl FnOnce() -> T) -> usize {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let _tree = read();
    HEAP.peak_usage() - before
}

fn main() {
    println!("| File | Bytes | Release |\n|---|--:|--:|");
    for Sample { name, payload, .. } in Sample::all() {
        let current = peak(|| current::Save::from_bytes(&payload).unwrap());
        let released = peak(|| released::Save::from_bytes(&payload).unwrap());
        println!("| {name} | {current} | {released} |");
    }
}
