//! A file that `extract` wrote is edited and put under `mods/`, and the game uses it.

use crate::desk::{Desk, free_game, in_tests};
use wayfarer_core::audio::Sound;
use wayfarer_core::gfx::{Alpha, Colour, Picture};
use wayfarer_core::vfs::Archive;
use wayfarer_stark::format::xrc::text;

const COURTYARD: &str = "45/00/00.xarc";
const OPENING: &str = "newGame\nuntilvar 'Intro done' 1\nsettle\n";

fn extracted(desk: Desk) -> Desk {
    desk.run(&["extract", "game", "-o", "out", "--keep-videos"], 0);
    desk
}

fn probe() -> Desk {
    extracted(Desk::with_copy_of(&in_tests("probe/game")))
}

fn plain_png(colour: Colour) -> Vec<u8> {
    Picture::filled(8, 8, colour).to_png(Alpha::Straight).unwrap()
}

fn pixels_of(desk: &Desk, screenshot: &str, colour: [u8; 4]) -> usize {
    let picture = Picture::from_png(&desk.bytes(screenshot), Alpha::Straight).unwrap();
    picture.pixels().iter().filter(|it| **it == colour).count()
}

#[test]
fn a_picture_a_line_and_a_script_of_the_adventure_are_changed_without_its_sources() {
    let desk = extracted(Desk::with_build_of(&in_tests("lighthouse/game")));
    let trees =
        desk.names("out").into_iter().filter(|it| it.contains(".xarc/") && it.ends_with(".txt"));
    let trees = Vec::from_iter(trees);
    assert!(trees.len() > 15, "{trees:?}");
    for name in trees {
        let (archive, member) = name.rsplit_once('/').unwrap();
        let archive = Archive::open_path(&desk.path(&format!("game/{archive}"))).unwrap();
        let stored = archive.read_member(member.replace(".txt", ".xrc")).unwrap();
        let read = text::read(&desk.bytes(&format!("out/{name}"))).unwrap();
        assert!(read.write().unwrap() == stored, "{name}");
    }

    let tree = desk.read(&format!("out/{COURTYARD}/00.txt"));
    let file =
        |line: &str| Some(line.trim().strip_prefix("file: \"")?.strip_suffix(".xmg\"")?.to_owned());
    let backdrop = tree.lines().find_map(file).unwrap();
    desk.write(
        &format!("game/mods/mine/{COURTYARD}/{backdrop}.png"),
        plain_png(Colour::rgb(255, 0, 255)),
    );
    let line = tree.lines().find(|line| line.trim().starts_with("text: ")).unwrap();
    let script = "  Knowledge 9 \"Visits\" (subtype 2)
  Script 9 \"Count\" (subtype 4)
    mode: 0
    trigger: 1
    Command 0: begin() -> 1
    Command 1: knowledgeAddInteger(Level 69/Location 0/Knowledge 9, 41) -> 2
    Command 2: end()
";
    let (indent, _) = line.split_once("text").unwrap();
    let edited = tree.replacen(line, &format!("{indent}text: \"A line of my own.\""), 1) + script;
    desk.write(&format!("game/mods/mine/{COURTYARD}/00.txt"), edited.replace('\n', "\r\n"));

    let steps = "newGame\nuntilvar Visits 41\nwait 4\nscreenshot shot\nexpect 'no faults' faults\n\
                 expect 'A line of my own' dumpLocation";
    desk.play(steps, &["--out", "."]);
    assert!(pixels_of(&desk, "shot.png", [255, 0, 255, 255]) > 10_000);
}

#[test]
fn an_unchanged_extraction_as_a_mod_plays_alike() {
    let desk = probe();
    let steps = format!("{OPENING}hash\nfaults");
    let before = desk.play(&steps, &[]);
    desk.copy(&desk.path("out"), "game/mods/same");
    assert_eq!(desk.play(&steps, &[]), before);
    let report = desk.run(&["check", "game", "--all"], 0);
    let unused = Vec::from_iter(report.lines().filter(|line| line.contains("is not used")));
    assert!(unused.iter().any(|line| line.contains("wren.glb")), "{report}");
    assert!(
        !unused.iter().any(|line| line.contains(".txt is") || line.contains(".wav is")),
        "{report}"
    );
}

