//! Going on in another build of the game that is being played.

use super::history::History;
use super::recorder::Recorder;
use super::session::{Event, Session};
use crate::game::{Game, Message, Output};
use crate::{Error, Result};

#[doc(hidden)]
impl Session {
    /// Continues in `build`, a game that has not been played, as a save would. On failure the
    /// session is left as it was.
    ///
    /// The new build would play the past otherwise. So time starts again at 0, where a rewind
    /// ends, and the recording ends too. `record` may start the next, which opens with the state.
    pub fn continue_in(
        &mut self,
        mut build: Box<dyn Game>,
        record: impl FnOnce(&dyn Game) -> Option<Recorder>,
    ) -> Result<()> {
        let (old, new) = (self.game.identity(), build.identity());
        if (old.engine, &old.save_name) != (new.engine, &new.save_name) {
            return Err(Error::invalid("its `id` or `engine` has changed, so it is another game"));
        }
        build.tell(Message::Settings(self.game.settings().clone()));
        build.restore(old.state_version, &self.game.snapshot())?;

        self.stop_recording();
        let setup = std::mem::replace(&mut self.game, build).debugger_setup();
        self.ticks = 0;
        self.history = History::default();
        if let Some(recorder) = record(&*self.game) {
            self.record(recorder);
        }
        self.tell_slots();
        self.jumped();
        for words in setup {
            if let Err(error) = self.game_command(&words, &mut Output::default()) {
                self.events.push(Event::Problem(format!("`{}` is dropped: {error}", words[0])));
            }
        }
        Ok(())
    }
}
