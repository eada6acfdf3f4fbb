//! One assignment: each match of the path is assigned, and what the path misses is grown.

use super::{Edit, Input, Outcome, SetOptions};
use crate::error::Result;
use crate::json::catalog::Catalog;
use crate::limits::Limits;
use crate::path::{Hop, Match, Namer, Node, Path, Selection, Step, replace, update};
use crate::property::{Properties, Value};
use crate::version::Versions;

/// Where the new value comes from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Input(Input<'a>),
    Value(&'a Value),
}

pub(super) struct Assignment<'a> {
    pub catalog: Catalog,
    pub root_scope: usize,
    pub versions: Versions,
    pub limits: Limits,
    pub source: Source<'a>,
    pub options: &'a SetOptions<'a>,
}

impl Assignment<'_> {
    pub fn run(&mut self, root: &mut Properties, path: &Path, selection: Selection) -> Result<Outcome> {
        if !self.options.all {
            selection.require_one_pick(path)?;
        }
        let mut outcome = Outcome::default();
        let mut namer = Namer::default();
        for hops in &selection.found {
            let old = Match::at(Node::root(root), hops, &mut namer).map(Match::into_owned);
            self.assign(root, hops, path)?;
            outcome.edits.extend(
                old.and_then(|old| {
                    edit_at(root, hops, old.path.clone(), Some(old.into_value().into_owned()))
                }),
            );
        }
        for (hops, at) in &selection.missed {
            let rest = &path.steps()[*at..];
            let is_optional = path.steps()[..*at].contains(&Step::Every) && rest != [Step::Append];
            match (!is_optional).then(|| self.grow(root, hops.clone(), rest, path)).transpose()?.flatten() {
                Some(hops) => outcome.edits.extend(edit_at(
                    root,
                    &hops,
                    Namer::default().path(Node::root(root), &hops),
                    None,
                )),
                None => outcome.skipped += 1,
            }
        }
        if outcome.edits.is_empty() { Err(selection.not_found(Node::root(root), path)) } else { Ok(outcome) }
    }

    fn assign(&mut self, root: &mut Properties, hops: &[Hop], path: &Path) -> Result<()> {
        let place = self.place_at(root, hops);
        let new = Node::root(root)
            .at(hops, &mut |node| self.parse_for(node, place))
            .transpose()
            .map_err(|error| error.in_path(path))?;
        new.into_iter().flatten().try_for_each(|(side, value)| {
            let hops: Vec<_> = hops.iter().copied().chain(side).collect();
            update(root, &hops, &mut |old| match old {
                Value::Optional(_) | Value::Opaque(_) => {
                    *old = value.clone();
                    Ok(())
                }
                _ => replace(old, value.clone()),
            })
        })
    }
}

fn edit_at(root: &Properties, hops: &[Hop], path: Path, old: Option<Value>) -> Option<Edit> {
    let new = Node::root(root).at(hops, &mut |node| match node.held {
        crate::path::Held::Entry(entry) => Some(entry.value.clone()),
        _ => node.value().cloned(),
    });
    Some(Edit { path, before: old, after: new.flatten()? })
}
