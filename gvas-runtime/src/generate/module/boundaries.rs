//! Finds the number in a save's header that tells each version of the game from those before it.

use super::config::{Config, GameVersion};
use super::plugins::may_be_the_games_own;
use crate::error::Result;
use crate::generate::shapes::{Shapes, custom_versions};
use crate::guid::Guid;
use crate::toml_text::TomlText;
use crate::version::{Axis, EngineRelease, Version};
use std::cmp::Reverse;

/// A save is of some version or a later one if it has at least this number.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Boundary {
    pub axis: Axis,
    pub number: i32,
}

impl Boundary {
    pub fn describe(self) -> String {
        match (self.axis, EngineRelease::from_number(self.number)) {
            (Axis::Custom(guid), _) => {
                format!("the custom version {} = {}", custom_versions::label(guid), self.number)
            }
            (Axis::Engine, Some(release)) => format!("the engine release {release}"),
            _ => format!("the changelist {}", self.number),
        }
    }
}

/// For each version, where it begins. The oldest has no beginning, and neither has one that nothing tells.
pub(super) fn find(shapes: &Shapes, config: &Config, text: TomlText<'_>) -> Result<Vec<Option<Boundary>>> {
    let headers = Headers { shapes, versions: config.versions().len() };
    let mut boundaries: Vec<Option<Boundary>> = Vec::new();
    for (position, version) in config.versions().iter().enumerate() {
        let follows_the_earlier = |new: &Boundary| {
            boundaries.iter().flatten().all(|old| old.axis != new.axis || old.number < new.number)
        };
        let Some(chosen) = chosen_in(version, text)? else {
            boundaries.push(headers.best_boundary(position).filter(follows_the_earlier));
            continue;
        };
        let has_it = |save: Option<i32>| save >= Some(chosen.number);
        let mistake = if chosen.number < 0 || !follows_the_earlier(&chosen) {
            "must have a number that is above those of the earlier versions, and not negative"
        } else if headers.numbers(chosen.axis, |of| of < position).any(has_it) {
            "is in a save of an earlier version too"
        } else if !headers.numbers(chosen.axis, |of| of >= position).all(has_it) {
            "is not reached by every save from this version on"
        } else {
            boundaries.push(Some(chosen));
            continue;
        };
        return Err(text.mistake(&version.name, format!("{} {mistake}", chosen.describe())));
    }
    Ok(boundaries)
}

fn chosen_in(version: &GameVersion, text: TomlText<'_>) -> Result<Option<Boundary>> {
    let boundary = |axis, number| Some(Boundary { axis, number });
    Ok(match (&version.custom_version, &version.changelist, &version.engine) {
        (Some(custom), ..) => {
            let guid: Guid = text.parsed(&custom.get_ref().guid, str::parse)?;
            boundary(Axis::Custom(guid), custom.get_ref().number)
        }
        (_, Some(changelist), _) => boundary(Axis::Changelist, *changelist.get_ref()),
        (.., Some(engine)) => {
            boundary(Axis::Engine, text.parsed(engine, str::parse::<EngineRelease>)?.number())
        }
        _ => None,
    })
}

struct Headers<'a> {
    shapes: &'a Shapes,
    versions: usize,
}

impl Headers<'_> {
    /// The number of each save whose version `is_wanted` accepts.
    fn numbers(&self, axis: Axis, is_wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = Option<i32>> {
        let wanted = self.shapes.sources.iter().filter(move |save| save.version.is_some_and(&is_wanted));
        wanted.map(move |save| save.versions.number(axis))
    }

    /// The boundary on an axis, if all saves from this version on have a higher number than all before.
    fn boundary_on(&self, axis: Axis, version: usize) -> Option<Boundary> {
        // Without saves on both sides of it, the boundary could lie anywhere.
        self.numbers(axis, |of| of == version).next()?;
        self.numbers(axis, |of| of + 1 == version).next()?;
        let before = self.numbers(axis, |of| of < version).max()?;
        let number = self.numbers(axis, |of| of >= version).min()??;
        let can_be_named =
            number >= 0 && (axis != Axis::Engine || EngineRelease::from_number(number).is_some());
        (Some(number) > before && can_be_named).then_some(Boundary { axis, number })
    }

    /// Of the axes that would do, the likeliest to be the game's own, and then the one that tells the most versions.
    fn best_boundary(&self, version: usize) -> Option<Boundary> {
        let has_a_new_engine = self.boundary_on(Axis::Engine, version).is_some();
        let rank = |axis: Axis| match axis {
            Axis::Custom(guid) if !may_be_the_games_own(guid) => 4,
            // A new engine brings plugins, and a GUID that has only just appeared may be one of theirs.
            Axis::Custom(_)
                if has_a_new_engine
                    && self.numbers(axis, |of| of < version).all(|number| number.is_none()) =>
            {
                3
            }
            Axis::Custom(_) => 0,
            Axis::Engine => 1,
            _ => 2,
        };
        let told = |axis| (1..self.versions).filter(|other| self.boundary_on(axis, *other).is_some()).count();
        let custom =
            self.shapes.custom_guids().into_iter().filter(|guid| *guid != Guid::ZERO).map(Axis::Custom);
        let all =
            custom.chain([Axis::Engine, Axis::Changelist]).filter_map(|axis| self.boundary_on(axis, version));
        // A high number shows a counter that the game really uses.
        all.min_by_key(|one| (rank(one.axis), Reverse(told(one.axis)), Reverse(one.number)))
    }
}

/// Whether the saves of a version come from an older engine than those before it, or from an older build of the game.
pub(super) fn looks_older(shapes: &Shapes, version: usize) -> bool {
    let headers = Headers { shapes, versions: version + 1 };
    let own =
        shapes.custom_guids().into_iter().filter(|guid| *guid != Guid::ZERO && may_be_the_games_own(*guid));
    own.map(Axis::Custom).chain([Axis::Engine]).any(|axis| {
        let highest = headers.numbers(axis, |of| of == version).max();
        highest.is_some() && highest < headers.numbers(axis, |of| of + 1 == version).min()
    })
}

/// The lowest number that the saves of the oldest version have on an axis, if all have one.
pub(super) fn oldest_number(shapes: &Shapes, axis: Axis) -> Option<i32> {
    Headers { shapes, versions: 1 }.numbers(axis, |of| of == 0).min()?
}
