use gvas_runtime::Wire;
use gvas_runtime::version::Ue4;

#[derive(Wire)]
struct NoNumber {
    #[gvas(version = Ue4)]
    version: String,
}

#[derive(Wire)]
struct NoVersion {
    #[gvas(version = String)]
    version: i32,
}

#[derive(Wire)]
struct NoSize {
    #[gvas(governed_later)]
    body: u8,
    #[gvas(version = Ue4)]
    version: i32,
}

#[derive(Wire)]
struct NothingGoverns {
    #[gvas(slot(size: i32), within = size, governed_later)]
    body: u8,
}

#[derive(Wire)]
struct HalfASize {
    #[gvas(slot(size: i32), within = size, governed_later)]
    body: u8,
    #[gvas(within = size)]
    more: u8,
    #[gvas(version = Ue4)]
    version: i32,
}

#[derive(Wire)]
struct NotInARow {
    #[gvas(slot(first: i32), within = first, governed_later)]
    body: u8,
    between: u8,
    #[gvas(slot(second: i32), within = second, governed_later)]
    more: u8,
    #[gvas(version = Ue4)]
    version: i32,
}

fn main() {}
