"""Lists in JSON, YAML, XML and source code, in the shapes that games keep them in."""

import json
import time

import pytest

from treegen.core.errors import TreegenError
from treegen.core.lexicon import Alphabet
from treegen.weighing import read_secrets
from treegen.wordlist.entries import LIMITS

WORDS = {"otter": 1, "heron": 1, "no": 1, "null": 1}
LIST = json.dumps(list(WORDS))
GALLOWS = "'''\n +--+\n O  |\n/|\\ | You lose\n'''"


def each(form, between=""):
    return between.join(form.replace("@", word) for word in WORDS)


FILES = {
    "json": [
        json.dumps([{"language": "en", "categories": [{"category": "Wet", "words": [*WORDS]}]}]),
        json.dumps({"wet": {"name": "Wet", "icon": "drop", "words": [{"text": w} for w in WORDS]}}),
        json.dumps([{"category": "Wet", "items": [*WORDS]}]),
        json.dumps([{"nome": w, "categoria": "rio", "dica1": w[::-1]} for w in WORDS]),
        json.dumps([{"word": w, "hints": ["wet", "wild"], "level": 2} for w in WORDS]),
        json.dumps({w: {"hint": "wet", "synonyms": ["it"]} for w in WORDS}),
        json.dumps([{w: f"a name for {w}s"} for w in WORDS]),
        json.dumps({"a": {"easy": ["otter"], "hard": ["no"]}, "b": {"easy": ["heron", "null"]}}),
        json.dumps({"a": {"easy": ["otter"]}, "b": {"easy": ["heron", "null", "no"]}}),
        json.dumps({"categories": ["Wet", "Dry"], "data": [*WORDS]}),
        json.dumps({"meta": {"title": "River life"}, "data": [*WORDS]}),
        json.dumps([{"wordId": n**4, "word": word} for n, word in enumerate(WORDS)]),
        "// mine\n{list: [" + each("'@', /* one */ ") + "]}",
    ],
    "yml": [
        "Words: # add more\n" + each("  - @\n"),
        "title: River\nbirds: &b [heron]\nagain: *b\nothers:\n- otter\n- no\n- null\n",
        each("- word: @\n  hint: wet\n"),
        each("@: a name for @s\n"),
        each("---\n- @\n"),
        "- &a {word: otter, hint: wet}\n" + each("- {<<: *a, word: @}\n"),
        "- &a {word: otter}\n- &b {word: heron}\n- {<<: [*a, *b]}\n- {word: no}\n- {word: null}",
    ],
    "xml": [
        "<words>" + each("<word>@</word>") + "</words>",
        "<a><w>o<b>tt</b>er</w><w><i>h</i>eron</w><w>no</w><w>nu<!-- x -->ll</w></a>",
        "<a>" + each("<word><hint>wet</hint>@</word>") + "</a>",
        "<a>" + each("<w>@<hint>wet</hint></w>") + "</a>",
        "<list xmlns='urn:x'>" + each("<entry word='@' hint='wet'/>") + "</list>",
        "<game><set name='Wet'>" + each("<word hint='wet'>@</word>") + "</set></game>",
        "<game>" + each("<set name='Wet'><Phrase>@</Phrase><Hint>Wet</Hint></set>") + "</game>",
        "<game><set id='1'>" + each("<Phrase>@</Phrase><Hint>Wet</Hint>") + "</set></game>",
        "<words>" + each("<word><name>@</name><clue>wet</clue></word>") + "</words>",
        "<resources><string-array>" + each("<item>@</item>") + "</string-array></resources>",
        '<?xml version="1.0"?>\n<!DOCTYPE kvtml PUBLIC "kvtml2.dtd" "kvtml2.dtd">\n<kvtml>'
        "<information><title>River</title></information><entries>"
        + each(
            '<entry><translation id="0"><text>@</text><comment>Wet</comment></translation></entry>'
        )
        + "</entries></kvtml>",
    ],
    "py": [
        f"import random\nSTAGES = [{GALLOWS}, {GALLOWS}]\nanimals: list[str] = {LIST}\n",
        f"colours = ['red', 'green', 'blue']\nword_list = {LIST}\nword = choice(word_list)\n",
        "words = ('otter heron '\n  'no null').upper().split()\nraise SystemExit(9)\n",
        f'words = """\n{each("@", chr(10))}\n""".splitlines()',
        "easy_words = ['no', 'null']\nhard_words = {'otter', 'heron', 'no'}\n",
        f"words = {LIST}\nshown = secret[:2]\nwords = [w.upper() for w in words]",
        f"words = {LIST}\nwords_left = words[:]\nlong_words = [w for w in words if w[4:]]",
        f"words = {LIST}\ndel words[at]\ndef show():\n  words = list(secret)",
        "words = ['no', 'otter', 'heron']\nwords.insert(0, 'null')",
        "words = ['no']\nwords += ['otter', 'heron'] + ['null']\n",
        f"class Game:\n  def __init__(self):\n    self.secret = random.choice({LIST})\n",
        f"def get_words():\n  return {LIST}\n",
        "bank = {'wet': [" + each("('@', 'a name for @s')", ",") + "]}",
        "bank = [" + each("Entry(word='@', hint='wet')", ",") + "]",
        "pets = 'otter heron no null'\npets = pets.split(' ')",
        "WORDS = 'otter heron no null'\nsecret = choice(WORDS.split())",
        "wet = ['otter']\ndry = ['heron']\nwords = [*wet, 'no'] + dry\nwords.append('null')",
        "wet = ['otter', 'no']\nwords = dict(a=wet, b=['heron'])\nwords.extend(['null'])",
        "words = [('Wet', ['otter', 'heron']), ('Dry', ['no', 'null'])]",
        f"words = {LIST}\nwin_words = ['Great', 'Super']",
        f"# it's old\nart = {GALLOWS}\nwords = {LIST}\nprint 'guess'\n",
    ],
    "js": [
        f"const art = [`\n O /|\\ it's\n`];\n// const old = ['x'];\nvar pets = {LIST};",
        "export const WORDS: readonly string[] = [\n" + each("'@', // it's one\n") + "] as const",
        "export default ["
        + each("{word: '@', hint: 'it\\'s \"wet\": http://a', image: a.b},")
        + "]",
        "const words: Array<{ word: string; n?: string }> = [" + each("{word: '@'},") + "]",
        "const bank = {[Kind.A]: ['otter', 'heron'], b: ['no', 'null']}",
        f"module.exports = {{ wet: {LIST} }};",
        f"const game = {{ lives: 6, words: {LIST}, start() {{ show('hello', 'there') }} }}",
        "const WORDS = ['otter', 'heron'], MORE_WORDS = [...WORDS, 'n\\u006f', `null`];",
        f"const words = {LIST}; function pick() {{ return words.splice(at, 1) }}",
        f"let words = {LIST}; function reset() {{ words = []; words = {LIST} }}",
        f"const words = {LIST}; let wordsLeft = words.slice(0); wordsLeft.splice(0, 1)",
        f"const words = {LIST}; function draw() {{ const words = secret.split(' ') }}",
        f"let words = new Set({LIST}); let keys = 'abc'.split('');",
        "var words = 'otter,heron,no,null'.toUpperCase().split(',');",
        f"const odd = /[`'/]/g; s.replace(/\\/*$/, '');\nconst words = {LIST}; show(`hi`)",
        f"const m = `a ${{x ? `b` : `it's`}} \\``;\nconst words = {LIST}.map(w => w && w.trim())",
        "const words = ['\\u{6f}tter', 'h\\x65ron', 'n' + 'o', , 'null',]",
        "let words = [" + each("{word: '@', hint: 'a' +\n'\\ud83d', img: require('a')},") + "]",
        "const words = [" + each("new Word('@', 'a name for @s'),") + "]",
        "const wet = ['otter'], words = [...wet, 'heron'].concat(['no']); words.push('null')",
        "var words = [];\nwords[0] = 'otter'; words[1] = 'no'; words[2] = ['heron', 'null']",
        "const words = {a: Object.freeze(['otter', 'no']), b: 'heron null'.split(/\\s+/)}",
        "const WORDS: {\n word: string;\n}[] = [" + each("{word: '@', c: 'a' as Kind},") + "]",
        "const WORDS = {a: <const>['otter', 'no'], b: ['heron', 'null'] as string[]} satisfies B",
        'var words = new Array("otter", "heron", "no", "null");',
    ],
    "html": [f"<!DOCTYPE html>\n<p class='a'>Don't lose</p>\n<script>\nlet w = {LIST}\n</script>"],
    "java": ['class A {\n  String[] words = {"otter", "heron", "no", "null"};\n}'],
}


