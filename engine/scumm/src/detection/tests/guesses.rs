//! Unknown versions, by their first bytes and the files beside them.

use super::*;

const SMALL: &[u8] = b"\xf7\x01\0\x000R";
const V4: &[u8] = b"\x07\0\0\0RN";

/// Each candidate as `gameid: edition`. `beside` names empty files, and a number means that room.
fn guessed(name: &str, bytes: &[u8], beside: &str) -> Vec<String> {
    let mut files = contents(&[(name, bytes)]);
    let named = |it: &str| if it.contains('.') { it.into() } else { format!("{it}.LFL") };
    files.extend(beside.split_whitespace().map(|it| (named(it), Vec::new())));
    let (games, notes) = testing::examine(&Recogniser, &files);
    assert!(games.iter().all(|game| !game.exact));
    assert_eq!(games.is_empty(), !notes.is_empty(), "{name}: {notes:?}");
    games.iter().map(|game| format!("{}: {}", game.gameid, game.edition())).collect()
}

macro_rules! cases {
    ($($test:ident: $name:literal, $bytes:expr, $beside:literal => $expected:literal;)*) => {$(
        #[test]
        fn $test() {
            assert_eq!(guessed($name, &$bytes[..], $beside).join(", "), $expected);
        }
    )*};
}

