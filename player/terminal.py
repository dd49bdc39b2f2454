"""Keep users' text from acting as commands to a terminal."""


def printable(text: str) -> str:
    """The text with control characters spelt out as escapes."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
