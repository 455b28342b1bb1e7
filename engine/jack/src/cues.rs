//! Where generation 2 keeps its cues, and which of its animations belongs to each moment of play.
//! The ids and frame numbers are the findings of the web remake by Mwyann (ydkjs).

use super::format::header::kind;
use super::question::Question;
use super::rules;
use super::state::{Phase, Seat, State, Tick, ticks};
use wayfarer_core::game::TICK_MS;

/// The stems of the archives that only this game has.
pub const ARCHIVES: [&str; 12] = [
    "GameTmpl", "QNumbers", "JackArt", "JackSnd1", "ShortVar", "Gibber", "DisOrDat", "JAttack1",
    "JAttack2", "R1WrapUp", "FiberSnd", "Comrcial",
];

/// The stem of the archive that holds a cue slot such as `c08`.
pub fn archive_of_slot(slot: &str) -> &'static str {
    match slot.as_bytes() {
        b"j18" | b"j19" => "Grooves/Groove01",
        [b'a', ..] => "Intro1",
        [b'b', ..] => "DDSnd",
        [b'd', ..] => "Gibber",
        [b'e', ..] => "JAttack1",
        [b'f', ..] => "R1WrapUp",
        [b'g' | b'k', ..] => "EndGame",
        [b'h', ..] => "Title",
        [b'i', ..] => "FiberSnd",
        [b'l', ..] => "Credits",
        [b'o', ..] => "CCCRsrc",
        [b'p', ..] => "DDGameSd",
        _ => "JackSnd1",
    }
}

/// The stem of the archive that holds an animation.
pub fn archive_of_art(id: i32) -> &'static str {
    match id {
        ..0 => "QNumbers",
        8100..=8102 | 8400..=8403 => "Title",
        3100 | 8200..=8202 => "R1WrapUp",
        8018 => "10Timer",
        8021 => "30Timer",
        12900..=13000 => "Gibber",
        14690 => "DDBumper",
        14000..=14999 => "DisOrDat",
        15000 | 19001 => "JAttack2",
        16000 => "EndGame",
        19000 | 20000 | 21000 => "ShortVar",
        _ => "JackArt",
    }
}

/// The frames of an animation that play from a first one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sequence {
    pub id: i32,
    pub first: u16,
    pub loops: bool,
}

/// A sequence and the moment when it began.
pub type Cue = (Sequence, Tick);

const fn once(id: i32, first: u16) -> Sequence {
    Sequence { id, first, loops: false }
}

const fn looped(id: i32, first: u16) -> Sequence {
    Sequence { id, first, loops: true }
}

/// The sequences of a card, which play one after another.
pub fn card(state: &State, question: Option<&Question>) -> Vec<Sequence> {
    let progress = &state.progress;
    let variant = i32::from(progress.variant);
    let players = state.last_seat.index();
    match (state.phase, question.map(|question| question.header.kind)) {
        (Phase::Opening, _) => {
            let id = 8400 + (state.career.games % 4) as i32;
            vec![once(id, 1), once(id, 2)]
        }
        (Phase::Round, _) if progress.round_two => {
            let scores: &[u16] = [&[1][..], &[16, 71], &[131, 183, 235]][players];
            scores.iter().map(|&first| once(3100, first)).chain([once(8199 + variant, 1)]).collect()
        }
        (Phase::Round, _) => vec![once(8099 + variant, 1)],
        (Phase::Number, _) => vec![once(-(1000 * variant + 10 * i32::from(progress.number)), 1)],
        (Phase::Bumper, Some(kind::GIBBERISH)) => {
            [1, 26].map(|first| once(gibberish_opening(state), first)).into()
        }
        (Phase::Bumper, Some(kind::DIS_OR_DAT)) => vec![once(14690, 3)],
        (Phase::Bumper, _) => vec![once(19001, 36)],
        (Phase::Title, Some(kind::JACK_ATTACK)) => vec![once(15000, 204)],
        (Phase::Title, Some(kind::DIS_OR_DAT)) => vec![once(14000, 22)],
        (Phase::Title, Some(kind::GIBBERISH)) => vec![once(13000, 22), once(13000, 50)],
        (Phase::Title, Some(_)) => {
            let id = match question.map_or(0, |question| rules::value(state, question)) / 1000 {
                thousands @ (1 | 2) => 11000 + 20 * (thousands - 1),
                thousands => 11000 + 10 * thousands,
            };
            vec![once(id, 1), once(id, 15)]
        }
        (Phase::Rules, Some(kind::GIBBERISH)) => vec![once(13000, 64)],
        (Phase::Rules, Some(kind::DIS_OR_DAT)) => vec![once(14000, 41)],
        (Phase::Rules, _) => [165, 250, 328].map(|first| once(19001, first)).into(),
        _ => Vec::new(),
    }
}

