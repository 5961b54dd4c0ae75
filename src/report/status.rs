//! Where the campaign stands. These fields are a contract: add to them, rename none.

use chrono::NaiveDate;
use indexmap::IndexMap;
use serde::Serialize;

use super::service::{self, NameStatus};
use super::wording;
use crate::base::text::capitalised;
use crate::base::{Id, Side, Sides};
use crate::campaign::Campaign;
use crate::dice::RollSource;
use crate::game::{
    self, Battle, BattleKind, Counts, Event, Fate, Month, Round, Season, State, Winner,
};
use crate::pack::HouseRules;

/// `Step` is a pending step as a front spells it.
#[derive(Serialize)]
pub struct Status<'a, Step> {
    pub name: &'a str,
    pub rules: &'a str,
    pub dice: RollSource,
    pub entries: u32,
    pub receipt: String,
    pub over: bool,
    pub winner: Option<Winner>,
    pub lord_protector: Vec<&'a str>,
    pub year: Option<u16>,
    pub round: Option<Round>,
    pub season: Option<Season>,
    pub month: Option<Month>,
    pub initiative: Option<Side>,
    pub order: Vec<&'a str>,
    pub score: Sides<u16>,
    /// Where regions differ in value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<Sides<u16>>,
    pub control: IndexMap<&'a Id, Option<Side>>,
    pub retained: Sides<Vec<&'a Id>>,
    pub players: Vec<PlayerStatus<'a>>,
    pub house_rules: &'a HouseRules,
    pub pending: Vec<Step>,
    /// The unfought battles, in lists that can each be fought at once.
    pub sittings: Vec<Vec<u32>>,
    /// For each sitting, who is here and at none of its tables.
    pub spare: Vec<Vec<&'a str>>,
    pub battles: Battles<'a>,
    pub roster: Vec<NameStatus<'a>>,
    /// As the umpire of a club's own rules named it.
    pub period: Option<&'a str>,
    pub tallies: Vec<TallyStatus<'a>>,
}

#[derive(Serialize)]
pub struct TallyStatus<'a> {
    name: &'a str,
    owner: &'a str,
    owner_kind: &'static str,
    owner_id: &'a str,
    value: i32,
}

#[derive(Serialize)]
pub struct PlayerStatus<'a> {
    pub id: &'a Id,
    pub name: &'a str,
    pub side: Side,
    pub guest: bool,
    pub retired: bool,
    pub away: bool,
    pub wins: u32,
}

/// Written out one at a time, as a long campaign has a great many.
pub struct Battles<'a>(&'a State);

impl Serialize for Battles<'_> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.battles.iter().map(|each| battle(self.0, each)))
    }
}

#[derive(Serialize)]
struct BattleStatus<'a> {
    number: u32,
    kind: BattleKind,
    void: bool,
    big: bool,
    year: Option<u16>,
    round: Option<Round>,
    season: Option<Season>,
    month: Option<Month>,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<&'a str>,
    region: Option<&'a Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<&'a str>,
    attacker: Option<Side>,
    winner: Option<Winner>,
    name: Option<&'a str>,
    date: Option<NaiveDate>,
    margin: Option<game::Margin>,
    turns_played: Option<u32>,
    weather_die: Option<u8>,
    start_die: Option<u8>,
    turn_limit: Option<i16>,
    tactical_attacker: Option<Side>,
    terrain: Option<Vec<&'a Id>>,
    facings: Option<Vec<u8>>,
    chooses_edge: Option<Side>,
    deploys_first: Option<Side>,
    #[serde(flatten)]
    forces: Sides<ForceStatus<'a>>,
}

#[derive(Serialize)]
struct ForceStatus<'a> {
    player: Option<&'a str>,
    stands_in_for: Option<&'a str>,
    allies: Vec<&'a str>,
    cards_due: Option<i16>,
    drawn: Option<Vec<&'a Id>>,
    hand: Vec<HeldStatus<'a>>,
    army: Option<&'a Counts>,
    units: Option<u16>,
    coins: Option<u32>,
    break_point: Option<u16>,
    recruit_dice: Option<&'a Counts>,
    rerolls_due: Option<i16>,
    actions: Option<Vec<&'a Id>>,
    points: Option<i16>,
    chance_deck: Option<&'a Counts>,
    losses: Option<Counts>,
    names: Vec<&'a Id>,
}

#[derive(Serialize)]
struct HeldStatus<'a> {
    card: &'a Id,
    fate: Fate,
    used: bool,
}

