//! Mistakes that play would survive, but that no organiser means.

use std::collections::{HashMap, HashSet};

use super::{Checker, Part, Spot, setting};
use crate::base::names::fold;
use crate::base::text::excerpt;
use crate::base::{Id, Side};
use crate::pack::{Card, Change, Effect, Levy, Timing, Unit};

/// Every way to type one thing, each with where it is written.
type Spellings<'a> = Vec<(Spot, &'a str)>;

impl<'a> Checker<'a> {
    pub(super) fn sense(&mut self) {
        self.names();
        self.timings();
        self.absent_units();
        self.gaps_and_overlaps();
        let pack = self.pack;
        let mustered = self.needs(|game| !game.recruits && !game.umpired);
        if mustered && !pack.units.is_empty() && self.a_side_lacks(|levy| levy.army > 0) {
            let cause =
                "An army has no units. Say how many it has of each, in a column called army.";
            self.fault_either(
                Part::Units.whole(),
                cause,
                "An army has no units. Give each side some of at least one kind.",
            );
        }
        if pack.regions.iter().any(|region| region.shape.is_some()) {
            for region in pack.regions.iter().filter(|region| region.shape.is_none()) {
                let fix = "Add one, or delete this file to have the map drawn as a diagram";
                self.fault_either(
                    Part::Shapes.whole(),
                    format_args!("{} has no outline. {fix}.", excerpt(&region.id)),
                    format_args!(
                        "The downloaded map has no {}. Remove it, or draw the map as a diagram.",
                        excerpt(&region.name)
                    ),
                );
            }
        }
    }

    /// Only where the sides' armies differ: the first packs, in which they cannot, were never held to this.
    fn absent_units(&mut self) {
        let pack = self.pack;
        let changes = |card: &'a Card| card.clauses().flat_map(|(options, _)| options);
        let added: HashSet<&Id> = pack
            .cards
            .iter()
            .flat_map(changes)
            .filter(|change| change.gain() > 0)
            .map(Change::unit)
            .collect();
        let is_absent = |unit: &Unit| {
            let none = Levy {
                army: 0,
                big_army: 0,
                recruit: None,
            };
            Side::BOTH.iter().all(|&side| unit.levy(side) == none) && !added.contains(&unit.id)
        };
        let differ = pack.units.iter().any(|unit| unit.by_side.is_some());
        if self.needs(|game| game.umpired) {
            return;
        }
        for (item, card) in pack.cards.iter().enumerate() {
            let is_checked = differ || matches!(card.effect, Some(Effect::Several(_)));
            if let Some(unit) = changes(card)
                .filter_map(|change| pack.unit(change.unit()))
                .find(|unit| is_checked && is_absent(unit))
            {
                let cause = format_args!(
                    "Neither side ever has any {}. Put some in an army, or name another unit.",
                    unit.name
                );
                self.fault(Part::Cards.at(item, "effect"), cause);
            }
        }
    }

    fn timings(&mut self) {
        for (item, card) in self.pack.cards.iter().enumerate() {
            let at = |field| Part::Cards.at(item, field);
            match (card.timing, &card.effect) {
                (Timing::Negate, Some(Effect::Negate(_))) => {}
                (Timing::Negate, _) => {
                    self.fault_either(
                        at("effect"),
                        "The timing is negate, so name the other card here, as in negate 21.",
                        "This card is a negation. Pick the card that it negates, or another time for it.",
                    );
                }
                (_, Some(Effect::Negate(_))) => {
                    self.fault_either(
                        at("timing"),
                        "This card negates another, so write negate here.",
                        "This card negates another, so it must be a negation.",
                    );
                }
                _ => {}
            }
        }
    }

    fn names(&mut self) {
        let pack = self.pack;
        let game = &pack.pre_battle;
        self.list(Part::Regions, &[], &pack.regions, |it| {
            (&it.id, &it.name, &it.aliases)
        });
        self.list(Part::Units, &["none"], &pack.units, |it| {
            (&it.id, &it.name, &it.aliases)
        });
        self.list(Part::Terrain, &[], &pack.terrain, |it| {
            (&it.id, &it.name, &[])
        });
        self.list(Part::Actions, &["dice"], &game.actions, |it| {
            (&it.id, &it.name, &[])
        });
        self.list(Part::Events, &[], &game.events, |it| {
            (&it.id, &it.name, &[])
        });
        self.list(Part::Chance, &[], &game.chance, |it| {
            (&it.id, &it.name, &[])
        });

        let sides = [
            (
                &pack.sides.royalist,
                "parliament",
                "royalist.name",
                "royalist.aliases",
            ),
            (
                &pack.sides.parliament,
                "royalist",
                "parliament.name",
                "parliament.aliases",
            ),
        ];
        let mut seen = HashMap::new();
        for (item, (side, enemy, name, aliases)) in sides.into_iter().enumerate() {
            let aliases = side
                .aliases
                .iter()
                .map(|alias| (setting(aliases), alias.as_str()));
            let spellings = [(setting(name), side.name.as_str())]
                .into_iter()
                .chain(aliases)
                .collect();
            self.distinct("side", item, spellings, &["draw", "none", enemy], &mut seen);
        }

        for (item, region) in pack.regions.iter().enumerate() {
            if !region.id.is_empty() && region.id.bytes().all(|byte| byte.is_ascii_digit()) {
                let cause = "In a command, a number means a battle. Start this id with a letter.";
                self.fault_either(
                    Part::Regions.at(item, "id"),
                    cause,
                    super::safety::NAME_IT_AGAIN,
                );
            }
        }
    }

    fn list<T>(
        &mut self,
        part: Part,
        reserved: &[&str],
        items: &[T],
        names: fn(&T) -> (&str, &str, &[String]),
    ) {
        let mut seen = HashMap::new();
        for (item, (id, name, aliases)) in items.iter().map(names).enumerate() {
            // A duplicate id has been reported, and a copied row repeats the names too.
            if items[..item].iter().any(|earlier| names(earlier).0 == id) {
                continue;
            }
            let mut spellings = vec![(part.at(item, "id"), id), (part.at(item, "name"), name)];
            spellings.extend(
                aliases
                    .iter()
                    .map(|alias| (part.at(item, "aliases"), alias.as_str())),
            );
            self.distinct(part.id(), item, spellings, reserved, &mut seen);
        }
    }

    /// Players' typing is matched loosely, so names must differ by more than case or punctuation.
    fn distinct<'n>(
        &mut self,
        what: &str,
        item: usize,
        spellings: Spellings<'n>,
        reserved: &[&str],
        seen: &mut HashMap<String, (usize, &'n str)>,
    ) {
        for (spot, spelling) in spellings
            .into_iter()
            .filter(|(_, spelling)| !spelling.is_empty())
        {
            let folded = fold(spelling);
            let typed = excerpt(spelling);
            if reserved.contains(&folded.as_str()) {
                let cause = format_args!(
                    "\"{typed}\" means something else in a command. Choose another word."
                );
                return self.fault_either(
                    spot,
                    cause,
                    format_args!(
                        "\"{typed}\" means something else to Muster. Choose another word."
                    ),
                );
            }
            let (owner, other) = *seen.entry(folded).or_insert((item, spelling));
            if owner != item {
                let other = excerpt(other);
                let cause = format_args!(
                    "\"{typed}\" cannot be told from another {what}'s \"{other}\". Rename one."
                );
                let in_forms = format_args!(
                    "Another {what} has this name, or had it in the campaign. Rename one."
                );
                return self.fault_either(spot, cause, in_forms);
            }
        }
    }
}
