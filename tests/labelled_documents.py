"""Made-up labelled documents, in which each writer has one plain habit."""

import json
import random

_SUBJECTS = ("The teacher", "My neighbour", "Our captain", "The old doctor")
_DEEDS = ("walked to the market", "wrote a long letter", "painted the kitchen", "found the missing keys")
_HABITS = ("{} {}.", "{} (as usual) {} (again).", "{} said this: someone {}: truly.", "{} {} and sang and danced.")


def paragraph(writer, chance, sentences=3):
    return " ".join(_HABITS[writer].format(chance.choice(_SUBJECTS), chance.choice(_DEEDS)) for _ in range(sentences))


def records(count=24):
    """Half are by writer 0 alone, and the rest by two or three writers."""
    chance = random.Random(0)
    shapes = ([0, 0, 0], [0, 1, 1], [0, 0, 0], [0, 1, 2])
    return [
        {
            "id": str(number),
            "text": "\n".join(paragraph(writer, chance) for writer in shapes[number % 4]),
            "truth": {"paragraph-authors": shapes[number % 4]},
        }
        for number in range(count)
    ]


def json_lines(count=24):
    return "\n".join(map(json.dumps, records(count))).encode()
