"""Fitting a prior, and the file that keeps it."""

import json
from pathlib import Path

import numpy as np
import pytest

from tests.plain import ROOT
from treegen import TreegenError, read_words
from treegen.weighing.chosen import SHIPPED, Prior, dump_prior, load_prior
from treegen.weighing.prior_fit import fit_prior

GOLDEN = ROOT / "tests" / "golden" / "english.prior"


def test_a_fit_recovers_the_prior_that_its_secrets_were_drawn_from(tmp_path):
    truth = dict.fromkeys(load_prior(None).frequency, 0)
    truth |= {"base": 500, "zipf_3.5_to_4.5": 80, "length_6_to_8": -60}
    (tmp_path / "truth").write_bytes(dump_prior(Prior(truth, None)))
    weights = read_words(language="is", fold_accents=True, prior=tmp_path / "truth").weights()
    chances = np.array(list(weights.values())) / sum(weights.values())
    (folder := tmp_path / "secrets").mkdir()
    for number, drawn in enumerate(
        np.random.default_rng(1).choice([*weights], (8, 500), p=chances)
    ):
        (folder / f"{number}.txt").write_text("\n".join(drawn), encoding="utf-8")
    fitted, sets = fit_prior(sorted(folder.iterdir()), "is")
    assert fitted.english is None
    for name in "zipf_3.5_to_4.5", "length_6_to_8", "length_8_to_11":
        assert fitted.frequency[name] == pytest.approx(truth[name], abs=12)
    assert all(row.bits < row.bits_by_frequency for row in sets)
    assert sum(row.bits for row in sets) < sum(row.bits_held_out for row in sets)


def test_an_owner_builds_with_a_fit_to_their_own_secrets(treegen_cli):
    verbs = [word for word in read_words(lengths=7, top=3000).weights() if word.endswith("ed")]
    Path("past").mkdir()
    Path("past/verbs.txt").write_text("\n".join(verbs[::2]), encoding="utf-8")
    Path("past/films.txt").write_text("star wars\nthe third man\n", encoding="utf-8")
    assert "Wrote prior.json" in treegen_cli("prior", "past").stdout
    own = read_words(lengths=7, prior="prior.json").weights()
    usual = read_words(lengths=7, weights="chosen").weights()
    unseen = [sum(w[verb] for verb in verbs[1::2]) / sum(w.values()) for w in (own, usual)]
    assert unseen[0] > 5 * unseen[1]
    treegen_cli("build", "--prior", "prior.json", "--length", 15, "--out", "own")
    assert treegen_cli(
        "verify", "own", "--words", "default", "--prior", "prior.json", "--length", 15
    )


def test_too_few_secrets_are_refused_and_nothing_is_written(treegen_cli):
    Path("past").mkdir()
    assert "no files of secrets" in treegen_cli("prior", "past", code=1).output
    Path("past/a.txt").write_text("hestur\n", encoding="utf-8")
    assert "at least 20" in treegen_cli("prior", "past", "--language", "is", code=1).output
    assert "an input" in treegen_cli("prior", "past", "--out", "past/a.txt", code=1).output
    assert not Path("prior.json").exists()


def test_only_a_prior_is_replaced_without_force(treegen_cli):
    words = read_words(language="is", lengths=6, top=30).weights()
    Path("past.txt").write_text("\n".join(words), encoding="utf-8")
    Path("prior.json").write_text('{"mine": 1}')
    command = "prior", "past.txt", "--language", "is"
    assert "--force" in treegen_cli(*command, code=1).output
    assert Path("prior.json").read_text() == '{"mine": 1}'
    treegen_cli(*command, "--force")
    fitted = load_prior("prior.json")
    Path("prior.json").write_bytes(GOLDEN.read_bytes())
    treegen_cli(*command)
    assert load_prior("prior.json") == fitted


def test_a_version_1_file_still_gives_its_weights(tmp_path):
    assert dump_prior(load_prior(GOLDEN)) == GOLDEN.read_bytes()
    (tmp_path / "crlf").write_bytes(GOLDEN.read_bytes().replace(b"\n", b"\r\n"))
    found = read_words(lengths=5, prior=tmp_path / "crlf").weights()
    assert (found["tiger"], found["which"]) == (12_882_496, 5_623_413)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-9], "not a whole prior"),
        (lambda data: b"\xff\x00cat", "not a whole prior"),
        (lambda data: b"[]", "not a whole prior"),
        (lambda data: data.replace(b'"version": 1', b'"version": 2'), "version 2"),
        (lambda data: data.replace(b'"animal": ', b'"animal": 1'), "damaged"),
        (lambda data: dump_prior(Prior(json.loads(data)["english"], None)), "damaged"),
    ],
)
def test_a_damaged_prior_is_refused(damage, message, tmp_path):
    (tmp_path / "prior").write_bytes(damage(SHIPPED.read_bytes()))
    with pytest.raises(TreegenError, match=message):
        read_words(["cat"], prior=tmp_path / "prior")


def test_a_prior_is_not_silently_ignored():
    with pytest.raises(TreegenError, match="--weights chosen"):
        read_words(["cat"], weights="uniform", prior=SHIPPED)
