//! Each command on an input, and on one ten times as large. It fails if time or memory grow much more.
//!
//! Arguments pick the rows whose titles contain them. Peak memory needs GNU `time`.

mod cost;

use cost::Cost;
use gvas_codec::bytes::*;
use std::path::Path;
use std::process::ExitCode;

const GVAS: &str = env!("CARGO_BIN_EXE_gvas");

const MOST_GROWTH: f64 = 12.0;
/// Both sizes are run in turn this often, and the best time of each counts.
const ROUNDS: usize = 5;
const OLD_ID: &str = "00000001000000000000000000000000";
const NEW_ID: &str = "7FFFFFFF000000000000000000000000";

/// One way in which an input can grow.
struct Dimension {
    title: &'static str,
    /// The smaller count.
    count: i32,
    /// Writes the input files into a folder.
    write: fn(&Path, i32),
    commands: &'static [&'static str],
}

/// In a command, a word with `#` is repeated for each number up to a tenth of the count.
const DIMENSIONS: &[Dimension] = &[
    Dimension {
        title: "entries",
        count: 4000,
        write: entries,
        commands: &[
            "info a.sav",
            "check a.sav",
            "show a.sav --items 1000000",
            "get a.sav M[*].value.Hp --paths",
            "get a.sav M[value.Hp>1][value.Hp!=3] --fields key,value.Name --csv",
            "show a.sav --sizes --items 1000000",
            "find a.sav rex",
            "explain a.sav --json",
            "diff a.sav b.sav",
            "diff a.sav b.sav --json",
            "patch a.sav changes.json --dry-run",
            "patch b.sav back.json --dry-run",
            "copy a.sav Rows b.sav --dry-run",
            "to-json a.sav",
            "from-json a.json -o b.sav --dry-run",
            "edit a.sav -o c.sav --dry-run",
            "wrap a.sav --as plz1 -o -",
            "unwrap packed.sav -o -",
            "salvage broken.sav -o -",
            "check broken.sav",
            "schema infer a.sav",
            "schema diff a.sav b.sav",
            "replace a.sav --guid OLD NEW --dry-run",
            "set a.sav M[*].value.Hp 5 --dry-run",
            "set a.sav M[*].value.L[+] 1 --dry-run",
            "set a.sav K[*].key.Zone 9 --dry-run",
            "remove a.sav M[*] --dry-run",
            "remove a.sav M[*].value.Hp --dry-run",
            "remove a.sav Rows[Name=Rex] --all --dry-run",
            "remove a.sav Numbers[*] --dry-run",
        ],
    },
    Dimension {
        title: "pairs, and the save with them",
        count: 2500,
        write: wide,
        commands: &[
            "set a.sav --dry-run P#,1",
            "set a.sav --dry-run M[\"#\"].Hp,1",
            "set a.sav --dry-run M[\"-1#\"].Hp,1",
            "set a.sav --dry-run --type Int New#,1",
            "set a.sav --dry-run Numbers[+],#",
        ],
    },
    Dimension {
        title: "files",
        count: 300,
        write: files,
        commands: &[
            "check w",
            "info w",
            "replace w --guid OLD NEW --dry-run",
            "schema infer w",
            "matrix w",
            "get w Day",
            "find w day",
            "set w Day 2 --dry-run",
        ],
    },
    Dimension {
        title: "players of a Game Pass world",
        count: 100,
        write: world,
        commands: &[
            "gamepass from-steam World -o new --force --dry-run",
            "gamepass list store",
            "gamepass to-steam store -o out --dry-run",
        ],
    },
    Dimension {
        title: "players of a Palworld world",
        count: 100,
        write: palworld,
        commands: &[
            "check W",
            "palworld players W",
            "palworld guilds W",
            "palworld bases W",
            "palworld pals W",
            "palworld check W",
            "palworld check Broken --fix --dry-run",
            "palworld move W P1 NEW --dry-run",
            "palworld copy W P1 W --as NEW --dry-run",
            "palworld give W P1 Sword 2 --dry-run",
            "palworld clone W 05000001 --dry-run",
            "palworld delete W P2 --dry-run",
            "palworld delete W --guild G1 --base 0E000003 --dry-run",
            "palworld delete W --offline-for 500d --dry-run",
        ],
    },
    Dimension {
        title: "deep elements",
        count: 100_000,
        write: deep,
        commands: &[
            "diff a.sav b.sav",
            "diff a.sav b.sav --json",
            "diff a.sav shorter.sav",
            "patch a.sav changes.json --dry-run",
            "get a.sav S.S.S.L[*] --paths",
            "show a.sav S.S.S.L[*]",
            "find a.sav false",
            "set a.sav S.S.S.L[*] true --dry-run",
        ],
    },
    Dimension {
        title: "compressed blobs",
        count: 4000,
        write: blobs,
        commands: &["to-json a.sav", "get a.sav L[*].B.A", "set a.sav L[*].B.A 7 --dry-run"],
    },
    Dimension {
        title: "objects of a game's own layout",
        count: 3000,
        write: own_layouts,
        commands: &[
            "check ark.sav",
            "check spud.sav",
            "check rama.sav",
            "set spud.sav levels[0].spawned[*].properties.Count 9 --dry-run",
        ],
    },
    Dimension { title: "versions", count: 2000, write: version_enum, commands: &["schema import Game.h"] },
];

