use super::*;

fn refusal(name: &str) -> String {
    parse(name).err().unwrap_or_else(|| panic!("{name:?} is allowed")).to_string()
}

fn could_pass(one: &str, other: &str) -> bool {
    Looks::of(one).could_be(&Looks::of(other))
}

#[test]
fn names_in_everyday_scripts_are_allowed() {
    let one_script = ["Þórður", "Маша_7", "अनुष्का", "李明", "Νίκος", "İlkay", "Nguyễn", "שרה", "สมศักดิ์", "علي٢٣"];
    let mixed = ["佐々木さくら", "ユーキ_DX", "김민준金", "Kim민준", "7-up", "a.b_c"];
    for name in one_script.into_iter().chain(mixed) {
        assert_eq!(parse(name).map(|name| name.shown), Ok(name.nfc().collect()));
    }
}

#[test]
fn a_joiner_is_allowed_only_where_it_changes_the_shape() {
    for name in ["گل\u{200c}ناز", "ශ්\u{200d}රී", "लक्\u{200d}ष्मी", "लक्\u{200c}ष्मी", "അവന്\u{200d}"]
    {
        assert_eq!(parse(name).map(|name| name.shown).as_deref(), Ok(name));
    }
    let in_latin = ["Rag\u{200c}na", "Rag\u{200d}na"];
    let in_persian = ["گل\u{200c}", "ناز\u{200c}گل", "گل\u{200c}\u{200c}ناز", "گل\u{200d}ناز"];
    let in_hindi = ["ल\u{200d}क", "लक्\u{200c}", "लक्\u{200d}ि", "लक्\u{200d}\u{200d}ष"];
    for name in in_latin.into_iter().chain(in_persian).chain(in_hindi) {
        assert!(refusal(name).contains("joiner"), "{name:?}");
    }
}

#[test]
fn a_refusal_says_which_rule_is_broken() {
    let long = "x".repeat(31);
    for (rule, names) in [
        ("2 to 30", &["a", &long][..]),
        ("only letters", &["a b", "a\0b", "<b>", "ab\u{202e}"]),
        ("must start", &["_ab", "\u{301}ab", "\u{200c}ab"]),
        ("everyday use", &["Ragna\u{17b4}", "ab\u{3164}", "ab\u{fe0f}", "ab\u{34f}", "ｋｏｔ", "𝐤𝐨𝐭", "ᴋᴏᴛ"]),
        ("one script", &["S\u{43e}lveig", "S\u{3bf}lveig", "S\u{585}lveig", "さくら민준"]),
        ("digits", &["علي1٢", "علي٢۲"]),
        ("mark", &["Á\u{301}sa", "ax\u{300}\u{301}\u{302}\u{303}\u{304}"]),
        ("reserved", &["ME", "\u{41c}\u{415}", "rne", "Bot-x", "B0T-x", "\u{412}\u{41e}\u{422}-1"]),
    ] {
        for name in names {
            assert!(refusal(name).contains(rule), "{name:?}: {}", refusal(name));
        }
    }
}

#[test]
fn case_width_composition_and_joiners_make_no_difference_to_a_key() {
    let same =
        [("ÁSA", "a\u{301}sa"), ("Straße", "STRASSE"), ("ｋｏｔ", "KOT"), ("МАША", "маша"), ("گل\u{200c}ناز", "گلناز")];
    for (one, other) in same {
        assert_eq!(key(one), key(other));
        assert!(could_pass(one, other));
    }
    assert_ne!(key("Ása"), key("Asa"));
}

#[test]
fn lookalikes_could_pass_for_each_other() {
    for (one, other) in [
        ("Solveig", "S\u{43e}lveig"),
        ("Ragna", "Ragna\u{17b4}"),
        ("ilkay", "İlkay"),
        ("ilkay", "ılkay"),
        ("ilkay", "i\u{307}lkay"),
        ("Poe", "\u{440}\u{43e}\u{435}"),
        ("Bob", "\u{412}\u{41e}\u{412}"),
        ("Bill", "biII"),
        ("Ivar", "1var"),
        ("Emma", "Ernrna"),
        ("カナ", "力ナ"),
    ] {
        assert!(could_pass(one, other), "{one} and {other}");
    }
}

#[test]
fn accents_and_unlike_letters_keep_names_apart() {
    for (one, other) in [
        ("Ása", "Asa"),
        ("Þórður", "Þórdur"),
        ("Björn", "Bjørn"),
        ("Bjørn", "Bjorn"),
        ("Łukasz", "Lukasz"),
        ("Żak", "Zak"),
        ("Алёна", "Алена"),
        ("Ali", "All"),
        ("はな", "ばな"),
    ] {
        assert!(!could_pass(one, other), "{one} and {other}");
    }
}

#[test]
fn a_name_that_would_now_be_refused_can_be_kept_but_not_respelt() {
    let current = "S\u{43e}lveig";
    assert!(parse_change(current, current).unwrap().is_none());
    assert!(parse_change(current, "s\u{43e}lveig").is_err());
}

#[test]
fn stored_looks_are_of_this_version_of_unicode() {
    let advice = "add a migration that sets the players' looks to null, so that they are made again";
    assert_eq!(unicode_security::UNICODE_VERSION, (18, 0, 0), "{advice}");
}
