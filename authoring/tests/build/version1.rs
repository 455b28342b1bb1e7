//! `source-v1` uses all of source version 1. What it builds to is a promise to every saved game.

use super::*;
use glam::{Quat, Vec3};
use std::collections::BTreeSet;
use wayfarer_core::vfs::Xarc;
use wayfarer_stark::format::asset::{Animation, Model};
use wayfarer_stark::format::opcode::Opcode;
use wayfarer_stark::format::xrc::{Kind, Payload, Resource};

/// The world's resources that a save can name, as `archive type:index/... name`.
fn addresses(game: &Built, folder: &str) -> BTreeSet<String> {
    fn walk(resource: &Resource, above: &str, all: &mut BTreeSet<String>) {
        for child in resource
            .children
            .iter()
            .filter(|it| ![Kind::COMMAND, Kind::FLOOR_FACE].contains(&it.kind))
        {
            let address = format!("{above}/{}:{}", child.kind.0, child.index);
            walk(child, &address, all);
            if child.children.is_empty() || child.kind == Kind::SCRIPT {
                all.insert(address);
            }
        }
    }
    let mut all = BTreeSet::new();
    for path in game.files.keys().filter(|it| {
        it.ends_with(".xarc") && !it.starts_with("lang/") && !it.starts_with("static/")
    }) {
        walk(
            &game.tree(&format!("{folder}{path}")).or_else(|_| game.tree(path)).unwrap(),
            path,
            &mut all,
        );
    }
    all
}

/// The variables are those that ScummVM 2.7.0 reached with this game.
#[test]
fn it_plays_and_passes_the_check() {
    let game = build(&fixture());
    play(
        &game,
        "untilvar done 1\nexpectvar a 114\nexpectvar b 2\nexpectvar steps 1\ngo Door\nuntil 'Location - chart' dumpLocation",
    );
    assert_eq!(start(&game).game().check(&|_, _| {}).faults, [""; 0]);
}

/// The list was recorded from the first compiler of this version.
#[test]
fn its_addresses_never_change() {
    let built = addresses(&build(&fixture()), "");
    let recorded = include_str!("source-v1.addresses");
    assert!(recorded.lines().count() > 200);
    assert_eq!(recorded.lines().filter(|it| !built.contains(*it)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_translation_has_the_same_addresses_and_only_the_files_that_differ() {
    let game = build(&fixture());
    assert_eq!(addresses(&game, "lang/russian/"), addresses(&game, ""));
    let yard = &game.files["lang/russian/45/00/00.xarc"];
    for text in [&b"\xc4\xee\xe1\xf0\xee\xe5 \xf3\xf2\xf0\xee."[..], b"\xd3\xf2\xf0\xee."] {
        assert!(yard.windows(text.len()).any(|it| it == text));
    }
    assert!(!game.files.keys().any(|it| it.starts_with("lang/") && it.ends_with(".ovs")));
    assert!(game.files.keys().any(|it| it.starts_with("45/00/xarc/goodmornin")));
}

#[test]
fn it_reaches_every_opcode_type_and_condition() {
    let (game, mut opcodes, mut kinds, mut conditions) =
        (build(&fixture()), BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for path in game.files.keys().filter(|it| it.ends_with(".xarc")) {
        game.tree(path).unwrap().visit_mut(&mut |it| {
            kinds.insert(it.kind);
            match &it.payload {
                Payload::Command(_) => _ = opcodes.insert(it.subtype),
                Payload::Dialog(dialog) => conditions
                    .extend(dialog.topics.iter().flat_map(|it| &it.replies).map(|it| it.condition)),
                _ => {}
            }
        });
    }
    assert_eq!(
        Opcode::ALL.iter().filter(|it| !opcodes.contains(&it.code())).collect::<Vec<_>>(),
        [&Opcode::End; 0]
    );
    assert_eq!(
        (1..=255)
            .map(Kind)
            .filter(|it| it.name().is_some() && !kinds.contains(it))
            .collect::<Vec<_>>(),
        []
    );
    assert_eq!(Vec::from_iter(conditions), [0, 1, 3, 4, 5, 6]);
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| build(&fixture()))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn a_save_survives_an_update_that_adds_before_everything() {
    let old = "start = 'room'\nvariables.coins = 0\nitems.key = {}\n[places.room]\n[places.hall]\nthings.cat.text = 'cat'";
    let new = "start = 'room'\nvariables.a = 5\nvariables.coins = 0\nitems.a = {}\nitems.key = {}\n\
               [places.a]\nlevel = 'a'\n[places.room]\n[places.hall]\nthings.a.text = 'a'\nthings.cat.text = 'cat'";
    let script = "on enter { coins = 7; gain key; go hall }";
    let hall = "on enter once=true { hide cat; coins += 1 }\non tick { if has(key) and not shown(cat) { seen = coins } }";
    let [old, new] = [old, new].map(|it| {
        tiny(&format!("variables.seen = 0\n{it}"), script).with("places/hall.script", hall)
    });
    let mut before = start(&build(&old));
    before.run("newGame\nuntilvar seen 8").unwrap();
    let (mut after, version) =
        (start(&build(&new)).game().fork(), before.game().identity().state_version);
    after.restore(version, &before.game().snapshot()).unwrap();
    Session::new(after).run("changeKnowledge seen i 0\nchangeLocation hall\nframes 3\nexpectvar seen 8\nexpectvar a 5").unwrap();
}

/// The flag is two metres tall, with a joint half way up that rests turned inside an armature of
/// half size. Its clip tips the upper half by a right angle, about the flag's forward axis.
#[test]
fn a_gltf_skin_is_posed_as_the_file_says() {
    let sources = tiny("characters.flag.model = 'flag.gltf'", "")
        .with("flag.gltf", fixture().read("art/flag.gltf").unwrap());
    let members = Xarc::parse(&build(&sources).files["global/global.xarc"]).unwrap().members;
    let with = |end: &'static [u8]| {
        members.iter().filter(move |it| it.name.ends_with(end)).map(|it| &it.data)
    };
    let model = Model::read(with(b".cir").next().unwrap()).unwrap();
    let walk = with(b".ani")
        .map(|it| Animation::read(it).unwrap())
        .find(|it| it.tracks[2].keys.len() > 1)
        .unwrap();
    let corner = |is_at_end: bool| {
        let mut poses = vec![(Quat::IDENTITY, Vec3::ZERO); model.bones.len()];
        for (bone, parent) in model.bones_from_root() {
            let (keys, (turn, place)) = (&walk.tracks[bone].keys, poses[parent.unwrap_or(0)]);
            let key = keys[if is_at_end { keys.len() - 1 } else { 0 }];
            poses[bone] = (turn * key.rotation, place + turn * key.position);
        }
        let vertex = model.batches()[0].vertices[5];
        let (turn, place) = poses[vertex.bones[0] as usize];
        (place + turn * vertex.positions[0]).round()
    };
    // Stark's x is the mirror of glTF's.
    assert_eq!(corner(false), Vec3::new(-50.0, 200.0, 0.0));
    assert_eq!(corner(true), Vec3::new(100.0, 150.0, 0.0));
    assert!(model.materials[0].colour.abs_diff_eq(Vec3::new(1.0, 0.5, 0.0), 0.01));
}
