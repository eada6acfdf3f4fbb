use gvas_runtime::Wire;

#[derive(Wire)]
struct Stats {
    #[gvas(since = Patch::Second)]
    mana: i32,
}

enum Patch {
    Second,
}

fn main() {}
