use gvas_runtime::Wire;
use gvas_runtime::wire::OtherChunk;

#[derive(Wire)]
struct File {
    #[gvas(chunk = b"TOO LONG")]
    long: u8,
    #[gvas(chunk = b"HEAD", magic = b"HEAD")]
    twice: u8,
    #[gvas(other_chunks)]
    early: Option<Vec<OtherChunk>>,
    #[gvas(other_chunks)]
    bytes: Option<Vec<u8>>,
}

fn main() {}
