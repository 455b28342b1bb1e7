//! Installs laid out as the retail games are said to be: cues, templates, editions and floors.

use super::*;
use wayfarer_core::game::{Fault, FaultKind};
use wayfarer_core::vfs::{File, Srf, write_srf};
use wayfarer_jack::Generation;
use wayfarer_jack::format::header::{Header, Name, kind};
use wayfarer_jack::format::sound::{self, Codec};
use wayfarer_jack::format::template::{self, ANY, Entry, Order};
use wayfarer_jack::format::text::{self, Charset};

const ART: &str = r#"
[[animation]]
id = 12000
frame = [
    { number = 23, items = [{ picture = "red.svg", at = [10, 100] }] },
    { hold = true, items = [{ picture = "red.svg", at = [30, 100] }, { field = 1210, style = 0, area = [100, 60, 440, 120] }] },
    { items = [{ picture = "red.svg", at = [50, 100] }] },
    { number = 71, items = [{ field = 1213, area = [100, 260, 440, 30] }] },
    { number = 151, items = [{ picture = "red.svg", at = [70, 260] }] },
]

[[animation]]
id = 3300
frame = [{ number = 293, items = [{ field = 115, area = [220, 420, 200, 30] }] }]
"#;

/// Quiz Night without its audio question, which would make it generation 3, and with cues.
fn generation_2() -> Built {
    let sources = silent_quiznight();
    let special = sources.text("questions/special.toml").unwrap();
    let beep = sources.read("sound/MOR/clip.ogg").unwrap().into_owned();
    let sources = sources
        .with("questions/special.toml", special.replace("clip = ", "# "))
        .with("art.toml", ART)
        .with("red.svg", r##"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9" fill="#c00"/></svg>"##)
        .with("host.toml", "")
        .with("sound/host/c09.ogg", beep.clone())
        .with("sound/host/c71-1.ogg", beep.clone())
        .with("sound/host/j19-1.ogg", beep.clone())
        .with("sound/OCT/text.ogg", beep);
    let mut built = compile(&sources).unwrap();
    built.files.remove("palette.act");
    built
}

/// Replaces resources of one archive, or adds them.
fn put(built: &mut Built, path: &str, resources: Vec<([u8; 4], i32, Vec<u8>)>) {
    let old = built
        .files
        .get(path)
        .map(|bytes| Srf::open(File::from_bytes(path, bytes.clone())).unwrap());
    let old = old.iter().flat_map(|srf| {
        srf.resources().iter().map(|it| (it.kind, it.id, srf.read(it.kind, it.id).unwrap()))
    });
    built.add(path, write_srf(resources.into_iter().chain(old)).unwrap());
}

fn header(built: &Built, name: &str) -> Header {
    let srf = Srf::open(files(built).require("QHeaders.srf").unwrap()).unwrap();
    let id = i32::from_be_bytes(Name::field(Name::parse(name)));
    Header::read(&srf.read(*b"qhdr", id).unwrap(), Charset::MacRoman).unwrap()
}

fn edit_header(built: &mut Built, name: &str, edit: impl FnOnce(&mut Header)) {
    let mut header = header(built, name);
    edit(&mut header);
    put(built, "QHeaders.srf", vec![(*b"qhdr", header.id(), header.write().unwrap())]);
}

fn pixel(session: &Session, x: usize, y: usize) -> [u8; 3] {
    *session.pixels()[4 * (640 * y + x)..].first_chunk().unwrap()
}

#[test]
fn a_generation_2_install_plays_with_its_own_lines_and_art() {
    let built = generation_2();
    assert_eq!(wayfarer_jack::detect(&files(&built)).unwrap().generation, Generation::Second);
    let mut session = Session::new(create(&built, 1));
    run(
        &mut session,
        "newGame; untilvar phase category; expect 'music groove01:Mj19/1' sounds
        changeQuestion OCT; untilvar phase title; expect 'speech jacksnd1:Mc09/1' sounds
        untilvar phase reading; expect 'speech OCT:snd/3' sounds",
    );
    let (red, black) = ([0xcc, 0, 0], [0; 3]);
    assert_eq!([14, 34, 54].map(|x| pixel(&session, x, 104)), [red, black, black]);
    // The reading lasts 2.6 seconds, and by then the animation has reached the frame that holds.
    run(&mut session, "wait 2.5; expectvar phase reading; expect octopus screen");
    assert_eq!([14, 34, 54].map(|x| pixel(&session, x, 104)), [black, red, black]);
    assert_eq!(session.game().audio().voices[0].position_ms / 100, 25);
    let screen = run(&mut session, "untilvar phase open; expect Mc71 sounds; screen");
    assert!(
        screen.contains("Three") && screen.contains("$0") && !screen.contains("Eight"),
        "{screen}"
    );
    run(&mut session, "key 3");
    assert_eq!(pixel(&session, 74, 264), red);
    // It has no art for a DisOrDat, so ours stands in.
    run(&mut session, "changeQuestion DPA; untilvar phase sorting; expect Farfalle screen");
    assert_eq!(session.game().check(&|_, _| {}).faults, [""; 0]);
}

#[test]
fn a_template_fixes_questions_follows_links_and_passes_over_the_unknown() {
    let mut built = generation_2();
    edit_header(&mut built, "OCT", |header| header.next = Name::parse("RED"));
    edit_header(&mut built, "RED", |header| header.before = Name::parse("OCT"));
    edit_header(&mut built, "VEN", |header| header.kind = kind::FIBER_OPTIC);
    let title = |id, title| (*b"STR ", id, text::write_string(title).unwrap());
    put(&mut built, "QFold1/RED.srf", vec![title(18, "Second Way"), title(19, "Third Way")]);
    let plan = [
        Entry { fixed: [Name::parse("OCT"), None, None], ..Entry::of_kind(ANY) },
        Entry::of_kind(ANY),
        Entry::of_kind(kind::FIBER_OPTIC),
        Entry { level: 3, format: 2, ..Entry::of_kind(kind::STANDARD) },
        Entry::of_kind(kind::ROUND_TWO),
        Entry::of_kind(kind::ASK_FIBER_OPTIC),
        Entry::of_kind(kind::THREE_WAY),
    ];
    let other = template::write_template(&[Entry::of_kind(kind::GIBBERISH)]);
    let order = template::write_order(&[
        Order { games: 1, short: 2, long: 2 },
        Order { games: 1, short: 1, long: 1 },
    ]);
    put(
        &mut built,
        "GameTmpl.srf",
        vec![
            (*b"GT07", 1, other),
            (*b"GT07", 2, template::write_template(&plan)),
            (*b"ordr", 1, order),
        ],
    );

    let mut session = Session::new(create(&built, 1));
    run(
        &mut session,
        "newGame; untilvar phase category; key 1; untilvar question OCT
        untilvar phase category; expect 'Second Way' screen; key 3; untilvar phase title
        expectvar question RED; expect 'Third Way' screen; untilvar phase call
        untilvar phase title; expectvar kind blank; expectvar value 3000
        untilvar question VEN; untilvar phase reading; key b; expectvar phase reading
        expectvar round 2; expectvar value 5000; untilvar number 5; untilvar phase results
        newGame; untilvar kind gibberish",
    );
    let text = "passed over a ThreeWay, whose rules are not known";
    assert_eq!(session.game().faults(), [Fault::new(FaultKind::NotImplemented, "", text)]);
}

#[test]
fn a_floor_of_the_ride_finds_its_missing_attack_on_another() {
    let (source, mut ride) = (quiznight(), Built::default());
    let file = |name: &str| {
        source.files.iter().find(|(path, _)| path.ends_with(&format!("/{name}.srf"))).unwrap().1
    };
    for (floor, own) in [("hGA", "OCT"), ("hLI", "RED"), ("hZZ", "PAN")] {
        let headers =
            [own, "JBA"].map(|name| Header { path: String::new(), ..header(source, name) });
        put(
            &mut ride,
            &format!("{floor}/Floor.srf"),
            headers.map(|it| (*b"qhdr", it.id(), it.write().unwrap())).into(),
        );
        ride.add(format!("{floor}/{own}.srf"), file(own).clone());
    }
    // Two floors have different attacks under the one name, and hGA has none.
    ride.add("hLI/jba.SRF", file("JBA").clone());
    ride.add("hZZ/JBA.srf", file("JCA").clone());
    assert_eq!(wayfarer_jack::detect(&files(&ride)).unwrap().generation, Generation::Ride);
    for (floor, root) in [("hGA", "Kangaroo"), ("hZZ", "Canada")] {
        let mut session = Session::new(create(&ride, 1));
        run(
            &mut session,
            &format!(
                "floor {floor}; newGame; timeout 900; untilvar phase attack; expect {root} screen"
            ),
        );
        assert_eq!(session.game().faults(), []);
    }
}

#[test]
fn editions_are_told_apart_by_their_structure() {
    let generation =
        |built: &Built| wayfarer_jack::detect(&files(built)).map(|it| (it.generation, it.playable));
    let mut built = generation_2();
    edit_header(&mut built, "OCT", |header| header.level = 4);
    assert_eq!(generation(&built), Some((Generation::Third, true)));
    assert!(create(&built, 1).check(&|_, _| {}).notes[0].contains("`impossible` are passed over"));
    put(&mut built, "Any.srf", vec![(*b"Mc20", 1, sound::write(Codec::Disguised, 22050, &[0]))]);
    assert_eq!(generation(&built), Some((Generation::First, true)));
    built.files.remove("QHeaders.srf");
    assert_eq!(generation(&built), Some((Generation::First, false)));
    built.files.remove("Any.srf");
    assert_eq!(generation(&built), None);
}

#[test]
fn a_german_install_spread_over_two_folders_plays_in_marks() {
    let source = generation_2();
    let mut headers = Built::default();
    let german = Header {
        title: "Das ist die Krake".into(),
        path: ":QFold9:OCT.srf".into(),
        ..header(&source, "OCT")
    };
    put(&mut headers, "QHeaders.srf", vec![(*b"qhdr", german.id(), german.write().unwrap())]);
    let mut built = Built::default();
    built.add("Riviera/QHeaders.srf", source.files["QHeaders.srf"].clone());
    built.add("hd/JACK/QHEADERS.SRF", headers.files["QHeaders.srf"].clone());
    built.add("cd/QFOLD1/OCT.SRF", source.files["QFold1/OCT.srf"].clone());
    run(
        &mut Session::new(create(&built, 1)),
        "newGame 2; untilvar phase open; expect DM1000 screen
        key q; key s; expectvar screw1 1; key n; expectvar screw1 0",
    );
}
