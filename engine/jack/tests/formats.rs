//! The quiz engine's formats: real and synthetic files against their published values, round
//! trips, and damaged input.

use md5::{Digest, Md5};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use std::path::Path;
use wayfarer_core::vfs::{File, Srf};
use wayfarer_jack::format::animation::{Animation, Casts, Frame, Item, Packed, Strip};
use wayfarer_jack::format::header::{Header, Name, kind};
use wayfarer_jack::format::rlep::Rlep;
use wayfarer_jack::format::sound::{self, Codec, Stored};
use wayfarer_jack::format::text::{self, Charset};
use wayfarer_jack::format::{Indexed, Layout, Tag, palette, template};

const MAC: Charset = Charset::MacRoman;

fn data(name: &str) -> Vec<u8> {
    let folder = Path::new(option_env!("WAYFARER_TEST_DATA").unwrap_or_default());
    std::fs::read(folder.join("jack").join(name)).unwrap()
}

fn expected(name: &str) -> Value {
    serde_json::from_slice(&data(name)).unwrap()
}

fn md5(bytes: impl IntoIterator<Item = u8>) -> String {
    Md5::digest(Vec::from_iter(bytes)).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Every field that `expected` has, other than `ignored`, must be in `actual` and equal.
#[track_caller]
fn assert_fields(actual: &Value, expected: &Value, ignored: &[&str]) {
    for (field, value) in expected.as_object().unwrap() {
        match value {
            _ if ignored.contains(&&**field) => {}
            Value::Array(pictures) if field == "pictures" => {
                assert_eq!(actual[field].as_array().unwrap().len(), pictures.len());
                pictures
                    .iter()
                    .enumerate()
                    .for_each(|(i, it)| assert_fields(&actual[field][i], it, &[]));
            }
            _ => assert_eq!(&actual[field], value, "{field}"),
        }
    }
}

fn describe_picture(picture: &Indexed, colours: &[[u8; 3]]) -> Value {
    json!({
        "width": picture.width,
        "height": picture.height,
        "opaque": picture.pixels.iter().flatten().count(),
        "index_md5": md5(picture.pixels.iter().map(|pixel| pixel.unwrap_or(0))),
        "mask_md5": md5(picture.pixels.iter().map(|pixel| pixel.is_some().into())),
        "rgba_md5": md5(picture.picture(colours).bytes().to_vec()),
    })
}

fn describe_rlep(bytes: &[u8]) -> Value {
    let rlep = Rlep::read(bytes).unwrap();
    let pictures =
        rlep.numbers().map(|n| describe_picture(&rlep.picture(n).unwrap(), &rlep.colours));
    json!({
        "colours": rlep.colours.len(),
        "palette_md5": md5(rlep.colours.concat()),
        "pictures": Vec::from_iter(pictures),
    })
}

fn describe_sound(bytes: &[u8]) -> Value {
    let stored = Stored::read(bytes).unwrap();
    let sound = stored.sound().unwrap();
    json!({
        "codec": (["pcm8", "pcm16", "ima4", "YDKJ"][stored.codec as usize]),
        "rate": sound.rate(),
        "channels": sound.channels(),
        "frames": sound.frames(),
        "pcm_md5": md5(sound.samples().unwrap().into_iter().flat_map(i16::to_le_bytes)),
    })
}

fn numbers(item: &Item) -> Vec<i32> {
    let bounds = item.bounds.map(i32::from);
    [&[item.channel.into(), item.flags.into()][..], &bounds, &[item.cast.into()]].concat()
}

fn describe_animation(animation: &Animation) -> Value {
    let frame = |it: &Frame| json!({"rect": it.bounds, "items": Vec::from_iter(it.items.iter().map(numbers))});
    let mut all =
        json!({"frames": Vec::from_iter(animation.frames.iter().map(|it| it.as_ref().map(frame)))});
    match &animation.casts {
        Casts::Strips(strips) => {
            all["strips"] =
                strips.iter().map(|it| json!([it.kind, it.rlep, it.first, it.last])).collect();
        }
        Casts::Packed(casts) => {
            all["pictures"] =
                casts.iter().map(|it| describe_picture(&it.decode().unwrap(), &[])).collect();
        }
    }
    all
}

#[test]
#[cfg_attr(not(test_data), ignore = "needs WAYFARER_TEST_DATA")]
fn real_pictures_sounds_and_palettes() {
    let mut checked = 0;
    for (name, expected) in expected("expected.json").as_object().unwrap() {
        let bytes = data(name);
        let actual = match name.rsplit('.').next().unwrap() {
            "unk" => describe_rlep(&bytes),
            "snd" => describe_sound(&bytes),
            "bmp" => json!({"rgb_md5": md5(palette::read(&bytes).unwrap().concat())}),
            _ => continue,
        };
        assert_fields(&actual, expected, &["size", "md5", "rate_fixed_16_16", "pcm_md5_restart"]);
        checked += 1;
    }
    assert_eq!(checked, 11);
}

#[test]
fn the_palette_of_generation_2_is_the_published_one() {
    assert_eq!(md5(palette::generation_2().concat()), "4100d8228437bf37cbcf709b96a546cf");
}

#[test]
#[cfg_attr(not(test_data), ignore = "needs WAYFARER_TEST_DATA")]
fn the_real_off3_survives_its_two_damaged_frames() {
    let (mut bytes, expected) = (data("off3_42.off"), &expected("expected.json")["off3_42.off"]);
    let animation = Animation::read_off3(&bytes).unwrap();
    let items =
        |it: &Animation| it.frames.iter().flatten().map(|frame| frame.items.len()).sum::<usize>();
    let line = |(frame, number): (&Option<Frame>, i32)| {
        let frame = frame.as_ref()?;
        let all = [number]
            .into_iter()
            .chain(frame.bounds.map(i32::from))
            .chain(frame.items.iter().flat_map(numbers));
        Some(Vec::from_iter(all.map(|it| it.to_string())).join(" ") + "\n")
    };
    let listing: String = animation.frames.iter().zip(1..).filter_map(line).collect();
    let runs = animation.sequences().into_iter().map(|run| [*run.start(), *run.end()]);
    assert_eq!(json!(animation.frames.len()), expected["frames"]);
    assert_eq!(json!(animation.damaged), expected["damaged_frames"]);
    assert_eq!(json!(Vec::from_iter(runs)), expected["sequences"]);
    assert_eq!(json!(items(&animation)), expected["items_in_undamaged_frames"]);
    assert_eq!(md5(listing.bytes()), expected["listing_md5"]);

    for repair in expected["index_repair"].as_array().unwrap() {
        bytes[repair["offset"].as_u64().unwrap() as usize] = repair["was"].as_u64().unwrap() as u8;
    }
    assert_eq!(
        json!(items(&Animation::read_off3(&bytes).unwrap())),
        expected["items_after_repair"]
    );
}

#[test]
#[cfg_attr(not(test_data), ignore = "needs WAYFARER_TEST_DATA")]
fn every_resource_of_the_synthetic_archive() {
    let srf = Srf::open(File::from_bytes("sample.srf", data("synthetic/sample.srf"))).unwrap();
    let expected = expected("synthetic/expected.json");
    let resources = expected["resources"].as_array().unwrap();
    assert_eq!(srf.resources().len(), resources.len());
    for resource in resources {
        let tag = Tag(resource["type"].as_str().unwrap().as_bytes().try_into().unwrap());
        let bytes = srf.read(tag.0, resource["id"].as_i64().unwrap() as i32).unwrap();
        let actual = match tag.layout() {
            // The published text has its markup left in.
            Layout::String => {
                json!({"text": MAC.string(&bytes).replace('\n', "\r").replace('\u{a0}', "{")})
            }
            Layout::Strings => json!({"strings": MAC.strings(&bytes)}),
            Layout::CountedStrings => json!({"strings": MAC.counted_strings(&bytes).unwrap()}),
            Layout::Answers => json!({"answers": text::read_answers(&bytes).unwrap()}),
            Layout::Words => json!({"groups": MAC.words(&bytes).unwrap()}),
            Layout::Header => {
                let it = Header::read(&bytes, MAC).unwrap();
                assert_eq!(json!(it.id()), resource["id"]);
                json!({"name": it.name.to_string(), "value": it.level, "kind": it.kind, "format": it.format,
                    "title": it.title, "path": it.path, "answer": it.answer})
            }
            Layout::Sound => describe_sound(&bytes),
            Layout::Rlep => describe_rlep(&bytes),
            _ if tag == Tag::OFF3 => describe_animation(&Animation::read_off3(&bytes).unwrap()),
            _ => describe_animation(&Animation::read_off4(&bytes).unwrap()),
        };
        assert_fields(&actual, &resource["decoded"], &["pcm_md5_restart"]);
    }
}

fn random_picture(random: &mut Xoshiro256PlusPlus) -> Indexed {
    let (width, height) = (random.random_range(1..400), random.random_range(1..12));
    let (area, mut pixels) = (usize::from(width) * usize::from(height), Vec::new());
    while pixels.len() < area {
        let pixel = random.random_bool(0.7).then(|| random.random());
        let longest = if random.random_bool(0.05) { 900 } else { 3 };
        pixels.extend(std::iter::repeat_n(pixel, random.random_range(1..longest)));
    }
    pixels.truncate(area);
    Indexed { width, height, pixels }
}

fn sample_animation(casts: Casts) -> Animation {
    let item = Item { channel: 1, flags: Item::HOLD, bounds: [0, -2, 30, 40], cast: 1 };
    let frame = Frame { bounds: [5, 6, 70, 80], items: vec![item; 2] };
    Animation { frames: vec![Some(frame.clone()), None, Some(frame)], damaged: Vec::new(), casts }
}

#[test]
fn pictures_and_scripts_round_trip() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..100 {
        let picture = random_picture(&mut random);
        let written = sample_animation(Casts::Packed(vec![Packed::new(&picture)]));
        let read = Animation::read_off4(&written.write().unwrap()).unwrap();
        let Casts::Packed(casts) = &read.casts else { panic!("an off4 holds its pictures") };
        assert_eq!((&read.frames, &casts[0].decode().unwrap()), (&written.frames, &picture));

        let rlep =
            Rlep::read(&Rlep::write(&[[1, 2, 3]; 256], std::slice::from_ref(&picture))).unwrap();
        assert_eq!((rlep.colours.len(), rlep.picture(0).unwrap()), (256, picture));
    }
    let off3 = sample_animation(Casts::Strips(vec![Strip { kind: 1, rlep: 7, first: 1, last: 2 }]));
    assert_eq!(Animation::read_off3(&off3.write().unwrap()).unwrap(), off3);
}

