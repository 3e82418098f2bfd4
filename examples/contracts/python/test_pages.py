import itertools
import unittest

from pages import page_ranges


class PageRanges(unittest.TestCase):
    def test_examples(self) -> None:
        self.assertEqual(page_ranges([7, 1, 2, 3, 2]), [(1, 3), (7, 7)])
        self.assertEqual(page_ranges([]), [])

    def test_every_set_of_six_pages(self) -> None:
        for size in range(7):
            for pages in itertools.combinations(range(1, 7), size):
                ranges = page_ranges(list(reversed(pages)))
                covered = [page for first, last in ranges for page in range(first, last + 1)]
                self.assertEqual(covered, list(pages))
                for _, last in ranges:
                    self.assertNotIn(last + 1, pages)
