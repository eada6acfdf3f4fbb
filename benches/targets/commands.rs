//! Whole processes, on all cores.

use crate::cost::Cost;
use crate::table::Rounds;
use crate::{Release, worlds};
use gvas_codec::samples::Sample;
use std::path::Path;

/// The npm parser reads a save, and writes it again if a second file is named.
const PEER: &str = r#"
const { readFileSync, writeFileSync } = require("node:fs");
const { Parser } = require("@etothepii/satisfactory-file-parser");
const [input, output] = process.argv.slice(2);
const save = Parser.ParseSave("save", new Uint8Array(readFileSync(input)).buffer);
if (output) {
  const [header, body] = [[], []];
  Parser.WriteSave(save, (part) => header.push(part), (part) => body.push(part));
  writeFileSync(output, Buffer.concat([...header, ...body]));
}
"#;

/// Where every command writes. It is removed before each, since replacing a file is more work.
const OUTPUT: &str = "new.sav";

pub fn run(folder: &Path, corpus: &Path, [ours, released]: &[Release; 2]) {
    let cost = |program: &str, line: &str| {
        let _ = std::fs::remove_file(folder.join(OUTPUT));
        Cost::of(folder, program, &Vec::from_iter(line.split(' ')))
    };
    let compare = |rounds: usize, line: &str, other: &str, other_line: &str| {
        let costs = Vec::from_iter((0..rounds).map(|_| [cost(&ours.command, line), cost(other, other_line)]));
        let figures: [fn(Cost) -> f64; 2] = [|cost| cost.seconds * 1e3, |cost| cost.megabytes];
        figures.map(|figure| Rounds(costs.iter().map(|both| both.map(figure)).collect()))
    };

    let (largest, _) = Sample::largest();
    std::fs::write(folder.join("largest.sav"), &largest.payload).unwrap();
    let hints =
        String::from_iter(largest.hints[0].iter().map(|(path, name)| format!(" --type={path}={name}")));
    cost(&ours.command, "to-json largest.sav -o ours.json");
    cost("uesave", &format!("to-json -i largest.sav -o theirs.json --no-warn{hints}"));
    let [time, _] =
        compare(7, "from-json ours.json -o new.sav", "uesave", "from-json -i theirs.json -o new.sav");
    time.print("`from-json` of the 73 MB save", "`uesave`", 5.0, "ms");

    std::fs::write(folder.join("peer.js"), PEER).unwrap();
    std::fs::copy(
        corpus.join("../more-samples/satisfactory/Release-46-large.sav"),
        folder.join("factory.sav"),
    )
    .unwrap();
    let set = "set factory.sav levels[3046].objects[7].properties.mStartingPointTagName Elsewhere -o new.sav";
    for (work, line, beside, other_line) in [
        (
            "`check` of a Satisfactory save of 79 MB",
            "check factory.sav",
            "The npm parser's read",
            "peer.js factory.sav",
        ),
        ("`set` of one value in it", set, "Its read and write", "peer.js factory.sav new.sav"),
    ] {
        let [time, memory] = compare(3, line, "node", other_line);
        time.print(work, beside, 10.0, "ms");
        memory.print("Its peak memory", beside, 2.0, "MB");
    }

    std::fs::create_dir(folder.join("world")).unwrap();
    std::fs::copy(corpus.join(worlds::CURRENT).join("Level.sav"), folder.join("world/Level.sav")).unwrap();
    let [time, _] = compare(15, "palworld players world", &released.command, "palworld players world");
    time.print("`palworld players`", "The last release", 3.0, "ms");
}