#[test]
fn a_frame_may_borrow_the_items_of_another() {
    // Blocks of twelve words: a frame and its item, then a frame elsewhere that is owned by the first.
    let blocks = [[0, 10, 10, 20, 20, 1], [0x0100, 0, 0, 5, 5, 9], [1, 50, 60, 70, 80, 1]];
    let words = [300u16, 12, 0, 2, 1, 3]
        .into_iter()
        .chain(blocks.into_iter().flat_map(|b| [b, [0; 6]].concat()));
    let animation =
        Animation::read_off3(&Vec::from_iter(words.flat_map(u16::to_be_bytes))).unwrap();
    let (item, place) = animation.frame(2).unwrap().placed().next().unwrap();
    assert_eq!((item.cast, place), (9, [50, 60, 5, 5]));
}

fn tone() -> Vec<i16> {
    (0..640).map(|at| (libm::sinf(at as f32 / 9.0) * 9000.0) as i16).collect()
}

#[test]
fn sounds_round_trip_within_their_codecs_error() {
    for (codec, error) in
        [(Codec::Pcm16, 0), (Codec::Pcm8, 255), (Codec::Ima4, 400), (Codec::Disguised, 400)]
    {
        let bytes = sound::write(codec, 22050, &tone());
        let stored = Stored::read(&bytes).unwrap();
        assert_eq!((stored.codec, stored.rate), (codec, 22050));
        let samples = stored.sound().unwrap().samples().unwrap();
        // ADPCM needs a few samples to find its stride.
        let worst = samples.iter().zip(tone()).skip(32).map(|(a, b)| a.abs_diff(b)).max().unwrap();
        assert!(samples.len() == 640 && worst <= error, "{codec:?} is off by {worst}");
    }
    let mut unknown = sound::write(Codec::Ima4, 22050, &tone());
    unknown[60..64].copy_from_slice(b"QDM2");
    assert_eq!(Stored::read(&unknown).unwrap_err().to_string(), "the codec `QDM2`");
}

