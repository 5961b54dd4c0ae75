//! Results, and what they do to the map.

use super::{cards, contest, remarks};
use crate::base::{Error, Hint, Result, Side, limits, text};
use crate::dice::{RollPurpose, StepName};
use crate::game::model::{
    Battle, BattleKind, BattleReport, Due, Event, State, Term, TermKind, Transaction, Winner,
    not_due,
};
use crate::pack::house::{HouseRule, Setting};

pub const BY_ARMIES: Setting = Setting::new("by-dice", "armies");
pub const HOUSE_RULE: HouseRule = HouseRule::choice("by-dice", "A battle left to dice", &[
    ("regions", "A battle left to dice is a d6 each, plus the side's regions beside it, until one side is higher."),
    ("armies", "A battle left to dice is a d6 each, plus the side's regions beside it, until one side \
        is higher. The larger army adds 1 for every two units more, rounding up."),
]).added_later();

/// The results of whichever of these battles are still to be fought.
pub fn due<'a>(battles: impl Iterator<Item = &'a Battle>) -> Option<Due> {
    let open: Vec<u32> = battles
        .filter(|battle| battle.is_open())
        .map(|battle| battle.number)
        .collect();
    (!open.is_empty()).then_some(Due::Results(open))
}

/// The players' result; with no winner given, the dice's.
pub fn record(
    tx: &mut Transaction,
    number: u32,
    winner: Option<Winner>,
    report: &BattleReport,
    due: &Due,
) -> Result<()> {
    let battle = tx.state().battle(number)?;
    if !battle.is_open() {
        let standing = if battle.void {
            "was voided"
        } else {
            "has its result already"
        };
        return Err(Error::refused(format!(
            "Battle {number} {standing}, and is not fought twice."
        ))
        .hint(Hint::AmendTheResult { battle: number }));
    }
    if let Some(absent) = Side::BOTH
        .iter()
        .filter_map(|&side| battle.forces[side].commander())
        .find(|player| tx.state().is_away(player))
    {
        return Err(Error::refused(format!(
            "{} is away, and has no stand-in for battle {number}.",
            tx.state().name(absent)
        ))
        .hint(Hint::IfTheyFought)
        .hint(Hint::IfAnotherFought));
    }
    if !matches!(due, Due::Results(battles) if battles.contains(&number)) {
        return Err(not_due(tx.state(), due, "No result", None)
            .hint("A round's battles are all declared and prepared before any result is due."));
    }
    if let Some(name) = &report.name {
        text::check("The battle's name", name, limits::NAME_CHARS)?;
    }
    let (winner, kind) = match winner {
        Some(winner) => (winner, battle.kind),
        None => {
            let purpose = RollPurpose::new(StepName::Result).battle(number);
            let winner =
                std::iter::repeat_with(|| by_dice(tx, purpose, number)).find_map(Result::transpose);
            let winner = winner.transpose()?.into();
            tx.nothing_left_over(purpose)?;
            (winner, BattleKind::Dice)
        }
    };
    conclude(tx, number, winner, kind, report)?;
    remarks::describe(tx, number, report)
}

pub fn consolidate(tx: &mut Transaction, battle: u32) -> Result<()> {
    match by_dice(
        tx,
        RollPurpose::new(StepName::Consolidation).battle(battle),
        battle,
    )? {
        Some(side) => conclude(
            tx,
            battle,
            Some(side).into(),
            BattleKind::Dice,
            &BattleReport::default(),
        ),
        None => Ok(()),
    }
}

fn by_dice(tx: &mut Transaction, purpose: RollPurpose, battle: u32) -> Result<Option<Side>> {
    let battle = tx.state().battle(battle)?.clone();
    let units = battle
        .units()
        .filter(|_| tx.state().house.has(BY_ARMIES))
        .unwrap_or_default();
    contest::oppose(tx, purpose, |state, side| {
        let borders = battle
            .region
            .iter()
            .flat_map(|region| state.borders(side, region));
        let lead = units[side].saturating_sub(units[side.enemy()]).div_ceil(2) as i16;
        let army = (lead > 0).then(|| Term::new(TermKind::LargerArmy, lead));
        borders
            .map(|beside| Term::of(TermKind::Border, beside.clone(), 1))
            .chain(army)
            .collect()
    })
}

/// Records or amends a result, with all that hangs on it.
pub fn conclude(
    tx: &mut Transaction,
    number: u32,
    winner: Winner,
    kind: BattleKind,
    report: &BattleReport,
) -> Result<()> {
    let state = tx.state();
    let battle = state.battle(number)?;
    let ControlAfter {
        holder, refight, ..
    } = control_after(state, battle, winner);
    let BattleReport { name, date, .. } = report.clone();
    let recorded = Event::ResultRecorded {
        battle: number,
        winner,
        kind,
        name,
        date,
        refight,
    };
    let consequences = handover(state, battle, holder)
        .into_iter()
        .chain(cards::cards_changing_sides(state, battle, winner.side()));
    let served = super::roster::as_they_served(state, battle).filter(|_| kind == BattleKind::Table);
    let events: Vec<Event> = [recorded]
        .into_iter()
        .chain(consequences)
        .chain(served)
        .collect();
    tx.record_all(events)
}

/// What a result does, or would do, to a battle's region.
#[derive(Default)]
pub struct ControlAfter {
    pub before: Option<Side>,
    pub holder: Option<Side>,
    /// The battle is fought again.
    pub refight: bool,
}

pub fn control_after(state: &State, battle: &Battle, winner: Winner) -> ControlAfter {
    let (game, Some(region)) = (state.game.on_map(), &battle.region) else {
        return ControlAfter::default();
    };
    // While the battle was open, the umpire may have moved the region.
    let before = if battle.is_open() {
        state.holder(region)
    } else {
        battle.holder
    };
    if winner == Winner::Draw
        && battle.is_open()
        && game.is_some_and(|game| game.refights_draws(state))
    {
        return ControlAfter {
            before,
            holder: before,
            refight: true,
        };
    }
    let defender = battle
        .attacker
        .map(Side::enemy)
        .filter(|_| game.is_some_and(|game| game.draw_takes_free_region(state)));
    ControlAfter {
        before,
        holder: winner
            .side()
            .filter(|_| moves_region(state, battle))
            .or(before)
            .or(defender),
        refight: false,
    }
}

/// Whether a battle's result gives its region to the winner.
pub fn moves_region(state: &State, battle: &Battle) -> bool {
    let as_given = battle.outcome.as_ref().map(|outcome| outcome.moves_region);
    battle.region.is_some() && as_given.unwrap_or_else(|| state.game.winner_takes(state))
}

/// Gives a battle's region to `holder`, unless it has been fought over since.
pub fn handover(state: &State, battle: &Battle, holder: Option<Side>) -> Option<Event> {
    let region = battle
        .region
        .clone()
        .filter(|_| moves_region(state, battle))?;
    let mut later = state.battles_after(battle.number as usize);
    let fought_since = later.any(|later| later.region == battle.region && later.outcome.is_some());
    let from = state.holder(&region);
    (from != holder && !fought_since).then_some(Event::ControlChanged {
        region,
        from,
        holder,
        battle: Some(battle.number),
    })
}
