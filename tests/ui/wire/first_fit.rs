use gvas_runtime::Wire;

#[derive(Wire)]
#[gvas(first_fit)]
enum Numbered {
    #[gvas(is = 1)]
    One(u8),
}

#[derive(Wire)]
struct AlwaysThere {
    #[gvas(first_fit)]
    value: u8,
}

#[derive(Wire)]
struct Twice {
    #[gvas(first_fit)]
    one: Option<u8>,
    #[gvas(first_fit)]
    other: Option<u16>,
    #[gvas(slot(size: u8), within = size)]
    sized: u8,
}

fn main() {}
