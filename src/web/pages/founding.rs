//! Starting a campaign.

use maud::{Markup, html};

use crate::app::{DiceChoice, GameChoice, NewCampaign, Outcome, Request, RequestOptions};
use crate::base::text::capitalised;
use crate::base::{Error, Result, Side, Sides, limits, names};
use crate::game::{self, GAMES, Game, War};
use crate::pack::house::HouseRule;
use crate::pack::{Pack, SideName};
use crate::report::wording;
use crate::web::drawing::{self, flag};
use crate::web::fields::Fields;
use crate::web::forms::{Form, Forms, hidden, option};
use crate::web::layout::View;
use crate::web::visit::or_none;
use crate::web::{Site, address, archive};

const PLAYERS_SHOWN: usize = 3;

pub fn page(site: &Site, query: &Fields, forms: &mut Forms) -> Result<View> {
    let Some(game) = query.get("game").map(game::find).transpose()? else {
        return Ok(which_game());
    };
    let war = query.get("war").map(War::find).transpose()?;
    let mut pack = war.map_or_else(|| game.spec().built_in(), War::pack);
    // The pack comes with the form, so its sides, years and regions are not known yet.
    let is_own = query.get("own").is_some();
    if is_own {
        let side = |place: &str| SideName {
            name: format!("The pack's {place} side"),
            in_sentence: format!("the {place} side"),
            ..SideName::default()
        };
        pack.sides = Sides {
            royalist: side("first"),
            parliament: side("second"),
        };
    }
    let is_listed = |rule: &&HouseRule| {
        rule.key != HouseRule::OPPONENT.key && !(is_own && rule.key == HouseRule::LAST_YEAR.key)
    };
    let files = |form: Form| form.pack("A pack's files, or a zip file of them");
    let outlook = forms
        .sent
        .get("estimate")
        .map(|_| site.app(None).outlook(&read(&forms.sent)?));
    let outlook =
        outlook.and_then(|outlook| outlook.map_err(|error| forms.refusal = Some(error)).ok());
    let dice = vec![
        option("program", "Muster rolls, or takes our real dice"),
        option(
            "sealed",
            "Sealed, for play at a distance: each roll needs an opponent's phrase",
        ),
        option("seeded", "From a seed, so that the war can be played again"),
    ];
    let body = html! {
        @if let Some(outlook) = outlook {
            div .notice role="status" { p .lead { (outlook.says) } @if let Some(offer) = outlook.offer { p { (offer.says) " It is under House rules." } } }
        }
        p .lead { @if war.is_some() { (pack.name) ": Muster's own war, which no club has played yet. The rules are those of " } (game.profile().title) ", by " (game.profile().author) "." }
        (forms.post("found", "found", |form| html! {
            (hidden("game", game.id()))
            @if let Some(war) = war { (hidden("war", war.id())) }
            (form.required("name", "A name for the campaign"))
            @if is_own { (files(form)) }
            p .quiet { "One to twelve players a side. Playing alone, name a commander for each." }
            div .pair { @for side in Side::BOTH { (team(form, &pack, side)) } }
            (house_rule(form, &HouseRule::OPPONENT, &pack, &HouseRule::OPPONENT.default_value(&pack)))
            details #house-rules {
                summary { "House rules" }
                @for rule in game.spec().house_rules.iter().filter(is_listed) { (house_rule(form, rule, &pack, &rule.default_value(&pack))) }
            }
            details #dice { summary { "Dice" } (form.radios("source", "Where they come from", dice, Some("program"))) (form.text("seed", "The seed, if any: a whole number")) }
            @if !is_own {
                (starting_point(form, game, &pack))
                details #pack { summary { "Another war, or your own cards" } (files(form)) }
            }
            p .buttons {
                button { "Begin the campaign" }
                @if game.on_map().is_some() { button .second name="estimate" value="yes" { "How many battles is that?" } }
            }
        }))
    };
    Ok(View::titled("A new campaign", body))
}

fn which_game() -> View {
    let body = html! {
        div .tiles {
            @for game in GAMES {
                a .panel .row href={ "/new?game=" (game.id()) } {
                    (drawing::thumbnail(&game.spec().built_in(), None))
                    b { (game.profile().title) }
                    span { (capitalised(game.profile().kind)) "." }
                    span .quiet { "The English Civil War, by " (game.profile().author) }
                }
            }
            @for war in War::all() {
                @let pack = war.pack();
                a .panel .row href={ "/new?game=" (pack.rules) "&war=" (war.id()) } {
                    (drawing::thumbnail(&pack, None))
                    b { (pack.name) }
                    span { (wording::side(&pack, Side::Royalist)) " against " (pack.side(Side::Parliament)) ", " (pack.first_year) " to " (pack.last_year) "." }
                    span .quiet { "Muster's own, and not yet played by a club" }
                }
            }
            a .panel .row href="/new-pack" { b { "A war of your own" } span { "Start from a map, or from a pack that you have." } }
        }
        p .quiet { "Muster is unofficial. Its maps and cards are reconstructed, and partly its own." }
    };
    View::titled("Which game?", body)
}

