"""Sentences, tokens and topic masks, for English, Japanese and any other language."""
