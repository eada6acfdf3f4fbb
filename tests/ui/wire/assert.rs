use gvas_runtime::Wire;

#[derive(Wire)]
struct Range {
    #[gvas(assert = low <= high)]
    low: u8,
    #[gvas(assert = "*high > 0")]
    high: u8,
}

#[derive(Wire)]
struct NotABool {
    #[gvas(assert = *version)]
    version: u8,
}

fn main() {}
