//! The heap that a tree holds, beside the last release's.

use gvas_codec::samples::Sample;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn held<T>(read: impl FnOnce() -> T) -> usize {
    let before = HEAP.current_usage();
    let _tree = read();
    HEAP.current_usage() - before
}

fn main() {
    println!("| File | Bytes | Release |\n|---|--:|--:|");
    for Sample { name, payload, .. } in Sample::all() {
        let current = held(|| current::Save::from_bytes(&payload).unwrap());
        let released = held(|| released::Save::from_bytes(&payload).unwrap());
        println!("| {name} | {current} | {released} |");
    }
}
