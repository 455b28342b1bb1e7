//! Texts, messages and vocabularies as text.

use crate::data::Data;
use crate::resource::{self, Message, Messages};
use wayfarer_core::export::{Content, Sink};
use wayfarer_core::{Error, Result};

/// One line of Unicode.
fn line(data: &Data, text: &[u8]) -> String {
    let escaped = |letter: char| match letter {
        '\\' => "\\\\".into(),
        _ if letter.is_control() => letter.escape_default().to_string(),
        _ => letter.to_string(),
    };
    data.code_page.decode(text).chars().map(escaped).collect()
}

pub fn texts(data: &Data, bytes: &[u8]) -> String {
    let numbered = resource::texts(bytes).enumerate();
    numbered.map(|(index, text)| format!("{index}\t{}\n", line(data, text))).collect()
}

pub fn messages(data: &Data, bytes: &[u8]) -> Result<String> {
    let messages = Messages::new(bytes);
    let stated = messages.stated_count().ok_or_else(|| Error::invalid("its format is unknown"))?;
    if messages.iter().count() < stated {
        return Err(Error::invalid(format!("it is too short for its {stated} messages")));
    }
    let mut listing = String::from("noun verb condition sequence\ttalker\treference\ttext\n");
    // Texts do not overlap, but those of a damaged resource could make the listing huge.
    let mut room = bytes.len();
    for Message { tuple, talker, text, reference } in messages.iter() {
        let text = if text.len() <= 2 * room { text } else { &[] };
        room = room.saturating_sub(text.len() / 2);
        let reference = reference.map(|it| it.to_string()).unwrap_or_default();
        listing += &format!("{tuple}\t{talker}\t{reference}\t{}\n", line(data, text));
    }
    Ok(listing)
}

pub fn vocabulary(data: &Data, sink: &mut Sink) -> Result<()> {
    let mut write = |name: &str, text: String| {
        sink(format!("vocab/{name}.txt"), Ok(Content::Bytes(text.into())));
    };
    let selector = |(number, name): (u16, &str)| format!("{number}\t{}\n", name.escape_debug());
    write("selectors", data.resources.selectors().iter().map(selector).collect());
    let class = |(number, script): (u16, &u16)| {
        let name = data.library.class(number).map_or("", |class| &class.name);
        format!("{number}\tscript {script}\t{name}\n")
    };
    write("classes", (0..=u16::MAX).zip(data.resources.class_scripts()).map(class).collect());
    let Some(words) = &data.vocabularies else { return Ok(()) };
    write("words", words.to_text());
    if words.problems.is_empty() { Ok(()) } else { Err(Error::invalid(words.problems.join("; "))) }
}
