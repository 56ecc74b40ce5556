"""Words that link two or more others: the methods of Gagliano et al. (2016), and a better default."""
