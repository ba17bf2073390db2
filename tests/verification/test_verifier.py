import textwrap
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score
from writers import digest, japanese

from penmark import Document, PenmarkError, Verifier
from penmark.features.streams import Streams
from penmark.language.tokens import tokenize
from penmark.ui import examples
from penmark.verification.cohort import Cohort
from penmark.verification.comparer import Pair
from penmark.verification.demo import demo_pairs
from penmark.verification.methods import METHODS
from penmark.verification.trials import draw_trials, fixed_lengths
from penmark.verification.unseen_kinds import unseen_kind

OTHERS = ("madison", "monroe", "polk", "pierce", "lincoln", "hayes", "arthur", "taft", "wilson", "coolidge")
FRENCH = (
    "Nous sommes partis très tôt ce matin, parce que la route était longue et que personne ne voulait conduire "
    "de nuit. Ma sœur avait préparé des sandwichs, mais elle les a oubliés sur la table de la cuisine.",
    "Le marché du samedi a changé de place depuis les travaux, et les habitués ne retrouvent plus leurs marchands. "
    "Je continue pourtant d'y aller chaque semaine, surtout pour le fromage et pour les nouvelles du quartier.",
)
# Model-written diary entries: two by one imagined writer, and one by another.
CHATTY = (
    "omg today was soooo boring... i woke up late n missed the bus again lol. mum was like ur always late... haha "
    "anywayz i went to school n we had maths... hate it!! then me n jess went to the mall n got icecream... yay! "
    "anywayz im gonna go sleep now... nite nite everyone!! luv ya lots... haha",
    "haha im back... sorry i didnt write yesterday lol. we had this stupid test n i soooo failed it... omg. anywayz "
    "after that me n my bro watched a movie n ate like everything in the house... yay! ur gonna think im a pig "
    "haha... anywayz gotta go do homework now... hate it!! luv ya",
)
STAID = (
    "I spent most of this weekend repainting the spare room, which took rather longer than I had planned. My wife, "
    "who has a better eye for these things, insisted on a second coat. She was right, of course. Tomorrow I am back "
    "at the office, and I can't say that I'm looking forward to it very much."
)


@pytest.fixture(scope="module")
def verifier():
    return Verifier()


@pytest.fixture(scope="module")
def reference():
    return [digest(name, number) for name in OTHERS for number in range(4)]


@pytest.fixture(scope="module")
def referenced(reference):
    return Verifier(reference=reference)


@pytest.mark.parametrize("method", [key for key, method in METHODS.items() if method.serves("en")])
def test_every_method_ranks_one_writer_above_two(method):
    same, different = Verifier(method).verify_many([CHATTY, (CHATTY[0], STAID)])
    assert same.log10_lr > different.log10_lr
    assert same.interval[0] <= same.log10_lr <= same.interval[1]
    assert "ENFSI" in same.statement
    assert same.validation.summary.words < 150


def test_the_default_points_the_right_way(verifier):
    assert verifier.verify(*CHATTY).log10_lr > 0.3
    assert verifier.verify(CHATTY[0], STAID).log10_lr < -0.1


@pytest.mark.parametrize(
    ("method", "language"), [(key, one) for key in METHODS for one in ("en", "ja") if METHODS[key].serves(one)]
)
def test_swapping_the_passages_leaves_the_ratio(method, language):
    texts = CHATTY if language == "en" else (japanese("丁寧", 0), japanese("硬派", 1))
    forward, backward = Verifier(method).verify_many([texts, texts[::-1]])
    assert forward.log10_lr is not None
    assert forward.log10_lr == pytest.approx(backward.log10_lr, abs=2e-4)


def test_long_texts_swap_and_batch_alike(verifier):
    first, second = digest("polk", 1, 6000), digest("taft", 0, 2700)
    alone = verifier.verify(first, second).log10_lr
    assert [one.log10_lr for one in verifier.verify_many([CHATTY, (second, first)])][1] == pytest.approx(
        alone, abs=2e-4
    )


@pytest.mark.parametrize("width", [20, 47, 72])
def test_rewrapping_leaves_the_ratio(verifier, width):
    first, second = digest("grant", 0).text, digest("grant", 2).text
    wrapped = textwrap.fill(first, width, break_on_hyphens=False, break_long_words=False).replace("\n", "\r\n")
    expected = verifier.verify(first, second).log10_lr
    assert verifier.verify(wrapped, second).log10_lr == expected
    assert verifier.verify(Document("as given", wrapped), second).log10_lr == expected


