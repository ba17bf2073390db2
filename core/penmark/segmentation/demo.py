"""Documents to try, put together from the presidents' written messages and from model-written Japanese."""

from functools import cache

from penmark.intake import Document
from penmark.verification.demo import JAPANESE_PASSAGES
from penmark.verification.genres import presidents

_NARRATIVE_JAPANESE = (
    "私がその町をもう一度訪ねたのは、それから三年ばかり後のことであった。宿の主人はもう死んでいて、帳場には見知らぬ"
    "若い男が坐っていた。私は何となく落着かない気持で、しばらくの間、古い柱時計を眺めていたものである。しかし潮の"
    "匂いだけは、いかにも昔のままであった。私はその晩、とうとう一睡もすることが出来なかったのである。",
    "翌る朝、私は一人で港の突堤まで歩いて行った。海は鉛のような色をして、沖の方には船が一艘、じっと動かずにいるので"
    "あった。私は彼の難船の話を思い出そうとしてみたが、不思議なことには、その声ばかりが耳に残っていて、話の筋は少しも"
    "浮んで来ないのである。私はしばらくの間そこに立っていたが、やがて鞄を提げて、汽車の方へ歩き出した。",
)
_LECTURING_JAPANESE = (
    "諸君、今日の經濟上の問題と申しますものは、決して一國の内部に於てのみ解決せらるべき性質のものではありませぬ。"
    "即ち貿易の盛衰、物價の高低、勞働の需要供給といふやうなものは、皆互に相關係して居るのでありまして、其の一を"
    "動かせば必ず他に影響を及ぼすのであります。此の點に就きましては、政府も亦十分に注意を拂はねばなりませぬ。",
    "然らば如何なる方針を採るべきかと申しますと、第一には教育の普及であります。第二には交通機關の整備であります。"
    "此の二つが備はりませぬ限り、如何に資本を投じましても、産業の發達といふことは到底望まれないのであります。"
    "私は諸君が此の事を能く御記憶あらんことを、切に希望致す次第であります。",
)


@cache
def demo_documents() -> dict[str, Document]:
    """Each uses second messages, which no shipped model has seen."""
    second = {own[1].author: own[1].text.split("\n") for own in presidents(("Andrew Jackson", "Theodore Roosevelt"), 2)}
    jackson, roosevelt = second["Andrew Jackson"][7:19], second["Theodore Roosevelt"][3:5]
    texts = {
        "Jackson, 1830, with two paragraphs by Theodore Roosevelt put in": jackson[:6] + roosevelt + jackson[6:],
        "Jackson, 1830, untouched": jackson,
        "Japanese: model-written in two manners": [*JAPANESE_PASSAGES, *_LECTURING_JAPANESE, *_NARRATIVE_JAPANESE],
    }
    return {name: Document(name, "\n".join(paragraphs)) for name, paragraphs in texts.items()}
