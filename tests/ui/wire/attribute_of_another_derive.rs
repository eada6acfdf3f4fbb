use gvas_runtime::Wire;

#[derive(Wire)]
struct Stats {
    #[gvas(name = "Mana")]
    mana: i32,
}

fn main() {}
