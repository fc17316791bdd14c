//! The page, in headless Chromium. Pages are left in `target/tmp/views`.

use std::fmt::Display;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::language::*;

#[test]
fn the_page_loads_nothing_and_text_cannot_end_its_script() {
    let page = hostile().to_html().to_string();
    assert!(page.contains("default-src 'none'"));
    for reference in ["http:", "https:", "src=", "href=", "url(", "@import", "<!--"] {
        assert!(!page.contains(reference), "{reference}");
    }
    assert_eq!(page.matches("</script").count(), 2);
}

/// What `scenario`, which is written in the terms of `browser.js`, passes to `see`.
fn seen(name: &str, page: impl Display, scenario: &str) -> Value {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("views").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    let (page, driver) = (page.to_string(), include_str!("browser.js"));
    fs::write(folder.join("page.html"), &page).unwrap();
    let driven = format!("{page}<script>{{ {driver} report(see => {{ {scenario} }}); }}</script>");
    fs::write(folder.join("driven.html"), driven).unwrap();

    let is_root = Command::new("id").arg("-u").output().unwrap().stdout == b"0\n";
    let output = Command::new("chromium")
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update"])
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", folder.join("profile").display()))
        .args(["--window-size=900,900", "--dump-dom"])
        .arg(folder.join("driven.html"))
        .output()
        .expect("Chromium is installed");
    let document = String::from_utf8_lossy(&output.stdout);
    let Some((_, result)) = document.split_once("<body>RESULT") else {
        panic!("the scenario did not run: {}", String::from_utf8_lossy(&output.stderr));
    };
    let mut result: Value = serde_json::from_str(result.split('<').next().unwrap()).unwrap();
    println!("{name}, in milliseconds: {}", result["timings"]);
    result["seen"].take()
}

#[test]
#[ignore = "needs Chromium"]
fn nodes_open_and_close() {
    let scenario = r#"
        see(shown()); see(statusText());
        push("Collapse all"); see(shown());
        clickOn("Script"); see(shown());
        clickOn("body[0]", true); see(shown().length);
        press("ArrowLeft"); press("ArrowDown"); press("ArrowRight"); press("ArrowRight");
        see(selected());
        search('"X"'); see([statusText(), selected()]);
        search('"X"'); see(statusText());
        search('"X"', true); see(statusText());
        search("absent"); see(statusText());
    "#;
    let dump = sample().dump().to_string();
    let expected = json!([
        dump.lines().map(str::trim_start).collect::<Vec<_>>(),
        "13 nodes",
        ["Script …"],
        ["Script", "body[0]: Let …", "body[1]: Block …", "body[2]: Return …"],
        12,
        "[0]: Break",
        ["2 of 2", "name: \"x\""],
        "1 of 2",
        "2 of 2",
        "No match",
    ]);
    assert_eq!(seen("small", sample().to_html(), scenario), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn hostile_text_is_shown_as_text() {
    let rows = HOSTILE.iter().enumerate().flat_map(|(index, (_, shown))| {
        [format!("[{index}]: Record"), format!("fields[{shown}]: Verbatim({shown})")]
    });
    let scenario = "see(shown()); see(document.title); see(document.scripts.length);";
    let expected = json!([rows.collect::<Vec<_>>(), "Syntax tree", 3]);
    assert_eq!(seen("hostile", hostile().to_html(), scenario), expected);
}

/// The driver fails if the document ever holds more than 100 rows.
const TOUR: &str = r#"
    see(statusText());
    push("Expand all");
    scrollToEnd(); see(lines().findLast(isInView).textContent);
    press("End"); see(selected());
    press("PageUp"); press("Home"); see(selected());
    push("Collapse all"); see(shown().length);
    search("(77777)"); see(selected());
"#;

#[test]
#[ignore = "needs Chromium"]
fn a_hundred_thousand_nodes_cost_one_screen_of_rows() {
    let call = |first| Call::new(num(first), (first + 1..first + 99).map(num).collect()).into();
    let tree = Call::new(num(0), (0..1000).map(|group| call(group * 100)).collect());
    let last = "args[97]: Num(99998)";
    let expected = json!(["100,002 nodes", last, last, "Call", 1, "args[76]: Num(77777)"]);
    assert_eq!(seen("wide", tree.to_html(), TOUR), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn a_million_levels_cost_one_screen_of_rows() {
    let last = "<1000000> Num(77777)";
    let expected = json!(["1,000,001 nodes", last, last, "Neg", 1, last]);
    assert_eq!(seen("deep", chain(num(77777), 1_000_000).to_html(), TOUR), expected);
}
