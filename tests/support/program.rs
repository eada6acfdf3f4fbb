//! Compiles generated code against the library, as a user's crate would.

use crate::workspace;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What a command prints, given that it succeeds.
#[track_caller]
pub fn stdout_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    assert!(output.status.success(), "{}{}", text(&output.stdout), text(&output.stderr));
    text(&output.stdout)
}

/// The compiler, for a crate that depends on the library in this file.
pub fn rustc(library: &Path) -> Command {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.arg("--edition=2024").arg(format!("--extern=gvas_runtime={}", library.display()));
    rustc.arg(format!("-Ldependency={}", library.parent().unwrap().display()));
    rustc
}

/// The library's file. Cargo holds no lock while a test runs, and has already built it for the target named `test`.
pub fn runtime_library(test: &str) -> PathBuf {
    let arguments = format!("test --workspace --offline --no-run --test {test} --message-format=json");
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

/// Compiles `main.rs` in a folder with warnings as errors, and gives the command that runs it. `test` is the name of
/// the calling test target.
pub fn compiled(folder: &Path, test: &str) -> Command {
    let program = folder.join("program").with_extension(std::env::consts::EXE_EXTENSION);
    stdout_of(
        rustc(&runtime_library(test)).args(["-Dwarnings", "-o"]).arg(&program).arg(folder.join("main.rs")),
    );
    Command::new(program)
}

/// A `main` that takes saves through generated modules, given `fn through(module, save)`. Its arguments are a module
/// and a file in turn. For each it prints how many properties there are, and how many are in no typed field.
///
/// Such a property is in a `Rest` or a `Value`, and only there does `Debug` print a tag, with its `#`.
const ROUND_TRIPS: &str = r##"
use gvas_runtime::{Save, Tagged};
use std::fmt::{Debug, Write};

struct TagCounter(usize);

impl Write for TagCounter {
    fn write_str(&mut self, piece: &str) -> std::fmt::Result {
        self.0 += usize::from(piece == "#");
        Ok(())
    }
}

fn round_trip<T: Tagged + Debug>(save: &mut Save, file: &[u8]) -> gvas_runtime::Result<usize> {
    let (root, mut untyped) = (save.typed::<T>()?, TagCounter(0));
    write!(untyped, "{root:?}").unwrap();
    for root in [root, gvas_runtime::Codec::built_in().typed(file)?] {
        *save.properties_mut() = Default::default();
        save.set_typed(&root)?;
        assert!(save.to_bytes()? == file, "a save of {} came back different", save.class_name());
    }
    Ok(untyped.0)
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    for pair in arguments.chunks(2) {
        let (module, path, file) = (&pair[0], &pair[1], std::fs::read(&pair[1]).unwrap());
        let mut save = Save::from_bytes(&file).unwrap();
        let properties = save.census().properties;
        let untyped = through(module, &mut save, &file).unwrap_or_else(|error| panic!("{path}: {error}"));
        println!("{properties} {untyped}");
    }
}
"##;

/// Takes each module's saves through it and back, and asserts that they come back exact. Returns
/// for each module how many properties there were, and how many stayed untyped.
pub fn through_modules(folder: &Path, test: &str, modules: &[(String, Vec<PathBuf>)]) -> Vec<(usize, usize)> {
    let mut main = String::new();
    let mut arms = String::new();
    for (module, (rust, _)) in modules.iter().enumerate() {
        for line in rust.lines().filter(|line| line.starts_with("impl ") && !line.contains(" for ")) {
            let root = format!("m{module}::{}", line.split(' ').nth(1).unwrap());
            arms += &format!("(\"{module}\", {root}::CLASS) => round_trip::<{root}>(save, file),\n");
        }
        std::fs::write(folder.join(format!("m{module}.rs")), rust).unwrap();
        main += &format!("mod m{module};\n");
    }
    main += &format!(
        "fn through(module: &str, save: &mut Save, file: &[u8]) -> gvas_runtime::Result<usize> {{
            match (module, save.class_name()) {{ {arms} other => panic!(\"no struct for {{other:?}}\") }}
        }}"
    );
    std::fs::write(folder.join("main.rs"), main + ROUND_TRIPS).unwrap();

    let mut run = compiled(folder, test);
    for (module, (_, files)) in modules.iter().enumerate() {
        files.iter().for_each(|file| _ = run.arg(module.to_string()).arg(file));
    }
    let printed = stdout_of(&mut run);
    let mut counts = printed.split_whitespace().map(|count| count.parse::<usize>().unwrap());
    let mut add_one_file =
        |(all, untyped), _| (all + counts.next().unwrap(), untyped + counts.next().unwrap());
    modules.iter().map(|(_, files)| (0..files.len()).fold((0, 0), &mut add_one_file)).collect()
}
