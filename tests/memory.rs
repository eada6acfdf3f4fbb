//! The tree is dropped by code of its own, which must free all of it. This is alone in its binary,
//! because it counts every allocation in the process.

use gvas_codec::world::world;
use gvas_codec::{corpus, saves_in, workspace};
use gvas_runtime::Save;
use gvas_runtime::version::EngineRelease;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn frees_all(file: &[u8]) -> bool {
    let before = HEAP.current_usage();
    if let Ok(mut save) = Save::from_bytes(file) {
        save.expand();
    }
    HEAP.current_usage() == before
}

#[test]
fn a_dropped_save_leaves_nothing_behind() {
    let folders = [workspace("fixtures"), workspace("tests/cases")].into_iter().chain(corpus());
    let files = folders.flat_map(|folder| saves_in(&folder)).map(|name| std::fs::read(name).unwrap());
    let worlds =
        [EngineRelease::V4_27, EngineRelease::V5_4].map(|release| world(release, 50).to_bytes().unwrap());
    for (number, file) in files.chain(worlds).enumerate() {
        // The test harness may allocate meanwhile, but a leak shows every time.
        assert!((0..3).any(|_| frees_all(&file)), "save {number}");
    }
}
