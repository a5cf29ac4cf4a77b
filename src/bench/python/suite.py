"""The Python side of bench.Suite: suite.py DATA SCRATCH FUNCTION [ARGUMENT ...]."""

import gzip
import os
import shutil
import statistics
import sys
import time
import warnings
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import load_svmlight_file, load_svmlight_files
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV, SGDClassifier
from sklearn.metrics import classification_report, confusion_matrix
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

import numpy_sgd

DATA, SCRATCH = Path(sys.argv[1]), Path(sys.argv[2])
NEWS = [DATA / "libsvm" / f"20news-tfidf.{part}.gz" for part in ("train", "test")]


def once(job):
    start = time.perf_counter()
    result = job()
    return time.perf_counter() - start, result


def warm(job):
    """The median time after a first run, at the better of one BLAS thread and all of them."""
    medians = []
    for threads in (1, None):
        with threadpool_limits(threads):
            _, result = once(job)
            times = []
            while len(times) < 3 or sum(times) < 0.75:
                times.append(once(job)[0])
        medians.append(statistics.median(times))
    return min(medians), result


def rows(dtype=np.float32):
    x, y, test_x, test_y = (np.load(SCRATCH / f"{name}.npy") for name in ("x", "y", "test-x", "test-y"))
    return x.astype(dtype), y, test_x.astype(dtype), test_y


def timed_fit(model, x, y, test_x, test_y):
    seconds, _ = warm(lambda: model.fit(x, y))
    return seconds, model.score(test_x, test_y)


def quickest_to(accuracy, models, x, y, test_x, test_y):
    """Times the first of the models that is accurate enough."""
    for model in models:
        if model.fit(x, y).score(test_x, test_y) >= float(accuracy):
            return timed_fit(model, x, y, test_x, test_y)
    raise SystemExit(f"No setting reached {accuracy}")


def epoch(loss, l1, l2, rule, rate, batch, epochs):
    x, y, test_x, test_y = rows()
    seconds, (w, b) = warm(
        lambda: numpy_sgd.fit(x, y, loss, float(l1), float(l2), rule, float(rate), int(batch), int(epochs))
    )
    return seconds / int(epochs), np.mean((test_x @ w + b).argmax(1) == test_y)


def lbfgs_to(accuracy):
    models = (LogisticRegression(C=1 / 12, max_iter=n) for n in range(20, 200, 5))
    return quickest_to(accuracy, models, *rows())


def news_to(accuracy):
    x, y, test_x, test_y = load_svmlight_files(NEWS)
    for part in (x, test_x):
        part.indices, part.indptr = part.indices.astype(np.int32), part.indptr.astype(np.int32)
    models = (SGDClassifier(max_iter=n, tol=None, n_jobs=2, random_state=0) for n in range(1, 20))
    return quickest_to(accuracy, models, x, y, test_x, test_y)


def adult():
    return pd.read_csv(DATA / "csv" / "adult.data", header=None, skipinitialspace=True, na_values="?")


def table_encoder():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore"),
    )


def exact_fit():
    """At the loosest tolerance that brings the probabilities within 1e-4 of the optimum's."""
    x, y, test_x, test_y = rows(np.float64)
    exact = LogisticRegression(solver="newton-cg", tol=1e-12).fit(x, y).predict_proba(x)
    for exponent in range(4, 12):
        model = LogisticRegression(tol=10.0**-exponent, max_iter=10_000).fit(x, y)
        if np.abs(model.predict_proba(x) - exact).max() <= 1e-4:
            break
    return timed_fit(model, x, y, test_x, test_y)


def default_fit():
    return timed_fit(make_pipeline(StandardScaler(), LogisticRegression()), *rows(np.float64))


def untuned_fit():
    return timed_fit(LogisticRegression(), *rows())


def search():
    x, y, test_x, test_y = rows(np.float64)
    strengths = 1 / (2 * len(x) * 10 ** (-1 - np.arange(10) / 2))
    model = make_pipeline(StandardScaler(), LogisticRegressionCV(Cs=strengths, cv=5, n_jobs=2))
    return timed_fit(model, x, y, test_x, test_y)


def first_fit(kind):
    """Importing scikit-learn is not timed, though loading Halfspace's classes is."""
    x, y, test_x, test_y = rows(np.float64)
    model = make_pipeline(StandardScaler(), LinearSVC() if kind == "svm" else LogisticRegression())
    return once(lambda: model.fit(x, y))[0], model.score(test_x, test_y)


def fashion_model():
    x, y, _, _ = rows()
    return LogisticRegression(C=1 / 12, max_iter=40).fit(x, y), x, y


def predict_all():
    model, x, y = fashion_model()
    return warm(lambda: model.predict(x))[0], model.score(x, y)


def probabilities():
    x, y, _, _ = rows()
    model = LogisticRegression().fit(x[:1500], y[:1500])
    return warm(lambda: model.predict_proba(x))[0], np.nan


def evaluate():
    model, x, y = fashion_model()

    def report():
        predicted = model.predict(x)
        return classification_report(y, predicted), confusion_matrix(y, predicted)

    return warm(report)[0], np.nan


def read_libsvm():
    with gzip.open(NEWS[0]) as packed, open(SCRATCH / "news.txt", "wb") as text:
        shutil.copyfileobj(packed, text)
    return warm(lambda: load_svmlight_file(SCRATCH / "news.txt"))[0], np.nan


def read_csv():
    return warm(adult)[0], np.nan


def save_load(synced=False):
    x, y = load_svmlight_file(NEWS[0])
    x.indices, x.indptr = x.indices.astype(np.int32), x.indptr.astype(np.int32)
    model = SGDClassifier(max_iter=3, tol=None).fit(x, y)

    def save_and_load():
        with open(SCRATCH / "model", "wb") as file:
            joblib.dump(model, file)
            if synced:
                file.flush()
                os.fsync(file.fileno())
        return joblib.load(SCRATCH / "model")

    return warm(save_and_load)[0], np.nan


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    figures = globals()[sys.argv[3]](*sys.argv[4:])
    print("seconds={}\naccuracy={}".format(*figures))
