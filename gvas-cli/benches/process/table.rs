//! A table of jobs, each done by `gvas` and by another program.

use crate::GVAS;
use crate::cost::Cost;
use std::path::Path;

pub struct Table<'a> {
    folder: &'a Path,
    other: &'a str,
    rounds: usize,
}

impl<'a> Table<'a> {
    /// Prints the head. `other` is the program to compare with.
    pub fn start(title: &str, folder: &'a Path, other: &'a str, rounds: usize) -> Self {
        println!(
            "{title}\n\n| Job | Seconds | Other | Times as fast | Peak MB | Other |\n|---|--:|--:|--:|--:|--:|"
        );
        Self { folder, other, rounds }
    }

    /// A last argument that starts with `new-` names an output which must not exist, since replacing a file is more work.
    fn run(&self, program: &str, arguments: &[&str]) -> Cost {
        let output = arguments.last().filter(|last| last.starts_with("new-"));
        let earlier = output.map(|name| self.folder.join(name)).filter(|path| path.exists());
        earlier.into_iter().for_each(|path| std::fs::remove_file(path).unwrap());
        Cost::of(self.folder, program, arguments)
    }

    /// The two programs take turns, so that a slow moment of the machine hits both. Each figure is a median.
    pub fn row(&self, job: &str, ours: &[&str], theirs: &[&str]) {
        let round = |_| [self.run(GVAS, ours), self.run(self.other, theirs)];
        let rounds: Vec<_> = (0..self.rounds).map(round).collect();
        let median = |figure: fn(&[Cost; 2]) -> f64| {
            let mut figures: Vec<_> = rounds.iter().map(figure).collect();
            figures.sort_by(f64::total_cmp);
            figures[figures.len() / 2]
        };
        println!(
            "| {job} | {:.3} | {:.3} | {:.2} | {:.0} | {:.0} |",
            median(|[ours, _]| ours.seconds),
            median(|[_, theirs]| theirs.seconds),
            median(|[ours, theirs]| theirs.seconds / ours.seconds),
            median(|[ours, _]| ours.megabytes),
            median(|[_, theirs]| theirs.megabytes),
        );
    }
}

/// The arguments in a line whose words hold no spaces.
pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}
