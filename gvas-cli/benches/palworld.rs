//! Each job on the two largest real Palworld worlds, beside `gvas check` of the same folder. It needs GVAS_CORPUS and GNU `time`.

mod cost;

use cost::Cost;
use std::fs;
use std::path::Path;

const GVAS: &str = env!("CARGO_BIN_EXE_gvas");
/// The commands are run in turn this often, and the best time of each counts.
const ROUNDS: usize = 9;

/// A world's title, its level, its host's files, and the ids of one of its pals and one of its bases.
type World = (&'static str, &'static str, &'static [(&'static str, &'static str)], [&'static str; 2]);

const WORLDS: [World; 2] = [
    ("early", "palworld_zlib_twice.sav", &[("palworld_zlib.sav", ".sav")], ["0A52E03C", "AE2FB6F7"]),
    (
        "current",
        "current/v1_stats/Level.sav",
        &[
            ("current/v1_stats/Players/HOST.sav", ".sav"),
            ("current/v1_stats/Players/HOST_dps.sav", "_dps.sav"),
        ],
        ["6AEF8BAE", "439E59E7"],
    ),
];

const COMMANDS: [&str; 9] = [
    "check W",
    "palworld check W",
    "palworld give W HOST Wood",
    "palworld clone W PAL",
    "palworld copy W HOST W --as NEW",
    "palworld move W HOST NEW",
    "palworld delete W HOST",
    "palworld delete W --base BASE",
    "palworld delete W --offline-for 0h",
];

/// Runs a command on a fresh copy of the world, which it really writes.
fn cost_of(command: &str, (_, level, files, [pal, base]): World, corpus: &Path) -> Cost {
    let spelt = |text: &str| {
        let ids =
            [("HOST", &*format!("{:032}", 1)), ("NEW", &format!("{:032}", 2)), ("PAL", pal), ("BASE", base)];
        ids.iter().fold(text.to_owned(), |text, (word, id)| text.replace(word, id))
    };
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("W/Players")).unwrap();
    let own_files = files.iter().map(|(from, ending)| (*from, format!("W/Players/HOST{ending}")));
    for (from, to) in own_files.chain([(level, "W/Level.sav".to_owned())]) {
        fs::write(folder.path().join(spelt(&to)), fs::read(corpus.join(spelt(from))).unwrap()).unwrap();
    }
    Cost::of(folder.path(), GVAS, &Vec::from_iter(spelt(command).split(' ')))
}

fn main() {
    let corpus = gvas_codec::corpus().expect("GVAS_CORPUS must name the real saves").join("palworld");
    println!("| World | Command | Seconds | Peak MB | Times `check` |\n|---|---|--:|--:|--:|");
    for world in WORLDS {
        let rounds = [(); ROUNDS].map(|()| COMMANDS.map(|command| cost_of(command, world, &corpus)));
        let best = |position: usize| Cost::best_of(rounds.iter().map(|round| round[position]));
        for (position, command) in COMMANDS.iter().enumerate() {
            let Cost { seconds, megabytes } = best(position);
            println!(
                "| {} | `{command}` | {seconds:.3} | {megabytes:.0} | {:.1} |",
                world.0,
                seconds / best(0).seconds
            );
        }
    }
}
