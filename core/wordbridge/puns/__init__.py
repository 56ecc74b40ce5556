"""Finds and explains puns: the PunFields method of Mikhalkova and Karyakin (2017), and a better default."""
