//! How one pack differs from the one before, in words.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Card, Effect, Levy, Origin, Pack, Region, Retain, Scale, Tabletop, Timing, Unit};
use crate::base::text::{capitalised, count, excerpt, list};
use crate::base::{Id, Side};

/// Whether something differs, and how to say what it is now.
type Fact = (bool, String);

fn fact<T: PartialEq>(old: T, new: T, now: impl Into<String>) -> Fact {
    (old != new, now.into())
}

fn quoted(text: &str) -> String {
    format!("“{}”", excerpt(text))
}

fn or_none(items: impl IntoIterator<Item = impl std::fmt::Display>, none: &str) -> String {
    Some(excerpt(&list(items, "and")))
        .filter(|words| !words.is_empty())
        .unwrap_or(none.to_owned())
}

fn called(old: &str, new: &str) -> Fact {
    fact(old, new, format!("is called {}", quoted(new)))
}

/// A sentence for each thing that differs. `new` may be a replacement, which leaves out the pictures that it keeps.
pub fn changes(old: &Pack, new: &Pack) -> Vec<String> {
    let mut told = Telling {
        old,
        new,
        sentences: Vec::new(),
    };
    let originals = |pack: &'_ Pack| {
        pack.cards
            .iter()
            .filter(|card| card.copy_of.is_none())
            .cloned()
            .collect_vec()
    };
    let cards = [old, new].map(originals);
    told.cards([&cards[0], &cards[1]]);
    let units = [old, new].map(|pack| pack.listed_units().cloned().collect_vec());
    told.items(
        [&units[0], &units[1]],
        |it| (&it.id, format!("the unit {}", it.name)),
        Telling::unit,
    );
    told.items(
        [&old.regions, &new.regions],
        |it| (&it.id, format!("the region {}", it.name)),
        Telling::region,
    );
    told.items(
        [&old.terrain, &new.terrain],
        |it| (&it.id, format!("the terrain {}", it.name)),
        |told, old, new| {
            let most = new.most.map_or("has no limit on a table".into(), |most| {
                format!("is limited to {most} on a table")
            });
            vec![
                called(&old.name, &new.name),
                fact(
                    old.copies,
                    new.copies,
                    format!("has {}", count(new.copies, "card")),
                ),
                fact(old.most, new.most, most),
                fact(
                    &old.size,
                    &new.size,
                    format!(
                        "has {}",
                        or_none(
                            new.size.iter().map(|size| format!("the size {size}")),
                            "no size"
                        )
                    ),
                ),
                told.picture([old, new].map(|it| it.picture.as_ref().or(it.symbol.as_ref()))),
            ]
        },
    );
    told.items(
        [&old.roster, &new.roster],
        |it| (&it.name, format!("the starting name {}", it.name)),
        |told, old, new| {
            let (side, unit) = (told.new.side(new.side), told.new.unit_name(&new.unit));
            vec![
                fact(old.side, new.side, format!("belongs to {side}")),
                fact(&old.unit, &new.unit, format!("is {unit}")),
            ]
        },
    );
    let tables = [old, new].map(Pack::roll_tables);
    told.items(
        [&tables[0], &tables[1]],
        |it| (it.name, format!("the table {}", it.name)),
        |_, old, new| {
            let [was, is] = [old, new].map(|table| {
                table
                    .rows
                    .iter()
                    .map(|(_, row)| (row.roll, &row.text))
                    .collect_vec()
            });
            let changed = is
                .iter()
                .filter(|row| !was.contains(row))
                .map(|(roll, _)| roll);
            vec![
                fact(old.dice, new.dice, format!("is rolled with {}", new.dice)),
                fact(
                    &was,
                    &is,
                    format!(
                        "reads otherwise for {}",
                        or_none(changed, "the rows that are gone")
                    ),
                ),
            ]
        },
    );
    told.pre_battle();
    for side in Side::BOTH {
        told.side(side);
    }
    told.war();
    told.sentences
}

struct Telling<'a> {
    old: &'a Pack,
    new: &'a Pack,
    sentences: Vec<String>,
}

