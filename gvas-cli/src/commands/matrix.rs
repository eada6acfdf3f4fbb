use super::Status;
use crate::files;
use crate::profiles::ProfileOptions;
use crate::terminal::{self, Out};
use anyhow::{Context, Result, ensure};
use gvas_runtime::compat::{self, Cell, Family, Profiles, Proof};
use gvas_runtime::gamepass::Store;
use gvas_runtime::printable;
use std::path::{Path, PathBuf};

/// Try reads, round trips and edits on copies of saves, and tabulate what that proves
#[derive(clap::Args)]
#[command(after_help = "No file is written. Exit 1 if a trial failed, 2 if a file was unreadable.\n\n\
                        Example:\n  gvas matrix saves/steam saves/server --name Steam --name Server")]
pub struct Matrix {
    /// A folder for each column, searched for *.sav and for Game Pass stores
    #[arg(required = true, value_name = "FAMILY_DIR")]
    folders: Vec<PathBuf>,
    /// A title for each column, in order [default: the folder's name]
    #[arg(long = "name", value_name = "TITLE")]
    names: Vec<String>,
    /// Print one JSON object instead of Markdown
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    profiles: ProfileOptions,
}

impl Matrix {
    pub fn run(self, out: &mut Out) -> Result<Status> {
        let names = self.names.len();
        let folders = self.folders.len();
        ensure!(
            names == 0 || names == folders,
            "give --name once for each of the {folders} folders, or not at all"
        );
        let profiles = self.profiles.load()?;
        let families = self.folders.iter().enumerate().map(|(column, folder)| {
            family(self.names.get(column).cloned().unwrap_or_else(|| self.title(folder)), folder, profiles)
        });
        let matrix = compat::Matrix::new(families.collect::<Result<_>>()?);
        match self.json {
            true => out.json(serde_json::to_string(&matrix)?)?,
            false => markdown(&matrix).iter().try_for_each(|line| out.line(line))?,
        }
        let mut status = Status::Done;
        for (position, row) in matrix.rows().iter().enumerate() {
            for cell in row.cells.iter().filter(|cell| cell.status == Proof::Failed) {
                // The first row is that of reading.
                status = status.max(if position == 0 { Status::Failed } else { Status::No });
                cell.notes.iter().for_each(|note| terminal::error(format_args!("{}: {note}", row.check)));
            }
        }
        Ok(status)
    }

    /// The folder's own name, if that tells it from the others.
    fn title(&self, folder: &Path) -> String {
        let namesakes = self.folders.iter().filter(|other| other.file_name() == folder.file_name()).count();
        folder
            .file_name()
            .filter(|_| namesakes == 1)
            .unwrap_or(folder.as_os_str())
            .to_string_lossy()
            .into_owned()
    }
}

fn family(title: String, folder: &Path, profiles: &Profiles) -> Result<Family> {
    let mut family = Family::new(title);
    let is_wanted = |path: &Path| path.ends_with("containers.index") || files::ends_in_sav(path);
    std::fs::metadata(folder).with_context(|| folder.display().to_string())?;
    for path in files::files_below(folder, is_wanted) {
        let name = path.display().to_string();
        if let Some(store) = path.parent().filter(|_| path.ends_with("containers.index")) {
            match Store::open(store) {
                Ok(store) => family.add_store(profiles, &store),
                Err(error) => family.add_unreadable(&name, &error),
            }
        } else {
            match gvas_runtime::file::read(&path) {
                Ok(bytes) => family.add_file(profiles, &name, &bytes),
                Err(error) => family.add_unreadable(&name, &error),
            }
        }
    }
    ensure!(family.files() > 0, "no save is in {}", folder.display());
    Ok(family)
}

fn markdown(matrix: &compat::Matrix) -> Vec<String> {
    let head = |titles: Vec<String>| [table_row(titles.clone()), format!("|{}", "---|".repeat(titles.len()))];
    let mut lines: Vec<_> =
        head(["Family", "Files", "By changelist", "Fingerprints"].map(String::from).into()).into();
    lines.extend(matrix.families().iter().map(|family| table_row(inventory(family))));
    lines.push(String::new());
    let titles = ["Check"].into_iter().chain(matrix.families().iter().map(Family::name));
    lines.extend(head(titles.map(String::from).collect()));
    for row in matrix.rows() {
        lines.push(table_row([row.check.clone()].into_iter().chain(row.cells.iter().map(describe))));
    }
    lines
}

fn inventory(family: &Family) -> [String; 4] {
    let list = |items: Vec<String>| if items.is_empty() { "none".to_owned() } else { items.join(", ") };
    let headerless = Some(family.without_header()).filter(|count| *count > 0);
    let changelists = family.changelists().map(|(changelist, count)| format!("{changelist}: {count}"));
    [
        family.name().to_owned(),
        family.files().to_string(),
        list(changelists.chain(headerless.map(|count| format!("no header: {count}"))).collect()),
        list(family.fingerprints().map(|(fingerprint, count)| format!("{fingerprint}: {count}")).collect()),
    ]
}

fn describe(cell: &Cell) -> String {
    let detail = match (cell.status, &cell.notes[..]) {
        (Proof::Proven, _) => cell.builds.iter().map(String::as_str).collect::<Vec<_>>().join(", "),
        (Proof::Failed, [first, more @ ..]) if !more.is_empty() => {
            format!("{first}; and {} more", more.len())
        }
        (_, notes) => notes.join("; "),
    };
    if detail.is_empty() { cell.status.to_string() } else { format!("{} ({detail})", cell.status) }
}

/// Names and errors are text: they may not end a cell, or become a link or HTML.
fn table_row(cells: impl IntoIterator<Item = String>) -> String {
    let mut line = "|".to_owned();
    for cell in cells {
        line.push(' ');
        for letter in printable(&cell).chars() {
            line.extend("\\|`*_[]<>&~".contains(letter).then_some('\\').into_iter().chain([letter]));
        }
        line += " |";
    }
    line
}
