"""Proposes and judges metaphors with the Markov logic network of Pathak and Shah (2021), and further rules."""
