//! The map, dice, cards and terrain, drawn.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use maud::{Markup, html};

use super::visit::Visit;
use crate::base::{Id, Side, Sides};
use crate::dice::{Deck, Roll};
use crate::game::Ruleset;
use crate::pack::{Colour, Pack, Region};
use crate::print::built_in_templates;
use crate::report::heraldry::Heraldry;
use crate::report::paper::{Atlas, MapView, TablePlan, art};
use crate::report::wording;

/// The face that the printed pages are set in. It would be a seventh of the small build, which does without.
pub fn font() -> Option<&'static [u8]> {
    if cfg!(rules_only) {
        None
    } else {
        typst_assets::fonts().next()
    }
}

pub fn file(folder: &str, name: &str) -> Option<&'static [u8]> {
    let mut files = built_in_templates().into_iter();
    files
        .find(|(path, _)| path.split_once('/') == Some((folder, name)))
        .map(|(_, bytes)| bytes)
}

pub fn terrain_drawings() -> Vec<String> {
    let paths = built_in_templates().into_iter().map(|(path, _)| path);
    paths
        .filter_map(|path| {
            Some(
                path.strip_prefix("terrain/")?
                    .strip_suffix(".svg")?
                    .to_owned(),
            )
        })
        .collect()
}

pub fn flag(pack: &Pack, side: Side) -> Markup {
    let drawing = BASE64_STANDARD.encode(Heraldry::of(pack, side).flag);
    html! { img .flag src={ "data:image/svg+xml;base64," (drawing) } alt="" width="27" height="20"; }
}

/// The sides' colours, as a style sheet.
pub fn colours(pack: &Pack) -> String {
    let [first, second] = Side::BOTH.map(|side| {
        let Heraldry { colour, tint, .. } = Heraldry::of(pack, side);
        format!("--{side}: {colour}; --{side}-tint: {tint};")
    });
    format!("#page {{ {first} {second} }}")
}

/// Where a drawing is: among the built-in ones in this folder, or in the pack.
fn source(pack: &Pack, folder: &str, drawing: &str) -> String {
    let own = art::own_pictures(pack).find(|(name, ..)| name == drawing);
    own.map_or_else(
        || format!("/assets/{folder}/{drawing}.svg"),
        |(.., picture)| picture.data_address(),
    )
}

pub fn art(pack: &Pack, drawing: &str) -> Markup {
    html! { img .art src=(source(pack, "art", drawing)) alt="" width="120" height="80" loading="lazy"; }
}

/// A region that leads somewhere.
pub struct Lit {
    pub region: String,
    pub address: String,
    pub label: String,
    /// A few figures to show under its name.
    pub badge: Option<String>,
    pub is_target: bool,
}

