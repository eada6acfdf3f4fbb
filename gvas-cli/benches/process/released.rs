//! Everyday jobs on a real world, beside the command that `GVAS_RELEASED` names.

use crate::table::{Table, words};
use std::path::Path;

const WORLD: &str = "palworld/current/v1_stats/Level.sav";
const LEVEL: &str = "worldSaveData.CharacterSaveParameterMap[5].value.RawData.SaveParameter.Level";

pub fn run(folder: &Path) {
    let (Some(corpus), Ok(released)) = (gvas_codec::corpus(), std::env::var("GVAS_RELEASED")) else {
        return println!("Skipped the last release, which needs GVAS_CORPUS and GVAS_RELEASED.");
    };
    std::fs::copy(corpus.join(WORLD), folder.join("in.sav")).unwrap();
    let table = Table::start(&format!("{WORLD}, beside the last release"), folder, &released, 15);
    for line in [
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
