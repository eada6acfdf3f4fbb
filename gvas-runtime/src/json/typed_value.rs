//! One value as JSON with a types table of its own, so that a save which has no such types can take it.

use super::adapter::Levels;
use super::import::{Importer, parse};
use super::table;
use crate::catalog::{Catalog, Collected, Collector, Place};
use crate::error::Result;
use crate::limits::Limits;
use crate::property::{Value, ValueLayout};
use crate::save::Codec;
use crate::version::Versions;
use std::marker::PhantomData;

pub(crate) use super::table::{Table, TagEntry};

/// The structs in a value that stands alone have these names in its table.
fn place_in(catalog: &mut Catalog, layout: ValueLayout) -> Place {
    Place { layout, scopes: ["key", "value"].map(|name| catalog.add_scope_of(name)) }
}

pub(super) fn collect_alone(value: &Value) -> (Collected, Place) {
    let mut collector = Collector::default();
    let place = place_in(&mut collector.catalog, value.layout());
    collector.value(value, place);
    (collector.finish(), place)
}

/// The table that goes with the value's [`Plain`](super::Plain) form. It is empty if the value holds no property.
pub(crate) fn types_of(value: &Value) -> Table {
    if value.contents().is_empty() {
        return Table::new();
    }
    table::of(&collect_alone(value).0.catalog)
}

pub(crate) struct TypedValue<'a> {
    pub json: &'a str,
    pub types: &'a Table,
}

impl TypedValue<'_> {
    pub fn read(
        &self,
        layout: ValueLayout,
        versions: &Versions,
        limits: Limits,
        codec: &Codec,
    ) -> Result<Value> {
        let mut catalog = table::catalog(self.types.clone(), versions, limits.depth, codec)?;
        let place = place_in(&mut catalog, layout);
        Importer::new(&catalog, versions, limits, codec).read(self.json, place)
    }
}

/// Any JSON, nested no deeper than the limit.
pub(crate) fn parse_as<'de, T: serde::Deserialize<'de>>(json: &'de str, limits: &Limits) -> Result<T> {
    parse(json, Levels(limits.json_depth), PhantomData)
}
