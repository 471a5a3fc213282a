//! Struck, hidden, raised and lowered text, the Symbol font and equations, in every format that has them.

use crate::files::{pdf, zip};
use crate::harness::{content, read};

/// One sentence in runs, each with how it is set.
const RUNS: [(&str, &str); 13] = [
    ("", "We may "),
    ("struck", "not "),
    ("", "add 10"),
    ("raised", "2"),
    ("raised", ".5"),
    ("", " m"),
    ("raised", "3"),
    ("", " of CO"),
    ("lowered", "2"),
    ("hidden", " (check this)"),
    ("", " and 5 "),
    ("symbol", "m"),
    ("", "g of salt."),
];
const SEEN: &str = "We may add 10^2.5 m³ of CO₂ and 5 µg of salt.";

/// The runs, each in the template for its look: struck, raised, lowered, hidden, Symbol, and then plain.
fn set(templates: [&str; 6]) -> String {
    let template = |look| {
        ["struck", "raised", "lowered", "hidden", "symbol", ""].iter().position(|it| *it == look)
    };
    RUNS.map(|(look, text)| templates[template(look).unwrap()].replace('@', text)).concat()
}

fn docx(body: &str, styles: &str) -> Vec<u8> {
    zip(&[("word/document.xml", &format!("<w:body>{body}</w:body>")), ("word/styles.xml", styles)])
}

