//! Gates as constants, which is how the derives hand them to the runtime.

use super::{Axis, Version, Versions};
use std::fmt;

#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub(crate) axis: Axis,
    pub(super) number: i32,
    pub(crate) owner: &'static str,
    members: &'static [(i32, &'static str)],
}

impl Gate {
    /// The number comes separately because a trait method cannot be called in a constant.
    pub const fn new<V: Version>(version: V, number: i32) -> Self {
        std::mem::forget(version);
        Self { axis: V::AXIS, number, owner: V::NAME, members: V::MEMBERS }
    }

    /// Whether a file can have reached `self` but not `end`.
    pub const fn may_precede(self, end: Self) -> bool {
        let same_axis = match (self.axis, end.axis) {
            (Axis::Custom(ours), Axis::Custom(theirs)) => ours.to_number() == theirs.to_number(),
            (Axis::SaveGame, Axis::SaveGame)
            | (Axis::Ue4Object, Axis::Ue4Object)
            | (Axis::Ue5Object, Axis::Ue5Object)
            | (Axis::Engine, Axis::Engine)
            | (Axis::Changelist, Axis::Changelist) => true,
            _ => false,
        };
        !same_axis || self.number < end.number
    }

    fn against(&self, versions: &Versions) -> String {
        match versions.number(self.axis) {
            Some(number) => format!("{self}, the save has {number}"),
            None => format!("{self}, the save has no {}", self.owner),
        }
    }
}

impl fmt::Display for Gate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name =
            self.members.iter().find(|(number, _)| *number == self.number).map_or("?", |(_, name)| name);
        write!(out, "{}::{name} ({})", self.owner, self.number)
    }
}

/// Open when one gate of every `since` group is reached, and no `until` gate is.
#[derive(Debug)]
pub struct Range {
    pub since: &'static [&'static [Gate]],
    pub until: &'static [Gate],
}

impl Range {
    pub(crate) const fn is_gated(&self) -> bool {
        !(self.since.is_empty() && self.until.is_empty())
    }

    #[inline]
    pub(crate) fn is_open(&self, versions: &Versions) -> bool {
        let passes = |gate: &Gate| versions.passes(*gate);
        self.since.iter().all(|group| group.iter().any(passes)) && !self.until.iter().any(passes)
    }

    /// Puts each gate in `gates`, from position `at` on, and returns the next free position.
    pub(crate) const fn copy_gates(&self, gates: &mut [Option<Gate>], mut at: usize) -> usize {
        let mut group = self.until;
        let mut later_groups = self.since;
        loop {
            while let [gate, later_gates @ ..] = group {
                gates[at] = Some(*gate);
                at += 1;
                group = later_gates;
            }
            let [next, rest @ ..] = later_groups else { return at };
            group = next;
            later_groups = rest;
        }
    }

    pub(crate) fn why_closed(&self, versions: &Versions) -> String {
        let unreached = self.since.iter().filter(|group| !group.iter().any(|gate| versions.passes(*gate)));
        let needs = unreached.map(|group| format!("needs {}", either(group, |gate| gate.against(versions))));
        let passed = self.until.iter().filter(|gate| versions.passes(**gate));
        needs
            .chain(passed.map(|gate| format!("is gone since {}", gate.against(versions))))
            .collect::<Vec<_>>()
            .join("; ")
    }

    pub(crate) fn why_open(&self, versions: &Versions) -> String {
        self.describe(|gate| gate.against(versions))
    }

    pub(crate) fn describe(&self, name: impl Fn(&Gate) -> String) -> String {
        let since = self.since.iter().map(|group| format!("since {}", either(group, &name)));
        since
            .chain(self.until.iter().map(|gate| format!("until {}", name(gate))))
            .collect::<Vec<_>>()
            .join(" and ")
    }
}

fn either(gates: &[Gate], name: impl Fn(&Gate) -> String) -> String {
    gates.iter().map(name).collect::<Vec<_>>().join(" or ")
}
