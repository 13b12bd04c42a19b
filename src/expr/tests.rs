use super::*;

#[test]
fn formulas_read_as_a_mathematician_expects() {
    let names = [("x".to_owned(), 3.0), ("γ".to_owned(), 0.5)];
    for (text, value) in [
        ("-x^2", -9.0),
        ("2^3^2", 512.0),
        ("2**-1", 0.5),
        ("1e-3", 0.001),
        ("1 - 2 - 3", -4.0),
        ("12/2/3", 2.0),
        ("cos(pi) + 2·γ", 0.0),
        ("hypot(x, 4) − max(1, 2) * min(1, 2)", 3.0),
    ] {
        assert_eq!(constant(text, &names).unwrap(), value, "{text}");
    }
}

#[test]
fn errors_point_at_the_place() {
    for (text, place, word) in [
        ("2pi", "p", "`*`"),
        ("1 + sine(2)", "sine", "`sin`"),
        ("0,5", ",", "point"),
        ("2*(1 + 3", "(", "`)`"),
        ("1 + atan2(1)", "atan2(1)", "a, b"),
        ("1.2.3", "1.2.3", "1.5"),
        ("1 +", "", "end"),
    ] {
        let error = constant(text, &[]).unwrap_err();
        assert_eq!(&text[error.span.clone()], place, "{text}");
        assert!(error.mend.contains(word), "{text}: {}", error.mend);
    }
}

#[test]
fn deep_nesting_is_refused_before_the_stack_is() {
    for unit in ["(", "-", "2^", "sin("] {
        assert!(constant(&unit.repeat(100_000), &[]).unwrap_err().problem.contains("nested"));
    }
}
