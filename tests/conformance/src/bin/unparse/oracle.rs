//! CPython, as a process that runs `oracle.py`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::python::Mod;

pub struct Oracle {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Oracle {
    pub fn start() -> std::io::Result<Self> {
        let mut process = Command::new("python3.11")
            .args(["-B", concat!(env!("CARGO_MANIFEST_DIR"), "/oracle.py")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let answers = BufReader::new(process.stdout.take().expect("the output is piped"));
        Ok(Oracle { process, answers })
    }

    /// `question` is a tuple of a function's name and its arguments.
    pub fn ask<T: DeserializeOwned>(&mut self, question: impl Serialize) -> T {
        let line = serde_json::to_string(&question).expect("a question is plain data") + "\n";
        let input = self.process.stdin.as_mut().expect("the input is piped");
        input.write_all(line.as_bytes()).expect("CPython takes the question");
        let mut answer = String::new();
        self.answers.read_line(&mut answer).expect("CPython answers");
        let mut reader = serde_json::Deserializer::from_str(&answer);
        reader.disable_recursion_limit();
        T::deserialize(&mut reader).expect("the answer has the type that was asked for")
    }

    pub fn parse(&mut self, text: &str) -> Option<Mod> {
        self.ask(("parse", text))
    }
}
