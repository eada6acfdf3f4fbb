//! Reads and checks the tables in `schema/`.

use crate::Result;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const FORMAT: u32 = 1;

pub struct Schema {
    pub releases: Vec<Release>,
    pub streams: Vec<Stream>,
    /// Friendly name to GUID, for every custom version.
    pub guids: BTreeMap<String, String>,
    /// File name to text.
    pub profiles: BTreeMap<String, String>,
}

#[derive(Deserialize, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
pub struct Engine(pub u8, pub u8);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Engines {
    format: u32,
    releases: Vec<Release>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Release {
    pub engine: Engine,
    ue4: i32,
    ue5: Option<i32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Names {
    format: u32,
    guids: BTreeMap<String, String>,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    Ue4,
    Ue5,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stream {
    format: u32,
    pub name: String,
    pub axis: Option<Axis>,
    pub guid: Option<String>,
    pub versions: Vec<Member>,
    #[serde(default)]
    seen: BTreeMap<Engine, i32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Member {
    pub number: i32,
    pub name: String,
    pub engine: Option<Engine>,
}

impl TryFrom<String> for Engine {
    type Error = String;

    fn try_from(text: String) -> std::result::Result<Self, String> {
        let parts = text
            .split_once('.')
            .and_then(|(major, minor)| Some(Self(major.parse().ok()?, minor.parse().ok()?)));
        parts
            .filter(|engine| engine.1 < 100)
            .ok_or_else(|| format!("`{text}` is not a release such as \"5.4\""))
    }
}

impl Schema {
    pub fn load(folder: &Path) -> Result<Self> {
        let engines = read(&folder.join("engines.toml"), |table: &Engines| table.format)?;
        let names = read(&folder.join("names.toml"), |table: &Names| table.format)?;
        let mut schema = Self {
            releases: engines.releases,
            streams: Vec::new(),
            guids: names.guids,
            profiles: BTreeMap::new(),
        };
        require(
            schema.releases.is_sorted_by(|old, new| old.engine < new.engine),
            "engines.toml: the releases go backwards",
        )?;
        for path in tables_in(&folder.join("versions"))? {
            let stream = read(&path, |table: &Stream| table.format)?;
            schema.add(stream).map_err(|error| format!("{}: {error}", path.display()))?;
        }
        schema.check_guids()?;
        for path in tables_in(&folder.join("games"))? {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            schema.profiles.insert(name, fs::read_to_string(path)?);
        }
        Ok(schema)
    }

    fn add(&mut self, stream: Stream) -> Result<()> {
        require(stream.axis.is_some() != stream.guid.is_some(), "give either `guid` or `axis`")?;
        require(
            self.streams.iter().all(|other| other.name != stream.name),
            &format!("duplicate name {}", stream.name),
        )?;
        require(is_identifier(&stream.name), "the name is not an identifier")?;
        require(
            stream.versions.is_sorted_by(|old, new| old.number < new.number),
            "the numbers must increase",
        )?;
        let mut names = BTreeSet::new();
        for member in &stream.versions {
            require(is_identifier(&member.name), &format!("{:?} is not an identifier", member.name))?;
            require(names.insert(member.rust_name()), &format!("duplicate name {}", member.name))?;
        }
        let engines: Vec<_> = stream.versions.iter().filter_map(|member| member.engine).collect();
        require(
            engines.is_sorted() && self.changes(&stream).is_sorted_by_key(|change| change.1),
            "the releases go backwards",
        )?;
        for Engine(major, minor) in engines.iter().chain(stream.seen.keys()) {
            let is_listed = self.releases.iter().any(|release| release.engine == Engine(*major, *minor));
            require(is_listed, &format!("add {major}.{minor} to engines.toml"))?;
        }
        // A table replaces the bare name of the same version.
        if let Some(guid) = &stream.guid
            && let Some(listed) = self.guids.insert(stream.name.clone(), guid.clone())
        {
            require(
                digits(&listed) == digits(guid),
                &format!("duplicate name {} in names.toml", stream.name),
            )?;
        }
        self.streams.push(stream);
        Ok(())
    }

    fn check_guids(&self) -> Result<()> {
        let mut owners = BTreeMap::new();
        for (name, guid) in &self.guids {
            let digits = digits(guid);
            let is_guid = digits.len() == 32 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
            require(is_guid, &format!("{name}: a GUID is 32 hex digits"))?;
            if let Some(other) = owners.insert(digits, name) {
                return Err(format!("duplicate GUID {guid} in {other} and {name}").into());
            }
        }
        Ok(())
    }

    /// Each release at which the stream's number changes.
    pub fn changes(&self, stream: &Stream) -> Vec<(Engine, i32)> {
        let number_at = |release: &Release| match stream.axis {
            Some(Axis::Ue4) => Some(release.ue4),
            Some(Axis::Ue5) => release.ue5,
            None => {
                let named = stream
                    .versions
                    .iter()
                    .filter(|member| member.engine.is_some_and(|engine| engine <= release.engine));
                let seen = stream.seen.range(..=release.engine).next_back().map(|(_, number)| *number);
                named.map(|member| member.number).max().max(seen)
            }
        };
        let mut changes: Vec<_> =
            self.releases.iter().filter_map(|release| Some((release.engine, number_at(release)?))).collect();
        changes.dedup_by_key(|change| change.1);
        changes
    }
}

impl Member {
    /// `LARGE_WORLD_COORDINATES` and `LargeWorld_Coordinates` both become `LargeWorldCoordinates`.
    pub fn rust_name(&self) -> String {
        let mut name = String::new();
        for word in self.name.split('_').filter(|word| !word.is_empty()) {
            let (first, rest) = word.split_at(1);
            name += &first.to_uppercase();
            name += &if word.contains(char::is_lowercase) { rest.to_owned() } else { rest.to_lowercase() };
        }
        if name.starts_with(char::is_alphabetic) { name } else { format!("V{name}") }
    }
}

pub fn digits(guid: &str) -> String {
    guid.replace('-', "").to_uppercase()
}

fn is_identifier(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b'_')
}

fn require(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn read<T: DeserializeOwned>(path: &Path, format: impl Fn(&T) -> u32) -> Result<T> {
    let parse = || -> Result<T> {
        let table = toml::from_str(&fs::read_to_string(path)?)?;
        require(format(&table) == FORMAT, &format!("only format {FORMAT} is known"))?;
        Ok(table)
    };
    parse().map_err(|error| format!("{}: {error}", path.display()).into())
}

fn tables_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    paths.sort();
    Ok(paths)
}
