use gvas_runtime::CustomVersion;

#[derive(CustomVersion)]
#[gvas(guid = "0A1B2C3D-00000001-00000002-00000003")]
enum MyGame {
    AddedMana = 1 + 2,
}

fn main() {}
