//! A game whose sources change while it is played.

use super::*;
use crate::locate::locate;
use crate::watcher::{Mailbox, Watcher};
use std::path::PathBuf;

const MANIFEST: &str = "version = 1\nid = 'reloading-test'\nstart = 'hall'\n\
                        variables = { coins = 0, beat = 0 }\n[places.hall]\n[places.cellar]";
const CELLAR: &str = "places/cellar.script";

struct Author {
    folder: PathBuf,
    watcher: Watcher,
    mailbox: Mailbox,
}

impl Author {
    /// Saves a file, and lets the watcher and then the player notice.
    fn save(&mut self, player: &mut Player, path: &str, text: &str) {
        std::fs::write(self.folder.join(path), text).unwrap();
        self.pause(player);
    }

    fn pause(&mut self, player: &mut Player) {
        (0..3).for_each(|_| self.watcher.look(&self.mailbox));
        run(player, 3);
    }
}

fn card(player: &Player) -> String {
    let rows = &player.reloading.as_ref().unwrap().card;
    rows.iter().map(|(row, _)| format!("{}\n", row.text())).collect()
}

/// Plays in the cellar, which is not where the game starts.
fn writing(play: impl FnOnce(&mut Player, &mut Author)) {
    let sources = tempfile::tempdir().unwrap();
    let folder = sources.path().to_owned();
    std::fs::create_dir(folder.join("places")).unwrap();
    std::fs::write(folder.join("game.toml"), MANIFEST).unwrap();
    std::fs::write(folder.join(CELLAR), "on enter { coins += 5 }\non tick {\n  beat = 1\n}")
        .unwrap();
    let build = locate(&folder).unwrap();
    let watcher = Watcher::new(&folder, &build, Header::default(), Default::default());
    let mut author = Author { folder, watcher, mailbox: Mailbox::default() };
    sit_at(&build, "newGame\nsettle\nchangeLocation cellar\nuntilvar beat 1", 0, |player, _| {
        player.reloading = Some(Reloading::new(author.mailbox.clone(), &|_| None));
        play(player, &mut author);
    });
}

#[test]
fn a_change_keeps_place_and_progress_and_a_mistake_keeps_the_old_game() {
    writing(|player, author| {
        let place = player.session.run("location\nposition").unwrap();
        author.save(player, CELLAR, "on enter { coins += 5 }\non tick { beat = 22 }");
        player.session.run("expectvar beat 22\nexpectvar coins 5").unwrap();
        assert_eq!(player.session.run("location\nposition").unwrap(), place);

        author.save(player, CELLAR, "on enter { coins += 5 }\n\non tick { baet = 333 }");
        assert!(card(player).contains("cellar.script:3: "), "{}", card(player));
        assert!(card(player).contains("on tick { baet = 333 }"), "{}", card(player));
        player.session.run("changeKnowledge beat i 0\nframes 2\nexpectvar beat 22").unwrap();

        author.save(player, CELLAR, "on enter { coins += 5 }\non tick { beat = 4444 }\n\n");
        assert_eq!(card(player), "");
        player.session.run("rewind 60\nframes 2\nexpectvar beat 4444\nexpectvar coins 5").unwrap();
    });
}

#[test]
fn only_what_the_build_reads_causes_a_reload() {
    writing(|player, author| {
        let before = player.session.ticks();
        author.save(player, "notes.txt", "An idea.");
        author.save(player, "game.toml", MANIFEST);
        assert_eq!(player.session.ticks(), before + 6);
        author.save(player, "game.script", "on tick { coins = 9 }");
        player.session.run("expectvar coins 9").unwrap();
    });
}

#[test]
fn a_lost_manifest_and_another_id_are_explained() {
    writing(|player, author| {
        std::fs::remove_file(author.folder.join("game.toml")).unwrap();
        author.pause(player);
        assert!(card(player).contains("there is no game.toml"), "{}", card(player));
        author.save(player, "game.toml", &MANIFEST.replace("-test", "-other"));
        assert!(card(player).contains("another game"), "{}", card(player));
        author.save(player, "game.toml", MANIFEST);
        assert_eq!(card(player), "");
    });
}

#[test]
fn a_breakpoint_follows_its_line_while_the_console_is_open() {
    writing(|player, author| {
        tap(player, &[Key::Char('`')]);
        player.session.run("break cellar.script:3").unwrap();
        run(player, 10);
        assert!(player.wishes().still);
        let moved = "on enter { coins += 5 }\n\n\non tick {\n  coins = 6\n  beat = 1\n}";
        std::fs::write(author.folder.join(CELLAR), moved).unwrap();
        (0..2).for_each(|_| author.watcher.look(&author.mailbox));
        assert!(!player.wishes().still);
        run(player, 1);
        let printed = player.session.run("wait 1\nvar coins").unwrap();
        assert_eq!(printed, "Stopped before places/cellar.script:6: beat = 1\n6\n");
    });
}
