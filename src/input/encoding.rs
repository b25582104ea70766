//! Decodes a file's bytes as text.

use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::problem::Problem;

/// The detector skips ASCII and is slow on what follows, so it gets this many bytes from the first other one.
const DETECTION_SAMPLE_SIZE: usize = 1 << 18;

/// The value of `--encoding`: any label of the WHATWG Encoding Standard.
#[derive(Debug, Clone, Copy)]
pub struct TextEncoding(&'static Encoding);

impl FromStr for TextEncoding {
    type Err = Problem;

    fn from_str(label: &str) -> Result<Self, Problem> {
        const USUAL_LABELS: [&str; 7] =
            ["utf-8", "utf-16le", "windows-1252", "windows-1250", "windows-1251", "macintosh", "shift_jis"];
        let encoding = Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(Self).ok_or_else(|| Problem::unknown("encoding", label, USUAL_LABELS))
    }
}

/// Returns the text with `\n` line endings. A byte order mark overrides `encoding`, which is detected if it is `None`.
pub fn decode_text(bytes: &[u8], encoding: Option<TextEncoding>) -> Result<String, Problem> {
    let known_encoding = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(encoding.map(|given| given.0));
    let binary_error = || Problem::new("the file is not text").hint("save it as CSV UTF-8, .xlsx or .ods");
    if bytes.starts_with(b"%PDF-") || (known_encoding.is_none() && bytes.contains(&0)) {
        return Err(binary_error());
    }
    let (text, encoding, has_errors) = known_encoding.map_or_else(|| detect_encoding(bytes), Ok)?.decode(bytes);
    if has_errors {
        let line_number = text.split('\u{fffd}').next().unwrap_or("").matches('\n').count() + 1;
        let problem = Problem::new(format!("the bytes are not valid in the encoding {}", encoding.name()));
        return Err(problem.hint("save the file as UTF-8, or set --encoding").at(format!("line {line_number}")));
    }
    if text.contains('\0') {
        return Err(binary_error());
    }
    Ok(text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// Fails if the detector's answer depends on where the file was written: it then has too little text to decide.
fn detect_encoding(bytes: &[u8]) -> Result<&'static Encoding, Problem> {
    let sample_end = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0) + DETECTION_SAMPLE_SIZE;
    let sample = bytes.get(..sample_end).unwrap_or(bytes);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    let western = detector.guess(Some(b"uk"), Utf8Detection::Allow);
    let generic = detector.guess(None, Utf8Detection::Allow);
    if western == generic {
        return Ok(western);
    }
    for word in sample.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic()) {
        let [western_word, generic_word] = [western, generic].map(|encoding| encoding.decode(word).0);
        // A sign that stands alone, as in `£2`, is not a letter of another alphabet.
        if western_word != generic_word && western_word.contains(char::is_alphabetic) {
            let [western, generic] = [western, generic].map(|encoding| encoding.name().to_lowercase());
            return Err(Problem::new(format!(
                "the encoding is ambiguous: one word is `{generic_word}` in {generic} and `{western_word}` in {western}"
            ))
            .hint(format!("save the file as UTF-8, or set --encoding to {generic} or {western}")));
        }
    }
    Ok(western)
}