fn put(folder: &Path, name: &str, bytes: &[u8]) {
    let path = folder.join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, bytes).unwrap();
}

fn each(count: i32, item: impl Fn(i32) -> Vec<u8>) -> Vec<Vec<u8>> {
    (0..count).map(item).collect()
}

fn prepare(folder: &Path, command: &str) {
    let arguments: Vec<_> = command.split(' ').collect();
    Cost::of(folder, GVAS, &arguments);
}

fn entries(folder: &Path, count: i32) {
    // The second save lacks every hundredth row, and has other numbers in the rest.
    let made = |gap: i32, hp: i32| {
        let row = |number| {
            list(&[
                int("Id", number),
                int("Hp", hp),
                text("Name", "Rex"),
                guid("Owner", 1),
                array("L", "Int", &[]),
            ])
        };
        let key = |number| list(&[int("Id", number), int("Zone", 1)]);
        let rows: Vec<_> = (0..count).filter(|number| number % gap != 1).map(row).collect();
        save(&[
            map("M", "Int", "Struct", &each(count, |number| [ints(&[number]), row(number)].concat())),
            map("K", "Struct", "Int", &each(count, |number| [key(number), ints(&[1])].concat())),
            structs("Rows", "Row", &rows),
            array("Numbers", "Int", &each(count, |number| ints(&[number]))),
        ])
    };
    let mut whole = made(1, 10);
    put(folder, "a.sav", &whole);
    put(folder, "b.sav", &made(100, 20));
    let third = whole.len() / 3;
    whole[third..third + 300].fill(0xA7);
    put(folder, "broken.sav", &whole);
    prepare(folder, "to-json a.sav -o a.json");
    prepare(folder, "diff a.sav b.sav --json -o changes.json");
    prepare(folder, "diff b.sav a.sav --json -o back.json");
    prepare(folder, "wrap a.sav --as plz1 -o packed.sav");
}

fn wide(folder: &Path, count: i32) {
    let mut properties = each(count, |number| int(&format!("P{number}"), number));
    properties.push(map(
        "M",
        "Int",
        "Struct",
        &each(count, |number| [ints(&[number]), list(&[int("Hp", 0)])].concat()),
    ));
    properties.push(array("Numbers", "Int", &each(count, |number| ints(&[number]))));
    put(folder, "a.sav", &save(&properties));
}

fn files(folder: &Path, count: i32) {
    (0..count).for_each(|number| {
        put(folder, &format!("w/{number}/Level.sav"), &save(&[guid("Id", 1), int("Day", 1)]))
    });
}

fn world(folder: &Path, count: i32) {
    let of_class = |class: &str| {
        let mut save = gvas_runtime::Save::new(
            gvas_runtime::version::EngineRelease::V5_4,
            format!("/Script/AbioticFactor.{class}"),
        );
        save.properties_mut().push(gvas_runtime::Property::new("SaveVersion", 3).unwrap());
        save.to_bytes().unwrap()
    };
    put(folder, "World/WorldSave_Facility.sav", &of_class("World"));
    (0..count).for_each(|number| {
        put(folder, &format!("World/PlayerData/Player_{number}.sav"), &of_class("Player"))
    });
    prepare(folder, "gamepass from-steam World -o store --force");
}

fn palworld(folder: &Path, count: i32) {
    use gvas_codec::palworld::{Generation, HOST, server::Server};
    let mut world = Server::with_players(Generation::Current, 1..=count);
    world.files().iter().for_each(|(name, bytes)| put(folder, &format!("W/{name}"), bytes));
    for container in &mut world.pal_containers {
        container.slots[0].1.0 = HOST;
    }
    world.guilds.iter_mut().for_each(|guild| guild.members.truncate(2));
    world.files().iter().for_each(|(name, bytes)| put(folder, &format!("Broken/{name}"), bytes));
}

