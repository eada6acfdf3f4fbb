//! The lines of a generated module, laid out as `rustfmt` does by default.

use super::types::{can_hold, implies, length};
use crate::escape::printable;
use crate::generate::shapes::model::{Record, RecordMember, Shape};
use crate::guid::Guid;
use crate::property::PropertyType;
use std::collections::BTreeSet;

pub(super) const WIDTH: usize = 100;
/// `Default` cannot be derived for a longer array.
const LONGEST_DEFAULT_ARRAY: usize = 32;

#[derive(Default)]
pub(super) struct Lines(pub String);

impl Lines {
    pub fn line(&mut self, text: impl AsRef<str>) {
        self.0 += text.as_ref();
        self.0.push('\n');
    }

    /// `head` and `tail` on one line, or on two if only then they fit.
    pub fn wrapped(&mut self, head: &str, tail: &str) {
        let indent = head.len() - head.trim_start().len() + 4;
        if head.len() + 1 + tail.len() > WIDTH && indent + tail.len() <= WIDTH {
            self.line(format!("{head}\n{:indent$}{tail}", ""));
        } else {
            self.line(format!("{head} {tail}"));
        }
    }

    /// A `gvas` attribute with one item.
    pub fn attribute(&mut self, indent: &str, item: &str) {
        self.attribute_within(WIDTH - 1, indent, item);
    }

    /// There `rustfmt` allows one more column.
    pub fn attribute_of_a_variant(&mut self, item: &str) {
        self.attribute_within(WIDTH, "    ", item);
    }

    fn attribute_within(&mut self, width: usize, indent: &str, item: &str) {
        let line = format!("{indent}#[gvas({item})]");
        if line.chars().count() > width {
            self.line(format!("{indent}#[gvas(\n{indent}    {item}\n{indent})]"));
        } else {
            self.line(line);
        }
    }

    /// The doc comment and the derives of a struct.
    pub fn struct_head(&mut self, record: &Record, otherwise: &str, fields: &[RecordMember]) {
        self.line(match (&record.class, &record.type_name) {
            (Some(class), _) if class.is_empty() => {
                "\n/// A save that names no class.\n#[allow(dead_code)]".to_owned()
            }
            (Some(class), _) => format!("\n/// A save of the class {}.\n#[allow(dead_code)]", code(class)),
            (_, Some(name)) => format!("\n/// The struct {}.", code(name)),
            _ => format!("\n/// {otherwise}"),
        });
        let default = if derives_default(fields) { "Default, " } else { "" };
        self.line(format!("#[derive(Tagged, Clone, Debug, {default}PartialEq)]"));
    }

    /// The field `rest`, the closing brace, and what the struct implements by hand.
    pub fn struct_end(&mut self, name: &str, record: &Record, fields: &[RecordMember], idents: &[String]) {
        self.line("    /// Unknown properties, and the order and tags of all.\n    #[gvas(rest)]\n    pub rest: Rest,\n}");
        if let Some(class) = &record.class {
            self.line(format!(
                "\n#[allow(dead_code)]\nimpl {name} {{\n    /// The class that such a save names."
            ));
            self.wrapped("    pub const CLASS: &'static str =", &format!("{class:?};"));
            self.line("}");
        }
        if derives_default(fields) {
            return;
        }
        self.line(format!("\nimpl Default for {name} {{\n    fn default() -> Self {{\n        Self {{"));
        for (field, ident) in fields.iter().zip(idents) {
            let value = if length(field) > 1 {
                "std::array::from_fn(|_| Default::default())"
            } else {
                "Default::default()"
            };
            self.line(format!("            {ident}: {value},"));
        }
        self.line("            rest: Rest::default(),\n        }\n    }\n}");
    }
}

fn derives_default(fields: &[RecordMember]) -> bool {
    fields.iter().all(|field| length(field) <= LONGEST_DEFAULT_ARRAY)
}

/// The `use` lines. `used` has paths below the crate, and names at its root.
pub(super) fn imports(used: &BTreeSet<&str>) -> String {
    let (mut at_the_root, below): (BTreeSet<_>, BTreeSet<_>) =
        used.iter().copied().partition(|path| path.starts_with(char::is_uppercase));
    at_the_root.extend(["Rest", "Tagged"]);
    let lines: String = below.iter().map(|path| format!("use gvas_runtime::{path};\n")).collect();
    format!("\n{lines}use gvas_runtime::{{{}}};\n", Vec::from_iter(at_the_root).join(", "))
}

/// Text from a save inside a comment, where it can end neither the line nor the code span.
pub(super) fn code(text: &str) -> String {
    format!("`{}`", printable(if text.is_empty() { " " } else { text }).replace('`', "'"))
}

/// An attribute's item whose value is a string.
pub(super) fn item(name: &str, text: &str) -> String {
    format!("{name} = {text:?}")
}

/// What a new tag of this struct states.
pub(super) fn type_items(record: &Record) -> Vec<String> {
    let Some(type_name) = &record.type_name else { return Vec::new() };
    let package = record.package.iter().map(|package| item("package", package));
    let guid = (record.guid != Guid::ZERO).then(|| item("guid", &record.guid.to_string()));
    [item("type_name", type_name)].into_iter().chain(package).chain(guid).collect()
}

/// The `property_type` that a new tag needs, if there is one that the attribute can spell.
pub(super) fn stated_type(field: &RecordMember) -> Option<String> {
    let ty = field.sorted_types().into_iter().find(|ty| can_hold(&field.shape, ty))?;
    let varies = field.shape == Shape::Dynamic && field.types.len() > 1;
    spelt(ty).filter(|_| !varies && !implies(&field.shape, ty))
}

/// A type as an attribute has it, if that reads back as the same type.
pub(super) fn spelt(ty: &PropertyType) -> Option<String> {
    let text = ty.to_string();
    (ty.name.ends_with("Property") && text.parse::<PropertyType>().is_ok_and(|parsed| parsed == *ty))
        .then_some(text)
}
