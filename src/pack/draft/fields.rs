//! Every field of the editor's forms: what it is called, what it takes, and where the files keep it.

use super::{Draft, List, Section, Subject};
use crate::base::text::{capitalised, count};
use crate::base::{Result, Side, limits};
use crate::pack::house::HouseRule;
use crate::pack::read::settings::under;
use crate::pack::read::tabletop::is_none;
use crate::pack::read::units::OWN;
use crate::pack::spec::{MAP_PICTURES, is_picture};
use crate::pack::{ART, CardSet, Origin, PackSpec, Pattern, Retain, Scale, Timing, write};

/// Each a value, and what to call it.
pub type Options = Vec<(String, String)>;

pub struct Group {
    /// Empty for a form's first fields.
    pub title: String,
    /// Few will want it.
    pub is_aside: bool,
    pub fields: Vec<Field>,
}

pub struct Field {
    /// Its column, or its setting.
    pub key: String,
    pub label: String,
    pub kind: Kind,
    pub(super) store: Store,
}

/// What a field takes. Unless it says otherwise, its value is one text, or none.
pub enum Kind {
    Text,
    Number,
    /// With line breaks.
    Passage,
    /// Any number of texts.
    Items,
    Choice(Options),
    /// Any number of these.
    Several(Options),
    /// Any value is on.
    Switch,
    Effect,
    Picture(Gallery, Options),
    Colour,
    /// A width and a depth.
    Size,
    /// For each face of a d6, a name and one of these numbers of turns.
    Faces(Options),
}

