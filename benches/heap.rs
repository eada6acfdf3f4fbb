//! Peak heap while reading, the input not counted. It is a program of its own, because counting
//! allocations would slow the timed benchmarks, and the peers more than this crate.

mod peers;

use gvas_codec::samples::Sample;
use gvas_runtime::Save;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn peak<T>(read: impl FnOnce() -> Option<T>) -> Option<usize> {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    read().map(|_tree| HEAP.peak_usage() - before)
}

fn main() {
    println!("| File | Opaque | Heap / payload | uesave | gvas |\n|---|--:|--:|--:|--:|");
    for sample in Sample::all() {
        let peers = peers::Peers::new(&sample);
        let peaks = [
            peak(|| Save::from_bytes(&sample.payload).ok()),
            peak(|| Some(peers.uesave())),
            peak(|| peers.gvas()),
        ];
        let shares = peaks.map(|peak| {
            peak.map_or_else(
                || "-".to_owned(),
                |peak| format!("{:.2}", peak as f64 / sample.payload.len() as f64),
            )
        });
        println!("| {} | {:.0}% | {} |", sample.name, sample.opaque_share * 100.0, shares.join(" | "));
    }
}
