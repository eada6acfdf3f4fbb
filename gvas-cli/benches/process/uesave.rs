//! The largest save, beside the `uesave` command.

use crate::GVAS;
use crate::cost::Cost;
use crate::table::{Table, words};
use gvas_codec::samples::Sample;
use std::path::Path;

pub fn run(folder: &Path) {
    let (sample, last_value) = Sample::largest();
    std::fs::write(folder.join("in.sav"), &sample.payload).unwrap();
    let hints: Vec<_> = sample.hints[0].iter().map(|(path, name)| format!("--type={path}={name}")).collect();
    let hinted = |line| [words(line), hints.iter().map(String::as_str).collect()].concat();

    let title = format!("{}, {:.0} MB, beside uesave", sample.name, sample.payload.len() as f64 / 1e6);
    let table = Table::start(&title, folder, "uesave", 7);
    table.row("check", &words("check in.sav"), &hinted("test-resave in.sav --no-warn"));
    table.row(
        "to-json",
        &words("to-json in.sav -o ours.json"),
        &hinted("to-json -i in.sav -o theirs.json --no-warn"),
    );
    table.row(
        "from-json",
        &words("from-json ours.json -o new-ours.sav"),
        &words("from-json -i theirs.json -o new-theirs.sav"),
    );
    table.row(
        "from-json, over a save",
        &words("from-json ours.json -o ours.sav --no-backup"),
        &words("from-json -i theirs.json -o theirs.sav"),
    );

    let size = |name: &str| std::fs::metadata(folder.join(name)).unwrap().len() as f64 / 1e6;
    println!("\nJSON: {:.0} MB, uesave's {:.0} MB", size("ours.json"), size("theirs.json"));
    let [get, read] = [&["get", "in.sav", last_value][..], &["info", "in.sav"]]
        .map(|arguments| Cost::best_of((0..9).map(|_| Cost::of(folder, GVAS, arguments))).seconds);
    println!("get of the last value: {get:.3} s, {:.2} of a full read (info)", get / read);
}
