//! What the engine's operations are handed: the game's data, the parts of its state, and the script
//! on whose behalf they act.

use crate::actor::{Actor, Cue, Stage};
use crate::controls::Controls;
use crate::corrections;
use crate::dialog::Dialog;
use crate::gfx::Scene;
use crate::host::Host;
use crate::resource::{self, Resources, Title, Version};
use crate::shelf::Shelf;
use crate::sound::Sound;
use crate::state::{Clock, State};
use crate::vm::scheduler;
use crate::vm::slots::{Code, Flags, Name, Slot};
use crate::vm::variables::{Address, var};
use crate::world::World;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use std::fmt::Arguments;
use wayfarer_core::game::{Fault, FaultKind};

/// The instructions that all scripts together may run in one tick. Slow ones count as many.
const TICK_ALLOWANCE: u32 = 1_000_000;

/// The instruction that is being carried out.
#[derive(Clone, Copy)]
pub struct Running {
    pub slot: usize,
    pub code: Code,
    pub start: u32,
    /// The slice ends after it.
    pub is_over: bool,
}

/// Why no more instructions run in this tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Restart,
    Quit,
    Breakpoint,
}

/// It lasts for one tick, or one console command.
pub struct Context<'a> {
    pub data: &'a Resources,
    pub world: &'a mut World,
    pub sound: &'a mut Sound,
    pub controls: &'a mut Controls,
    pub shelf: &'a mut Shelf,
    pub dialog: &'a mut Option<Dialog>,
    pub clock: &'a mut Clock,
    pub host: &'a mut Host,
    random: &'a mut Xoshiro256PlusPlus,
    pub running: Option<Running>,
    /// How many slices are under way, one inside the other.
    pub depth: u8,
    pub allowance: u32,
    pub ending: Option<Ending>,
}

impl<'a> Context<'a> {
    pub fn new(data: &'a Resources, state: &'a mut State, host: &'a mut Host) -> Self {
        let State { world, sound, controls, shelf, dialog, clock, random, .. } = state;
        Self {
            data,
            world,
            sound,
            controls,
            shelf,
            dialog,
            clock,
            host,
            random,
            running: None,
            depth: 0,
            allowance: TICK_ALLOWANCE,
            ending: None,
        }
    }

    #[inline]
    pub fn version(&self) -> Version {
        self.data.edition.version
    }

    pub fn is(&self, title: Title) -> bool {
        self.data.edition.is(title)
    }

    /// One of the engine's own variables.
    #[inline]
    pub fn get(&self, variable: u16) -> i32 {
        self.world.variables.get(variable)
    }

    #[inline]
    pub fn set(&mut self, variable: u16, value: i32) {
        self.world.variables.set(variable, value);
    }

    /// Any variable, as a script names it.
    #[inline]
    pub fn read(&mut self, word: u16) -> i32 {
        let value = match Address::of(word) {
            Address::Global(number) => self.world.variables.global(number),
            Address::Bit(number) => self.world.variables.bit(number),
            Address::Local(number) => match self.slot_mut() {
                Some(slot) => slot.locals.get(usize::from(number)).copied(),
                None => Some(0),
            },
        };
        value.unwrap_or_else(|| self.no_variable(word))
    }

    #[inline]
    pub fn write(&mut self, word: u16, value: i32) {
        let written = match Address::of(word) {
            Address::Global(var::SUBTITLES) if self.scripts_choose_subtitles() => {
                self.host.choose_subtitles(value == 0);
                self.world.variables.set_global(var::SUBTITLES, (value != 0).into())
            }
            Address::Global(number) => self.world.variables.set_global(number, value),
            Address::Bit(number) => self.world.variables.set_bit(number, value),
            Address::Local(number) => match self.slot_mut() {
                Some(slot) => slot.locals.get_mut(usize::from(number)).map(|local| *local = value),
                None => Some(()),
            },
        };
        if written.is_none() {
            self.no_variable(word);
        }
    }

