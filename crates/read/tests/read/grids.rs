//! Tables within documents, and spreadsheets.

use gistmill_core::Document;

use crate::files::{pdf, zip};
use crate::harness::{content, place, read, refused};

/// Each table's rows, with bars between the cells and `#` before a header.
fn tables(document: &Document) -> Vec<String> {
    let row = |row: &gistmill_core::document::Row| {
        let cells = Vec::from_iter(row.cells.iter().map(|&cell| &document.text()[cell]));
        format!("{}{}", if row.is_header { "#" } else { "" }, cells.join("|"))
    };
    document.tables().iter().flat_map(|table| &table.rows).map(row).collect()
}

const ROWS: [[&str; 3]; 3] = [
    ["Item", "2024", "Note"],
    ["Gate", "", "The gate was mended in March."],
    ["Sand", "$13.5", "dear"],
];

fn draw(row: &str, cell: &str) -> String {
    ROWS.map(|cells| row.replace('@', &cells.map(|text| cell.replace('@', text)).concat())).concat()
}

fn xlsx(sheet: &str, more: &[(&str, &str)]) -> Vec<u8> {
    let links = r#"<Relationship Id="a" Type="x/worksheet" Target="a.xml"/><Relationship Id="s" Type="x/styles" Target="styles.xml"/>
        <Relationship Id="t" Type="x/sharedStrings" Target="strings.xml"/>"#;
    let book = r#"<sheet name="Sheet1" r:id="a"/><sheet name="Old" state="hidden" r:id="a"/>"#;
    let sheet = format!("<worksheet>{sheet}</worksheet>");
    zip(&[
        &[("xl/workbook.xml", book), ("xl/_rels/workbook.xml.rels", links), ("xl/a.xml", &sheet)],
        more,
    ]
    .concat())
}

fn ods(rows: &str) -> Vec<u8> {
    zip(&[(
        "content.xml",
        &format!("<o:body><o:spreadsheet><t:table>{rows}</t:table></o:spreadsheet></o:body>"),
    )])
}

#[test]
fn table_has_the_same_cells_and_header_in_every_format() {
    let odf = draw("<t:table-row>@</t:table-row>", "<t:table-cell><t:p>@</t:p></t:table-cell>");
    let bars = draw("|@\n", " @ |");
    let files = [
        ("a.html", format!("<table>{}</table>", draw("<tr>@", "<td>@")).into()),
        ("a.md", bars.replacen('\n', "\n|-|-|-|\n", 1).into()),
        ("a.txt", bars.clone().into()),
        ("a.rst", format!("+--+\n{}", bars.replace('\n', "\n+--+\n")).into()),
        (
            "a.rst",
            format!(".. list-table::\n\n{}", draw("   *@", "     - @\n").replace("*     -", "* -"))
                .into(),
        ),
        ("a.rtf", format!(r"{{\rtf1{}}}", draw(r"\trowd\intbl @\row", r"@\cell ")).into()),
        (
            "a.docx",
            zip(&[(
                "word/document.xml",
                &format!(
                    "<w:tbl>{}</w:tbl>",
                    draw("<w:tr>@</w:tr>", "<w:tc><w:p><w:t>@</w:t></w:p></w:tc>")
                ),
            )]),
        ),
        ("a.odt", zip(&[("content.xml", &format!("<o:body><t:table>{odf}</t:table></o:body>"))])),
        ("a.ods", ods(&odf)),
        ("a.xlsx", xlsx(&draw("<row>@</row>", r#"<c t="inlineStr"><is><t>@</t></is></c>"#), &[])),
    ];
    for (name, bytes) in files {
        let document = read(name, bytes);
        assert_eq!(
            tables(&document),
            ["#Item|2024|Note", "Gate||The gate was mended in March.", "Sand|$13.5|dear"],
            "{name}"
        );
        assert_eq!(content(&document), ["The gate was mended in March."], "{name}");
    }
}

#[test]
fn merged_cells_fill_their_columns_and_a_layout_is_no_table() {
    let merged = "<table><thead><tr><th rowspan=2>Item<th colspan=2>Quarter<tr><th>Q1<th>Q2<tbody><tr><td>Sales<td>1<td>2</table>";
    assert_eq!(
        tables(&read("a.html", merged)),
        ["#Item|Quarter|Quarter", "#Item|Q1|Q2", "Sales|1|2"]
    );
    let form = read("a.html", "<table><tr><td>Owner<td>Ann Lee<tr><td>Town<td>Wexmouth</table>");
    assert_eq!(tables(&form), ["Owner|Ann Lee", "Town|Wexmouth"]);
    let layout = read(
        "a.html",
        "<table><tr><td>It held.<td><h2>Dam</h2><p>The crews went home at dawn.</table>",
    );
    assert_eq!(
        (tables(&layout).len(), place(&layout, "crews").section.as_deref()),
        (0, Some("Dam"))
    );
}

#[test]
fn pdf_table_gives_its_cells() {
    let rows = [["Item", "2023", "2024"], ["Sand", "12", "13"], ["Salt", "7", "9"]];
    let cell = |(x, text), y| format!("BT /F 10 Tf {x} {y} Td ({text}) Tj ET\n");
    let page = rows
        .iter()
        .zip([600, 588, 576])
        .flat_map(|(row, y)| [60, 200, 300].into_iter().zip(row).map(move |it| cell(it, y)));
    assert_eq!(
        tables(&read("a.pdf", pdf(&[String::from_iter(page)], "", ""))),
        ["#Item|2023|2024", "Sand|12|13", "Salt|7|9"]
    );
}

#[test]
fn sheet_shows_what_excel_shows() {
    let styles = r#"<numFmts><numFmt numFmtId="164" formatCode="0.0%"/></numFmts><fonts><font/><font><strike/></font></fonts>
        <cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="14"/><xf fontId="1"/></cellXfs>"#;
    let sheet = r#"<cols><col min="3" max="3" hidden="1"/></cols>
        <row r="4"><c r="A4" s="1"><v>0.135</v></c><c s="2"><v>46146</v></c><c><v>7</v></c><c s="3"><v>8</v></c>
        <c><v>0.30000000000000004</v></c><c t="s"><v>0</v></c></row><row hidden="1"><c t="s"><v>0</v></c></row>"#;
    let strings = "<si><r><t>The pond is 40 m</t></r><r><rPr><vertAlign val=\"superscript\"/></rPr><t>2</t></r><r><t>.</t></r></si>";
    let document =
        read("a.xlsx", xlsx(sheet, &[("xl/styles.xml", styles), ("xl/strings.xml", strings)]));
    assert_eq!(tables(&document), ["13.5%|2026-05-04|0.3|The pond is 40 m²."]);
    assert_eq!(place(&document, "The pond").to_string(), "line 4");
}

#[test]
fn sheet_that_repeats_without_end_is_refused() {
    let cell = r#"<t:table-cell t:number-columns-repeated="16000">@</t:table-cell>"#;
    let rows = |text| {
        format!(
            r#"<t:table-row t:number-rows-repeated="1000000">{}</t:table-row>"#,
            cell.replace('@', text)
        )
    };
    refused("a.ods", ods(&rows("<t:p>x</t:p>")), "decompresses");
    refused("a.ods", ods(&rows("")), "no words");
    let strings = format!("<si><t>{}</t></si>", "a".repeat(1 << 20));
    let sheet = r#"<row><c t="s"><v>0</v></c></row>"#.repeat(20);
    refused("a.xlsx", xlsx(&sheet, &[("xl/strings.xml", &strings)]), "decompresses");
}
