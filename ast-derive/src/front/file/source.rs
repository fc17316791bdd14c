//! Finds a grammar file and reads it as text.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::syntax::Format;

/// The largest file that is read, in bytes.
const LARGEST: u64 = 1 << 20;

pub struct GrammarFile {
    /// The path as the user wrote it.
    pub path: String,
    pub format: Format,
    pub text: String,
}

impl GrammarFile {
    /// Decodes the file, drops a byte order mark, and makes each line end in `\n`. A byte that is
    /// not UTF-8 is harmless in a comment, and the lexer reports it anywhere else.
    pub fn new(path: &str, bytes: &[u8]) -> Result<GrammarFile, String> {
        let format = format_of(path)?;
        let text = String::from_utf8_lossy(bytes)
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        Ok(GrammarFile { path: path.to_owned(), format, text })
    }

    /// Reads the file at `location`. Messages call it `path`, as the user did.
    pub fn read(path: &str, location: &Path) -> Result<GrammarFile, String> {
        format_of(path)?;
        let bytes = contents(location).map_err(|error| match error.kind() {
            ErrorKind::NotFound => format!(
                "{path}: there is no file at {}; write a path relative to the crate's `Cargo.toml`",
                location.display()
            ),
            _ => format!("{path}: cannot read {}: {error}", location.display()),
        })?;
        if bytes.len() as u64 > LARGEST {
            return Err(format!(
                "{path}: a grammar file holds at most {} MiB; split it into several grammars",
                LARGEST >> 20
            ));
        }
        GrammarFile::new(path, &bytes)
    }
}

/// Where a path that the user wrote is on disk.
pub fn locate(path: &str) -> PathBuf {
    let joined =
        PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(path);
    // `include_bytes!` would take a relative path from the source file instead.
    std::path::absolute(&joined).unwrap_or(joined)
}

fn format_of(path: &str) -> Result<Format, String> {
    match Path::new(path).extension() {
        Some(extension) if extension.eq_ignore_ascii_case("tea") => Ok(Format::Tea),
        Some(extension) if extension.eq_ignore_ascii_case("asdl") => Ok(Format::Asdl),
        _ => {
            Err(format!("`{path}` has no known format; name a file that ends in `.tea` or `.asdl`"))
        }
    }
}

fn contents(location: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(location)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(location)?.take(LARGEST + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
