import random
import zipfile
from collections import Counter

import pytest
from writers import japanese, messages

from penmark import Document
from penmark.errors import PenmarkError
from penmark.intake import read_paths
from penmark.verification.dated_pairs import (
    ACROSS_DOCUMENTS,
    KINDS,
    Paragraph,
    Work,
    dated_documents,
    dated_works,
    draw_pairs,
    estimate_tokens,
    kind_counts,
    possible_kinds,
    split_authors,
)


def work(author, year, paragraphs=8, label=None):
    own = tuple(Paragraph(f"{author} {year} {number}", 200) for number in range(paragraphs))
    return Work(f"{author}/{year}", author, year, own, label)


@pytest.fixture(scope="module")
def works():
    """412 authors, as in the paper: with one work, with a short span and with a long span."""
    chance = random.Random(0)
    spans = [(0,)] * 103 + [(0, 3, 10)] * 103 + [(0, 5, 11, 30)] * 206
    starts = [chance.randrange(1880, 1940) for _ in spans]
    return [
        work(f"a{number:03}", start + gap, label=chance.choice(["old", "new"]))
        for number, (gaps, start) in enumerate(zip(spans, starts, strict=True))
        for gap in gaps
    ]


def test_the_counts_are_those_of_the_papers_tables_1_and_2():
    assert list(kind_counts(36_000).values()) == [6000, 6000, 6000, 9000, 9000]
    assert list(kind_counts(3_600).values()) == [600, 600, 600, 900, 900]
    assert kind_counts(2_400, ACROSS_DOCUMENTS) == dict.fromkeys(ACROSS_DOCUMENTS, 600)
    assert all(sum(kind_counts(count).values()) == count for count in range(50))


@pytest.mark.parametrize("seed", range(3))
def test_every_pair_is_of_its_kind_and_none_repeats(works, seed):
    pairs = draw_pairs(works, 1200, seed)
    assert Counter(pair.kind for pair in pairs) == kind_counts(1200)
    assert len({frozenset((pair.a, pair.b)) for pair in pairs}) == 1200
    for pair in pairs:
        (first, first_year, _), (second, second_year, _) = pair.a.split(), pair.b.split()
        gap = abs(int(first_year) - int(second_year))
        kind = ("same-author" if first == second else "different") + ("-far" if gap > 10 else "-near")
        assert pair.kind == ("same-document" if first == second and not gap else kind)
        assert (pair.same, pair.years_apart) == (first == second, gap)
        assert pair.a != pair.b
    assert pairs == draw_pairs(works, 1200, seed) != draw_pairs(works, 1200, seed + 1)


def test_each_group_of_authors_is_dealt_in_the_papers_proportions(works):
    split = split_authors(works, 1)
    authors = [Counter(one.author for one in part) for part in split]
    assert sum(map(len, authors)) == len(set().union(*authors)) == 412
    for part, share in zip(authors, (356, 22, 34), strict=True):
        for size, group in ((1, 103), (3, 103), (4, 206)):
            assert abs(list(part.values()).count(size) - group * share / 412) <= 1
    assert split == split_authors(works, 1) != split_authors(works, 2)


def test_a_prolific_author_is_drawn_no_more_than_the_others():
    many = [work("many", year) for year in range(1900, 2000)]
    few = [work(author, 1950, 30) for author in "abc"]
    pairs = draw_pairs(many + few, 800, kinds=["same-document"])
    assert 160 < sum(pair.works[0].author == "many" for pair in pairs) < 240


def test_a_single_author_set_takes_its_negatives_from_the_pool(works):
    own = [work("suspect", year) for year in (1900, 1905, 1930)]
    pairs = draw_pairs(own, 120, pool=works)
    assert {pair.works[0].author for pair in pairs} == {"suspect"}
    assert sum(pair.works[1] in works for pair in pairs) == 60


def test_the_control_pairs_works_of_one_label(works):
    pairs = draw_pairs([*works, work("x", 1900), work("y", 1900)], 600, same_label=True)
    assert {tuple(one.label for one in pair.works) for pair in pairs} == {("old", "old"), ("new", "new")}


def test_pairs_repeat_only_when_their_kind_has_run_out():
    pairs = draw_pairs([work("a", 1900, 4)], 10, kinds=["same-document"])
    assert len(pairs) == 10
    assert len({frozenset(pair.paragraphs) for pair in pairs}) == 6


def test_a_kind_that_cannot_be_drawn_is_named():
    close = [work(author, year) for author in "ab" for year in (1900, 1910)]
    assert possible_kinds(close) == ("same-document", "same-author-near", "different-near")
    assert possible_kinds(close, far_years=5) == tuple(kind for kind in KINDS if kind != "same-author-near")
    with pytest.raises(PenmarkError, match="same-author-far need an author with two works over 10 years apart"):
        draw_pairs(close, 60)
    with pytest.raises(PenmarkError, match="Choose the kinds"):
        draw_pairs(close, 60, kinds=["other"])


