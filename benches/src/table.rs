//! Results as Markdown tables, printed and on request written into the pages that show them.

use std::fs;

use crate::options::Options;

const PAGES: [&str; 2] = [
    concat!(env!("CARGO_MANIFEST_DIR"), "/README.md"),
    concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/performance.md"),
];

pub struct Table {
    /// One of the pages has the table between `<!-- name -->` and `<!-- end -->`.
    name: String,
    text: String,
}

impl Table {
    pub fn new(name: &str, corner: &str, columns: impl IntoIterator<Item = String>) -> Self {
        let columns: Vec<String> = columns.into_iter().collect();
        let mut table = Table { name: name.to_owned(), text: String::new() };
        let rule = format!("|---|{}\n", "--:|".repeat(columns.len()));
        table.row(corner, columns);
        table.text += &rule;
        table
    }

    pub fn row(&mut self, title: &str, cells: impl IntoIterator<Item = String>) {
        let cells: Vec<String> = cells.into_iter().collect();
        self.text += &format!("| {title} | {} |\n", cells.join(" | "));
    }

    pub fn publish(self, options: &Options) {
        let Table { name, text } = self;
        let start = format!("<!-- {name} -->\n");
        if options.is_check {
            return println!("{name}: ok");
        }
        println!("{start}{text}");
        if options.records {
            let pages =
                PAGES.map(|path| (path, fs::read_to_string(path).expect("a readable page")));
            let (path, (before, rest)) = pages
                .iter()
                .find_map(|(path, page)| Some((path, page.split_once(&start)?)))
                .unwrap_or_else(|| panic!("no page has {start}"));
            let end = rest.find("<!-- end -->").expect("each table has an end marker");
            fs::write(path, format!("{before}{start}{text}\n{}", &rest[end..]))
                .expect("the page is writable");
        }
    }
}

/// `1,000,000`
pub fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
