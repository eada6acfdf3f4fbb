use gvas_runtime::Tagged;

#[derive(Tagged)]
#[gvas(read_only)]
struct Misspelt {
    #[gvas(nmae = "A")]
    a: i32,
    #[gvas(repr = u8)]
    b: bool,
    #[gvas(type_name = "C")]
    c: i32,
    #[gvas(name = "D", name = "E")]
    d: i32,
}

#[derive(Tagged)]
#[gvas(read_only)]
struct Inconsistent {
    #[gvas(droppable)]
    a: i32,
    #[gvas(default = 1)]
    b: Option<i32>,
    #[gvas(property_type = "Array(Name")]
    c: Vec<String>,
}

fn main() {}
