import pytest

from crosscheck.text.dates import years


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("From 1998 until 4 May 2003.", {1998, 2003}),
        ("The 1999-00 season.", {1999, 2000}),
        ("It cost $2019 and took 1950 hours for 2000 people.", set()),
        ("It left at 1930 GMT.", set()),
    ],
)
def test_years_are_told_from_other_four_digit_numbers(text, named):
    assert years(text) == named
