use gvas_runtime::Wire;

#[derive(Wire)]
struct Stats {
    spell: Spell,
}

struct Spell;

fn main() {}
