//! Tests of steps, saves and recordings on a tiny game that remembers all it is told.

use super::*;
use crate::audio::Audio;
use crate::game::*;
use crate::gfx::{Canvas, Colour, Rect};
use crate::saves::{self, Kind};
use crate::{Error, Result, hash};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::Arc;

/// A left click counts; F2 saves to slot 2, F3 loads it, F9 toggles subtitles, `q` quits, `!` panics.
#[derive(Clone)]
pub struct Counter {
    identity: Identity,
    state: State,
    settings: Settings,
    slots: Arc<[Slot]>,
    asked: Vec<Key>,
    /// What a click adds: this game's one script.
    pub step: i64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct State {
    ticks: u64,
    clicks: i64,
    trail: u64,
    queue: Vec<Input>,
}

impl Counter {
    pub fn new(seed: u64) -> Self {
        let identity = Identity::new("test", "counter", "Counter", 1);
        Self {
            identity: Identity { import_extension: Some("tlj"), ..identity },
            state: State { trail: seed, ..State::default() },
            settings: Settings::default(),
            slots: Arc::default(),
            asked: Vec::new(),
            step: 1,
        }
    }

    pub fn boxed(seed: u64) -> Box<dyn Game> {
        Box::new(Self::new(seed))
    }
}

impl Game for Counter {
    fn input(&mut self, input: Input) {
        self.state.queue.push(input);
    }

    fn tick(&mut self) {
        let state = &mut self.state;
        state.ticks += 1;
        for input in std::mem::take(&mut state.queue) {
            let all = (input, state.ticks, self.slots.len(), self.settings.subtitles);
            state.trail = hash::mix(state.trail, hash::of_bytes(format!("{all:?}").as_bytes()));
            match input {
                Input::Press(Button::Left) => state.clicks += self.step,
                Input::KeyDown(Key::Char('!')) => panic!("the counter broke"),
                Input::KeyDown(key) => self.asked.push(key),
                _ => {}
            }
            self.settings.subtitles ^= input == Input::KeyDown(Key::F(9));
        }
    }

