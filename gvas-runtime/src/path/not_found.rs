//! Explains why a path matched nothing: how far it got, and what is there instead.

use super::{Held, Hop, Namer, Node, Path, Selection, Step};
use crate::error::{Error, ErrorKind};
use crate::property::{Tag, Value};
use std::collections::VecDeque;

impl Selection {
    pub fn not_found(&self, root: Node<'_>, path: &Path) -> Error {
        let Some((hops, at)) = self.missed.iter().rev().max_by_key(|(_, at)| *at) else {
            return Error::new(ErrorKind::NotFound, format!("nothing matches `{path}`"));
        };
        let step = Path::of([path.steps()[*at].clone()]);
        let there = root
            .at(hops, &mut |node| node.opened(|node| what_is_there(node, &path.steps()[*at])))
            .unwrap_or_default();
        let mut error = Error::new(ErrorKind::NotFound, format!("nothing matches `{step}`; {there}"));
        if let Step::Name { name, .. } = &path.steps()[*at] {
            let deeper = places_below(root, hops, name);
            if !deeper.is_empty() {
                error = error.with_hint(format_args!("further down there is {}", deeper.join(", ")));
            }
            if let Some(reason) = root.at(hops, &mut why_opaque).flatten() {
                error = error.with_hint(reason);
            }
            if root.at(hops, &mut |node| node.value().is_some_and(Value::is_a_byte_array)) == Some(true) {
                error = error.not_expanded();
            }
        }
        error.in_path(Namer::default().path(root, hops))
    }
}

fn why_opaque(node: Node<'_>) -> Option<String> {
    if let Value::Opaque(opaque) = node.value()? { Some(opaque.reason().to_owned()) } else { None }
}

/// The paths of the first few properties with this name, anywhere below `hops`.
fn places_below(root: Node<'_>, hops: &[Hop], name: &str) -> Vec<String> {
    const SUGGESTED: usize = 3;
    /// A program may expect many misses, so each looks only at the start of a large tree.
    const MOST_VISITED: usize = 20_000;
    /// The elements of a container have much the same members.
    const ELEMENTS_VISITED: usize = 4;

    let mut found = Vec::new();
    let mut waiting = VecDeque::from([hops.to_vec()]);
    let mut visited = 0;
    while let Some(here) = waiting.pop_front().filter(|_| found.len() < SUGGESTED && visited < MOST_VISITED) {
        let below = |more: &[Hop]| [&here[..], more].concat();
        root.at(&here, &mut |node| {
            let node = node.content();
            for (position, member) in node.members().into_iter().flatten().enumerate().take(MOST_VISITED) {
                visited += 1;
                if member.tag.base_name().eq_ignore_ascii_case(name) && here != hops {
                    found.push(below(&[Hop::Member(position)]));
                } else if !member.value.contents().is_empty() {
                    waiting.push_back(below(&[Hop::Member(position)]));
                }
            }
            let elements = node.element_count().filter(|_| node.may_hold_properties()).unwrap_or(0);
            waiting
                .extend((0..elements.min(ELEMENTS_VISITED)).map(|position| below(&[Hop::Element(position)])));
            if let Held::Entry(_) = node.held {
                waiting.extend([below(&[Hop::Key]), below(&[Hop::Value])]);
            }
        });
    }
    let mut namer = Namer::default();
    found.iter().take(SUGGESTED).map(|hops| namer.path(root, hops).to_string()).collect()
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
            let label =
                |tag: &Tag| Step::Name { name: tag.base_name().into(), index: tag.index(), occurrence: None };
            members.iter().map(|member| Path::of([label(&member.tag)]).to_string()).collect()
        }
        (_, Held::Entry(_), _) => return "a map entry has `key` and `value`".to_owned(),
        (_, Held::Value(Value::Map(map)), Step::Key(_) | Step::Name { .. }) => map
            .keys()
            .filter_map(Value::key_text)
            .map(|key| Path::of([Step::Key(key.into())]).to_string())
            .collect(),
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
