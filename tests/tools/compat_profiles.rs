//! A third game's profile: the one in docs/profiles.md.

use gvas_codec::workspace;
use gvas_runtime::compat::{Profile, Verdict, VersionStatus};
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{ErrorKind, Header, Property, Save};

fn documented() -> String {
    let page = std::fs::read_to_string(workspace("docs/profiles.md")).unwrap();
    page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap().to_owned()
}

fn slot(changelist: u32, version: Option<i32>) -> Save {
    let mut header = Header::for_release(EngineRelease::V5_4);
    (header.engine.branch, header.engine.changelist) = ("++Moon+Main".into(), changelist);
    let mut save = Save::with_header(header, "/Script/MoonFarm.Slot");
    save.properties_mut().extend(version.map(|version| Property::new("Version", version).unwrap()));
    save
}

#[test]
fn a_profile_claims_by_branch_or_by_class() {
    let profile = Profile::from_toml(&documented()).unwrap();
    assert!(profile.claims(&Save::with_header(slot(1, None).header().unwrap().clone(), "Any")));
    assert!(profile.claims(&Save::new(EngineRelease::V5_4, "/Script/MoonFarm.Options")));
    assert!(!profile.claims(&Save::new(EngineRelease::V5_4, "/Script/MoonFarmer.Slot")));
}

#[test]
fn the_version_comes_from_a_property() {
    use VersionStatus::*;
    let profile = Profile::from_toml(&documented()).unwrap();
    let statuses = [None, Some(1), Some(2), Some(3), Some(4)]
        .map(|version| profile.assess(&slot(2100, version)).version());
    assert_eq!(statuses, [Unreadable, OlderVersion, Known, Known, NewerVersion]);
}

#[test]
fn a_change_gets_the_worst_verdict_of_what_it_touches() {
    use Verdict::*;
    let profile = Profile::from_toml(&documented()).unwrap();
    let table: [(u32, &[&str], Verdict); 14] = [
        (2100, &[], Supported),
        (2100, &["Gold", "InNoArea", "Farm.BarnsBuilt"], Supported),
        (2100, &[r#"Farm.Barns["North"].Till"#, "Farm.Barns[3].value.Till"], Supported),
        (2100, &[r#"Farm.Barns["North"].Cows"#], Unsupported),
        (2100, &["Gold", "farm.BARNS[3].value.Cows"], Unsupported),
        (2100, &["Farm.Barns_2_0123456789ABCDEF0123456789ABCDEF[3].key"], Unsupported),
        (2100, &["Farm.Barns[3].value"], Unsupported),
        (2100, &["Farm"], Unsupported),
        (2100, &["."], Unsupported),
        (2100, &["version"], Unsupported),
        (2000, &["Farm"], Unverified),
        (2000, &["InNoArea"], Unverified),
        (2000, &["Version"], Unsupported),
        (1999, &["InNoArea"], Unsupported),
    ];
    for (changelist, paths, verdict) in table {
        let paths: Vec<_> = paths.iter().map(|path| path.parse().unwrap()).collect();
        assert_eq!(
            profile.assess(&slot(changelist, Some(2))).changing(&paths).verdict(),
            verdict,
            "{paths:?}"
        );
    }
}

#[test]
fn lowering_never_raises() {
    let profile = Profile::from_toml(&documented().replace("\"Unsupported\"", "\"Unverified\"")).unwrap();
    let barns = |version| profile.assess(&slot(2100, Some(version))).area("Barns").unwrap().clone();
    assert_eq!((barns(2).verdict(), barns(1).verdict()), (Verdict::Unverified, Verdict::Unsupported));
    assert!(barns(2).reason().contains("checksum"));
}

#[test]
fn a_mistake_is_reported_with_its_line() {
    let table = [
        ("format = 1", "format = 2\nnew_key = 1", "format 1, not 2"),
        ("name = \"Moon Farm\"", "name = \"Moon Farm", "string"),
        ("branches =", "branch =", "unknown field `branch`"),
        ("[\"/Script/MoonFarm.\"]", "[\"\"]", "may not be empty"),
        ("reload =", "builds_look_alike = \"so\"\nreload =", "cannot be listed"),
        ("\"observed\"", "\"seen\"", "`validated` or `observed`"),
        ("changelist = 2100", "changelist = 2000", "2000 is listed twice"),
        ("changelist = 2100", "changelist = 0x80000834", "licensee"),
        ("area = \"Barns\"", "area = \"Barn\"", "named `Barn`"),
        ("\"Unsupported\"", "\"Supported\"", "not `Supported`"),
        ("min = 2", "min = 4", "above `max`"),
        (", property = \"Version\"", "", "where the version is"),
        ("name = \"Barns\"", "name = \"Money\"", "`Money` is listed twice"),
        ("name = \"Money\"", "name = \"Inspection\"", "every kind has"),
        ("kinds = [\"Slot\"]", "kinds = [\"Slots\"]", "named `Slots`"),
        ("[\"Farm.Barns\"]", "[\"Farm.Barns[\"]", "bad path"),
        ("[\"Farm.Barns\"]", "[\"Farm.Barns[Cows=1]\"]", "made of names"),
        ("Cows = \"IntProperty\"", "Cows = \"Int\"", "not a property type"),
        ("Cows = \"IntProperty\"", "Cows = \"ArrayProperty(\"", "expected a type"),
    ];
    let text = documented();
    for (right, wrong, cause) in table {
        let line = 1 + text[..text.find(right).unwrap()].matches('\n').count();
        let error = Profile::from_toml(&text.replacen(right, wrong, 1)).unwrap_err();
        assert!(
            error.line() == Some(line) && error.message().contains(cause),
            "{wrong}, line {line}: {error}"
        );
    }
}

#[test]
fn huge_and_deep_profiles_are_refused() {
    assert_eq!(Profile::from_toml(&" ".repeat(2 << 20)).unwrap_err().kind(), ErrorKind::Limit);
    for deep in [format!("a = {}", "[".repeat(100_000)), format!("{}a = 1", "a.".repeat(100_000))] {
        assert_eq!(Profile::from_toml(&format!("format = 1\n{deep}")).unwrap_err().kind(), ErrorKind::Syntax);
    }
}
