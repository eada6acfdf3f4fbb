use gvas_runtime::Wire;

#[derive(Wire)]
struct Stats {
    #[gvas(flag = u8, peek(next: u8), when = next > 1)]
    mana: Option<i32>,
    #[gvas(flag = u8, trailing)]
    luck: Option<i32>,
}

fn main() {}
