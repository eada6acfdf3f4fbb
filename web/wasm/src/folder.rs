//! A folder that the user has dropped.

use crate::Outcome;
use gvas_runtime::Error;
use gvas_runtime::file::Files;
use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};
use wasm_bindgen::prelude::*;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Its name, and its files by their paths below it.
#[wasm_bindgen]
pub struct Folder {
    name: String,
    files: BTreeMap<String, Vec<u8>>,
}

#[wasm_bindgen]
impl Folder {
    /// An empty one.
    #[wasm_bindgen(constructor)]
    pub fn new(name: String) -> Self {
        Self { name, files: BTreeMap::new() }
    }

    /// Puts a file in it.
    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.files.insert(name, bytes);
    }

    /// A ZIP archive of the folder. Saves are compressed already, so the files are only stored.
    pub fn into_zip(self) -> Outcome<Vec<u8>> {
        let write = || -> io::Result<Vec<u8>> {
            let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
            for (name, bytes) in &self.files {
                archive.start_file(format!("{}/{name}", self.name), SimpleFileOptions::default())?;
                archive.write_all(bytes)?;
            }
            Ok(archive.finish()?.into_inner())
        };
        Ok(write().map_err(Error::from)?)
    }
}

impl From<Folder> for Files {
    fn from(folder: Folder) -> Self {
        Self::in_memory(
            folder.name,
            folder.files.into_iter().map(|(name, bytes)| (name.into(), bytes)).collect(),
        )
    }
}
