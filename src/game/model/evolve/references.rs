//! Whether the battles, players, regions, cards and units that an event names exist.

use crate::base::text::{excerpt, list};
use crate::base::{Error, Id, Result, Side};
use crate::game::model::Owner;
use crate::game::model::{Army, Event, State, Table};
use crate::pack::Pack;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Region,
    Card,
    Unit,
    Terrain,
    Action,
    EventCard,
    ChanceCard,
}

impl Kind {
    /// What `id` is called, if the pack lacks it.
    fn missing(self, pack: &Pack, id: &Id) -> Option<String> {
        let (known, what) = match self {
            Kind::Region => (pack.region(id).is_some(), "region"),
            Kind::Card => (pack.card(id).is_some(), "card"),
            Kind::Unit => (pack.unit(id).is_some(), "unit"),
            Kind::Terrain => (pack.terrain_kind(id).is_some(), "terrain"),
            Kind::Action => (pack.pre_battle.action(id).is_some(), "action"),
            Kind::EventCard => (pack.pre_battle.event(id).is_some(), "event card"),
            Kind::ChanceCard => (pack.pre_battle.chance_card(id).is_some(), "chance card"),
        };
        (!known).then(|| format!("{what} \"{}\"", excerpt(id)))
    }
}

fn all<'a>(pack: &Pack, kind: Kind, ids: impl IntoIterator<Item = &'a Id>) -> Result<()> {
    match ids.into_iter().find_map(|id| kind.missing(pack, id)) {
        Some(missing) => Err(Error::damaged(format!("There is no {missing}."))),
        None => Ok(()),
    }
}

fn players<'a>(state: &State, ids: impl IntoIterator<Item = &'a Id>) -> Result<()> {
    ids.into_iter().try_for_each(|id| {
        state
            .player(id)
            .map(drop)
            .map_err(|e| Error::damaged(e.message()))
    })
}

fn units(army: &Army) -> impl Iterator<Item = &Id> {
    let changed = army.changes.iter().map(|change| &change.unit);
    army.base
        .keys()
        .chain(army.units.keys())
        .chain(changed)
        .chain(army.late.iter().map(|late| &late.unit))
}

fn table(pack: &Pack, table: &Table) -> Result<()> {
    let whole = table.columns > 0 && table.sectors.len().is_multiple_of(table.columns.into());
    let faced = table
        .sectors
        .iter()
        .all(|sector| (1..=4).contains(&sector.facing));
    if !(whole
        && faced
        && table.width > 0
        && table.depth > 0
        && (1..=36).contains(&table.sectors.len()))
    {
        return Err(Error::damaged("No table can be laid out like this."));
    }
    all(
        pack,
        Kind::Terrain,
        table.sectors.iter().map(|sector| &sector.terrain),
    )
}

#[deny(clippy::wildcard_enum_match_arm)]
pub fn check(state: &State, event: &Event) -> Result<()> {
    use Event::*;
    let pack = &state.pack;
    let earlier = if let BattleDeclared { refights, .. } = event {
        refights.as_slice()
    } else {
        event.battles()
    };
    if let Some(number) = earlier
        .iter()
        .find(|&&number| number == 0 || number as usize > state.battles.len())
    {
        return Err(Error::damaged(format!("There is no battle {number}.")));
    }
    match event {
        CampaignEnded(ending) => players(state, &ending.lord_protector),
        SeatTaken { player, .. }
        | SeatMoved { player, .. }
        | SeatTakenOver { player, .. }
        | TurnBegan { player, .. }
        | Passed { player, .. }
        | LeaderNamed { player, .. }
        | PlayerRenamed { player, .. }
        | PlayerRetired { player }
        | PlayerLeft { player }
        | PlayerReturned { player }
        | PlayerEnlisted { player, .. }
        | PlayerJoined { player, .. } => players(state, [player]),
        StandInNamed { player, absent, .. } => players(state, [player, absent]),
        BattleDeclared { region, player, .. } => {
            players(state, player).and(all(pack, Kind::Region, region))
        }
        ControlChanged { region, .. } => all(pack, Kind::Region, [region]),
        CardsDrawn { cards, .. } => all(pack, Kind::Card, cards.iter().map(|drawn| &drawn.card)),
        CardRetained { card, player, .. } => {
            players(state, player).and(all(pack, Kind::Card, [card]))
        }
        CardServed { card, .. } | CardDiscarded { card } => all(pack, Kind::Card, [card]),
        CardNegated { card, by, .. } => all(pack, Kind::Card, [card, by]),
        BattleCleared { kept, .. } => all(pack, Kind::Card, kept),
        CardsReturned { cards } => all(pack, Kind::Card, cards),
        OptionChosen { unit, .. } | Rerolled { unit, .. } => all(pack, Kind::Unit, [unit]),
        RerollPicked { unit, .. } => all(pack, Kind::Unit, unit),
        Recruited { dice, units, .. } => all(pack, Kind::Unit, dice.keys().chain(units.keys())),
        ArmySettled { army, .. } => all(pack, Kind::Unit, units(army)),
        ManoeuvresBegan { chance_deck, .. } => all(pack, Kind::ChanceCard, chance_deck.keys()),
        ActionPicked { action, .. } => all(pack, Kind::Action, action),
        ActionsRevealed { actions, .. } => {
            all(pack, Kind::Action, [&actions.royalist, &actions.parliament])
        }
        EventCardDrawn {
            card, chance_deck, ..
        } => all(pack, Kind::EventCard, [card]).and(all(
            pack,
            Kind::ChanceCard,
            chance_deck.iter().flat_map(|deck| deck.keys()),
        )),
        ChanceDrawn { card, .. } => all(pack, Kind::ChanceCard, [card]),
        TerrainDealt { table: dealt, .. } | TerrainAdjusted { table: dealt, .. } => {
            table(pack, dealt)
        }
        BattleDescribed { details, .. } => {
            let losses = Side::BOTH
                .into_iter()
                .flat_map(|side| &details.losses[side]);
            all(pack, Kind::Unit, losses.flat_map(|lost| lost.keys()))
        }
        NameAdded(named) => players(state, &named.player).and(all(pack, Kind::Unit, [&named.unit])),
        NameGiven { player, .. } => players(state, player),
        TallyChanged(changed) if !state.has_owner(&changed.owner) => {
            Err(Error::damaged("That tally has no owner."))
        }
        BattleArranged(arranged) => {
            let units = Side::BOTH
                .into_iter()
                .flat_map(|side| arranged.armies[side].keys());
            all(pack, Kind::Unit, units)
        }
        NamesServed { who, .. }
            if who.len() > state.roster.len() || who.iter().any(|id| state.named(id).is_none()) =>
        {
            Err(Error::damaged("Those are not names on the roster."))
        }
        CampaignFounded(_)
        | NameChanged { .. }
        | NamesServed { .. }
        | NameHonoured { .. }
        | FateMet { .. }
        | DeedRetracted { .. }
        | NoteEdited(_)
        | CampaignResumed
        | Rolled(_)
        | TallyChanged(_)
        | TableRolled(_)
        | PeriodBegan { .. }
        | UnitImprovised { .. }
        | BattleReadied { .. }
        | DiceOpposed { .. }
        | FreeRollMade { .. }
        | YearBegan { .. }
        | InitiativeWon { .. }
        | RoundBegan { .. }
        | SeasonSet { .. }
        | MonthSet { .. }
        | YearClosed { .. }
        | CardTaken { .. }
        | CardUsed { .. }
        | RerollsGranted { .. }
        | TacticalAttackerSettled { .. }
        | ActionSealed { .. }
        | ManoeuvresEnded { .. }
        | WeatherSet { .. }
        | StartSet { .. }
        | EdgeSettled { .. }
        | ResultRecorded { .. }
        | BattleVoided { .. }
        | BattleLetStand { .. }
        | TurnGivenBack { .. }
        | PlayerAdded(_)
        | HouseRuleSet { .. }
        | PackReplaced { .. }
        | Noted { .. }
        | Ruled { .. }
        | PickedAtRandom
        | PickedWithSkill { .. }
        | EntriesVoided { .. }
        | SecretRevealed { .. }
        | Resealed { .. }
        | TornLineSaved { .. }
        | Recovered { .. } => Ok(()),
    }
}

