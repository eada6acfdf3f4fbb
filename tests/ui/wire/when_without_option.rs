use gvas_runtime::Wire;

#[derive(Wire)]
struct Stats {
    level: u8,
    #[gvas(when = *level > 1)]
    mana: i32,
}

fn main() {}
