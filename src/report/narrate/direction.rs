//! Sentences for tallies, tables, and what the umpire of a club's own rules has directed.

use super::{Narrator, faces};
use crate::base::text::{capitalised, count, list};
use crate::base::{Side, names};
use crate::dice::Roll;
use crate::game::{Arrangement, Event};
use crate::report::tallies;

impl Narrator<'_> {
    pub(super) fn of_direction(&self, event: &Event, rolls: &[&Roll]) -> Option<String> {
        let state = self.state;
        Some(match event {
            Event::TallyChanged(changed) => {
                let dice = changed
                    .roll
                    .as_ref()
                    .map(|dice| format!(" ({dice}: {})", faces(rolls)))
                    .unwrap_or_default();
                let why = changed
                    .why
                    .as_ref()
                    .map(|why| format!(", for \"{why}\""))
                    .unwrap_or_default();
                let now = if changed.value == changed.number {
                    String::new()
                } else {
                    format!(", making {}", changed.value)
                };
                let (owner, change) = (
                    tallies::owner(state, &changed.owner),
                    tallies::change(changed),
                );
                format!("{} of {owner}: {change}{dice}{why}{now}.", changed.name)
            }
            Event::TableRolled(rolled) => {
                let purpose = rolled
                    .purpose
                    .as_ref()
                    .map(|it| format!(" for \"{it}\""))
                    .unwrap_or_default();
                let place = rolled
                    .battle
                    .map(|it| format!(" in {}", self.battle(it)))
                    .unwrap_or_default();
                let is_plain = rolled.roll.is_one_die() && rolled.modifier == 0;
                let total = if is_plain {
                    String::new()
                } else {
                    format!(", making {}", rolled.total)
                };
                let (dice, faces, row) =
                    (tallies::dice(rolled), faces(rolls), tallies::row(rolled));
                format!(
                    "Rolled {dice} on the table {}{purpose}{place}: {faces}{total}. {row}",
                    rolled.table
                )
            }
            Event::PeriodBegan { label } => format!("A new period began: {label}."),
            Event::UnitImprovised { unit, name } => {
                let others = state
                    .pack
                    .units
                    .iter()
                    .take_while(|other| other.id != *unit);
                match list(
                    others
                        .map(|other| &other.name)
                        .filter(|other| names::are_alike(other, name)),
                    "or",
                ) {
                    none if none.is_empty() => return None,
                    alike => {
                        format!("{name} became a new kind of unit, and is not taken to be {alike}.")
                    }
                }
            }
            Event::BattleArranged(arranged) => return self.survivors(arranged),
            Event::BattleReadied { battle, turn_limit } => {
                let limit = turn_limit
                    .as_ref()
                    .map(|it| format!(", with {}", count(it.total, "turn")))
                    .unwrap_or_default();
                format!(
                    "{} was ready for the table{limit}.",
                    capitalised(&self.battle(*battle))
                )
            }
            _ => return None,
        })
    }

    fn survivors(&self, arranged: &Arrangement) -> Option<String> {
        let sides = Side::BOTH
            .into_iter()
            .filter(|&side| arranged.survivors_of[side].is_some());
        let last = sides.clone().find_map(|side| arranged.survivors_of[side])?;
        let sides = list(sides.map(|side| self.state.pack.side(side)), "and");
        Some(format!(
            "{} brought the survivors of {}.",
            capitalised(&sides),
            self.battle(last)
        ))
    }
}
