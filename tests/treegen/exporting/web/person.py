"""A person at the play page, who knows only what it shows."""

import re

from selenium.webdriver import Keys

from tests.plain import board_of

WORDS = [
    *["a", "x", "cat", "don", "hot", "ray", "dog", "box", "jazz", "quiz", "very", "milk", "wolf"],
    *["apple", "ample", "lemon", "mango", "elephant", "elegance", "internationalization"],
]
_QUESTION = """const texts = (query) => [...app.querySelectorAll(query)].map((e) => e.innerText);
return [texts("#question .letter").join(""), texts("#board b")]"""


class Person:
    def __init__(self, page, by_touch):
        self.page, self.by_touch = page, by_touch
        self.arrive()

    def arrive(self):
        """Wait for the page to load, and run its timers fast, as few tests are about its pause."""
        self.page.find("#app")
        self.page.run(
            """const real = setTimeout;
            window.setTimeout = (action, ms) => real(action, ms * slowness);
            window.slowness = 0.02"""
        )

    def reload(self):
        self.page.reload()
        self.arrive()

    def wait(self):
        self.page.wait(lambda: not self.page.all(".paused"))

    def hold_the_pause(self):
        """The next pause lasts for the rest of the test, however busy the machine is."""
        self.page.run("window.slowness = 1000")

    def use(self, button):
        """Press a button that changes the question. A key acts at once, a tap a bit later."""
        if self.by_touch:
            before = self.sees()
            self.page.tap(button)
            self.page.wait(lambda: self.sees() != before)
            self.wait()
        elif button == "#proceed":
            self.page.press(Keys.ENTER)
        else:
            self.page.find(button).send_keys(Keys.ENTER)

    def sees(self):
        return self.page.run("return document.getElementById('prompt').innerText")

    def heading(self):
        return self.page.text("#question")

    def letter(self):
        """The letter that is asked about, if one is."""
        return "".join(self.page.texts("#question .letter"))

    def board(self):
        """The places, without spaces or punctuation."""
        return "".join(text or "_" for text in self.page.texts("#board :is(b, input)"))

    def start(self, secret):
        self.page.fill("#lengths", re.sub(r"\w+", lambda word: str(len(word[0])), secret))
        self.use("#proceed")

    def mark(self, places):
        if self.by_touch:
            tiles = self.page.all("#board button") if places else []
            for place in places:
                self.page.tap(tiles[place - 1])
        elif places:
            self.page.press("".join(f"{place} " for place in places))

    def answer(self, secret):
        """Answer truly, if a letter is asked about, and return it."""
        letter, board = self.page.run(_QUESTION)
        pairs = enumerate(zip(places(secret), board, strict=True), 1) if letter else []
        found = [at for at, (true, shown) in pairs if true == letter and not shown]
        if letter and self.by_touch:
            self.mark(found)
            self.use("#proceed")
        elif letter:
            self.page.press(" ".join(map(str, found)), Keys.ENTER)
        return letter

    def play(self, secret):
        """Answer until no letter is asked about, and return those that were."""
        guesses = ""
        while letter := self.answer(secret):
            guesses += letter
            assert len(guesses) < 70, "the game does not end"
        return guesses

    def deny_a_letter_of(self, secret):
        """Answer truly until asked about one of its letters. Say no to that, and return it."""
        while (letter := self.letter()) not in secret:
            self.answer(secret)
        self.use("#proceed")
        return letter

    def should_see(self, secret, guessed):
        assert self.board() == board_of(places(secret), guessed)


def places(secret):
    return "".join(filter(str.isalpha, secret))