fn pptx(slide: &str) -> Vec<u8> {
    zip(&[
        ("ppt/presentation.xml", r#"<p:sldId r:id="a"/>"#),
        (
            "ppt/_rels/presentation.xml.rels",
            r#"<Relationship Id="a" Type="x/slide" Target="s.xml"/>"#,
        ),
        ("ppt/s.xml", &format!("<p:sp><a:p>{slide}</a:p></p:sp>")),
    ])
}

#[test]
fn one_sentence_reads_the_same_however_its_looks_are_stored() {
    const WORD: [&str; 6] = [
        "<w:dstrike/>",
        r#"<w:vertAlign w:val="superscript"/>"#,
        r#"<w:vertAlign w:val="subscript"/>"#,
        "<w:vanish/>",
        r#"<w:rFonts w:ascii="Symbol"/>"#,
        "",
    ];
    const CSS: [&str; 6] = [
        "text-decoration: underline line-through",
        "vertical-align:super",
        "VERTICAL-ALIGN: sub",
        "position:absolute;left:-9999px",
        "font-family:'Symbol', serif",
        "color:red",
    ];
    const ODF: [&str; 6] = [
        r#"s:text-line-through-style="solid""#,
        r#"s:text-position="33% 58%""#,
        r#"s:text-position="sub 58%""#,
        r#"t:display="none""#,
        r#"s:font-name="Symbol1""#,
        "",
    ];
    let each = |parts: [&str; 6], template: &str| {
        set(parts.map(|part| template.replace('%', part)).each_ref().map(String::as_str))
    };
    let names = ["a", "b", "c", "d", "e", "f"];
    let sheet = |parts: [&str; 6], template: &str| {
        String::from_iter(
            parts
                .iter()
                .zip(names)
                .map(|(part, name)| template.replace('#', name).replace('%', part)),
        )
    };
    let direct = format!("<w:p>{}</w:p>", each(WORD, "<w:r><w:rPr>%</w:rPr><w:t>@</w:t></w:r>"));
    let styled = format!(
        "<w:p>{}</w:p>",
        each(names, r#"<w:r><w:rPr><w:rStyle w:val="%2"/></w:rPr><w:t>@</w:t></w:r>"#)
    );
    let inherited = r##"<w:style w:styleId="#"><w:rPr>%</w:rPr></w:style><w:style w:styleId="#2"><w:basedOn w:val="#"/></w:style>"##;
    let odf = sheet(ODF, r##"<s:style s:name="#"><s:text-properties %/></s:style>"##);
    let odf_runs = each(names, r#"<t:span t:style-name="%">@</t:span>"#);
    let odf = |body: &str| {
        zip(&[("content.xml", &format!("{odf}<o:body>{}</o:body>", body.replace('@', &odf_runs)))])
    };
    let inline = each(CSS, r#"<span style="%">@</span>"#);
    let by_class = format!(
        "<style>{}</style><p>{}",
        sheet(CSS, "/* x */ p span.#{%}"),
        each(names, "<span class=%>@</span>")
    );
    let slide = [
        r#"strike="dblStrike">"#,
        r#"baseline="30000">"#,
        r#"baseline="-25000">"#,
        "><a:noFill/>",
        r#"><a:latin typeface="Symbol"/>"#,
        ">",
    ];
    let files = [
        ("a.docx", docx(&direct, "")),
        ("a.docx", docx(&styled, &sheet(WORD, inherited))),
        ("a.docx", docx(&format!("<w:tbl><w:tr><w:tc><w:p><w:t>Salt</w:t></w:p></w:tc><w:tc>{direct}</w:tc></w:tr></w:tbl>"), "")),
        ("a.pptx", pptx(&each(slide, "<a:r><a:rPr %</a:rPr><a:t>@</a:t></a:r>"))),
        ("a.odt", odf("<t:p>@</t:p>")),
        ("a.odp", odf("<d:page><d:frame><t:p>@</t:p></d:frame></d:page>")),
        ("a.ods", odf("<o:spreadsheet><t:table><t:table-row><t:table-cell><t:p>@</t:p></t:table-cell></t:table-row></t:table></o:spreadsheet>")),
        ("a.rtf", format!(r"{{\rtf1{{\fonttbl{{\f0 Arial;}}{{\f1\fcharset2 Symbol;}}}}{}\par}}", each([r"\strike ", r"\super ", r"\sub ", r"\v ", r"\f1 ", ""], "{%@}")).into()),
        ("a.html", format!("<p>{inline}").into()),
        ("a.html", format!("<nav>Home</nav>{by_class}").into()),
        ("a.html", by_class.into()),
        ("a.md", inline.clone().into()),
        ("a.eml", format!("Content-Type: multipart/alternative; boundary=b\n\n--b\n\n{}\n--b\nContent-Type: text/html\n\n{inline}\n--b--\n", set(["@"; 6])).into()),
    ];
    for (index, (name, bytes)) in files.into_iter().enumerate() {
        assert_eq!(content(&read(name, bytes)), [SEEN], "{index}: {name}");
    }
}

#[test]
fn equations_keep_their_value() {
    let (n, i) = (|text: &str| format!("<mn>{text}</mn>"), |text: &str| format!("<mi>{text}</mi>"));
    let r = |text: &str| format!("<m:r><m:t>{text}</m:t></m:r>");
    let sum = format!("<mrow>{}<mo>+</mo>{}</mrow>", i("a"), n("1"));
    let equations = [
        (
            format!("{}<mfrac>{}{}</mfrac>", n("2"), n("3"), n("4")),
            format!("{}<m:f><m:num>{}</m:num><m:den>{}</m:den></m:f>", r("2"), r("3"), r("4")),
            "2 3/4",
        ),
        (
            format!("<mfrac>{sum}{}</mfrac>{}", n("2"), i("x")),
            format!("<m:f><m:num>{}</m:num><m:den>{}</m:den></m:f>{}", r("a+1"), r("2"), r("x")),
            "(a+1)/2 x",
        ),
        (
            format!("<msup>{}{}</msup>", n("10"), n("−3")),
            format!("<m:sSup><m:e>{}</m:e><m:sup>{}</m:sup></m:sSup>", r("10"), r("-3")),
            "10⁻³",
        ),
        (
            format!("<msubsup>{}{}{sum}</msubsup>", i("x"), n("0")),
            format!(
                "<m:sSubSup><m:e>{}</m:e><m:sub>{}</m:sub><m:sup>{}</m:sup></m:sSubSup>",
                r("x"),
                r("0"),
                r("a+1")
            ),
            "x₀^(a+1)",
        ),
        (
            format!("<mroot>{sum}{}</mroot>", n("3")),
            format!("<m:rad><m:deg>{}</m:deg><m:e>{}</m:e></m:rad>", r("3"), r("a+1")),
            "∛(a+1)",
        ),
    ];
    for (mathml, omml, linear) in equations {
        let math = format!(
            "<math><semantics><mrow>{mathml}</mrow><annotation>source</annotation></semantics></math>"
        );
        let rtf = omml
            .replace("<m:t>", "")
            .replace("</m:t>", "")
            .split('<')
            .skip(1)
            .map(|tag| match tag.strip_prefix("m:") {
                Some(open) => format!(r"{{\m{}", open.replace('>', " ")),
                None => "}".into(),
            })
            .collect::<String>();
        let files = [
            ("a.html", format!("<p>It is {math} now.").into()),
            (
                "a.html",
                format!(
                    "<p>It is <span class=katex>{math}<span aria-hidden=true>234</span></span> now."
                )
                .into(),
            ),
            (
                "a.docx",
                docx(
                    &format!(
                        "<w:p><w:t>It is </w:t><m:oMath>{omml}</m:oMath><w:t> now.</w:t></w:p>"
                    ),
                    "",
                ),
            ),
            (
                "a.pptx",
                pptx(&format!(
                    "<a:r><a:t>It is </a:t></a:r><a14:m><m:oMath>{omml}</m:oMath></a14:m><a:r><a:t> now.</a:t></a:r>"
                )),
            ),
            (
                "a.rtf",
                format!(r"{{\rtf1 It is {{\mmath{{\*\moMath {rtf}}}{{\mmathPict x}}}} now.}}")
                    .into(),
            ),
            (
                "a.odt",
                zip(&[
                    (
                        "content.xml",
                        r#"<o:body><t:p>It is <d:frame><d:object x:href="./Object 1"/></d:frame> now.</t:p></o:body>"#,
                    ),
                    ("Object 1/content.xml", &math),
                ]),
            ),
        ];
        for (name, bytes) in files {
            assert_eq!(content(&read(name, bytes)), [format!("It is {linear} now.")], "{name}");
        }
    }
}

#[test]
fn equation_that_cannot_be_read_leaves_a_mark_and_a_warning() {
    let body = r#"<w:p><w:t>We pay </w:t><w:object><o:OLEObject ProgID="Equation.DSMT4"/></w:object><w:t> of it.</w:t></w:p>"#;
    let document = read("a.docx", docx(body, ""));
    assert_eq!(
        (content(&document), document.warnings.len()),
        (vec!["We pay [equation] of it.".into()], 1)
    );
}

#[test]
fn word_symbols_and_form_fields_show_their_values() {
    let field = |data: &str, instruction: &str| {
        format!(
            r#"<w:fldChar w:fldCharType="begin"><w:ffData>{data}</w:ffData></w:fldChar><w:instrText>{instruction}</w:instrText><w:fldChar w:fldCharType="end"/>"#
        )
    };
    let list = r#"<w:ddList><w:result w:val="1"/><w:listEntry w:val="low"/><w:listEntry w:val="high"/></w:ddList>"#;
    let body = format!(
        r#"<w:p>{}<w:t>The risk is </w:t>{}<w:t> at </w:t><w:sym w:font="Symbol" w:char="F0A3"/><w:t>4 </w:t>{}<w:t>C.</w:t>
        <w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:t>Choose an item.</w:t></w:sdt></w:p>"#,
        field(r#"<w:checkBox><w:default w:val="0"/></w:checkBox>"#, "FORMCHECKBOX"),
        field(list, "FORMDROPDOWN"),
        field("", r#"SYMBOL 176 \f "Symbol""#),
    );
    let rtf = r#"{\rtf1{\field{\*\fldinst FORMCHECKBOX{\*\formfield{\fftype1\ffres25\ffdefres0}}}{\fldrslt}}The risk is
 {\field{\*\fldinst FORMDROPDOWN{\*\formfield{\fftype2\ffres1{\*\ffl low}{\*\ffl high}}}}{\fldrslt}} at \u8804?4
 {\field{\*\fldinst SYMBOL 176 \\f "Symbol"}{\fldrslt}}C.}"#;
    for document in [read("a.docx", docx(&body, "")), read("a.rtf", rtf)] {
        assert_eq!(content(&document), ["[ ] The risk is high at ≤4 °C."]);
    }
}

#[test]
fn pdf_keeps_exponents_indices_and_fractions() {
    let page = "BT /F 10 Tf 60 700 Td (We add 10) Tj /F 7 Tf 4 Ts (-2) Tj /F 10 Tf 0 Ts ( of CO) Tj /F 7 Tf -2 Ts (2) Tj /F 10 Tf 0 Ts ( in) Tj ET
        BT /F 7 Tf 188 704.5 Td (1) Tj 0 -8 Td (3) Tj ET 0.4 w 187.5 702.5 m 192.7 702.5 l S
        BT /F 10 Tf 199 700 Td (of the tanks.) Tj ET";
    assert_eq!(
        content(&read("a.pdf", pdf(&[page], "", ""))),
        ["We add 10⁻² of CO₂ in 1/3 of the tanks."]
    );
}
