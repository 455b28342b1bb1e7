//! What the player carries, and what the diary gains.

use super::{View, World};
use crate::format::xrc::{self, action};
use crate::state::{SeenVideo, Video};
use crate::tree::{Fmv, Item, Knowledge};
use std::sync::Arc;

impl<'d: 's, 's> View<'d, 's> {
    /// Every inventory item in file order, starting with the four that are icons.
    pub fn inventory_items(self) -> impl Iterator<Item = Item<'d>> + use<'d> {
        let set = self.global().and_then(|global| global.inventory());
        set.into_iter()
            .flat_map(|set| set.children::<xrc::Item>())
            .filter(|item| item.is_inventory())
    }

    pub fn inventory_item(self, index: impl TryInto<u16>) -> Option<Item<'d>> {
        self.global()?.inventory()?.child(index)
    }

    /// What the player owns: first what was owned from the start, then the rest as it was gained.
    pub fn possessions(self) -> Vec<Item<'d>> {
        let objects = self.inventory_items().skip(action::FIRST_ITEM as usize);
        let mut owned: Vec<_> = objects.filter(|item| self.get(*item).enabled).collect();
        owned.sort_by_key(|item| {
            self.state.story.acquired.iter().position(|&index| index == item.index)
        });
        owned
    }

    pub fn has_diary(self) -> bool {
        self.inventory_items().any(|item| item.name == b"Diary" && self.get(item).enabled)
    }
}

impl<'d> World<'d> {
    pub(super) fn note_possession(&mut self, item: Item<'d>, owned: bool) {
        let story = &mut self.state.story;
        if !owned {
            story.acquired.retain(|&index| index != item.index);
            story.held.take_if(|held| *held == item.index);
        } else if !story.acquired.contains(&item.index) {
            story.acquired.push(item.index);
        }
    }

    pub(super) fn add_diary_page(&mut self, page: Knowledge<'d>) {
        if std::mem::replace(&mut self.edit(page).boolean, true) {
            return;
        }
        let diary = Arc::make_mut(&mut self.state.story.diary);
        diary.pages.push(page.name.clone());
        diary.unread = true;
        if self.view().has_diary() {
            self.state.ui.new_page_ms = Some(0);
        }
    }

    /// Notes a video in the diary, and has it start with the next tick.
    pub(super) fn show_video(&mut self, video: Fmv<'d>) {
        self.fast_forward = false;
        self.cut_blends();
        let xrc::Fmv { file, add_to_diary, disc } = video.data.clone();
        if add_to_diary && self.state.story.diary.videos.iter().all(|seen| seen.file != file) {
            let seen = SeenVideo { file: file.clone(), title: video.name.clone(), disc };
            Arc::make_mut(&mut self.state.story.diary).videos.push(seen);
        }
        self.state.ui.video = Some(Video { file, time_ms: None });
    }
}
