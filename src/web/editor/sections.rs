//! A war's first page, its other settings, and whether it is fair.

use maud::{Markup, html};

use super::desk::{Desk, title_of};
use super::places::{EditVerb, WarFile, WarPlace};
use super::{filling, frame};
use crate::base::Result;
use crate::base::text::{capitalised, count};
use crate::pack::draft::{List, Section, Subject};
use crate::web::address::{Link, Outside, Page};
use crate::web::parts::charts;
use crate::web::spelling::plain;
use crate::web::vocabulary::Field;

const LINES_SHOWN: usize = 40;
/// A first answer comes at once, and a surer one follows.
const CAMPAIGNS: [u64; 3] = [50, 200, 800];

pub fn page(desk: &Desk, section: Section) -> Markup {
    let (draft, form) = (
        desk.draft(),
        filling::form(desk, &Subject::Section(section)),
    );
    let list = |list: List, purpose: &str| {
        html! {
            a.row href=(desk.at(list)) { b { (title_of(list)) } span { (purpose) } }
        }
    };
    let tables = list(
        List::Tables,
        "Weather, events, the fate of the fallen: whatever your club rolls for.",
    );
    match section {
        Section::War => {
            html! { div.pair { div { (standing(desk)) } div { (form) (shelf(desk)) } } }
        }
        Section::Sides => html! { div.sides { (form) } },
        Section::Rules => html! {
            p.quiet {
                "Muster applies none of this. It prints it as the quick reference, and shows it under How to play."
            }
            (form)
            (tables)
        },
        Section::HouseRules if draft.game_has(|game| game.umpired) => {
            html! { h2 { "House rules" } (form) }
        }
        Section::Table => html! {
            (form)
            @let is_dealt = draft.game_has(|game| game.map) && !draft.pack().left_to_players().terrain;
            @if is_dealt || draft.game_has(|game| game.umpired) {
                (list(List::Terrain, "The kinds of terrain, and how many cards each has."))
            }
        },
        Section::HouseRules => html! {
            h2 { "The pre-battle game" }
            @if draft.has_pre_battle_game() {
                (list(List::Actions, "The three that a side picks from in secret."))
                (list(List::Events, "One is drawn after each pair of actions."))
                (list(List::Chance, "Drawn on the table, during the battle."))
            } @else {
                p { "Secret actions and events before each battle, if a campaign's house rules ask for them." }
                (desk.button(EditVerb::AddPreBattleGame, "Give this war a pre-battle game"))
            }
            h2 { "House rules" }
            p.quiet { "What a new campaign in this war starts with. A campaign that has begun keeps its own." }
            (form)
            (tables)
        },
    }
}

fn lines<T: maud::Render>(all: &[T]) -> Markup {
    html! {
        ul { @for line in all.iter().take(LINES_SHOWN) { li { (line) } } }
        @if all.len() > LINES_SHOWN { p { "And " (all.len() - LINES_SHOWN) " more." } }
    }
}

fn faults(desk: &Desk) -> Markup {
    let fault = |fault: &crate::pack::draft::Problem| {
        let place = match &fault.subject {
            Subject::Section(section) => frame::section_title(*section).to_owned(),
            Subject::List(list) => title_of(*list).to_owned(),
            Subject::Item(list, key) => {
                capitalised(&desk.draft().describe(*list, key).unwrap_or_default())
            }
        };
        html! { a href=(desk.at(fault.subject.clone())) { (place) } ": " (plain(&fault.text)) }
    };
    let faults: Vec<_> = desk.faults().map(fault).collect();
    html! { section.panel { h2 { "To do before it can be played" } (lines(&faults)) } }
}

/// Whether it can be played, and what can be done with it.
fn standing(desk: &Desk) -> Markup {
    let (war, is_sound) = (&desk.war, desk.draft().is_sound());
    let found = Link::outside(Outside::New).with(Field::Ours, &war.name);
    html! {
        @if !is_sound { (faults(desk)) }
        @for remark in war.remarks_on_files() { p.notice { (remark) } }
        @if let Some((name, campaign)) = &war.campaign {
            @let changes = if is_sound { war.changes_not_in_play() } else { Vec::new() };
            section.panel {
                h2 { "In play" }
                p {
                    a href=(Link::within(name, Page::Table)) { (campaign.state().founding.name) }
                    @if changes.is_empty() && is_sound { " is played with this war, just as it is here." }
                    @else { " is played with this war, but does not have these changes yet." }
                }
                @if !changes.is_empty() { (lines(&changes)) }
                @if !changes.is_empty() || !is_sound {
                    div.buttons.deeds {
                        @if is_sound {
                            a.button href=(Link::within(name, Page::Right).with(Field::Ours, &war.name)) {
                                "Bring them into play…"
                            }
                        }
                        (desk.button(EditVerb::DropChanges, "Drop them all"))
                    }
                }
            }
        }
        section.panel {
            @if is_sound { h2 { "Ready to play" } }
            p.buttons {
                @if is_sound {
                    a.button.second[war.campaign.is_some()] href=(found) { "Start a campaign" }
                    @if let Some(deck) = war.decks().first() {
                        a.button.second href=(desk.at(WarPlace::File(WarFile::Deck)).with(Field::Deck, deck)) download {
                            "Print the cards"
                        }
                    }
                    @if !desk.draft().game_has(|game| game.umpired) {
                        a.button.second href=(desk.at(WarPlace::Fairness)) { "Is it fair?" }
                    }
                }
                a.button.second href=(desk.at(WarPlace::File(WarFile::Pack))) download { "Save it to send" }
            }
            @for line in war.advice() { p.notice { (plain(&line)) } }
        }
    }
}

fn shelf(desk: &Desk) -> Markup {
    html! {
        div.buttons.deeds {
            (desk.button(EditVerb::Duplicate, "Make a copy of the war"))
            @if desk.war.is_put_away { (desk.button(EditVerb::BringBack, "Bring it back")) }
            @else { (desk.button(EditVerb::PutAway, "Put it away")) }
        }
        @match desk.war.workshop.wars.0.war_place(&desk.war.name) {
            Some(folder) => p.quiet { "It is kept on the keeper's computer, in " code { (folder) } "." },
            None => p.quiet { "It is kept in this browser, which may clear it. Save it when you have finished." },
        }
    }
}

pub fn fairness(desk: &Desk) -> Result<Markup> {
    let asked = desk.query.number(Field::Campaigns)?.unwrap_or(0);
    let campaigns = asked.clamp(CAMPAIGNS[0], CAMPAIGNS[CAMPAIGNS.len() - 1]);
    let fairness = desk.war.fairness(campaigns)?;
    Ok(html! {
        p.lead role="status" { b { (fairness.says) } }
        p.quiet {
            "Muster has played " (count(campaigns, "campaign")) " of it, between sides that are equally good. "
            @if let Some(more) = CAMPAIGNS.into_iter().find(|&more| more > campaigns) {
                a href=(desk.at(WarPlace::Fairness).with(Field::Campaigns, more))
                    data-follow="0" data-stay { "Playing more…" }
            }
        }
        (charts::forecast(&fairness.forecasted.start, &fairness.forecasted.forecast))
    })
}
