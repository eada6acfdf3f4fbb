use gvas_runtime::Wire;

#[derive(Wire)]
#[gvas(context(level: u8))]
struct Spell;

#[derive(Wire)]
struct Stats {
    #[gvas(pass = *level)]
    spell: Spell,
    level: u8,
}

fn main() {}
