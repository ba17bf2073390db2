"""Texts as numbers: n-gram counts and their weights."""
