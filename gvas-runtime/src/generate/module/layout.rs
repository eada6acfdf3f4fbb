//! What `schema generate` needs of `rustfmt`'s rules, beyond those that `schema infer` follows.

use super::lines::{Lines, WIDTH};

/// `rustfmt` keeps the items of an attribute on one line up to this width.
const WIDEST_ITEMS: usize = 70;

impl Lines {
    /// `gvas` attributes, with as many items on a line as fit.
    pub(super) fn attributes(&mut self, indent: &str, items: &[String]) {
        let mut groups: Vec<String> = Vec::new();
        for item in items {
            match groups.last_mut() {
                Some(group) if group.len() + ", ".len() + item.len() <= WIDEST_ITEMS => {
                    *group += &format!(", {item}")
                }
                _ => groups.push(item.clone()),
            }
        }
        groups.iter().for_each(|group| self.attribute(indent, group));
    }

    /// A struct's field. A type that fits on no line is broken at its angle brackets.
    pub(super) fn field(&mut self, ident: &str, ty: &str) {
        let head = format!("    pub {ident}:");
        if 8 + ty.len() < WIDTH {
            self.wrapped(&head, &format!("{ty},"));
        } else {
            self.line(format!("{head} {},", broken(ty, 4)));
        }
    }
}

/// `Outer<A, B>` with each argument on a line of its own. The line that it starts on has this indent.
fn broken(ty: &str, indent: usize) -> String {
    let Some((outer, inside)) = ty.strip_suffix('>').and_then(|ty| ty.split_once('<')) else {
        return ty.to_owned();
    };
    let mut depth = 0;
    let is_between_arguments = |letter| {
        depth += i32::from(letter == '<') - i32::from(letter == '>');
        letter == ',' && depth == 0
    };
    let inner = indent + 4;
    let mut text = format!("{outer}<\n");
    for argument in inside.split(is_between_arguments).map(str::trim) {
        let argument =
            if inner + argument.len() < WIDTH { argument.to_owned() } else { broken(argument, inner) };
        text += &format!("{:inner$}{argument},\n", "");
    }
    text + &format!("{:indent$}>", "")
}
