//! The one table of what particular games need. The cases are ScummVM's findings.
//!
//! A row that matches nothing lies idle. None rewrites code.

use super::Edition::{Any, Cd, Floppy, Foreign, Language, Sci11};
use super::Routine::{AnyIn, Export, Method, None as NoRoutine};
use super::SpeedTest::{Alternating, Counting, Timing};
use super::{Edition, Remedy, Remedy::*, Routine, Row};

const fn row(
    games: &'static str,
    edition: Edition,
    script: u16,
    routine: Routine,
    remedy: Remedy,
) -> Row {
    Row { games, edition, script, routine, remedy }
}

/// Frames and saves name a row by its place here: add new ones last.
#[rustfmt::skip]
pub const ROWS: &[Row] = &[
    // Otherwise Enter outside a button is not claimed.
    row("", Sci11, 937, Method("IconBar", "dispatchEvent"), Temporaries(&[(58, 64)])),
    row("castlebrain", Any, 280, Method("programmer", "dispatchEvent"), Temporaries(&[(0, 15)])),
    row("freddypharkas laurabow2", Any, 24, Method("gcWin", "open"), Temporaries(&[(5, 15)])),
    row("freddypharkas", Any, 31, Method("quitWin", "open"), Temporaries(&[(5, 15)])),
    row("hoyle4", Any, 921, Method("Print", "addEdit"), Temporaries(&[(0, 118), (1, 118)])),
    row("islandbrain", Any, 140, Method("piece", "init"), Temporaries(&[(3, 1)])),
    row("islandbrain", Any, 165, Method("cartesian", "buyClue"), Temporaries(&[(0, 1)])),
    row("kq6", Any, 210, Method("rm210", "scriptCheck"), Temporaries(&[(0, 1)])),
    // Otherwise entries of the notebook are deleted.
    row("laurabow2", Any, 21, Method("dropCluesCode", "doit"), Temporaries(&[(1, 32767)])),
    row("qfg1vga", Any, 58, Method("rm58", "doVerb"), Temporaries(&[(0, 18)])),
    row("qfg3", Any, 450, Method("castOpenOnCrack", "changeState"), Temporaries(&[(0, 1)])),
    row("sq5", Any, 201, Method("buttonPanel", "doVerb"), Temporaries(&[(0, 1)])),
    // Otherwise Betrayed Alliance 1.3 does not open its notes.
    row("sci-fanmade", Any, 997, Method("TheMenuBar", "handleEvent"), Temporaries(&[(507, 1)])),

    row("ecoquest2", Any, 50, Method("doMyThing", "changeState"), KeepTemporaries),
    row("ecoquest2", Any, 333, Method("showEcorder", "changeState"), KeepTemporaries),
    row("kq5", Cd, 0, Export(29), KeepTemporaries),
    row("qfg1vga", Any, 16, Method("lassoFailed", "changeState"), KeepTemporaries),
    row("qfg3", Any, 510, Method("awardPrize", "changeState"), KeepTemporaries),

    row("camelot", Any, 0, Method("ARTHUR", "doit"), LeaveEvents),
    row("freddypharkas", Any, 320, Method("lowerLadder", "doit"), LeaveEvents),
    row("freddypharkas", Any, 320, Method("highLadder", "doit"), LeaveEvents),
    row("qfg1vga", Any, 215, Method("inputBox", "doit"), LeaveEvents),
    row("qfg1vga", Any, 215, Method("pointBox", "doit"), LeaveEvents),
    row("qfg1vga", Any, 216, Method("inputBox", "doit"), LeaveEvents),
    row("qfg1vga", Any, 216, Method("pointBox", "doit"), LeaveEvents),

    // The object is malformed, and placing the witch would never end.
    row("kq5", Any, 200, NoRoutine, Properties("witchCage", &[("top", 0), ("left", 122), ("bottom", 200), ("right", 163)])),
    // Unless the machine is rated slow, the last battle waits for cues that never come.
    row("kq5", Foreign, 124, Method("stingScript", "changeState"), GlobalIsZero(87)),
    row("kq5", Foreign, 124, Method("dragonScript", "changeState"), GlobalIsZero(87)),
    row("kq5", Foreign, 124, Method("snakeScript", "changeState"), GlobalIsZero(87)),
    row("sq4", Floppy, 298, Method("nest", "doit"), MissingProperty(3)),
    row("sq1sci", Any, 58, Method("egoShowsCard", "changeState"), PointersAreNegative),
    // Larry and Patti took turns at one address.
    row("lsl5", Any, 0, Export(1), ClientBecomesEgo("stopGroop")),
    // Translations quit without it. It says that there is no password.
    row("lsl5", Foreign, 0, NoRoutine, SupplyFile("memory.drv", b"\xE9\xE9\xEB\xE1\r\n1000")),
    row("ecoquest", Language("es"), 226, Method("rm226", "init"), DropTestCode { flag: 53, script: "usePump" }),
    row("sq3", Any, 117, Method("endScript", "changeState"), SkipState(16)),
    row("sq3", Any, 0, NoRoutine, InsertedWord { word: "scout", groups: 0x953..=0x990, recompiled: &[0, 42, 44, 70] }),
    row("longbow", Any, 1535, NoRoutine, LostStrings { size: 2662, first: 33, count: 8 }),
    row("hoyle4", Any, 700, Method("", "doit"), SumOfObjects(1)),
    row("", Any, 928, AnyIn, DeadlineIsNeverIdle),

    row("castlebrain", Any, 100, NoRoutine, SlowRoom { ticks: 4, unless_cast: 0 }),
    row("iceman", Any, 27, NoRoutine, SlowRoom { ticks: 4, unless_cast: 0 }),
    row("iceman", Any, 28, NoRoutine, SlowRoom { ticks: 6, unless_cast: 0 }),
    row("sq4", Cd, 405, NoRoutine, SlowRoom { ticks: 6, unless_cast: 0 }),
    row("sq4", Cd, 406, NoRoutine, SlowRoom { ticks: 6, unless_cast: 0 }),
    row("sq4", Cd, 410, NoRoutine, SlowRoom { ticks: 6, unless_cast: 0 }),
    row("sq4", Cd, 411, NoRoutine, SlowRoom { ticks: 6, unless_cast: 0 }),
    row("sq5", Any, 104, NoRoutine, SlowRoom { ticks: 5, unless_cast: 0 }),
    row("sq5", Any, 110, NoRoutine, SlowRoom { ticks: 5, unless_cast: 5 }),

    row("camelot", Any, 112, NoRoutine, Measures(Counting)),
    row("castlebrain", Any, 802, NoRoutine, Measures(Counting)),
    row("jones", Any, 764, NoRoutine, Measures(Counting)),
    row("kq1sci sq3", Any, 777, NoRoutine, Measures(Counting)),
    row("kq4sci qfg2", Any, 98, NoRoutine, Measures(Counting)),
    row("qfg1", Any, 299, NoRoutine, Measures(Counting)),
    row("qfg3", Any, 17, NoRoutine, Measures(Counting)),
    row("iceman kq4sci laurabow lsl2 mothergoose mothergoose256 pq2 pq3", Any, 99, NoRoutine, Measures(Counting)),
    row("kq5", Floppy, 99, NoRoutine, Measures(Counting)),
    row("ecoquest longbow lsl1sci sq1sci sq4", Any, 803, NoRoutine, Measures(Counting)),
    row("ecoquest2", Any, 10, NoRoutine, Measures(Timing)),
    row("freddypharkas laurabow2", Any, 28, NoRoutine, Measures(Timing)),
    row("kq5", Cd, 99, NoRoutine, Measures(Timing)),
    row("kq6 lsl6", Any, 99, NoRoutine, Measures(Timing)),
    row("qfg1vga", Any, 299, NoRoutine, Measures(Timing)),
    // Its score also sets the number of exercises in the gym.
    row("lsl3", Any, 290, NoRoutine, Measures(Alternating)),

    row("jones mothergoose mothergoose256", Any, 0, NoRoutine, OwnSaveNumbers),
    row("qfg1 qfg1vga qfg2 qfg3", Any, 0, NoRoutine, SharedFiles("qfg")),
    row("sq4", Any, 0, NoRoutine, NoHexEscapes),
    row("lsl1sci", Any, 350, NoRoutine, ShortPolygon { claims: 19, has: 17 }),
];
