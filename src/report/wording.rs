//! The phrases that several reports share: sums, times, armies and the fates of cards.

use chrono::NaiveDate;
use itertools::join;

use crate::base::Side;
use crate::base::text::{capitalised, count, list, plural};
use crate::dice::{Deck, Roll, RollSource};
use crate::game::{Battle, Counts, Ending, Fate, Month, Round, Season, State, Sum, Term, TermKind};
use crate::pack::Pack;

/// An id as ordinary words: "late afternoon".
pub fn spaced(id: impl ToString) -> String {
    id.to_string().replace('-', " ")
}

/// A side's name at the start of a sentence.
pub fn side(pack: &Pack, side: Side) -> String {
    capitalised(pack.side(side))
}

/// "5 March 2026".
pub fn day(date: NaiveDate) -> String {
    date.format("%-d %B %Y").to_string()
}

/// "spring 1644, early round", "May 1643" or the umpire's "Turn 4"; empty where the game has no such thing.
pub fn time_of(battle: &Battle) -> String {
    let period = battle
        .period
        .as_ref()
        .map(|period| period.label.to_string());
    period.unwrap_or_else(|| when(battle.year, battle.season, battle.month, battle.round))
}

/// The same, for the campaign as it stands. A round is over once the war is.
pub fn now(state: &State) -> String {
    let calendar = &state.calendar;
    match (&calendar.period, calendar.year) {
        (Some(period), _) => period.label.to_string(),
        (None, None) if state.game.spec().umpired => "the opening".to_owned(),
        (None, None) => "a one-off battle".to_owned(),
        (None, year) => when(
            year,
            calendar.season,
            calendar.month,
            calendar.round.filter(|_| state.ending.is_none()),
        ),
    }
}

/// "for Wales", or "at the Old Mill" where there is no map.
pub fn whereabouts(state: &State, battle: &Battle) -> Option<String> {
    let word = if battle.region.is_some() { "for" } else { "at" };
    Some(format!("{word} {}", state.place(battle)?))
}

pub fn when(
    year: Option<u16>,
    season: Option<Season>,
    month: Option<Month>,
    round: Option<Round>,
) -> String {
    let Some(year) = year else {
        return String::new();
    };
    let season = season
        .filter(|_| round != Some(Round::Consolidation))
        .map(|season| season.to_string());
    let date = join(
        month
            .map(|month| capitalised(month.id()))
            .or(season)
            .into_iter()
            .chain([year.to_string()]),
        " ",
    );
    round.map_or(date.clone(), |round| format!("{date}, {round} round"))
}

/// "battle 3 (Wales)".
pub fn battle(state: &State, battle: &Battle) -> String {
    match state.place(battle) {
        Some(place) => format!("battle {} ({place})", battle.number),
        None => format!("battle {}", battle.number),
    }
}

/// "Fairfax against Rupert", the attacker first, or as much of that as is settled.
pub fn opponents(state: &State, battle: &Battle) -> String {
    join(
        battle.sides().map(|side| commander(state, battle, side)),
        " against ",
    )
}

/// Who leads a side in a battle, or else the side.
pub fn commander<'a>(state: &'a State, battle: &'a Battle, side: Side) -> &'a str {
    let commander = battle.forces[side].commander();
    commander.map_or(state.pack.side(side), |id| state.name(id))
}

/// "Fairfax against Rupert (for Hopton) with Goring".
pub fn everyone_in(state: &State, battle: &Battle) -> String {
    let party = |side: Side| {
        let force = &battle.forces[side];
        let mut party = commander(state, battle, side).to_owned();
        party.extend(
            force
                .stand_in
                .as_ref()
                .and(force.leader.as_ref())
                .map(|absent| format!(" (for {})", state.name(absent))),
        );
        let seconds = list(force.seconds().map(|id| state.name(id)), "and");
        party.extend((!seconds.is_empty()).then(|| format!(" with {seconds}")));
        party
    };
    join(battle.sides().map(party), " against ")
}

/// Where a term comes from, to follow its value: "for Wales".
pub fn term(pack: &Pack, term: &Term) -> String {
    let of = term.of.as_deref().unwrap_or_default();
    match term.why {
        TermKind::Base => "to begin with".to_owned(),
        TermKind::Die => "on the die".to_owned(),
        TermKind::RegionsHeld => "for regions held".to_owned(),
        TermKind::Contested => format!("for holding {}", pack.region_name(of)),
        TermKind::Border => format!("for bordering {}", pack.region_name(of)),
        TermKind::Capital => format!("for the capital, {}", pack.region_name(of)),
        TermKind::BigGame => "for a big game".to_owned(),
        TermKind::Month => format!("for {}", capitalised(of)),
        TermKind::Season => format!("for {of}"),
        TermKind::Weather => format!("for {} weather", spaced(of)),
        TermKind::Start => format!("for the {} start", spaced(of)),
        TermKind::Card => format!("for card {}", pack.card_name(of)),
        TermKind::LargerArmy => "for the larger army".to_owned(),
        TermKind::Refight => "for the refight".to_owned(),
        TermKind::Dealt => "dealt".to_owned(),
        TermKind::Tally => "to the tally".to_owned(),
    }
}

/// "10 to begin with - 1 for overcast weather". Terms that add nothing are left out.
pub fn sum(pack: &Pack, sum: &Sum) -> String {
    let terms = sum
        .terms
        .iter()
        .filter(|term| term.value != 0)
        .enumerate()
        .map(|(place, each)| {
            let sign = match (place, each.value < 0) {
                (0, false) => "",
                (_, false) => "+ ",
                (_, true) => "- ",
            };
            format!("{sign}{} {}", each.value.unsigned_abs(), term(pack, each))
        });
    join(terms, " ")
}

