//! For the tests of an example.

use std::io::Write;
use std::path::PathBuf;
use std::{env, fs, process};

use super::Error;

/// What an example prints for these arguments, or its error.
pub fn output<A: clap::Parser>(
    example: fn(A, &mut dyn Write) -> Result<(), Error>,
    arguments: &[&str],
) -> Result<String, String> {
    let arguments = A::try_parse_from(["example"].iter().chain(arguments));
    let mut out = Vec::new();
    example(arguments.map_err(|error| error.to_string())?, &mut out)
        .map_err(|error| error.to_string())?;
    Ok(String::from_utf8(out).unwrap())
}

/// A directory that is removed when this is dropped.
pub struct Folder(PathBuf);

impl Folder {
    pub fn new() -> Self {
        let name = format!("ast-example-{}-{:x}", process::id(), fastrand::u64(..));
        let folder = Folder(env::temp_dir().join(name));
        fs::create_dir(&folder.0).unwrap();
        folder
    }

    /// Writes a file, and returns its path.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path.display().to_string()
    }

    /// The text with this directory taken out of its paths.
    pub fn hidden_in(&self, text: &str) -> String {
        text.replace(&self.0.join("").display().to_string(), "")
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
