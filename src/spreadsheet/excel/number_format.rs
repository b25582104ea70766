//! Formats a cell's value as Excel shows it.

use std::sync::LazyLock;

use calamine::{Data, ExcelDateTime};
use regex::{Captures, Regex};

/// Matches the keyword `General`, and the literals and brackets within which it is not a keyword.
static GENERAL_PATTERN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?i)"[^"]*"|\\.|\[[^\]]*\]|(general)"#).expect("valid pattern"));

pub fn format_cell(value: &Data, format_code: Option<&str>) -> String {
    match value {
        Data::Float(number) => format_number(*number, format_code),
        Data::Int(number) => format_number(*number as f64, format_code),
        Data::Bool(is_true) => is_true.to_string().to_uppercase(),
        Data::DateTime(date_time) => format_date_time(date_time),
        other => other.to_string(),
    }
}

/// True for `;;;`, the format with which people hide a cell.
pub fn hides_content(format_code: &str) -> bool {
    format_code.replace("\"\"", "") == ";;;"
}

fn format_number(number: f64, format_code: Option<&str>) -> String {
    // A spreadsheet shows 15 digits, which hides the rounding error in a sum such as 0.1 + 0.2.
    let general = format!("{number:.14e}").parse().unwrap_or(number).to_string();
    let Some(format_code) = format_code.filter(|code| !["general", "@", ""].contains(&&*code.to_lowercase())) else {
        return general;
    };
    // ssfmt drops the number where `General` follows a literal, so the keyword is replaced by digit placeholders.
    let placeholders =
        general.split_once('.').map_or("0".into(), |(_, digits)| format!("0.{}", "0".repeat(digits.len())));
    let format_code = GENERAL_PATTERN.replace_all(format_code, |captures: &Captures| {
        captures.get(1).map_or_else(|| captures[0].to_owned(), |_| placeholders.clone())
    });
    ssfmt::format_default(number, &format_code).unwrap_or(general)
}

/// The look of a date depends on the reader's locale, so it is always written from the year down.
fn format_date_time(date_time: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, ..) = date_time.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    let time = format!("{hour:02}:{minute:02}");
    if date_time.is_duration() {
        format!("{}:{minute:02}", (date_time.as_f64() * 24.0 + 1e-6).floor())
    } else if date_time.as_f64() < 0.0 {
        format_early_date(date_time.as_f64().floor() as i64)
    } else if date_time.as_f64() < 1.0 {
        time
    } else if (hour, minute) == (0, 0) {
        date
    } else {
        format!("{date} {time}")
    }
}

/// Other programs write a date before Excel's first as a negative count of days from 30 December 1899.
fn format_early_date(serial: i64) -> String {
    const EPOCH_JULIAN_DAY: i64 = 2_415_019;
    let date = i32::try_from(EPOCH_JULIAN_DAY.saturating_add(serial))
        .ok()
        .and_then(|day| time::Date::from_julian_day(day).ok());
    date.map_or_else(|| serial.to_string(), |date| date.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn date_before_1900_is_formatted() {
        assert_eq!([format_early_date(-1), format_early_date(-365)], ["1899-12-29", "1898-12-30"]);
    }

    #[test]
    fn general_keeps_the_number_beside_a_literal() {
        let cases = [
            (37.0, "+General", "+37"),
            (14.0, "\"DC \"General", "DC 14"),
            (2.25, "General\" general gp\"", "2.25 general gp"),
            (-3.0, "\\+General;\\-General;0", "-3"),
            (1200.0, "#,##0", "1,200"),
        ];
        for (number, format_code, expected) in cases {
            assert_eq!(format_number(number, Some(format_code)), expected);
        }
    }
}
