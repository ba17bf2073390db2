"""Every term of art, explained once. Pages and reports print the entries for the terms that they use."""

import re

NOTATION = "In names, ‹word› is any uncommon word, ‹-ed› one with that ending, ␣ a space and ¶ a paragraph's end."
GLOSSARY = {
    # Weighing evidence
    "Likelihood ratio": "How many times more probable the findings are if one person wrote both texts than if "
    "different people did. It is not the probability that the known writer is the author.",
    "ENFSI scale": "The European forensic institutes' words for a ratio: up to 2 no support, 10 weak, 100 moderate, "
    "1,000 moderately strong, 10,000 strong, 1,000,000 very strong. A ratio below 1 is read by its reciprocal.",
    "Log₁₀ ratio": "A likelihood ratio in powers of ten: +1 is 10 times, 0 favours neither side, and −1 is a tenth.",
    "Reference population": "Texts of the same kind by other people, which show how alike different writers look.",
    "Softmax": "The network's own probability of one author. It is not calibrated, so it is no weight of evidence.",
    "SHAP value": "How far one feature moves the score from that of an average case. All of them add up to the score.",
    "Log odds": "A probability on a scale where evidence adds up: 0 is even, +2.2 is 90%, and −2.2 is 10%.",
    # Testing a method
    "Held-out": "Kept from the model while it learned, so that testing on it is fair.",
    "Cross-validation": "The texts are dealt into parts, or folds; each is tested by a model fitted on the others.",
    "Confusion matrix": "Trials counted by the truth (rows) and the answer given (columns).",
    "Precision": "Of the answers that named an author or a class, the share that were right.",
    "Recall": "Of the texts of an author or a class, the share that got the right answer.",
    "F1": "The harmonic mean of precision and recall, where 1 is perfect. Macro F1 is its mean over the classes.",
    "Cllr": "The cost of a method's likelihood ratios in trials: 0 is perfect, and 1 is no better than silence.",
    "Cllr_min": "What Cllr would be if the same ratios were perfectly calibrated.",
    "Tippett plot": "For each ratio, the share of trials that reached it. The further apart the two curves, the "
    "better the method tells one author from two.",
    "AUC": "The chance that a pair by one author outscores a pair by two: 0.5 is guessing, and 1 is perfect.",
    "ECE": "Expected calibration error: the mean gap between stated confidence and actual accuracy. 0 is perfect.",
    "Brier score": "The mean squared error of the probabilities given. 0 is perfect.",
    "OCI": "Ordinal Classification Index: the error in a count, where a near miss costs less. 0 is perfect.",
    "False alarm": "A change of writer reported in a text that one person wrote.",
    "Splice": "A passage by another author, put into a text to see whether the detector finds it.",
    # Statistics
    "Ablation": "Taking one part of a method away, to see how much it added.",
    "Drop-column importance": "The accuracy lost when the model is trained again without one feature.",
    "Spearman's ρ": "How well two rankings agree: 1 is the same order, 0 no relation, and −1 the reverse.",
    "Pearson's r": "How closely two measures follow a straight line: 1 or −1 exactly, and 0 not at all.",
    "t-test": "Its p is the chance of so large a difference if the two methods were equally good.",
    "McNemar's test": "Compares two methods on the pairs that only one of them got right. Its p is the chance of so "
    "uneven a count if they were equally good.",
    "Z-score": "A value's distance from the mean, in standard deviations.",
    "Cosine": "How alike two vectors are: 1 is the same direction, and 0 is unrelated.",
    # Models
    "N-gram": "A run of n characters or words.",
    "DFSE": "Distilled and fused style embedding: three neural networks whose outputs a vote of kernels classifies.",
    "Style NN": "DFSE's network on n-grams and measures of style.",
    "LSTM": "Long short-term memory: a neural network that reads a text in order.",
    "CNN": "Convolutional neural network: one that looks for short patterns anywhere in a text.",
    "BERT": "A neural network that was first taught a language from a large body of text.",
    "Cross-encoder": "A BERT that reads both texts together, and is trained to say whether one person wrote them.",
    "Impostors Method": "Asks how often the known text is nearer the questioned one than texts by strangers are.",
    "Orthography": "In Japanese, the forms of kanji and the kana spelling, both of which were reformed in 1946.",
    "Random forest": "Many decision trees, each fitted to a random sample, which vote on the answer.",
    "GloVe": "Word vectors learned from which words occur near each other.",
    "SVC": "Support vector classifier: it separates the authors by the widest margin that it can.",
    "Kernel": "A measure of likeness between two texts, from which a classifier works.",
    "k-means": "Sorts items into k groups, each around its own centre.",
    "Epoch": "One pass of training through all the texts.",
    "Cross-entropy": "The loss that training lowers: small when the network gives the truth a high probability.",
}
_OTHER_FORMS = {
    "Log₁₀ ratio": ("log₁₀ likelihood ratio",),
    "SHAP value": ("SHAP",),
    "Held-out": ("held out",),
    "Cross-validation": ("cross-validated", "five folds"),
    "Spearman's ρ": ("Spearman",),
    "Pearson's r": ("Pearson",),
    "Splice": ("spliced",),
    "Random forest": ("the forest",),
}
# Only the first letter may change its case, so that a Mr Bert is no network.
_TERM_OF = {
    first + form[1:]: term
    for term in GLOSSARY
    for form in (term, *_OTHER_FORMS.get(term, ()))
    for first in (form[0].upper(), form[0].lower())
}
USE_OF_A_TERM = re.compile(rf"\b({'|'.join(map(re.escape, sorted(_TERM_OF, key=len, reverse=True)))})s?\b")


def meaning(form: str) -> str:
    return GLOSSARY[_TERM_OF[form]]


def terms_in(*texts: str) -> dict[str, str]:
    """The entries for the terms that the texts use, in order of appearance."""
    return {_TERM_OF[form]: meaning(form) for form in USE_OF_A_TERM.findall("\n".join(texts))}
