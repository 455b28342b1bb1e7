//! Questions about the world that change nothing.

use crate::assets::Ground;
use crate::floor::Edges;
use crate::format::xrc::{self, Kind};
use crate::library::Library;
use crate::state::{LocationState, State, Stateful};
use crate::tree::{Id, Item, Record, Tree, TreeId, Typed};
use wayfarer_core::game::{Settings, Slot};

/// A game's data and state, to look at. Drawing and mixing get nothing more.
#[derive(Clone, Copy)]
pub struct View<'d, 's> {
    pub library: &'d Library,
    pub state: &'s State,
    pub settings: &'s Settings,
    pub slots: &'s [Slot],
}

impl<'d: 's, 's> View<'d, 's> {
    #[inline]
    pub fn get<R: Stateful + 's>(self, resource: Typed<'d, R>) -> &'s R::State {
        self.state.get(resource)
    }

    #[inline]
    pub fn resident(self, id: TreeId) -> Option<&'d Tree> {
        self.state.tree(id)?;
        self.library.loaded(id)
    }

    /// The resource that state names, if its tree is resident.
    #[inline]
    pub fn find<R: Record>(self, id: impl Into<Option<Id>>) -> Option<Typed<'d, R>> {
        let id = id.into()?;
        self.resident(id.tree)?.by_key(id.key)?.typed()
    }

    #[inline]
    pub fn global(self) -> Option<&'d Tree> {
        self.resident(TreeId::GLOBAL)
    }

    pub fn level(self) -> Option<&'d Tree> {
        self.resident(self.state.story.location()?.level())
    }

    #[inline]
    pub fn location(self) -> Option<&'d Tree> {
        self.resident(self.state.story.location()?)
    }

    pub fn location_state(self) -> Option<&'s LocationState> {
        Some(&self.state.tree(self.state.story.location()?)?.location)
    }

    /// The global level, the current level and the current location.
    pub fn ticked_trees(self) -> impl Iterator<Item = &'d Tree> + use<'d, 's> {
        self.state.story.ticked_trees().filter_map(move |id| self.resident(id))
    }

    #[inline]
    pub fn chapter(self) -> i32 {
        self.global().and_then(Tree::chapter).map_or(0, |chapter| self.get(chapter).integer)
    }

    #[inline]
    pub fn player(self) -> Option<Item<'d>> {
        self.find(self.state.story.player)
    }

    /// The character number of the player's lines.
    pub fn player_character(self) -> Option<i32> {
        Some(self.global()?.player_template()?.data.character)
    }

    /// The item that stands for a character in the current location.
    pub fn character(self, character: i32) -> Option<Item<'d>> {
        let items = self.location()?.all::<xrc::Item>();
        items.filter(|item| character >= 0 && item.data.character == character).last()
    }

    pub fn character_name(self, character: i32) -> &'d [u8] {
        let person =
            self.global().and_then(|global| global.persons()?.child_at(Kind::KNOWLEDGE, character));
        person.map_or(b"Unknown character", |person| &person.entry.name)
    }

    /// The current location's floor, and which of its edges are open.
    pub fn ground(self) -> Option<(&'d Ground, &'s Edges)> {
        let floor = self.location()?.floor()?;
        let ground = self.library.ground(floor)?;
        Some((ground, ground.edges(self.get(floor))))
    }
}
