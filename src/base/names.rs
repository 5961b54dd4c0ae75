//! Forgiving names: any case, spacing or accents, an alias, or the first few letters.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::text::{excerpt, list};
use super::{Error, Id, Result};

/// What is left of a name when case, accents, spaces and punctuation are ignored. Two that differ in it are two names.
pub fn fold(name: &str) -> String {
    let folded: String = letters(name).filter(|&c| is_of_a_word(c)).collect();
    // A name that is all symbols must still differ from other such names.
    if folded.is_empty() {
        name.trim().to_owned()
    } else {
        folded
    }
}

/// A name as a keyboard without its letters would give it. It finds a name, but does not make two names one.
pub fn loosely(name: &str) -> String {
    let mut plain = String::new();
    for letter in fold(name).chars().filter(|&c| !is_combining_mark(c)) {
        match PLAIN_LETTERS.iter().find(|(own, _)| *own == letter) {
            Some((_, typed)) => plain.push_str(typed),
            None => plain.push(letter),
        }
    }
    plain
}

/// Those that Unicode does not take for a letter with an accent.
const PLAIN_LETTERS: [(char, &str); 13] = [
    ('ł', "l"),
    ('ø', "o"),
    ('đ', "d"),
    ('ð', "d"),
    ('ħ', "h"),
    ('ı', "i"),
    ('ŧ', "t"),
    ('ŋ', "n"),
    ('ß', "ss"),
    ('æ', "ae"),
    ('œ', "oe"),
    ('þ', "th"),
    ('ς', "σ"),
];

pub fn is_of_a_word(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c)
}

/// Whether one name could be short for the other, or a slip in typing it.
pub fn are_alike(one: &str, other: &str) -> bool {
    let is_part = |part: &str, whole: &str| {
        let words = whole.split_whitespace().chain([whole]);
        words.map(fold).any(|word| word.starts_with(&fold(part)))
    };
    is_part(one, other)
        || is_part(other, one)
        || strsim::normalized_damerau_levenshtein(&fold(one), &fold(other)) > 0.7
}

/// A name as an id or a file name: lower-case words joined by hyphens. It may come out empty.
pub fn slug(name: &str) -> String {
    let letters: String = letters(name).filter(|c| !matches!(c, '\'' | '’')).collect();
    let words = letters.split(|c| !is_of_a_word(c));
    words
        .filter(|word| word.starts_with(char::is_alphanumeric))
        .join("-")
        .nfc()
        .collect()
}

/// A player's id has no marks of any kind. Checking a ledger makes each id again, so this cannot change.
pub fn player_id(name: &str) -> String {
    slug(
        &name
            .nfkd()
            .filter(|&c| !is_combining_mark(c))
            .collect::<String>(),
    )
}

pub const FILE_NAME_BYTES: usize = 120;

/// A user's name for something as one part of a path, legal on Windows, macOS and Linux alike.
pub fn file_name(name: &str) -> String {
    let fits = |c: char| is_of_a_word(c) || " -_.,'()&+".contains(c);
    let kept: String = name
        .chars()
        .map(|c| if fits(c) { c } else { '-' })
        .collect();
    let kept = kept[..kept.floor_char_boundary(FILE_NAME_BYTES)].trim_matches(['.', ' ', '-']);
    let stem = kept
        .split('.')
        .next()
        .unwrap_or(kept)
        .trim_end()
        .to_ascii_lowercase();
    let device = matches!(
        stem.trim_end_matches(|c: char| c.is_ascii_digit()),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt"
    );
    match (kept, device) {
        ("", _) => "campaign".to_owned(),
        (_, true) => format!("campaign-{kept}"),
        _ => kept.to_owned(),
    }
}

/// The same, with a number after it if it is taken.
pub fn unused_file_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = file_name(wanted);
    let numbered = (2..).map(|nth| format!("{stem} ({nth})"));
    let mut names = [stem.clone()].into_iter().chain(numbered);
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.nfkd()
        .filter(|&c| !is_accent(c))
        .flat_map(char::to_lowercase)
}

/// A mark that may be left off. A vowel sign of India or South-East Asia, or the voicing of a kana, is no such mark.
fn is_accent(c: char) -> bool {
    let spells = matches!(c, '\u{900}'..='\u{1aaf}' | '\u{1b00}'..='\u{1cff}' | '\u{3099}'..='\u{309a}'
        | '\u{a800}'..='\u{abff}');
    is_combining_mark(c) && !spells
}

/// Something that can be asked for by name.
pub struct Candidate<'a, T> {
    pub value: T,
    pub id: &'a str,
    pub name: &'a str,
    pub aliases: &'a [String],
}

impl<'a, T> Candidate<'a, T> {
    pub fn new(value: T, id: &'a str, name: &'a str) -> Self {
        Candidate {
            value,
            id,
            name,
            aliases: &[],
        }
    }

    pub fn or(self, aliases: &'a [String]) -> Self {
        Candidate { aliases, ..self }
    }

    fn spellings(&self) -> impl Iterator<Item = String> {
        [self.id, self.name]
            .into_iter()
            .chain(self.aliases.iter().map(String::as_str))
            .map(fold)
    }
}

impl<'a> Candidate<'a, Id> {
    pub fn id(id: &'a Id, name: &'a str) -> Self {
        Candidate::new(id.clone(), id, name)
    }
}

