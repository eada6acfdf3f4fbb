//! Prints a version. The header's comments stay comments, whatever they hold.

use super::VersionTable;
use super::members::Enumerator;
use crate::escape::printable;

impl VersionTable {
    /// The text of a `schema/versions/*.toml` file.
    pub fn to_toml(&self) -> String {
        let row = |member: &Enumerator| {
            let remark = member.remark().map(|remark| format!("  # {remark}\n")).unwrap_or_default();
            format!("{remark}  {{ number = {}, name = \"{}\" }},\n", member.number, member.name)
        };
        let rows: String = self.members.iter().map(row).collect();
        format!(
            "format = 1\nname = \"{}\"\nguid = \"{}\"\nversions = [\n{rows}]\n",
            self.name,
            self.guid_text()
        )
    }

    /// An enum that derives [`CustomVersion`](derive@crate::CustomVersion), for a crate of one's own.
    pub fn to_rust(&self) -> String {
        let variant = |member: &Enumerator| {
            let remark = member.remark().map_or_else(|| ".".to_owned(), |remark| format!(": {remark}"));
            let variant = rust_name(&member.name).unwrap_or_default();
            format!("    /// `{}`{remark}\n    {variant} = {},\n", member.name, member.number)
        };
        let variants: String = self.members.iter().map(variant).collect();
        let name = &self.name;
        let ty = rust_name(&self.name).unwrap_or_default();
        let friendly = if ty == *name { String::new() } else { format!(", name = \"{name}\"") };
        format!(
            "/// The custom version `{name}`.\n\
             #[derive(gvas_runtime::CustomVersion, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]\n\
             #[gvas(guid = \"{}\"{friendly})]\n\
             pub enum {ty} {{\n{variants}}}\n",
            self.guid_text()
        )
    }

    fn guid_text(&self) -> String {
        self.guid.words().map(|word| format!("{word:08X}")).join("-")
    }
}

impl Enumerator {
    fn remark(&self) -> Option<String> {
        let aliases = if self.aliases.is_empty() {
            String::new()
        } else {
            format!("(also {})", self.aliases.join(", "))
        };
        Some(printable(format!("{} {aliases}", self.comment).trim()).into_owned())
            .filter(|remark| !remark.is_empty())
    }
}

/// `ADDED_MANA` and `Added_Mana` both become `AddedMana`, as they do in `cargo regenerate`.
pub fn rust_name(name: &str) -> Option<String> {
    let capitalized = |word: &str| {
        let (first, rest) = word.split_at(1);
        first.to_uppercase()
            + &if word.contains(char::is_lowercase) { rest.to_owned() } else { rest.to_lowercase() }
    };
    let name: String = name.split('_').filter(|word| !word.is_empty()).map(capitalized).collect();
    match name.as_bytes() {
        b"" | b"Self" => None,
        [b'0'..=b'9', ..] => Some(format!("V{name}")),
        _ => Some(name),
    }
}
