"""Builds a distributional thesaurus from a folder of text."""
