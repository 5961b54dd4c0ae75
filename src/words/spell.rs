//! A move or a document as the words that a person would type.

use ecow::EcoString;
use itertools::Itertools;

use super::moves::NONE;
use super::shell::quoted;
use crate::app::{AsGiven, AuditSubject, Documents, Move, Skill, Upload};
use crate::base::Side;
use crate::game::Direction;
use crate::game::{BattleReport, Chapter, RosterChange, Ruling, TableInput};
use crate::template_input::PrintedDeck;

/// What follows `muster` on a line to paste, with a capital word for each blank.
pub fn line(asked: &Move) -> String {
    of_move(asked).line()
}

/// The arguments, as far as the first blank.
pub fn arguments(asked: &Move) -> Vec<String> {
    of_move(asked).arguments()
}

pub fn print_line(documents: &Documents) -> String {
    command("print").documents(documents).line()
}

pub fn audit_line(subject: &AuditSubject) -> String {
    command("audit").subject(subject).line()
}

/// What would follow `muster print`.
pub fn print_arguments(documents: &Documents) -> String {
    Words::default().documents(documents).arguments().join(" ")
}

pub(super) const WHY: &str = "\"why\"";

enum Word {
    Given(String),
    Blank(String),
}

#[derive(Default)]
pub(super) struct Words(Vec<Word>);

pub(super) fn command(name: &str) -> Words {
    Words::default().words(name)
}

impl Words {
    pub(super) fn line(self) -> String {
        let shown = |word: Word| match word {
            Word::Given(text) => quoted(&text),
            Word::Blank(placeholder) => placeholder,
        };
        self.0.into_iter().map(shown).join(" ")
    }

    pub(super) fn arguments(self) -> Vec<String> {
        let given = |word| match word {
            Word::Given(text) => Some(text),
            Word::Blank(_) => None,
        };
        self.0.into_iter().map_while(given).collect()
    }

    pub(super) fn words(mut self, words: &str) -> Self {
        self.0
            .extend(words.split(' ').map(|word| Word::Given(word.to_owned())));
        self
    }

    fn value(mut self, value: impl ToString, placeholder: &str) -> Self {
        self.0.push(match value.to_string() {
            blank if blank.is_empty() => Word::Blank(placeholder.to_owned()),
            text => Word::Given(text),
        });
        self
    }

    pub(super) fn flag(
        self,
        flag: &str,
        values: impl IntoIterator<Item = impl ToString>,
        placeholder: &str,
    ) -> Self {
        values.into_iter().fold(self, |words, value| {
            words.words(flag).value(value, placeholder)
        })
    }

    fn switch(self, flag: &str, on: bool) -> Self {
        if on { self.words(flag) } else { self }
    }

    fn table(
        self,
        TableInput {
            dice,
            cards,
            ruling,
        }: &TableInput,
    ) -> Self {
        self.flag(
            "--dice",
            dice.as_ref().map(|faces| faces.iter().join(",")),
            "FACE,...",
        )
        .flag("--cards", cards.iter().flatten(), "CARD,...")
        .flag("--ruling", ruling, WHY)
    }

    fn photos(self, photos: &[Upload], captions: &[EcoString]) -> Self {
        photos.iter().enumerate().fold(self, |words, (nth, photo)| {
            let caption = captions.get(nth).filter(|caption| !caption.is_empty());
            words
                .flag("--photo", Some(&photo.name), "FILE")
                .flag("--caption", caption, "TEXT")
        })
    }

    fn story(self, story: &BattleReport<AsGiven>) -> Self {
        let BattleReport {
            name,
            note,
            date,
            photos,
            captions,
            margin,
            turns,
            losses,
        } = story;
        self.flag("--name", name, "TEXT")
            .flag("--note", note, "TEXT")
            .flag("--date", date, "DAY")
            .flag("--margin", margin, "MARGIN")
            .flag("--turns", turns, "N")
            .flag("--losses", losses, "SIDE:UNIT=N")
            .photos(photos, captions)
    }

