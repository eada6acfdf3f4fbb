use gvas_runtime::Wire;

#[derive(Wire)]
struct Log {
    #[gvas(trailing)]
    not_an_option: u8,
    #[gvas(trailing, flag = u8)]
    decided_twice: Option<u8>,
    #[gvas(slot(size: u8), sized_by = size, leaving = 4)]
    bounded_twice: u8,
}

fn main() {}
