//! What a frontend needs of the stable interface, on a game of each adventure engine.

use crate::ErrorKind;
use crate::factory::{self, Hints};
use crate::game::Game;
use crate::output::{Mixer, SAMPLE_RATE, Screen};
use crate::steps::Session;
use crate::vfs::Vfs;
use std::path::{Path, PathBuf};

const GAMES: [&str; 3] = ["probe/game", "saves-v1/sci/game", "saves-v1/scumm/game"];

fn folder(game: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests").join(game)
}

fn under_way(files: &Vfs) -> Session {
    let game = factory::create_from(files, &Hints::default(), 1, Default::default()).unwrap();
    played(game, 1)
}

fn played(game: Box<dyn Game>, seconds: u32) -> Session {
    let start = if game.identity().engine == "stark" { "newGame" } else { "" };
    let mut session = Session::new(game);
    session.run(&format!("{start}\nwait {seconds}")).unwrap();
    session
}

fn in_memory(game: &str) -> Vfs {
    let disk = Vfs::open(&folder(game)).unwrap();
    let names = disk.files().unwrap();
    Vfs::memory("memory", names.iter().map(|name| (name, disk.read(name).unwrap()))).unwrap()
}

#[test]
fn a_game_in_memory_takes_the_saves_of_its_folder_and_plays_alike() {
    for game in GAMES {
        let from_disk = factory::create(&folder(game), &Hints::default(), 1, Default::default());
        let first = played(from_disk.unwrap(), 2);
        let save = first.save_to_bytes("mine").unwrap();

        let mut second = under_way(&in_memory(game));
        let before = second.game().hash();
        assert_ne!(before, first.game().hash(), "{game}");
        assert!(second.load_from_bytes(&save[..save.len() / 2]).is_err(), "{game}");
        assert_eq!(second.game().hash(), before, "{game}");

        second.load_from_bytes(&save).unwrap();
        let ends = [first, second].map(|mut session| session.run("wait 1\nhash\npixels").unwrap());
        assert_eq!(ends[0], ends[1], "{game}");
    }
}

#[test]
fn layers_without_a_game_are_refused_by_their_label() {
    let files = Vfs::memory("download", [("readme.txt", Vec::new())]).unwrap();
    let error = factory::create_from(&files, &Hints::default(), 1, Default::default()).err();
    assert_eq!(error.unwrap().to_string(), "download: no game is here");
}

#[test]
fn a_wide_screen_shows_the_game_between_black_bars() {
    let mut session = under_way(&in_memory(GAMES[0]));
    session.run("move 0 0\nframes 1").unwrap();
    let mut screen = Screen::new(800, 480).unwrap();
    let rows = screen.draw(session.game(), 1.0).chunks(800 * 4).collect::<Vec<_>>();
    let middle = Vec::from_iter(rows.iter().flat_map(|row| &row[80 * 4..720 * 4]).copied());
    // `pixels` leaves out the cursor.
    let below_cursor = 100 * 640 * 4..;
    assert!(middle[below_cursor.clone()] == session.pixels()[below_cursor]);
    assert!(rows.iter().all(|row| row[..80 * 4] == [0, 0, 0, 255].repeat(80)));

    assert_eq!(screen.to_game(400, 100), (320, 100));
    assert_eq!(screen.to_game(i32::MIN, i32::MAX), (0, 479));
    assert_eq!(Screen::new(0, 1).err().unwrap().kind(), ErrorKind::Invalid);
    assert_eq!(Screen::new(16_384, 16_384).err().unwrap().kind(), ErrorKind::Limit);
}

#[test]
fn the_mixer_keeps_pace_with_the_ticks_and_leaves_the_game_alone() {
    let [mut heard, mut silent] = [(); 2].map(|()| under_way(&in_memory(GAMES[0])));
    let (mut mixer, mut samples) = (Mixer::new(Vec::new()), Vec::new());
    for _ in 0..1000 {
        heard.tick();
        silent.tick();
        samples.extend_from_slice(mixer.mix(heard.game()));
    }
    assert_eq!(samples.len(), 33 * 2 * SAMPLE_RATE as usize);
    assert!(samples.iter().any(|&sample| sample != 0));
    assert_eq!(heard.game().hash(), silent.game().hash());
}
