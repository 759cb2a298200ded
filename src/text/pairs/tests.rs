use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const PLAIN: TableLayout = TableLayout { columns: None, header: false, separator: None };
const HEADED: TableLayout = TableLayout { header: true, ..PLAIN };
const PAIRS: [(&str, &str); 3] =
    [("Ja, gern.", "Yes, gladly."), ("\"Hallo\"", "\"Hello\""), ("Tschüss", "Bye")];

fn file(name: &str, bytes: &[u8]) -> Result<Text, TextFault> {
    Text::read(name.into(), std::io::Cursor::new(bytes.to_vec()))
}

fn read_files(
    files: Vec<Result<Text, TextFault>>,
    layout: TableLayout,
) -> Result<Corpus, TextFault> {
    super::read(&files.into_iter().collect::<Result<Vec<_>, _>>()?, layout)
}

fn read(bytes: &[u8], layout: TableLayout) -> Result<Corpus, TextFault> {
    read_files(vec![file("table", bytes)], layout).map_err(|error| match error {
        TextFault::InFile { cause, .. } => *cause,
        other => other,
    })
}

fn sides(corpus: &Corpus) -> Vec<(&str, &str)> {
    corpus.pairs.iter().map(|pair| (&*pair.source, &*pair.target)).collect()
}

fn assert_reads(text: &str, layout: TableLayout) -> Corpus {
    let corpus = read(text.as_bytes(), layout).unwrap();
    assert_eq!(sides(&corpus), PAIRS, "{text:?}");
    corpus
}

fn assert_animals(text: &str, layout: TableLayout) -> Corpus {
    let corpus = read(text.as_bytes(), layout).unwrap();
    assert_eq!(sides(&corpus), [("Hund", "dog"), ("Katze", "cat"), ("Maus", "mouse")], "{text:?}");
    corpus
}

#[test]
fn every_usual_way_to_save_a_table_gives_the_same_pairs() {
    for text in [
        "Ja, gern.\tYes, gladly.\n\"Hallo\"\t\"Hello\"\nTschüss\tBye",
        "\u{feff}Ja, gern.\tYes, gladly.\r\n\r\n\t\r\n\"Hallo\" \t \"Hello\"\r\nTschüss\tBye\t\r\n",
        "\"Ja, gern.\",\"Yes, gladly.\"\n\"\"\"Hallo\"\"\",\"\"\"Hello\"\"\"\n,\nTschüss,Bye\n",
        "Ja, gern.;Yes, gladly.\n\"\"\"Hallo\"\"\";\"\"\"Hello\"\"\"\nTschüss;Bye\n",
        "Ja, gern.\tYes, gladly.\r\"Hallo\"\t\"Hello\"\rTschüss\tBye\r",
        "\"Ja, gern.\", \"Yes, gladly.\"\n \"\"\"Hallo\"\"\" , \"\"\"Hello\"\"\"\nTschüss, Bye",
    ] {
        assert!(assert_reads(text, PLAIN).remarks.is_empty());
    }
}

#[test]
fn a_title_is_skipped_and_a_header_is_dropped_on_request() {
    let text =
        "\nMy list\t\nMine\tYours\nJa, gern.\tYes, gladly.\n\"Hallo\"\t\"Hello\"\n\nTschüss\tBye";
    let corpus = assert_reads(text, HEADED);
    assert_eq!(corpus.remarks, [Remark::SkippedOneSided { count: 1, line: 2 }]);
    assert_eq!(corpus.pairs[2].line, 7);
    assert_eq!(read(text.as_bytes(), PLAIN).unwrap().pairs.len(), 4);
}

#[test]
fn a_usual_header_is_found_with_or_without_a_title() {
    for (top, line) in [
        ("German, English", 1),
        ("source_text,target_text", 1),
        ("DE,English (US)", 1),
        ("德语,英语", 1),
        ("Word,Translation", 1),
        ("Animals, week 3\n\nDeutsch,Englisch", 3),
    ] {
        for layout in [PLAIN, HEADED] {
            let corpus = assert_animals(&format!("{top}\nHund,dog\nKatze,cat\nMaus,mouse"), layout);
            assert_eq!(corpus.remarks, [Remark::Header { line }]);
        }
    }
    let corpus = assert_animals("Animals\nid,de,en\n1,Hund,dog\n2,Katze,cat\n3,Maus,mouse", PLAIN);
    assert_eq!(corpus.column_labels, ["id", "de", "en"]);
}

