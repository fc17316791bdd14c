//! The enums to try: every pair of options that serde accepts, and every way to tag each shape of
//! variant with each option on its field.

use std::collections::HashSet;

use fastrand::Rng;

const TAGGINGS: &[&str] = &["", r#"tag = "t""#, r#"tag = "t", content = "c""#, "untagged"];
const OF_ENUM: &[&str] = &[
    "",
    r#"rename = "Other""#,
    r#"rename_all = "lowercase""#,
    r#"rename_all_fields = "camelCase""#,
    r#"rename_all_fields(serialize = "camelCase")"#,
    r#"rename_all_fields(deserialize = "camelCase")"#,
    "deny_unknown_fields",
    r#"bound = """#,
    r#"crate = "serde", expecting = "a tree""#,
];
const OF_VARIANT: &[&str] = &[
    "",
    r#"rename = "w""#,
    r#"rename(serialize = "w")"#,
    r#"alias = "w""#,
    r#"rename_all = "UPPERCASE""#,
    r#"rename_all(serialize = "UPPERCASE")"#,
    r#"rename_all(deserialize = "UPPERCASE")"#,
    r#"rename_all(serialize = "snake_case")"#,
    "skip",
    "skip_serializing",
    "skip_deserializing",
    r#"bound(serialize = "")"#,
    "untagged",
    "other",
];
/// `@` is where the field's option goes.
const SHAPES: &[&str] = &[
    "",
    "{}",
    "()",
    "(@ u8)",
    "(@ Option<u8>)",
    "(@ Inner)",
    "(@ u8, u8)",
    "{ @ the_x: u8, y: u8 }",
    "{ @ the_x: Option<u8> }",
    "{ @ the_x: Inner, y: u8 }",
    "(@ V)",
];
const OF_FIELD: &[&str] = &[
    "",
    r#"rename = "z""#,
    r#"alias = "z""#,
    "default",
    r#"default = "Sample::other""#,
    "flatten",
    "skip",
    r#"skip, default = "Sample::other""#,
    "skip_serializing",
    "skip_serializing, default",
    "skip_deserializing",
    "skip_serializing, skip_deserializing",
    r#"skip_serializing_if = "always""#,
    r#"with = "in_list""#,
    r#"serialize_with = "in_list::serialize""#,
    r#"deserialize_with = "in_list::deserialize""#,
];
const METADATA: &[&str] = &["", "meta(#[serde(skip)] line: u32)"];
const AXES: [&[&str]; 6] = [TAGGINGS, OF_ENUM, OF_VARIANT, SHAPES, OF_FIELD, METADATA];

/// An enum whose variant `V` has these options.
#[derive(Clone, Copy)]
pub struct Case {
    pub tagging: &'static str,
    pub of_enum: &'static str,
    pub of_variant: &'static str,
    pub shape: &'static str,
    pub of_field: &'static str,
    pub metadata: &'static str,
}

impl Case {
    fn new(options: [&'static str; 6]) -> Self {
        let [tagging, of_enum, of_variant, shape, of_field, metadata] = options;
        Case { tagging, of_enum, of_variant, shape, of_field, metadata }
    }

    fn is_accepted_by_serde(&self) -> bool {
        let is_tuple = matches!(self.shape, "()" | "(@ u8, u8)");
        (self.of_field.is_empty() || self.shape.contains('@'))
            && (self.of_field != "flatten" || self.shape.contains("the_x: Inner"))
            && (self.of_variant != "other" || (self.shape.is_empty() && self.tagging != "untagged"))
            && !(is_tuple && self.tagging == TAGGINGS[1])
    }

    pub fn is_member(&self) -> bool {
        self.shape == "(@ V)"
    }

    pub fn compiled_at_first_release(&self) -> bool {
        let has_idle_default = self.shape == "(@ u8, u8)"
            && self.of_field.contains("default")
            && !self.of_field.starts_with("skip,");
        self.of_variant != "other" && !has_idle_default
    }

    /// Identifies the case in `stored.txt`.
    pub fn name(&self) -> String {
        let Case { tagging, of_enum, of_variant, shape, of_field, metadata } = self;
        let metadata = if metadata.is_empty() { "" } else { "meta" };
        [*tagging, of_enum, of_variant, shape, of_field, metadata].join("|").replace([' ', '"'], "")
    }

    /// Where the manual lists an exception, which part of the comparison it lifts.
    pub fn exceptions(&self) -> Vec<&'static str> {
        let has_metadata = !self.metadata.is_empty();
        let is_adjacent = self.tagging.contains("content") && self.of_variant != "untagged";
        let is_external = self.tagging.is_empty() && self.of_variant != "untagged";
        let is_lone = matches!(self.shape, "(@ u8)" | "(@ Option<u8>)" | "(@ Inner)");
        let is_unread = self.of_field.contains("skip_deserializing");
        let is_unwritten = self.of_field.split(", ").any(|option| option == "skip_serializing");
        let is_skipped = self.of_field.split(", ").any(|option| option == "skip");
        let is_half_cased = self.of_variant.contains("snake_case");
        let rules = [
            (self.shape.is_empty() && is_adjacent, "UnitHasContent"),
            (self.shape == "()" && has_metadata, "OwnForm"),
            (is_lone && has_metadata && (is_unread || is_unwritten), "OwnForm"),
            (is_lone && (is_unread || (is_skipped && is_adjacent)), "ReadsSkippedField"),
            (is_lone && is_unwritten && self.of_field.contains("default"), "ReadsSkippedField"),
            (is_lone && is_unread && is_unwritten && is_external, "WritesSkippedField"),
            (is_half_cased && self.of_enum.contains("camelCase"), "ReadsRustName"),
        ];
        rules.into_iter().filter_map(|(applies, name)| applies.then_some(name)).collect()
    }
}

pub fn all() -> Vec<Case> {
    let mut picked = Vec::new();
    for tagging in TAGGINGS {
        for shape in SHAPES {
            for of_field in OF_FIELD {
                picked
                    .extend(METADATA.iter().map(|meta| [*tagging, "", "", shape, of_field, meta]));
            }
        }
    }
    // The case of a field's name is decided by two options together.
    for of_enum in OF_ENUM.iter().filter(|option| option.contains("rename_all_fields")) {
        let of_variant = OF_VARIANT.iter().filter(|option| option.contains("rename_all"));
        picked.extend(of_variant.map(|option| ["", *of_enum, option, SHAPES[7], "", ""]));
    }
    picked.retain(|options| Case::new(*options).is_accepted_by_serde());
    complete_pairs(&mut picked);
    picked.into_iter().map(Case::new).collect()
}

type Pair = [(usize, &'static str); 2];

fn pairs(options: [&'static str; 6]) -> impl Iterator<Item = Pair> {
    (0..6).flat_map(move |second| {
        (0..second).map(move |first| [(first, options[first]), (second, options[second])])
    })
}

fn complete_pairs(picked: &mut Vec<[&'static str; 6]>) {
    let mut rng = Rng::with_seed(0);
    let mut covered: HashSet<Pair> = picked.iter().copied().flat_map(pairs).collect();
    // Each round settles for cases that bring fewer new pairs.
    for wanted in (1..=9).rev() {
        for _ in 0..20_000 {
            let options = AXES.map(|axis| axis[rng.u32(..axis.len() as u32) as usize]);
            if Case::new(options).is_accepted_by_serde()
                && pairs(options).filter(|pair| !covered.contains(pair)).count() >= wanted
            {
                covered.extend(pairs(options));
                picked.push(options);
            }
        }
    }
}
