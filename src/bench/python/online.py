"""The peers of bench.Online. Arguments: the peer, a training file in stream order and a test file."""

import itertools
import re
import sys
import time
import warnings

import numpy as np
import pandas as pd
import scipy.sparse
import vowpalwabbit
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import SGDClassifier

FIRST, BATCH = 2, 10
WORDS = HashingVectorizer(n_features=2**17, ngram_range=(1, 2), alternate_sign=False)
CHARACTERS = HashingVectorizer(
    n_features=2**17, analyzer="char_wb", ngram_range=(2, 5), alternate_sign=False
)


def seconds_per_row(learn, rows):
    """Learns one row a call for a second and a half."""
    start = time.perf_counter()
    for count, row in enumerate(itertools.cycle(rows), 1):
        learn(*row)
        if time.perf_counter() - start > 1.5:
            return (time.perf_counter() - start) / count


def hashed(texts):
    return scipy.sparse.hstack([WORDS.transform(texts), CHARACTERS.transform(texts)], "csr")


def sklearn(train, test):
    """The better of its defaults and of log loss under a weak penalty."""
    x, y, classes = hashed(train.text), train.label.to_numpy(), train.label.unique()
    cuts = [0, *range(FIRST, len(y), BATCH), len(y)]
    accuracies = []
    for model in SGDClassifier(random_state=0), SGDClassifier("log_loss", alpha=1e-5, random_state=0):
        for start, end in itertools.pairwise(cuts):
            model.partial_fit(x[start:end], y[start:end], classes)
        accuracies.append(model.score(hashed(test.text), test.label))
    ready = [(x[i], y[i : i + 1]) for i in range(1000)]
    print(f"bare={seconds_per_row(model.partial_fit, ready)}")
    rows = [([text], [label]) for text, label in zip(train.text, train.label)]
    return max(accuracies), seconds_per_row(lambda t, c: model.partial_fit(hashed(t), c), rows)


def wabbit(train, test):
    """One against all on words and pairs of words. Its lines are made before the clock starts."""
    numbers = {label: place + 1 for place, label in enumerate(train.label.unique())}

    def line(text):
        return "| " + " ".join(re.findall(r"\w+|[^\w\s:|]", text.lower()))

    lines = [(f"{numbers[label]} {line(text)}",) for text, label in zip(train.text, train.label)]
    model = vowpalwabbit.Workspace(
        f"--oaa {len(numbers)} --loss_function logistic --ngram 2 -b 24 --quiet"
    )
    for (example,) in lines:
        model.learn(example)
    accuracy = np.mean([model.predict(line(text)) for text in test.text] == test.label.map(numbers))
    return accuracy, seconds_per_row(model.learn, lines)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    parts = [pd.read_csv(file, dtype=str, keep_default_na=False) for file in sys.argv[2:4]]
    print("accuracy={}\nseconds={}".format(*{"sklearn": sklearn, "vw": wabbit}[sys.argv[1]](*parts)))