#[test]
fn a_pair_about_a_language_is_no_header() {
    for first in ["Deutsch\tGerman", "Quelle\tsource", "es\tit", "ja\tyes", "auf Deutsch\tEnglish"]
    {
        let corpus = read(format!("{first}\nHund\tdog").as_bytes(), PLAIN).unwrap();
        assert_eq!(corpus.pairs.len(), 2, "{first}");
    }
}

#[test]
fn excels_unicode_text_is_read() {
    let text = "\u{feff}\"Ja, gern.\"\t\"Yes, gladly.\"\r\n\"\"\"Hallo\"\"\"\t\"\"\"Hello\"\"\"\r\nTschüss\tBye\r\n";
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let corpus = read(&bytes, PLAIN).unwrap();
    assert_eq!((sides(&corpus), &*corpus.remarks), (PAIRS.to_vec(), &[][..]));
}

#[test]
fn a_spreadsheets_quotes_between_tabs_are_removed() {
    for (text, first) in [
        ("\"Ja, gern.\"\tYes\nHund\tdog", "Ja, gern."),
        ("\"Ja\tgern\"\tYes, gladly\nHund\tdog", "Ja\tgern"),
        ("\"Ja; gern.\"\tYes, gladly\nHund\tdog", "Ja; gern."),
        ("\"Sag \"\"ja\"\"\"\tYes, gladly\nHund\tdog", "Sag \"ja\""),
        ("\"Zwei\nZeilen\"\tYes, gladly\nHund\tdog", "Zwei\nZeilen"),
        ("\"Ja\"\t\"Yes\"\t1\n\"Hund\"\t\"dog\"\t2", "Ja"),
    ] {
        let corpus = read(text.as_bytes(), PLAIN).unwrap();
        assert_eq!((sides(&corpus)[0].0, sides(&corpus)[1]), (first, ("Hund", "dog")));
    }
}

#[test]
fn the_sentences_own_quotes_between_tabs_stay() {
    for (text, remarks) in [
        ("\"Ja, gern.\"\tYes, gladly.\nHund\tdog", vec![]),
        ("\"Hallo!\" - \"Hi!\"\t\"Hello!\" \"Hi!\"\nHund\tdog", vec![]),
        ("\"Ja\tYes\"\nHund\tdog", vec![]),
        ("Ja\t\"Yes\nNein\tno\"", vec![]),
        ("Er\tHe said \"no\"\n\"Wo?\"\"Da.\"\tHere", vec![Remark::SpreadsheetQuotes { line: 2 }]),
    ] {
        let corpus = read(text.as_bytes(), PLAIN).unwrap();
        assert_eq!(
            sides(&corpus),
            Vec::from_iter(text.lines().flat_map(|row| row.split_once('\t')))
        );
        assert_eq!(corpus.remarks, remarks);
    }
}

#[test]
fn ankis_settings_say_how_a_deck_is_read() {
    let deck = "#separator:tab\n#html:false\n#tags column:3\nJa, gern.\tYes, gladly.\t\n\"#1\"\tNo, one.\t\n";
    let corpus = read(deck.as_bytes(), PLAIN).unwrap();
    assert_eq!(sides(&corpus), [("Ja, gern.", "Yes, gladly."), ("#1", "No, one.")]);
    for text in [
        "#separator:Pipe\n#columns:A|B\nHund|dog\nKatze|cat\nMaus|mouse",
        "#separator:;\n#deck:Pets, small\nHund;dog\nKatze;cat\nMaus;mouse",
        "#guid column:1\n#deck column:2\nxY\tPets\tHund\tdog\nzQ\tPets\tKatze\tcat\nk!\tWild\tMaus\tmouse",
    ] {
        assert_eq!(assert_animals(text, PLAIN).remarks, []);
    }
}

#[test]
fn rows_after_the_sample_are_read_and_checked_too() {
    let rows = "Hund,dog\n".repeat(SAMPLE);
    let corpus = read(format!("{rows}\nKatze,cat").as_bytes(), PLAIN).unwrap();
    assert_eq!((corpus.pairs.len(), corpus.pairs[SAMPLE].line), (SAMPLE + 1, SAMPLE + 2));
    let open = read(format!("{rows}\"Katze,cat").as_bytes(), PLAIN);
    assert_eq!(open.unwrap_err(), TextFault::OpenQuote { line: SAMPLE + 1 });
}

#[test]
fn columns_can_be_chosen() {
    let text = "Yes, gladly.\tJa, gern.\tCC\n\"Hello\"\t\"Hallo\"\tCC\nBye\tTschüss\tCC";
    assert_reads(text, TableLayout { columns: Some((1, 0)), ..PLAIN });
}

