//! What a grammar costs its user at compile time. Words narrow the run, as in `check 100 default`.

mod scratch;
mod subject;

use ast_benches::options::Options;
use ast_benches::samples::Samples;
use ast_benches::table::{Table, grouped};

use self::scratch::Scratch;
use self::subject::Subject;

const MEASURES: [&str; 7] = ["check", "build", "tokens", "code", "cold", "lowering", "wide"];
const SIZES: [&str; 2] = ["100", "1000"];
const LIBRARIES: [&str; 5] =
    ["ast-core", "derive_generic_visitor", "derive-visitor", "traversable", "uniplate"];
const ROUNDS: usize = 3;
const ADDED_PASSES: usize = 4;

struct Run {
    options: Options,
    sizes: Vec<usize>,
    /// The plain types come first.
    subjects: Vec<Subject>,
}

fn main() {
    let options =
        Options::read(&MEASURES, &[&SIZES[..], &Subject::ALL.map(Subject::word)].concat());
    let sizes = if options.is_check { vec!["20"] } else { options.select(&SIZES, |size| size) };
    let mut subjects = options.select(&Subject::ALL, Subject::word);
    subjects.insert(0, Subject::Plain);
    subjects.dedup();
    let sizes: Vec<usize> = sizes.iter().map(|size| size.parse().expect("a number")).collect();
    let run = Run { options, sizes, subjects };
    for measure in run.options.select(&MEASURES, |measure| measure) {
        let table = match measure {
            "tokens" => run.tokens(),
            "code" => run.machine_code(),
            "cold" => run.cold_build(),
            "lowering" => run.lowering(),
            "wide" => run.wide_choice(),
            command => run.time(command),
        };
        table.publish(&run.options);
    }
}

fn library(subject: Subject, nodes: usize) -> Scratch {
    let name = format!("{}-{nodes}", subject.word());
    Scratch::new(&name, subject.library(), "lib.rs", &subject.grammar(nodes))
}

impl Run {
    /// A row for each subject, from a column for each size.
    fn by_size(&self, name: &str, corner: &str, column: impl Fn(usize) -> Vec<String>) -> Table {
        let titles = self.sizes.iter().map(|nodes| format!("{} nodes", grouped(*nodes)));
        let mut table = Table::new(name, corner, titles);
        let columns: Vec<Vec<String>> = self.sizes.iter().copied().map(column).collect();
        for (row, subject) in self.subjects.iter().enumerate() {
            table.row(subject.title(), columns.iter().map(|column| column[row].clone()));
        }
        table
    }

    fn time(&self, command: &str) -> Table {
        self.by_size(command, &format!("`cargo {command}`"), |nodes| {
            let crates: Vec<Scratch> =
                self.subjects.iter().map(|subject| library(*subject, nodes)).collect();
            crates.iter().for_each(|scratch| scratch.prepare(command));
            let samples =
                Samples::interleaved(crates.len(), self.options.rounds(ROUNDS), |index| {
                    crates[index].seconds(command)
                });
            let others = samples[1..]
                .iter()
                .map(|own| format!("{} ({:.2} s)", own.ratio_to(&samples[0]), own.median()));
            [format!("{:.2} s", samples[0].median())].into_iter().chain(others).collect()
        })
    }

    /// What a lowering and a pass add to the check of two grammars, against one default grammar.
    fn lowering(&self) -> Table {
        let titles = ["Default grammar", "Lowering", "Ratio"].map(String::from);
        let mut table = Table::new("lowering", "`cargo check`", titles);
        for &nodes in &self.sizes {
            let (grammars, lowering) = subject::lowering(nodes);
            let pair = |name: &str, source: &str| {
                Scratch::new(&format!("{name}-{nodes}"), Some("ast-core"), "lib.rs", source)
            };
            let crates = [
                library(Subject::DefaultApi, nodes),
                pair("two-grammars", &grammars),
                pair("lowering", &(grammars.clone() + lowering)),
            ];
            crates.iter().for_each(|scratch| scratch.prepare("check"));
            // A difference of two short times needs more rounds.
            let rounds = self.options.rounds((700 / nodes).max(ROUNDS));
            let samples =
                Samples::interleaved(crates.len(), rounds, |index| crates[index].seconds("check"));
            let (default, added) = (samples[0].median(), samples[2].median() - samples[1].median());
            let cells = [
                format!("{default:.2} s"),
                format!("{added:.2} s"),
                format!("{:.2}", added / default),
            ];
            table.row(&format!("{} nodes", grouped(nodes)), cells);
        }
        table
    }

