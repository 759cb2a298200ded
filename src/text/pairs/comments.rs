//! The lines of a table that are not rows: comments, and the settings at the top of Anki's files.

/// Anki writes each as `#separator:tab` or `#deck column:2`.
const ANKI_KEYS: &str = "separator html tags columns notetype deck guid if match";
const SEPARATORS: [(&str, char); 5] =
    [("tab", '\t'), ("comma", ','), ("semicolon", ';'), ("pipe", '|'), ("colon", ':')];

#[derive(Default)]
pub struct Uncommented {
    /// It has blank lines in place of the comments and the settings.
    pub body: String,
    pub comments: Vec<usize>,
    pub separator: Option<char>,
    /// The columns that hold a note's id, type, deck or tags, from 1.
    pub bookkeeping: Vec<usize>,
}

/// What follows the `#` of a comment. A hashtag, `#1` and a column named `#` are not comments.
fn comment(line: &str) -> Option<&str> {
    let rest = line.strip_prefix('#')?.trim_start_matches('#');
    (rest.is_empty() || rest.starts_with(' ')).then_some(rest)
}

fn setting(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.strip_prefix('#')?.split_once(':')?;
    ANKI_KEYS.split(' ').any(|known| key.split(' ').next() == Some(known)).then_some((key, value))
}

/// Some programs write the header as the last comment above the rows. If a header is expected,
/// that line stays.
pub fn without(text: &str, has_header: bool, has_settings: bool) -> Uncommented {
    let names_columns = |line: &str| {
        line.contains('\t') || line.split([',', ';']).skip(1).any(|name| !name.starts_with(' '))
    };
    let header = text.lines().map_while(comment).enumerate().last();
    let header = header.filter(|&(_, names)| has_header && names_columns(names));
    let top = text.lines().take_while(|line| line.starts_with('#') || line.is_empty()).count();
    let mut found = Uncommented { body: String::with_capacity(text.len()), ..Default::default() };
    for (index, line) in text.lines().enumerate() {
        match (header, setting(line).filter(|_| has_settings && index < top)) {
            (Some((header, names)), _) if header == index => found.body += names,
            (_, Some(("separator", value))) => {
                let is_named = |name| value.trim().eq_ignore_ascii_case(name);
                let known = SEPARATORS.iter().find(|it| is_named(it.0) || value.starts_with(it.1));
                found.separator = known.map(|&(_, mark)| mark);
            }
            (_, Some((key, value))) => found
                .bookkeeping
                .extend(value.trim().parse::<usize>().ok().filter(|_| key.ends_with(" column"))),
            _ if comment(line).is_some() => found.comments.push(index + 1),
            _ => found.body += line,
        }
        found.body.push('\n');
    }
    found
}
