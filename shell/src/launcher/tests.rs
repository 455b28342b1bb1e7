//! The launcher with no window.

use super::*;
use library::Edition;
use start::Order;
use std::fs;
use wayfarer_core::game::{Button, Input, Key, PadButton, Slot};
use wayfarer_core::gfx::{Alpha, Colour, Picture, Rect};
use wayfarer_core::saves::{self, Folder, Kind, Save};

fn probe() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/probe/game").canonicalize().unwrap()
}

/// A game with one edition for each refusal.
fn entry(title: &str, refusals: &[Option<&str>]) -> Entry {
    let edition = |(number, refusal): (usize, &Option<&str>)| Edition {
        gameid: "id".into(),
        description: format!("{title} ({number})"),
        refusal: refusal.map(Into::into),
        ..Edition::default()
    };
    let editions = refusals.iter().enumerate().map(edition).collect();
    let (game, folder) = (Path::new("games").join(title), Some("games".into()));
    Entry { game, folder, title: title.into(), editions, ..Entry::default() }
}

fn menu(entries: Vec<Entry>) -> Menu {
    let mut menu = Menu::new(library::bundled());
    menu.list("games".as_ref(), entries);
    menu
}

fn shelf(games: usize) -> Menu {
    menu((0..games).map(|number| entry(&format!("Game {number:04}"), &[None])).collect())
}

fn send(menu: &mut Menu, inputs: impl IntoIterator<Item = Input>) {
    inputs.into_iter().for_each(|input| menu.event(Event::Input(input)));
}

fn press(menu: &mut Menu, keys: &[Key]) {
    send(menu, keys.iter().copied().map(Input::KeyDown));
}

fn click(menu: &mut Menu, area: Rect) {
    let (x, y) = area.centre();
    send(menu, [Input::Move(x as i32, y as i32), Input::Press(Button::Left)]);
    send(menu, [Input::Release(Button::Left)]);
}

fn canvas(menu: &Menu) -> Canvas {
    let mut canvas = Canvas::new();
    canvas.clear_to(menu.screen);
    menu.draw(&mut canvas, 1.0);
    canvas
}

fn says(menu: &Menu, text: &str) -> bool {
    canvas(menu).texts().any(|shown| shown.contains(text))
}

fn title(menu: &Menu) -> &str {
    &menu.selected().unwrap().entry.title
}

/// The game that the menu has asked to start, which then has ended.
fn order(menu: &mut Menu) -> Option<Order> {
    menu.starting = None;
    let Request::Start(order) = menu.requests.pop()? else { panic!("another request") };
    assert!(menu.requests.is_empty());
    Some(order)
}

#[test]
fn enter_starts_the_first_bundled_game_once() {
    let mut menu = menu(vec![entry("Aardvark", &[None])]);
    assert!(says(&menu, "One letter to deliver") && says(&menu, "Quiz Night"));
    menu.event(Event::Repeat(Input::KeyDown(Key::Enter)));
    assert!(order(&mut menu).is_none());
    press(&mut menu, &[Key::Enter, Key::Down, Key::Enter]);
    assert!(says(&menu, "Starting…"));
    let order = order(&mut menu).unwrap();
    assert_eq!((&*order.entry.game, order.save), (Path::new("lighthouse"), None));
}

#[test]
fn a_game_with_a_save_offers_to_continue_first() {
    let mut menu = shelf(0);
    let (name, saved_at) = ("Autosave".into(), [2026, 1, 31, 23, 59, 7]);
    let slot = Slot { name, saved_at, play_ms: 65 * 60_000, ..Slot::default() };
    let game = menu.wants_progress().unwrap();
    menu.set_progress(&game, Some(Progress { path: "it.wsav".into(), slot }));
    assert!(says(&menu, "Autosave · 2026-01-31 23:59 · 1 h 5 min played"));
    press(&mut menu, &[Key::Enter]);
    assert_eq!(order(&mut menu).unwrap().save, Some("it.wsav".into()));
    press(&mut menu, &[Key::Right, Key::Enter]);
    assert_eq!(order(&mut menu).unwrap().save, None);
    assert!(menu.wants_progress().is_none());
    menu.leave();
    assert!(menu.wants_progress().is_some());
}

#[test]
fn a_translation_can_be_chosen() {
    let mut menu = shelf(0);
    press(&mut menu, &[Key::Tab, Key::Enter, Key::Down, Key::Enter]);
    assert!(says(&menu, "German"));
    press(&mut menu, &[Key::Enter]);
    assert_eq!(order(&mut menu).unwrap().language.as_deref(), Some("de"));
}

#[test]
fn an_ambiguous_match_asks_and_an_unplayable_game_says_why() {
    let mut menu = menu(vec![
        entry("Loom", &[Some("Try ScummVM")]),
        entry("Twins", &[None, None, Some("No")]),
    ]);
    press(&mut menu, &[Key::End, Key::Enter]);
    assert!(title(&menu) == "Loom" && says(&menu, "Try ScummVM") && order(&mut menu).is_none());
    press(&mut menu, &[Key::Escape, Key::Up, Key::Enter]);
    assert!(says(&menu, "Which version is this?") && order(&mut menu).is_none());
    press(&mut menu, &[Key::End, Key::Enter]);
    assert!(order(&mut menu).is_none());
    press(&mut menu, &[Key::Enter, Key::Enter, Key::Down, Key::Enter]);
    assert_eq!(order(&mut menu).unwrap().edition, 1);
}

