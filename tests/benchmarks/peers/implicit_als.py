"""Fits implicit's ALS. Usage: TRAINING OUT FACTORS ITERATIONS ALPHA PENALTY CONFIDENCE THREADS [serve].

Writes the user and then the item factors as float32. Prints the fit's seconds and, with `serve`,
those of everyone's top ten and of one user's.
"""

import json
import sys
import time

import numpy
from implicit.cpu.als import AlternatingLeastSquares
from scipy.sparse import csr_matrix

training, out = sys.argv[1:3]
factors, iterations, alpha, penalty, confidence, threads = map(float, sys.argv[3:9])
users, items, counts = numpy.loadtxt(training, unpack=True)
weights = (1 + confidence * numpy.log(counts)).astype("float32")
matrix = csr_matrix((weights, (users.astype(int), items.astype(int))))
model = AlternatingLeastSquares(
    factors=int(factors), iterations=int(iterations), alpha=alpha, regularization=penalty,
    num_threads=int(threads), random_state=0,
)


def seconds_of(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


result = {"seconds": seconds_of(lambda: model.fit(matrix, show_progress=False))}
numpy.vstack([model.user_factors, model.item_factors]).tofile(out)
if sys.argv[9:] == ["serve"]:
    everyone = numpy.arange(matrix.shape[0])
    rows = [matrix[user] for user in everyone[:1000]]
    result["all"] = min(seconds_of(lambda: model.recommend(everyone, matrix)) for _ in range(2))
    result["one"] = seconds_of(lambda: [model.recommend(*each) for each in enumerate(rows)]) / len(rows)
print(json.dumps(result))