#[test]
fn an_unquoted_comma_is_not_taken_for_the_end_of_a_sentence() {
    let corpus = read(b"Hund,dog\nJa, gern,Yes\nKatze,cat", PLAIN).unwrap();
    assert_eq!(corpus.pairs.len(), 2);
    assert_eq!(corpus.remarks, [Remark::SkippedExtraFields { count: 1, line: 2 }]);
}

#[test]
fn a_column_of_notes_loses_no_row() {
    for (text, layout) in [
        ("Hund,dog,\nKatze,cat,check this\nMaus,mouse,", PLAIN),
        ("a,b,notes\nHund,dog,\nKatze,cat,check this\nMaus,mouse,", HEADED),
        ("a,b,notes\nHund,dog\nKatze,cat\nMaus,mouse,check this\n,,\n", HEADED),
        ("a;b;notes\nHund;dog;\nKatze;cat;\"one\ntwo\nthree\nfour\"\nMaus;mouse;", HEADED),
    ] {
        assert_eq!(assert_animals(text, layout).remarks, []);
    }
}

#[test]
fn empty_columns_before_the_table_change_nothing() {
    let corpus = assert_animals("Animals,,\n,Hund,dog\n,Katze,cat\n,Maus,mouse", PLAIN);
    assert_eq!(corpus.columns, (1, 2));
}

#[test]
fn a_column_that_numbers_the_rows_is_passed_over() {
    for (text, layout, columns) in [
        ("1,Hund,dog\n2,Katze,cat\n3,Maus,mouse", PLAIN, (1, 2)),
        (",a,b\n0,Hund,dog\n1,Katze,cat\n2,Maus,mouse", HEADED, (1, 2)),
        ("#;a;b\n1.;Hund;dog\n2.;Katze;cat\n3.;Maus;mouse", HEADED, (1, 2)),
        ("77\tHund\t9\tdog\n12\tKatze\t4\tcat\n12\tMaus\t5\tmouse", PLAIN, (1, 3)),
        ("s1\tdeu\tHund\tdog\ns2\tdeu\tKatze\tcat\ns3\tdeu\tMaus\tmouse", PLAIN, (2, 3)),
    ] {
        let corpus = assert_animals(text, layout);
        let (source_column, target_column) = (columns.0 + 1, columns.1 + 1);
        assert_eq!(corpus.columns, columns);
        assert_eq!(corpus.remarks, [Remark::NumberingColumn { source_column, target_column }]);
    }
}

#[test]
fn numbers_are_sources_where_they_are_chosen_or_nothing_else_can_be() {
    for (text, columns) in [
        ("1\tone\n2\ttwo\n3\tthree", None),
        ("1,one,\n2,two,even\n3,three,\n4,four,", None),
        ("1,one,\n2,two,even\n3,three,", None),
        ("1\tone\tCC-BY\n2\ttwo\tCC-BY\n3\tthree\tCC-BY", None),
        ("1\tone\teins\n2\ttwo\tzwei", Some((0, 1))),
    ] {
        let corpus = read(text.as_bytes(), TableLayout { columns, ..PLAIN }).unwrap();
        assert_eq!((sides(&corpus)[0], &*corpus.remarks), (("1", "one"), &[][..]), "{text:?}");
    }
}

#[test]
fn each_column_is_labelled_by_its_name_or_its_first_text() {
    let labels = |text, layout| assert_animals(text, layout).column_labels;
    let headed = "Animals,,\n,de,en\n0,Hund,dog\n1,Katze,cat\n2,Maus,mouse";
    assert_eq!(labels(headed, HEADED), ["0", "de", "en"]);
    assert_eq!(labels("Hund\tdog\nKatze\tcat\tpet\nMaus\tmouse", PLAIN), ["Hund", "dog", "pet"]);
}

#[test]
fn comments_are_skipped_and_a_hashtag_is_not_one() {
    let text = "# Animals, \"2024\n#\nHund,dog\n## pets, small\nKatze,cat\nMaus,mouse";
    assert_eq!(
        assert_animals(text, PLAIN).remarks,
        [Remark::SkippedComments { count: 3, line: 1 }]
    );
    assert_animals("# Animals, 2024\nde,en\nHund,dog\nKatze,cat\nMaus,mouse", HEADED);
    assert_animals("# Animals\n# de\ten\nHund\tdog\nKatze\tcat\nMaus\tmouse", HEADED);
    let corpus = read(b"#goodmorning\tgood morning\n#1 fan\tFan Nr. 1", PLAIN).unwrap();
    assert_eq!(corpus.pairs.len(), 2);
}

