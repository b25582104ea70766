//! Runs the inputs in `tests/cases` and checks each against its expected result.

use std::collections::BTreeMap;

use regex::RegexBuilder;
use serde::Deserialize;
use serde_json::Value;

use crate::desk::{Desk, project_file};
use crate::pdf::Pdf;

/// Of every form among the cases, in points.
const FORM_WIDTH: u32 = 300;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    note: String,
    command: String,
    contains: Vec<String>,
    excludes: Vec<String>,
    counts: BTreeMap<String, [usize; 2]>,
    dice: Option<Vec<String>>,
    ranges: Option<Vec<[i64; 2]>>,
    /// Points on the first page, in points from its top left corner.
    dark: Vec<[u32; 2]>,
    light: Vec<[u32; 2]>,
    stderr: String,
    or_error: Option<String>,
}

fn normalize_text(text: &str) -> String {
    let is_invisible = |character: char| character.is_whitespace() || "\u{ad}\u{200b}".contains(character);
    text.replace(is_invisible, "").replace('−', "-").replace('×', "*").to_lowercase()
}

fn matches_pattern(pattern: &str, text: &str) -> bool {
    RegexBuilder::new(pattern).case_insensitive(true).build().unwrap().is_match(text)
}

fn check_tables(case: &Case, tables: &[Value], failures: &mut Vec<String>) {
    let dice: Vec<String> = tables.iter().map(|table| table["die"].as_str().unwrap_or("").to_owned()).collect();
    if case.dice.as_ref().is_some_and(|expected| *expected != dice) {
        failures.push(format!("the dice are {dice:?}"));
    }
    let rows = tables[0]["rows"].as_array().unwrap().iter();
    let ranges: Option<Vec<[i64; 2]>> = rows.map(|row| Some([row["lo"].as_i64()?, row["hi"].as_i64()?])).collect();
    if case.ranges.is_some() && case.ranges != ranges {
        failures.push(format!("the ranges are {ranges:?}"));
    }
}

fn check_pixels(case: &Case, failures: &mut Vec<String>) {
    let desk = Desk::new();
    let mut command = desk.command(&case.command);
    assert!(
        command
            .arg("-o")
            .arg(desk.path("page.png"))
            .current_dir(project_file("tests/cases"))
            .output()
            .unwrap()
            .status
            .success()
    );
    let page = image::load_from_memory(&desk.read("page.png")).unwrap().into_luma8();
    for (points, is_dark) in [(&case.dark, true), (&case.light, false)] {
        for point in points {
            let [x, y] = point.map(|coordinate| coordinate * page.width() / FORM_WIDTH);
            failures.extend(((page[(x, y)][0] < 155) != is_dark).then(|| format!("{point:?} has {:?}", page[(x, y)])));
        }
    }
}

fn list_failures(case: &Case) -> Vec<String> {
    let desk = Desk::new();
    let extension = match case.command.split(' ').next() {
        Some("roll") => None,
        Some("tables") => Some("json"),
        _ => Some("pdf"),
    };
    let mut command = desk.command(&case.command);
    if let Some(extension) = extension {
        command.arg("-o").arg(desk.path(&format!("output.{extension}")));
    }
    let output = command.current_dir(project_file("tests/cases")).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    if !output.status.success() {
        let is_accepted = case.or_error.as_ref().is_some_and(|pattern| matches_pattern(pattern, &stderr));
        return if is_accepted && matches!(output.status.code(), Some(1 | 2)) { Vec::new() } else { vec![stderr] };
    }
    let mut failures = Vec::new();
    if !case.dark.is_empty() || !case.light.is_empty() {
        check_pixels(case, &mut failures);
    }
    let text = normalize_text(&match extension {
        None => String::from_utf8(output.stdout).unwrap(),
        Some("json") => {
            let export: Value = serde_json::from_slice(&desk.read("output.json")).unwrap();
            check_tables(case, export["tables"].as_array().unwrap(), &mut failures);
            export["tables"].to_string()
        }
        Some(_) => {
            let pdf = Pdf::new(&desk.read("output.pdf"));
            pdf.text() + &pdf.read_artwork_text()
        }
    });
    let required = case.contains.iter().map(|phrase| (phrase, [1, usize::MAX]));
    let forbidden = case.excludes.iter().map(|phrase| (phrase, [0, 0]));
    for (phrase, [min, max]) in
        required.chain(forbidden).chain(case.counts.iter().map(|(phrase, bounds)| (phrase, *bounds)))
    {
        let count = text.matches(&normalize_text(phrase)).count();
        failures.extend((!(min..=max).contains(&count)).then(|| format!("`{phrase}` occurs {count} times")));
    }
    failures.extend((!matches_pattern(&case.stderr, &stderr)).then(|| format!("standard error is: {stderr}")));
    failures
}

fn check_cases(prefix: &str, expected_count: usize) {
    let text = std::fs::read_to_string(project_file("tests/cases/cases.toml")).unwrap();
    let mut cases: BTreeMap<String, Case> = toml::from_str(&text).unwrap();
    cases.retain(|name, _| name.starts_with(prefix));
    assert_eq!(cases.len(), expected_count);
    let describe = |(name, case): (&String, &Case)| {
        Vec::from_iter(list_failures(case).iter().map(|failure| format!("{name} ({}): {failure}", case.note)))
    };
    let failures: Vec<String> = cases.iter().flat_map(describe).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn table_cases_give_their_expected_results() {
    check_cases("table-", 29);
}

#[test]
fn roster_cases_give_their_expected_results() {
    check_cases("roster-", 16);
}

#[test]
fn form_cases_give_their_expected_results() {
    check_cases("form-", 12);
}
