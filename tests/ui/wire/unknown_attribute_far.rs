use gvas_runtime::Wire;

#[derive(Wire)]
struct Stats {
    #[gvas(little_endian)]
    mana: i32,
}

fn main() {}
