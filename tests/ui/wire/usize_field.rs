use gvas_runtime::Wire;

#[derive(Wire)]
struct Door {
    id: usize,
}

fn main() {}
