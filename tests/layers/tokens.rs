//! Rust source as words and marks, without its comments, its literals and its test-only items.

/// How many characters the comment or literal at the start of `text` has, if one starts there.
fn skipped(text: &[char]) -> Option<usize> {
    let find = |from: usize, end: &[char]| (from..text.len()).find(|&at| text[at..].starts_with(end));
    match text {
        ['/', '/', ..] => Some(find(0, &['\n']).unwrap_or(text.len())),
        ['/', '*', ..] => {
            let mut at = 2;
            while !text[at..].starts_with(&['*', '/']) {
                at += if text[at..].starts_with(&['/', '*']) { skipped(&text[at..])? } else { 1 };
            }
            Some(at + 2)
        }
        ['"', ..] => {
            let mut at = 1;
            while text[at] != '"' {
                at += if text[at] == '\\' { 2 } else { 1 };
            }
            Some(at + 1)
        }
        ['b' | 'c', 'r', ..] => Some(1 + skipped(&text[1..])?),
        ['r', rest @ ..] => {
            let hashes = rest.iter().take_while(|&&c| c == '#').count();
            rest.get(hashes).filter(|&&c| c == '"')?;
            Some(find(hashes + 2, &[&['"'], &rest[..hashes]].concat())? + 1 + hashes)
        }
        ['\'', '\\', ..] => Some(find(3, &['\''])? + 1),
        ['\'', _, '\'', ..] => Some(3),
        _ => None,
    }
}

pub fn is_word(token: &str) -> bool {
    token.chars().all(is_letter)
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn split(source: &str) -> Vec<String> {
    let (text, mut tokens) = (source.chars().collect::<Vec<_>>(), Vec::new());
    let mut rest = &text[..];
    while !rest.is_empty() {
        let length = skipped(rest).unwrap_or_else(|| {
            let word = rest.iter().take_while(|&&c| is_letter(c)).count();
            let length = if rest.starts_with(&[':', ':']) { 2 } else { word.max(1) };
            tokens.extend((!rest[0].is_whitespace()).then(|| rest[..length].iter().collect()));
            length
        });
        rest = &rest[length..];
    }
    tokens
}

/// How many tokens the item, field or arm at the start has. Where that is in doubt, the count is too small.
fn item_length(tokens: &[String]) -> usize {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        match (token.as_str(), depth) {
            (";" | ",", 0) | ("}", 1) => return at + 1,
            (")" | "]" | "}", 0) => return at,
            ("(" | "[" | "{", _) => depth += 1,
            (")" | "]" | "}", _) => depth -= 1,
            _ => {}
        }
    }
    tokens.len()
}

/// The tokens that are always compiled, and the names of the modules that are declared for tests only.
pub fn tokens(source: &str) -> (Vec<String>, Vec<String>) {
    let (all, attribute) = (split(source), split("#[cfg(test)]"));
    let (mut kept, mut test_modules, mut rest) = (Vec::new(), Vec::new(), &all[..]);
    while let [first, others @ ..] = rest {
        if rest.starts_with(&attribute) {
            let item;
            (item, rest) = rest.split_at(attribute.len() + item_length(&rest[attribute.len()..]));
            if let [.., keyword, name, _] = item
                && keyword == "mod"
            {
                test_modules.push(name.clone());
            }
        } else {
            kept.push(first.clone());
            rest = others;
        }
    }
    (kept, test_modules)
}
