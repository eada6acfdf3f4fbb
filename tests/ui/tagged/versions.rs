use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Rest, Tagged};

#[derive(Tagged)]
struct Pal {
    #[gvas(earlier_types = ["IntProperty"])]
    level: i32,
    #[gvas(expand)]
    blob: i32,
    #[gvas(rest)]
    rest: Rest,
}

#[derive(Tagged)]
#[gvas(deny_unknown, keep_misfits)]
struct Player {
    #[gvas(earlier_types = [("Int", EngineRelease::V5_1)])]
    exp: i64,
    #[gvas(rest)]
    rest: Rest,
}

fn main() {
    let _ = EngineRelease::V5_1;
}