def test_ten_years_are_near_whatever_the_leap_years():
    documents = [Document(str(year), japanese("丁寧", year), "a", str(year)) for year in (1902, 1912)]
    assert possible_kinds(dated_works(documents)) == ("same-author-near",)


def test_short_undated_and_repeated_paragraphs_are_left_out():
    long, other = "山" * 300, "川" * 450
    documents = [
        Document("later", f"{long}\n{other}\n{other}は", "a", "1910"),
        Document("second copy", f"{other}\n{other}わ", "a", "1910"),
        Document("first", f"{'海' * 299}\n{long}", "a", "1900-03"),
        Document("undated", "空" * 400, "a"),
        Document("unsigned", "森" * 400, None, "1900"),
    ]
    found = {one.id: one.paragraphs for one in dated_works(documents)}
    assert found == {"first": ((long, 200),), "later": ((other, 300), (f"{other}は", 902 / 3))}
    with pytest.raises(PenmarkError, match="No document has an author, a date"):
        dated_works(documents[3:])


@pytest.mark.parametrize("line", [12, 10**6], ids=["wrapped", "unbroken"])
def test_text_without_paragraphs_gives_passages_of_its_words_in_order(line):
    words = messages("grant")[0].split()[:3000]
    text = "\n".join(" ".join(words[at : at + line]) for at in range(0, len(words), line))
    (found,) = dated_works([Document("a", text, "grant", "1869")])
    assert len(found.paragraphs) >= 10
    assert estimate_tokens([one.text for one in found.paragraphs]).min() >= 200
    kept = " ".join(one.text for one in found.paragraphs).split()
    assert kept == words[: len(kept)]


@pytest.mark.parametrize(
    ("lengths", "kept"), [((300, 330), (300, 330)), ((300, 900), (300, 463)), ((600, 900), (381, 381))]
)
def test_the_longer_paragraph_is_trimmed_first(lengths, kept):
    text = f"{'山' * lengths[0]}\n{'川' * lengths[1]}"
    (pair,) = draw_pairs(dated_works([Document("a", text, "a", "1900")]), 1, kinds=["same-document"])
    assert tuple(sorted((len(pair.a), len(pair.b)))) == kept


def test_two_editions_of_a_title_are_one_document():
    records = [
        {"id": str(at), "author": "a", "title": title, "year": 1900, "text": ""} for at, title in enumerate("xxy")
    ]
    assert [(one.id, one.date) for one in dated_documents(records)] == [("0", "1900"), ("2", "1900")]


def test_an_aozora_folder_as_distributed_gives_dated_works(tmp_path):
    paragraphs = {name: [japanese("硬派", f"{name}{at}", 20) for at in range(2)] for name in ("text", "zip", "xhtml")}

    def colophon(year):
        return [
            "底本：「全集」架空書房",
            "　　　1975（昭和50）年5月1日発行",
            "底本の親本：「選集」",
            "　　　1950（昭和25）年",
            "初出：「架空評論」",
            f"　　　{year}年4月号",
            "入力：架空",
        ]

    def plain(name, year):
        legend = ["-" * 55, "【テキスト中に現れる記号について】", "", "《》：ルビ", "-" * 55]
        body = [f"　{one[:5]}《るび》{one[5:]}［＃「である」に傍点］" for one in paragraphs[name]]
        lines = ["題名", "架空太郎", "", *legend, "［＃３字下げ］一", *body, "", "", *colophon(year)]
        return "\r\n".join(lines).encode("shift_jis")

    body = "".join(
        f"　<ruby><rb>{one[:2]}</rb><rp>（</rp><rt>るび</rt><rp>）</rp></ruby>{one[2:]}<br />\r\n"
        for one in paragraphs["xhtml"]
    )
    page = (
        '<?xml version="1.0" encoding="Shift_JIS"?>\r\n<html xmlns="http://www.w3.org/1999/xhtml"><head>'
        '<meta http-equiv="Content-Type" content="text/html;charset=Shift_JIS" /></head><body><div class="metadata">'
        f'<h1 class="title">題名</h1><h2 class="author">架空太郎</h2></div><div class="main_text">{body}</div>'
        f'<div class="bibliographical_information"><hr />{"<br />".join(colophon("1926（大正15）"))}</div>'
        "</body></html>"
    )
    folder = tmp_path / "cards" / "000999" / "files"
    folder.mkdir(parents=True)
    (folder / "daimei.txt").write_bytes(plain("text", "1901（明治34）"))
    (folder / "3_103.html").write_bytes(page.encode("shift_jis"))
    with zipfile.ZipFile(folder / "2_ruby_102.zip", "w") as archive:
        archive.writestr("daimei.txt", plain("zip", "1912（大正元）"))
    batch = read_paths([tmp_path])
    assert not batch.failures
    assert [(one.author, int(one.year), [p.text for p in one.paragraphs]) for one in dated_works(batch.documents)] == [
        ("架空太郎", year, own) for year, own in zip((1901, 1912, 1926), paragraphs.values(), strict=True)
    ]
