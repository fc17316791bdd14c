//! A user's crate, written under `target/tmp` and compiled by Cargo.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use object::{Object, ObjectSection, SectionKind};
use proc_macro2::{TokenStream, TokenTree};

const BENCHES: &str = env!("CARGO_MANIFEST_DIR");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
const NAME: &str = "subject";

pub struct Scratch {
    root: PathBuf,
    file: PathBuf,
    source: String,
    target: PathBuf,
}

impl Scratch {
    /// A crate whose only file, `lib.rs` or `main.rs`, holds `source`.
    pub fn new(name: &str, library: Option<&str>, file: &str, source: &str) -> Self {
        let root = Path::new(SCRATCH).join(name);
        fs::create_dir_all(root.join("src")).expect("the target directory is writable");
        let dependency = match library {
            None => String::new(),
            Some("ast-core") => {
                format!("ast-core.path = {:?}", Path::new(BENCHES).join("../ast-core"))
            }
            Some("traversable") => {
                r#"traversable = { version = "*", features = ["derive", "std"] }"#.to_owned()
            }
            Some(library) => format!(r#"{library} = "*""#),
        };
        let manifest = format!(
            "[package]\nname = {NAME:?}\nedition = \"2024\"\n[workspace]\n[dependencies]\n{dependency}\n"
        );
        fs::write(root.join("Cargo.toml"), manifest).expect("the manifest is writable");
        // The lock file picks the versions that the run-time benchmarks use.
        fs::copy(Path::new(BENCHES).join("Cargo.lock"), root.join("Cargo.lock"))
            .expect("the lock file can be copied");
        Scratch {
            file: root.join("src").join(file),
            // The longest chain of types in a large cycle passes rustc's default limit.
            source: format!("#![recursion_limit = \"8192\"]\n{source}"),
            target: Path::new(SCRATCH).join("target"),
            root,
        }
    }

    /// Builds what `cargo {command}` needs besides the crate itself.
    pub fn prepare(&self, command: &str) {
        self.cargo("", &[command]);
    }

    /// The CPU seconds of `cargo {command}`, with the crate's file freshly written.
    pub fn seconds(&self, command: &str) -> f64 {
        let before = cpu_seconds_of_children();
        self.cargo(&self.source, &[command]);
        cpu_seconds_of_children() - before
    }

    /// The CPU seconds of `cargo build` in an empty target directory.
    pub fn cold_seconds(&mut self) -> f64 {
        self.target = self.root.join("target");
        self.cargo("", &["clean"]);
        self.seconds("build")
    }

    /// The size of the crate once every macro in it is expanded, derives included.
    pub fn tokens(&self) -> usize {
        let arguments = ["rustc", "--profile=check", "--", "-Zunpretty=expanded"];
        let expansion = self.cargo(&self.source, &arguments);
        count_tokens(expansion.parse().expect("the expansion is Rust"))
    }

    /// The bytes of machine code in the crate's release executable.
    pub fn machine_code(&self) -> usize {
        self.cargo(&self.source, &["build", "--release"]);
        let bytes = fs::read(self.target.join("release").join(NAME)).expect("it was just built");
        let executable = object::File::parse(&*bytes).expect("ELF or Mach-O");
        let code = executable.sections().filter(|section| section.kind() == SectionKind::Text);
        code.map(|section| section.size() as usize).sum()
    }

    fn cargo(&self, source: &str, arguments: &[&str]) -> String {
        fs::write(&self.file, source).expect("the source is writable");
        let output = Command::new(env!("CARGO"))
            .args(arguments)
            .current_dir(&self.root)
            .env("CARGO_TARGET_DIR", &self.target)
            .env("CARGO_INCREMENTAL", "0")
            // Allows `-Zunpretty` for this crate. Dependencies are built as on stable.
            .env("RUSTC_BOOTSTRAP", NAME)
            .output()
            .expect("Cargo runs");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).expect("Cargo writes UTF-8")
    }
}

fn cpu_seconds_of_children() -> f64 {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("the argument is valid");
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}

fn count_tokens(tokens: TokenStream) -> usize {
    let sizes = tokens.into_iter().map(|token| match token {
        TokenTree::Group(group) => 2 + count_tokens(group.stream()),
        _ => 1,
    });
    sizes.sum()
}
