//! A tree built by hand. A constructor takes any node that fits, with no `Box` and no `into`.

use crate::grammar::*;

/// `x = 3+4; y = x-(1+2);`
pub fn sample() -> Program {
    Program::new(vec![
        Assign::new("x", Plus::new(Num::new(3), Num::new(4))),
        Assign::new("y", Minus::new(Id::new("x"), Plus::new(Num::new(1), Num::new(2)))),
    ])
}
