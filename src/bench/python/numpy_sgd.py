"""Mini-batch SGD in float32 NumPy, written for speed: in place, with gradients and no loss values."""

import numpy as np


def softmax(s, rows, y):
    s -= s.max(1, keepdims=True)
    np.exp(s, out=s)
    s /= s.sum(1, keepdims=True)
    s[rows, y] -= 1
    return s


def hinge(s, rows, y):
    g = (s > s[rows, y][:, None] - 1).astype(np.float32)
    g[rows, y] -= g.sum(1)
    return g


def squared_hinge(s, rows, y):
    s -= s[rows, y][:, None] - 1
    np.maximum(s, 0, out=s)
    s[rows, y] -= s.sum(1)
    s *= 2
    return s


def one_vs_rest(s, rows, y):
    own = np.minimum(s[rows, y] - 1, 0)
    s += 1
    np.maximum(s, 0, out=s)
    s[rows, y] = own
    s *= 2
    return s


def logistic(s, rows, y):
    g = 1 / (1 + np.exp(-s))
    g[rows, y] -= 1
    return g


def plain(g, state, rate, t):
    return rate, g


def momentum(g, state, rate, t):
    state[0] *= 0.9
    state[0] += g
    return rate, state[0]


def adagrad(g, state, rate, t):
    state[0] += g * g
    return rate / (np.sqrt(state[0]) + 1e-8), g


def adam(g, state, rate, t):
    state[0] += 0.1 * (g - state[0])
    state[1] += 0.001 * (g * g - state[1])
    return rate / (np.sqrt(state[1] / (1 - 0.999**t)) + 1e-8), state[0] / (1 - 0.9**t)


def fit(x, y, loss, l1, l2, rule, rate, batch, epochs):
    score_gradient, update = globals()[loss.lower()], globals()[rule.lower()]
    w = np.zeros((x.shape[1], y.max() + 1), np.float32)
    b = np.zeros(w.shape[1], np.float32)
    w_state, b_state = ([np.zeros_like(part) for _ in range(2)] for part in (w, b))
    random = np.random.default_rng(0)
    places = np.arange(batch)
    t = 0
    for _ in range(epochs):
        order = random.permutation(len(x)) if batch < len(x) else None
        for first in range(0, len(x), batch):
            chosen = slice(None) if order is None else order[first : first + batch]
            xs = x if order is None else x.take(chosen, axis=0)
            scores = xs @ w
            scores += b
            g = score_gradient(scores, places[: len(xs)], y[chosen])
            g *= 1 / len(xs)
            gradient = xs.T @ g
            if l2:
                gradient += 2 * l2 * w
            t += 1
            step, direction = update(gradient, w_state, rate, t)
            w -= step * direction
            if l1:
                w -= np.clip(w, -step * l1, step * l1)
            step, direction = update(g.sum(0), b_state, rate, t)
            b -= step * direction
    return w, b
