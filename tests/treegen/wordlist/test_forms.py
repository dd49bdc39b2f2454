"""Each form of file gives the reading that its author meant, or a refusal with the cause."""

import gzip
import json

import pytest

from treegen.core.errors import TreegenError
from treegen.wordlist.entries import Reading
from treegen.wordlist.forms import read_entries

PLAIN = {"otter": 1, "heron": 1, "null": 1, "false": 1}
COUNTS = {"otter": 5200, "heron": 310, "null": 44, "false": 7}


def rows(form, end="\n"):
    numbered = enumerate(COUNTS.items(), 1)
    return "".join(form.format(w=word, n=count, i=i) + end for i, (word, count) in numbered)


@pytest.mark.parametrize(
    "text",
    [
        rows("{w}"),
        rows("{w}", "\r"),
        rows("  {w}\xa0", "\r\n\r\n").upper(),
        rows("{w},"),
        rows('"{w}"'),
        rows('"{w}",,'),
        rows("{i}. {w}"),
        rows("{i}\t{w}"),
        rows("{i}.\t{w}"),
        rows("{i}.0,{w}"),
        "Spelling list 3\n" + rows("{w}"),
        "SPELLING TEST\n" + rows("{i}. {w}") + "\nTest on Friday!\n",
        "Year 3 spellings\nAutumn term\n" + rows("{w}"),
        "Spelling\n" + rows("{i}. {w}") + "Bonus\n",
        "River\n-----\notter\nheron\n\nLogic\n-----\nnull\nfalse\n",
        "; by Ann\n% in May\n-- for us\n/* at home */\n== Easy ==\n" + rows("a) {w}"),
        "; by Ann\n% in May\n-- for us\n/* at home */\n== Easy ==\n" + rows("{w}"),
        "Spring Words\n" + rows("{w}").title(),
        "Week 1\nOtter\nHeron\n\nWeek 2\nNull\nFalse\n",
        "RIVER\notter\nheron\n\nLOGIC\nnull\nfalse\n",
        "Words\n" + rows("\t{w}"),
        "Words: otter, heron, null, false.",
        "Animals,,\nword,,\n" + rows("{w},,"),
        "English Word,Example sentence\n" + rows("{w},I saw the {w}"),
        rows("{w}  # seen in May"),
        "\ufeff" + rows("{w}\u200b") + "\x1a",
        "# river life\n// checked\n" + rows("{w}") + "Otter\n",
        "Words for the spring fair\n\n" + rows("{w}"),
        "Wildlife\n\n" + rows("{w}"),
        "Word\n" + rows("{w}"),
        "word,hint\n" + rows("{w},lives near water"),
        "River quiz list\nhint;answer\n" + rows("wet;{w}"),
        "word,length\notter,5\nheron,5\nnull,4\nfalse,5\n",
        "otter\t4\nheron\nnull\nfalse\n",
        "otter heron null FALSE",
        "otter, heron, null, FALSE,\n",
        "otter;heron;null;false",
        "4\n/ Made for a test\notter/S\nheron/S\nnull\nfalse\n",
        "OTTER a keen swimmer\n" + "".join(f"{w.upper()} {{it=n}} see there\n" for w in PLAIN),
        "4\n\tA comment\notter/SM\nheron/S po:noun\nnull\tst:null\nfalse\n",
        json.dumps(list(PLAIN)),
        json.dumps({"a": ["OTTER", "HERON"], "b": {"c": ["null"], "d": ["false", "otter"]}}),
        json.dumps({"name": "River", "version": 2, "tags": ["wet"], "words": list(PLAIN)}),
        json.dumps([{"word": word, "hint": "wet"} for word in PLAIN]),
        json.dumps([{"category": "all", "words": list(PLAIN)}]),
        json.dumps(dict.fromkeys(PLAIN, True)),
    ],
)
def test_lists_without_counts(read, text):
    assert read(text).weights() == PLAIN


