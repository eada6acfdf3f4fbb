use gvas_runtime::Wire;

#[derive(Wire)]
struct Page {
    #[gvas(starts_at = offset)]
    without_a_slot: u8,
    #[gvas(slot(end: u8, size: u8), ends_at = end, sized_by = size)]
    bounded_twice: u8,
    #[gvas(extents = places)]
    counted: Vec<u8>,
}

#[derive(Wire)]
struct Misplaced {
    #[gvas(references = u8)]
    first: u8,
}

fn main() {}
