//! Filling other publishers' forms. The forms here are built by the tests.

use lopdf::{Dictionary, Document, Object, Stream, dictionary};

use crate::desk::{Desk, assert_says};
use crate::pdf::Pdf;

fn numbers(values: [i64; 4]) -> Object {
    values.map(Object::from).to_vec().into()
}

fn with(mut dictionary: Dictionary, more: Dictionary) -> Dictionary {
    more.into_iter().for_each(|(key, value)| dictionary.set(key, value));
    dictionary
}

/// Two pages, of which the second is turned, and cropped off its corner.
fn form() -> Document {
    let mut pdf = Document::with_version("1.7");
    let (tree, pages) = (pdf.new_object_id(), [pdf.new_object_id(), pdf.new_object_id()]);
    let mark = pdf.add_object(Stream::new(dictionary! { "BBox" => numbers([0, 0, 9, 9]) }, b"2 2 5 5 re f".into()));
    let (indirect, radio) = (pdf.add_object(700), pdf.new_object_id());
    let text = |name: &str, more: Dictionary| {
        let field = dictionary! { "FT" => "Tx", "T" => Object::string_literal(name), "DA" => Object::string_literal("/Helv 10 Tf") };
        with(field, more)
    };
    let state = |name: &str| dictionary! { "N" => dictionary! { name => mark } };
    let choices = vec![Object::Array(vec![Object::string_literal("N"), Object::string_literal("North")])];
    let widgets = [
        (0, [50, 400, 250, 440], text("Back story", dictionary! { "Ff" => 1 << 12 })),
        (
            0,
            [50, 700, 250, 720],
            text("CharacterName", dictionary! { "Rect" => vec![50.into(), indirect.into(), 250.into(), 720.into()] }),
        ),
        (0, [300, 701, 400, 721], text("STR mod", dictionary! { "Q" => 2 })),
        (0, [50, 650, 130, 670], text("Code", dictionary! { "Ff" => 1 << 24, "MaxLen" => 4 })),
        (0, [50, 600, 250, 620], text("Realm", dictionary! { "V" => Object::string_literal("Albion") })),
        (0, [300, 600, 400, 620], text("Unseen", dictionary! { "F" => 2 })),
        (0, [50, 550, 62, 562], text("Check Box 23", dictionary! { "FT" => "Btn", "AP" => state("On") })),
        (0, [50, 500, 62, 512], dictionary! { "Parent" => radio, "AP" => state("York") }),
        (0, [90, 500, 102, 512], dictionary! { "Parent" => radio, "AP" => state("Lancaster") }),
        (0, [50, 300, 150, 320], text("Home", dictionary! { "FT" => "Ch", "Ff" => 1 << 17, "Opt" => choices })),
        (1, [120, 150, 140, 350], text("Motto", dictionary! { "MK" => dictionary! { "R" => 90 } })),
    ];
    let ids = widgets.map(|(page, rect, own)| {
        let widget = dictionary! { "Type" => "Annot", "Subtype" => "Widget", "F" => 4, "Rect" => numbers(rect), "P" => pages[page] };
        Object::from(pdf.add_object(with(widget, own)))
    });
    pdf.set_object(radio, dictionary! { "FT" => "Btn", "Ff" => 1 << 15, "T" => Object::string_literal("Side"), "Kids" => ids[7..9].to_vec() });
    let page = |annots: &[Object]| dictionary! { "Type" => "Page", "Parent" => tree, "Annots" => annots.to_vec() };
    let mut turned = page(&ids[10..]);
    turned.extend(&dictionary! { "Rotate" => 90, "CropBox" => numbers([100, 100, 500, 700]) });
    pdf.set_object(pages[0], page(&ids[..10]));
    pdf.set_object(pages[1], turned);
    let kids = pages.map(Object::from).to_vec();
    pdf.set_object(
        tree,
        dictionary! { "Type" => "Pages", "Kids" => kids, "Count" => 2, "MediaBox" => numbers([0, 0, 600, 800]) },
    );
    let fields = [&ids[..7], &ids[9..], &[radio.into()]].concat();
    let root = pdf.add_object(
        dictionary! { "Type" => "Catalog", "Pages" => tree, "AcroForm" => dictionary! { "Fields" => fields } },
    );
    pdf.trailer.set("Root", root);
    pdf.trailer.set("ID", vec![Object::string_literal("id"); 2]);
    pdf
}

