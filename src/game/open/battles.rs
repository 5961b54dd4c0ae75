//! Setting a battle up as the umpire says, and dealing its cards.

use std::sync::Arc;

use crate::base::{Error, Hint, Id, Result, Side, Sides, limits, text};
use crate::dice::{RollPurpose, StepName};
use crate::game::model::{
    ArmyChangeCause, Arrangement, Battle, BattleKind, Counts, Direction, Due, Event, State,
    StatedArmy, Term, TermKind, Transaction,
};
use crate::game::shared::{army, cards, draw, field, improvise};
use crate::pack::LeftToPlayers;

/// The armies, and then whatever the pack has Muster roll for.
pub fn due(state: &State, battle: &Battle) -> Option<Due> {
    let armies = cards::serve(state, battle)
        .map(Due::Record)
        .or_else(|| army::due(state, battle));
    if armies.is_some() || battle.readied {
        return armies;
    }
    let (tabletop, LeftToPlayers { turns, terrain }) =
        (state.ruleset().tabletop(), battle.left_to_players);
    let steps = [
        (
            StepName::Weather,
            !tabletop.weather.is_empty() && battle.weather.is_none(),
        ),
        (
            StepName::Start,
            !turns && !tabletop.start.is_empty() && battle.start.is_none(),
        ),
        (StepName::Terrain, !terrain && battle.table.is_none()),
    ];
    Some(match steps.into_iter().find(|&(_, is_due)| is_due) {
        Some((step, _)) => Due::Roll(RollPurpose::new(step).battle(battle.number)),
        None => {
            let turn_limit = (!turns && battle.turn_limit.is_none())
                .then(|| field::turn_limit(tabletop, battle, None));
            Event::BattleReadied {
                battle: battle.number,
                turn_limit,
            }
            .into()
        }
    })
}

fn has_room(state: &State) -> bool {
    cards::round(state)
        .filter(|battle| battle.is_open())
        .count()
        < limits::SEATS.into()
}

/// One that could be set up now, with each side's players taking it in turns.
pub fn any(state: &State) -> Option<Direction> {
    let [attacker, defender] = Side::BOTH.map(|side| {
        let present: Vec<_> = state.present(side).collect();
        present
            .get(state.battles.len() % present.len().max(1))
            .map(|player| &player.id)
    });
    let is_possible = has_room(state) && state.battles.len() < limits::BATTLES;
    is_possible.then_some(Direction::battle(attacker?, defender?))
}

/// `players` has the attacker first.
pub fn arrange(
    tx: &mut Transaction,
    place: Option<&Id>,
    players: [&Id; 2],
    stated: &Sides<Option<StatedArmy>>,
    survivors: bool,
) -> Result<()> {
    let state = tx.state();
    let attacker = sides_of(state, players)?;
    if !has_room(state) {
        let error = Error::refused(format!(
            "There are {} battles still to be fought.",
            limits::SEATS
        ));
        return Err(error.hint("Give some of them their results first."));
    }
    let (region, place) = match place {
        Some(name) if state.pack.regions.is_empty() => {
            text::check("The place", name, limits::NAME_CHARS)?;
            (None, Some(name.trim().into()))
        }
        region => (region.cloned(), None),
    };
    let battle = state.battles.len() as u32 + 1;
    let mut arranged = Arrangement {
        battle,
        place,
        armies: Sides::default(),
        survivors_of: Sides::default(),
    };
    for side in Side::BOTH {
        let is_whole = stated[side].as_ref().is_some_and(|army| !army.adjusts);
        let state = tx.state();
        let mut army = match (is_whole, survivors) {
            (true, _) => Counts::new(),
            (false, true) => {
                let last = last_fought(state)?;
                arranged.survivors_of[side] = Some(last.number);
                survivors_of(last, side)
            }
            (false, false) => state
                .pack
                .units
                .iter()
                .map(|unit| (unit.id.clone(), unit.levy(side).army))
                .collect(),
        };
        for (name, &by) in stated[side].iter().flat_map(|army| &army.units) {
            let unit = improvise::unit(tx, name)?;
            let had = army.get(&unit).copied().unwrap_or(0);
            let now = had.checked_add_signed(by).ok_or_else(|| {
                let (pack, side) = (&tx.state().pack, tx.state().pack.side(side));
                let had = pack.units_of(&unit, had);
                Error::refused(format!(
                    "There would be {had} for {side}, so {} cannot be taken.",
                    by.unsigned_abs()
                ))
            })?;
            army.insert(unit, now);
        }
        army.retain(|_, count| *count > 0);
        army::check_counts(&army)?;
        if army.len() > limits::UNIT_KINDS {
            return Err(Error::refused(format!(
                "An army has at most {} kinds of unit.",
                limits::UNIT_KINDS
            )));
        }
        arranged.armies[side] = army;
    }
    let (kind, [first, second]) = (BattleKind::Table, players.map(Id::clone));
    tx.record_all([
        Event::BattleDeclared {
            battle,
            kind,
            region,
            attacker: Some(attacker),
            player: Some(first),
            big: false,
            refights: None,
        },
        Event::LeaderNamed {
            battle,
            side: attacker.enemy(),
            player: second,
            seat: None,
            forced: false,
        },
        Event::BattleArranged(Arc::new(arranged)),
    ])
}

