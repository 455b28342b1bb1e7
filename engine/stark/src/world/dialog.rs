//! Conversations: which replies are offered, and what follows a choice.

use super::{Occasion, View, World};
use crate::format::xrc::{self, Reply, Topic};
use crate::state::{Caller, Choice, Conversation, Parked, Stage};
use crate::tree::{Dialog, Item, Knowledge, Script, Speech};
use std::sync::Arc;

fn reply_of<'d>(dialog: Dialog<'d>, choice: Choice) -> Option<&'d Reply> {
    dialog.data.topics.get(choice.topic)?.replies.get(choice.reply)
}

/// The position of the one reply that a topic could offer, given how many are used up.
fn next_reply(topic: &Topic, used: usize, chapter: i32) -> Option<usize> {
    let (chapter, chapters) = (chapter.cast_unsigned(), |at: usize| topic.replies[at].chapters());
    let current = (used..topic.replies.len()).find(|&reply| chapters(reply).end >= chapter);
    let repeated = topic.replies.len().checked_sub(1).filter(|_| !topic.drop_when_used_up);
    let reply = current.or(repeated)?;
    chapters(reply).contains(&chapter).then_some(reply)
}

impl<'d: 's, 's> View<'d, 's> {
    /// The choices that the player has now; none unless a dialog is waiting for one.
    #[inline]
    pub fn choices(self) -> &'s [Choice] {
        match &self.state.story.talk.dialog {
            Some((_, Stage::Choosing(choices))) => choices,
            _ => &[],
        }
    }

    /// The text that stands for one of the present choices.
    pub fn caption(self, choice: Choice) -> &'d [u8] {
        self.caption_line(choice).map_or(b"No Caption", |speech| &speech.data.text)
    }

    pub fn caption_line(self, choice: Choice) -> Option<Speech<'d>> {
        let dialog: Dialog = self.find(self.state.story.talk.dialog.as_ref()?.0)?;
        self.library.peek(dialog.node, reply_of(dialog, choice)?.lines().first()?)?.typed()
    }
}

impl<'d> World<'d> {
    pub fn start_dialog(&mut self, dialog: Dialog<'d>) {
        self.abandon_dialog();
        self.set_interactive(false);
        self.open_log_entry(dialog);
        let choices = self.gather_choices(dialog);
        let count = choices.len();
        self.state.story.talk.dialog = Some((dialog.id(), Stage::Choosing(choices)));
        match count {
            0 => {
                self.library.out_of_context(dialog.node, "it has nothing to offer; ended it");
                self.end_dialog();
            }
            1 => self.choose(0),
            _ => {}
        }
    }

    /// Drops the running dialog and the queued line. Control is not given back.
    pub(super) fn abandon_dialog(&mut self) {
        let talk = &mut self.state.story.talk;
        (talk.dialog, talk.queued) = (None, None);
        self.state.ui.options = Default::default();
    }

    fn end_dialog(&mut self) {
        self.abandon_dialog();
        self.set_interactive(true);
    }

    fn gather_choices(&mut self, dialog: Dialog<'d>) -> Vec<Choice> {
        let mut choices = Vec::new();
        for (number, topic) in dialog.data.topics.iter().enumerate() {
            let used = self.get(dialog).used.get(number).copied().unwrap_or(0);
            if let Some(reply) = next_reply(topic, used as usize, self.view().chapter())
                && self.condition_holds(dialog, &topic.replies[reply])
            {
                choices.push(Choice { topic: number, reply });
            }
        }
        let is_last_resort = |choice: &Choice| {
            reply_of(dialog, *choice).is_some_and(|it| it.condition == Reply::IF_NOTHING_ELSE)
        };
        if let Some(position) =
            choices.iter().position(is_last_resort).filter(|_| choices.len() > 1)
        {
            choices.remove(position);
        }
        choices
    }

    fn condition_holds(&mut self, dialog: Dialog<'d>, reply: &Reply) -> bool {
        let holds = match reply.condition {
            Reply::IF_ITEM_ENABLED => self
                .resolve(dialog.node, &reply.subject)
                .is_some_and(|item: Item| self.get(item).enabled),
            Reply::IF_KNOWLEDGE
            | Reply::IF_KNOWLEDGE_ALTERNATE
            | Reply::IF_KNOWLEDGE_AFTER_SCRIPT => {
                if reply.condition == Reply::IF_KNOWLEDGE_AFTER_SCRIPT
                    && let Some(script) = self.resolve(dialog.node, &reply.condition_script)
                {
                    self.offer(script, Occasion::Dialog);
                }
                self.resolve(dialog.node, &reply.subject)
                    .is_some_and(|flag: Knowledge| self.get(flag).boolean)
            }
            _ => return true,
        };
        holds != reply.negate
    }

    /// Takes the choice in this position of those on offer.
    pub fn choose(&mut self, position: usize) {
        let Some(&choice) = self.view().choices().get(position) else { return };
        let dialog = self.state.story.talk.dialog.as_ref().and_then(|(id, _)| self.find(*id));
        let Some((dialog, reply)) =
            dialog.and_then(|dialog| Some((dialog, reply_of(dialog, choice)?)))
        else {
            return self.end_dialog();
        };
        let used = &mut self.edit(dialog).used;
        used.resize(used.len().max(choice.topic + 1), 0);
        used[choice.topic] = choice.reply as u32 + 1;
        self.state.ui.options = Default::default();
        let first = usize::from(!reply.speak_caption);
        // Should replies without a line lead to one another for ever, each tick takes a few.
        self.state.story.talk.dialog =
            Some((dialog.id(), Stage::Replying(choice, reply.lines().len())));
        self.nested(dialog.node, |world| world.speak_from(dialog, choice, first));
    }

