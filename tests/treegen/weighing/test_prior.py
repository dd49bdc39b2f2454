"""Fitting a prior, and the file that keeps it."""

import zlib
from pathlib import Path

import numpy as np
import pytest

from benchmarks.languages import by_language, fit_afresh
from tests.plain import ROOT
from treegen import TreegenError, read_words
from treegen.weighing.chosen import SHIPPED, dump_prior, load_prior
from treegen.weighing.prior_fit import Sample, fit_prior

GOLDEN = ROOT / "tests" / "golden"


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    """A model, and sets of secrets drawn from it in three languages."""
    folder = tmp_path_factory.mktemp("secrets")
    truth = dict.fromkeys(load_prior(None)["others"], 0)
    truth |= {"base": 500, "zipf_3.5_to_4.5": 80, "length_6_to_8": -60, "wiktionary": 70}
    (folder / "truth").write_bytes(dump_prior({"others": truth}))
    for language in "fil", "vi", "id":
        weights = read_words(language=language, prior=folder / "truth").weights()
        chances = np.array(list(weights.values())) / sum(weights.values())
        for n, words in enumerate(np.random.default_rng(1).choice([*weights], (4, 300), p=chances)):
            (folder / f"{language}-{n}.txt").write_text("\n".join(words), encoding="utf-8")
    return truth, by_language(sorted(folder.glob("*.txt")))


def test_a_fit_to_several_languages_recovers_the_prior_behind_their_secrets(drawn):
    truth, sets = drawn
    samples = [Sample(files, language) for language, files in sets.items()]
    fitted = fit_afresh(samples)["others"]
    for name in "zipf_3.5_to_4.5", "length_6_to_8", "length_8_to_11", "wiktionary":
        assert fitted[name] == pytest.approx(truth[name], abs=15)


def test_a_fit_foresees_secrets_better_than_frequency_and_its_own_best(drawn):
    _, rows = fit_prior(drawn[1]["fil"], "fil")
    assert all(row.bits_held_out < row.bits_by_frequency for row in rows)
    assert sum(row.bits for row in rows) < sum(row.bits_held_out for row in rows)


@pytest.mark.smoke
def test_an_owner_builds_with_a_fit_to_their_own_secrets(treegen_cli):
    usual = read_words(lengths=7).weights()
    verbs = [word for word in sorted(usual, key=usual.get)[-9000:] if word.endswith("ed")]
    Path("past").mkdir()
    Path("past/verbs.txt").write_text("\n".join(verbs[::2]), encoding="utf-8")
    Path("past/films.txt").write_text("star wars\nthe third man\n", encoding="utf-8")
    assert "Wrote prior.json" in treegen_cli("prior", "past").stdout
    own = read_words(lengths=7, prior="prior.json").weights()
    unseen = [sum(w[verb] for verb in verbs[1::2]) / sum(w.values()) for w in (own, usual)]
    assert unseen[0] > 5 * unseen[1]
    other = read_words(language="vi", prior="prior.json")
    assert other.fingerprint() == read_words(language="vi").fingerprint()
    assert any("no model for Vietnamese" in note for note in other.notes)


def test_too_few_secrets_are_refused_and_nothing_is_written(treegen_cli):
    Path("past").mkdir()
    assert "no files of secrets" in treegen_cli("prior", "past", code=1).output
    Path("past/a.txt").write_text("hestur\n", encoding="utf-8")
    assert "at least 20" in treegen_cli("prior", "past", "--language", "vi", code=1).output
    assert "an input" in treegen_cli("prior", "past", "--out", "past/a.txt", code=1).output
    assert not Path("prior.json").exists()


def test_only_a_prior_is_replaced_without_force(treegen_cli):
    words = read_words(language="vi", lengths=4, top=30).weights()
    Path("past.txt").write_text("\n".join(words), encoding="utf-8")
    Path("prior.json").write_text('{"mine": 1}')
    command = "prior", "past.txt", "--language", "vi"
    assert "--force" in treegen_cli(*command, code=1).output
    assert Path("prior.json").read_text() == '{"mine": 1}'
    treegen_cli(*command, "--force")
    fitted = load_prior("prior.json")
    Path("prior.json").write_bytes((GOLDEN / "english.prior").read_bytes())
    treegen_cli(*command)
    assert load_prior("prior.json") == fitted


@pytest.mark.parametrize(
    ("name", "language", "checksum"),
    [
        # Version 1: the checksums are of the weights that the release which wrote them gave.
        ("english.prior", "en", 3132215829),
        ("english.prior", "is", 1415280662),
        ("icelandic.prior", "is", 2729630393),
        ("icelandic.prior", "en", 1519759375),
        ("version-2.prior", "en", 3132215829),
        ("version-2.prior", "is", 4092602907),
        ("meaning.prior", "en", 2234150781),
    ],
)
def test_a_kept_file_still_gives_its_weights(name, language, checksum, tmp_path):
    (tmp_path / "crlf").write_bytes((GOLDEN / name).read_bytes().replace(b"\n", b"\r\n"))
    options = {"language": language, "lengths": 5, "fold_accents": False, "family_safe": False}
    found = read_words(prior=tmp_path / "crlf", **options).weights()
    assert zlib.crc32(repr(sorted(found.items())).encode()) == checksum


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-9], "not a whole prior"),
        (lambda data: b"\xff\x00cat", "not a whole prior"),
        (lambda data: b"[]", "not a whole prior"),
        (lambda data: data.replace(b'"version": 2', b'"version": 3'), "version 3"),
        (lambda data: data.replace(b'"animal": ', b'"animal": 1'), "damaged"),
        (lambda data: dump_prior({"en": {"base": 0.5}}), "damaged"),
        (lambda data: dump_prior({"others": load_prior(None)["en"]}), "other features"),
    ],
)
def test_a_damaged_prior_is_refused(damage, message, tmp_path):
    (tmp_path / "prior").write_bytes(damage(SHIPPED.read_bytes()))
    with pytest.raises(TreegenError, match=message):
        read_words(["mèo"], language="vi", prior=tmp_path / "prior")


def test_a_prior_is_not_silently_ignored():
    with pytest.raises(TreegenError, match="--weights chosen"):
        read_words(["cat"], weights="uniform", prior=SHIPPED)
