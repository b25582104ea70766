//! Puts stamps back. In Typst's PDF, each stamp's page becomes a form XObject, which fills the gaps that it left.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use lopdf::{Dictionary, Document, Error, Object, ObjectId, Result, Stream, dictionary};
use rayon::prelude::*;

use super::stamps::Gap;

/// A form is clipped to its box, but a block may draw outside its own. This is the largest page that PDF allows.
const REACH: i64 = 14_400;

/// A page as Typst wrote it.
struct Sheet {
    page: ObjectId,
    content: ObjectId,
    resources: ObjectId,
}

/// The document has `count` pages of its own, then one for each stamp, then one with the marker alone.
pub fn restamp(document: &mut Document, count: usize, gaps: &[Vec<Gap>]) -> Result<()> {
    let sheets = document.page_iter().map(|page| Sheet::of(document, page)).collect::<Result<Vec<_>>>()?;
    let (stamps, key) = (&sheets[count..gaps.len()], &sheets[gaps.len()]);
    let marker = key.pictures(document)?.iter().next().ok_or(Error::PageNumberNotFound(0))?.1.as_reference()?;

    let filled = sheets.par_iter().zip(gaps).filter(|(_, gaps)| !gaps.is_empty());
    let filled = filled.map(|(sheet, gaps)| Ok((sheet, sheet.filled(document, marker, gaps, stamps)?)));
    for (sheet, (content, pictures)) in filled.collect::<Result<Vec<_>>>()? {
        document.objects.insert(sheet.content, content.into());
        document.get_dictionary_mut(sheet.resources)?.set("XObject", pictures);
    }
    for stamp in stamps {
        let form = &mut document.get_object_mut(stamp.content)?.as_stream_mut()?.dict;
        form.set("Subtype", "Form");
        form.set("BBox", [-REACH, -REACH, REACH, REACH].map(Object::from).to_vec());
        form.set("Resources", stamp.resources);
    }

    let tree = document.get_dictionary_mut(document.catalog()?.get(b"Pages")?.as_reference()?)?;
    tree.get_mut(b"Kids")?.as_array_mut()?.truncate(count);
    tree.set("Count", count as i64);
    for spent in sheets[count..].iter().map(|sheet| sheet.page).chain([marker, key.content, key.resources]) {
        document.objects.remove(&spent);
    }
    Ok(())
}

impl Sheet {
    fn of(document: &Document, page: ObjectId) -> Result<Self> {
        let part = |name: &[u8]| document.get_dictionary(page)?.get(name)?.as_reference();
        Ok(Self { page, content: part(b"Contents")?, resources: part(b"Resources")? })
    }

    fn pictures<'a>(&self, document: &'a Document) -> Result<&'a Dictionary> {
        document.get_dictionary(self.resources)?.get(b"XObject")?.as_dict()
    }

    /// Its content and its XObjects, with stamps in place of the marker.
    fn filled(
        &self,
        document: &Document,
        marker: ObjectId,
        gaps: &[Gap],
        stamps: &[Self],
    ) -> Result<(Stream, Dictionary)> {
        let mut pictures = self.pictures(document)?.clone();
        let name = pictures.iter().find(|(_, picture)| **picture == marker.into()).map(|(name, _)| name.clone());
        let name = name.ok_or(Error::ObjectNotFound(marker))?;
        pictures.remove(&name);
        let call = [b"/", &name[..], b" Do"].concat();

        let drawn = document.get_object(self.content)?.as_stream()?.decompressed_content()?;
        let calls: Vec<usize> = memchr::memmem::find_iter(&drawn, &call).collect();
        if calls.len() != gaps.len() {
            return Err(Error::InvalidStream("a page has lost its place".into()));
        }
        let (mut content, mut from) = (Vec::new(), 0);
        for (call_at, gap) in calls.into_iter().zip(gaps) {
            content.extend(&drawn[from..call_at]);
            from = call_at + call.len();
            // Steps from one stamp to the next repeat more often than places do, and so compress better.
            let mut last = (0.0, 0.0);
            for (stamp, at) in gap {
                let (x, y) = ((100.0 * at.x.to_pt()).round(), (100.0 * at.y.to_pt()).round());
                write!(content, " 1 0 0 1 {} {} cm/s{stamp} Do", (x - last.0) / 100.0, (last.1 - y) / 100.0)?;
                last = (x, y);
                pictures.set(format!("s{stamp}"), stamps[*stamp].content);
            }
        }
        content.extend(&drawn[from..]);
        let mut packed = ZlibEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&content)?;
        Ok((Stream::new(dictionary! { "Filter" => "FlateDecode" }, packed.finish()?), pictures))
    }
}
