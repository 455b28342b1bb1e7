//! `check` finds each kind of damage, wherever it lies, and tells it from what retail copies all have.

use super::*;
use wayfarer_core::game::Report;
use wayfarer_stark::format::opcode::Opcode;
use wayfarer_stark::format::xrc::{AnimScriptItem, Argument, Reference};

fn report(game: &Built, funcom: bool) -> Report {
    open_as(game, |edition| edition.funcom = funcom).unwrap().game().check(&|_, _| ())
}

#[track_caller]
fn assert_finds(game: &Built, words: &[&str]) {
    let faults = report(game, false).faults;
    let is_it = |fault: &String| words.iter().all(|word| fault.contains(word));
    assert!(faults.iter().any(is_it), "{words:?} is not among {faults:#?}");
}

#[test]
fn every_kind_of_asset_is_decoded() {
    let hidden = "enabled = false, at = [100, 300]";
    let more = format!(
        "things.box = {{ {hidden}, model = {{ box = [9, 9, 9], colour = '#ff0000' }} }}
        things.fire = {{ {hidden}, video = true, frames = [RED, GREEN] }}
        sounds.bell = {{ tone = 440, ms = 50 }}\nfilms.it.file = 'it.bik'"
    );
    let mut whole = build(&sources(&more, "").with("it.bik", VIDEO));
    whole.add("global/xarc/1402.bbb", VIDEO);
    whole.add("global/xarc/1402_lo_res.bbb", VIDEO);
    assert_eq!(report(&whole, false).faults, [""; 0]);

    // All are cut short at once, since each must be named on its own.
    let (mut game, mut names) = (whole.clone(), Vec::new());
    let mut cut = |name: &str, bytes: &mut Vec<u8>| {
        bytes.truncate(14);
        names.push(name.rsplit('/').next().unwrap().to_owned());
    };
    for (path, bytes) in game.files.iter_mut().filter(|(path, _)| !path.starts_with("static/")) {
        if path.contains("xarc/") {
            cut(path, bytes);
        } else if path.ends_with(".xarc") {
            let mut archive = Xarc::parse(bytes).unwrap();
            for member in archive.members.iter_mut().filter(|it| !it.name.ends_with(b".xrc")) {
                cut(str::from_utf8(&member.name).unwrap(), &mut member.data);
            }
            *bytes = archive.to_bytes().unwrap();
        }
    }
    for kind in [".xmg", ".cir", ".tm", ".ani", ".sss", ".iss", ".bbb"] {
        assert!(names.iter().any(|name| name.ends_with(kind)), "no {kind} among {names:?}");
    }
    let faults = report(&game, false).faults.join("\n");
    // A prop's textures are read only once its mesh has been.
    names.retain(|name| !(name.starts_with("box") && name.ends_with(".tm")));
    names.retain(|name| !faults.contains(name));
    assert_eq!(names, [""; 0], "{faults}");
}

#[test]
fn commands_that_never_run_are_held_against_the_opcode_table() {
    let whole = game("", "script unused { a = 7 }");
    let variable = Reference::default().child(Kind::LEVEL, 0).child(Kind::KNOWLEDGE, 999);
    let level = Reference::default().child(Kind::LEVEL, 0);
    let text = |text: &str| Argument::Text(text.into());
    let (set, link) = (Opcode::KnowledgeSetInteger.code(), Argument::Zero);
    for (opcode, arguments, cause) in [
        (set, vec![link.clone(), Argument::Reference(variable), link.clone()], "does not exist"),
        (set, vec![link.clone(), Argument::Reference(level), link.clone()], "not a Knowledge"),
        (set, vec![link.clone(), text("a"), link.clone()], "has the wrong type"),
        (set, vec![link], "is missing"),
        (Opcode::Goto2DLocation.code(), vec![text("45"), text("09")], "location that does not"),
        (250, vec![], "unknown opcode 250"),
    ] {
        let mut game = whole.clone();
        edit(&mut game, ROOM, Kind::COMMAND, |resource| match &mut resource.payload {
            Payload::Command(command) if resource.subtype == set => {
                (resource.subtype, command.arguments) = (opcode, arguments.clone());
            }
            _ => {}
        });
        assert_finds(&game, &[ROOM, "(Command idx", cause]);
    }
}

#[test]
fn the_steps_of_an_animation_that_is_not_shown_are_checked() {
    let whole = game("things.lamp = { frames = [RED, GREEN], enabled = false }", "");
    for (op, cause) in [(1, "no sound 9"), (2, "jumps to step 9"), (6, "animation opcode 6")] {
        let mut game = whole.clone();
        edit(&mut game, ROOM, Kind::ANIM_SCRIPT_ITEM, |step| {
            step.payload =
                Payload::AnimScriptItem(AnimScriptItem { op, duration_ms: 9, operand: 9 });
        });
        assert_finds(&game, &[cause]);
    }
}

#[test]
fn a_location_is_played_past_its_videos_and_in_each_of_its_chapters() {
    let more = "markers.here = [320, 300]\nfilms.it.file = 'it.bik'";
    let script = "on enter from=30 until=40 { film it; film it; film it; wait 4800; put here }";
    let mut game = build(&sources(more, script).with("it.bik", VIDEO));
    edit(&mut game, ROOM, Kind::BOOKMARK, |marker| match &mut marker.payload {
        Payload::Bookmark(marker) => marker.position.x += 1e5,
        _ => unreachable!(),
    });
    assert_finds(&game, &["not on the current location's floor"]);
}

#[test]
fn an_archive_that_the_game_does_not_list_is_opened_and_noted() {
    let mut game = game("", "");
    game.add("45/0A/0A.XARC", "junk");
    let Report { notes, faults, .. } = report(&game, true);
    let about_it = notes.iter().filter(|note| note.to_lowercase().contains("45/0a/0a.xarc"));
    assert_eq!((about_it.count(), faults.len()), (2, 0), "{notes:#?}");
}

#[test]
fn a_missing_sound_is_a_fault_only_in_a_built_game() {
    let mut game = game("sounds.bell.silence = 50", "");
    game.files.retain(|path, _| !(path.starts_with("45/") && path.ends_with(".iss")));
    let missing = |lines: &[String]| lines.iter().filter(|it| it.ends_with("missing")).count();
    let found = [true, false].map(|funcom| report(&game, funcom));
    assert_eq!(found.map(|it| [missing(&it.notes), it.faults.len()]), [[1, 0], [0, 1]]);
}
