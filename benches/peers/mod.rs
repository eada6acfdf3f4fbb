//! The two other Rust libraries, given every hint that they need.

use gvas_codec::samples::Sample;
use std::collections::HashMap;
use std::io::Cursor;

pub struct Peers<'a> {
    payload: &'a [u8],
    uesave_types: uesave::Types,
    gvas_hints: HashMap<String, String>,
}

impl<'a> Peers<'a> {
    pub fn new(sample: &'a Sample) -> Self {
        let mut uesave_types = uesave::Types::new();
        sample.hints[0].iter().for_each(|(path, name)| uesave_types.add(path.clone(), name.as_str().into()));
        Self {
            payload: &sample.payload,
            uesave_types,
            gvas_hints: sample.hints[1].clone().into_iter().collect(),
        }
    }

    pub fn uesave(&self) -> uesave::Save {
        uesave::SaveReader::new()
            .log(false)
            .types(self.uesave_types.clone())
            .read(self.payload)
            .expect("uesave reads the sample")
    }

    /// `None` where the crate cannot read the file, as with UE 5.4 tags.
    pub fn gvas(&self) -> Option<gvas::GvasFile> {
        gvas::GvasFile::read_with_hints(
            &mut Cursor::new(self.payload),
            gvas::game_version::GameVersion::Default,
            &self.gvas_hints,
        )
        .ok()
    }
}
