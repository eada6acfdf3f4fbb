use gvas_runtime::{Rest, Tagged};

#[derive(Tagged)]
struct NoPolicy {
    count: i32,
}

#[derive(Tagged)]
#[gvas(read_only)]
struct TwoPolicies {
    #[gvas(rest)]
    rest: Rest,
}

#[derive(Tagged)]
struct BadRests {
    #[gvas(rest, name = "Rest")]
    first: Rest,
    #[gvas(rest)]
    second: Vec<u8>,
}

// A type with a mistake can still be used, so that the mistake is reported once.
#[derive(Tagged)]
#[gvas(read_only)]
struct User {
    inner: Vec<NoPolicy>,
}

fn main() {}
