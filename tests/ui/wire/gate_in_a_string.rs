use gvas_runtime::Wire;

#[derive(Wire)]
struct Stats {
    #[gvas(since = "5.1")]
    mana: i32,
}

fn main() {}
