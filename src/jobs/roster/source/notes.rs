//! Reads Markdown notes as records: the front matter gives fields, and each section of the body a paragraph.

use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use super::records::RecordCollector;
use super::{RosterGrid, SourceOptions};
use crate::input::{self, StructuredFormat};
use crate::problem::{Problem, Result, gather};
use crate::spreadsheet::MAX_TEXT_SIZE;
use crate::text::html::extract_secret_sections;
use crate::text::{
    HeadingKind, HeadingVocabulary, convert_inline_markdown, convert_to_plain_text, mark_comments_as_secret,
    split_front_matter,
};
use crate::wording::alike;

pub const EXTENSIONS: [&str; 2] = ["md", "markdown"];

/// The heading of the text before a note's first section.
const BODY_HEADING: &str = "Notes";

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("valid pattern")
}

/// A container such as `:::secret`. An unclosed one runs to the end of the note.
static CONTAINER_PATTERN: LazyLock<Regex> = LazyLock::new(|| compile(r"(?ms)^:::+ *(\S[^\n]*)\n(.*?)(?:^:::+ *$|\z)"));
/// A Dataview field within a sentence, `[key:: value]`.
static INLINE_FIELD_PATTERN: LazyLock<Regex> =
    LazyLock::new(|| compile(r" ?[\[(]([^\[\]():\n]{1,40}):: *([^\[\]()\n]*)[\])]"));
static WIKI_LINK_PATTERN: LazyLock<Regex> = LazyLock::new(|| compile(r"(!?)\[\[([^\[\]|]*)(?:\|([^\[\]]*))?\]\]"));
static IMAGE_PATTERN: LazyLock<Regex> =
    LazyLock::new(|| compile(r"^!\[\[([^\[\]|]*)[^\[\]]*\]\]$|^!\[[^\]]*\]\(([^)]*)\)$"));
static HEADING_PATTERN: LazyLock<Regex> = LazyLock::new(|| compile(r"^(#{1,6}) +(.*?)(?: +#+)?$"));
static CALLOUT_PATTERN: LazyLock<Regex> = LazyLock::new(|| compile(r"^\[!([^\]]+)\][-+]? *(.*)$"));
/// A Dataview field, `Key:: value`.
static FIELD_PATTERN: LazyLock<Regex> = LazyLock::new(|| compile(r"^(?:[-*] )?([^:\[(]{1,40}):: *(.*)$"));
static ITEM_PATTERN: LazyLock<Regex> = LazyLock::new(|| compile(r"^(?:[-*+]|(\d+[.)])) +(?:\[([ xX])\] +)?(.*)$"));

pub fn read_directory(directory: &Path, options: &SourceOptions, warnings: &mut Vec<Problem>) -> Result<RosterGrid> {
    let paths = input::list_files(directory, &EXTENSIONS)?;
    let mut collector = RecordCollector::new(options.vocabulary);
    let mut note_count = 0;
    gather(paths.iter().map(|path| {
        let relative_path = path.strip_prefix(directory).unwrap_or(path);
        let locate = |problem: Problem| problem.at(relative_path.display());
        let text = input::decode_text(&MAX_TEXT_SIZE.read(path)?, options.encoding).map_err(locate)?;
        if split_front_matter(&text).0.is_none() {
            warnings.push(locate(Problem::new("the note has no front matter, and is not printed")));
            return Ok(());
        }
        note_count += 1;
        read_note(directory, relative_path, &text, &mut collector).map_err(locate)
    }))?;
    if note_count == 0 {
        let problem = Problem::new("the directory has no Markdown note with front matter");
        return Err(problem.hint("start each note with `---`, its `key: value` lines, and `---`").into());
    }
    Ok(RosterGrid { inputs: paths, ..collector.finish() })
}

pub fn read_single_note(path: &Path, text: &str, vocabulary: &HeadingVocabulary) -> Result<RosterGrid, Problem> {
    let mut collector = RecordCollector::new(vocabulary);
    read_note(
        path.parent().unwrap_or(Path::new("")),
        Path::new(path.file_name().unwrap_or_default()),
        text,
        &mut collector,
    )?;
    Ok(collector.finish())
}

