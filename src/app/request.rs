//! What can be asked. A request holds names as a person gives them, and bytes in place of paths.
//!
//! In a request that is only offered, an empty text is a blank for the person to fill in.

use ecow::EcoString;

use super::Role;
use crate::base::Result;
use crate::base::Sides;
pub use crate::campaign::veteran::Skill;
use crate::dice::Expression;
use crate::game::Direction;
use crate::game::{BattleReport, Chapter, Naming, Retelling, RosterChange, Ruling, TableInput};
use crate::ledger::Receipt;
use crate::pack::gather::{Gathering, gather};
use crate::pack::starter::Spot;
use crate::print::{Binding, CardService};
use crate::print::{CardLayout, Format, Paper};
use crate::template_input::PrintedDeck;

/// An id, a name, an alias or the first few letters. A battle goes by its number or its region.
pub type Name = String;

/// Things as a person gives them, before they are looked up.
#[derive(Clone, Debug, PartialEq)]
pub struct AsGiven;

impl Naming for AsGiven {
    type Id = Name;
    type Side = Name;
    type Battle = Name;
    type Winner = Name;
    /// Each as `UNIT=COUNT`.
    type Counts = Vec<String>;
    /// As `KEY=VALUE`.
    type Setting = String;
    type Pack = PackFiles;
    type Day = String;
    type Photo = Upload;
    /// Each as `SIDE:UNIT=COUNT,…`.
    type Losses = Vec<String>;
    /// Each as `SIDE:UNIT=COUNT,…`.
    type Armies = Vec<String>;
}

/// What may go with any request.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RequestOptions {
    /// Read the campaign as it stood after this entry.
    pub at: Option<u32>,
    /// Who asks. At a terminal, that is the keeper.
    pub role: Role,
    /// A player means to make a move that is a team-mate's own.
    pub takes_over: bool,
    /// A name for the record. A player's own stands in its place.
    pub by: Option<String>,
    /// The last entry that the asker saw: write only if nothing since then bears on the move.
    pub seen: Option<Receipt>,
    /// A receipt: write only if that is still the last entry.
    pub expect: Option<String>,
    /// An opponent's, for sealed dice.
    pub phrase: Option<String>,
    /// Of the battles that a ruling touches, those that are not to stand.
    pub set_up_again: Vec<Name>,
    /// Nobody was shown the keys of sealed actions, so open any that the host keeps once both sides have picked.
    pub opens_kept_actions: bool,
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
    pub gathering: Gathering,
}

impl PackFiles {
    /// From all that a folder holds. See [`gather`].
    pub fn among(
        origin: &str,
        paths: Vec<String>,
        mut read: impl FnMut(&str, u64) -> Result<Vec<u8>>,
    ) -> Result<Self> {
        let (files, gathering) = gather(paths, &mut read)?;
        Ok(PackFiles {
            origin: origin.to_owned(),
            files,
            gathering,
        })
    }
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
    /// Where the game has no names of its own for them.
    pub sides: Option<Sides<String>>,
    /// The pack names two players a side.
    pub example_players: bool,
    pub game: GameChoice,
    pub dice: DiceChoice,
    /// With `holds`, for a campaign that is under way.
    pub year: Option<u32>,
    pub holds: Sides<Option<Vec<Name>>>,
    /// The cards that each side has kept from it. One name may be a list of them.
    pub retains: Sides<Vec<Name>>,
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
    /// The one roll that is due. Each of its cards may be several, with commas between them.
    Roll(TableInput),
    /// Every roll that is due.
    Next,
    FreeRoll {
        dice: Expression,
        purpose: EcoString,
        battle: Option<Name>,
        table: TableInput,
    },
    RollOnTable {
        name: Name,
        modifier: i32,
        purpose: Option<EcoString>,
        battle: Option<Name>,
        table: TableInput,
    },
    Tally {
        name: EcoString,
        amount: String,
        /// It may start with its kind, as in `region:york`.
        owner: Name,
        why: Option<EcoString>,
        /// It is meant to be another tally, though its name is near to one.
        is_new: bool,
        table: TableInput,
    },
    Direct(Direction<AsGiven>),
    Chance {
        battle: Name,
        side: Name,
        table: TableInput,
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
    /// An option of a step that has no move of its own.
    Choose {
        option: Name,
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
    #[cfg_attr(
        target_family = "wasm",
        expect(dead_code, reason = "a page shows no key")
    )]
    SealAction {
        side: Name,
        action: Name,
    },
    /// Sealed, unless the other side has picked already.
    SecretAction {
        side: Name,
        action: Name,
    },
    OpenAction {
        key: String,
    },
    Result {
        battle: Name,
        winner: Name,
        story: BattleReport<AsGiven>,
    },
    ResultByDice {
        battle: Name,
        table: TableInput,
        story: BattleReport<AsGiven>,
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
        captions: Vec<EcoString>,
        chapter: Option<Chapter>,
    },
    Describe {
        battle: Name,
        story: BattleReport<AsGiven>,
    },
    Edit(Retelling),
    Roster(RosterChange<AsGiven>),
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
        ruling: Ruling<AsGiven>,
        reason: Option<EcoString>,
    },
    Reseal {
        reason: Option<EcoString>,
    },
}

impl Move {
    /// One with only words.
    pub fn note(text: impl Into<EcoString>, battle: Option<Name>) -> Move {
        Move::Note {
            text: text.into(),
            battle,
            photos: Vec::new(),
            captions: Vec::new(),
            chapter: None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LogFilter {
    /// Notes are given as they are now told, and not as they were written.
    pub is_retold: bool,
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
    /// Of one owner, or of all.
    Tally(Name, Option<Name>),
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
            format: if matches!(documents, Documents::Dispatch { .. }) {
                Format::Png
            } else {
                Format::Pdf
            },
            documents,
            game: None,
            paper: Paper::A4,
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
    ForBinder(Binding),
    ForService(PrintedDeck, CardService),
    /// The map, on this many sheets each way.
    Poster(u8),
    Offset(CardLayout),
    Cards(PrintedDeck, CardLayout),
    ChanceDecks {
        battle: Name,
        side: Option<Name>,
        layout: CardLayout,
    },
    Audit(AuditSubject),
    /// Since an entry or a day, or else of the last night that had a result.
    Dispatch {
        since: Option<String>,
    },
    Report(Name),
    /// Every document, with the sheets that are due.
    All(CardLayout),
    /// Every document, with every sheet that there has been.
    #[cfg(not(target_family = "wasm"))]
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
    /// Sides that choose with skill, whatever `odds` has for them.
    pub veterans: Vec<Name>,
}
