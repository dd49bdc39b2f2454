import pytest

import treegen
from player import BoardError
from player.boards import read_board


@pytest.mark.parametrize(
    ("typed", "board"),
    [
        ("_ p p _ e", "_pp_e"),
        (" _ _ ", "__"),
        ("_ _ t / d _ _", "__t d__"),
        ("_ _ t   d _ _", "__t d__"),
        ("_ _\t_ _", "__ __"),
        ("_\u00a0a\u00a0_", "_a_"),
        ("_\u00a0a _\u00a0_", "_a __"),
        ("_ a \u00a0 _ _", "_a __"),
        ("_ a\u2003_ _", "_a __"),
        ("_ a\r\n_ _", "_a __"),
        ("_\u2002a\u2002\u2002_\u2002_", "_a __"),
        (r"\_ p p \_ e", "_pp_e"),
        ("d _ _ ' _", "d__'_"),
        ("_ ss _ _", "_ss__"),
        ("c _ f e\u0301", "c_fe\u0301"),
        ("з _\u0301 _ _ к", "з_\u0301__к"),
        ("? a ? ?", "_a__"),
    ],
)
def test_a_spaced_out_board_says_how_it_was_read(typed, board):
    found, note = read_board(typed)
    assert found == board
    assert f"read as {board}," in note


@pytest.mark.parametrize(
    "board",
    ["_pp_e", "_", "_ ___", "_ am _", "am _ _", "_'_ _", "_ _ _ milne", "__/__", "_/_", "__?", ""],
)
def test_any_other_is_left_alone(board):
    assert read_board(board) == (board, "")


def test_a_caller_who_knows_can_say():
    assert read_board("_ _ _", spaced=False) == ("_ _ _", "")
    assert read_board("_ ll _", spaced=True)[0] == "_ll_"
    assert read_board("why?", "")[0] == "why?"


@pytest.mark.parametrize("typed", ["eo", "e,o", " E, o ", "e o", "e;o,", "e\u0301 o"])
def test_missed_letters_may_be_run_together_or_set_apart(typed):
    assert treegen.hint("c_t", typed)["missed"] == "eo"


@pytest.mark.parametrize("typed", ["e,word", "word e", "e; word"])
@pytest.mark.parametrize("option", ["missed", "free"])
def test_a_word_among_letters_is_refused(option, typed):
    with pytest.raises(BoardError, match="'word' is not one letter"):
        treegen.hint("c_t", **{option: typed})
