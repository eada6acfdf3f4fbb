//! Everyday jobs on a real world, beside the command that `GVAS_RELEASED` names.

use crate::table::{Table, words};
use std::path::Path;

const WORLD: &str = "palworld/current/v1_stats/Level.sav";
const LARGEST: &str = "palworld/current/v1_stats/Players/00000000000000000000000000000001_dps.sav";
const LEVEL: &str = "worldSaveData.CharacterSaveParameterMap[5].value.RawData.SaveParameter.Level";

pub fn run(folder: &Path) {
    let (Some(corpus), Ok(released)) = (gvas_codec::corpus(), std::env::var("GVAS_RELEASED")) else {
        return println!("Skipped the last release, which needs GVAS_CORPUS and GVAS_RELEASED.");
    };
    std::fs::copy(corpus.join(WORLD), folder.join("in.sav")).unwrap();
    let largest = std::fs::read(corpus.join(LARGEST)).unwrap();
    std::fs::write(folder.join("largest.sav"), gvas_codec::unwrap(&largest, &Default::default()).unwrap().1)
        .unwrap();
    let table = Table::start(
        &format!("Beside the last release: `check` of {LARGEST}, unwrapped, and the rest on {WORLD}"),
        folder,
        &released,
        15,
    );
    for line in [
        "check largest.sav".to_owned(),
        // The world is in Oodle's format, and both commands write zlib.
        format!("set in.sav {LEVEL} 50 -o edited.sav --no-backup"),
        format!("get in.sav {LEVEL}"),
        "diff in.sav edited.sav".to_owned(),
        "find in.sav NickName".to_owned(),
    ] {
        let arguments = words(&line);
        table.row(arguments[0], &arguments, &arguments);
    }
}
