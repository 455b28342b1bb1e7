//! The resources and the state of a quiz.

use crate::{in_checkout, media, stark, target};
use std::sync::{LazyLock, Mutex};
use wayfarer_authoring::build::{Sources, compile};
use wayfarer_core::game::{Game, Settings};
use wayfarer_core::vfs::Vfs;
use wayfarer_jack::format::animation::{Animation, Casts, Frame, Item, Packed, Strip};
use wayfarer_jack::format::header::{Header, Name};
use wayfarer_jack::format::rlep::Rlep;
use wayfarer_jack::format::sound::{self, Codec, Stored};
use wayfarer_jack::format::text::{self, Charset};
use wayfarer_jack::format::{Indexed, palette, template};

target!(off, animations(), |bytes| {
    let readings = [Animation::read_off3(bytes), Animation::read_off4(bytes)];
    for animation in readings.iter().flatten() {
        animation.sequences();
        animation.frames.iter().flatten().flat_map(Frame::placed).for_each(drop);
        if let Casts::Packed(casts) = &animation.casts {
            casts.iter().take(8).for_each(|cast| drop(cast.decode()));
        }
    }
    let [off3, off4] = readings;
    off3.or(off4).map(drop)
});
target!(
    rlep,
    [Rlep::write(&[[1, 2, 3]; 4], &[picture(), picture().mirrored([true; 2])])],
    |bytes| {
        let rlep = Rlep::read(bytes)?;
        rlep.numbers()
            .take(8)
            .try_for_each(|number| rlep.picture(number).map(|it| drop(it.picture(&rlep.colours))))
    }
);
target!(
    snd,
    [Codec::Pcm8, Codec::Pcm16, Codec::Ima4].map(|codec| sound::write(codec, 22050, &[900; 130])),
    |bytes| { media::listen(&Stored::read(bytes)?.sound()?) }
);
target!(quiz_tables, tables(), |bytes| {
    let _ = (template::read_used(bytes), template::read_withdrawn(bytes));
    let _ = (template::read_order(bytes), text::read_answers(bytes), palette::read(bytes));
    let mut last = template::read_template(bytes).map(drop);
    for charset in [Charset::MacRoman, Charset::ShiftJis] {
        let _ = (charset.string(bytes), charset.strings(bytes));
        let header = Header::read(bytes, charset).map(|header| drop((header.file(), header.id())));
        last = last
            .or(header)
            .or(charset.words(bytes).map(drop))
            .or(charset.counted_strings(bytes).map(drop));
    }
    last
});
target!(quiz_state, stark::states(quiz(), &["key Return\nwait 3\nkey 1\nwait 3"; 12]), |bytes| {
    stark::restore(quiz(), bytes)
});

/// Quiz Night without its speech and music.
fn quiz() -> Box<dyn Game> {
    static GAME: LazyLock<Mutex<Box<dyn Game>>> = LazyLock::new(|| {
        let all = Sources::from_folder(&in_checkout("games/quiznight")).unwrap();
        let kept = all.paths().filter(|path| !path.ends_with(".ogg") || path.ends_with("clip.ogg"));
        let sources =
            kept.fold(Sources::default(), |kept, path| kept.with(path, all.read(path).unwrap()));
        let vfs = Vfs::memory("quiz", compile(&sources).unwrap().0.files).unwrap();
        let edition = wayfarer_jack::detect(&vfs).unwrap();
        Mutex::new(
            wayfarer_jack::create(&vfs, edition, "quiz", "Quiz", 1, Settings::default()).unwrap(),
        )
    });
    GAME.lock().unwrap().fork()
}

fn picture() -> Indexed {
    Indexed {
        width: 8,
        height: 5,
        pixels: (0..40).map(|at| (at % 7 > 1).then_some(at / 11)).collect(),
    }
}

fn animations() -> [Vec<u8>; 2] {
    let item = Item { bounds: [0, 0, 8, 5], cast: 1, ..Item::default() };
    let frame = Frame { bounds: [4, 4, 12, 9], items: vec![item; 2] };
    let strip = Strip { kind: 0, rlep: 1, first: 1, last: 2 };
    [Casts::Strips(vec![strip]), Casts::Packed(vec![Packed::new(&picture())])].map(|casts| {
        let frames = vec![Some(frame.clone()), None, Some(frame.clone())];
        Animation { frames, damaged: Vec::new(), casts }.write().unwrap()
    })
}

fn tables() -> [Vec<u8>; 4] {
    [
        Header::new(Name::parse("ABC").unwrap(), 0).write().unwrap(),
        template::write_template(&[template::Entry::of_kind(2), template::Entry::of_kind(4)]),
        text::write_words(&vec![vec!["one".into(), "won".into()], vec!["two".into()]]).unwrap(),
        text::write_counted_strings(&["one", "two"]).unwrap(),
    ]
}
