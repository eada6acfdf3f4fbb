use gvas_runtime::Wire;

#[derive(Wire)]
struct File {
    #[gvas(chunk = b"TOO LONG")]
    long: u8,
    #[gvas(chunk = b"HEAD", magic = b"HEAD")]
    twice: u8,
}

fn main() {}
