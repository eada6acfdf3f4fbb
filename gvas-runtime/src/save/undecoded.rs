//! Searching the bytes that no path reaches.

use super::Save;
use crate::path::{Namer, Node, Path, Step};
use crate::property::Value;

impl Save {
    /// The byte arrays and opaque values that hold a text, in UTF-8 or UTF-16 and in any case of its ASCII letters.
    /// [`Properties::find`](crate::Properties::find) does not look there. Elements share one path, with `[*]`, and the
    /// empty path stands for the bytes outside the properties.
    pub fn find_in_undecoded_bytes(&self, text: &str) -> Vec<Path> {
        let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let holds = |bytes: &[u8], wanted: &[u8]| {
            !wanted.is_empty()
                && bytes.windows(wanted.len()).any(|window| window.eq_ignore_ascii_case(wanted))
        };
        let count = |bytes: &[u8]| usize::from(holds(bytes, text.as_bytes()) || holds(bytes, &wide));
        self.count_in_undecoded_bytes(&count).into_iter().map(|(path, _)| path).collect()
    }

    /// Where some bytes, which are not empty, stand in undecoded data, and how often. Elements share one path, with `[*]`.
    pub(crate) fn undecoded_matches(&self, wanted: &[u8]) -> Vec<(Path, usize)> {
        self.count_in_undecoded_bytes(&|bytes| {
            bytes.windows(wanted.len()).filter(|window| *window == wanted).count()
        })
    }

    /// Gives `count` each run of bytes that is not decoded, and returns the sum for each place where that is not zero.
    /// The paths are those of [`find_in_undecoded_bytes`](Self::find_in_undecoded_bytes).
    pub fn count_in_undecoded_bytes(&self, count: &dyn Fn(&[u8]) -> usize) -> Vec<(Path, usize)> {
        let root = Node::root(self.properties());
        let mut namer = Namer::default();
        let mut left = vec![(Path::default(), self.loose_bytes().map(|(bytes, _)| count(bytes)).sum())];
        let mut positions = std::collections::HashMap::new();
        root.walk(&mut Vec::new(), &mut |hops, node| {
            let around = match node.value() {
                Some(Value::Nested(nested)) => nested.frame.kept_bytes().into_iter().map(count).sum(),
                _ => 0,
            };
            let inside = match node.content().value() {
                Some(Value::Array(array)) => array.as_bytes(),
                Some(Value::Opaque(opaque)) => Some(opaque.bytes()),
                Some(Value::Struct(members)) => members.tail().map(|tail| tail.bytes()),
                _ => None,
            };
            let found = around + inside.map_or(0, count);
            if found > 0 {
                let path = generalized(namer.path(root, hops));
                let position = *positions.entry(path.clone()).or_insert(left.len());
                left.resize(left.len().max(position + 1), (path, 0));
                left[position].1 += found;
            }
            node.may_hold_properties()
        });
        left.retain(|(_, count)| *count > 0);
        left
    }
}

fn generalized(path: Path) -> Path {
    let general = |step| match step {
        Step::Position(_) => vec![Step::Every],
        Step::Key(_) => vec![Step::Every, Step::name("value")],
        step => vec![step],
    };
    Path::of(path.steps().iter().cloned().flat_map(general).collect::<Vec<_>>())
}
