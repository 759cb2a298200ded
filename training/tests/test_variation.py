"""How the varied data is made."""

import re
from dataclasses import replace
from random import Random
from unittest import TestCase

from ..data.varied.epoch import Material, Word, epoch, key
from ..data.varied.habits import Habits, typed
from ..data.varied.joins import AND, COMMA, in_one_sentence, in_sequence
from ..data.varied.marking import marked
from ..data.varied.slots import CHOICE, SLOT, choose, fill
from ..data.varied.sources import classroom, read_kinds, read_rows, students
from ..data.varied.word_classes import German, noun_frames
from ..recipes import RECIPES, VariedRecipe

DE_EN = ("de", "en")
VARIED = [recipe for recipe in RECIPES.values() if isinstance(recipe, VariedRecipe)]


class Marking(TestCase):
    def test_a_name_becomes_a_slot_only_where_both_sides_have_it(self):
        pairs = [
            ("Toms Tomate gehört Maria.", "Tom's tomato is Mary's."),
            ("Tom schläft.", "He sleeps."),
        ]
        expected = [("{male}s Tomate gehört {female}.", "{male}'s tomato is {female}'s."), pairs[1]]
        self.assertEqual(marked(pairs, "de"), expected)

    def test_chinese_has_no_spaces_around_its_names_and_numbers(self):
        self.assertEqual(
            marked([("汤姆1990年见过Mary。", "Tom met Mary in 1990.")], "zh"),
            [("{male}{year1}年见过{female}。", "{male} met {female} in {year1}.")],
        )

    def test_times_decimals_ordinals_and_one_stay(self):
        pairs = [("Am 3. Mai um 8:30 kostet 1 Ei 2,50.", "On May 3rd at 8:30, 1 egg is 2.50.")]
        self.assertEqual(marked(pairs, "de"), pairs)

    def test_a_spelled_number_is_also_seen_in_digits(self):
        pair = ("Ich habe drei Hunde.", "I have three dogs.")
        self.assertEqual(
            marked([pair], "de"), [pair, ("Ich habe {digit1} Hunde.", "I have {digit1} dogs.")]
        )


class Filling(TestCase):
    def test_the_genitive_of_a_name_that_ends_in_s(self):
        pair = ("{male}s Hut", "{male}'s hat")
        self.assertEqual(fill(pair, {"male": ("Jonas", "Jonas")}), ("Jonas' Hut", "Jonas's hat"))
        self.assertEqual(fill(pair, {"male": ("Ali", "Ali")}), ("Alis Hut", "Ali's hat"))

    def test_a_translated_word_opens_a_sentence_with_a_capital(self):
        pair = ("{subject} ist gut.", "{subject} is good.")
        self.assertEqual(fill(pair, {"subject": ("Kunst", "art")})[1], "Art is good.")

    def test_only_the_source_varies_its_wording(self):
        chosen = {choose(("[Hi|Hey]!", "[Hallo|Moin]!"), Random(seed)) for seed in range(20)}
        self.assertEqual(chosen, {("Hi!", "Hallo!"), ("Hey!", "Hallo!")})


class Typing(TestCase):
    PAIR = ("Grüße {male} aus {city}, für 3,50!", "Greet {male} from {city}, for 3.50!")
    FILLERS = {"male": ("Jürgen", "Jürgen"), "city": ("München", "Munich")}
    HASTY = Habits("lower", final_mark=False, inner_marks=False, umlauts=False)

    def test_a_hasty_source_keeps_its_name_and_its_decimal_comma(self):
        self.assertEqual(
            typed(self.PAIR, self.FILLERS, self.HASTY, Random(0), lambda _: True),
            ("gruesse jürgen aus muenchen fuer 3,50", self.clean()),
        )

    def test_a_name_that_cannot_get_its_capital_is_copied_as_typed(self):
        _, target = typed(self.PAIR, self.FILLERS, self.HASTY, Random(0), lambda _: False)
        self.assertEqual(target, "Greet jürgen from Munich, for 3.50!")

    def test_a_slip_spares_the_slots(self):
        for seed in range(40):
            habits = Habits("title", slip=("typo", "capitals")[seed % 2])
            source, target = typed(self.PAIR, self.FILLERS, habits, Random(seed), lambda _: True)
            self.assertRegex(source, " Jürgen .* München, ")
            self.assertEqual(target, self.clean())

    def clean(self):
        return "Greet Jürgen from Munich, for 3.50!"


