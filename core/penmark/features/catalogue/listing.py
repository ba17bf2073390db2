"""Every feature, by name."""

from collections.abc import Iterable

from penmark.errors import PenmarkError
from penmark.features.catalogue import character, content, lexical, structural, syntactic
from penmark.features.catalogue.feature import Family, Feature, Level

CATALOGUE = {
    feature.name: feature
    for module in (lexical, character, syntactic, structural, content)
    for feature in module.FEATURES
}


def feature_names(level: Level = Level.DOCUMENT, families: Iterable[Family] = Family) -> list[str]:
    wanted = set(families)
    return [name for name, feature in CATALOGUE.items() if level in feature.levels and feature.family in wanted]


def look_up(names: Iterable[str], level: Level) -> list[Feature]:
    features = []
    for name in names:
        if name not in CATALOGUE or level not in CATALOGUE[name].levels:
            raise PenmarkError(f"the catalogue has no feature {name!r} at {level} level")
        features.append(CATALOGUE[name])
    return features