impl Telling<'_> {
    fn say(&mut self, subject: &str, facts: Vec<Fact>) {
        let changed = facts
            .into_iter()
            .filter(|fact| fact.0)
            .map(|fact| fact.1)
            .unique()
            .collect_vec();
        let subject = capitalised(subject);
        match changed.first().and_then(|first| first.strip_prefix("is ")) {
            _ if changed.is_empty() => {}
            Some(_) => self.sentences.push(format!(
                "{subject} is now {}.",
                &list(&changed, "and")["is ".len()..]
            )),
            None => self
                .sentences
                .push(format!("{subject} now {}.", list(&changed, "and"))),
        }
    }

    fn items<T>(
        &mut self,
        [olds, news]: [&[T]; 2],
        named: fn(&T) -> (&Id, String),
        facts: fn(&Self, &T, &T) -> Vec<Fact>,
    ) {
        let [before, after] = [olds, news].map(|items| {
            items
                .iter()
                .map(|it| (named(it).0, it))
                .collect::<HashMap<_, _>>()
        });
        for new in news {
            match before.get(named(new).0) {
                Some(old) => self.say(&named(old).1, facts(self, old, new)),
                None => self
                    .sentences
                    .push(format!("{} is new.", capitalised(&named(new).1))),
            }
        }
        let gone = olds
            .iter()
            .map(named)
            .filter(|(id, _)| !after.contains_key(id));
        self.sentences
            .extend(gone.map(|(_, name)| format!("{} is taken out.", capitalised(&name))));
        let order = |items: &'_ [T], other: &HashMap<&Id, &T>| {
            items
                .iter()
                .map(|it| named(it).0)
                .filter(|id| other.contains_key(id))
                .cloned()
                .collect_vec()
        };
        let moved = order(olds, &after)
            .into_iter()
            .zip(order(news, &before))
            .find(|(old, new)| old != new);
        if let Some((_, id)) = moved {
            self.sentences.push(format!(
                "{} comes earlier in its list.",
                capitalised(&named(after[&id]).1)
            ));
        }
    }

    /// A card goes by its number, and then by the title that its players know it by.
    fn cards(&mut self, both @ [olds, news]: [&[Card]; 2]) {
        let first = self.sentences.len();
        self.items(
            both,
            |it| (&it.number, format!("card {}", it.number)),
            Telling::card,
        );
        let cards = news
            .iter()
            .map(|card| (card, true))
            .chain(olds.iter().map(|card| (card, false)));
        let cards: HashMap<&str, _> = cards
            .map(|(card, is_new)| (card.number.as_str(), (card, is_new)))
            .collect();
        for sentence in &mut self.sentences[first..] {
            let Some((card, is_new)) = sentence
                .split(' ')
                .nth(1)
                .and_then(|number| cards.get(number))
            else {
                continue;
            };
            let does = Some(card.wording(self.new)).filter(|does| *is_new && !does.is_empty());
            let does = does
                .map(|does| format!(": {}", quoted(&does)))
                .unwrap_or_default();
            sentence.insert_str(
                sentence.len() - 1,
                &format!(" ({}{does})", excerpt(&card.title)),
            );
        }
    }

    fn is_redrawn(&self, [old, new]: [Option<&Id>; 2]) -> bool {
        let is_another = |name: &Id| {
            self.new
                .pictures
                .get(name)
                .is_some_and(|it| Some(it) != self.old.pictures.get(name))
        };
        old != new || new.is_some_and(is_another)
    }

    fn picture(&self, names: [Option<&Id>; 2]) -> Fact {
        (self.is_redrawn(names), "has another picture".into())
    }

    fn regions(&self, ids: &[Id], none: &str) -> String {
        or_none(ids.iter().map(|id| self.new.region_name(id)), none)
    }

    fn card(&self, old: &Card, new: &Card) -> Vec<Fact> {
        let copies = |pack: &Pack| {
            1 + pack
                .cards
                .iter()
                .filter(|it| it.copy_of.as_ref() == Some(&new.number))
                .count()
        };
        let whose = new.set.side().map_or(format!("is {}", new.set), |side| {
            format!("belongs to {}", self.new.side(side))
        });
        let when = match new.timing {
            Timing::Before => "works before the battle",
            Timing::Entire => "works for the entire battle",
            Timing::Once => "works once in the battle",
            Timing::Year => "works for the rest of the year",
            Timing::Negate => "is a negation",
        };
        let kept = match new.retain {
            None => "is not retained",
            Some(Retain::Yes) => "is retained until used",
            Some(Retain::UntilBeaten) => "is retained until beaten",
        };
        let credit = match new.source {
            None => "is the club's own",
            Some(Origin::Author) => "is the author's",
            Some(Origin::AuthorTitle) => "has the author's title, with Muster's effect",
            Some(Origin::AuthorEffect) => "has the author's effect, under Muster's title",
            Some(Origin::Ours) => "is Muster's own",
        };
        let text = if new.text.is_empty() {
            "has no text".into()
        } else {
            format!("reads {}", quoted(&new.text))
        };
        let mut facts = vec![
            fact(&old.effect, &new.effect, self.effect(new)),
            called(&old.title, &new.title),
            fact(old.set, new.set, whose),
            fact(old.timing, new.timing, when),
            fact(
                &old.regions,
                &new.regions,
                format!(
                    "works {}in {}",
                    if new.regions.is_empty() { "" } else { "only " },
                    self.regions(&new.regions, "any region")
                ),
            ),
            fact(old.retain, new.retain, kept),
            fact(&old.text, &new.text, text),
            fact(
                copies(self.old),
                copies(self.new),
                format!("comes {} in the deck", count(copies(self.new), "time")),
            ),
            fact(
                old.later,
                new.later,
                if new.later {
                    "is a later card"
                } else {
                    "is always in the deck"
                },
            ),
            self.picture([old.art.as_ref(), new.art.as_ref()]),
        ];
        // That a card which has been changed is the club's own goes without saying.
        if new.source.is_some() || !facts.iter().any(|fact| fact.0) {
            facts.push(fact(old.source, new.source, credit));
        }
        facts
    }

    /// "adds 2 Horse".
    fn effect(&self, card: &Card) -> String {
        let clause = |(options, enemy): (&[super::Change], bool)| {
            list(
                options
                    .iter()
                    .map(|option| option.phrase(self.new, enemy).replacen(' ', "s ", 1)),
                "or",
            )
        };
        match &card.effect {
            None => "leaves the armies as they are".into(),
            Some(Effect::Negate(other)) => format!("negates card {other}"),
            Some(Effect::Reroll) => "gives a re-roll".into(),
            Some(Effect::Army(_) | Effect::Several(_)) => card.clauses().map(clause).join(" and "),
        }
    }

    fn unit(&self, old: &Unit, new: &Unit) -> Vec<Fact> {
        let mut facts = vec![called(&old.name, &new.name)];
        for side in Side::BOTH {
            let ([was, is], side) = ([old, new].map(|unit| unit.levy(side)), self.new.side(side));
            let die = |Levy { recruit, .. }| {
                recruit.map_or("nothing".into(), |added| {
                    format!("D3{added:+}").replace("+0", "")
                })
            };
            facts.extend([
                fact(was.army, is.army, format!("numbers {} for {side}", is.army)),
                (
                    was.big_army != is.big_army && is.big_army != is.army,
                    format!("numbers {} for {side} in a big game", is.big_army),
                ),
                fact(
                    was.recruit,
                    is.recruit,
                    format!("recruits {} for {side}", die(is)),
                ),
            ]);
        }
        let figure = |figure: Option<u8>, what: &str| {
            figure.map_or(format!("has no {what}"), |it| format!("has {it} {what}"))
        };
        let stats = old
            .stats
            .keys()
            .chain(new.stats.keys())
            .unique()
            .map(|heading| {
                let now = new
                    .stats
                    .get(heading)
                    .map_or(format!("has no {heading}"), |it| {
                        format!("has {heading} {it}")
                    });
                fact(old.stats.get(heading), new.stats.get(heading), now)
            });
        let names = |unit: &Unit| {
            (
                unit.aliases.clone(),
                unit.singular.clone(),
                unit.plural.clone(),
            )
        };
        facts.extend(stats.chain([
            fact(old.coins, new.coins, figure(new.coins, "coins")),
            fact(old.resolve, new.resolve, figure(new.resolve, "resolve")),
            fact(names(old), names(new), "goes by other names"),
            self.picture([old.art.as_ref(), new.art.as_ref()]),
        ]));
        if !facts.iter().any(|fact| fact.0) {
            let big = |unit: &Unit| Side::BOTH.map(|side| unit.levy(side).big_army);
            facts.push(fact(big(old), big(new), "numbers the same in a big game"));
        }
        facts
    }

    fn region(&self, old: &Region, new: &Region) -> Vec<Fact> {
        let side = |side: Option<Side>| side.map_or("neither side", |side| self.new.side(side));
        let borders = |region: &Region| region.neighbours.iter().sorted().cloned().collect_vec();
        let terrain = or_none(
            new.terrain.iter().map(|kind| self.new.terrain_name(kind)),
            "no terrain",
        );
        let is_redrawn =
            (&old.shape, old.place, &old.outline) != (&new.shape, new.place, &new.outline);
        vec![
            called(&old.name, &new.name),
            fact(
                borders(old),
                borders(new),
                format!("borders {}", self.regions(&new.neighbours, "nothing")),
            ),
            fact(
                old.value,
                new.value,
                format!("is worth {}", count(new.value.unwrap_or(1), "point")),
            ),
            fact(
                old.start,
                new.start,
                format!("starts with {}", side(new.start)),
            ),
            fact(
                old.capital,
                new.capital,
                format!("is the capital of {}", side(new.capital)),
            ),
            fact(&old.terrain, &new.terrain, format!("favours {terrain}")),
            fact(&old.aliases, &new.aliases, "goes by other names"),
            (is_redrawn, "is drawn otherwise".into()),
        ]
    }

    fn pre_battle(&mut self) {
        let [old, new] = [self.old, self.new].map(|pack| &pack.pre_battle);
        self.items(
            [&old.actions, &new.actions],
            |it| (&it.id, format!("the action {}", it.name)),
            |told, old, new| {
                let scale = if new.scale == Scale::Halved {
                    "halves"
                } else {
                    "doubles"
                };
                vec![
                    called(&old.name, &new.name),
                    fact(
                        old.points,
                        new.points,
                        format!("gives {}", count(new.points, "point")),
                    ),
                    fact(
                        (&old.unit, old.scale),
                        (&new.unit, new.scale),
                        format!("{scale} {}", told.new.unit_name(&new.unit)),
                    ),
                    fact(
                        old.advances,
                        new.advances,
                        if new.advances {
                            "is an advance"
                        } else {
                            "is no advance"
                        },
                    ),
                    fact(
                        old.redraws,
                        new.redraws,
                        if new.redraws {
                            "gives a redraw"
                        } else {
                            "gives no redraw"
                        },
                    ),
                ]
            },
        );
        self.items(
            [&old.events, &new.events],
            |it| (&it.id, format!("the event {}", it.name)),
            |told, old, new| {
                let kind = if new.disadvantage {
                    "is a disadvantage"
                } else {
                    "is no disadvantage"
                };
                let effect = format!("reads {}", quoted(&told.new.pre_battle.event_effect(new)));
                vec![
                    called(&old.name, &new.name),
                    fact((old.points, &old.swap), (new.points, &new.swap), effect),
                    fact(old.disadvantage, new.disadvantage, kind),
                ]
            },
        );
        self.items(
            [&old.chance, &new.chance],
            |it| (&it.id, format!("the chance card {}", it.name)),
            |_, old, new| {
                vec![
                    called(&old.name, &new.name),
                    fact(
                        old.copies,
                        new.copies,
                        format!("comes {} in a deck", count(new.copies, "time")),
                    ),
                    fact(&old.text, &new.text, format!("reads {}", quoted(&new.text))),
                ]
            },
        );
    }

    fn side(&mut self, side: Side) {
        let [old, new] = [self.old, self.new].map(|pack| &pack.sides[side]);
        let is_redrawn = self.is_redrawn([old, new].map(|side| side.colours.picture.as_ref()));
        let names = [old, new].map(|side| (&side.in_sentence, &side.aliases, &side.commanders));
        let facts = vec![
            called(&old.name, &new.name),
            (
                is_redrawn || old.colours != new.colours,
                "has other colours".into(),
            ),
            (
                old.name == new.name && names[0] != names[1],
                "goes by other names".into(),
            ),
        ];
        self.say(&format!("the side of {}", old.in_sentence), facts);
    }

    fn war(&mut self) {
        let (old, new) = (self.old, self.new);
        let is_redrawn = self.is_redrawn([old, new].map(|pack| pack.map_picture.as_ref()));
        let prize = new
            .title
            .as_ref()
            .map_or("has no title to win".into(), |title| {
                format!("is for the title of {title}")
            });
        let facts = vec![
            called(&old.name, &new.name),
            fact(
                old.last_year,
                new.last_year,
                format!(
                    "ends after {}, unless a house rule says otherwise",
                    new.last_year
                ),
            ),
            fact(&old.title, &new.title, prize),
            fact(
                old.all_held,
                new.all_held,
                if new.all_held {
                    "has no land grab"
                } else {
                    "begins with a land grab"
                },
            ),
            (
                is_redrawn || old.backdrop != new.backdrop || old.landmarks != new.landmarks,
                "has another map".into(),
            ),
            fact(
                &old.stats,
                &new.stats,
                format!(
                    "gives its units {}",
                    or_none(&new.stats, "no columns of the club's own")
                ),
            ),
            fact(&old.credits, &new.credits, "has other credits"),
            fact(
                &old.own_rules,
                &new.own_rules,
                "has the umpire's rules in other words",
            ),
            fact(
                &old.house_rules,
                &new.house_rules,
                "offers new campaigns other house rules",
            ),
        ];
        self.say("the war", facts);
        match (&old.tabletop, &new.tabletop) {
            (Some(old), Some(new)) => self.say("a battle", table(old, new)),
            (None, Some(new)) => self.say("a battle", table(&Tabletop::default(), new)),
            (Some(_), None) => self.say(
                "a battle",
                vec![(true, "is fought on the game's usual table".into())],
            ),
            (None, None) => {}
        }
    }
}

