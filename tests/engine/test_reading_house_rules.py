"""What an entry keeps of the one that a house rule changes."""

from helpers import load, write

BASE = """
format: 1
state:
  height: {type: int, default: 5}
terms:
  high:
    is: height > 3
    explain: more than three storeys
start: a
nodes:
  a: {question: High?, if: high, yes: done, no: done}
  done: {end: Done}
"""


def ruling_with(term):
    write("base.yaml", BASE)
    return load(f"format: 1\nextends: base\nterms:\n  high: {term}\n").start().text()


def test_a_term_keeps_its_explanation_while_its_expression_stays():
    assert "three storeys" in ruling_with("{accept: {unused: For later.}}")


def test_a_new_expression_drops_the_old_explanation():
    assert "three storeys" not in ruling_with("{is: height > 4}")
    assert "three storeys" not in ruling_with("height > 4")


def test_a_new_expression_may_bring_its_own_explanation():
    assert "four storeys" in ruling_with("{is: height > 4, explain: more than four storeys}")
