//! `wayfarer extract` on the quiz engine's archives and loose resources.

use assert_cmd::Command;
use serde_json::{Value, json};
use std::path::Path;
use wayfarer_core::gfx::{Alpha, Picture};
use wayfarer_core::vfs::{write_pak, write_srf};
use wayfarer_jack::format::animation::{Animation, Casts, Frame, Item, Packed};
use wayfarer_jack::format::header::{Header, Name, kind};
use wayfarer_jack::format::{Indexed, text};

fn extract(path: &Path, out: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wayfarer"));
    command.arg("extract").arg(path).arg("-o").arg(out);
    command
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn read_png(path: &Path) -> Picture {
    Picture::from_png(&std::fs::read(path).unwrap(), Alpha::Straight).unwrap()
}

/// The number of frames that an animated PNG declares.
fn frame_count(path: &Path) -> u32 {
    let bytes = std::fs::read(path).unwrap();
    let at = bytes.windows(4).position(|tag| tag == b"acTL").unwrap();
    u32::from_be_bytes(*bytes[at + 4..].first_chunk().unwrap())
}

#[test]
fn an_install_gives_its_questions_and_pictures_in_its_palette() {
    let (game, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (game, out) = (game.path(), out.path());
    let header = Header { format: 2, ..Header::new(Name::parse("ABC").unwrap(), kind::STANDARD) };
    std::fs::write(
        game.join("QHeaders.srf"),
        write_srf([(*b"qhdr", header.id(), header.write().unwrap())]).unwrap(),
    )
    .unwrap();
    let frame = |x| {
        Some(Frame { bounds: [x, 5, x + 1, 6], items: vec![Item { cast: 1, ..Item::default() }] })
    };
    let casts =
        Casts::Packed(vec![Packed::new(&Indexed { width: 1, height: 1, pixels: vec![Some(1)] })]);
    let art = Animation { frames: vec![frame(10), frame(12)], damaged: Vec::new(), casts };
    let strings = ["Crème", "A \"___\"?", "Yes"].into_iter().zip(1..);
    let strings = strings.map(|(words, id)| (*b"STR ", id, text::write_string(words).unwrap()));
    let others = [(*b"off4", -7, art.write().unwrap()), (*b"snd ", 1, vec![0, 1, 0])];
    std::fs::write(game.join("ABC.srf"), write_srf(strings.chain(others)).unwrap()).unwrap();

    let failure = extract(game, out).assert().code(1);
    assert!(
        String::from_utf8_lossy(&failure.get_output().stderr).contains("ABC.srf:snd/1: truncated")
    );
    assert_eq!(std::fs::read(out.join("ABC.srf/snd/1.bin")).unwrap(), [0, 1, 0]);
    assert_eq!(std::fs::read_to_string(out.join("ABC.srf/STR/1.txt")).unwrap(), "Crème\n");
    let question = &read_json(&out.join("questions.json"))[0];
    assert_eq!(
        json!([question["kind"], question["text"], question["answer"]]),
        json!(["blank", "A \"___\"?", "Yes"])
    );
    let video = out.join("ABC.srf/off4/-7/frames-1-2.png");
    assert_eq!(
        (frame_count(&video), read_png(&video).pixels()),
        (2, &[[0x80, 0, 0, 255], [0; 4], [0; 4]][..])
    );

    std::fs::write(game.join("PALETTE.ACT"), [7; 768]).unwrap();
    std::fs::write(game.join("other"), [9; 768]).unwrap();
    extract(game, out).assert().code(1);
    assert_eq!(read_png(&video).pixel(0, 0), [7, 7, 7, 255]);
    extract(game, out).arg("--palette").arg(game.join("other")).assert().code(1);
    assert_eq!(read_png(&video).pixel(0, 0), [9, 9, 9, 255]);

    let names = ["QHeaders.srf", "ABC.srf", "PALETTE.ACT"];
    let pak = write_pak(names.map(|name| (name, std::fs::read(game.join(name)).unwrap())));
    std::fs::write(game.join("one.pak"), pak.unwrap()).unwrap();
    std::fs::remove_file(out.join("questions.json")).unwrap();
    extract(&game.join("one.pak"), out).assert().code(1);
    assert_eq!(read_png(&video).pixel(0, 0), [7, 7, 7, 255]);
    assert_eq!(&read_json(&out.join("questions.json"))[0], question);
}

#[test]
#[cfg_attr(not(test_data), ignore = "needs WAYFARER_TEST_DATA")]
fn real_loose_resources_and_the_synthetic_archive() {
    let data = Path::new(option_env!("WAYFARER_TEST_DATA").unwrap_or_default()).join("jack");
    let out = tempfile::tempdir().unwrap();
    let out = out.path();
    for name in ["RLEP_17006.unk", "off3_42.off", "snd/ima4_mono.snd", "synthetic/sample.srf"] {
        extract(&data.join(name), out).assert().success();
    }
    let key = read_png(&out.join("RLEP_17006/0.png"));
    assert_eq!(key.pixels().iter().filter(|pixel| pixel[3] == 255).count(), 2420);
    assert_eq!(read_json(&out.join("off3_42/frames.json"))["damaged"], json!([74, 90]));
    assert_eq!(frame_count(&out.join("off3_42/frames-69-95.png")), 25);
    assert_eq!(out.join("ima4_mono.wav").metadata().unwrap().len(), 44 + 2 * 9472);
    assert_eq!(read_png(&out.join("off3/500/cast-2.png")).height(), 42);
    assert!(out.join("Mc20/1.wav").exists());
}
