//! The texts around the current place that packs choose their layouts by.
//!
//! They are copied on the way down, because the values that hold them are being changed further in.

use crate::pack::{Label, Pack};
use crate::property::{Properties, Value};
use crate::wire::FString;

#[derive(Clone)]
pub(super) struct Labels<'a> {
    wanted: Vec<&'a Label>,
    /// The outermost first.
    found: Vec<(&'a Label, FString)>,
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
            if let Some(text) = member.and_then(|member| text_of(&member.value)) {
                self.found.push((label, text));
            }
        }
    }

    pub fn enter_entry(&mut self, key: &Value) {
        let label = self.wanted.iter().find(|label| ***label == Label::Key);
        self.found.extend(label.and_then(|label| Some((*label, text_of(key)?))));
    }

    pub fn nearest(&self, wanted: &Label) -> Option<&FString> {
        self.found.iter().rev().find(|(label, _)| *label == wanted).map(|(_, text)| text)
    }
}

fn text_of(value: &Value) -> Option<FString> {
    value.as_string().cloned().or_else(|| value.as_str().map(FString::from))
}
