"""The peers of bench.ImageFeatureSpeed: OpenCV's HOG, and visual words in NumPy.

Usage: image_features.py CIFAR_FOLDER hog|words NUMBER_OF_IMAGES
"""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
WORDS, SAMPLES, ROUNDS, PATCH = 1600, 400_000, 10, 6


def training_images(folder):
    batches = [np.fromfile(Path(folder, f"data_batch_{b}.bin"), np.uint8) for b in range(1, 6)]
    return np.concatenate(batches).reshape(-1, 3073)[:, 1:].reshape(-1, 3, 32, 32)


def seconds(work, repeats=1):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def in_threads(function, items, threads):
    """Both libraries release the interpreter's lock while they compute."""
    with ThreadPoolExecutor(threads) as pool:
        parts = np.array_split(items, threads)
        return sum(pool.map(lambda part: [function(item) for item in part], parts), [])


def hog(images):
    cv2.setNumThreads(1)
    descriptor = cv2.HOGDescriptor((32, 32), (16, 16), (8, 8), (8, 8), 9)
    images = np.ascontiguousarray(images.transpose(0, 2, 3, 1))
    for name, threads in ("one-thread", 1), ("all-cores", CORES):
        print(f"{name}={len(images) / seconds(lambda: in_threads(descriptor.compute, images, threads), 3)}")


def normalised(patches):
    x = patches.reshape(-1, 3 * PATCH * PATCH).astype(np.float32)
    x -= x.mean(1, keepdims=True)
    x /= np.sqrt(np.einsum("ij,ij->i", x, x) / x.shape[1] + 10)[:, None]
    return x


def as_points(z):
    """With these two columns, squared distances are one matrix product."""
    return np.column_stack([z, np.einsum("ij,ij->i", z, z), np.ones(len(z), np.float32)])


def as_table(centres):
    return np.vstack([-2 * centres.T, np.ones(len(centres), np.float32), (centres**2).sum(1)])


def whitening(x, variance_kept):
    values, vectors = np.linalg.eigh(x.T @ x / len(x))
    values, vectors = values[::-1], vectors[:, ::-1]
    if variance_kept < 1:
        kept = np.searchsorted(np.cumsum(values), variance_kept * values.sum()) + 1
        values, vectors = values[:kept], vectors[:, :kept]
    return np.ascontiguousarray(vectors / np.sqrt(values + 0.1))


def assign(points, table, paired):
    """Each point's nearest centre, and -1 where it is nearer still to that centre's opposite."""
    if not paired:
        return (points @ table).argmin(1), np.ones(len(points), np.float32)
    products = points[:, :-2] @ table[:-2]
    nearness = np.abs(products)
    nearest = np.subtract(nearness, table[-1], out=nearness).argmax(1)
    return nearest, -np.sign(products[np.arange(len(points)), nearest])


def learn(windows, variance_kept, paired):
    random = np.random.default_rng(0)
    x = normalised(windows[tuple(random.integers(0, size, SAMPLES) for size in windows.shape[:3])])
    mean = x.mean(0)
    x -= mean
    projection = whitening(x[:100_000], variance_kept)
    z = x @ projection
    blocks = as_points(z).reshape(-1, 250, z.shape[1] + 2)
    centres = z[random.choice(SAMPLES, WORDS // 2 if paired else WORDS, replace=False)]
    for _ in range(ROUNDS):
        table = as_table(centres)
        assigned = in_threads(lambda block: assign(block, table, paired), blocks, CORES)
        nearest, signs = map(np.concatenate, zip(*assigned))
        members = csr_array((signs, (nearest, np.arange(SAMPLES))), (len(centres), SAMPLES))
        centres = members @ z / np.maximum(1, abs(members).sum(1))[:, None]
    return mean, projection, as_table(centres)


def encoder(mean, projection, table, paired):
    """In place and in float32, with both sums as matrix products."""
    half = (np.arange(27) >= 13).astype(int)
    regions = ((2 * half[:, None] + half).ravel() == np.arange(4)[:, None]).astype(np.float32)
    regions /= regions.sum(1, keepdims=True)
    average = np.full(table.shape[1], 1 / WORDS, np.float32)
    lengths = 2 * table[-2:]

    def activations(points):
        d = np.empty((1 + paired, len(points), table.shape[1]), np.float32)
        np.matmul(points, table, out=d[0])
        if paired:
            np.subtract(np.matmul(points[:, -2:], lengths, out=d[1]), d[0], out=d[1])
        np.sqrt(np.abs(d, out=d), out=d)
        np.subtract((d @ average).sum(0)[:, None], d, out=d)
        return np.maximum(d, 0, out=d)

    def encode(windows):
        return np.sqrt(regions @ activations(as_points((normalised(windows) - mean) @ projection)))

    return encode


def words(images, count):
    """Prints the times of the published recipe, then of the recipe with Halfspace's two savings."""
    windows = sliding_window_view(images, (3, PATCH, PATCH), axis=(1, 2, 3))[:, 0]
    for name, variance_kept, paired in ("published", 1, False), ("shortened", 0.99, True):
        # A thread for each core beats OpenBLAS's threads, which share only the products.
        with threadpool_limits(1):
            start = time.perf_counter()
            encode = encoder(*learn(windows, variance_kept, paired), paired)
            print(f"{name}-learn={time.perf_counter() - start}")
            encoding = seconds(lambda: in_threads(lambda i: encode(windows[i]), np.arange(count), CORES))
            print(f"{name}-encode={encoding}")


if __name__ == "__main__":
    data = training_images(sys.argv[1])
    if sys.argv[2] == "hog":
        hog(data[: int(sys.argv[3])])
    else:
        words(data, int(sys.argv[3]))
