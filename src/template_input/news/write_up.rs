//! One battle from its causes to its consequences, for readers who were not there.

use serde::Serialize;

use crate::atlas::Atlas;
use crate::base::text::{capitalised, count};
use crate::base::{Error, Result};
use crate::game::Event;
use crate::report::annals::{Annals, hand_over, score};
use crate::report::wording;
use crate::template_input::book::account::{Account, account};
use crate::template_input::book::chronicle;
use crate::template_input::book::turning_points::{Significance, TurningPoints};
use crate::template_input::force::ForceSheet;
use crate::template_input::map::MapView;

#[derive(Serialize)]
pub struct BattleWriteUp<'a> {
    pub situation: String,
    pub atlas: Option<&'a Atlas>,
    pub before: Option<MapView>,
    pub battle: Account<'a>,
    /// In the order of the battle's forces.
    pub hands: [Vec<PlayedCard>; 2],
    pub aftermath: Option<String>,
    pub after: Option<MapView>,
}

#[derive(Serialize)]
pub struct PlayedCard {
    pub title: String,
    pub effect: String,
}

impl<'a> BattleWriteUp<'a> {
    pub fn new(annals: &'a Annals, number: u32, drawings: &[String]) -> Result<Self> {
        let state = annals.state();
        let (pack, battle) = (&*state.pack, &**state.battle(number)?);
        let lack = match battle {
            _ if battle.void => Some("was struck out"),
            _ if battle.is_open() => Some("has no result yet"),
            _ => (!battle.is_ready()).then_some("was settled by dice, with no armies"),
        };
        if let Some(lack) = lack {
            return Err(Error::refused(format!(
                "Battle {number} {lack}, so there is nothing to report."
            ))
            .hint("Name a battle that has been fought."));
        }
        let before = &*annals.of(battle).control;
        let mut after = before.clone();
        for (_, event) in annals.years.iter().flat_map(|year| &year.events) {
            if let Event::ControlChanged {
                region,
                holder,
                battle,
                ..
            } = event
                && *battle == Some(number)
            {
                hand_over(&mut after, region, *holder);
            }
        }
        let [attacker, defender] = battle
            .sides()
            .map(|side| wording::commander(state, battle, side));
        let situation = match battle.region.as_ref().zip(battle.attacker) {
            Some((region, side)) => {
                let (held, region) = (score(before), pack.region_name(region));
                let (own, regions) = (wording::side(pack, side), count(held[side], "region"));
                let (enemy, theirs) = (pack.side(side.enemy()), held[side.enemy()]);
                format!(
                    "{own} held {regions} and {enemy} {theirs}, \
                     when {attacker} marched on {region} and found {defender} in the way."
                )
            }
            None => {
                let place =
                    wording::whereabouts(state, battle).unwrap_or("in the field".to_owned());
                format!("{} met {defender} {place}.", capitalised(attacker))
            }
        };
        let (meanings, plain) = (TurningPoints::new(annals), Significance::default());
        let meaning = meanings.battles.get(&number).unwrap_or(&plain);
        let hand = |side| {
            let cards = ForceSheet::new(state, battle, side)
                .cards
                .into_iter()
                .filter(|card| card.at_work);
            cards
                .map(|card| PlayedCard {
                    title: card.title,
                    effect: card.effect,
                })
                .collect()
        };
        Ok(BattleWriteUp {
            situation,
            atlas: annals.atlas(),
            before: annals
                .atlas()
                .map(|_| MapView::new(pack, before).contesting([battle])),
            battle: account(annals, battle, drawings),
            hands: battle.sides().map(hand),
            aftermath: chronicle::cited(state, battle, meaning)
                .map(|deed| [&[deed], &meaning.remarks[..]].concat().join(" ")),
            after: annals
                .atlas()
                .map(|_| MapView::new(pack, &after).since(pack, before)),
        })
    }

    #[cfg(feature = "print")]
    pub fn pictures(&mut self) -> Vec<&mut crate::template_input::Picture<'a>> {
        self.battle
            .notes
            .iter_mut()
            .flat_map(|note| &mut note.photos)
            .collect()
    }
}
