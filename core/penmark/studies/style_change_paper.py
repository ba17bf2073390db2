"""The results that Oloo, Wanzare and Otieno 2022 report on PAN 2019, under the catalogue's names."""

# Their abstract's two lists, best first.
TOP_DOCUMENT = """num_sentence_repetitions character_5grams character_4grams special_characters sentence_begin_lower
sentence_begin_upper diversity automated_readability_index parenthesis_count first_word_uppercase linsear_write_formula
dale_chall_readability_score difficult_words type_token_ratio""".split()  # noqa: SIM905

TOP_SENTENCE = """diversity dale_chall_readability_score check_available_vowel flesch_kincaid_grade parenthesis_count
colon_count verbs bigram alphabets personal_pronouns coordinating_conjunctions interjections modals type_token_ratio
punctuation_count""".split()  # noqa: SIM905

# Their Figure 3, which leaves out `alphabets`.
INFLUENCES = {
    "personal_pronouns": 0.00502155,
    "check_available_vowel": 0.000108653,
    "type_token_ratio": -0.0125515,
    "modals": -0.00600051,
    "flesch_kincaid_grade": -0.00399794,
    "punctuation_count": 0.00446496,
    "diversity": -0.00380211,
    "bigram": -0.00595767,
    "dale_chall_readability_score": -0.000981917,
    "parenthesis_count": 0.00697433,
    "interjections": -0.002958,
    "verbs": -0.00774391,
    "coordinating_conjunctions": 0.00979052,
    "colon_count": 0.0119147,
}
