//! Stark as states and moves, for `explore`.
//!
//! A survey of all scripts says which parts of the state can matter (`watch`, `survey`), and those
//! make its key (`key`). The moves are what the pointer can reach (`reach`, `scan`, `expand`), each played
//! on a copy of the game until the player can move again (`run`).

mod atlas;
mod coverage;
mod expand;
mod flow;
mod goal;
mod key;
mod reach;
mod run;
mod scan;
mod survey;
mod watch;

pub use coverage::Reached;

use super::Stark;
use super::format::opcode::Opcode;
use super::format::xrc;
use super::install::Install;
use super::library::Library;
use super::state::{self, Movement, State};
use super::tree::Item;
use atlas::Atlas;
use expand::Expander;
use goal::Goal;
use run::Run;
use scan::Scanner;
use std::sync::Arc;
use survey::Survey;
use wayfarer_core::Result;
use wayfarer_core::game::{Content, Expansion, Explorer, Game, Quest, Settings};

pub struct Moves {
    install: Arc<Install>,
    settings: Settings,
    survey: Survey,
    scanner: Scanner,
    goals: Vec<Goal>,
    patience: u32,
    /// The game as the search found it, but with the world in view if there is one.
    origin: Vec<u8>,
    is_new: bool,
}

impl Moves {
    pub fn new(game: &Stark, quest: &Quest) -> Result<Self> {
        let atlas = Atlas::read(game.view())?;
        let parse = |text: &String| {
            Goal::parse(&atlas, game.view(), text)
                .map_err(|error| error.within(format_args!("the goal `{text}`")))
        };
        let goals = quest.goals.iter().map(parse).collect::<Result<Vec<_>>>()?;
        let (mut origin, is_new) = (game.copy(), !game.status().started);
        if !is_new {
            origin.change(|world| {
                world.close_screens();
                world.load_open_menu();
                let ui = &mut world.state.ui;
                (ui.paused, ui.keys, ui.steering, world.state.inputs) = Default::default();
            });
        }
        Ok(Self {
            install: game.library.install.clone(),
            settings: game.settings().clone(),
            survey: Survey::new(atlas, goals.iter().filter_map(Goal::tested)),
            scanner: Scanner::default(),
            goals,
            patience: quest.patience,
            origin: origin.bare_snapshot(),
            is_new,
        })
    }

    fn open(&self, snapshot: &[u8]) -> Result<Expander<'_>> {
        let mut game =
            Stark::with(Library::quiet(self.install.clone()), State::new(0), self.settings.clone());
        game.resume(game.library.clone(), state::Snapshot::read(state::VERSION, snapshot)?)?;
        Ok(Expander::new(self, Run::new(self, game)))
    }
}

impl Explorer for Moves {
    fn origin(&self) -> Option<&[u8]> {
        (!self.is_new).then_some(&self.origin)
    }

    fn start(&self) -> Result<Expansion> {
        Ok(self.open(&self.origin)?.start(self.is_new))
    }

    fn expand(&self, snapshot: &[u8]) -> Result<Expansion> {
        Ok(self.open(snapshot)?.expand())
    }

    fn contents(&self) -> &[Content] {
        &self.survey.atlas.contents
    }

    fn has_ending(&self) -> bool {
        let mut commands = self.survey.atlas.all::<xrc::Command>();
        !self.goals.is_empty() || commands.any(|command| command.opcode() == Some(Opcode::GameEnd))
    }
}

impl Stark {
    /// A figure that the last tick's walking has left off the floor.
    pub(super) fn stray_walker(&self) -> Option<String> {
        let view = self.view();
        self.host.trail.items.iter().find_map(|before| {
            let item: Item = view.find(before.item)?;
            let state = view.get(item);
            let is_off = |position: glam::Vec3| view.on_floor(position.truncate()).is_none();
            let walked = match state.movement.as_deref() {
                Some(movement) => matches!(movement, Movement::Walk(_)),
                None => state.sort_key.is_none() && view.player() == Some(item),
            };
            (walked && is_off(state.position) && !is_off(before.position)).then(|| {
                let name = super::console::path_of(view, item.node);
                format!(
                    "{name} has walked off the floor, to {} {}",
                    state.position.x, state.position.y
                )
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Edition;
    use wayfarer_core::game::Output;
    use wayfarer_core::vfs::Vfs;

    #[test]
    fn a_walker_off_the_floor_breaks_a_rule() {
        let vfs =
            Vfs::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/probe/game").as_ref());
        let mut game =
            Stark::new(vfs.clone(), Edition::guess(&vfs), 1, Settings::default()).unwrap();
        game.command(&["newGame".into()], &mut Output::default()).unwrap();
        (0..2000).for_each(|_| game.tick());
        game.change(|world| {
            let player = world.view().player().unwrap();
            assert!(world.stride(player, glam::Vec2::X, false));
        });
        game.tick();
        assert_eq!(game.broken_rule(), None);
        game.change(|world| world.edit(world.view().player().unwrap()).position.x = 1e6);
        assert!(game.broken_rule().unwrap().contains("off the floor"));
    }
}
