//! Tallies and tables, which any game may keep. No rule of Muster's reads either.

use itertools::Itertools;

use crate::base::{Error, Hint, Result, limits, text};
use crate::dice::{RollPurpose, StepName};
use crate::game::model::{
    Event, Operation, Quantity, TableRoll, TableRolled, TallyChange, TallyChanged, Transaction,
};

pub fn change(tx: &mut Transaction, change: &TallyChange) -> Result<()> {
    let TallyChange {
        name,
        owner,
        amount,
        why,
        ..
    } = change;
    text::check("The tally's name", name, limits::NAME_CHARS)?;
    why.iter()
        .try_for_each(|why| text::check("The reason", why, limits::CAPTION_CHARS))?;
    let state = tx.state();
    let name = state
        .tallies
        .called(name)
        .cloned()
        .unwrap_or_else(|| name.split_whitespace().join(" ").into());
    let before = state.tallies.value(&name, owner).unwrap_or(0);
    // An undone roll waits for the same side.
    let purpose = RollPurpose {
        side: state.side_of(owner),
        ..RollPurpose::new(StepName::Tally)
    };
    let number = match &amount.quantity {
        Quantity::Number(_) if tx.dice_in_hand().is_some() => {
            return Err(Error::refused(Hint::TakesNoDice));
        }
        Quantity::Number(number) => *number,
        Quantity::Dice(dice) => dice
            .check()
            .and_then(|()| dice.total(|sides| tx.die(purpose, sides)))?,
    };
    tx.nothing_left_over(purpose)?;
    let value = match amount.operation {
        Operation::Add => before.saturating_add(number),
        Operation::Take => before.saturating_sub(number),
        Operation::Set => number,
    };
    let most = limits::TALLY_VALUE;
    if [number, value]
        .iter()
        .any(|figure| !(-most..=most).contains(figure))
    {
        let error = Error::refused(format!(
            "That is too much: a tally runs from -{most} to {most}."
        ));
        return Err(error.hint("Check the amount, or count in thousands."));
    }
    tx.record(Event::TallyChanged(Box::new(TallyChanged {
        name,
        owner: owner.clone(),
        operation: amount.operation,
        number,
        roll: amount.dice().cloned(),
        value,
        why: why.clone(),
    })))
}

pub fn roll_on_table(tx: &mut Transaction, asked: &TableRoll) -> Result<()> {
    let &TableRoll {
        modifier, battle, ..
    } = asked;
    let most = limits::TABLE_MODIFIER;
    if !(-most..=most).contains(&modifier) {
        return Err(
            Error::refused(format!("A modifier runs from -{most} to {most}."))
                .hint("Check the number."),
        );
    }
    asked
        .purpose
        .iter()
        .try_for_each(|it| text::check("What the roll is for", it, limits::CAPTION_CHARS))?;
    let pack = tx.state().pack.clone();
    let (table, purpose) = (
        pack.find_table(&asked.table)?,
        RollPurpose {
            battle,
            ..RollPurpose::new(StepName::Table)
        },
    );
    let total = modifier + table.dice.total(|sides| tx.die(purpose, sides))?;
    tx.nothing_left_over(purpose)?;
    tx.record(Event::TableRolled(Box::new(TableRolled {
        table: table.name.clone(),
        roll: table.dice.clone(),
        modifier,
        total,
        text: table.row_for(total).text.as_str().into(),
        purpose: asked.purpose.clone(),
        battle,
    })))
}
