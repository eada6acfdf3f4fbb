use gvas_runtime::Wire;

#[derive(Wire)]
#[gvas(context(kind: u8 if true))]
struct Record {
    #[gvas(slot(size: u8, total: u8), sized_by = total - size, rest)]
    first: Vec<u8>,
    #[gvas(sized_by = size, rest)]
    second: Vec<u8>,
}

fn main() {}
