//! Advice as a page gives it: in a club's words, with a link to where it can be followed.

use maud::{Markup, html};

use crate::base::text::count;
use crate::base::{Advice, Error, Hint};
use crate::web::address::{Link, Outside, Page, Printable};
use crate::web::vocabulary::{
    CampaignVerb, Field, HOUSE_RULES, PlayVerb, RulingVerb, STATED_ACTION,
};

/// What a page calls an entry.
pub const STEP: &str = "step";

/// A hint with no link, for a report.
pub fn spell(hint: &Hint) -> String {
    let Sentence {
        before,
        link,
        after,
    } = worded(hint, "");
    before + &link.map(|(words, _)| words).unwrap_or_default() + &after
}

/// Without the backticks that libraries put round what they quote.
pub fn plain(sentence: &str) -> String {
    sentence.replace('`', "")
}

pub fn mentions(error: &Error, hint: Hint) -> bool {
    error.advice().contains(&hint.into())
}

/// Remedies are links only within a campaign.
pub fn explained(error: &Error, campaign: Option<&str>) -> Markup {
    html! {
        @for (place, advice) in error.advice().iter().enumerate() {
            p.lead[place == 0].story {
                @match (advice, campaign) {
                    (Advice::Text(text), _) => (plain(text)),
                    (Advice::Hint(hint), None) => (spell(hint)),
                    (Advice::Hint(hint), Some(campaign)) => (worded(hint, campaign)),
                }
            }
        }
        @if let Some(place) = error.place() {
            p.quiet { "In " (place) "." }
        }
    }
}

struct Sentence {
    before: String,
    link: Option<(String, Link)>,
    after: String,
}

impl maud::Render for Sentence {
    fn render(&self) -> Markup {
        html! {
            (self.before)
            @if let Some((words, link)) = &self.link {
                a href=(link) { (words) }
            }
            (self.after)
        }
    }
}

fn says(sentence: impl Into<String>) -> Sentence {
    Sentence {
        before: sentence.into(),
        link: None,
        after: String::new(),
    }
}

/// The words in square brackets become the link.
fn linked(sentence: impl AsRef<str>, link: Link) -> Sentence {
    let mut parts = sentence.as_ref().splitn(3, ['[', ']']);
    let mut next = || parts.next().unwrap_or_default().to_owned();
    Sentence {
        before: next(),
        link: Some((next(), link)),
        after: next(),
    }
}