#[test]
fn a_stray_carriage_return_does_not_cut_a_sentence() {
    for text in ["Ja\tYes\nIch bin\tI am\r here\n", "Ja,Yes\r\nIch\rbin,I am here\r\n"] {
        let corpus = read(text.as_bytes(), PLAIN).unwrap();
        assert_eq!(sides(&corpus), [("Ja", "Yes"), ("Ich bin", "I am here")]);
        assert_eq!(corpus.remarks, [Remark::CarriageReturn { line: 2 }]);
    }
}

#[test]
fn quotes_that_belong_to_a_sentence_stay() {
    let text = "\"Hallo\" sagte er,He said \"hello\"\n\n\"Zwei\nZeilen\",5\" disk\nJa,Yes";
    let corpus = read(text.as_bytes(), PLAIN).unwrap();
    assert_eq!(
        sides(&corpus),
        [("\"Hallo\" sagte er", "He said \"hello\""), ("Zwei\nZeilen", "5\" disk"), ("Ja", "Yes")]
    );
    assert_eq!(Vec::from_iter(corpus.pairs.iter().map(|pair| pair.line)), [1, 3, 5]);
}

#[test]
fn an_unclosed_quote_is_named_wherever_it_is() {
    for (text, line) in [
        ("a,b\n\"c,d\ne,f\ng,h\ni,j\n", 2),
        ("\"a,b\nc,d", 1),
        ("a,b\nc,\"d\ne,f\n", 2),
        ("a,b\n\nc,\"d", 3),
        ("a;b\nc;\"d\n\"e\";f\ng;h", 2),
        ("a,\"b\nc,d\ne,f\ng,h\"\n", 1),
    ] {
        assert_eq!(
            read(text.as_bytes(), PLAIN).unwrap_err(),
            TextFault::OpenQuote { line },
            "{text:?}"
        );
    }
}

#[test]
fn plain_text_is_not_split_at_its_commas() {
    for text in [
        "Ja, gern.\nNein, danke.",
        "Der Hund schläft.\nIch weiß, dass er kommt.\nHallo.",
        "es kostet 3,50\nguten morgen\ngute nacht",
        "Er kam; sie ging.\nSie sagte, \"nein\"",
        "one column\nonly",
    ] {
        assert_eq!(read(text.as_bytes(), PLAIN).unwrap_err(), TextFault::PlainText, "{text:?}");
    }
    assert_animals("Hund, dog\nKatze, cat\nMaus, mouse", PLAIN);
    assert_eq!(sides(&read(b"Hallo!, Hello!", PLAIN).unwrap()), [("Hallo!", "Hello!")]);
    let commas = TableLayout { separator: Some(Separator::Comma), ..PLAIN };
    assert_eq!(sides(&read(b"hi, Hello.", commas).unwrap()), [("hi", "Hello.")]);
    let named = read_files(vec![file("a.CSV", b"hi, Hello.")], PLAIN).unwrap();
    assert_eq!(sides(&named), [("hi", "Hello.")]);
}

#[test]
fn an_enormous_row_is_skipped() {
    let (long, kib) = ("a".repeat(MAX_LINE_BYTES + 1), MAX_LINE_BYTES >> 10);
    let remarks = [Remark::SkippedTooLong { count: 1, line: 2, kib }];
    let text = format!("Hund\tdog\n{long}\tb\nKatze\tcat\nMaus\tmouse");
    assert_eq!(assert_animals(&text, PLAIN).remarks, remarks);
    let corpus = read_aligned(&format!("Ja\n{long}\nNein"), b"Yes\nb\nNo").unwrap();
    assert_eq!(
        (sides(&corpus), &*corpus.remarks),
        (vec![("Ja", "Yes"), ("Nein", "No")], &remarks[..])
    );
    assert_eq!(read(long.as_bytes(), PLAIN).unwrap_err(), TextFault::LineTooLong { line: 1, kib });
}

#[test]
fn what_cannot_be_read_is_named() {
    let error = |bytes: &[u8]| read(bytes, PLAIN).unwrap_err();
    assert_eq!(error(b"a\tb\nTsch\xfcss\tBye"), TextFault::NotUtf8 { line: 2 });
    assert_eq!(error(b"a\0\t\0b\0"), TextFault::NotUtf8 { line: 1 });
    assert_eq!(error(b"PK\x03\x04\x14\0\xff"), TextFault::Workbook);
    assert_eq!(error(b"\xd0\xcf\x11\xe0\xa1\xb1"), TextFault::Workbook);
    assert_eq!(error(b"Ja, gern;Yes\nNein, nie;No"), TextFault::AmbiguousSeparator);
    assert_eq!(error(b""), TextFault::NoPairs { source_column: 1, target_column: 2 });
    let not_zipped = read_files(vec![file("a.tsv.gz", b"Hund\tdog\nKatze\tcat")], PLAIN);
    assert!(not_zipped.unwrap_err().to_string().starts_with("a.tsv.gz: it cannot be unzipped"));
}