@pytest.mark.parametrize(
    "text",
    [
        *(rows("{w}" + mark + "{n}") for mark in [" ", "\t", ",", ";", "|", ", ", ": ", " = "]),
        *(rows("{n}" + mark + "{w}") for mark in [" ", "\t", ",", ";"]),
        rows("{n:7} {w}"),
        rows("{i},{w},{n}"),
        rows("{w}\t{n}\t10{i}"),
        rows("{i}) {n}.0 {w}"),
        rows("{w},{n},,", "\r\n") + ",,,\r\n",
        rows(",{w},{n}"),
        rows('"{w}" , "{n}"'),
        rows("{w} {n:e}"),
        rows("{w};{n:,}").replace(",", "\u202f"),
        rows("{w} {n:,}").replace(",", "\xa0"),
        rows("{w} {n:,}").replace(",", " "),
        rows("{w};{n:,}").replace(",", "'"),
        rows('{w},"{n:,.2f}"'),
        rows("{w} {n},0"),
        "otter\t5200\nheron\t\t310\nnull\t\t\t44\nfalse\t7\n",
        "otter\t5200\nheron\t310\nnull\t44\nfalse 7\n",
        "word,count\n" + rows("{w},{n}"),
        "word,count\n" + rows("{w},{n},seen in May"),
        "form\tfreq_2020\n" + rows("{w}\t{n}"),
        "Tier;Sichtungen\n" + rows("{w};{n}"),
        "sep=;\nword;count\n" + rows("{w};{n}"),
        "#,word,count\n" + rows("{i},{w},{n}"),
        "Survey 2020\nword count\n" + rows("{w} {n}"),
        "Survey\n\n" + rows("{w} {n}") + "End of the list\n",
        "River survey,\nMade in May,\nBy the club,\n,\nword,count\n" + rows("{w},{n}"),
        "Counts per season\nSample: 900 sites\n\n" + rows("{i} {n} {w}"),
        "word,count\n" + rows("{w},{n}") + "Total,5561\n",
        "word,count\notter,5200\nheron,310\nword,count\nnull,44\nfalse,7\n",
        "word,kind,count,year\n" + rows("{w},noun,{n},1999"),
        "word,count,hint\n" + rows('{w},{n},"wet,\nand ""wild"""'),
        "| word | count |\n|---|---|\n" + rows("| {w} | {n} |"),
        '"\t90\n' + rows("{w}\t{n}") + '"\t3\n',
        '",90\n' + rows("{w},{n}") + '",3\n',
        "mp3 80\n" + rows("{w} {n}") + "1999 12\n",
        "Otter 5000\nheron 310\nOTTER 200\nnull 44\nFALSE 7\n",
        "How often each word came up, by count and rank\n - in all: 4 kinds\n"
        + rows("{i} {n} {w}"),
        "Size: 5561 tokens\n" + rows("{i} {n} {w}"),
        *(rows("{w}" + mark + "{n}") for mark in ":="),
        "Top 100\n\n" + rows("{w} {n}"),
        "word\tcount\tyear\n" + rows("{i}\t{w}\t{n}\t1999"),
        json.dumps([("word", "count"), *COUNTS.items()]),
        json.dumps(COUNTS),
        json.dumps(list(COUNTS.items())),
        json.dumps([{"count": n, "word": word} for word, n in COUNTS.items()]),
        json.dumps({word: {"count": n} for word, n in COUNTS.items()}),
        json.dumps({"word": list(COUNTS), "count": list(COUNTS.values())}),
        json.dumps({"word": dict(enumerate(COUNTS)), "count": dict(enumerate(COUNTS.values()))}),
        rows('{{"word": "{w}", "freq": "{n}"}}'),
        '{"a": {"otter": 5000, "otter": 200}, "b": {"heron": 310, "null": 44, "false": 7}}',
    ],
)
def test_lists_with_counts(read, text):
    assert read(text).weights() == COUNTS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a;0,5\nb;0,025\n", {"a": 500, "b": 25}),
        ("a 1.5e-7\nb 2E-9\n", {"a": 150, "b": 2}),
        ("a 1.500E+03\nb 20\n", {"a": 1500, "b": 20}),
        ("a 12.5%\nb 3%\n", {"a": 125, "b": 30}),
        ("a;1.200.000\nb;1.200\nc;7\n", {"a": 1_200_000, "b": 1200, "c": 7}),
        ("a;1.200,5\nb;3\n", {"a": 12005, "b": 30}),
        ("a 1,200\nb 2,5\n", {"a": 12, "b": 25}),
        ("a 1,200\nb 3,400\nc 0\n", {"a": 1200, "b": 3400, "c": 1}),  # the same shares either way
        ("a 12,34,567\nb 9\n", {"a": 1_234_567, "b": 9}),
        ('{"a": 1.125, "b": 3}', {"a": 1125, "b": 3000}),
        ("a 1\nb 2\nc 3\n", {"a": 1, "b": 2, "c": 3}),
        ("a 9\nb 5\ntotal 3\n", {"a": 9, "b": 5, "total": 3}),
        ("word 9\ncount 5\n", {"word": 9, "count": 5}),
        ("otter 9", {"otter": 9}),
        ("word,count\notter,9\n", {"otter": 9}),
        ("word\nward\n", {"word": 1, "ward": 1}),
        ("otter\n\nheron\n", {"otter": 1, "heron": 1}),
    ],
)
def test_numbers_and_lookalikes(read, text, expected):
    assert read(text).weights() == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("w,Day,Night\na,5,9\nb,3,1\n", '"Day".*"Night".*--weight-column'),
        ("a,0,5\nb,0,25\n", "--weight-column"),
        ("otter,nutria,5\nheron,garza,2\n", "column 1 and column 2.*--word-column"),
        ('[["otter", "swims"], ["heron", "flies"]]', "--word-column"),
        ("otter noun 5\nheron noun 2\n", "--word-column"),
        ("otter\tswims\nheron\tflies\n", "--word-column"),
        ('{"otter": "swims", "heron": "flies"}', "--word-column"),
        (
            "".join(f"{c} {i}\n" for i, c in enumerate("abcdefghijkl")),
            "--weight-column none.*--ranked",
        ),
        ("a 900\nb 1,200\n", 'line 2: "1,200" could be 1200 or 1.2'),
        ("a 1.200\nb 900\n", 'line 1: "1.200" could be'),
        ("a;1.5\nb;2,5\n", "line 2.*decimal mark"),
        ("a,1,200\nb,900\nc,30\nd,4\n", 'line 1: "a" has no clear weight'),
        ("word,count\na,1,200\nb,3,400\n", 'line 2: "a" has no clear weight'),
        ("# note\na 5\nb -2\n", "line 3: a weight cannot be negative"),
        ("a 5\nb 1e999\n", "line 2: a weight must be"),
        ("a,5\nb,\nc,2\n", 'line 2: "b" has no clear weight'),
        ("a\nb 5\nc 2\n", 'line 1: "a" has no clear weight'),
        ("a\tNaN\nb\t5\nc\t2\n", 'line 1: "a"'),
        *((f"a\t{bad}\nb\t5\nc\t2\n", 'line 1: "a"') for bad in ["about 9", "#DIV/0!", "-", "?"]),
        ("No,Item,Share\n1,a,n/a\n2,b,7\n3,c,2\n", 'line 2: "a"'),
        ("a 5\nb lots\nc 2\n", 'line 2: "b"'),
        ('{"a": NaN, "b": 2, "c": 1}', "entry 1"),
        ('["a",\n"b" "c"]', "line 2 is not valid JSON"),
        ('{"a": ["x"], "b": [{"word": "y", "n": 2}]}', "--word-column"),
        ("", "no words"),
        ("word,count\n", "no words"),
        ("[]", "no words"),
        (b"otter\nk\xe4fer\n", "line 2 is not UTF-8.*--encoding"),
        ("otter\n".encode("utf-16-le"), "line 1 holds a NUL.*--encoding"),
        (gzip.compress(b"otter\n" * 99)[:-9], "damaged gzip"),
        (b"PK\x03\x04...", "save it as CSV"),
    ],
)
def test_refusals_name_the_file_and_the_cause(read, text, cause):
    with pytest.raises(TreegenError, match=f"(?s)list.txt: .*{cause}"):
        read(text)


