use gvas_runtime::Wire;

#[derive(Wire)]
struct Pet {
    names: Vec<String>,
}

fn main() {}
