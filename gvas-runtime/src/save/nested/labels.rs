//! The texts around the current place that packs choose their layouts by.
//!
//! They are copied on the way down, because the values that hold them are being changed further in.

use crate::pack::{Label, Pack};
use crate::property::{Properties, Value};

#[derive(Clone)]
pub(super) struct Labels<'a> {
    wanted: Vec<&'a Label>,
    /// The outermost first.
    found: Vec<(&'a Label, String)>,
}

impl<'a> Labels<'a> {
    pub fn for_packs(packs: &[&'a Pack]) -> Self {
        let mut wanted = Vec::new();
        for label in packs.iter().flat_map(|pack| &pack.blobs).flat_map(|rule| rule.labels()) {
            if !wanted.contains(&label) {
                wanted.push(label);
            }
        }
        Self { wanted, found: Vec::new() }
    }

    /// What to give [`leave`](Self::leave), to forget all that is entered from now on.
    pub fn mark(&self) -> usize {
        self.found.len()
    }

    pub fn leave(&mut self, mark: usize) {
        self.found.truncate(mark);
    }

    pub fn enter_list(&mut self, members: &Properties) {
        for &label in &self.wanted {
            let Label::Member(name) = label else { continue };
            let member = members.iter().find(|member| member.tag.is_called(name));
            self.found
                .extend(member.and_then(|member| member.value.as_str()).map(|text| (label, text.to_owned())));
        }
    }

    pub fn enter_entry(&mut self, key: &Value) {
        let label = self.wanted.iter().find(|label| ***label == Label::Key);
        self.found.extend(label.and_then(|label| Some((*label, key.as_str()?.to_owned()))));
    }

    pub fn nearest(&self, wanted: &Label) -> Option<&str> {
        self.found.iter().rev().find(|(label, _)| *label == wanted).map(|(_, text)| text.as_str())
    }
}
