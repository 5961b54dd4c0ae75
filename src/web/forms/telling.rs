//! Telling of a battle or of the war, and telling it again.

use maud::{Markup, html};

use crate::app::{AsGiven, Move};
use crate::base::text::capitalised;
use crate::base::{Error, Result, Side};
use crate::campaign::{ShownPhoto, Story};
use crate::game::{Battle, BattleKind, BattleReport, Chapter, Margin, Retelling};
use crate::web::controls::{Form, hidden, option, or_none};
use crate::web::fields::Fields;
use crate::web::visit::Visit;
use crate::web::vocabulary::{Field, FieldName, PlayVerb};

const FOREWORD: &str = "foreword";

/// With whatever has been told already.
pub fn details(visit: &Visit, battle: &Battle, form: Form) -> Markup {
    let (pack, outcome) = (&visit.state().pack, battle.outcome.as_ref());
    let said = |value: Option<String>| value.unwrap_or_default();
    let margins: Vec<_> = Margin::ALL
        .iter()
        .map(|margin| option(margin, capitalised(margin.id())))
        .collect();
    let margins = if battle.margin().is_some() {
        margins
    } else {
        or_none("Not said", margins)
    };
    let was_fought = battle.kind == BattleKind::Table;
    html! {
        @let name = said(outcome.and_then(|outcome| outcome.name.as_deref()).map(String::from));
        (form.input("text", Field::Name, "A name for the battle, if it has earned one", name))
        @let day = said(outcome.and_then(|outcome| outcome.date).map(|day| day.to_string()));
        (form.input("date", Field::Date, "The day that it was played, if not today", day))
        @if was_fought {
            div.figures {
                @if outcome.is_none_or(|outcome| outcome.winner.side().is_some()) {
                    @let margin = battle.margin().map_or("", Margin::id);
                    (form.select_from(Field::Margin, "The victory was", margins, margin))
                }
                @let turns = said(battle.turns_played().map(|it| it.to_string()));
                (form.input("number", Field::Turns, "Turns played", turns))
            }
            @for side in battle.sides().into_iter().filter(|&side| battle.units().is_none_or(|units| units[side] > 0)) {
                @let (army, lost) = (battle.forces[side].army.as_ref(), battle.losses(side).unwrap_or_default());
                fieldset {
                    legend { "Units lost by " (pack.side(side)) }
                    div.figures {
                        @for (unit, had) in army.iter().flat_map(|army| &army.units).filter(|(_, had)| **had > 0) {
                            @let label = format!("{}, of {had}", pack.unit_name(unit));
                            @let lost = said(lost.get(unit).map(u16::to_string));
                            (form.input("number", Field::Losses.member(side).member(unit), &label, lost))
                        }
                    }
                }
            }
        }
    }
}

pub fn read_report(sent: &Fields) -> Result<BattleReport<AsGiven>> {
    let lost = |side: Side| {
        let units = sent.settings(Field::Losses.member(side));
        (!units.is_empty()).then(|| format!("{side}:{}", units.join(",")))
    };
    Ok(BattleReport {
        name: sent.optional(Field::Name),
        note: sent.optional(Field::Story),
        date: sent.optional(Field::Date),
        photos: sent.files(Field::Photos)?,
        captions: Vec::new(),
        margin: sent.text(Field::Margin).parse().ok(),
        turns: sent.number(Field::Turns)?,
        losses: Side::BOTH.into_iter().filter_map(lost).collect(),
    })
}

pub fn description(visit: &Visit, battle: &Battle) -> Option<Markup> {
    let story = BattleReport {
        turns: Some(1),
        ..BattleReport::default()
    };
    let may = battle.outcome.is_some()
        && visit.may(Move::Describe {
            battle: battle.number.to_string(),
            story,
        });
    let fields = |form: Form| {
        html! {
            (hidden(Field::Battle, battle.number))
            (details(visit, battle, form))
            button { "Record these" }
        }
    };
    may.then(|| {
        visit.forms.folded(
            PlayVerb::Describe,
            "Its name, margin, turns and losses",
            fields,
        )
    })
}

pub fn read_description(sent: &Fields) -> Result<Move> {
    let mut story = read_report(sent)?;
    // A figure that is rubbed out is none lost.
    for side in Side::BOTH {
        let start = Field::Losses.member(side).member("").to_string();
        let blanks = sent.texts.iter().filter(|(_, text)| text.trim().is_empty());
        let blanks = blanks.filter_map(|(name, _)| name.strip_prefix(&start));
        if story
            .losses
            .iter()
            .any(|losses| losses.starts_with(side.id()))
        {
            story
                .losses
                .extend(blanks.map(|unit| format!("{side}:{unit}=0")));
        }
    }
    Ok(Move::Describe {
        battle: sent.text(Field::Battle),
        story,
    })
}

