use super::{Status, miss};
use crate::help::with_paths;
use crate::preview::preview;
use crate::terminal::Out;
use crate::{inputs, sizes};
use anyhow::Result;
use gvas_runtime::property::{PropertyType, Tag};
use gvas_runtime::{Codec, Path, Properties, Save, Value, WarningKind};
use std::borrow::Borrow;
use std::io;
use std::path::PathBuf;

const EXAMPLES: &str = r#"Examples:
  gvas show Slot1.sav --depth 2
  gvas show Slot1.sav "Items[3]"
  gvas show Level.sav --sizes"#;

/// Print a save, or a part of it, as a tree
#[derive(clap::Args)]
#[command(after_help = with_paths(EXAMPLES))]
pub struct Show {
    file: PathBuf,
    /// Show only what this path matches
    property: Option<Path>,
    /// How many levels to show
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// How many elements of an array, set or map to show
    #[arg(long, value_name = "N", default_value_t = 10)]
    items: usize,
    /// Show the bytes under each node, largest first, to a depth of 3 unless one is given
    #[arg(long)]
    sizes: bool,
}

impl Show {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let path = self.property.clone().unwrap_or_default();
        let save = inputs::open_along(codec, &self.file, std::slice::from_ref(&path))?;
        if self.sizes {
            let sizes = save.sizes(&path, self.depth.unwrap_or(3), self.items);
            sizes::print(out, &sizes.map_err(|error| miss(error, &self.file, &save))?, self.items)?;
        } else if path.is_empty() {
            Tree { out, depth: self.depth.unwrap_or(usize::MAX), items: self.items }.whole(&save)?;
        } else {
            self.print_matches(out, &save, &path)?;
        }
        inputs::skip_drop(save);
        Ok(Status::Done)
    }

    fn print_matches(&self, out: &mut Out, save: &Save, path: &Path) -> Result<()> {
        let matches = save.properties().select_lazily(path).map_err(|error| miss(error, &self.file, save))?;
        // The lines below can mark a guess only from the matches down.
        for guess in save
            .cautions(std::slice::from_ref(path))
            .iter()
            .filter(|caution| caution.kind == WarningKind::Guess)
        {
            if guess.path.segments().len() <= path.segments().len() {
                out.line(format_args!("({guess})"))?;
            }
        }
        let mut tree =
            Tree { out, depth: self.depth.unwrap_or(usize::MAX).saturating_add(1), items: self.items };
        for found in matches {
            match found.key() {
                Some(key) => tree.entry(found.path(), key, found.value(), 0)?,
                None => tree.value(
                    found.path(),
                    found.property_type().map(PropertyType::summary),
                    found.value(),
                    0,
                )?,
            }
        }
        Ok(())
    }
}

fn type_of(tag: &Tag) -> String {
    match tag.inferred_type() {
        Some(guessed) => format!("{} (a guess)", guessed.summary()),
        None => tag.property_type().summary(),
    }
}

struct Tree<'a> {
    out: &'a mut Out,
    depth: usize,
    items: usize,
}

impl Tree<'_> {
    fn line(&mut self, level: usize, text: std::fmt::Arguments<'_>) -> io::Result<()> {
        if level < self.depth {
            self.out.line(format_args!("{:indent$}{text}", "", indent = 2 * level))
        } else {
            Ok(())
        }
    }

    fn whole(&mut self, save: &Save) -> io::Result<()> {
        if save.properties().is_empty() {
            self.line(0, format_args!("(no properties)"))?;
        }
        self.members(save.properties(), 0)?;
        if save.census().opaque_bytes > save.properties().census().opaque_bytes {
            for outside in save.diagnostics().iter().filter(|one| one.path.is_empty()) {
                self.line(0, format_args!("({outside})"))?;
            }
        }
        save.misfits().iter().take(self.items).try_for_each(|misfit| self.line(0, format_args!("({misfit})")))
    }
    fn members(&mut self, members: &Properties, level: usize) -> io::Result<()> {
        for member in members {
            let tag = member.tag();
            let index = if tag.index() == 0 { String::new() } else { format!("#{}", tag.index()) };
            self.value(&format!("{}{index}", tag.base_name()), Some(type_of(tag)), member.value(), level)?;
        }
        members
            .tail()
            .map_or(Ok(()), |tail| self.line(level, format_args!("({} opaque bytes)", tail.bytes().len())))
    }

    fn value(&mut self, label: &str, ty: Option<String>, value: &Value, level: usize) -> io::Result<()> {
        let ty = ty.map(|ty| format!(": {ty}")).unwrap_or_default();
        self.line(level, format_args!("{label}{ty} = {}", preview(value)))?;
        if level + 1 < self.depth { self.inside(value, level + 1) } else { Ok(()) }
    }

    fn entry(&mut self, label: &str, key: &Value, value: &Value, level: usize) -> io::Result<()> {
        if key.as_properties().is_none() {
            return self.value(&format!("{label} {}", preview(key)), None, value, level);
        }
        self.line(level, format_args!("{label}"))?;
        self.value("key", None, key, level + 1)?;
        self.value("value", None, value, level + 1)
    }

    fn inside(&mut self, value: &Value, level: usize) -> io::Result<()> {
        match value {
            Value::Struct(members) => self.members(members, level),
            Value::Array(array) if array.as_bytes().is_none() => {
                self.elements(array.iter(), array.len(), level)
            }
            Value::Set(set) => {
                self.removed(set.removed(), level)?;
                self.elements(set.iter(), set.len(), level)
            }
            Value::Map(map) => {
                self.removed(map.removed(), level)?;
                for (position, (key, value)) in map.iter().take(self.items).enumerate() {
                    self.entry(&format!("[{position}]"), key, value, level)?;
                }
                self.more(map.len(), level)
            }
            Value::Optional(Some(inner)) => self.inside(inner, level),
            Value::Instanced(instance) => self.inside(instance.value(), level),
            Value::Nested(nested) => self.inside(nested.content(), level),
            _ => Ok(()),
        }
    }

    fn elements(
        &mut self,
        elements: impl Iterator<Item = impl Borrow<Value>>,
        count: usize,
        level: usize,
    ) -> io::Result<()> {
        for (position, element) in elements.take(self.items).enumerate() {
            self.value(&format!("[{position}]"), None, element.borrow(), level)?;
        }
        self.more(count, level)
    }

    /// The keys of the class default that a set or a map drops.
    fn removed(
        &mut self,
        mut keys: impl Iterator<Item = impl Borrow<Value>>,
        level: usize,
    ) -> io::Result<()> {
        for (position, key) in keys.by_ref().take(self.items).enumerate() {
            self.value(&format!("removed[{position}]"), None, key.borrow(), level)?;
        }
        self.more(self.items.saturating_add(keys.count()), level)
    }

    fn more(&mut self, count: usize, level: usize) -> io::Result<()> {
        let hidden = count.saturating_sub(self.items);
        if hidden > 0 { self.line(level, format_args!("... {hidden} more")) } else { Ok(()) }
    }
}
