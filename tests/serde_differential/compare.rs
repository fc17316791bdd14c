//! The part of each generated program that compares.
//!
//! `stored.txt` holds what version 0.1.0 wrote for each case, in the formats in which it could read
//! it back, and what it read. It is the output of the programs of `SERDE_CASES=stored`, built
//! against that version and run with the argument `store`.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const STORED: &str = include_str!("stored.txt");

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inner {
    a: u8,
}

pub trait Sample: Sized {
    fn of(number: u8) -> Self;

    fn other() -> Self {
        Self::of(9)
    }
}

pub trait Show {
    fn show(&self) -> String;
}

macro_rules! field_types {
    ($($ty:ty = $make:expr;)*) => {$(
        impl Sample for $ty {
            fn of(number: u8) -> Self {
                $make(number)
            }
        }

        impl Show for $ty {
            fn show(&self) -> String {
                format!("{self:?}").replace(' ', "")
            }
        }
    )*};
}

field_types! {
    u8 = |number| number;
    Option<u8> = Some;
    Inner = |a| Inner { a };
    Vec<u8> = |number| vec![number];
}

impl<T: Sample> Sample for ast_core::Subtree<T> {
    fn of(number: u8) -> Self {
        T::of(number).into()
    }
}

pub fn variant(fields: &[String]) -> String {
    format!("V({})", fields.join(","))
}

pub fn always<T>(_: &T) -> bool {
    true
}

pub mod in_list {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<T: Serialize, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
        (value,).serialize(to)
    }

    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<T, D::Error> {
        <(T,)>::deserialize(from).map(|(value,)| value)
    }
}

/// The exceptions that the manual lists.
#[derive(Clone, Copy, PartialEq)]
pub enum Exception {
    UnitHasContent,
    OwnForm,
    ReadsSkippedField,
    WritesSkippedField,
    ReadsRustName,
}

const FORMATS: [&str; 4] = ["json", "ron", "postcard", "msgpack"];

/// Text as it is, and bytes in hexadecimal.
fn write(tree: &impl Serialize, format: &str) -> Option<String> {
    let hex = |bytes: Vec<u8>| bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    match format {
        "json" => serde_json::to_string(tree).ok(),
        "ron" => ron::to_string(tree).ok(),
        "postcard" => postcard::to_allocvec(tree).ok().map(hex),
        _ => rmp_serde::to_vec(tree).ok().map(hex),
    }
}

fn read<T: DeserializeOwned + Show>(data: &str, format: &str) -> Option<String> {
    let byte = |index| u8::from_str_radix(&data[index..index + 2], 16).unwrap();
    let bytes = || (0..data.len()).step_by(2).map(byte).collect::<Vec<u8>>();
    let tree: Option<T> = match format {
        "json" => serde_json::from_str(data).ok(),
        "ron" => ron::from_str(data).ok(),
        "postcard" => postcard::from_bytes(&bytes()).ok(),
        _ => rmp_serde::from_slice(&bytes()).ok(),
    };
    tree.map(|tree| tree.show())
}

