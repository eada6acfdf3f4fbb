//! Explains why a path matched nothing: how far it got, and what is there instead.

use super::{Held, Namer, Node, Path, Selection, Step};
use crate::error::{Error, ErrorKind};
use crate::property::{Tag, Value};

impl Selection {
    pub fn not_found(&self, root: Node<'_>, path: &Path) -> Error {
        let Some((hops, at)) = self.missed.iter().rev().max_by_key(|(_, at)| *at) else {
            return Error::new(ErrorKind::NotFound, format!("nothing matches `{path}`"));
        };
        let step = Path::of([path.steps()[*at].clone()]);
        let there = root
            .at(hops, &mut |node| node.opened(|node| what_is_there(node, &path.steps()[*at])))
            .unwrap_or_default();
        Error::new(ErrorKind::NotFound, format!("nothing matches `{step}`; {there}"))
            .in_path(Namer::default().path(root, hops))
    }
}

fn what_is_there(node: Node<'_>, step: &Step) -> String {
    const SUGGESTED: usize = 5;
    let wanted = if let Step::Name { name, .. } | Step::Key(name) = step {
        name.to_lowercase()
    } else {
        String::new()
    };
    let mut names: Vec<String> = match (node.members(), node.held, step) {
        (Some(members), ..) => {
            let label = |tag: &Tag| Step::Name {
                name: tag.base_name().to_owned(),
                index: tag.index(),
                occurrence: None,
            };
            members.iter().map(|member| Path::of([label(&member.tag)]).to_string()).collect()
        }
        (_, Held::Entry(_), _) => return "a map entry has `key` and `value`".to_owned(),
        (_, Held::Value(Value::Map(map)), Step::Key(_) | Step::Name { .. }) => {
            map.keys().filter_map(Value::key_text).map(|key| Path::of([Step::Key(key)]).to_string()).collect()
        }
        _ => Vec::new(),
    };
    let distance = |name: &String| {
        let name: String = name.to_lowercase().chars().take(200).collect();
        (!name.contains(&wanted), strsim::damerau_levenshtein(&name, &wanted))
    };
    names.sort_by_cached_key(distance);
    names.truncate(SUGGESTED);
    let kind = node.value().map_or("Struct", Value::kind_name);
    match node.element_count() {
        _ if !names.is_empty() => format!("the nearest are {}", names.join(", ")),
        Some(count) => format!("this {kind} has {count} elements"),
        None if node.members().is_some() => "this struct is empty".to_owned(),
        None => format!("this is a value of type {kind}, with nothing inside"),
    }
}
