//! What happened. Events hold outcomes, so a later fix to a rule cannot change an old campaign.
//!
//! These shapes are format 1. A field added later must be left out when it is not used.

use std::sync::Arc;

use chrono::NaiveDate;
use ecow::EcoString;
use serde::{Deserialize, Serialize};

use super::terms::{BattleKind, Breach, ClockCause, Fate, Month, Round, Season, Sum, Winner};
use super::{
    Army, Chapter, Counts, Details, Edge, Ending, Founding, Lot, Named, Photo, Player, Retelling,
    Table,
};
use super::{Arrangement, TableRolled, TallyChanged};
use crate::base::tagged::tagged;
use crate::base::{Id, Side, Sides, is_default};
use crate::dice::{Expression, Roll, StepName};
use crate::pack::Pack;

/// `forced` marks the only possibility, taken without asking. Seats and sectors count from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case", deny_unknown_fields)]
#[expect(
    clippy::enum_variant_names,
    reason = "the pre-battle game has cards that are called events"
)]
pub enum Event {
    CampaignFounded(Arc<Founding>),
    CampaignEnded(Arc<Ending>),
    /// A ruling has overturned the ending.
    CampaignResumed,

    // Dice.
    Rolled(Roll),
    /// Both sides rolled. With no winner, the step is due again.
    DiceOpposed {
        step: StepName,
        #[serde(default, skip_serializing_if = "is_default")]
        battle: Option<u32>,
        sums: Box<Sides<Sum>>,
        winner: Option<Side>,
    },
    FreeRollMade {
        roll: Expression,
        purpose: EcoString,
        #[serde(default, skip_serializing_if = "is_default")]
        battle: Option<u32>,
        total: i32,
    },

    TableRolled(Box<TableRolled>),
    TallyChanged(Box<TallyChanged>),

    // A club's own rules.
    PeriodBegan {
        label: EcoString,
    },
    /// A kind of unit that the pack does not have.
    UnitImprovised {
        unit: Id,
        name: EcoString,
    },
    BattleArranged(Arc<Arrangement>),
    /// With its turn limit, if it has one that no die has settled.
    BattleReadied {
        battle: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        turn_limit: Option<Sum>,
    },

    // The year and its turns.
    YearBegan {
        year: u16,
        #[serde(default, skip_serializing_if = "is_default")]
        season: Option<Season>,
        #[serde(default, skip_serializing_if = "is_default")]
        month: Option<Month>,
    },
    /// Any order of play is cleared.
    InitiativeWon {
        side: Side,
    },
    SeatTaken {
        side: Side,
        player: Id,
        #[serde(default, skip_serializing_if = "is_default")]
        forced: bool,
    },
    SeatMoved {
        player: Id,
        from: u8,
        to: u8,
    },
    SeatTakenOver {
        seat: u8,
        side: Side,
        player: Id,
    },
    RoundBegan {
        round: Round,
    },
    TurnBegan {
        side: Side,
        player: Id,
    },
    SeasonSet {
        from: Option<Season>,
        season: Season,
        cause: ClockCause,
    },
    MonthSet {
        from: Option<Month>,
        month: Month,
        cause: ClockCause,
    },
    /// No more turns are taken this year.
    YearClosed {
        cause: ClockCause,
    },
    Passed {
        side: Side,
        player: Id,
    },
    /// With a `player`, it ends that player's turn.
    BattleDeclared {
        battle: u32,
        kind: BattleKind,
        #[serde(default, skip_serializing_if = "is_default")]
        region: Option<Id>,
        #[serde(default, skip_serializing_if = "is_default")]
        attacker: Option<Side>,
        #[serde(default, skip_serializing_if = "is_default")]
        player: Option<Id>,
        #[serde(default, skip_serializing_if = "is_default")]
        big: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        refights: Option<u32>,
    },
    LeaderNamed {
        battle: u32,
        side: Side,
        player: Id,
        #[serde(default, skip_serializing_if = "is_default")]
        seat: Option<u8>,
        #[serde(default, skip_serializing_if = "is_default")]
        forced: bool,
    },

