//! Every sentence that a terminal and a browser must word differently.
//!
//! A [`Hint`] holds only the facts. Each front writes the whole sentence, so none compiles without both wordings.

use super::Id;

/// How a front words a hint.
pub type Spelling = fn(&Hint) -> String;

/// A sentence of an error or a report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// It reads the same in every front.
    Text(String),
    Hint(Hint),
}

impl Advice {
    pub fn spelled(&self, spell: Spelling) -> String {
        match self {
            Advice::Text(text) => text.clone(),
            Advice::Hint(hint) => spell(hint),
        }
    }
}

impl<T: Into<String>> From<T> for Advice {
    fn from(text: T) -> Self {
        Advice::Text(text.into())
    }
}

impl From<Hint> for Advice {
    fn from(hint: Hint) -> Self {
        Advice::Hint(hint)
    }
}

/// A `side` that is an [`Id`] is the word that a command would take.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[cfg_attr(test, derive(strum::EnumIter))]
#[strum(serialize_all = "title_case")]
pub enum Hint {
    // Founding.
    PackNamesItsGame,
    NameAPlayer {
        side: Id,
    },
    ArmiesAreForOneBattle,
    WriteTables,
    SayTheTallyIsNew,
    NameBothSides,
    GiveAYearOfTheWar,
    GiveHoldsToo {
        side: Id,
    },
    ShareOutEveryRegion,
    WriteAUnitCount {
        unit: Id,
    },
    WriteASetting {
        year: u16,
    },
    WriteTheSide {
        side: Id,
        what: &'static str,
    },

    // Names, dice and cards as they were given.
    WriterIsBlank,
    WriterIsTooLong {
        most: usize,
    },
    UnitIsBlank,
    UnitIsTooLong {
        most: usize,
    },
    WriteFaces,
    WriteARoll,
    GiveAFace {
        sides: u32,
    },
    TakesNoDice,
    TakesNoCards,
    LetTheRollComeBack,
    DrawAnother,
    OrStopRerolling,
    OrLeaveItFree,

    // Play.
    SeeWhatIsDue,
    MustPass,
    OnlyTabletopIsBig {
        game: Id,
    },
    NoBigGames {
        game: Id,
    },
    NameAStandIn {
        battle: u32,
        side: Id,
    },
    OthersAreGuests,
    JoinOwnSide {
        side: Id,
    },
    WhenTheyReturn,
    IfTheyFought,
    IfAnotherFought,
    TooManyPhotos {
        most: usize,
    },
    AddOtherPhotos,
    UndoTheMistake,

    // Secret actions.
    OtherSidePicks {
        side: Id,
    },
    GiveBothActions {
        sides: [Id; 2],
    },
    OrSealTheAction,
    OpenTheAction,
    TakeTheActionBack,
    PickFirst {
        side: Id,
    },
    UseThisTurnsKey,
    StateTheAction {
        side: Id,
    },

    // Sealed dice.
    AskForAPhrase {
        receipt: String,
    },
    RollWithAPhrase,
    OnlyTheKeeperRolls,
    KeyIsLost,
    ChangeTheKey,
    #[cfg(not(target_family = "wasm"))]
    NameAKeyFile,

    // Rulings and undoing.
    AllowByRuling,
    GiveAReason,
    AmendTheResult {
        battle: u32,
    },
    RestoreTheBattle {
        battle: u32,
    },
    TakeTheCardFirst {
        side: Id,
        card: Id,
    },
    TakeTheCardNow {
        side: Id,
        card: Id,
    },
    ExtendTheWar,
    GiveTheTurn,
    HandOutARegion,
    BringThemIn,
    AddAnotherPlayer {
        side: Id,
    },
    AddTerrainCards,
    NothingToGoBackTo {
        to: u32,
    },
    FirstIsNotUndone {
        entries: usize,
    },
    SomeAreNeverUndone,
    UndoVoidsARoll {
        entry: u32,
    },
    SayWhyUndone {
        to: Option<u32>,
    },
    ThePastIsOnlyRead,
    GoBackByUndoing,

    // The ledger and its copies.
    NotTheExpectedEntry {
        last: String,
        expected: String,
    },
    SomeoneAdded,
    ChangedMeanwhile,
    LookAndTryAgain,
    #[cfg(not(target_family = "wasm"))]
    EntryInDoubt,
    NoSuchEntry {
        at: u32,
    },
    EntriesCountFromOne,
    EntriesSoFar {
        entries: usize,
    },
    RollsSoFar {
        rolls: String,
    },
    LedgerIsFull {
        mebibytes: u64,
    },
    CarryOnInANewOne,
    UseAnotherCopy,
    SoundUpTo {
        entry: u32,
    },
    Altered {
        entry: u32,
    },
    OutOfOrder {
        entry: u32,
        due: usize,
        is_early: bool,
    },
    CopiesAreNotMerged,
    GoBackToAgreement {
        entry: u32,
    },
    NoLedgerInPdf {
        name: String,
    },
    OnlyTheBookHasOne,
    NoLedgerInThat,
    ChooseASavedCopy,
    SeveralLedgers,

    // Checks, and what they prove.
    VerifySaysWhere,
    WhatCanBeLookedUp,
    ReceiptIsFromAfterTheRoll {
        entry: u32,
    },
    CarryOnFromTheNewerCopy,
    SeveralReceipts,
    NotAReceipt {
        typed: String,
    },
    WhatAReceiptIs {
        digits: usize,
    },
    StopsShortOfReceipt {
        receipt: String,
        last: u32,
    },
    FailsReceipt {
        receipt: String,
        entry: u32,
    },
    MatchesReceipt {
        receipt: String,
        entry: u32,
        uncovered: u32,
    },
    SinceVoided {
        entry: u32,
        by: u32,
    },
    CheckFailed {
        entry: u32,
    },
    CheckPassed,
    ProofOfProgramDice,
    ProofOfTypedDice,
    ProofOfSealedDice,
    NeedsAReceipt,

    // Forecasts.
    CampaignsOutOfRange {
        most: u64,
    },
    UnitOddsOutOfRange,
    WinChanceCannotBe {
        percent: String,
    },
    DrawChanceCannotBe {
        percent: String,
    },
    AssumedResults {
        draws: String,
        wins: String,
        wins_of_all: String,
        side: String,
    },
    AssumedUnitOdds {
        odds: String,
    },
    UnevenStart {
        holdings: String,
    },

    // Printing.
    RecordResult {
        battle: Id,
        winner: Id,
    },
    SeeWhatHappened {
        battle: u32,
    },
    SheetHasItAll,
    DecksInUse {
        decks: String,
    },
    PrintTheWholeStock,
    BindItAs {
        binding: &'static str,
    },
    #[cfg(feature = "print")]
    PrintLessText,
    #[cfg(feature = "print")]
    NoFontHas {
        letters: String,
        document: String,
    },
    #[cfg(not(target_family = "wasm"))]
    NameTheFontFolder,
}