def test_identical_and_overlapping_passages_are_reported_as_copied(verifier):
    text = digest("grant", 0).text
    for result in verifier.verify_many([(text, text), (text[:3000], text[1000:]), (text, text[500:1500].upper())]):
        assert (result.log10_lr, result.copied) == (None, True)
        assert "copied" in result.reason


def test_a_shared_quotation_is_left_out_of_both(verifier):
    first, second, quotation = digest("grant", 0).text, digest("jefferson", 2).text, digest("polk", 0, 200).text
    plain, quoting = verifier.verify_many([(first, second), (f"{first} {quotation}", f"{quotation} {second}")])
    assert all(quoting.shared)
    assert quoting.words == pytest.approx(plain.words, abs=2)
    assert quoting.log10_lr == pytest.approx(plain.log10_lr, abs=0.05)


@pytest.mark.parametrize(
    ("known", "questioned", "reason"),
    [
        (STAID, japanese("丁寧", 0), "different languages (English and Japanese)"),
        (*FRENCH, "in French"),
        (STAID, " \n", "questioned text is empty"),
        ([], STAID, "known text is empty"),
        (STAID, "Only five words stand here.", "has 5 words"),
        (Document("a", STAID, date="last May"), Document("b", CHATTY[0], date="2020"), "'last May'"),
    ],
    ids=range(6),
)
def test_no_answer_comes_with_its_reason(verifier, known, questioned, reason):
    result = verifier.verify(known, questioned)
    assert result.log10_lr is None
    assert reason in result.reason
    with pytest.raises(PenmarkError):
        verifier.explain(known, questioned)


def test_kinds_never_validated_are_capped(verifier):
    mails = [f"Hi Sam,\n\n{text}\n\nKind regards,\nJo" for text in CHATTY]
    modern = [f"{japanese('気軽', seed)}スマホでメールをチェックした。" for seed in (0, 1)]
    for result in (verifier.verify(*mails), verifier.verify(*modern), Verifier(kind="chat").verify(*CHATTY)):
        assert -1 <= result.bounds[0] <= result.log10_lr <= result.bounds[1] <= 1
        assert "capped at 10" in result.notes[0]


def test_a_shared_subject_cannot_give_more_than_weak_support(verifier):
    words = CHATTY[0].split()
    retold = " ".join(" ".join(words[at : at + 5]) for at in reversed(range(0, len(words), 5)))
    result = verifier.verify(CHATTY[0], retold)
    assert 0 < result.log10_lr <= result.bounds[1] <= 1
    assert "share a subject" in result.notes[0]


def test_a_shared_register_is_not_a_shared_subject(verifier):
    result = verifier.verify(*examples.pairs()["Two model-written blog posts in one manner"])
    assert result.log10_lr > 1
    assert not any("subject" in note for note in result.notes)


def test_different_genres_are_capped(verifier):
    assert "different genres" in verifier.verify(" ".join(CHATTY), digest("polk", 0)).notes[0]


def test_a_likeness_across_many_years_counts_for_more(verifier):
    known, questioned = japanese("硬派", 0, 4), demo_pairs()["Japanese: two model-written passages"][0].text
    near, far = verifier.verify_many(
        (Document("a", known, date="1920"), Document("b", questioned, date=year)) for year in ("1920", "1945")
    )
    assert (near.years_apart, round(far.years_apart)) == (0, 25)
    assert far.log10_lr > near.log10_lr


def test_several_known_texts_count_once_in_any_order(verifier):
    known, questioned = [digest("grant", number) for number in range(3)], digest("grant", 4)
    once, again = verifier.verify_many([(known, questioned), (known[::-1] + known[:1], questioned)])
    assert (once.log10_lr, once.words) == (again.log10_lr, again.words)


def test_a_reference_recalibrates_and_is_the_validation(referenced):
    names = ("jefferson", "jackson", "grant", "roosevelt-26")
    pairs = [(first, second) for first in names for second in names]
    results = list(
        referenced.verify_many(([digest(first, at) for at in range(3)], digest(second, 4)) for first, second in pairs)
    )
    assert roc_auc_score([first == second for first, second in pairs], [one.log10_lr for one in results]) > 0.9
    summary = results[0].validation.summary
    assert (summary.description, summary.authors) == ("your reference population", len(OTHERS))
    assert summary.words == pytest.approx(2 / (1 / 2100 + 1 / 700), rel=0.2)
    assert summary.cllr < 0.9


