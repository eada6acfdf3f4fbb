use gvas_runtime::Wire;
use gvas_runtime::wire::OtherChunk;

#[derive(Wire)]
struct File {
    #[gvas(other_chunks)]
    early: Option<Vec<OtherChunk>>,
    #[gvas(other_chunks)]
    bytes: Option<Vec<u8>>,
}

fn main() {}
