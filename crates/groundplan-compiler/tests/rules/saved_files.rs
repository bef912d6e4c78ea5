//! Files as people really save them.

use crate::support::*;

const FILES: [(&str, &str); 4] = [
    ("groundplan.toml", "engine = 'ts'\nproperties = ['Cost']"),
    (
        "rules.ini",
        indoc! {"
            ; café
            [BuildingTypes]
            0=GAHUT
            [GAHUT]
            Cost=5
            Image=GASHED
        "},
    ),
    (
        "art.ini",
        indoc! {"
            ; art
            [GASHED]
            Foundation=2x2
            Buildup=GAMK
        "},
    ),
    (
        "types.toml",
        indoc! {"
            [building.a]
            shape = '''
            @x
            x<
            '''
            properties.text = '''
            é
            b'''
        "},
    ),
];

fn saved(name: &str, change: impl Fn(String) -> Vec<u8>) -> Baked {
    let project =
        FILES.into_iter().fold(Project::new(), |project, (path, text)| project.with(path, text));
    let (_, text) = FILES.into_iter().find(|&(path, _)| path == name).unwrap();
    project.with_bytes(name, change(lines(text))).bake()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn marks_utf16_crlf_and_stray_blanks_give_the_clean_result() {
    let clean = saved("art.ini", String::into_bytes).bytes;
    let changes: [fn(String) -> Vec<u8>; 6] = [
        |text| format!("\u{FEFF}{text}").into(),
        |text| utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes),
        |text| utf16(&format!("\u{FEFF}{}", text.replace('\n', "\r\n")), u16::to_be_bytes),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('=', " \t= ").into(),
        |text| format!("\n\n{}", text.trim_end()).into(),
    ];
    for (name, _) in FILES {
        for (number, change) in changes.into_iter().enumerate() {
            assert!(saved(name, change).bytes == clean, "{name}, change {number}");
        }
    }
}

#[test]
fn a_title_a_legacy_code_page_and_the_case_of_tokens_change_nothing_in_ini_files() {
    let clean = saved("art.ini", String::into_bytes).bytes;
    let titled = saved("rules.ini", |text| {
        format!("My mod = great\n\n{text}").chars().map(|it| it as u8).collect()
    });
    assert!(titled.bytes == clean && titled.diagnostics.is_empty());
    assert!(
        saved("art.ini", |text| text.replace("2x2", "2X2").replace("GAMK", "gamk").into()).bytes
            == clean
    );
}

#[test]
fn utf16_is_reported_because_the_game_cannot_read_it() {
    saved("art.ini", |text| utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes)).only("encoding");
}

#[test]
fn what_cannot_be_read_is_an_error_that_names_the_cause() {
    for (name, _) in FILES {
        let cause = |change: fn(String) -> Vec<u8>| {
            let baked = saved(name, change);
            assert_eq!(baked.status, 1, "{name}");
            json!(baked.diagnostics).to_string()
        };
        assert!(
            cause(|text| text.replace('\n', "\r").into()).contains("carriage return"),
            "{name}"
        );
        assert!(cause(|text| utf16(&text, u16::to_le_bytes)).contains("UTF-16"), "{name}");
    }
    assert!(
        saved("types.toml", |text| text.chars().map(|it| it as u8).collect())
            .error("toml-syntax")
            .contains("UTF-8")
    );
    assert!(
        saved("groundplan.toml", |text| text.replacen('\'', "\u{201C}", 2).into())
            .error("toml-syntax")
            .contains("curly")
    );
    assert!(
        saved("types.toml", |text| text.replace("text =", "text\u{A0}=").into())
            .error("toml-syntax")
            .contains("no-break")
    );
    let far_before_the_error = "[building.hut]\nimage =\u{A0}\"hut_{theater}.svg\"";
    assert!(
        saved("types.toml", |_| far_before_the_error.into())
            .error("toml-syntax")
            .contains("no-break")
    );
}

#[test]
fn utf16_that_grows_when_it_is_decoded_is_read_to_its_end() {
    let text = format!("\u{FEFF}#{}\n[vehicle.last]", "\u{8ECA}".repeat(5000));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(Project::new().with_bytes("types.toml", bytes).bake().ids("vehicle"), ["last"]);
}
