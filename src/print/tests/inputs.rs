//! The names that templates are given are a promise to the clubs that write their own.

use std::collections::BTreeSet;

use serde_json::Value;

use super::*;
use crate::print::CardLayout;
use crate::print::typeset::job::REPORT;

/// Each field as `battle.forces.army`, with lists looked through.
fn fields(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| fields(item, path, found)),
        Value::Object(named) => {
            for (name, value) in named {
                let path = format!("{path}.{name}");
                fields(value, &path, found);
                found.insert(path);
            }
        }
        _ => {}
    }
}

#[test]
fn every_field_is_in_the_manual_and_keeps_its_name() {
    let war = War::in_1644("populous", FOUR, &["pre-battle=on"]).up_to_a_result();

    let war = war
        .play("umpire control wales parliament --reason Revolt; umpire card give royalist 46 --reason Kept")
        .make(&["result", "1", "royalist", "--note", "A rout.", "--photo", "table.png"]);
    let (jobs, mut found) = (Source::campaign(&war.campaign), BTreeSet::new());
    let news = [
        Document::Dispatch {
            since: 0,
            for_wall: true,
        },
        Document::Report(1),
    ];
    for document in jobs
        .everything(CardLayout::default())
        .into_iter()
        .chain(news)
    {
        let job = jobs
            .job(&document, Paper::A4, &TYPESETTER.drawings(), spell)
            .unwrap();
        fields(
            &serde_json::from_slice(&job.files[REPORT]).unwrap(),
            &job.template,
            &mut found,
        );
    }
    for path in &found {
        let name = path.rsplit('.').next().unwrap();
        assert!(
            include_str!("../../../docs/reference/templates.md").contains(&format!("`{name}`")),
            "{path}"
        );
    }
    let parts: BTreeSet<_> = found
        .iter()
        .filter_map(|path| path.rsplit_once('.'))
        .collect();
    let parts: Vec<_> = parts.into_iter().collect();
    let line = |part: &[(&str, &str)]| {
        format!(
            "{}: {}\n",
            part[0].0,
            part.iter()
                .map(|(_, name)| *name)
                .collect::<Vec<_>>()
                .join(" ")
        )
    };
    // Add to this snapshot freely, but take nothing out of it.
    insta::assert_snapshot!(
        parts
            .chunk_by(|a, b| a.0 == b.0)
            .map(line)
            .collect::<String>()
    );
}
