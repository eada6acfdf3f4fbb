use gvas_runtime::Tagged;

#[derive(Tagged)]
#[gvas(read_only)]
struct Names {
    max_hp: i32,
    #[gvas(name = "MAXHP")]
    health: i32,
    none: bool,
}

#[derive(Tagged)]
#[gvas(read_only)]
struct Unnamed(i32);

#[derive(Tagged)]
#[gvas(read_only, package = "/Game/S_Item", guid = "1234")]
struct NoTypeName {}

fn main() {}