fn gibberish_opening(state: &State) -> i32 {
    [12910, 12920, 12940, 12930][usize::from(state.progress.variant.clamp(1, 4)) - 1]
}

/// What lies behind the scene.
pub fn backdrop(state: &State, question: Option<&Question>) -> Option<Sequence> {
    match state.phase {
        Phase::Category | Phase::Picked => {
            let round = i32::from(state.progress.round_two);
            Some(once(10000 + if state.progress.plan.is_empty() { 2 } else { round }, 8))
        }
        Phase::Results => Some(looped(16000, 206)),
        Phase::Number | Phase::Bumper => None,
        _ => question?.is_gibberish().then(|| once(gibberish_opening(state), 51)),
    }
}

// In each list below, the scene is the install's if it has the first sequence.

pub fn category(state: &State) -> Vec<Cue> {
    if state.phase == Phase::Picked {
        return vec![(once(10000, 107 + 5 * u16::from(state.progress.picked)), state.since)];
    }
    let keys = [56, 73, 90].map(|first| looped(10000, first));
    let list = [52, 27, 36].map(|first| once(10000, first));
    list.into_iter().chain(keys).map(|sequence| (sequence, state.since)).collect()
}

pub fn choices(state: &State, question: &Question, is_hidden: bool) -> Vec<Cue> {
    let ask = &state.ask;
    let at = |first, since| (once(12000, first), since);
    let mut cues = vec![at(23, ask.shown_at), at(10, ask.shown_at)];
    if is_hidden {
        cues[0] = at(32, ask.choices_at.unwrap_or(state.since));
    }
    let is_over = matches!(state.phase, Phase::Right | Phase::Reveal);
    for (index, appears) in ask.choices_at.into_iter().flat_map(|at| (0..4).map(move |i| (i, at))) {
        let is_right = index + 1 == u16::from(question.header.answer);
        cues.push(match ask.removed_at[usize::from(index)] {
            Some(since) => at(159 + 5 * index, since),
            None if is_over && is_right => at(143 + 4 * index, state.since),
            None => at(37 + 17 * index, appears),
        });
    }
    if is_over && ask.choices_at.is_none() {
        cues.push(at(179, state.since));
    }
    cues
}

pub fn gibberish(state: &State) -> Vec<Cue> {
    let ask = &state.ask;
    let at = |first, since| (once(13000, first), since);
    let mut cues = vec![at(85, ask.shown_at), at(22, 0)];
    cues.extend([93, 98, 103].iter().zip(&ask.clues_at).map(|(&first, &since)| at(first, since)));
    cues.push(match state.phase {
        Phase::Reading => (once(12905, 5), ask.shown_at),
        Phase::Open => (looped(12905, 25), state.since),
        _ => (once(12905, 18), state.since),
    });
    let box_frame = match state.phase {
        Phase::Typing => Some(108),
        Phase::Wrong => Some(135),
        Phase::Right => Some(144),
        Phase::Reveal => Some(151),
        _ => None,
    };
    cues.extend(box_frame.map(|first| at(first, state.since)));
    cues
}

pub fn sort(state: &State, question: &Question) -> Vec<Cue> {
    let at = |first, since| (once(14000, first), since);
    let total = state.sort.total;
    if state.phase == Phase::Sorted {
        return vec![at(if total < 0 { 904 } else { 882 }, state.since), at(9, 0)];
    }
    let last = state.sort.last;
    let since = last.map_or(state.since, |(.., since)| since);
    let mut cues = vec![at(64, since), at(9, 0), at(41, 0), at(815, since)];
    let keys: &[(u8, u16, u16)] = if question.offers_both() {
        &[(1, 112, 177), (2, 201, 265), (3, 290, 353), (4, 376, 441)]
    } else {
        &[(1, 468, 535), (2, 559, 622), (4, 645, 709)]
    };
    for &(key, enters, pressed) in keys {
        let is_pressed = last.is_some_and(|(last, ..)| last == key);
        let is_fresh = state.now.saturating_sub(since) < ticks(500);
        // The frame that is ready for a key lies twelve before the pressed one.
        cues.push(match last {
            None => at(enters, since),
            _ if is_pressed && is_fresh => at(pressed, since),
            _ => at(pressed - 12, since),
        });
    }
    cues
}