fn table(old: &Tabletop, new: &Tabletop) -> Vec<Fact> {
    let [was, is] = [old, new].map(|table| table.left_to_players);
    let rules = new.rules.as_ref().map_or("names no rules".into(), |rules| {
        format!("is fought by {rules}")
    });
    let breaks = new
        .break_point_in_words()
        .map_or("has no break point".into(), |at| {
            format!("has its break point at {at}")
        });
    let day = [old, new].map(|table| (table.turns, &table.daylight, &table.weather, &table.start));
    vec![
        fact(&old.rules, &new.rules, rules),
        fact(&old.set_up, &new.set_up, "is set up by other steps"),
        fact(old.break_point, new.break_point, breaks),
        fact(
            (old.table, &old.measure),
            (new.table, &new.measure),
            format!("takes {}", new.table_in_words(false)),
        ),
        fact(
            old.big_table,
            new.big_table,
            format!("takes {} for a big game", new.table_in_words(true)),
        ),
        fact(
            was.turns,
            is.turns,
            if is.turns {
                "has no turn limit"
            } else {
                "has a turn limit"
            },
        ),
        (
            !is.turns && !was.turns && day[0] != day[1],
            "has other turns, daylight or weather".into(),
        ),
        fact(
            was.terrain,
            is.terrain,
            if is.terrain {
                "is dealt no terrain"
            } else {
                "is dealt terrain"
            },
        ),
        fact(
            &old.first_season,
            &new.first_season,
            "begins the war in another season",
        ),
    ]
}
