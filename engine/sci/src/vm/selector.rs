//! The properties and methods that the kernel knows by name. Each game numbers them its own way.

macro_rules! selectors {
    ($($selector:ident $name:literal)*) => {
        /// A property or method that the kernel uses.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Selector { $($selector),* }

        const NAMES: &[(Selector, &str)] = &[$((Selector::$selector, $name)),*];
    };
}

selectors! {
    X "x"
    Y "y"
    Z "z"
    View "view"
    Loop "loop"
    Cel "cel"
    Palette "palette"
    Priority "priority"
    Signal "signal"
    UnderBits "underBits"
    IllegalBits "illegalBits"
    NsLeft "nsLeft"
    NsTop "nsTop"
    NsRight "nsRight"
    NsBottom "nsBottom"
    LsLeft "lsLeft"
    LsTop "lsTop"
    LsRight "lsRight"
    LsBottom "lsBottom"
    BrLeft "brLeft"
    BrTop "brTop"
    BrRight "brRight"
    BrBottom "brBottom"
    ScaleSignal "scaleSignal"
    ScaleX "scaleX"
    ScaleY "scaleY"
    MaxScale "maxScale"
    VanishingX "vanishingX"
    VanishingY "vanishingY"
    Type "type"
    State "state"
    Text "text"
    Font "font"
    Mode "mode"
    Cursor "cursor"
    Max "max"
    Mark "mark"
    TopString "topString"
    Message "message"
    Modifiers "modifiers"
    Claimed "claimed"
    Number "number"
    Handle "handle"
    NodePtr "nodePtr"
    DataInc "dataInc"
    Min "min"
    Sec "sec"
    Frame "frame"
    Vol "vol"
    Pri "pri"
    Flags "flags"
    SyncTime "syncTime"
    SyncCue "syncCue"
    Elements "elements"
    Size "size"
    Points "points"
    Client "client"
    Mover "mover"
    Looper "looper"
    Heading "heading"
    Dx "dx"
    Dy "dy"
    XStep "xStep"
    YStep "yStep"
    XLast "xLast"
    YLast "yLast"
    MoveSpeed "moveSpeed"
    BMoveCnt "b-moveCnt"
    BI1 "b-i1"
    BI2 "b-i2"
    BDi "b-di"
    BXAxis "b-xAxis"
    BIncr "b-incr"
    ParseLang "parseLang"
    PrintLang "printLang"
    SubtitleLang "subtitleLang"
    Play "play"
    Replay "replay"
    Doit "doit"
    Delete "delete"
    CanBeHere "canBeHere"
    CantBeHere "cantBeHere"
    IsBlocked "isBlocked"
    MoveDone "moveDone"
    WordFail "wordFail"
    SyntaxFail "syntaxFail"
    SemanticFail "semanticFail"
}

/// One game's number for each [`Selector`] that it has.
#[derive(Debug, Default)]
pub struct SelectorNumbers(Vec<Option<u16>>);

impl SelectorNumbers {
    pub fn new(number_of: impl Fn(&str) -> Option<u16>) -> Self {
        Self(NAMES.iter().map(|(_, name)| number_of(name)).collect())
    }

    #[inline]
    pub fn get(&self, selector: Selector) -> Option<u16> {
        *self.0.get(selector as usize)?
    }
}