#[test]
fn typing_searches_and_new_finds_keep_the_selection() {
    let mut menu = shelf(2000);
    send(&mut menu, " 1999 GAME".chars().map(Input::Text));
    assert_eq!((menu.shown.len(), title(&menu)), (1, "Game 1999"));
    send(&mut menu, [Input::Text('x')]);
    press(&mut menu, &[Key::Enter, Key::Delete, Key::End, Key::Tab]);
    assert!(says(&menu, "No game matches") && order(&mut menu).is_none());
    press(&mut menu, &[Key::Backspace, Key::Escape]);
    menu.list("other".as_ref(), vec![entry("A", &[None]), entry("Game 0005", &[None])]);
    assert_eq!((menu.shown.len(), title(&menu)), (2003, "Game 1999"));
    assert!(says(&menu, "Game 1998") && !says(&menu, "Quiz Night"));
}

#[test]
fn a_double_click_starts_only_the_game_that_both_clicks_hit() {
    let mut menu = shelf(30);
    send(&mut menu, [Input::Wheel(-4)]);
    let rows: Vec<_> = menu.rows.visible(menu.list_shape()).collect();
    click(&mut menu, rows[0].1);
    click(&mut menu, rows[1].1);
    send(&mut menu, [Input::DoubleClick]);
    assert!(order(&mut menu).is_none());
    click(&mut menu, rows[1].1);
    send(&mut menu, [Input::DoubleClick]);
    assert_eq!(order(&mut menu).unwrap().entry.title, "Game 0003");
}

#[test]
fn a_held_stick_runs_down_the_list() {
    let mut menu = shelf(30);
    send(&mut menu, [Input::Stick(0, 0, 1), Input::Stick(0, 1, 1)]);
    (0..18).for_each(|_| menu.tick());
    send(&mut menu, [Input::Stick(0, 0, 0)]);
    (0..18).for_each(|_| menu.tick());
    assert!(menu.is_still() && !says(&menu, "Enter"));
    send(&mut menu, [Input::PadDown(1, PadButton::A)]);
    assert_eq!(order(&mut menu).unwrap().entry.title, "Game 0002");
}

#[test]
fn everything_fits_and_can_be_clicked_in_a_window_of_any_shape() {
    let long = "Very long \u{1b}words ".repeat(500);
    let sizes = [(160, 120), (640, 480), (1920, 1080), (3440, 1440), (600, 1000), (4000, 130)];
    for (width, height) in sizes {
        let mut menu = menu(vec![entry(&long, &[Some(&*long); 40])]);
        let screen = crate::screen_filling(width, height);
        menu.event(Event::Resized(screen));
        let fits = |area: Rect| {
            screen.inset(-0.01).intersection(area).inset(-0.01).width >= area.width
                && (0.0..=screen.bottom() + 0.01).contains(&area.bottom())
                && area.y >= 0.0
        };
        let page = menu.page();
        assert!(fits(page.cover) && page.details.bottom() <= page.footer.y, "{width}x{height}");
        let play = menu.buttons()[0].area;
        click(&mut menu, play);
        assert!(order(&mut menu).is_some());
        press(&mut menu, &[Key::End]);
        assert!(menu.targets().iter().all(|(area, _)| fits(*area)));
        for _ in 0..2 {
            press(&mut menu, &[Key::Enter]);
            let sheet = menu.dialog.as_ref().unwrap().sheet(menu.screen, &menu.hands);
            assert!(fits(sheet.area) && sheet.choices.area.height >= sheet.choices.row_height);
            assert!(canvas(&menu).texts().all(|text| !text.contains('\u{1b}')));
        }
    }
}

#[test]
fn the_browser_walks_folders_and_adds_one() {
    let root = tempfile::tempdir().unwrap();
    for name in [".hidden", "Bé b/inner", "a"] {
        fs::create_dir_all(root.path().join(name)).unwrap();
    }
    let mut menu = shelf(0);
    menu.dialog = Some(Dialog::browser(root.path(), None));
    send(&mut menu, [Input::Text('b')]);
    press(&mut menu, &[Key::Enter]);
    assert!(says(&menu, "inner"));
    press(&mut menu, &[Key::Down, Key::Down, Key::Enter, Key::Enter, Key::Enter]);
    assert!(
        matches!(&menu.requests[..], [Request::Add(path)] if *path == root.path().join("Bé b"))
    );
}

