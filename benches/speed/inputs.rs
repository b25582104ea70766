//! Input files of any size, rolled from the run's seed.

use std::fs;
use std::io::Write;
use std::path::Path;

use sheetwright::dice::Seed;

use crate::{Result, once, sheetwright};

pub fn write(folder: &Path, size: usize, seed: &Seed) -> Result<()> {
    let path = |name: &str, extension: &str| folder.join(format!("{name}-{size}.{extension}"));
    if path("event", "toml").exists() {
        return Ok(());
    }
    for file in [format!("rows-{size}.csv"), format!("saved-{size}.json")] {
        once(&mut sheetwright(folder, &format!("characters --level 3 -n {size} --seed {seed} -o {file}")))?;
    }
    let rows = csv::ReaderBuilder::new().has_headers(false).from_path(path("rows", "csv"))?.into_records();
    let rows = rows.collect::<std::result::Result<Vec<_>, _>>()?;
    workbook(&path("rows", "xlsx"), &rows)?;

    let cell = |row: usize, heading: &str| rows[0].iter().position(|it| it == heading).map_or("", |at| &rows[row][at]);
    let fields = [
        ("Name", "Name"),
        ("Was once", "Class"),
        ("Nerve", "STR"),
        ("Wits", "INT"),
        ("Carries", "Gear"),
        ("Notes", "Looks"),
    ];
    let mut form = csv::Writer::from_path(path("form", "csv"))?;
    form.write_record(fields.map(|(field, _)| field))?;
    (1..=size).try_for_each(|row| form.write_record(fields.map(|(_, heading)| cell(row, heading))))?;
    let xfdf = fields.map(|(field, heading)| {
        format!(r#"<field name="{field}"><value>{}</value></field>"#, escaped(cell(1, heading)))
    });
    fs::write(
        folder.join("row.xfdf"),
        format!(r#"<?xml version="1.0"?><xfdf><fields>{}</fields></xfdf>"#, xfdf.concat()),
    )?;

    let table = |row| {
        let results = ["Name", "Looks", "Manner", "Motive"]
            .iter()
            .zip(1..)
            .map(|(it, face)| format!("| {face} | {} |\n", cell(row, it)));
        format!("# Table {row}\n\n| d4 | Result |\n|---|---|\n{}\n", results.collect::<String>())
    };
    fs::write(path("tables", "md"), (1..=size).map(table).collect::<String>())?;
    let tables: String =
        (1..=size).map(|number| format!("[[table]]\nname = 'Table {number}'\nlevel = 3\nparty = true\n")).collect();
    Ok(fs::write(path("event", "toml"), format!("seed = '{seed}'\n{tables}"))?)
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// The least that is an `.xlsx` file.
fn workbook(path: &Path, rows: &[csv::StringRecord]) -> Result<()> {
    let cells = |row: &csv::StringRecord| {
        row.iter().map(|it| format!(r#"<c t="inlineStr"><is><t>{}</t></is></c>"#, escaped(it))).collect::<String>()
    };
    let rows: String = rows.iter().map(|row| format!("<row>{}</row>", cells(row))).collect();
    let link = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    let parts = [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")),
        (
            "xl/workbook.xml",
            r#"<workbook xmlns:r="r"><sheets><sheet name="A" sheetId="1" r:id="a"/></sheets></workbook>"#.into(),
        ),
        ("xl/worksheets/sheet1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ];
    let mut zip = zip::ZipWriter::new(fs::File::create(path)?);
    for (name, xml) in parts {
        zip.start_file(name, zip::write::SimpleFileOptions::default())?;
        zip.write_all(xml.as_bytes())?;
    }
    Ok(zip.finish().map(drop)?)
}
