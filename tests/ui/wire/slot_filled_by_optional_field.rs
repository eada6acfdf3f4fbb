use gvas_runtime::Wire;

#[derive(Wire)]
struct Blob {
    #[gvas(slot(size: i32))]
    id: u8,
    #[gvas(flag = u8, sized_by = size)]
    body: Option<i32>,
}

fn main() {}