/// A new pack must be for the same war, and keep every id that the campaign has used.
pub fn kept_by(state: &State, pack: &Pack) -> Result<()> {
    let old = &state.pack;
    if (&pack.rules, pack.first_year) != (&old.rules, old.first_year) {
        let (rules, year) = (&old.rules, old.first_year);
        return Err(Error::damaged(format!(
            "The new pack must be for {rules} from {year}, as the old one is."
        )));
    }
    let mut missing = std::collections::BTreeSet::new();
    let mut keep = |kind: Kind, ids: &mut dyn Iterator<Item = &Id>| {
        // A unit that was improvised goes on with any pack.
        let ids = ids
            .filter(|id| kind != Kind::Unit || old.unit(id).is_none_or(|unit| !unit.is_improvised));
        missing.extend(ids.filter_map(|id| kind.missing(pack, id)));
    };
    keep(
        Kind::Region,
        &mut state.control.keys().chain(state.founding.control.keys()),
    );
    keep(Kind::Card, &mut state.cards_out.keys());
    let mut tallied = state
        .tallies
        .iter()
        .filter_map(|(_, owner, _)| match owner {
            Owner::Region(region) => Some(region),
            _ => None,
        });
    keep(Kind::Region, &mut tallied);
    keep(
        Kind::Unit,
        &mut state.roster.iter().map(|named| &named.unit),
    );
    for battle in &state.battles {
        keep(Kind::Region, &mut battle.region.iter());
        keep(
            Kind::Terrain,
            &mut battle
                .table
                .iter()
                .flat_map(|t| t.sectors.iter().map(|s| &s.terrain)),
        );
        for side in Side::BOTH {
            let force = &battle.forces[side];
            keep(
                Kind::Unit,
                &mut battle.arranged.iter().flat_map(|it| it.armies[side].keys()),
            );
            keep(Kind::Card, &mut force.hand.iter().map(|held| &held.card));
            keep(
                Kind::Unit,
                &mut force.army.iter().flat_map(|army| units(army)),
            );
            keep(
                Kind::Unit,
                &mut force.recruits.iter().flat_map(|recruits| recruits.keys()),
            );
            if let Some(game) = &battle.manoeuvres {
                // A sealed action could be any of the three.
                keep(
                    Kind::Action,
                    &mut old.pre_battle.actions.iter().map(|action| &action.id),
                );
                keep(Kind::ChanceCard, &mut game.chance_decks[side].keys());
                keep(
                    Kind::EventCard,
                    &mut game
                        .turns
                        .iter()
                        .flat_map(|t| t.events[side].iter().map(|e| &e.card)),
                );
            }
        }
    }
    match missing.is_empty() {
        true => Ok(()),
        false => Err(Error::damaged(format!(
            "A new pack must keep every id in use, and this one lacks {}. Put them back; their names may change.",
            list(missing, "and")
        ))),
    }
}