#[test]
fn a_game_folder_gives_games_sources_and_what_is_only_identified() {
    let root = tempfile::tempdir().unwrap();
    let put = |name: &str, bytes: &[u8]| saves::write(&root.path().join(name), bytes).unwrap();
    put("deep/mine/game.toml", b"version = 1\nid = 'mine'\ntitle = 'Mine'\nstart = 'nowhere'");
    put("copy/game.toml", b"version = 1\nid = 'lighthouse'");
    put("other/game.toml", b"[package]");
    put("other/tlj/x.xarc", &fs::read(probe().join("x.xarc")).unwrap());
    put("other/tlj/chapters.ini", b"");
    put("notes/a.txt", b"");

    let found = library::search(root.path()).unwrap().entries;
    let titles: Vec<_> = found.iter().map(|entry| (&*entry.title, entry.is_playable())).collect();
    assert_eq!(titles, [("Mine", true), ("The Longest Journey", true)]);

    let (folder, found) = library::offered(&root.path().join("other/tlj/chapters.ini")).unwrap();
    assert_eq!((folder, found.len()), (root.path().join("other/tlj"), 1));
    assert_eq!(library::offered(&root.path().join("copy")).unwrap().1.len(), 1);
    let refusal = library::offered(&root.path().join("notes")).err().unwrap();
    assert!(refusal.to_string().starts_with("No game was found in "));
}

#[test]
fn sources_with_a_mistake_in_the_manifest_stay_in_the_list() {
    let root = tempfile::tempdir().unwrap();
    saves::write(&root.path().join("mine/game.toml"), b"version = 1\nid = [").unwrap();
    fs::create_dir(root.path().join("mine/places")).unwrap();
    let mut menu = menu(library::search(root.path()).unwrap().entries);
    press(&mut menu, &[Key::End]);
    assert!(says(&menu, "Its sources have a mistake"));
    let refusal = menu.selected().unwrap().entry.editions[0].refusal.clone();
    assert!(refusal.unwrap().contains("game.toml:2"));
}

#[test]
fn copies_of_a_game_are_told_apart_by_their_folders() {
    let mut copy = Entry { game: "games/backup".into(), ..entry("Loom", &[None]) };
    copy.editions[0].summary = "de".into();
    assert!(says(&menu(vec![copy]), "German · backup"));
}

#[test]
fn copies_of_one_game_share_a_row_and_either_can_be_played() {
    let copy =
        |name: &str| Entry { game: name.into(), copy_key: Some(7), ..entry("Loom", &[None]) };
    let mut menu = menu(vec![copy("a/first"), copy("b/second"), entry("Zak", &[None])]);
    assert!(says(&menu, "2 copies") && menu.shown.len() == 4);
    press(&mut menu, &[Key::End, Key::Up, Key::Right, Key::Enter]);
    send(&mut menu, [Input::Text('p')]);
    press(&mut menu, &[Key::Enter, Key::Down, Key::Enter, Key::Left, Key::Enter]);
    assert_eq!(order(&mut menu).unwrap().entry.game, Path::new("b/second"));
}

#[test]
fn a_path_can_be_typed() {
    let mut menu = shelf(0);
    send(&mut menu, "/my games".chars().map(Input::Text));
    press(&mut menu, &[Key::Backspace, Key::Enter]);
    assert!(matches!(&menu.requests[..], [Request::Add(path)] if path.ends_with("my game")));
}

#[test]
fn a_picture_is_the_cover_or_else_the_main_menu() {
    let mut game = library::offered(&probe()).unwrap().1.remove(0);
    let menu = fs::read(probe().join("../expected/01-main-menu.png")).unwrap();
    let menu = Picture::from_png(&menu, Alpha::Straight).unwrap();
    let large = Looks::of(&game, 640, "".as_ref()).unwrap().unwrap().large;
    let is_near = |(a, b): (&u8, &u8)| a.abs_diff(*b) < 16;
    let alike = large.bytes().iter().zip(menu.bytes()).filter(|pair| is_near(*pair)).count();
    assert!(alike * 100 > menu.bytes().len() * 95, "{alike}");

    let folder = tempfile::tempdir().unwrap();
    let cover = Picture::filled(3, 900, Colour::hex(0x123456)).to_png(Alpha::Straight).unwrap();
    fs::write(folder.path().join("Cover.PNG"), cover).unwrap();
    game.game = folder.path().into();
    let small = Looks::of(&game, 160, "".as_ref()).unwrap().unwrap().small;
    assert_eq!(small.pixel(80, 60), [0x12, 0x34, 0x56, 255]);
}

#[test]
fn the_latest_sound_save_is_the_one_to_continue() {
    let entry = library::offered(&probe()).unwrap().1.remove(0);
    let game = crate::start::create(&probe(), &Default::default(), Default::default()).unwrap();
    let path = tempfile::tempdir().unwrap();
    assert!(Progress::latest(&entry, path.path()).unwrap().is_none());
    let folder = Folder::new(path.path(), &game.identity().gameid);
    for (number, day) in [(0, 2), (1, 3), (2, 1)] {
        let slot = Slot { saved_at: [2026, 1, day, 0, 0, 0], ..Slot::default() };
        let save = Save::of(&*game, Kind::Manual, slot);
        fs::write(folder.slot_path(number), save.to_bytes()).unwrap();
    }
    fs::write(folder.slot_path(3), "damaged").unwrap();
    assert_eq!(Progress::latest(&entry, path.path()).unwrap().unwrap().path, folder.slot_path(1));
}
