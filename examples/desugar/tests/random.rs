//! Random programs that end. Any expression may print or count, so that a side effect shows if it
//! is repeated, dropped or moved.

use fastrand::Rng;

/// Among them the names that the passes would like for their temporaries.
const NUMBERS: [&str; 4] = ["a", "b", "t1", "t2"];

pub fn program(seed: u64) -> String {
    let body = Generator(Rng::with_seed(seed)).statements(8, 2);
    format!(
        "a = 1; b = 2; t1 = 3; t2 = 4; row = [1, 0]; grid = [[0, 1], [1, 0]];\n\
         {body}\nprint([a, b, t1, t2, row, grid, next()]);"
    )
}

struct Generator(Rng);

impl Generator {
    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        words[self.0.usize(..words.len())]
    }

    fn statements(&mut self, most: u8, depth: u8) -> String {
        (0..self.0.u8(..=most)).map(|_| self.statement(depth) + "\n").collect()
    }

    fn statement(&mut self, depth: u8) -> String {
        match self.0.u8(..if depth == 0 { 6 } else { 10 }) {
            0 | 1 => {
                let op = self.pick(&["+=", "-=", "+=", "-=", "*=", "/=", "%="]);
                format!("{} {op} {};", self.target(2), self.number(2))
            }
            2..=4 => {
                let targets: String = (0..self.0.u8(..4)).map(|_| self.target(2) + " = ").collect();
                format!("{targets}{};", self.number(3))
            }
            5 => {
                let index = self.index(1);
                let item = self.number(1);
                format!("grid[{index}] = row = [{item}, {}];", self.number(1))
            }
            6 => {
                let cond = self.index(2);
                let then = self.statements(3, depth - 1);
                format!("if {cond} {{ {then} }} else {{ {} }}", self.statements(2, depth - 1))
            }
            kind => {
                let cond = format!("print(i{depth}) < {} + {}", self.index(1), self.0.u8(..3));
                let body = format!("{{ i{depth} += 1; {} }}", self.statements(3, depth - 1));
                let otherwise = self.statements(3, depth - 1);
                let repeat = match (kind, self.0.bool()) {
                    (7, true) => format!("do {body} while {cond};"),
                    (7, false) => format!("while {cond} {body}"),
                    _ => format!("while {cond} {body} else {{ {otherwise} }}"),
                };
                format!("i{depth} = 0; {repeat}")
            }
        }
    }

    fn target(&mut self, depth: u8) -> String {
        match self.0.u8(..4) {
            0 => format!("row[{}]", self.index(depth)),
            1 => format!("grid[{}][{}]", self.index(depth), self.index(depth)),
            _ => self.pick(&NUMBERS).to_owned(),
        }
    }

    /// Nearly always 0 or 1. A few programs fail, and have to fail in the same way.
    fn index(&mut self, depth: u8) -> String {
        match self.0.u8(..200) {
            0 => self.pick(&["2", "unset", "row"]).to_owned(),
            1..50 => self.0.u8(..2).to_string(),
            50..100 => "next() % 2".to_owned(),
            _ => format!("(({}) % 2 != 0)", self.number(depth)),
        }
    }

    fn number(&mut self, depth: u8) -> String {
        let below = depth.saturating_sub(1);
        match self.0.u8(..if depth == 0 { 3 } else { 8 }) {
            0 => self.0.u8(1..10).to_string(),
            1 => self.pick(&NUMBERS).to_owned(),
            2 => "next()".to_owned(),
            3 => format!("print({})", self.number(below)),
            4 => self.target(below),
            5 => format!("({})", self.number(below)),
            6 => {
                let op = self.pick(&["+", "-", "*", "+", "-", "<", "<=", ">", ">=", "=="]);
                format!("{} {op} {}", self.number(below), self.number(below))
            }
            _ => (0..self.0.u8(1..4)).fold(self.number(below), |left, _| {
                let function = self.pick(&["add", "subtract", "multiply"]);
                format!("{left} {function} {}", self.number(below))
            }),
        }
    }
}
