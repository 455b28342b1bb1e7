//! What every game engine offers: inputs in, ticks forward, pictures and sound out.

mod assist;
mod debug;
mod fault;
mod host;
mod input;
mod moves;
mod plan;
mod resolution;
mod settings;

pub use crate::gfx::{SCREEN_HEIGHT, SCREEN_WIDTH};
pub use assist::{Assist, Control, Gamepad, Hints, Mark, Press, Typing};
pub use debug::{After, CommandHelp, Output, Report, Value};
pub use fault::{Fault, FaultKind, Faults};
pub use host::{Identity, Message, Request, Slot, Status, WrittenFiles};
pub use input::{Button, Chord, Input, Key, PadButton};
pub use moves::{Content, ContentKind, End, Expansion, Explorer, Outcome, Quest};
pub use plan::FloorPlan;
pub use resolution::Resolution;
pub use settings::Settings;

use crate::audio::Audio;
use crate::gfx::{Canvas, Picture};
use crate::translation::Catalogue;
use crate::vfs::{Demand, Vfs};
use crate::{Error, Result};

/// The length of one tick of game time, in milliseconds.
pub const TICK_MS: u32 = 33;

/// A running game. Its data, its seed and the inputs of each tick fix all that it does.
///
/// Only Wayfarer's own engines implement it: it has hidden methods, and any release may add more.
pub trait Game: Send {
    /// Queues an input for the next tick.
    fn input(&mut self, input: Input);

    /// Advances the game by [`TICK_MS`].
    fn tick(&mut self);

    /// A copy that shares the game's data and goes its own way from here.
    fn fork(&self) -> Box<dyn Game>;

    /// A hash of the whole state: equal for equal runs on every machine, within one release.
    fn hash(&self) -> u64 {
        crate::hash::of_bytes(&self.snapshot())
    }

    #[doc(hidden)]
    fn identity(&self) -> &Identity;

    #[doc(hidden)]
    fn status(&self) -> Status;

    /// Lists what is on the screen. `between` runs from 0 (the tick before) to 1 (this tick).
    #[doc(hidden)]
    fn draw(&self, canvas: &mut Canvas, between: f32);

    /// The game's own pixels without its cursor, if it has a screen of its own.
    #[doc(hidden)]
    fn screen(&self) -> Option<Picture> {
        None
    }

    /// What the shell asks, to help the player.
    #[doc(hidden)]
    fn assist(&self) -> &dyn Assist {
        &()
    }

    /// Whether the game uses a key, so that the host's shortcut for it must yield.
    #[doc(hidden)]
    fn claims(&self, _chord: Chord) -> bool {
        false
    }

    /// Lists what is heard during the tick that was just run.
    #[doc(hidden)]
    fn audio(&self) -> Audio;

    /// The whole state, in the layout of [`Identity::state_version`]. Settings are no part of it.
    #[doc(hidden)]
    fn snapshot(&self) -> Vec<u8>;

    /// A snapshot that only this running game will restore, so it can leave out what a later
    /// build would need.
    #[doc(hidden)]
    fn snapshot_for_rewind(&self) -> Vec<u8> {
        self.snapshot()
    }

    /// A copy to be saved, in which the player finds the game and not the menu that they left by.
    #[doc(hidden)]
    fn without_menus(&self) -> Box<dyn Game> {
        self.fork()
    }

    /// The ticks between the snapshots that `rewind` keeps. It plays up to this many again.
    #[doc(hidden)]
    fn snapshot_every(&self) -> u64 {
        1800
    }

    /// Continues from a snapshot. On failure the game is left as it was.
    #[doc(hidden)]
    fn restore(&mut self, state_version: u32, snapshot: &[u8]) -> Result<()>;

    /// Continues from a save that another program wrote. On failure the game is left as it was.
    #[doc(hidden)]
    fn import(&mut self, _file: &[u8]) -> Result<()> {
        Err(Error::unsupported("not a Wayfarer save"))
    }

    /// Describes a save that another program wrote, for the list of slots.
    #[doc(hidden)]
    fn describe_import(&self, _file: &[u8]) -> Result<Slot> {
        Err(Error::unsupported("not a Wayfarer save"))
    }

