"""How fresh a word pair is, and what would be fresher (Kuznetsova, Chen and Choi, 2013)."""
