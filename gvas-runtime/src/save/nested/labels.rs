//! The texts around the current place that packs choose their layouts by.
//!
//! They are copied on the way down, because the values that hold them are being changed further in.

use crate::pack::{Label, Pack};
use crate::property::{Properties, Property, Value};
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

    #[inline]
    pub fn leave(&mut self, mark: usize) {
        self.found.truncate(mark);
    }

    pub fn enter_list(&mut self, members: &Properties) {
        if self.wanted.is_empty() {
            return;
        }
        // Few members are texts, and a value tells that sooner than a tag tells its name. Of two texts with one
        // name, the first counts, so it is entered last.
        let is_a_text =
            |member: &&Property| member.value.as_string().is_some() || matches!(member.value, Value::Text(_));
        for member in members.iter().rev().filter(is_a_text) {
            for &label in &self.wanted {
                if matches!(label, Label::Member(name) if member.tag.is_called(name)) {
                    self.found.extend(text_of(&member.value).map(|text| (label, text)));
                }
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
