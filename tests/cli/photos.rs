//! `--image`, with pictures as people have them.

use std::io::Cursor;

use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageEncoder, ImageFormat, RgbaImage};
use serde_json::Value;
use tempfile::TempDir;

use crate::{command, copy_of, read, unrolled, write};

fn scene() -> (TempDir, DynamicImage) {
    (copy_of("tests/golden/photo"), image::open("tests/golden/photo/scene.png").unwrap())
}

fn encoded(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(vec![]);
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Every region's numbers, for a file whose name tells nothing of its format.
fn grid(folder: &TempDir, bytes: Vec<u8>) -> Vec<f64> {
    write(folder, "picture.JPG", bytes);
    let said = unrolled(folder, "trace --model tiny.safetensors --image picture.JPG").unwrap();
    let trace: Value = serde_json::from_str(&said).unwrap();
    let regions = trace["encoding"]["tokens"].as_array().unwrap().iter();
    regions
        .flat_map(|each| each["embedding"].as_array().unwrap())
        .map(|n| n.as_f64().unwrap())
        .collect()
}

#[test]
fn a_picture_is_read_as_it_is_seen() {
    let (folder, scene) = scene();
    let of_png = |image: &DynamicImage| grid(&folder, encoded(image, ImageFormat::Png));
    let plain = of_png(&scene);
    assert_eq!(grid(&folder, encoded(&scene, ImageFormat::WebP)), plain);
    assert_eq!(of_png(&scene.to_rgb16().into()), plain);

    // A camera stores a picture sideways, and says in its Exif data how to turn it.
    let (mut sideways, turn) = (vec![], Orientation::Rotate90.to_exif());
    let mut encoder = PngEncoder::new(&mut sideways);
    let exif = [&b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[turn], &[0; 6]];
    encoder.set_exif_metadata(exif.concat()).unwrap();
    scene.rotate270().write_with_encoder(encoder).unwrap();
    assert_eq!(grid(&folder, sideways), plain);

    let grey = DynamicImage::from(scene.to_luma8());
    assert_eq!(of_png(&grey), of_png(&grey.to_rgb8().into()));
    let [clear, white] =
        [[9, 9, 9, 0], [255; 4]].map(|pixel| RgbaImage::from_pixel(30, 500, pixel.into()));
    assert_eq!(of_png(&clear.into()), of_png(&white.into()));

    let large = scene.resize_exact(896, 448, image::imageops::FilterType::Nearest);
    let distance =
        |other: Vec<f64>| plain.iter().zip(other).map(|(a, b)| (a - b).abs()).sum::<f64>();
    assert!(
        distance(grid(&folder, encoded(&large, ImageFormat::Jpeg))) < distance(of_png(&grey)) / 2.0
    );
}

#[test]
fn what_is_no_picture_or_meets_the_wrong_model_is_refused_with_the_cause() {
    let (folder, _) = scene();
    write(&folder, "cut.png", &read(&folder, "scene.png")[..300]);
    for (line, cause) in [
        (
            "translate --model tiny.safetensors --image tiny.json",
            "tiny.json: it cannot be read as a JPEG",
        ),
        (
            "translate --model tiny.safetensors --image cut.png",
            "cut.png: it cannot be read as a JPEG",
        ),
        ("translate --model tiny.safetensors --image absent.png", "absent.png: No such file"),
        ("translate --model tiny.safetensors hello", "give --image FILE"),
        ("translate --image scene.png", "give --model photo-en"),
        ("trace --image scene.png hello", "cannot be used with"),
    ] {
        let said = unrolled(&folder, line).unwrap_err();
        assert!(said.contains(cause), "{said}");
    }
    assert_eq!(
        unrolled(&folder, "translate --model tiny.safetensors --image scene.png").unwrap(),
        "a dog sits\n"
    );
}

#[test]
fn without_the_hub_photo_en_says_what_it_lacks() {
    let (folder, _) = scene();
    let mut command = command(&folder, "translate --model photo-en --image scene.png");
    command
        .env_clear()
        .env("HF_ENDPOINT", crate::hub::Hub::new().address)
        .env("HF_HOME", folder.path());
    let said = String::from_utf8(command.output().unwrap().stderr).unwrap();
    assert!(said.contains("photo-en needs its encoder, timm/mobilenetv3_small_100"), "{said}");
}

/// This one fetches the encoder, unless the Hub's cache has it.
#[test]
fn photo_en_keeps_its_weights_and_has_the_grid_and_the_caption_of_pytorch() {
    let (folder, _) = scene();
    let mut trace = command(&folder, "trace --model photo-en --beam 3 --image scene.png");
    let output = trace.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let [ours, golden] = [output.stdout, read(&folder, "photo-en.json")]
        .map(|json| serde_json::from_slice::<Value>(&json).unwrap());
    assert_eq!(ours["model"]["fingerprint"], "efc19ec2");
    assert_eq!(ours["ranking"][0]["ids"], golden["beam"]["3"][0]["tokens"]);
    let numbers = |region: &Value| serde_json::from_value::<Vec<f32>>(region.clone()).unwrap();
    for (index, j) in [0, 24, 48].into_iter().enumerate() {
        let found = numbers(&ours["encoding"]["tokens"][j]["embedding"]);
        let expected = numbers(&golden["grid"][index]);
        assert_eq!(found.len(), expected.len());
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3));
    }
}

#[test]
fn a_picture_that_is_cut_short_is_refused() {
    let (folder, scene) = scene();
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP] {
        let whole = encoded(&scene, format);
        for tenths in [3, 9] {
            write(&folder, "cut", &whole[..whole.len() * tenths / 10]);
            let said = unrolled(&folder, "translate --model tiny.safetensors --image cut");
            let cause = if format == ImageFormat::Jpeg { "cut short" } else { "cannot be read" };
            assert!(said.as_ref().is_err_and(|said| said.contains(cause)), "{format:?}: {said:?}");
        }
    }
}

#[test]
fn a_jpeg_may_be_grey_and_have_stray_bytes_or_a_video_after_it() {
    let (folder, scene) = scene();
    for image in [scene.to_luma8().into(), scene] {
        let jpeg = encoded(&image, ImageFormat::Jpeg);
        let seen = image::load_from_memory(&jpeg).unwrap();
        let tables = jpeg.windows(2).position(|marker| marker == b"\xff\xdb").unwrap();
        let odd = [&jpeg[..tables], &[0; 8], &jpeg[tables..], b"\0\0\0\x18ftypmp42\xff\xda"];
        let unmarked = [&jpeg[..jpeg.len() - 2], &[0; 64], b"trailer"];
        let expected = grid(&folder, encoded(&seen, ImageFormat::Png));
        assert_eq!(grid(&folder, odd.concat()), expected);
        assert_eq!(grid(&folder, unmarked.concat()), expected);
    }
}

#[test]
fn a_picture_over_the_limit_is_refused_from_its_header() {
    let (folder, scene) = scene();
    let mut png = encoded(&scene, ImageFormat::Png);
    png[16..24].copy_from_slice(&[30_000u32.to_be_bytes(); 2].concat());
    let mut checksum = flate2::Crc::new();
    checksum.update(&png[12..29]);
    png[29..33].copy_from_slice(&checksum.sum().to_be_bytes());
    write(&folder, "huge.png", png);
    let said =
        unrolled(&folder, "translate --model tiny.safetensors --image huge.png").unwrap_err();
    assert!(said.contains("30000 × 30000 pixels, and the limit is 200 megapixels"), "{said}");
}
