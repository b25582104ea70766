//! Pictures lose their metadata and keep their colors.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageReader};

use crate::desk::Desk;

const LOCATION: &[u8] = b"52.4N 0.26E";

/// A TIFF header with one entry, which turns the picture a quarter turn, and then a location.
fn build_exif() -> Vec<u8> {
    [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0", LOCATION].concat()
}

fn encode_picture(image: &DynamicImage, extension: &str, color_profile: &[u8]) -> Vec<u8> {
    fn write(image: &DynamicImage, mut encoder: impl ImageEncoder, color_profile: &[u8]) {
        encoder.set_exif_metadata(build_exif()).unwrap();
        if !color_profile.is_empty() {
            encoder.set_icc_profile(color_profile.to_vec()).unwrap();
        }
        image.write_with_encoder(encoder).unwrap();
    }
    let mut bytes = Vec::new();
    match extension {
        "jpg" => write(image, JpegEncoder::new(&mut bytes), color_profile),
        "png" => write(image, PngEncoder::new(&mut bytes), color_profile),
        _ => write(image, WebPEncoder::new_lossless(&mut bytes), color_profile),
    }
    bytes
}

fn has_location(bytes: &[u8]) -> bool {
    memchr::memmem::find(bytes, LOCATION).is_some()
}

/// Returns the picture as a saved file holds it.
fn save_portrait(desk: &Desk, name: &str, bytes: &[u8]) -> Vec<u8> {
    desk.write(name, bytes);
    desk.write("in.csv", format!("Name,Portrait\nAldous,{name}\n"));
    BASE64_STANDARD.decode(desk.json("roster in.csv")["pictures"][name].as_str().unwrap()).unwrap()
}

#[test]
fn small_pictures_lose_their_exif_and_keep_their_orientation() {
    let desk = Desk::new();
    for extension in ["jpg", "png", "webp"] {
        let original = encode_picture(&DynamicImage::new_rgb8(60, 20), extension, &[]);
        let saved = save_portrait(&desk, &format!("a.{extension}"), &original);
        assert!(
            has_location(&original) && !has_location(&saved) && !has_location(&desk.bytes("roster in.csv")),
            "{extension}"
        );
        assert_eq!(image::load_from_memory(&saved).unwrap().width(), 20, "{extension}");
    }
}

#[test]
fn pictures_in_svg_files_templates_and_logos_lose_their_exif() {
    let desk = Desk::new();
    let photo = encode_picture(&DynamicImage::new_rgb8(60, 20), "jpg", &[]);
    let image_element =
        format!("<image width='60' height='20' href='data:image/jpeg;base64,{}'/>", BASE64_STANDARD.encode(&photo));
    save_portrait(
        &desk,
        "a.svg",
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='60' height='20'>{image_element}</svg>").as_bytes(),
    );
    desk.write("house/logo.jpg", &photo);
    desk.write("card.typ.tera", "#image(\"house/logo.jpg\", width: 1cm)");
    for command in ["roster in.csv", "characters -n 1 --house house", "characters -n 1 --template card.typ.tera"] {
        let pdf = desk.bytes(command);
        assert!(memchr::memmem::find(&pdf, b"DCTDecode").is_some() && !has_location(&pdf), "{command}");
    }
}

#[test]
fn resized_pictures_keep_their_color_profile() {
    let desk = Desk::new();
    let color_profile = [&[0; 16][..], b"RGB ", &[7; 200]].concat();
    for extension in ["jpg", "png", "webp"] {
        let original = encode_picture(&DynamicImage::new_rgb8(1500, 30), extension, &color_profile);
        let saved = std::io::Cursor::new(save_portrait(&desk, &format!("a.{extension}"), &original));
        let mut decoder = ImageReader::new(saved).with_guessed_format().unwrap().into_decoder().unwrap();
        assert_eq!(
            (decoder.dimensions().1, decoder.icc_profile().unwrap()),
            (1000, Some(color_profile.clone())),
            "{extension}"
        );
    }
}

#[test]
fn transparent_pixels_do_not_tint_a_resized_picture() {
    let stripes = image::RgbaImage::from_fn(2000, 8, |x, _| {
        image::Rgba(if x % 2 == 0 { [255, 0, 0, 255] } else { [0, 0, 0, 0] })
    });
    let saved = save_portrait(&Desk::new(), "a.png", &encode_picture(&stripes.into(), "png", &[]));
    assert!(image::load_from_memory(&saved).unwrap().into_rgba8().pixels().all(|pixel| pixel[0] > 250));
}
