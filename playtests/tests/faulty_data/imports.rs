//! ScummVM's saves: its own, and one of each older version that is written here from the layout.

use super::*;
use std::path::Path;
use wayfarer_core::bytes::Writer;
use wayfarer_core::vfs::Archive;
use wayfarer_stark::format::xrc::{Reference, Step};

/// The records of a tree. `fields` writes those of one resource.
fn records(
    out: &mut Writer,
    resource: &Resource,
    parent: &Reference,
    fields: &mut impl FnMut(&mut Writer, &Resource, &Reference),
) {
    let (address, mut own) = (parent.child(resource.kind, resource.index), Writer::default());
    fields(&mut own, resource, &address);
    out.u8(resource.kind.0).u8(resource.subtype).str32(&own.0);
    resource.children.iter().for_each(|child| records(out, child, &address, fields));
}

fn reference(out: &mut Writer, address: &Reference) {
    out.list(&address.0, |out, Step { kind, index }| _ = out.u8(kind.0).u16(*index));
}

/// A save in the room, where `seen` is 7 and the door holds the last step of its opening.
fn save(game: &Built, version: u32) -> Vec<u8> {
    let (level, room) = (game.tree("45/45.xarc").unwrap(), game.tree(ROOM).unwrap());
    let in_level = Reference::default().child(Kind::LEVEL, 0x45);
    let mut opening = Reference::default();
    records(&mut Writer::default(), &room, &in_level, &mut |_, resource, address| {
        if resource.kind == Kind::ANIM && resource.name == b"opening" {
            opening = address.clone();
        }
    });
    let shown = |out: &mut Writer| [&Reference::default(), &opening].map(|it| reference(out, it));
    let [mut lasting, mut live] = [(); 2].map(|()| Writer::default());
    records(&mut lasting, &room, &in_level, &mut |out, resource, address| match resource.kind {
        Kind::KNOWLEDGE => _ = out.u32(7).u32(0).u32(0),
        Kind::ITEM if resource.name == b"door" => _ = shown(out.u32(1).u32(1)),
        Kind::ANIM if *address == opening => _ = out.u32(1),
        Kind::ANIM_SCRIPT => _ = out.u32(2),
        _ => {}
    });
    records(&mut live, &room, &in_level, &mut |out, resource, _| {
        if resource.kind == Kind::ITEM && resource.name == b"door" && version >= 8 {
            out.u32(0);
            (version >= 11).then(|| shown(out.u32(1)));
        }
    });

    let mut file = Writer::default();
    file.str32(b"Title")
        .str32(b"45")
        .str32(b"00")
        .str32(format!("Version:\t{version:02}").as_bytes());
    let since = |file: &mut Writer, first: u32, zeros: usize| {
        file.bytes(&vec![0; if version >= first { zeros } else { 0 }]);
    };
    for (first, length) in [(9, 10), (10, 1), (13, 4), (9, 160 * 92 * 4)] {
        since(&mut file, first, length);
    }
    let trees = [([level.name, room.name].concat(), lasting), (b"CurrentCurrent".into(), live)];
    file.list(&trees, |file, (key, tree)| {
        file.str32(key)
            .bytes(&version.to_le_bytes()[..if version >= 7 { 4 } else { 0 }])
            .str32(&tree.0);
    });
    for (first, length) in [(7, 8), (8, 4), (7, 5), (12, 4)] {
        since(&mut file, first, length);
    }
    file.0
}

#[test]
fn every_version_is_read_and_an_open_door_does_not_open_again() {
    let opening = "animations.opening = { frames = [RED, GREEN], loop = false }";
    let game = game(
        &format!("variables.seen = 0\nthings.door = {{ subtype = 7, picture = RED, {opening} }}"),
        "",
    );
    let import = |version| {
        let mut copy = open_as(&game, |_| ())?.game().fork();
        copy.import(&save(&game, version)).map(|()| Session::new(copy))
    };
    for version in 6..=13 {
        let mut session = import(version).unwrap();
        run(&mut session, "frames 1\nexpectvar seen 7");
        assert!(green(&session).is_some(), "version {version}");
    }
    for version in [5, 14] {
        assert!(import(version).err().unwrap().to_string().contains("6 to 13"));
    }
}

/// The game of `busy/`, continued from one of ScummVM's own saves.
fn continued(save: &str) -> Session {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/faulty_data/busy");
    let mut game = game("", "");
    for member in Archive::open_path(&folder.join("world.zip")).unwrap().members() {
        game.add(str::from_utf8(member.name()).unwrap(), member.read().unwrap());
    }
    let mut copy = open_as(&game, |_| ()).unwrap().game().fork();
    copy.import(&std::fs::read(folder.join(save)).unwrap()).unwrap();
    Session::new(copy)
}

#[test]
fn walks_paths_turns_sounds_and_calls_go_on_from_a_save_of_scummvm_s() {
    let mut session = continued("busy.tlj");
    // The open door, where ScummVM shows it in the scrolled room.
    run(&mut session, "frames 1\nuntilpixel 170 95 0000ff\nexpect '^1$' ticks");
    run(&mut session, "expect 'Open door' hotspots\nexpect '(?s)Bone.*Apple' hotspots");
    run(&mut session, "expect 'page: monday' diary\nexpect 'conversation: Chat' diary");

    // Each was to take about 30 seconds, and only the sound starts again.
    let ended = ["walked", "flown", "lit", "turned", "returned", "heard"];
    for (steps, values) in [("wait 14", [0; 6]), ("wait 10", [1, 1, 1, 1, 1, 0])] {
        run(&mut session, steps);
        assert_eq!(ended.map(|name| variable(&mut session, name)), values, "{steps}");
    }
    run(&mut session, "untilvar kept 111\nuntilvar answer 2\nexpectvar vase_stayed_hidden 1");
    assert_eq!(session.game().faults(), []);
}

#[test]
fn a_close_up_that_scummvm_saved_leads_back() {
    run(&mut continued("closeup.tlj"), "expectvar read 1\nclick 300 200\nuntilvar visits 3");
}
