use gvas_runtime::Wire;

#[derive(Wire)]
struct Stats {
    level: u8,
    #[gvas(when = "level > 1")]
    mana: Option<i32>,
}

fn main() {}
