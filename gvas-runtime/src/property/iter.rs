//! The iterators over lists, arrays, sets and maps.

use super::{Array, Entry, Items, Map, Properties, Property, Set, Value};
use std::borrow::Cow;
use std::iter::FusedIterator;
use std::ops::Range;
use std::{slice, vec};

/// The elements of a borrowed [`Array`] or [`Set`].
#[derive(Clone, Debug)]
pub struct Elements<'a> {
    array: &'a Array,
    positions: Range<usize>,
}

/// The elements of an [`Array`] or a [`Set`], taken out of it.
#[derive(Clone, Debug)]
pub struct IntoElements {
    array: Array,
    positions: Range<usize>,
}

/// The keys and values of a borrowed [`Map`].
#[derive(Clone, Debug)]
pub struct Entries<'a>(slice::Iter<'a, Entry>);

/// The keys of a [`Map`], with their values to change.
#[derive(Debug)]
pub struct EntriesMut<'a>(slice::IterMut<'a, Entry>);

/// The keys and values of a [`Map`], taken out of it.
#[derive(Clone, Debug)]
pub struct IntoEntries(vec::IntoIter<Entry>);

impl IntoElements {
    /// A packed element is copied, so that a large array is never unpacked as a whole.
    fn take(&mut self, position: usize) -> Option<Value> {
        match &mut self.array.0 {
            Items::Values(values) => Some(std::mem::replace(values.get_mut(position)?, Value::Int(0))),
            packed => packed.get(position).map(Cow::into_owned),
        }
    }
}

/// Implements the iterator traits from an inner iterator, and a function of each of its items.
macro_rules! iterator {
    ($ty:ty, $item:ty, $inner:tt, |$this:ident, $next:pat_param| $convert:expr) => {
        #[allow(clippy::extra_unused_lifetimes, reason = "only some of these iterators borrow")]
        impl<'a> Iterator for $ty {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.nth(0)
            }

            #[inline]
            fn nth(&mut self, skipped: usize) -> Option<$item> {
                let $this = self;
                let $next = $this.$inner.nth(skipped)?;
                $convert
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.$inner.size_hint()
            }
        }

        #[allow(clippy::extra_unused_lifetimes, reason = "only some of these iterators borrow")]
        const _: () = {
            impl<'a> DoubleEndedIterator for $ty {
                fn next_back(&mut self) -> Option<$item> {
                    let $this = self;
                    let $next = $this.$inner.next_back()?;
                    $convert
                }
            }

            impl<'a> ExactSizeIterator for $ty {}
            impl<'a> FusedIterator for $ty {}
        };
    };
}

iterator!(Elements<'a>, Cow<'a, Value>, positions, |this, position| this.array.get(position));
iterator!(IntoElements, Value, positions, |this, position| this.take(position));
iterator!(Entries<'a>, (&'a Value, &'a Value), 0, |this, Entry { key, value }| Some((key, value)));
iterator!(EntriesMut<'a>, (&'a Value, &'a mut Value), 0, |this, Entry { key, value }| Some((key, value)));
iterator!(IntoEntries, (Value, Value), 0, |this, Entry { key, value }| Some((key, value)));

// An owned `Properties` has `into_vec` instead. Released programs can call `into_iter` on one and get
// references, and an implementation by value would change what that call means.
impl<'a> IntoIterator for &'a Properties {
    type Item = &'a Property;
    type IntoIter = slice::Iter<'a, Property>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a> IntoIterator for &'a mut Properties {
    type Item = &'a mut Property;
    type IntoIter = slice::IterMut<'a, Property>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl IntoIterator for Array {
    type Item = Value;
    type IntoIter = IntoElements;

    fn into_iter(self) -> IntoElements {
        IntoElements { positions: 0..self.len(), array: self }
    }
}

impl<'a> IntoIterator for &'a Array {
    type Item = Cow<'a, Value>;
    type IntoIter = Elements<'a>;

    fn into_iter(self) -> Elements<'a> {
        Elements { array: self, positions: 0..self.len() }
    }
}

impl IntoIterator for Set {
    type Item = Value;
    type IntoIter = IntoElements;

    fn into_iter(self) -> IntoElements {
        self.elements.into_iter()
    }
}

impl<'a> IntoIterator for &'a Set {
    type Item = Cow<'a, Value>;
    type IntoIter = Elements<'a>;

    fn into_iter(self) -> Elements<'a> {
        (&self.elements).into_iter()
    }
}

impl IntoIterator for Map {
    type Item = (Value, Value);
    type IntoIter = IntoEntries;

    fn into_iter(self) -> IntoEntries {
        IntoEntries(self.entries.into_iter())
    }
}

impl<'a> IntoIterator for &'a Map {
    type Item = (&'a Value, &'a Value);
    type IntoIter = Entries<'a>;

    fn into_iter(self) -> Entries<'a> {
        Entries(self.entries.iter())
    }
}

impl<'a> IntoIterator for &'a mut Map {
    type Item = (&'a Value, &'a mut Value);
    type IntoIter = EntriesMut<'a>;

    fn into_iter(self) -> EntriesMut<'a> {
        EntriesMut(self.entries.iter_mut())
    }
}
