//! Random programs that pass the checks and end. Expressions assign, print and change globals, so
//! that a side effect shows if it is repeated, dropped or moved.

use fastrand::Rng;

/// `m` and `n` are locals of every function. The rest are globals, which a local may hide. Some are
/// names that the passes would like.
const INTS: [&str; 6] = ["m", "n", "a", "b", "t1", "a1"];
const BOOLS: [&str; 2] = ["p", "again1"];

pub fn program(seed: u64) -> String {
    let mut generator = Generator { rng: Rng::with_seed(seed), functions: Vec::new() };
    let mut text = String::from(
        "int a = 1; int b = -2; int t1; int a1 = 5; bool p = true; bool again1;\n\
         int fuel = 30;\n\
         bool tick() { return (fuel = fuel - 1) > 0; }\n\
         int show(int b) { print(b); a = a + 1; t1 = t1 - 1; a1 = b; return b; }\n",
    );
    for _ in 0..3 {
        text += &generator.function();
    }
    let body = generator.chain(Place::top("void", 3), 7, &INTS[..2]);
    let globals: String =
        INTS[2..].iter().chain(&BOOLS).map(|name| format!("print({name});")).collect();
    format!(
        "{text}void test(int m, int n) {{ {body} }}\nvoid main() {{ test(3, 4); {globals} print(fuel); }}"
    )
}

struct Generator {
    rng: Rng,
    /// The result of each function so far, and its number of parameters. None calls a later one.
    functions: Vec<(&'static str, usize)>,
}

/// What a statement may be.
#[derive(Clone, Copy)]
struct Place {
    result: &'static str,
    depth: u8,
    can_break: bool,
    can_continue: bool,
}

impl Place {
    fn top(result: &'static str, depth: u8) -> Self {
        Place { result, depth, can_break: false, can_continue: false }
    }
}

impl Generator {
    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        self.rng.choice(words).expect("there is a choice")
    }

