use gvas_runtime::CustomVersion;

#[derive(CustomVersion)]
#[gvas(guid = "0A1B2C3D-0001")]
enum MyGame {
    Initial,
}

fn main() {}