#[test]
fn headers_keep_their_links_wherever_their_kind_has_them() {
    for (kind, at) in [(kind::STANDARD, 150), (kind::GIBBERISH, 146), (kind::DIS_OR_DAT, 148)] {
        let header =
            Header { next: Name::parse("nxt"), ..Header::new(Name::parse("ABC").unwrap(), kind) };
        let bytes = header.write().unwrap();
        assert_eq!((&bytes[at..at + 3], Header::read(&bytes, MAC).unwrap()), (&b"NXT"[..], header));
        assert_eq!(Header::read(&bytes[..146], MAC).unwrap().next, None);
    }
}

#[test]
fn no_damage_makes_a_reader_panic() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let picture = Indexed {
        width: 20,
        height: 3,
        pixels: (0..60).map(|i| (i % 7 > 0).then_some(i / 9)).collect(),
    };
    let samples = [
        sample_animation(Casts::Packed(vec![Packed::new(&picture)])).write().unwrap(),
        sample_animation(Casts::Strips(Vec::new())).write().unwrap(),
        Rlep::write(&[[9; 3]; 8], &[picture]),
        sound::write(Codec::Ima4, 22050, &tone()[..128]),
        sound::write(Codec::Pcm16, 22050, &tone()[..8]),
        Header::new(Name::parse("ABC").unwrap(), 0).write().unwrap(),
        template::write_template(&[template::Entry::of_kind(0)]),
        text::write_words(&vec![vec!["a".into(), "b".into()]]).unwrap(),
        [&b"BM"[..], &[0; 8], &[54, 0, 0, 0, 40, 0, 0, 0], &[0; 10], &[8, 0], &[0; 1048]].concat(),
    ];
    let mut refused = 0;
    for round in 0..9000 {
        let mut bytes = samples[round % samples.len()].clone();
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..bytes.len().min(200));
            bytes[at] = [0, 1, 0xff, random.random()][random.random_range(0..4)];
        }
        if random.random_bool(0.2) {
            bytes.truncate(random.random_range(0..bytes.len()));
        }
        for animation in
            [Animation::read_off3(&bytes), Animation::read_off4(&bytes)].into_iter().flatten()
        {
            animation
                .sequences()
                .iter()
                .for_each(|run| assert!(animation.played_from(*run.start()).is_some()));
            if let Casts::Packed(casts) = animation.casts {
                refused += casts.iter().take(2).filter(|cast| cast.decode().is_err()).count();
            }
        }
        if let Ok(rlep) = Rlep::read(&bytes) {
            refused += rlep.numbers().filter(|&number| rlep.picture(number).is_err()).count();
        }
        let _ = Stored::read(&bytes).and_then(|stored| stored.sound()?.samples());
        let _ = (Header::read(&bytes, MAC), MAC.words(&bytes), MAC.counted_strings(&bytes));
        let _ = (
            template::read_template(&bytes),
            template::read_order(&bytes),
            template::read_used(&bytes),
        );
        let _ =
            (palette::read(&bytes), text::read_answers(&bytes), Charset::ShiftJis.strings(&bytes));
    }
    assert!(refused > 50, "the damage reached only {refused} pictures");
}
