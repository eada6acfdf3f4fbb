use gvas_runtime::Wire;
use gvas_runtime::version::Ue4;

#[derive(Wire)]
struct Undeclared {
    #[gvas(within = size)]
    body: u8,
}

#[derive(Wire)]
struct Interrupted {
    #[gvas(slot(size: i32), within = size)]
    first: u8,
    between: u8,
    #[gvas(within = size)]
    second: u8,
}

#[derive(Wire)]
struct Governing {
    #[gvas(slot(size: i32), within = size, version = Ue4)]
    version: i32,
}

#[derive(Wire)]
#[gvas(context(kind: u8 since Ue4::FtextHistory))]
struct NoSlot {
    #[gvas(i32_until = Ue4::FtextHistory)]
    size: i64,
}

fn main() {}
