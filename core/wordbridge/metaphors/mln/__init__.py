"""Markov logic networks whose ground clauses have at most two unknown atoms, and Tuffy's files."""