fn desk_with(mut form: Document, roster: &str) -> Desk {
    let desk = Desk::new();
    form.save(desk.path("form.pdf")).unwrap();
    desk.write("in.csv", roster);
    desk
}

fn read_field_value(bytes: &[u8], name: &str) -> String {
    let pdf = Document::load_mem(bytes).unwrap();
    let mut fields = pdf.objects.values().flat_map(Object::as_dict);
    let field = fields.find(|field| field.get(b"T").and_then(Object::as_str).is_ok_and(|it| it == name.as_bytes()));
    let value = field.unwrap().get(b"V").unwrap();
    String::from_utf8(value.as_name().or(value.as_str()).unwrap().to_vec()).unwrap()
}

const ROSTER: &str = "character name;str_mod;CODE;Unseen;Check Box 23;Side;Home;Motto\nŁucja #1;+2;AB12;covert;x;york;north;Onward\nWat;;;;no;;;\n";

#[test]
fn a_form_gives_its_headings_in_reading_order_and_a_map_of_them() {
    let desk = desk_with(form(), "");
    let headings = desk.stdout("fill form.pdf --format csv -o -");
    assert_eq!(
        headings.replace(['\u{feff}', '\r', '\n', '"'], ""),
        "CharacterName,STR mod,Code,Realm,Check Box 23,Side,Back story,Home,Motto"
    );
    desk.pdf("fill form.pdf").assert_has(&["CharacterName", "Check Box 23", "Side = Lancaster"]);
}

#[test]
fn printed_copies_put_each_value_in_its_box() {
    let pdf = desk_with(form(), ROSTER).pdf("fill form.pdf in.csv");
    assert_eq!(pdf.bookmarks(), [("Łucja #1".to_owned(), 1), ("Wat".to_owned(), 3)]);
    pdf.assert_has(&["Łucja #1", "Albion", "North"]);
    assert!(!pdf.has("covert") && pdf.size(2) == (211.7, 141.1));
    // In points from the top left.
    let place = |page: usize, text: &str| {
        let run = pdf.runs(page).into_iter().find(|run| run.text == text && run.upright).unwrap();
        [run.x, run.y].map(|mm| mm * 72.0 / 25.4)
    };
    assert!((380.0..398.0).contains(&place(1, "+2")[0]), "it is not set to the right");
    for (letter, cell) in ["A", "B", "1", "2"].into_iter().zip([50.0, 70.0, 90.0, 110.0]) {
        assert!((cell + 4.0..cell + 10.0).contains(&place(1, letter)[0]), "{letter}");
    }
    let [x, y] = place(2, "Onward");
    assert!((50.0..54.0).contains(&x) && (20.0..40.0).contains(&y), "{x}, {y}");
    assert_eq!(desk_with(form(), ROSTER).pdf("fill form.pdf in.csv --pages 2").page_count(), 2);
}

#[test]
fn long_text_shrinks_and_then_continues_with_nothing_lost() {
    let words: Vec<String> = (0..200).map(|n| format!("word{n}z")).collect();
    let roster = format!("CharacterName,Back story\n{},{}\n", "W".repeat(90), words.join(" "));
    let pdf = desk_with(form(), &roster).pdf("fill form.pdf in.csv");
    assert!(pdf.page_count() == 3 && pdf.smallest_type() >= 7.0 && pdf.page_text(1).contains("word9z"));
    assert!(words.iter().all(|word| pdf.text().matches(word).count() == 1));
    pdf.assert_has(&["Back story", &"W".repeat(60)]);
}

#[test]
fn a_map_joins_names_and_works_out_figures() {
    let desk = desk_with(form(), "Name,Surname,STR,Relm,Secret\nMaud,Baker,7,Wales,spy\nWat,Tyler,,,\n");
    desk.write(
        "map.toml",
        "CharacterName = '{{ name }} {{ surname }}'\n'STR mod' = '{{ ((STR - 10) // 2) | signed }}'\nMotto = 'Surname'",
    );
    assert_says(
        &desk.run("fill form.pdf in.csv --map map.toml -o out.pdf"),
        &["`Relm` matches no field", "`Realm`", "secrets"],
    );
    Pdf::new(&desk.read("out.pdf")).assert_has(&["Maud Baker", "-2", "Wat Tyler"]);

    desk.write("map.toml", "Motto = 'Secret'");
    assert_says(&desk.fail("fill form.pdf in.csv --map map.toml", 1), &["secret column", "--gm"]);
    desk.pdf("fill form.pdf in.csv --map map.toml --gm").assert_has(&["spy"]);

    desk.run("characters -n 1 --seed 1 -o one.json");
    desk.write("map.toml", "Realm = '{{ class }} of {{ abilities.str }} strength'");
    let strength = &desk.characters("print one.json")[0]["abilities"]["str"];
    desk.pdf("fill form.pdf one.json --map map.toml").assert_has(&[&format!("fighter of {strength} strength")]);
    assert_says(&desk.run("fill form.pdf in.csv -o out.pdf"), &["Matched `Name` to `CharacterName`"]);
    desk.write("in.csv", "Title,Relm\nMaud,Wales\n");
    assert_says(&desk.fail("fill form.pdf in.csv --header-row 1", 1), &["no column matches"]);
}