fn team(form: Form, pack: &Pack, side: Side) -> Markup {
    let player = |nth: usize| form.text(&format!("{side}.{nth}"), &format!("Player {nth}"));
    html! {
        fieldset {
            legend { (flag(pack, side)) " " (pack.sides[side].name) }
            @for nth in 1..=PLAYERS_SHOWN { (player(nth)) }
            details id={ "more-" (side) } { summary { "More players" } @for nth in PLAYERS_SHOWN + 1..=limits::PLAYERS_A_SIDE { (player(nth)) } }
        }
    }
}

/// The value that stands is sent as a blank, so that a pack which is brought keeps its own.
pub fn house_rule(form: Form, rule: &HouseRule, pack: &Pack, now: &str) -> Markup {
    let name = format!("rule.{}", rule.key);
    let offer = |value: &String| {
        option(
            if value == now { "" } else { value },
            rule.meaning(value, pack),
        )
    };
    let meanings = rule.offers(pack).iter().map(offer).collect();
    match rule.words().next() {
        Some(_) => form.radios(&name, rule.topic, meanings, Some("")),
        None => form.select(&name, rule.topic, meanings),
    }
}

fn starting_point(form: Form, game: &dyn Game, pack: &Pack) -> Markup {
    let sides = || {
        Side::BOTH
            .map(|side| option(side, &pack.sides[side].name))
            .into()
    };
    html! {
        details #under-way {
            @if game.on_map().is_some() {
                summary { "Take up a campaign that was begun on paper" }
                (form.input("number", "year", "The year that is about to begin", ""))
                div .figures { @for region in &pack.regions { (form.select(&format!("holds.{}", region.id), &region.name, or_none("Neither side", sides()))) } }
            } @else {
                summary { "Your own armies" }
                @for side in Side::BOTH {
                    fieldset {
                        legend { (pack.sides[side].name) }
                        div .figures { @for unit in &pack.units { (form.input("number", &format!("army.{side}.{}", unit.id), &unit.name, "")) } }
                    }
                }
            }
        }
    }
}

fn read(form: &Fields) -> Result<NewCampaign> {
    let team = |side: Side| {
        (1..=limits::PLAYERS_A_SIDE)
            .filter_map(|nth| form.get(&format!("{side}.{nth}")))
            .map(String::from)
            .collect()
    };
    let (files, held) = (form.files("pack"), form.settings("holds."));
    let pack = (!files.is_empty())
        .then(|| archive::pack(files))
        .transpose()?;
    let holds = |side: Side| {
        let own = held
            .iter()
            .filter_map(|setting| setting.strip_suffix(&format!("={side}")));
        (!held.is_empty()).then(|| own.map(String::from).collect())
    };
    let dice = match (form.get("source"), form.number("seed")?) {
        (Some("seeded"), Some(seed)) => DiceChoice::Seeded(seed),
        (Some("seeded"), None) | (_, Some(_)) => {
            return Err(Error::refused(
                "Dice from a seed need a seed, and no others can have one.",
            )
            .hint("Look under Dice."));
        }
        (Some("sealed"), None) => DiceChoice::Sealed,
        _ => DiceChoice::Program,
    };
    Ok(NewCampaign {
        name: form.text("name"),
        players: Sides::each(team),
        teams: Vec::new(),
        example_players: false,
        game: GameChoice {
            rules: form.get("game").map(String::from),
            pack,
            war: form.get("war").map(String::from),
            house_rules: form.settings("rule."),
        },
        dice,
        year: form.number("year")?,
        holds: Sides::each(holds),
        armies: Sides::each(|side| {
            Some(form.settings(&format!("army.{side}."))).filter(|units| !units.is_empty())
        }),
    })
}

/// Gives the new campaign's name in addresses, and any remarks on its pack. A second tap finds that name taken.
pub fn found(site: &Site, form: &Fields) -> Result<(String, Vec<String>)> {
    let new = read(form)?;
    let wanted = names::file_name(&new.name);
    if site.shelf.ledger(&wanted).is_some() {
        return Err(Error::refused(format!(
            "There is a campaign called \"{}\" already.",
            new.name
        ))
        .hint("Choose another name."));
    }
    let (name, storage) = site.shelf.new_ledger(&wanted)?;
    Ok(
        match site
            .app(Some(storage))
            .handle(Request::New(Box::new(new)), &RequestOptions::default())?
        {
            Outcome::Created { remarks, .. } => (name, remarks),
            _ => (name, Vec::new()),
        },
    )
}

pub fn founded(name: &str, remarks: &[String]) -> View {
    let body = html! {
        p .lead { "Not all that is in the pack's files is used." }
        @for remark in remarks { p .notice { (remark) } }
        p { a .button href=(address::of(name, "")) { "Go to the table" } }
    };
    View::titled("The campaign has begun", body)
}
