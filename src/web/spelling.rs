//! Advice as a page gives it: in plain words, with a link to where it can be followed.

use maud::{Markup, html};

use super::address;
use crate::base::{Advice, Error, Input, Mention, Piece, Remedy};

pub fn spell(mention: &Mention) -> String {
    match mention {
        Mention::Try(remedy) | Mention::Name(remedy) => offer(remedy).0.to_owned(),
        Mention::Input(input) => field(*input).to_owned(),
    }
}

/// What to call a remedy, and the place that has it.
fn offer(remedy: &Remedy) -> (&'static str, String) {
    let (words, place) = match remedy {
        Remedy::NewCampaign => ("a new campaign", "../../new"),
        Remedy::Status => ("the table", ""),
        Remedy::Log { battle: None } => ("the history", "history"),
        Remedy::Log {
            battle: Some(battle),
        } => return ("its history", format!("history?battle={battle}")),
        Remedy::Verify => ("the check of the ledger", "check"),
        Remedy::CheckReceipt => ("check a receipt", "check"),
        Remedy::CheckPhrase => ("check a receipt with its phrase", "check"),
        Remedy::CompareCopies => ("compare two copies", "check"),
        Remedy::Recover { .. } => ("recover the sound entries", "right#recover"),
        Remedy::Simulate => ("the forecast", "forecast"),
        Remedy::PrintSheets => ("print the setup sheets", "print/sheets"),
        Remedy::PrintBattleAudit => ("print the audit of one battle", "disputes"),
        Remedy::Pass => ("pass", ""),
        Remedy::PickAction(_) | Remedy::PickBothActions(_) | Remedy::SealAction => {
            ("pick in secret", "")
        }
        Remedy::OpenAction => ("reveal the actions", ""),
        Remedy::StateSealedAction(_) => ("state it by a ruling", "right#action"),
        Remedy::RecordResult { .. } => ("record it on the battle's page", ""),
        Remedy::Join => ("join a battle", "right#join"),
        Remedy::StandIn { .. } => ("name a stand-in", "right#join"),
        Remedy::Back => ("say that they are back", "#turnout"),
        Remedy::AddPhotos => ("add photographs on a battle's page", ""),
        Remedy::Undo | Remedy::UndoBackTo => ("undo", "undo"),
        Remedy::UndoWithReason { .. } => ("give a reason", "undo"),
        Remedy::Reseal => ("change the key", "right#reseal"),
        Remedy::AmendResult { .. } => ("amend the result", "right#amend"),
        Remedy::GiveRegion => ("give a region to a side", "right#control"),
        Remedy::GiveTurn => ("give a player the turn", "right#turn"),
        Remedy::TakeCard { .. } => ("take a card back", "right#take-card"),
        Remedy::AddPlayer(_) => ("add a player", "right#add-player"),
        Remedy::ExtendWar => ("lengthen the war", "right#house-rules"),
        Remedy::ReplacePack => ("replace the pack", "right#pack"),
    };
    (words, place.to_owned())
}

fn field(input: Input) -> &'static str {
    match input {
        Input::At => "an earlier entry",
        Input::Battle => "the battle",
        Input::Big => "the big game",
        Input::By => "your name",
        Input::Campaigns => "the number of campaigns",
        Input::Cards => "the cards",
        Input::Deck => "the deck",
        Input::Dice => "the dice",
        Input::DrawChance => "the chance of a draw",
        Input::Fonts => "fonts of your own",
        Input::Key => "the key",
        Input::On => "the unit that it is used on",
        Input::OneOffGame => "a one-off battle",
        Input::ParliamentHolds | Input::RoyalistHolds => "the regions that each side holds",
        Input::Phrase => "a phrase",
        Input::Reason => "a reason",
        Input::Rules => "the game",
        Input::Ruling => "a ruling",
        Input::Set => "a house rule",
        Input::Side => "the side",
        Input::UnitOdds => "the odds for a unit more",
        Input::WinChance => "the chance of winning",
    }
}

/// A sentence without the marks that set off something to type.
pub fn plain(sentence: &str) -> String {
    sentence
        .replace('`', "")
        .replace(" \"...\"", "")
        .replace(" \"why\"", "")
}

pub fn mentions(error: &Error, input: Input) -> bool {
    let mut pieces = error.advice().iter().flat_map(|sentence| &sentence.0);
    pieces.any(|piece| *piece == Piece::Mention(Mention::Input(input)))
}

/// Remedies are links only within a campaign.
pub fn explained(error: &Error, campaign: Option<&str>) -> Markup {
    let sentence = |advice: &Advice| {
        html! {
            @for piece in &advice.0 {
                @match (piece, campaign) {
                    (Piece::Text(text), _) => (plain(text)),
                    (Piece::Mention(Mention::Try(remedy)), Some(campaign)) => {
                        @let (words, place) = offer(remedy);
                        a href=(address::of(campaign, &place)) { (words) }
                    },
                    (Piece::Mention(mention), _) => (spell(mention)),
                }
            }
        }
    };
    html! {
        @for (place, advice) in error.advice().iter().enumerate() {
            p .lead[place == 0] .story { (sentence(advice)) }
        }
        @if let Some(place) = error.place() { p .quiet { "In " (place) "." } }
    }
}
