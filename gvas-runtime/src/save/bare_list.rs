//! A file that is a property list with no header. Nothing states its versions, so they are guessed.

use super::body::{Body, BodyForm};
use super::other_layouts::require_no_list_of_ue3;
use crate::error::Result;
use crate::property::looks_like_tag;
use crate::version::{EngineRelease, Ue5, Versions};
use crate::wire::{Reader, Wire};

/// How many bytes of its own a game may put in front of the list. A header is longer than this, so a
/// save whose header is overwritten does not pass for a bare list.
const LONGEST_OWN_HEADER: usize = 64;

const MUCH_OF_A_LIST: usize = 1024;

/// One release for each way of laying out tags, texts and soft paths, the likeliest first.
const RELEASES: [EngineRelease; 8] = {
    use EngineRelease::{V4_7, V4_11, V4_17, V4_22, V4_27, V5_3, V5_4, V5_6};
    [V4_27, V5_3, V5_4, V5_6, V4_22, V4_17, V4_11, V4_7]
};

/// How a bare list is read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BareList {
    pub release: EngineRelease,
    /// Whether the control byte of an object stands before the first tag.
    pub has_head: bool,
}

/// How well a release reads a list. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole { opaque_bytes: usize },
    Broken { bytes_left: usize },
}

impl BareList {
    /// The reading that decodes the most, and where the body starts.
    pub fn detect(payload: &[u8]) -> Result<Option<(Self, usize)>> {
        let first_tag = (0..payload.len().min(LONGEST_OWN_HEADER)).find(|&at| looks_like_tag(&payload[at..]));
        let Some(first_tag) = first_tag else { return Ok(None) };
        let (prefix, list) = payload.split_at(first_tag);
        let Some((release, fit)) = best_release(list) else { return Ok(None) };
        if let Fit::Broken { bytes_left } = fit {
            require_no_list_of_ue3(list).map_err(|error| error.at(first_tag))?;
            // Bytes in front are only believed to be a game's own if a whole list follows them, or much of one.
            if list.len() - bytes_left < MUCH_OF_A_LIST && prefix.len() > 1 {
                return Ok(None);
            }
        }
        // Lengths take whole words, so a zero that is left over after them is a control byte.
        let has_head = prefix.len() % size_of::<i32>() == 1
            && prefix.ends_with(&[0])
            && Versions::for_release(release).supports(Ue5::PropertyTagExtensionAndOverridableSerialization);
        Ok(Some((Self { release, has_head }, first_tag - usize::from(has_head))))
    }
}

fn best_release(list: &[u8]) -> Option<(EngineRelease, Fit)> {
    let mut fits = Vec::new();
    for release in RELEASES {
        let fit = fit(list, release);
        fits.push((release, fit));
        if fit == (Fit::Whole { opaque_bytes: 0 }) {
            break;
        }
    }
    fits.into_iter().min_by_key(|(_, fit)| *fit)
}

fn fit(list: &[u8], release: EngineRelease) -> Fit {
    let versions = Versions::for_release(release);
    let mut reader = Reader::new(list, &versions);
    match Body::read(&mut reader, BodyForm::ListAlone) {
        Ok(body) => Fit::Whole { opaque_bytes: body.object().properties.census().opaque_bytes },
        Err(_) => Fit::Broken { bytes_left: reader.rest().len() },
    }
}
