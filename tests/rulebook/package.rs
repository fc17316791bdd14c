//! Builds generated programs with cargo, as a user's package would be built.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

/// A package with one binary for each program, named after the package: `walked_0`, `walked_1`.
pub struct Package {
    folder: PathBuf,
    binaries: Vec<String>,
}

impl Package {
    pub fn new(name: &str, programs: impl IntoIterator<Item = String>) -> Self {
        let folder = Path::new(SCRATCH).join("rulebook").join(name);
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(folder.join("src/bin")).unwrap();
        let manifest = format!(
            r#"
            package = {{ name = "{name}", edition = "2024" }}
            workspace = {{}}
            profile.dev = {{ debug = false, incremental = false }}

            [dependencies]
            ast-core = {{ path = '{ROOT}/ast-core', features = ["arbitrary", "bumpalo", "thin-vec"] }}
            bumpalo = "3"
            thin-vec = "0.2"
            "#
        );
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        fs::copy(Path::new(ROOT).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();

        let write = |(n, program)| {
            let binary = format!("{name}_{n}");
            fs::write(folder.join(format!("src/bin/{binary}.rs")), program).unwrap();
            binary
        };
        let binaries = programs.into_iter().enumerate().map(write).collect();
        Package { folder, binaries }
    }

    /// Panics unless the package's only program builds and succeeds.
    pub fn run(&self) {
        assert_succeeds(self.cargo(&["run"]));
    }

    /// Panics unless every program passes `cargo check`.
    pub fn check(&self) {
        assert_succeeds(self.cargo(&["check", "--keep-going"]));
    }

    /// For each program, its build errors, or else the panic that it ends in.
    pub fn failures(&self) -> Vec<Vec<String>> {
        let output = self.cargo(&["build", "--keep-going", "--message-format=json"]);
        let records = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
        let records = Vec::from_iter(records.map(Result::unwrap));
        let failures_of = |binary: &String| {
            let own = records.iter().filter(|record| record["target"]["name"] == *binary);
            own.filter_map(failure).collect()
        };
        self.binaries.iter().map(failures_of).collect()
    }

    fn cargo(&self, arguments: &[&str]) -> Output {
        Command::new(env!("CARGO"))
            .args(arguments)
            .args(["--quiet", "--offline"])
            .env("CARGO_TARGET_DIR", self.folder.with_file_name("target"))
            .current_dir(&self.folder)
            .output()
            .unwrap()
    }
}

/// The text of a record of cargo's that is an error, or a built program that then fails.
fn failure(record: &Value) -> Option<String> {
    if let Some(executable) = record["executable"].as_str() {
        let output = Command::new(executable).output().unwrap();
        return (!output.status.success()).then(|| String::from_utf8(output.stderr).unwrap());
    }
    let message = &record["message"];
    (message["level"] == "error").then(|| message["rendered"].as_str().unwrap().to_owned())
}

fn assert_succeeds(output: Output) {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
