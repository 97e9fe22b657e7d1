//! The file of labelled positions.
//!
//! After a signature and a version come frames: a length, its complement, a checksum and a body.
//! The first body is the settings as JSON. Each other is one game's id and its positions, each
//! after its length. A frame is appended whole, so an interruption can tear only the last one,
//! which readers ignore and the next writer cuts off.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::{Error, Labelled, codec};
use crate::pattern::asset::fingerprint;

const SIGNATURE: &[u8] = b"yomikiri labels\n";
const VERSION: u32 = 1;
const FRAME_HEAD: usize = 12;

/// The positions of one file, decoded as they are asked for. The file may still be growing.
pub struct Store {
    path: PathBuf,
    bytes: Vec<u8>,
    settings: Value,
    game_ids: FxHashSet<u64>,
    /// The game and the bytes of each position.
    positions: Vec<(u64, Range<usize>)>,
}

impl Store {
    /// Reads a file that `yomikiri train label` wrote, or the same compressed as `.xz`.
    pub fn open(path: &Path) -> Result<Store, Error> {
        Store::read(path, crate::disk::open(path).map_err(at(path))?)
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Whether there are no positions.
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// The position at `index`, which must be below [`len`](Self::len).
    pub fn get(&self, index: usize) -> Result<Labelled, Error> {
        let (game_id, range) = self.positions[index].clone();
        codec::decode(&self.bytes[range.clone()], game_id).ok_or_else(|| self.damage(range.start))
    }

    /// Every position; those of one game come together.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Result<Labelled, Error>> {
        (0..self.len()).map(|index| self.get(index))
    }

    fn read(path: &Path, mut file: impl Read) -> Result<Store, Error> {
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(at(path))?;
        let refuse = |why| Err(Error::Store(path.into(), why));
        match bytes.strip_prefix(SIGNATURE).and_then(<[u8]>::first_chunk) {
            Some(&version) if u32::from_le_bytes(version) == VERSION => {}
            Some(&version) => {
                let version = u32::from_le_bytes(version);
                return refuse(format!("labels of format {version}; this program reads {VERSION}"));
            }
            None => return refuse("not a file of labels".to_owned()),
        }
        let (settings, game_ids, positions) = Default::default();
        let mut store = Store { path: path.into(), bytes, settings, game_ids, positions };
        let start = SIGNATURE.len() + size_of_val(&VERSION);
        let header = store.frame(start)?.ok_or_else(|| store.damage(start))?;
        let mut end = header.end;
        store.settings =
            serde_json::from_slice(&store.bytes[header]).map_err(|_| store.damage(start))?;
        while let Some(body) = store.frame(end)? {
            store.index(body.clone()).ok_or_else(|| store.damage(end))?;
            end = body.end;
        }
        store.bytes.truncate(end);
        Ok(store)
    }

    /// Where the body of the frame at `start` lies, unless the file ends first.
    fn frame(&self, start: usize) -> Result<Option<Range<usize>>, Error> {
        let Some(head) = self.bytes[start..].first_chunk::<FRAME_HEAD>() else { return Ok(None) };
        let [length, complement, checksum] =
            bytemuck::cast::<_, [[u8; 4]; 3]>(*head).map(u32::from_le_bytes);
        match self.bytes[start + FRAME_HEAD..].get(..length as usize) {
            // Or a damaged length would pass for a torn end, and cost all the frames after it.
            _ if length != !complement => Err(self.damage(start)),
            None => Ok(None),
            Some(body) if sum(body) != checksum => Err(self.damage(start)),
            Some(body) => Ok(Some(start + FRAME_HEAD..start + FRAME_HEAD + body.len())),
        }
    }

    fn index(&mut self, body: Range<usize>) -> Option<()> {
        let (&id, mut rest) = self.bytes[body.clone()].split_first_chunk()?;
        let id = u64::from_le_bytes(id);
        self.game_ids.insert(id);
        while let Some((&length, after)) = rest.split_first_chunk() {
            rest = after.get(u16::from_le_bytes(length).into()..)?;
            self.positions.push((id, body.end - after.len()..body.end - rest.len()));
        }
        Some(())
    }

    fn damage(&self, offset: usize) -> Error {
        Error::Store(self.path.clone(), format!("the labels are damaged at byte {offset}"))
    }
}

/// A store that is open for more games, and locked against other writers.
pub(super) struct Writer {
    path: PathBuf,
    file: File,
    game_ids: FxHashSet<u64>,
    pub positions: usize,
}

impl Writer {
    /// Starts a store, or continues one that was made with the same settings.
    pub fn open(path: &Path, settings: &Value) -> Result<Writer, Error> {
        let refuse = |why: String| Error::Store(path.into(), why);
        if path.extension().is_some_and(|end| end == "xz") {
            return Err(refuse("a compressed store cannot be added to".to_owned()));
        }
        let file = File::options().read(true).append(true).create(true).open(path);
        let file = file.map_err(at(path))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => refuse("another run is writing to it".to_owned()),
            TryLockError::Error(error) => at(path)(error),
        })?;
        if file.metadata().map_err(at(path))?.len() == 0 {
            let header = frame(settings.to_string().as_bytes());
            let start = [SIGNATURE, &VERSION.to_le_bytes(), &header].concat();
            (&file).write_all(&start).map_err(at(path))?;
            return Ok(Writer {
                path: path.into(),
                file,
                game_ids: [].into_iter().collect(),
                positions: 0,
            });
        }
        let store = Store::read(path, &file)?;
        let mut ours = settings.as_object().into_iter().flatten();
        if let Some((key, value)) = ours.find(|&(key, value)| store.settings[key] != *value) {
            return Err(refuse(format!("made with {key} {}, not {value}", store.settings[key])));
        }
        file.set_len(store.bytes.len() as u64).map_err(at(path))?;
        Ok(Writer { path: path.into(), file, positions: store.len(), game_ids: store.game_ids })
    }

    /// Whether the game is still to be labelled. It is so only for the first caller.
    pub fn claim(&mut self, game_id: u64) -> bool {
        self.game_ids.insert(game_id)
    }

    pub fn add(&mut self, game_id: u64, positions: &[Labelled]) -> Result<(), Error> {
        let mut body = game_id.to_le_bytes().to_vec();
        for bytes in positions.iter().map(codec::encode) {
            body.extend((bytes.len() as u16).to_le_bytes());
            body.extend(bytes);
        }
        self.file.write_all(&frame(&body)).map_err(at(&self.path))?;
        self.positions += positions.len();
        Ok(())
    }
}

fn frame(body: &[u8]) -> Vec<u8> {
    let length = body.len() as u32;
    [[length, !length, sum(body)].map(u32::to_le_bytes).as_flattened(), body].concat()
}

fn sum(body: &[u8]) -> u32 {
    let (words, rest) = body.as_chunks();
    fingerprint(words.iter().map(|&w| u64::from_le_bytes(w)).chain(rest.iter().map(|&b| b.into())))
}

fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::File(path.into(), error)
}
