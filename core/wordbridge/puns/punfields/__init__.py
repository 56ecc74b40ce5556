"""PunFields (Mikhalkova and Karyakin, 2017): puns as two overlapping fields of Roget's Thesaurus."""
