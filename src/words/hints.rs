//! Advice as the terminal gives it, with a line to paste or a flag.

use super::remedy::Remedy;
use super::spell::WHY;
use crate::base::Hint;
use crate::base::text::count;
use crate::game::GAMES;

pub fn spell(hint: &Hint) -> String {
    match hint {
        // Founding.
        Hint::PackNamesItsGame => "Leave out --rules: a pack says which game it is for.".into(),
        Hint::NameAPlayer { side } => format!("Add --side {side}=PLAYERS."),
        Hint::ArmiesAreForOneBattle => {
            format!("Leave them out, or add --rules {}.", one_off_game())
        }
        Hint::WriteTables => format!(
            "Write them in its pack's tables.csv, and bring that in: {}",
            Remedy::ReplacePack
        ),
        Hint::SayTheTallyIsNew => "If it is another tally, add --new.".into(),
        Hint::NameBothSides => {
            "Give --side twice, as in --side Reds=Rupert --side Blues=Fairfax.".into()
        }
        Hint::GiveAYearOfTheWar => {
            "Give one of those years, or a later end with --set last-year=YEAR.".into()
        }
        Hint::GiveHoldsToo { side } => {
            format!("The holds replace the usual start, so give --holds {side}=REGIONS too.")
        }
        Hint::ShareOutEveryRegion => {
            "Share out every region with --holds SIDE=REGIONS, once for each side.".into()
        }
        Hint::WriteAUnitCount { unit } => format!("Write UNIT=COUNT, such as {unit}=4."),
        Hint::WriteASetting { year } => format!("Write KEY=VALUE, such as last-year={year}."),
        Hint::WriteTheSide { side, what } => format!("Write it like {side}={what}."),

        // Names, dice and cards as they were given.
        Hint::WriterIsBlank => "The name after --by is empty.".into(),
        Hint::WriterIsTooLong { most } => {
            format!("The name after --by is longer than {most} characters.")
        }
        Hint::UnitIsBlank => "The text of --on is empty.".into(),
        Hint::UnitIsTooLong { most } => {
            format!("The text of --on is longer than {most} characters.")
        }
        Hint::WriteFaces => "Type the faces with commas between them, such as --dice 3,5.".into(),
        Hint::WriteARoll => String::from(
            "Write it like d6, 3d8+1, d8+d6 or D66. To enter dice that you rolled yourself: \
             --dice 3,5",
        ),
        Hint::GiveAFace { sides } => format!("Type a face from 1 to {sides}."),
        Hint::TakesNoDice => "This roll takes no --dice.".into(),
        Hint::TakesNoCards => "This roll takes no --cards.".into(),
        Hint::LetTheRollComeBack => "Roll without typing anything, and it comes back.".into(),
        Hint::DrawAnother => "Draw another, and type it as well.".into(),
        Hint::OrStopRerolling => "Or `none`, to stop.".into(),
        Hint::OrLeaveItFree => "Or `none`, to leave it free.".into(),

        // Play.
        Hint::SeeWhatIsDue => format!("`{}` gives the commands.", Remedy::Status),
        Hint::MustPass => format!(
            "There is no legal target, so the turn is a pass: {}",
            Remedy::Pass
        ),
        Hint::OnlyTabletopIsBig { game } => {
            format!("Only the tabletop battles of {game} can. Leave out --big.")
        }
        Hint::NoBigGames { game } => format!("The {game} rules have none. Leave out --big."),
        Hint::NameAStandIn { battle, side } => format!(
            "For a stand-in: {}",
            Remedy::StandIn {
                battle: *battle,
                side: side.clone()
            }
        ),
        Hint::OthersAreGuests => format!(
            "Others can fight as guests, with `{}`.",
            Remedy::Join.name()
        ),
        Hint::JoinOwnSide { side } => {
            format!("Use --side {side}, or give another name to bring in a guest.")
        }
        Hint::WhenTheyReturn => format!("When they return: {}", Remedy::Back),
        Hint::IfTheyFought => format!("If they fought it: {}", Remedy::Back),
        Hint::IfAnotherFought => format!("If someone else did: {}", Remedy::Join),
        Hint::TooManyPhotos { most } => format!("One entry takes {most} photographs."),
        Hint::AddOtherPhotos => format!("Add the others with `{}`.", Remedy::AddPhotos),
        Hint::UndoTheMistake => format!("If that was a mistake: {}", Remedy::Undo),

        // Secret actions.
        Hint::OtherSidePicks { side } => format!(
            "It is the other side's turn to pick: {}",
            Remedy::PickAction(side.clone())
        ),
        Hint::GiveBothActions { sides } => {
            format!("Give both: {}", Remedy::PickBothActions(sides.clone()))
        }
        Hint::OrSealTheAction => format!("Or, at a distance: {}", Remedy::SealAction),
        Hint::OpenTheAction => format!("Open it with: {}", Remedy::OpenAction),
        Hint::TakeTheActionBack => format!("To take it back: {}", Remedy::Undo),
        Hint::PickFirst { side } => format!("First: {}", Remedy::PickAction(side.clone())),
        Hint::UseThisTurnsKey => format!(
            "Use the key that `{}` printed this turn.",
            Remedy::SealAction.name()
        ),
        Hint::StateTheAction { side } => format!(
            "If it is lost, state the action: {}",
            Remedy::StateSealedAction(side.clone())
        ),

        // Sealed dice.
        Hint::AskForAPhrase { receipt } => {
            format!("Send them the receipt {receipt}, and add their answer as --phrase \"...\".")
        }
        Hint::RollWithAPhrase => "Roll with an opponent's --phrase instead.".into(),
        Hint::OnlyTheKeeperRolls => String::from(
            "Only the keeper can roll sealed dice. If the key is elsewhere, add --key FILE.",
        ),
        Hint::KeyIsLost => format!("If it is lost: {}", Remedy::Reseal),
        Hint::ChangeTheKey => format!("Change the key first: {}", Remedy::Reseal),
        #[cfg(not(target_family = "wasm"))]
        Hint::NameAKeyFile => "Name a file with --key FILE.".into(),

        // Rulings and undoing.
        Hint::AllowByRuling => format!(
            "If that is what really happened, add --ruling {WHY} and it goes on the record."
        ),
        Hint::GiveAReason => format!("Add --reason {WHY}."),
        Hint::AmendTheResult { battle } => {
            format!("To change it: {}", Remedy::AmendResult { battle: *battle })
        }
        Hint::RestoreTheBattle { battle } => {
            format!("To restore it: {}", Remedy::AmendResult { battle: *battle })
        }
        Hint::TakeTheCardFirst { side, card } => format!(
            "Take it first: {}",
            Remedy::TakeCard {
                side: side.clone(),
                card: card.clone()
            }
        ),
        Hint::TakeTheCardNow { side, card } => format!(
            "To take it away now: {}",
            Remedy::TakeCard {
                side: side.clone(),
                card: card.clone()
            }
        ),
        Hint::ExtendTheWar => format!("To play on: {}", Remedy::ExtendWar),
        Hint::GiveTheTurn => format!("To change who goes next: {}", Remedy::GiveTurn),
        Hint::HandOutARegion => format!("To hand one out: {}", Remedy::GiveRegion),
        Hint::BringThemIn => format!("To bring them in: {}", Remedy::AddPlayer(None)),
        Hint::AddAnotherPlayer { side } => format!(
            "Add another first: {}",
            Remedy::AddPlayer(Some(side.clone()))
        ),
        Hint::AddTerrainCards => format!(
            "Add terrain cards to the pack, and bring it in with `{}`.",
            Remedy::ReplacePack.name()
        ),
        Hint::NothingToGoBackTo { to } => format!("There is no entry {to} to go back to."),
        Hint::FirstIsNotUndone { entries } => format!(
            "The ledger has {}, and the first cannot be undone.",
            count(*entries, "entry")
        ),
        Hint::SomeAreNeverUndone => "The first entry, undos and reseals cannot be voided.".into(),
        Hint::UndoVoidsARoll { entry } => {
            format!("Entry {entry} rolled dice, and voiding a roll needs a reason.")
        }
        Hint::SayWhyUndone { to } => format!("Say why: {}", Remedy::UndoWithReason { to: *to }),
        Hint::ThePastIsOnlyRead => "--at is only for commands that read.".into(),
        Hint::GoBackByUndoing => format!("To go back to an entry: {}", Remedy::UndoBackTo),

        // The ledger and its copies.
        Hint::NotTheExpectedEntry { last, expected } => {
            format!("The ledger's last entry is {last}, not {expected}, so nothing was recorded.")
        }
        Hint::SomeoneAdded => format!(
            "Someone has added to it, or this is another copy. Look at `{}`, then try again.",
            Remedy::Log { battle: None }
        ),
        Hint::ChangedMeanwhile => {
            "Something else changed the ledger while this was being recorded.".into()
        }
        Hint::LookAndTryAgain => format!(
            "Look at `{}`, then try again.",
            Remedy::Log { battle: None }
        ),
        #[cfg(not(target_family = "wasm"))]
        Hint::EntryInDoubt => format!(
            "The entry could not be taken back either, so it may be there. Look at `{}` before \
             you try again.",
            Remedy::Log { battle: None }
        ),
        Hint::NoSuchEntry { at } => format!("There is no entry {at}."),
        Hint::EntriesCountFromOne => "Entries count from 1.".into(),
        Hint::EntriesSoFar { entries } => format!("The ledger has {}.", count(*entries, "entry")),
        Hint::RollsSoFar { rolls } => format!("The ledger has {rolls}, counted from 1."),
        Hint::LedgerIsFull { mebibytes } => {
            format!("The ledger has reached its limit of {mebibytes} MiB.")
        }
        Hint::CarryOnInANewOne => format!(
            "Carry on in a new one: `{}` can join a campaign under way.",
            Remedy::NewCampaign.name()
        ),
        Hint::UseAnotherCopy => format!(
            "Use another copy, or start again with `{}`.",
            Remedy::NewCampaign.name()
        ),
        Hint::SoundUpTo { entry } => format!(
            "Everything up to entry {entry} can still be read, with `--at {entry}`. To play on \
             from there: {}",
            Remedy::Recover { at: *entry }
        ),
        Hint::Altered { entry } => format!(
            "The check fails: entry {entry} was altered after it was recorded, and does not match its hash."
        ),
        Hint::OutOfOrder {
            entry,
            due,
            is_early,
        } => format!(
            "This line is entry {entry}, but entry {due} comes next: a line is {} or out of order.",
            if *is_early { "missing" } else { "repeated" }
        ),
        Hint::CopiesAreNotMerged => format!(
            "Ledgers cannot be merged. Keep one copy; `{}` shows how they differ.",
            Remedy::CompareCopies
        ),
        Hint::GoBackToAgreement { entry } => format!(
            "Or go back to where they agree: {}",
            Remedy::Recover { at: *entry }
        ),
        Hint::NoLedgerInPdf { name } => format!("{name} has no ledger in it that can be read."),
        Hint::OnlyTheBookHasOne => String::from(
            "Only the campaign book has one, and only as Muster made it: printing it to a new PDF \
             drops the ledger.",
        ),
        Hint::NoLedgerInThat => "There is no ledger in that.".into(),
        Hint::ChooseASavedCopy => "Choose a copy that Muster saved, or a ledger's own file.".into(),
        Hint::SeveralLedgers => "There are several ledgers in that.".into(),

        // Checks, and what they prove.
        Hint::VerifySaysWhere => format!("`{}` says where.", Remedy::Verify),
        Hint::WhatCanBeLookedUp => String::from(
            "Give a receipt, a battle's number, name or region, a player, a card, or \"roll 12\".",
        ),
        Hint::ReceiptIsFromAfterTheRoll { entry } => format!(
            "The phrase is in entry {entry}, so this receipt is from after the roll, and cannot vouch for it. Give \
             the receipt that you answered, of entry {}.",
            entry.saturating_sub(1)
        ),
        Hint::CarryOnFromTheNewerCopy => String::from(
            "Record nothing more in this ledger. Play on from that one, and ask how they came to be missing.",
        ),
        Hint::SeveralReceipts => "That text holds more than one receipt.".into(),
        Hint::NotAReceipt { typed } => format!("\"{typed}\" is not a receipt."),
        Hint::WhatAReceiptIs { digits } => format!(
            "A receipt is an entry's number, a hyphen, and {digits} of the digits 0-9 and a-f. It \
             stands at the foot of every printed page."
        ),
        Hint::StopsShortOfReceipt { receipt, last } => format!(
            "Does NOT match the receipt {receipt}: the ledger stops at entry {last}. It has been \
             cut short, or is an older copy."
        ),
        Hint::FailsReceipt { receipt, entry } => format!(
            "Does NOT match the receipt {receipt}. If that was copied rightly, entry {entry} or \
             one before it has been rewritten, or this is another ledger."
        ),
        Hint::MatchesReceipt {
            receipt,
            entry,
            uncovered,
        } => format!(
            "Matches the receipt {receipt}: nothing up to entry {entry} has changed. It leaves {} \
             after it uncovered.",
            count(*uncovered, "entry")
        ),
        Hint::SinceVoided { entry, by } => {
            format!("Entry {entry} has since been voided, by entry {by}.")
        }
        Hint::CheckFailed { entry } => format!(
            "FAILED: entry {entry} does not follow from its dice and the rules, so nothing here \
             can be relied on. `{}` says more.",
            Remedy::Verify
        ),
        Hint::CheckPassed => String::from(
            "Proved: the chain is unbroken, and every outcome follows from its dice and the \
             rules, or from a ruling.",
        ),
        Hint::ProofOfProgramDice => String::from(
            "Program dice: not proved that the keeper did not try the roll on a copy first.",
        ),
        Hint::ProofOfTypedDice => {
            "Typed dice and cards: not proved that they fell as typed.".into()
        }
        Hint::ProofOfSealedDice => format!(
            "Sealed dice: proved to follow from the keeper's secret and the phrase on record. Not \
             proved that the phrase was an opponent's, until they check it: `{}`.",
            Remedy::CheckPhrase
        ),
        Hint::NeedsAReceipt => format!(
            "Not proved by the file alone: its names and times, or that it was not cut short or \
             rewritten whole. A receipt that someone else holds proves that nothing up to it has \
             changed: `{}`.",
            Remedy::CheckReceipt
        ),

        // Forecasts.
        Hint::CampaignsOutOfRange { most } => format!("--campaigns is from 1 to {most}."),
        Hint::UnitOddsOutOfRange => "--unit-odds is from 1 to 10.".into(),
        Hint::WinChanceCannotBe { percent } => format!("--win-chance cannot be {percent}."),
        Hint::DrawChanceCannotBe { percent } => format!("--draw-chance cannot be {percent}."),
        Hint::AssumedResults {
            draws, wins, side, ..
        } => format!(
            "{draws}% of tabletop battles are drawn (--draw-chance). Of the rest, between equal \
             armies, {wins}% go to {side} (--win-chance)."
        ),
        Hint::AssumedUnitOdds { odds } => format!(
            "Each unit more than the enemy multiplies a side's odds by {odds} (--unit-odds). The \
             default is a guess, not a measurement. Terrain, weather and cards that act on the \
             table count for nothing."
        ),
        Hint::UnevenStart { holdings } => format!(
            "The start is uneven: {holdings}. `{}` shows how much that matters.",
            Remedy::Simulate.name()
        ),

        // Printing.
        Hint::RecordResult { battle, winner } => Remedy::RecordResult {
            battle: battle.clone(),
            winner: winner.clone(),
        }
        .to_string(),
        Hint::SeeWhatHappened { battle } => format!(
            "To see what happened: {}",
            Remedy::Log {
                battle: Some(*battle)
            }
        ),
        Hint::SheetHasItAll => format!("Its setup sheet has all there is: {}", Remedy::PrintSheets),
        Hint::DecksInUse { decks } => format!("This game is played with --deck {decks}."),
        Hint::PrintTheWholeStock => String::from(
            "They are settled when its pre-battle game ends. Leave out --battle for the whole \
             stock.",
        ),
        Hint::BindItAs { binding } => {
            format!("Give --binding {binding}, or print it at home with --booklet.")
        }
        #[cfg(feature = "print")]
        Hint::PrintLessText => {
            "Print the campaign's first part with --at N, or shorten the pack's texts.".into()
        }
        #[cfg(feature = "print")]
        Hint::NoFontHas { letters, document } => format!(
            "No font has {letters}, so {document} shows a box there. Give --fonts a folder with a \
             font that does."
        ),
        #[cfg(not(target_family = "wasm"))]
        Hint::NameTheFontFolder => "Give --fonts the folder that holds the font files.".into(),
    }
}

fn one_off_game() -> &'static str {
    let one_off = GAMES.iter().find(|game| !game.spec().map);
    one_off.map_or("GAME", |game| game.id())
}