pub fn map(pack: &Pack, atlas: &Atlas, view: &MapView, lit: &[Lit]) -> Markup {
    let point = |[x, y]: [f64; 2]| format!("{x} {y}");
    let regions = || atlas.regions.iter().zip(&view.holders);
    let held = |holder: &Option<Side>| holder.map_or("neither side", |side| pack.side(side));
    html! {
        svg .map viewBox={ "0 0 " (atlas.width) " " (atlas.height) } role="group" aria-label="The map" {
            defs {
                pattern #stripes width="16" height="16" patternUnits="userSpaceOnUse" patternTransform="rotate(45)" {
                    rect width="16" height="16" {} path d="M8 0V16" {}
                }
                @for side in Side::BOTH {
                    marker id={ "head-" (side) } class=(side) viewBox="0 0 10 10" refX="6" refY="5" markerWidth="3" markerHeight="3" orient="auto" {
                        path d="M0 0 10 5 0 10Z" {}
                    }
                }
            }
            @if !atlas.backdrop.is_empty() {
                // An inner drawing clips the land, which runs on past the frame.
                svg width=(atlas.width) height=(atlas.height) { rect .sea width=(atlas.width) height=(atlas.height) {} path .backdrop d=(atlas.backdrop) {} }
            }
            @if let Some(picture) = &atlas.picture { image href=(source(pack, "maps", picture)) width=(atlas.width) height=(atlas.height) preserveAspectRatio="none" {} }
            @if !atlas.diagram { @for region in &atlas.regions { path .coast d=(region.rough_outline) {} } }
            @for &[from, to] in atlas.borders.iter().filter(|_| atlas.picture.is_none()) { path .border d={ "M" (point(from)) " " (point(to)) } {} }
            @for (region, holder) in regions() {
                path class={ "region " (holder.map_or("free", Side::id)) } d=(region.outline) role="img" aria-label={ (region.name) ", held by " (held(holder)) } {}
            }
            @for region in atlas.regions.iter().filter(|region| view.contested.contains(&region.id)) { path .contested d=(region.outline) {} }
            @for place in lit {
                @if let Some(region) = atlas.regions.iter().find(|region| region.id == place.region.as_str()) {
                    a .target[place.is_target] href=(place.address) aria-label=(place.label) { path d=(region.outline) {} }
                }
            }
            @for attack in &view.attacks {
                path class={ "attack " (attack.side) } d={ "M" (point(attack.arrow.from)) " " (point(attack.arrow.to)) } marker-end={ "url(#head-" (attack.side) ")" } {}
            }
            @for (region, holder) in regions() {
                @let label = &region.label;
                @let place = lit.iter().find(|place| region.id == place.region.as_str());
                g .plate .lit[place.is_some_and(|place| place.is_target)] aria-hidden="true" {
                    rect x=(label.x - label.width / 2.0) y=(label.y - label.height / 2.0) width=(label.width) height=(label.height) rx="5" {}
                    @if let Some(side) = holder.filter(|_| !atlas.diagram) {
                        path class={ "holder " (side) } d={ "M" (label.x - label.width / 2.0) " " (label.y - label.height / 2.0 - 3.0) "h" (label.width) } {}
                    }
                    @if let Some(value) = region.value {
                        circle cx=(label.x + label.width / 2.0 + 8.0) cy=(label.y) r=(0.62 * label.text_size) {}
                        text x=(label.x + label.width / 2.0 + 8.0) y=(label.y) font-size=(label.text_size) { (value) }
                    }
                    @let lines = lines(&region.name, label.height / label.text_size);
                    @for (line, words) in lines.iter().enumerate() {
                        @let down = (line as f64 - (lines.len() as f64 - 1.0) / 2.0) * label.text_size;
                        text .capital[region.capital] x=(label.x) y=(label.y + down) font-size=(label.text_size * 1.08) { (words) }
                    }
                    @if let Some(badge) = place.and_then(|place| place.badge.as_ref()) {
                        @let top = label.y + label.height / 2.0;
                        rect .badge x=(label.x - 48.0) y=(top) width="96" height="36" rx="5" {}
                        text .badge x=(label.x) y=(top + 18.0) font-size="30" { (badge) }
                    }
                }
            }
        }
    }
}

/// A small map with no names. With no `control`, it is as the war begins.
pub fn thumbnail(pack: &Pack, control: Option<&BTreeMap<Id, Side>>) -> Markup {
    let Some(atlas) = Atlas::new(pack) else {
        return html! { span .thumbnail { (flag(pack, Side::Royalist)) (flag(pack, Side::Parliament)) } };
    };
    let fills = Sides {
        royalist: Heraldry::of(pack, Side::Royalist).colour.at_grey(0.42),
        parliament: Heraldry::of(pack, Side::Parliament).tint,
    };
    let holder =
        |region: &Region| control.map_or(region.start, |control| control.get(&region.id).copied());
    html! {
        svg .thumbnail viewBox={ "0 0 " (atlas.width) " " (atlas.height) } aria-hidden="true" {
            @for (drawn, region) in atlas.regions.iter().zip(&pack.regions) {
                path fill=(holder(region).map_or(Colour::WHITE, |side| fills[side])) d=(drawn.rough_outline) {}
            }
        }
    }
}

/// A name's words, shared out over as many lines as its box has room for.
fn lines(name: &str, room: f64) -> Vec<String> {
    let words: Vec<&str> = name.split_whitespace().collect();
    words
        .chunks(words.len().div_ceil((room as usize).max(1)).max(1))
        .map(|line| line.join(" "))
        .collect()
}