    fn fork(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn identity(&self) -> &Identity {
        &self.identity
    }

    fn status(&self) -> Status {
        let (play_ticks, thumbnail_area) = (self.state.ticks, [0, 36, 640, 365]);
        let halted = self.state.ticks == 5000;
        Status {
            play_ticks,
            started: true,
            settled: true,
            halted,
            thumbnail_area,
            ..Status::default()
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: f32) {
        canvas.fill(Rect::SCREEN, Colour::rgb((self.state.clicks * 50) as u8, 0, 0));
    }

    fn audio(&self) -> Audio {
        Audio::default()
    }

    fn snapshot(&self) -> Vec<u8> {
        postcard::to_stdvec(&self.state).unwrap()
    }

    fn restore(&mut self, _: u32, snapshot: &[u8]) -> Result<()> {
        self.state = postcard::from_bytes(snapshot).map_err(Error::invalid)?;
        Ok(())
    }

    fn import(&mut self, file: &[u8]) -> Result<()> {
        self.state.clicks = self.describe_import(file)?.name.len() as i64;
        Ok(())
    }

    fn describe_import(&self, file: &[u8]) -> Result<Slot> {
        let name = file.strip_prefix(b"foreign ").ok_or_else(|| Error::invalid("not a save"))?;
        Ok(Slot { name: String::from_utf8_lossy(name).into(), ..Slot::default() })
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn tell(&mut self, message: Message) {
        match message {
            Message::Settings(settings) => self.settings = settings,
            Message::Slots(slots) => self.slots = slots,
            Message::Files(_) | Message::Done { .. } => {}
        }
    }

    fn take_requests(&mut self) -> Vec<Request> {
        let request = |key| match key {
            Key::F(2) => Some(Request::Save { slot: 2, name: "It's #2".into(), game: self.fork() }),
            Key::F(3) => Some(Request::Load { slot: 2 }),
            Key::F(9) => Some(Request::StoreSettings),
            Key::Char('q') => Some(Request::Quit),
            _ => None,
        };
        let requests = self.asked.iter().copied().filter_map(request).collect();
        self.asked.clear();
        requests
    }

    fn faults(&self) -> &[Fault] {
        &[]
    }

    fn commands(&self) -> Vec<CommandHelp> {
        let row = |name| CommandHelp { name, arguments: "", summary: "" };
        vec![row("showClicks"), row("addClick"), row("spill")]
    }

    fn command(&mut self, words: &[String], output: &mut Output) -> Result<After> {
        match words[0].as_str() {
            "showClicks" => output.line(format_args!("clicks: {}", self.state.clicks)),
            "spill" => output.files.push((vec!["dump".into(), "../../out".into()], vec![1])),
            _ => {
                self.state.clicks += 1;
                return Ok(After::Ticks(1));
            }
        }
        Ok(After::Nothing)
    }

    fn completions(&self, _: &[String]) -> Vec<String> {
        vec!["Clicks made".into()]
    }

    fn variable(&self, name: &str) -> Result<Value> {
        match name {
            "Clicks made" => Ok(Value::Number(self.state.clicks)),
            "Age" => Ok(Value::Number(self.state.ticks as i64)),
            _ => Err(Error::not_found(format!("no variable `{name}`"))),
        }
    }

    fn facts(&self) -> Vec<(String, String)> {
        vec![
            ("Clicks made".into(), self.state.clicks.to_string()),
            ("script".into(), self.step.to_string()),
        ]
    }

    fn check(&self, _: &(dyn Fn(usize, usize) + Sync)) -> Report {
        Report::default()
    }
}

fn session() -> Session {
    Session::new(Counter::boxed(1))
}

fn failure(steps: &str) -> String {
    let mut runner = Runner::new(Script::parse("a.steps", steps).unwrap());
    runner.finish(&mut session(), &mut |_| {}).unwrap_err().to_string()
}

fn use_folder(session: &mut Session, path: &Path, in_menus: bool) {
    session.set_save_folder(SaveFolder {
        path: path.into(),
        in_menus,
        clock: || [2026, 1, 2, 3, 4, 5],
    });
}

fn session_in(folder: &Path) -> Session {
    let mut session = session();
    use_folder(&mut session, folder, true);
    session
}

/// A session that records into `file`.
pub fn recording_session(file: &Path) -> Session {
    let mut session = session();
    let header = Header { game: Some("counter".into()), seed: Some(1), ..Header::default() };
    let file = Box::new(std::fs::File::create(file).unwrap());
    session.record(Recorder::new(file, &header, session.game()));
    session
}

#[test]
fn time_is_counted_in_whole_ticks() {
    let printed =
        session().run("wait 1\nticks\nwait 0.001\nticks\nframes 9\nuntilvar Age 50\nticks");
    assert_eq!(printed.unwrap(), "30\n31\n50\n");
}

#[test]
fn a_failure_gives_file_line_tick_expected_and_actual() {
    assert_eq!(
        failure("# first\nclick 1 2\n\nexpectvar 'Clicks made' 2  # two?\nhash"),
        "a.steps:4: tick 6: expectvar 'Clicks made' 2 # two?: not as expected\n  expected: 2\n  actual:   1"
    );
    assert_eq!(
        failure("until 'clicks: 9$' showClicks"),
        "a.steps:1: tick 1818: until 'clicks: 9$' showClicks: gave up after 60 s of game time\n  \
         expected: output that matches `clicks: 9$`\n  actual:   clicks: 0"
    );
    assert!(failure("timeout 1\nuntilpixel 5 5 0d0000").ends_with("0d0000\n  actual:   000000"));
    assert!(failure("untilvar Aeg 1").ends_with("actual:   no variable `Aeg`"));
    assert!(failure("key q\nframes 1").ends_with("tick 1: frames 1: the game has quit"));
}

#[test]
fn mistakes_are_named() {
    for (line, end) in [
        ("shwoClicks", "unknown command `shwoClicks`; did you mean `showClicks`?"),
        ("until x zzz", "unknown command `zzz`; `help` lists all"),
        ("dump a click 1 2", "`click` is a step, not a command that prints"),
        ("click 640 1", "`640` is not a number from 0 to 639; usage: click X Y"),
        ("click 1", "too few words; usage: click X Y"),
        ("wait 1 s", "`s` is one word too many; usage: wait SECONDS"),
        ("wait NaN", "`NaN` is not a number from 0 to 3300000; usage: wait SECONDS"),
        ("key Escpae", "`Escpae` is not a key; did you mean `Escape`?"),
        ("screenshot ../x", "`../x` is not a plain file name; usage: screenshot NAME [SCALE]"),
        ("hash\nset subtitle off", "there is no setting `subtitle`; did you mean `subtitles`?"),
        ("hash\nset sfx_volume 300", "`sfx_volume` takes a whole number from 0 to 256, not `300`"),
        ("hash\nseed 3", "`seed` belongs at the head of a steps file"),
        ("type 'open", "a quotation mark is not closed"),
        ("load 4", "slot 4 is empty"),
        ("listen\nwav one\nwav two", "`wav` needs a `listen` before it"),
    ] {
        assert!(failure(line).ends_with(end), "{line}: {}", failure(line));
    }
}

#[test]
fn every_row_of_the_table_is_a_step_or_a_command() {
    for row in
        table::rows().filter(|row| !["recording", "game", "hint", "seed"].contains(&row.name))
    {
        let error = session().run(row.name).err().map(|error| error.to_string());
        let needs_words = !row.arguments.is_empty() && !row.arguments.starts_with('[');
        assert_eq!(error.is_some_and(|text| text.contains("usage:")), needs_words, "{}", row.name);
    }
}

#[test]
fn the_manual_has_every_row_of_the_table() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/steps.md"));
    let manual = manual.unwrap().replace("\\|", "|").to_lowercase();
    for row in table::rows() {
        let line = format!("| `{}` | {} |", table::usage(row), row.summary);
        assert!(manual.contains(&line.to_lowercase()), "{line}");
    }
}

#[test]
fn files_are_those_of_the_reference_tool() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("a/out");
    for _ in 0..2 {
        let mut session = session();
        session.set_files(Files::in_folder(&out).unwrap());
        let steps = "CLICK 1 2\nconsole showclicks\naddClick\ndump two showClicks\nuntilpixel 0 0 700000\n\
                     screenshot red\nconsole spill\nexpectvar “Clicks made” 2";
        assert_eq!(session.run(steps).unwrap(), "clicks: 1\n");
    }
    let text = |name| std::fs::read_to_string(out.join(name)).unwrap();
    assert_eq!(text("console.txt"), "> showclicks\nclicks: 1\n> addClick\n> spill\n");
    assert_eq!(text("two.txt"), "clicks: 2\n");
    assert!(out.join("red.png").exists() && out.join("dump/%2E%2E/%2E%2E/out").exists());
}

#[test]
fn a_breakpoint_cuts_a_wait_short() {
    assert_eq!(session().run("frames 9000\nticks\nframes 2\nticks").unwrap(), "5000\n5002\n");
}

#[test]
fn only_settings_that_the_player_changed_are_stored() {
    let mut session = session();
    let script = Script::typed("set sfx_volume 3\nkey F9");
    Runner::new(script).finish(&mut session, &mut |_| {}).unwrap();
    assert_eq!(session.take_events(), [Event::Store("subtitles = false".parse().unwrap())]);
}

#[test]
fn rewinding_reaches_ten_minutes_back() {
    assert_eq!(session().run("wait 5\nrewind 60\nticks").unwrap(), "0\n");
    let printed = session().run("frames 5000\nframes 20000\nrewind 9999\nrewind 9999\nvar Age");
    assert_eq!(printed.unwrap(), "6818\n");
}

#[test]
fn quick_saves_and_autosaves_replace_only_their_own_kind() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("counter-001.wsav"), "WAYFSAVE, cut short").unwrap();
    std::fs::write(folder.path().join("mine-win-002.tlj"), "foreign Six ch").unwrap();
    std::fs::write(folder.path().join("tlj-003.tlj"), "of another game").unwrap();
    let (mut one, mut other) = (session_in(folder.path()), session_in(folder.path()));
    one.run("save 0 By hand\nquicksave").unwrap();
    other.save_as(Kind::Auto).unwrap();
    one.run("click 1 1\nwait 61\nquicksave").unwrap();
    one.save_as(Kind::Auto).unwrap();
    assert_eq!(
        other.run("saves").unwrap(),
        "Slot  Saved                   Played  Name
   0  2026-01-02 03:04:05    0:00:00  By hand
   1  -                      0:00:00  counter-001.wsav: the save is damaged: its checksum is wrong
   2  -                      0:00:00  Six ch (ScummVM's mine-win-002.tlj)
   3  2026-01-02 03:04:05    0:01:01  Quick save
   4  2026-01-02 03:04:05    0:01:01  Autosave
"
    );
    assert_eq!(other.run("quickload\nvar Clicks made\nload 2\nvar Clicks made").unwrap(), "1\n6\n");
    let thumbnail = other.entries().unwrap()[3].slot.thumbnail.clone().unwrap();
    assert_eq!(
        (thumbnail.width(), thumbnail.height(), thumbnail.pixel(9, 9)),
        (160, 92, [50, 0, 0, 255])
    );
}

#[test]
fn a_headless_run_does_not_depend_on_the_saves_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    let run = || {
        let mut session = session();
        use_folder(&mut session, folder.path(), false);
        session.run("click 1 1\nkey F2\nsave 7\nclick 1 1\nkey F3\nhash").unwrap()
    };
    assert_eq!(run(), run());
    let names: Vec<_> =
        folder.path().read_dir().unwrap().map(|it| it.unwrap().file_name()).collect();
    assert_eq!(names, ["counter-007.wsav"]);
}

