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
        assert!(error.help.contains(word), "{text}: {}", error.help);
    }
}

#[test]
fn deep_nesting_is_refused_before_the_stack_is() {
    for unit in ["(", "-", "2^", "sin("] {
        assert!(constant(&unit.repeat(100_000), &[]).unwrap_err().problem.contains("nested"));
    }
}

#[test]
fn derivatives_agree_with_differences() {
    let unary =
        "sin cos tan asin acos atan sinh cosh tanh exp ln sqrt abs".split(' ').map(|name| format!("{name}(x*y)"));
    let others = ["-x/(y + x)", "(x - 2)^3", "x^x", "2^x - y", "atan2(x, y*x^2)", "max(x, y) + min(x^2, y)"];
    for text in unary.chain(others.map(String::from)) {
        let mut graph = Graph::default();
        let names = [("x".to_owned(), graph.variable(0)), ("y".to_owned(), graph.variable(1))];
        let formula = parse(&text, &mut graph, &names).unwrap();
        let slope = graph.derivative(formula, 0);
        let at = |x: f64| Tape::new(&graph, &[formula, slope]).values::<2>(&[x, 0.7]);
        assert!(((at(0.4 + 1e-6)[0] - at(0.4 - 1e-6)[0]) / 2e-6 - at(0.4)[1]).abs() < 1e-8, "{text}");
    }
}

/// What must hold of any text: a place for each error, and one value from both ways of evaluating.
fn examine(text: &str) {
    let mut graph = Graph::default();
    let names: Vec<_> = ["x", "γ", "u"].into_iter().map(String::from).zip(graph.variables(0..3)).collect();
    let errors = [parse_inequality(text, &mut graph, &names).err(), parse(text, &mut graph, &names).err()];
    assert!(errors.iter().flatten().all(|error| text.get(error.span.clone()).is_some()), "{text}");
    let Ok((formula, terms)) = parse_terms(text, &mut graph, &names) else { return };
    assert!(
        terms.iter().all(|(_, span)| text.get(span.clone()).is_some()) && terms.iter().any(|term| term.0 == formula)
    );
    let slope = graph.derivative(formula, 0);
    let (tape, at) = (Tape::new(&graph, &[formula, slope]), [0.3, -1.2, 0.4]);
    for (quick, plain) in tape.values::<2>(&at).into_iter().zip(tape.estimates(&at, 0.0)) {
        assert!(quick == plain.value || (quick.is_nan() && plain.value.is_nan()), "{text}: {quick} {plain:?}");
    }
}

#[test]
fn the_sign_of_zero_survives_compiling() {
    ["-1/-0**x", "1/(γ*x**3**323)", "atan2(-(x**999), γ)", "3 + u/-x**3**323*3"].into_iter().for_each(examine);
}

#[test]
fn any_text_gives_a_formula_or_a_placed_error() {
    use rand::{Rng, SeedableRng};
    let pieces: Vec<&str> =
        "x γ u 0 2 1e-3 . e pi + - − * ** / ^ ( ) ( ) , <= ≥ sin( atan2( max( ² é".split(' ').chain([" "]).collect();
    let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(1965);
    for length in (1..10).cycle().take(100_000) {
        examine(&(0..length).map(|_| pieces[dice.random_range(0..pieces.len())]).collect::<String>());
    }
}