/// Each of these payloads, tagged in each way with each name.
fn inputs() -> Vec<String> {
    let fields = [
        r#""a":1"#,
        r#""n":1"#,
        r#""y":2"#,
        r#""a":1,"y":2"#,
        r#""the_x":1"#,
        r#""the_x":null"#,
        r#""the_x":1,"y":2"#,
        r#""the_x":1,"y":2,"unknown":3"#,
        r#""the_x":1,"the_x":1,"y":2"#,
        r#""the_x":[1],"y":2"#,
        r#""the_x":{"a":1},"y":2"#,
        r#""theX":1,"y":2"#,
        r#""THE_X":1,"Y":2"#,
        r#""z":1,"y":2"#,
    ];
    let others = ["null", "1", "[]", "[1]", "[2,1]", "[1,2,3]", "[[1],2]", r#"[{"a":1},2]"#, "{}"];
    let maps = fields.iter().map(|fields| format!("{{{fields}}}"));
    let payloads: Vec<String> = maps.chain(others.map(String::from)).collect();
    let mut inputs = payloads.clone();
    for name in [r#""V""#, r#""v""#, r#""w""#, r#""List""#, r#""Unknown""#] {
        inputs.extend([name.to_owned(), format!(r#"{{"t":{name}}}"#), format!("[{name}]")]);
        inputs.extend(fields.iter().map(|fields| format!(r#"{{{fields},"t":{name}}}"#)));
        for payload in &payloads {
            inputs.push(format!("{{{name}:{payload}}}"));
            inputs.push(format!("[{name},{payload}]"));
            inputs.push(format!(r#"{{"t":{name},"c":{payload}}}"#));
            inputs.push(format!(r#"{{"c":{payload},"t":{name}}}"#));
        }
    }
    inputs
}

type Reader = fn(&str, &str) -> Option<String>;

pub struct Case {
    name: &'static str,
    exceptions: &'static [Exception],
    tree: String,
    written: [Option<String>; 4],
    read: Reader,
    plain_json: Option<String>,
    read_plain_json: fn(&str) -> Option<String>,
}

impl Case {
    pub fn new<Ours, Plain>(
        name: &'static str,
        exceptions: &'static [Exception],
        ours: Ours,
        plain: Plain,
    ) -> Self
    where
        Ours: Serialize + DeserializeOwned + Show,
        Plain: Serialize + DeserializeOwned + Show,
    {
        Case {
            name,
            exceptions,
            tree: ours.show(),
            written: FORMATS.map(|format| write(&ours, format)),
            read: read::<Ours>,
            plain_json: serde_json::to_string(&plain).ok(),
            read_plain_json: |json| Some(serde_json::from_str::<Plain>(json).ok()?.show()),
        }
    }

    fn has(&self, exception: Exception) -> bool {
        self.exceptions.contains(&exception)
    }

    fn difference_in_writing(&self) -> Option<String> {
        let mut ours = self.written[0].clone();
        if self.has(Exception::UnitHasContent) {
            ours = ours.map(|json| json.replace(r#","c":null"#, "").replace(r#","c":{}"#, ""));
        }
        let is_excused = self.has(Exception::OwnForm) || self.has(Exception::WritesSkippedField);
        (ours != self.plain_json && !is_excused)
            .then(|| format!("writes {ours:?}, and the plain enum {:?}", self.plain_json))
    }

    fn difference_in_reading(&self, input: &str) -> Option<String> {
        let (ours, plain) = ((self.read)(input, "json"), (self.read_plain_json)(input));
        let is_tested = |read: &Option<String>| read.as_ref().is_some_and(|it| it.starts_with('V'));
        let is_written_by_plain = self.plain_json.as_deref() == Some(input);
        let is_excused = |exception: &Exception| match exception {
            Exception::UnitHasContent => {
                plain.is_none() && (input.contains("{}") || input.contains("[]"))
            }
            Exception::OwnForm => is_tested(&ours) || is_tested(&plain),
            Exception::ReadsSkippedField => {
                is_tested(&ours) || (input.contains("null") && !is_written_by_plain)
            }
            Exception::ReadsRustName => input.contains("the_x"),
            Exception::WritesSkippedField => false,
        };
        (ours != plain && !self.exceptions.iter().any(is_excused))
            .then(|| format!("reads {input} as {ours:?}, and the plain enum as {plain:?}"))
    }

    /// What was stored reads as it did, or as the tree that was written.
    fn loss_of_stored_data(&self) -> Option<String> {
        let line = STORED.lines().find(|line| line.split(' ').next() == Some(self.name))?;
        let words: Vec<&str> = line.split(' ').skip(1).collect();
        words.chunks(3).find_map(|entry| {
            let [format, data, then] = entry else { panic!("cut short: {line}") };
            let now = (self.read)(data, format);
            (now.as_deref() != Some(then) && now.as_ref() != Some(&self.tree))
                .then(|| format!("reads the stored {format} {data} as {now:?}, not as {then}"))
        })
    }

    fn store(&self) {
        let entries = FORMATS.iter().zip(&self.written).filter_map(|(format, data)| {
            let read = (self.read)(data.as_ref()?, format).filter(|read| read.starts_with('V'))?;
            Some(format!(" {format} {} {read}", data.as_ref()?))
        });
        println!("{}{}", self.name, entries.collect::<String>());
    }
}

pub fn main(cases: &[fn() -> Case]) {
    let cases = cases.iter().map(|case| case());
    if std::env::args().any(|argument| argument == "store") {
        return cases.for_each(|case| case.store());
    }
    let inputs = inputs();
    let mut differences = Vec::new();
    for case in cases {
        let mut inputs = case.plain_json.iter().chain(&inputs);
        let reading = inputs.find_map(|input| case.difference_in_reading(input));
        let found = [case.difference_in_writing(), reading, case.loss_of_stored_data()];
        differences.extend(found.iter().flatten().map(|what| format!("{}: {what}", case.name)));
    }
    assert!(differences.is_empty(), "\n{}", differences.join("\n"));
}
