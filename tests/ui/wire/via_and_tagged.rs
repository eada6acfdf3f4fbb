use gvas_runtime::Wire;

#[derive(Clone)]
struct Level;

#[derive(Wire)]
struct NoConversion {
    #[gvas(via = u8)]
    level: Level,
}

#[derive(Wire)]
struct NotTagged {
    #[gvas(tagged)]
    stats: u8,
}

#[derive(Wire)]
struct TwoContexts {
    #[gvas(tagged, pass = 1)]
    stats: u8,
}

fn main() {}
