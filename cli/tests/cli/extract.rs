//! `wayfarer extract`, run as a user runs it.

use assert_cmd::cargo::cargo_bin_cmd;
use std::path::{Path, PathBuf};
use wayfarer_core::gfx::{Alpha, Picture};
use wayfarer_core::vfs::{Archive, Vfs, Xarc, write_pak};
use wayfarer_core::video::smacker::{self, Clip};
use wayfarer_stark::format::asset::xmg::Quality;
use wayfarer_stark::format::asset::{Iss, Xmg};

struct Outcome {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

fn extract(folder: &Path, arguments: &[&str]) -> Outcome {
    let mut command = cargo_bin_cmd!("wayfarer");
    let output = command.current_dir(folder).arg("extract").args(arguments).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Outcome { code: output.status.code(), stdout, stderr }
}

fn folder_with(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

fn names(folder: PathBuf) -> Vec<String> {
    let files = Vfs::folder(&folder).files().files;
    files.into_iter().map(|found| String::from_utf8(found.name).unwrap()).collect()
}

fn read_png(path: PathBuf) -> Picture {
    Picture::from_png(&std::fs::read(path).unwrap(), Alpha::Straight).unwrap()
}

fn picture() -> Picture {
    Picture::from_fn(4, 4, |x, y| if x == y { [0; 4] } else { [255, 0, 65 * x as u8, 255] })
}

fn xmg() -> Vec<u8> {
    Xmg::from_picture(&picture(), Quality::Lossless).unwrap().write().unwrap()
}

fn xarc(members: &[(&str, &[u8])]) -> Vec<u8> {
    Xarc::new(members.iter().map(|&(name, bytes)| (name, bytes.to_vec()))).to_bytes().unwrap()
}

#[test]
fn a_whole_game_is_converted() {
    let (folder, game) =
        (folder_with(&[]), concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/probe/game"));
    let outcome = extract(folder.path(), &[game, "-o", "mine æ"]);
    assert_eq!(
        (outcome.code, &*outcome.stdout, &*outcome.stderr),
        (Some(0), "Wrote 123 files to mine æ\n", "")
    );
    let courtyard = folder.path().join("mine æ/45/00/00.xarc");
    assert_eq!(read_png(courtyard.join("courtyard.png")).height(), 365);
    let tree = std::fs::read_to_string(courtyard.join("00.txt")).unwrap();
    assert!(tree.starts_with("Location 0 \"Courtyard\"\n  Layer 0 \"Stage\" (subtype 2)\n"));
    assert!(tree.contains(
        "dialogCall(dialog: \"Keeper\" at Level 69/Location 0/KnowledgeSet 0/Dialog 0, wait: other 1) -> 4\n"
    ));
}

#[test]
fn a_bad_member_is_reported_and_kept_and_the_rest_are_converted() {
    let sound = Iss::pcm("a", 22050, 1, &[1, -2]).unwrap().write().unwrap();
    let archive =
        xarc(&[("bad.xmg", &xmg()[..20]), ("A.XMG", &xmg()), ("a.xmg", &xmg()), ("a.isn", &sound)]);
    let folder = folder_with(&[("x.xarc", &archive)]);
    let outcome = extract(folder.path(), &["x.xarc", "-o", "out"]);
    assert_eq!((outcome.code, &*outcome.stdout), (Some(1), "Wrote 4 files to out, with 1 error\n"));
    assert!(outcome.stderr.starts_with("error: x.xarc:bad.xmg: truncated: "), "{}", outcome.stderr);
    let out = folder.path().join("out");
    assert_eq!(names(out.clone()), ["A.png", "a.wav", "a~2.png", "bad.xmg"]);
    assert_eq!(read_png(out.join("A.png")), picture());
    assert!(std::fs::read(out.join("a.wav")).unwrap().ends_with(b"data\x04\0\0\0\x01\0\xfe\xff"));
}

#[test]
fn raw_unpacks_only_the_outermost_archive() {
    let inner = xarc(&[("a.xmg", &xmg())]);
    let pak = write_pak([("45/45.xarc", &inner[..]), ("b.xmg", &xmg()[..])]).unwrap();
    let folder = folder_with(&[("game.pak", &pak)]);
    assert_eq!(extract(folder.path(), &["game.pak", "-o", "raw", "--raw"]).code, Some(0));
    assert_eq!(names(folder.path().join("raw")), ["45/45.xarc", "b.xmg"]);
    assert_eq!(std::fs::read(folder.path().join("raw/45/45.xarc")).unwrap(), inner);
    assert_eq!(extract(folder.path(), &["game.pak", "-o", "all"]).code, Some(0));
    assert_eq!(names(folder.path().join("all")), ["45/45.xarc/a.png", "b.png"]);
}

#[test]
fn nothing_is_written_outside_the_output_or_over_the_input() {
    let archive = xarc(&[("../up.txt", b"1"), ("/root.txt", b"2"), ("x.xarc", b"3")]);
    let folder = folder_with(&[("x.xarc", &archive)]);
    assert_eq!(extract(folder.path(), &["x.xarc", "-o", "out", "--raw"]).code, Some(1));
    // A second run does not take the output of the first for input.
    assert_eq!(extract(folder.path(), &[".", "-o", "out", "--raw"]).code, Some(1));
    assert!(
        names(folder.path().into()).iter().all(|name| name == "x.xarc" || name.starts_with("out/"))
    );
    assert!(!folder.path().join("out/out").exists());

    let outcome = extract(folder.path(), &["x.xarc", "-o", ".", "--raw"]);
    assert!(outcome.stderr.contains("extract into another"), "{}", outcome.stderr);
    assert!(extract(folder.path(), &[".", "-o", "."]).stderr.contains("extract into another"));
    assert_eq!(std::fs::read(folder.path().join("x.xarc")).unwrap(), archive);
}

#[test]
fn a_video_gives_frames_and_sound() {
    let sound = wayfarer_core::audio::Sound::pcm(8000, 1, vec![5; 800]).unwrap();
    let clip = Clip::from_pictures(&[picture(), picture()], 50_000).unwrap();
    let video = smacker::encode(&clip, Some(&sound)).unwrap();
    let folder = folder_with(&[("a.smk", &video), ("b.sss", &video)]);
    for (file, corner) in [("a.smk", [0, 255, 255, 255]), ("b.sss", [0; 4])] {
        assert_eq!(extract(folder.path(), &[file, "-o", "out"]).code, Some(0));
        assert_eq!(names(folder.path().join("out")), ["000000.png", "000001.png", "audio.wav"]);
        assert_eq!(
            read_png(folder.path().join("out/000001.png")).row(0)[..2],
            [corner, [255, 0, 65, 255]]
        );
    }
    assert_eq!(extract(folder.path(), &["a.smk", "-o", "kept", "--keep-videos"]).code, Some(0));
    assert_eq!(names(folder.path().join("kept")), ["a.smk"]);
}

#[test]
fn a_file_of_no_known_kind_is_refused() {
    let folder = folder_with(&[("notes.txt", b"BIKE shop"), ("empty.bbb", b"")]);
    for (file, cause) in [
        ("notes.txt", "not an archive, picture"),
        ("empty.bbb", "not a Smacker or Bink"),
        ("none", ""),
    ] {
        let outcome = extract(folder.path(), &[file, "-o", "out"]);
        assert_eq!(outcome.code, Some(1));
        assert!(outcome.stderr.contains(&format!("{file}: {cause}")), "{}", outcome.stderr);
    }
}

#[test]
fn text_is_decoded_in_the_code_page_that_is_given_or_declared() {
    let tree = b"\x01\0\0\0\x02\0\xc4\xe0\0\0\0\0\0\0\0\0";
    let folder = folder_with(&[("x.xrc", tree), ("wayfarer.toml", b"code_page = 1251\r\n")]);
    for (arguments, name) in
        [(". -o out", "Да"), ("x.xrc -o out", "Äà"), (". -o out --code-page 1250", "Äŕ")]
    {
        assert_eq!(extract(folder.path(), &Vec::from_iter(arguments.split(' '))).code, Some(0));
        let text = std::fs::read_to_string(folder.path().join("out/x.txt")).unwrap();
        assert_eq!(text.lines().next().unwrap(), format!("Root 0 \"{name}\""));
    }
}

/// A PAK whose members are all the whole PAK.
fn self_containing_pak(members: u32, ending: &str) -> Vec<u8> {
    let mut pak =
        write_pak((0..members).map(|number| (format!("{number}.{ending}"), b""))).unwrap();
    let whole = [[0; 4], (pak.len() as u32).to_le_bytes()].concat();
    pak[12..].chunks_mut(64).for_each(|entry| entry[56..].copy_from_slice(&whole));
    pak
}

#[test]
fn archives_that_multiply_their_bytes_are_given_up() {
    // These would come to 20 to the power of 8 files, and to 1.6 GB.
    let (nested, flat) = (self_containing_pak(20, "pak"), self_containing_pak(5000, "bin"));
    let folder = folder_with(&[("nested.pak", &nested), ("flat.pak", &flat)]);

    let outcome = extract(folder.path(), &["nested.pak", "-o", "nested"]);
    assert_eq!(outcome.code, Some(1));
    assert!(outcome.stderr.ends_with("(and the same for 19 more)\n"), "{}", outcome.stderr);
    let archive = Archive::open_path(&folder.path().join("nested.pak")).unwrap();
    assert_eq!(Vfs::from(archive).verify(b"", &mut |_, _| {}).faults.len(), 20);

    let outcome = extract(folder.path(), &["flat.pak", "--raw", "-o", "flat"]);
    assert!(outcome.stderr.contains("flat.pak: a compression bomb"), "{}", outcome.stderr);
}
