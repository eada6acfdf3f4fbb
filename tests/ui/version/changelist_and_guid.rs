use gvas_runtime::CustomVersion;

#[derive(CustomVersion)]
#[gvas(changelist, guid = "0A1B2C3D-00000001-00000002-00000003")]
enum Build {
    First = 1,
}

fn main() {}