    // Campaign cards.
    CardsDrawn {
        battle: u32,
        side: Side,
        due: Sum,
        cards: Box<[Drawn]>,
    },
    CardRetained {
        card: Id,
        side: Side,
        #[serde(default, skip_serializing_if = "is_default")]
        player: Option<Id>,
    },
    /// A retained card joins a hand.
    CardServed {
        battle: u32,
        side: Side,
        card: Id,
    },
    /// A card is no longer retained.
    CardDiscarded {
        card: Id,
    },
    /// Both are discarded. `battles` are those in whose hands either stood.
    CardNegated {
        card: Id,
        by: Id,
        #[serde(default, skip_serializing_if = "is_default")]
        battles: Box<[u32]>,
    },
    /// The umpire takes a card out of a hand.
    CardTaken {
        battle: u32,
        side: Side,
        card: Id,
    },
    CardUsed {
        battle: u32,
        side: Side,
        card: Id,
        #[serde(default, skip_serializing_if = "is_default")]
        on: Option<EcoString>,
    },
    CardsReturned {
        cards: Vec<Id>,
    },
    OptionChosen {
        battle: u32,
        side: Side,
        card: Id,
        unit: Id,
        #[serde(default, skip_serializing_if = "is_default")]
        forced: bool,
    },

    // Armies.
    RerollsGranted {
        battle: u32,
        side: Side,
        due: Sum,
    },
    Recruited {
        battle: u32,
        side: Side,
        dice: Arc<Counts>,
        units: Arc<Counts>,
    },
    /// No unit means that the side stops.
    RerollPicked {
        battle: u32,
        side: Side,
        unit: Option<Id>,
    },
    Rerolled {
        battle: u32,
        side: Side,
        unit: Id,
        face: u16,
        count: u16,
    },
    /// It replaces any army settled before.
    ArmySettled {
        battle: u32,
        side: Side,
        army: Arc<Army>,
    },
    TacticalAttackerSettled {
        battle: u32,
        side: Side,
    },

    // The pre-battle game.
    ManoeuvresBegan {
        battle: u32,
        chance_deck: Arc<Counts>,
    },
    ActionSealed {
        battle: u32,
        side: Side,
        commitment: String,
    },
    /// No action means that it is left to dice.
    ActionPicked {
        battle: u32,
        side: Side,
        action: Option<Id>,
    },
    /// `points` are the totals afterwards, here and in the next.
    ActionsRevealed {
        battle: u32,
        actions: Sides<Id>,
        points: Sides<i16>,
    },
    EventCardDrawn {
        battle: u32,
        side: Side,
        card: Id,
        #[serde(default, skip_serializing_if = "is_default")]
        discarded: bool,
        points: i16,
        /// The side's chance deck, if the card changed it.
        #[serde(default, skip_serializing_if = "is_default")]
        chance_deck: Option<Arc<Counts>>,
    },
    ManoeuvresEnded {
        battle: u32,
    },
    ChanceDrawn {
        battle: u32,
        side: Side,
        card: Id,
        /// The deck was empty, and was made whole first.
        #[serde(default, skip_serializing_if = "is_default")]
        reshuffled: bool,
    },

    // The field.
    WeatherSet {
        battle: u32,
        die: u8,
        weather: Id,
    },
    StartSet {
        battle: u32,
        die: u8,
        start: Id,
        turn_limit: Sum,
    },
    TerrainDealt {
        battle: u32,
        table: Table,
    },
    TerrainAdjusted {
        battle: u32,
        table: Table,
    },
    EdgeSettled {
        battle: u32,
        edge: Edge,
    },

    // Results.
    /// It replaces any result recorded before.
    ResultRecorded {
        battle: u32,
        winner: Winner,
        kind: BattleKind,
        #[serde(default, skip_serializing_if = "is_default")]
        name: Option<EcoString>,
        #[serde(default, skip_serializing_if = "is_default")]
        date: Option<NaiveDate>,
        #[serde(default, skip_serializing_if = "is_default")]
        refight: bool,
    },
    /// What it leaves out stays as it was, and so do the losses of any unit that it does not name.
    BattleDescribed {
        battle: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        name: Option<EcoString>,
        #[serde(default, skip_serializing_if = "is_default")]
        date: Option<NaiveDate>,
        #[serde(default, skip_serializing_if = "is_default")]
        details: Box<Details>,
    },
    BattleVoided {
        battle: u32,
    },
    ControlChanged {
        region: Id,
        from: Option<Side>,
        holder: Option<Side>,
        #[serde(default, skip_serializing_if = "is_default")]
        battle: Option<u32>,
    },