    /// Whether a variable stands for the player's choice of subtitles.
    pub fn scripts_choose_subtitles(&self) -> bool {
        self.version() == Version::V5 || self.is(Title::Loom)
    }

    #[cold]
    fn no_variable(&mut self, word: u16) -> i32 {
        self.invalid(format_args!("there is no {}", Address::of(word)));
        0
    }

    #[inline]
    pub fn push(&mut self, value: i32) {
        if !self.world.stack.push(value) {
            self.invalid(format_args!("the stack is full"));
        }
    }

    #[inline]
    pub fn pop(&mut self) -> i32 {
        self.world.stack.pop().unwrap_or_else(|| {
            self.invalid(format_args!("the stack is empty"));
            0
        })
    }

    /// The running script's slot, unless it has been stopped.
    #[inline]
    pub fn slot_mut(&mut self) -> Option<&mut Slot> {
        self.world.slots.get_mut(self.running?.slot).filter(|slot| slot.in_slice)
    }

    #[inline]
    pub fn set_position(&mut self, position: usize) {
        if let Some(slot) = self.slot_mut() {
            slot.position = position.try_into().unwrap_or(u32::MAX);
        }
    }

    #[inline]
    pub fn jump(&mut self, target: usize) {
        let target = corrections::jump_target(self, target);
        self.set_position(target);
    }

    /// The running script yields after this instruction.
    pub fn end_slice(&mut self) {
        if let Some(running) = &mut self.running {
            running.is_over = true;
        }
    }

    /// Ends every slice, and starts no more in this tick.
    pub fn end_tick(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
        self.allowance = 0;
    }

    /// Counts slow work as so many instructions.
    pub fn spend(&mut self, instructions: u32) {
        self.allowance = self.allowance.saturating_sub(instructions);
    }

    /// Both ends included; `first` if there is nothing between them.
    pub fn random(&mut self, first: i32, last: i32) -> i32 {
        self.random.random_range(first..=last.max(first))
    }

    pub fn scene(&self) -> Scene<'a> {
        Scene::new(self.data, self.world.room.data.into(), self.get(var::LIGHTS))
    }

    pub fn room(&self) -> Option<&'a resource::Room> {
        self.data.room(self.world.room.data.into())
    }

    /// Does something to an actor, and then starts or stops the scripts that this calls for.
    /// Shipped scripts name actors that do not exist: then nothing happens.
    pub fn with_actor<T>(
        &mut self,
        number: i32,
        action: impl FnOnce(&mut Actor, Stage) -> T,
    ) -> Option<T> {
        let World { actors, boxes, objects, room, .. } = &mut *self.world;
        let Some(actor) = actors.get_mut(number) else {
            self.invalid(format_args!("there is no actor {number}"));
            return None;
        };
        let stage = Stage { data: self.data, room: room.number, boxes, classes: objects.classes() };
        let result = action(actor, stage);
        for cue in actor.take_cues() {
            match cue {
                Cue::WalkScript { script, facing } => {
                    let arguments = [number, 1, facing];
                    scheduler::start_script(self, script.into(), Flags::UNFREEZABLE, &arguments);
                }
                Cue::StopScript(script) => scheduler::stop(self, Name::Script(script.into())),
                Cue::Sound(sound) => self.sound.start(sound.into()),
            }
        }
        Some(result)
    }

    /// Reports something that a script should not have done.
    pub fn invalid(&mut self, text: Arguments) {
        self.report(FaultKind::Script, text);
    }

    pub fn missing(&mut self, text: Arguments) {
        self.report(FaultKind::Missing, text);
    }

    #[cold]
    pub fn report(&mut self, kind: FaultKind, text: Arguments) {
        self.spend(100);
        let place = self.running.map(|it| format!("{} at {:#06x}", it.code, it.start));
        self.host.faults.record(Fault::new(kind, place.unwrap_or_default(), text));
    }
}
