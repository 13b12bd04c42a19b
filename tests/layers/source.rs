//! The modules of the crate, and the paths that each of them names.

use crate::tokens::{is_word, tokens};
use std::collections::BTreeMap;
use std::path::Path;

/// From the crate's root.
pub type Segments = Vec<String>;

pub struct File {
    /// From `src`, with slashes.
    pub name: String,
    pub module: Segments,
    pub tokens: Vec<String>,
    /// Those that lead into this crate.
    pub paths: Vec<Segments>,
}

pub struct Source {
    pub files: Vec<File>,
    /// What each name that is imported into a module stands for.
    imports: BTreeMap<Segments, Segments>,
}

/// The text of every Rust file in a folder, by its name from there.
pub fn read(folder: &Path) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        if path.is_dir() {
            files.extend(read(&path).into_iter().map(|(inner, text)| (format!("{name}/{inner}"), text)));
        } else if name.ends_with(".rs") {
            files.push((name.to_owned(), std::fs::read_to_string(&path).unwrap()));
        }
    }
    files.sort();
    files
}

fn module_of(name: &str) -> Segments {
    let stem = name.trim_end_matches(".rs").trim_end_matches("/mod");
    if matches!(stem, "lib" | "main") { Vec::new() } else { stem.split('/').map(String::from).collect() }
}

/// Reads a path, or a tree of them in braces. Gives each with the name that it would have if it were imported.
fn tree(tokens: &mut &[String], mut path: Segments) -> Vec<(Segments, String)> {
    while let [first, rest @ ..] = *tokens {
        if first == "{" {
            let mut branches = Vec::new();
            while tokens[0] != "}" {
                *tokens = &tokens[1..];
                if tokens[0] != "}" {
                    branches.extend(tree(tokens, path.clone()));
                }
            }
            *tokens = &tokens[1..];
            return branches;
        }
        if !is_word(first) && first != "*" {
            break;
        }
        if first != "self" || path.is_empty() {
            path.push(first.clone());
        }
        *tokens = rest;
        match rest {
            [mark, rest @ ..] if mark == "::" => *tokens = rest,
            [word, name, rest @ ..] if word == "as" => {
                *tokens = rest;
                return vec![(path, name.clone())];
            }
            _ => break,
        }
    }
    let name = path.last().cloned().unwrap_or_default();
    vec![(path, name)]
}

/// A path that starts with any other word is taken to lie under `module`. If it is another crate's, that does no harm.
fn absolute(module: &[String], path: &[String]) -> Segments {
    match path {
        [first, rest @ ..] if first == "crate" => rest.to_vec(),
        [first, rest @ ..] if first == "super" => absolute(&module[..module.len() - 1], rest),
        [first, rest @ ..] if first == "self" => absolute(module, rest),
        _ => [module, path].concat(),
    }
}

impl Source {
    pub fn new(texts: &[(impl AsRef<str>, impl AsRef<str>)]) -> Self {
        let (mut source, mut for_tests) = (Self { files: Vec::new(), imports: BTreeMap::new() }, Vec::new());
        for (name, text) in texts {
            let (module, (tokens, test_modules)) = (module_of(name.as_ref()), tokens(text.as_ref()));
            for_tests.extend(test_modules.into_iter().map(|name| [&module[..], &[name]].concat()));
            let paths = source.scan(&module, &tokens);
            source.files.push(File { name: name.as_ref().to_owned(), module, tokens, paths });
        }
        source.files.retain(|file| !for_tests.iter().any(|module| file.module.starts_with(module)));
        source
    }

    fn scan(&mut self, module: &[String], mut tokens: &[String]) -> Vec<Segments> {
        // For each open brace, the inline module that it starts.
        let (mut paths, mut braces) = (Vec::new(), Vec::<Option<String>>::new());
        while let [first, rest @ ..] = tokens {
            let is_import = first == "use" && is_word(&rest[0]);
            if is_import || (is_word(first) && rest.first().is_some_and(|mark| mark == "::")) {
                let here: Segments = module.iter().chain(braces.iter().flatten()).cloned().collect();
                tokens = if is_import { rest } else { tokens };
                for (path, name) in tree(&mut tokens, Vec::new()) {
                    paths.push(absolute(&here, &path));
                    if is_import {
                        self.imports.insert([&here[..], &[name]].concat(), absolute(&here, &path));
                    }
                }
                continue;
            }
            tokens = rest;
            match (first.as_str(), rest) {
                ("mod", [name, brace, inside @ ..]) if brace == "{" => {
                    braces.push(Some(name.clone()));
                    tokens = inside;
                }
                ("{", _) => braces.push(None),
                ("}", _) => drop(braces.pop()),
                _ => {}
            }
        }
        paths
    }

    /// Where the thing is defined, which imports and re-exports may hide.
    pub fn definition(&self, path: &[String]) -> Segments {
        /// Imports can seem to go round, since a module and a function may share a name.
        const MAX_HOPS: usize = 16;
        let follow = |path: &Segments| {
            (1..=path.len()).find_map(|length| Some([self.imports.get(&path[..length])?, &path[length..]].concat()))
        };
        std::iter::successors(Some(path.to_vec()), follow).take(MAX_HOPS).last().unwrap()
    }

    pub fn is_folder(&self, module: &[String]) -> bool {
        let prefix = module.join("/") + "/";
        self.files.iter().any(|file| file.name.starts_with(&prefix))
    }
}