    #[doc(hidden)]
    fn settings(&self) -> &Settings;

    /// Takes a message from the host. Like an input, it can change the game's course.
    #[doc(hidden)]
    fn tell(&mut self, message: Message);

    /// What the game has asked of its host since the last call.
    #[doc(hidden)]
    fn take_requests(&mut self) -> Vec<Request>;

    /// The faults in the game's data that play has gone past, each once, oldest first.
    #[doc(hidden)]
    fn faults(&self) -> &[Fault];

    /// The debug commands that [`Game::command`] takes.
    #[doc(hidden)]
    fn commands(&self) -> Vec<CommandHelp>;

    /// Runs one debug command; `words[0]` is its name.
    #[doc(hidden)]
    fn command(&mut self, words: &[String], output: &mut Output) -> Result<After>;

    /// The names that could follow `words`, for completion.
    #[doc(hidden)]
    fn completions(&self, _words: &[String]) -> Vec<String> {
        Vec::new()
    }

    /// The commands that would give another build of this game its breakpoints, watches and trace.
    #[doc(hidden)]
    fn debugger_setup(&self) -> Vec<Vec<String>> {
        Vec::new()
    }

    /// The value of a game variable, by name.
    #[doc(hidden)]
    fn variable(&self, name: &str) -> Result<Value>;

    /// Names and values that explain the state to a person: the place, variables, `position NAME`
    /// for each actor, and `script NAME` with a hash of each loaded script. A recording notes them, to say what differs when a checkpoint fails.
    #[doc(hidden)]
    fn facts(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// Starts what a player sees before the main menu, at which a game is created.
    #[doc(hidden)]
    fn start_intro(&mut self) {}

    /// The moves that a player has from here on, for a search.
    #[doc(hidden)]
    fn explorer(&self, _quest: &Quest) -> Result<Box<dyn Explorer>> {
        let Identity { engine, title, .. } = self.identity();
        Err(Error::unsupported(format!(
            "{title} has no moves to search, like every game of the {engine} engine; \
             --raw-input tests it with random input"
        )))
    }

    /// Steps that mean something to this game, such as typed sentences, for random input to use.
    /// `random` chooses among them.
    #[doc(hidden)]
    fn likely_steps(&self, _random: u64) -> Option<String> {
        None
    }

    /// Each move that the player could make now, as steps that name things and hold no pixel.
    #[doc(hidden)]
    fn named_moves(&self) -> Vec<String> {
        Vec::new()
    }

    /// A step that puts the pointer on what lies at a pixel of the game's screen, by its name.
    #[doc(hidden)]
    fn named_pointer(&self, _at: (i32, i32)) -> Option<String> {
        None
    }

    /// Notes from now on which locations and scripts play reaches. That is no part of the state.
    #[doc(hidden)]
    fn start_coverage(&mut self) {}

    /// Every location and script, and whether play has reached it since then.
    #[doc(hidden)]
    fn coverage(&self) -> Vec<(Content, bool)> {
        Vec::new()
    }

    /// Whether the player could do something now, though the game may not be at rest.
    #[doc(hidden)]
    fn awaits_player(&self) -> bool {
        self.status().settled
    }

    /// A rule of the engine's own that the last tick has broken.
    #[doc(hidden)]
    fn broken_rule(&self) -> Option<String> {
        None
    }

    /// All that the game can say, for translators.
    #[doc(hidden)]
    fn texts(&self) -> Result<Catalogue> {
        let Identity { engine, title, .. } = self.identity();
        Err(Error::unsupported(format!(
            "{title} cannot be translated with a PO file, like every game of the {engine} engine"
        )))
    }

    /// What the game asks of its layers, to tell which files of its mods it does not use.
    #[doc(hidden)]
    fn demand(&self) -> Demand<'_> {
        Demand::new(&Vfs::default())
    }

    /// Loads and verifies all of the game, leaving this instance alone.
    #[doc(hidden)]
    fn check(&self, progress: &(dyn Fn(usize, usize) + Sync)) -> Report;
}
