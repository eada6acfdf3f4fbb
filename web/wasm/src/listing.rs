//! One page of a long list.

use serde_json::{Value, json};
use std::ops::Range;

/// So many items are laid out in a few milliseconds.
const PAGE: usize = 300;

/// It keeps the items of its page, and counts the others.
pub struct Listing {
    start: usize,
    items: Vec<Value>,
    pub count: usize,
}

impl Listing {
    pub fn from(start: usize) -> Self {
        Self { start, items: Vec::new(), count: 0 }
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.start.saturating_add(PAGE)
    }

    pub fn add(&mut self, item: impl FnOnce() -> Value) {
        let is_on_the_page = self.range().contains(&self.count);
        self.items.extend(is_on_the_page.then(item));
        self.count += 1;
    }

    /// For a caller that has picked the page's items itself.
    pub fn with(self, items: Vec<Value>, count: usize) -> Self {
        Self { items, count, ..self }
    }

    pub fn into_json(self) -> Value {
        json!({"start": self.start, "pageSize": PAGE, "items": self.items, "count": self.count})
    }
}
