//! A set and a map that keep the file's order, and ask nothing of their keys.

use crate::error::Result;
use crate::version::Versions;
use crate::wire::support::Sequence;
use crate::wire::{Reader, Wire, Writer};
use std::borrow::Borrow;
use std::ops::{Deref, DerefMut};

/// The elements of a `SetProperty`, as a `Vec`. A duplicate that the file did not have is refused
/// on writing.
///
/// ```
/// let mut visited: gvas_runtime::typed::Set<i32> = [7, 3].into_iter().collect();
/// assert!(visited.insert(5) && !visited.insert(3));
/// assert_eq!(*visited, [7, 3, 5]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Set<T>(Vec<T>);

/// The entries of a `MapProperty`, as a `Vec` of pairs, so a key is found by a linear search. A
/// duplicate key that the file did not have is refused on writing.
///
/// ```
/// let mut prices = gvas_runtime::typed::Map::<String, i32>::default();
/// prices.insert("axe".into(), 12);
/// assert_eq!(prices.get("axe"), Some(&12));
/// prices.retain(|(_, price)| *price < 10);
/// assert!(prices.is_empty());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map<K, V>(Vec<(K, V)>);

impl<T: PartialEq> Set<T> {
    /// Adds an element at the end, unless it is there. Returns whether it was added.
    pub fn insert(&mut self, element: T) -> bool {
        let is_new = !self.0.contains(&element);
        self.0.extend(is_new.then_some(element));
        is_new
    }
}

impl<K, V> Map<K, V> {
    /// The value under a key.
    pub fn get<Q: PartialEq + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.position(key).map(|position| &self.0[position].1)
    }

    /// The value under a key, to change it.
    pub fn get_mut<Q: PartialEq + ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        self.position(key).map(|position| &mut self.0[position].1)
    }

    /// Replaces the value under a key and returns the old one, or adds an entry at the end.
    pub fn insert(&mut self, key: K, value: V) -> Option<V>
    where
        K: PartialEq,
    {
        if let Some(old) = self.get_mut(&key) {
            return Some(std::mem::replace(old, value));
        }
        self.0.push((key, value));
        None
    }

    /// Takes an entry out, and returns its value.
    pub fn remove<Q: PartialEq + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        self.position(key).map(|position| self.0.remove(position).1)
    }

    fn position<Q: PartialEq + ?Sized>(&self, wanted: &Q) -> Option<usize>
    where
        K: Borrow<Q>,
    {
        self.0.iter().position(|(key, _)| key.borrow() == wanted)
    }
}

macro_rules! like_a_vec {
    ($name:ident<$($parameter:ident),+> of $item:ty) => {
        impl<$($parameter),+> Default for $name<$($parameter),+> {
            fn default() -> Self {
                Self(Vec::new())
            }
        }

        impl<$($parameter),+> From<Vec<$item>> for $name<$($parameter),+> {
            fn from(items: Vec<$item>) -> Self {
                Self(items)
            }
        }

        impl<$($parameter),+> AsRef<[$item]> for $name<$($parameter),+> {
            fn as_ref(&self) -> &[$item] {
                &self.0
            }
        }

        impl<$($parameter),+> AsRef<Vec<$item>> for $name<$($parameter),+> {
            fn as_ref(&self) -> &Vec<$item> {
                &self.0
            }
        }

        impl<C: Copy, $($parameter: Wire<C>),+> Sequence<C> for $name<$($parameter),+> {
            type Item = $item;
        }

        /// A count, and then the contents, as the engine writes one that is no property.
        impl<C: Copy, $($parameter: Wire<C>),+> Wire<C> for $name<$($parameter),+> {
            const MIN_SIZE: usize = size_of::<i32>();
            const IS_A_MAP_OR_SET: bool = true;

            fn read(reader: &mut Reader<'_>, context: C) -> Result<Self> {
                Vec::read(reader, context).map(Self)
            }

            fn write(&self, writer: &mut Writer<'_>, context: C) -> Result<()> {
                self.0.write(writer, context)
            }

            fn takes_the_rest(&self, versions: &Versions, context: C) -> bool {
                self.0.takes_the_rest(versions, context)
            }
        }

        impl<$($parameter),+> Deref for $name<$($parameter),+> {
            type Target = Vec<$item>;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl<$($parameter),+> DerefMut for $name<$($parameter),+> {
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.0
            }
        }

        impl<$($parameter),+> FromIterator<$item> for $name<$($parameter),+> {
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                Self(items.into_iter().collect())
            }
        }

        impl<$($parameter),+> IntoIterator for $name<$($parameter),+> {
            type Item = $item;
            type IntoIter = std::vec::IntoIter<$item>;

            fn into_iter(self) -> Self::IntoIter {
                self.0.into_iter()
            }
        }

        impl<'a, $($parameter),+> IntoIterator for &'a $name<$($parameter),+> {
            type Item = &'a $item;
            type IntoIter = std::slice::Iter<'a, $item>;

            fn into_iter(self) -> Self::IntoIter {
                self.0.iter()
            }
        }

        impl<'a, $($parameter),+> IntoIterator for &'a mut $name<$($parameter),+> {
            type Item = &'a mut $item;
            type IntoIter = std::slice::IterMut<'a, $item>;

            fn into_iter(self) -> Self::IntoIter {
                self.0.iter_mut()
            }
        }
    };
}

like_a_vec!(Set<T> of T);
like_a_vec!(Map < K, V > of(K, V));