    /// Takes up a reply at one of its lines, which the log has already.
    pub fn repeat_line(&mut self, dialog: Dialog<'d>, choice: Choice, position: usize) {
        self.set_interactive(false);
        let line = reply_of(dialog, choice).and_then(|reply| reply.lines().get(position));
        let line = line.and_then(|line| self.library.peek(dialog.node, line));
        let talk = &mut self.state.story.talk;
        talk.dialog = Some((dialog.id(), Stage::Replying(choice, position)));
        talk.queued = line.map(|line| (line.id(), true));
    }

    /// Queues a reply's next line at or after a position, or goes on to what follows the reply.
    fn speak_from(&mut self, dialog: Dialog<'d>, choice: Choice, from: usize) {
        let Some(reply) = reply_of(dialog, choice) else { return self.end_dialog() };
        for (position, line) in reply.lines().iter().enumerate().skip(from) {
            if let Some(speech) = self.resolve_any::<xrc::Speech>(dialog.node, line) {
                let diary = Arc::make_mut(&mut self.state.story.diary);
                if let Some(conversation) = diary.conversations.last_mut() {
                    conversation.lines.push((speech.data.text.clone(), speech.data.character));
                }
                let talk = &mut self.state.story.talk;
                talk.dialog = Some((dialog.id(), Stage::Replying(choice, position)));
                return talk.queued = Some((speech.id(), true));
            }
        }
        let follow_up: Option<Script> = self.resolve_any(dialog.node, &reply.next_script);
        match follow_up {
            Some(script) if self.view().may_run(script, Occasion::Dialog) => {
                self.abandon_dialog();
                self.release_parked_dialog();
                self.state.story.talk.parked =
                    Some(Parked { dialog: dialog.id(), choice, script: script.id() });
                self.edit(script).callers.push(Caller::Dialog);
                self.offer(script, Occasion::Dialog);
            }
            Some(script) => {
                self.library.out_of_context(script.node, "a dialog needs it, but it cannot start");
                self.go_to_next_dialog(dialog, reply);
            }
            None => self.go_to_next_dialog(dialog, reply),
        }
    }

    /// Goes on with the parked dialog, whose follow-up script has ended.
    pub(super) fn resume_dialog(&mut self) {
        let Some(parked) = self.state.story.talk.parked.take() else { return };
        match self
            .find(parked.dialog)
            .and_then(|dialog| Some((dialog, reply_of(dialog, parked.choice)?)))
        {
            Some((dialog, reply)) => self.go_to_next_dialog(dialog, reply),
            None => self.end_dialog(),
        }
    }

    fn release_parked_dialog(&mut self) {
        let parked = self.state.story.talk.parked.take();
        if let Some(script) = self.find::<xrc::Script>(parked.map(|parked| parked.script)) {
            self.edit(script).callers.retain(|caller| *caller != Caller::Dialog);
        }
    }

    fn go_to_next_dialog(&mut self, dialog: Dialog<'d>, reply: &Reply) {
        match dialog.parent().and_then(|parent| parent.child(reply.next_dialog)) {
            Some(next) => self.start_dialog(next),
            None => {
                if reply.next_dialog >= 0 {
                    self.library.fault(
                        dialog.node,
                        format_args!(
                            "it leads to dialog {}, which does not exist",
                            reply.next_dialog
                        ),
                    );
                }
                self.end_dialog();
            }
        }
    }

    /// Moves a conversation on once its line has been spoken, and starts the queued line.
    #[inline]
    pub fn update_talk(&mut self) {
        let view = self.view();
        let talk = &view.state.story.talk;
        if let Some(Parked { script, .. }) = talk.parked {
            // Its script was aborted or left behind, and every later wait for a dialog would hang.
            let goes_on = view.find::<xrc::Script>(script).is_some_and(|it| {
                view.get(it).callers.contains(&Caller::Dialog) && view.is_active(it)
            }) && view.state.story.ticked_trees().any(|tree| tree == script.tree);
            if !goes_on {
                self.release_parked_dialog();
            }
        }
        let talk = &self.state.story.talk;
        if let (Some((id, Stage::Replying(choice, position))), None) = (&talk.dialog, talk.queued) {
            let (choice, position) = (*choice, *position);
            let Some(dialog) = self.find::<xrc::Dialog>(*id) else { return self.end_dialog() };
            let line = reply_of(dialog, choice)
                .and_then(|reply| self.library.peek(dialog.node, reply.lines().get(position)?));
            if line.is_none_or(|line| !self.view().is_speaking(line.id())) {
                self.speak_from(dialog, choice, position.saturating_add(1));
            }
        }
        self.start_queued_speech();
    }

    fn open_log_entry(&mut self, dialog: Dialog<'d>) {
        let title = dialog.parent().map(|parent| parent.name.clone()).unwrap_or_default();
        if self.state.story.diary.conversations.last().is_none_or(|newest| newest.title != title) {
            let (chapter, character) = (self.view().chapter(), dialog.data.character);
            let character_name = self.view().character_name(character).to_vec();
            let conversation =
                Conversation { title, chapter, character, character_name, lines: Vec::new() };
            Arc::make_mut(&mut self.state.story.diary).conversations.push(conversation);
        }
    }
}
