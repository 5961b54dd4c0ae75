//! Workbooks and KML: whole, damaged, and made to be too large.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::gathering::small;
use super::mutation::{edit, seeded};
use crate::app::archive::zipped;
use crate::base::text::plain;
use crate::pack::{foreign, starter};

type Parts = Vec<(String, Vec<u8>)>;
type Tab<'a> = (&'a str, &'a str);

const UNITS: Tab = (
    "Units",
    "Our armies\n\nid,name,army\nhussars,Husaria & Łuk,3",
);
const TERRAIN: Tab = ("terrain", "id,name,copies\nsteppe,Steppe,12");

fn cells(
    csv: &str,
    row: impl Fn(usize, String) -> String,
    cell: impl Fn(String, &str) -> String,
) -> String {
    let line = |(number, line): (usize, &str)| {
        let cells = line
            .split(',')
            .zip('A'..)
            .map(|(text, column)| cell(format!("{column}{number}"), &text.replace('&', "&amp;")));
        row(number, cells.collect())
    };
    (1..).zip(csv.lines()).map(line).collect()
}

fn excel_of(tabs: &[(&str, String)]) -> Parts {
    const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut parts, mut sheets, mut links) = (Vec::new(), String::new(), String::new());
    for (nth, (name, rows)) in (1..).zip(tabs) {
        sheets += &format!(r#"<sheet name="{name}" sheetId="{nth}" r:id="r{nth}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{nth}" Type="{OFFICE}/worksheet" Target="worksheets/{nth}.xml"/>"#
        );
        parts.push((
            format!("xl/worksheets/{nth}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let book = format!(
        r#"<Relationship Id="r" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    parts.extend([
        (
            "_rels/.rels".into(),
            format!("<Relationships>{book}</Relationships>"),
        ),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{OFFICE}"><sheets>{sheets}</sheets></workbook>"#),
        ),
        (
            "xl/_rels/workbook.xml.rels".into(),
            format!("<Relationships>{links}</Relationships>"),
        ),
    ]);
    parts
        .into_iter()
        .map(|(name, xml)| (name, xml.into_bytes()))
        .collect()
}