@pytest.mark.parametrize(("suffix", "text"), [(s, text) for s in FILES for text in FILES[s]])
def test_shapes(read, suffix, text):
    assert read(text, f"list.{suffix}").weights() == WORDS


@pytest.mark.parametrize("suffix", FILES)
def test_the_form_is_found_without_a_suffix(read, suffix):
    assert read(FILES[suffix][0]).weights() == WORDS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "counts = Counter({'otter': 1.125, 'no': 3})"),
        ("a.js", "const counts = [['otter', 1.125], ['no', 3]]"),
        ("a.json", '{"data": {"word": ["otter", "no"], "seen": [1125, 3000]}}'),
        ("a.yaml", "otter: 1125\nno: 3000\n"),
        ("a.xml", "<a><w count='1125'>otter</w><w count='3000'>no</w></a>"),
    ],
)
def test_counts(read, name, text):
    assert read(text, name).weights() == {"otter": 1125, "no": 3000}


def test_phrases_go_through_the_same_forms(save):
    path = save("const phrases = ['No, no!', 'On and on']", "a.js")
    assert list(read_secrets(path, Alphabet("adno", "ADNO")).weights) == ["no, no!", "on and on"]


def test_a_word_that_keys_a_record_is_no_column_name(read):
    assert read('{"answer": {"n": 19}, "otter": {"n": 7}}').weights() == {"answer": 19, "otter": 7}


