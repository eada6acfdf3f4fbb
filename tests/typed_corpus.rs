//! Infers structs from saves, compiles them, and takes each save through them and back.

use gvas_codec::{corpus, saves_in, workspace};
use gvas_runtime::property::{Array, Tag};
use gvas_runtime::shape::Shapes;
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Properties, Property, Save};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Follows the generated modules and `fn through(module, class)`. A property that is not in a typed
/// field is in a `Rest` or a `Value`, and only there does `Debug` print a tag, with its `#`.
const DRIVER: &str = r##"
use gvas_runtime::{Save, Tagged};
use std::fmt::{Debug, Write};

struct TagCounter(usize);

impl Write for TagCounter {
    fn write_str(&mut self, piece: &str) -> std::fmt::Result {
        self.0 += usize::from(piece == "#");
        Ok(())
    }
}

fn round_trip<T: Tagged + Debug>(save: &mut Save) -> gvas_runtime::Result<usize> {
    let (root, mut untyped) = (save.typed::<T>()?, TagCounter(0));
    write!(untyped, "{root:?}").unwrap();
    *save.properties_mut() = Default::default();
    save.set_typed(&root).map(|()| untyped.0)
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    for pair in arguments.chunks(2) {
        let (module, path, file) = (&pair[0], &pair[1], std::fs::read(&pair[1]).unwrap());
        let mut save = Save::from_bytes(&file).unwrap();
        let properties = save.census().properties;
        let untyped = through(module, &mut save).unwrap_or_else(|error| panic!("{path}: {error}"));
        assert!(save.to_bytes().unwrap() == file, "{path} came back different");
        println!("{properties} {untyped}");
    }
}
"##;

fn stdout_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Cargo holds no lock while a test runs, and has already built this library for it.
fn runtime_library() -> PathBuf {
    let arguments = "test --workspace --offline --no-run --test typed_corpus --message-format=json";
    let messages =
        stdout_of(Command::new(env!("CARGO")).args(arguments.split(' ')).current_dir(workspace("")));
    let files = (messages.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok()))
        .filter(|message| message["target"]["name"] == "gvas_runtime")
        .flat_map(|message| message["filenames"].as_array().cloned().unwrap_or_default());
    files
        .filter_map(|file| file.as_str().map(PathBuf::from))
        .find(|file| file.extension().unwrap() == "rlib")
        .unwrap()
}

/// Makes one module of each group. Returns how many properties there were, and how many stayed untyped.
fn through_inferred_structs(groups: &[Vec<PathBuf>]) -> (usize, usize) {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (mut modules, mut arms) = (String::new(), String::new());
    for (module, files) in groups.iter().enumerate() {
        let mut shapes = Shapes::new();
        files.iter().for_each(|file| shapes.add(&Save::open(file).unwrap()));
        let rust = shapes.to_rust();
        for line in rust.lines().filter(|line| line.starts_with("impl ") && !line.contains(" for ")) {
            let root = format!("m{module}::{}", line.split(' ').nth(1).unwrap());
            arms += &format!("(\"{module}\", {root}::CLASS) => round_trip::<{root}>(save),\n");
        }
        std::fs::write(folder.path().join(format!("m{module}.rs")), rust).unwrap();
        modules += &format!("mod m{module};\n");
    }
    let through = format!(
        "fn through(module: &str, save: &mut Save) -> gvas_runtime::Result<usize> {{
            match (module, save.class_name()) {{ {arms} other => panic!(\"no struct for {{other:?}}\") }}
        }}"
    );
    std::fs::write(folder.path().join("main.rs"), modules + &through + DRIVER).unwrap();

    let (library, program) =
        (runtime_library(), folder.path().join("program").with_extension(std::env::consts::EXE_EXTENSION));
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "-Dwarnings", "-o"]).arg(&program).arg(folder.path().join("main.rs"));
    rustc.arg(format!("--extern=gvas_runtime={}", library.display()));
    stdout_of(rustc.arg(format!("-Ldependency={}", library.parent().unwrap().display())));

    let mut run = Command::new(program);
    for (module, files) in groups.iter().enumerate() {
        files.iter().for_each(|file| _ = run.arg(module.to_string()).arg(file));
    }
    let counts: Vec<usize> =
        stdout_of(&mut run).split_whitespace().map(|count| count.parse().unwrap()).collect();
    assert_eq!(counts.len(), 2 * groups.iter().map(Vec::len).sum::<usize>());
    (counts.iter().step_by(2).sum(), counts.iter().skip(1).step_by(2).sum())
}

#[test]
fn the_corpus_goes_through_inferred_structs() {
    let Some(corpus) = corpus() else { return };
    let mut games = BTreeMap::<_, Vec<_>>::new();
    for file in saves_in(&corpus) {
        let game = file.strip_prefix(&corpus).unwrap().iter().next().unwrap().to_owned();
        games.entry(game).or_default().push(file);
    }
    let (properties, untyped) = through_inferred_structs(&games.into_values().collect::<Vec<_>>());
    println!("{untyped} of {properties} properties are not in a typed field");
    assert!(untyped * 100 <= properties, "{untyped} of {properties} properties are not in a typed field");
}

fn awkward_save(folder: &Path, second: bool) -> PathBuf {
    let list = |properties: Vec<Property>| properties.into_iter().collect::<Properties>();
    let of = |name: &str, ty: &str, members| {
        Property::typed(name, &format!("StructProperty({ty})"), list(members)).unwrap()
    };
    let int = |name: &str| Property::new(name, 1).unwrap();
    let names = [
        "type",
        "Self",
        "crate",
        "Rest",
        "Max HP",
        "MaxHP",
        "max_hp",
        "3D",
        "名前",
        "?",
        "a\n```\u{202e}\"\\",
    ];
    let mut members: Vec<_> = names.into_iter().map(int).collect();
    members.extend(["1", "2"].map(|number| int(&format!("Twin_{number}_{}", number.repeat(32)))));
    members.extend(
        ["Option", "Vec", "Self", "Result", "u8", "名"].map(|ty| of(&format!("A{ty}"), ty, vec![int("X")])),
    );
    members.push(of(
        "Tree",
        "Node",
        vec![of("Left", "Node", vec![of("Via", "Link", vec![of("To", "Node", vec![])])])],
    ));
    members.push(Property::with_tag(Tag::new("Long", "IntProperty".parse().unwrap()).with_index(40), 7));
    members.push(Property::typed("Nothing", "ArrayProperty(ByteProperty)", Array::new()).unwrap());
    members.push(if second { Property::new("Varies", "text").unwrap() } else { int("Varies") });
    let mut save = Save::new(EngineRelease::V4_27, "/Game/My Save.My Save_C");
    *save.properties_mut() = list(members);
    let path = folder.join(format!("{second}.sav"));
    std::fs::write(&path, save.to_bytes().unwrap()).unwrap();
    path
}

#[test]
fn awkward_names_and_made_up_cases_go_through_inferred_structs() {
    let folder = tempfile::tempdir().unwrap();
    let cases = saves_in(&workspace("tests/cases")).into_iter().filter(|file| Save::open(file).is_ok());
    let mut groups: Vec<_> = cases.map(|file| vec![file]).collect();
    assert!(groups.len() > 20);
    groups.push(groups.concat());
    groups.push([false, true].map(|second| awkward_save(folder.path(), second)).into());
    let (properties, untyped) = through_inferred_structs(&groups);
    assert!(untyped * 10 < properties, "{untyped} of {properties}");
}
