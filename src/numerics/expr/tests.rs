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
    let errors = [parse_condition(text, &mut graph, &names).err(), parse(text, &mut graph, &names).err()];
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
    let pieces: Vec<&str> = "x γ u 0 2 1e-3 . e pi + - − * ** / ^ ( ) ( ) , <= ≥ sin( atan2( max( ² é and or & | ="
        .split(' ')
        .chain([" "])
        .collect();
    let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(1965);
    for length in (1..10).cycle().take(100_000) {
        examine(&(0..length).map(|_| pieces[dice.random_range(0..pieces.len())]).collect::<String>());
    }
}

fn in_the_plane(text: &str) -> Result<(Graph, Condition, Vec<&str>), FormulaError> {
    let mut graph = Graph::default();
    let names: Vec<_> = ["x", "y", "or"].into_iter().map(String::from).zip(graph.variables(0..3)).collect();
    let (condition, spans) = parse_condition(text, &mut graph, &names)?;
    Ok((graph, condition, spans.into_iter().map(|span| &text[span]).collect()))
}

#[test]
fn one_inequality_is_the_difference_of_its_sides() {
    for text in ["x^2 <= y", "y ≥ x^2", "((x^2) < (y))", "(y) > (x)^2"] {
        let (mut graph, condition, _) = in_the_plane(text).unwrap();
        let names = [("x".to_owned(), graph.variable(0)), ("y".to_owned(), graph.variable(1))];
        let difference = parse("x^2 - y", &mut graph, &names).unwrap();
        assert!(matches!(condition, Condition::Face(face) if face == difference), "{text}");
    }
}

#[test]
fn faces_come_in_the_order_typed_and_none_is_skipped() {
    let (_, condition, typed) = in_the_plane("-1 <= x <= 1 and(y<0 OR or > 3)or or<=y").unwrap();
    assert_eq!(typed, ["-1 <= x", "x <= 1", "y<0", "or > 3", "or<=y"]);
    let (mut asked, values) = (Vec::new(), [-5.0, -4.0, 7.0, -3.0, 2.0]);
    let level = condition.level(&mut |face| {
        asked.push(face);
        values[asked.len() - 1]
    });
    assert_eq!((level, asked), (-3.0, condition.faces()));
}

/// A formula, and its value at a point.
fn seeded_side(dice: &mut impl rand::Rng, [x, y]: [f64; 2]) -> (String, f64) {
    let k = f64::from(dice.random_range(-3..=3));
    match dice.random_range(0..5) {
        0 => (format!("{k}"), k),
        1 => ("x".to_owned(), x),
        2 => (format!("(x + {k})*(y)"), (x + k) * y),
        3 => (format!("((y - {k}))"), y - k),
        _ => (format!("abs(x - y) + {k}"), (x - y).abs() + k),
    }
}

/// A condition, whether it holds at a point, and whether it needs brackets under an `and`.
fn seeded_condition(dice: &mut impl rand::Rng, at: [f64; 2], depth: usize) -> (String, bool, bool) {
    let (count, way, spelling) = (dice.random_range(2..=3), dice.random_bool(0.5), dice.random_range(0..3));
    if depth == 0 || dice.random_bool(0.2) {
        let (texts, values): (Vec<_>, Vec<_>) = (0..count).map(|_| seeded_side(dice, at)).unzip();
        let sign = if way { [" <= ", "≤", "<"] } else { [" >= ", "≥", ">"] }[spelling];
        return (texts.join(sign), values.is_sorted_by(|a, b| if way { a <= b } else { a >= b }), false);
    }
    let part = |_| {
        let (text, holds, is_loose) = seeded_condition(dice, at, depth - 1);
        (if (way && is_loose) || dice.random_bool(0.3) { format!("({text})") } else { text }, holds)
    };
    let (texts, truths): (Vec<_>, Vec<_>) = (0..count).map(part).unzip();
    let joint = if way { [" and ", "&&", " & "] } else { [" or ", "||", " | "] }[spelling];
    (texts.join(joint), if way { !truths.contains(&false) } else { truths.contains(&true) }, !way)
}

#[test]
fn seeded_conditions_hold_where_brute_force_says() {
    use rand::{Rng, SeedableRng};
    let (mut dice, mut holding) = (rand_chacha::ChaCha8Rng::seed_from_u64(1965), 0);
    for depth in (0..5).cycle().take(5000) {
        // Halves keep the arithmetic exact, and often lie on a face.
        let at = [(); 2].map(|()| 0.5 * f64::from(dice.random_range(-6..=6)));
        let (text, holds, _) = seeded_condition(&mut dice, at, depth);
        let (graph, condition, typed) = in_the_plane(&text).unwrap();
        let level = condition.level(&mut |face| Tape::new(&graph, &[face]).values::<1>(&at)[0]);
        assert_eq!((level <= 0.0, typed.len()), (holds, condition.faces().len()), "{text} at {at:?}");
        holding += usize::from(holds);
    }
    assert!((1000..4000).contains(&holding), "{holding}");
}

#[test]
fn errors_in_conditions_point_at_the_place() {
    for (text, place, word) in [
        ("x + 1 and y <= 1", "x + 1", "<="),
        ("(y <= 1 or x) and x <= 1", "x", "<="),
        ("x == 1", "== 1", "<="),
        ("x <= 1 and", "", "end"),
        ("x <= 1 and and y <= 1", "and", "names known"),
        ("x <= 1 andy <= 1", "a", "`*`"),
        ("0 <= x >= y", ">=", "one way"),
        ("x <= 1 or (y <= 1 and x >= 0", "(", "`)`"),
        ("(x <= 1))", ")", "remove"),
        ("x <= 1, y <= 1", ",", "`and`"),
        ("(x <= 1) (y <= 1)", "(", "`and`"),
        ("((x <= 1) * 2)", "*", "`and`"),
    ] {
        let error = in_the_plane(text).unwrap_err();
        assert_eq!(&text[error.span.clone()], place, "{text}");
        assert!(error.help.contains(word), "{text}: {}", error.help);
    }
}

#[test]
fn nested_conditions_take_neither_the_stack_nor_exponential_time() {
    let nested = |depth: usize, open: &str, core: &str, close: &str| open.repeat(depth) + core + &close.repeat(depth);
    assert_eq!(in_the_plane(&nested(98, "(", "x <= 1", " or y <= 1)")).unwrap().2.len(), 99);
    assert_eq!(in_the_plane(&(nested(98, "(", "x", ")") + " <= 1")).unwrap().2.len(), 1);
    for open in ["(", "x <= 1 and ("] {
        assert!(in_the_plane(&nested(100_000, open, "x <= 1", ")")).unwrap_err().problem.contains("nested"));
    }
}
