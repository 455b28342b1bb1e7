//! The FM driver's own envelopes, which move a note's pitch, level or timbre in four stages.

use crate::sound::tables::STAGE_STEPS;

const PRESENT: u8 = 0x80;
const FOLLOWS_WHEEL: u8 = 0x40;
const REPEATS: u8 = 0x20;
const RESTRIKES: u8 = 0x10;
const RANDOM: u8 = 0x80;
/// The factor that changes nothing.
pub const WHOLE: i32 = 31;

/// Scales by 32nds.
pub fn scale(value: i32, factor: i32) -> i32 {
    if factor == 0 { 0 } else { (value * (factor + 1)) >> 5 }
}

fn scale_signed(value: i32, factor: i32) -> i32 {
    match factor {
        WHOLE => value,
        _ if value.abs() > 63 => (factor * (value + 1)) >> 5,
        _ => scale(value.abs(), factor.abs()) * (value * factor).signum(),
    }
}

/// The time of a note or an envelope that ends by itself.
#[derive(Clone, Copy, Default)]
pub struct Lifetime(Option<i32>);

impl Lifetime {
    /// 0 is for ever.
    pub fn new(length: u8) -> Self {
        Self((length > 0).then_some(63 * i32::from(length)))
    }

    /// Takes off a step, and returns whether it is over.
    pub fn step(&mut self) -> bool {
        self.0 = self.0.map(|left| left - 17);
        self.0.is_some_and(|left| left <= 0)
    }
}

/// The driver's source of chance.
pub struct Noise(pub u8);

impl Noise {
    /// A part of a value, if the field that gave it asks for that.
    fn apply(&mut self, value: i32, field: u8) -> i32 {
        if field & RANDOM == 0 {
            return value;
        }
        self.0 = self.0 >> 1 ^ if self.0 & 1 == 0 { 0 } else { 0xB8 };
        (i32::from(self.0) * value) >> 8
    }
}

#[derive(Clone, Copy)]
pub struct Envelope {
    flags: u8,
    lifetime: Lifetime,
    /// The time and level of each stage. The third has no level: it holds.
    stages: [(u8, Option<u8>); 4],
    pub depth: i32,
    pub time_scale: i32,
    pub base: i32,
    greatest: i32,
    stage: usize,
    steps: i32,
    step: i32,
    from: i32,
    goal: i32,
    /// The amount and the depth from which the change was last worked out.
    last: (i32, i32),
    change: i32,
    is_over: bool,
}

/// What a step asks of the voice.
#[derive(Default)]
pub struct Outcome {
    pub change: Option<i32>,
    pub restrikes: bool,
}

impl Envelope {
    /// None if the instrument's nine bytes have no envelope.
    pub fn new(fields: &[u8], wheel: u8) -> Option<Self> {
        let &[flags, lifetime, time_1, level_1, time_2, level_2, time_3, time_4, level_4] = fields
        else {
            return None;
        };
        let mut envelope = Self {
            flags,
            lifetime: Lifetime::new(lifetime),
            stages: [
                (time_1, Some(level_1)),
                (time_2, Some(level_2)),
                (time_3, None),
                (time_4, Some(level_4)),
            ],
            depth: WHOLE,
            time_scale: WHOLE,
            base: 0,
            greatest: 0,
            stage: 0,
            steps: 1,
            step: 0,
            from: 0,
            goal: 0,
            last: (0, WHOLE),
            change: 0,
            is_over: false,
        };
        envelope.follow_wheel(wheel);
        (flags & PRESENT != 0).then_some(envelope)
    }

    pub fn target(&self) -> u8 {
        self.flags & 0x0F
    }

    pub fn follow_wheel(&mut self, wheel: u8) {
        if self.flags & FOLLOWS_WHEEL != 0 {
            self.depth = (wheel / 4).into();
        }
    }

    /// The target gets `base` and the change, which is `amount` to begin with.
    pub fn start(&mut self, greatest: i32, base: i32, amount: i32, noise: &mut Noise) {
        self.greatest = greatest;
        self.base = base;
        self.goal = amount;
        self.last.0 = amount;
        self.enter(0, noise);
    }

    fn enter(&mut self, stage: usize, noise: &mut Noise) {
        let (time, level) = self.stages[stage];
        let index = scale((time & 0x7F).into(), self.time_scale).clamp(0, 31);
        self.steps = noise.apply(STAGE_STEPS[index as usize].into(), time).max(1);
        self.stage = stage;
        self.step = 0;
        self.from = self.goal;
        if let Some(level) = level {
            let goal = scale_signed(self.greatest, i32::from(level & 0x7F) - WHOLE);
            self.goal = noise.apply(goal, level).clamp(-self.base, self.greatest - self.base);
        }
    }

    pub fn step(&mut self, noise: &mut Noise) -> Outcome {
        let mut outcome = Outcome::default();
        self.is_over = self.is_over || self.lifetime.step();
        if self.is_over {
            return outcome;
        }
        self.step += 1;
        let amount = self.from + (self.goal - self.from) * self.step / self.steps;
        if std::mem::replace(&mut self.last, (amount, self.depth)) != self.last {
            let change = scale_signed(amount, self.depth);
            outcome.change =
                (std::mem::replace(&mut self.change, change) != change).then_some(change);
        }
        match self.stage {
            _ if self.step < self.steps => {}
            0..3 => self.enter(self.stage + 1, noise),
            _ if self.flags & REPEATS != 0 => {
                self.enter(0, noise);
                outcome.restrikes = self.flags & RESTRIKES != 0;
            }
            _ => self.is_over = true,
        }
        outcome
    }
}
