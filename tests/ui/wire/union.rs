use gvas_runtime::Wire;

#[derive(Wire)]
union Number {
    whole: i32,
    real: f32,
}

fn main() {}
