use gvas_runtime::Tagged;

#[derive(Tagged)]
enum Mood {
    Calm,
    #[gvas(name = "CALM")]
    Quiet,
    Angry(u8),
    #[gvas(other)]
    Unknown,
    #[gvas(other)]
    Other(String),
}

fn main() {}
