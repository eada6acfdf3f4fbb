//! C++ custom-version enums, turned into tables and Rust.

use gvas_runtime::import::{VersionEnum, VersionTable};
use gvas_runtime::version::Version;
use gvas_runtime::{CustomVersion, ErrorKind, Guid, Result};

include!("../import/expected.rs");

const SOURCE: &str = "const FGuid FV::GUID(1, 2, 3, 4);";
const GUID: &str = "00000001-00000002-00000003-00000004";

fn import(header: &str, source: &str) -> Result<VersionTable> {
    VersionEnum::parse(header)?.into_table(source)
}

/// The members start on line 2.
fn with_members(members: &str) -> Result<VersionTable> {
    import(&format!("struct FV {{ enum Type {{\n{members}\n}}; }};"), SOURCE)
}

#[test]
fn a_typical_header_gives_the_table_and_rust_that_compiles() {
    let (header, source) =
        (include_str!("../import/MyGameVersion.h"), include_str!("../import/MyGameVersion.cpp"));
    for line_end in ["\n", "\r\n"] {
        let table = import(&header.replace('\n', line_end), &source.replace('\n', line_end)).unwrap();
        assert_eq!(table.to_toml(), include_str!("../import/expected.toml"));
        assert_eq!(table.to_rust(), include_str!("../import/expected.rs"));
    }
    assert_eq!(FMyGameVersion::GUID, Guid::new(0x0A1B_2C3D, 1, 2, 0xF000_0003));
    assert_eq!(FMyGameVersion::SplitInventory.number(), 17);
}

#[test]
fn members_are_numbered_as_a_compiler_would() {
    for (members, expected) in [
        ("A, B, C,", "A = 0, B = 1, C = 2,"),
        ("A = 010, B = 0b1010u, C = 1'000", "A = 8, B = 10, C = 1000,"),
        ("A = 5, B = 2, C", "B = 2, C = 3, A = 5,"),
        ("A = 9, B = 30 - (Type::A - (1 - -2)), C = FV::B + 1 UMETA(Hidden)", "A = 9, B = 24, C = 25,"),
        ("A, // a path such as C:\\\nB,\nC", "A = 0, C = 1,"),
        ("A [[deprecated(\"}, \")]], B UE_DEPRECATED(5.1, \"no\") = 4", "A = 0, B = 4,"),
        ("A, B, LatestVersion = B", "A = 0, B = 1,"),
        ("A, AUTOMATIC_VERSION_PLUS_ONE, AUTOMATIC_VERSION = (AUTOMATIC_VERSION_PLUS_ONE - 1)", "A = 0,"),
    ] {
        let rust = with_members(members).expect(members).to_rust();
        let variants: Vec<_> =
            rust.lines().filter(|line| line.ends_with(',') && !line.contains("//")).map(str::trim).collect();
        assert_eq!(variants.join(" "), expected);
    }
}

#[test]
fn what_cannot_be_numbered_for_certain_is_refused_with_its_line() {
    for (members, line, cause) in [
        ("A,\n#if WITH_EDITOR\nB,\n#endif\nC", 3, "`#if WITH_EDITOR` may change the numbers"),
        ("#include \"Versions.inl\"", 2, "#include"),
        ("A,\nB = BASE + 1", 3, "cannot work out `BASE`"),
        ("A,\nB = FOther::A", 3, "cannot work out `FOther`"),
        ("A = B,\nB", 2, "cannot work out `B`"),
        ("A = 1 << 2", 2, "cannot work out `<`"),
        ("A = (1", 2, "cannot work out this value"),
        ("A,\nVERSIONS(B)", 3, "expected `,` or `=` after `VERSIONS`"),
        ("A,,B", 2, "expected a name"),
        ("A,\nA", 3, "declared twice"),
        ("ADDED_MANA,\nAddedMana", 3, "one name in Rust"),
        ("Self", 2, "cannot be a Rust name"),
        ("A = -1", 2, "no save can hold"),
        ("A = 0x7FFFFFFF,\nB", 3, "no save can hold"),
        ("A, VersionPlusOne,\nB", 3, "after `VersionPlusOne`"),
        ("A,\n/* B", 3, "never closed"),
        ("", 1, "no versions"),
        ("A };\nenum Second { B", 3, "could both be the version"),
    ] {
        let error = with_members(members).expect_err(members);
        assert!(error.line() == Some(line) && error.message().contains(cause), "{members:?}: {error}");
    }
    let error = import("#define MORE B, C\nenum FV { A,\nMORE };", SOURCE).unwrap_err();
    assert_eq!(error.line(), Some(3));
}

#[test]
fn the_name_and_the_guid_are_found_in_each_style() {
    for (header, source, name) in [
        ("namespace FV { enum Type { A }; }", "namespace FV { const FGuid GUID = FGuid(1, 2, 3, 4); }", "FV"),
        ("class FV final : public FBase { enum { A }; static constexpr FGuid Key{1, 2, 3, 4}; };", "", "FV"),
        (
            "namespace UE::Game { enum class EVersionOfUs : int32 { A }; }",
            "FGuid Id = {1, 2, 3, 4};",
            "EVersionOfUs",
        ),
        (
            "enum class ESave { A };",
            "const FGuid FSave::GUID(TEXT(\"00000001000000020000000300000004\"));",
            "ESave",
        ),
    ] {
        let table = import(header, source).expect(header).to_toml();
        assert!(table.contains(&format!("name = \"{name}\"\nguid = \"{GUID}\"")), "{table}");
    }
}

#[test]
fn a_guid_is_never_guessed() {
    let with_source = |source: &str| import("struct FV { enum Type { A }; };", source).unwrap_err();
    assert_eq!(with_source("").kind(), ErrorKind::NotFound);
    assert_eq!(with_source("const FGuid FOther::GUID(1, 2, 3, 4);").kind(), ErrorKind::NotFound);
    assert_eq!(with_source("\nconst FGuid FV::GUID(1, 2, 3, SEED);").line(), Some(2));
    assert_eq!(with_source(&format!("#if A\n{SOURCE}\n#else\n{SOURCE}\n#endif")).line(), Some(4));
}

#[test]
fn odd_text_stays_text_and_never_panics() {
    let table = with_members("A, // \u{1B}[2J \u{202E} \r evil = 1").unwrap();
    assert!(!(table.to_toml() + &table.to_rust()).contains(['\u{1B}', '\u{202E}', '\r']));
    assert!(with_members(&format!("A = {}7{}", "(".repeat(100_000), ")".repeat(100_000))).is_ok());

    let header = include_str!("../import/MyGameVersion.h").replace("mana", "man\u{E4}");
    let end = header.find("\t};").unwrap();
    for (size, _) in header[..end].char_indices().skip_while(|(at, _)| *at < header.find("Before").unwrap()) {
        assert!(VersionEnum::parse(&header[..size]).is_err(), "cut at {size}");
    }
}
