"""Features of punctuation and parts of speech."""

from penmark.features.catalogue.feature import Family, Feature, Measure, matches_per_word, ratio

_MARKS = {
    "punctuation_count": ("Punctuation marks", r"\p{P}"),
    "comma_count": ("Commas", ","),
    "period_count": ("Full stops", r"\."),
    "colon_count": ("Colons", ":"),
    "semicolon_count": ("Semicolons", ";"),
    "question_mark_count": ("Question marks", r"\?"),
    "exclamation_mark_count": ("Exclamation marks", "!"),
    "single_quote_count": ("Single quotation marks and apostrophes", "['‘’]"),
    "double_quote_count": ("Double quotation marks", '["“”]'),
    "parenthesis_count": ("Round brackets", "[()]"),
    "dash_count": ("Hyphens and dashes", r"\p{Pd}+"),
    "special_marks": ("Punctuation marks outside ASCII", r"[^\P{P}\x00-\x7f]"),
}
# Penn Treebank tags, which the paper's tagger gives too.
_TAGS = {
    "nouns": ("Nouns", "NN NNS NNP NNPS"),
    "verbs": ("Verbs other than modals", "VB VBD VBG VBN VBP VBZ"),
    "adjectives": ("Adjectives", "JJ JJR JJS"),
    "adverbs": ("Adverbs", "RB RBR RBS WRB"),
    "pronouns": ("Personal, possessive and wh- pronouns", "PRP PRP$ WP WP$"),
    "personal_pronouns": ("Personal pronouns", "PRP"),
    "prepositions": ("Prepositions and subordinating conjunctions", "IN"),
    "coordinating_conjunctions": ("Coordinating conjunctions", "CC"),
    "determiners": ("Determiners", "DT PDT WDT"),
    "modals": ("Modal verbs", "MD"),
    "interjections": ("Interjections", "UH"),
}


def tags_per_word(tags: str) -> Measure:
    wanted = tags.split()
    return lambda text: ratio(sum(text.tag_counts[tag] for tag in wanted), len(text.words))


FEATURES = [
    *(
        Feature(name, Family.SYNTACTIC, f"{kind}, per word", matches_per_word(pattern))
        for name, (kind, pattern) in _MARKS.items()
    ),
    *(
        Feature(name, Family.SYNTACTIC, f"{kind}, per word", tags_per_word(tags), tagged=True)
        for name, (kind, tags) in _TAGS.items()
    ),
    Feature(
        "contractions",
        Family.SYNTACTIC,
        "Contractions, per word",
        lambda text: ratio(text.expansion[1], len(text.words)),
    ),
]
