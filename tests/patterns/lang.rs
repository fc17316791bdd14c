//! The grammar that most of these tests share, and short ways to build its trees.

pub use self::nodes::*;

#[ast_core::grammar]
mod nodes {
    pub enum Stmt {
        Echo(Expr),
        Return(Option<Expr>),
        If {
            cond: Expr,
            then: Vec<Stmt>,
            #[ast(meta)]
            line: u32,
        },
        Break,
    }

    pub enum Expr {
        BinOp { left: Expr, op: Op, right: Expr },
        Neg(Expr),
        Pair(Expr, Expr),
        Call { callee: Var, args: Vec<Expr> },
        Var { name: String },
        Lit(Lit),
    }

    #[ast(node)]
    pub enum Lit {
        Num(i64),
        Str(String),
        Nil,
    }

    pub enum Op {
        Add,
        Mul,
        Concat,
    }
}

pub fn num(n: i64) -> Expr {
    Num(n).into()
}

pub fn text(text: &str) -> Expr {
    Str(text.into()).into()
}

pub fn var(name: &str) -> Expr {
    Var { name: name.into() }.into()
}

pub fn neg(inner: Expr) -> Expr {
    Neg(inner).into()
}

pub fn pair(first: Expr, second: Expr) -> Expr {
    Pair(first, second).into()
}

pub fn bin(left: Expr, op: Op, right: Expr) -> Expr {
    BinOp { left, op, right }.into()
}

pub fn call(name: &str, args: impl IntoIterator<Item = Expr>) -> Expr {
    Call { callee: Var { name: name.into() }, args: args.into_iter().collect() }.into()
}

/// Whether `ast_match!` takes the pattern's arm.
macro_rules! fits {
    ($value:expr, $($pattern:tt)+) => {
        ast_core::ast_match!(match $value {
            $($pattern)+ => true,
            _ => false,
        })
    };
}
pub(crate) use fits;
