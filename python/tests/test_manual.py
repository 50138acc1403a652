import doctest
from pathlib import Path


def test_the_examples_in_the_manual_print_what_it_says():
    manual = Path(__file__).parents[2] / "docs" / "python.md"
    failed, attempted = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)
