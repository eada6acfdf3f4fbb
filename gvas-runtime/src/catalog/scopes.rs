//! The members that each struct type has been seen with.

use crate::error::{Error, ErrorKind, Result};
use crate::path::{Step, members_named_among};
use crate::property::{Kind, PropertyType, Tag, ValueLayout, base_name};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

/// Scope 0 has no name and no members: it stands for any struct that was never seen.
pub(crate) struct Catalog {
    pub scopes: Vec<Scope>,
    by_name: HashMap<String, usize>,
}

/// One struct type. Where tags do not name it, it is named after the property that holds it.
#[derive(Default)]
pub(crate) struct Scope {
    pub name: String,
    /// In the order in which the engine writes them.
    pub members: Vec<ScopeMember>,
    pub by_key: HashMap<String, usize>,
    /// The members under their names without a suffix, in lower case, and then under their indexes in a fixed C array.
    by_base_name: HashMap<String, BTreeMap<i32, Vec<usize>>>,
}

pub(crate) struct ScopeMember {
    /// The JSON key: the name, and a suffix where that is not enough.
    pub key: String,
    pub tag: Arc<Tag>,
    pub place: Place,
}

/// What a value at some place must be.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub layout: ValueLayout,
    /// The scope of a map's keys, and that of any other struct inside.
    pub scopes: [usize; 2],
}

impl Place {
    pub fn new(layout: ValueLayout, scope: usize) -> Self {
        Self { layout, scopes: [scope; 2] }
    }

    pub fn scope(self) -> usize {
        self.scopes[1]
    }

    /// The place of the elements, the keys, or the optional value.
    pub fn inner(self) -> Self {
        let scopes = if self.layout.kind() == Kind::Map { [self.scopes[0]; 2] } else { self.scopes };
        Self { layout: self.layout.inner(), scopes }
    }

    pub fn map_value(self) -> Self {
        Self::new(self.layout.map_value(), self.scope())
    }
}

impl Default for Catalog {
    fn default() -> Self {
        Self { scopes: vec![Scope::default()], by_name: HashMap::new() }
    }
}

impl Catalog {
    /// The scope of a class or a struct, given its path or its name.
    pub fn scope_of(&self, path: &str) -> usize {
        self.by_name.get(&short_name(path)).copied().unwrap_or(0)
    }

    pub fn add_scope_of(&mut self, path: &str) -> usize {
        self.add_scope(short_name(path))
    }

    pub fn add_scope(&mut self, name: String) -> usize {
        *self.by_name.entry(name).or_insert_with_key(|name| {
            self.scopes.push(Scope { name: name.clone(), ..Scope::default() });
            self.scopes.len() - 1
        })
    }

    /// The place of the value of a property of `owner`.
    pub fn place_of(&mut self, owner: usize, tag: &Tag, layout: ValueLayout) -> Place {
        if !(layout.recurses() || layout.is_open() || layout == ValueLayout::BYTES) {
            return Place::new(layout, 0);
        }
        let mut ty = &tag.ty;
        while let (Some(inner), "OptionalProperty" | "ArrayProperty" | "SetProperty") =
            (ty.parameters.first(), ty.name())
        {
            ty = inner;
        }
        let mut scope = |ty: Option<&PropertyType>, side: &str| match ty.and_then(PropertyType::struct_name) {
            Some(name) => self.add_scope(shortened(name)),
            None => {
                self.add_scope(shortened(&format!("{}.{}{side}", self.scopes[owner].name, tag.base_name())))
            }
        };
        match ty.name() {
            "MapProperty" => Place {
                layout,
                scopes: [scope(ty.parameters.first(), ".key"), scope(ty.parameters.get(1), ".value")],
            },
            _ => Place::new(layout, scope(Some(ty), "")),
        }
    }

    /// Adds a member under the first free key.
    pub fn add_member(&mut self, owner: usize, key: Option<String>, tag: Arc<Tag>) {
        let place = self.place_of(owner, &tag, tag.layout);
        let scope = &mut self.scopes[owner];
        let key = key.unwrap_or_else(|| plain_key(&tag));
        scope.by_key.entry(key.clone()).or_insert(scope.members.len());
        let by_index = scope.by_base_name.entry(tag.base_name().to_ascii_lowercase()).or_default();
        by_index.entry(tag.index()).or_default().push(scope.members.len());
        scope.members.push(ScopeMember { key, tag, place });
    }
}

impl Scope {
    /// The member that a path's step names, as it would in a struct that had them all.
    pub fn named(&self, step: &Step) -> Result<Option<usize>> {
        let (Step::Name { name, .. } | Step::Key(name)) = step else { return Ok(None) };
        Ok(members_named_among(
            &self.namesakes(name, step.index()),
            |position| &self.members[position].tag,
            step,
        )?
        .first()
        .copied())
    }

    /// The positions of all the members that a name and an index may stand for, in order.
    pub fn namesakes(&self, name: &str, index: i32) -> Vec<usize> {
        let found = self.by_index(name).filter_map(|by_index| by_index.get(&index));
        found.flatten().copied().collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The same for the lowest index that the name has.
    pub fn first_of_any_index(&self, name: &str) -> Vec<usize> {
        self.by_index(name).filter_map(|by_index| by_index.values().next()).flatten().copied().collect()
    }

    fn by_index(&self, name: &str) -> impl Iterator<Item = &BTreeMap<i32, Vec<usize>>> {
        [name, base_name(name)]
            .into_iter()
            .filter_map(|name| self.by_base_name.get(&name.to_ascii_lowercase()))
    }

    /// The member for a key that someone typed: case and a Blueprint suffix need not match.
    pub fn keyed(&self, key: &str) -> Result<usize> {
        if let Some(position) = self
            .by_key
            .get(key)
            .copied()
            .map_or_else(|| self.named(&Step::name(key)), |found| Ok(Some(found)))?
        {
            return Ok(position);
        }
        let key: String = key.chars().take(200).collect();
        let distance = |member: &&ScopeMember| {
            strsim::damerau_levenshtein(&member.tag.base_name().chars().take(200).collect::<String>(), &key)
        };
        let nearest = self.members.iter().min_by_key(distance).filter(|member| distance(member) <= 3);
        let advice = match nearest {
            Some(member) => format!("did you mean `{}`? Otherwise", member.key),
            None => "if it is a new property,".to_owned(),
        };
        let message = format!(
            "unknown key with no type; {advice} add {{\"name\": {key:?}, \"type\": \"IntProperty\"}} or the like to `types[{:?}]` in the JSON form, or borrow it from another save",
            self.name
        );
        Err(Error::new(ErrorKind::Mismatch, message))
    }
}

/// A leading `$` is doubled, so that no name can pass for one of the form's own keys.
pub(crate) fn plain_key(tag: &Tag) -> String {
    let escape = if tag.name.starts_with('$') { "$" } else { "" };
    if tag.index() == 0 {
        format!("{escape}{}", tag.name)
    } else {
        format!("{escape}{}#{}", tag.name, tag.index())
    }
}

fn short_name(path: &str) -> String {
    shortened(path.rsplit('.').next().unwrap_or(path))
}

/// Names are joined as structs nest, so they are bounded. Two types that end up with one name only
/// share a list of members.
fn shortened(name: &str) -> String {
    const LONGEST: usize = 200;
    let start = (name.len().saturating_sub(LONGEST)..).find(|&at| name.is_char_boundary(at)).unwrap_or(0);
    name[start..].to_owned()
}