pub fn status<Step>(campaign: &Campaign, pending: Vec<Step>) -> Status<'_, Step> {
    let state = campaign.state();
    let wins = state.wins();
    let players = state.players.iter().map(|player| PlayerStatus {
        id: &player.id,
        name: &player.name,
        side: player.side,
        guest: player.guest,
        retired: player.retired,
        away: player.away,
        wins: wins.get(&player.id).copied().unwrap_or(0),
    });
    let sittings = game::sittings(state);
    let name = |id: &Id| state.player(id).map_or("", |player| &player.name);
    Status {
        name: &state.founding.name,
        rules: &state.pack.rules,
        dice: state.founding.dice.source(),
        entries: campaign.last().seq,
        receipt: campaign.receipt().to_string(),
        over: state.ending.is_some(),
        winner: state.ending.as_ref().map(|ending| ending.winner),
        lord_protector: state
            .ending
            .iter()
            .flat_map(|end| &end.lord_protector)
            .map(|id| state.name(id))
            .collect(),
        year: state.calendar.year,
        round: state.calendar.round,
        season: state.calendar.season,
        month: state.calendar.month,
        initiative: state.order.initiative,
        order: state
            .order
            .seats
            .iter()
            .map(|seat| state.name(&seat.player))
            .collect(),
        score: state.score(),
        points: state.points(),
        control: state
            .pack
            .regions
            .iter()
            .map(|region| (&region.id, state.holder(&region.id)))
            .collect(),
        retained: Sides::each(|side| state.retained(side).map(|(card, _)| card).collect()),
        players: players.collect(),
        house_rules: &state.house,
        pending,
        spare: sittings
            .iter()
            .map(|sitting| {
                sitting
                    .spare
                    .iter()
                    .map(|(player, _)| name(player))
                    .collect()
            })
            .collect(),
        sittings: sittings
            .into_iter()
            .map(|sitting| sitting.battles)
            .collect(),
        battles: Battles(state),
        roster: service::statuses(state),
        period: state
            .calendar
            .period
            .as_ref()
            .map(|period| period.label.as_str()),
        tallies: (state.tallies.iter())
            .map(|(name, owner, value)| TallyStatus {
                name,
                owner: state.owner_name(owner),
                owner_kind: owner.kind(),
                owner_id: owner.id(),
                value,
            })
            .collect(),
    }
}

fn battle<'a>(state: &'a State, battle: &'a Battle) -> BattleStatus<'a> {
    let sectors = battle.table.as_ref().map(|table| &table.sectors);
    BattleStatus {
        number: battle.number,
        kind: battle.kind,
        void: battle.void,
        big: battle.big,
        year: battle.year,
        round: battle.round,
        season: battle.season,
        month: battle.month,
        period: battle.period.as_ref().map(|period| period.label.as_str()),
        region: battle.region.as_ref(),
        place: battle.arranged.as_ref().and(state.place(battle)),
        attacker: battle.attacker,
        winner: battle.winner(),
        name: battle
            .outcome
            .as_ref()
            .and_then(|outcome| outcome.name.as_deref()),
        date: battle.outcome.as_ref().and_then(|outcome| outcome.date),
        margin: battle.margin(),
        turns_played: battle.turns_played(),
        weather_die: battle.weather.as_ref().map(|(die, _)| *die),
        start_die: battle.start.as_ref().map(|(die, _)| *die),
        turn_limit: battle.turn_limit.as_ref().map(|turns| turns.total),
        tactical_attacker: battle.tactical_attacker,
        terrain: sectors.map(|sectors| sectors.iter().map(|sector| &sector.terrain).collect()),
        facings: sectors.map(|sectors| sectors.iter().map(|sector| sector.facing).collect()),
        chooses_edge: battle.edge.map(|edge| edge.chooser),
        deploys_first: battle.edge.and_then(|edge| edge.deploys_first),
        forces: Sides::each(|side| force(state, battle, side)),
    }
}

fn force<'a>(state: &'a State, battle: &'a Battle, side: Side) -> ForceStatus<'a> {
    let force = &battle.forces[side];
    let (army, game) = (force.army.as_deref(), battle.manoeuvres.as_deref());
    let drawn = force
        .hand
        .iter()
        .filter(|held| held.drawn)
        .map(|held| &held.card);
    ForceStatus {
        player: force.commander().map(|player| state.name(player)),
        stands_in_for: force
            .stand_in
            .as_ref()
            .and(force.leader.as_ref())
            .map(|player| state.name(player)),
        allies: force.seconds().map(|player| state.name(player)).collect(),
        cards_due: force.cards_due.as_ref().map(|due| due.total),
        drawn: force.cards_due.as_ref().map(|_| drawn.collect()),
        hand: force
            .hand
            .iter()
            .map(|held| HeldStatus {
                card: &held.card,
                fate: held.fate,
                used: held.used,
            })
            .collect(),
        army: army.map(|army| &army.units),
        units: army.map(|army| army.total),
        coins: army.and_then(|army| army.coins),
        break_point: army.and_then(|army| army.break_point),
        recruit_dice: force.recruit_dice.as_deref(),
        rerolls_due: force.rerolls_due.as_ref().map(|due| due.total),
        actions: game.map(|game| game.turns.iter().map(|turn| &turn.actions[side]).collect()),
        points: game.map(|game| game.points[side]),
        chance_deck: game.map(|game| &game.chance_decks[side]),
        losses: battle.losses(side),
        names: state
            .serving(battle, side)
            .into_iter()
            .map(|named| &named.id)
            .collect(),
    }
}

/// The last battle fought on a table and the real day of it, for a club that has been away for months.
pub fn last_battle(campaign: &Campaign) -> Option<String> {
    let state = campaign.state();
    let fought = |event: &Event| match event {
        Event::ResultRecorded {
            battle,
            kind: BattleKind::Table,
            ..
        } => state.battle(*battle).ok().filter(|b| !b.void),
        _ => None,
    };
    let (battle, time) = campaign
        .live()
        .rev()
        .find_map(|entry| Some((entry.events.iter().find_map(fought)?, campaign.when(entry))))?;
    let outcome = battle.outcome.as_ref()?;
    let result = outcome.winner.side().map_or("drawn".to_owned(), |side| {
        format!("won by {}", state.pack.side(side))
    });
    let name = outcome
        .name
        .as_ref()
        .map(|name| format!(", \"{name}\""))
        .unwrap_or_default();
    let (which, who) = (
        capitalised(&wording::battle(state, battle)),
        wording::opponents(state, battle),
    );
    Some(format!(
        "{which}{name}: {who}, {result} on {}.",
        wording::day(outcome.date.unwrap_or(time.day()))
    ))
}