def test_the_suspect_is_taken_out_of_the_reference(referenced, reference):
    assert "madison" in referenced.verify(reference[0], digest("madison", 6)).notes[0]


def test_a_reference_of_another_kind_is_not_used(referenced, verifier):
    texts = [" ".join([text] * 2) for text in (CHATTY[0], STAID)]
    result = referenced.verify(*texts)
    assert "not used" in result.notes[0]
    assert result.log10_lr == verifier.verify(*texts).log10_lr


def test_a_small_reference_gets_a_reason(reference):
    assert "at least 4 authors" in Verifier(reference=reference[:8]).verify(*CHATTY).reason


def test_a_reference_of_one_text_each_says_how_it_was_validated(reference):
    result = Verifier(reference=reference[::4]).verify(digest("grant", 0, 300), digest("grant", 2, 300))
    assert "halves of one text" in result.validation.description


def test_a_reference_opens_any_language(reference):
    greek = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπϙρστθωςχυζ")

    def ciphered(document):
        return replace(document, text=document.text.lower().translate(greek))

    verifier = Verifier(reference=map(ciphered, reference))
    same, different = verifier.verify_many(
        (ciphered(digest("jefferson", 2)), ciphered(digest(name, 4))) for name in ("jefferson", "roosevelt-26")
    )
    assert same.language == "el"
    assert same.log10_lr > 0 > different.log10_lr


def test_cohort_likeness_is_the_cosine_after_centring_and_whitening(reference):
    authors, texts = [reference[at : at + 4] for at in range(0, 20, 4)], [digest("grant", at).text for at in (0, 1)]
    cohort = Cohort(authors)

    everything = Streams(tokenize([own[turn].text for turn in range(4) for own in authors] + texts), cohort.kept_words)
    rows = np.hstack([block.opened(everything)[2].toarray() * block.scale for block in cohort.blocks]).astype(float)
    members, (first, second) = rows[:20] - rows[:20].mean(axis=0), rows[20:] - rows[:20].mean(axis=0)
    within = members - np.tile(members.reshape(4, 5, -1).mean(axis=0), (4, 1))
    _, sizes, directions = np.linalg.svd(within, full_matrices=False)
    shrink = 1 - (1 + sizes**2 / (members**2).sum(axis=1).mean()) ** -0.5
    first, second = (row - (shrink * (directions @ row)) @ directions for row in (first, second))
    expected = first @ second / np.linalg.norm(first) / np.linalg.norm(second)
    assert cohort.measure([Pair((texts[0],), texts[1])])["likeness"][0] == pytest.approx(expected, abs=2e-3)


def test_trials_pair_different_documents_of_the_right_authors(reference):
    authors = [reference[at : at + 4] for at in range(0, 40, 4)]
    trials = draw_trials(authors, 40, fixed_lengths(50, 200))
    assert trials.same.sum() == 20
    for pair, sides in zip(trials.pairs, trials.authors, strict=True):
        sources = [
            next(one for one in authors[at] if text in one.text)
            for at, text in zip(sides, (pair.known[0], pair.questioned), strict=True)
        ]
        assert sources[0] != sources[1]


@pytest.mark.parametrize("with_reference", [False, True])
def test_each_texts_evidence_adds_up_to_the_ratio(verifier, referenced, with_reference):
    used, texts = (
        (referenced, (digest("grant", 0), digest("grant", 6))) if with_reference else (verifier, (CHATTY[1], STAID))
    )
    result, explanation = used.verify(*texts), used.explain(*texts)
    for passages in explanation.passages:
        assert np.clip(sum(one.weight for one in passages), *result.bounds) == pytest.approx(result.log10_lr, abs=1e-3)
    assert all(all(habit.uses) and habit.value > 0 for habit in explanation.shared_habits)
    assert all(not all(habit.uses) and habit.value < 0 for habit in explanation.differing_habits)
    assert explanation.shared_habits and explanation.differing_habits


def test_a_planted_habit_is_among_those_shared(verifier):
    assert any(
        "anywayz" in habit.feature or "haha" in habit.feature for habit in verifier.explain(*CHATTY).shared_habits
    )


def test_every_demo_pair_gets_an_answer(verifier):
    assert [result.reason for result in verifier.verify_many(demo_pairs().values())] == [None] * 3


def test_lines_of_chat_are_recognised_as_such():
    chat = "so\nyou there\ni was going to ask about the thing tomorrow\nlol\nnever mind\ncall me when you can"
    assert unseen_kind(chat, "en") == "chat"
    assert unseen_kind(textwrap.fill(STAID, 30), "en") is None
