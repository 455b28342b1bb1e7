//! Strings in two languages: English, a mark, and a translation.

use super::{Call, Step};
use crate::data::Data;
use crate::resource::{LANGUAGES, Version};
use crate::vm::{Heap, Selector};

const ENGLISH: u16 = LANGUAGES[0].number;

/// Tells a game that has just been started or restored which language to speak.
pub fn choose_language(data: &Data, heap: &mut Heap) {
    let game = heap.game_object();
    heap.set(game, Selector::PrintLang, current(data, heap));
    if data.resources.edition().language == "en" {
        heap.set(game, Selector::PrintLang, ENGLISH);
        heap.set(game, Selector::ParseLang, ENGLISH);
    }
}

fn current(data: &Data, heap: &Heap) -> u16 {
    if heap.selector(Selector::PrintLang).is_none() {
        return ENGLISH;
    }
    let edition = data.resources.edition();
    match heap.unsigned(heap.game_object(), Selector::PrintLang) {
        chosen @ 1.. if data.version < Version::Sci11 => chosen,
        // This translation, by fans, poses as Spanish.
        _ if edition.gameid == "lsl1sci" && edition.language == "fr" => LANGUAGES[2].number,
        _ => edition.sierra_language().number,
    }
}

/// A text's English part, and the number and text of its other language, if it has two.
pub fn two_languages<'a>(data: &Data, text: &'a [u8]) -> Option<(&'a [u8], u16, &'a [u8])> {
    let mark = text.windows(2).enumerate().find_map(|(at, pair)| {
        let mut languages = LANGUAGES.iter().filter(|_| matches!(pair[0], b'%' | b'#'));
        Some((at, languages.find(|language| language.marks.contains(&pair[1]))?.number))
    });
    let (at, language) = mark.filter(|_| data.version >= Version::Sci01)?;
    Some((&text[..at], language, &text[at + 2..]))
}

/// The text in the game's present language. With a separator, that and the subtitle follow, if
/// the player has asked for subtitles.
pub fn in_language(call: &Call, text: &[u8], separator: Option<&[u8]>) -> Vec<u8> {
    let (main, subtitle) = parts(call, text, separator);
    [main, &subtitle].concat()
}

/// The same for a text that goes to the screen, where a translation takes its place.
pub fn shown(call: &Call, text: &[u8], separator: Option<&[u8]>) -> Vec<u8> {
    let (main, subtitle) = parts(call, text, separator);
    let translated = call.data.translator.as_ref().and_then(|it| it.translate(main));
    [translated.as_deref().unwrap_or(main), &subtitle].concat()
}

fn parts<'a>(call: &Call, text: &'a [u8], separator: Option<&[u8]>) -> (&'a [u8], Vec<u8>) {
    let Some((english, marked, other)) = two_languages(call.data, text) else {
        return (text, Vec::new());
    };
    let part = |language| if language == marked { other } else { english };
    let subtitles = call.heap.unsigned(call.heap.game_object(), Selector::SubtitleLang);
    let separator = separator.filter(|_| subtitles == ENGLISH || subtitles == marked);
    let subtitle = separator.map(|separator| [separator, part(subtitles)].concat());
    (part(current(call.data, call.heap)), subtitle.unwrap_or_default())
}

pub fn str_split(call: &mut Call) -> Step {
    let (buffer, separator) = (call.args.value(0), call.args.value(2));
    let separator = (!separator.is_null()).then(|| call.heap.string(separator));
    let text = in_language(call, &call.heap.string(call.args.value(1)), separator.as_deref());
    call.heap.set_string(buffer, &text);
    Step::Answer(buffer)
}
