use gvas_runtime::Wire;

#[derive(Wire)]
struct Door {
    id: usize,
    open: bool,
    key: Option<u8>,
}

#[derive(Wire)]
struct House {
    doors: Vec<Door>,
}

const _: gvas_runtime::wire::Layout = <Door as gvas_runtime::wire::Described>::LAYOUT;

fn main() {}