@pytest.mark.parametrize(
    ("data", "encoding"),
    [
        ("käfer 3\n".encode("utf-16"), None),
        ("käfer 3\n".encode("utf-16-be"), "utf-16be"),
        ("käfer 3\n".encode("cp1252"), "windows-1252"),
        ("käfer 3\n".encode("utf-8-sig"), "windows-1252"),
        (gzip.compress("ka\u0308fer 3\n".encode()), None),
    ],
)
def test_bytes(read, data, encoding):
    assert read(data, encoding=encoding).weights() == {"käfer": 3}


@pytest.mark.parametrize("name", ["morse", "ütf", "\udc80"])
def test_unknown_encoding(read, name):
    with pytest.raises(TreegenError, match="--encoding.*unknown"):
        read("otter", encoding=name)


def test_columns_by_name_or_number(read):
    text = "English,Spanish,Day,Night\notter,nutria,5,9\nheron,garza,3,1\n"
    expected = {"nutria": 9, "garza": 1}
    assert read(text, word_column="spanish", weight_column="NIGHT").weights() == expected
    assert read(text, word_column=2, weight_column="4").weights() == expected
    assert read("otter noun 5\nheron noun 2", word_column=1).weights() == {"otter": 5, "heron": 2}
    assert read("animal\notter\n", word_column="animal").weights() == {"otter": 1}
    assert read("1 a\n2 b\n", weight_column=1).weights() == {"a": 1, "b": 2}
    with pytest.raises(TreegenError, match='"Dusk" names no single column'):
        read(text, word_column=1, weight_column="Dusk")
    with pytest.raises(TreegenError, match="both word and weight"):
        read(text, word_column=1, weight_column=1)


