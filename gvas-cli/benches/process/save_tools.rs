//! To JSON and back, beside `palworld-save-tools`, on the early worlds that it can read.

use crate::table::{Table, words};
use std::path::Path;

const WORLDS: [&str; 2] = ["Level.sav", "unicode-saves/Level.sav"];

pub fn run(folder: &Path) {
    let Some(corpus) = gvas_codec::corpus() else {
        return println!("Skipped palworld-save-tools, which needs GVAS_CORPUS.");
    };
    let table = Table::start("palworld/early, beside palworld-save-tools", folder, "palworld-save-tools", 3);
    for world in WORLDS {
        std::fs::copy(corpus.join("palworld/early").join(world), folder.join("in.sav")).unwrap();
        // It decodes the byte arrays too, so `gvas` is asked for the same.
        table.row(
            &format!("{world} to JSON"),
            &words("to-json in.sav --decode -o new-ours.json"),
            &words("in.sav --to-json --minify-json --force --output new-theirs.json"),
        );
        table.row(
            &format!("{world} from JSON"),
            &words("from-json new-ours.json -o new-ours.sav"),
            &words("new-theirs.json --from-json --force --output new-theirs.sav"),
        );
    }
}
