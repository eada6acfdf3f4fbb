//! The order of the runtime's folders, which `docs/architecture.md` describes.

use gvas_codec::workspace;
use std::path::Path;

/// Each module may import from those before it.
const ORDER: [&str; 29] = [
    "address_map",
    "escape",
    "warning_kind",
    "error",
    "limits",
    "digest",
    "memory",
    "cores",
    "text",
    "toml_text",
    "guid",
    "version",
    "wire",
    "header",
    "structs",
    "property",
    "path",
    "container",
    "typed",
    "mappings",
    "pack",
    "save",
    "file",
    "catalog",
    "json",
    "edit",
    "generate",
    "games",
    "tools",
];

/// Earlier releases named games in what they wrote, so the code that reads that must know them.
const MIGRATION: &str = "json/migrate/";

/// Each file below a folder, as its path from there and its lines of code. Comments and unit tests are left out.
fn sources(folder: &str) -> Vec<(String, String)> {
    fn below(root: &Path, folder: &Path, all: &mut Vec<(String, String)>) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                below(root, &path, all);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let text = std::fs::read_to_string(&path).unwrap();
                let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
                let code =
                    Vec::from_iter(lines.filter(|line| !line.trim_start().starts_with("//"))).join("\n");
                all.push((path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/"), code));
            }
        }
    }
    let (root, mut all) = (workspace(folder), Vec::new());
    below(&root, &root, &mut all);
    all.retain(|(name, _)| name != "lib.rs");
    all
}

fn place_of(module: &str) -> Option<usize> {
    ORDER.iter().position(|known| *known == module)
}

fn first_word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
}

#[test]
fn each_folder_imports_only_from_those_before_it() {
    let mut faults = Vec::new();
    for (name, code) in sources("gvas-runtime/src") {
        let own = place_of(first_word(&name)).unwrap_or_else(|| panic!("{name} has no place in the order"));
        let is_earlier = |target: &str| place_of(target).is_some_and(|place| place <= own);
        let is_excepted = |target: &str| name.starts_with(MIGRATION) && target == "games";
        // A name that the root passes on would hide its folder, so it counts as a fault too.
        // One in backquotes is an example in a message.
        let code = code.replace("`crate::", "");
        let from_the_root = code.split("crate::").skip(1).map(first_word);
        // From a file at this depth, so many `super`s lead to the root, unless they stand in an inner module.
        let supers = "super::".repeat(name.trim_end_matches("/mod.rs").split('/').count());
        let from_above =
            code.split(&supers).skip(1).map(first_word).filter(|target| place_of(target).is_some());
        let targets =
            from_the_root.chain(from_above).filter(|target| !is_earlier(target) && !is_excepted(target));
        faults.extend(targets.map(|target| format!("{name}: {target}")));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn only_property_knows_its_fast_path() {
    let outside = sources("gvas-runtime/src").into_iter().filter(|(name, _)| !name.starts_with("property/"));
    let faults = outside
        .filter(|(_, code)| code.contains("fast::") || code.contains("::fast") || code.contains("FastPath"));
    assert_eq!(Vec::from_iter(faults.map(|(name, _)| name)), [""; 0]);
}

#[test]
fn generic_code_names_no_game() {
    let games = [
        "abiotic",
        "astroneer",
        "atomic heart",
        "bravely",
        "bus simulator",
        "days gone",
        "palworld",
        "persona",
        "quarry",
        "remnant",
        "subnautica",
    ];
    let mut faults = Vec::new();
    for (name, code) in ["gvas-runtime/src", "gvas-cli/src"].into_iter().flat_map(sources) {
        if !name.starts_with("games/") && !name.starts_with(MIGRATION) {
            let code = code.to_lowercase().replace(['_', '-'], " ");
            faults.extend(
                games.iter().filter(|game| code.contains(*game)).map(|game| format!("{name}: {game}")),
            );
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn python_and_the_page_use_only_the_public_api() {
    for folder in ["python/binding/src", "web/wasm/src", "gvas-cli/src"] {
        let root = std::fs::read_to_string(workspace(folder).join("lib.rs")).unwrap();
        assert!(
            sources(folder)
                .iter()
                .map(|(_, code)| code)
                .chain([&root])
                .all(|code| !code.contains("__private")),
            "{folder}"
        );
    }
}
