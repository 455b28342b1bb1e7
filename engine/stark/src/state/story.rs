//! The state of one play-through that belongs to no single resource.

use super::Changes;
use crate::format::xrc::{Reference, Text};
use crate::tree::{Id, TreeId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Story {
    pub ticks: u64,
    /// The locations that stay in memory, the current one last.
    pub visits: Vec<TreeId>,
    /// Where the next tick will switch to.
    pub destination: Option<TreeId>,
    pub entry: Option<Entry>,
    /// Where to return from each open close-up, and whether the inventory was open there.
    pub close_ups: Vec<(TreeId, bool)>,
    /// The player's figure; there is none in a 2D location.
    pub player: Option<Id>,
    pub interactive: bool,
    /// The player clicked the scene while not in control.
    pub click_refused: bool,
    /// The game is over, and the next tick shows the main menu.
    pub ending: bool,
    /// The inventory items gained during play, by index, oldest first.
    pub acquired: Vec<u16>,
    /// The index of the inventory item in the player's hand.
    pub held: Option<u16>,
    /// What the player does in the next tick, when it is given by name and not by input.
    pub order: Option<Order>,
    pub talk: Talk,
    /// Shared, since it is large, seldom changes and every copy of the state would repeat it.
    pub diary: Arc<Diary>,
    /// What lasts of each tree that has been visited and unloaded. Shared for the same reason.
    pub stored: Arc<BTreeMap<TreeId, Arc<Changes>>>,
}

impl Default for Story {
    fn default() -> Self {
        Self {
            ticks: 0,
            visits: Vec::new(),
            destination: None,
            entry: None,
            close_ups: Vec::new(),
            player: None,
            interactive: true,
            click_refused: false,
            ending: false,
            acquired: Vec::new(),
            held: None,
            order: None,
            talk: Talk::default(),
            diary: Arc::default(),
            stored: Arc::default(),
        }
    }
}

impl Story {
    #[inline]
    pub fn location(&self) -> Option<TreeId> {
        self.visits.last().copied()
    }

    /// The trees that a world tick visits, in order.
    #[inline]
    pub fn ticked_trees(&self) -> impl Iterator<Item = TreeId> + use<> {
        let level = self.location().map(TreeId::level).filter(|&level| level != TreeId::GLOBAL);
        [self.location().map(|_| TreeId::GLOBAL), level, self.location()].into_iter().flatten()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Act {
        item: Id,
        hotspot: usize,
        action: i32,
    },
    Walk(glam::Vec3),
    /// The position of a choice among those on offer.
    Choose(usize),
}

/// Where the player appears in the next 3D location.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub bookmark: Reference,
    pub direction: i32,
}

/// Dialogs and speech.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Talk {
    pub dialog: Option<(Id, Stage)>,
    pub parked: Option<Parked>,
    /// The line that starts at the end of this tick, and whether its speaker moves.
    pub queued: Option<(Id, bool)>,
    pub speaking: Vec<Speaking>,
    /// The line that was started last, for as long as it plays.
    pub subtitle: Option<Id>,
    /// The subtitles setting as it was when no line was playing.
    pub subtitles_wanted: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Choosing(Vec<Choice>),
    /// The position in the reply's lines of the one that is queued or playing.
    Replying(Choice, usize),
}

/// A topic of a dialog and one of its replies, both by position.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub topic: usize,
    pub reply: usize,
}

/// A dialog that waits for a reply's follow-up script.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parked {
    pub dialog: Id,
    pub choice: Choice,
    pub script: Id,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Speaking {
    pub speech: Id,
    pub character: i32,
    pub elapsed_ms: u32,
    /// The anim whose face follows the words.
    pub lips_of: Option<Id>,
    /// What is left of the closing pause, once the sound has ended.
    pub pause_ms: Option<i32>,
}

/// Its text is kept in the game's code page, as the resources that it came from may be unloaded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Diary {
    pub pages: Vec<Text>,
    pub unread: bool,
    pub open_page: usize,
    pub videos: Vec<SeenVideo>,
    pub conversations: Vec<Conversation>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeenVideo {
    pub file: Text,
    pub title: Text,
    pub disc: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conversation {
    pub title: Text,
    pub chapter: i32,
    pub character: i32,
    pub character_name: Text,
    /// Each line's text and speaker.
    pub lines: Vec<(Text, i32)>,
}
