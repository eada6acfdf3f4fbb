use gvas_runtime::CustomVersion;
use gvas_runtime::version::EngineRelease;

#[derive(CustomVersion)]
#[gvas(guid = "0A1B2C3D-00000001-00000002-00000003")]
enum MyGame {
    #[gvas(complete)]
    Initial,
    #[gvas(engine = EngineRelease::V5_2)]
    Ported,
}

fn main() {}