/// Never make these files again: every later Wayfarer must take them.
#[test]
fn a_mod_of_the_first_version_is_used() {
    let desk = Desk::with_copy_of(&in_tests("probe/game"));
    desk.copy(&in_tests("mods-v1"), "game/mods/first");
    let stored = Archive::open_path(&desk.path(&format!("game/{COURTYARD}"))).unwrap();
    let tree = text::read(&desk.bytes(&format!("game/mods/first/{COURTYARD}/00.txt"))).unwrap();
    assert!(tree.write().unwrap() == stored.read_member("00.xrc").unwrap());
    let report = desk.run(&["check", "game"], 0);
    assert!(
        report.contains("texts.po: 2 of the game's") && !report.contains("not used"),
        "{report}"
    );
}

#[test]
fn sounds_and_textures_are_replaced() {
    let desk = probe();
    let steps = "listen\nnewGame\nwait 3\nwav heard\nscreenshot shot";
    let is_silent = || desk.bytes("heard.wav")[100..].iter().all(|&byte| byte == 0);
    desk.play(steps, &["--out", "."]);
    let shot = desk.bytes("shot.png");
    assert!(!is_silent());
    let silence = wayfarer_authoring::extract::wav(&Sound::pcm(8000, 1, vec![0; 8000]).unwrap());
    for name in desk.names("out") {
        let path = format!("game/mods/mine/{name}");
        if name.ends_with(".wav") {
            desk.write(&path, silence.as_ref().unwrap());
        } else if name.contains("/wren_body/") {
            desk.write(&path, plain_png(Colour::BLACK));
        }
    }
    desk.play(steps, &["--out", "."]);
    assert!(is_silent() && desk.bytes("shot.png") != shot);
    assert!(!desk.run(&["check", "game"], 0).contains("is not used"));
}

#[test]
fn each_file_that_nothing_uses_is_named_with_the_reason() {
    let desk = probe();
    let png = plain_png(Colour::BLACK);
    let cases = [
        ("a/45/00/00.xarc/courtyard.png", ""),
        (
            "b/45/00/00.xarc/courtyard.png",
            "it is hidden by game/mods/a/45/00/00.xarc/courtyard.png",
        ),
        (
            "c/hd/45/00/00.xarc/courtyard.png",
            "in a mod the game looks for 45/00/00.xarc/courtyard.png",
        ),
        (
            "d/45/00/00.xarc/courtyard.jpg",
            "it is the wrong kind of file; the game takes courtyard.png",
        ),
        ("e/45/00/00.xarc/courtyrad.png", "did you mean `courtyard.png`?"),
    ];
    cases.iter().for_each(|(name, _)| desk.write(&format!("game/mods/{name}"), &png));
    let report = desk.run(&["check", "game", "--all"], 0);
    for (name, reason) in cases {
        let line = report.lines().find(|line| line.contains(&format!("{name} is not used")));
        assert_eq!(
            line.is_some_and(|it| it.contains(reason)),
            !reason.is_empty(),
            "{name}: {report}"
        );
    }
    let which = desk.run(&["vfs", "which", "game", "45/00/00.xarc/courtyard.jpg"], 0);
    assert!(which.contains(cases[3].1), "{which}");
}

#[test]
fn a_mistake_in_a_tree_is_named_and_the_original_plays() {
    let desk = probe();
    let tree = desk.read(&format!("out/{COURTYARD}/00.txt")).replacen("Layer", "Layr", 1);
    desk.write(&format!("game/mods/mine/{COURTYARD}/00.txt"), tree);
    let message = "00.txt: line 2: `Layr` is not a type of resource; did you mean `Layer`?";
    assert!(desk.play(&format!("{OPENING}faults"), &[]).contains(message));
    assert_eq!(desk.run(&["check", "game"], 1).matches(message).count(), 1);
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn an_sci_game_takes_a_patch_file_from_a_mod_before_its_own() {
    let desk = Desk::with_copy_of(&free_game("betrayed-alliance"));
    desk.run(&["extract", "game", "-o", "out", "--raw"], 0);
    let steps = "wait 5\npixels";
    let before = desk.play(steps, &[]);
    for name in desk.names("out/patches").into_iter().filter(|name| name.starts_with("pic.")) {
        desk.write(&format!("game/patches/{name}"), desk.bytes(&format!("out/patches/{name}")));
        desk.write(&format!("game/mods/mine/{name}"), desk.bytes("out/patches/pic.018"));
    }
    assert_eq!(desk.play(steps, &["--set", "enable_assets_mod=false"]), before);
    assert_ne!(desk.play(steps, &[]), before);

    desk.write("game/mods/mine/patches/view.000", "Not a view.");
    let which = desk.run(&["vfs", "which", "game", "patches/view.000"], 0);
    assert!(
        which.contains("is not used: it does not start as the patch file of a view"),
        "{which}"
    );
}