    fn roster_change(self, change: &RosterChange<AsGiven>) -> Self {
        let of = |words: Words, verb, who| words.words(verb).value(who, "NAME");
        match change {
            RosterChange::Add {
                name,
                side,
                unit,
                player,
            } => of(self, "add", name.as_str())
                .flag("--side", Some(side), "SIDE")
                .flag("--unit", Some(unit), "UNIT")
                .flag("--player", player, "PLAYER"),
            RosterChange::Rename { who, name } => of(self, "rename", who).value(name, "NEW"),
            RosterChange::Give { who, player } => {
                of(self, "give", who).value(player.as_deref().unwrap_or(NONE), "PLAYER")
            }
            RosterChange::Serve { battle, who, side } => {
                let words = self.words("serve").value(battle, "BATTLE");
                who.iter()
                    .fold(words, |words, who| words.value(who, "NAME"))
                    .flag("--side", side, "SIDE")
            }
            RosterChange::Honour { who, text, battle } => of(self, "honour", who)
                .value(text, "TEXT")
                .flag("--battle", battle, "BATTLE"),
            RosterChange::Fate { who, fate, battle } => of(self, "fate", who)
                .value(fate, "FATE")
                .flag("--battle", battle, "BATTLE"),
            RosterChange::Retract { who } => of(self, "retract", who),
        }
    }

    fn subject(self, subject: &AuditSubject) -> Self {
        match subject {
            AuditSubject::Campaign => self,
            AuditSubject::Roll(roll) => self.flag("--roll", Some(roll), "N"),
            AuditSubject::Battle(battle) => self.flag("--battle", Some(battle), "N"),
            AuditSubject::Player(player) => self.flag("--player", Some(player), "PLAYER"),
            AuditSubject::Tally(name, owner) => self
                .flag("--tally", Some(name), "NAME")
                .flag("--for", owner, "OWNER"),
        }
    }

    fn documents(self, documents: &Documents) -> Self {
        match documents {
            Documents::SheetsDue => self.words("battle"),
            Documents::Sheet(battle) => self.words("battle").value(battle, "N"),
            Documents::Dispatch { since } => self.words("dispatch").flag("--since", since, "DAY"),
            Documents::Report(battle) => self.words("report").value(battle, "BATTLE"),
            Documents::Map => self.words("map"),
            Documents::Roster => self.words("roster"),
            Documents::Reference => self.words("reference"),
            Documents::Book => self.words("book"),
            Documents::Booklet => self.words("book --booklet"),
            Documents::ForBinder(binding) => {
                self.words("book --for binder")
                    .flag("--binding", Some(binding), "BINDING")
            }
            Documents::ForService(deck, service) => self
                .words("cards")
                .flag("--deck", Some(deck), "DECK")
                .flag("--for", Some(service), "SERVICE"),
            Documents::Poster(sheets) => self.words("map").flag("--poster", Some(sheets), "SHEETS"),
            Documents::Offset(_) => self.words("offset"),
            Documents::Cards(deck, _) => self.words("cards").flag(
                "--deck",
                Some(deck).filter(|&&deck| deck != PrintedDeck::Campaign),
                "DECK",
            ),
            Documents::ChanceDecks { battle, side, .. } => self
                .words("cards")
                .flag("--battle", Some(battle), "N")
                .flag("--side", side, "SIDE"),
            Documents::Audit(subject) => self.words("audit").subject(subject),
            Documents::All(_) | Documents::Archive => self.words("all"),
        }
    }
}

