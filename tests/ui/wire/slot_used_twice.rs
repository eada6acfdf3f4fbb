use gvas_runtime::Wire;

#[derive(Wire)]
struct Columns {
    #[gvas(slot(rows: i32), counted_by = rows)]
    ids: Vec<u8>,
    #[gvas(counted_by = rows)]
    prices: Vec<i32>,
}

fn main() {}
