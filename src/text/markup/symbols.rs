//! The TeX commands that labels may use.

#[rustfmt::skip]
pub const SYMBOLS: &[(&str, char)] = &[
    ("alpha", 'α'), ("beta", 'β'), ("gamma", 'γ'), ("delta", 'δ'), ("epsilon", 'ϵ'), ("varepsilon", 'ε'),
    ("zeta", 'ζ'), ("eta", 'η'), ("theta", 'θ'), ("vartheta", 'ϑ'), ("iota", 'ι'), ("kappa", 'κ'), ("lambda", 'λ'),
    ("mu", 'μ'), ("nu", 'ν'), ("xi", 'ξ'), ("pi", 'π'), ("rho", 'ρ'), ("varrho", 'ϱ'), ("sigma", 'σ'),
    ("varsigma", 'ς'), ("tau", 'τ'), ("upsilon", 'υ'), ("phi", 'ϕ'), ("varphi", 'φ'), ("chi", 'χ'), ("psi", 'ψ'),
    ("omega", 'ω'), ("Gamma", 'Γ'), ("Delta", 'Δ'), ("Theta", 'Θ'), ("Lambda", 'Λ'), ("Xi", 'Ξ'), ("Pi", 'Π'),
    ("Sigma", 'Σ'), ("Upsilon", 'Υ'), ("Phi", 'Φ'), ("Psi", 'Ψ'), ("Omega", 'Ω'), ("ell", 'ℓ'), ("le", '≤'),
    ("leq", '≤'), ("ge", '≥'), ("geq", '≥'), ("ne", '≠'), ("neq", '≠'), ("approx", '≈'), ("sim", '∼'),
    ("equiv", '≡'), ("in", '∈'), ("to", '→'), ("rightarrow", '→'), ("leftarrow", '←'), ("ll", '≪'), ("gg", '≫'),
    ("propto", '∝'), ("pm", '±'), ("mp", '∓'), ("times", '×'), ("cdot", '·'), ("infty", '∞'), ("partial", '∂'),
    ("nabla", '∇'), ("circ", '∘'), ("prime", '′'), ("ast", '∗'), ("star", '⋆'), ("perp", '⊥'), ("parallel", '∥'),
    ("angle", '∠'), ("dots", '…'), ("ldots", '…'), ("|", '‖'), ("{", '{'), ("}", '}'), ("%", '%'), ("&", '&'),
    ("#", '#'), ("$", '$'), ("_", '_'),
];

/// Combining marks.
pub const ACCENTS: &[(&str, char)] =
    &[("hat", '\u{302}'), ("tilde", '\u{303}'), ("bar", '\u{304}'), ("dot", '\u{307}'), ("ddot", '\u{308}')];

pub const FUNCTIONS: &[&str] = &["sin", "cos", "tan", "arcsin", "arccos", "arctan", "exp", "ln", "log", "min", "max"];
