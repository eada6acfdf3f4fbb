use gvas_runtime::{Rest, Tagged};

#[derive(Tagged)]
#[gvas(read_only)]
struct Player {
    gold: i32,
    #[gvas(alias = "gold")]
    money: i32,
    #[gvas(skip, name = "Cache")]
    cache: i32,
    #[gvas(flatten)]
    base: Option<Base>,
    #[gvas(convert, with = level)]
    level: i32,
}

#[derive(Tagged)]
struct Base {
    #[gvas(flatten)]
    number: i32,
    #[gvas(rest)]
    rest: Rest,
}

#[derive(Tagged)]
struct Health(#[gvas(default)] i32);

#[derive(Tagged)]
struct Pair(i32, i32);

fn main() {}
