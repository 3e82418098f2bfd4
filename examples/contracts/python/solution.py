def page_ranges(pages: list[int]) -> list[tuple[int, int]]:
    ranges: list[tuple[int, int]] = []
    for page in sorted(set(pages)):
        first = ranges.pop()[0] if ranges and ranges[-1][1] == page - 1 else page
        ranges.append((first, page))
    return ranges