/// `path` is relative to `directory`. A note in a directory such as `GM only` is hidden.
fn read_note(directory: &Path, path: &Path, text: &str, collector: &mut RecordCollector) -> Result<(), Problem> {
    let note_directory = path.parent().unwrap_or(Path::new(""));
    let is_hidden = note_directory.iter().any(|name| collector.vocabulary.is_secret(&name.to_string_lossy()));
    collector.begin_record(path.display().to_string(), is_hidden)?;
    let (front_matter, body_offset) = split_front_matter(text);
    // The empty line stands for the opening `---`, so that errors have the note's own line numbers.
    add_yaml_fields(&format!("\n{}", front_matter.unwrap_or("")), collector)?;

    let mark_secret_container = |container: &Captures| match collector.vocabulary.is_secret(&container[1]) {
        true => format!("<section class=\"secret\">{}</section>", &container[2]),
        false => container[0].to_owned(),
    };
    let body = CONTAINER_PATTERN.replace_all(&text[body_offset..], mark_secret_container);
    let mut body = mark_comments_as_secret(&body).into_owned();
    let secret_text = extract_secret_sections(&mut body).unwrap_or_default();
    let mut reader = BodyReader {
        collector,
        heading_path: Vec::new(),
        paragraph: String::new(),
        secret_block: None,
        is_in_table: false,
        title: None,
        image: None,
    };
    let mut lines = body.lines();
    while let Some(line) = lines.next() {
        match line.trim().strip_prefix("```") {
            Some(language) => reader.add_code_block(
                language,
                &Vec::from_iter(lines.by_ref().take_while(|line| !line.trim().starts_with("```"))),
            )?,
            None => reader.add_line(line.trim())?,
        }
    }
    reader.flush_paragraph()?;
    let BodyReader { collector, title, image, .. } = reader;
    collector.add_cell(BODY_HEADING, &Vec::from_iter(secret_text.lines().map(convert_line)).join("\n"), true)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    // A `title` is the name in a site's note called `npc-01.md`, and a rank in a vault's note called `Aldous.md`.
    let is_titled = collector.has_field(HeadingKind::FallbackName)
        && (!stem.starts_with(char::is_uppercase) || collector.has_text(&stem));
    if !collector.has_field(HeadingKind::Name) && !is_titled {
        collector.add_cell("name", title.as_deref().unwrap_or(&stem), false)?;
    } else if let Some(title) = title.filter(|title| !alike(title, &stem) && !collector.has_text(title)) {
        collector.add_cell("Known as", &title, false)?;
    }
    if let Some(image) = image {
        let beside_note = note_directory.join(&image);
        let image = if directory.join(&beside_note).is_file() { beside_note.display().to_string() } else { image };
        collector.add_cell("image", &image, false)?;
    }
    Ok(())
}

fn add_yaml_fields(yaml: &str, collector: &mut RecordCollector) -> Result<(), Problem> {
    for mut item in StructuredFormat::Yaml.read_items(yaml)? {
        convert_strings(&mut item.value);
        match &item.value {
            Value::Object(fields) => collector.add_fields(fields)?,
            _ => return Err(Problem::new("expected `key: value` lines").at(format!("line {}", item.line_number))),
        }
    }
    Ok(())
}

fn convert_strings(value: &mut Value) {
    match value {
        Value::String(text) => *text = remove_wiki_links(text),
        Value::Array(items) => items.iter_mut().for_each(convert_strings),
        Value::Object(fields) => fields.values_mut().for_each(convert_strings),
        _ => {}
    }
}

/// A link is shown as its alias or its target. Dice in double brackets stay, for `--roll`.
fn remove_wiki_links(text: &str) -> String {
    let replace = |link: &Captures| match link.get(3).filter(|_| link[1].is_empty()) {
        Some(alias) => alias.as_str().to_owned(),
        None if link[2].parse::<crate::dice::Dice>().is_ok() => link[0].to_owned(),
        None => link[2].to_owned(),
    };
    WIKI_LINK_PATTERN.replace_all(text, replace).into_owned()
}

fn convert_line(markdown: &str) -> String {
    convert_inline_markdown(&remove_wiki_links(markdown))
}

/// Text within a section that is the GM's alone.
#[derive(Clone, Copy, PartialEq)]
enum SecretBlock {
    /// Such as `> [!secret]`. It ends at an empty line outside its block quote.
    Callout,
    /// It starts with a label such as `Secret:`, and ends at an empty line.
    Paragraph,
    /// A label stands alone, so it covers the rest of its section.
    RestOfSection,
}

struct BodyReader<'a, 'b> {
    collector: &'a mut RecordCollector<'b>,
    /// The level and text of each enclosing heading.
    heading_path: Vec<(usize, String)>,
    /// The source of the paragraph or list item that is being read.
    paragraph: String,
    secret_block: Option<SecretBlock>,
    is_in_table: bool,
    title: Option<String>,
    image: Option<String>,
}

impl BodyReader<'_, '_> {
    fn is_secret(&self) -> bool {
        self.secret_block.is_some()
            || self.heading_path.iter().any(|(_, heading)| self.collector.vocabulary.is_secret(heading))
    }

    fn add_text(&mut self, text: &str) -> Result<(), Problem> {
        let is_secret = self.is_secret();
        self.collector.add_cell(self.heading_path.last().map_or(BODY_HEADING, |(_, heading)| heading), text, is_secret)
    }

    fn flush_paragraph(&mut self) -> Result<(), Problem> {
        let paragraph = std::mem::take(&mut self.paragraph);
        self.add_text(&convert_line(&paragraph))
    }

    /// Fantasy Statblocks' `statblock` blocks are YAML, and give fields.
    fn add_code_block(&mut self, language: &str, lines: &[&str]) -> Result<(), Problem> {
        self.flush_paragraph()?;
        if ["statblock", "yaml"].contains(&language.trim()) && !self.is_secret() {
            return add_yaml_fields(&lines.join("\n"), self.collector)
                .map_err(|problem| problem.at(format!("the `{language}` block")));
        }
        let was_secret = self.secret_block;
        self.secret_block =
            was_secret.or(self.collector.vocabulary.is_secret(language).then_some(SecretBlock::Paragraph));
        self.add_text(&lines.join("\n"))?;
        self.secret_block = was_secret;
        Ok(())
    }

