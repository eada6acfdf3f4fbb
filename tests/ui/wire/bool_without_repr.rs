use gvas_runtime::Wire;

#[derive(Wire)]
struct Door {
    open: bool,
}

fn main() {}