class Joining(TestCase):
    def test_the_second_half_loses_its_capital_and_has_its_own_slots(self):
        first, second = ("Ich bin {name}.", "I'm {name}."), ("Das ist {name}.", "This is {name}.")
        self.assertEqual(
            in_one_sentence(first, second, DE_EN, AND),
            ("Ich bin {name} und das ist {name0}.", "I'm {name} and this is {name0}."),
        )
        self.assertEqual(
            in_one_sentence(("Ja", "Yes"), first, DE_EN, COMMA)[1], "Yes, I'm {name0}."
        )

    def test_a_noun_is_not_put_in_lower_case(self):
        second = ("Hunde bellen.", "Dogs bark.")
        self.assertEqual(in_one_sentence(("Ja", "Yes"), second, DE_EN, COMMA), second)

    def test_chinese_is_joined_without_a_space(self):
        joined = in_sequence(("好。", "Good."), ("走。", "Go."), ("zh", "en"))
        self.assertEqual(joined, ("好。走。", "Good. Go."))


class WordClasses(TestCase):
    def test_german_words(self):
        german = German(["Der Tisch hat eine Ecke.", "Ich sehe einen Hasen."], {"table", "city"})
        kinds = {
            ("Schreibtisch", "desk"): "m",
            ("Ecke", "corner"): "f",
            ("Lösung", "solution"): "f",
            ("Städte", "cities"): "plural",
            ("Berlin", "Berlin"): "",
            ("Zebra", "zebra"): "",
            ("laufen", "to run"): "verb",
            ("mutig", "brave"): "adjective",
            ("mutig", "bravely"): "",
        }
        self.assertEqual({pair: german.kind(pair) for pair in kinds}, kinds)

    def test_a_frame_takes_any_noun_of_its_class(self):
        pairs = [
            ("Wo ist das Fenster hin?", "Where did the window go?"),
            ("Putz die Fenster !", "Clean the window!"),
            ("Ich sehe ein Fenster .", "I see a window."),
        ]
        self.assertEqual(
            noun_frames(pairs, {("Fenster", "window"): "n"}, str.split),
            {"n": [("Wo ist das {word} hin?", "Where did the {word} go?")]},
        )


class Epochs(TestCase):
    def make(self, name, number, held_out=()):
        recipe = replace(
            RECIPES[name], corpora=(("c", 1),), framed=900, bare_words=20, words_in_sentences=20
        )
        frames = read_kinds("frames.tsv", recipe)
        kinds = {kind for each in frames.values() for s, _ in each for _, kind in SLOT.findall(s)}
        pools = {kind: [(1, [("Qa", "Qa"), ("Qe", "Qe"), ("Qi", "Qi")])] for kind in kinds}
        material = Material(
            {"c": [("Wer ruft {male}?", "Who calls {male}?")] * 60},
            frames,
            [Word("mutig", "brave", "adjective", 1)],
            pools | {kind: [(1, group)] for kind, group in read_kinds("terms.tsv", recipe).items()},
            {key(text) for text in held_out},
        )
        material.pools |= {"male": pools["male"], "female": pools["female"]}
        return epoch(material, recipe, number, lambda _: True, str)

    def test_an_epoch_depends_on_its_number_alone(self):
        self.assertEqual(self.make("de-en", 1), self.make("de-en", 1))
        self.assertNotEqual(self.make("de-en", 1), self.make("de-en", 2))

    def test_every_slot_is_filled_alike_on_both_sides(self):
        for recipe in VARIED:
            for source, target in self.make(recipe.name, 0):
                self.assertNotRegex(source + target, r"[][{}|]")
                names = (sorted(re.findall("q[aei]", side.lower())) for side in (source, target))
                self.assertEqual(*names, (source, target))

    def test_a_held_out_sentence_is_left_out_however_it_is_typed(self):
        def targets(held_out):
            return {target for _, target in self.make("de-en", 0, held_out)}

        self.assertIn("Who calls Qa?", targets([]))
        self.assertNotIn("Who calls Qa?", targets(["WER RUFT QA"]))
        self.assertIn("Who calls Qe?", targets(["WER RUFT QA"]))


class Text(TestCase):
    def test_every_wording_of_a_frame_has_the_same_slots(self):
        for _, *cells in read_rows("frames.tsv"):
            slots = {frozenset(SLOT.findall(cell)) for cell in cells if cell}
            self.assertEqual(len(slots), 1, cells)
            for choice in CHOICE.findall("".join(cells)):
                self.assertEqual(len({frozenset(SLOT.findall(c)) for c in choice.split("|")}), 1)

    def test_every_sentence_to_measure_by_belongs_to_a_model(self):
        counts = [sum(len(read(each)) for each in VARIED) for read in (classroom, students)]
        self.assertEqual(counts, [200, 40])
