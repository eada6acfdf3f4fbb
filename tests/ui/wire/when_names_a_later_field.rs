use gvas_runtime::Wire;

#[derive(Wire)]
struct Stats {
    #[gvas(when = *level > 1)]
    mana: Option<i32>,
    level: u8,
}

fn main() {}
