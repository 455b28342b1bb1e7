//! The state behind the kernel calls, and what becomes of each part as the game goes on.

use super::call::{Args, Call, Random};
use super::clock::Clock;
use super::disk::Disk;
use super::input::Input;
use super::messages::MessageCursor;
use super::parser::Parsing;
use super::saving::Catalogue;
use crate::data::Data;
use crate::faults::Reporter;
use crate::gfx::Screen;
use crate::sound::Sound;
use crate::vm::{Callers, Heap, Value};
use serde::{Deserialize, Serialize};
use wayfarer_core::game::Request;

/// All of a game's state that is not the machine's.
#[derive(Clone, Serialize, Deserialize)]
pub struct Parts {
    pub input: Input,
    pub clock: Clock,
    pub random: Random,
    pub services: Services,
    pub screen: Screen,
    pub restarted: u8,
}

/// The state of the calls for files, saves, messages, the parser and sound.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Services {
    pub disk: Disk,
    pub catalogue: Catalogue,
    pub parsing: Parsing,
    pub sound: Sound,
    pub(super) messages: MessageCursor,
    /// What MemorySegment keeps across a restart or a restore.
    pub(super) segment: Vec<u8>,
    /// GetSaveDir's block, once a script has asked for it.
    pub(super) save_folder: Value,
}

/// What the interpreter adds to the parts to make a [`Call`].
pub struct Context<'a> {
    pub args: Args<'a>,
    pub acc: Value,
    pub data: &'a Data,
    pub heap: &'a mut Heap,
    pub requests: &'a mut Vec<Request>,
    pub faults: Reporter<'a>,
    pub callers: Callers<'a>,
}

const RESTARTED: u8 = 1;
const RESTORED: u8 = 2;

impl Parts {
    pub fn new(data: &Data, seed: u64) -> Self {
        Self {
            input: Input::default(),
            clock: Clock::default(),
            random: Random::new(seed),
            services: Services::default(),
            screen: Screen::new(&data.graphics),
            restarted: 0,
        }
    }

    #[inline(always)]
    pub fn call<'a>(&'a mut self, context: Context<'a>) -> Call<'a> {
        let Context { args, acc, data, heap, requests, faults, callers } = context;
        Call {
            args,
            acc,
            data,
            heap,
            requests,
            faults,
            callers,
            input: &mut self.input,
            clock: &mut self.clock,
            random: &mut self.random,
            services: &mut self.services,
            screen: &mut self.screen,
            restarted: &mut self.restarted,
        }
    }

    /// Lets a sixtieth of a second pass, before scripts run.
    pub fn tick(&mut self, data: &Data, heap: &Heap) {
        self.clock.tick();
        self.input.tick();
        self.screen.tick(self.clock.now());
        self.services.sound.tick(&data.sounds, heap, self.screen.menus.is_open());
    }

    /// Adds every pointer that the parts hold.
    pub fn roots(&self, roots: &mut Vec<Value>) {
        roots.push(self.services.save_folder);
        roots.extend(self.screen.menus.pointers());
        self.services.parsing.roots(roots);
        roots.extend(self.services.sound.playlist.entries().iter().map(|entry| entry.owner));
    }

    /// Forgets all that belonged to the heap, which RestartGame has replaced.
    pub fn restart(&mut self, _data: &Data) {
        self.restarted = RESTARTED;
        self.abandon_calls();
        self.clock.restart();
        self.screen.restart();
        self.services.sound.restart();
        self.services.save_folder = Value::NULL;
        self.services.parsing = Parsing::default();
    }

    /// Takes from one of the game's own saves what belongs with that save's heap.
    pub fn restore(&mut self, _data: &Data, saved: Self) {
        self.restarted = RESTORED;
        self.abandon_calls();
        self.input.clear();
        self.clock.restore(&saved.clock);
        self.screen.restore(&saved.screen);
        self.services.save_folder = saved.services.save_folder;
        self.services.sound.restore(saved.services.sound);
        self.services.parsing = saved.services.parsing.restored();
    }

    fn abandon_calls(&mut self) {
        self.input.set_deaf(false);
        self.services.disk.close_all();
        self.services.catalogue.abandon_request();
        self.services.messages = MessageCursor::default();
    }
}
