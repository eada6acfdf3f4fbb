use gvas_runtime::Wire;

#[derive(Wire)]
struct Grid {
    #[gvas(len = 2)]
    not_a_sequence: u8,
    #[gvas(len = *width)]
    before_its_width: Vec<u8>,
    width: u8,
    #[gvas(len = *width, count = u8)]
    counted_twice: Vec<u8>,
    #[gvas(len = "*width")]
    quoted: Vec<u8>,
}

fn main() {}
