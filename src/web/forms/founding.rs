//! The form that founds a campaign.

use maud::{Markup, html};

use super::{copies, house_rules};
use crate::app::{self, DiceChoice, GameChoice, NewCampaign};
use crate::base::{Error, Result, Side, Sides, keywords, limits};
use crate::game::{Game, War};
use crate::pack::Pack;
use crate::pack::house::HouseRule;
use crate::web::controls::{Form, Forms, hidden, option, or_none};
use crate::web::fields::Fields;
use crate::web::vocabulary::{Field, FieldName, HOUSE_RULES, OutsideVerb, YES};

const PLAYERS_SHOWN: usize = 3;

keywords! {
    DiceSource { Program, Sealed, Seeded }
}

/// What was chosen before the form was shown.
pub struct Chosen<'a> {
    pub game: &'static dyn Game,
    pub war: Option<War>,
    pub pack: &'a Pack,
    /// A pack comes with the form, so its sides, years and regions are not known yet.
    pub is_own: bool,
    /// The fields that name one of the club's own wars.
    pub ours: Option<Markup>,
    pub flags: Sides<Markup>,
}

impl Chosen<'_> {
    /// With its own rules and no pack, a club says what the sides are called.
    pub fn names_its_sides(&self) -> bool {
        self.game.spec().umpired && self.war.is_none() && self.ours.is_none() && !self.is_own
    }
}

pub fn form(forms: &Forms, chosen: &Chosen) -> Markup {
    let &Chosen {
        game, pack, is_own, ..
    } = chosen;
    let is_listed = |rule: &&HouseRule| {
        rule.key != HouseRule::OPPONENT.key && !(is_own && rule.key == HouseRule::LAST_YEAR.key)
    };
    forms.post(OutsideVerb::Found, |form| {
        let house_rule = |rule: &HouseRule| house_rules::field(form, rule, pack, &rule.default_value(pack));
        let files = form.pack("Your war's files, or a zip file of them");
        html! {
            (hidden(Field::Game, game.id()))
            @if let Some(war) = chosen.war { (hidden(Field::War, war.id())) }
            @if let Some(ours) = &chosen.ours { (ours) }
            (form.required(Field::Name, "A name for the campaign"))
            @if is_own { (hidden(Field::Own, YES)) (files) }
            p.quiet { "One to twelve players a side. Playing alone, name a commander for each." }
            div.pair { @for side in Side::BOTH { (team(form, chosen, side)) } }
            @if !game.spec().umpired { (house_rule(&HouseRule::OPPONENT)) }
            @if !chosen.names_its_sides() {
                details id=(HOUSE_RULES) {
                    summary { "House rules" }
                    @for rule in game.spec().house_rules.iter().filter(is_listed) { (house_rule(rule)) }
                }
            }
            (dice(form))
            @if !is_own {
                @if !game.spec().umpired {
                    details #under-way {
                        @if game.on_map().is_some() { (holdings(form, pack)) } @else { (armies(form, pack)) }
                    }
                }
                @if chosen.ours.is_none() && !chosen.names_its_sides() {
                    details #pack {
                        summary { "Another war, or your own cards" }
                        (files)
                    }
                }
            }
            p.buttons {
                button { "Begin the campaign" }
                @if game.on_map().is_some() {
                    button.second name=(Field::Estimate.id()) value=(YES) data-asks {
                        "How many battles is that?"
                    }
                }
            }
        }
    })
}

/// Whether it asks only how long the campaign would be.
pub fn is_estimate(sent: &Fields) -> bool {
    sent.has(Field::Estimate)
}

pub fn read(sent: &Fields) -> Result<NewCampaign> {
    let has_pack = !sent.brought(Field::Pack).is_empty();
    if sent.has(Field::Own) && !has_pack {
        return Err(Error::refused("Your war's files were not chosen.")
            .hint("Choose them, or the zip file of them, and try again."));
    }
    Ok(NewCampaign {
        name: sent.text(Field::Name),
        players: Sides::each(|side| read_team(sent, side)),
        sides: Sides::try_each(|side| {
            sent.each(Field::Side.member(side))
                .next()
                .map(String::from)
                .ok_or(())
        })
        .ok(),
        game: GameChoice {
            rules: sent.optional(Field::Game),
            pack: has_pack.then(|| copies::read_pack(sent)).transpose()?,
            war: sent.optional(Field::War),
            house_rules: house_rules::read(sent),
        },
        dice: read_dice(sent)?,
        year: sent.number(Field::Year)?,
        holds: Sides::each(|side| read_holdings(sent, side)),
        retains: Sides::each(|side| Vec::from_iter(sent.optional(Field::Retains.member(side)))),
        armies: Sides::each(|side| read_army(sent, side)),
        ..NewCampaign::default()
    })
}