    /// How the check of one choice with a lifetime grows with its number of productions.
    fn wide_choice(&self) -> Table {
        let scratch = |&productions: &usize| {
            let source = subject::wide_choice(productions);
            Scratch::new(&format!("wide-{productions}"), Some("ast-core"), "lib.rs", &source)
        };
        let crates: Vec<Scratch> = self.sizes.iter().map(scratch).collect();
        crates.iter().for_each(|scratch| scratch.prepare("check"));
        let samples = Samples::interleaved(crates.len(), self.options.rounds(ROUNDS), |index| {
            crates[index].seconds("check")
        });
        let titles = ["`cargo check`", "Ratio to the first"].map(String::from);
        let mut table = Table::new("wide", "One choice with a lifetime", titles);
        for (productions, own) in self.sizes.iter().zip(&samples) {
            let cells = [format!("{:.2} s", own.median()), own.ratio_to(&samples[0])];
            table.row(&format!("{} productions", grouped(*productions)), cells);
        }
        table
    }

    fn tokens(&self) -> Table {
        self.by_size("tokens", "Tokens after expansion", |nodes| {
            self.subjects.iter().map(|subject| grouped(library(*subject, nodes).tokens())).collect()
        })
    }

    fn machine_code(&self) -> Table {
        let nodes = self.sizes[0];
        let corner = format!("Machine code, {} nodes", grouped(nodes));
        let mut table = Table::new("code", &corner, ["Bytes per further pass".into()]);
        let mut row = |subject: Subject, title: &str, pass: &dyn Fn(usize) -> String| {
            let [one, more] = [1, 1 + ADDED_PASSES].map(|count| {
                let passes: String = (0..count).map(pass).collect();
                let source = format!(
                    "{}fn main() {{ if let Some(root) = std::hint::black_box(None::<&mut Choice0>) {{ {passes} }} }}",
                    subject.grammar(nodes)
                );
                let name = format!("{}-passes", subject.word());
                Scratch::new(&name, subject.library(), "main.rs", &source).machine_code()
            });
            assert!(more > one, "the passes of {title} were optimised away");
            table.row(title, [grouped((more - one) / ADDED_PASSES)]);
        };
        for &subject in &self.subjects[1..] {
            row(subject, subject.title(), &|id| subject.visitor(id));
            if subject == Subject::DefaultApi {
                row(subject, "the same, `VisitMut`", &subject::mutable_visitor);
                row(subject, "the same, `Transform`", &subject::transform);
            }
        }
        table
    }

    fn cold_build(&self) -> Table {
        let is_narrowed = self.subjects.len() < Subject::ALL.len();
        let mut libraries = LIBRARIES.to_vec();
        libraries.retain(|library| {
            !is_narrowed || self.subjects.iter().any(|subject| subject.library() == Some(library))
        });
        if self.options.is_check {
            libraries.truncate(1);
        }
        let mut crates: Vec<Scratch> = libraries
            .iter()
            .map(|library| Scratch::new(&format!("{library}-cold"), Some(library), "lib.rs", ""))
            .collect();
        crates.iter().for_each(|scratch| scratch.prepare("fetch"));
        let samples = Samples::interleaved(crates.len(), self.options.rounds(ROUNDS), |index| {
            crates[index].cold_seconds()
        });
        let mut table = Table::new("cold", "Cold build, with dependencies", ["CPU time".into()]);
        for (library, samples) in libraries.iter().zip(samples) {
            table.row(library, [format!("{:.1} s", samples.median())]);
        }
        table
    }
}
