def page_ranges(pages: list[int]) -> list[tuple[int, int]]:
    return [(page, page) for page in sorted(pages)]