#[test]
fn a_remark_counts_in_the_right_number() {
    assert_eq!(
        [1, 2].map(|count| Remark::SkippedOneSided { count, line: 5 }.to_string()),
        [
            "skipped 1 row without both a source and a target, at line 5",
            "skipped 2 rows without both a source and a target, the first at line 5",
        ]
    );
}

fn read_aligned(german: &str, english: &[u8]) -> Result<Corpus, TextFault> {
    read_files(vec![file("a.de", german.as_bytes()), file("a.en", english)], PLAIN)
}

#[test]
fn two_aligned_files_are_read_line_by_line() {
    let german = "\u{feff}Ja,\tgern.\r\n\r\nNur hier\r\nTschüss\r\n\r\n";
    let corpus = read_aligned(german, b"Yes\n\n\nBye").unwrap();
    assert_eq!(sides(&corpus), [("Ja,\tgern.", "Yes"), ("Tschüss", "Bye")]);
    assert_eq!(corpus.remarks, [Remark::SkippedOneSided { count: 1, line: 3 }]);
    let message = |english: &[u8]| read_aligned(german, english).unwrap_err().to_string();
    assert_eq!(message(b"Yes\nBye"), "a.de has 4 lines and a.en has 2, so line 3 has no partner");
    assert!(message(b"Yes\n\xff").starts_with("a.en: line 2 is not UTF-8"));
}

#[test]
fn a_blank_last_line_is_a_missing_translation() {
    let corpus = read_aligned("Ja\nNein\nHallo\n", b"Yes\nNo\n\n").unwrap();
    assert_eq!(sides(&corpus), [("Ja", "Yes"), ("Nein", "No")]);
    assert_eq!(corpus.remarks, [Remark::SkippedOneSided { count: 1, line: 3 }]);
}

#[test]
fn two_tables_are_not_paired_row_against_row() {
    let refusal = TextFault::TwoTables { first: "a.de".into(), second: "a.en".into() };
    for table in ["Hund\tdog\nKatze\tcat", "Hund,dog\nKatze,cat", "\"Ja, gern.\";Yes."] {
        assert_eq!(read_aligned(table, b"Maus\tmouse\nKuh\tcow").unwrap_err(), refusal);
    }
    for (source, target) in [("Ja, gern.", "Yes, gladly."), ("ja, gern", "yes, ok"), ("3,1", "1,3")]
    {
        assert_eq!(sides(&read_aligned(source, target.as_bytes()).unwrap()), [(source, target)]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn pairs_come_back_however_a_spreadsheet_saved_them(
        pairs in prop::collection::vec(["[a-zä我]([a-zß ,;\"=']{0,12}[.?])?"; 2], 1..8),
        delimiter in prop::sample::select(&b"\t,;"[..]),
        marked: bool,
        windows: bool,
        quoted: bool,
    ) {
        let is_plain = delimiter == b'\t' && !quoted;
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .quote_style(if is_plain { csv::QuoteStyle::Never } else { csv::QuoteStyle::Necessary })
            .terminator(if windows { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') })
            .from_writer(Vec::from(if marked { "\u{feff}" } else { "" }));
        pairs.iter().for_each(|pair| writer.write_record(pair).unwrap());
        match read(&writer.into_inner().unwrap(), PLAIN) {
            Ok(corpus) => {
                let found: Vec<_> = corpus.pairs.into_iter().map(|pair| [pair.source, pair.target]).collect();
                prop_assert_eq!(found, pairs);
            }
            Err(error) => prop_assert_eq!(error, TextFault::AmbiguousSeparator),
        }
    }

    #[test]
    fn any_text_gives_whole_pairs_or_a_message(text in "[a1#我\t,;\"\r\n \u{feff}]{0,40}") {
        for pair in read(text.as_bytes(), PLAIN).map_or(vec![], |corpus| corpus.pairs) {
            prop_assert!(!pair.source.is_empty() && !pair.target.is_empty());
            prop_assert!(pair.line <= 1 + text.matches(['\r', '\n']).count());
        }
    }
}
