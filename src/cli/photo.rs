//! `--image`: a picture's file as the source of a run.

use std::path::Path;

use anyhow::{Context, Result};
use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageReader, RgbImage};

use crate::RunSpec;
use crate::model::config::network::PIXELS;

/// Upright, on white where it is transparent, and squeezed to a square, as the training photos were.
fn pixels(path: &Path) -> Result<Vec<u8>> {
    let reader = ImageReader::open(path)?.with_guessed_format()?;
    let decode = || {
        let mut decoder = reader.into_decoder()?;
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        image::ImageResult::Ok(image.into_rgba8())
    };
    let image = decode().context("it cannot be read as a JPEG, PNG or WebP picture")?;
    let opaque = RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [colours @ .., alpha] = image[(x, y)].0.map(u32::from);
        colours.map(|colour| (255 - ((255 - colour) * alpha + 127) / 255) as u8).into()
    });
    let side = PIXELS as u32;
    Ok(image::imageops::resize(&opaque, side, side, FilterType::CatmullRom).into_raw())
}

/// A greedy run on the picture, which has its file's name for a text.
pub fn spec(path: &Path) -> Result<RunSpec> {
    let mut spec = RunSpec::new(path.file_name().unwrap_or_default().to_string_lossy());
    spec.photo = Some(pixels(path).with_context(|| path.display().to_string())?);
    Ok(spec)
}
