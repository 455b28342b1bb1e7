//! The Rust interface as released. Each item is named with its exact type, so this file stops
//! compiling when one leaves or changes. A release adds to it and never edits it.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use wayfarer_engine::factory::{self, Candidate, Hints};
use wayfarer_engine::game::{self, Button, Game, Input, Key, PadButton, Settings};
use wayfarer_engine::output::{self, Mixer, Screen};
use wayfarer_engine::pathfinding::{
    self, Optimization, Outcome, Point, Polygon, PolygonKind, Scene, StartPolicy,
};
use wayfarer_engine::steps::Session;
use wayfarer_engine::vfs::Vfs;
use wayfarer_engine::{Error, ErrorKind, Result};

/// Each type must implement each trait.
macro_rules! implements {
    ([$($type:ty),*]: $($bounds:tt)*) => {
        const _: () = {
            const fn holds<T: $($bounds)*>() {}
            $(holds::<$type>();)*
        };
    };
}

/// The type must have these public fields.
macro_rules! fields {
    ($type:ty { $($name:ident: $field:ty),* $(,)? }) => {
        $(const _: fn($type) -> $field = |value| value.$name;)*
    };
}

implements!([Error]: std::error::Error + Display + Clone + Eq + Send + Sync + 'static);
implements!([ErrorKind, Input, Button, Key, PadButton]: Copy + Debug + Eq + Send + Sync);
implements!([Key]: Ord);
implements!([Settings, Hints]: Clone + Debug + Default + Eq + Send + Sync);
implements!([Settings, Input, Button, Key, PadButton]: serde::Serialize + serde::de::DeserializeOwned);
implements!([Candidate]: Clone + Debug + Send + Sync);
implements!([Session, Box<dyn Game>]: Send);
implements!([Scene]: Debug + Send + Sync);
implements!([Point, PolygonKind, Optimization, StartPolicy, Outcome]: Copy + Debug + Eq + Hash + Send + Sync);
implements!([Point, Optimization, StartPolicy]: Default);
implements!([Point]: From<[i32; 2]>);
implements!([Polygon, pathfinding::Path]: Clone + Debug + Eq + Send + Sync);

const _: fn(&Error) -> ErrorKind = Error::kind;
const _: fn(Result<(), u8>) -> std::result::Result<(), u8> = |result| result;
const _: fn(Result<()>) -> std::result::Result<(), Error> = |result| result;
const _: [ErrorKind; 5] = [
    ErrorKind::Io,
    ErrorKind::NotFound,
    ErrorKind::Invalid,
    ErrorKind::Unsupported,
    ErrorKind::Limit,
];

type Created = Result<Box<dyn Game>>;
const _: fn(&Path) -> Result<Vec<Candidate>> = factory::detect;
const _: fn(&Path, &Hints, u64, Settings) -> Created = factory::create;
const _: fn(&Candidate) -> String = Candidate::description;
const _: fn(&Candidate) -> bool = Candidate::is_playable;
fields!(Hints {
    game: Option<String>,
    language: Option<String>,
    platform: Option<String>,
    variant: Option<String>,
});
fields!(Candidate {
    path: PathBuf,
    engine: &'static str,
    gameid: String,
    title: String,
    variant: Option<String>,
    platform: Option<String>,
    language: Option<String>,
    extra: String,
    exact: bool,
});

const _: fn(&mut (dyn Game + 'static), Input) = Game::input;
const _: fn(&mut (dyn Game + 'static)) = Game::tick;
const _: fn(&(dyn Game + 'static)) -> Box<dyn Game> = Game::fork;
const _: fn(&(dyn Game + 'static)) -> u64 = Game::hash;
fields!(Settings {
    subtitles: bool,
    subtitle_size: u32,
    speech_volume: u32,
    music_volume: u32,
    sfx_volume: u32,
    enable_high_resolution_models: bool,
    enable_special_effects: bool,
    enable_shadows: bool,
    play_high_resolution_videos: bool,
    enable_time_skip: bool,
    enable_assets_mod: bool,
    use_linear_filtering: bool,
    code_page: u32,
});
const _: [Input; 11] = [
    Input::Move(0i32, 0i32),
    Input::Press(Button::Left),
    Input::Release(Button::Right),
    Input::DoubleClick,
    Input::Wheel(0i32),
    Input::KeyDown(Key::Char(' ')),
    Input::KeyUp(Key::F(1u8)),
    Input::Text(' '),
    Input::PadDown(0u8, PadButton::A),
    Input::PadUp(0u8, PadButton::A),
    Input::Stick(0u8, 0i8, 0i8),
];
const _: Button = Button::Middle;
const _: [Key; 17] = {
    use Key::*;
    [
        Keypad(0u8),
        Escape,
        Enter,
        Backspace,
        Delete,
        Tab,
        Up,
        Down,
        Left,
        Right,
        Home,
        End,
        PageUp,
        PageDown,
        Shift,
        Control,
        Alt,
    ]
};
const _: [PadButton; 16] = {
    use PadButton::*;
    [
        A,
        B,
        X,
        Y,
        Back,
        Start,
        LeftShoulder,
        RightShoulder,
        LeftTrigger,
        RightTrigger,
        LeftStick,
        RightStick,
        Up,
        Down,
        Left,
        Right,
    ]
};

const _: fn(Box<dyn Game>) -> Session = Session::new;
const _: fn(&mut Session, &str) -> Result<String> = Session::run;
const _: fn(&mut Session, Input) = Session::input;
const _: fn(&mut Session) = Session::tick;
const _: fn(&Session) -> bool = Session::has_ended;
const _: fn(&Session) -> &dyn Game = Session::game;
const _: fn(&Session) -> Vec<u8> = Session::pixels;
const _: fn(&mut Session) -> Vec<String> = Session::take_problems;
const _: fn(&Session, &str) -> Result<Vec<u8>> = Session::save_to_bytes;
const _: fn(&mut Session, &[u8]) -> Result<()> = Session::load_from_bytes;

implements!([Screen, Mixer]: Send);
const _: fn(u32, u32) -> Result<Screen> = Screen::new;
const _: for<'a> fn(&'a mut Screen, &dyn Game, f32) -> &'a [u8] = Screen::draw;
const _: fn(&Screen, i32, i32) -> (i32, i32) = Screen::to_game;
const _: fn(Vec<PathBuf>) -> Mixer = Mixer::new;
const _: for<'a> fn(&'a mut Mixer, &dyn Game) -> &'a [i16] = Mixer::mix;
const _: fn(&mut Mixer) -> Vec<String> = Mixer::take_problems;

implements!([Vfs]: Clone + Debug + Send + Sync);
type Files = Vec<(String, Vec<u8>)>;
const _: fn(&Path) -> Result<Vfs> = Vfs::open;
const _: fn(&str, Files) -> Result<Vfs> = |label, files| Vfs::memory(label, files);
const _: fn(&Vfs, &Vfs) -> Vfs = Vfs::over;
const _: fn(&Vfs, &str) -> bool = Vfs::exists;
const _: fn(&Vfs, &str) -> Result<Vec<u8>> = Vfs::read;
const _: fn(&Vfs) -> Result<Vec<String>> = Vfs::files;
const _: fn(&Vfs, &Hints, u64, Settings) -> Created = factory::create_from;

type Found = Result<pathfinding::Path>;
const _: Point = Point::new(0i32, 0i32);
const _: Point = Point { x: 0i32, y: 0i32 };
const _: fn(PolygonKind, Vec<[i32; 2]>) -> Polygon = Polygon::new;
const _: fn(PolygonKind, [Point; 3]) -> Polygon = Polygon::new;
const _: fn(&Polygon, Point) -> bool = Polygon::contains;
const _: fn(u32) -> Optimization = Optimization::from_level;
const _: fn(&pathfinding::Path) -> f64 = pathfinding::Path::length;
const _: fn(&[Polygon]) -> Result<Scene> = Scene::new;
const _: fn(&[Polygon], u32, u32) -> Result<Scene> = Scene::with_display;
const _: fn(&Scene, Point, Point, Optimization, StartPolicy) -> Found = Scene::find_path;
const _: [Optimization; 2] = [Optimization::Straight, Optimization::Shortest];
const _: [StartPolicy; 2] = [StartPolicy::Leave, StartPolicy::Ignore];
const _: [Outcome; 3] = [Outcome::Arrived, Outcome::StoppedShort, Outcome::Unreachable];
fields!(Polygon { kind: PolygonKind, points: Vec<Point> });
fields!(pathfinding::Path { points: Vec<Point>, outcome: Outcome });

/// This one enum was released as exhaustive.
const _: fn(PolygonKind) = |kind| match kind {
    PolygonKind::Total | PolygonKind::NearPoint | PolygonKind::Barred | PolygonKind::Contained => {}
};

#[test]
fn released_constants_keep_their_values() {
    assert_eq!((game::TICK_MS, game::SCREEN_WIDTH, game::SCREEN_HEIGHT), (33u32, 640i32, 480i32));
    assert_eq!(output::SAMPLE_RATE, 44_100u32);
    assert_eq!(pathfinding::MAX_COORDINATE, 1_000_000i32);
    let kinds =
        [PolygonKind::Total, PolygonKind::NearPoint, PolygonKind::Barred, PolygonKind::Contained];
    assert_eq!(kinds.map(|kind| kind as u8), [0, 1, 2, 3]);
}
