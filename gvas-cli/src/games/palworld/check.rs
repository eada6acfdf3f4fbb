//! `gvas palworld check`.

use super::jobs::{finish, open_to_change};
use super::lists::{List, id_texts};
use crate::commands::Status;
use crate::output::WriteOptions;
use crate::terminal::{self, Out};
use anyhow::Result;
use gvas_runtime::Codec;
use gvas_runtime::palworld::{Problem, World};
use serde_json::json;
use std::io::Write;

/// Print a line for each inconsistency that can make a world fail. Exit 1 if there is any
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas palworld check MyWorld --fix --dry-run")]
pub struct Check {
    #[command(flatten)]
    list: List,
    /// Mend those that have one right answer, and list the rest
    #[arg(long)]
    fix: bool,
    #[command(flatten)]
    write: WriteOptions,
}

impl Check {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let is_sound = if self.fix { self.mend(codec, out)? } else { self.report(codec, out)? };
        Ok(if is_sound { Status::Done } else { Status::No })
    }

    fn report(&self, codec: &Codec, out: &mut Out) -> Result<bool> {
        let report = World::open(&self.list.world, codec)?.check();
        self.print(&report.problems, out)?;
        report.warnings.iter().for_each(terminal::warning);
        if !report.leftovers.is_empty() {
            let counts =
                Vec::from_iter(report.leftovers.iter().map(|(what, count)| format!("{what} {count}")));
            terminal::note(format_args!("leftovers, which real worlds have too: {}", counts.join(", ")));
        }
        let fixable = report.problems.iter().filter(|problem| problem.is_fixable()).count();
        match report.problems.len() {
            0 => terminal::note("no problem was found"),
            count => terminal::note(format_args!("problems: {count}, of which --fix mends {fixable}")),
        }
        Ok(report.problems.is_empty())
    }

    fn mend(&self, codec: &Codec, out: &mut Out) -> Result<bool> {
        let (plan, fixed) = open_to_change(&self.list.world, codec, self.write)?.fix()?;
        let account = finish(plan, self.write)?;
        if self.list.json || self.list.csv {
            account.iter().for_each(terminal::note);
        } else {
            out.report(account);
        }
        out.after_a_write(|out| self.print(&fixed.left, out).map_err(std::io::Error::other));
        terminal::note(format_args!("problems mended: {}, left: {}", fixed.mended.len(), fixed.left.len()));
        Ok(fixed.left.is_empty() && (fixed.mended.is_empty() || !self.write.dry_run))
    }

    fn print(&self, problems: &[Problem], out: &mut Out) -> Result<()> {
        if !self.list.json && !self.list.csv {
            problems.iter().try_for_each(|problem| out.line(problem))?;
            return Ok(out.flush()?);
        }
        let row = |problem: &Problem| {
            json!({
                "problem": problem.kind.name(),
                "ids": id_texts(&problem.ids),
                "fixable": problem.is_fixable(),
                "message": problem.message,
            })
        };
        self.list.print(out, &["problem", "ids", "fixable", "message"], problems.iter().map(row))
    }
}
