//! What a path matched, and the methods that read by a path.

use super::descend::gone;
use super::{Held, Hop, Namer, Node, Path, Selection, Step};
use crate::error::Result;
use crate::property::{Entry, Properties, PropertyType, Value};
use std::borrow::Cow;

/// One value that a path matched.
#[derive(Clone, Debug)]
pub struct Match<'a> {
    pub(crate) path: Path,
    key: Option<Cow<'a, Value>>,
    value: Cow<'a, Value>,
    ty: Option<PropertyType>,
}

impl<'a> Match<'a> {
    /// A path that matches only this value.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The value. For a whole map entry, this is the entry's value.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// The key, if the match is a whole map entry.
    pub fn key(&self) -> Option<&Value> {
        self.key.as_deref()
    }

    /// The type that the file states for it, if any.
    pub fn property_type(&self) -> Option<&PropertyType> {
        self.ty.as_ref()
    }

    /// The value, without the rest.
    pub fn into_value(self) -> Cow<'a, Value> {
        self.value
    }

    /// A match that no longer borrows the tree.
    pub fn into_owned(self) -> Match<'static> {
        let own = |value: Cow<'_, Value>| Cow::Owned(value.into_owned());
        Match { path: self.path, key: self.key.map(own), value: own(self.value), ty: self.ty }
    }

    fn of(node: Node<'a>, path: Path) -> Self {
        let (key, value) = match node.held {
            Held::Root(properties) => (None, Cow::Owned(Value::Struct(properties.clone()))),
            Held::Value(value) => (None, Cow::Borrowed(value)),
            Held::Entry(Entry { key, value }) => (Some(Cow::Borrowed(key)), Cow::Borrowed(value)),
        };
        Self { path, ty: node.ty.filter(|_| key.is_none()).cloned(), key, value }
    }

    /// What a path matches inside this value, as [`Properties::select_lazily`] gives it. Each match has its
    /// whole path, which starts with this one's. In a whole map entry, the path starts at the value unless it names
    /// `key` or `value` first.
    pub fn select_lazily(&self, below: &Path) -> Result<impl Iterator<Item = Match<'_>> + use<'_, 'a>> {
        let names = |side: &str| matches!(below.steps(), [Step::Name { name, .. }, ..] if name.eq_ignore_ascii_case(side));
        let (side, value) = match &self.key {
            None => (None, &self.value),
            Some(key) if names("key") => (Some("key"), key),
            Some(_) => (Some("value"), &self.value),
        };
        let start = side.into_iter().fold(self.path.clone(), Path::member);
        let rest = Path::of(&below.steps()[usize::from(side.is_some_and(names))..]);
        let root = Node { ty: self.ty.as_ref(), ..Node::untyped(value) };
        let selection = Selection::required(root, &rest).map_err(|error| error.in_path(&start))?;
        Ok(lazily(root, selection).map(move |found| Match { path: start.join(&found.path), ..found }))
    }

    /// Borrows the value where the tree holds it as such; a packed element or a field is copied.
    pub(crate) fn at(root: Node<'a>, hops: &[Hop], namer: &mut Namer) -> Option<Self> {
        Self::named(root, hops, namer.path(root, hops))
    }

    fn named(root: Node<'a>, hops: &[Hop], path: Path) -> Option<Self> {
        let mut node = root;
        for (depth, hop) in hops.iter().enumerate() {
            match node.content().borrowed_child(*hop) {
                Some(child) => node = child,
                None => {
                    let copied =
                        node.at(&hops[depth..], &mut |node| Match::of(node, Path::new()).into_owned())?;
                    return Some(Self { path, ..copied });
                }
            }
        }
        Some(Self::of(node, path))
    }
}

impl Properties {
    /// Everything that a path matches, in file order. If nothing does, the error says how far the path
    /// got; [`matches`](Self::matches) gives an empty list instead.
    pub fn select(&self, path: &Path) -> Result<Vec<Match<'_>>> {
        Ok(self.select_lazily(path)?.collect())
    }

    /// [`select`](Self::select), with each match made only when it is asked for. A match and its path take
    /// far more memory than a small value does, which tells when there are millions.
    pub fn select_lazily(&self, path: &Path) -> Result<impl Iterator<Item = Match<'_>> + use<'_>> {
        Ok(lazily(Node::root(self), Selection::required(Node::root(self), path)?))
    }

    /// Everything that a [`Path`] matches, in file order, which may be nothing.
    pub fn matches(&self, path: &str) -> Result<Vec<Match<'_>>> {
        let path: Path = path.parse()?;
        Ok(lazily(Node::root(self), Selection::of(Node::root(self), path.steps())?).collect())
    }

    /// The one value at a [`Path`].
    pub fn get(&self, path: &str) -> Result<Cow<'_, Value>> {
        self.only_value(Selection::required(Node::root(self), &path.parse()?)?, path)
    }

    /// The one value at a [`Path`], or `None` if there is none. The engine omits a property that has
    /// its default value, so that is common. A bad path, or one that matches several, is still an error.
    pub fn try_get(&self, path: &str) -> Result<Option<Cow<'_, Value>>> {
        let selection = Selection::of(Node::root(self), path.parse::<Path>()?.steps())?;
        (!selection.found.is_empty()).then(|| self.only_value(selection, path)).transpose()
    }

    /// It is given no path of its own, since making one labels every entry of each map on the way.
    fn only_value(&self, selection: Selection, path: &str) -> Result<Cow<'_, Value>> {
        let hops = selection.into_only(path, |count| format!("{count} values match; use `select`"))?;
        Match::named(Node::root(self), &hops, Path::new()).map(Match::into_value).ok_or_else(gone)
    }
}

fn lazily(root: Node<'_>, selection: Selection) -> impl Iterator<Item = Match<'_>> {
    let mut namer = Namer::default();
    selection.found.into_iter().filter_map(move |hops| Match::at(root, &hops, &mut namer))
}