#[test]
fn editable_copies_hold_live_values_or_say_which_cell_cannot() {
    let desk = desk_with(form(), ROSTER);
    assert_says(
        &desk.fail("fill form.pdf in.csv --editable -o out", 1),
        &["row 2", "`character name`", "`Ł`", "printed copies"],
    );
    desk.write("in.csv", ROSTER.replace("Łucja #1", "../Wat").replace("Onward", "Onward, and a good deal further"));
    desk.run("fill form.pdf in.csv --editable -o out");
    let value = |name: &str| read_field_value(&desk.read("out/1-wat.pdf"), name);
    assert_eq!(
        ["CharacterName", "Check Box 23", "Side", "Home", "Realm"].map(value),
        ["../Wat", "On", "York", "N", "Albion"]
    );
    assert!(desk.path("out/2-wat.pdf").exists());
    desk.write("in.csv", format!("CharacterName,Side\n{},Tudor\n", "long ".repeat(40)));
    assert_says(&desk.fail("fill form.pdf in.csv --editable", 1), &["does not fit", "`Tudor`", "York"]);
}

#[test]
fn a_form_that_cannot_be_filled_says_why() {
    let locked = |user_password: &str, permissions| {
        let mut pdf = form();
        let version = lopdf::EncryptionVersion::V2 {
            document: &pdf,
            owner_password: "owner",
            user_password,
            key_length: 128,
            permissions,
        };
        let state = version.try_into().unwrap();
        pdf.encrypt(&state).unwrap();
        desk_with(pdf, ROSTER)
    };
    let fill = "fill form.pdf in.csv";
    locked("", lopdf::Permissions::FILLABLE).pdf(fill).assert_has(&["Onward"]);
    assert_says(&locked("", lopdf::Permissions::PRINTABLE).fail(fill, 1), &["does not permit"]);
    assert_says(&locked("word", lopdf::Permissions::all()).fail(fill, 1), &["form.pdf", "password"]);
    for (acro_form, phrase) in
        [(dictionary! {}, "no fields"), (dictionary! { "XFA" => Object::string_literal("<xdp/>") }, "XFA")]
    {
        let mut pdf = form();
        pdf.catalog_mut().unwrap().set("AcroForm", acro_form);
        pdf.objects.values_mut().flat_map(Object::as_dict_mut).for_each(|page| drop(page.remove(b"Annots")));
        assert_says(&desk_with(pdf, ROSTER).fail(fill, 1), &[phrase]);
    }
    let desk = desk_with(form(), ROSTER);
    desk.write("form.pdf", &desk.read("form.pdf")[..300]);
    assert_says(&desk.fail(fill, 1), &["damaged"]);
}

#[test]
fn a_field_keeps_its_colour_and_a_choice_shows_its_words() {
    let mut pdf = form();
    for field in pdf.objects.values_mut().flat_map(Object::as_dict_mut) {
        match field.get(b"T").and_then(Object::as_str).unwrap_or(b"") {
            b"Home" => field.set("V", Object::string_literal("N")),
            b"Realm" => field.set("DA", Object::string_literal("/Helv 10 Tf 1 1 0 rg")),
            _ => {}
        }
    }
    let desk = desk_with(pdf, "Realm\nWales\n");
    let printed = desk.pdf("fill form.pdf in.csv");
    printed.assert_has(&["North"]);
    let levels = |it: &[Object]| Vec::from_iter(it.iter().flat_map(Object::as_float));
    assert!(
        printed.operations(1).iter().any(|(it, ..)| it.operator == "scn" && levels(&it.operands) == [1.0, 1.0, 0.0])
    );
    desk.run("fill form.pdf in.csv --editable -o out");
    let file = std::fs::read_dir(desk.path("out")).unwrap().next().unwrap().unwrap().path();
    let live = Document::load(file).unwrap();
    let streams = live.objects.values().flat_map(Object::as_stream).flat_map(|it| it.get_plain_content());
    let mut drawn = streams.flat_map(|it| lopdf::content::Content::decode(&it)).flat_map(|it| it.operations);
    assert!(drawn.any(|it| it.operator == "rg" && levels(&it.operands) == [1.0, 1.0, 0.0]));
}

