"""The Python side of bench.Tables: tables.py TRAIN TEST PEER."""

import sys
import warnings

import pandas as pd
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

from suite import once, table_encoder, warm

LONG_SECONDS = 1


def read(path):
    frame = pd.read_csv(path, na_values="?")
    labels = frame.pop("label").astype(str)
    return frame, labels


def timed(job):
    """Like warm, but a long job needs no warm-up and runs once at each thread count."""
    seconds, _ = once(job)
    if seconds < LONG_SECONDS:
        return warm(job)[0]
    with threadpool_limits(1):
        return min(seconds, once(job)[0])


def scikit_learn(classifier, x, y, test_x):
    model = make_pipeline(table_encoder(), classifier)
    seconds = timed(lambda: model.fit(x, y))
    return model, seconds, lambda row=test_x[:1]: model.predict(row)


def catboost(x, y, test_x):
    from catboost import CatBoostClassifier

    model = CatBoostClassifier(one_hot_max_size=32, verbose=0, allow_writing_files=False)
    seconds, _ = once(lambda: model.fit(x, y, cat_features=categories(x)))
    # A list on one thread is its quickest way to predict one row.
    return model, seconds, lambda row=list(test_x.iloc[0]): model.predict(row, thread_count=1)


def categories(frame):
    return list(frame.select_dtypes(exclude="number").columns)


PEERS = {
    "pipeline": lambda *data: scikit_learn(LogisticRegression(max_iter=1000), *data),
    "LogisticRegressionCV": lambda *data: scikit_learn(LogisticRegressionCV(max_iter=1000), *data),
    "CatBoost": catboost,
}

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    (x, y), (test_x, test_y) = read(sys.argv[1]), read(sys.argv[2])
    for name in categories(x):
        for frame in (x, test_x):
            frame[name] = frame[name].astype(object).fillna("").astype(str)
    model, seconds, predict_row = PEERS[sys.argv[3]](x, y, test_x)
    print(f"seconds={seconds}\naccuracy={model.score(test_x, test_y)}")
    print(f"log_loss={log_loss(test_y, model.predict_proba(test_x), labels=model.classes_)}")
    print(f"row_seconds={warm(predict_row)[0]}")
