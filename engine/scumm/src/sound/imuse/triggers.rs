//! Commands that wait for a tune to pass a marker.

use super::Command;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

const MOST_QUEUED: usize = 63;
const MOST_TRIGGERS: usize = 16;

/// A sound, and one of its markers.
pub type Moment = (i32, i32);

/// One queue of triggers, each followed by its commands. Only the first can fire.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Queue {
    entries: VecDeque<Entry>,
    /// The trigger to which commands are still being added.
    open: Option<Moment>,
    /// Of closed triggers.
    pub count: i32,
}

#[derive(Clone, Serialize, Deserialize)]
enum Entry {
    Trigger(Moment),
    Command(Command),
}

impl Queue {
    /// This and the next two return whether they could.
    pub fn add_trigger(&mut self, moment: Moment) -> bool {
        let has_room = self.entries.len() < MOST_QUEUED;
        if has_room {
            self.entries.push_back(Entry::Trigger(moment));
            self.open = Some(moment);
        }
        has_room
    }

    pub fn add_command(&mut self, command: Command) -> bool {
        let is_possible = (1..MOST_QUEUED).contains(&self.entries.len());
        if is_possible {
            self.entries.push_back(Entry::Command(command.map(|value| value & 0xFFFF)));
        }
        is_possible
    }

    pub fn close(&mut self) -> bool {
        let is_possible = !self.entries.is_empty();
        if is_possible {
            self.open = None;
            self.count = self.count.wrapping_add(1);
        }
        is_possible
    }

    pub fn first(&self) -> Option<Moment> {
        match self.entries.front()? {
            Entry::Trigger(moment) => Some(*moment),
            Entry::Command(_) => None,
        }
    }

    /// Removes the first trigger if its moment has come, and returns whether it had.
    pub fn fire(&mut self, moment: Moment) -> bool {
        let fires = self.first() == Some(moment) && self.open != Some(moment);
        if fires {
            self.entries.pop_front();
            self.count = self.count.wrapping_sub(1);
        }
        fires
    }

    /// Removes the next command of the trigger that has fired.
    pub fn take_command(&mut self) -> Option<Command> {
        let &Entry::Command(command) = self.entries.front()? else { return None };
        self.entries.pop_front();
        Some(command)
    }

    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Command(command) => Some(command),
            Entry::Trigger(_) => None,
        })
    }
}

/// Sam & Max's triggers, of which any can fire.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Triggers {
    places: [Option<Trigger>; MOST_TRIGGERS],
    made: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Trigger {
    pub moment: Moment,
    pub command: Box<Command>,
    ordinal: u32,
}

impl Trigger {
    /// -1 stands for any sound or any marker.
    fn matches(&self, (sound, marker): Moment) -> bool {
        [-1, self.moment.0].contains(&sound) && [-1, self.moment.1].contains(&marker)
    }
}

impl Triggers {
    pub fn iter(&self) -> impl Iterator<Item = &Trigger> {
        self.places.iter().flatten()
    }

    pub fn set(&mut self, moment: Moment, command: Command) {
        let is_same = |old: &Trigger| old.moment == moment && old.command[0] == command[0];
        let usable = self.places.iter().position(|place| place.as_ref().is_none_or(is_same));
        let age = |&at: &usize| self.places[at].as_ref().map(|old| old.ordinal);
        let place = usable.or_else(|| (0..MOST_TRIGGERS).min_by_key(age)).unwrap_or(0);
        self.made = self.made.wrapping_add(1);
        self.places[place] =
            Some(Trigger { moment, command: Box::new(command), ordinal: self.made });
    }

    pub fn count(&self, moment: Moment) -> usize {
        self.iter().filter(|trigger| trigger.matches(moment)).count()
    }

    /// Removes the first that matches.
    pub fn take(&mut self, moment: Moment) -> Option<Command> {
        let taken = self.places.iter_mut().find_map(|it| it.take_if(|it| it.matches(moment)));
        taken.map(|trigger| *trigger.command)
    }

    /// Removes all that match, and returns their commands.
    pub fn take_all(&mut self, moment: Moment) -> Vec<Command> {
        std::iter::from_fn(|| self.take(moment)).collect()
    }
}
