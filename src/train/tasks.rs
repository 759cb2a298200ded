//! Toy tasks, generated from a few rules each, that a small model learns in a minute.

use fastrand::Rng;
use serde::Deserialize;

use super::data::TextPair;
use super::random;

const PAIRS: usize = 8000;

#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Digits,
    Dates,
    Numbers,
    Grammar,
    Replies,
    Headlines,
}

impl Task {
    /// The same pairs every time.
    pub fn pairs(self) -> Vec<TextPair> {
        let generate = match self {
            Self::Digits => digits,
            Self::Dates => date,
            Self::Numbers => number,
            Self::Grammar => grammar,
            Self::Replies => reply,
            Self::Headlines => headline,
        };
        let mut random = random(0, [5, 0, 0]);
        (0..PAIRS).map(|_| generate(&mut random)).collect()
    }
}

/// One of the alternatives, which commas divide.
fn pick<'a>(random: &mut Rng, choices: &'a str) -> &'a str {
    let all: Vec<&str> = choices.split(',').collect();
    all[random.u32(..all.len() as u32) as usize]
}

/// One of the alternatives, each of which has two forms with a slash between them.
fn pick_forms<'a>(random: &mut Rng, choices: &'a str) -> (&'a str, &'a str) {
    pick(random, choices).split_once('/').expect("each alternative has two forms")
}

fn digits(random: &mut Rng) -> TextPair {
    // There are few short strings, so they are drawn less often.
    let length = random.u32(1..=8).max(random.u32(1..=8));
    let source: String = (0..length).map(|_| random.digit(10)).collect();
    let target = source.chars().rev().collect();
    (source, target)
}

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

fn date(random: &mut Rng) -> TextPair {
    let (year, month) = (random.u32(1950..2050), random.u32(1..=12));
    let days = match month {
        2 => 28 + u32::from(year % 4 == 0),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    let day = random.u32(1..=days);
    let name = MONTHS[month as usize - 1];
    let short = &name[..3];
    let ending = match day {
        1 | 21 | 31 => "st",
        2 | 22 => "nd",
        3 | 23 => "rd",
        _ => "th",
    };
    let source = match random.u32(..8) {
        0 => format!("{day} {name} {year}"),
        1 => format!("{name} {day}, {year}"),
        2 => format!("{day} {short} {year}"),
        3 => format!("{short} {day}{ending} {year}"),
        4 => format!("{day}{ending} of {name} {year}"),
        5 => format!("{day:02}.{month:02}.{year}"),
        6 => format!("{month}/{day}/{year}"),
        _ => format!("{day:02}-{short}-{year}"),
    };
    (source, format!("{year}-{month:02}-{day:02}"))
}

const UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

pub(super) fn in_words(number: u32) -> String {
    let word = |list: &'static str, index: u32| {
        list.split(' ').nth(index as usize).expect("the list is long enough")
    };
    let (head, rest) = match number {
        0..20 => return word(UNITS, number).to_owned(),
        20..100 => (word(TENS, number / 10 - 2).to_owned(), number % 10),
        100..1000 => (format!("{} hundred", in_words(number / 100)), number % 100),
        _ => (format!("{} thousand", in_words(number / 1000)), number % 1000),
    };
    if rest == 0 { head } else { format!("{head} {}", in_words(rest)) }
}

fn number(random: &mut Rng) -> TextPair {
    let digits = random.u32(1..=5).max(random.u32(1..=5));
    let number = random.u32(..10u32.pow(digits));
    (number.to_string(), in_words(number))
}

/// English into a made-up language, in which the verb comes last and an adjective after its noun.
fn grammar(random: &mut Rng) -> TextPair {
    let mut phrase = || {
        let (noun, own) = pick_forms(
            random,
            "dog/kano,cat/mira,bird/pilu,fish/soma,child/tavi,horse/reko,fox/lisu,king/doru",
        );
        let (adjective, its) =
            pick_forms(random, "/,/,red/ru,small/mi,old/sen,big/gor,happy/fel,quick/zip");
        (format!("the {adjective} {noun}"), format!("{own} {its}"))
    };
    let (subject, object) = (phrase(), phrase());
    let (verb, own) = pick_forms(
        random,
        "sees/vidat,follows/sekat,likes/amat,finds/trovat,hears/audat,feeds/nurat",
    );
    let (when, its) = pick_forms(random, "/,/,today/hodi,often/ofa,again/denu");
    let tidy = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
    (
        tidy(format!("{} {verb} {} {when}", subject.0, object.0)),
        tidy(format!("{its} {} {} {own}", subject.1, object.1)),
    )
}

const DAYS: &str = "Monday,Tuesday,Wednesday,Thursday,Friday,Saturday,Sunday";

fn reply(random: &mut Rng) -> TextPair {
    let greeting = pick(random, ",Hi! ,Hello! ,Hey! ,Good morning! ,Sorry to bother you. ");
    let (day, hour) =
        (pick(random, DAYS), pick(random, "one,two,three,four,five,six,seven,eight,nine,ten"));
    let place = pick(random, "library,station,park,museum,office,market,cinema,pool");
    let thing = pick(random, "keys,glasses,notes,gloves,tickets,headphones,shoes,books");
    let (message, reply) = match random.u32(..5) {
        0 => (
            format!("Shall we meet at the {place} on {day}?"),
            format!("Yes, {day} at the {place} suits me."),
        ),
        1 => (
            format!("I left my {thing} at the {place} on {day}."),
            format!("I will ask the {place} about your {thing}."),
        ),
        2 => (
            format!("Are you free at {hour} on {day}?"),
            format!("No, on {day} I am busy at {hour}."),
        ),
        3 => (
            format!("Can you bring my {thing} at {hour}?"),
            format!("Sure, at {hour} you will have your {thing}."),
        ),
        _ => (
            format!("Does the {place} close at {hour} on {day}?"),
            format!("On {day} it stays open after {hour}."),
        ),
    };
    (format!("{greeting}{message}"), reply)
}

fn headline(random: &mut Rng) -> TextPair {
    let (who, short) = pick_forms(
        random,
        "the city council/Council,a local school/School,the national museum/Museum,a small company/Firm,the old university/University,a group of farmers/Farmers' group",
    );
    let (did, does) = pick_forms(
        random,
        "has opened/opens,has closed/closes,has decided to buy/buys,is going to sell/sells,has finished building/builds",
    );
    let what = pick(random, "library,bridge,garden,theatre,factory,stadium,bakery,harbour");
    let kind = pick(random, "large,small,famous,modern,second");
    let day = pick(random, DAYS);
    let sentence = match random.u32(..3) {
        0 => format!("On {day} we heard that {who} {did} a {kind} {what}."),
        1 => format!("After long talks, {who} {did} a {kind} {what}."),
        _ => format!("It seems that {who} {did} a {kind} {what}, a report said on {day}."),
    };
    (sentence, format!("{short} {does} {what}"))
}
