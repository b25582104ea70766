//! A user's picture, checked, stripped of its metadata and reduced to the size that paper needs.

use std::io::Cursor;
use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageFormat, ImageReader, ImageResult};
use regex::bytes::{Captures, Regex};
use typst::foundations::Bytes;
use typst::visualize::SvgImage;

use crate::problem::Problem;

/// Over 300 dots to the inch at the largest size that a picture is printed.
const MAX_SIDE_LENGTH: u32 = 1000;
const MAX_PIXEL_COUNT: u64 = 100_000_000;
const JPEG_QUALITY: u8 = 88;

/// What marks EXIF, XMP and IPTC data in a JPEG, PNG or WebP file. A PNG's text chunks may hold any of them.
static METADATA_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"Exif\x00|EXIF|eXIf|[tzi][ET]Xt|ns\.adobe\.com/xap|xmpmeta|Photoshop 3\.0").expect("valid pattern")
});

static EMBEDDED_PICTURE_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"data:image/(?:jpe?g|png|webp);base64,((?:[A-Za-z0-9+/=\s]|&#1[03];|&#x[aAdD];)+)")
        .expect("valid pattern")
});

#[derive(Clone)]
pub struct Picture {
    pub(super) bytes: Bytes,
    /// Width over height.
    pub aspect: f64,
}

impl Picture {
    /// Reads a PNG, JPEG, WebP, GIF or SVG.
    pub fn new(bytes: Vec<u8>) -> Result<Self, Problem> {
        if image::guess_format(&bytes).is_ok() {
            return prepare_raster(bytes, MAX_SIDE_LENGTH);
        }
        let bytes = Bytes::new(strip_metadata(bytes)?);
        let svg = SvgImage::new(bytes.clone()).map_err(|_| Problem::new("it is not a PNG, JPEG or SVG picture"))?;
        Ok(Self { aspect: svg.width() / svg.height(), bytes })
    }

    /// Pages of artwork, which a template places at their own size.
    pub fn of_pdf(bytes: Vec<u8>) -> Self {
        Self { bytes: Bytes::new(bytes), aspect: 1.0 }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// Removes the metadata of a raster picture, or of those within an SVG, without resizing. Other files are unchanged.
pub(super) fn strip_metadata(bytes: Vec<u8>) -> Result<Vec<u8>, Problem> {
    if let Ok(format) = image::guess_format(&bytes) {
        let has_metadata = format.reading_enabled() && METADATA_PATTERN.is_match(&bytes);
        return if has_metadata { Ok(prepare_raster(bytes, u32::MAX)?.bytes.to_vec()) } else { Ok(bytes) };
    }
    let strip_embedded_picture = |data_url: &Captures| {
        let encoded =
            html_escape::decode_html_entities(&String::from_utf8_lossy(&data_url[1])).replace(char::is_whitespace, "");
        let picture = BASE64_STANDARD.decode(encoded).ok().and_then(|bytes| prepare_raster(bytes, u32::MAX).ok());
        // One that cannot be decoded would not be drawn either.
        let bytes = picture.as_ref().map_or(&[][..], Picture::bytes);
        let media_type = image::guess_format(bytes).unwrap_or(ImageFormat::Png).to_mime_type();
        format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
    };
    Ok(EMBEDDED_PICTURE_PATTERN.replace_all(&bytes, strip_embedded_picture).into_owned())
}

/// Encodes the picture again only if it is too large or has metadata, so a second pass changes nothing.
fn prepare_raster(bytes: Vec<u8>, max_side_length: u32) -> Result<Picture, Problem> {
    let report_damage = |error| Problem::new(format!("it cannot be read as a picture: {error}"));
    let format = image::guess_format(&bytes).map_err(report_damage)?;
    let mut decoder =
        ImageReader::with_format(Cursor::new(bytes.as_slice()), format).into_decoder().map_err(report_damage)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXEL_COUNT {
        return Err(Problem::new(format!(
            "{width} × {height} is past the limit of {} million pixels",
            MAX_PIXEL_COUNT / 1_000_000
        )));
    }
    let orientation = decoder.orientation().map_err(report_damage)?;
    let color_profile = decoder.icc_profile().map_err(report_damage)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(report_damage)?;
    let is_too_large = width.max(height) > max_side_length;
    if is_too_large {
        image = shrink_image(image, max_side_length);
    }
    image.apply_orientation(orientation);
    let aspect = f64::from(image.width()) / f64::from(image.height());
    let needs_encoding = is_too_large || METADATA_PATTERN.is_match(&bytes);
    let bytes =
        if needs_encoding { encode_image(&image, format, color_profile).map_err(report_damage)? } else { bytes };
    Ok(Picture { bytes: Bytes::new(bytes), aspect })
}

/// Averages with premultiplied alpha, so that the color of transparent pixels does not tint the edges.
fn shrink_image(image: DynamicImage, max_side_length: u32) -> DynamicImage {
    if !image.color().has_alpha() || !image.color().has_color() {
        return image.thumbnail(max_side_length, max_side_length);
    }
    let scale_colors = |image: &mut image::RgbaImage, scale: fn(u32, u32) -> u32| {
        for image::Rgba([red, green, blue, alpha]) in image.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
            for channel in [red, green, blue] {
                *channel = scale((*channel).into(), (*alpha).into()).min(255) as u8;
            }
        }
    };
    let mut pixels = image.into_rgba8();
    scale_colors(&mut pixels, |channel, alpha| (channel * alpha + 127) / 255);
    let mut thumbnail = DynamicImage::from(pixels).thumbnail(max_side_length, max_side_length).into_rgba8();
    scale_colors(&mut thumbnail, |channel, alpha| (channel * 255 + alpha / 2) / alpha.max(1));
    thumbnail.into()
}

/// A photograph stays a JPEG. Anything else may have flat color or transparency, which PNG keeps.
fn encode_image(image: &DynamicImage, format: ImageFormat, color_profile: Option<Vec<u8>>) -> ImageResult<Vec<u8>> {
    // The decoder converts CMYK to RGB, which the file's own profile then does not describe.
    let color_space: &[u8] = if image.color().has_color() { b"RGB " } else { b"GRAY" };
    let color_profile = color_profile.filter(|profile| profile.get(16..20) == Some(color_space));
    let mut bytes = Vec::new();
    match format {
        ImageFormat::Jpeg => write_image(image, JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY), color_profile),
        _ => write_image(image, PngEncoder::new(&mut bytes), color_profile),
    }?;
    Ok(bytes)
}

fn write_image(
    image: &DynamicImage,
    mut encoder: impl ImageEncoder,
    color_profile: Option<Vec<u8>>,
) -> ImageResult<()> {
    if let Some(profile) = color_profile {
        encoder.set_icc_profile(profile).map_err(image::ImageError::Unsupported)?;
    }
    image.write_with_encoder(encoder)
}
