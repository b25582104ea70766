//! Tera renders Typst source. Every value is escaped, so that users' text stays text.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;
use tera::{Context, Tera};
use unicode_segmentation::UnicodeSegmentation;

use super::fit::Fit;
use super::{Document, Manuscript};
use crate::assets::{Assets, OWN_TEMPLATE};
use crate::problem::{Problem, Result, gather};
use crate::text::STYLE_END_MARKER;

const FOLDER: &str = "templates/";
const ENDING: &str = ".typ.tera";

pub struct Templates {
    tera: Tera,
    /// The names of the user's own, with the paths that they came from.
    origins: Vec<(String, String)>,
}

#[derive(Serialize)]
struct Values<'a> {
    #[serde(flatten)]
    document: &'a Document,
    /// The folder that Typst files are imported from.
    files: &'a str,
    records: &'a [RecordValues<'a>],
    /// The first record's values, for a user's template, which sets one at a time.
    record: Option<&'a Value>,
}

#[derive(Serialize)]
struct RecordValues<'a> {
    stamp: Cow<'a, str>,
    imprint: Cow<'a, str>,
    values: Cow<'a, Value>,
    #[serde(flatten)]
    fit: Fit,
}

impl<'a> RecordValues<'a> {
    fn new(manuscript: &'a Manuscript, fit: Fit) -> Self {
        let (mut stamp, mut imprint) = (Cow::from(&manuscript.stamp), Cow::from(&manuscript.imprint));
        let mut values = Cow::Borrowed(&manuscript.values);
        if let Some(letters) = fit.break_from {
            [stamp, imprint] = [stamp, imprint].map(|text| breakable(&text, letters).into());
            make_breakable(values.to_mut(), letters);
        }
        Self { stamp, imprint, values, fit }
    }
}

fn make_breakable(value: &mut Value, letters: usize) {
    match value {
        Value::String(text) => *text = breakable(text, letters),
        Value::Array(items) => items.iter_mut().for_each(|item| make_breakable(item, letters)),
        // These are for templates to read, and not people.
        Value::Object(fields) => fields
            .iter_mut()
            .filter(|(key, _)| !["source", "id", "style"].contains(&key.as_str()))
            .for_each(|(_, field)| make_breakable(field, letters)),
        _ => {}
    }
}

/// Lets a line end anywhere within each word of so many letters or more.
fn breakable(text: &str, letters: usize) -> String {
    let words = text.split_inclusive([' ', '\n']).map(|word| match word.trim_end().chars().count() {
        length if length < letters => word.to_owned(),
        _ => word.graphemes(true).collect::<Vec<_>>().join("\u{200b}"),
    });
    words.collect()
}

impl Templates {
    pub fn new(assets: &Assets) -> Result<Self> {
        let mut tera = Tera::new();
        tera.autoescape_on([ENDING]);
        tera.set_escape_fn(escape);
        let named = |path: &str| assets.text(path).map(|text| (path[FOLDER.len()..].to_owned(), text));
        let origins = assets
            .own()
            .filter_map(|(place, path)| Some((place.strip_prefix(FOLDER)?.into(), path.display().to_string())));
        let mut templates = Self { tera, origins: origins.collect() };
        let added = templates.tera.add_raw_templates(gather(assets.find(FOLDER, ENDING).map(|(path, _)| named(path)))?);
        added.map_err(|error| templates.explain(error))?;
        Ok(templates)
    }

    /// `files` is the directory that the source imports from.
    pub fn render(&self, document: &Document, records: &[(&Manuscript, Fit)], files: &str) -> Result<String, Problem> {
        let source = self.render_records(document, records, files)?;
        // The rule searches all text, so a document without styled runs does without it.
        if !source.contains(STYLE_END_MARKER) {
            return Ok(source);
        }
        let mut directory = Vec::new();
        escape(files, &mut directory).map_err(Problem::new)?;
        let directory = String::from_utf8_lossy(&directory);
        Ok(format!("#import \"{directory}/rich-text.typ\": rich-text\n#show: rich-text\n{source}"))
    }

    fn render_records(
        &self,
        document: &Document,
        records: &[(&Manuscript, Fit)],
        files: &str,
    ) -> Result<String, Problem> {
        let records: Vec<_> = records.iter().map(|&(manuscript, fit)| RecordValues::new(manuscript, fit)).collect();
        let render = |records: &[RecordValues], record: Option<&Value>| {
            let context = Context::from_serialize(&Values { document, files, records, record });
            context
                .and_then(|context| self.tera.render(&document.template, &context))
                .map_err(|error| self.explain(error))
        };
        if document.template != OWN_TEMPLATE[FOLDER.len()..] {
            return render(&records, None);
        }
        // A user's template starts on a page of the layout's size, in our type.
        let (page, margin) = (document.page, document.margin);
        let each = records.chunks(1).map(|one| {
            let (size, body) = (one[0].fit.size, render(one, Some(&one[0].values))?);
            let page = format!("#set page(width: {}mm, height: {}mm, margin: {margin}mm)", page.width, page.height);
            Ok(format!("{page};#set text(font: \"Alegreya\", size: {size}pt, number-type: \"lining\");#set block(spacing: 0.6em)\n{body}\n"))
        });
        // Brackets keep one record's rules from the next. Alone, they would take the blame for an unclosed delimiter.
        match &each.collect::<Result<Vec<_>, Problem>>()?[..] {
            [only] => Ok(only.clone()),
            several => Ok(several.iter().map(|one| format!("#[{one}]\n#pagebreak(weak: true)\n")).collect()),
        }
    }

    fn explain(&self, error: tera::Error) -> Problem {
        let said = self
            .origins
            .iter()
            .fold(error.to_string(), |said, (name, origin)| said.replace(&format!(" {name}"), &format!(" {origin}")));
        Problem::relayed(said)
    }
}

/// `\u{23}` means `#` both in Typst markup and in a Typst string, so one escape serves everywhere.
fn escape(text: &str, out: &mut dyn Write) -> io::Result<()> {
    let is_plain = |c: char| match c {
        ' ' | ',' => true,
        _ if c.is_ascii() => c.is_ascii_alphanumeric(),
        _ => !c.is_whitespace() && !c.is_control(),
    };
    let mut rest = text;
    while let Some((at, special)) = rest.char_indices().find(|(_, c)| !is_plain(*c)) {
        out.write_all(&rest.as_bytes()[..at])?;
        rest = &rest[at + special.len_utf8()..];
        match special {
            '\r' if rest.starts_with('\n') => {}
            '\r' | '\n' | '\u{b}' | '\u{c}' => out.write_all(b"\\u{a}")?,
            // No font draws a tab or a control code.
            _ if special.is_control() => out.write_all(b" ")?,
            _ => write!(out, "\\u{{{:x}}}", u32::from(special))?,
        }
    }
    out.write_all(rest.as_bytes())
}
