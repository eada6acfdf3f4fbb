use gvas_runtime::Wire;

#[derive(Wire)]
struct Stats {
    mana: Option<i32>,
}

fn main() {}