    fn variable(&mut self, ty: &str) -> &'static str {
        self.pick(if ty == "int" { &INTS } else { &BOOLS })
    }

    fn function(&mut self) -> String {
        let result = self.pick(&["int", "int", "bool", "void"]);
        let names = &INTS[..self.rng.usize(..4)];
        let parameters: Vec<String> = names.iter().map(|name| format!("int {name}")).collect();
        let mut body: String =
            INTS[..2].iter().skip(names.len()).map(|name| format!("int {name};")).collect();
        body += &match self.rng.u8(..8) {
            0 => format!("switch (m % 2) case 0: {}", self.return_(result)),
            1 => format!("while ({}) {}", self.ending(), self.return_(result)),
            _ => self.chain(Place::top(result, 1), 3, &INTS[..3]),
        };
        body += &self.return_(result);
        self.functions.push((result, names.len()));
        format!("{result} f{}({}) {{ {body} }}\n", self.functions.len(), parameters.join(", "))
    }

    fn return_(&mut self, result: &str) -> String {
        format!("return {};", if result == "void" { String::new() } else { self.expr(result, 1) })
    }

    fn chain(&mut self, place: Place, most: u8, declared: &[&'static str]) -> String {
        let mut text = String::new();
        let mut declared = declared.to_vec();
        for _ in 0..self.rng.u8(most / 2..=most) {
            let ty = self.pick(&["int", "int", "bool"]);
            let name = self.variable(ty);
            text += &match self.rng.u8(..12) {
                0 if !declared.contains(&name) => format!("{ty} {name};\n"),
                1 | 2 if !declared.contains(&name) => {
                    format!("{ty} {name} = {};\n", self.expr(ty, 2))
                }
                _ => self.stmt(place) + "\n",
            };
            declared.push(name);
        }
        text
    }

    fn stmt(&mut self, place: Place) -> String {
        let inner = Place { depth: place.depth.saturating_sub(1), ..place };
        let in_loop = Place { can_break: true, can_continue: true, ..inner };
        let ty = self.pick(&["int", "int", "bool"]);
        match self.rng.u8(..if place.depth == 0 { 9 } else { 18 }) {
            0 | 1 => format!("{} = {};", self.variable(ty), self.expr(ty, 2)),
            2 if self.rng.bool() => format!("trace {};", self.variable(ty)),
            2 | 3 => format!("print({});", self.expr(ty, 2)),
            4 => self.call("void", 1).unwrap_or_else(|| self.expr(ty, 2)) + ";",
            5 if place.can_break => format!("if ({}) break;", self.expr("bool", 1)),
            6 if place.can_continue => self.pick(&["continue;", "if (p) continue;"]).to_owned(),
            7 if self.rng.bool() => {
                format!("if ({}) {}", self.expr("bool", 1), self.return_(place.result))
            }
            5..=8 => self.expr(ty, 2) + ";",
            9 | 10 => format!("{{ {} }}", self.chain(inner, 3, &[])),
            11 => format!("if ({}) {}", self.expr("bool", 2), self.stmt(inner)),
            12 | 13 => {
                let cond = self.expr("bool", 1);
                format!("if ({cond}) {{ {} }} else {}", self.stmt(inner), self.stmt(inner))
            }
            14 => format!("while ({}) {}", self.ending(), self.stmt(in_loop)),
            15 => format!("do {} while ({});", self.stmt(in_loop), self.ending()),
            16 => {
                let start = format!("{} = {}", self.variable("int"), self.expr("int", 1));
                let init = [String::new(), format!("int {start}"), start]
                    .into_iter()
                    .nth(self.rng.usize(..3))
                    .unwrap_or_default();
                let step = if self.rng.u8(..4) == 0 { String::new() } else { self.expr(ty, 2) };
                let body = self.stmt(in_loop);
                match self.rng.u8(..4) {
                    0 => format!("for ({init};; {step}) {{ if (!tick()) break; {body} }}"),
                    _ => format!("for ({init}; {}; {step}) {body}", self.ending()),
                }
            }
            _ => self.switch(Place { can_break: true, ..inner }),
        }
    }

    fn switch(&mut self, place: Place) -> String {
        let mut labels = ["case 0", "case 1", "case -1", "default"];
        self.rng.shuffle(&mut labels);
        let head = format!("switch (({}) % 3)", self.expr("int", 2));
        if self.rng.u8(..4) == 0 {
            return format!("{head} {}: {}", labels[0], self.stmt(place));
        }
        let cases: String = (labels[..self.rng.usize(..=4)].iter())
            .map(|label| format!("{label}: {}", self.chain(place, 2, &[])))
            .collect();
        format!("{head} {{ {cases} }}")
    }

    /// A condition that cannot hold for ever.
    fn ending(&mut self) -> String {
        match self.rng.u8(..8) {
            0 => "false".to_owned(),
            1..4 => "tick() && fuel % 4 != 0".to_owned(),
            _ => format!("({}) && tick()", self.expr("bool", 2)),
        }
    }

    fn call(&mut self, result: &str, depth: u8) -> Option<String> {
        let index = self.rng.usize(..3);
        let (_, count) = *self.functions.get(index).filter(|(ty, _)| *ty == result)?;
        let args: Vec<String> = (0..count).map(|_| self.expr("int", depth)).collect();
        Some(format!("f{}({})", index + 1, args.join(", ")))
    }

    fn expr(&mut self, ty: &str, depth: u8) -> String {
        let below = depth.saturating_sub(1);
        let (operands, ops): (&str, &[&str]) =
            match (self.rng.u8(..if depth == 0 { 3 } else { 11 }), ty) {
                (0, "int") => return self.rng.u8(..10).to_string(),
                (0, _) => return self.rng.bool().to_string(),
                (1 | 2, _) => return self.variable(ty).to_owned(),
                (3, _) => return format!("({} = {})", self.variable(ty), self.expr(ty, below)),
                (4, _) => {
                    return format!(
                        "{}({})",
                        if ty == "int" { "-" } else { "!" },
                        self.expr(ty, below)
                    );
                }
                (5 | 6, _) => return self.call(ty, below).unwrap_or_else(|| self.expr(ty, depth)),
                (7, "int") => {
                    return format!("({} - show({}))", self.expr(ty, 0), self.expr(ty, below));
                }
                (_, "int") => {
                    ("int", &["+", "-", "+", "-", "+", "-", "+", "-", "*", "*", "/", "%"])
                }
                (7 | 8, _) => ("int", &["<", "<=", ">", ">=", "==", "!="]),
                _ => ("bool", &["&&", "||", "&&", "||", "=="]),
            };
        format!(
            "({} {} {})",
            self.expr(operands, below),
            self.pick(ops),
            self.expr(operands, below)
        )
    }
}
