//! Doing one job in several files.

use crate::commands::Status;
use crate::files;
use crate::progress::Progress;
use crate::session::{Session, SingleEditOptions};
use crate::terminal::{self, Out, Reader};
use crate::{inputs, output};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

/// Runs `work` on all cores, and hands the results to `report` in the order of the files.
pub fn each_in_order<T: Send>(
    files: &[PathBuf],
    progress: Progress,
    work: impl Fn(&Path) -> T + Sync,
    mut report: impl FnMut(&Path, T) -> Result<()>,
) -> Result<()> {
    if let [only] = files {
        return report(only, work(only));
    }
    let pool = rayon::ThreadPoolBuilder::new().stack_size(crate::STACK_BYTES).build()?;
    let (sender, receiver) = mpsc::channel();
    progress.count_files(0, files.len());
    std::thread::scope(|scope| {
        let run = |sender: &mut mpsc::Sender<_>, (position, file): (usize, &PathBuf)| {
            sender.send((position, work(file))).ok()
        };
        scope.spawn(move || {
            pool.install(|| files.iter().enumerate().par_bridge().try_for_each_with(sender, run))
        });
        let mut waiting = BTreeMap::new();
        let mut reported = 0;
        for (position, result) in receiver {
            waiting.insert(position, result);
            while let Some(result) = waiting.remove(&reported) {
                report(&files[reported], result)?;
                reported += 1;
            }
            progress.count_files(reported + waiting.len(), files.len());
        }
        Ok(())
    })
}

/// Asks each file one question. One that fails does not stop the rest, and the answer is no only if it is no in all.
pub fn ask_each<T: Send>(
    files: &[PathBuf],
    progress: Progress,
    ask: impl Fn(&Path) -> Result<T> + Sync,
    mut report: impl FnMut(&Path, T) -> Result<()>,
) -> Result<Status> {
    let mut has_failed = false;
    let mut misses = 0;
    let mut first_miss = None;
    each_in_order(files, progress, ask, |file, outcome| {
        match outcome {
            Ok(answer) => report(file, answer)?,
            Err(miss) if Status::of(&miss) == Status::No => {
                misses += 1;
                first_miss.get_or_insert(miss);
            }
            Err(error) => {
                has_failed = true;
                terminal::failure(&error);
            }
        }
        Ok(())
    })?;
    if let Some(miss) = first_miss {
        terminal::note(format_args!("{misses} of {} files have no match; the first is {miss}", files.len()));
    }
    Ok(match has_failed {
        true => Status::Failed,
        false if misses == files.len() => Status::No,
        false => Status::Done,
    })
}

/// The same for an answer in lines, each of which gets its file and a tab in front.
pub fn print_each(
    files: &[PathBuf],
    out: &mut Out,
    print: impl Fn(&Path, &mut Out) -> Result<()> + Sync,
) -> Result<Status> {
    // Only a file of its own may get text that is not escaped, since here a line must stay a line.
    let reader = if out.reader() == Reader::File { Reader::Terminal } else { out.reader() };
    let gather = |file: &Path| {
        let mut lines = Out::gathering(reader, Progress::default());
        print(file, &mut lines).map(|()| lines.into_gathered())
    };
    ask_each(files, out.progress(), gather, |file, lines| {
        for line in lines.split_inclusive(|byte| *byte == b'\n') {
            out.label(file.display())?;
            out.write_all(line)?;
        }
        Ok(out.flush()?)
    })
}

/// A save that has been changed in memory.
pub struct Changed {
    pub session: Session,
    pub paths: Vec<gvas_runtime::Path>,
    /// What to print once it is written.
    pub lines: Vec<String>,
}

impl Changed {
    pub fn commit(mut self, options: &SingleEditOptions, out: &mut Out) -> Result<Status> {
        self.session.commit(&options.edit, &self.paths)?;
        self.lines.iter().try_for_each(|line| self.session.report(out, line))?;
        inputs::leave_to_the_end(self.session.save);
        Ok(Status::Done)
    }
}

/// Changes the file, or every file of a folder or a pattern. All of them are written, or none.
pub fn change_each(
    named: &Path,
    options: &SingleEditOptions,
    out: &mut Out,
    change: impl Fn(&Path) -> Result<Changed>,
) -> Result<Status> {
    if !files::names_several(named) {
        return change(named)?.commit(options, out);
    }
    ensure!(
        options.output.is_none(),
        "{}: -o takes the result of one file, and this names several",
        named.display()
    );
    let files = files::saves_to_change(&[named.to_owned()])?;
    let mut staged = Vec::new();
    let mut reports = Vec::new();
    for (done, file) in files.iter().enumerate() {
        out.progress().count_files(done, files.len());
        let mut changed = change(file).context("no file was written")?;
        staged.extend(changed.session.stage(&options.edit, &changed.paths).context("no file was written")?);
        reports.push(changed.lines);
    }
    output::commit_all(staged, options.edit.write.backup())?;
    for (file, lines) in files.iter().zip(reports) {
        lines.iter().try_for_each(|line| out.fields(&[&file.display(), line]))?;
    }
    Ok(Status::Done)
}