/// The one thing that `typed` names. `what` is its kind, such as "region".
pub fn find<'a, T>(
    what: &str,
    typed: &str,
    known: impl IntoIterator<Item = Candidate<'a, T>>,
) -> Result<T> {
    let mut known: Vec<Candidate<T>> = known.into_iter().collect();
    let (wanted, loose) = (fold(typed), loosely(typed));
    let those = |test: &dyn Fn(&Candidate<T>) -> bool| -> Option<Vec<usize>> {
        Some((0..known.len()).filter(|&i| test(&known[i])).collect())
            .filter(|v: &Vec<_>| !v.is_empty())
    };
    let matches = those(&|k| k.id == typed)
        .or_else(|| those(&|k| k.spellings().any(|s| s == wanted)))
        .or_else(|| those(&|k| !wanted.is_empty() && k.spellings().any(|s| s.starts_with(&wanted))))
        .or_else(|| those(&|k| k.spellings().any(|s| loosely(&s) == loose)))
        .or_else(|| {
            those(&|k| !loose.is_empty() && k.spellings().any(|s| loosely(&s).starts_with(&loose)))
        })
        // As it is shown, with its number.
        .or_else(|| those(&|k| fold(&label(k)) == wanted));
    let typed = excerpt(typed);
    match matches.as_deref() {
        Some(&[only]) => Ok(known.swap_remove(only).value),
        Some(several) => {
            let names = list(several.iter().map(|&i| label(&known[i])), "or");
            Err(Error::refused(format!("\"{typed}\" could be {names}."))
                .hint("Give more of the name."))
        }
        None => {
            let mut error = Error::refused(format!("There is no {what} called \"{typed}\"."));
            if let Some(near) = nearest(&wanted, &known) {
                error = error.hint(format!("Did you mean {}?", label(near)));
            }
            Err(match known.len() {
                0 => error.hint("There are none here."),
                1..=60 => error.hint(format!(
                    "Choose from: {}.",
                    list(known.iter().map(label), "or")
                )),
                _ => error,
            })
        }
    }
}

/// One of a fixed list of words, such as a season.
pub fn word<T: Copy>(what: &str, typed: &str, all: &[T], id: fn(T) -> &'static str) -> Result<T> {
    find(
        what,
        typed,
        all.iter()
            .map(|&value| Candidate::new(value, id(value), id(value))),
    )
}

/// A card goes by its number as well as its title.
fn label<T>(known: &Candidate<T>) -> String {
    let numbered = known.id != known.name && known.id.starts_with(|c: char| c.is_ascii_digit());
    if numbered {
        format!("{} {}", known.id, known.name)
    } else {
        known.name.to_owned()
    }
}

fn nearest<'k, 'a, T>(wanted: &str, known: &'k [Candidate<'a, T>]) -> Option<&'k Candidate<'a, T>> {
    let wanted = excerpt(wanted);
    let likeness = |k: &Candidate<T>| {
        k.spellings()
            .map(|s| strsim::normalized_damerau_levenshtein(&s, &wanted))
            .fold(0.0, f64::max)
    };
    let (best, score) = known
        .iter()
        .map(|k| (k, likeness(k)))
        .max_by(|a, b| a.1.total_cmp(&b.1))?;
    (score > 0.55).then_some(best)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn region(typed: &str) -> Result<&'static str> {
        let london = ["London".to_owned()];
        let known = [
            Candidate::new("tv", "thames-valley", "Thames Valley").or(&london),
            Candidate::new("sw", "south-west", "South West"),
            Candidate::new("se", "south-east", "South East"),
        ];
        find("region", typed, known)
    }

    #[test]
    fn case_spacing_aliases_and_prefixes_match() {
        for typed in ["THAMES  valley", "thamesvalley", "london", "Lon", "th"] {
            assert_eq!(region(typed), Ok("tv"), "{typed}");
        }
    }

    #[test]
    fn an_ambiguous_prefix_lists_its_matches() {
        assert_eq!(
            region("south").unwrap_err().message(),
            "\"south\" could be South West or South East."
        );
    }

    #[test]
    fn a_near_miss_gets_a_suggestion() {
        assert_eq!(
            region("tames valey").unwrap_err().hints()[0],
            "Did you mean Thames Valley?"
        );
        assert!(region("").is_err());
    }

    #[test]
    fn a_mark_that_spells_keeps_names_apart_and_one_that_adorns_does_not() {
        for [one, other] in [
            ["ガス", "カス"],
            ["बल", "बिल"],
            ["ป่า", "ปา"],
            ["Møller", "Moller"],
        ] {
            assert_ne!(fold(one), fold(other));
            assert_ne!(slug(one), slug(other));
            let known = || [one, other].map(|name| Candidate::new(name, "", name));
            assert_eq!(
                [one, other].map(|typed| find("name", typed, known()).unwrap()),
                [one, other]
            );
        }
        for [one, other] in [
            ["Condé", "conde"],
            ["Ἀθῆναι", "αθηναι"],
            ["שָׁלוֹם", "שלום"],
            ["مُحَمَّد", "محمد"],
        ] {
            assert_eq!(fold(one), fold(other));
        }
        assert_eq!([player_id("ガス"), player_id("Żółć")], ["カス", "zołc"]);
    }

    #[test]
    fn plain_letters_find_stroked_and_joined_ones() {
        let names = [
            "Wrocław",
            "Gießen",
            "Næstved",
            "Helsingør",
            "Đakovo",
            "Þórsmörk",
            "Diyarbakır",
            "Vandœuvre",
        ];
        let typed = [
            "wroclaw",
            "GIESSEN",
            "naest",
            "Helsingor",
            "dakovo",
            "thorsmork",
            "DIYARBAKIR",
            "vandoeuvre",
        ];
        let known = || names.map(|name| Candidate::new(name, "", name));
        assert_eq!(
            typed.map(|typed| find("region", typed, known()).unwrap()),
            names
        );
    }

    #[test]
    fn a_slug_is_safe_as_a_file_name() {
        assert_eq!(slug("../Prince Rupert's Côte"), "prince-ruperts-cote");
    }
}
