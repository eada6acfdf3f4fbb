use gvas_runtime::Wire;

#[derive(Wire)]
struct HeadsComeLater {
    #[gvas(parallel_to = heads)]
    data: Vec<u8>,
    heads: Vec<u8>,
}

#[derive(Wire)]
struct NoSequence {
    head: u8,
    #[gvas(parallel_to = head)]
    data: Vec<u8>,
}

#[derive(Wire)]
struct TwoContexts {
    heads: Vec<u8>,
    #[gvas(parallel_to = heads, pass = 1, pass_last = 2)]
    data: Vec<u8>,
    #[gvas(parallel_to = heads)]
    more: Vec<u8>,
}

#[derive(Wire)]
struct Last {
    #[gvas(pass_last = true)]
    only_the_last: Vec<u8>,
    #[gvas(pass = false, pass_last = true)]
    single: u8,
    #[gvas(pass = false, pass_last = true, rest)]
    uncounted: Vec<u8>,
}

fn main() {}
