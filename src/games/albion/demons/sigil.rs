//! A demon's seal: a mirrored figure within a double ring, which has a bead for each step of its rank.

use crate::dice::{Seed, Stream};
use crate::games::Emblem;

/// The heights at which limbs may leave the spine, in a drawing 100 across with its origin at the centre.
const JOINTS: [i32; 4] = [-18, -6, 6, 18];

pub fn draw(seed: &Seed, rank: usize) -> Emblem {
    let stream = &mut seed.stream("sigil");
    let bare = stream.die(JOINTS.len() as u32 + 1) as usize - 1;
    let joints = JOINTS.into_iter().enumerate().filter(|(index, _)| *index != bare);
    let limbs: String = joints.map(|(_, y)| limb(y, stream)).collect();
    let ends = [(-27, -90), (27, 90)].map(|(y, angle)| finial(0, y, angle, stream)).concat();
    let heart = match stream.die(4) {
        1 => r#"<circle r="3.6" fill="white"/>"#,
        2 => r#"<path d="M0 -4.5L4.5 0 0 4.5-4.5 0Z" fill="white"/>"#,
        _ => "",
    };
    let beads: String = (0..rank)
        .map(|bead| format!(r#"<circle cy="-45" r="1.5" transform="rotate({})"/>"#, bead * 360 / rank))
        .collect();
    let drawing = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 100 100">
<g fill="none" stroke="#1d1a17" stroke-width="1.2" stroke-linecap="round" stroke-linejoin="round">
<circle r="48.8"/><circle r="41.2" stroke-width="0.6"/>{beads}<path d="M0 -27V27"/>{ends}
{limbs}<g transform="scale(-1 1)">{limbs}</g>{heart}</g></svg>"##
    );
    Emblem { line: Emblem::blackened(&drawing), colour: drawing, aspect: 1.0, on_cards: true }
}

/// It keeps to its own band and bends away from the middle, so that no two cross.
fn limb(y: i32, stream: &mut Stream) -> String {
    let (outward, is_outer) = (y.signum(), y.abs() > 10);
    let reach = if is_outer { 9 + 3 * stream.die(3) as i32 } else { 14 + 4 * stream.die(4) as i32 };
    let (path, end, angle) = match stream.die(4) {
        1 if is_outer => (format!("H{reach}v{}", 4 * outward), y + 4 * outward, 90 * outward),
        2 if is_outer => (format!("q{reach} 0 {reach} {}", 5 * outward), y + 5 * outward, 90 * outward),
        3 if is_outer => (format!("l{reach} {}", 6 * outward), y + 6 * outward, 25 * outward),
        1 => (format!("H5a3 3 0 0 {} 6 0H{reach}", i32::from(y < 0)), y, 0),
        2 => (format!("H5l3 {} 3 {}H{reach}", 4 * outward, -4 * outward), y, 0),
        3 => (format!("H{reach}M9 {}v6", y - 3), y, 0),
        _ => (format!("H{reach}"), y, 0),
    };
    format!(r#"<path d="M0 {y}{path}"/>{}"#, finial(reach, end, angle, stream))
}

/// What ends a stroke that points at this angle.
fn finial(x: i32, y: i32, angle: i32, stream: &mut Stream) -> String {
    const SHAPES: [&str; 6] = [
        "M0 0a2.6 2.6 0 1 1 0 0.01",
        "M0 0h7M3.5 -3.5v7",
        "M0 0l5 -3.2v6.4Z",
        "M5 -3.6a5 3.6 0 0 0 0 7.2",
        "M0 -3.2v6.4M2.8 -2v4",
        "M0 0h6.5M5 -3.6h-3.5v7.2h3.5",
    ];
    format!(r#"<path d="{}" transform="translate({x} {y}) rotate({angle})"/>"#, stream.one_of(&SHAPES))
}