fn team(form: Form, chosen: &Chosen, side: Side) -> Markup {
    let player = |nth: usize| form.text(side.member(nth), &format!("Player {nth}"));
    html! {
        fieldset {
            @let name = &chosen.pack.sides[side].name;
            @if chosen.names_its_sides() {
                legend { (chosen.flags[side]) @if side == Side::Royalist { " One side" } @else { " The other" } }
                (form.input("text", Field::Side.member(side), "What it is called", name))
            } @else {
                legend { (chosen.flags[side]) " " (name) }
            }
            @for nth in 1..=PLAYERS_SHOWN { (player(nth)) }
            details id={ "more-" (side) } {
                summary { "More players" }
                @for nth in PLAYERS_SHOWN + 1..=limits::PLAYERS_A_SIDE { (player(nth)) }
            }
        }
    }
}

fn read_team(sent: &Fields, side: Side) -> Vec<String> {
    (1..=limits::PLAYERS_A_SIDE)
        .filter_map(|nth| sent.optional(side.member(nth)))
        .collect()
}

fn dice(form: Form) -> Markup {
    let sources = vec![
        option(DiceSource::Program, "Muster rolls, or takes our real dice"),
        option(
            DiceSource::Sealed,
            "Sealed, for play at a distance: each roll needs an opponent's phrase",
        ),
        option(
            DiceSource::Seeded,
            "From a seed, so that the war can be played again",
        ),
    ];
    html! {
        details #dice {
            summary { "Dice" }
            ({
                form.radios(
                    Field::Source,
                    "Where they come from",
                    sources,
                    Some(DiceSource::Program.id()),
                )
            })
            (form.text(Field::Seed, "The seed, if any: a whole number"))
        }
    }
}

fn read_dice(sent: &Fields) -> Result<DiceChoice> {
    let source = sent
        .text(Field::Source)
        .parse()
        .unwrap_or(DiceSource::Program);
    match (source, sent.number(Field::Seed)?) {
        (DiceSource::Program, None) => Ok(DiceChoice::Program),
        (DiceSource::Sealed, None) => Ok(DiceChoice::Sealed),
        (DiceSource::Seeded, Some(seed)) => Ok(DiceChoice::Seeded(seed)),
        _ => Err(
            Error::refused("Dice from a seed need a seed, and no others can have one.")
                .hint("Look under Dice."),
        ),
    }
}

fn holdings(form: Form, pack: &Pack) -> Markup {
    let holders = or_none(
        "Neither side",
        Side::BOTH
            .map(|side| option(side, &pack.sides[side].name))
            .into(),
    );
    html! {
        summary { "Take up a campaign that was begun on paper" }
        (form.input("number", Field::Year, "The year that is about to begin", ""))
        div.figures {
            @for region in &pack.regions {
                ({
                    form.select(
                        Field::Holds.member(&region.id),
                        &region.name,
                        holders.clone(),
                    )
                })
            }
        }
        @for side in Side::BOTH.into_iter().filter(|_| !pack.cards.is_empty()) {
            @let label = format!("Any cards retained by {}, with commas between", pack.side(side));
            (form.cards(Field::Retains.member(side), &label, app::by_title(pack, &pack.cards)))
        }
    }
}

fn read_holdings(sent: &Fields, side: Side) -> Option<Vec<String>> {
    let held = sent.settings(Field::Holds);
    let own = held
        .iter()
        .filter_map(|setting| setting.strip_suffix(&format!("={side}")));
    (!held.is_empty()).then(|| own.map(String::from).collect())
}

fn armies(form: Form, pack: &Pack) -> Markup {
    html! {
        summary { "Your own armies" }
        @for side in Side::BOTH {
            fieldset {
                legend { (pack.sides[side].name) }
                div.figures {
                    @for unit in &pack.units {
                        ({
                            form.input(
                                "number",
                                Field::Army.member(side).member(&unit.id),
                                &unit.name,
                                "",
                            )
                        })
                    }
                }
            }
        }
    }
}

fn read_army(sent: &Fields, side: Side) -> Option<Vec<String>> {
    Some(sent.settings(Field::Army.member(side))).filter(|units| !units.is_empty())
}