def test_a_spreadsheet_column_has_a_header(read):
    assert read("word\nward\n", "list.csv").weights() == {"ward": 1}


def test_doubts_about_weights_do_not_matter_when_they_are_unused(read):
    assert read("a,5,9\nb,,1\nc,2,2\n", weights="uniform").weights() == {"a": 1, "b": 1, "c": 1}


def test_a_possessive_is_played_as_its_board_shows_it(read):
    assert read("otter\notter's\nstoat’s\n").weights() == {"otter": 1, "stoat": 1, "s": 1}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("polar bear\notter\nsea otter\n", ["polar bear", "otter", "sea otter"]),
        ("Paris\notter\nheron\n\nvole\neel\n", ["Paris", "otter", "heron", "vole", "eel"]),
        ("crossed swords\notter\nvole\n", ["crossed swords", "otter", "vole"]),
        ("sea otter\nFire Bird\nvole\neel\n", ["sea otter", "Fire Bird", "vole", "eel"]),
        ("Jaws 2\nUp\nBig Fish\nHeat\n", ["Jaws 2", "Up", "Big Fish", "Heat"]),
        ("Sea Otter\nHeron\nVole\n", ["Sea Otter", "Heron", "Vole"]),
        ("polar bear 5\notter 2\nmp3 9\n", ["polar bear", "otter", "mp3"]),
        ("5 polar bear\n2 otter\n", ["polar bear", "otter"]),
        ("otter, polar bear, vole", ["otter", "polar bear", "vole"]),
        ('"one small step"', ["one small step"]),
        ("Up, up and away\nAll at sea\nGo on\n", ["Up, up and away", "All at sea", "Go on"]),
        ("Apollo 13\nThe end\nGo on\n", ["Apollo 13", "The end", "Go on"]),
        ('"No," said I\n"A" or "B"\nGo on\n', ['"No," said I', '"A" or "B"', "Go on"]),
        ("No, sir\t5\nApollo 13\t2\n", ["No, sir", "Apollo 13"]),
        ('phrase,count\n"No,sir",5\nGo on,0\n', ["No,sir", "Go on"]),
        ("[Pets]\n- cat\n- guinea pig\nWild:\n1. emu\n", ["cat", "guinea pig", "emu"]),
    ],
)
def test_phrases_stay_whole(save, text, expected):
    assert read_entries(save(text), Reading()).text.splitlines() == expected