#[test]
fn a_failed_save_is_reported_and_the_game_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut session = session_in(file.path());
    session.take_events();
    session.input(Input::KeyDown(Key::F(2)));
    session.tick();
    assert!(
        matches!(&session.take_events()[..], [Event::Problem(text)] if text.starts_with("Not saved"))
    );

    session.run("key F2\nframes 2").unwrap();
    let problems = session.take_problems();
    assert!(matches!(&problems[..], [text] if text.starts_with("Not saved")), "{problems:?}");
    assert_eq!(session.take_problems(), [""; 0]);
}

/// Written by Wayfarer 0.1.0 after `click 1 1` three times.
const SAVE_VERSION_1: &[u8] = include_bytes!("../saves/version-1.wsav");

#[test]
fn a_save_of_version_1_loads() {
    let mut game = Counter::boxed(9);
    saves::load_into(&mut *game, SAVE_VERSION_1).unwrap();
    assert_eq!(game.variable("Clicks made"), Ok(Value::Number(3)));
    let slot = saves::Save::from_bytes(SAVE_VERSION_1).unwrap().slot;
    assert_eq!(
        (slot.name.as_str(), slot.saved_at, slot.play_ms),
        ("Três", [2026, 1, 2, 3, 4, 5], 594)
    );
}

