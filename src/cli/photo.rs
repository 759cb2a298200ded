//! `--image`: a picture's file as the source of a run.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage};
use zune_core::bytestream::ZCursor;
use zune_core::options::DecoderOptions;

use super::files;
use crate::RunSpec;
use crate::limits::MAX_MODEL_BYTES;
use crate::model::PIXELS;

/// The largest phone cameras take just under this many.
const MAX_MEGAPIXELS: u64 = 200;
/// As in a JPEG. Resizing takes memory in proportion to the width.
const MAX_SIDE: u32 = 65_535;
const UNREADABLE: &str = "it cannot be read as a JPEG, PNG or WebP picture";

/// `image` paints grey what a JPEG lacks. Its decoder, when told that more bytes may come, reports
/// an early end. Unlike its strict mode, that still allows the small faults of cameras' files.
fn whole_jpeg(bytes: &[u8], width: u32, height: u32) -> Result<DynamicImage> {
    let side = MAX_SIDE as usize;
    let options = DecoderOptions::default().set_max_width(side).set_max_height(side);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(
        ZCursor::new(bytes),
        options.set_strict_mode(false),
    );
    decoder.set_incremental_mode(true);
    let mut image = RgbImage::new(width, height);
    match decoder.decode_into(&mut image) {
        // Some phones put their own data in the place of the final marker, after the last row.
        Err(error) if error.is_recoverable_eof() => ensure!(
            decoder.decoded_scanlines() == Some(height as usize),
            "the file is cut short; copy or download it again"
        ),
        outcome => outcome?,
    }
    Ok(image.into())
}

fn on_white(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let image = image.into_rgba8();
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [colours @ .., alpha] = image[(x, y)].0.map(u32::from);
        colours.map(|colour| (255 - ((255 - colour) * alpha + 127) / 255) as u8).into()
    })
}

/// Upright, on white where it is transparent, and squeezed to a square, as the training photos were.
fn pixels(bytes: &[u8]) -> Result<Vec<u8>> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let is_jpeg = reader.format() == Some(ImageFormat::Jpeg);
    let mut decoder = reader.into_decoder().context(UNREADABLE)?;
    let (width, height) = decoder.dimensions();
    ensure!(
        u64::from(width) * u64::from(height) <= MAX_MEGAPIXELS * 1_000_000
            && width.max(height) <= MAX_SIDE,
        "it has {width} × {height} pixels, and the limit is {MAX_MEGAPIXELS} megapixels and \
         {MAX_SIDE} on a side; save a smaller copy"
    );
    let orientation = decoder.orientation().context(UNREADABLE)?;
    let image = match is_jpeg {
        true => whole_jpeg(bytes, width, height),
        false => DynamicImage::from_decoder(decoder).map_err(Into::into),
    };
    let mut image = DynamicImage::from(on_white(image.context(UNREADABLE)?));
    image.apply_orientation(orientation);
    let side = PIXELS as u32;
    Ok(image::imageops::resize(&image.into_rgb8(), side, side, FilterType::CatmullRom).into_raw())
}

/// A greedy run on the picture, which has its file's name for a text.
pub fn spec(path: &Path) -> Result<RunSpec> {
    let mut spec = RunSpec::new(path.file_name().unwrap_or_default().to_string_lossy());
    let bytes = files::read_up_to(path, MAX_MODEL_BYTES as u64 >> 20, "a photo")?;
    spec.photo = Some(pixels(&bytes).with_context(|| path.display().to_string())?);
    Ok(spec)
}
