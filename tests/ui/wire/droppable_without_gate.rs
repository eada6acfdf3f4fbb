use gvas_runtime::Wire;

#[derive(Wire)]
struct Stats {
    #[gvas(droppable)]
    mana: i32,
}

fn main() {}