/// "4 Horse, 6 Pike+Shot and 1 Cannon".
pub fn units(pack: &Pack, units: &Counts) -> String {
    let present = units.iter().filter(|(_, count)| **count > 0);
    let words = list(
        present.map(|(unit, count)| pack.units_of(unit, *count)),
        "and",
    );
    if words.is_empty() {
        "no units".to_owned()
    } else {
        words
    }
}

/// All that has been told of how a battle went, but for its margin.
pub fn how_it_went(state: &State, battle: &Battle) -> Option<String> {
    let lost = |side| {
        Some(format!(
            "{} lost {}.",
            self::side(&state.pack, side),
            units(&state.pack, &battle.losses(side)?)
        ))
    };
    let turns = battle
        .turns_played()
        .map(|turns| format!("It lasted {}.", count(turns, "turn")));
    let sentences = turns
        .into_iter()
        .chain(battle.sides().into_iter().filter_map(lost));
    Some(itertools::join(sentences, " ")).filter(|said| !said.is_empty())
}

pub fn fate(fate: Fate) -> &'static str {
    match fate {
        Fate::Applied => "applied",
        Fate::Blank => "a blank",
        Fate::Elsewhere => "not for this region",
        Fate::Retained => "retained",
        Fate::Negated => "negated",
        Fate::Taken => "taken by the umpire",
    }
}

pub fn card(pack: &Pack, deck: Deck, card: &str) -> String {
    match deck {
        Deck::Campaign => pack.card_name(card),
        Deck::Terrain => pack.terrain_name(card).to_owned(),
        Deck::Events => pack.pre_battle.event_name(card).to_owned(),
        Deck::Chance => pack.pre_battle.chance_name(card).to_owned(),
    }
}

/// A roll's card, or else its face.
pub fn value(pack: &Pack, roll: &Roll) -> String {
    roll.deck.zip(roll.card.as_ref()).map_or_else(
        || roll.face.to_string(),
        |(deck, drawn)| card(pack, deck, drawn),
    )
}

/// How a face was got, to follow "it was".
pub fn source(source: RollSource) -> &'static str {
    match source {
        RollSource::Program => "rolled by the program",
        RollSource::Table => "rolled or drawn at the table, and typed in",
        RollSource::Seeded => "derived from the campaign's seed",
        RollSource::Sealed => "derived from the keeper's secret and the phrase on record",
        RollSource::Reused => "reused",
    }
}

/// The same in a word or two.
pub fn source_in_brief(source: RollSource) -> &'static str {
    match source {
        RollSource::Program => "rolled by the program",
        RollSource::Table => "typed in",
        other => other.id(),
    }
}

/// "3", "3 and 4", "3 to 9": numbers in order, with runs shortened.
pub fn numbers(numbers: impl IntoIterator<Item = u32>) -> String {
    let mut runs: Vec<(u32, u32)> = Vec::new();
    for number in numbers {
        match runs.last_mut() {
            Some((_, last)) if last.checked_add(1) == Some(number) => *last = number,
            _ => runs.push((number, number)),
        }
    }
    let words = runs
        .into_iter()
        .flat_map(|(first, last)| match last - first {
            0 => vec![first.to_string()],
            1 => vec![first.to_string(), last.to_string()],
            _ => vec![format!("{first} to {last}")],
        });
    list(words, "and")
}

/// "roll 3", "rolls 3 to 9".
pub fn rolls(numbers: impl IntoIterator<Item = u32>) -> String {
    numbered("roll", numbers)
}

/// "battle 3", "battles 3 and 4".
pub fn numbered(noun: &str, all: impl IntoIterator<Item = u32>) -> String {
    let all: Vec<u32> = all.into_iter().collect();
    let noun = if all.len() == 1 {
        noun.to_owned()
    } else {
        plural(noun)
    };
    format!("{noun} {}", numbers(all))
}

/// The score, where regions differ in value.
pub fn points(state: &State) -> Option<String> {
    let points = state.points()?;
    let [first, second] =
        Side::BOTH.map(|side| format!("{} {}", state.pack.sides[side].name, points[side]));
    Some(format!("Points towards victory: {first}, {second}"))
}

/// Who won the campaign, and who earned its title.
pub fn ending(state: &State, ending: &Ending) -> String {
    let pack = &state.pack;
    let (score, unit) = ending
        .points
        .map_or((ending.regions, "region"), |points| (points, "point"));
    let outcome = match (ending.winner.side(), pack.regions.is_empty()) {
        // The umpire may have gone by anything at all.
        (Some(winner), _) if state.game.spec().umpired => {
            format!("{} won the war.", side(pack, winner))
        }
        (None, _) if state.game.spec().umpired => "The war ended in a draw.".to_owned(),
        (Some(winner), true) => format!("{} won the day.", side(pack, winner)),
        (None, true) => "The day ended in a draw.".to_owned(),
        (Some(winner), false) => {
            let (won, lost) = (count(score[winner], unit), score[winner.enemy()]);
            format!("{} won the war, by {won} to {lost}.", side(pack, winner))
        }
        (None, false) => {
            format!(
                "The war ended in a draw, at {} each.",
                count(score.royalist, unit)
            )
        }
    };
    let names = list(
        ending
            .lord_protector
            .iter()
            .map(|player| state.name(player)),
        "and",
    );
    match (&pack.title, ending.lord_protector.len()) {
        (None, _) | (_, 0) => outcome,
        (Some(title), 1) => format!("{outcome} {names} became {title}."),
        (Some(title), _) => format!("{outcome} {names} shared the title of {title}."),
    }
}