fn worded(hint: &Hint, campaign: &str) -> Sentence {
    let page = |page: Page| Link::within(campaign, page);
    let ruling = |verb: RulingVerb| page(Page::Right).at(verb);
    match hint {
        // Founding.
        Hint::PackNamesItsGame => says("Choose the game that this war was made for."),
        Hint::NameAPlayer { .. } => says("Name at least one player for each side."),
        Hint::ArmiesAreForOneBattle => {
            says("Leave the armies as they are, or choose a one-off battle.")
        }
        Hint::WriteTables => linked(
            "To write some, [edit this campaign's war].",
            page(Page::Right),
        ),
        Hint::SayTheTallyIsNew => says("If it is another tally, tick the box that says so."),
        Hint::NameBothSides => says("Give each side a name and a player."),
        Hint::GiveAYearOfTheWar => {
            says("Give one of those years, or choose a later last year among the house rules.")
        }
        Hint::GiveHoldsToo { .. } => says("Give each side at least one region."),
        Hint::ShareOutEveryRegion => says("Give every region to one side or the other."),
        Hint::WriteAUnitCount { .. } => says("Give each kind of unit a whole number, such as 4."),
        Hint::WriteASetting { .. } => says("Choose a house rule, and then how it is to be played."),
        Hint::WriteTheSide { .. } => says("Choose the side that it is for."),

        // Names, dice and cards as they were given.
        Hint::WriterIsBlank => says("Your name is empty."),
        Hint::WriterIsTooLong { most } => {
            says(format!("Your name is longer than {most} characters."))
        }
        Hint::UnitIsBlank => says("The name of the unit is empty."),
        Hint::UnitIsTooLong { most } => says(format!(
            "The name of the unit is longer than {most} characters."
        )),
        Hint::WriteFaces => {
            says("Give the number that each die shows, with spaces between them, such as 3 5.")
        }
        Hint::WriteARoll => says(
            "Say which dice to roll, such as d6, 3d8+1, d8+d6 or D66. If you rolled them \
             yourself, what they show has a box of its own.",
        ),
        Hint::GiveAFace { sides } => says(format!("Give a number from 1 to {sides}.")),
        Hint::TakesNoDice => says("This is a draw of cards, and takes no dice."),
        Hint::TakesNoCards => says("This is a roll of dice, and takes no cards."),
        Hint::LetTheRollComeBack => says("Let Muster roll, and it comes back."),
        Hint::DrawAnother => says("Draw another, and add it to the list."),
        Hint::OrStopRerolling => says("Or keep the dice as they are."),
        Hint::OrLeaveItFree => says("Or give it to neither side."),

        // Play.
        Hint::SeeWhatIsDue => linked("The choices are under [Tonight].", page(Page::Table)),
        Hint::MustPass => linked(
            "There is nowhere to attack, so [pass the turn].",
            page(Page::Table),
        ),
        Hint::OnlyTabletopIsBig { .. } => says(
            "Only a battle that is fought on a table can be. Attack without making it a big game.",
        ),
        Hint::NoBigGames { .. } => {
            says("These rules have none. Attack without making it a big game.")
        }
        Hint::NameAStandIn { .. } => linked(
            "Anyone else can [take command as a stand-in].",
            page(Page::Right).at(PlayVerb::Join),
        ),
        Hint::OthersAreGuests => linked(
            "Others can [join a battle as guests].",
            page(Page::Right).at(PlayVerb::Join),
        ),
        Hint::JoinOwnSide { .. } => {
            says("Choose their own side, or give another name to bring in a guest.")
        }
        Hint::WhenTheyReturn => linked(
            "When they return, [say that they are back].",
            page(Page::Table).at(PlayVerb::Turnout),
        ),
        Hint::IfTheyFought => linked(
            "If they fought it, [say that they are back].",
            page(Page::Table).at(PlayVerb::Turnout),
        ),
        Hint::IfAnotherFought => linked(
            "If someone else did, [name them as the stand-in].",
            page(Page::Right).at(PlayVerb::Join),
        ),
        Hint::TooManyPhotos { most } => {
            says(format!("Up to {most} photographs can be added at a time."))
        }
        Hint::AddOtherPhotos => {
            says("Send some now, and add the others afterwards on the battle's page.")
        }
        Hint::UndoTheMistake => linked("If that was a mistake, [undo it].", page(Page::Undo)),

        // Secret actions.
        Hint::OtherSidePicks { .. } => linked(
            "It is the other side's turn to [pick an action].",
            page(Page::Table),
        ),
        Hint::GiveBothActions { .. } => says("Give both sides' actions together."),
        Hint::OrSealTheAction => linked("Or let each side [pick in secret].", page(Page::Table)),
        Hint::OpenTheAction => linked(
            "Once both sides have picked, [reveal the actions].",
            page(Page::Table),
        ),
        Hint::TakeTheActionBack => {
            linked("To pick again, [undo that pick] first.", page(Page::Undo))
        }
        Hint::PickFirst { .. } => {
            linked("That side must [pick its action] first.", page(Page::Table))
        }
        Hint::UseThisTurnsKey => {
            says("Use the key that was given when this turn's action was picked.")
        }
        Hint::StateTheAction { .. } => linked(
            "If it is lost, the umpire can [state the action by a ruling].",
            page(Page::Right).at(STATED_ACTION),
        ),

        // Sealed dice.
        Hint::AskForAPhrase { receipt } => says(format!(
            "Send them the check code {receipt}, and ask for a few words in reply. Give those \
             words as the phrase."
        )),
        Hint::RollWithAPhrase => {
            says("Ask an opponent for a phrase, and let Muster roll with that instead.")
        }
        Hint::OnlyTheKeeperRolls => {
            says("Sealed dice can be rolled only on the keeper's device, which has their key.")
        }
        Hint::KeyIsLost => linked(
            "If the key is lost, the keeper can [change it].",
            ruling(RulingVerb::Reseal),
        ),
        Hint::ChangeTheKey => linked(
            "The keeper must [change the key] first.",
            ruling(RulingVerb::Reseal),
        ),
        #[cfg(not(target_family = "wasm"))]
        Hint::NameAKeyFile => {
            says("Sealed dice cannot be used on this computer. Choose other dice.")
        }

        // Rulings and undoing.
        Hint::AllowByRuling => says(
            "If that is what really happened, the umpire can allow it by a ruling, which goes on \
             the record.",
        ),
        Hint::GiveAReason => says("Say why in a few words."),
        Hint::AmendTheResult { .. } => linked(
            "If the result is wrong, the umpire can [change it].",
            ruling(RulingVerb::Amend),
        ),
        Hint::RestoreTheBattle { .. } => linked(
            "To bring it back, [give it a result].",
            ruling(RulingVerb::Amend),
        ),
        Hint::TakeTheCardFirst { .. } => linked(
            "First [take the card away] from the side that has it.",
            ruling(RulingVerb::TakeCard),
        ),
        Hint::TakeTheCardNow { .. } => linked(
            "The umpire can still [take the card away].",
            ruling(RulingVerb::TakeCard),
        ),
        Hint::ExtendTheWar => linked(
            "To play on, [give the war a later last year].",
            page(Page::Right).at(HOUSE_RULES),
        ),
        Hint::GiveTheTurn => linked(
            "To change who goes next, [give a player the turn].",
            ruling(RulingVerb::Turn),
        ),
        Hint::HandOutARegion => linked(
            "The umpire can [give a free region to a side].",
            ruling(RulingVerb::Control),
        ),
        Hint::BringThemIn => linked(
            "To give them turns, [add them as a player].",
            ruling(RulingVerb::AddPlayer),
        ),
        Hint::AddAnotherPlayer { .. } => linked(
            "First [add another player] to that side.",
            ruling(RulingVerb::AddPlayer),
        ),
        Hint::AddTerrainCards => linked(
            "Add more terrain cards to your own war, and then [bring in its new cards and map].",
            ruling(RulingVerb::Pack),
        ),
        Hint::NothingToGoBackTo { to } => says(format!("There is no step {to} to go back to.")),
        Hint::FirstIsNotUndone { entries } => says(format!(
            "The campaign has had {}, and the first cannot be undone.",
            count(*entries, "step")
        )),
        Hint::SomeAreNeverUndone => {
            says("Starting the campaign, undoing and changing the key cannot themselves be undone.")
        }
        Hint::UndoVoidsARoll { entry } => says(format!(
            "Dice were rolled in step {entry}, and undoing a roll needs a reason."
        )),
        Hint::SayWhyUndone { .. } => says("Say why in a few words, and undo it again."),
        Hint::ThePastIsOnlyRead => says("An earlier step can be looked at, but not changed."),
        Hint::GoBackByUndoing => linked(
            "To play on from there, [undo the steps after it].",
            page(Page::Undo),
        ),

        // The ledger and its copies.
        Hint::NotTheExpectedEntry { last, expected } => says(format!(
            "The campaign's check code is now {last}, not {expected}, so nothing was recorded."
        )),
        Hint::SomeoneAdded => linked(
            "Someone has added to it, or this is another copy. Look at [The story], then try \
             again.",
            page(Page::History),
        ),
        Hint::ChangedMeanwhile => {
            says("Something else changed the campaign while this was being recorded.")
        }
        Hint::LookAndTryAgain => {
            linked("Look at [The story], then try again.", page(Page::History))
        }
        #[cfg(not(target_family = "wasm"))]
        Hint::EntryInDoubt => linked(
            "It may have been recorded all the same. Look at [The story] before you try again.",
            page(Page::History),
        ),
        Hint::NoSuchEntry { at } => says(format!("There is no step {at}.")),
        Hint::EntriesCountFromOne => says("Steps are counted from 1."),
        Hint::EntriesSoFar { entries } => {
            says(format!("The campaign has had {}.", count(*entries, "step")))
        }
        Hint::RollsSoFar { rolls } => says(format!("The record has {rolls}, counted from 1.")),
        Hint::LedgerIsFull { mebibytes } => says(format!(
            "The record is full: it holds up to {mebibytes} MiB."
        )),
        Hint::CarryOnInANewOne => linked(
            "To carry on, [start a new campaign] from this year, with the regions that each side \
             holds now.",
            Link::outside(Outside::New),
        ),
        Hint::UseAnotherCopy => linked(
            "Open a saved copy instead, or [start a new campaign].",
            Link::outside(Outside::New),
        ),
        Hint::SoundUpTo { entry } => linked(
            format!(
                "Everything up to step {entry} is sound, and the keeper can [play on from there]."
            ),
            page(Page::Right).at(CampaignVerb::Recover),
        ),
        Hint::Altered { entry } => says(format!(
            "The check fails: step {entry} was altered after it was recorded."
        )),
        Hint::OutOfOrder {
            entry,
            due,
            is_early,
        } => says(format!(
            "The check fails: step {entry} stands where step {due} should. A step is {} or out of order.",
            if *is_early { "missing" } else { "repeated" }
        )),
        Hint::CopiesAreNotMerged => {
            says("Two copies of a campaign cannot be merged. Choose one of them to play on from.")
        }
        Hint::GoBackToAgreement { entry } => linked(
            format!("Or [go back to step {entry}], where they agree."),
            page(Page::Right).at(CampaignVerb::Recover),
        ),
        Hint::NoLedgerInPdf { name } => says(format!("No campaign can be read from {name}.")),
        Hint::OnlyTheBookHasOne => says(
            "Only the campaign book holds one, and only as Muster made it. Printing it to a new \
             PDF leaves the campaign out.",
        ),
        Hint::NoLedgerInThat => says("There is no campaign in that."),
        Hint::ChooseASavedCopy => says("Choose a copy that Muster saved, or the campaign book."),
        Hint::SeveralLedgers => says("That is more than one copy."),

        // Checks, and what they prove.
        Hint::VerifySaysWhere => linked("To see where, [check the record].", page(Page::Check)),
        Hint::WhatCanBeLookedUp => says(
            "Give the code from the foot of a printed page, a battle's number, name or region, a player, a card, \
             or \"roll 12\".",
        ),
        Hint::ReceiptIsFromAfterTheRoll { entry } => says(format!(
            "The phrase is in step {entry}, so this check code is from after the roll, and cannot vouch for it. The \
             device that the phrase was given on has kept the right one, and checks by itself."
        )),
        Hint::CarryOnFromTheNewerCopy => says(
            "Record nothing more here. The keeper should open that copy, under All campaigns, and play on from it.",
        ),
        Hint::SeveralReceipts => says("That text holds more than one check code."),
        Hint::NotAReceipt { typed } => {
            says(format!("Muster cannot read \"{typed}\" as a check code."))
        }
        Hint::WhatAReceiptIs { digits } => says(format!(
            "A check code is a step's number, a hyphen, and {digits} letters and digits. It is at \
             the foot of every printed page."
        )),
        Hint::StopsShortOfReceipt { receipt, last } => says(format!(
            "Does NOT match the check code {receipt}: the record stops at step {last}. It has \
             been cut short, or is an older copy."
        )),
        Hint::FailsReceipt { receipt, entry } => says(format!(
            "Does NOT match the check code {receipt}. If that was copied rightly, step {entry} or \
             one before it has been rewritten, or this is another campaign."
        )),
        Hint::MatchesReceipt {
            receipt,
            entry,
            uncovered,
        } => says(format!(
            "Matches the check code {receipt}: nothing up to step {entry} has changed. It leaves \
             {} after it uncovered.",
            count(*uncovered, "step")
        )),
        Hint::SinceVoided { entry, by } => {
            says(format!("Step {entry} has since been undone, in step {by}."))
        }
        Hint::CheckFailed { entry } => linked(
            format!(
                "FAILED: step {entry} does not follow from its dice and the rules, so nothing here \
             can be relied on. To learn more, [check the record]."
            ),
            page(Page::Check),
        ),
        Hint::CheckPassed => says(
            "Proved: each step follows on from the one before, and every outcome follows from its \
             dice and the rules, or from a ruling.",
        ),
        Hint::ProofOfProgramDice => says(
            "Dice that Muster rolled: not proved that the keeper did not try the roll on a copy \
             first.",
        ),
        Hint::ProofOfTypedDice => {
            says("Real dice and cards: not proved that they fell as was recorded.")
        }
        Hint::ProofOfSealedDice => linked(
            "Sealed dice: proved to follow from the keeper's secret and the phrase on record. Not \
             proved that the phrase was an opponent's, until they [check it with the check code \
             that they were sent].",
            page(Page::Check),
        ),
        Hint::NeedsAReceipt => linked(
            "The record alone cannot prove its names and times, or that it was not cut short or \
             rewritten whole. If someone else has kept a check code, [checking it] proves that \
             nothing up to it has changed.",
            page(Page::Check),
        ),

        // Forecasts.
        Hint::CampaignsOutOfRange { most } => {
            says(format!("A forecast plays from 1 to {most} campaigns."))
        }
        Hint::UnitOddsOutOfRange => {
            says("An extra unit can multiply a side's odds by anything from 1 to 10.")
        }
        Hint::WinChanceCannotBe { percent } => {
            says(format!("A side cannot win {percent} battles in 100."))
        }
        Hint::DrawChanceCannotBe { percent } => says(format!(
            "A forecast cannot be made with {percent} draws in 100 battles."
        )),
        Hint::AssumedResults {
            draws,
            wins_of_all,
            side,
            ..
        } => says(format!(
            "Of every 100 tabletop battles between equal armies, {wins_of_all} go to {side} and \
             {draws} are drawn."
        )),
        Hint::AssumedUnitOdds { odds } => says(format!(
            "Each unit more than the enemy multiplies a side's odds by {odds}. That is a guess, \
             not a measurement. Terrain, weather and cards that act on the table count for \
             nothing."
        )),
        Hint::UnevenStart { holdings } => says(format!(
            "The start is uneven: {holdings}. Once a campaign is started, its Forecast shows how \
             much that matters."
        )),

        // Printing.
        Hint::RecordResult { .. } => says("Record it on the battle's page."),
        Hint::SeeWhatHappened { battle } => linked(
            "What happened is told in [The story].",
            page(Page::History).with(Field::Battle, battle),
        ),
        Hint::SheetHasItAll => linked(
            "Its [setup sheet] has all there is.",
            Link::within(campaign, Printable::Sheets),
        ),
        Hint::DecksInUse { decks } => says(format!(
            "Choose a deck that this game is played with: {decks}."
        )),
        Hint::PrintTheWholeStock => says(
            "They are settled when its pre-battle game ends. Until then, choose no battle to \
             print all the chance cards.",
        ),
        Hint::BindItAs { binding } => says(format!(
            "Choose the {binding} binding, or print it as a booklet to fold."
        )),
        #[cfg(feature = "print")]
        Hint::PrintLessText => says("If this is your own war, shorten the wording of its cards."),
        #[cfg(feature = "print")]
        Hint::NoFontHas { letters, document } => says(format!(
            "No font here has {letters}, so {document} shows a box in its place."
        )),
        #[cfg(not(target_family = "wasm"))]
        Hint::NameTheFontFolder => says("Start Muster again without fonts of your own."),
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use regex::Regex;
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn every_hint_is_a_sentence_in_a_browser_with_nothing_of_the_terminal() {
        let typing = Regex::new(r"--|[`=\[\]{}]|muster |\bType\b|FILE|\.\.\.").unwrap();
        let jargon =
            r"(?i)\b(ledgers?|entry|entries|receipts?|packs?|files?|folders?|flags?|commands)\b";
        let jargon = Regex::new(jargon).unwrap();
        for hint in Hint::iter() {
            let sentence = spell(&hint);
            assert!(
                !typing.is_match(&sentence) && !jargon.is_match(&sentence),
                "{sentence}"
            );
            assert!(
                sentence.starts_with(char::is_uppercase) && sentence.ends_with('.'),
                "{sentence}"
            );
            let link = worded(&hint, "club").link;
            assert!(
                link.is_none_or(|(words, _)| !words.is_empty()),
                "{sentence}"
            );
        }
    }

    #[test]
    fn every_hint_has_a_wording_of_its_own_in_the_terminal() {
        for hint in Hint::iter() {
            assert_ne!(crate::words::spell(&hint), spell(&hint));
        }
        assert!(
            Hint::iter()
                .map(|hint| crate::words::spell(&hint))
                .all_unique()
        );
    }

    #[test]
    fn a_remedy_is_a_link_inside_its_sentence_within_a_campaign() {
        let error = Error::refused("Rupert is away already.").hint(Hint::WhenTheyReturn);
        let [within, outside] = [Some("club"), None].map(|name| explained(&error, name).0);
        assert!(
            within.contains("When they return, <a href=\"/c/club"),
            "{within}"
        );
        assert!(
            within.contains("#turnout\">say that they are back</a>."),
            "{within}"
        );
        assert!(
            outside.contains("When they return, say that they are back."),
            "{outside}"
        );
        assert_eq!(
            error.spelled(crate::words::spell).hints(),
            ["When they return: muster back PLAYER"]
        );
    }
}
