"""The peers of bench.Texts. Arguments: the peer, a training file and a test file."""

import itertools
import re
import statistics
import sys
import tempfile
import time
import warnings
from pathlib import Path

import fasttext
import joblib
import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

MESSAGES = 1000
ALONE = re.compile(r"([^\w\s]|[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff])")


def median_seconds(job):
    """A job that takes seconds runs once: Python has no compiler to warm up."""
    times = []
    while sum(times) < 1.5:
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
    return statistics.median(times), result


def seconds_per_message(predict, messages):
    chosen = list(itertools.islice(itertools.cycle(messages), MESSAGES))
    return median_seconds(lambda: [predict(message) for message in chosen])[0] / MESSAGES


def sklearn(train, test, model_file):
    model = make_pipeline(
        make_union(
            TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
            TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True),
        ),
        LinearSVC(),
    )
    seconds, _ = median_seconds(lambda: model.fit(train.text, train.label))
    joblib.dump(model, model_file)
    one = seconds_per_message(lambda message: model.predict([message]), test.text)
    return seconds, model.score(test.text, test.label), one


def split(text):
    """fastText knows only spaces, so punctuation and unspaced scripts are split for it."""
    return " ".join(ALONE.sub(r" \1 ", text.lower()).split())


def fast_text(train, test, model_file):
    """The time of a fit leaves out splitting the texts and writing the training file."""
    names = {label: f"__label__{place}" for place, label in enumerate(train.label.unique())}
    lines = model_file.with_suffix(".txt")
    shuffled = train.sample(frac=1, random_state=0)
    rows = zip(shuffled.label, shuffled.text)
    lines.write_text("".join(f"{names[label]} {split(text)}\n" for label, text in rows), "utf-8")
    seconds, model = median_seconds(
        lambda: fasttext.train_supervised(
            str(lines), epoch=25, lr=0.5, wordNgrams=2, dim=50, bucket=500_000, thread=2, verbose=0
        )
    )
    model.save_model(str(model_file))
    messages = [split(text) for text in test.text]
    predicted = [labels[0] for labels in model.predict(messages)[0]]
    one = seconds_per_message(lambda message: model.predict([split(message)]), test.text)
    # The compiled call alone, on text that is already split.
    ready = [message + "\n" for message in messages]
    print(f"bare={seconds_per_message(lambda line: model.f.predict(line, 1, 0.0, 'strict'), ready)}")
    return seconds, np.mean(test.label.map(names) == predicted), one


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    parts = [pd.read_csv(file, dtype=str, keep_default_na=False) for file in sys.argv[2:4]]
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder) / "model"
        figures = {"sklearn": sklearn, "fasttext": fast_text}[sys.argv[1]](*parts, saved)
        print("seconds={}\naccuracy={}\nmessage={}\nfile={}".format(*figures, saved.stat().st_size))
