//! What a retail copy of The Longest Journey holds and well-made games do not: its known faults,
//! odd data that ScummVM accepts, and damage.

mod check;
mod imports;
mod mutations;
mod oddities;
mod walking;
mod workarounds;

use crate::build;
use wayfarer_authoring::build::{Built, Sources};
use wayfarer_core::game::Settings;
use wayfarer_core::steps::Session;
use wayfarer_core::vfs::{Vfs, Xarc};
use wayfarer_stark::Edition;
use wayfarer_stark::format::asset::{Animation, Model};
use wayfarer_stark::format::xrc::{Kind, Payload, Resource};

const ROOM: &str = "45/00/00.xarc";
const GLOBAL: &str = "global/global.xarc";
const VIDEO: &[u8] = include_bytes!("../../../tests/probe/game/global/xarc/0e02.bbb");
/// The row of the screen at which the scene starts.
const TOP: i32 = 36;

/// The manifest that every game starts with. Its last table is open for more keys.
const BASE: &str = "
    version = 1
    id = 'base'
    start = 'room'
    player = 'april'
    variables = { a = 0, b = 0 }
    [places.room]
";

/// The base game with more of its manifest, in which `GREEN` and `RED` stand for small pictures,
/// and with a script for its room.
fn sources(more: &str, script: &str) -> Sources {
    let more = more
        .replace("GREEN", "{ size = [8, 8], colour = '#00ff00' }")
        .replace("RED", "{ size = [8, 8], colour = '#ff0000' }");
    let april = if more.contains("[characters.april") { "" } else { "[characters.april]" };
    // Flat white light shows textures as they are.
    let light = "ambient = '#ffffff'\nlights = {}\nshadows = false\n";
    let light = if more.contains("closeup = true\nthings") { "" } else { light };
    Sources::from_manifest(&format!("{BASE}{light}{more}\n{april}"))
        .with("places/room.script", script)
}

#[track_caller]
fn game(more: &str, script: &str) -> Built {
    build(&sources(more, script))
}

/// Changes the resources of a type in an archive; there must be some.
#[track_caller]
fn edit(game: &mut Built, archive: &str, kind: Kind, mut change: impl FnMut(&mut Resource)) {
    let mut count = 0;
    let mut visit = |resource: &mut Resource| {
        if resource.kind == kind {
            count += 1;
            change(resource);
        }
    };
    game.edit_tree(archive, |root| root.visit_mut(&mut visit)).unwrap();
    assert!(count > 0, "{archive} holds no {kind}");
}

/// Changes the members of the global archive whose names pass a test.
fn edit_members(
    game: &mut Built,
    wanted: impl Fn(&[u8]) -> bool,
    change: impl Fn(&[u8]) -> Vec<u8>,
) {
    let mut archive = Xarc::parse(&game.files[GLOBAL]).unwrap();
    for member in archive.members.iter_mut().filter(|member| wanted(&member.name)) {
        member.data = change(&member.data);
    }
    game.add(GLOBAL, archive.to_bytes().unwrap());
}

fn edit_model(game: &mut Built, change: impl Fn(&mut Model)) {
    edit_members(
        game,
        |name| name.ends_with(b".cir"),
        |bytes| {
            let mut model = Model::read(bytes).unwrap();
            change(&mut model);
            model.write().unwrap()
        },
    );
}

/// Makes one of April's animations a minute of its first pose, and then changes it.
fn edit_animation(game: &mut Built, name: &str, change: impl Fn(&mut Animation)) {
    let mut file = Vec::new();
    edit(game, GLOBAL, Kind::ANIM, |anim| match &anim.payload {
        Payload::Anim(data) if anim.name == name.as_bytes() => file = data.file.clone(),
        _ => {}
    });
    assert!(!file.is_empty(), "April has no animation {name}");
    edit_members(
        game,
        |name| name == file,
        |bytes| {
            let mut animation = Animation { length_ms: 60_000, ..Animation::read(bytes).unwrap() };
            animation.tracks.iter_mut().for_each(|track| track.keys.truncate(1));
            change(&mut animation);
            animation.write().unwrap()
        },
    );
}

/// A game at its main menu, taken for an edition of The Longest Journey.
fn open_as(game: &Built, change: impl FnOnce(&mut Edition)) -> wayfarer_core::Result<Session> {
    let vfs = Vfs::memory("game", game.files.clone())?;
    let mut edition = Edition::guess(&vfs);
    change(&mut edition);
    wayfarer_stark::create(vfs, edition, 1, Settings::default()).map(Session::new)
}

#[track_caller]
fn run(session: &mut Session, steps: &str) -> String {
    session.run(steps).unwrap_or_else(|error| panic!("{error}"))
}

/// A game after some steps from its main menu.
#[track_caller]
fn from_menu(game: &Built, language: &str, steps: &str) -> Session {
    let mut session = open_as(game, |edition| edition.language = Some(language.into())).unwrap();
    run(&mut session, steps);
    session
}

/// A new game after its first tick and some steps, whether or not it has met faults.
#[track_caller]
fn stumble(game: &Built, steps: &str) -> Session {
    from_menu(game, "en", &format!("newGame\nframes 1\n{steps}"))
}

#[track_caller]
fn play(game: &Built, steps: &str) -> Session {
    let session = stumble(game, steps);
    assert_eq!(session.game().faults(), []);
    session
}

#[track_caller]
fn variable(session: &mut Session, name: &str) -> i32 {
    run(session, &format!("var {name}")).split_whitespace().last().unwrap().parse().unwrap()
}

/// Left, top, right and bottom of what is green in the scene.
fn green(session: &Session) -> Option<[i32; 4]> {
    let pixels = session.pixels();
    let pixels = (0..).zip(pixels.as_chunks::<4>().0);
    let points = pixels.filter(|(_, [r, g, b, _])| *g > 200 && *r < 90 && *b < 90);
    points
        .map(|(at, _)| [at % 640, at / 640 - TOP, at % 640 + 1, at / 640 - TOP + 1])
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

fn green_corner(session: &Session) -> Option<[i32; 2]> {
    green(session).map(|[left, top, ..]| [left, top])
}

/// A hash of the screen, which a failure prints more briefly than its pixels.
fn screen(mut session: Session) -> String {
    run(&mut session, "pixels")
}

/// The player's x, y and floor face.
#[track_caller]
fn position(session: &mut Session) -> [f32; 3] {
    let printed = run(session, "position");
    let words: Vec<_> = printed.split_whitespace().collect();
    [1, 2, 5].map(|at| words[at].parse().unwrap())
}
