"""What every engine knows about English: vectors, WordNet, word forms and offensive words."""
