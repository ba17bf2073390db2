"""Warm times of verification and style change, at a usual size and at far more, on the presidents' messages."""

from functools import partial
from statistics import median

from benchmarks.attribution_speed import seconds
from penmark import Document, Segmenter, Verifier
from penmark.verification.demo import JAPANESE_PASSAGES
from penmark.verification.genres import presidents


def main() -> None:
    words = " ".join(document.text for own in presidents()[::3] for document in own).split(" ")

    def text(first: int, count: int) -> Document:
        return Document("", " ".join(words[first : first + count]))

    verifier = Verifier()
    english = [(text(at, 500), text(at + 9000, 500)) for at in range(0, 400_000, 400)]
    japanese = [(JAPANESE_PASSAGES[0][at:] * 4, JAPANESE_PASSAGES[1][at:] * 4) for at in range(21)]
    for name, pairs in (("English", english[::50]), ("Japanese", japanese)):
        verifier.verify(*pairs[0])
        taken = median(seconds(partial(verifier.verify, *pair)) for pair in pairs[1:])
        print(f"verify one {name} pair of 500 words: {taken:.3f} s")
    print(f"verify 1,000 English pairs: {seconds(lambda: list(verifier.verify_many(english))):.1f} s")

    for unit in ("paragraph", "sentence"):
        segmenter = Segmenter(unit=unit)
        segmenter.segment(text(0, 2000))
        for count in (2000, 10_000, 100_000):
            taken = median(seconds(partial(segmenter.segment, text(at, count))) for at in (5000, 150_000, 300_000))
            print(f"segment {count:,} words by {unit}: {taken:.2f} s")


if __name__ == "__main__":
    main()