@pytest.mark.parametrize("header", ["", "Easy,Hard\n"])
def test_word_columns_of_unequal_length_are_not_lost(read, header):
    with pytest.raises(TreegenError, match="--word-column"):
        read(header + "cat,lynx\ndog,jazz\nsun,\nhat,\npig,\nhen,\n", "sheet.csv")


@pytest.mark.parametrize("name", ["Frequency Rank", "freq_rank", "Rank in corpus"])
def test_a_rank_is_never_a_count(read, name):
    text = f"word,{name}\nthe,1\ncat,320\ndog,200\n"
    assert read(text).weights() == {"cat": 1, "dog": 1, "the": 1}
    ranked = read(text, ranked=True).weights()
    assert ranked["the"] > ranked["dog"] > ranked["cat"]


def test_other_numbers_are_not_counts_and_logarithms_are_pointed_out(read):
    assert read("word,difficulty\ncat,3\ndog,1\n").weights() == {"cat": 1, "dog": 1}
    assert "logarithms" in " ".join(read("word,Zipf\ncat,4.5\ndog,5.25\n").notes)


def test_a_heading_is_named_and_can_be_kept(read):
    text = "New York\notter\nheron\n"
    assert 'heading: line 1 "New York"' in " ".join(read(text).notes)
    assert set(read(text, word_column="line").weights()) == {"new", "york", "otter", "heron"}


def test_an_underlined_title_is_skipped(read):
    assert read("Animals\n=======\ncat\ndog\n").weights() == {"cat": 1, "dog": 1}


def test_an_excluded_word_is_never_taken_for_a_title(read, save):
    banned = save("Tiger\n\nzebra\nlion\n", "banned.txt")
    assert read("tiger\nlion\ncat\n", exclude=banned).weights() == {"cat": 1}


@pytest.mark.parametrize(
    ("word", "mistaken"),
    [("città", "cp1252"), ("río", "latin1"), ("crêpe", "cp1252"), ("żółw", "cp1250")],
)
def test_text_encoded_twice_is_mended_and_its_line_named(read, word, mistaken):
    lexicon = read(f"otter\n\n{word.encode().decode(mistaken)}\nheron\n")
    assert set(lexicon.weights()) == {"otter", word, "heron"}
    assert "UTF-8 twice: line 3" in " ".join(lexicon.notes)


def test_a_whole_file_or_an_escape_may_be_encoded_twice(read):
    assert set(read("выдра\nцапля\n".encode().decode("cp1251")).weights()) == {"выдра", "цапля"}
    assert set(read(json.dumps(["café".encode().decode("latin1")])).weights()) == {"café"}


@pytest.mark.parametrize("text", ["IRMÃ\nSÃO\n", "ŚĆ\nĆŚ\nŻÓŁĆ\n", "Сёмга\nРёв\n"])
def test_rare_pairs_of_letters_are_not_taken_for_damage(read, text):
    assert set(read(text).weights()) == set(text.lower().split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("otter,9\nh\u0435ron,5\nvole,2\n", {"otter": 9, "vole": 2}),
        ("otter\n\u0441\u043e\u0440\nvole\n", {"otter": 1, "vole": 1}),
        ('["выдра",\n"ц\x61пля"]', {"выдра": 1}),
    ],
)
def test_look_alike_letters_are_kept_out_and_their_line_named(read, text, expected):
    lexicon = read(text)
    assert lexicon.weights() == expected
    assert "look-alike letters of another script: line 2" in " ".join(lexicon.notes)


def test_a_word_plainly_of_another_script_stays(read):
    text = "giraffe\notter\nweasel\nh\u0435ron\nжираф\nоса\n"
    assert set(read(text).weights()) == {"giraffe", "otter", "weasel", "жираф", "оса"}
