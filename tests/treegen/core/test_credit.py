"""Short credits are written out in full, and joined without repeats."""

from treegen.core.credit import DICTIONARIES, WORDFREQ, Credit, full_credit, joint_credit


def test_the_short_form_in_released_files_gives_what_wordfreqs_terms_ask_for():
    full = full_credit("From wordfreq (Robyn Speer; SUBTLEX), CC BY-SA 4.0")
    for asked in "Brysbaert", "freely available", "OpenSubtitles", "licenses/by-sa/4.0":
        assert asked in full
    assert full_credit(full) == full


def test_a_strangers_credit_stays_as_it_is():
    assert full_credit("Words by a school") == "Words by a school"
    assert full_credit(None) == ""


def test_a_joint_credit_names_each_source_once_and_survives_its_short_form():
    both = joint_credit([DICTIONARIES, WORDFREQ])
    joint = joint_credit([Credit.of("Mine."), both, Credit(), WORDFREQ, Credit.of("Mine.")])
    assert joint.full == f"{WORDFREQ.full} {DICTIONARIES.full} Mine."
    assert len(joint.short) < 100
    assert Credit.of(joint.short) == joint
    assert joint_credit([WORDFREQ, Credit()]) == WORDFREQ
