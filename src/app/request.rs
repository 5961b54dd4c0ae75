//! What can be asked. A request holds names as a person gives them, and bytes in place of paths.
//!
//! In a request that is only offered, an empty text is a blank for the person to fill in.

use ecow::EcoString;

use crate::base::Sides;
pub use crate::campaign::veteran::Skill;
use crate::dice::Expression;
use crate::pack::starter::Spot;
use crate::print::{CardLayout, Format, Paper};
use crate::report::paper::PrintedDeck;

/// An id, a name, an alias or the first few letters. A battle goes by its number or its region.
pub type Name = String;

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    New(Box<NewCampaign>),
    Move(Move),
    /// A new ledger from the entries up to this one.
    Recover {
        at: u32,
    },
    Status,
    Receipt,
    Log(LogFilter),
    Audit {
        subject: AuditSubject,
        stats: bool,
    },
    Verify {
        receipts: Vec<HeldReceipt>,
        against: Option<Upload>,
    },
    Print(PrintRequest),
    Simulate(Simulation),
    CheckPack(PackFiles),
    NewPack(NewPack),
}

impl Request {
    /// Whether it adds to the ledger that it is asked of.
    pub fn writes(&self) -> bool {
        matches!(self, Request::New(_) | Request::Move(_))
    }

    pub fn needs_ledger(&self) -> bool {
        match self {
            Request::Print(print) => print.game.is_none(),
            Request::Simulate(simulation) => simulation.from_ledger,
            Request::CheckPack(_) | Request::NewPack(_) => false,
            _ => true,
        }
    }
}

/// What may go with any request.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RequestOptions {
    /// Read the campaign as it stood after this entry.
    pub at: Option<u32>,
    pub by: Option<String>,
    /// A receipt: write only if that is still the last entry.
    pub expect: Option<String>,
    /// An opponent's, for sealed dice.
    pub phrase: Option<String>,
}

/// A file that a person has brought.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Upload {
    /// Only for messages.
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PackFiles {
    /// Only for messages.
    pub origin: String,
    pub files: Vec<(String, Vec<u8>)>,
}

/// A map to start a pack from.
#[derive(Clone, Debug, PartialEq)]
pub enum NewPack {
    Outlines {
        map: Upload,
        /// All of them, if none is named.
        regions: Vec<Name>,
        /// The property that holds their names, if it is not to be guessed.
        property: Option<String>,
    },
    Drawn {
        map: Upload,
        spots: Vec<Spot>,
        /// Pairs of places in `spots`.
        borders: Vec<[usize; 2]>,
    },
}

/// With neither a game nor a pack, it is the default game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameChoice {
    pub rules: Option<Name>,
    pub pack: Option<PackFiles>,
    /// One that is built in, in place of a pack.
    pub war: Option<Name>,
    /// Each as `KEY=VALUE`.
    pub house_rules: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct NewCampaign {
    pub name: String,
    pub players: Sides<Vec<String>>,
    /// More of them, each as `SIDE=PLAYERS`.
    pub teams: Vec<String>,
    /// The pack names two players a side.
    pub example_players: bool,
    pub game: GameChoice,
    pub dice: DiceChoice,
    /// With `holds`, for a campaign that is under way.
    pub year: Option<u32>,
    pub holds: Sides<Option<Vec<Name>>>,
    /// For a one-off battle, each as `UNIT=COUNT`.
    pub armies: Sides<Option<Vec<String>>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum DiceChoice {
    #[default]
    Program,
    Seeded(u64),
    Sealed,
}

/// Something that adds to a ledger. Only [`Move::Auto`] can put a pick on the record as Muster's.
#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    /// The one roll that is due.
    Roll(FromTable),
    /// Every roll that is due.
    Next,
    FreeRoll {
        dice: Expression,
        purpose: EcoString,
        battle: Option<Name>,
        table: FromTable,
    },
    Chance {
        battle: Name,
        side: Name,
        table: FromTable,
    },
    Order {
        players: Vec<Name>,
    },
    Attack {
        region: Name,
        big: bool,
        ruling: Option<EcoString>,
    },
    Pass {
        ruling: Option<EcoString>,
    },
    Defend {
        player: Name,
        ruling: Option<EcoString>,
    },
    Choose {
        unit: Name,
    },
    /// No unit means that the side stops.
    Reroll {
        unit: Option<Name>,
    },
    Action {
        picks: Sides<Option<Name>>,
        ruling: Option<EcoString>,
    },
    /// The same, each as `SIDE=ACTION`.
    ActionsByName {
        picks: Vec<String>,
        ruling: Option<EcoString>,
    },
    SealAction {
        side: Name,
        action: Name,
    },
    OpenAction {
        key: String,
    },
    Result {
        battle: Name,
        winner: Name,
        story: Story,
    },
    ResultByDice {
        battle: Name,
        table: FromTable,
        story: Story,
    },
    Join {
        battle: Name,
        name: Name,
        side: Name,
        instead: bool,
    },
    Use {
        battle: Name,
        card: Name,
        on: Option<EcoString>,
    },
    SwapTerrain {
        battle: Name,
        sectors: [Name; 2],
    },
    TurnTerrain {
        battle: Name,
        sector: Name,
        quarters: u8,
    },
    Note {
        text: EcoString,
        battle: Option<Name>,
        photos: Vec<Upload>,
    },
    Away {
        players: Vec<Name>,
    },
    Back {
        players: Vec<Name>,
    },
    StandIn {
        player: Name,
    },
    Auto {
        side: Option<Name>,
        skill: Skill,
        to_end: bool,
    },
    Undo {
        to: Option<u32>,
        reason: Option<EcoString>,
    },
    Umpire {
        ruling: UmpireRuling,
        reason: Option<EcoString>,
    },
    Reseal {
        reason: Option<EcoString>,
    },
}

