"""Where does the writer change: the one interface to every style change method."""

import hashlib
from functools import cache

from penmark.attribution.attributor import Attributor
from penmark.attribution.results import Attribution
from penmark.errors import PenmarkError
from penmark.features import topics
from penmark.features.encoder import ENCODED_LANGUAGES, encoder_path
from penmark.intake import Document, as_document
from penmark.language.detect import UNDETERMINED, detect_language, language_name
from penmark.language.tokens import KANA, tokenize
from penmark.resources import MODELS
from penmark.segmentation.detector import Detector, Measured
from penmark.segmentation.explanation import BoundaryExplanation, Similarity, explain_boundary, similarity
from penmark.segmentation.methods import METHODS
from penmark.segmentation.results import Provenance, Segmentation
from penmark.segmentation.units import split
from penmark.version import __version__

MIN_WORDS = 20
MAX_SEGMENTS = 100_000


class Segmenter:
    """Finds where the writer changes inside a document.

    Args:
        method: a key of `METHODS`.
        unit: "paragraph", "sentence" or "line": the segments between which a change can fall.
        several_authors: it is already known that more than one person wrote the text.
    """

    def __init__(self, method: str = "default", *, unit: str = "paragraph", several_authors: bool = False) -> None:
        if method not in METHODS:
            raise PenmarkError(f"Unknown method {method!r}. Choose from {', '.join(METHODS)}.")
        self.method, self.unit, self.several_authors = method, unit, several_authors
        self._labeller = METHODS[method].build()
        self._detector = self._labeller if isinstance(self._labeller, Detector) else Detector()

    def segment(self, text: str | Document) -> Segmentation:
        document = as_document(text, "text", join_lines=self.unit != "line")
        segments = tuple(split(document.text, self.unit))
        if len(segments) > MAX_SEGMENTS:
            raise PenmarkError(f"{document.id}: over the limit of {MAX_SEGMENTS:,} segments; split it")
        tokens = tokenize([document.text])
        words, language = int(tokens.word_counts[0]), detect_language(document.text)
        if language == UNDETERMINED:
            language = "ja" if (tokens.kinds == KANA).any() else "en"
        authors, chances, several = [0] * len(segments), [0.0] * max(len(segments) - 1, 0), None
        reason = self._obstacle(segments, words, language)
        if reason is None:
            try:
                labels, probabilities, several = self._labeller.label(segments, language, self.several_authors)
                authors, chances = labels.tolist(), probabilities.round(4).tolist()
            except PenmarkError as error:
                reason = f"{error}."
        return Segmentation(
            id=document.id,
            segments=segments,
            segment_authors=tuple(author + 1 for author in authors),
            probabilities=tuple(chances),
            several_probability=several,
            reason=reason,
            language=language,
            words=words,
            notes=() if self.method == "default" else ("This method's probabilities are not calibrated.",),
            sha256=document.sha256,
            model=Provenance(__version__, self.method, _models_version(), self.unit, self.several_authors),
        )

    def explain(self, result: Segmentation, boundary: int) -> BoundaryExplanation:
        """What differs between segments `boundary` and `boundary + 1`. Only the default method has influences."""
        if not 0 <= boundary < len(result.probabilities):
            raise PenmarkError(f"There is no boundary {boundary}: the text has {len(result.probabilities)}.")
        measured = self._measured(result)
        base, influences = (
            self._detector.influences(measured, boundary) if result.model.method == "default" else (0.0, {})
        )
        return explain_boundary(measured.text, boundary, base, influences)

    def similarity(self, result: Segmentation) -> Similarity:
        return similarity(self._measured(result).text)

    def _measured(self, result: Segmentation) -> Measured:
        if result.reason:
            raise PenmarkError(result.reason)
        return self._detector.measure(result.segments, result.language)

    def _obstacle(self, segments: tuple[str, ...], words: int, language: str) -> str | None:
        if words < MIN_WORDS:
            return f"The text is too short: it has {words} words, and {MIN_WORDS} are needed."
        if language not in ENCODED_LANGUAGES:
            return f"The text is in {language_name(language)}, and the detector knows English and Japanese."
        if len(segments) < 2:
            hint = "" if self.unit == "sentence" else " Try sentences."
            return f"The text is a single {self.unit}, so there is no boundary to judge.{hint}"
        return None


def name_stretches(result: Segmentation, attributor: Attributor) -> list[Attribution]:
    """The likely author of each of `result.stretches`, among the attributor's candidates."""
    return attributor.predict(
        Document(f"{result.id}, segments {one.start + 1} to {one.end}", result.text_of(one)) for one in result.stretches
    )


@cache
def _models_version() -> str:
    paths = [
        *map(encoder_path, ENCODED_LANGUAGES),
        MODELS / topics.FILE_NAME,
        *sorted(MODELS.glob("detector-*.gz")),
        *sorted(MODELS.glob("forest*")),
    ]
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths if path.suffix != ".md")).hexdigest()[:12]
