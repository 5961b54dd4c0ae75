//! The checks without which play could stick, or printing fail. They run at every command.

use std::ops::RangeInclusive;

use super::{Checker, Ids, Part, Spot, setting};
use crate::base::limits::{self, NAME_CHARS, TEXT_CHARS};
use crate::base::text::{count, excerpt};
use crate::base::{Id, Side};
use crate::pack::faults::Sight;
use crate::pack::read::OWN_LEVY_COLUMNS;
use crate::pack::{Change, Effect, PreBattle};

/// The editor shows no id, and makes a sound one from the name.
pub const NAME_IT_AGAIN: &str =
    "Muster cannot tell this one from the rest. Change its name, and that will be put right.";
const ALIASES: usize = 20;
const CREDITS: usize = 100;
/// The sectors of the largest table.
const SECTORS: usize = 6;
const PRE_BATTLE_TURNS: usize = 3;
const MOST_UNITS: i32 = limits::UNITS_OF_A_KIND as i32;

impl<'a> Checker<'a> {
    /// Whether the lists are short enough for the other checks to be quick.
    pub(super) fn within_limits(&mut self) -> bool {
        let pack = self.pack;
        let lengths = [
            (Part::Regions, pack.regions.len()),
            (Part::Units, pack.units.len()),
            (Part::Cards, pack.cards.len()),
            (Part::Terrain, pack.terrain.len()),
            (Part::Events, pack.pre_battle.events.len()),
            (Part::Chance, pack.pre_battle.chance.len()),
            (Part::Roster, pack.roster.len()),
            (Part::Tables, pack.tables.len()),
        ];
        let mut within = true;
        for (part, _) in lengths
            .into_iter()
            .filter(|&(part, length)| length > part.limit())
        {
            let most = count(part.limit(), part.id());
            self.fault(
                part.whole(),
                format_args!("A pack may have at most {most}. Take some out."),
            );
            within = false;
        }
        within
    }

    pub(super) fn safety(&mut self) {
        self.settings();
        let regions = self.ids(Part::Regions);
        let units = self.ids(Part::Units);
        self.map(&regions);
        self.units();
        self.roster(&units);
        self.table_rows();
        self.text(
            Part::Rules.whole(),
            &self.pack.own_rules,
            limits::RULES_CHARS,
        );
        self.cards(&regions, &units);
        let terrain = self.terrain();
        self.options_of_the_war(&terrain);
        if self.pack.pre_battle != PreBattle::default() || self.needs(|game| !game.map) {
            self.pre_battle(&units);
        }
    }

    fn settings(&mut self) {
        let pack = self.pack;
        self.name(setting("name"), &pack.name);
        if let Some(title) = &pack.title {
            self.name(setting("title"), title);
        }
        if pack.credits.len() > CREDITS {
            self.fault(
                setting("credits"),
                format_args!("There are over {CREDITS} paragraphs. Join some."),
            );
        }
        pack.credits
            .iter()
            .for_each(|paragraph| self.text(setting("credits"), paragraph, TEXT_CHARS));
        let last = i32::from(limits::LAST_YEAR);
        let first = i32::from(pack.first_year);
        self.range(setting("first-year"), "The first year", first, 1..=last);
        self.range(
            setting("last-year"),
            "The last year",
            pack.last_year,
            first.clamp(1, last)..=last,
        );
        for side in Side::BOTH {
            let [name, in_sentence, aliases] = match side {
                Side::Royalist => ["royalist.name", "royalist.in-sentence", "royalist.aliases"],
                Side::Parliament => [
                    "parliament.name",
                    "parliament.in-sentence",
                    "parliament.aliases",
                ],
            };
            let names = &pack.sides[side];
            self.name(setting(name), &names.name);
            if names.in_sentence != names.name {
                self.name(setting(in_sentence), &names.in_sentence);
            }
            self.aliases(setting(aliases), &names.aliases);
        }
    }

    fn roster(&mut self, units: &Ids) {
        let mut seen = std::collections::HashSet::new();
        for (item, named) in self.pack.roster.iter().enumerate() {
            self.name(Part::Roster.at(item, "name"), &named.name);
            self.refer(Part::Roster.at(item, "unit"), &named.unit, units);
            if !seen.insert(crate::base::names::fold(&named.name)) {
                self.fault(
                    Part::Roster.at(item, "name"),
                    "Another is called that already. Rename one of them.",
                );
            }
        }
    }

