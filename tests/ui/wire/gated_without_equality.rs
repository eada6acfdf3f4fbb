use gvas_runtime::Wire;
use gvas_runtime::version::Ue5;

#[derive(Wire)]
struct Stats {
    #[gvas(since = Ue5::LargeWorldCoordinates)]
    spell: Spell,
}

#[derive(Wire, Default)]
struct Spell(u8);

fn main() {}
