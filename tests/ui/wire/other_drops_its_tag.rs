use gvas_runtime::Wire;

#[derive(Wire)]
#[gvas(tag = u8)]
enum Shape {
    #[gvas(other)]
    Unknown,
}

fn main() {}
