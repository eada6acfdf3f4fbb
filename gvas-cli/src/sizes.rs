//! The lines in which `show --sizes` says where the bytes are.

use crate::terminal::Out;
use gvas_runtime::{Path, Size};
use std::io;

/// Each line has the bytes, their share of all that is shown, and the name. At most `most` of the sizes are listed.
pub fn print(out: &mut Out, sizes: &[Size], most: usize) -> io::Result<()> {
    let total = sizes.iter().map(|size| size.bytes).sum();
    let (shown, others) = sizes.split_at(most.max(1).min(sizes.len()));
    let mut lines = Lines { out, total };
    shown.iter().try_for_each(|size| lines.tree(size, &Path::new(), 0))?;
    lines.others(others.len(), others.iter().map(|size| size.bytes).sum(), 0)
}

struct Lines<'a> {
    out: &'a mut Out,
    total: usize,
}

impl Lines<'_> {
    fn tree(&mut self, size: &Size, parent: &Path, level: usize) -> io::Result<()> {
        let name: Path = size.path.segments().skip(parent.segments().len()).collect();
        self.line(
            size.bytes,
            if size.path.is_empty() { "(the whole save, uncompressed)" } else { &name },
            level,
        )?;
        size.children.iter().try_for_each(|child| self.tree(child, &size.path, level + 1))?;
        self.others(size.others, size.other_bytes, level + 1)
    }

    fn others(&mut self, count: usize, bytes: usize, level: usize) -> io::Result<()> {
        if count > 0 { self.line(bytes, &format!("... {count} more"), level) } else { Ok(()) }
    }

    fn line(&mut self, bytes: usize, name: &str, level: usize) -> io::Result<()> {
        let width = self.total.to_string().len();
        let share = 100.0 * bytes as f64 / self.total.max(1) as f64;
        self.out.line(format_args!("{bytes:>width$} {share:>5.1}%  {:indent$}{name}", "", indent = 2 * level))
    }
}