pub fn attack(state: &State, showing_since: Tick) -> Vec<Cue> {
    let at = |first, since| (once(15000, first), since);
    let place = |seat: Seat| {
        usize::from(state.buzzer(seat) != 'q') + usize::from(state.buzzer(seat) == 'p')
    };
    if state.phase == Phase::Hit {
        let hit = [75, 117, 159][place(state.seat)];
        return [444, 464, hit].map(|first| at(first, state.since)).into();
    }
    let mut cues = vec![at(241, state.since)];
    let position = rules::position(state) as u16;
    if position > 0 {
        let path = 7 * u16::from(state.attack.stage.min(6)) + (position - 1) % 7;
        let late = [0, 1, 3][usize::from(path >= 2) + usize::from(path >= 10)];
        cues.push(at(485 + 40 * path + late, showing_since));
    }
    for &seat in state.seats() {
        if let Some((..0, since)) = state.player(seat).change
            && state.now.saturating_sub(since) < ticks(1100)
        {
            cues.push(at([20, 38, 55][place(seat)], since));
        }
    }
    cues
}

pub fn results(state: &State) -> Vec<Cue> {
    let mut scores: Vec<i32> = state.seats().iter().map(|&s| state.player(s).score).collect();
    scores.sort_unstable_by(|a, b| b.cmp(a));
    let first = match scores[..] {
        [a, b] if a == b => 116,
        [_, _] => 109,
        [a, _, c] if a == c => 89,
        [a, b, _] if a == b => 80,
        [_, b, c] if b == c => 66,
        [_, _, _] => 50,
        _ => 128,
    };
    [first, 1].map(|first| (once(16000, first), state.since)).into()
}

/// A player's figure.
pub fn player(state: &State, seat: Seat) -> Cue {
    let (index, player) = (seat.index(), state.player(seat));
    if matches!(state.phase, Phase::Sorting | Phase::Sorted) {
        let verdict = if state.sort.total < 0 { 95 } else { 44 };
        let first = if state.phase == Phase::Sorted { verdict } else { 2 };
        return (once([14900, 14930, 14950][index], first), state.since);
    }
    // Entering, waiting, right and wrong.
    let plain = [[293, 322, 329, 355], [687, 716, 723, 749], [1094, 1123, 1130, 1157]];
    let armed = [[1, 56, 74, 100], [384, 440, 459, 485], [785, 843, 861, 887]];
    let screwed = [[293, 117, 124, 153], [687, 503, 510, 539], [1094, 906, 913, 944]];
    let is_up = state.seat == seat;
    let is_screwed = is_up && state.ask.screwer.is_some() && state.phase != Phase::Targeting;
    let [enters, waits, right, wrong] = (if is_screwed {
        screwed
    } else if player.has_screw {
        armed
    } else {
        plain
    })[index];
    let id = [3300, 3200, 3000][state.last_seat.index()];
    match state.phase {
        Phase::Answering if !is_up && state.ask.screwer == Some(seat) => {
            (once(id, [169, 557, 967][index]), state.since)
        }
        Phase::Answering | Phase::Targeting | Phase::Typing if is_up => {
            (looped(id, waits), state.since)
        }
        Phase::Right if is_up => (once(id, right), state.since),
        _ if player.out => (once(id, wrong), player.change.map_or(0, |(_, since)| since)),
        _ => (once(id, enters), state.ask.shown_at),
    }
}

/// The countdown's present digit. `ends` is when it reaches 0.
pub fn timer(state: &State, ends: Tick) -> Cue {
    const TEN: [u16; 11] = [246, 228, 210, 192, 174, 155, 136, 117, 99, 80, 60];
    const THIRTY: [u16; 31] = [
        658, 640, 622, 604, 586, 567, 548, 529, 511, 492, 472, 452, 432, 412, 391, 371, 351, 331,
        311, 291, 272, 252, 232, 212, 191, 171, 151, 129, 109, 90, 80,
    ];
    let (id, digits): (_, &[u16]) =
        if state.phase == Phase::Sorting { (8021, &THIRTY) } else { (8018, &TEN) };
    let seconds = (ends.saturating_sub(state.now) * Tick::from(TICK_MS)).div_ceil(1000);
    let seconds = seconds.min(digits.len() as Tick - 1);
    (once(id, digits[seconds as usize]), ends.saturating_sub(ticks(seconds as u32 * 1000)))
}
