//! Autosaves: every few minutes, and however a game is left.

use std::cell::RefCell;
use wayfarer_core::Result;
use wayfarer_core::catch_panic;
use wayfarer_core::game::{Game, TICK_MS};
use wayfarer_core::saves::{Entry, Kind};
use wayfarer_core::steps::{SaveFolder, Session};

/// How often the copy for a sudden end is renewed: every second.
const COPY_EVERY: u64 = 30;
/// For how long a player may have been in a game's menus when they quit: a minute.
const MENU_TICKS: u64 = 1800;
const FIRST_MINUTE_MS: u64 = 60_000;

thread_local! {
    /// When its display goes away, Xlib ends the process from inside a call of SDL. Only the
    /// destructors of this thread's locals still run then.
    static UNSAVED: RefCell<Unsaved> = const { RefCell::new(Unsaved(None)) };
}

/// A recent copy of a game that has progress to lose, and where its saves go.
struct Unsaved(Option<(Box<dyn Game>, SaveFolder)>);

impl Drop for Unsaved {
    fn drop(&mut self) {
        let Some((game, folder)) = self.0.take() else { return };
        // Saving needs thread-locals of its own, and this thread's may be gone.
        let saving = std::thread::Builder::new().spawn(move || write(game, folder));
        if let Ok(Ok(Err(error))) = saving.map(|thread| thread.join()) {
            crate::out::note(format_args!("error: {error}"));
        }
    }
}

/// Saves the game as it was a moment before a panic. Says whether there was anything to save.
pub fn after_crash() -> Result<bool> {
    let Some((game, folder)) = UNSAVED.with_borrow_mut(|it| it.0.take()) else { return Ok(false) };
    catch_panic(|| write(game, folder)).map_err(wayfarer_core::Error::invalid)??;
    Ok(true)
}

fn write(game: Box<dyn Game>, folder: SaveFolder) -> Result<()> {
    let mut session = Session::new(game.without_menus());
    session.set_save_folder(folder);
    replace(&mut session).map(drop)
}

/// Says whether it saved. Some games give no sign that they are still at their title, so the first
/// minute of a game never replaces a longer one.
fn replace(session: &mut Session) -> Result<bool> {
    let played = session.game().status().play_ticks * u64::from(TICK_MS);
    let is_longer = |old: &Entry| old.kind == Kind::Auto && old.slot.play_ms > FIRST_MINUTE_MS;
    if played < FIRST_MINUTE_MS && session.entries().is_ok_and(|all| all.iter().any(is_longer)) {
        return Ok(false);
    }
    session.save_as(Kind::Auto).map_err(|error| error.within("No autosave"))?;
    Ok(true)
}

/// Decides when a session is saved, and what of it.
pub struct Autosave {
    /// In ticks; none for no autosaves.
    period: Option<u64>,
    /// Ticks since the last autosave, counted from the player's first press after it.
    unsaved: Option<u64>,
    /// The game before the last press, and before the last one at which it was at rest. Once it has
    /// quit or gone back to its title, there is nothing else to save.
    before_press: Option<Box<dyn Game>>,
    before_menus: Option<Box<dyn Game>>,
}

impl Autosave {
    /// `seconds` of play lie between two autosaves; 0 turns all of them off.
    pub fn new(seconds: u32) -> Self {
        let mut autosave =
            Self { period: None, unsaved: None, before_press: None, before_menus: None };
        autosave.set_period(seconds);
        autosave
    }

    pub fn set_period(&mut self, seconds: u32) {
        self.period = (seconds > 0).then(|| (u64::from(seconds) * 1000).div_ceil(TICK_MS.into()));
        if self.period.is_none() {
            self.unsaved = None;
            forget_copy();
        }
    }

    /// To be called before a press of the player's reaches the game.
    pub fn before_press(&mut self, session: &Session) {
        let (game, status) = (session.game(), session.game().status());
        if self.period.is_none() || session.has_ended() {
            return;
        }
        self.unsaved.get_or_insert(0);
        if status.started {
            self.before_press = Some(game.fork());
            self.before_menus
                .take_if(|old| old.status().play_ticks.abs_diff(status.play_ticks) > MENU_TICKS);
            if status.settled {
                self.before_menus = Some(game.fork());
            }
            keep_copy(session);
        }
    }

    /// To be called when a save has been loaded, or time rewound.
    pub fn forget_past(&mut self) {
        self.before_press = None;
        self.before_menus = None;
    }

    /// Makes any autosave that is due, and says whether it did.
    pub fn after_tick(&mut self, session: &mut Session, may_pause: bool) -> Result<bool> {
        let (Some(period), Some(ticks)) = (self.period, &mut self.unsaved) else {
            return Ok(false);
        };
        *ticks += 1;
        let status = session.game().status();
        if !status.started || session.has_ended() {
            return self.save_past(session);
        }
        if *ticks >= period && status.settled && may_pause {
            return self.save(session);
        }
        if ticks.is_multiple_of(COPY_EVERY) {
            keep_copy(session);
        }
        Ok(false)
    }

    /// Makes the autosave that is due on leaving.
    pub fn leave(&mut self, session: &mut Session) -> Result<bool> {
        match self.unsaved {
            None => Ok(false),
            Some(_) if session.game().status().started && !session.has_ended() => {
                self.save(session)
            }
            Some(_) => self.save_past(session),
        }
    }

    fn save(&mut self, session: &mut Session) -> Result<bool> {
        self.unsaved = None;
        let saved = replace(session);
        forget_copy();
        saved
    }

    fn save_past(&mut self, session: &mut Session) -> Result<bool> {
        let past = self.before_menus.take().or(self.before_press.take());
        self.forget_past();
        let (Some(game), Some(folder)) = (past, session.save_folder()) else { return Ok(false) };
        self.unsaved = None;
        forget_copy();
        write(game, folder.clone())?;
        session.refresh_slots();
        Ok(true)
    }
}

fn keep_copy(session: &Session) {
    let copy = session.save_folder().map(|folder| (session.game().fork(), folder.clone()));
    UNSAVED.with_borrow_mut(|unsaved| unsaved.0 = copy);
}

fn forget_copy() {
    UNSAVED.with_borrow_mut(|unsaved| unsaved.0 = None);
}