def test_a_key_can_be_chosen(read):
    text = json.dumps({"en": {"easy": ["no"], "hard": ["otter"]}, "es": {"hard": ["garza"]}})
    assert set(read(text, word_column="en").weights()) == {"no", "otter"}
    assert set(read(text, word_column=["easy", "es"]).weights()) == {"no", "garza"}


@pytest.mark.parametrize("column", ["word", 2])
def test_a_bare_json_list_needs_no_word_column(read, column):
    lexicon = read(LIST, word_column=column)
    assert lexicon.weights() == WORDS


def test_a_variable_can_be_chosen_with_or_without_those_it_is_part_of(read):
    text = "wet = ['eel']\ndry = ['emu']\nwords = wet + ['ant']\nboth = {'a': wet, 'b': dry}"
    assert set(read(text, "a.py", word_column="wet").weights()) == {"eel"}
    assert set(read(text, "a.py", word_column="both").weights()) == {"eel", "emu"}


def laughs(levels):
    repeats = (f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 30)}]\n" for n in range(levels))
    return "k0: &k0 [ha]\n" + "".join(repeats)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.py", "words = open('a.txt').read().split()", "writes out no list"),
        ("a.py", "words = load()\ncolours = ['red', 'green', 'blue']", "--word-column colours"),
        ("a.py", "words = " + "[" * 30 + "'ab'" + "]" * 30, "nesting"),
        ("a.js", "let words = " + "[" * 100_000, "writes out no list"),
        (
            "a.py",
            "menu = ['play', 'quit']\nword = choice(open('a').readlines())",
            "--word-column menu",
        ),
        ("a.js", "let words = ['eel']\nwords = ['cod']", "replaces or cuts"),
        ("a.js", "let words = ['eel', 'cod'].slice(1)", "replaces or cuts"),
        ("a.js", "let words = ['eel', 'cod'].filter(w => w < 'd')", "replaces or cuts"),
        ("a.js", "let words = ['eel', 'cod']; words.splice(0, 1)", "replaces or cuts"),
        ("a.js", "let words = ['eel', 'cod']; words = words.slice(1)", "replaces or cuts"),
        ("a.py", "words = ['eel']\nwords = open('a').read().split()", "replaces or cuts"),
        ("a.py", "words = ['eel', 'cod'][1:]", "replaces or cuts"),
        ("a.py", "wet = ['eel', 'cod']\nwords = wet[:1] + ['ray']", "replaces or cuts"),
        ("a.py", "wet = ['eel']\nwet = ['cod']\nwords = wet + ['ray']", "replaces or cuts"),
        ("a.py", "words = ['eel', 'cod']\ndel words[0]", "replaces or cuts"),
        ("a.py", "words = ['eel', 'cod']\nwords.remove('eel')", "replaces or cuts"),
        ("a.py", "if hard:\n words = ['eel']\nelse:\n words = ['cod']", "replaces or cuts"),
        ("a.json", '["otter" "heron",]', "not valid JSON"),
        ("a.json", json.dumps([{"word": {"en": w, "xx": w[::-1]}} for w in WORDS]), '"en".*"xx"'),
        ("a.html", "<html><body><p>Hello there</p></body></html>", "writes out no list"),
        ("a.yml", "- a\n b: [", "not valid YAML"),
        ("a.yml", "a: &a [*a]", "not valid YAML|nesting"),
        ("a.yml", "[" * 100_000, "nesting"),
        ("a.yml", laughs(9), "aliases"),
        ("a.xml", "<a><b></a>", "not valid XML"),
        ("a.xml", "<a>" * 99 + "b" + "</a>" * 99, "nesting"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY b "ha">]><a>&b;</a>', "entities"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(read, name, text, cause):
    with pytest.raises(TreegenError, match=cause):
        read(text, name)


