//! Replies, written files and points, on a tiny game with a screen of its own.

use super::*;
use crate::audio::Audio;
use crate::game::*;
use crate::gfx::{Canvas, Picture};
use crate::{Error, Result};
use std::path::Path;

/// `s` saves, `d` deletes that save, `l` loads it, and `w` adds a byte to its file. Its state is a
/// log of what it was told.
#[derive(Clone)]
struct Logger {
    identity: Identity,
    settings: Settings,
    files: WrittenFiles,
    log: String,
    asked: Vec<char>,
}

fn logger(save_name: &str) -> Session {
    let mut identity = Identity::new("test", "fanmade", "Logger", 1);
    identity.save_name = save_name.into();
    identity.screen = Resolution::CLASSIC;
    identity.wants_replies = true;
    let (settings, files, log, asked) = Default::default();
    Session::new(Box::new(Logger { identity, settings, files, log, asked }))
}

impl Game for Logger {
    fn input(&mut self, input: Input) {
        match input {
            Input::Text(key) => self.asked.push(key),
            Input::Move(x, y) => self.log += &format!("{:?} ", self.identity.screen.to_game(x, y)),
            _ => {}
        }
    }

    fn tick(&mut self) {}

    fn fork(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn identity(&self) -> &Identity {
        &self.identity
    }

    fn status(&self) -> Status {
        Status { started: true, ..Status::default() }
    }

    fn draw(&self, _: &mut Canvas, _: f32) {}

    fn screen(&self) -> Option<Picture> {
        Some(Picture::from_fn(320, 200, |x, y| [(x / 2) as u8, y as u8, 0, 255]))
    }

    fn audio(&self) -> Audio {
        Audio::default()
    }

    fn snapshot(&self) -> Vec<u8> {
        self.log.clone().into()
    }

    fn restore(&mut self, _: u32, snapshot: &[u8]) -> Result<()> {
        self.log = String::from_utf8(snapshot.into()).map_err(Error::invalid)?;
        Ok(())
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn tell(&mut self, message: Message) {
        match message {
            Message::Done { ok } => self.log += if ok { "ok " } else { "failed " },
            Message::Files(files) => self.files = (*files).clone(),
            Message::Settings(_) | Message::Slots(_) => {}
        }
    }

    fn take_requests(&mut self) -> Vec<Request> {
        let keys = std::mem::take(&mut self.asked);
        let request = |key| match key {
            's' => Request::Save { slot: 1, name: "one".into(), game: self.fork() },
            'd' => Request::DeleteSave { slot: 1 },
            'l' => Request::Load { slot: 1 },
            _ => {
                let bytes = [self.files.get("a b").map_or(&[][..], |it| it), b"x"].concat();
                self.log += &format!("{} ", bytes.len());
                self.files.insert("a b".into(), bytes.clone().into());
                Request::WriteFile { name: "a b".into(), bytes }
            }
        };
        keys.into_iter().map(request).collect()
    }

    fn faults(&self) -> &[Fault] {
        &[]
    }

    fn commands(&self) -> Vec<CommandHelp> {
        Vec::new()
    }

    fn command(&mut self, _: &[String], _: &mut Output) -> Result<After> {
        Ok(After::Nothing)
    }

    fn variable(&self, _: &str) -> Result<Value> {
        Ok(Value::Text(self.log.trim_end().into()))
    }

    fn check(&self, _: &(dyn Fn(usize, usize) + Sync)) -> Report {
        Report::default()
    }
}

fn in_folder(mut session: Session, path: &Path) -> Session {
    session.set_save_folder(SaveFolder { path: path.into(), in_menus: true, clock: || [0; 6] });
    session
}

#[test]
fn each_request_gets_its_reply_and_a_rewind_repeats_them() {
    let mut session = logger("a");
    session.run("type dlsd\nexpectvar log 'failed failed ok ok'\nwait 1\ntype s").unwrap();
    session.run("rewind 0.5\nexpectvar log 'failed failed ok ok'").unwrap();
}

#[test]
fn written_files_outlast_a_load_and_a_run_and_a_recording_holds_them() {
    let folder = tempfile::tempdir().unwrap();
    in_folder(logger("a"), folder.path()).run("type w").unwrap();

    let (mut session, file) = (logger("a"), folder.path().join("a.steps"));
    let writer = Box::new(std::fs::File::create(&file).unwrap());
    session.record(Recorder::new(writer, &Header::default(), session.game()));
    let mut session = in_folder(session, folder.path());
    session.run("type wswlwd\nmove 319 199\nexpectvar log '2 4 ok (319, 199)'").unwrap();
    session.stop_recording();

    let mut replay = in_folder(logger("a"), folder.path());
    Runner::new(Script::read(&file).unwrap()).finish(&mut replay, &mut |_| {}).unwrap();
    assert_eq!(replay.game().hash(), session.game().hash());
    assert_eq!(std::fs::read(folder.path().join("a-files/a%20b")).unwrap(), b"xxxx");
}

#[test]
fn games_with_one_id_neither_share_nor_accept_saves() {
    let folder = tempfile::tempdir().unwrap();
    in_folder(logger("a"), folder.path()).run("save 1").unwrap();
    let mut other = in_folder(logger("b"), folder.path());
    assert!(other.entries().unwrap().is_empty());
    let error = other.load_file(&folder.path().join("a-001.wsav")).unwrap_err().to_string();
    assert!(error.ends_with("the save is of another game: test:a, not test:b"), "{error}");
}

#[test]
fn points_and_screenshots_are_in_the_games_own_pixels() {
    let mut session = logger("a");
    session.set_files(Files::in_memory());
    session.run("timeout 0\nuntilpixel 300 190 96be00\nscreenshot a").unwrap();
    let png = &session.files().written()["a.png"];
    let picture = Picture::from_png(png, crate::gfx::Alpha::Straight).unwrap();
    assert_eq!(picture.pixels(), session.game().screen().unwrap().pixels());
    assert!(session.run("click 320 0").unwrap_err().to_string().contains("from 0 to 319"));
}