fn excel(tabs: &[Tab]) -> Parts {
    let cell = |at, text: &str| match text.parse::<f64>() {
        Ok(number) => format!(r#"<c r="{at}"><v>{number:.1}</v></c>"#),
        Err(_) => format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let rows = |csv| {
        cells(
            csv,
            |number, cells| format!(r#"<row r="{number}">{cells}</row>"#),
            cell,
        )
    };
    excel_of(
        &tabs
            .iter()
            .map(|(name, csv)| (*name, rows(csv)))
            .collect_vec(),
    )
}

fn libre_office_of(tabs: &[(&str, String)]) -> Parts {
    // As LibreOffice ends a tab.
    let rest = r#"<table:table-row table:number-rows-repeated="1048000">
        <table:table-cell table:number-columns-repeated="1024"/></table:table-row>"#;
    let tabs = tabs
        .iter()
        .map(|(name, rows)| {
            format!(r#"<table:table table:name="{name}">{rows}{rest}</table:table>"#)
        })
        .join("");
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet>{tabs}</office:spreadsheet></office:body>\
            </office:document-content>"
    );
    let parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ];
    parts
        .map(|(name, text)| (name.to_owned(), text.into()))
        .into()
}

fn libre_office(tabs: &[Tab]) -> Parts {
    let cell = |_, text: &str| {
        format!(
            r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        )
    };
    let rows = |csv| {
        cells(
            csv,
            |_, cells| format!("<table:table-row>{cells}</table:table-row>"),
            cell,
        )
    };
    libre_office_of(
        &tabs
            .iter()
            .map(|(name, csv)| (*name, rows(csv)))
            .collect_vec(),
    )
}

fn kml() -> String {
    let area = |name: &str, west: u8| {
        let ring = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
            .map(|(x, y)| format!("{},{},0", west + x, 50 + y))
            .join("\n ");
        format!(
            r#"<Placemark><name>{name}</name>
            <ExtendedData><Data name="duke"><value>D{west}</value></Data></ExtendedData>
            <Polygon><outerBoundaryIs>
            <LinearRing><coordinates>{ring}</coordinates></LinearRing>
            </outerBoundaryIs></Polygon>
            </Placemark>"#
        )
    };
    let pin =
        "<Placemark><name>A mill</name><Point><coordinates>1,50</coordinates></Point></Placemark>";
    let areas = [
        area("<![CDATA[Artois]]>", 1),
        area("Tour &amp; Taxis", 2),
        area("Li&#232;ge", 3),
    ]
    .concat();
    format!(
        r#"<?xml version="1.0"?><kml><Document><name>War</name><Folder>{pin}{areas}</Folder></Document></kml>"#
    )
}

#[test]
fn a_workbook_gives_what_its_csv_files_would() {
    let bare = || small().without("units.csv").without("terrain.csv");
    let expected = bare()
        .with("units.csv", UNITS.1)
        .with("terrain.csv", TERRAIN.1)
        .pack();
    for (book, [units, terrain, both]) in [
        (
            excel as fn(&[Tab]) -> Parts,
            ["units.xlsx", "Terrain.xlsx", "Deluge.xlsx"],
        ),
        (libre_office, ["units.ods", "Terrain.ods", "Deluge.ods"]),
    ] {
        let book = |tabs: &[Tab]| zipped(book(tabs)).unwrap();
        let apart = bare()
            .with(units, book(&[("Sheet1", UNITS.1), ("Sheet2", "")]))
            .with(terrain, book(&[TERRAIN]));
        assert_eq!(
            apart.remarks(&[&format!("{units}, row 3: These are the headings")]),
            expected
        );
        let behind = bare()
            .with(
                units,
                book(&[("Read me", "By Rupert"), ("Sheet2", UNITS.1)]),
            )
            .with("terrain.csv", TERRAIN.1);
        assert_eq!(
            behind.remarks(&["tab Read me is not used", "tab Sheet2, row 3"]),
            expected
        );
        let together = bare().with(both, book(&[("Ideas", "More horse"), UNITS, TERRAIN]));
        let said = [
            "tab Ideas is not used",
            "tab Units is read as",
            "tab terrain is read as",
            "tab Units, row 3",
        ];
        assert_eq!(together.remarks(&said), expected);

        assert_eq!(
            small()
                .with(units, book(&[UNITS]))
                .remarks(&["units.csv is read in its place"]),
            small().pack()
        );
        small()
            .with(units, "Not a workbook")
            .remarks(&["cannot be opened"]);
        assert!(bare().with(units, "Not a workbook").brought().is_err());
    }
}

#[test]
fn kml_and_kmz_make_the_regions_that_geojson_would() {
    let kmz = zipped([("doc.kml", kml())]).unwrap();
    for map in [
        kml().into_bytes(),
        [&b"\xef\xbb\xbf"[..], kml().as_bytes()].concat(),
        kmz.clone(),
    ] {
        let names = |property| {
            let pack =
                crate::game::read_pack(&starter::from_geojson(&map, &[], property).unwrap().files)
                    .unwrap()
                    .pack;
            pack.regions
                .into_iter()
                .map(|region| (region.name, region.neighbours.len()))
                .collect_vec()
        };
        assert_eq!(
            names(None),
            [
                ("Artois".to_owned(), 1),
                ("Tour & Taxis".to_owned(), 2),
                ("Liège".to_owned(), 1)
            ]
        );
        assert_eq!(names(Some("duke"))[0].0, "D1");
    }
    let mut files = starter::from_geojson(&kmz, &[], None).unwrap().files;
    let expected = crate::game::read_pack(&files).unwrap().pack;
    files.pop();
    let folder = super::Folder(
        files
            .into_iter()
            .map(|(name, bytes)| (&*name.leak(), bytes))
            .collect(),
    );
    assert_eq!(folder.with("map.kmz", kmz).remarks(&[]), expected);
}

#[test]
fn a_small_file_that_would_grow_past_a_limit_is_refused() {
    let far = r#"<row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    let repeated = |times: &str, text: &str| {
        format!(
            r#"<table:table-row table:number-rows-repeated="{times}"><table:table-cell office:value-type="string"
            table:number-columns-repeated="{times}"><text:p>{text}</text:p></table:table-cell></table:table-row>"#
        )
    };
    for (parts, cause) in [
        (excel(&[UNITS; 51]), "more than 50 tabs"),
        (
            excel_of(&[("units", far.to_owned())]),
            "more than 1000000 cells",
        ),
        (
            excel_of(&[("units", " ".repeat(33 << 20))]),
            "unpacks to more than 32 MiB",
        ),
        (
            libre_office_of(&[("units", repeated("9000", "a"))]),
            "more than 1000000 cells",
        ),
        (
            libre_office_of(&[("units", repeated("900", &"a".repeat(9000)))]),
            "MiB of text",
        ),
        (
            libre_office_of(&[("units", repeated("900", r#"<text:s text:c="30000"/>"#))]),
            "MiB of text",
        ),
    ] {
        let error = foreign::tabs(&zipped(parts).unwrap()).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
    for (map, cause) in [
        ("<Folder>".repeat(100_000).into_bytes(), "cut short"),
        (
            zipped([("doc.kml", " ".repeat(65 << 20))]).unwrap(),
            "unpacks to more than 64 MiB",
        ),
        (b"<kml><NetworkLink/></kml>".into(), "has no areas"),
    ] {
        assert!(
            foreign::as_geojson(&map)
                .unwrap_err()
                .message()
                .contains(cause),
            "{cause}"
        );
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_file_is_read_or_refused(
        kind in 0..3_usize,
        edits in vec((any::<Index>(), any::<Index>(), edit(), any::<bool>()), 1..4),
    ) {
        let mut parts = [excel(&[UNITS]), libre_office(&[UNITS]), vec![("doc.kml".into(), kml().into())]][kind].clone();
        let (outer, inner): (Vec<_>, Vec<_>) = edits.into_iter().partition(|edit| edit.3 && edit.1.index(4) == 0);
        inner.into_iter().for_each(|(part, at, edit, _)| edit.apply(&mut part.get_mut(&mut parts).1, at));
        let mut bytes = zipped(parts).unwrap();
        outer.into_iter().for_each(|(at, _, edit, _)| edit.apply(&mut bytes, at));
        let said = match kind {
            2 => starter::from_geojson(&bytes, &[], None).map(|made| made.remarks),
            _ => small().without("units.csv").with(["units.xlsx", "units.ods"][kind], bytes)
                .brought().map(|it| it.remarks),
        };
        let said = said.unwrap_or_else(|error| error.hints().to_vec());
        prop_assert!(kind == 2 || said.iter().all(|line| plain(line) == *line), "{said:?}");
    }
}
