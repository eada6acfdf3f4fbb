//! A `gvas.toml` may call a struct by the name that an earlier release gave it in Rust. This works those names out.

use super::names::{TYPES, camel_case};
use crate::generate::shapes::Shapes;
use crate::generate::shapes::model::{Id, RecordMember, Shape};
use std::collections::HashMap;

pub(super) struct EarlierNames {
    pub names: HashMap<Id, String>,
    /// How many types have wanted each name. The second got a 2 after it.
    wanted: HashMap<String, usize>,
}

impl EarlierNames {
    pub fn of_the_classes(shapes: &Shapes) -> Self {
        let wanted = TYPES.split_whitespace().map(|name| (name.to_owned(), 1)).collect();
        let mut earlier = Self { names: HashMap::new(), wanted };
        for (_, id) in shapes.classes() {
            let class = shapes.record(id).short_name().unwrap_or_default();
            earlier.name(id, class.strip_suffix("_C").unwrap_or(class));
        }
        earlier
    }

    /// The structs must come in the order in which the save classes reach them.
    pub fn meet(&mut self, shapes: &Shapes, id: Id, owner: Id, field: &RecordMember, side: &str) {
        let record = shapes.record(id);
        let owner = self.names.get(&owner).map_or("", String::as_str);
        let name = match (record.short_name(), Vec::from_iter(&record.layouts).as_slice()) {
            (Some(name), _) => name.to_owned(),
            (_, [layout]) => layout.to_string(),
            _ if matches!(field.shape, Shape::Blob(_)) => format!("{owner} {}", field.stem()),
            _ => format!("{} {side}", field.stem()),
        };
        self.name(id, &name);
    }

    fn name(&mut self, id: Id, name: &str) {
        let name = camel_case(name, "struct");
        let count = self.wanted.entry(name.clone()).or_default();
        *count += 1;
        self.names.insert(id, if *count == 1 { name } else { format!("{name}{count}") });
    }
}