@pytest.mark.parametrize("unit", ["'\\", '"\\', "/*", '{"a","b",', "[a,", "(/[", "\\`"])
def test_long_runs_of_code_take_linear_time(read, unit):
    started = time.process_time()
    assert read(f"let words = {LIST}\n" + unit * 20_000, "a.js").weights() == WORDS
    assert time.process_time() - started < 5


@pytest.mark.parametrize("limit", ["characters", "variables"])
def test_source_code_keeps_to_its_limits(read, monkeypatch, limit):
    monkeypatch.setitem(LIMITS, limit, 100)
    with pytest.raises(TreegenError, match="more than 100 "):
        read("let a = ['bc'];\n" * 101, "a.js")


def test_lists_that_are_joined_are_named(read):
    sets = [
        {"language": code, "sets": [{"words": [word]}]}
        for code, word in [("en", "eel"), ("de", "aal")]
    ]
    assert 'joined "en", "de"' in read(json.dumps(sets)).notes


@pytest.mark.parametrize(
    ("name", "text", "names"),
    [
        ("a.js", "let game = {words: ['eel'], levels: {easy: ['eel', 'cod']}}", '"levels.easy"'),
        ("a.json", '{"title": "Fish", "tags": ["wet"], "data": ["eel"]}', '"title", "tags"'),
        ("a.json", '[{"word": "eel", "hint": "long", "year": 2001}]', '"hint", "year"'),
        ("a.json", '[{"word": "eel", "kin": ["cod"]}, {"word": "eel", "kin": ["ray"]}]', '"kin"'),
        (
            "a.py",
            "a = ['eel']\nc = ['ab']\nd = ['cd']\ne = ['ef']\nf = ['gh']\nwords = a + []",
            '"c", "d", "e", "f"',
        ),
    ],
)
def test_every_key_or_variable_that_is_left_out_is_named(read, name, text, names):
    lexicon = read(text, name)
    assert lexicon.weights() == {"eel": 1}
    assert [note for note in lexicon.notes if note.startswith("left out")] == [f"left out {names}"]


def test_the_keys_beside_a_chosen_one_are_named(read):
    assert 'left out "de"' in read('{"en": ["eel"], "de": ["aal"]}', word_column="en").notes