#[test]
fn a_save_that_does_not_fit_is_refused_by_name() {
    let resealed = |at: usize, byte: u8| {
        let mut body = SAVE_VERSION_1[..SAVE_VERSION_1.len() - 8].to_vec();
        body[at] = byte;
        [&body[..], &hash::of_bytes(&body).to_le_bytes()].concat()
    };
    let mut game = Counter::boxed(9);
    let before = game.hash();
    let mut refusal = |file: &[u8]| saves::load_into(&mut *game, file).unwrap_err().to_string();
    assert_eq!(
        refusal(&resealed(8, 2)),
        "the save is from a newer Wayfarer (format 2; this one reads 1)"
    );
    assert_eq!(
        refusal(&resealed(24, b'm')),
        "the save is of another game: test:mounter, not test:counter"
    );
    for at in 0..SAVE_VERSION_1.len() {
        assert!(refusal(&SAVE_VERSION_1[..at]).starts_with("the save is damaged"));
        let mut flipped = SAVE_VERSION_1.to_vec();
        flipped[at] ^= 0x10;
        refusal(&flipped);
    }
    assert_eq!(game.hash(), before);
    // Damage that comes with a right checksum may load, but must not panic.
    for at in 0..SAVE_VERSION_1.len() - 8 {
        saves::load_into(&mut *game, &resealed(at, 0xff)).ok();
    }
}

