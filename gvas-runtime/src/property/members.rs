//! How a list holds its properties.
//!
//! A pack's layout is read into the user's struct and then shown as a view, and the reverse on writing. A list inside it
//! belongs to both for a moment. Such a list is therefore shared, and is copied only if it is changed during that moment.

use super::{Properties, Property, Value};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// It is as small as its first variant alone, because the second is one thin pointer.
#[derive(Clone)]
pub(crate) enum Members {
    Own(Box<[Property]>),
    Shared(Arc<Box<[Property]>>),
}

impl Members {
    fn share(&mut self) {
        if let Self::Own(own) = self
            && !own.is_empty()
        {
            *self = Self::Shared(Arc::new(std::mem::take(own)));
        }
    }
}

impl Properties {
    /// Makes a clone of this list cheap. So is a clone of each struct in it, since a flattened list is taken apart.
    pub(crate) fn share(&mut self) {
        for member in self.iter_mut() {
            if let Value::Struct(inner) = &mut member.value {
                inner.items.share();
            }
        }
        self.items.share();
    }
}

impl Deref for Members {
    type Target = Box<[Property]>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        match self {
            Self::Own(own) => own,
            Self::Shared(shared) => shared,
        }
    }
}

impl DerefMut for Members {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Own(own) => own,
            Self::Shared(shared) => Arc::make_mut(shared),
        }
    }
}

impl Default for Members {
    fn default() -> Self {
        Self::Own(Box::default())
    }
}

impl From<Vec<Property>> for Members {
    #[inline]
    fn from(members: Vec<Property>) -> Self {
        Self::Own(members.into())
    }
}

impl PartialEq for Members {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}
