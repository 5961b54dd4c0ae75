//! An ordinary pack of playing cards, without its kings, standing for four sets of twelve.

use itertools::Itertools;

use super::{Card, CardSet, Pack};
use crate::base::text::excerpt;
use crate::base::{Error, Id, Result};

pub const SUITS: [(CardSet, char, &str); 4] = [
    (CardSet::Parliament, '♠', "spades"),
    (CardSet::Royalist, '♥', "hearts"),
    (CardSet::Beneficial, '♦', "diamonds"),
    (CardSet::Detrimental, '♣', "clubs"),
];

/// As each is printed, and then as else it may be typed.
const RANKS: [&[&str]; 13] = [
    &["A", "ace", "1"],
    &["2", "two", "deuce"],
    &["3", "three"],
    &["4", "four"],
    &["5", "five"],
    &["6", "six"],
    &["7", "seven"],
    &["8", "eight"],
    &["9", "nine"],
    &["10", "ten", "t"],
    &["J", "jack", "knave"],
    &["Q", "queen"],
    &["K", "king"],
];
const IN_A_SUIT: usize = 12;

/// A set and a rank from 0, if the text names a playing card.
pub fn read(typed: &str) -> Option<(CardSet, usize)> {
    let mut text = typed
        .to_lowercase()
        .replace(" of ", "")
        .replace([' ', '\u{fe0f}'], "");
    for ((.., name), signs) in SUITS
        .iter()
        .zip([['♠', '♤'], ['♥', '♡'], ['♦', '♢'], ['♣', '♧']])
    {
        text = text.replace(signs, name);
    }
    let text = text.strip_prefix("the").unwrap_or(&text);
    SUITS.iter().find_map(|&(set, _, name)| {
        let ranks = [name, &name[..name.len() - 1], &name[..1]].map(|suit| text.strip_suffix(suit));
        let is = |spellings: &&[&str]| {
            spellings
                .iter()
                .any(|spelling| ranks.contains(&Some(&spelling.to_lowercase())))
        };
        Some((set, RANKS.iter().position(is)?))
    })
}

impl Pack {
    /// In order of number, with 9 before 10.
    fn suit(&self, set: CardSet) -> impl Iterator<Item = &Card> {
        let number = |card: &&Card| {
            let digits = card.number.split(|c: char| !c.is_ascii_digit()).next();
            (
                digits.and_then(|digits| digits.parse::<u64>().ok()),
                card.number.clone(),
            )
        };
        self.cards
            .iter()
            .filter(|card| card.set == set && !card.later)
            .sorted_by_key(number)
    }

    pub fn fits_playing_cards(&self) -> bool {
        SUITS
            .iter()
            .all(|suit| self.suit(suit.0).count() == IN_A_SUIT)
    }

    /// "Q♥".
    pub fn playing_card(&self, card: &Card) -> Option<String> {
        let rank = self
            .suit(card.set)
            .take(IN_A_SUIT)
            .position(|other| other.number == card.number)?;
        let (_, sign, _) = SUITS.iter().find(|suit| suit.0 == card.set)?;
        Some(format!("{}{sign}", RANKS[rank][0]))
    }

    /// None if the text names no playing card.
    pub fn find_playing_card(&self, typed: &str) -> Option<Result<Id>> {
        let (set, rank) = read(typed)?;
        let card = self
            .suit(set)
            .take(IN_A_SUIT)
            .nth(rank)
            .map(|card| card.number.clone());
        Some(card.ok_or_else(|| {
            Error::refused(format!(
                "\"{}\" is not in this deck, which runs from ace to queen.",
                excerpt(typed)
            ))
            .hint("Take the kings out, and draw another.")
        }))
    }
}
