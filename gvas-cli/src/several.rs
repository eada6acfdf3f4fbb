//! Doing one job in several files.

use crate::commands::Status;
use crate::files;
use crate::progress::Progress;
use crate::session::{Session, SingleEditOptions};
use crate::terminal::{self, Out, Reader};
use anyhow::{Context, Result, ensure};
use gvas_runtime::Codec;
use gvas_runtime::file::Transaction;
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
    let pool = || rayon::ThreadPoolBuilder::new().stack_size(crate::STACK_BYTES).build().ok();
    // Where the system allows no more threads, this one does all the work.
    let Some(pool) = (files.len() > 1).then(pool).flatten() else {
        return files.iter().try_for_each(|file| report(file, work(file)));
    };
    let (sender, receiver) = mpsc::channel();
    progress.count_files(0, files.len());
    let run = |sender: &mut mpsc::Sender<_>, (position, file): (usize, &PathBuf)| {
        sender.send((position, work(file))).ok()
    };
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| _ = files.iter().enumerate().par_bridge().try_for_each_with(sender, run));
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

/// Changes the file, or every file of a folder or a pattern. All of them are written, or none. `change` is given a save
/// with these paths decoded, and returns what to print once that is written.
pub fn change_each(
    codec: &Codec,
    named: &Path,
    paths: &[gvas_runtime::Path],
    options: &SingleEditOptions,
    out: &mut Out,
    change: impl Fn(&mut Session<'_>) -> Result<Vec<String>>,
) -> Result<Status> {
    if !files::names_several(named) {
        let mut session = options.open(codec, named, paths)?;
        let lines = change(&mut session)?;
        return session.commit(&lines, out).map(|()| Status::Done);
    }
    ensure!(
        options.output.is_none(),
        "{}: -o takes the result of one file, and this names several",
        named.display()
    );
    let files = files::saves_to_change(codec, &[named.to_owned()])?;
    let mut transaction = Transaction::new(&[named]);
    let mut reports = Vec::new();
    for (done, file) in files.iter().enumerate() {
        out.progress().count_files(done, files.len());
        let mut stage = || {
            let mut session = options.open(codec, file, paths)?;
            reports.extend(change(&mut session)?.into_iter().map(|line| (file, line)));
            session.stage()
        };
        transaction.extend(stage().context("no file was written")?);
    }
    options.edit.write.commit_all(transaction)?;
    out.after_a_write(|out| reports.iter().try_for_each(|(file, line)| out.fields(&[&file.display(), line])));
    Ok(Status::Done)
}