cases! {
    v1: "00.LFL", b"\xce\xf5", "" => "maniac: DOS V1, maniac: DOS V1 Demo";
    v1_with_room_58: "00.LFL", b"\xce\xf5", "58" => "zak: V1";
    v1_demo: "00.man", b"\xce\xf5", "58" => "maniac: DOS V1 Demo";
    c64: "00.LFL", b"\xcd\xfe", "" => "maniac: C64, maniac: C64 Demo";
    c64_with_room_58: "00.LFL", b"\xcd\xfe", "58" => "zak: C64 V1";
    apple: "00.LFL", b"\xcd\xff", "" => "maniac: Apple II";
    nes: "00.LFL", b"\xbc\xb9", "" => "maniac: NES";
    bundle: "00.LFL", b"\xff\xfe", "" => "maniac: V2, maniac: DOS V2 Demo";
    bundle_zak: "00.LFL", b"\xff\xfe", "58" => "zak: V2";
    bundle_indy: "00.LFL", b"\xff\xfe", "58 84 98" => "indy3: EGA, indy3: Mac, indy3: No AdLib";
    bundle_loom: "00.lfl", b"\xff\xfe", "86" => "loom: EGA, loom: Mac, loom: No AdLib, loom: Demo";
    bundle_loom_84: "00.lfl", b"\xff\xfe", "84" => "loom: EGA, loom: Mac, loom: No AdLib, loom: Demo";
    bundle_of_no_game: "00.lfl", b"\xff\xfe", "84 86" => "";
    small_indy: "00.LFL", SMALL, "93" => "indy3: DOS VGA, indy3: FM-TOWNS";
    small_loom: "00.LFL", SMALL, "05 60" => "loom: PC-Engine, loom: FM-TOWNS";
    small_pc_engine: "00.LFL", SMALL, "05 60 98" => "loom: PC-Engine";
    small_zak: "00.LFL", SMALL, "05 48" =>
        "zak: FM-TOWNS, indyloom: FM-TOWNS, indyzak: FM-TOWNS, zakloom: FM-TOWNS";
    v4_monkey: "000.LFL", V4, "903 DISK02.LEC" =>
        "monkey: VGA, monkey: VGA Demo, monkey: DOS EGA, monkey: Atari No AdLib, monkey: DOS Demo";
    v4_loom: "000.LFL", V4, "903" => "loom: DOS VGA, \
        monkey: VGA, monkey: VGA Demo, monkey: DOS EGA, monkey: Atari No AdLib, monkey: DOS Demo";
    v4_passport_with_rooms_first: "000.LFL", SMALL, "" => "pass: DOS, \
        monkey: VGA, monkey: VGA Demo, monkey: DOS EGA, monkey: Atari No AdLib, monkey: DOS Demo";
    v5: "game.000", index(0x69, 26, &[]), "" => "monkey: SEGA";
    v6: "TENTACLE.000", index(0x69, 38, &[]), "" => "tentacle: , tentacle: Floppy";
    v6_sm0: "sdemo.sm0", b"\x3b\x27\x28\x24", "" => "samnmax: de, samnmax: Floppy de";
    v7: "dig.la0", index(0, 138, &[]), "" => "dig: , dig: Demo";
    v7_demo: "ft.000", b"RNAM", "" => "ft: Demo";
    v8: "comi.la0", index(0, 176, &[]), "" => "comi: Win, comi: Win Demo";
    he_maxs: "toffzeit.he0", b"\x24\x28\x31\x3a", "" => "putttime: de";
    he_rnam: "Fatty Bear's Funpack 0", index(0x69, 38, &[]), "" => "fbpack: Mac";
    he_mac: "Basketball (0)", b"\x24\x28\x31\x3a", "" => "basketball: Mac";
    he_plain: "FreddiCCC.he0", b"MAXS", "" => "freddicove: unenc";
    c64_image: "zak1.d64", disk(0, [0x31, 0x0a]), "" => "zak: C64 V1";
    apple_image: "maniac1.dsk", disk(142_080, [0x31, 0x0a]), "" => "maniac: Apple II";
    mac_rooms: "Rooms 1/00.LFL", b"\xff\xfe", "58" => "zak: V2";
    mac_bundle: "Contents/Resources/ft.000", b"RNAM", "" => "ft: Demo";
    wrapped: "monkey.000.bin", mac_binary(&index(0x69, 26, &[]), b""), "" =>
        "monkey: Mac CD, monkey: Mac, monkey: Mac SE Talkie";
    in_container: "Vollgas Data", container(&[("FT.LA0", &index(0, 138, &[]))]), "" =>
        "ft: Mac de, ft: Mac Demo de";
    demo_in_container: "Full Throttle Data", container(&[("ftdemo.la0", b"RNAM")]), "" =>
        "ft: Mac Demo";
    demo_without_a_variant: "Sam & Max Data", container(&[("samdemo.000", b";'($")]), "" =>
        "samnmax: Mac Demo, samnmax: Mac Floppy Demo";
    korean: "ft.000", b"RNAM", "korean.trs" => "ft: Demo ko";
    chinese: "ft.000", b"RNAM", "korean.trs video/chinese_gb16x12.fnt" => "ft: Demo cn";

    swapped_bytes: "00.LFL", b"\xf5\xce", "" => "";
    empty: "game.000", b"", "" => "";
    v6_under_a_v5_name: "monkey.000", index(0x69, 38, &[]), "" => "";
    he_under_a_v5_name: "monkey.000", index(0x69, 52, &[]), "" => "";
    wrong_key: "comi.la0", index(0x69, 176, &[]), "" => "";
    junk_image: "maniac1.d64", b"junk", "" => "";
    junk_container: "The Dig Data", [0xff; 99], "" => "";
    another_game_in_the_container: "The Dig Data", container(&[("ft.la0", b"RNAM")]), "" => "";
    program: "Loom.exe", b"\xff\xfe", "" => "";
    pack: "tenta.cle", b";'($", "" => "";
    rom: "Maniac Mansion (G).prg", b"\xbc\xb9", "" => "";
}

#[test]
fn a_games_own_program_is_no_near_miss() {
    assert_eq!(guessed("00.LFL", b"\xff\xfe", "86 LOOM.EXE").len(), 4);
}

#[test]
fn the_size_of_the_texts_gives_the_language() {
    for (name, maxs, texts, size, language) in [
        ("comi.la0", 176, "RESOURCE/LANGUAGE.TAB", 493_252, Some("de")),
        ("comi.la0", 176, "language.tab", 493_253, None),
        ("dig.la0", 138, "video/language.bnd", 223_107, Some("ja")),
        ("dig.la0", 138, "korean.trs", 1, None),
    ] {
        let files = contents(&[(name, &index(0, maxs, &[])), (texts, &vec![0; size])]);
        assert_eq!(testing::examine(&Recogniser, &files).0[0].language.as_deref(), language);
    }
}
