use gvas_runtime::Wire;

#[derive(Wire)]
struct Stats {
    #[gvas(pass = true)]
    spell: Spell,
}

#[derive(Wire)]
#[gvas(context(level: u8))]
struct Spell;

fn main() {}
