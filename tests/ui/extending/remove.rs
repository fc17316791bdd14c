use ast_core::grammar;

#[grammar]
mod base {
    pub struct Program(pub Body);
    type Body = Vec<Stmt>;

    pub enum Stmt {
        When { cond: Expr, body: Body },
        Let { name: Var, value: Expr },
    }

    pub enum Expr {
        Var(String),
        Unary(Op, Expr),
    }

    pub enum Op {
        Not,
    }
}

#[grammar(extends = super::base, remove(Wehn, Not, Frobnicate))]
mod misspelt {}

#[grammar(extends = super::base, remove(Var))]
mod still_held {}

#[grammar(extends = super::base, remove(Stmt))]
mod held_through_an_alias {}

#[grammar(extends = super::base, remove(When, Let))]
mod emptied {}

#[grammar(extends = super::base)]
mod all_moved {
    #[ast(node)]
    pub enum Command {
        When,
        Let,
    }
}

#[grammar(remove(When))]
mod no_base {
    pub struct When;
}

#[grammar(extends = super::base<u8>)]
mod arguments {}

#[grammar(extends = super::base, remove(Let::name, Stmt::When::cond, value))]
mod fields {}

#[grammar(meta(line: u32))]
mod lined {
    pub struct Name { text: String }
}

#[grammar(extends = super::lined, remove(Name::line, Name::text))]
mod of_one_node {}

fn main() {
    let _ = (misspelt::Var::new("x"), still_held::Var::new("x"));
}
