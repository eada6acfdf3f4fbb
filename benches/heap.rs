//! The heap that each library's tree holds. The peak is not taken, since it would count the room that the reader
//! asks for and never touches. It is a program of its own, because counting allocations would slow the timed
//! benchmarks, and the peers more than this crate.

mod peers;

use gvas_codec::samples::Sample;
use gvas_runtime::Codec;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn held<T>(read: impl FnOnce() -> Option<T>) -> Option<usize> {
    let before = HEAP.current_usage();
    read().map(|_tree| HEAP.current_usage() - before)
}

fn main() {
    // The peers leave byte arrays as they are.
    let codec = Codec::built_in().keeping_byte_arrays();
    println!("| File | Opaque | Heap / payload | uesave | gvas |\n|---|--:|--:|--:|--:|");
    for sample in Sample::all() {
        let peers = peers::Peers::new(&sample);
        let sizes = [
            held(|| codec.from_bytes(&sample.payload).ok()),
            held(|| Some(peers.uesave())),
            held(|| peers.gvas()),
        ];
        let shares = sizes.map(|size| {
            size.map_or_else(
                || "-".to_owned(),
                |size| format!("{:.2}", size as f64 / sample.payload.len() as f64),
            )
        });
        println!("| {} | {:.0}% | {} |", sample.name, sample.opaque_share * 100.0, shares.join(" | "));
    }
}
