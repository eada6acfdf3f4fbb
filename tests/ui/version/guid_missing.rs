use gvas_runtime::CustomVersion;

#[derive(CustomVersion)]
enum MyGame {
    Initial,
}

fn main() {}
