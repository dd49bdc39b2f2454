"""The rule that finds words and weights among columns, and the tables that it is given."""

import gzip
import io
import json
import random
import zipfile

import pytest

from treegen.core.errors import TreegenError
from treegen.weighing import read_words
from treegen.wordlist.entries import LIMITS

WORDS = "ant bee cow dove emu frog goat hare ibex jay kiwi llama mole newt oryx puma".split()  # noqa: SIM905
PLAIN = dict.fromkeys(WORDS, 1)
COUNTS = [900, 35, 450, 12, 120, 7, 30, 88, 4, 61, 2, 19, 3000, 5, 9, 240]


def table(form, *columns, header=""):
    return header + "".join(form.format(*row) + "\n" for row in zip(WORDS, *columns, strict=False))


@pytest.mark.parametrize(
    "text",
    [
        table("{1}\t{0}", [f"11{a}{b}" for a in "123" for b in "123456"]),
        table("{1},{0}", [2 * n + n % 2 for n in range(16)]),
        table("{1} {0}", [1, 2, 2, 4, 5, 6, 6, 6, 9, 10, 11, 12, 12, 14, 15, 16]),
        table("{0},{1}", map(len, WORDS)),
        table("{0},{1}", [1, 2, 3] * 6, header="palabra,nivel\n"),
        table("{0},{1}", COUNTS, header="Word,Difficulty Level\n"),
        table("{0},,", header="word,,\n"),
        table("{0},{1}", ["EASY", "HARD"] * 8),
        table("{1};{0};", ["Phrase", "Thing", "Place"] * 6),
        table("{0};{1}", ["lätt", "svår"] * 8, header="djur;nivå\n"),
        table("{0},x{1}", WORDS, header="Animal,Hint\n"),
        table("{0}\tan animal, not a plant"),
        table("an animal of the wild|{0}"),
        table("{0}: an animal, not a plant; see {0}s", header="[WILD]\n"),
        table("{0} - an animal, not a plant"),
        table("{1}. {0} – an animal that walks", range(1, 99)),
        table("{0}#An animal that walks"),
        table("{0}\tone of 12 animals, or more", header="word\thint\n"),
        table("{0},{1}", ["easy"] + ["EASY", "HARD"] * 8, header="Animals,\n"),
        table("{0} (n.) an animal"),
        table("{0} /ˈ{0}ə/"),
        table("{0}  AE1 N T", header=";;; sounds\n"),
        table("{1} an animal, not a plant [n -S]", map(str.upper, WORDS)),
        table('{0},"walks,\n\n# or flies\nand ""{0}s""\nmuch"', header="word,hint\n"),
        table('"walks\nlike a {0}",{0}', header="hint,word\n"),
        table("#{1},{0}", range(1, 99), header="id,word\n"),
        json.dumps({word: f"an animal like {word}s" for word in WORDS}),
    ],
)
def test_what_stands_beside_a_word_is_neither_word_nor_count(read, text):
    assert read(text).weights() == PLAIN


