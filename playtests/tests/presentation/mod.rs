//! What a Stark game shows and sounds like, and how it is steered: small games are built from
//! sources and played.

mod controls;
mod editions;
mod layers;
mod menus;
mod modern;
mod scene;
mod scummvm;
mod sound;
mod steering;
mod video;

use crate::build;
use glam::IVec2;
use std::path::Path;
use wayfarer_authoring::build::{Built, Sources};
use wayfarer_core::audio::Voice;
use wayfarer_core::game::Settings;
use wayfarer_core::gfx::{Canvas, Picture};
use wayfarer_core::steps::Session;
use wayfarer_core::vfs::Vfs;
use wayfarer_engine::factory::{self, Hints};
use wayfarer_stark::Edition;
use wayfarer_stark::format::xrc::{Payload, Resource};
use wayfarer_stark::scene::{SCENE_ORIGIN, SCENE_SIZE};
use wayfarer_stark::state::{self, ScreenKind, Snapshot, State};

/// The archive of the place in which a game starts.
const ROOM: &str = "45/00/00.xarc";
const GREY: u32 = 0x40_4040;
const RED: u32 = 0xff_0000;
const GREEN: u32 = 0x00_ff00;
const BLUE: u32 = 0x00_00ff;
/// A Bink video of two frames at 15 a second, with alpha and sound.
const BINK: &[u8] = include_bytes!("../../../engine/stark/tests/media/alpha.bik");

/// A game that starts in the grey place `room`. `place` goes into that place's table, and may go
/// on to other tables.
fn sources(game: &str, place: &str, script: &str) -> Sources {
    let backdrop = match place.contains("backdrop") {
        true => "",
        false => "backdrop = { size = [640, 365], colour = '#404040' }",
    };
    let head = "version = 1\nid = 'tiny'\nstart = 'room'";
    Sources::from_manifest(&format!("{head}\n{game}\n[places.room]\n{backdrop}\n{place}"))
        .with("places/room.script", script)
}

/// Changes every payload of an archive's tree, given with its resource's name.
fn edit(game: &mut Built, archive: &str, mut change: impl FnMut(&str, &mut Payload)) {
    let mut visit = |it: &mut Resource| change(&String::from_utf8_lossy(&it.name), &mut it.payload);
    game.edit_tree(archive, |root| root.visit_mut(&mut visit)).unwrap();
}

/// A WAV file of 22050 samples a second that all have one value.
fn level_wav(ms: u32, level: i16) -> Vec<u8> {
    let (mut file, sample_format) = (std::io::Cursor::new(Vec::new()), hound::SampleFormat::Int);
    let spec =
        hound::WavSpec { channels: 1, sample_rate: 22050, bits_per_sample: 16, sample_format };
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    (0..ms * 441 / 20).for_each(|_| writer.write_sample(level).unwrap());
    writer.finalize().unwrap();
    file.into_inner()
}

/// Whether a pixel has a colour, as nearly as the game's formats keep it.
fn is_near(pixel: [u8; 4], colour: u32) -> bool {
    let [_, r, g, b] = colour.to_be_bytes();
    pixel[0].abs_diff(r) <= 6 && pixel[1].abs_diff(g) <= 6 && pixel[2].abs_diff(b) <= 6
}

/// The least corner of a picture's pixels of one colour, and the corner past the greatest.
fn extent(picture: &Picture, colour: u32) -> Option<[i32; 4]> {
    let width = picture.width() as i32;
    let found = (0..).zip(picture.pixels()).filter(|(_, pixel)| is_near(**pixel, colour));
    let spots = found.map(|(at, _)| IVec2::new(at % width, at / width)).map(|it| (it, it + 1));
    let (least, most) = spots.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    Some([least.x, least.y, most.x, most.y])
}

struct Play(Session);

impl Play {
    /// A game at its main menu.
    fn open(game: &Built) -> Self {
        Self(crate::start(game))
    }

    /// The same from a folder, with its mods.
    fn open_folder(folder: &Path, settings: Settings) -> Self {
        Self(Session::new(factory::create(folder, &Hints::default(), 1, settings).unwrap()))
    }

    #[track_caller]
    fn new_game(game: &Built) -> Self {
        let mut play = Self::open(game);
        play.run("newGame\nframes 3");
        play
    }

    /// Runs steps, parted by `;` or line ends, and gives what they print. None may meet a fault.
    #[track_caller]
    fn run(&mut self, steps: &str) -> String {
        let printed = self.0.run(&steps.replace(';', "\n")).unwrap_or_else(|it| panic!("{it}"));
        assert_eq!(self.0.game().faults(), []);
        printed
    }

    /// The same, and goes on to a question about the game.
    #[track_caller]
    fn after(&mut self, steps: &str) -> &mut Self {
        self.run(steps);
        self
    }

    /// Starts a script, and runs the tick in which it begins.
    #[track_caller]
    fn start(&mut self, script: &str) -> &mut Self {
        self.after(&format!("command forceScript {script}; frames 1"))
    }

    /// An answer now and after each further tick.
    fn watch<T>(&mut self, ticks: usize, ask: impl Fn(&Self) -> T) -> Vec<T> {
        (0..ticks).map(|tick| ask(self.after(if tick == 0 { "" } else { "frames 1" }))).collect()
    }

    fn canvas(&self, between: f32) -> Canvas {
        let mut canvas = Canvas::new();
        self.0.game().draw(&mut canvas, between);
        canvas
    }

    fn screen(&self) -> Picture {
        self.canvas(1.0).render(640, 480)
    }

    /// The scene area, at a multiple of its size and a moment between two ticks.
    fn scene_at(&self, scale: u32, between: f32) -> Picture {
        let size = SCENE_SIZE.as_uvec2() * scale;
        let screen = self.canvas(between).render(640 * scale, 480 * scale);
        screen.cropped(0, SCENE_ORIGIN.y * scale as i32, size.x, size.y)
    }

    fn scene(&self) -> Picture {
        self.scene_at(1, 1.0)
    }

    /// The part of the scene that has a colour.
    fn extent(&self, colour: u32) -> Option<[i32; 4]> {
        extent(&self.scene(), colour)
    }

    /// Which of red, green and blue the scene shows first.
    fn primary(&self) -> Option<u32> {
        let scene = self.scene();
        [RED, GREEN, BLUE].into_iter().find(|colour| extent(&scene, *colour).is_some())
    }

    fn texts(&self) -> Vec<String> {
        self.canvas(1.0).texts().map(Into::into).collect()
    }

    fn says(&self, text: &str) -> bool {
        self.texts().iter().any(|own| own == text)
    }

    fn voices(&self) -> Vec<Voice> {
        self.0.game().audio().voices
    }

    fn state(&self) -> State {
        Snapshot::read(state::VERSION, &self.0.game().snapshot()).unwrap().state.into_owned()
    }

    fn screens(&self) -> Vec<ScreenKind> {
        self.state().ui.screens.iter().map(|screen| screen.kind).collect()
    }

    /// The player's place on the ground.
    fn position(&mut self) -> glam::Vec2 {
        let printed = self.run("position");
        let mut numbers = printed.split(' ').filter_map(|word| word.parse().ok());
        glam::vec2(numbers.next().unwrap(), numbers.next().unwrap())
    }
}
