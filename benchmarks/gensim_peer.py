"""gensim's side of the benchmarks. It installs on Python 3.13 at the latest, so it runs in a process of its own.

neighbours FOLDER   for each JSON line of two words, prints the intersection of their 1,000 nearest
skip-gram TOKENS    trains, prints the seconds, then prints the similarity of each line's two words
"""

import json
import sys
import time

import numpy as np
from gensim.models import KeyedVectors, Word2Vec

if sys.argv[1] == "neighbours":
    matrix, keys = np.load(f"{sys.argv[2]}/unit.npy"), np.load(f"{sys.argv[2]}/sorted_keys.npy")
    vectors = KeyedVectors(matrix.shape[1])
    vectors.add_vectors([key.decode() for key in keys[np.load(f"{sys.argv[2]}/key_of_row.npy")]], matrix)
    print(0, flush=True)
    for line in sys.stdin:
        first, second = (
            {word for word, _ in vectors.most_similar(each, topn=1000)} for each in json.loads(line)
        )
        print(json.dumps(list(first & second)), flush=True)
else:
    start = time.perf_counter()
    vectors = Word2Vec(corpus_file=sys.argv[2], sg=1, workers=2, seed=0).wv
    print(time.perf_counter() - start, flush=True)
    for pair in map(json.loads, sys.stdin):
        print(float(vectors.similarity(*pair)) if all(word in vectors for word in pair) else 0, flush=True)
