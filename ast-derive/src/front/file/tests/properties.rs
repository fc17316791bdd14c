//! Seeded properties of both parsers.

use fastrand::Rng;

use super::{code, outcome};

const COUNTS: [&str; 6] = ["", "?", "*", "+", "*?", "?*"];

/// Up to three labelled fields over these symbols.
fn fields(
    rng: &mut Rng,
    symbols: &[String],
    write: fn(&str, &str, usize) -> String,
) -> Vec<String> {
    (0..rng.usize(..4))
        .map(|n| write(rng.choice(symbols).unwrap(), rng.choice(COUNTS).unwrap(), n))
        .collect()
}

/// A valid file, with a space between any two lexemes.
fn tea(rng: &mut Rng) -> String {
    let rules = rng.usize(1..8);
    let mut symbols: Vec<_> = (0..rules).map(|n| format!("Rule_{n}")).collect();
    symbols.extend(["NAME", "INT <long>", "NIL <>"].map(String::from));
    let mut text = String::from("use list \"List\" ;");
    for n in 0..rules {
        let body = if rng.bool() {
            // A choice lists only later symbols, so that choices form no cycle.
            let count = rng.usize(2..4);
            let members = rng.choose_multiple(symbols[n + 1..].iter().cloned(), count);
            members.join(" | ")
        } else {
            let terms =
                fields(rng, &symbols, |symbol, count, n| format!("f{n} : {symbol} {count}"));
            terms.join(" ") + if rng.bool() { " \"final\" ?" } else { "" }
        };
        text += &format!(" Rule_{n} ::= {body} ;");
    }
    text
}

fn asdl(rng: &mut Rng) -> String {
    let rules = rng.usize(1..8);
    let mut symbols: Vec<_> = (0..rules).map(|n| format!("rule_{n}")).collect();
    symbols.extend(["int", "identifier"].map(String::from));
    let list = |rng: &mut Rng| {
        let fields = match rng.bool() {
            true => fields(rng, &symbols, |symbol, count, n| format!("{symbol} {count} f{n}")),
            false => fields(rng, &symbols, |symbol, count, _| format!("{symbol} {count}")),
        };
        format!("( {} )", fields.join(" , "))
    };
    let mut text = String::from("module M {");
    for n in 0..rules {
        let body = match rng.u8(..3) {
            0 => list(rng),
            1 => "Aa | Bb".to_owned(),
            _ => format!("Aa {} | Bb {} | Cc", list(rng), list(rng)),
        };
        let attributes = match rng.u8(..4) {
            0 => "attributes ( int line )".to_owned(),
            1 => format!("attributes ( {} ? origin )", rng.choice(&symbols).unwrap()),
            _ => String::new(),
        };
        text += &format!(" rule_{n} = {body} {attributes}");
    }
    text + " }"
}

fn files(count: u64) -> impl Iterator<Item = (&'static str, String, Rng)> {
    (0..count).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let (path, text) =
            if seed % 2 == 0 { ("g.tea", tea(&mut rng)) } else { ("g.asdl", asdl(&mut rng)) };
        (path, text, rng)
    })
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let gaps: [&[u8]; 8] = [
        b" ",
        b"\t",
        b"\n",
        b"\r\n",
        b" -- old Mac\r",
        " -- naïve ✓ ; | \"\r\n".as_bytes(),
        b" -- Latin-1: caf\xe9\n",
        " {- é {- ; -}\n#include -} ".as_bytes(),
    ];
    for (path, text, mut rng) in files(200) {
        let clean = outcome(path, format!("{text}\n"), "");
        assert_eq!(clean.messages, [""; 0], "{text}");
        let gaps = &gaps[..if path == "g.tea" { 8 } else { 7 }];
        let mut saved = if rng.bool() { "\u{feff}".as_bytes().to_vec() } else { Vec::new() };
        for lexeme in text.split(' ') {
            saved.extend(*rng.choice(gaps).unwrap());
            saved.extend(lexeme.as_bytes());
        }
        let saved = outcome(path, saved, "");
        assert_eq!((saved.messages.clone(), code(&saved)), (vec![], code(&clean)), "{text}");
    }
}

fn damage(text: &str, rng: &mut Rng) -> String {
    const PIECES: &str = "; | ::= = ( ) { } {- -} -- \" < > * ? : , é _ 9 class #include attributes \
                          self Self type Option String Vec Kind \0";
    let mut lexemes: Vec<&str> = text.split(' ').collect();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..lexemes.len());
        let piece = rng.choice(PIECES.split(' ').collect::<Vec<_>>()).unwrap();
        match rng.u8(..4) {
            0 => lexemes[at] = "",
            1 => lexemes[at] = lexemes[rng.usize(..lexemes.len())],
            2 => lexemes.insert(at, piece),
            _ => {
                let old = lexemes[at];
                lexemes.iter_mut().filter(|lexeme| **lexeme == old).for_each(|same| *same = piece);
            }
        }
    }
    lexemes
        .into_iter()
        .flat_map(|lexeme| [lexeme, if rng.u8(..5) == 0 { "\n" } else { " " }])
        .collect()
}

#[test]
fn every_mistake_of_a_damaged_file_has_a_real_place() {
    let mut refused = 0;
    for (path, text, mut rng) in files(2000) {
        let text = damage(&text, &mut rng);
        let outcome = outcome(path, &text, "");
        refused += usize::from(!outcome.messages.is_empty());
        for message in outcome.messages {
            let parts: Vec<&str> = message.splitn(4, ':').collect();
            assert_eq!(parts[0], path, "{message}");
            let line: usize = parts[1].parse().unwrap();
            let column: usize = parts[2].parse().unwrap();
            let source = text.split('\n').nth(line - 1).unwrap().replace('\0', " ");
            assert!(column <= source.chars().count() + 1, "{text}\n{message}");
            let shown = message.lines().nth(1).unwrap().split_once(" | ").unwrap().1;
            assert!(source.contains(shown.trim_matches('.')), "{text}\n{message}");
        }
    }
    assert!((1000..2000).contains(&refused), "{refused}");
}
