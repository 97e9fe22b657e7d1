//! The output folder. Every file appears whole or not at all, so a match may be killed any time.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{GameRecord, MatchError, Settings, Summary};
use crate::sgf::GameTree;

/// Raised when a file changes in a way that its readers would notice.
const VERSION: u32 = 1;

pub(super) struct Store {
    folder: PathBuf,
    settings: Value,
}

impl Store {
    /// Checks that the folder is new or holds the same match, and writes nothing.
    pub fn open(folder: &Path, settings: &Settings) -> Result<Store, MatchError> {
        let mut store = Store { folder: folder.to_owned(), settings: settings.to_json() };
        store.settings["version"] = VERSION.into();
        if store.settings_path().exists() {
            let stored: Value = read_json(&store.settings_path())?;
            let ours = store.settings.as_object().into_iter().flatten();
            let differences: Vec<_> = ours
                .filter(|&(key, value)| stored[key] != *value)
                .map(|(key, value)| format!("{key} was {}, is {value}", stored[key]))
                .collect();
            if !differences.is_empty() {
                return Err(MatchError::OtherMatch(store.folder, differences.join("; ")));
            }
        } else if !store.finished()?.is_empty() {
            let cause = "it has games but no settings.json".to_owned();
            return Err(MatchError::OtherMatch(store.folder, cause));
        }
        Ok(store)
    }

    /// Ties the folder to these settings.
    pub fn claim(&self) -> Result<(), MatchError> {
        fs::create_dir_all(self.games()).map_err(at(&self.games()))?;
        write_json(&self.settings_path(), &self.settings)
    }

    /// The finished games by number, those of other shards included.
    pub fn finished(&self) -> Result<BTreeMap<usize, GameRecord>, MatchError> {
        let mut records = BTreeMap::new();
        if self.games().exists() {
            for entry in fs::read_dir(self.games()).map_err(at(&self.games()))? {
                let path = entry.map_err(at(&self.games()))?.path();
                if path.extension() == Some("json".as_ref()) {
                    let record: GameRecord = read_json(&path)?;
                    records.insert(record.number, record);
                }
            }
        }
        Ok(records)
    }

    /// The JSON file goes last, because it marks the game as finished.
    pub fn add(&self, record: &GameRecord, tree: &GameTree) -> Result<(), MatchError> {
        let stem = self.games().join(format!("{:05}", record.number));
        write_whole(&stem.with_extension("sgf"), &tree.to_string())?;
        write_json(&stem.with_extension("json"), record)
    }

    pub fn write_results(
        &self,
        summary: &Summary,
        games: &[&GameRecord],
    ) -> Result<(), MatchError> {
        let results = json!({
            "version": VERSION,
            "settings": self.settings,
            "summary": summary,
            "games": games,
        });
        write_json(&self.folder.join("results.json"), &results)
    }

    fn settings_path(&self) -> PathBuf {
        self.folder.join("settings.json")
    }

    fn games(&self) -> PathBuf {
        self.folder.join("games")
    }
}

fn at(path: &Path) -> impl Fn(io::Error) -> MatchError {
    move |error| MatchError::File(path.to_owned(), error)
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, MatchError> {
    fs::read(path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)).map_err(at(path))
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<(), MatchError> {
    write_whole(path, &serde_json::to_string_pretty(value).map_err(|e| at(path)(e.into()))?)
}

fn write_whole(path: &Path, text: &str) -> Result<(), MatchError> {
    crate::disk::replace(path, format!("{text}\n")).map_err(at(path))
}
