//! Helvetica, which every viewer has, and so the font of a live field.

/// Of the printable ASCII characters, in thousandths of the type size.
const WIDTHS: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556, 556, 556,
    556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833,
    722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556,
    556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334,
    260, 334, 584,
];

/// The codes of Windows-1252 from 128.
const UPPER_CODES: &str = "€\0‚ƒ„…†‡ˆ‰Š‹Œ\0Ž\0\0‘’“”•–—˜™š›œ\0žŸ";

pub fn encode_character(letter: char) -> Option<u8> {
    match letter {
        ' '..='~' | '\u{a0}'..='ÿ' => Some(letter as u8),
        '−' => Some(b'-'),
        '′' => Some(b'\''),
        '\0' => None,
        _ => UPPER_CODES.chars().position(|known| known == letter).map(|index| 128 + index as u8),
    }
}

/// At a size of 1. Beyond ASCII it errs on the wide side.
pub fn measure_text(text: &str) -> f32 {
    let widths =
        text.chars().map(|letter| match encode_character(letter).and_then(|code| WIDTHS.get(usize::from(code) - 32)) {
            Some(width) => *width,
            None if "‘’‚“”„\u{a0}".contains(letter) => 333,
            None if letter.is_lowercase() && !"æœ".contains(letter) => 611,
            None => 1000,
        });
    widths.map(f32::from).sum::<f32>() / 1000.0
}

/// Breaks at spaces. A word that is wider than `line_width` has a line to itself.
pub fn wrap_text(text: &str, line_width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.lines() {
        let first = lines.len();
        for word in paragraph.split(' ') {
            match lines[first..]
                .last_mut()
                .filter(|line| measure_text(line) + measure_text(" ") + measure_text(word) <= line_width)
            {
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.into()),
            }
        }
    }
    lines
}
