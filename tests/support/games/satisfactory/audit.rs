//! Goes through a save by its sizes alone, and asserts each of them.

use crate::games::frames::{unarchive, word};

struct Cursor<'a> {
    rest: &'a [u8],
    save_version: usize,
}

impl<'a> Cursor<'a> {
    fn take(&mut self, size: usize) -> &'a [u8] {
        self.rest.split_off(..size).expect("a size within its bounds")
    }

    fn number(&mut self) -> usize {
        word(self.take(4), 0)
    }

    fn string(&mut self) {
        let length = self.number() as i32;
        self.take(if length < 0 { 2 * length.unsigned_abs() as usize } else { length as usize });
    }

    fn each(&mut self, mut element: impl FnMut(&mut Self)) {
        (0..self.number()).for_each(|_| element(self));
    }

    fn references(&mut self) {
        self.each(|cursor| (0..2).for_each(|_| cursor.string()));
    }

    fn sized(&mut self) -> Self {
        let size = self.number();
        if self.save_version >= 41 {
            assert_eq!(self.number(), 0);
        }
        Self { rest: self.take(size), ..*self }
    }

    fn version_data(&mut self) {
        self.take(26);
        self.string();
        self.each(|cursor| _ = cursor.take(20));
    }

    fn heads(&mut self, has_flags: bool) -> usize {
        let count = word(self.rest, 0);
        self.each(|cursor| {
            let is_actor = cursor.number() == 1;
            (0..3).for_each(|_| cursor.string());
            cursor.take(if has_flags { 4 } else { 0 });
            if is_actor { _ = cursor.take(48) } else { cursor.string() }
        });
        count
    }

    fn data(&mut self) -> usize {
        let count = word(self.rest, 0);
        self.each(|cursor| {
            let version = if cursor.save_version >= 38 { word(cursor.take(8), 0) } else { 0 };
            let size = cursor.number();
            cursor.take(size);
            if version >= 53 {
                assert_eq!(cursor.number(), 0);
            }
        });
        count
    }

    fn destroyed(&mut self, is_streamed: bool) {
        if is_streamed || self.save_version < 38 {
            return self.references();
        }
        self.each(|cursor| {
            cursor.string();
            cursor.references();
        });
    }

    fn level(&mut self, is_streamed: bool) {
        let (mut table, mut data) = (self.sized(), self.sized());
        let version = if is_streamed && self.save_version >= 51 { self.number() } else { self.save_version };
        assert_eq!(table.heads(version >= 49), data.data());
        if !table.rest.is_empty() {
            table.destroyed(is_streamed);
        }
        assert!(table.rest.is_empty() && data.rest.is_empty());
        self.destroyed(is_streamed);
        if is_streamed && self.save_version >= 53 && self.number() == 1 {
            self.version_data();
        }
    }

    fn world(&mut self) {
        if self.save_version < 29 {
            return assert_eq!(self.heads(false), self.data());
        }
        if self.save_version >= 53 {
            self.version_data();
        }
        if self.save_version >= 38 {
            self.each(|grid| {
                grid.string();
                grid.take(8);
                grid.each(|cell| {
                    cell.string();
                    cell.take(4);
                });
            });
        }
        self.each(|cursor| {
            cursor.string();
            cursor.level(true);
        });
        self.level(false);
    }
}

/// What the archive of a save holds. It asserts the MD5, and each size down to those of the objects.
pub fn audit(file: &[u8]) -> Vec<u8> {
    let archive_at = file.windows(4).position(|bytes| bytes == b"\xC1\x83\x2A\x9E").unwrap();
    if word(file, 0) >= 13 {
        assert_eq!(file[archive_at - 20..archive_at - 4], md5::compute(&file[archive_at..]).0, "the MD5");
    }
    let body = unarchive(&file[archive_at..]);
    let mut whole = Cursor { rest: &body, save_version: word(file, 4) };
    let mut world = whole.sized();
    world.world();
    if !world.rest.is_empty() {
        world.references();
    }
    assert!(world.rest.is_empty() && whole.rest.is_empty());
    body
}