pub(super) fn of_move(asked: &Move) -> Words {
    let in_battle = |name, battle| command(name).value(battle, "BATTLE");
    let with_players = |name, players: &[String]| {
        players
            .iter()
            .fold(command(name), |words, player| words.value(player, "PLAYER"))
    };
    match asked {
        Move::Roll(table) => command("roll").table(table),
        Move::Next => command("next"),
        Move::RollOnTable {
            name,
            modifier,
            purpose,
            battle,
            table,
        } => command("roll")
            .flag("--table", Some(name), "NAME")
            .flag("--modifier", Some(modifier).filter(|&&it| it != 0), "N")
            .flag("--for", purpose, "TEXT")
            .flag("--battle", battle, "BATTLE")
            .table(table),
        Move::Tally {
            name,
            amount,
            owner,
            why,
            is_new,
            table,
        } => command("tally")
            .value(name, "NAME")
            .value(amount, "AMOUNT")
            .flag("--for", Some(owner), "OWNER")
            .flag("--why", why, "TEXT")
            .switch("--new", *is_new)
            .table(table),
        Move::Direct(direction) => of_direction(direction),
        Move::FreeRoll {
            dice,
            purpose,
            battle,
            table,
        } => command("roll")
            .value(dice, "DICE")
            .flag("--for", Some(purpose), "TEXT")
            .flag("--battle", battle, "BATTLE")
            .table(table),
        Move::Chance {
            battle,
            side,
            table,
        } => in_battle("chance", battle).value(side, "SIDE").table(table),
        Move::Order { players } => with_players("order", players),
        Move::Away { players } => with_players("away", players),
        Move::Back { players } => with_players("back", players),
        Move::StandIn { player } => command("stand-in").value(player, "PLAYER"),
        Move::Attack {
            region,
            big,
            ruling,
        } => command("attack")
            .value(region, "REGION")
            .switch("--big", *big)
            .flag("--ruling", ruling, WHY),
        Move::Pass { ruling } => command("pass").flag("--ruling", ruling, WHY),
        Move::Defend { player, ruling } => command("defend")
            .value(player, "PLAYER")
            .flag("--ruling", ruling, WHY),
        Move::Choose { option } => command("choose").value(option, "UNIT"),
        Move::Reroll { unit } => command("reroll").value(unit.as_deref().unwrap_or(NONE), "UNIT"),
        Move::Action { picks, ruling } => {
            let pick =
                |words: Words, side: Side| words.flag(&format!("--{side}"), &picks[side], "ACTION");
            Side::BOTH
                .into_iter()
                .fold(command("action"), pick)
                .flag("--ruling", ruling, WHY)
        }
        Move::ActionsByName { picks, ruling } => {
            let pick = |mut words: Words, pick: &String| {
                let blank = if pick.ends_with('=') { "ACTION" } else { "" };
                words.0.extend([
                    Word::Given("--side".into()),
                    Word::Blank(format!("{pick}{blank}")),
                ]);
                words
            };
            picks
                .iter()
                .fold(command("action"), pick)
                .flag("--ruling", ruling, WHY)
        }
        Move::SealAction { side, action } | Move::SecretAction { side, action } => {
            command("action --seal")
                .value(side, "SIDE")
                .value(action, "ACTION")
        }
        Move::OpenAction { key } => command("action --open").value(key, "KEY"),
        Move::Result {
            battle,
            winner,
            story,
        } => in_battle("result", battle)
            .value(winner, "WINNER")
            .story(story),
        Move::ResultByDice {
            battle,
            table,
            story,
        } => in_battle("result", battle)
            .words("--by-dice")
            .table(table)
            .story(story),
        Move::Join {
            battle,
            name,
            side,
            instead,
        } => in_battle("join", battle)
            .value(name, "NAME")
            .flag("--side", Some(side), "SIDE")
            .switch("--instead", *instead),
        Move::Use { battle, card, on } => in_battle("use", battle)
            .value(card, "CARD")
            .flag("--on", on, "TEXT"),
        Move::SwapTerrain {
            battle,
            sectors: [a, b],
        } => in_battle("terrain", battle)
            .words("swap")
            .value(a, "A")
            .value(b, "B"),
        Move::TurnTerrain {
            battle,
            sector,
            quarters,
        } => in_battle("terrain", battle)
            .words("turn")
            .value(sector, "A")
            .value(quarters, "QUARTERS"),
        Move::Note {
            text,
            battle,
            photos,
            captions,
            chapter,
        } => {
            let words = command("note")
                .value(text, "TEXT")
                .flag("--battle", battle, "BATTLE");
            match chapter {
                Some(Chapter::Year(year)) => words.flag("--year", Some(year), "YEAR"),
                _ => words.switch("--foreword", chapter.is_some()),
            }
            .photos(photos, captions)
        }
        Move::Describe { battle, story } => in_battle("describe", battle).story(story),
        Move::Edit(edit) => command("edit")
            .value(edit.entry, "ENTRY")
            .flag("--text", &edit.text, "TEXT")
            .flag("--photo-number", edit.photo, "N")
            .flag("--caption", &edit.caption, "TEXT")
            .flag(
                "--turn",
                Some(edit.quarters).filter(|&quarters| quarters > 0),
                "QUARTERS",
            )
            .switch("--hide", edit.hidden == Some(true))
            .switch("--show", edit.hidden == Some(false))
            .switch("--cover", edit.cover == Some(true))
            .switch("--no-cover", edit.cover == Some(false)),
        Move::Roster(change) => command("roster").roster_change(change),
        Move::Auto {
            side,
            skill,
            to_end,
        } => command("auto")
            .flag("--side", side, "SIDE")
            .flag(
                "--skill",
                Some(skill).filter(|&&skill| skill != Skill::Random),
                "SKILL",
            )
            .switch("--to-end", *to_end),
        Move::Undo { to, reason } => {
            let to = to.map(|to| {
                if to == 0 {
                    String::new()
                } else {
                    to.to_string()
                }
            });
            command("undo")
                .flag("--to", to, "N")
                .flag("--reason", reason, WHY)
        }
        Move::Umpire { ruling, reason } => of_ruling(ruling).flag("--reason", reason, WHY),
        Move::Reseal { reason } => command("reseal").flag("--reason", reason, WHY),
    }
}

