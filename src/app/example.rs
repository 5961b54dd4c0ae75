//! A whole war played at random, with the kind of names and stories that a club would give it.

use super::{App, RequestOptions, Skill, Upload};
use crate::base::text::possessive;
use crate::base::{Result, Side, Sides};
use crate::campaign::auto::{AutoMove, Remit};
use crate::campaign::photos::{NewPhoto, looked_over};
use crate::campaign::{Campaign, WriteOptions};
use crate::game::{BattleReport, Chapter, Command, Lot, Margin, Retelling, RosterChange};
use crate::report::wording;
use crate::template_input::art;

/// A name, a story, and which of the pictures go with it. They suit any war.
const TALES: [(&str, &str, &[usize]); 7] = [
    (
        "Windmill Ridge",
        "{loser} had the hill and {winner} had the patience. For six turns nothing moved but the guns. \
         Then a wing came down to chase some skirmishers, and never got back up.",
        &[0],
    ),
    (
        "The Fight at the Ford",
        "{winner} found the one place where the water was shallow. \
         {loser} had measured it the week before, and forgot.",
        &[],
    ),
    (
        "The Storming of the Old Wall",
        "It was meant to be a siege. {winner} ran out of powder and of evening together, went in with \
         the sword, and chased {loser} through the baggage.",
        &[1, 2],
    ),
    (
        "Gallows Heath",
        "Both right wings won, and both rode off the table. {winner} got some of them back first.",
        &[],
    ),
    (
        "The Affair of the Turnips",
        "{loser} wishes it recorded that the field was muddier than it looked. \
         {winner} wishes it recorded that it was the same field for both.",
        &[2],
    ),
    (
        "Three Ones Hill",
        "Named for what {loser} threw. {winner} has offered to have the dice framed.",
        &[],
    ),
    (
        "The Long Afternoon",
        "The largest game of the war, and the closest. {loser} was one unit from victory when the \
         light went, and {winner} was not above pointing at the clock.",
        &[0, 2, 1],
    ),
];
const VICTORIES_TO_A_TALE: usize = 2;

/// In the order of the pictures.
const CAPTIONS: [&str; 3] = [
    "The lines, before a die was thrown",
    "The old wall",
    "The pursuit",
];
const FOREWORD: &str = "None of this happened. The dice of this war were rolled by Muster, its winners were picked at \
    random, and every regiment, story, loss and honour in it is made up.\n\nIt is here to show what a club's own \
    book can hold. A club's would have its own photographs, and better excuses.";
const REPLY: &str = "I have read {winner}'s account, and do not recognise the battle.\n\nWe withdrew in good order, \
    and some of us have not yet stopped.";
/// For one of the winner's names, by the tale.
const HONOURS: [(usize, &str); 3] = [
    (0, "Held the foot of the hill"),
    (2, "First over the wall"),
    (6, "Stood until dark"),
];
/// For the loser's.
const FATES: [(usize, Lot); 2] = [(1, Lot::Captured), (4, Lot::Killed)];

struct Teller<'a> {
    campaign: Campaign,
    options: WriteOptions<'a>,
    pictures: &'a [Upload],
}

impl App<'_> {
    /// Plays to the end, as `auto` would. A tale goes without any picture that is not given.
    pub fn play_example(&self, pictures: &[Upload], options: &RequestOptions) -> Result<()> {
        if self.open(None)?.state().game.spec().umpired {
            return self.umpire_example(pictures, options);
        }
        let mut teller = Teller {
            options: self.write_options(options)?,
            campaign: Campaign::lock(self.storage()?)?,
            pictures,
        };
        let (remit, mut victories) = (
            Remit {
                side: None,
                skill: Skill::Random,
                gives_results: true,
            },
            0,
        );
        teller.begin()?;
        while let Some(AutoMove::Run(command)) = teller.campaign.auto_move(remit, &[], self.host) {
            let won = match *command.inner() {
                Command::Result { battle, winner, .. } => winner.side().map(|side| (battle, side)),
                _ => None,
            };
            let tale = Some(victories / VICTORIES_TO_A_TALE)
                .filter(|&nth| victories % VICTORIES_TO_A_TALE == 0 && nth < TALES.len());
            victories += usize::from(won.is_some());
            match won.zip(tale) {
                Some(((battle, side), tale)) => teller.tell(battle, side, tale)?,
                None => teller.run(command, None, &[])?,
            }
        }
        Ok(())
    }
}