    fn units(&mut self) {
        let units = &self.pack.units;
        for (item, unit) in units.iter().enumerate() {
            let at = |field| Part::Units.at(item, field);
            self.name(at("name"), &unit.name);
            self.aliases(at("aliases"), &unit.aliases);
            self.levy(item, unit.shared_levy(), ["army", "big-army", "recruit"]);
            for side in Side::BOTH
                .into_iter()
                .filter(|&side| unit.levy(side) != unit.shared_levy())
            {
                self.levy(item, unit.levy(side), OWN_LEVY_COLUMNS[side]);
            }
            for (field, name) in [("singular", &unit.singular), ("plural", &unit.plural)] {
                name.iter().for_each(|name| self.name(at(field), name));
            }
            unit.stats.values().for_each(|stat| self.name(at(""), stat));
            // The setup sheet has a box for each point of it.
            self.range(at("resolve"), "Resolve", unit.resolve.unwrap_or(0), 0..=20);
        }
        let stats = &self.pack.stats;
        self.range(
            Part::Units.whole(),
            "The number of the club's own columns",
            stats.len().min(999) as u16,
            0..=limits::UNIT_STATS as i32,
        );
        stats
            .iter()
            .take(limits::UNIT_STATS)
            .for_each(|heading| self.name(Part::Units.whole(), heading));
        if units.is_empty() && !self.needs(|game| game.umpired) {
            self.fault_either(
                Part::Units.whole(),
                "There are no units. Add a row for each kind.",
                "There are no units. Add each kind that the armies have.",
            );
        } else if self.needs(|game| game.recruits)
            && self.a_side_lacks(|levy| levy.recruit.is_some())
        {
            let cause = "No unit has a recruiting die. Give each one, such as D3+2, in a column called recruit.";
            self.fault_either(
                Part::Units.whole(),
                cause,
                "A side has no unit with a recruiting die. Give one to each kind.",
            );
        }
    }

    fn cards(&mut self, regions: &Ids, units: &Ids) {
        let numbers = self.ids(Part::Cards);
        for (item, card) in self.pack.cards.iter().enumerate() {
            let at = |field| Part::Cards.at(item, field);
            self.name(at("title"), &card.title);
            self.text(at("text"), &card.text, TEXT_CHARS);
            self.region_list(at("regions"), &card.regions, regions);
            if self.needs(|game| game.decks_by_side) && card.set.side().is_none() {
                let cause = format!(
                    "Under the {} rules each side has its own cards. Write royalist or parliament.",
                    self.pack.rules
                );
                self.fault_either(
                    at("set"),
                    cause,
                    "In this game each side has its own cards. Pick a side.",
                );
            }
            match &card.effect {
                Some(Effect::Army(options)) => self.options(at("effect"), options, units),
                Some(Effect::Several(clauses)) => {
                    let choices = clauses
                        .iter()
                        .filter(|clause| clause.options.len() > 1)
                        .count();
                    if choices > 1 || !(1..=limits::UNIT_KINDS).contains(&clauses.len()) {
                        let most = limits::UNIT_KINDS;
                        self.fault(
                            at("effect"),
                            format_args!(
                                "A card makes up to {most} changes, and \
                            only one can be a choice. Split it in two."
                            ),
                        );
                    } else {
                        clauses
                            .iter()
                            .for_each(|clause| self.options(at("effect"), &clause.options, units));
                    }
                }
                Some(Effect::Negate(other)) if *other == card.number => {
                    self.fault_either(
                        at("effect"),
                        "A card cannot negate itself. Give another card's number.",
                        "A card cannot negate itself. Pick another.",
                    );
                }
                Some(Effect::Negate(other)) => drop(self.refer(at("effect"), other, &numbers)),
                Some(Effect::Reroll) | None => {}
            }
        }
    }

