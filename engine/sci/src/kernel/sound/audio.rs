//! DoAudio and DoSync: speech, the disc's audio tracks, and lip sync.

use crate::kernel::{Args, Call, Step};
use crate::resource::{AudioId, Tuple, Version};
use crate::sound::{Excerpt, LipSync};
use crate::vm::Selector;

const PRELOAD: i16 = 1;
const PLAY: i16 = 2;
const STOP: i16 = 3;
const PAUSE: i16 = 4;
const RESUME: i16 = 5;
const POSITION: i16 = 6;
const VOLUME: i16 = 8;
const LANGUAGE: i16 = 9;
const DISC: i16 = 10;
/// Freddy Pharkas asks this, and needs a yes.
const IS_READY: i16 = 12;
const PLAY_COUNT: i16 = 13;

const ENGLISH: u16 = 1;
const IDLE: i16 = -1;

pub fn do_audio(call: &mut Call) -> Step {
    let (operation, args) = (call.args.signed(0), call.args.skip(1));
    if let Some(map) = call.data.sounds.disc_map().filter(|_| speaks_from_disc(call, operation)) {
        return mapped_disc(call, map, operation);
    }
    let (sound, library) = (&mut call.services.sound, &call.data.sounds);
    match operation {
        PRELOAD | PLAY | STOP => {
            sound.speech.stop();
            sound.playlist.cut_samples();
            let length = match (operation, recording(args)) {
                (STOP, _) => return Step::Done,
                (PRELOAD, Some(id)) => sound.speech.preload(library, id),
                (_, Some(id)) => sound.speech.play(library, id),
                (_, None) => None,
            };
            return Step::answer(length.unwrap_or(0));
        }
        PAUSE | RESUME => sound.speech.set_paused(operation == PAUSE),
        POSITION => {
            let position = sound.speech.position();
            let position = position.or(sound.playlist.has_sounding_sample().then_some(1));
            return position.map_or(Step::answer(IDLE), Step::answer);
        }
        VOLUME => sound.speech.volume = args.signed(0).clamp(0, 127) as u8,
        LANGUAGE if call.data.resources.version() < Version::Sci11 => return language(call),
        LANGUAGE | IS_READY => return Step::answer(true),
        DISC => return disc(call, args),
        PLAY_COUNT => return Step::answer(sound.speech.plays),
        _ => {}
    }
    Step::Done
}

/// A recording is named by its number, or by a module and a message's four bytes.
fn recording(args: Args) -> Option<AudioId> {
    let tuple = || Tuple::from([1, 2, 3, 4].map(|index| args.unsigned(index) as u8));
    match args.count() {
        1 => Some(AudioId::Number(args.unsigned(0))),
        5 | 7 => Some(AudioId::Speech { module: args.unsigned(0), tuple: tuple() }),
        _ => None,
    }
}

fn language(call: &mut Call) -> Step {
    let resources = &call.data.resources;
    // Mother Goose speaks English from the disc, and has no map for it.
    let exists = |&number: &u16| {
        resources.has_audio_language(number)
            || number == ENGLISH && call.data.sounds.disc_map().is_some()
    };
    let language = &mut call.services.sound.speech.language;
    *language = match call.args.signed(1) {
        -1 => {
            let own = resources.edition().sierra_language().number;
            language.or([own, ENGLISH].into_iter().find(exists))
        }
        wanted => Some(wanted as u16).filter(exists).or(*language),
    };
    Step::answer(language.unwrap_or(0))
}

fn speaks_from_disc(call: &Call, operation: i16) -> bool {
    let is_english = call.services.sound.speech.language.is_none_or(|number| number == ENGLISH);
    !call.data.sounds.is_game("mothergoose256") || operation != LANGUAGE && is_english
}

fn mapped_disc(call: &mut Call, map: &[u8], operation: i16) -> Step {
    let playing = &mut call.services.sound.disc;
    match operation {
        PLAY => {
            *playing = Excerpt::from_map(map, call.args.unsigned(1));
            Step::answer(playing.as_ref().map_or(0, |excerpt| excerpt.duration))
        }
        STOP => {
            *playing = None;
            Step::Done
        }
        _ => ask_disc(playing.as_ref(), operation),
    }
}

fn disc(call: &mut Call, args: Args) -> Step {
    let playing = &mut call.services.sound.disc;
    let [track, start, seconds] = [1, 2, 3].map(|index| args.signed_or(index, 0) as u16);
    *playing = match args.signed(0) {
        PLAY => Some(Excerpt::of_track(&call.data.sounds, track, start, seconds)),
        STOP => None,
        operation => return ask_disc(playing.as_ref(), operation),
    };
    Step::answer(true)
}

fn ask_disc(playing: Option<&Excerpt>, operation: i16) -> Step {
    match operation {
        POSITION => playing.map_or(Step::answer(IDLE), |excerpt| Step::answer(excerpt.position)),
        DISC => Step::answer(true),
        _ => Step::Done,
    }
}

pub fn do_sync(call: &mut Call) -> Step {
    const START: i16 = 0;
    const NEXT: i16 = 1;
    const CLOSE: i16 = 2;
    let object = call.args.value(1);
    let lip_sync = &mut call.services.sound.lip_sync;
    match call.args.signed(0) {
        START => {
            let bytes = recording(call.args.skip(2)).and_then(|id| call.data.resources.sync(id));
            *lip_sync = LipSync::new(bytes.as_deref().unwrap_or_default());
            call.heap.set(object, Selector::SyncCue, if bytes.is_some() { 0 } else { IDLE });
        }
        NEXT => {
            if let Some((time, cue)) = lip_sync.advance() {
                call.heap.set(object, Selector::SyncTime, time);
                call.heap.set(object, Selector::SyncCue, cue);
            }
        }
        CLOSE => *lip_sync = LipSync::default(),
        other => return call.unknown(other),
    }
    Step::Done
}
