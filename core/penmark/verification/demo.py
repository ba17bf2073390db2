"""Pairs to try, from the presidents' written messages and from two model-written Japanese passages."""

from functools import cache

from penmark.intake import Document
from penmark.language.spans import sentence_spans

_CHARACTERS = 4400
_JAPANESE_KNOWN = (
    "私が初めてその港町を訪ねたのは、秋も終りに近い或る夕方のことであった。汽車を降りると、潮の匂いが何処からともなく"
    "漂って来て、私はしばらくの間、鞄を提げたままぼんやりと立っていたものである。宿の主人というのは、六十ばかりの、"
    "いかにも無口らしい男であったが、しかし私が海の話を持ち出すと、急に人が変ったように膝を乗り出して来るのであった。"
    "私はその晩、とうとう十二時を過ぎるまで、彼の若い時分の難船の話を聞かされてしまった。けれども不思議なことには、"
    "私は少しも退屈を感じなかったのである。"
)
_JAPANESE_QUESTIONED = (
    "その年の冬は、例年になく雪が深かった。私は毎朝、二階の窓から、向うの寺の屋根を眺めるのを日課のようにしていたもので"
    "ある。住職というのは、いかにも気むずかしそうな老人であったが、しかし雪の朝に限って、自分から箒を持って門の前へ"
    "出て来るのであった。私は或る日、思い切って彼に声をかけてみた。すると彼は、しばらくの間私の顔を見つめていたが、"
    "やがて何も云わずに笑ってしまった。けれども私には、その笑いの意味が、何となく分るような気がしたのである。"
)


JAPANESE_PASSAGES = (_JAPANESE_KNOWN, _JAPANESE_QUESTIONED)


@cache
def demo_pairs() -> dict[str, tuple[Document, Document]]:
    """The second message of each president is one that no shipped model has seen."""
    from penmark.verification.genres import presidents

    messages = {own[0].author: own for own in presidents(("Thomas Jefferson", "Theodore Roosevelt"), 2)}

    def excerpt(document: Document) -> Document:
        """Whole sentences, from after the salutation."""
        body = document.text.split("\n", 1)[1][:_CHARACTERS]
        text = body[: sentence_spans(body)[-1][0]].strip()
        return Document(f"{document.author}, {document.date}", text, document.author, document.date)

    jefferson = excerpt(messages["Thomas Jefferson"][1])
    return {
        "Jefferson, 1801 and 1802": (excerpt(messages["Thomas Jefferson"][0]), jefferson),
        "Theodore Roosevelt, 1902, and Jefferson, 1802": (excerpt(messages["Theodore Roosevelt"][1]), jefferson),
        "Japanese: two model-written passages": (
            Document("港町", _JAPANESE_KNOWN),
            Document("雪の寺", _JAPANESE_QUESTIONED),
        ),
    }