    fn add_line(&mut self, source: &str) -> Result<(), Problem> {
        let vocabulary = self.collector.vocabulary;
        let line = source.trim_start_matches(['>', ' ']);
        let is_rule = line.len() > 2 && line.chars().all(|character| "-*_=|: ".contains(character));
        let sentence = INLINE_FIELD_PATTERN.replace_all(line, "");
        let item_text =
            ITEM_PATTERN.captures(&sentence).and_then(|item| item.get(3)).map_or(&*sentence, |text| text.as_str());
        let plain_line = convert_to_plain_text(&convert_line(item_text)).into_owned();
        let (label, labeled_text) =
            plain_line.trim_start_matches('|').split_once([':', '|']).unwrap_or((&plain_line, ""));
        let is_secret_label = |label: &str| label.split_whitespace().count() <= 3 && vocabulary.is_secret(label);
        let has_secret_label = match plain_line.contains([':', '|']) {
            true => is_secret_label(label) || plain_line.contains('|') && plain_line.split('|').any(is_secret_label),
            false => vocabulary.is_secrecy_label(label),
        };
        // A table row with a secret label of its own says nothing of the next row. A secret column heading does.
        let is_secret_row =
            plain_line.contains('|') && is_secret_label(label) && self.secret_block.is_none() && self.is_in_table;
        self.is_in_table = line.contains('|');
        let patterns = [&HEADING_PATTERN, &CALLOUT_PATTERN, &FIELD_PATTERN, &IMAGE_PATTERN, &ITEM_PATTERN];
        if line.is_empty()
            || is_rule
            || has_secret_label
            || self.is_in_table
            || line.starts_with('*')
            || patterns.iter().any(|pattern| pattern.is_match(line))
        {
            self.flush_paragraph()?;
        }
        self.secret_block = self.secret_block.filter(|block| match block {
            SecretBlock::Callout => !source.is_empty(),
            SecretBlock::Paragraph => !line.is_empty(),
            SecretBlock::RestOfSection => !HEADING_PATTERN.is_match(line),
        });
        if let Some(heading) = HEADING_PATTERN.captures(line) {
            self.add_heading(heading[1].len(), convert_to_plain_text(&convert_line(&heading[2])).into());
        } else if let Some(callout) = CALLOUT_PATTERN.captures(line) {
            self.secret_block = self.secret_block.or(vocabulary.is_secret(line).then_some(SecretBlock::Callout));
            self.add_text(&convert_line(&callout[2]))?;
        } else if let Some(field) = FIELD_PATTERN.captures(line) {
            let is_secret = self.is_secret();
            self.collector.add_cell(
                &convert_to_plain_text(&convert_line(&field[1])),
                &convert_line(&field[2]),
                is_secret,
            )?;
        } else if let Some(image) = IMAGE_PATTERN.captures(line).filter(|_| self.accepts_portrait()) {
            self.image = image.get(1).or(image.get(2)).map(|path| path.as_str().replace("%20", " "));
        } else if !is_rule {
            let block =
                if labeled_text.trim().is_empty() { SecretBlock::RestOfSection } else { SecretBlock::Paragraph };
            self.secret_block = self.secret_block.or(has_secret_label.then_some(block));
            self.paragraph += &format!(" {}", format_line(&sentence));
            for field in INLINE_FIELD_PATTERN.captures_iter(line) {
                let is_secret = self.is_secret();
                self.collector.add_cell(field[1].trim(), &convert_line(&field[2]), is_secret)?;
            }
            if is_secret_row {
                self.flush_paragraph()?;
                self.secret_block = None;
            }
        }
        Ok(())
    }

    fn accepts_portrait(&self) -> bool {
        self.image.is_none() && !self.is_secret() && !self.collector.has_field(HeadingKind::Portrait)
    }

    fn add_heading(&mut self, level: usize, text: String) {
        self.heading_path.retain(|(outer_level, _)| *outer_level < level);
        if level == 1
            && self.title.is_none()
            && !self.collector.vocabulary.is_secrecy_label(&text)
            && !self.collector.vocabulary.is_known(&text)
        {
            self.title = Some(text);
        } else {
            self.heading_path.push((level, text));
        }
    }
}

/// Rewrites a list item or a table row as a line of text.
fn format_line(line: &str) -> String {
    if let Some(item) = ITEM_PATTERN.captures(line) {
        let check_box = item.get(2).map(|state| if state.as_str() == " " { "☐" } else { "☑" });
        return format!("{} {}", check_box.or(item.get(1).map(|number| number.as_str())).unwrap_or("•"), &item[3]);
    }
    match line.strip_prefix('|') {
        Some(row) => Vec::from_iter(
            remove_wiki_links(&row.replace("\\|", "|")).split('|').map(str::trim).filter(|cell| !cell.is_empty()),
        )
        .join(" · "),
        None => line.to_owned(),
    }
}