    fn options(&mut self, spot: Spot, options: &[Change], units: &Ids) {
        if !(1..=limits::UNIT_KINDS).contains(&options.len()) {
            return self.fault(
                spot,
                format_args!("Give from 1 to {} options.", limits::UNIT_KINDS),
            );
        }
        for (index, option) in options.iter().enumerate() {
            let unit = option.unit();
            if options[..index]
                .iter()
                .any(|earlier| earlier.unit() == unit)
            {
                let unit = excerpt(
                    self.faults
                        .sight
                        .pick(unit.as_str(), self.pack.unit_name(unit)),
                );
                let why = "Players choose by naming a unit, so give each option a different one";
                self.fault(spot, format_args!("Two options are for {unit}. {why}."));
            } else {
                self.refer(spot, unit, units);
            }
            let (number, turn) = match *option {
                Change::Add { count, .. } | Change::Remove { count, .. } => (count, 1),
                Change::Delay { count, turn, .. } => (count.unwrap_or(1), turn),
            };
            self.range(spot, "The number of units", number, 1..=MOST_UNITS);
            self.range(spot, "The turn", turn, 1..=99);
        }
    }

    fn terrain(&mut self) -> Ids<'a> {
        let ids = self.ids(Part::Terrain);
        let terrain = &self.pack.terrain;
        for (item, kind) in terrain.iter().enumerate() {
            self.name(Part::Terrain.at(item, "name"), &kind.name);
            kind.size
                .iter()
                .for_each(|size| self.name(Part::Terrain.at(item, "size"), size));
            if let Some(symbol) = &kind.symbol {
                self.word(Part::Terrain.at(item, "symbol"), symbol);
            }
        }
        self.deck(Part::Terrain, terrain.iter().map(|kind| kind.copies));
        let usable = terrain
            .iter()
            .map(|kind| usize::from(kind.copies.min(kind.most.unwrap_or(u8::MAX))));
        let is_dealt = self.needs(|game| game.map) && !self.pack.left_to_players().terrain;
        if is_dealt && usable.sum::<usize>() < SECTORS {
            let cause = format_args!(
                "The deck cannot fill a table of {SECTORS} sectors. Add copies, or raise most."
            );
            let in_forms = format_args!(
                "The deck cannot fill a table of {SECTORS} sectors. Add cards, or allow more on a table."
            );
            self.fault_either(Part::Terrain.whole(), cause, in_forms);
        }
        ids
    }

    fn pre_battle(&mut self, units: &Ids) {
        let game = &self.pack.pre_battle;
        if game.actions.len() != 3 {
            self.fault(
                Part::Actions.whole(),
                "The pre-battle game has exactly three actions.",
            );
        }
        self.ids(Part::Actions);
        for (item, action) in game.actions.iter().enumerate().take(3) {
            self.name(Part::Actions.at(item, "name"), &action.name);
            self.refer(Part::Actions.at(item, "unit"), &action.unit, units);
        }

        let chance = self.ids(Part::Chance);
        for (item, card) in game.chance.iter().enumerate() {
            self.name(Part::Chance.at(item, "name"), &card.name);
            self.text(Part::Chance.at(item, "text"), &card.text, TEXT_CHARS);
        }
        if self.deck(Part::Chance, game.chance.iter().map(|card| card.copies)) == 0 {
            self.fault(
                Part::Chance.whole(),
                "The deck is empty. Give at least one card a copy.",
            );
        }

        self.ids(Part::Events);
        for (item, card) in game.events.iter().enumerate() {
            self.name(Part::Events.at(item, "name"), &card.name);
            if let Some(swap) = &card.swap {
                self.refer(Part::Events.at(item, "from"), &swap.from, &chance);
                self.refer(Part::Events.at(item, "to"), &swap.to, &chance);
            }
        }
        // No action is taken twice running, so a lone one that redraws comes up every other turn.
        let redraws = match game.actions.iter().filter(|action| action.redraws).count() {
            0 => 0,
            1 => PRE_BATTLE_TURNS.div_ceil(2),
            _ => PRE_BATTLE_TURNS,
        };
        let disadvantages = game.events.iter().filter(|card| card.disadvantage).count();
        let needed = 2 * PRE_BATTLE_TURNS + disadvantages.min(2 * redraws);
        if game.events.len() < needed {
            let cards = game.events.len();
            let cause = format_args!(
                "One game can draw {needed} event cards, and the deck has {cards}. Add more."
            );
            self.fault(Part::Events.whole(), cause);
        }
    }

    /// Checks that a list's ids are safe and differ, and returns them for looking up.
    fn ids(&mut self, part: Part) -> Ids<'a> {
        let list = Ids::new(part, self.pack);
        let field = if part == Part::Cards { "number" } else { "id" };
        for (index, (&id, &item)) in list.ids.iter().zip(&list.items).enumerate() {
            let spot = part.at(item, field);
            if self.word(spot, id) && index > 0 && list.ids[index - 1] == id {
                self.fault_either(
                    spot.and(list.items[index - 1]),
                    format_args!("Duplicate {field}: another {part} is {id} too. Change one."),
                    if part == Part::Cards {
                        "Another card has this number. Change one."
                    } else {
                        NAME_IT_AGAIN
                    },
                );
            }
        }
        list
    }

    /// Ids go into commands that players paste, so a shell must see each as one plain word.
    fn word(&mut self, spot: Spot, id: &str) -> bool {
        let plain = id.starts_with(char::is_alphanumeric)
            && id
                .chars()
                .all(|c| crate::base::names::is_of_a_word(c) || matches!(c, '-' | '_'));
        if !plain && spot.field == "id" && self.faults.sight == Sight::Forms {
            self.fault(spot, NAME_IT_AGAIN);
        } else if id.is_empty() {
            self.fault(spot, "This is empty. Give a short word or number.");
        } else if !plain {
            let fix = "Use letters, digits and hyphens, and do not start with a hyphen";
            self.fault(
                spot,
                format_args!("\"{}\" cannot be typed in a command. {fix}.", excerpt(id)),
            );
        } else {
            self.text(spot, id, NAME_CHARS);
        }
        plain && id.len() <= 4 * NAME_CHARS
    }

    /// The regions that a list names, each once.
    pub(super) fn region_list(&mut self, spot: Spot, list: &[Id], regions: &Ids) -> Vec<usize> {
        let mut found = Vec::with_capacity(list.len().min(limits::REGIONS));
        if list.len() > limits::REGIONS {
            self.fault(
                spot,
                format_args!(
                    "This lists over {} regions. Take some out.",
                    limits::REGIONS
                ),
            );
            return found;
        }
        for id in list {
            match self.refer(spot, id, regions) {
                Some(region) if found.contains(&region) => {
                    self.fault(
                        spot,
                        format_args!("{} is listed twice. Take one out.", self.region(region)),
                    );
                }
                region => found.extend(region),
            }
        }
        found
    }

    /// Checks a deck's size, and returns it.
    fn deck(&mut self, part: Part, copies: impl Iterator<Item = u8>) -> usize {
        let cards = copies.map(usize::from).sum();
        if cards > limits::CARDS {
            let most = limits::CARDS;
            self.fault(
                part.whole(),
                format_args!("The copies come to {cards}. A deck may have at most {most}."),
            );
        }
        cards
    }

    pub(super) fn name(&mut self, spot: Spot, name: &str) {
        if name.trim().is_empty() {
            self.fault(spot, "This is empty. Give it a word or two.");
        }
        self.text(spot, name, NAME_CHARS);
    }

    pub(super) fn aliases(&mut self, spot: Spot, aliases: &[String]) {
        if aliases.len() > ALIASES {
            return self.fault(
                spot,
                format_args!("There are over {ALIASES} aliases. Take some out."),
            );
        }
        aliases.iter().for_each(|alias| self.name(spot, alias));
    }

    pub(super) fn text(&mut self, spot: Spot, text: &str, most: usize) {
        if text.len() > most && text.chars().count() > most {
            self.fault(
                spot,
                format_args!("This is longer than {most} characters. Shorten it."),
            );
        }
    }

    pub(super) fn range(
        &mut self,
        spot: Spot,
        what: &str,
        number: impl Into<i32>,
        range: RangeInclusive<i32>,
    ) {
        let number = number.into();
        if !range.contains(&number) {
            let (least, most) = range.into_inner();
            self.fault(
                spot,
                format_args!("{what} cannot be {number}. Give a number from {least} to {most}."),
            );
        }
    }
}