fn deep(folder: &Path, count: i32) {
    let made = |bools: Vec<Vec<u8>>| {
        save(&[(0..3).fold(array("L", "Bool", &bools), |inner, _| structure("S", "Deep", &list(&[inner])))])
    };
    let pattern = |number: i32| vec![u8::from(number.count_ones().is_multiple_of(2))];
    put(folder, "a.sav", &made(each(count, pattern)));
    put(folder, "b.sav", &made(each(count, |number| vec![1 - pattern(number)[0]])));
    put(folder, "shorter.sav", &made((0..count).filter(|number| number % 1000 != 7).map(pattern).collect()));
    prepare(folder, "diff a.sav shorter.sav --json -o changes.json");
}

fn blobs(folder: &Path, count: i32) {
    let row = |number: i32| {
        let compress = if number % 2 == 0 { zlib } else { archive };
        list(&[int("Size", 1), byte_array("B", &compress(&list(&[int("A", number)])))])
    };
    put(folder, "a.sav", &save(&[structs("L", "Row", &each(count, row))]));
}

fn own_layouts(folder: &Path, count: i32) {
    use gvas_codec::games::spud::{System, chunk};
    use gvas_codec::games::{ark, rama};
    put(folder, "ark.sav", &ark::world_of(count as usize));
    let mut level = System::Dragonwilds(3).level("axe");
    level[2] = chunk("SATS", &each(count, |_| System::Dragonwilds(3).spawned(0)));
    put(folder, "spud.sav", &System::Dragonwilds(3).file(&level));
    let variables = Vec::from_iter((0..10 * count).map(|number| ("Count", ints(&[number]))));
    put(folder, "rama.sav", &rama::of_variables(&variables));
}

fn version_enum(folder: &Path, count: i32) {
    let members: String = (0..count).map(|number| format!("Version{number},\n")).collect();
    let source =
        format!("struct FGame {{ enum Type {{ {members} }}; }};\nconst FGuid FGame::GUID(1, 2, 3, 4);");
    put(folder, "Game.h", source.as_bytes());
}

fn arguments(command: &str, count: i32) -> Vec<String> {
    let words = |word: &str| match word {
        "OLD" => vec![OLD_ID.to_owned()],
        "NEW" => vec![NEW_ID.to_owned()],
        _ if word.contains('#') => {
            let numbered = (0..count / 10).map(|number| word.replace('#', &number.to_string()));
            numbered.flat_map(|pair| pair.split(',').map(str::to_owned).collect::<Vec<_>>()).collect()
        }
        _ => vec![word.to_owned()],
    };
    command.split(' ').flat_map(words).collect()
}

/// Prints a row for each command that `is_wanted`, and returns the largest ratio.
fn measure(dimension: &Dimension, is_wanted: impl Fn(&str) -> bool) -> f64 {
    let commands: Vec<_> = dimension.commands.iter().filter(|command| is_wanted(command)).collect();
    if commands.is_empty() {
        return 0.0;
    }
    let sizes = [dimension.count, 10 * dimension.count].map(|count| {
        let folder = tempfile::tempdir().unwrap();
        (dimension.write)(folder.path(), count);
        (folder, count)
    });
    let mut worst = 0.0_f64;
    for command in commands {
        let run = |(folder, count): &(tempfile::TempDir, i32)| {
            let arguments = arguments(command, *count);
            Cost::of(folder.path(), GVAS, &arguments.iter().map(String::as_str).collect::<Vec<_>>())
        };
        let rounds: Vec<_> = (0..ROUNDS).map(|_| sizes.each_ref().map(run)).collect();
        let best = |size: usize| Cost::best_of(rounds.iter().map(|round| round[size]));
        let (small, large) = (best(0), best(1));
        let ratios = [large.seconds / small.seconds, large.megabytes / small.megabytes];

        println!(
            "| {} {} | `{command}` | {:.3} | {:.0} | {:.1} | {:.1} |",
            10 * dimension.count,
            dimension.title,
            large.seconds,
            large.megabytes,
            ratios[0],
            ratios[1]
        );
        worst = worst.max(ratios[0]).max(ratios[1]);
    }
    worst
}

fn main() -> ExitCode {
    let filters: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    println!(
        "| Larger input | Command | Seconds | Peak MB | Time ratio | Memory ratio |\n|---|---|--:|--:|--:|--:|"
    );
    let worst = DIMENSIONS.iter().map(|dimension| {
        measure(dimension, |command| {
            filters.is_empty()
                || filters.iter().any(|filter| command.contains(filter) || dimension.title.contains(filter))
        })
    });
    let worst = worst.fold(0.0, f64::max);
    println!("\nThe largest ratio is {worst:.1}, and {MOST_GROWTH} is allowed.");
    if worst <= MOST_GROWTH { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