/// A player's own account of a battle, or with none a note for any part of the book.
pub fn account(visit: &Visit, battle: Option<u32>) -> Option<Markup> {
    let state = visit.state();
    let years = state
        .founding
        .year
        .zip(state.calendar.year)
        .into_iter()
        .flat_map(|(first, now)| (first..=now).rev());
    let chapters = years.map(|year| option(year, format!("The chapter for {year}")));
    let chapters = [option(FOREWORD, "The foreword")]
        .into_iter()
        .chain(chapters)
        .collect();
    let fields = |form: Form| {
        html! {
            @match battle {
                Some(number) => {
                    (hidden(Field::Battle, number))
                    (form.story(Field::Text, "How it went, as you saw it"))
                }
                None => {
                    (form.select(Field::Year, "Where it goes", chapters))
                    (form.story(Field::Text, "Your words"))
                }
            }
            (form.photos())
            button { "Add it" }
        }
    };
    visit
        .may_note(battle)
        .then(|| visit.forms.post_as("account", PlayVerb::Note, fields))
}

pub fn read_note(sent: &Fields) -> Result<Move> {
    let chapter = match sent.get(Field::Year) {
        Some(FOREWORD) => Some(Chapter::Foreword),
        _ => sent.number(Field::Year)?.map(Chapter::Year),
    };
    Ok(Move::Note {
        text: sent.text(Field::Text).into(),
        battle: sent.optional(Field::Battle),
        photos: sent.files(Field::Photos)?,
        captions: Vec::new(),
        chapter,
    })
}

pub fn may_edit(visit: &Visit, story: &Story) -> bool {
    visit.may(Move::Edit(Retelling {
        entry: story.entry.seq,
        hidden: Some(true),
        ..Retelling::default()
    }))
}

fn about(story: &Story, photo: Option<usize>) -> Markup {
    html! {
        (hidden(Field::About, format!("{} {photo:?}", story.entry.receipt())))
        (hidden(Field::At, story.entry.seq))
        @if let Some(nth) = photo { (hidden(Field::Photo, nth)) }
    }
}

pub fn words(visit: &Visit, story: &Story) -> Markup {
    let id = format!("edit-{}", story.entry.seq);
    let form = visit.forms.post_as(&id, PlayVerb::Edit, |form| html! {
        (about(story, None))
        (form.story_from(Field::Text, "The words", story.text))
        (form.tick_from(Field::Hidden, "Keep it off the pages and out of the book", story.is_hidden))
        p.quiet { "The record still holds what was first written, and so does any saved copy." }
        button { "Correct it" }
    });
    visit.forms.fold(
        &id,
        if story.is_hidden {
            "Show it again"
        } else {
            "Correct it, or hide it"
        },
        form,
    )
}

/// `nth` counts from 1.
pub fn photograph(visit: &Visit, story: &Story, nth: usize, photo: &ShownPhoto) -> Markup {
    let id = format!("edit-{}-{nth}", story.entry.seq);
    let turns = [
        "As it is",
        "A quarter to the right",
        "Upside down",
        "A quarter to the left",
    ];
    let turns = turns
        .into_iter()
        .zip(0..)
        .map(|(words, quarters)| option(quarters, words))
        .collect();
    let form = visit.forms.post_as(&id, PlayVerb::Edit, |form| html! {
        (about(story, Some(nth)))
        (form.input("text", Field::Caption, "Its caption", photo.caption.map_or("", |it| it)))
        (form.select(Field::Quarters, "Turn it", turns))
        @let is_cover = visit.campaign.cover_chosen() == Some((story.entry.seq, nth));
        (form.tick_from(Field::Cover, "Put it on the book's cover", is_cover))
        (form.tick_from(Field::Hidden, "Keep it off the pages and out of the book", photo.is_hidden))
        button { "Change the photograph" }
    });
    let title = if photo.is_hidden {
        "hidden"
    } else {
        "caption it, turn it, or hide it"
    };
    visit
        .forms
        .fold(&id, &format!("Photograph {nth}: {title}"), form)
}

pub fn read_edit(sent: &Fields) -> Result<Move> {
    let photo = sent.number(Field::Photo)?;
    let given = |name: Field| sent.each(name).next().map(Into::into);
    Ok(Move::Edit(Retelling {
        entry: sent
            .number(Field::At)?
            .ok_or_else(|| Error::usage("Say which note."))?,
        text: given(Field::Text),
        photo,
        caption: given(Field::Caption),
        hidden: Some(sent.has(Field::Hidden)),
        quarters: sent.number(Field::Quarters)?.unwrap_or(0),
        cover: photo.map(|_| sent.has(Field::Cover)),
    }))
}