    // What a ruling does with an unfought battle that it would have had set up otherwise.
    BattleLetStand {
        battle: u32,
    },
    /// Its preparation is taken back, but for the cards that are `kept`, and its rolls wait to come back.
    BattleCleared {
        battle: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        kept: Box<[Id]>,
        /// It takes the present season or month.
        #[serde(default, skip_serializing_if = "is_default")]
        retimed: bool,
    },
    /// Its attacker chooses again, before anyone else goes on.
    TurnGivenBack {
        battle: u32,
    },

    // People and settings.
    PlayerAdded(Player),
    PlayerRenamed {
        player: Id,
        from: EcoString,
        name: EcoString,
    },
    PlayerRetired {
        player: Id,
    },
    /// A guest or a retired player takes seats from now on.
    PlayerEnlisted {
        player: Id,
        side: Side,
    },
    PlayerJoined {
        battle: u32,
        side: Side,
        player: Id,
        #[serde(default, skip_serializing_if = "is_default")]
        instead: bool,
    },
    PlayerLeft {
        player: Id,
    },
    PlayerReturned {
        player: Id,
    },
    /// For a battle, or with none for the turn. `leaves` are the battles in which the player was a second commander.
    StandInNamed {
        #[serde(default, skip_serializing_if = "is_default")]
        battle: Option<u32>,
        side: Side,
        player: Id,
        absent: Id,
        #[serde(default, skip_serializing_if = "is_default")]
        leaves: Box<[u32]>,
        #[serde(default, skip_serializing_if = "is_default")]
        forced: bool,
    },
    HouseRuleSet {
        key: Id,
        value: Id,
    },
    PackReplaced {
        pack: Arc<Pack>,
    },

    // The roster. Each `who` is one of its names.
    NameAdded(Box<Named>),
    NameChanged {
        who: Id,
        from: EcoString,
        name: EcoString,
    },
    NameGiven {
        who: Id,
        player: Option<Id>,
    },
    /// These, and no others.
    NamesServed {
        battle: u32,
        side: Side,
        who: Box<[Id]>,
    },
    NameHonoured {
        who: Id,
        text: EcoString,
        #[serde(default, skip_serializing_if = "is_default")]
        battle: Option<u32>,
    },
    FateMet {
        who: Id,
        fate: Lot,
        #[serde(default, skip_serializing_if = "is_default")]
        battle: Option<u32>,
    },
    /// Its honour or fate at this place, from 1, among all that it has.
    DeedRetracted {
        who: Id,
        place: usize,
        /// None for an honour.
        #[serde(default, skip_serializing_if = "is_default")]
        fate: Option<Lot>,
    },

    // Remarks, which change no state.
    Noted {
        #[serde(default, skip_serializing_if = "is_default")]
        text: EcoString,
        #[serde(default, skip_serializing_if = "is_default")]
        battle: Option<u32>,
        #[serde(default, skip_serializing_if = "is_default")]
        photos: Box<[Photo]>,
        #[serde(default, skip_serializing_if = "is_default")]
        captions: ecow::EcoVec<EcoString>,
        #[serde(default, skip_serializing_if = "is_default")]
        chapter: Option<Chapter>,
    },
    NoteEdited(Box<Retelling>),
    /// The entry is a ruling. `waives` lists the rules that it set aside.
    Ruled {
        reason: EcoString,
        #[serde(default, skip_serializing_if = "is_default")]
        waives: Vec<Breach>,
    },
    PickedAtRandom,
    PickedWithSkill {
        why: EcoString,
    },

    // The ledger's own affairs, which are not the game's.
    EntriesVoided {
        entries: Vec<u32>,
        #[serde(default, skip_serializing_if = "is_default")]
        reason: Option<EcoString>,
    },
    SecretRevealed {
        secret: EcoString,
        phrase: EcoString,
        next_commitment: EcoString,
    },
    Resealed {
        commitment: EcoString,
        reason: EcoString,
    },
    TornLineSaved {
        file: String,
        bytes: u64,
    },
    /// This ledger was made from the first `at` entries of the file called `from`.
    Recovered {
        at: u32,
        from: String,
    },
}
tagged!(Event);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drawn {
    pub card: Id,
    pub fate: Fate,
}
