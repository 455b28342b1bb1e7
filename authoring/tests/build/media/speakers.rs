//! Who says a line, and which recording is its own.

use super::*;
use wayfarer_authoring::build::Recording;

fn saying(line: &str) -> Sources {
    let manifest = format!(
        "characters.ada = {{}}\ncharacters.old_tom.name = 'The gardener'\n\
         places.room.dialogs.chat = {{ with = 'old_tom', topics = [\
         {{ ask = 'Hi.', silent = true, end = true, lines = ['{line}'] }}] }}"
    );
    tiny(&manifest, "")
}

/// The path of the recording that a build looks for, without its ending.
fn voice(line: &str) -> String {
    let (lines, _) = wayfarer_authoring::build::lines(&saying(line)).unwrap();
    lines.iter().find(|it| it.text.contains("Rain")).unwrap().file.replace(".ogg", "")
}

#[test]
fn a_speakers_id_may_have_capitals_and_spaces() {
    let expected = voice("old_tom: Rain is due.");
    assert!(expected.starts_with("voices/old_tom/rain-is-due-"), "{expected}");
    for label in ["Old_tom", "OLD_TOM", "Old Tom", " old_tom\u{a0}"] {
        assert_eq!(voice(&format!("{label}: Rain is due.")), expected);
    }
    assert_eq!(voice("Player: Rain is due."), voice("Rain is due."));
}

#[test]
fn what_looks_like_a_speaker_gets_a_warning() {
    for label in ["Old_tim", "The Gardener", "old_tom (wet)"] {
        assert_says(&warnings(&saying(&format!("{label}: Rain."))), "write `old_tom:`");
    }
    for line in ["Note: Rain.", "player: Old_tim: Rain.", "I told Ada one thing: Rain."] {
        assert_eq!(warnings(&saying(line)), "");
    }
}

#[test]
fn the_kind_of_space_does_not_change_a_recordings_name() {
    let line = "Rain\u{a0}is due.";
    assert_eq!(voice(line), voice("Rain is due."));
    let exact = wayfarer_core::hash::of_bytes(line.as_bytes()) >> 40;
    let sound = Recording::tone(22050, 440.0, 100).to_vorbis().unwrap();
    for name in [voice(line), format!("voices/ada/rain-is-due-{exact:06x}")] {
        assert_eq!(warnings(&saying(line).with(&format!("{name}.ogg"), sound.clone())), "");
    }
    let other = saying(line).with(&format!("{}.mp3", voice(line)), "");
    assert_says(&warnings(&other), "a recording is a `.wav` or `.ogg` file");
}
