import unittest

from src.initials import initials


class Initials(unittest.TestCase):
    def test_each_word_gives_a_capital(self):
        self.assertEqual(initials("ada  lovelace"), "AL")

    def test_no_words_give_nothing(self):
        self.assertEqual(initials(" "), "")