fn of_direction(direction: &Direction<AsGiven>) -> Words {
    match direction {
        Direction::Advance { label } => command("advance").value(label, "LABEL"),
        Direction::Battle {
            place,
            attacker,
            defender,
            armies,
            survivors,
        } => (place.iter().fold(command("battle"), |words, place| {
            words.value(place, "PLACE")
        }))
        .flag("--attacker", Some(attacker), "PLAYER")
        .flag("--defender", Some(defender), "PLAYER")
        .flag("--army", armies, "SIDE:UNIT=N,...")
        .switch("--survivors", *survivors),
        Direction::Deal {
            battle,
            side,
            cards,
            typed,
        } => command("deal")
            .value(battle, "BATTLE")
            .value(side, "SIDE")
            .value(cards, "N")
            .table(typed),
        Direction::Hold { region, holder } => command("hold")
            .value(region, "REGION")
            .value(holder.as_deref().unwrap_or(NONE), "SIDE"),
        Direction::End { winner } => command("end").value(winner, "WINNER"),
    }
}

fn of_ruling(ruling: &Ruling<AsGiven>) -> Words {
    let umpire = |name| command("umpire").words(name);
    match ruling {
        Ruling::Control { region, holder } => umpire("control")
            .value(region, "REGION")
            .value(holder.as_deref().unwrap_or(NONE), "SIDE"),
        Ruling::Result { battle, winner } => umpire("result")
            .value(battle, "BATTLE")
            .value(winner, "WINNER"),
        Ruling::Void { battle } => umpire("void").value(battle, "BATTLE"),
        Ruling::Initiative { side } => umpire("initiative").value(side, "SIDE"),
        Ruling::Clock { to } => umpire("clock").value(to, "SEASON|MONTH"),
        Ruling::Turn { player } => umpire("turn").value(player, "PLAYER"),
        Ruling::EndYear => umpire("end-year"),
        Ruling::GiveCard { side, card } => {
            umpire("card give").value(side, "SIDE").value(card, "CARD")
        }
        Ruling::TakeCard { side, card } => {
            umpire("card take").value(side, "SIDE").value(card, "CARD")
        }
        Ruling::Army {
            battle,
            side,
            units,
        } => units.iter().fold(
            umpire("army").value(battle, "BATTLE").value(side, "SIDE"),
            |words, unit| words.value(unit, "UNIT=COUNT"),
        ),
        Ruling::AddPlayer { name, side } => {
            umpire("player add")
                .value(name, "NAME")
                .flag("--side", Some(side), "SIDE")
        }
        Ruling::RenamePlayer { player, name } => umpire("player rename")
            .value(player, "PLAYER")
            .value(name, "NAME"),
        Ruling::RetirePlayer { player } => umpire("player retire").value(player, "PLAYER"),
        Ruling::Set(setting) => match setting.strip_suffix('=') {
            // The blank is named for the last word of its key, as in `last-year=YEAR`.
            Some(key) => umpire("set").value(
                "",
                &format!(
                    "{key}={}",
                    key.rsplit('-').next().unwrap_or(key).to_uppercase()
                ),
            ),
            None => umpire("set").value(setting, "KEY=VALUE"),
        },
        Ruling::Pack(pack) => umpire("pack").value(&pack.origin, "DIR"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::tests::moved;

    #[test]
    fn a_move_is_spelled_as_the_words_that_it_was_read_from() {
        let lines = "roll --dice 3,5 --ruling agreed; next; roll 2d6+1 --for duel --battle 3; \
            chance 1 royalist --cards rally; order Rupert Fairfax; attack wales --big --ruling agreed; pass; \
            defend Hopton; choose horse; reroll none; reroll cavalry; action --royalist advance --parliament dice; \
            action --seal parliament secure; action --open 5f0c; \
            result 3 draw --name Edgehill --note close --date today; result 3 --by-dice --dice 1,2; \
            join 3 Skippon --side parliament --instead; use 3 56 --on cannon; terrain 3 swap 1 4; \
            terrain 3 turn 2 3; note tea --battle 3; auto --side royalist --skill veteran --to-end; \
            away Rupert Hopton; back Rupert; stand-in Goring; undo --to 9 --reason slip; reseal --reason lost; \
            umpire control wales none; umpire result 3 draw --reason typo; umpire void 3; \
            umpire initiative royalist; umpire clock may; umpire turn Rupert; umpire end-year; \
            umpire card give royalist 21; umpire card take royalist 21; umpire army 3 royalist horse=5 cannon=0; \
            umpire player add Waller --side parliament; umpire player rename Rupert Prince; \
            umpire player retire Hopton; umpire set last-year=1648";
        for line in lines.split("; ") {
            assert_eq!(arguments(&moved(line)).join(" "), line);
        }
    }
}