/// Each leads to its audit.
pub fn rolls<'a>(visit: &Visit, rolls: impl IntoIterator<Item = &'a Roll>) -> Markup {
    let rolls: Vec<&Roll> = rolls.into_iter().collect();
    html! {
        @if !rolls.is_empty() {
            div .rolls {
                @for roll in rolls {
                    @let drawn = roll.card.as_ref().filter(|_| roll.deck == Some(Deck::Campaign)).and_then(|id| visit.state().pack.card(id));
                    @let playing = drawn.and_then(|card| Some(format!("{} {}", visit.state().ruleset().playing_card(card)?, card.title)));
                    @let shows = playing.unwrap_or_else(|| wording::value(&visit.state().pack, roll));
                    a href=(visit.at(&format!("disputes?roll={}", roll.number))) aria-label={ (shows) ", for " (roll.step.purpose()) ": see its audit" } {
                        @match roll.deck.zip(roll.card.as_ref()) {
                            Some((deck, drawn)) => (card(visit.state().ruleset(), deck, drawn)),
                            None => (die(roll.sides, roll.face)),
                        }
                    }
                }
            }
        }
    }
}

fn card(rules: Ruleset, deck: Deck, id: &Id) -> Markup {
    let pack = rules.pack;
    html! {
        span class={ "card " (deck) } {
            @match (deck, pack.card(id)) {
                (Deck::Campaign, Some(card)) => { span .number .dark[card.harms()] { (rules.playing_card(card).unwrap_or(card.number.to_string())) } (art(pack, &art::of_card(pack, card))) " " (card.title) },
                (Deck::Terrain, _) => { (terrain(pack, &art::of_terrain(pack, id, &terrain_drawings()), 1)) (pack.terrain_name(id)) },
                _ => (wording::card(pack, deck, id)),
            }
        }
    }
}

fn terrain(pack: &Pack, drawing: &str, facing: u8) -> Markup {
    html! { img class={ "facing-" (facing) } src=(source(pack, "terrain", drawing)) alt="" width="100" height="100"; }
}

pub fn die(sides: u32, face: u32) -> Markup {
    const PAIRS: [[(u8, u8); 2]; 3] = [
        [(12, 32), (32, 12)],
        [(12, 12), (32, 32)],
        [(12, 22), (32, 22)],
    ];
    let pips = PAIRS
        .iter()
        .take(face as usize / 2)
        .flatten()
        .chain((face % 2 == 1).then_some(&(22, 22)));
    html! {
        svg .die viewBox="0 0 44 44" aria-hidden="true" {
            @if sides == 6 || sides == 3 {
                rect x="2" y="2" width="40" height="40" rx="8" {}
                @for (x, y) in pips { circle cx=(x) cy=(y) r="3.8" {} }
            } @else {
                polygon points=(if sides == 4 { "22,2 43,41 1,41" } else { "22,1 41,12 41,32 22,43 3,32 3,12" }) {}
                text x="22" y=(if sides == 4 { 29 } else { 23 }) { (face) }
            }
        }
    }
}

pub fn battlefield(pack: &Pack, plan: &TablePlan) -> Markup {
    html! {
        figure .field {
            ol class={ "columns-" (plan.columns.min(6)) } {
                @for sector in &plan.sectors {
                    li {
                        (terrain(pack, &sector.drawing, sector.facing))
                        span { b { (sector.label) } " " (sector.name) }
                    }
                }
            }
            figcaption { (plan.caption) }
        }
    }
}

/// Bars from 0 to `most`, each with its name and its figure. `band` is the range to be expected.
pub fn bars(bars: &[(String, f64, String)], most: f64, band: Option<[u64; 2]>) -> Markup {
    let across = |value: f64| (1000.0 * value / most.max(f64::MIN_POSITIVE)).round() / 10.0;
    html! {
        table .bars { tbody {
            @for (name, value, figure) in bars {
                tr {
                    th scope="row" { (name) }
                    td { svg viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true" {
                        @if let Some([least, top]) = band { rect .band x=(across(least as f64)) width=(across((top - least) as f64)) height="10" {} }
                        rect .bar y="2.5" width=(across(*value)) height="5" {}
                    } }
                    td { (figure) }
                }
            }
        } }
    }
}