@pytest.mark.parametrize(
    ("form", "counts"),
    [
        ("{0} {1}", [8, 1, 1, 2, 1, 1, 1, 2, 1, 1, 3, 1, 1, 2, 1, 1]),
        ("{0} {1}", [3] * 5 + [2] * 5 + [1] * 6),
        ("{1} {0}", [1] * 9 + [2] * 4 + [3, 3, 9]),
        ("{1} {0}", sorted(COUNTS)),
        ("{0} {1}", [5, *random.Random(1).sample(range(1000), 15)]),
        ("{2}\t{0}\t{1}", COUNTS),
        ("{3},{0},{1}", [90, 70, 70, 50, 40, 30, 30, 30, 20, 9, 8, 7, 7, 3, 2, 1]),
        ("{0},{4},{1}", COUNTS),
    ],
)
def test_true_counts_stay(read, form, counts):
    ids = [2 * n + n % 3 // 2 for n in range(16)]
    ranks = [counts.index(count) + 1 for count in counts]
    text = table(form, counts, ids, ranks, map(len, WORDS))
    assert read(text).weights() == dict(zip(WORDS, counts, strict=True))


@pytest.mark.parametrize("numbers", [[1, 2, 3, 2] * 4, [1994, 1971, 2008, 1994] * 4])
def test_numbers_in_doubt_are_asked_about(read, numbers):
    text = table("{0},{1}", numbers)
    with pytest.raises(TreegenError, match="(?s)--weight-column 2.*--weight-column none"):
        read(text)
    assert read(text, weights="uniform").weights() == PLAIN
    assert read(text, weight_column=2).weights() == dict(zip(WORDS, numbers, strict=True))
    assert read("word,count\n" + text).weights() == read(text, weight_column=2).weights()


@pytest.mark.parametrize("options", [{}, {"word_column": 1}])
@pytest.mark.parametrize("header", ["Word\n", "WORD\n"])
def test_a_lone_column_loses_its_header(read, header, options):
    assert read(table("{0}", header=header), **options).weights() == PLAIN
    assert read("word,,\ncow,,\n", **options).weights() == {"cow": 1}
    assert "answer" in read("answer\ncow\n", **options).weights()


def test_a_saved_list_keeps_weights_that_look_like_lengths(read, treegen_cli, save):
    weights = {word: len(word) for word in WORDS}
    path = save("word,count\n" + table("{0},{1}", weights.values()))
    saved = treegen_cli("words", path, "--language", "en")
    assert read(saved.stdout).weights() == weights


def test_a_first_puzzle_is_no_header(read):
    with pytest.raises(TreegenError, match="--word-column"):
        read("Phrase,up the creek\nThing,old stone bridge\n", "a.csv", split_phrases=True)
    text = "Phrase,up the creek\nThing,tow path\nPhrase,go on\nThing,mill\n"
    assert "creek" in read(text, "a.csv", split_phrases=True).weights()


@pytest.mark.parametrize("columns", [[1, 2], ("farm", "Wild")])
def test_a_category_in_each_column(read, columns):
    lexicon = read("Farm,Wild\ncow,emu\ngoat,ibex\n,puma\n", word_column=columns)
    assert set(lexicon.weights()) == {"cow", "goat", "emu", "ibex", "puma"}
    assert not lexicon.counted


def workbook(kind, content, shared="", styles=""):
    """The least that makes an OpenDocument sheet, or an Excel one with a single sheet."""
    members = {
        "ods": {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"{styles}<office:spreadsheet>{content}</office:spreadsheet>",
        },
        "xlsx": {
            "_rels/.rels": '<Relationships><Relationship Id="a" Target="xl/workbook.xml" Type='
            '"http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"'
            "/></Relationships>",
            "xl/workbook.xml": '<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument'
            '/2006/relationships"><sheets><sheet name="A" r:id="b"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="b" Type="http://schemas'
            '.openxmlformats.org/officeDocument/2006/relationships/worksheet" '
            'Target="worksheets/a.xml"/></Relationships>',
            "xl/styles.xml": f"<styleSheet><cellXfs>{styles}</cellXfs></styleSheet>",
            "xl/sharedStrings.xml": f"<sst><si><t>{shared}</t></si></sst>",
            "xl/worksheets/a.xml": f"<worksheet><sheetData>{content}</sheetData></worksheet>",
        },
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members[kind].items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx(**cells):
    def cell(at, value):
        if isinstance(value, str):
            return f'<c r="{at}" t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c r="{at}" t="{"b" if value is False else "n"}"><v>{value + 0}</v></c>'

    return workbook("xlsx", f"<row>{''.join(cell(*item) for item in cells.items())}</row>")


def ods(**sheets):
    row = (
        '<table:table-row><table:table-cell office:value-type="string"><text:p>{}</text:p>'
        "</table:table-cell></table:table-row>"
    )
    tables = (
        f'<table:table table:name="{name}" table:style-name="{name}">'
        f"{''.join(map(row.format, words))}</table:table>"
        for name, words in sheets.items()
    )
    hidden = '<style:style style:name="Hidden"><style:table-properties table:display="false"/>'
    return workbook("ods", "".join(tables), styles=f"{hidden}</style:style>")


def test_a_workbook_is_read_like_its_csv(read):
    data = xlsx(B1="My list", B3="Word", C3="Count", B4="cow", C4=1.125, B5=False, C5=3)
    assert read(data, "a.xlsx").weights() == {"cow": 1125, "false": 3000}
    assert read(ods(Sheet1=["Word", *WORDS], Sheet2=[]), "a.ods").weights() == PLAIN


def test_several_sheets_are_asked_about(read):
    data = ods(Farm=["cow"], Wild=["emu"], Notes=["ask"])
    with pytest.raises(TreegenError, match='(?s)farm  gives "cow".*wild  gives "emu"'):
        read(data)
    assert read(data, word_column=["farm", "wild"]).weights() == {"cow": 1, "emu": 1}


def test_a_workbook_keeps_to_the_limits(read, monkeypatch):
    with pytest.raises(TreegenError, match="limit"):
        read(xlsx(A1="cow", XFD1048576="emu"))
    repeated = (
        '<table:table-row table:number-rows-repeated="9000"><table:table-cell office:value-type='
        f'"string" table:number-columns-repeated="900"><text:p>{"a" * 999}</text:p>'
    )
    with pytest.raises(TreegenError, match="repeated"):
        read(workbook("ods", repeated))
    monkeypatch.setitem(LIMITS, "bytes", 5000)
    with pytest.raises(TreegenError, match="once unzipped"):
        read(xlsx(A1="a" * 9000))
    row = '<row><c t="s"><v>0</v></c></row>'
    assert read(workbook("xlsx", row * 20, "cow")).weights() == {"cow": 1}
    with pytest.raises(TreegenError, match="repeated"):
        read(workbook("xlsx", row * 20, "a" * 1000))


def test_an_old_workbook_is_named(read):
    with pytest.raises(TreegenError, match="save it as .xlsx"):
        read(b"\xd0\xcf\x11\xe0" + bytes(600), "a.xls")


def test_pandas():
    pandas = pytest.importorskip("pandas")
    counts = dict(zip(WORDS, COUNTS, strict=True))
    frame = pandas.DataFrame({"animal": WORDS, "seen": COUNTS})
    for source in frame, frame[::-1], frame.set_index("animal"), pandas.Series(counts):
        assert read_words(source).weights() == counts
    assert read_words(frame["animal"]).weights() == PLAIN
    assert read_words(pandas.Series(["cow", None, "cow"]).value_counts()).weights() == {"cow": 2}
    assert read_words(pandas.Series(["cow", None])).weights() == {"cow": 1}
    assert read_words(pandas.Series({"a": 1.125, "b": 3})).weights() == {"a": 1125, "b": 3000}


AFFIXES = "SET {}\nFLAG long\nFORBIDDENWORD Fw\nNEEDAFFIX Na\nONLYINCOMPOUND Oc\n"


@pytest.mark.parametrize(("encoding", "word"), [("ISO8859-7", "νερό"), ("ISO8859-2", "żółw")])
def test_hunspell_follows_its_affix_file(read, save, encoding, word):
    save(AFFIXES.format(encoding), "xx.aff")
    stems = f"7\n{word}/aFwb\n\tA comment\nteh/Fw\nteh/Xy\ncolo/NaXy\nwards/Oc\ncow/Na\ncow po:n\n"
    lexicon = read(stems.encode(encoding), "xx.dic")
    assert set(lexicon.weights()) == {word, "cow"}
    assert "skipped 5 stems" in lexicon.notes[1]


def test_a_damaged_affix_file_is_named(read, save):
    save("SET morse\n", "xx.aff")
    with pytest.raises(TreegenError, match="xx.aff"):
        read("1\ncow\n", "xx.dic")


def test_a_stem_with_a_zero_affix_is_a_word(read, save):
    rules = "SFX S Y 2\nSFX S 0 0 [^x]\nSFX S 0 s .\n"
    rules += "SFX V Y 1\nSFX V re re re\nSFX C Y 1\nSFX C 0 0/! ."
    save(f"SET UTF-8\nNEEDAFFIX !\n{rules}\n", "fr.aff")
    stems = "5\nloutre/S!\nêtre/V!\nprix/S!\nchant/!\nporte/C!\n"
    assert set(read(stems, "fr.dic").weights()) == {"loutre", "être"}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_gzipped_dictionary_finds_its_affix_file(read, save, pack):
    save(pack(b"SET microsoft-cp1251\nNEEDAFFIX n\n"), "ru.aff" + ".gz" * (pack is not bytes))
    stems = gzip.compress("2\nвыдра\nвыдр/n\n".encode("cp1251"))
    assert read(stems, "ru.dic.gz").weights() == {"выдра": 1}


def test_a_hidden_sheet_is_not_read(read):
    assert read(ods(Hidden=["emu"], Farm=["cow"])).weights() == {"cow": 1}


def test_a_duration_is_no_word_and_no_crash(read):
    def sheet(days, style=46):
        cells = f'<c r="A1" t="inlineStr"><is><t>cow</t></is></c><c r="B1" s="0"><v>{days}</v></c>'
        return workbook("xlsx", f"<row>{cells}</row>", styles=f'<xf numFmtId="{style}"/>')

    assert read(sheet(1.5)).weights() == read(sheet(-1.5)).weights() == {"cow": 1}
    assert read(sheet(3e6, style=14), weights="uniform").weights() == {"cow": 1}  # the year 10113
    for days in 1e10, -1e300:  # past Python's timedelta, and past the parser's own
        with pytest.raises(TreegenError, match="save it as CSV"):
            read(sheet(days))


@pytest.mark.parametrize("ragged", ["Fish;Fish;cod", "Fish;cod;ray;eel"])
@pytest.mark.parametrize("at", [0, 7, 16])
def test_a_ragged_row_is_named_and_changes_nothing_else(read, ragged, at):
    rows = table("{1};{0}", ["Farm", "Wild"] * 8).splitlines()
    rows.insert(at, ragged)
    lexicon = read("\n".join(rows))
    assert lexicon.weights() == PLAIN
    assert f"ragged rows: line {at + 1} " in " ".join(lexicon.notes)


@pytest.mark.parametrize(("wanted", "expected"), [("2-", "b c d f"), ("1-2", "a b e f")])
def test_a_range_of_columns(read, wanted, expected):
    assert set(read("a,b,c,d\ne,f\n", word_column=wanted).weights()) == set(expected.split())


def test_a_first_row_that_could_be_a_header_is_pointed_out(read):
    text = "Fish,Birds\nEel,Jay\nCod,Owl\n"
    assert "line 1 is no header" in " ".join(read(text, word_column=1).notes)
    assert read(text, word_column="fish").weights() == {"eel": 1, "cod": 1}


def test_a_sheet_or_column_that_is_left_out_is_named(read):
    assert 'left out "Extra"' in read(ods(Words=["cow"], Extra=["emu"])).notes
    assert 'left out "column 1", "Hint"' in read(",Word,Hint\n0,cow,moo\n1,emu,big\n").notes


@pytest.mark.parametrize("mark", ["@", "::", " ", " - ", ".", "\\", '"', "\t", ",", "§"])
def test_any_separator_can_be_given(read, mark):
    text = table("{0}{2}{1}", COUNTS, [mark] * 16, header=f"word{mark}count\n")
    assert read(text, separator=mark).weights() == dict(zip(WORDS, COUNTS, strict=True))


def test_a_given_separator_is_the_only_one(read):
    text = 'No,sir@5\n"at@home"@2\n'
    assert read(text, separator="@").weights() == {"no": 5, "sir": 5, "at": 2, "home": 2}


@pytest.mark.parametrize("mark", ["", "tab", 9])
def test_a_separator_is_made_of_signs(read, mark):
    with pytest.raises(TreegenError, match="--separator takes the signs"):
        read("cow\n", separator=mark)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table("{0}~{0}s"), 'most entries hold "~"'),
        (table("the {0} is one of the beasts that we saw there"), "as long as sentences"),
        (table("{0}") * 99 + "Copy this list as you see fit.\n", "Copy this.*reads as a sentence"),
        ("c o w e m u\n", "every entry is one letter"),
    ],
    ids=range(4),
)
def test_what_may_be_no_entry_is_asked_about(read, text, cause):
    with pytest.raises(TreegenError, match=cause):
        read(text)


def test_a_header_vouches_for_its_column(read):
    assert "wars" in read("phrase,hint\nStar Wars: Andor,space\nAlien: Earth,space\n").weights()
