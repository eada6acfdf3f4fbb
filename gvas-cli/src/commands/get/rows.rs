//! `get --fields`: a row for each match.

use super::Get;
use crate::commands::{Status, miss};
use crate::terminal::{self, Out, Reader};
use crate::{files, inputs, several, table};
use anyhow::Result;
use gvas_runtime::json::Plain;
use gvas_runtime::{Codec, Error, ErrorKind, Match, Path};
use std::path::PathBuf;
use std::str::FromStr;

/// Each column's head as it was typed, and its path.
#[derive(Clone)]
pub struct Columns(Vec<(String, Path)>);

impl FromStr for Columns {
    type Err = Error;

    /// A comma inside brackets belongs to its path, so a path ends at the first comma up to which it is whole.
    fn from_str(text: &str) -> Result<Self, Error> {
        let mut columns = Vec::new();
        let mut start = 0;
        for end in text.match_indices(',').map(|(comma, _)| comma).chain([text.len()]) {
            let head = text[start..end].trim();
            match head.parse() {
                _ if head.is_empty() => return Err(Error::new(ErrorKind::Syntax, "a field has no name")),
                Ok(path) => columns.push((head.to_owned(), path)),
                Err(error) if end == text.len() => return Err(error),
                Err(_) => continue,
            }
            start = end + 1;
        }
        Ok(Self(columns))
    }
}

struct Row {
    path: String,
    /// `None` for a member that is omitted.
    cells: Vec<Option<String>>,
}

pub fn print(
    get: &Get,
    columns: &Columns,
    codec: &Codec,
    files: &[PathBuf],
    out: &mut Out,
) -> Result<Status> {
    let are_several = files::names_several(&get.file);
    let mut rows = Vec::new();
    let mut add = |file: &std::path::Path, more: Vec<Row>| {
        rows.extend(more.into_iter().map(|row| (file.display().to_string(), row)));
        Ok(())
    };
    let read = |file: &std::path::Path| rows_of(codec, file, &get.property, columns);
    let status = match are_several {
        true => several::ask_each(files, out.progress(), read, add)?,
        false => add(&get.file, read(&get.file)?).map(|()| Status::Done)?,
    };
    if rows.is_empty() {
        return Ok(status);
    }
    for (column, (head, _)) in columns.0.iter().enumerate() {
        if rows.iter().all(|(_, row)| row.cells[column].is_none()) {
            terminal::warning(format_args!("no match of `{}` has `{head}`", get.property));
        }
    }

    let heads = [are_several.then_some("file"), get.paths.then_some("path")].into_iter().flatten();
    let heads: Vec<_> = heads.chain(columns.0.iter().map(|(head, _)| head.as_str())).collect();
    let cells = rows.into_iter().map(|(file, row)| {
        let labels = [are_several.then_some(file), get.paths.then_some(row.path)].into_iter().flatten();
        labels.chain(row.cells.into_iter().map(Option::unwrap_or_default)).collect()
    });
    match out.reader() {
        _ if get.csv => table::csv(out, &heads, cells)?,
        Reader::Terminal => table::aligned(out, &heads, cells)?,
        Reader::Pipe | Reader::File => table::tabbed(out, &heads, cells)?,
    }
    Ok(status)
}

fn rows_of(codec: &Codec, file: &std::path::Path, path: &Path, columns: &Columns) -> Result<Vec<Row>> {
    let save = inputs::open_along(codec, file, std::slice::from_ref(path))?;
    let row = |found: Match<'_>| {
        let cells = columns.0.iter().map(|(_, below)| cell(&found, below)).collect::<Result<_, _>>();
        Ok(Row { path: found.path().to_string(), cells: cells.map_err(|error| error.in_file(file))? })
    };
    save.properties().select_lazily(path).map_err(|error| miss(error, file, &save))?.map(row).collect()
}

/// Several values in one cell are a JSON array.
fn cell(row: &Match<'_>, below: &Path) -> Result<Option<String>, Error> {
    let found: Vec<_> = match row.select_lazily(below) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        found => found?.collect(),
    };
    Ok(Some(match &found[..] {
        [only] => Plain::from(only).text(),
        all => format!("[{}]", Vec::from_iter(all.iter().map(|one| Plain::from(one).to_string())).join(",")),
    }))
}
