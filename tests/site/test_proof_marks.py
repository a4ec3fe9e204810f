"""The marks on results that Coq has checked. `make proofs` checks the proofs themselves."""

import re

import pytest

from tests.built import document
from tools import ROOT, coq_sources, pages

CHECKED = coq_sources.checked()


def test_exactly_the_checked_results_carry_their_formal_statements(site):
    folds = {
        fold.find_parent(class_=["theorem", "lemma"])["id"]: fold
        for page in pages.pages()
        for fold in document(site, page.stem).select("details.coq:not([open])")
    }
    assert folds.keys() == CHECKED.keys()
    for label, fold in folds.items():
        assert all(statement in fold.pre.text for statement in CHECKED[label].statements.values())


def test_the_index_shows_which_results_are_checked(site):
    shown = {
        mark.find_previous("a")["href"].partition("#")[2]: mark.text
        for mark in document(site, "results").select("small.coq")
    }
    assert shown.keys() == CHECKED.keys()
    assert set(shown.values()) == {"Checked"}


@pytest.mark.parametrize("name", ["index", "results"])
def test_the_count_is_that_of_the_index_of_results(site, name):
    index = document(site, "results")
    stated = index.select("td:first-child a[href*='#thm-'], td:first-child a[href*='#lem-']")
    count = f"{len(index.select('small.coq'))} of the {len(stated)} theorems and lemmas"
    assert count in document(site, name).text


def test_every_mark_is_counted():
    assert coq_sources.count()[0] == len(CHECKED)


def test_the_readme_claims_no_more_than_is_checked():
    claims = re.findall(r"Coq checks (\w+)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert claims
    assert all(int(claim) <= len(CHECKED) for claim in claims)


@pytest.mark.parametrize("word", ["Fixpoint sum", "Record data", "Definition margin"])
def test_a_statement_comes_with_the_definitions_under_its_definitions(word):
    found = coq_sources.definitions("Theorem t : forall D w b, feasible D w b.")
    assert any(definition.startswith(word) for definition in found)
    assert not any("perceptron" in definition for definition in found)
