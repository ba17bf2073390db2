"""Features of subject matter. The paper names these three and defines none; the word lists are model-written."""

from collections import Counter

from penmark.features.catalogue.excerpt import Excerpt
from penmark.features.catalogue.feature import DOCUMENT_ONLY, Family, Feature, lemmas_per_word, share_of_commonest
from penmark.features.catalogue.syntactic import tags_per_word

_GROUPS = """army association audience band church class club colleague committee community company congregation
council crew department faculty family fan forum friend government group guild league member movement neighbor
neighbour organisation organization party school society staff student team union university voter"""

_ACTIVITIES = """bake baseball basketball bike camp chess climb code concert cook craft dance draw exercise film fish
football game garden golf gym hike hobby holiday hunt knit movie music paint photography play pray read run sail shop
sing skate ski soccer sport study swim tennis travel vacation volunteer vote write yoga"""


def _key_words(text: Excerpt) -> float:
    return share_of_commonest(Counter(token.lemma for token in text.tokens if token.tag.startswith("NN")), 5)


FEATURES = [
    Feature(
        "key_words", Family.CONTENT, "Share of the nouns taken by the five commonest", _key_words, DOCUMENT_ONLY, True
    ),
    Feature("proper_nouns", Family.CONTENT, "Proper nouns, per word", tags_per_word("NNP NNPS"), tagged=True),
    Feature(
        "interest_groups",
        Family.CONTENT,
        "Words for groups of people (club, team, union), per word",
        lemmas_per_word(frozenset(_GROUPS.split())),
        tagged=True,
    ),
    Feature(
        "special_activities",
        Family.CONTENT,
        "Words for pastimes (cook, football, travel), per word",
        lemmas_per_word(frozenset(_ACTIVITIES.split())),
        tagged=True,
    ),
]
