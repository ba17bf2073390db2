"""The catalogue of named stylometric features of English, after Oloo, Wanzare and Otieno 2022.

`TextSet(texts).by_document(names)` and `.by_sentence(names)` measure any subset, and tag the texts at most once.
"""

from penmark.features.catalogue.feature import Family, Feature, Level
from penmark.features.catalogue.listing import CATALOGUE, feature_names
from penmark.features.catalogue.textset import TextSet

__all__ = ["CATALOGUE", "Family", "Feature", "Level", "TextSet", "feature_names"]