/// The attacker's side.
fn sides_of(state: &State, players: [&Id; 2]) -> Result<Side> {
    let (attacker, defender) = (state.player(players[0])?, state.player(players[1])?);
    for player in [attacker, defender] {
        if player.guest || player.retired {
            let error = Error::refused(format!(
                "{} is a guest or has retired, and leads no army.",
                player.name
            ));
            return Err(error.hint(Hint::BringThemIn));
        }
        if player.away {
            return Err(
                Error::refused(format!("{} is away.", player.name)).hint(Hint::WhenTheyReturn)
            );
        }
    }
    if attacker.side == defender.side {
        let side = state.pack.side(attacker.side);
        let error = Error::refused(format!(
            "The attacker and the defender both play for {side}."
        ));
        return Err(error.hint("Name a player of each side."));
    }
    Ok(attacker.side)
}

fn last_fought(state: &State) -> Result<&Battle> {
    let fought = state
        .battles_after(0)
        .rev()
        .filter(|battle| battle.outcome.is_some());
    let latest = fought.take(limits::SEATS.into());
    let last = latest.max_by_key(|battle| battle.outcome.as_ref().map(|outcome| outcome.place));
    last.ok_or_else(|| {
        Error::refused("No battle has been fought, so there are no survivors.")
            .hint("Say what each army has instead.")
    })
}

fn survivors_of(battle: &Battle, side: Side) -> Counts {
    let lost = battle.losses(side).unwrap_or_default();
    let units = battle.forces[side].army.iter().flat_map(|army| &army.units);
    units
        .map(|(unit, had)| (unit.clone(), had - lost.get(unit).unwrap_or(&0)))
        .collect()
}

pub fn deal(tx: &mut Transaction, number: u32, side: Side, cards: u32) -> Result<()> {
    let state = tx.state();
    let battle = state.battle(number)?;
    let (deck, discards) = draw::stock(state, side);
    let mut changes = Side::BOTH
        .iter()
        .flat_map(|&side| &battle.forces[side].army)
        .flat_map(|army| &army.changes);
    let refusal = if state.pack.cards.is_empty() {
        "This war has no campaign cards.".to_owned()
    } else if !battle.is_open() {
        format!("Battle {number} is over, so it takes no cards.")
    } else if !(1..=limits::CARDS_IN_A_DEAL).contains(&cards) {
        format!("A deal is of 1 to {} cards.", limits::CARDS_IN_A_DEAL)
    } else if deck.len() + discards.len() < cards as usize {
        format!(
            "The deck and the discards have only {} between them.",
            text::count(deck.len() + discards.len(), "card")
        )
    } else if changes.any(|change| change.cause == ArmyChangeCause::Umpire) {
        format!(
            "A ruling has settled an army of battle {number}, and more cards would unsettle it."
        )
    } else {
        let due = [Term::new(TermKind::Dealt, cards as i16)]
            .into_iter()
            .collect();
        draw::deal(tx, number, side, due, cards as usize)?;
        return tx.nothing_left_over(RollPurpose::new(StepName::Cards));
    };
    Err(Error::refused(refusal))
}
