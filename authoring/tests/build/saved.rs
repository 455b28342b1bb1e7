//! Source files as people really save them build to the same game.

use super::*;
use wayfarer_stark::format::asset::iss;
use wayfarer_stark::format::xrc::Payload;

#[test]
fn marks_line_ends_and_utf16_change_nothing() {
    let clean = new_game();
    let ways: [fn(String) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace("    ", "\t").replace('\n', "  \n").trim_end().into(),
    ];
    let expected = build(&clean);
    for save in ways {
        let resave = |all: Sources, path: &str| all.with(path, save(clean.text(path).unwrap()));
        assert_eq!(build(&clean.paths().fold(Sources::default(), resave)), expected);
    }
}

#[test]
fn a_legacy_code_page_is_refused_by_file_and_line() {
    let report = mistakes(&tiny("", "").with("game.script", *b"\n# caf\xe9"));
    assert!(report.contains("game.script: line 2 is not UTF-8"), "{report}");
}

#[test]
fn a_path_may_have_other_slashes_case_and_accents() {
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' width='4' height='4'/>";
    let with = |path: &str| {
        build(
            &tiny(&format!("items.'clé'.picture = '{path}'"), "on enter { gain clé }")
                .with("Art/clé d’or.svg", svg),
        )
    };
    assert_eq!(with(".\\art\\CLÉ d’or.SVG"), with("Art/clé d’or.svg"));
}

#[test]
fn accents_may_stand_apart_from_their_letters_in_texts_and_file_names() {
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' width='4' height='4'/>";
    let with = |in_text: &str, in_name: &str| {
        let script = format!("on enter {{ say \"{in_text}\" }}");
        let manifest = format!("items.key.picture = '{in_text}.svg'");
        build(&tiny(&manifest, &script).with(&format!("{in_name}.svg"), svg))
    };
    let (joined, apart) = ("Clé à Zoë", "Cle\u{301} a\u{300} Zoe\u{308}");
    assert_eq!(with(apart, joined), with(joined, joined));
    assert_eq!(with(joined, apart), with(joined, joined));
}

#[test]
fn a_compressed_drawing_gives_the_same_game_and_a_cut_one_is_named() {
    use std::io::Write;
    let (plain, path) = (new_game(), "art/key.svg");
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&plain.read(path).unwrap()).unwrap();
    let packed = packer.finish().unwrap();
    assert_eq!(build(&plain.clone().with(path, &packed[..])), build(&plain));
    let report = mistakes(&plain.with(path, &packed[..packed.len() / 2]));
    assert!(report.contains("art/key.svg") && report.contains("gzip is damaged"), "{report}");
}

#[test]
fn each_language_has_its_code_page() {
    for (language, text, bytes) in
        [("french", "é", 0xe9), ("polish", "ł", 0xb3), ("ru", "я", 0xff), ("he", "א", 0xe0)]
    {
        let game = build(&tiny(
            &format!("language = '{language}'"),
            &format!("on enter {{ say \"{text}\" }}"),
        ));
        let mut spoken = Vec::new();
        game.tree("45/00/00.xarc").unwrap().visit_mut(&mut |it| {
            if let Payload::Speech(speech) = &it.payload {
                spoken.extend(speech.text.clone());
            }
        });
        assert_eq!(spoken, [bytes]);
    }
}

#[test]
fn every_kind_of_png_gives_the_same_picture() {
    use png::{BitDepth, ColorType};
    let with = |colour, depth, row: &[u8]| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 1);
        encoder.set_color(colour);
        encoder.set_depth(depth);
        if colour == ColorType::Indexed {
            encoder.set_palette(vec![0, 0, 0, 85, 85, 85]);
            encoder.set_trns(vec![0]);
        }
        encoder.write_header().unwrap().write_image_data(row).unwrap();
        build(&tiny("items.dot.picture = 'dot.png'", "").with("dot.png", file))
    };
    let expected = with(ColorType::Rgba, BitDepth::Eight, &[85, 85, 85, 255, 0, 0, 0, 0]);
    assert_ne!(with(ColorType::Rgb, BitDepth::Eight, &[85, 85, 85, 0, 0, 0]), expected);
    assert_eq!(with(ColorType::Indexed, BitDepth::One, &[0b1000_0000]), expected);
    assert_eq!(
        with(ColorType::GrayscaleAlpha, BitDepth::Sixteen, &[85, 85, 255, 255, 9, 9, 0, 0]),
        expected
    );
}

#[test]
fn a_wav_of_any_rate_depth_and_width_keeps_its_length_and_loudness() {
    use hound::SampleFormat::{Float, Int};
    for (sample_rate, bits_per_sample, channels, sample_format) in
        [(8000, 8, 1, Int), (22050, 16, 2, Int), (48000, 24, 6, Int), (96000, 32, 1, Float)]
    {
        let mut file = std::io::Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(
            &mut file,
            hound::WavSpec { channels, sample_rate, bits_per_sample, sample_format },
        )
        .unwrap();
        for _ in 0..sample_rate / 10 * u32::from(channels) {
            match sample_format {
                Float => writer.write_sample(0.25_f32),
                Int => writer.write_sample(1_i32 << (bits_per_sample - 3)),
            }
            .unwrap();
        }
        writer.finalize().unwrap();
        // Editors put a note before the samples, and pad one of odd length.
        let mut wav = file.into_inner();
        wav.splice(12..12, *b"note\x01\0\0\0x\0");
        let game = build(&tiny("sounds.hum = 'hum.wav'", "").with("hum.wav", wav));
        let (_, bytes) =
            game.files.iter().find(|(path, _)| path.starts_with("global/xarc/hum")).unwrap();
        let sound = iss::sound(bytes).unwrap();
        let samples = sound.samples().unwrap();
        assert!(sound.duration_ms().abs_diff(100) <= 1, "{sample_rate}");
        assert!(samples[samples.len() / 2].abs_diff(8192) < 50, "{sample_rate}");
    }
}

#[test]
fn the_probes_archives_are_rewritten_byte_for_byte() {
    let probe = Vfs::folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/probe/game"));
    let mut game = Built::default();
    for found in probe.files().files.iter().filter(|it| it.name.ends_with(b".xarc")) {
        game.add(String::from_utf8_lossy(&found.name), probe.read(&found.name).unwrap());
    }
    let original = game.clone();
    assert_eq!(original.files.len(), 14);
    for path in original.files.keys() {
        // Without the stored payloads, every field has to come from the writer.
        game.edit_tree(path, |root| root.visit_mut(&mut |it| it.irregular = None)).unwrap();
    }
    assert_eq!(game, original);
}