fn any_step() -> impl Strategy<Value = String> {
    let fixed = [
        "click 3 4",
        "doubleclick 9 9",
        "rightclick 0 0",
        "key alt+x",
        "key KP_3",
        "key numbersign",
        "type \"it's É \\\\\"",
        "pad lefttrigger 2",
        "stick -1 1",
        "wheel -2",
        "pointer -5 900",
        "press middle",
        "addClick",
        "key F2",
        "key F3",
        "key F9",
        "set subtitles no",
        "save 2",
        "load 2",
        "rewind 0.5",
        "rewind 12",
        "intro",
        "until . addClick",
    ];
    prop_oneof![4 => prop::sample::select(fixed.to_vec()).prop_map(String::from), 1 => (0..400).prop_map(|n| format!("frames {n}"))]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_recording_replays_without_the_save_folder(steps in prop::collection::vec(any_step(), 1..25)) {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.steps");
        session_in(folder.path()).run("click 1 1\nsave 2\nsave 5").unwrap();
        let mut played = recording_session(&file);
        use_folder(&mut played, folder.path(), true);
        played.run("timeout 0.1").unwrap();
        steps.iter().for_each(|step| drop(played.run(step)));
        played.stop_recording();
        let mut replayed = session();
        Runner::new(Script::read(&file).unwrap()).finish(&mut replayed, &mut |_| {}).unwrap();
        prop_assert_eq!(replayed.game().hash(), played.game().hash());
    }

    #[test]
    fn rewinding_undoes_exactly(before in prop::collection::vec(any_step(), 0..8), after in prop::collection::vec(any_step(), 0..8)) {
        let mut session = session();
        session.run("timeout 0.1\nsave 2").unwrap();
        before.iter().for_each(|step| drop(session.run(step)));
        let then = session.run("frames 1\nhash").unwrap();
        let tick = session.ticks();
        session.run("click 1 1").unwrap();
        after.iter().filter(|step| !step.starts_with("rewind")).for_each(|step| drop(session.run(step)));
        let seconds = (session.ticks() - tick) as f64 * 0.033;
        prop_assert_eq!(session.run(&format!("rewind {seconds}\nhash")).unwrap(), then);
    }

    #[test]
    fn a_mutated_step_never_panics(step in any_step(), at in 0..20usize, junk in "[ -~é\t]{0,3}") {
        for step in [step.as_str(), "restore 1 Y2BgYAAA", "slots 1 a '2026-01-02 03:04:05' 7", "checkpoint 0123456789abcdef"] {
            let at = step.floor_char_boundary(at);
            let line = format!("{}{junk}{}", &step[..at], &step[at..]).replace('!', "");
            completions(&*Counter::boxed(1), &line);
            session().run(&format!("timeout 0.1\n{line}")).ok();
        }
    }
}