/// What fell at the table, if anything, and the ruling that accepts it where the rules would not.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FromTable {
    pub dice: Option<Vec<u32>>,
    /// Each is a card, or several with commas between them.
    pub cards: Option<Vec<Name>>,
    pub ruling: Option<EcoString>,
}

/// What the players say of a battle besides who won.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    pub name: Option<EcoString>,
    pub note: Option<EcoString>,
    /// The real day, as a person writes it.
    pub date: Option<String>,
    pub photos: Vec<Upload>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum UmpireRuling {
    /// No holder leaves the region free.
    Control {
        region: Name,
        holder: Option<Name>,
    },
    Result {
        battle: Name,
        winner: Name,
    },
    Void {
        battle: Name,
    },
    Initiative {
        side: Name,
    },
    Clock {
        to: Name,
    },
    Turn {
        player: Name,
    },
    EndYear,
    GiveCard {
        side: Name,
        card: Name,
    },
    TakeCard {
        side: Name,
        card: Name,
    },
    /// Each unit as `UNIT=COUNT`.
    Army {
        battle: Name,
        side: Name,
        units: Vec<String>,
    },
    AddPlayer {
        name: String,
        side: Name,
    },
    RenamePlayer {
        player: Name,
        name: String,
    },
    RetirePlayer {
        player: Name,
    },
    /// As `KEY=VALUE`.
    Set {
        setting: String,
    },
    Pack(PackFiles),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LogFilter {
    pub battle: Option<Name>,
    pub player: Option<Name>,
    pub year: Option<u16>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum AuditSubject {
    Campaign,
    Roll(u32),
    Battle(Name),
    Player(Name),
}

/// A receipt that someone kept, and the phrase that they answered it with.
#[derive(Clone, Debug, PartialEq)]
pub struct HeldReceipt {
    pub receipt: String,
    pub phrase: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PrintRequest {
    pub documents: Documents,
    /// To print for a game that has no ledger.
    pub game: Option<GameChoice>,
    pub paper: Paper,
    pub format: Format,
}

impl From<Documents> for PrintRequest {
    fn from(documents: Documents) -> Self {
        PrintRequest {
            documents,
            game: None,
            paper: Paper::A4,
            format: Format::Pdf,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Documents {
    /// Every battle that is ready and has no result, or else the latest.
    SheetsDue,
    Sheet(Name),
    Map,
    Roster,
    Reference,
    Book,
    Booklet,
    Offset(CardLayout),
    Cards(PrintedDeck, CardLayout),
    ChanceDecks {
        battle: Name,
        side: Option<Name>,
        layout: CardLayout,
    },
    Audit(AuditSubject),
    /// Every document, with the sheets that are due.
    All(CardLayout),
    /// Every document, with every sheet that there has been.
    Archive,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Simulation {
    /// Go on from the ledger, with `game`'s house rules. Otherwise each campaign is a new one of `game`.
    pub from_ledger: bool,
    pub game: GameChoice,
    pub campaigns: u64,
    pub seed: Option<u64>,
    pub odds: crate::campaign::simulate::Odds,
}