/// A desk whose form has a field `Score`, and a field with the stored value `stale` for each name and action.
fn create_scripted_desk(scripts: &[(&str, &str, &str)], roster: &str) -> Desk {
    let mut pdf = form();
    let create_action = |source: &str| dictionary! { "S" => "JavaScript", "JS" => Object::string_literal(source) };
    let mut ids = Vec::new();
    for (index, (name, trigger, source)) in (0..).zip([("Score", "K", "")].iter().chain(scripts)) {
        ids.push(Object::from(pdf.add_object(dictionary! {
            "Subtype" => "Widget", "FT" => "Tx", "F" => 4, "T" => Object::string_literal(*name),
            "Rect" => numbers([420, 700 - 30 * index, 580, 720 - 30 * index]),
            "V" => Object::string_literal("stale"), "AA" => dictionary! { *trigger => create_action(source) },
        })));
    }
    let page_id = pdf.get_pages()[&1];
    pdf.get_dictionary_mut(page_id).unwrap().get_mut(b"Annots").unwrap().as_array_mut().unwrap().extend(ids.clone());
    let library = create_action("const BASE = 10; function readScore() { return this.getField('Score').value; }");
    let names = vec![Object::string_literal("library"), library.into()];
    let catalog = pdf.catalog_mut().unwrap();
    catalog.set("Names", dictionary! { "JavaScript" => dictionary! { "Names" => names } });
    catalog.get_mut(b"AcroForm").unwrap().as_dict_mut().unwrap().set("CO", ids);
    desk_with(pdf, roster)
}

#[test]
fn scripts_calculate_and_format_each_copy_and_entered_values_win() {
    let scripts = [
        ("Sum", "C", "AFSimple_Calculate('SUM', new Array('Score', 'Bonus'))"),
        ("Bonus", "C", "event.value = util.printf('%+d', Math.floor((readScore() - BASE) / 2))"),
        ("Gold", "F", "AFNumber_Format(2, 0, 0, 0, '$', true)"),
        ("Runs", "C", "event.value = 'seen ' + (global.first = global.first || readScore())"),
    ];
    let desk = create_scripted_desk(&scripts, "Name,Score,Bonus,Gold\nA,117,,1234.5\nB,300,41,lots\n");
    let pdf = desk.pdf("fill form.pdf in.csv");
    for (page, expected_texts) in [(1, ["170", "+53", "$1,234.50", "seen 117"]), (3, ["341", "41", "lots", "seen 300"])]
    {
        let texts: Vec<String> = pdf.runs(page).into_iter().map(|run| run.text).collect();
        assert!(expected_texts.iter().all(|expected| texts.concat().contains(expected)), "{texts:?}");
    }
    assert!(!pdf.has("stale"));
    desk.run("fill form.pdf in.csv --editable -o out");
    assert_eq!(read_field_value(&desk.read("out/1-a.pdf"), "Sum"), "170");
}

#[test]
fn failed_scripts_leave_their_fields_blank_and_are_named() {
    for (source, cause) in [
        ("while (true) {}", "limit"),
        ("var list = []; while (true) list.push(new Array(100000).fill(1))", "limit"),
        ("while (true) try { 'x'.repeat(1e7).toUpperCase() } catch (error) {}", "limit"),
        ("event.value = new Date().getTime()", "Date"),
        ("event.value = readScore() * 'x'", "NaN"),
    ] {
        let scripts = [("Broken", "C", source), ("Dependent", "C", "event.value = getField('Broken').value + 777")];
        let desk = create_scripted_desk(&scripts, "Name,Score\nA,12\nB,13\n");
        assert_says(&desk.run("fill form.pdf in.csv -o out.pdf"), &["`Broken`", "`Dependent`", cause]);
        let pdf = Pdf::new(&desk.read("out.pdf"));
        assert!(pdf.has("13") && !pdf.has("stale") && !pdf.has("777"), "{source}");
    }
}

#[test]
fn value_for_a_hidden_field_is_a_warning() {
    assert_says(&desk_with(form(), ROSTER).run("fill form.pdf in.csv -o out.pdf"), &["`Unseen`", "does not print"]);
}
