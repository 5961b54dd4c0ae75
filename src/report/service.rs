//! The service record of each name on the roster.

use std::collections::HashMap;

use itertools::Itertools;

use super::wording;
use crate::base::text::{capitalised, count};
use crate::base::{Id, Side};
use crate::game::{Battle, Deed, DeedKind, Lot, Named, State};

pub struct ServiceRecord<'a> {
    pub named: &'a Named,
    /// None while it is serving.
    pub lot: Option<Lot>,
    /// Those that were fought, and the next at whose table it stands.
    pub battles: Vec<&'a Battle>,
    state: &'a State,
}

/// These fields are a contract: add to them, rename none.
#[cfg(not(target_family = "wasm"))]
#[derive(serde::Serialize)]
pub struct NameStatus<'a> {
    id: &'a Id,
    name: &'a str,
    side: Side,
    unit: &'a Id,
    player: Option<&'a str>,
    state: &'static str,
    battles: Vec<u32>,
    honours: Vec<&'a str>,
}

pub fn records(state: &State) -> Vec<ServiceRecord<'_>> {
    let mut battles: HashMap<&Id, Vec<&Battle>> = HashMap::new();
    for battle in state
        .battles_after(0)
        .take_while(|_| !state.roster.is_empty())
    {
        for named in Side::BOTH
            .into_iter()
            .flat_map(|side| state.serving(battle, side))
        {
            let own = battles.entry(&named.id).or_default();
            // A player's names follow them from one table to the next.
            own.extend(
                (!battle.is_open() || own.iter().all(|other| !other.is_open())).then_some(battle),
            );
        }
    }
    let records = state.roster.iter().map(|named| ServiceRecord {
        named,
        lot: state.lot_of(named),
        battles: battles.remove(&named.id).unwrap_or_default(),
        state,
    });
    records.collect()
}

#[cfg(not(target_family = "wasm"))]
pub fn statuses(state: &State) -> Vec<NameStatus<'_>> {
    let statuses = records(state).into_iter().map(|record| NameStatus {
        id: &record.named.id,
        name: &record.named.name,
        side: record.named.side,
        unit: &record.named.unit,
        player: record
            .named
            .player
            .as_ref()
            .map(|player| state.name(player)),
        state: record.lot.map_or("serving", Lot::id),
        battles: record.battles.iter().map(|battle| battle.number).collect(),
        honours: honours(state, record.named).map(|(text, _)| text).collect(),
    });
    statuses.collect()
}

pub fn honours<'a>(
    state: &'a State,
    named: &'a Named,
) -> impl Iterator<Item = (&'a str, &'a Deed)> {
    state.deeds(named).filter_map(|deed| match &deed.kind {
        DeedKind::Honour(text) => Some((text.as_str(), deed)),
        DeedKind::Fate(_) => None,
    })
}

/// Its own name, or else its region and year.
pub fn field(state: &State, battle: &Battle) -> String {
    let name = battle
        .outcome
        .as_ref()
        .and_then(|outcome| outcome.name.as_deref());
    let place = name.or(state.place(battle));
    let place = place.map_or(format!("Battle {}", battle.number), String::from);
    battle
        .year
        .map_or(place.clone(), |year| format!("{place}, {year}"))
}

impl ServiceRecord<'_> {
    /// Such as "Horse, under Rupert".
    pub fn kind(&self) -> String {
        let unit = self
            .state
            .pack
            .unit(&self.named.unit)
            .map_or(self.named.unit.as_str(), |unit| unit.called(1));
        match self
            .named
            .player
            .as_ref()
            .and_then(|id| self.state.player(id).ok())
        {
            Some(player) if player.retired || player.side != self.named.side => {
                format!("{unit}, once under {}", player.name)
            }
            Some(player) => format!("{unit}, under {}", player.name),
            None => unit.to_owned(),
        }
    }

    /// "won", "drawn", "lost" or "to be fought".
    pub fn fortune(&self, battle: &Battle) -> &'static str {
        match battle.winner().map(|winner| winner.side()) {
            None => "to be fought",
            Some(None) => "drawn",
            Some(Some(side)) if side == self.named.side => "won",
            Some(Some(_)) => "lost",
        }
    }

    /// Such as "4 battles: 3 won, 1 lost".
    pub fn tally(&self) -> String {
        let fortunes = self
            .battles
            .iter()
            .filter(|battle| !battle.is_open())
            .map(|it| self.fortune(it))
            .counts();
        let each = ["won", "drawn", "lost"]
            .into_iter()
            .filter_map(|word| Some(format!("{} {word}", fortunes.get(word)?)));
        match fortunes.values().sum() {
            0_usize => "No battle yet".to_owned(),
            fought => format!("{}: {}", count(fought, "battle"), { each }.join(", ")),
        }
    }

    fn whereabouts(&self, deed: &Deed) -> String {
        let battle = deed
            .battle
            .and_then(|number| self.state.battle(number).ok());
        let place = battle
            .map(|battle| field(self.state, battle))
            .or(deed.year.map(|year| year.to_string()))
            .or(deed.period.as_ref().map(|period| period.label.to_string()));
        place.map(|place| format!(" ({place})")).unwrap_or_default()
    }

    /// Each with where it was won.
    pub fn honours(&self) -> Vec<String> {
        honours(self.state, self.named)
            .map(|(text, deed)| format!("{text}{}", self.whereabouts(deed)))
            .collect()
    }

    /// Such as "Wounded (Wales, 1643); returned (1644)".
    pub fn fates(&self) -> Option<String> {
        let told = self
            .state
            .deeds(self.named)
            .filter_map(|deed| match deed.kind {
                DeedKind::Fate(lot) => Some(format!("{lot}{}", self.whereabouts(deed))),
                DeedKind::Honour(_) => None,
            });
        Some(capitalised(&{ told }.join("; "))).filter(|told| !told.is_empty())
    }

    /// Such as "Battle 3 (Wales): won, a crushing victory".
    pub fn line(&self, battle: &Battle) -> String {
        let way = if self.fortune(battle) == "won" {
            "victory"
        } else {
            "defeat"
        };
        let margin = battle
            .margin()
            .map(|margin| format!(", a {margin} {way}"))
            .unwrap_or_default();
        format!(
            "{}: {}{margin}",
            capitalised(&wording::battle(self.state, battle)),
            self.fortune(battle)
        )
    }
}

/// In words that suit a name of either number, such as Astley or the Bluecoats.
pub fn befell(lot: Lot) -> &'static str {
    match lot {
        Lot::Wounded => "suffered wounds",
        Lot::Captured => "fell into the enemy's hands",
        Lot::Killed => "perished",
        Lot::Disbanded => "disbanded",
        Lot::Returned => "returned to the army",
    }
}
