//! Reading and writing files, for every layer.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use lzma_rust2::XzReader;

/// Opens a file, and unpacks it if its name ends in `.xz`.
pub fn open(path: &Path) -> io::Result<Box<dyn BufRead>> {
    let file = BufReader::new(File::open(path)?);
    Ok(if has_suffix(path, ".xz") {
        Box::new(BufReader::new(XzReader::new(file, true)))
    } else {
        Box::new(file)
    })
}

/// Makes or replaces a file in one step, so that an interruption leaves no half of it.
pub fn replace(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    // Made by `File`, because tempfile's own files can be read only by their owner.
    let mut file = tempfile::Builder::new().make_in(folder, |to| File::create_new(to))?;
    file.write_all(bytes.as_ref())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Whether the name ends in `suffix`, which is in lower case, in either case.
pub fn has_suffix(path: &Path, suffix: &str) -> bool {
    path.to_string_lossy().to_ascii_lowercase().ends_with(suffix)
}
