use gvas_runtime::Wire;
use gvas_runtime::wire::NameTable;

#[derive(Wire)]
struct Names {
    #[gvas(names = Indexes)]
    not_a_table: Vec<String>,
    #[gvas(names = Indexes, trailing)]
    second_and_optional: Option<NameTable>,
}

#[derive(Wire)]
struct ReadAhead {
    #[gvas(slot(names_at: u8))]
    first: u8,
    #[gvas(names = Indexes, starts_at = names_at, magic = b"N")]
    names: NameTable,
}

#[derive(Wire)]
struct NotVersions {
    #[gvas(governs)]
    version: u8,
}

fn main() {}