impl Kind {
    /// Its value is its owner's own words, which would be tiresome to give again.
    pub fn is_typed(&self) -> bool {
        matches!(
            self,
            Kind::Text | Kind::Number | Kind::Passage | Kind::Items
        )
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gallery {
    Art,
    Terrain,
    Flags(Side),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Store {
    /// A cell of an item's row, or else a setting.
    Plain,
    /// The same, naming items of another list.
    Naming(List),
    /// One of a side's columns in [`OWN`], or the column that the sides share.
    Levy(Side, usize),
    /// The side whose setting of this name has the region.
    Holder(&'static str),
    /// In the rows of both regions.
    Neighbours,
    /// A setting that is on unless it says this.
    OffAt(&'static str, &'static str),
    /// The heading of one of the club's own columns.
    Heading,
    /// In each row of a table to roll on.
    EveryRow,
    /// The rolls and texts of all those rows.
    Rows,
    /// The file of the umpire's rules.
    RulesFile,
}

fn field(key: impl ToString, label: impl ToString, kind: Kind) -> Field {
    Field {
        key: key.to_string(),
        label: label.to_string(),
        kind,
        store: Store::Plain,
    }
}

impl Field {
    fn stored(self, store: Store) -> Field {
        Field { store, ..self }
    }
}

fn group(title: impl ToString, fields: impl IntoIterator<Item = Option<Field>>) -> Group {
    Group {
        title: title.to_string(),
        is_aside: false,
        fields: fields.into_iter().flatten().collect(),
    }
}

fn aside(title: impl ToString, fields: impl IntoIterator<Item = Option<Field>>) -> Group {
    Group {
        is_aside: true,
        ..group(title, fields)
    }
}

fn options<V: ToString, L: ToString>(each: impl IntoIterator<Item = (V, L)>) -> Options {
    each.into_iter()
        .map(|(value, label)| (value.to_string(), label.to_string()))
        .collect()
}

fn or_none(words: &str, rest: Options) -> Kind {
    Kind::Choice([options([("", words)]), rest].concat())
}

fn signed(most: i16, noun: &str) -> Options {
    let words = |number: i16| match number {
        0 => "No change".to_owned(),
        1.. => format!("+{}", count(number, noun)),
        _ => format!("−{}", count(-number, noun)),
    };
    options((-most..=most).map(|number| (number, words(number))))
}

const OTHER_NAMES: &str = "Other names that players may use, one to a line";
const COPIES: &str = "Copies in the deck";

impl Draft {
    /// It fails for an item that is not there.
    pub fn form(&self, subject: &Subject) -> Result<Vec<Group>> {
        let mut groups = match subject {
            Subject::Section(_) if self.own_values().is_none() => Vec::new(),
            Subject::Section(Section::War) => self.war(),
            Subject::Section(Section::Sides) => Side::BOTH
                .into_iter()
                .flat_map(|side| self.side(side))
                .collect(),
            Subject::Section(Section::Table) => self.table(),
            Subject::Section(Section::HouseRules) => self.house_rules(),
            Subject::Section(Section::Rules) => {
                let label =
                    "Your rules, a paragraph to a line. A line that starts with # is a heading";
                let rules = field("rules-text", label, Kind::Passage).stored(Store::RulesFile);
                vec![group(
                    "",
                    [Some(rules).filter(|_| self.game_has(|game| game.umpired))],
                )]
            }
            Subject::List(List::Units) => {
                let stats = self
                    .grid(List::Units)
                    .map(|grid| grid.stats())
                    .unwrap_or_default();
                let heading = |(stat, nth)| {
                    field(format!("stat:{stat}"), format!("Column {nth}"), Kind::Text)
                        .stored(Store::Heading)
                };
                vec![group("", stats.iter().zip(1_u8..).map(heading).map(Some))]
            }
            Subject::List(_) => Vec::new(),
            Subject::Item(list, key) => self.item(*list, key)?,
        };
        groups.retain(|group| !group.fields.is_empty());
        Ok(groups)
    }

    pub fn game_has(&self, part: fn(&PackSpec) -> bool) -> bool {
        self.game().is_some_and(part)
    }

    pub fn side_name(&self, side: Side) -> String {
        let unnamed = if side == Side::Royalist {
            "The first side"
        } else {
            "The second side"
        };
        Some(self.sides()[side].name.clone())
            .filter(|name| !name.is_empty())
            .unwrap_or(unnamed.to_owned())
    }

    fn side_options(&self) -> Options {
        options(Side::BOTH.map(|side| (side, self.side_name(side))))
    }

    /// A list's items, each by its id and its name.
    pub fn choices(&self, list: List) -> Options {
        let Ok(grid) = self.grid(list) else {
            return Vec::new();
        };
        options(
            grid.items()
                .map(|row| (grid.id(row), super::rows::called(list, &grid, row))),
        )
    }

    fn pictures(&self, gallery: Gallery) -> Kind {
        let drawings: Vec<&str> = match gallery {
            Gallery::Art => ART.into(),
            Gallery::Terrain => self
                .surroundings
                .terrain_drawings
                .iter()
                .map(String::as_str)
                .collect(),
            Gallery::Flags(_) => Pattern::ALL.iter().map(|pattern| pattern.id()).collect(),
        };
        let drawings = drawings
            .into_iter()
            .map(|name| (name.to_owned(), capitalised(&name.replace('-', " "))));
        let own = self
            .files
            .keys()
            .map(|name| crate::pack::gather::comparable(name));
        let own = own.filter(|name| is_picture(name) && !MAP_PICTURES.contains(&name.as_str()));
        let own = own
            .zip(1_u32..)
            .map(|(name, nth)| (name, format!("Our picture {nth}")));
        Kind::Picture(
            gallery,
            [(String::new(), "Muster's pick".to_owned())]
                .into_iter()
                .chain(own)
                .chain(drawings)
                .collect(),
        )
    }

    fn item(&self, list: List, key: &str) -> Result<Vec<Group>> {
        let (grid, row) = self.row(list, key)?;
        let name = Some(field("name", "Name", Kind::Text));
        let points = Some(field(
            "points",
            "Points for its side",
            Kind::Choice(signed(20, "point")),
        ));
        let naming = |key, label, list, none| {
            Some(field(key, label, or_none(none, self.choices(list))).stored(Store::Naming(list)))
        };
        let switch = |key, label| Some(field(key, label, Kind::Switch));
        Ok(match list {
            List::Cards | List::LaterCards => {
                self.card(&grid.text(row, "timing"), &grid.text(row, "effect"))
            }
            List::Units => self.unit(&grid),
            List::Regions => self.region(&grid.id(row)),
            List::Terrain => vec![group(
                "",
                [
                    name,
                    Some(field("copies", "Cards of it in the deck", Kind::Number)),
                    Some(field(
                        "most",
                        "The most that one table may have, if there is a limit",
                        Kind::Number,
                    )),
                    Some(field(
                        "size",
                        "How much ground it covers, for its card",
                        Kind::Text,
                    )),
                    Some(field("symbol", "Picture", self.pictures(Gallery::Terrain))),
                ],
            )],
            List::Actions => vec![group(
                "",
                [
                    name,
                    points,
                    naming(
                        "unit",
                        "If it is a side's last action, the unit that it changes",
                        List::Units,
                        "Pick one",
                    ),
                    Some(field(
                        "scale",
                        "That unit is",
                        Kind::Choice(options([
                            (Scale::Halved, "Halved"),
                            (Scale::Doubled, "Doubled"),
                        ])),
                    )),
                    switch(
                        "advances",
                        "It is an advance: two of them bring on the battle",
                    ),
                    switch(
                        "redraws",
                        "A first event that is a disadvantage is drawn again",
                    ),
                ],
            )],
            List::Events => vec![group(
                "",
                [
                    name,
                    points,
                    naming("from", "It takes out one chance card", List::Chance, "None"),
                    naming("to", "And puts in", List::Chance, "None"),
                    switch("disadvantage", "It is a disadvantage"),
                ],
            )],
            List::Tables => vec![group(
                "",
                [
                    field("table", "Name", Kind::Text).stored(Store::EveryRow),
                    field("dice", "Its dice, such as d6, 2d6 or D66", Kind::Text)
                        .stored(Store::EveryRow),
                    field(
                        "rows",
                        "A line for each result, such as “1-2: Rain” or “7+: A great victory”",
                        Kind::Passage,
                    )
                    .stored(Store::Rows),
                ]
                .map(Some),
            )],
            List::Roster => vec![group(
                "",
                [
                    name,
                    Some(field("side", "Side", Kind::Choice(self.side_options()))),
                    naming("unit", "Kind of unit", List::Units, "Pick one"),
                ],
            )],
            List::Chance => vec![group(
                "",
                [
                    name,
                    Some(field("copies", COPIES, Kind::Number)),
                    Some(field("text", "Text", Kind::Passage)),
                ],
            )],
        })
    }

    fn card(&self, timing: &str, effect: &str) -> Vec<Group> {
        let mut sets = self.side_options();
        if !self.game_has(|game| game.decks_by_side) {
            sets.extend(options([
                (CardSet::Beneficial, "Either side: beneficial"),
                (CardSet::Detrimental, "Either side: detrimental"),
            ]));
        }
        let now = crate::pack::read::cards::timing(timing);
        let negates = self
            .steps(effect)
            .is_some_and(|steps| steps.iter().any(|step| step.deed == super::Deed::Negate));
        let timings = [
            (Timing::Before, "Before the battle", !negates),
            (Timing::Entire, "For the entire battle", !negates),
            (Timing::Once, "Once during the battle", !negates),
            (
                Timing::Year,
                "For the rest of the year",
                !negates && self.game_has(|game| game.recruits),
            ),
            (
                Timing::Negate,
                "As soon as the enemy has the other card",
                negates,
            ),
        ];
        let timings = timings
            .into_iter()
            .filter(|&(timing, _, is_offered)| is_offered || now == Some(timing));
        let kept = options([
            (Retain::Yes, "Retained until used"),
            (Retain::UntilBeaten, "Retained until its side is beaten"),
        ]);
        let sources = options([
            (Origin::Author, "The game's author's"),
            (
                Origin::AuthorTitle,
                "The author's title, with Muster's guess at the effect",
            ),
            (
                Origin::AuthorEffect,
                "The author's effect, with Muster's guess at the title",
            ),
            (Origin::Ours, "Muster's guess"),
        ]);
        let regions = field(
            "regions",
            "Only in these regions; with none ticked, anywhere",
            Kind::Several(self.choices(List::Regions)),
        );
        vec![group(
            "",
            [
                field("title", "Title", Kind::Text),
                field("effect", "What it does to the armies", Kind::Effect),
                field(
                    "text",
                    "Text, for the players to apply on the table",
                    Kind::Passage,
                ),
                field("set", "Whose it is", Kind::Choice(sets)),
                field(
                    "timing",
                    "When it works",
                    Kind::Choice(options(timings.map(|(timing, words, _)| (timing, words)))),
                ),
                regions.stored(Store::Naming(List::Regions)),
                field(
                    "retain",
                    "If it is not used",
                    or_none("It goes back to the deck", kept),
                ),
                field("copies", "Copies in the deck, if not one", Kind::Number),
                field("art", "Picture", self.pictures(Gallery::Art)),
                field(
                    "source",
                    "Whose work it is",
                    or_none("The club's own, or typed in by it", sources),
                ),
            ]
            .map(Some),
        )]
    }

    fn unit(&self, grid: &super::Grid) -> Vec<Group> {
        let recruits = self.game_has(|game| game.recruits);
        let dice = || {
            or_none(
                "None",
                options((-2..=9).map(|added| (write::die(added), write::die(added)))),
            )
        };
        let levy = |side: Side| {
            let own = |nth: usize, label: &str, kind| {
                field(OWN[side][nth], label, kind).stored(Store::Levy(side, nth))
            };
            group(
                self.side_name(side),
                [
                    (!recruits).then(|| own(0, "How many in its army", Kind::Number)),
                    self.game_has(|game| game.big_games)
                        .then(|| own(1, "In a big game, if not the same", Kind::Number)),
                    recruits.then(|| own(2, "Its recruiting die", dice())),
                ],
            )
        };
        let stats = grid
            .stats()
            .into_iter()
            .map(|stat| Some(field(format!("stat:{stat}"), stat, Kind::Text)));
        vec![
            group("", [Some(field("name", "Name", Kind::Text))]),
            levy(Side::Royalist),
            levy(Side::Parliament),
            group("Under your rules", stats),
            group(
                "",
                [Some(field("art", "Picture", self.pictures(Gallery::Art)))],
            ),
            aside(
                "Boxes, cost and other names",
                [
                    field(
                        "resolve",
                        "Boxes to cross off on the sheet, if any",
                        Kind::Number,
                    ),
                    field("coins", "Its cost in coins, if any", Kind::Number),
                    field(
                        "singular",
                        "What one is called, if not by that name",
                        Kind::Text,
                    ),
                    field(
                        "plural",
                        "What several are called, if not by that name",
                        Kind::Text,
                    ),
                    field("aliases", OTHER_NAMES, Kind::Items),
                ]
                .map(Some),
            ),
        ]
    }

    fn region(&self, id: &str) -> Vec<Group> {
        let mut others = self.choices(List::Regions);
        others.retain(|(other, _)| other != id);
        let holder = |key, label, setting| {
            Some(
                field(key, label, or_none("Neither side", self.side_options()))
                    .stored(Store::Holder(setting)),
            )
        };
        let terrain = field(
            "terrain",
            "Terrain that is likelier here",
            Kind::Several(self.choices(List::Terrain)),
        );
        vec![
            group(
                "",
                [
                    Some(field("name", "Name", Kind::Text)),
                    holder("start", "Held at the start by", "starts"),
                    Some(
                        field("neighbours", "It borders", Kind::Several(others))
                            .stored(Store::Neighbours),
                    ),
                ],
            ),
            aside(
                "Its value, capital, terrain and place",
                [
                    Some(field(
                        "value",
                        "What it counts towards victory, if not 1",
                        Kind::Number,
                    )),
                    holder("capital", "The capital of", "capital"),
                    (!self.pack().left_to_players().terrain)
                        .then(|| terrain.stored(Store::Naming(List::Terrain))),
                    Some(field("aliases", OTHER_NAMES, Kind::Items)),
                    Some(field(
                        "x",
                        "How far its name is from the left of the picture or diagram",
                        Kind::Number,
                    )),
                    Some(field("y", "How far it is from the top", Kind::Number)),
                ],
            ),
        ]
    }

    fn war(&self) -> Vec<Group> {
        let (has_map, has_years) = (
            self.game_has(|game| game.map),
            self.game_has(PackSpec::has_years),
        );
        let games = options(
            self.surroundings
                .games
                .iter()
                .map(|(game, title)| (game.id, title)),
        );
        let land_grab = field(
            "land-grab",
            "The first year is a grab for the free regions",
            Kind::Switch,
        );
        vec![
            group("", [Some(field("name", "The war's name", Kind::Text))]),
            group(
                "Its years",
                [("first-year", "The first"), ("last-year", "The last")]
                    .map(|(key, label)| has_years.then(|| field(key, label, Kind::Number))),
            ),
            aside(
                "Its title, credits and campaign rules",
                [
                    has_map.then(|| {
                        field(
                            "title",
                            "What the player with most wins is called, if anything",
                            Kind::Text,
                        )
                    }),
                    Some(field(
                        "credits",
                        "Who made what, for the book's last page: a paragraph to a line",
                        Kind::Items,
                    )),
                    Some(field("rules", "The campaign's rules", Kind::Choice(games))),
                    has_years.then(|| land_grab.stored(Store::OffAt("land-grab", "false"))),
                ],
            ),
        ]
    }

    fn side(&self, side: Side) -> [Group; 2] {
        let own = |key: &str, label: &str, kind| Some(field(format!("{side}.{key}"), label, kind));
        let regions = |key, label, kind| {
            own(key, label, kind)
                .filter(|_| self.game_has(|game| game.map))
                .map(|field| field.stored(Store::Naming(List::Regions)))
        };
        [
            group(
                self.side_name(side),
                [
                    own("name", "Name", Kind::Text),
                    own(
                        "in-sentence",
                        "In a sentence, as in “won by the Reds”",
                        Kind::Text,
                    ),
                    own("colour", "A colour of our choosing", Kind::Colour),
                    own("flag", "Flag", self.pictures(Gallery::Flags(side))),
                    regions(
                        "starts",
                        "Regions held at the start",
                        Kind::Several(self.choices(List::Regions)),
                    ),
                    regions(
                        "capital",
                        if self.game_has(|game| game.umpired) {
                            "Its capital"
                        } else {
                            "Its capital: battles in or beside it draw one more card"
                        },
                        or_none("None", self.choices(List::Regions)),
                    ),
                ],
            ),
            aside(
                format!("More about {}", self.side_name(side)),
                [
                    own("flag-colour", "A second colour for the flag", Kind::Colour),
                    own("aliases", OTHER_NAMES, Kind::Items),
                    own(
                        "commanders",
                        "Commanders, to stand for players in examples, one to a line",
                        Kind::Items,
                    ),
                ],
            ),
        ]
    }

    fn table(&self) -> Vec<Group> {
        let own = |key: &str, label: &str, kind| field(format!("tabletop.{key}"), label, kind);
        let shares = [
            ("none", "Never: our rules say when"),
            ("1/4", "A quarter"),
            ("1/3", "A third"),
            ("1/2", "Half"),
            ("2/3", "Two thirds"),
        ];
        let rules = group(
            "",
            [
                own("rules", "The rules that battles are fought by", Kind::Text),
                own(
                    "set-up",
                    "Steps to tick off on the sheet, one to a line",
                    Kind::Items,
                ),
                own(
                    "break-point",
                    "An army breaks when it has lost",
                    Kind::Choice(options(shares)),
                ),
            ]
            .map(Some),
        );
        let Some(game) = self.game().filter(|game| game.map) else {
            return vec![rules];
        };
        if game.umpired {
            let has = |heading| under(self.values(), heading).next().is_some();
            let faces =
                |key, label| has(key).then(|| field(key, label, Kind::Faces(signed(40, "turn"))));
            let dealt = own(
                "terrain",
                "Terrain is dealt, if there is a deck",
                Kind::Switch,
            );
            let table = [
                own("table", "Its size", Kind::Size),
                own("unit", "Measured in", Kind::Text),
                own("turns", "The turn limit, if there is one", Kind::Text),
                dealt.stored(Store::OffAt("tabletop.terrain", "none")),
            ];
            return vec![
                rules,
                group("The table", table.map(Some)),
                aside(
                    "Weather and hour",
                    [
                        faces("weather", "The weather that a d6 gives"),
                        faces("start", "The hour that a d6 gives"),
                    ],
                ),
            ];
        }
        let times = || {
            game.times_of_year
                .iter()
                .map(|&time| (time, capitalised(time)))
        };
        let has_turns = !is_none(self.values(), "tabletop.turns");
        let in_day = |field| Some(field).filter(|_| has_turns);
        let faces = |key, label| in_day(field(key, label, Kind::Faces(signed(40, "turn"))));
        let daylight = times().map(|(time, name)| {
            in_day(field(
                format!("daylight.{time}"),
                name,
                Kind::Choice(signed(40, "turn")),
            ))
        });
        let first_season = own(
            "first-season",
            "The season in which the war begins",
            Kind::Choice(options(times())),
        );
        vec![
            rules,
            group(
                "The table",
                [
                    Some(own("table", "Its size", Kind::Size)),
                    game.big_games
                        .then(|| own("big-table", "For a big game", Kind::Size)),
                    Some(own("unit", "Measured in", Kind::Text)),
                ],
            ),
            group(
                "What Muster rolls for",
                [
                    Some(
                        own("terrain", "Terrain is dealt from a deck", Kind::Switch)
                            .stored(Store::OffAt("tabletop.terrain", "none")),
                    ),
                    Some(
                        field(
                            "turn-limit",
                            "Battles have a turn limit, by daylight, weather and hour",
                            Kind::Switch,
                        )
                        .stored(Store::OffAt("tabletop.turns", "none")),
                    ),
                    in_day(own(
                        "turns",
                        "Turns, before those are counted",
                        Kind::Number,
                    )),
                ],
            ),
            aside("Daylight", daylight),
            aside("Weather", [faces("weather", "What a d6 gives")]),
            aside("The hour of battle", [faces("start", "What a d6 gives")]),
            aside(
                "The calendar",
                [Some(first_season).filter(|_| game.times_of_year.contains(&"spring"))],
            ),
        ]
    }

    fn house_rules(&self) -> Vec<Group> {
        let pack = self.pack();
        let rule = |rule: &HouseRule| {
            let mut offers = rule
                .offers(pack)
                .into_iter()
                .map(|value| (value.clone(), rule.meaning(&value, pack)));
            let usual = offers
                .next()
                .filter(|_| rule.key != HouseRule::LAST_YEAR.key)?;
            Some(field(
                format!("house-rules.{}", rule.key),
                rule.topic,
                or_none(&usual.1, offers.collect()),
            ))
        };
        vec![group(
            "",
            self.game()
                .into_iter()
                .flat_map(|game| game.house_rules)
                .map(rule),
        )]
    }

    pub fn has_room_for_a_column(&self) -> bool {
        self.grid(List::Units)
            .is_ok_and(|grid| grid.stats().len() < limits::UNIT_STATS)
    }
}
