"""Fits a default of Surprise. Usage: TRAINING TEST SVD|SVDpp. Prints the fit's seconds and the RMSE."""

import json
import sys
import time

import numpy
import surprise
from surprise import Dataset, Reader, accuracy
from surprise.model_selection import PredefinedKFold

training, test, method = sys.argv[1:]
values = numpy.loadtxt(training, usecols=2)
reader = Reader(sep="\t", rating_scale=(values.min(), values.max()))
data = Dataset.load_from_folds([(training, test)], reader)
rows, held_out = next(PredefinedKFold().split(data))

start = time.perf_counter()
model = getattr(surprise, method)(random_state=0).fit(rows)
seconds = time.perf_counter() - start
print(json.dumps({"seconds": seconds, "score": accuracy.rmse(model.test(held_out), verbose=False)}))