impl Teller<'_> {
    fn run(&mut self, command: Command, by: Option<&str>, photos: &[NewPhoto]) -> Result<()> {
        let options = WriteOptions {
            by: by.or(self.options.by),
            ..self.options.clone()
        };
        self.campaign.run(&command, photos, &options).map(drop)
    }

    fn change(&mut self, change: RosterChange) -> Result<()> {
        self.run(
            Command::Roster {
                change: Box::new(change),
            },
            None,
            &[],
        )
    }

    fn note(&mut self, text: &str, battle: Option<u32>, by: Option<&str>) -> Result<()> {
        let chapter = battle.is_none().then_some(Chapter::Foreword);
        self.run(
            Command::Note {
                text: text.into(),
                battle,
                photos: Vec::new(),
                captions: Vec::new(),
                chapter,
            },
            by,
            &[],
        )
    }

    /// Each player has an officer, if the war has such a unit, and a regiment.
    fn begin(&mut self) -> Result<()> {
        self.note(FOREWORD, None, None)?;
        let state = self.campaign.state().clone();
        let (officers, troops): (Vec<_>, Vec<_>) = state
            .pack
            .units
            .iter()
            .partition(|unit| art::of_unit(&state.pack, &unit.id) == "commander");
        for (player, troops) in state.players.iter().zip(troops.iter().take(2).cycle()) {
            let officer = officers.first().map(|unit| (unit, "Major-General"));
            for (unit, title) in officer.into_iter().chain([(troops, "Own")]) {
                let name = format!("{} {title}", possessive(&player.name)).into();
                self.change(RosterChange::Add {
                    name,
                    side: player.side,
                    unit: unit.id.clone(),
                    player: Some(player.id.clone()),
                })?;
            }
        }
        Ok(())
    }

    /// The tale is that it was fought, so it goes down as its players would record it.
    fn tell(&mut self, battle: u32, side: Side, nth: usize) -> Result<()> {
        let (state, (name, story, shown)) = (self.campaign.state().clone(), TALES[nth]);
        let fought = state.battle(battle)?;
        let [won, lost] = [side, side.enemy()].map(|side| wording::commander(&state, fought, side));
        let told = |story: &str| story.replace("{winner}", won).replace("{loser}", lost);
        let (mut photos, mut captions) = (Vec::new(), Vec::new());
        for (Upload { name, bytes }, caption) in shown
            .iter()
            .filter_map(|&nth| Some((self.pictures.get(nth)?, CAPTIONS[nth])))
        {
            photos.push(NewPhoto::new(
                name,
                looked_over(name, bytes.clone())?,
                self.campaign.storage(),
            )?);
            captions.push(caption.into());
        }
        let losses = Sides::each(|own| {
            let units = fought.forces[own].army.iter().flat_map(|army| &army.units);
            Some(
                units
                    .map(|(unit, had)| (unit.clone(), had / if own == side { 4 } else { 2 }))
                    .filter(|it| it.1 > 0)
                    .collect(),
            )
        });
        let report = BattleReport {
            name: Some(name.into()),
            note: Some(told(story).into()),
            photos: photos.iter().map(|new| new.photo.clone()).collect(),
            captions,
            margin: Some(Margin::ALL[(nth + 1) % Margin::ALL.len()]),
            turns: fought
                .turn_limit
                .as_ref()
                .map(|limit| limit.total.clamp(1, 99) as u32),
            losses,
            date: None,
        };
        let entry = self.campaign.last().seq + 1;
        self.run(
            Command::Result {
                battle,
                winner: Some(side).into(),
                report: Box::new(report),
            },
            Some(won),
            &photos,
        )?;
        if nth == 0 {
            self.note(&told(REPLY), Some(battle), Some(lost))?;
            let cover = Retelling {
                entry,
                photo: Some(1),
                cover: (!photos.is_empty()).then_some(true),
                ..Retelling::default()
            };
            let text = Some(format!("{} It may have been seven turns.", told(story)).into());
            self.run(
                Command::Edit(Box::new(Retelling {
                    text,
                    photo: cover.cover.and(cover.photo),
                    ..cover
                })),
                Some(won),
                &[],
            )?;
        }
        let battle = Some(battle);
        if let Some(((_, text), named)) = HONOURS
            .iter()
            .find(|it| it.0 == nth)
            .zip(state.serving(fought, side).last())
        {
            self.change(RosterChange::Honour {
                who: named.id.clone(),
                text: (*text).into(),
                battle,
            })?;
        }
        if let Some((&(_, fate), named)) = FATES
            .iter()
            .find(|it| it.0 == nth)
            .zip(state.serving(fought, side.enemy()).first())
        {
            self.change(RosterChange::Fate {
                who: named.id.clone(),
                fate,
                battle,
            })?;
        }
        Ok(())
    }
}
