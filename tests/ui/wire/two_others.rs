use gvas_runtime::Wire;

#[derive(Wire)]
#[gvas(tag = u8)]
enum Shape {
    #[gvas(other)]
    Unknown(u8),
    #[gvas(other)]
    Reserved(u8),
}

fn main() {}
